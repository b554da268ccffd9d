/* A ROM as one program, for Windows or Linux: see slot.h. */
#ifndef KWR_TOOLS_PACK_ONE_FILE_H
#define KWR_TOOLS_PACK_ONE_FILE_H

#include "tools/kawara/pack/game.h"

typedef struct one_file_options {
    bool windows;
    const char *player; /* Its path. */
    const char *output; /* The program, or a zip of it. */
    const char *name;   /* What it is called in a zip. */
} one_file_options;

/* The game must be mounted, and afterwards is not. */
kwr_status pack_one_file(kwr_engine *engine, const packed_game *game,
                         const one_file_options *options);

#endif

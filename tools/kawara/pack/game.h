/* A ROM that is ready to be packed for a target: zipped, and with what it says of itself. */
#ifndef KWR_TOOLS_PACK_GAME_H
#define KWR_TOOLS_PACK_GAME_H

#include "formats/art/image.h"
#include "formats/json.h"
#include "game/rom.h"

typedef struct packed_game {
    const char *path; /* Of its folder. */
    kwr_path name;    /* The folder's own, which what is written is named after. */
    kwr_rom rom;
    kwr_owned_manifest manifest;
    kwr_json json;
    const char *description, *author; /* NULL if game.json has none. */
    kwr_bytes zip;
    uint32_t file_count;
} packed_game;

/* Checks it first, and leaves it mounted. Call packed_game_free whatever the outcome. */
kwr_status packed_game_read(kwr_engine *engine, const char *path, packed_game *out);
void packed_game_free(kwr_engine *engine, packed_game *game);

/* What it shows after two seconds with no input, opaque. Free `pixels` with kwr_free. */
kwr_status photograph_game(kwr_engine *engine, const packed_game *game, kwr_picture *out);

#endif

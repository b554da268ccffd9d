#ifndef KWR_TOOLS_CHECK_H
#define KWR_TOOLS_CHECK_H

#include "tools/kawara/commands.h"

typedef struct findings {
    uint32_t errors, warnings;
} findings;

/* Prints every problem that it finds. */
findings check_rom(const char *path);

#endif

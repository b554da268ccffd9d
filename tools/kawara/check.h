#ifndef KWR_TOOLS_CHECK_H
#define KWR_TOOLS_CHECK_H

#include "tools/kawara/commands.h"

#include <kawara/map.h>

typedef struct findings {
    uint32_t errors, warnings;
} findings;

/* Loads a file as what its contents say that it is. `map` is set if that is a map or a tileset,
 * whose errors go to the log. In a ROM, what no loader takes may be the game's own data. */
kwr_status check_file(kwr_engine *engine, const char *path, bool in_rom, kwr_map *map);

/* Prints every problem that it finds. */
findings check_rom(const char *path);

#endif

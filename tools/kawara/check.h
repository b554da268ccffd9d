#ifndef KWR_TOOLS_CHECK_H
#define KWR_TOOLS_CHECK_H

#include "tools/kawara/check/play.h"
#include "tools/kawara/commands.h"

#include <kawara/map.h>

typedef struct findings {
    uint32_t errors, warnings;
} findings;

/* Loads a file as what its contents say that it is. `map` is set if that is a map or a tileset,
 * whose errors go to the log. In a ROM, what no loader takes may be the game's own data. */
kwr_status check_file(kwr_engine *engine, const char *path, bool in_rom, kwr_map *map);

/* Logs the files, modules and globals that a Lua game's scripts name, and that do not exist. It
 * follows the kind's own `check`. */
kwr_status check_names(kwr_game *game);

/* Both print every problem that they find. */
findings check_rom(const char *path);
findings check_and_play_rom(const char *path, const play_options *options);

#endif

/* What a linker and a resource compiler would do to make the Windows player one game's program. */
#ifndef KWR_TOOLS_PACK_WINDOWS_PROGRAM_H
#define KWR_TOOLS_PACK_WINDOWS_PROGRAM_H

#include "tools/kawara/pack/icon.h"

/* Gives it the game's icon, title and author, and has Windows start it with no console. It grows.
 * `path` is where it was read from, for messages. */
kwr_status brand_windows_program(kwr_engine *engine, const char *path, kwr_bytes *program,
                                 const packed_game *game, const game_icon *icon);

#endif

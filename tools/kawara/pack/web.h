/* A ROM as a web page: see docs/web.md. */
#ifndef KWR_TOOLS_PACK_WEB_H
#define KWR_TOOLS_PACK_WEB_H

#include "tools/kawara/pack/game.h"

/* Writes the page at `player` with the game in it, or if `output` ends in .zip an archive that has
 * it as index.html. The game must be mounted, and afterwards is not. */
kwr_status pack_web(kwr_engine *engine, const packed_game *game, const char *player,
                    const char *output);

#endif

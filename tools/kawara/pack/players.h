/* The players: Kawara as it is built for each target, which `make players` puts in one folder.
 * That has a folder for each, such as windows/, with the program and licenses/. */
#ifndef KWR_TOOLS_PACK_PLAYERS_H
#define KWR_TOOLS_PACK_PLAYERS_H

#include "formats/path.h"

/* Gives the folder that has `player`, such as "windows/kawara.exe": the one that --dist `given`, or
 * if that is NULL one that came with this command. */
bool find_players(kwr_engine *engine, const char *given, const char *player, kwr_path *out);
/* Says that there is none for `target`, and how to get it. */
kwr_status fail_for_player(kwr_engine *engine, const char *given, const char *target);

#endif

/* Games in Lua, as one kind of game. A build with LUA=0 lacks this. */
#ifndef KAWARA_LUA_H
#define KAWARA_LUA_H

#include "game.h"

/* Runs the script at kwr_game_path. */
KWR_API const kwr_game_kind *kwr_lua_kind(void);

#endif

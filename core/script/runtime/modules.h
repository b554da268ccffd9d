/* Every binding. X(name) stands for `const kwr_lua_module kwr_lua_name_module`, in bind_name.c.
 * Where several set up one object, they do so in this order. */
#ifndef KWR_SCRIPT_MODULES_H
#define KWR_SCRIPT_MODULES_H

#include "script/binding.h"

/* clang-format off */
#define KWR_LUA_MODULES(X) \
    X(game) \
    X(input) \
    X(host) \
    X(image) \
    X(tileset) \
    X(scene) \
    X(timer) \
    X(camera) \
    X(map) \
    X(map_object) \
    X(map_tileset) \
    X(physics) \
    X(body) \
    X(scenery) \
    X(layer) \
    X(tiles) \
    X(terrain) \
    X(paths) \
    X(sprite_layer) \
    X(filter) \
    X(lines) \
    X(text) \
    X(shapes) \
    X(transform) \
    X(canvas) \
    X(light) \
    X(sound) \
    X(sprite)
/* clang-format on */

/* The store that holds the functions of the game's items in the menu for players, by number. */
#define KWR_LUA_MENU_ACTIONS "menu"

/* A Lua function that takes a scene whose maps have changed. What it has by the name of a layer
 * then stands for that layer of its present maps. */
int kwr_lua_follow_maps(lua_State *L);

#define KWR_LUA_DECLARE_MODULE(name) extern const kwr_lua_module kwr_lua_##name##_module;
KWR_LUA_MODULES(KWR_LUA_DECLARE_MODULE)

#endif

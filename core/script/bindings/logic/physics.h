/* What the bindings of worlds, bodies and paths share. */
#ifndef KWR_SCRIPT_BINDINGS_PHYSICS_H
#define KWR_SCRIPT_BINDINGS_PHYSICS_H

#include "script/runtime/modules.h"

#include <kawara/map.h>
#include <kawara/physics.h>

extern const kwr_lua_class kwr_lua_body_class;

/* The world of the scene at that index, which is made on first use. */
kwr_physics kwr_lua_physics(lua_State *L, int scene);
/* The bits of a type's name, a list of names, true for all or false for none. */
uint32_t kwr_lua_body_types(lua_State *L, int index, const char *name);

/* Walls. These expect a scene at index 1, and keep what they read in a table at KWR_LUA_HELD, which
 * kwr_lua_start_holding puts there. `name` is for messages. */

enum { KWR_LUA_HELD = 3 };

void kwr_lua_start_holding(lua_State *L);
void *kwr_lua_held_memory(lua_State *L, size_t count, size_t size);
/* A layer, or its name. */
kwr_layer kwr_lua_pop_wall_layer(lua_State *L, const char *name);
/* `origin` is where the scene has its map, if it does. Index 1 may also be something of the scene.
 */
const kwr_map_object *kwr_lua_placed_object(lua_State *L, int index, kwr_point *origin);
/* One that is a point or a text has no points. */
kwr_obstacle kwr_lua_obstacle_of_object(lua_State *L, const kwr_map_object *object,
                                        kwr_point origin);
/* A map object, a box or a list of points. */
kwr_obstacle kwr_lua_pop_obstacle(lua_State *L);
/* One entry of a list of walls: a layer, its name, or a table of options. */
kwr_walls_desc kwr_lua_pop_walls(lua_State *L, const char *name);
/* Pushes what stands for the layer in such an entry, and gives it if it is a name. */
const char *kwr_lua_push_wall_name(lua_State *L, int entry);

typedef struct kwr_lua_wall_list {
    kwr_walls_desc *entries;
    uint32_t count;
    int marks; /* The index of a table that says which entries came from which name. */
} kwr_lua_wall_list;

/* One entry, a list of them, or false for none. A name stands for that layer of each map. */
kwr_lua_wall_list kwr_lua_read_walls(lua_State *L, int index, const char *name);
/* Call once the object at `owner`, a scene or a light layer, has taken the list. */
void kwr_lua_keep_wall_names(lua_State *L, int owner, kwr_lua_wall_list list);
bool kwr_lua_has_wall_names(lua_State *L, int owner);
/* The owner's entries, with each name's layers found anew in the scene's maps. */
kwr_lua_wall_list kwr_lua_renew_walls(lua_State *L, int owner, const kwr_walls_desc *entries,
                                      uint32_t count);
/* These do that for the scene, and for one of its light layers. They leave values on the stack. */
void kwr_lua_renew_collision(lua_State *L);
void kwr_lua_renew_light_walls(lua_State *L, kwr_layer layer);
/* Whether it is a table with any of those options but `layer`. */
bool kwr_lua_has_wall_options(lua_State *L, int index);

#endif

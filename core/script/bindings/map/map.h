/* What the bindings of maps share, with each other and with those that take a map's objects. */
#ifndef KWR_SCRIPT_BINDINGS_MAP_H
#define KWR_SCRIPT_BINDINGS_MAP_H

#include "scene/map/fields.h"
#include "script/binding.h"

#include <kawara/map.h>

extern const kwr_lua_class kwr_lua_map_class, kwr_lua_map_layer_class, kwr_lua_map_object_class;

/* A map, or the path of one. */
static inline kwr_map kwr_lua_map(lua_State *L, int index) {
    return (kwr_map){kwr_lua_id(L, index, &kwr_lua_map_class)};
}

/* The values of layers and objects hold the map that they were found through, which may be a world,
 * and an index made of which of its maps they are in (0 for itself) and a number within that. */
int64_t kwr_lua_map_index(lua_State *L, kwr_map through, kwr_map in, uint32_t number);
/* The way back. `origin`, which may be NULL, gets where that map lies in the world. */
kwr_status kwr_lua_map_part(kwr_engine *engine, const kwr_lua_handle *handle, kwr_map *in,
                            kwr_point *origin);

void kwr_lua_push_map_layer(lua_State *L, kwr_map through, const kwr_map_layer *layer);
const kwr_map_layer *kwr_lua_map_layer(lua_State *L, int index);
/* `origin` is as above: add it to the object's own positions. */
const kwr_map_object *kwr_lua_map_object(lua_State *L, int index, kwr_point *origin);

/* A new table. Properties that name objects find them in `in`, through `through`. */
int kwr_lua_push_properties(lua_State *L, kwr_properties properties, kwr_map through, kwr_map in);
/* A new list of { x =, y = }. */
void kwr_lua_push_outline(lua_State *L, const kwr_point *points, uint32_t count, kwr_point origin);
void kwr_lua_push_object_outline(lua_State *L, const kwr_map_object *object, kwr_point origin);

extern const char *const kwr_lua_object_shape_names[];

#endif

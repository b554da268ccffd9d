/* Reading what a pathfinder or a mesh is made from. These expect a scene at index 1, and its
 * options after it. A name stands for that layer of each of the scene's maps. */
#ifndef KWR_SCRIPT_BINDINGS_PATHS_H
#define KWR_SCRIPT_BINDINGS_PATHS_H

#include "script/bindings/logic/physics.h"

#include <kawara/paths.h>

enum { KWR_PATH_OPTIONS = 2 };

typedef struct kwr_lua_path_sources {
    const kwr_object *scene;
    bool renews;       /* Then a name that no map has any more is no error. */
    bool follows_maps; /* What was read depends on which maps the scene has. */
    kwr_surface_desc *surfaces;
    kwr_walls_desc *walls;
    uint32_t surface_count, wall_count;
    kwr_layer grid; /* The first tile layer. */
} kwr_lua_path_sources;

/* Drops all that follows the options from the stack. */
kwr_lua_path_sources kwr_lua_start_paths(lua_State *L, bool renews);
void kwr_lua_read_path_layers(lua_State *L, kwr_lua_path_sources *sources);
void kwr_lua_read_mesh_obstacles(lua_State *L, kwr_lua_path_sources *sources, kwr_mesh_desc *desc);
kwr_box kwr_lua_bounds_of_maps(lua_State *L, kwr_lua_path_sources *sources);

/* Has a pathfinder or a mesh look at the scene's maps again, before its next query. */
void kwr_lua_outdate_paths(lua_State *L, kwr_id id);

#endif

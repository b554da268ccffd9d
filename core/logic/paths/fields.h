/* The field tables and enums of paths: see base/fields.h. None of these descriptors is saved. */
#ifndef KWR_LOGIC_PATHS_FIELDS_H
#define KWR_LOGIC_PATHS_FIELDS_H

#include "base/fields.h"

#include <kawara/paths.h>

/* clang-format off */
#define KWR_CORNER_RULES(X) \
    X(KWR_CORNERS_AVOID, "avoid") X(KWR_CORNERS_CUT, "cut") X(KWR_CORNERS_SQUEEZE, "squeeze")

#define KWR_PATH_OUTCOMES(X) \
    X(KWR_PATH_FOUND, "found") X(KWR_PATH_NONE, "none") X(KWR_PATH_NEAREST, "nearest") \
    X(KWR_PATH_SEARCHING, "searching")

#define KWR_PATHFINDER_FIELDS(X, T) \
    X(T, ways, UINT, 0, ANY, LUA("4 or 8; 6 on hexagons. By default the most there are.")) \
    X(T, corners, ENUM, 0, ONE_OF(KWR_CORNER_RULES), \
      LUA("A diagonal step needs both cells beside it open, one or neither.")) \
    X(T, area, RECT, 0, ANY, LUA("The cells that paths may use; by default all its maps.")) \
    X(T, surfaces, OTHER, 0, ANY, BY_HAND) \
    X(T, surface_count, UINT, 0, ANY, BY_HAND) \
    X(T, walls, OTHER, 0, ANY, BY_HAND) \
    X(T, wall_count, UINT, 0, FROM(0, KWR_WALLS_MAX_LAYERS), BY_HAND)

#define KWR_SURFACE_FIELDS(X, T) \
    X(T, layer, HANDLE, 0, TO(layer), BY_HAND) \
    X(T, empty, FIXED, 0, ANY, BY_HAND) \
    X(T, filled, FIXED, 0, ANY, BY_HAND) \
    X(T, cost_property, TEXT, 0, ANY, LUA("A tile property from Tiled that holds a number.")) \
    X(T, solid_property, TEXT, 0, ANY, LUA("One that makes the tile solid if it is true.")) \
    X(T, costs, OTHER, 0, ANY, BY_HAND) \
    X(T, cost_count, UINT, 0, ANY, BY_HAND)

#define KWR_PATH_FIELDS(X, T) \
    X(T, start, OTHER, 0, ANY, BY_HAND) \
    X(T, goal, OTHER, 0, ANY, BY_HAND) \
    X(T, budget, UINT, 0, ANY, LUA("About how many cells to visit. Ask again to go on.")) \
    X(T, nearest, BOOL, 0, ANY, LUA("Go as near as can be to a goal that cannot be reached."))

#define KWR_MESH_FIELDS(X, T) \
    X(T, radius, FIXED, 0, FROM(0, INT32_MAX), \
      LUA("Of those who walk it. They just fit through a gap of twice this.")) \
    X(T, bounds, BOX, 0, ANY, \
      LUA("By default the cells of its layers, or else the scene's maps.")) \
    X(T, obstacles, OTHER, 0, ANY, BY_HAND) \
    X(T, objects, OTHER, 0, ANY, BY_HAND) \
    X(T, surfaces, OTHER, 0, ANY, BY_HAND) \
    X(T, obstacle_count, UINT, 0, ANY, BY_HAND) \
    X(T, object_count, UINT, 0, ANY, BY_HAND) \
    X(T, surface_count, UINT, 0, ANY, BY_HAND) \
    X(T, walls, OTHER, 0, ANY, BY_HAND) \
    X(T, wall_count, UINT, 0, FROM(0, KWR_WALLS_MAX_LAYERS), BY_HAND)

#define KWR_MESH_PATH_FIELDS(X, T) \
    X(T, nearest, BOOL, 0, ANY, LUA("Go as near as can be to a goal that cannot be reached.")) \
    X(T, start, POINT, 0, ANY, BY_HAND) \
    X(T, goal, POINT, 0, ANY, BY_HAND)

#define KWR_PATHS_ENUMS(X) \
    X(kwr_corner_rule, KWR_CORNER_RULES, CornerRule) \
    X(kwr_path_outcome, KWR_PATH_OUTCOMES, Outcome)

#define KWR_PATHS_TABLES(X) \
    X(kwr_surface_desc, KWR_SURFACE_FIELDS, SurfaceOptions) \
    X(kwr_pathfinder_desc, KWR_PATHFINDER_FIELDS, PathfinderOptions) \
    X(kwr_path_desc, KWR_PATH_FIELDS, PathOptions) \
    X(kwr_mesh_desc, KWR_MESH_FIELDS, MeshOptions) \
    X(kwr_mesh_path_desc, KWR_MESH_PATH_FIELDS, MeshPathOptions)
/* clang-format on */

#endif

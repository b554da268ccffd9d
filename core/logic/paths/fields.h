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
    X(T, area, RECT, 0, ANY, LUA("The cells that paths may use; by default the first layer.")) \
    X(T, surfaces, OTHER, 0, ANY, BY_HAND) \
    X(T, surface_count, UINT, 0, ANY, BY_HAND) \
    X(T, walls, OTHER, 0, ANY, BY_HAND) \
    X(T, wall_count, UINT, 0, FROM(0, KWR_WALLS_MAX_LAYERS), BY_HAND)

#define KWR_PATHS_ENUMS(X) \
    X(kwr_corner_rule, KWR_CORNER_RULES, CornerRule) \
    X(kwr_path_outcome, KWR_PATH_OUTCOMES, Outcome)

#define KWR_PATHS_TABLES(X) X(kwr_pathfinder_desc, KWR_PATHFINDER_FIELDS, PathfinderOptions)
/* clang-format on */

#endif

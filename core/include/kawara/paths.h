/* Shortest paths: from cell to cell with a pathfinder, or at any angle with a navigation mesh. Both
 * read tile layers, and the next query sees any edit.
 *
 * The first surface gives the grid. The others may be of several maps in the scene: then the grid
 * goes on over those, and the gaps between them are solid. */
#ifndef KAWARA_PATHS_H
#define KAWARA_PATHS_H

#include "map.h"
#include "walls.h"

/* A step costs its length times the cost of the cell that it enters. */
#define KWR_COST_MIN (KWR_ONE / 16)
#define KWR_COST_MAX (255 * KWR_ONE)
#define KWR_SOLID (-1) /* In place of a cost: the cell cannot be entered. */

typedef struct kwr_tile_cost {
    uint32_t lowest, highest; /* Tile numbers. */
    kwr_fixed cost;
} kwr_tile_cost;

/* What one tile layer says of its cells. The last surface that gives a cell a cost other than zero
 * decides, and where none does it costs 1. With only `layer` set it is walls, as in a
 * kwr_walls_desc whose unmarked tiles are solid, and may then have other cells than the first, or
 * be objects. */
typedef struct kwr_surface_desc {
    uint32_t size;
    kwr_layer layer;
    kwr_fixed empty;  /* The cost of an empty cell. */
    kwr_fixed filled; /* Of a tile that the fields below say nothing of. */
    /* Tile properties from the map: a number, and a boolean that makes the tile solid if true. A
     * negative number is solid too. They are read once, from the layer's present tilesets. */
    const char *cost_property, *solid_property;
    const kwr_tile_cost *costs; /* These go before the properties; among them, the later wins. */
    uint32_t cost_count;
} kwr_surface_desc;
#define KWR_SURFACE_DESC \
    { \
        .size = sizeof(kwr_surface_desc), .layer = KWR_ZERO, .empty = 0, .filled = 0, \
        .cost_property = NULL, .solid_property = NULL, .costs = NULL, .cost_count = 0 \
    }

#define KWR_PATH_MAX_SURFACES 64
#define KWR_PATH_MAX_COSTS 250        /* Different ones, over all the surfaces. */
#define KWR_PATH_MAX_CELLS (16 << 20) /* In the area of a pathfinder or a mesh. */

typedef enum kwr_path_outcome {
    KWR_PATH_FOUND,
    KWR_PATH_NONE,
    KWR_PATH_NEAREST,  /* The goal cannot be reached, and the path ends as near to it as can be. */
    KWR_PATH_SEARCHING /* The budget is spent: ask again to go on. */
} kwr_path_outcome;

typedef struct kwr_path_result {
    kwr_path_outcome outcome;
    uint32_t count; /* Of its cells or points, with both ends. May be more than were stored. */
    int64_t length; /* With 16 fraction bits: in cells on a grid, in pixels on a mesh. */
    int64_t cost;   /* The same, weighted by the costs of the cells. */
} kwr_path_result;

/* Pathfinders. */

typedef struct kwr_pathfinder {
    kwr_id id;
} kwr_pathfinder;

/* What a diagonal step needs of the two cells beside it. */
typedef enum kwr_corner_rule {
    KWR_CORNERS_AVOID,  /* Both are open. */
    KWR_CORNERS_CUT,    /* One is. */
    KWR_CORNERS_SQUEEZE /* Neither need be. */
} kwr_corner_rule;

typedef struct kwr_pathfinder_desc {
    uint32_t size;
    uint32_t ways; /* 4 or 8, but 6 on a hexagonal layer. Zero takes the most there are. */
    kwr_corner_rule corners;
    /* The cells that paths may use. Empty takes each map's first layer, and follows the tiles of
     * an endless one. */
    kwr_rect area;
    const kwr_surface_desc *surfaces; /* A map's with costs have cells of one shape. */
    uint32_t surface_count;
    /* Every cell that one of these reaches into is solid. With no surfaces, the first tile layer
     * among them gives the cells. */
    const kwr_walls_desc *walls;
    uint32_t wall_count;
} kwr_pathfinder_desc;
#define KWR_PATHFINDER_DESC \
    { \
        .size = sizeof(kwr_pathfinder_desc), .ways = 0, .corners = KWR_CORNERS_AVOID, \
        .area = KWR_ZERO, .surfaces = NULL, .surface_count = 0, .walls = NULL, .wall_count = 0 \
    }

/* It holds 20 bytes for each cell, so that queries allocate nothing. */
KWR_API kwr_status kwr_pathfinder_create(kwr_engine *engine, kwr_scene scene,
                                         const kwr_pathfinder_desc *desc, kwr_pathfinder *out);

typedef struct kwr_path_desc {
    uint32_t size;
    kwr_place start, goal; /* A solid start is an error. A solid goal cannot be reached. */
    /* About how many cells this call may visit; zero is no limit. A pathfinder keeps the progress
     * of one search: another query, or an edit that changes a cost, starts it afresh. */
    uint32_t budget;
    bool nearest; /* Go as near as can be to a goal that cannot be reached. */
} kwr_path_desc;
#define KWR_PATH_DESC \
    { \
        .size = sizeof(kwr_path_desc), .start = KWR_ZERO, .goal = KWR_ZERO, .budget = 0, \
        .nearest = false \
    }

/* Stores the first `capacity` cells of the cheapest path. Asking again with more room does not
 * search again. */
KWR_API kwr_status kwr_pathfinder_find(kwr_engine *engine, kwr_pathfinder pathfinder,
                                       const kwr_path_desc *desc, kwr_place *places,
                                       uint32_t capacity, kwr_path_result *out);
/* Whether no solid cell lies between the middles of two cells, which may be solid themselves. A
 * line through a corner follows the corner rule. Nothing outside the area is seen. */
KWR_API kwr_status kwr_pathfinder_sees(kwr_engine *engine, kwr_pathfinder pathfinder,
                                       kwr_place from, kwr_place to, bool *out);
/* The cost of a cell. KWR_SOLID outside the area. */
KWR_API kwr_status kwr_pathfinder_cost(kwr_engine *engine, kwr_pathfinder pathfinder,
                                       kwr_place place, kwr_fixed *out);

/* Navigation meshes. They work in the world, to 1/256 of a pixel, and obstacles that are within
 * 1/100 of one count as touching. */

typedef struct kwr_mesh {
    kwr_id id;
} kwr_mesh;

/* The longest side of its bounds, and how far an obstacle may reach out of them. */
#define KWR_MESH_MAX_SIDE KWR_PIXELS(1 << 18)
#define KWR_MESH_MAX_POINTS (1 << 20) /* Corners and crossings of the obstacles. */

typedef struct kwr_mesh_desc {
    uint32_t size;
    kwr_fixed radius; /* Of those who walk it. They just fit through a gap of twice this. */
    /* Paths stay within both the bounds and the cells of each map's first layer. Empty bounds take
     * those cells, and follow the tiles of an endless layer. */
    kwr_box bounds;
    const kwr_obstacle *obstacles;
    const kwr_map_object *const *objects; /* More obstacles. Points and text are left out. */
    const kwr_surface_desc *surfaces;     /* Only their solid cells count. */
    uint32_t obstacle_count, object_count, surface_count;
    const kwr_walls_desc *walls; /* As for a pathfinder, but by their exact shapes. */
    uint32_t wall_count;
} kwr_mesh_desc;
#define KWR_MESH_DESC \
    { \
        .size = sizeof(kwr_mesh_desc), .radius = 0, .bounds = KWR_ZERO, .obstacles = NULL, \
        .objects = NULL, .surfaces = NULL, .obstacle_count = 0, .object_count = 0, \
        .surface_count = 0, .walls = NULL, .wall_count = 0 \
    }

KWR_API kwr_status kwr_mesh_create(kwr_engine *engine, kwr_scene scene, const kwr_mesh_desc *desc,
                                   kwr_mesh *out);

/* For doors and crates. Like an edit of a layer, either costs only the part of the mesh around it.
 */
KWR_API kwr_status kwr_mesh_add_obstacle(kwr_engine *engine, kwr_mesh mesh,
                                         const kwr_obstacle *obstacle, uint32_t *id);
KWR_API kwr_status kwr_mesh_remove_obstacle(kwr_engine *engine, kwr_mesh mesh, uint32_t id);

typedef struct kwr_mesh_path_desc {
    uint32_t size;
    bool nearest; /* Go as near as can be to a goal that cannot be reached. */
    /* A start inside an obstacle is an error. From one that is only nearer to it than the radius,
     * the path first steps clear. */
    kwr_point start, goal;
} kwr_mesh_path_desc;
#define KWR_MESH_PATH_DESC \
    { .size = sizeof(kwr_mesh_path_desc), .nearest = false, .start = KWR_ZERO, .goal = KWR_ZERO }

/* Stores the first `capacity` points of the shortest path: the start, each turn, and the end. */
KWR_API kwr_status kwr_mesh_find(kwr_engine *engine, kwr_mesh mesh, const kwr_mesh_path_desc *desc,
                                 kwr_point *points, uint32_t capacity, kwr_path_result *out);
/* Whether one of that radius can stand at a point. */
KWR_API kwr_status kwr_mesh_is_open(kwr_engine *engine, kwr_mesh mesh, kwr_point point, bool *out);
/* The open ground, to draw it: three points for each triangle. `count` gets how many points there
 * are, of which the first `capacity` are stored. */
KWR_API kwr_status kwr_mesh_triangles(kwr_engine *engine, kwr_mesh mesh, kwr_point *points,
                                      uint32_t capacity, uint32_t *count);

#endif

/* Walls: what stops bodies, and what paths go around. They come from tile layers, from the objects
 * of a map, and from a game's own polygons. physics.h and paths.h take the same list of them. */
#ifndef KAWARA_WALLS_H
#define KAWARA_WALLS_H

#include "tiles.h"

#define KWR_COLLISION_MAX_CELL 4096 /* The width and height of a cell, in pixels. */
#define KWR_COLLISION_MAX_SHAPES 65536
#define KWR_WALLS_MAX_LAYERS 64               /* In one list. */
#define KWR_WALL_MAX_SIDE KWR_PIXELS(1 << 18) /* Of the box around one shape. */

/* Walking from `from` to `to`, a line is solid on your right. One drawn rightwards is a floor. */
typedef enum kwr_collider {
    KWR_COLLIDER_NONE,
    KWR_COLLIDER_BLOCK,   /* The whole cell. */
    KWR_COLLIDER_SLOPE,   /* The cell behind a line. */
    KWR_COLLIDER_ONE_WAY, /* A line that stops only what comes from its open side. */
    KWR_COLLIDER_BOX,     /* With `from` its top left, and `to` its bottom right. */
    KWR_COLLIDER_IMPACT   /* Whatever Impact's `impact_id` is. */
} kwr_collider;

/* Gives tile numbers a shape, which then flips with each cell. */
typedef struct kwr_collider_desc {
    uint32_t size;
    uint32_t first, count; /* The numbers. */
    kwr_collider type;
    uint32_t impact_id;
    kwr_vec from, to; /* As shares of the cell: (0, 0) is top left and (1, 1) bottom right. */
} kwr_collider_desc;
#define KWR_COLLIDER_DESC \
    { \
        .size = sizeof(kwr_collider_desc), .first = 0, .count = 1, .type = KWR_COLLIDER_BLOCK, \
        .impact_id = 0, .from = KWR_ZERO, .to = KWR_ZERO \
    }

/* What a tile or an object is when nothing gives it a shape. */
typedef enum kwr_unmarked {
    /* Impact ids on Weltmeister's collision layer, and on an orthogonal layer with no tileset. On
     * others, empty if a property was named, or else solid. */
    KWR_UNMARKED_AUTO,
    KWR_UNMARKED_SOLID,
    KWR_UNMARKED_EMPTY,
    KWR_UNMARKED_IMPACT /* Its number is an Impact id; with a tileset, its tile id plus 1 is. */
} kwr_unmarked;

/* It may be concave, go either way round, and touch or overlap others, but not cross itself. */
typedef struct kwr_obstacle {
    const kwr_point *points;
    uint32_t count;
    bool open; /* A line of thin walls, not a polygon. */
} kwr_obstacle;

/* One entry in a list of walls: a layer, or obstacles. A shape that cannot be a wall, as it is
 * empty or crosses itself, is left out with a warning.
 *
 * A tile's shape comes from the first that speaks of it: `colliders`, its `property`, its collision
 * shapes in Tiled, `unmarked`. */
typedef struct kwr_walls_desc {
    uint32_t size;
    kwr_unmarked unmarked;
    /* A tile layer of any orientation, or what a map's layer of objects became. It is read live,
     * offset included, so edits count at once. */
    kwr_layer layer;
    /* Of tiles and objects: a bool, an Impact id, "solid", "one_way" or "none". NULL is
     * "collision". */
    const char *property;
    const kwr_collider_desc *colliders; /* Where they overlap, the later one counts. */
    uint32_t collider_count;
    bool tile_shapes;              /* Whether Tiled's collision shapes count. */
    const kwr_obstacle *obstacles; /* In the world. Only without a layer. */
    uint32_t obstacle_count;
} kwr_walls_desc;
#define KWR_WALLS_DESC \
    { \
        .size = sizeof(kwr_walls_desc), .unmarked = KWR_UNMARKED_AUTO, .layer = KWR_ZERO, \
        .property = NULL, .colliders = NULL, .collider_count = 0, .tile_shapes = true, \
        .obstacles = NULL, .obstacle_count = 0 \
    }

/* Which wall a query met. */
typedef struct kwr_wall_name {
    kwr_layer layer; /* None for an obstacle. */
    kwr_place place; /* Of a cell. */
    uint32_t object; /* 0 for a cell; else a map object's id, or an obstacle's index plus 1. */
} kwr_wall_name;

#endif

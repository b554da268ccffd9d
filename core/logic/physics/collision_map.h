/* A tile layer seen as shapes. All of it is a cache. Its points are from the layer's offset. */
#ifndef KWR_LOGIC_PHYSICS_COLLISION_MAP_H
#define KWR_LOGIC_PHYSICS_COLLISION_MAP_H

#include "logic/physics/solid.h"
#include "scene/tiles/tile_layer.h"

enum { KWR_X, KWR_Y };

/* The x or the y of a point or a vector. */
#define KWR_ON(pair, axis) (*((axis) == KWR_X ? &(pair).x : &(pair).y))

/* One axis of the grid. */
typedef struct kwr_ruler {
    int32_t pixels;      /* Of a cell. */
    int32_t shift;       /* Its logarithm, or -1 if it is not a power of two. */
    int32_t first, last; /* The cells that are on the map. */
} kwr_ruler;

enum { KWR_KNOWN_CELLS = 128 };

typedef struct kwr_collision_map {
    kwr_engine *engine;
    const kwr_physics_desc *desc;
    const kwr_tile_layer *layer; /* NULL if nothing collides. */
    uint64_t epoch, layer_stamp; /* What it was made from. An epoch of 0 forces a refresh. */
    kwr_point origin;
    kwr_ruler rulers[2];
    bool has_tileset, may_have_boxes;
    kwr_cell known_cells[KWR_KNOWN_CELLS];
    kwr_solid known_shapes[KWR_KNOWN_CELLS];
} kwr_collision_map;

/* Call before any use, and again whenever a listener has run. */
void kwr_collision_refresh(kwr_collision_map *map, kwr_engine *engine,
                           const kwr_physics_desc *desc);
/* Fails unless the descriptor's layer and property can make a collision map. */
kwr_status kwr_collision_check(kwr_engine *engine, const kwr_physics_desc *desc);

kwr_solid kwr_collision_work_out(const kwr_collision_map *map, kwr_cell cell, kwr_place place);

/* NULL for a cell without a shape. The pointer lasts until the next call. */
static inline const kwr_solid *kwr_collision_shape(kwr_collision_map *map, kwr_place place) {
    kwr_cell cell = kwr_tile_layer_cell(map->layer, place.column, place.row);
    if (!(cell & KWR_CELL_NUMBER)) return NULL;
    uint32_t slot = (cell + (cell >> 29) * 23) % KWR_KNOWN_CELLS;
    if (KWR_UNLIKELY(map->known_cells[slot] != cell)) {
        map->known_shapes[slot] = kwr_collision_work_out(map, cell, place);
        map->known_cells[slot] = cell;
    }
    return map->known_shapes[slot].type == KWR_COLLIDER_NONE ? NULL : &map->known_shapes[slot];
}

/* The cell that holds a coordinate, or the one just off the map on that side. */
static inline int32_t kwr_ruler_cell(const kwr_ruler *ruler, kwr_coord at) {
    int64_t pixel = at >> 16, cell;
    if (ruler->shift >= 0) cell = pixel >> ruler->shift;
    else if (pixel >= 0 && pixel <= INT32_MAX) cell = (int32_t)pixel / ruler->pixels;
    else cell = kwr_floor_divide(pixel, ruler->pixels);
    return (int32_t)kwr_clamp64(cell, ruler->first - 1, ruler->last + 1);
}

static inline bool kwr_ruler_has(const kwr_ruler *ruler, int32_t cell) {
    return cell >= ruler->first && cell <= ruler->last;
}

static inline kwr_coord kwr_ruler_edge(const kwr_ruler *ruler, int32_t cell) {
    return KWR_PIXELS((int64_t)cell * ruler->pixels);
}

typedef struct kwr_cell_span {
    int32_t first, last;
} kwr_cell_span;

/* The map's cells from `low` up to, but not including, `high`. */
static inline kwr_cell_span kwr_ruler_span(const kwr_ruler *ruler, kwr_coord low, kwr_coord high) {
    return (kwr_cell_span){kwr_max(kwr_ruler_cell(ruler, low), ruler->first),
                           kwr_min(kwr_ruler_cell(ruler, high - 1), ruler->last)};
}

static inline kwr_place kwr_place_on(int axis, int32_t along, int32_t across) {
    return axis == KWR_X ? (kwr_place){along, across} : (kwr_place){across, along};
}

/* A box by its corners, or a line by its ends. */
typedef struct kwr_corners {
    kwr_point low, high;
} kwr_corners;

/* Boxes that only share an edge do not overlap. */
static inline bool kwr_corners_overlap_on(const kwr_corners *a, const kwr_corners *b, int axis) {
    return KWR_ON(a->low, axis) < KWR_ON(b->high, axis) &&
           KWR_ON(b->low, axis) < KWR_ON(a->high, axis);
}

static inline bool kwr_corners_overlap(const kwr_corners *a, const kwr_corners *b) {
    return kwr_corners_overlap_on(a, b, KWR_X) && kwr_corners_overlap_on(a, b, KWR_Y);
}

static inline kwr_corners kwr_corners_at(kwr_point position, kwr_vec extent) {
    return (kwr_corners){position, {position.x + extent.x, position.y + extent.y}};
}

static inline kwr_corners kwr_corners_moved(kwr_corners box, kwr_coord x, kwr_coord y) {
    return (kwr_corners){{box.low.x + x, box.low.y + y}, {box.high.x + x, box.high.y + y}};
}

/* From the world to the map, and back. */
static inline kwr_corners kwr_collision_localize(const kwr_collision_map *map, kwr_corners box) {
    return kwr_corners_moved(box, -map->origin.x, -map->origin.y);
}

static inline kwr_corners kwr_collision_globalize(const kwr_collision_map *map, kwr_corners box) {
    return kwr_corners_moved(box, map->origin.x, map->origin.y);
}

kwr_corners kwr_collision_cell(const kwr_collision_map *map, kwr_place place);
kwr_corners kwr_collision_part(const kwr_collision_map *map, kwr_place place, kwr_solid_part part);

/* A cell's line, in a form that tells exactly which side a point is on. */
typedef struct kwr_incline {
    kwr_point cell;  /* The cell's top left. */
    kwr_point start; /* From there, times KWR_SOLID_SIDE. */
    int32_t dx, dy;  /* Its direction. Neither is past 2^13. */
    int32_t dropped; /* The direction times this is its length in pixels, times KWR_SOLID_SIDE. */
} kwr_incline;

kwr_incline kwr_collision_line(const kwr_collision_map *map, kwr_place place, kwr_solid_part part);

/* How far a point is behind the line, times KWR_SOLID_SIDE and the direction's length. The point
 * must be within 2^16 pixels of the cell. */
static inline int64_t kwr_incline_depth(const kwr_incline *line, kwr_point point) {
    int64_t x = (point.x - line->cell.x) * KWR_SOLID_SIDE - line->start.x;
    int64_t y = (point.y - line->cell.y) * KWR_SOLID_SIDE - line->start.y;
    return line->dx * y - line->dy * x;
}

/* The corner of a box that is furthest behind the line. */
static inline kwr_point kwr_incline_deepest(const kwr_incline *line, const kwr_corners *box) {
    return (kwr_point){line->dy < 0 ? box->high.x : box->low.x,
                       line->dx > 0 ? box->high.y : box->low.y};
}

/* Of length 1, towards the open side. */
kwr_vec kwr_incline_normal(const kwr_incline *line);

#endif

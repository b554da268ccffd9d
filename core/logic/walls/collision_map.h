/* One entry of a list of walls, seen as shapes. All of it is a cache.
 *
 * What a cell's value means is worked out when it is first met: a kwr_solid, which is all that
 * Impact's trace needs, and on demand the same shape as outlines, which serve for every cell of
 * that value. So cells are read live, and an edit costs nothing. Unless a function says otherwise,
 * points are from the layer's offset. */
#ifndef KWR_LOGIC_WALLS_COLLISION_MAP_H
#define KWR_LOGIC_WALLS_COLLISION_MAP_H

#include "logic/walls/outline.h"
#include "logic/walls/solid.h"
#include "scene/tiles/tile_layer.h"

#include <kawara/map.h>

/* One axis of the grid. */
typedef struct kwr_ruler {
    int32_t pixels;      /* Of a cell. */
    int32_t shift;       /* Its logarithm, or -1 if it is not a power of two. */
    int32_t first, last; /* The cells that are on the map. */
} kwr_ruler;

enum { KWR_KNOWN_CELLS = 128 };

typedef struct kwr_cell_shape {
    kwr_solid solid;
    kwr_outline_set outlines;
} kwr_cell_shape;

typedef struct kwr_collision_map {
    kwr_engine *engine;
    const kwr_walls_desc *desc;
    const kwr_layer_object *source; /* NULL if there is no layer. */
    const kwr_tile_layer *layer;    /* The same, if it is one of tiles that collide. */
    uint64_t epoch, layer_stamp;    /* When those were looked up. */
    uint64_t made_from;             /* A hash of the assets that the shapes came from, or zero. */
    kwr_point origin;

    kwr_ruler rulers[2]; /* Of an orthogonal layer. */
    bool orthogonal, has_tileset;
    bool only_impact_shapes; /* Every cell is a block or a line, on an orthogonal layer. */
    kwr_point reach;         /* How far a tile's shapes may stick out of its cell. */
    kwr_cell known_cells[KWR_KNOWN_CELLS];
    kwr_solid known_shapes[KWR_KNOWN_CELLS];
    kwr_table cell_shapes; /* Of kwr_cell_shape, by the cell's value. */

    const kwr_chunk *chunk; /* The latest that was read. */
    uint64_t chunk_key, chunk_stamp;

    kwr_outline_set objects; /* Or obstacles. */
} kwr_collision_map;

static inline bool kwr_cells_may_collide(const kwr_tile_layer_desc *grid) {
    return grid->cell_width <= KWR_COLLISION_MAX_CELL &&
           grid->cell_height <= KWR_COLLISION_MAX_CELL;
}

static inline bool kwr_collision_is_current(const kwr_collision_map *map) {
    return map->epoch == map->engine->epoch &&
           (!map->source || map->layer_stamp == map->source->object.stamp);
}

/* For a map whose `engine` and `desc` are set. After a failure it has no walls. */
kwr_status kwr_collision_refresh(kwr_collision_map *map);
void kwr_collision_free(kwr_collision_map *map);

KWR_INLINE kwr_cell kwr_collision_cell_value(kwr_collision_map *map, kwr_place place) {
    uint64_t key = kwr_chunk_key(place.column >> KWR_CHUNK_BITS, place.row >> KWR_CHUNK_BITS);
    if (key != map->chunk_key || map->chunk_stamp != map->layer->cells_stamp) {
        map->chunk = kwr_chunk_of(&map->layer->cells, place.column, place.row);
        map->chunk_key = key;
        map->chunk_stamp = map->layer->cells_stamp;
    }
    return map->chunk ? map->chunk->cells[kwr_cell_index(place.column, place.row)] : 0;
}

/* What a tile's drawn shapes come to: KWR_SOLID_DRAWN, unless they are one that Impact knows. */
kwr_solid kwr_solid_of_outlines(const kwr_collision_map *map, const kwr_outline_set *set);
/* Fills a slot of the known shapes. */
void kwr_collision_learn(kwr_collision_map *map, kwr_cell cell, uint32_t slot);

/* NULL for a cell without a shape. The pointer lasts until the next call. */
KWR_INLINE const kwr_solid *kwr_collision_shape(kwr_collision_map *map, kwr_place place) {
    kwr_cell cell = kwr_collision_cell_value(map, place);
    if (!(cell & KWR_CELL_NUMBER)) return NULL;
    uint32_t slot = (cell + (cell >> 29) * 23) % KWR_KNOWN_CELLS;
    if (KWR_UNLIKELY(map->known_cells[slot] != cell)) kwr_collision_learn(map, cell, slot);
    return map->known_shapes[slot].type == KWR_COLLIDER_NONE ? NULL : &map->known_shapes[slot];
}

/* The shape of a cell that has one, from kwr_collision_corner. NULL when out of memory. */
const kwr_outline_set *kwr_collision_outlines(kwr_collision_map *map, kwr_place place);
/* The top left of the box around a cell, in the world. */
kwr_point kwr_collision_corner(const kwr_collision_map *map, kwr_place place);
/* Whether a box in the world overlaps the cell itself, whatever its shape. */
bool kwr_collision_cell_overlaps(const kwr_collision_map *map, kwr_place place, kwr_corners box);
/* The cells whose shapes may touch an area of the world. */
kwr_rect kwr_collision_cells(const kwr_collision_map *map, kwr_corners area);

/* The rest is for orthogonal layers. */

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

/* From the world to the map, and back. */
static inline kwr_corners kwr_collision_localize(const kwr_collision_map *map, kwr_corners box) {
    return kwr_corners_moved(box, -map->origin.x, -map->origin.y);
}

static inline kwr_corners kwr_collision_globalize(const kwr_collision_map *map, kwr_corners box) {
    return kwr_corners_moved(box, map->origin.x, map->origin.y);
}

static inline kwr_corners kwr_collision_cell(const kwr_collision_map *map, kwr_place place) {
    const kwr_ruler *across = &map->rulers[KWR_X], *down = &map->rulers[KWR_Y];
    return kwr_corners_at(
        (kwr_point){kwr_ruler_edge(across, place.column), kwr_ruler_edge(down, place.row)},
        (kwr_vec){across->pixels * KWR_ONE, down->pixels * KWR_ONE});
}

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

/* Whether the part of a box that is in a cell reaches more than `slack` behind the cell's line. */
bool kwr_collision_behind(const kwr_collision_map *map, kwr_place place, kwr_solid_part part,
                          kwr_corners box, int32_t slack);

/* Of length 1, towards the open side. */
kwr_vec kwr_incline_normal(const kwr_incline *line);

#endif

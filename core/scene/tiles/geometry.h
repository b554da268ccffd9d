/* Where cells lie, for every orientation, as Tiled has it. Points are from the layer's offset, and
 * `shape` has its defaults filled in. */
#ifndef KWR_SCENE_GEOMETRY_H
#define KWR_SCENE_GEOMETRY_H

#include "base/number.h"

#include <kawara/tiles.h>

/* Staggered and hexagonal cells lie in lines (rows, or columns with stagger_x), every other one
 * shifted by half a cell. Sizes are in pixels, rounded down to even. */
typedef struct kwr_stagger {
    int32_t length;  /* Of a cell, along its line. */
    int32_t breadth; /* Of a cell, across its line. */
    int32_t cap;     /* How far its pointed ends reach between the cells of the next line. */
    int32_t step;    /* From line to line. */
} kwr_stagger;

kwr_stagger kwr_stagger_of(const kwr_tile_layer_desc *shape);

static inline bool kwr_is_staggered(const kwr_tile_layer_desc *shape) {
    return shape->orientation == KWR_STAGGERED || shape->orientation == KWR_HEXAGONAL;
}

static inline bool kwr_line_is_shifted(const kwr_tile_layer_desc *shape, int32_t line) {
    return (line & 1) != shape->stagger_even;
}

kwr_box kwr_cell_box(const kwr_tile_layer_desc *shape, kwr_place place);
/* Where the bottom left corner of the cell's tile goes. */
kwr_point kwr_cell_foot(const kwr_tile_layer_desc *shape, kwr_place place);
/* Clamped to KWR_PLACE_MAX. */
kwr_place kwr_cell_at(const kwr_tile_layer_desc *shape, kwr_point point);
/* As kwr_tiles_neighbors. Returns how many. */
uint32_t kwr_cell_neighbors(const kwr_tile_layer_desc *shape, kwr_place place, kwr_place out[8]);

#endif

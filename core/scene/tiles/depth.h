/* Where a tile sorts among the sprites of its layer. A tree or a house is drawn as several tiles,
 * one above the other, and must pass in front of a sprite or behind it as a whole. So each of its
 * tiles sorts at the foot of the thing, which the tile's `foot` property or the stack that it is in
 * tells. */
#ifndef KWR_SCENE_TILES_DEPTH_H
#define KWR_SCENE_TILES_DEPTH_H

#include "scene/tiles/tile_layer.h"

#include <kawara/map.h>

enum { KWR_REMEMBERED_FEET = 64 };

/* Good while the layer and its tilesets stay as they are. */
typedef struct kwr_tile_depths {
    const kwr_engine *engine;
    const kwr_tile_layer *layer;
    bool stacks, described; /* The second: a map says something of its tiles. */
    kwr_coord lift;         /* From the bottom of a cell to where a plain tile sorts. */
    uint32_t numbers[KWR_REMEMBERED_FEET];
    int16_t feet[KWR_REMEMBERED_FEET];
} kwr_tile_depths;

static inline bool kwr_sorts_by_y(kwr_sort sort) {
    return sort == KWR_SORT_Y || sort == KWR_SORT_STACKS;
}

void kwr_tile_depths_start(kwr_tile_depths *depths, const kwr_engine *engine,
                           const kwr_tile_layer *layer);
/* The y that a cell sorts by. `corner` is its kwr_cell_foot. */
kwr_coord kwr_tile_depth(kwr_tile_depths *depths, kwr_cell cell, kwr_point corner);

/* Whether any of a layer's tiles may sort elsewhere than at its own cell. */
bool kwr_tiles_may_have_feet(const kwr_engine *engine, const kwr_tile_layer *layer);
/* What a map's layer asks for in its `sort` property, or else `usual`. */
kwr_sort kwr_sort_of_map_layer(const kwr_map_layer *layer, kwr_sort usual);

#endif

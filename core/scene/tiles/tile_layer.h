#ifndef KWR_SCENE_TILE_LAYER_H
#define KWR_SCENE_TILE_LAYER_H

#include "scene/sprites/batch.h"
#include "scene/tiles/geometry.h"
#include "scene/tiles/grid.h"

typedef struct kwr_tileset_use {
    uint32_t first_number;
    kwr_tileset tileset;
} kwr_tileset_use;

typedef struct kwr_tile_layer {
    kwr_batch batch;
    kwr_tile_layer_desc shape;           /* With its defaults filled in, and no tileset or cells. */
    KWR_ARRAY(kwr_tileset_use) tilesets; /* In order of first number. */
    KWR_ARRAY(kwr_palette) palettes;     /* That cells' styles refer to. */
    kwr_id grid;                         /* Whose cells are the base, if any. */
    kwr_cells cells;
    /* Of the latest change to any cell, or of a restore. The chunks' own stamps tell where: one
     * that differs from what a cache saw has changed, and it may have gone back as well as on. */
    uint64_t cells_stamp;
    uint64_t epoch; /* When `grid` was last looked up. */
} kwr_tile_layer;

extern const kwr_kind kwr_tile_layer_kind;

/* NULL leaves a message, and means KWR_ERR_HANDLE. */
kwr_tile_layer *kwr_tile_layer_find(kwr_engine *engine, kwr_layer layer);
/* Follows a reload of the map that the cells came from. Finding the layer does this. */
void kwr_tile_layer_refresh(kwr_engine *engine, kwr_tile_layer *layer);

/* As kwr_tile_layer_create, showing a kwr_grid's cells with no copy made. The grid must hold no
 * cell outside the layer. */
kwr_status kwr_tile_layer_from_grid(kwr_engine *engine, kwr_scene scene,
                                    const kwr_tile_layer_desc *desc, kwr_id grid, kwr_layer *out);

/* Gives a layer another shape and grid, when its map was reloaded. It stays static or dynamic, and
 * keeps its edits unless it shrinks. */
kwr_status kwr_tile_layer_regrid(kwr_engine *engine, kwr_tile_layer *layer,
                                 const kwr_tile_layer_desc *desc, kwr_id grid);

static inline kwr_cell kwr_tile_layer_cell(const kwr_tile_layer *layer, int32_t column,
                                           int32_t row) {
    return kwr_cells_get(&layer->cells, column, row);
}

/* All the cells that the layer can have. */
static inline kwr_rect kwr_tile_layer_area(const kwr_tile_layer *layer) {
    if (layer->shape.columns) return (kwr_rect){0, 0, layer->shape.columns, layer->shape.rows};
    return (kwr_rect){1 - KWR_PLACE_MAX, 1 - KWR_PLACE_MAX, INT32_MAX, INT32_MAX};
}

static inline bool kwr_tile_layer_can_repeat(const kwr_tile_layer *layer) {
    return layer->shape.columns && layer->shape.orientation == KWR_ORTHOGONAL;
}

/* The tileset whose range a number is in, or NULL. */
const kwr_tileset_use *kwr_tile_layer_use(const kwr_tile_layer *layer, uint32_t number);

/* The palette that a style names; none takes the layer's. */
static inline kwr_palette kwr_style_palette(const kwr_tile_layer *layer, kwr_style style) {
    bool listed = style.palette && style.palette <= layer->palettes.count;
    return listed ? layer->palettes.items[style.palette - 1] : (kwr_palette){0};
}

/* The part of a caller's area, which may be NULL, that is in the layer. */
kwr_status kwr_tile_layer_clip(kwr_engine *engine, const kwr_tile_layer *layer,
                               const kwr_rect *area, kwr_rect *out);

#endif

/* A tile layer's cells into a pass: what tile_grid.c and tile_walk.c share. */
#ifndef KWR_RENDER_TILES_H
#define KWR_RENDER_TILES_H

#include "render/plane.h"
#include "scene/tiles/tile_layer.h"

/* Besides a kwr_blit_op, a cell's memo can say: */
enum {
    KWR_CELL_BLANK = KWR_BLIT_OP_COUNT,
    KWR_CELL_UNBAKED /* It has no pixels that are packed and ready to blit. */
};

/* Of any tile that a layer may draw, as in kwr_tileset_object. All are zero if there is none. */
typedef struct kwr_tile_sizes {
    int32_t widest, tallest, farthest;
    bool fill_cells; /* Each just fills an upright cell. */
    bool reshaped;   /* Some may be stretched to their cells, or turned in hexagonal ones. */
} kwr_tile_sizes;

kwr_tile_sizes kwr_measure_tiles(const kwr_engine *engine, const kwr_tile_layer *layer);
/* Changes with anything in the layer that gives a cell another tile or palette. */
uint64_t kwr_tile_layer_art(const kwr_tile_layer *layer);
/* Whether the tile cache may keep the tiles of a gridded layer at that zoom. */
bool kwr_zoom_is_cached(const kwr_tile_layer *layer, kwr_fixed zoom);

typedef struct kwr_tiling {
    kwr_pass *pass;
    const kwr_tile_layer *layer;
    kwr_plane plane;
    int32_t widest, tallest, farthest; /* Of any tile that it may draw, as in kwr_tileset_object. */
    bool gridded;  /* Every tile just fills its cell, and the view is not turned. */
    bool blitted;  /* And all cells show the same texels of their tiles: those of `zoom`. */
    kwr_zoom zoom; /* Its key is zero in a plain view. */
    kwr_cell_memo *memos;
    uint32_t memo_mask;
    kwr_cell_memo passing; /* For a cached tile that the cache does not keep. */
} kwr_tiling;

/* False if there is nothing to draw. */
bool kwr_tiling_start(kwr_tiling *tiling, kwr_pass *pass, const kwr_tile_layer *layer);

const kwr_cell_memo *kwr_tiling_resolve(kwr_tiling *tiling, kwr_cell cell, uint8_t palette);

KWR_INLINE uint32_t kwr_cell_hash(kwr_cell cell, uint8_t palette) {
    return cell + (cell >> 28) * 37 + palette * 101U;
}

/* For a cell that is not empty. It lasts until the next call. */
KWR_INLINE const kwr_cell_memo *kwr_tiling_memo(kwr_tiling *tiling, kwr_cell cell,
                                                uint8_t palette) {
    const kwr_cell_memo *memo = &tiling->memos[kwr_cell_hash(cell, palette) & tiling->memo_mask];
    if (KWR_UNLIKELY(memo->cell != cell || memo->palette != palette))
        return kwr_tiling_resolve(tiling, cell, palette);
    return memo;
}

/* Clear for a hidden one. */
static inline kwr_color kwr_style_color(const kwr_pass *pass, kwr_style style) {
    return style.hidden ? 0 : kwr_pass_color(pass, ~style.inverse_color);
}

/* The columns or rows from `first` to `last`, less those that a layer which does not repeat has no
 * cells in. */
typedef struct kwr_cell_range {
    int64_t first, last;
} kwr_cell_range;

kwr_cell_range kwr_tiling_columns(const kwr_tiling *tiling, int64_t first, int64_t last);
kwr_cell_range kwr_tiling_rows(const kwr_tiling *tiling, int64_t first, int64_t last);

/* Working memory for kwr_tiling_add_grid, kept from frame to frame. */
typedef struct kwr_grid_scratch {
    KWR_ARRAY(struct kwr_chunk_span) segments;
    KWR_ARRAY(int32_t) edges;
    KWR_ARRAY(uint16_t) wanted;
    KWR_ARRAY(kwr_column_range) solids;
} kwr_grid_scratch;

/* All the cells of a gridded layer. `cover` may be NULL. */
kwr_status kwr_tiling_add_grid(kwr_tiling *tiling, kwr_grid_scratch *scratch, kwr_cover *cover);

typedef struct kwr_placed_cell {
    kwr_point foot; /* See kwr_cell_foot. */
    kwr_cell cell;
    kwr_style style;
} kwr_placed_cell;

typedef KWR_ARRAY(kwr_placed_cell) kwr_placed_cells;

/* The columns and rows that may be in view; on an isometric layer, the values of column - row and
 * of column + row. `down` is empty if there are none. */
kwr_status kwr_tiling_span(kwr_tiling *tiling, kwr_cell_range *across, kwr_cell_range *down);

/* Finds the cells of any layer that may be in view, from back to front. It adds them to the pass,
 * or to `later` if that is not NULL. */
kwr_status kwr_tiling_walk(kwr_tiling *tiling, kwr_placed_cells *later);
void kwr_tiling_add_cell(kwr_tiling *tiling, const kwr_placed_cell *placed);

#endif

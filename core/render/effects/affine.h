/* What the two ways of drawing affine lines share: see affine.c and shortcuts/floor.c. */
#ifndef KWR_RENDER_EFFECTS_AFFINE_H
#define KWR_RENDER_EFFECTS_AFFINE_H

#include "render/effects/effects.h"

/* A tile as it lies in its cell. It is blank if it has no width. */
typedef struct kwr_cell_texture {
    int32_t left, top;
    uint32_t width, height;
    int32_t across, down;                   /* In texels. */
    const void *pixels;                     /* Its top left texel. */
    const kwr_colors *own_colors;           /* NULL for true colour. */
    const kwr_palette_object *cell_palette; /* Or NULL. */
    uint64_t stamps;                        /* Changes with the tile that shows, and its art. */
    kwr_period unchanged;
} kwr_cell_texture;

/* For a tile layer, or an image layer as its one cell. */
void kwr_describe_cell(const kwr_engine *engine, const kwr_layer_object *layer, int32_t cell_height,
                       kwr_cell cell, kwr_style style, kwr_cell_texture *out);

/* Along one axis, what the centre of a line's pixel shows. Ties go down. */
static inline kwr_coord kwr_affine_position(kwr_coord start, kwr_fixed step, int32_t pixel) {
    return start + (int64_t)step * pixel + ((step - (int64_t)1) >> 1);
}

#endif

/* Shapes for menus and debug views. Each call adds bulk sprites to a batch or tile layer, as
 * kwr_batch_add does. Shapes are made of the layer's whole pixels, and cover none of them twice, so
 * translucent ones come out even. */
#ifndef KAWARA_SHAPES_H
#define KAWARA_SHAPES_H

#include "sprite.h"

/* In pixels a side. Past these a call is KWR_ERR_LIMIT. */
#define KWR_SHAPE_MAX_SIDE (1 << 21)
#define KWR_SHAPE_MAX_CLIPPED_SIDE 16384
#define KWR_SHAPE_MAX_POINTS 4096

typedef struct kwr_shape_desc {
    uint32_t size;
    kwr_color color;
    int32_t thickness; /* Of an outline, in pixels. Zero fills the shape, and is 1 for lines. */
    kwr_fixed depth;
    kwr_box clip;            /* Unless it is empty, only what lies inside is drawn. */
    KWR_ADDED uint8_t alpha; /* Multiplies the colour's. */
    uint8_t blend;           /* As a sprite's. */
} kwr_shape_desc;
#define KWR_SHAPE_DESC \
    { \
        .size = sizeof(kwr_shape_desc), .color = 0xffffffff, .thickness = 0, .depth = 0, \
        .clip = KWR_ZERO, .alpha = 255, .blend = 0 \
    }

/* Corners and sizes are rounded to whole pixels, and outlines lie inside the box. */
KWR_API kwr_status kwr_batch_rectangle(kwr_engine *engine, kwr_layer layer, kwr_box box,
                                       const kwr_shape_desc *desc);
KWR_API kwr_status kwr_batch_ellipse(kwr_engine *engine, kwr_layer layer, kwr_box box,
                                     const kwr_shape_desc *desc);
KWR_API kwr_status kwr_batch_circle(kwr_engine *engine, kwr_layer layer, kwr_point center,
                                    kwr_coord radius, const kwr_shape_desc *desc);

/* Joins the pixels that hold the points, both ends included, with a square brush. */
KWR_API kwr_status kwr_batch_line(kwr_engine *engine, kwr_layer layer, const kwr_point *points,
                                  uint32_t count, const kwr_shape_desc *desc);
/* Fills the pixels whose centres are inside by the even-odd rule, so neighbours share no pixel. Its
 * outline is a line back to the first point. */
KWR_API kwr_status kwr_batch_polygon(kwr_engine *engine, kwr_layer layer, const kwr_point *points,
                                     uint32_t count, const kwr_shape_desc *desc);

/* Three rows of three tiles. The corners keep their size unless the box is too small for them. */
typedef struct kwr_nine_slice_desc {
    uint32_t size;
    uint32_t tile; /* The top left one. */
    kwr_tileset tileset;
    uint32_t stride; /* From a tile's id to that of the one below it. */
    kwr_color color; /* Multiplies the tiles' own. */
    kwr_fixed depth;
    bool tiled; /* Repeats the sides and the middle a whole number of times, stretching to fit. */
    KWR_ADDED kwr_rect clip; /* These three are as a sprite's. */
    uint8_t alpha, blend;
} kwr_nine_slice_desc;
#define KWR_NINE_SLICE_DESC \
    { \
        .size = sizeof(kwr_nine_slice_desc), .tile = 0, .tileset = KWR_ZERO, .stride = 3, \
        .color = 0xffffffff, .depth = 0, .tiled = false, .clip = KWR_ZERO, .alpha = 255, \
        .blend = 0 \
    }

KWR_API kwr_status kwr_batch_nine_slice(kwr_engine *engine, kwr_layer layer, kwr_box box,
                                        const kwr_nine_slice_desc *desc);
/* Cuts an image into nine such tiles, around `middle`, which must not touch its edges. */
KWR_API kwr_status kwr_nine_slice_create(kwr_engine *engine, kwr_image image, kwr_rect middle,
                                         kwr_tileset *out);

#endif

/* Raster effects: a layer can be drawn differently on each line of the viewport, and shifted in
 * each column. Lines count from the viewport's top. They come first, then the columns, and then
 * the filters. */
#ifndef KAWARA_LINES_H
#define KAWARA_LINES_H

#include "layer.h"

#define KWR_LAYER_MAX_LINES 16384     /* Also of columns. */
#define KWR_LINE_MAX_SCROLL (1 << 24) /* Either way. */
#define KWR_COLUMN_MAX_SCROLL 512     /* Either way. */

typedef struct kwr_line_desc {
    uint32_t size;
    int32_t scroll_x, scroll_y; /* It shows what is so many screen pixels to the right, and down. */
    kwr_rgb tint;               /* Multiplies the layer's, as `alpha` does. */
    kwr_palette palette;        /* None takes the layer's. */
    kwr_color background;       /* Fills the line behind the layer. Clear by default. */
    uint8_t alpha;
    /* In place of the camera and the scroll: the line's pixel x shows the point
     * start + (x + 1/2) * step, from the layer's offset. For image layers and orthogonal tile
     * layers. Tiles are cut off at their cells, and the layer's sprites are left out. With a step
     * of zero it shows nothing. */
    bool affine;
    kwr_point start;
    kwr_vec step;
} kwr_line_desc;
#define KWR_LINE_DESC \
    { \
        .size = sizeof(kwr_line_desc), .scroll_x = 0, .scroll_y = 0, .tint = KWR_WHITE, \
        .palette = KWR_ZERO, .background = 0, .alpha = 255, .affine = false, .start = KWR_ZERO, \
        .step = KWR_ZERO \
    }

/* Lines that were never set have the defaults. */
KWR_API kwr_status kwr_lines_set(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                 const kwr_line_desc *lines, uint32_t count);
/* Set the size of the first of `out`. */
KWR_API kwr_status kwr_lines_get(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                 uint32_t count, kwr_line_desc *out);
KWR_API kwr_status kwr_lines_clear(kwr_engine *engine, kwr_layer layer);

/* The layer as a floor in perspective, seen by an eye that looks level. */
typedef struct kwr_floor_desc {
    uint32_t size;
    int32_t width, height; /* Of the viewport. Required. */
    int32_t horizon;       /* The first line of floor. It may be above the viewport. */
    kwr_point position;    /* Below the eye, from the layer's offset. */
    kwr_angle angle;       /* Zero looks up the layer, and a quarter turn to its right. */
    kwr_fixed altitude;    /* Of the eye, in the layer's pixels. */
    /* In screen pixels. Zero takes half the width, for a view of 90 degrees. */
    kwr_fixed focal_length;
} kwr_floor_desc;
#define KWR_FLOOR_DESC \
    { \
        .size = sizeof(kwr_floor_desc), .width = 0, .height = 0, .horizon = 0, \
        .position = KWR_ZERO, .angle = 0, .altitude = 32 * KWR_ONE, .focal_length = 0 \
    }

/* Makes every line of the viewport affine; those above the horizon show nothing of the layer.
 * Their colours stay as they are. */
KWR_API kwr_status kwr_lines_set_floor(kwr_engine *engine, kwr_layer layer,
                                       const kwr_floor_desc *desc);

typedef struct kwr_columns_desc {
    uint32_t size;
    int32_t width; /* Of each column, in screen pixels. */
    int32_t left;  /* Where the first begins, from the viewport's left. They repeat both ways. */
    uint32_t count;
    const int32_t *scroll_y; /* Each column shows what is so many screen pixels down. */
} kwr_columns_desc;
#define KWR_COLUMNS_DESC \
    { .size = sizeof(kwr_columns_desc), .width = 1, .left = 0, .count = 0, .scroll_y = NULL }

/* Replaces all columns. NULL, or a count of zero, leaves none. */
KWR_API kwr_status kwr_columns_set(kwr_engine *engine, kwr_layer layer,
                                   const kwr_columns_desc *desc);

#endif

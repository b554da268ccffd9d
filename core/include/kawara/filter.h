/* Filters change the whole picture of a layer or a camera. Each of those has two lists. Internal
 * filters work on the world before the camera zooms and turns it, so their lengths are in world
 * pixels. External filters come next, and work on screen pixels. A camera's internal filters leave
 * its screen-space layers alone. */
#ifndef KAWARA_FILTER_H
#define KAWARA_FILTER_H

#include "camera.h"

typedef struct kwr_filter {
    kwr_id id;
} kwr_filter;

/* Each names the fields that it reads. */
typedef enum kwr_filter_type {
    KWR_FILTER_COLOR_MATRIX, /* matrix, amount */
    KWR_FILTER_GRADIENT_MAP, /* stops, amount: recolours by brightness. */
    KWR_FILTER_QUANTIZE,     /* levels, dither */
    KWR_FILTER_THRESHOLD, /* threshold, softness, invert, amount: for each of red, green, blue. */
    KWR_FILTER_BLUR,      /* radius */
    KWR_FILTER_GLOW,      /* radius, color, amount, knockout: a blurred outline, behind. */
    KWR_FILTER_SHADOW,    /* The same, moved by offset. */
    KWR_FILTER_PIXELATE,  /* block: each becomes its mean colour. */
    KWR_FILTER_DISPLACEMENT, /* image, area, tiled, offset */
    KWR_FILTER_VIGNETTE,     /* center, inner, outer, circular, color, amount */
    KWR_FILTER_MASK,         /* layer, or image, area, tiled; invert: keeps what they cover. */
    KWR_FILTER_WIPE          /* progress, side, softness, invert: clears the view from one side. */
} kwr_filter_type;

typedef enum kwr_wipe_side {
    KWR_WIPE_LEFT,
    KWR_WIPE_RIGHT,
    KWR_WIPE_TOP,
    KWR_WIPE_BOTTOM
} kwr_wipe_side;

typedef struct kwr_gradient_stop {
    kwr_fixed position; /* From 0 for black to 1 for white, and not below the stop before. */
    kwr_color color;
} kwr_gradient_stop;

#define KWR_LAYER_MAX_FILTERS 16 /* On one layer or camera. */
#define KWR_FILTER_MAX_REACH 512 /* Their radii, offsets and blocks together, on each axis. */
#define KWR_FILTER_MAX_RADIUS 64 /* Also of a block's side, and of a glow's amount. */
#define KWR_FILTER_MAX_MATRIX 64 /* Of each entry, either way. */
#define KWR_FILTER_MAX_STOPS 16

typedef struct kwr_filter_desc {
    uint32_t size;
    kwr_filter_type type;
    int32_t order; /* In its list, lower goes first. Among equals, the earlier made. */
    /* The share of the effect that shows, from 0 to 1. A glow or shadow may go past 1. */
    kwr_fixed amount;
    /* A row each for red, green, blue and alpha, which weighs those four and adds a constant.
     * Colours are straight, from 0 to 1. */
    kwr_fixed matrix[20];
    kwr_gradient_stop stops[KWR_FILTER_MAX_STOPS];
    uint32_t stop_count;
    int32_t levels;                /* Of each of red, green and blue: from 2 to 256. */
    kwr_fixed threshold, progress; /* From 0 to 1. */
    kwr_fixed softness;            /* The width of the edge that is centred on those, likewise. */
    int32_t radius_x, radius_y;
    /* A displacement shows the pixel that is (red - 128) / 128 times the first to the right, and
     * (green - 128) / 128 times the second down. */
    int32_t offset_x, offset_y;
    int32_t block_width, block_height;
    kwr_color color;
    kwr_wipe_side side;
    /* As shares of the view: the colour comes in from `inner` to `outer` away from the centre. */
    kwr_vec center;
    kwr_fixed inner, outer;
    kwr_image image;
    kwr_layer
        layer; /* Of the same scene. It counts even if not visible, without its own effects. */
    /* What the image is stretched over: from the viewport's corner or, if internal, from the
     * layer's offset or the world's origin. An empty one is the view. */
    kwr_rect area;
    bool active, internal;
    bool invert;
    bool dither;   /* With a 4x4 ordered pattern. */
    bool knockout; /* Shows the glow or shadow without the picture. */
    bool circular; /* Measures both ways in shares of the view's height. */
    bool tiled; /* Repeats the image. Otherwise it has no effect, or masks all, outside its area. */
} kwr_filter_desc;
#define KWR_FILTER_DESC \
    { \
        .size = sizeof(kwr_filter_desc), .type = KWR_FILTER_COLOR_MATRIX, .order = 0, \
        .amount = KWR_ONE, .matrix = {KWR_ONE, 0, 0,       0, 0, 0, KWR_ONE, 0, 0,       0, \
                                      0,       0, KWR_ONE, 0, 0, 0, 0,       0, KWR_ONE, 0}, \
        .stops = {{0, 0xff000000}, {KWR_ONE, 0xffffffff}}, .stop_count = 2, .levels = 4, \
        .threshold = KWR_ONE / 2, .progress = 0, .softness = 0, .radius_x = 2, .radius_y = 2, \
        .offset_x = 2, .offset_y = 2, .block_width = 4, .block_height = 4, .color = 0xff000000, \
        .side = KWR_WIPE_LEFT, .center = {KWR_ONE / 2, KWR_ONE / 2}, .inner = KWR_ONE / 4, \
        .outer = KWR_ONE * 3 / 4, .image = KWR_ZERO, .layer = KWR_ZERO, .area = KWR_ZERO, \
        .active = true, .internal = false, .invert = false, .dither = false, .knockout = false, \
        .circular = false, .tiled = false \
    }

/* `owner` is the id of a layer or a camera. A filter whose image or layer is removed is skipped. */
KWR_API kwr_status kwr_filter_create(kwr_engine *engine, kwr_id owner, const kwr_filter_desc *desc,
                                     kwr_filter *out);
KWR_API kwr_status kwr_filter_get(kwr_engine *engine, kwr_filter filter, kwr_filter_desc *out);
KWR_API kwr_status kwr_filter_set(kwr_engine *engine, kwr_filter filter,
                                  const kwr_filter_desc *desc);

typedef enum kwr_color_preset {
    /* These multiply by the amount, so 1 changes nothing. */
    KWR_PRESET_BRIGHTNESS,
    KWR_PRESET_CONTRAST,
    KWR_PRESET_SATURATE,
    KWR_PRESET_HUE, /* The amount is in turns. */
    /* These are at full strength at 1. */
    KWR_PRESET_GRAYSCALE,
    KWR_PRESET_NEGATIVE,
    KWR_PRESET_SEPIA,
    KWR_PRESET_NIGHT
} kwr_color_preset;

/* Makes the matrix of `desc` do that too, after what it does already. */
KWR_API kwr_status kwr_filter_add_preset(kwr_engine *engine, kwr_filter_desc *desc,
                                         kwr_color_preset preset, kwr_fixed amount);

#endif

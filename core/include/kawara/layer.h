/* What every kind of layer has, and the simplest kind: one image. For the others see tiles.h and
 * sprite.h. A new layer has the defaults of KWR_LAYER_DESC; change them with get and set. */
#ifndef KAWARA_LAYER_H
#define KAWARA_LAYER_H

#include "image.h"
#include "scene.h"

typedef struct kwr_layer {
    kwr_id id;
} kwr_layer;

typedef enum kwr_blend {
    KWR_BLEND_NORMAL,
    KWR_BLEND_ADD,
    KWR_BLEND_MULTIPLY,
    KWR_BLEND_SCREEN,
    KWR_BLEND_ERASE /* Clears what is behind: to transparent, or black on a target with no alpha. */
} kwr_blend;

/* The order of a layer's sprites. Ties keep the order of adding, with tiles first. */
typedef enum kwr_sort {
    KWR_SORT_NONE,  /* As added, in front of the layer's tiles. */
    KWR_SORT_DEPTH, /* By depth. Tiles are at depth 0. */
    /* By y plus depth. A tile's y is the bottom of its cell on an orthogonal or oblique layer, and
     * the middle on the others. A tile's int property `foot` moves that down by so many cells. */
    KWR_SORT_Y,
    /* The same, but on an orthogonal layer a tile with no `foot` sorts with the tile below it. */
    KWR_SORT_STACKS
} kwr_sort;

#define KWR_STACK_MAX 64 /* How many cells from a tile its foot may be. */

#define KWR_SCROLL_FACTOR_MAX (256 * KWR_ONE) /* Either way from zero. */

typedef struct kwr_layer_desc {
    uint32_t size;
    int32_t z; /* Higher is nearer. Among equals, the later made is nearer. */
    kwr_point offset;
    /* 1 moves with the world, and 0 stays put but still zooms and turns. The layer is shifted by
     * (1 - factor) * (the camera's scroll + anchor * the view's size + origin). */
    kwr_vec scroll_factor;
    kwr_vec
        parallax_anchor; /* 0 is the view's corner, as in Phaser; 1/2 its centre, as in Tiled. */
    kwr_point parallax_origin;
    kwr_palette palette; /* For indexed images. None leaves them their own colours. */
    kwr_rgb tint;
    kwr_blend blend;
    kwr_sort sort;
    uint32_t mask; /* Shown by the cameras whose mask shares a bit with it. */
    uint8_t alpha; /* Applied to each tile or sprite, so overlaps show through. */
    bool visible;
    bool screen_space;       /* In viewport pixels: no scroll, zoom, rotation or shake. */
    bool repeat_x, repeat_y; /* For image layers, and orthogonal tile layers with a size. */
    bool paused;             /* Stops its clock. */
    /* In viewport pixels: only what is inside is drawn. All zero is no clip. */
    KWR_ADDED kwr_rect clip;
    kwr_fixed speed; /* Of its clock, and so of its animations. */
} kwr_layer_desc;
#define KWR_LAYER_DESC \
    { \
        .size = sizeof(kwr_layer_desc), .z = 0, .offset = KWR_ZERO, \
        .scroll_factor = {KWR_ONE, KWR_ONE}, .parallax_anchor = KWR_ZERO, \
        .parallax_origin = KWR_ZERO, .palette = KWR_ZERO, .tint = KWR_WHITE, \
        .blend = KWR_BLEND_NORMAL, .sort = KWR_SORT_NONE, .mask = 1, .alpha = 255, \
        .visible = true, .screen_space = false, .repeat_x = false, .repeat_y = false, \
        .paused = false, .clip = KWR_ZERO, .speed = KWR_ONE \
    }

KWR_API kwr_status kwr_layer_get(kwr_engine *engine, kwr_layer layer, kwr_layer_desc *out);
KWR_API kwr_status kwr_layer_set(kwr_engine *engine, kwr_layer layer, const kwr_layer_desc *desc);

/* Each layer has a clock for its animations. It starts at the scene's time, so that the tiles of
 * all layers run in step. */
KWR_API kwr_status kwr_layer_time(kwr_engine *engine, kwr_layer layer, kwr_time *out);
KWR_API kwr_status kwr_layer_set_time(kwr_engine *engine, kwr_layer layer, kwr_time time);

/* The image's top left corner is at the layer's offset. */
KWR_API kwr_status kwr_image_layer_create(kwr_engine *engine, kwr_scene scene, kwr_image image,
                                          kwr_layer *out);

#endif

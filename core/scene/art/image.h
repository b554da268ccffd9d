#ifndef KWR_SCENE_IMAGE_H
#define KWR_SCENE_IMAGE_H

#include "base/engine.h"

#include <kawara/image.h>

_Static_assert(sizeof(kwr_colors) == 2 * sizeof(kwr_color[KWR_PALETTE_SIZE]), "see layout.h");

typedef enum kwr_opacity {
    KWR_OPACITY_UNKNOWN,
    KWR_OPACITY_CLEAR,
    KWR_OPACITY_OPAQUE,
    KWR_OPACITY_CUTOUT, /* Each pixel is one or the other. */
    KWR_OPACITY_SOFT
} kwr_opacity;

typedef struct kwr_image_object {
    kwr_object object;
    int32_t width, height;
    int32_t pitch;      /* In pixels. */
    const void *pixels; /* Indices if it has colours, else premultiplied ARGB. */
    void *own_pixels;   /* The same, unless they are borrowed. */
    kwr_colors *colors;
    uint32_t color_count;
    bool borrows_colors;
    bool is_canvas;  /* See canvas.h. */
    uint8_t opacity; /* A cache of the whole image's, under its own colours. */
} kwr_image_object;

typedef struct kwr_palette_object {
    kwr_object object;
    kwr_colors colors;
} kwr_palette_object;

extern const kwr_kind kwr_image_kind, kwr_palette_kind;

static inline const void *kwr_image_at(const kwr_image_object *image, int32_t x, int32_t y) {
    size_t index = (size_t)y * (size_t)image->pitch + (size_t)x;
    return (const uint8_t *)image->pixels + index * (image->colors ? 1 : 4);
}

/* Of a rectangle within the image. `colors` is what an indexed image is seen through. */
kwr_opacity kwr_image_opacity(const kwr_image_object *image, kwr_rect area,
                              const kwr_colors *colors);

/* Sets entries of both forms. */
void kwr_colors_write(kwr_colors *colors, uint32_t first, uint32_t count, const kwr_color *from);

/* For a field that may be left empty. */
kwr_status kwr_check_palette(kwr_engine *engine, kwr_palette palette);

/* Tells renderers that an image, palette or tileset came, changed or went, or that a font went. */
static inline void kwr_touch_art(kwr_engine *engine, kwr_object *object) {
    engine->art_stamp = kwr_touch(engine, object);
}

#endif

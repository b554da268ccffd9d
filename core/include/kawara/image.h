/* Images, which never change unless they are canvases (canvas.h), and palettes, which recolour the
 * indexed ones. */
#ifndef KAWARA_IMAGE_H
#define KAWARA_IMAGE_H

#include "engine.h"

typedef struct kwr_image {
    kwr_id id;
} kwr_image;

typedef struct kwr_palette {
    kwr_id id;
} kwr_palette;

#define KWR_IMAGE_MAX_SIDE 16384
#define KWR_PALETTE_SIZE 256

typedef enum kwr_image_format {
    KWR_IMAGE_ARGB,          /* A kwr_color a pixel. With up to 256 colours it becomes indexed. */
    KWR_IMAGE_PREMULTIPLIED, /* The same with premultiplied alpha. It stays true colour. */
    KWR_IMAGE_INDEXED        /* A byte a pixel, looked up in `colors`. */
} kwr_image_format;

typedef struct kwr_image_desc {
    uint32_t size;
    kwr_image_format format;
    int32_t width, height;
    const void *pixels;
    size_t pitch;            /* Bytes from row to row. Zero means packed. */
    const kwr_color *colors; /* Of an indexed image. Indices past them are clear. */
    uint32_t color_count;
    bool borrow; /* Use `pixels` in place (from flash, say) until the image is removed. Not ARGB. */
} kwr_image_desc;
#define KWR_IMAGE_DESC \
    { \
        .size = sizeof(kwr_image_desc), .format = KWR_IMAGE_ARGB, .width = 0, .height = 0, \
        .pixels = NULL, .pitch = 0, .colors = NULL, .color_count = 0, .borrow = false \
    }

KWR_API kwr_status kwr_image_create(kwr_engine *engine, const kwr_image_desc *desc, kwr_image *out);
/* PNG, Aseprite, JPEG, BMP or GIF, whatever the file's name. Of several frames it is the first, or
 * the one that "hero.aseprite#2" names. An indexed PNG or Aseprite file keeps its index order.
 * Pixels of the colour `key` become clear; it may be NULL. Not in a freestanding build. */
KWR_API kwr_status kwr_image_load(kwr_engine *engine, const char *path, const kwr_rgb *key,
                                  kwr_image *out);
/* The image as it is stored: indexed or premultiplied. The pointers last as long as it does. */
KWR_API kwr_status kwr_image_get(kwr_engine *engine, kwr_image image, kwr_image_desc *out);

/* Entries past `count` start clear. To vary an image's own colours, pass those of kwr_image_get.
 * Layers, cells and sprites can each name a palette, and follow its changes in the next frame. */
KWR_API kwr_status kwr_palette_create(kwr_engine *engine, const kwr_color *colors, uint32_t count,
                                      kwr_palette *out);
KWR_API kwr_status kwr_palette_read(kwr_engine *engine, kwr_palette palette, uint32_t first,
                                    uint32_t count, kwr_color *out);
KWR_API kwr_status kwr_palette_write(kwr_engine *engine, kwr_palette palette, uint32_t first,
                                     const kwr_color *colors, uint32_t count);
/* Moves `count` entries up by `places` (down if negative), wrapping round within them. */
KWR_API kwr_status kwr_palette_cycle(kwr_engine *engine, kwr_palette palette, uint32_t first,
                                     uint32_t count, int32_t places);
/* Sets every entry to a mix of two palettes: `from` at amount 0 and `to` at KWR_ONE. */
KWR_API kwr_status kwr_palette_fade(kwr_engine *engine, kwr_palette palette, kwr_palette from,
                                    kwr_palette to, kwr_fixed amount);

#endif

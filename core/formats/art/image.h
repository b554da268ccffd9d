/* Image files to images. */
#ifndef KWR_FORMATS_IMAGE_H
#define KWR_FORMATS_IMAGE_H

#include "formats/files.h"

/* Makes an image, which belongs to the asset that is loading, if any. `label` starts its messages.
 * `key` may be NULL. */
kwr_status kwr_image_decode(kwr_engine *engine, const char *label, const void *bytes, size_t size,
                            const kwr_rgb *key, kwr_image *out);
kwr_status kwr_image_fetch(kwr_engine *engine, const kwr_asset_name *name);

/* Decoded pixels with straight alpha, before they become an image. */
typedef struct kwr_picture {
    int32_t width, height;
    void *pixels; /* Packed: a byte each if there are colours, or else a kwr_color each. */
    uint32_t color_count;
    kwr_color colors[KWR_PALETTE_SIZE];
} kwr_picture;

/* Free `pixels` with kwr_free. */
kwr_status kwr_picture_decode(kwr_engine *engine, const char *label, const void *bytes, size_t size,
                              kwr_picture *out);
kwr_status kwr_picture_load(kwr_engine *engine, const char *path, kwr_picture *out);
/* Frees the pixels, whatever the outcome. */
kwr_status kwr_image_from_picture(kwr_engine *engine, kwr_picture *picture, kwr_image *out);

#endif

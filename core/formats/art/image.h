/* Image files to images. */
#ifndef KWR_FORMATS_IMAGE_H
#define KWR_FORMATS_IMAGE_H

#include "formats/files.h"

#define KWR_IMAGE_MAX_FILE_BYTES ((size_t)1100 << 20) /* The largest, not compressed at all. */

static inline bool kwr_is_data_url(const char *text) { return strncmp(text, "data:", 5) == 0; }
/* The bytes of a "data:" URL, to be freed with kwr_free. */
kwr_status kwr_decode_data_url(kwr_engine *engine, const char *url, kwr_bytes *out);
/* Makes an image, which belongs to the asset that is loading, if any. `key` may be NULL. */
kwr_status kwr_image_of_data_url(kwr_engine *engine, const char *url, const kwr_rgb *key,
                                 kwr_image *out);

/* As kwr_image_load, but a PNG file is only measured, and decoded when its image is first needed.
 */
kwr_status kwr_image_declare(kwr_engine *engine, const char *path, const kwr_rgb *key,
                             kwr_image *out, kwr_rect *size);

/* The image that an atlas or a font names, if it is there. Files get renamed and moved, so
 * otherwise, with a warning, one of that name beside it or, if it is the `only` one, one named like
 * it. */
kwr_status kwr_find_image(kwr_engine *engine, const char *file, const char *named, bool only,
                          kwr_path *out);

kwr_status kwr_atlas_fetch(kwr_engine *engine, const kwr_asset_name *name);
kwr_status kwr_image_fetch(kwr_engine *engine, const kwr_asset_name *name);

/* Decoded pixels with straight alpha, before they become an image. */
typedef struct kwr_picture {
    int32_t width, height;
    void *pixels; /* Packed: a byte each if there are colours, or else a kwr_color each. */
    uint32_t color_count;
    kwr_color colors[KWR_PALETTE_SIZE];
} kwr_picture;

/* Free `pixels` with kwr_free. */
kwr_status kwr_picture_of_data_url(kwr_engine *engine, const char *url, kwr_picture *out);
kwr_status kwr_picture_load(kwr_engine *engine, const char *path, kwr_picture *out);
/* Frees the pixels, whatever the outcome. */
kwr_status kwr_image_from_picture(kwr_engine *engine, kwr_picture *picture, kwr_image *out);

#endif

/* The decoders of image files. Their messages leave out the path, and their caller frees `pixels`
 * even after a failure. */
#ifndef KWR_FORMATS_PICTURE_H
#define KWR_FORMATS_PICTURE_H

#include "formats/art/image.h"

kwr_status kwr_png_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out);
kwr_status kwr_jpeg_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out);
kwr_status kwr_gif_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out);
kwr_status kwr_bmp_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out);
kwr_status kwr_aseprite_decode(kwr_engine *engine, const uint8_t *bytes, size_t size,
                               uint32_t frame, kwr_picture *out);

#define KWR_BEST_DEFLATE_RATIO 1032

/* Checks it against the limit. */
kwr_status kwr_picture_set_size(kwr_engine *engine, int64_t width, int64_t height,
                                kwr_picture *out);

static inline size_t kwr_pixel_count(const kwr_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

static inline kwr_color kwr_color_of(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}

static inline kwr_color kwr_picture_color(const kwr_picture *picture, size_t at) {
    return picture->color_count ? picture->colors[((const uint8_t *)picture->pixels)[at]]
                                : ((const kwr_color *)picture->pixels)[at];
}

#endif

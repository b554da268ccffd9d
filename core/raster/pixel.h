/* The arithmetic of one pixel, which defines what every kernel set draws. */
#ifndef KWR_RASTER_PIXEL_H
#define KWR_RASTER_PIXEL_H

#include "base/number.h"
#include "raster/raster.h"

#define KWR_ALPHA_MASK 0xff000000U

static inline uint32_t kwr_widen_565(uint32_t pixel) {
    uint32_t outer = (pixel & 0xf800) << 8 | (pixel & 0x001f) << 3, green = (pixel & 0x07e0) << 5;
    return KWR_ALPHA_MASK | outer | (outer >> 5 & 0x070007) | green | (green >> 6 & 0x0300);
}

/* Pixel `x` of a row whose pixels have that many bytes. */
KWR_INLINE uint32_t kwr_load_pixel(const void *row, int32_t x, int bytes) {
    return bytes == 2 ? kwr_widen_565(((const uint16_t *)row)[x]) : ((const uint32_t *)row)[x];
}

KWR_INLINE void kwr_store_pixel(void *row, int32_t x, int bytes, uint32_t color) {
    if (bytes == 2) ((uint16_t *)row)[x] = kwr_pack_565(color);
    else ((uint32_t *)row)[x] = color;
}

/* Channel by channel, each at most 255. */
static inline uint32_t kwr_color_add(uint32_t a, uint32_t b) {
    uint32_t low = (a & 0x7f7f7f7f) + (b & 0x7f7f7f7f);
    uint32_t carries = ((a & b) | ((a | b) & low)) & 0x80808080;
    return low | ((a | b) & 0x80808080) | ((carries << 1) - (carries >> 7));
}

static inline uint32_t kwr_over(uint32_t source, uint32_t under) {
    return kwr_color_add(source, kwr_color_scale(under, ~source >> 24));
}

static inline uint32_t kwr_blend_pixel(uint32_t source, uint32_t under, kwr_blend blend) {
    switch (blend) {
    case KWR_BLEND_ADD: return kwr_color_add(source, under);
    case KWR_BLEND_SCREEN: return kwr_color_add(source, kwr_color_multiply(under, ~source));
    case KWR_BLEND_ERASE: return kwr_color_scale(under, ~source >> 24);
    case KWR_BLEND_MULTIPLY:
        return kwr_color_add(kwr_color_multiply(source, under),
                             kwr_color_add(kwr_color_scale(source, ~under >> 24),
                                           kwr_color_scale(under, ~source >> 24)));
    default: return kwr_over(source, under);
    }
}

/* The same where `under` counts as opaque, whatever its top byte. */
static inline uint32_t kwr_blend_on_opaque(uint32_t source, uint32_t under, kwr_blend blend) {
    if (blend != KWR_BLEND_MULTIPLY) return kwr_blend_pixel(source, under, blend);
    return kwr_color_add(kwr_color_multiply(source, under), kwr_color_scale(under, ~source >> 24));
}

/* Blends normally, with no arithmetic for the clear and opaque pixels that most art is made of. */
KWR_INLINE void kwr_put_pixel(void *row, int32_t x, int bytes, uint32_t source) {
    if (source >= KWR_ALPHA_MASK) kwr_store_pixel(row, x, bytes, source);
    else if (source)
        kwr_store_pixel(row, x, bytes, kwr_over(source, kwr_load_pixel(row, x, bytes)));
}

#endif

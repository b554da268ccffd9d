/* The SIMD sets' loops for the filters of colours in raster/filtering.h. Besides what blits.h and
 * sampling.h list, a set's file defines:
 *
 *   with_alphas     one block's colours with another's alphas
 *   mix_channels    a block through a kwr_channel_matrix, with its alphas as they were */
#ifndef KWR_RASTER_SIMD_COLORS_H
#define KWR_RASTER_SIMD_COLORS_H

#include "raster/simd/blits.h"

static void filter_matrix(uint32_t *to, const uint32_t *from, int32_t count,
                          const kwr_channel_matrix *by, bool opaque) {
    const kwr_channel_matrix matrix = *by; /* A copy, which no store can change. */
    for (int32_t x = 0; opaque && x < count; x += BLOCK)
        store_32(to + x, mix_channels(load_32(from + x), &matrix));
    for (int32_t x = 0; !opaque && x < count; x += BLOCK) {
        block mixed = mix_channels(load_32(from + x), &matrix);
        store_32(to + x, with_alphas(multiply(mixed, alphas(mixed)), mixed));
    }
}

KWR_INLINE halves quantized(halves levels, halves biases, const kwr_quantizer *by) {
    halves scaled = levels * by->steps + biases, steps = (scaled + 1 + (scaled >> 8)) >> 8;
    return steps * by->whole + ((steps * by->fraction + by->rounding) >> by->shift);
}

static void filter_quantize(uint32_t *to, const uint32_t *from, int32_t count,
                            const kwr_quantizer *by) {
    const kwr_quantizer quantizer = *by;
    uint32_t pairs_of_biases[LANES];
    for (int i = 0; i < LANES; i++) pairs_of_biases[i] = by->biases[i % 4] * 0x10001U;
    const halves biases = (halves)load_words(pairs_of_biases);

    for (int32_t x = 0; x < count; x += LANES) {
        words pixels = load_words(from + x);
        halves result = quantized((halves)pixels & 255, biases, &quantizer) |
                        quantized((halves)pixels >> 8, biases, &quantizer) << 8;
        store_words(to + x, ((words)result | 0xff000000) & solid_mask(pixels));
    }
}

#ifndef HAS_BYTE_PICKS
static void look_up_levels(uint32_t *to, const uint32_t *from, int32_t count,
                           const uint8_t levels[256]) {
    for (int32_t x = 0; x < count; x++) {
        uint32_t pixel = from[x];
        uint32_t result = 0xff000000 | (uint32_t)levels[pixel >> 16 & 255] << 16 |
                          (uint32_t)levels[pixel >> 8 & 255] << 8 | levels[pixel & 255];
        to[x] = pixel ? result : 0;
    }
}
#endif

/* Only the slope is looked up: 32 entries at a time, or one at a time in a set that cannot pick
 * bytes. A pick that misses gives zero, which leaves the last level. */
static void filter_curve(uint32_t *to, const uint32_t *from, int32_t count, const kwr_curve *by) {
    typedef int32_t four __attribute__((vector_size(16)));
    const uint8_t first = by->first, top = by->levels[255];
    const int32_t length = by->length;
#ifndef HAS_BYTE_PICKS
    enum { LONGEST_COMPARED = 10 };
    if (length > LONGEST_COMPARED) {
        look_up_levels(to, from, count, by->levels);
        return;
    }
    strip entries[LONGEST_COMPARED];
    for (int32_t i = 0; i < length; i++) entries[i] = (strip){0} + by->slope[i];
#endif

    for (int32_t x = 0; x < count; x += 4) {
        strip levels = load_strip(from + x), result = (strip){0} + top;
        strip picks = (levels - first) & (strip)(levels > first);
#ifdef HAS_BYTE_PICKS
        for (int32_t i = 0; i < length; i += 32, picks -= 32)
            result ^= pick_bytes(by->slope + i, picks);
#else
        for (int32_t i = 0; i < length; i++, picks -= 1) result ^= entries[i] & (strip)(picks == 0);
#endif
        store_strip(to + x, (strip)(((four)result | ~0xffffff) & (four)levels >> 31));
    }
}

static void filter_gradient(uint32_t *to, const uint32_t *from, int32_t count,
                            const uint32_t colors[257], const uint32_t luma_weights[3]) {
    const uint32_t blue = luma_weights[0], green = luma_weights[1], red = luma_weights[2];
#pragma GCC unroll 2
    for (int32_t x = 0; x < count; x += LANES) {
        words pixels = load_words(from + x);
        words luma =
            (pixels & 255) * blue + (pixels >> 8 & 255) * green + (pixels >> 16 & 255) * red;
        words entries = (luma + 32768) >> 16 | ((words)(pixels == 0) & 256);
        store_words(to + x, entries * sizeof *colors);
    }
    kwr_gather((uint8_t *)to, (const uint8_t *)colors, (const int32_t *)to, count, 4);
}

static void straighten(uint32_t *to, const uint32_t *from, int32_t count,
                       const uint32_t reciprocals[256], uint32_t alpha_bits) {
    for (int32_t x = 0; x < count; x += LANES)
        store_words(to + x, (load_words(from + x) >> 24) * sizeof *reciprocals);
    kwr_gather((uint8_t *)to, (const uint8_t *)reciprocals, (const int32_t *)to, count, 4);

    for (int32_t x = 0; x < count; x += LANES) {
        words pixels = load_words(from + x), by = load_words(to + x), alpha = pixels >> 24;
        words blue = lesser(pixels & 255, alpha) * by + 32768;
        words green = lesser(pixels >> 8 & 255, alpha) * by + 32768;
        words red = lesser(pixels >> 16 & 255, alpha) * by + 32768;
        store_words(to + x, alpha << 24 | alpha_bits | (red & 0xff0000) | (green >> 8 & 0xff00) |
                                blue >> 16);
    }
}

static void filter_wide_matrix(uint32_t *to, const uint32_t *from, int32_t count,
                               const int32_t rows[20]) {
    for (int32_t x = 0; x < count; x += LANES) {
        words pixels = load_words(from + x), rgba = {0};
        signed_words red = (signed_words)(pixels >> 16 & 255), blue = (signed_words)(pixels & 255);
        signed_words green = (signed_words)(pixels >> 8 & 255),
                     alpha = (signed_words)(pixels >> 24);
#pragma GCC unroll 4
        for (int i = 0; i < 20; i += 5) {
            const int32_t *row = rows + i;
            signed_words sum = red * row[0] + green * row[1] + blue * row[2] + alpha * row[3];
            sum = (sum + row[4]) >> KWR_MATRIX_BITS;
            rgba = rgba << 8 | lesser((words)(sum & ~(sum >> 31)), (words){0} + 255);
        }
        store_words(to + x, rgba >> 8 | rgba << 24);
    }
}

static void premultiply(uint32_t *row, const uint32_t *fades, int32_t count) {
    for (int32_t x = 0; x < count; x += BLOCK) {
        block colors = load_32(row + x), alpha = alphas(colors);
        if (fades) alpha = multiply(alpha, alphas(load_32(fades + x)));
        store_32(row + x, with_alphas(multiply(colors, alpha), alpha));
    }
}

#endif

/* The SIMD sets' loops for raster/filtering.h. Besides what blits.h, blur.h, colors.h and
 * sampling.h list, a set's file defines:
 *
 *   any_bits        whether a vector of words is not all zero
 *   spread_bytes    a block from eight bytes, each in all four channels of its pixel
 *   store_alphas    the alphas of a block as eight bytes
 *   narrow_16       HAS_NARROWING: stores sixteen opaque pixels in RGB565
 *   cut_565         HAS_NARROW_CUT: stores the opaque pixels of a hard block in RGB565 */
#ifndef KWR_RASTER_SIMD_FILTERS_H
#define KWR_RASTER_SIMD_FILTERS_H

#include "raster/simd/blits.h"
#include "raster/simd/blur.h"
#include "raster/simd/colors.h"

_Static_assert((int)BLOCK == (int)KWR_FILTER_BLOCK, "filters work on whole blocks");

/* Testing a vector is slow on ARM, so pixels are judged this many at a time. */
enum { JUDGED = 32 };

KWR_INLINE bool are_hard(const uint32_t *from, int32_t count) {
    words soft = {0};
#pragma GCC unroll 8
    for (int32_t i = 0; i < count; i += LANES) {
        words pixels = load_words(from + i);
        soft |= pixels & ~(words)(pixels >> 24 == 255);
    }
    return !any_bits(soft);
}

static int32_t count_hard(const uint32_t *from, int32_t count) {
    int32_t done = 0;
    while (done + JUDGED <= count && are_hard(from + done, JUDGED)) done += JUDGED;
    while (done < count && are_hard(from + done, BLOCK)) done += BLOCK;
    return done;
}

KWR_INLINE void convert_stretch(uint8_t *to, const uint32_t *from, kwr_format format) {
#ifdef HAS_NARROWING
    if (format == KWR_RGB565) {
        narrow_16(to, from);
        narrow_16(to + 32, from + 16);
        return;
    }
#endif
    if (format != KWR_RGB565) memcpy(to, from, JUDGED * sizeof *from);
    else
        paint_row(to, (const uint8_t *)from, JUDGED,
                  &(brush){.step = STEP_CONVERT, .format = format});
}

KWR_INLINE void lay_stretch(uint8_t *to, const uint32_t *from, kwr_format format) {
    words in_all = load_words(from), in_any = in_all;
#pragma GCC unroll 8
    for (int32_t i = LANES; i < JUDGED; i += LANES) {
        in_all &= load_words(from + i);
        in_any |= load_words(from + i);
    }

    if (!any_bits(~in_all >> 24)) {
        convert_stretch(to, from, format);
        return;
    }
    if (!any_bits(in_any)) return;
#ifdef HAS_NARROW_CUT
    if (format == KWR_RGB565 && are_hard(from, JUDGED)) {
        for (int32_t i = 0; i < JUDGED; i += BLOCK) cut_565(to + 2 * i, load_32(from + i));
        return;
    }
#endif
    paint_row(to, (const uint8_t *)from, JUDGED, &(brush){.step = STEP_OVER, .format = format});
}

KWR_INLINE void lay_row(uint8_t *to, const uint32_t *from, int32_t count, kwr_format format,
                        bool opaque) {
    const int bytes = kwr_pixel_bytes(format);
    int32_t x = 0;
    for (; opaque && x + JUDGED <= count; x += JUDGED)
        convert_stretch(to + x * bytes, from + x, format);
    for (; x + JUDGED <= count; x += JUDGED) lay_stretch(to + x * bytes, from + x, format);
    if (x < count)
        paint_patch((kwr_patch){to + x * bytes, (const uint8_t *)(from + x), count - x, 1},
                    (pitches){0, 0}, &(brush){.step = STEP_OVER, .format = format});
}

static void lay(uint8_t *to, const uint32_t *from, int32_t count, kwr_format format, bool opaque) {
    if (format == KWR_RGB565) lay_row(to, from, count, KWR_RGB565, opaque);
    else if (opaque) memcpy(to, from, (size_t)count * sizeof *from);
    else lay_row(to, from, count, KWR_ARGB8888, false);
}

static void filter_displace(int32_t *to, const uint32_t *from, int32_t count, int32_t offset_x,
                            int32_t offset_y, int32_t pitch) {
    signed_words columns = (signed_words)lane_indices();
    for (int32_t x = 0; x < count; x += LANES, columns += LANES) {
        signed_words pushes = (signed_words)load_words(from + x);
        signed_words right = (((pushes >> 16 & 255) - 128) * offset_x + 64) >> 7;
        signed_words down = (((pushes >> 8 & 255) - 128) * offset_y + 64) >> 7;
        store_words(to + x, (words)((((down * pitch + right) & pushes >> 31) + columns) * 4));
    }
}

static void filter_mix(uint32_t *row, const uint32_t *other, int32_t count, uint32_t share) {
    const uint16_t theirs = (uint16_t)share, ours = (uint16_t)(256 - share);
    for (int32_t x = 0; x < count; x += LANES) {
        halves a = (halves)load_words(row + x), b = (halves)load_words(other + x);
        halves even = (a & 255) * ours + (b & 255) * theirs + 128;
        halves odd = (a >> 8) * ours + (b >> 8) * theirs + 128;
        store_words(row + x, (words)(even >> 8 | (odd & 0xff00)));
    }
}

static void extract_alphas(uint8_t *to, const uint32_t *from, int32_t count) {
#pragma GCC unroll 4
    for (int32_t x = 0; x < count; x += BLOCK) store_alphas(to + x, load_32(from + x));
}

KWR_INLINE uint64_t eight_bytes(const uint8_t *from) {
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static void filter_mask(uint32_t *row, const uint8_t *covers, int32_t count, bool inverted) {
    const uint64_t all_kept = inverted ? 0 : UINT64_MAX;
    for (int32_t x = 0; x < count; x += BLOCK) {
        if (eight_bytes(covers + x) == all_kept) continue;
        block cover = spread_bytes(covers + x);
        store_32(row + x, multiply(load_32(row + x), inverted ? invert(cover) : cover));
    }
}

static void amplify(uint8_t *bytes, int32_t count, int32_t amount) {
    for (int32_t x = 0; x < count; x += BLOCK) {
        if (!eight_bytes(bytes + x)) continue;
        uint32_t levels[BLOCK];
        store_32(levels, spread_bytes(bytes + x));
#pragma GCC unroll 2
        for (int32_t i = 0; i < BLOCK; i += LANES) {
            words product = (load_words(levels + i) >> 24) * (uint32_t)amount + 32768;
            store_words(levels + i, product << 8 | (words)((signed_words)product >= 1 << 24));
        }
        store_alphas(bytes + x, load_32(levels));
    }
}

static void filter_shade(uint32_t *row, const uint8_t *strengths, int32_t count, uint32_t color) {
    if (color == 0xff000000) { /* Black only takes light away. */
#pragma GCC unroll 4
        for (int32_t x = 0; x < count; x += BLOCK) {
            block pixels = load_32(row + x), left = invert(spread_bytes(strengths + x));
            store_32(row + x, with_alphas(multiply(pixels, left), pixels));
        }
        return;
    }

    const factors tint = factors_of(color);
    for (int32_t x = 0; x < count; x += BLOCK) {
        if (!eight_bytes(strengths + x)) continue;
        block pixels = load_32(row + x), shade = tinted(spread_bytes(strengths + x), tint);
        block result =
            add(multiply(pixels, invert(alphas(shade))), multiply(shade, alphas(pixels)));
        store_32(row + x, with_alphas(result, pixels));
    }
}

static void filter_shadow(uint32_t *row, const uint8_t *strengths, int32_t count, uint32_t color,
                          bool knockout) {
    const factors tint = factors_of(color);
    for (int32_t x = 0; x < count; x += BLOCK) {
        if (!knockout && !eight_bytes(strengths + x)) continue;
        block pixels = load_32(row + x);
        block behind = multiply(tinted(spread_bytes(strengths + x), tint), invert(alphas(pixels)));
        if (knockout) store_32(row + x, behind);
        else store_32(row + x, add(pixels, behind));
    }
}

static void filter_ramp(uint8_t *to, const uint32_t *across, uint32_t down, int32_t count,
                        const kwr_vignette_ramp *by) {
    const kwr_vignette_ramp ramp = *by;
    for (int32_t x = 0; x < count; x += BLOCK) {
        uint32_t steps[BLOCK];
#pragma GCC unroll 2
        for (int32_t i = 0; i < BLOCK; i += LANES) {
            /* A square has at most 31 bits. */
            words past = load_words(across + x + i) + (down - ramp.inner);
            past &= ~solid_mask(past);
            words at_top = ((past >> ramp.shift) * ramp.reciprocal + (1U << 21)) << 2;
            store_words(steps + i, at_top | (words)((signed_words)past >= (int32_t)ramp.span));
        }
        store_alphas(to + x, load_32(steps));
    }
}

static void sum_columns(uint32_t *even, uint32_t *odd, const uint32_t *from, ptrdiff_t pitch,
                        int32_t count, int32_t rows) {
    for (int32_t x = 0; x < count; x += LANES) {
        halves even_sums = {0}, odd_sums = {0};
        for (int32_t y = 0; y < rows; y++) {
            halves pixels = (halves)load_words(from + y * pitch + x);
            even_sums += pixels & 255;
            odd_sums += pixels >> 8;
        }
        store_words(even + x, (words)even_sums);
        store_words(odd + x, (words)odd_sums);
    }
}

static const kwr_filter_kernels filter_kernels = {
    .count_hard = count_hard,
    .lay = lay,
    .matrix = filter_matrix,
    .quantize = filter_quantize,
    .curve = filter_curve,
    .gradient = filter_gradient,
    .displace = filter_displace,
    .straighten = straighten,
    .wide_matrix = filter_wide_matrix,
    .premultiply = premultiply,
    .mix = filter_mix,
    .extract_alphas = extract_alphas,
    .mask = filter_mask,
    .amplify = amplify,
    .shade = filter_shade,
    .shadow = filter_shadow,
    .ramp = filter_ramp,
    .sum_columns = sum_columns,
    .blur_down = blur_down,
    .blur_across = blur_across,
};

#endif

/* The SIMD sets' blur. A running sum goes down a strip of 16 bytes, each a channel of its own. To
 * blur across, rows are first transposed into such a strip. A set's file defines:
 *
 *   sums, sums_of           sixteen numbers below 2^15, and one number in all of them
 *   add_bytes, take_bytes   those with 16 bytes from memory added, or taken off
 *   store_means             (sum * reciprocal) >> 16 as bytes, for a reciprocal below 2^15 */
#ifndef KWR_RASTER_SIMD_BLUR_H
#define KWR_RASTER_SIMD_BLUR_H

#include "raster/filtering.h"

/* Entry i of `to` becomes the mean of `width` entries of `from`, from its i-th on. */
KWR_INLINE void average_box(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                            ptrdiff_t from_pitch, int32_t count, int32_t width) {
    /* A half would need 2^15. One less gives the same means, with one more in each sum. */
    int32_t reciprocal = width == 2 ? INT16_MAX : (65535 + width) / width;
    sums total = sums_of(width == 2 ? 2 : width / 2);
    const uint8_t *coming = from;
    for (int32_t i = 1; i < width; i++, coming += from_pitch) total = add_bytes(total, coming);

#pragma GCC unroll 4
    for (; count; count--, to += to_pitch, from += from_pitch, coming += from_pitch) {
        total = add_bytes(total, coming);
        store_means(to, total, reciprocal);
        total = take_bytes(total, from);
    }
}

/* Two boxes make a triangle. `first` is the first entry of the result, which is written in place.
 */
static void blur_strip(uint8_t *first, ptrdiff_t pitch, int32_t count, int32_t radius,
                       uint8_t *spare) {
    average_box(spare, KWR_BLUR_STRIP, first - radius * pitch, pitch, count + radius, radius + 1);
    average_box(first, pitch, spare, KWR_BLUR_STRIP, count, radius + 1);
}

static void blur_down(kwr_blur_area area, int32_t radius, uint8_t *lanes) {
    for (int32_t x = 0; x < area.width * area.bytes; x += KWR_BLUR_STRIP)
        blur_strip(area.pixels + x, area.pitch, area.height, radius, lanes);
}

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* Interleaves the pixels of two strips. */
KWR_INLINE void zip(strip a, strip b, int bytes, strip out[2]) {
    typedef uint32_t four __attribute__((vector_size(16)));
    if (bytes == 4) {
        out[0] = (strip)SHUFFLE((four)a, (four)b, 0, 4, 1, 5);
        out[1] = (strip)SHUFFLE((four)a, (four)b, 2, 6, 3, 7);
    } else {
        out[0] = SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        out[1] = SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
}

KWR_INLINE void zip_halves(const strip *from, strip *to, int bytes) {
    const int half = KWR_BLUR_STRIP / bytes / 2;
#pragma GCC unroll 8
    for (int i = 0; i < half; i++) zip(from[i], from[half + i], bytes, to + 2 * i);
}

/* Zipping the upper half of a square with its lower half rotates the bits of each pixel's place
 * by one. As many rounds as a row number has bits swap row and column. */
KWR_INLINE void transpose(strip square[KWR_BLUR_STRIP], int bytes) {
    strip zipped[KWR_BLUR_STRIP];
    zip_halves(square, zipped, bytes);
    zip_halves(zipped, square, bytes);
    if (bytes == 4) return;
    zip_halves(square, zipped, bytes);
    zip_halves(zipped, square, bytes);
}

/* Between `count` pixels of some rows and as many entries of a strip. The last square overlaps the
 * one before. */
KWR_INLINE void transpose_rows(uint8_t *const rows[], ptrdiff_t first, uint8_t *entries,
                               int32_t count, int bytes, bool to_rows) {
    const int side = KWR_BLUR_STRIP / bytes;
    for (int32_t done = 0; done < count; done += side) {
        ptrdiff_t x = kwr_min(done, count - side), in_row = (first + x) * bytes;
        uint8_t *entry = entries + x * KWR_BLUR_STRIP;
        strip square[KWR_BLUR_STRIP];
#pragma GCC unroll 16
        for (int i = 0; i < side; i++)
            square[i] = load_strip(to_rows ? entry + i * KWR_BLUR_STRIP : rows[i] + in_row);
        transpose(square, bytes);
#pragma GCC unroll 16
        for (int i = 0; i < side; i++)
            store_strip(to_rows ? rows[i] + in_row : entry + i * KWR_BLUR_STRIP, square[i]);
    }
}

KWR_INLINE void blur_rows(kwr_blur_area area, int32_t radius, uint8_t *lanes, int bytes) {
    const int32_t side = KWR_BLUR_STRIP / bytes, length = area.width + 2 * radius;
    uint8_t *result = lanes + radius * KWR_BLUR_STRIP, *spare = lanes + length * KWR_BLUR_STRIP;
    for (int32_t top = 0; top < area.height; top += side) {
        /* Past the bottom, the last row is blurred again, to the same result. */
        uint8_t *rows[KWR_BLUR_STRIP];
#pragma GCC unroll 16
        for (int32_t i = 0; i < side; i++)
            rows[i] = area.pixels + kwr_min(top + i, area.height - 1) * area.pitch;

        transpose_rows(rows, -radius, lanes, length, bytes, false);
        blur_strip(result, KWR_BLUR_STRIP, area.width, radius, spare);
        transpose_rows(rows, 0, result, area.width, bytes, true);
    }
}

static void blur_across(kwr_blur_area area, int32_t radius, uint8_t *lanes) {
    if (area.bytes == 4) blur_rows(area, radius, lanes, 4);
    else blur_rows(area, radius, lanes, 1);
}

#endif

/* The stencil test. Only with registers this wide does it cost less than the drawing it saves. */
#include "raster/sets.h"

#ifdef KWR_HAS_X86
#include "raster/stencil.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

/* Gives the bits that were open. */
AVX2 KWR_INLINE __m256i cover_rows(void *rows, __m256i bits) {
    __m256i before = _mm256_loadu_si256(rows);
    _mm256_storeu_si256(rows, _mm256_or_si256(before, bits));
    return _mm256_andnot_si256(before, bits);
}

/* Gives a bit for each of the square's blocks that was covered already. */
AVX2 KWR_INLINE uint64_t cover_square(kwr_coverage on, uint32_t x, uint32_t y,
                                      const void *stencil) {
    __m256i bits = _mm256_loadu_si256(stencil), shift = _mm256_set1_epi16((short)(1 << x % 16));
    uint16_t *rows = on.strips + (x / 16 * on.rows + y);
    __m256i opened = _mm256_or_si256(cover_rows(rows, _mm256_mullo_epi16(bits, shift)),
                                     cover_rows(rows + on.rows, _mm256_mulhi_epu16(bits, shift)));
    return (uint32_t)_mm256_movemask_pd(
        _mm256_castsi256_pd(_mm256_cmpeq_epi64(opened, _mm256_setzero_si256())));
}

AVX2 KWR_INLINE uint64_t cover_all(kwr_coverage on, const kwr_blit *blit, uint32_t count,
                                   int32_t width, int32_t height) {
    uint64_t hidden = 0;
    int bit = 0;
    for (; count; count--, blit--) {
        const uint8_t *stencil = (const uint8_t *)blit->pixels - kwr_stencil_bytes(width, height);
        for (int32_t column = 0; column < kwr_squares_along(width); column++)
            for (int32_t y = 0; y < height; y += KWR_SQUARE, stencil += 32, bit += 4)
                hidden |=
                    cover_square(on, (uint32_t)(blit->x - on.left + kwr_square_left(column, width)),
                                 (uint32_t)(blit->y - on.top + y), stencil)
                    << bit;
    }
    return ~hidden & UINT64_MAX >> (-bit & 63);
}

AVX2 uint64_t kwr_avx2_cover(const kwr_coverage *on, const kwr_blit_shape *shape,
                             const kwr_blit *nearest, uint32_t count) {
    if (shape->width == KWR_SQUARE && shape->height == KWR_SQUARE)
        return cover_all(*on, nearest, count, KWR_SQUARE, KWR_SQUARE);
    return cover_all(*on, nearest, count, shape->width, shape->height);
}
#endif

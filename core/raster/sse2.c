/* The kernels in SSE2. */
#include "raster/sets.h"

#if defined KWR_HAS_X86 || defined KWR_HAS_WASM
#include "raster/filtering.h"
#include "raster/sampling.h"
#include "raster/stages.h"
#include "raster/walk.h"

#ifdef KWR_HAS_WASM
#include "raster/sse2_on_wasm.h"
#else
#include <emmintrin.h>
#endif

/* A register for each channel, of 16 bits to a pixel. */
typedef struct block {
    __m128i blue, green, red, alpha;
} block;

KWR_INLINE __m128i load(const void *from, int at) {
    return _mm_loadu_si128((const void *)((const uint8_t *)from + at));
}
KWR_INLINE void store(void *to, int at, __m128i value) {
    _mm_storeu_si128((void *)((uint8_t *)to + at), value);
}
KWR_INLINE __m128i splat(uint32_t value) { return _mm_set1_epi16((short)value); }
KWR_INLINE __m128i masked(__m128i value, uint32_t mask) {
    return _mm_and_si128(value, splat(mask));
}

KWR_INLINE block block_of(__m128i first, __m128i second) {
    __m128i blue_red = _mm_packus_epi16(masked(first, 255), masked(second, 255));
    __m128i green_alpha = _mm_packus_epi16(_mm_srli_epi16(first, 8), _mm_srli_epi16(second, 8));
    return (block){masked(blue_red, 255), masked(green_alpha, 255), _mm_srli_epi16(blue_red, 8),
                   _mm_srli_epi16(green_alpha, 8)};
}

KWR_INLINE block load_32(const void *from) { return block_of(load(from, 0), load(from, 16)); }

KWR_INLINE void store_32(void *to, block pixels) {
    __m128i low = _mm_or_si128(pixels.blue, _mm_slli_epi16(pixels.green, 8));
    __m128i high = _mm_or_si128(pixels.red, _mm_slli_epi16(pixels.alpha, 8));
    store(to, 0, _mm_unpacklo_epi16(low, high));
    store(to, 16, _mm_unpackhi_epi16(low, high));
}

/* Multiplying by 33 or 65 repeats a channel's bits. */
KWR_INLINE block load_565(const void *from) {
    __m128i pixels = load(from, 0);
    return (block){_mm_mulhi_epu16(_mm_slli_epi16(pixels, 11), splat(33 << 3)),
                   _mm_mulhi_epu16(masked(pixels, 0x07e0), splat(65 << 7)),
                   _mm_mulhi_epu16(masked(pixels, 0xf800), splat(33 << 3)), splat(255)};
}

KWR_INLINE void store_565(void *to, block pixels) {
    __m128i red = _mm_slli_epi16(masked(pixels.red, 0xf8), 8);
    __m128i green = _mm_slli_epi16(masked(pixels.green, 0xfc), 3);
    store(to, 0, _mm_or_si128(_mm_or_si128(red, green), _mm_srli_epi16(pixels.blue, 3)));
}

KWR_INLINE __m128i product(__m128i a, __m128i b) {
    __m128i rounded = _mm_add_epi16(_mm_mullo_epi16(a, b), splat(128));
#ifdef KWR_HAS_WASM /* It has no instruction for the high half of a product. */
    return _mm_srli_epi16(_mm_add_epi16(rounded, _mm_srli_epi16(rounded, 8)), 8);
#else
    return _mm_mulhi_epu16(rounded, splat(257));
#endif
}

KWR_INLINE block multiply(block a, block b) {
    return (block){product(a.blue, b.blue), product(a.green, b.green), product(a.red, b.red),
                   product(a.alpha, b.alpha)};
}

KWR_INLINE block add(block a, block b) {
    return (block){_mm_adds_epu8(a.blue, b.blue), _mm_adds_epu8(a.green, b.green),
                   _mm_adds_epu8(a.red, b.red), _mm_adds_epu8(a.alpha, b.alpha)};
}

KWR_INLINE block invert(block a) {
    __m128i full = splat(255);
    return (block){_mm_xor_si128(a.blue, full), _mm_xor_si128(a.green, full),
                   _mm_xor_si128(a.red, full), _mm_xor_si128(a.alpha, full)};
}

KWR_INLINE block alphas(block a) { return (block){a.alpha, a.alpha, a.alpha, a.alpha}; }

typedef block factors;

KWR_INLINE factors factors_of(uint32_t color) {
    return (factors){splat(color & 255), splat(color >> 8 & 255), splat(color >> 16 & 255),
                     splat(color >> 24)};
}

KWR_INLINE block tinted(block a, factors tint) { return multiply(a, tint); }

KWR_INLINE void copy_bytes(void *to, const void *from, int size) {
    store(to, 0, load(from, 0));
    if (size == 32) store(to, 16, load(from, 16));
}

KWR_INLINE void cut_half(void *to, const void *from, int at, kwr_format format, uint32_t key) {
    __m128i source = load(from, at), under = load(to, at);
    if (format == KWR_RGB565) {
        __m128i clear = _mm_cmpeq_epi16(source, splat(key));
        store(to, at, _mm_xor_si128(source, _mm_and_si128(clear, _mm_xor_si128(source, under))));
    } else {
        store(to, at, _mm_or_si128(source, _mm_andnot_si128(_mm_srai_epi32(source, 31), under)));
    }
}

KWR_INLINE void cut_bytes(void *to, const void *from, int size, kwr_format format, uint32_t key) {
    cut_half(to, from, 0, format, key);
    if (size == 32) cut_half(to, from, 16, format, key);
}

/* SSE2 can neither gather nor multiply 32-bit lanes, so places are worked out one by one. */
typedef struct sampler {
    uint32_t u_step, v_step, pitch;
    int shift;
} sampler;

typedef struct places {
    uint32_t offsets[8];
    __m128i wanted[2];
} places;

KWR_INLINE sampler sampler_of(const kwr_walk *walk, int32_t pitch) {
    return (sampler){walk->u_step, walk->v_step, (uint32_t)pitch, walk->shift};
}

typedef struct cursor {
    uint32_t u, v;
    int32_t left;
} cursor;

KWR_INLINE cursor cursor_at(const sampler *steps, uint32_t u, uint32_t v, int32_t count) {
    (void)steps;
    return (cursor){u, v, count};
}

KWR_INLINE cursor advance(const sampler *steps, cursor at) {
    return (cursor){at.u + 8 * steps->u_step, at.v + 8 * steps->v_step, at.left - 8};
}

KWR_INLINE places locate(const sampler *steps, cursor at) {
    uint32_t u = at.u, v = at.v;
    int32_t count = at.left;
    places where;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++, u += steps->u_step, v += steps->v_step) {
        uint32_t offset = (v >> steps->shift) * steps->pitch + (u >> steps->shift);
        where.offsets[i] = offset & (0 - (uint32_t)(i < count));
    }

    where.wanted[0] = _mm_cmpgt_epi32(_mm_set1_epi32(count), _mm_setr_epi32(0, 1, 2, 3));
    where.wanted[1] = _mm_cmpgt_epi32(_mm_set1_epi32(count), _mm_setr_epi32(4, 5, 6, 7));
    return where;
}

KWR_INLINE __m128i fetch_four(const uint32_t *picture, const uint32_t *at) {
    return _mm_setr_epi32((int)picture[at[0]], (int)picture[at[1]], (int)picture[at[2]],
                          (int)picture[at[3]]);
}

KWR_INLINE block fetch(const uint32_t *picture, places where) {
    return block_of(_mm_and_si128(fetch_four(picture, where.offsets), where.wanted[0]),
                    _mm_and_si128(fetch_four(picture, where.offsets + 4), where.wanted[1]));
}

#define VECTOR_BYTES 16
#include "raster/simd/vectors.h"

KWR_INLINE words lesser(words a, words b) { return b ^ ((a ^ b) & (words)(a < b)); }

KWR_INLINE bool any_bits(words value) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)value, _mm_setzero_si128())) != 0xffff;
}

KWR_INLINE block spread_bytes(const uint8_t *from) {
    __m128i bytes = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)from), _mm_setzero_si128());
    return (block){bytes, bytes, bytes, bytes};
}

KWR_INLINE void store_alphas(uint8_t *to, block pixels) {
    _mm_storel_epi64((void *)to, _mm_packus_epi16(pixels.alpha, pixels.alpha));
}

KWR_INLINE block with_alphas(block colors, block other) {
    return (block){colors.blue, colors.green, colors.red, other.alpha};
}

/* Each multiplication takes a pair of channels: blue with green, and red with nothing. */
KWR_INLINE __m128i weigh(block pixels, const int16_t weights[3], int32_t constant) {
    __m128i first = _mm_unpacklo_epi16(_mm_set1_epi16(weights[0]), _mm_set1_epi16(weights[1]));
    __m128i second = _mm_set1_epi32((uint16_t)weights[2]), start = _mm_set1_epi32(constant);
    __m128i low =
        _mm_add_epi32(_mm_madd_epi16(_mm_unpacklo_epi16(pixels.blue, pixels.green), first),
                      _mm_madd_epi16(_mm_unpacklo_epi16(pixels.red, pixels.red), second));
    __m128i high =
        _mm_add_epi32(_mm_madd_epi16(_mm_unpackhi_epi16(pixels.blue, pixels.green), first),
                      _mm_madd_epi16(_mm_unpackhi_epi16(pixels.red, pixels.red), second));
    __m128i levels = _mm_packs_epi32(_mm_srai_epi32(_mm_add_epi32(low, start), KWR_MATRIX_BITS),
                                     _mm_srai_epi32(_mm_add_epi32(high, start), KWR_MATRIX_BITS));
    return _mm_min_epi16(_mm_max_epi16(levels, _mm_setzero_si128()), splat(255));
}

KWR_INLINE block mix_channels(block pixels, const kwr_channel_matrix *by) {
    return (block){weigh(pixels, by->weights[0], by->constants[0]),
                   weigh(pixels, by->weights[1], by->constants[1]),
                   weigh(pixels, by->weights[2], by->constants[2]), pixels.alpha};
}

/* Even and odd bytes apart, which takes no shuffles. */
typedef struct sums {
    __m128i even, odd;
} sums;

KWR_INLINE sums sums_of(int32_t value) {
    return (sums){splat((uint32_t)value), splat((uint32_t)value)};
}

KWR_INLINE sums add_bytes(sums total, const uint8_t *from) {
    return (sums){_mm_add_epi16(total.even, masked(load(from, 0), 255)),
                  _mm_add_epi16(total.odd, _mm_srli_epi16(load(from, 0), 8))};
}

KWR_INLINE sums take_bytes(sums total, const uint8_t *from) {
    return (sums){_mm_sub_epi16(total.even, masked(load(from, 0), 255)),
                  _mm_sub_epi16(total.odd, _mm_srli_epi16(load(from, 0), 8))};
}

KWR_INLINE void store_means(uint8_t *to, sums total, int32_t reciprocal) {
    __m128i factor = splat((uint32_t)reciprocal);
    store(to, 0,
          _mm_or_si128(_mm_mulhi_epu16(total.even, factor),
                       _mm_slli_epi16(_mm_mulhi_epu16(total.odd, factor), 8)));
}

#include "raster/simd/quads.h"
#include "raster/simd/sampling.h"

#include "raster/simd/filters.h"

#include "raster/instances.h"

kwr_kernels kwr_sse2_kernels(kwr_format format) {
    return kernels_for(format, &sampling_kernels, &filter_kernels);
}
#endif

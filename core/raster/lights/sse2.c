/* Lighting in SSE2, which CPUs with AVX2 use too. */
#include "raster/sets.h"

#ifdef KWR_HAS_X86
#include "raster/lights/lights.h"

#include <emmintrin.h>

KWR_INLINE __m128i load(const void *from) { return _mm_loadu_si128(from); }
KWR_INLINE void store(void *to, __m128i value) { _mm_storeu_si128(to, value); }
KWR_INLINE __m128i twice(__m128i value) { return _mm_add_epi16(value, value); }

/* `shine` holds the value of each of four pixels twice, and `factors` two pixels' worth, doubled.
 */
KWR_INLINE void add_four(uint32_t *to, __m128i shine, __m128i factors) {
    __m128i low = _mm_mulhi_epu16(_mm_unpacklo_epi32(shine, shine), factors);
    __m128i high = _mm_mulhi_epu16(_mm_unpackhi_epi32(shine, shine), factors);
    store(to, _mm_adds_epu8(load(to), _mm_packus_epi16(low, high)));
}

static void add(uint32_t *to, ptrdiff_t pitch, const kwr_light_table *light, kwr_rect part) {
    const __m128i bits = _mm_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128), zero = _mm_setzero_si128();
    const __m128i gain = _mm_cvtsi32_si128(light->gain), steps = _mm_set1_epi16(light->steps);
    const __m128i scale = twice(_mm_set1_epi16(light->scale));
    const __m128i most = _mm_set1_epi16((int16_t)(32768 >> light->gain));
    const __m128i once = _mm_loadl_epi64((const void *)light->factors);
    const __m128i factors = twice(_mm_unpacklo_epi64(once, once));

    for (int32_t y = part.y; y < part.y + part.height; y++, to += pitch) {
        const kwr_light_row row = light->rows[y];
        const uint8_t *shadow = light->shadow + y * light->shadow_pitch;
        const __m128i level = _mm_set1_epi16((int16_t)row.level), bias = load(light->biases[y & 3]);
        const int32_t end = kwr_min(row.end, part.x + part.width);

        for (int32_t at = kwr_max(row.first, part.x); at < end; at++) {
            if (shadow[at] == 255) continue;
            __m128i near = _mm_subs_epu16(level, load(light->columns + at * KWR_LIGHT_BLOCK));
            if (shadow[at])
                near = _mm_and_si128(
                    near, _mm_cmpeq_epi16(_mm_and_si128(_mm_set1_epi16(shadow[at]), bits), zero));

            /* There is no saturating shift: cut at what gives 32768, and take one off just that. */
            __m128i t = _mm_sll_epi16(_mm_sub_epi16(near, _mm_subs_epu16(near, most)), gain);
            t = _mm_sub_epi16(t, _mm_srli_epi16(t, 15));
            __m128i shine = _mm_mulhi_epu16(_mm_mulhi_epu16(t, scale), twice(t));
            shine = _mm_and_si128(_mm_add_epi16(shine, bias), steps);

            uint32_t *pixels = to + (at - part.x) * KWR_LIGHT_BLOCK;
            add_four(pixels, _mm_unpacklo_epi16(shine, shine), factors);
            add_four(pixels + 4, _mm_unpackhi_epi16(shine, shine), factors);
        }
    }
}

/* As kwr_mul255, in lanes of 16 bits. */
KWR_INLINE __m128i product(__m128i a, __m128i b) {
    return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(a, b), _mm_set1_epi16(128)),
                           _mm_set1_epi16(257));
}

/* Takes the channel of that many bits that starts at bit `at` of RGB565 times the light's channel
 * that starts at bit `from`, and gives it in its place. */
KWR_INLINE __m128i lit_channel(__m128i pixels, int at, int bits, const uint32_t *light, int from) {
    const __m128i byte = _mm_set1_epi32(255);
    __m128i by = _mm_packs_epi32(_mm_and_si128(_mm_srli_epi32(load(light), from), byte),
                                 _mm_and_si128(_mm_srli_epi32(load(light + 4), from), byte));
    __m128i narrow = _mm_srli_epi16(_mm_slli_epi16(pixels, 16 - at - bits), 16 - bits);
    __m128i wide =
        _mm_or_si128(_mm_slli_epi16(narrow, 8 - bits), _mm_srli_epi16(narrow, 2 * bits - 8));
    return _mm_slli_epi16(_mm_srli_epi16(product(wide, by), 8 - bits), at);
}

static void multiply(uint8_t *row, const uint32_t *light, int32_t blocks, kwr_format format) {
    const __m128i zero = _mm_setzero_si128();
    const uint32_t *end = light + blocks * KWR_LIGHT_BLOCK;
    for (; format == KWR_RGB565 && light < end; light += 8, row += 16) {
        const __m128i pixels = load(row);
        store(row, _mm_or_si128(lit_channel(pixels, 0, 5, light, 0),
                                _mm_or_si128(lit_channel(pixels, 5, 6, light, 8),
                                             lit_channel(pixels, 11, 5, light, 16))));
    }

    for (; light < end; light += 4, row += 16) {
        const __m128i pixels = load(row), by = load(light);
        store(row, _mm_packus_epi16(
                       product(_mm_unpacklo_epi8(pixels, zero), _mm_unpacklo_epi8(by, zero)),
                       product(_mm_unpackhi_epi8(pixels, zero), _mm_unpackhi_epi8(by, zero))));
    }
}

kwr_light_kernels kwr_simd_light_kernels(void) { return (kwr_light_kernels){add, multiply}; }
#endif

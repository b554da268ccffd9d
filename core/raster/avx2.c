/* The kernels in AVX2. */
#include "raster/sets.h"

#ifdef KWR_HAS_X86
#include "raster/filtering.h"
#include "raster/sampling.h"
#include "raster/stages.h"
#include "raster/walk.h"

#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

/* 16 bits to a channel. */
typedef struct block {
    __m256i blue_red, green_alpha;
} block;

KWR_INLINE __m256i load(const void *from) { return _mm256_loadu_si256(from); }
KWR_INLINE __m256i pairs(int low, int high) {
    return _mm256_set1_epi32((int)((uint32_t)high << 16 | (uint32_t)low));
}

KWR_INLINE block block_of(__m256i pixels) {
    return (block){_mm256_and_si256(pixels, pairs(255, 255)), _mm256_srli_epi16(pixels, 8)};
}

KWR_INLINE block load_32(const void *from) { return block_of(load(from)); }

KWR_INLINE void store_32(void *to, block pixels) {
    _mm256_storeu_si256(to,
                        _mm256_or_si256(pixels.blue_red, _mm256_slli_epi16(pixels.green_alpha, 8)));
}

/* Multiplying by 33 or 65 repeats a channel's bits. Alpha is left zero, as nothing reads it. */
KWR_INLINE block load_565(const void *from) {
    __m256i twice =
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(from)),
                            _mm256_setr_epi32(0x01000100, 0x03020302, 0x05040504, 0x07060706,
                                              0x09080908, 0x0b0a0b0a, 0x0d0c0d0c, 0x0f0e0f0e));
    __m256i at_top =
        _mm256_mullo_epi16(_mm256_and_si256(twice, pairs(0x001f, 0xf800)), pairs(1 << 11, 1));
    return (block){
        _mm256_mulhi_epu16(at_top, pairs(33 << 3, 33 << 3)),
        _mm256_mulhi_epu16(_mm256_and_si256(twice, pairs(0x07e0, 0)), pairs(65 << 7, 0))};
}

KWR_INLINE void store_565(void *to, block pixels) {
    __m256i packed =
        _mm256_or_si256(_mm256_madd_epi16(_mm256_srli_epi16(pixels.blue_red, 3), pairs(1, 1 << 11)),
                        _mm256_slli_epi16(_mm256_and_si256(pixels.green_alpha, pairs(0xfc, 0)), 3));
    _mm_storeu_si128(
        to, _mm_packus_epi32(_mm256_castsi256_si128(packed), _mm256_extracti128_si256(packed, 1)));
}

KWR_INLINE __m256i product(__m256i a, __m256i b) {
    return _mm256_mulhi_epu16(_mm256_add_epi16(_mm256_mullo_epi16(a, b), pairs(128, 128)),
                              pairs(257, 257));
}

KWR_INLINE block multiply(block a, block b) {
    return (block){product(a.blue_red, b.blue_red), product(a.green_alpha, b.green_alpha)};
}

KWR_INLINE block add(block a, block b) {
    return (block){_mm256_adds_epu8(a.blue_red, b.blue_red),
                   _mm256_adds_epu8(a.green_alpha, b.green_alpha)};
}

KWR_INLINE block invert(block a) {
    return (block){_mm256_xor_si256(a.blue_red, pairs(255, 255)),
                   _mm256_xor_si256(a.green_alpha, pairs(255, 255))};
}

KWR_INLINE block alphas(block a) {
    __m256i alpha = _mm256_shuffle_epi8(
        a.green_alpha, _mm256_setr_epi32(0x03020302, 0x07060706, 0x0b0a0b0a, 0x0f0e0f0e, 0x03020302,
                                         0x07060706, 0x0b0a0b0a, 0x0f0e0f0e));
    return (block){alpha, alpha};
}

/* Entry y is an m with (x * m + 2^14) >> 15 == kwr_mul255(x, y) for every byte x, which makes a
 * tint one instruction. It is y * 257 / 2, or one more where that fails; the tests try them all. */
static const uint16_t multipliers[256] = {
    0,     128,   257,   385,   514,   642,   771,   900,   1028,  1156,  1285,  1413,  1542,
    1671,  1799,  1927,  2056,  2184,  2313,  2441,  2570,  2698,  2827,  2955,  3084,  3212,
    3341,  3469,  3598,  3726,  3855,  3984,  4112,  4240,  4369,  4497,  4626,  4755,  4883,
    5011,  5140,  5268,  5397,  5525,  5654,  5782,  5911,  6039,  6168,  6297,  6425,  6553,
    6682,  6811,  6939,  7067,  7196,  7324,  7453,  7581,  7710,  7838,  7967,  8095,  8224,
    8352,  8481,  8609,  8738,  8866,  8995,  9123,  9252,  9381,  9509,  9637,  9766,  9895,
    10023, 10151, 10280, 10408, 10537, 10666, 10794, 10922, 11051, 11179, 11308, 11437, 11565,
    11694, 11822, 11950, 12079, 12207, 12336, 12465, 12593, 12721, 12850, 12979, 13107, 13235,
    13364, 13492, 13621, 13750, 13878, 14006, 14135, 14263, 14392, 14521, 14649, 14777, 14906,
    15034, 15163, 15291, 15420, 15549, 15677, 15805, 15934, 16062, 16191, 16320, 16448, 16576,
    16705, 16833, 16962, 17091, 17219, 17347, 17476, 17605, 17733, 17862, 17990, 18118, 18247,
    18376, 18504, 18632, 18761, 18889, 19018, 19147, 19275, 19403, 19533, 19660, 19789, 19917,
    20046, 20175, 20303, 20432, 20560, 20689, 20817, 20946, 21074, 21202, 21331, 21460, 21588,
    21717, 21845, 21973, 22102, 22231, 22359, 22487, 22616, 22745, 22873, 23001, 23130, 23259,
    23387, 23515, 23644, 23772, 23901, 24029, 24159, 24287, 24415, 24544, 24672, 24801, 24930,
    25057, 25187, 25315, 25443, 25572, 25700, 25829, 25957, 26086, 26214, 26342, 26471, 26600,
    26729, 26857, 26985, 27114, 27243, 27370, 27500, 27627, 27756, 27885, 28013, 28142, 28270,
    28398, 28527, 28656, 28784, 28912, 29042, 29170, 29298, 29427, 29555, 29684, 29813, 29941,
    30069, 30197, 30327, 30454, 30583, 30712, 30840, 30969, 31097, 31226, 31355, 31482, 31611,
    31740, 31868, 31996, 32125, 32254, 32382, 32511, 32639, 32767};

typedef block factors;

KWR_INLINE factors factors_of(uint32_t color) {
    return (factors){pairs(multipliers[color & 255], multipliers[color >> 16 & 255]),
                     pairs(multipliers[color >> 8 & 255], multipliers[color >> 24])};
}

KWR_INLINE block tinted(block a, factors tint) {
    return (block){_mm256_mulhrs_epi16(a.blue_red, tint.blue_red),
                   _mm256_mulhrs_epi16(a.green_alpha, tint.green_alpha)};
}

#define PREFETCHES

#define HAS_BLOCK_TESTS
KWR_INLINE bool all_clear(const void *from) { return _mm256_testz_si256(load(from), load(from)); }
KWR_INLINE bool all_opaque(const void *from) {
    return _mm256_testc_si256(load(from), pairs(0, 0xff00));
}

KWR_INLINE void copy_bytes(void *to, const void *from, int size) {
    if (size == 32) _mm256_storeu_si256(to, load(from));
    else _mm_storeu_si128(to, _mm_loadu_si128(from));
}

KWR_INLINE void cut_bytes(void *to, const void *from, int size, kwr_format format, uint32_t key) {
    if (format != KWR_RGB565) {
        __m256 source = _mm256_loadu_ps(from);
        _mm256_storeu_ps(to, _mm256_blendv_ps(_mm256_loadu_ps(to), source, source));
    } else if (size == 32) {
        __m256i source = load(from),
                clear = _mm256_cmpeq_epi16(source, _mm256_set1_epi16((short)key));
        _mm256_storeu_si256(to, _mm256_blendv_epi8(source, load(to), clear));
    } else {
        __m128i source = _mm_loadu_si128(from),
                clear = _mm_cmpeq_epi16(source, _mm_set1_epi16((short)key));
        _mm_storeu_si128(to, _mm_blendv_epi8(source, _mm_loadu_si128(to), clear));
    }
}

#define HAS_ROW_PAIRS
KWR_INLINE void cut_row_pair(void *upper, void *lower, const void *from, uint32_t key) {
    __m256i source = load(from), clear = _mm256_cmpeq_epi16(source, _mm256_set1_epi16((short)key));
    _mm256_storeu2_m128i(lower, upper,
                         _mm256_blendv_epi8(source, _mm256_loadu2_m128i(lower, upper), clear));
}

typedef struct sampler {
    __m256i u, v, u_block, v_block, pitch, shift;
} sampler;

typedef struct cursor {
    __m256i u, v, left;
} cursor;

typedef struct places {
    uint32_t offsets[8];
    __m256i wanted;
} places;

KWR_INLINE __m256i splat(uint32_t value) { return _mm256_set1_epi32((int)value); }
KWR_INLINE __m256i lane_numbers(void) { return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }

KWR_INLINE sampler sampler_of(const kwr_walk *walk, int32_t pitch) {
    return (sampler){_mm256_mullo_epi32(splat(walk->u_step), lane_numbers()),
                     _mm256_mullo_epi32(splat(walk->v_step), lane_numbers()),
                     splat(8 * walk->u_step),
                     splat(8 * walk->v_step),
                     _mm256_set1_epi32(pitch),
                     _mm256_set1_epi32(walk->shift)};
}

/* A lane's `left` is negative while it is within the span. */
KWR_INLINE cursor cursor_at(const sampler *steps, uint32_t u, uint32_t v, int32_t count) {
    return (cursor){_mm256_add_epi32(splat(u), steps->u), _mm256_add_epi32(splat(v), steps->v),
                    _mm256_sub_epi32(lane_numbers(), _mm256_set1_epi32(count))};
}

KWR_INLINE cursor advance(const sampler *steps, cursor at) {
    return (cursor){_mm256_add_epi32(at.u, steps->u_block), _mm256_add_epi32(at.v, steps->v_block),
                    _mm256_add_epi32(at.left, splat(8))};
}

#define HAS_LANE_TESTS
typedef struct edges {
    __m256i u, v;
} edges;

KWR_INLINE edges edges_of(uint32_t u, uint32_t v) { return (edges){splat(u), splat(v)}; }

/* Leaves out of the span the lanes whose coordinates are negative, or not below the edges. */
KWR_INLINE cursor inside(cursor at, edges last) {
    __m256i below =
        _mm256_and_si256(_mm256_sub_epi32(at.u, last.u), _mm256_sub_epi32(at.v, last.v));
    at.left = _mm256_andnot_si256(_mm256_or_si256(at.u, at.v), _mm256_and_si256(at.left, below));
    return at;
}

KWR_INLINE bool any_left(cursor at) { return _mm256_movemask_ps(_mm256_castsi256_ps(at.left)); }

KWR_INLINE places locate(const sampler *steps, cursor at) {
    __m256i lines = _mm256_mullo_epi32(_mm256_srlv_epi32(at.v, steps->shift), steps->pitch);
    __m256i offsets = _mm256_add_epi32(lines, _mm256_srlv_epi32(at.u, steps->shift));
    places where = {.wanted = _mm256_srai_epi32(at.left, 31)};
    _mm256_storeu_si256((void *)where.offsets, _mm256_and_si256(offsets, where.wanted));
    return where;
}

/* Eight plain loads beat a gather, on AMD's CPUs and on Intel's since their microcode changed. */
KWR_INLINE block fetch(const uint32_t *picture, places where) {
#define PAIR(lane) \
    _mm256_blend_epi32(splat(picture[where.offsets[lane]]), \
                       splat(picture[where.offsets[(lane) + 1]]), 0xaa)
    __m256i texels = _mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(2), 0xcc),
                                        _mm256_blend_epi32(PAIR(4), PAIR(6), 0xcc), 0xf0);
#undef PAIR
    return block_of(_mm256_and_si256(texels, where.wanted));
}

#define HAS_WINDOWS
/* Two loads of eight texels, and which texel of each a lane takes. */
typedef struct window {
    ptrdiff_t first, second;
    __m256i in_first, in_second, wants_first, wants_second;
} window;

KWR_INLINE bool window_on(const places *where, int32_t count, int32_t width, window *out) {
    int32_t start = (int32_t)where->offsets[0], end = (int32_t)where->offsets[count - 1];
    int32_t first = kwr_min(kwr_min(start, end), width - 8), second = kwr_min(first + 8, width - 8);
    if (first < 0 || kwr_max(start, end) >= second + 8) return false;
    __m256i in_first = _mm256_sub_epi32(load(where->offsets), _mm256_set1_epi32(first));
    __m256i past = _mm256_cmpgt_epi32(in_first, splat(7));
    *out = (window){first,
                    second,
                    in_first,
                    _mm256_sub_epi32(load(where->offsets), _mm256_set1_epi32(second)),
                    _mm256_andnot_si256(past, where->wanted),
                    _mm256_and_si256(past, where->wanted)};
    return true;
}

KWR_INLINE void gather(uint32_t texels[8], const uint32_t *line, window near) {
    __m256i first = _mm256_permutevar8x32_epi32(load(line + near.first), near.in_first);
    __m256i second = _mm256_permutevar8x32_epi32(load(line + near.second), near.in_second);
    _mm256_storeu_si256((void *)texels,
                        _mm256_or_si256(_mm256_and_si256(first, near.wants_first),
                                        _mm256_and_si256(second, near.wants_second)));
}

#define VECTOR_BYTES 32
#include "raster/simd/vectors.h"

KWR_INLINE words lesser(words a, words b) {
    return (words)_mm256_min_epu32((__m256i)a, (__m256i)b);
}
KWR_INLINE bool any_bits(words value) {
    return !_mm256_testz_si256((__m256i)value, (__m256i)value);
}

#define HAS_BYTE_PICKS
/* A shuffle gives zero where its index has the top bit, which adding 112 sets from 16 on. */
KWR_INLINE strip pick_bytes(const uint8_t *from, strip picks) {
    const __m128i lift = _mm_set1_epi8(112);
    return (strip)_mm_or_si128(
        _mm_shuffle_epi8((__m128i)load_strip(from), _mm_adds_epu8((__m128i)picks, lift)),
        _mm_shuffle_epi8((__m128i)load_strip(from + 16),
                         _mm_adds_epu8((__m128i)(picks - 16), lift)));
}

#define HAS_ROW_PICKS
/* Two strips at once, one in each half of a register. */
KWR_INLINE void pick_row(uint8_t *to, const uint8_t *line, const int32_t *offsets,
                         const uint8_t *picks, int32_t strips) {
    const __m256i lift = _mm256_set1_epi8(112), sixteen = _mm256_set1_epi8(16);
    for (ptrdiff_t i = 0; i < strips; i += 2) {
        __m256i first = load(line + offsets[i]), second = load(line + offsets[i + 1]);
        __m256i indices = load(picks + 16 * i);
        __m256i low = _mm256_shuffle_epi8(_mm256_permute2x128_si256(first, second, 0x20),
                                          _mm256_adds_epu8(indices, lift));
        __m256i high = _mm256_shuffle_epi8(_mm256_permute2x128_si256(first, second, 0x31),
                                           _mm256_sub_epi8(indices, sixteen));
        _mm256_storeu_si256((void *)(to + 16 * i), _mm256_or_si256(low, high));
    }
}

KWR_INLINE block spread_bytes(const uint8_t *from) {
    __m256i low = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
    __m256i both = _mm256_or_si256(low, _mm256_slli_epi32(low, 16));
    return (block){both, both};
}

KWR_INLINE void store_alphas(uint8_t *to, block pixels) {
    __m256i fours = _mm256_shuffle_epi8(pixels.green_alpha, splat(0x0e0a0602));
    _mm_storel_epi64((void *)to, _mm_unpacklo_epi32(_mm256_castsi256_si128(fours),
                                                    _mm256_extracti128_si256(fours, 1)));
}

KWR_INLINE block with_alphas(block colors, block other) {
    return (block){colors.blue_red,
                   _mm256_blend_epi16(colors.green_alpha, other.green_alpha, 0xaa)};
}

KWR_INLINE __m256i weigh(block pixels, const int16_t weights[3], int32_t constant) {
    __m256i sum = _mm256_add_epi32(
        _mm256_madd_epi16(pixels.blue_red, pairs((uint16_t)weights[0], (uint16_t)weights[2])),
        _mm256_madd_epi16(pixels.green_alpha, pairs((uint16_t)weights[1], 0)));
    sum = _mm256_srai_epi32(_mm256_add_epi32(sum, _mm256_set1_epi32(constant)), KWR_MATRIX_BITS);
    return _mm256_min_epi32(_mm256_max_epi32(sum, _mm256_setzero_si256()), splat(255));
}

KWR_INLINE block mix_channels(block pixels, const kwr_channel_matrix *by) {
    __m256i blue = weigh(pixels, by->weights[0], by->constants[0]);
    __m256i green = weigh(pixels, by->weights[1], by->constants[1]);
    __m256i red = weigh(pixels, by->weights[2], by->constants[2]);
    return with_alphas((block){_mm256_or_si256(blue, _mm256_slli_epi32(red, 16)), green}, pixels);
}

typedef __m256i sums;

KWR_INLINE sums sums_of(int32_t value) { return _mm256_set1_epi16((short)value); }

KWR_INLINE sums add_bytes(sums total, const uint8_t *from) {
    return _mm256_add_epi16(total, _mm256_cvtepu8_epi16((__m128i)load_strip(from)));
}

KWR_INLINE sums take_bytes(sums total, const uint8_t *from) {
    return _mm256_sub_epi16(total, _mm256_cvtepu8_epi16((__m128i)load_strip(from)));
}

KWR_INLINE void store_means(uint8_t *to, sums total, int32_t reciprocal) {
    __m256i means = _mm256_mulhi_epu16(total, sums_of(reciprocal));
    store_strip(to, (strip)_mm_packus_epi16(_mm256_castsi256_si128(means),
                                            _mm256_extracti128_si256(means, 1)));
}

#include "raster/simd/quads.h"
#include "raster/simd/sampling.h"

#include "raster/simd/filters.h"

#include "raster/instances.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

kwr_kernels kwr_avx2_kernels(kwr_format format) {
    kwr_kernels kernels = kernels_for(format, &sampling_kernels, &filter_kernels);
    kernels.cover = kwr_avx2_cover;
    return kernels;
}
#endif

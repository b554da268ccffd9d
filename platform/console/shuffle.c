#include "platform/console/shuffle.h"

#include "raster/sets.h"

#if defined KWR_HAS_X86
#include <cpuid.h>
#include <tmmintrin.h>

#define HAS_VECTORS
#define PICKING __attribute__((target("ssse3")))
typedef __m128i vector;

static bool cpu_can_pick(void) {
    unsigned a, b, c, d;
    return __get_cpuid(1, &a, &b, &c, &d) && c & bit_SSSE3;
}

KWR_INLINE vector load(const void *from) { return _mm_loadu_si128(from); }
KWR_INLINE void store(void *to, vector bytes) { _mm_storeu_si128(to, bytes); }

PICKING KWR_INLINE vector pick(vector bytes, vector picks, uint32_t set) {
    return _mm_or_si128(_mm_shuffle_epi8(bytes, picks), _mm_set1_epi32((int)set));
}

KWR_INLINE void interleave(vector a, vector b, int pixel_bytes, vector out[2]) {
    out[0] = pixel_bytes == 2 ? _mm_unpacklo_epi16(a, b) : _mm_unpacklo_epi32(a, b);
    out[1] = pixel_bytes == 2 ? _mm_unpackhi_epi16(a, b) : _mm_unpackhi_epi32(a, b);
}

#elif defined KWR_HAS_NEON && defined __ARM_NEON
#include <arm_neon.h>

#define HAS_VECTORS
#define PICKING
typedef uint8x16_t vector;

static bool cpu_can_pick(void) { return true; }

KWR_INLINE vector load(const void *from) { return vld1q_u8(from); }
KWR_INLINE void store(void *to, vector bytes) { vst1q_u8(to, bytes); }

KWR_INLINE vector pick(vector bytes, vector picks, uint32_t set) {
#ifdef __aarch64__
    vector picked = vqtbl1q_u8(bytes, picks);
#else
    uint8x8x2_t table = {{vget_low_u8(bytes), vget_high_u8(bytes)}};
    vector picked =
        vcombine_u8(vtbl2_u8(table, vget_low_u8(picks)), vtbl2_u8(table, vget_high_u8(picks)));
#endif
    return vorrq_u8(picked, vreinterpretq_u8_u32(vdupq_n_u32(set)));
}

KWR_INLINE void interleave(vector a, vector b, int pixel_bytes, vector out[2]) {
    uint16x8x2_t narrow = vzipq_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b));
    uint32x4x2_t wide = vzipq_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b));
    for (int half = 0; half < 2; half++)
        out[half] = pixel_bytes == 2 ? vreinterpretq_u8_u16(narrow.val[half])
                                     : vreinterpretq_u8_u32(wide.val[half]);
}
#endif

#ifdef HAS_VECTORS
PICKING static void shuffle(uint8_t *line, const uint8_t *row, const kwr_shuffle *plan,
                            int32_t count, uint32_t set) {
#pragma GCC unroll 4
    for (int32_t i = 0; i < count; i++)
        store(line + i * KWR_SHUFFLE_BYTES,
              pick(load(row + plan[i].offset), load(plan[i].picks), set));
}

/* Interleaving the top half of the rows with the bottom half, log2(side) times, transposes. */
KWR_INLINE void transpose_square(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                                 ptrdiff_t from_pitch, int pixel_bytes) {
    const int side = KWR_SHUFFLE_BYTES / pixel_bytes;
    vector rows[8], mixed[8];
#pragma GCC unroll 8
    for (int i = 0; i < side; i++) rows[i] = load(from + i * from_pitch);
#pragma GCC unroll 3
    for (int reach = 1; reach < side; reach *= 2) {
#pragma GCC unroll 4
        for (int i = 0; i < side / 2; i++)
            interleave(rows[i], rows[i + side / 2], pixel_bytes, &mixed[2 * i]);
#pragma GCC unroll 8
        for (int i = 0; i < side; i++) rows[i] = mixed[i];
    }
#pragma GCC unroll 8
    for (int i = 0; i < side; i++) store(to + i * to_pitch, rows[i]);
}

static void transpose(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                      int32_t count, int pixel_bytes) {
    for (int32_t i = 0; i < count; i++, from += KWR_SHUFFLE_BYTES)
        if (pixel_bytes == 2)
            transpose_square(to + i * to_pitch * 8, to_pitch, from, from_pitch, 2);
        else transpose_square(to + i * to_pitch * 4, to_pitch, from, from_pitch, 4);
}

const kwr_shuffle_kernels *kwr_shuffle_kernels_find(void) {
    static const kwr_shuffle_kernels kernels = {shuffle, transpose};
    return cpu_can_pick() ? &kernels : NULL;
}
#else
const kwr_shuffle_kernels *kwr_shuffle_kernels_find(void) { return NULL; }
#endif

/* The SSE2 operations that sse2.c uses, in WebAssembly's SIMD. Its registers are as wide and its
 * operations nearly the same, so it needs no kernels of its own. */
#ifndef KWR_RASTER_SSE2_ON_WASM_H
#define KWR_RASTER_SSE2_ON_WASM_H

#include <wasm_simd128.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
typedef v128_t __m128i;

#define _mm_loadu_si128 wasm_v128_load
#define _mm_loadl_epi64 wasm_v128_load64_zero
#define _mm_storeu_si128 wasm_v128_store
#define _mm_storel_epi64(to, a) wasm_v128_store64_lane(to, a, 0)
#define _mm_setzero_si128() wasm_i32x4_splat(0)
#define _mm_set1_epi16 wasm_i16x8_splat
#define _mm_set1_epi32 wasm_i32x4_splat
#define _mm_setr_epi32 wasm_i32x4_make

#define _mm_and_si128 wasm_v128_and
#define _mm_or_si128 wasm_v128_or
#define _mm_xor_si128 wasm_v128_xor
#define _mm_andnot_si128(a, b) wasm_v128_andnot(b, a)
#define _mm_slli_epi16 wasm_i16x8_shl
#define _mm_srli_epi16 wasm_u16x8_shr
#define _mm_srai_epi16 wasm_i16x8_shr
#define _mm_slli_epi32 wasm_i32x4_shl
#define _mm_srli_epi32 wasm_u32x4_shr
#define _mm_srai_epi32 wasm_i32x4_shr

#define _mm_add_epi16 wasm_i16x8_add
#define _mm_add_epi32 wasm_i32x4_add
#define _mm_adds_epu8 wasm_u8x16_add_sat
#define _mm_sub_epi16 wasm_i16x8_sub
#define _mm_mullo_epi16 wasm_i16x8_mul
#define _mm_madd_epi16 wasm_i32x4_dot_i16x8
#define _mm_min_epi16 wasm_i16x8_min
#define _mm_max_epi16 wasm_i16x8_max

#define _mm_cmpeq_epi8 wasm_i8x16_eq
#define _mm_cmpeq_epi16 wasm_i16x8_eq
#define _mm_cmpeq_epi32 wasm_i32x4_eq
#define _mm_cmpgt_epi32 wasm_i32x4_gt
#define _mm_movemask_epi8 wasm_i8x16_bitmask

#define _mm_packus_epi16 wasm_u8x16_narrow_i16x8
#define _mm_packs_epi32 wasm_i16x8_narrow_i32x4
#define _mm_unpacklo_epi8(a, b) \
    wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define _mm_unpacklo_epi16(a, b) wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define _mm_unpackhi_epi16(a, b) wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)

/* The one that WebAssembly lacks. */
static inline v128_t _mm_mulhi_epu16(v128_t a, v128_t b) {
    return wasm_i16x8_shuffle(wasm_u32x4_extmul_low_u16x8(a, b), wasm_u32x4_extmul_high_u16x8(a, b),
                              1, 3, 5, 7, 9, 11, 13, 15);
}
// NOLINTEND(bugprone-reserved-identifier)

#endif

/* The kernels in NEON, for 32-bit and 64-bit ARM. */
#include "raster/sets.h"

#ifdef KWR_HAS_NEON
#ifndef __ARM_NEON
#pragma GCC target("fpu=neon")
#endif

#include "raster/stages.h"
#include "raster/walk.h"

#include <arm_neon.h>

/* A register for each channel, of a byte to a pixel. */
typedef struct block {
    uint8x8_t blue, green, red, alpha;
} block;

KWR_INLINE block load_32(const void *from) {
    uint8x8x4_t planes = vld4_u8(from);
    return (block){planes.val[0], planes.val[1], planes.val[2], planes.val[3]};
}

KWR_INLINE void store_32(void *to, block pixels) {
    uint8x8x4_t planes = {{pixels.blue, pixels.green, pixels.red, pixels.alpha}};
    vst4_u8(to, planes);
}

KWR_INLINE block load_565(const void *from) {
    uint16x8_t pixels = vld1q_u16(from);
    uint8x8_t blue = vshl_n_u8(vmovn_u16(pixels), 3);
    uint8x8_t green = vshrn_n_u16(pixels, 3), red = vshrn_n_u16(pixels, 8);
    return (block){vsri_n_u8(blue, blue, 5), vsri_n_u8(green, green, 6), vsri_n_u8(red, red, 5),
                   vdup_n_u8(255)};
}

KWR_INLINE void store_565(void *to, block pixels) {
    uint16x8_t packed = vsriq_n_u16(vshll_n_u8(pixels.red, 8), vshll_n_u8(pixels.green, 8), 5);
    vst1q_u16(to, vsriq_n_u16(packed, vshll_n_u8(pixels.blue, 8), 11));
}

KWR_INLINE uint8x8_t product(uint8x8_t a, uint8x8_t b) {
    uint16x8_t wide = vmull_u8(a, b);
    return vraddhn_u16(wide, vrshrq_n_u16(wide, 8));
}

KWR_INLINE block multiply(block a, block b) {
    return (block){product(a.blue, b.blue), product(a.green, b.green), product(a.red, b.red),
                   product(a.alpha, b.alpha)};
}

KWR_INLINE block add(block a, block b) {
    return (block){vqadd_u8(a.blue, b.blue), vqadd_u8(a.green, b.green), vqadd_u8(a.red, b.red),
                   vqadd_u8(a.alpha, b.alpha)};
}

KWR_INLINE block invert(block a) {
    return (block){vmvn_u8(a.blue), vmvn_u8(a.green), vmvn_u8(a.red), vmvn_u8(a.alpha)};
}

KWR_INLINE block alphas(block a) { return (block){a.alpha, a.alpha, a.alpha, a.alpha}; }

typedef block factors;

KWR_INLINE factors factors_of(uint32_t color) {
    return (factors){vdup_n_u8((uint8_t)color), vdup_n_u8((uint8_t)(color >> 8)),
                     vdup_n_u8((uint8_t)(color >> 16)), vdup_n_u8((uint8_t)(color >> 24))};
}

KWR_INLINE block tinted(block a, factors tint) { return multiply(a, tint); }

KWR_INLINE void copy_bytes(void *to, const void *from, int size) {
    vst1q_u8(to, vld1q_u8(from));
    if (size == 32) vst1q_u8((uint8_t *)to + 16, vld1q_u8((const uint8_t *)from + 16));
}

KWR_INLINE void cut_half(void *to, const void *from, kwr_format format, uint32_t key) {
    if (format == KWR_RGB565) {
        uint16x8_t source = vld1q_u16(from), clear = vceqq_u16(source, vdupq_n_u16((uint16_t)key));
        vst1q_u16(to, vbslq_u16(clear, vld1q_u16(to), source));
    } else {
        uint32x4_t source = vld1q_u32(from);
        vst1q_u32(to, vbslq_u32(vtstq_u32(source, source), source, vld1q_u32(to)));
    }
}

KWR_INLINE void cut_bytes(void *to, const void *from, int size, kwr_format format, uint32_t key) {
    cut_half(to, from, format, key);
    if (size == 32) cut_half((uint8_t *)to + 16, (const uint8_t *)from + 16, format, key);
}

typedef struct sampler {
    uint32x4_t u[2], v[2], pitch;
    int32x4_t shift;
} sampler;

typedef struct places {
    uint32_t offsets[8];
    uint32x4_t wanted[2];
} places;

KWR_INLINE uint32x4_t lane_numbers(int half) {
    static const uint32_t numbers[2][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}};
    return vld1q_u32(numbers[half]);
}

KWR_INLINE sampler sampler_of(const kwr_walk *walk, int32_t pitch) {
    uint32x4_t low = lane_numbers(0), high = lane_numbers(1);
    return (sampler){{vmulq_n_u32(low, walk->u_step), vmulq_n_u32(high, walk->u_step)},
                     {vmulq_n_u32(low, walk->v_step), vmulq_n_u32(high, walk->v_step)},
                     vdupq_n_u32((uint32_t)pitch),
                     vdupq_n_s32(-walk->shift)};
}

KWR_INLINE places locate(const sampler *steps, uint32_t u, uint32_t v, int32_t count) {
    places where;
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        uint32x4_t columns = vshlq_u32(vaddq_u32(vdupq_n_u32(u), steps->u[half]), steps->shift);
        uint32x4_t lines = vshlq_u32(vaddq_u32(vdupq_n_u32(v), steps->v[half]), steps->shift);
        where.wanted[half] = vcltq_u32(lane_numbers(half), vdupq_n_u32((uint32_t)count));
        vst1q_u32(where.offsets + 4 * half,
                  vandq_u32(vmlaq_u32(columns, lines, steps->pitch), where.wanted[half]));
    }
    return where;
}

KWR_INLINE uint32x4_t fetch_four(const uint32_t *picture, const uint32_t *at) {
    uint32x4_t four = vld1q_dup_u32(picture + at[0]);
    four = vld1q_lane_u32(picture + at[1], four, 1);
    four = vld1q_lane_u32(picture + at[2], four, 2);
    return vld1q_lane_u32(picture + at[3], four, 3);
}

KWR_INLINE void fetch(uint32_t *texels, const uint32_t *picture, places where) {
    vst1q_u32(texels, vandq_u32(fetch_four(picture, where.offsets), where.wanted[0]));
    vst1q_u32(texels + 4, vandq_u32(fetch_four(picture, where.offsets + 4), where.wanted[1]));
}

#include "raster/simd_quads.h"

#include "raster/instances.h"

kwr_kernels kwr_neon_kernels(kwr_format format) { return kernels_for(format); }
#endif

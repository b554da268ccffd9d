/* Lighting in NEON, for 32-bit and 64-bit ARM. */
#include "raster/sets.h"

#ifdef KWR_HAS_NEON
#ifndef __ARM_NEON
#pragma GCC target("fpu=neon")
#endif

#include "raster/lights/lights.h"

#include <arm_neon.h>

KWR_INLINE uint8x8_t lit(uint8x8_t under, int16x8_t shine, int16x8_t factor) {
    return vqadd_u8(under, vqmovun_s16(vqdmulhq_s16(shine, factor)));
}

KWR_INLINE void add_rows(uint32_t *to, ptrdiff_t pitch, const kwr_light_table *light, kwr_rect part,
                         bool stepped) {
    const uint16x8_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    const int16x8_t gain = vdupq_n_s16(light->gain), scale = vdupq_n_s16(light->scale);
    const int16x8_t steps = vdupq_n_s16(light->steps), blue = vdupq_n_s16(light->factors[0]);
    const int16x8_t green = vdupq_n_s16(light->factors[1]), red = vdupq_n_s16(light->factors[2]);

    for (int32_t y = part.y; y < part.y + part.height; y++, to += pitch) {
        const kwr_light_row *row = &light->rows[y];
        const int32_t first = kwr_max(row->first, part.x);
        const uint8_t *shadow = light->shadow + y * light->shadow_pitch;
        const uint8_t *end = shadow + kwr_min(row->end, part.x + part.width);
        const uint16_t *columns = light->columns + first * KWR_LIGHT_BLOCK;
        uint8_t *pixels = (uint8_t *)(to + (first - part.x) * KWR_LIGHT_BLOCK);
        const uint16x8_t level = vld1q_dup_u16(&row->level);
        const int16x8_t bias = vld1q_s16(light->biases[y & 3]);

        for (shadow += first; shadow < end; columns += KWR_LIGHT_BLOCK, pixels += 32) {
            uint16x8_t near = vqsubq_u16(level, vld1q_u16(columns));
            const uint16_t dark = *shadow++;
            if (KWR_UNLIKELY(dark)) {
                if (dark == 255) continue;
                near = vbicq_u16(near, vtstq_u16(vdupq_n_u16(dark), bits));
            }

            const int16x8_t t = vqshlq_s16(vreinterpretq_s16_u16(near), gain);
            int16x8_t shine = vqdmulhq_s16(vqdmulhq_s16(t, scale), t);
            if (stepped) shine = vandq_s16(vaddq_s16(shine, bias), steps);

            uint8x8x4_t sum = vld4_u8(pixels);
            sum.val[0] = lit(sum.val[0], shine, blue);
            sum.val[1] = lit(sum.val[1], shine, green);
            sum.val[2] = lit(sum.val[2], shine, red);
            vst4_u8(pixels, sum);
        }
    }
}

static void add(uint32_t *to, ptrdiff_t pitch, const kwr_light_table *light, kwr_rect part) {
    if (light->steps == -1) add_rows(to, pitch, light, part, false);
    else add_rows(to, pitch, light, part, true);
}

KWR_INLINE uint8x8_t product(uint8x8_t a, uint8x8_t b) {
    uint16x8_t wide = vmull_u8(a, b);
    return vraddhn_u16(wide, vrshrq_n_u16(wide, 8));
}

static void multiply_565(uint8_t *row, const uint8_t *light, int32_t blocks) {
    for (; blocks > 0; blocks--, row += 16, light += 32) {
        const uint8x8x4_t by = vld4_u8(light);
        const uint16x8_t pixels = vreinterpretq_u16_u8(vld1q_u8(row));
        uint8x8_t blue = vshl_n_u8(vmovn_u16(pixels), 3);
        uint8x8_t green = vshrn_n_u16(pixels, 3), red = vshrn_n_u16(pixels, 8);
        blue = product(vsri_n_u8(blue, blue, 5), by.val[0]);
        green = product(vsri_n_u8(green, green, 6), by.val[1]);
        red = product(vsri_n_u8(red, red, 5), by.val[2]);
        vst2_u8(row, ((uint8x8x2_t){
                         {vsri_n_u8(vshl_n_u8(green, 3), blue, 3), vsri_n_u8(red, green, 5)}}));
    }
}

/* The light's alpha is 255, so all four bytes of a pixel can be treated alike. */
static void multiply_32(uint8_t *row, const uint8_t *light, int32_t blocks) {
#pragma GCC unroll 2
    for (int32_t left = 2 * blocks; left > 0; left--, row += 16, light += 16) {
        const uint8x16_t pixels = vld1q_u8(row), by = vld1q_u8(light);
        vst1q_u8(row, vcombine_u8(product(vget_low_u8(pixels), vget_low_u8(by)),
                                  product(vget_high_u8(pixels), vget_high_u8(by))));
    }
}

static void multiply(uint8_t *row, const uint32_t *light, int32_t blocks, kwr_format format) {
    (format == KWR_RGB565 ? multiply_565 : multiply_32)(row, (const uint8_t *)light, blocks);
}

kwr_light_kernels kwr_simd_light_kernels(void) { return (kwr_light_kernels){add, multiply}; }
#endif

/* Lighting in NEON, for 32-bit and 64-bit ARM. */
#include "raster/sets.h"

#ifdef KWR_HAS_NEON
#ifndef __ARM_NEON
#pragma GCC target("fpu=neon")
#endif

#include "raster/lights/lights.h"

#include <arm_neon.h>

/* A table's numbers, in every lane. */
typedef struct lamp {
    int16x8_t gain, scale, steps, blue, green, red;
    uint16x8_t level; /* These two are of the row in hand. */
    int16x8_t bias;
} lamp;

static const uint16_t SHADOW_BITS[KWR_LIGHT_BLOCK] = {1, 2, 4, 8, 16, 32, 64, 128};

/* A place in a row, in each of the things that run along it. */
typedef struct cursor {
    uint8_t *pixels;
    const uint16_t *columns;
    const uint8_t *shadow;
} cursor;

KWR_INLINE uint8x8_t lit(uint8x8_t under, int16x8_t shine, int16x8_t factor) {
    return vqadd_u8(under, vqmovun_s16(vqdmulhq_s16(shine, factor)));
}

KWR_INLINE void add_block(cursor at, const lamp *with, bool stepped) {
    if (*at.shadow == 255) return;
    uint16x8_t near = vqsubq_u16(with->level, vld1q_u16(at.columns));
    if (*at.shadow)
        near = vbicq_u16(near, vtstq_u16(vdupq_n_u16(*at.shadow), vld1q_u16(SHADOW_BITS)));

    const int16x8_t t = vqshlq_s16(vreinterpretq_s16_u16(near), with->gain);
    int16x8_t shine = vqdmulhq_s16(vqdmulhq_s16(t, with->scale), t);
    if (stepped) shine = vandq_s16(vaddq_s16(shine, with->bias), with->steps);

    uint8x8x4_t sum = vld4_u8(at.pixels);
    sum.val[0] = lit(sum.val[0], shine, with->blue);
    sum.val[1] = lit(sum.val[1], shine, with->green);
    sum.val[2] = lit(sum.val[2], shine, with->red);
    vst4_u8(at.pixels, sum);
}

#ifdef __aarch64__
KWR_INLINE void add_blocks(cursor at, const uint8_t *last, const lamp *with, bool stepped) {
    for (; at.shadow <= last; at.shadow++, at.columns += KWR_LIGHT_BLOCK, at.pixels += 32)
        add_block(at, with, stepped);
}
#else
/* The same for two blocks at a time. That takes every register, and compilers then spill some. */
/* clang-format off */
#define ADD_CHANNEL(sum, factor) \
    "vqdmulh.s16 q10, q8, %q[" factor "]\n" \
    "vqdmulh.s16 q11, q9, %q[" factor "]\n" \
    "vqmovun.s16 d20, q10\n" \
    "vqmovun.s16 d21, q11\n" \
    "vqadd.u8 " sum ", " sum ", q10\n"

#define ROUND_TO_STEPS \
    "vadd.i16 q8, q8, %q[bias]\n" \
    "vadd.i16 q9, q9, %q[bias]\n" \
    "vand q8, q8, %q[steps]\n" \
    "vand q9, q9, %q[steps]\n"

#define ADD_PAIRS(rounding) \
    __asm__ volatile( \
        "b 3f\n" \
        /* A pair with some shadow. */ \
        "1: cmp %[dark], %[all]\n" \
        "itt eq\n" \
        "addeq %[pixels], #64\n" \
        "beq 4f\n" \
        "vld1.16 {d24-d25}, [%[bits]]\n" \
        "vdup.16 q10, %[dark]\n" \
        "vshr.u16 q11, q10, #8\n" \
        "vtst.16 q10, q10, q12\n" \
        "vtst.16 q11, q11, q12\n" \
        "vorr q8, q8, q10\n" \
        "vorr q9, q9, q11\n" \
        "b 2f\n" \
        /* Any pair. */ \
        "3: ldrh %[dark], [%[shadow]], #2\n" \
        "vld1.16 {d16-d19}, [%[columns]]!\n" \
        "cmp %[dark], #0\n" \
        "bne 1b\n" \
        "2: add %[dark], %[pixels], #32\n" \
        "vqsub.u16 q8, %q[level], q8\n" \
        "vqsub.u16 q9, %q[level], q9\n" \
        "vld4.8 {d24, d26, d28, d30}, [%[pixels]]\n" \
        "vld4.8 {d25, d27, d29, d31}, [%[dark]]\n" \
        "vqshl.s16 q8, q8, %q[gain]\n" \
        "vqshl.s16 q9, q9, %q[gain]\n" \
        "vqdmulh.s16 q10, q8, %q[scale]\n" \
        "vqdmulh.s16 q11, q9, %q[scale]\n" \
        "vqdmulh.s16 q8, q10, q8\n" \
        "vqdmulh.s16 q9, q11, q9\n" \
        rounding ADD_CHANNEL("q12", "blue") ADD_CHANNEL("q13", "green") ADD_CHANNEL("q14", "red") \
        "vst4.8 {d24, d26, d28, d30}, [%[pixels]]!\n" \
        "vst4.8 {d25, d27, d29, d31}, [%[pixels]]!\n" \
        "4: cmp %[shadow], %[last]\n" \
        "blo 3b" \
        : [pixels] "+&r"(at.pixels), [columns] "+&r"(at.columns), [shadow] "+&r"(at.shadow), \
          [dark] "=&r"(dark) \
        : [last] "r"(last), [all] "r"(0xffff), [bits] "r"(SHADOW_BITS), [level] "w"(with->level), \
          [gain] "w"(with->gain), [scale] "w"(with->scale), [blue] "w"(with->blue), \
          [green] "w"(with->green), [red] "w"(with->red), [bias] "w"(with->bias), \
          [steps] "w"(with->steps) \
        : "q8", "q9", "q10", "q11", "q12", "q13", "q14", "q15", "cc", "memory")
/* clang-format on */

KWR_INLINE void add_blocks(cursor at, const uint8_t *last, const lamp *with, bool stepped) {
    uint32_t dark;
    if (at.shadow < last && stepped) ADD_PAIRS(ROUND_TO_STEPS);
    else if (at.shadow < last) ADD_PAIRS("");
    if (at.shadow == last) add_block(at, with, stepped);
}
#endif

KWR_INLINE void add_rows(uint32_t *to, ptrdiff_t pitch, const kwr_light_table *light, kwr_rect part,
                         bool stepped) {
    lamp with = {.gain = vdupq_n_s16(light->gain),
                 .scale = vdupq_n_s16(light->scale),
                 .steps = vdupq_n_s16(light->steps),
                 .blue = vdupq_n_s16(light->factors[0]),
                 .green = vdupq_n_s16(light->factors[1]),
                 .red = vdupq_n_s16(light->factors[2])};
    const uint8_t *shadow = light->shadow + part.y * light->shadow_pitch;
    const kwr_light_row *row = light->rows + part.y;

    for (int32_t y = part.y; y < part.y + part.height; y++, row++) {
        const int32_t first = kwr_max(row->first, part.x);
        const int32_t last = kwr_min(row->end, part.x + part.width) - 1;
        with.level = vld1q_dup_u16(&row->level);
        if (stepped) with.bias = vld1q_s16(light->biases[y & 3]);
        if (first <= last)
            add_blocks((cursor){(uint8_t *)(to + (first - part.x) * KWR_LIGHT_BLOCK),
                                light->columns + first * KWR_LIGHT_BLOCK, shadow + first},
                       shadow + last, &with, stepped);
        to += pitch;
        shadow += light->shadow_pitch;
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

/* The same, in the high byte of each lane. */
KWR_INLINE uint16x8_t high_product(uint8x8_t a, uint8x8_t b) {
    const uint16x8_t wide = vmull_u8(a, b);
    return vaddq_u16(vrsraq_n_u16(wide, wide, 8), vdupq_n_u16(128));
}

static void multiply_565(uint8_t *row, const uint8_t *light, int32_t blocks) {
#pragma GCC unroll 2
    for (; blocks > 0; blocks--, row += 16, light += 32) {
        const uint8x8x4_t by = vld4_u8(light);
        const uint16x8_t pixels = vreinterpretq_u16_u8(vld1q_u8(row));
        const uint8x8_t blue = vshl_n_u8(vmovn_u16(pixels), 3);
        const uint8x8_t green = vshrn_n_u16(pixels, 3), red = vshrn_n_u16(pixels, 8);

        uint16x8_t lit = high_product(vsri_n_u8(red, red, 5), by.val[2]);
        lit = vsriq_n_u16(lit, high_product(vsri_n_u8(green, green, 6), by.val[1]), 5);
        lit = vsriq_n_u16(lit, high_product(vsri_n_u8(blue, blue, 5), by.val[0]), 11);
        vst1q_u8(row, vreinterpretq_u8_u16(lit));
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

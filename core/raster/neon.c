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

#ifndef __aarch64__
/* In assembly, as no compiler moves 32 bytes and steps a pointer in one instruction: gcc has no
 * intrinsic for it before version 14, and clang's wrongly demands aligned memory. */
#define HAS_TILE_LOOPS

KWR_INLINE void copy_tile(uint8_t *to, const uint8_t *from, ptrdiff_t to_pitch,
                          ptrdiff_t from_pitch, int32_t height) {
    __asm__ volatile("1: vld1.8 {d16-d19}, [%[from]], %[from_pitch]\n"
                     "vld1.8 {d20-d23}, [%[from]], %[from_pitch]\n"
                     "subs %[height], %[height], #2\n"
                     "vst1.8 {d16-d19}, [%[to]], %[to_pitch]\n"
                     "vst1.8 {d20-d23}, [%[to]], %[to_pitch]\n"
                     "bne 1b"
                     : [to] "+&r"(to), [from] "+&r"(from), [height] "+&r"(height)
                     : [to_pitch] "r"(to_pitch), [from_pitch] "r"(from_pitch)
                     : "q8", "q9", "q10", "q11", "cc", "memory");
}

#define CUT_ROW \
    "vld1.8 {d16-d19}, [%[from]], %[from_pitch]\n" \
    "vld1.8 {d20-d23}, [%[to]]\n" \
    "vceq.i16 q12, q8, %q[key]\n" \
    "vceq.i16 q13, q9, %q[key]\n" \
    "vbit q8, q10, q12\n" \
    "vbit q9, q11, q13\n" \
    "vst1.8 {d16-d19}, [%[to]], %[to_pitch]\n"

KWR_INLINE void cut_tile(uint8_t *to, const uint8_t *from, ptrdiff_t to_pitch, ptrdiff_t from_pitch,
                         int32_t height, uint32_t key) {
    __asm__ volatile("1: subs %[height], %[height], #2\n" CUT_ROW CUT_ROW "bne 1b"
                     : [to] "+&r"(to), [from] "+&r"(from), [height] "+&r"(height)
                     : [to_pitch] "r"(to_pitch), [from_pitch] "r"(from_pitch),
                       [key] "w"(vdupq_n_u16((uint16_t)key))
                     : "q8", "q9", "q10", "q11", "q12", "q13", "cc", "memory");
}
#endif

/* Coordinates are for the first half of a block, and move on by `half` for the second. */
typedef struct sampler {
    uint32x4_t u, v, u_half, v_half;
    int32x4_t shift;
    uint32_t pitch;
} sampler;

typedef struct cursor {
    uint32x4_t u, v;
    int16x8_t left; /* Negative in the lanes that are within the span. */
} cursor;

typedef struct places {
    uint32x4_t offsets[2];
    uint8x8_t wanted;
} places;

KWR_INLINE sampler sampler_of(const kwr_walk *walk, int32_t pitch) {
    const uint32x4_t lanes = {0, 1, 2, 3};
    return (sampler){vmulq_n_u32(lanes, walk->u_step), vmulq_n_u32(lanes, walk->v_step),
                     vdupq_n_u32(4 * walk->u_step),    vdupq_n_u32(4 * walk->v_step),
                     vdupq_n_s32(-walk->shift),        (uint32_t)pitch};
}

KWR_INLINE cursor cursor_at(const sampler *steps, uint32_t u, uint32_t v, int32_t count) {
    const int16x8_t lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    return (cursor){vaddq_u32(vdupq_n_u32(u), steps->u), vaddq_u32(vdupq_n_u32(v), steps->v),
                    vsubq_s16(lanes, vdupq_n_s16((int16_t)count))};
}

KWR_INLINE cursor half_on(const sampler *steps, cursor at) {
    return (cursor){vaddq_u32(at.u, steps->u_half), vaddq_u32(at.v, steps->v_half), at.left};
}

KWR_INLINE cursor advance(const sampler *steps, cursor at) {
    at.left = vaddq_s16(at.left, vdupq_n_s16(8));
    return half_on(steps, half_on(steps, at));
}

KWR_INLINE uint32x4_t offsets_of(const sampler *steps, cursor at, int16x4_t wanted) {
    uint32x4_t offsets =
        vmlaq_n_u32(vshlq_u32(at.u, steps->shift), vshlq_u32(at.v, steps->shift), steps->pitch);
    return vandq_u32(offsets, vreinterpretq_u32_s32(vmovl_s16(wanted)));
}

KWR_INLINE places locate(const sampler *steps, cursor at) {
    int16x8_t wanted = vshrq_n_s16(at.left, 15);
    return (places){{offsets_of(steps, at, vget_low_s16(wanted)),
                     offsets_of(steps, half_on(steps, at), vget_high_s16(wanted))},
                    vreinterpret_u8_s8(vmovn_s16(wanted))};
}

/* Replaces four offsets with the texels there. */
KWR_INLINE void look_up(const uint32_t *picture, uint32_t four[4]) {
#ifdef __aarch64__
    for (int i = 0; i < 4; i++) four[i] = picture[four[i]];
#else
    /* Compilers do not merge the loads and stores, which halves the work. */
    __asm__ volatile("ldm %0, {r0-r3}\n"
                     "ldr r0, [%1, r0, lsl #2]\n"
                     "ldr r1, [%1, r1, lsl #2]\n"
                     "ldr r2, [%1, r2, lsl #2]\n"
                     "ldr r3, [%1, r3, lsl #2]\n"
                     "stm %0, {r0-r3}"
                     :
                     : "r"(four), "r"(picture)
                     : "r0", "r1", "r2", "r3", "memory");
#endif
}

/* Through memory: moves between the two kinds of register stall the CPUs that matter most here. */
KWR_INLINE block fetch(const uint32_t *picture, places where) {
    uint32_t texels[8];
    vst1q_u32(texels, where.offsets[0]);
    vst1q_u32(texels + 4, where.offsets[1]);
    __asm__("" : "+m"(texels));
    look_up(picture, texels);
    look_up(picture, texels + 4);
    __asm__("" : "+m"(texels));
    block all = load_32(texels);
    return (block){vand_u8(all.blue, where.wanted), vand_u8(all.green, where.wanted),
                   vand_u8(all.red, where.wanted), vand_u8(all.alpha, where.wanted)};
}

#include "raster/simd_quads.h"

#include "raster/instances.h"

kwr_kernels kwr_neon_kernels(kwr_format format) { return kernels_for(format); }
#endif

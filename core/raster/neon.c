/* The kernels in NEON, for 32-bit and 64-bit ARM. */
#include "raster/sets.h"

#ifdef KWR_HAS_NEON
#ifndef __ARM_NEON
#pragma GCC target("fpu=neon")
#endif

#include "raster/filtering.h"
#include "raster/sampling.h"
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

KWR_INLINE uint16x8_t pack_565(block pixels) {
    uint16x8_t packed = vsriq_n_u16(vshll_n_u8(pixels.red, 8), vshll_n_u8(pixels.green, 8), 5);
    return vsriq_n_u16(packed, vshll_n_u8(pixels.blue, 8), 11);
}

/* The low and the high bytes are made apart, and the store interleaves them. */
KWR_INLINE void store_565(void *to, block pixels) {
    vst2_u8(to, ((uint8x8x2_t){{vsri_n_u8(vshl_n_u8(pixels.green, 3), pixels.blue, 3),
                                vsri_n_u8(pixels.red, pixels.green, 5)}}));
}

#define HAS_NARROWING
KWR_INLINE void narrow_16(void *to, const void *from) {
    uint8x16x4_t planes = vld4q_u8(from);
    vst2q_u8(to, ((uint8x16x2_t){{vsriq_n_u8(vshlq_n_u8(planes.val[1], 3), planes.val[0], 3),
                                  vsriq_n_u8(planes.val[2], planes.val[1], 5)}}));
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

KWR_INLINE void copy_wide_tile(uint8_t *to, const uint8_t *from, ptrdiff_t to_pitch,
                               ptrdiff_t from_pitch, int32_t height) {
    copy_tile(to, from, to_pitch, from_pitch, height);
    copy_tile(to + 32, from + 32, to_pitch, from_pitch, height);
}

#define CUT_WIDE_HALF(to_step, from_step) \
    "vld1.8 {d16-d19}, [%[from]]" from_step "\n" \
    "vld1.8 {d20-d23}, [%[to]]\n" \
    "vtst.32 q12, q8, q8\n" \
    "vtst.32 q13, q9, q9\n" \
    "vbit q10, q8, q12\n" \
    "vbit q11, q9, q13\n" \
    "vst1.8 {d20-d23}, [%[to]]" to_step "\n"

KWR_INLINE void cut_wide_tile(uint8_t *to, const uint8_t *from, ptrdiff_t to_pitch,
                              ptrdiff_t from_pitch, int32_t height) {
    __asm__ volatile("1: subs %[height], %[height], #1\n" CUT_WIDE_HALF("!", "!")
                         CUT_WIDE_HALF(", %[to_rest]", ", %[from_rest]") "bne 1b"
                     : [to] "+&r"(to), [from] "+&r"(from), [height] "+&r"(height)
                     : [to_rest] "r"(to_pitch - 32), [from_rest] "r"(from_pitch - 32)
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

#define VECTOR_BYTES 16
#include "raster/simd/vectors.h"

KWR_INLINE words lesser(words a, words b) { return (words)vminq_u32((uint32x4_t)a, (uint32x4_t)b); }

KWR_INLINE bool any_bits(words value) {
    uint32x2_t both = vorr_u32(vget_low_u32((uint32x4_t)value), vget_high_u32((uint32x4_t)value));
    return vget_lane_u64(vreinterpret_u64_u32(both), 0) != 0;
}

#define HAS_BYTE_PICKS
KWR_INLINE strip pick_bytes(const uint8_t *from, strip picks) {
    uint8x16_t low = vld1q_u8(from), high = vld1q_u8(from + 16);
#ifdef __aarch64__
    return (strip)vqtbl2q_u8((uint8x16x2_t){{low, high}}, (uint8x16_t)picks);
#else
    uint8x8x4_t table = {
        {vget_low_u8(low), vget_high_u8(low), vget_low_u8(high), vget_high_u8(high)}};
    return (strip)vcombine_u8(vtbl4_u8(table, vget_low_u8((uint8x16_t)picks)),
                              vtbl4_u8(table, vget_high_u8((uint8x16_t)picks)));
#endif
}

#ifndef __aarch64__
#define HAS_ROW_PICKS
#define PICK_STRIP \
    "ldr r0, [%[offsets]], #4\n" \
    "vld1.8 {d20, d21}, [%[picks]]!\n" \
    "add r0, r0, %[line]\n" \
    "vld1.8 {d16-d19}, [r0]\n" \
    "vtbl.8 d20, {d16-d19}, d20\n" \
    "vtbl.8 d21, {d16-d19}, d21\n" \
    "vst1.8 {d20, d21}, [%[to]]!\n"

KWR_INLINE void pick_row(uint8_t *to, const uint8_t *line, const int32_t *offsets,
                         const uint8_t *picks, int32_t strips) {
    __asm__ volatile(
        "1: subs %[strips], %[strips], #2\n" PICK_STRIP PICK_STRIP "bne 1b"
        : [to] "+&r"(to), [offsets] "+&r"(offsets), [picks] "+&r"(picks), [strips] "+&r"(strips)
        : [line] "r"(line)
        : "r0", "q8", "q9", "q10", "cc", "memory");
}

#define HAS_CELL_FETCH
/* In assembly for the reason that look_up is. It takes nearly all registers, so it is no inline. */
#define FETCH_FOUR \
    "ldm %[indices]!, {r0-r3}\n" \
    "ldm %[texels], {r4, r5, r8, r10}\n" \
    "ldr r0, [%[cells], r0, lsl #2]\n" \
    "ldr r1, [%[cells], r1, lsl #2]\n" \
    "ldr r2, [%[cells], r2, lsl #2]\n" \
    "ldr r3, [%[cells], r3, lsl #2]\n" \
    "ldr r0, [r0, r4, lsl #2]\n" \
    "ldr r1, [r1, r5, lsl #2]\n" \
    "ldr r2, [r2, r8, lsl #2]\n" \
    "ldr r3, [r3, r10, lsl #2]\n" \
    "stm %[texels]!, {r0-r3}\n"

static __attribute__((noinline)) void fetch_cells(uint32_t *texels, const uint32_t *indices,
                                                  int32_t count, const uintptr_t *cells) {
    const uint32_t *end = texels + count;
    __asm__ volatile("1:\n" FETCH_FOUR FETCH_FOUR "cmp %[texels], %[end]\n"
                     "bne 1b"
                     : [texels] "+&r"(texels), [indices] "+&r"(indices)
                     : [cells] "r"(cells), [end] "r"(end)
                     : "r0", "r1", "r2", "r3", "r4", "r5", "r8", "r10", "cc", "memory");
}
#endif

KWR_INLINE block spread_bytes(const uint8_t *from) {
    uint8x8_t bytes = vld1_u8(from);
    return (block){bytes, bytes, bytes, bytes};
}

KWR_INLINE void store_alphas(uint8_t *to, block pixels) { vst1_u8(to, pixels.alpha); }

KWR_INLINE block with_alphas(block colors, block other) {
    return (block){colors.blue, colors.green, colors.red, other.alpha};
}

#define HAS_NARROW_CUT
KWR_INLINE void cut_565(void *to, block pixels) {
    uint16x8_t opaque = vreinterpretq_u16_s16(vmovl_s8(vreinterpret_s8_u8(pixels.alpha)));
    vst1q_u16(to, vbslq_u16(opaque, pack_565(pixels), vld1q_u16(to)));
}

/* Weights are lanes of one register, as nine registers of them would not fit. */
KWR_INLINE int32x4_t weigh_half(int32x4_t sum, int16x4_t blue, int16x4_t green, int16x4_t red,
                                int16x4_t weights) {
    return vmlal_lane_s16(vmlal_lane_s16(vmlal_lane_s16(sum, blue, weights, 0), green, weights, 1),
                          red, weights, 2);
}

KWR_INLINE uint8x8_t weigh(const int16x8_t channels[3], const int16_t row[4], int32_t constant) {
    int16x4_t weights = vld1_s16(row);
    int32x4_t low = weigh_half(vdupq_n_s32(constant), vget_low_s16(channels[0]),
                               vget_low_s16(channels[1]), vget_low_s16(channels[2]), weights);
    int32x4_t high = weigh_half(vdupq_n_s32(constant), vget_high_s16(channels[0]),
                                vget_high_s16(channels[1]), vget_high_s16(channels[2]), weights);
    return vqmovn_u16(
        vcombine_u16(vqshrun_n_s32(low, KWR_MATRIX_BITS), vqshrun_n_s32(high, KWR_MATRIX_BITS)));
}

KWR_INLINE block mix_channels(block pixels, const kwr_channel_matrix *by) {
    const int16x8_t channels[3] = {vreinterpretq_s16_u16(vmovl_u8(pixels.blue)),
                                   vreinterpretq_s16_u16(vmovl_u8(pixels.green)),
                                   vreinterpretq_s16_u16(vmovl_u8(pixels.red))};
    return (block){weigh(channels, by->weights[0], by->constants[0]),
                   weigh(channels, by->weights[1], by->constants[1]),
                   weigh(channels, by->weights[2], by->constants[2]), pixels.alpha};
}

typedef struct sums {
    uint16x8_t low, high;
} sums;

KWR_INLINE sums sums_of(int32_t value) {
    return (sums){vdupq_n_u16((uint16_t)value), vdupq_n_u16((uint16_t)value)};
}

KWR_INLINE sums add_bytes(sums total, const uint8_t *from) {
    uint8x16_t bytes = vld1q_u8(from);
    return (sums){vaddw_u8(total.low, vget_low_u8(bytes)),
                  vaddw_u8(total.high, vget_high_u8(bytes))};
}

KWR_INLINE sums take_bytes(sums total, const uint8_t *from) {
    uint8x16_t bytes = vld1q_u8(from);
    return (sums){vsubw_u8(total.low, vget_low_u8(bytes)),
                  vsubw_u8(total.high, vget_high_u8(bytes))};
}

/* NEON's high half of a product is doubled, and the narrowing halves it again. */
KWR_INLINE uint8x8_t means_of(uint16x8_t total, int32_t reciprocal) {
    int16x8_t doubled = vqdmulhq_n_s16(vreinterpretq_s16_u16(total), (int16_t)reciprocal);
    return vshrn_n_u16(vreinterpretq_u16_s16(doubled), 1);
}

KWR_INLINE void store_means(uint8_t *to, sums total, int32_t reciprocal) {
    vst1q_u8(to, vcombine_u8(means_of(total.low, reciprocal), means_of(total.high, reciprocal)));
}

#include "raster/neon_small_quads.h"
#include "raster/simd/quads.h"
#include "raster/simd/sampling.h"

#include "raster/simd/filters.h"

#include "raster/instances.h"

kwr_kernels kwr_neon_kernels(kwr_format format) {
    return kernels_for(format, &sampling_kernels, &filter_kernels);
}
#endif

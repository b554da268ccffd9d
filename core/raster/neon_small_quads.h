/* Small turned sprites in NEON, whose rows are so short that finding exact spans and masking their
 * ends costs as much as the pixels do.
 *
 * The picture is first copied, tinted, with a clear column and row after its last. Coordinates that
 * leave it either way are clamped to those, so a span may be too long and needs no mask. Places,
 * texels and blending then each have a loop of their own, which fits in the registers. */
#ifndef KWR_RASTER_NEON_SMALL_QUADS_H
#define KWR_RASTER_NEON_SMALL_QUADS_H

#include "raster/simd/blits.h"

enum { SMALL_SIDE = 32, SMALL_PITCH = SMALL_SIDE + 1, EDGE_BITS = 12, SMALL_BLOCKS = 64 };

/* A slab's ends in columns, with EDGE_BITS of fraction: never too close, and ready to round down.
 */
typedef struct loose_slab {
    int32_t first, length, step;
} loose_slab;

KWR_INLINE bool loosen(const kwr_slab *slab, int32_t rows, loose_slab *out) {
    /* With these limits a row's error is under two units, and no lane that a span overruns by can
     * wrap round into the picture. */
    if (slab->across < 1 << 14 || slab->across >= 1 << 28 || slab->columns >= 1 << 17 ||
        !kwr_within(slab->first, 1 << 17) || !kwr_within(slab->first_step, 1 << 10))
        return false;

    const int dropped = kwr_max(kwr_highest_bit(slab->across) - 18, 0), slack = 2 * rows + 8;
    const uint32_t across = slab->across >> dropped;
#define FRACTION(rest) (int32_t)(((uint32_t)(rest) >> dropped << EDGE_BITS) / across)
    const int32_t one = 1 << EDGE_BITS;
    *out = (loose_slab){slab->first * one - FRACTION(slab->rest >> 32) - slack + one - 1,
                        (int32_t)slab->columns * one + FRACTION(slab->spare) + 2 * slack,
                        slab->first_step * one + FRACTION(slab->rest_step >> 32)};
#undef FRACTION
    return true;
}

KWR_INLINE void copy_with_border(uint32_t *to, const kwr_quad *quad, const brush *with) {
    const uint32_t *from = quad->pixels;
    const ptrdiff_t width = quad->width, last = width - BLOCK;
    for (ptrdiff_t x = 0;; x = x + BLOCK < last ? x + BLOCK : last) {
        uint32_t *column = to + x;
        const uint32_t *source = from + x;
        for (int32_t y = quad->height; y; y--, column += SMALL_PITCH, source += quad->pitch) {
            block texels = load_32(source);
            store_32(column, with->step == STEP_OVER ? texels : tinted(texels, with->tint));
        }
        if (x == last) break;
    }
    for (ptrdiff_t y = 0; y < quad->height; y++) to[y * SMALL_PITCH + width] = 0;
    memset(to + quad->height * SMALL_PITCH, 0, SMALL_PITCH * sizeof *to);
}

/* Blocks whose places are known, and which wait for their texels. */
typedef struct waiting_blocks {
    uint32_t texels[SMALL_BLOCKS * BLOCK]; /* First their offsets, in bytes. */
    uint8_t *targets[SMALL_BLOCKS];
} waiting_blocks;

KWR_INLINE uint8x16_t over_sixteen(uint8x16_t source, uint8x16_t under, uint8x16_t left) {
    return vqaddq_u8(source, vcombine_u8(product(vget_low_u8(under), vget_low_u8(left)),
                                         product(vget_high_u8(under), vget_high_u8(left))));
}

/* Two blocks at once, as all but the products then take half the instructions. */
KWR_INLINE void blend_pair_565(uint8_t *first, uint8_t *second, const uint32_t *texels) {
    uint8x16x4_t source = vld4q_u8((const uint8_t *)texels);
    uint8x16x2_t bytes = vuzpq_u8(vld1q_u8(first), vld1q_u8(second));
    uint8x16_t low = bytes.val[0], high = bytes.val[1], left = vmvnq_u8(source.val[3]);
    uint8x16_t blue = vshlq_n_u8(low, 3), green = vsriq_n_u8(vshlq_n_u8(high, 5), low, 3);

    blue = over_sixteen(source.val[0], vsriq_n_u8(blue, blue, 5), left);
    green = over_sixteen(source.val[1], vsriq_n_u8(green, green, 6), left);
    uint8x16_t red = over_sixteen(source.val[2], vsriq_n_u8(high, high, 5), left);

    bytes = vzipq_u8(vsriq_n_u8(vshlq_n_u8(green, 3), blue, 3), vsriq_n_u8(red, green, 5));
    vst1q_u8(first, bytes.val[0]);
    vst1q_u8(second, bytes.val[1]);
}

KWR_INLINE void blend_waiting(waiting_blocks *all, int32_t count, const uint32_t *picture,
                              kwr_format format) {
    kwr_gather((uint8_t *)all->texels, (const uint8_t *)picture, (const int32_t *)all->texels,
               count * BLOCK, 4);
    const uint32_t *texels = all->texels;
    uint8_t **to = all->targets;
    for (; format == KWR_RGB565 && count >= 2; count -= 2, to += 2, texels += 2 * BLOCK)
        blend_pair_565(to[0], to[1], texels);
    for (; count; count--, to++, texels += BLOCK)
        paint_colors(*to, load_32(texels), &(brush){.step = STEP_OVER, .format = format});
}

/* The upper 16 bits of a coordinate hold its whole texels, and a negative one is large there. */
KWR_INLINE uint16x8_t clamped_texels(uint32x4_t at, uint32x4_t half, int16x8_t shift,
                                     uint16x8_t side) {
    return vminq_u16(vshlq_u16(vcombine_u16(vshrn_n_u32(at, 16), vaddhn_u32(at, half)), shift),
                     side);
}

typedef struct loose_span {
    uint32_t u, v;  /* At its first pixel. */
    int32_t offset; /* Of that pixel from the walk's first, in bytes. */
    int32_t count;  /* Zero or less if the row misses the picture. */
} loose_span;

/* Four rows' values of a coordinate, in a span's units, and then those of the next four. */
typedef struct row_starts {
    uint64x2_t upper, lower, down;
} row_starts;

KWR_INLINE row_starts row_starts_of(uint64_t start, int64_t down, int shift) {
    uint64_t first = start << shift, each = (uint64_t)down << shift;
    uint64x2_t upper = {first, first + each};
    return (row_starts){upper, vaddq_u64(upper, vdupq_n_u64(2 * each)), vdupq_n_u64(4 * each)};
}

KWR_INLINE int32x4_t take_starts(row_starts *rows, int32x4_t columns, uint32_t across) {
    uint32x4_t starts = vcombine_u32(vshrn_n_u64(rows->upper, 32), vshrn_n_u64(rows->lower, 32));
    rows->upper = vaddq_u64(rows->upper, rows->down);
    rows->lower = vaddq_u64(rows->lower, rows->down);
    return vreinterpretq_s32_u32(vmlaq_n_u32(starts, vreinterpretq_u32_s32(columns), across));
}

/* Four rows at a time. Gives false if the picture may reach past the quad's bounds, which then cut
 * it: no lane may overrun those. */
static __attribute__((noinline)) bool find_loose_spans(const kwr_walk *walk,
                                                       const loose_slab slabs[2], loose_span *out) {
    row_starts u = row_starts_of(walk->u, walk->quad->u.down, walk->shift);
    row_starts v = row_starts_of(walk->v, walk->quad->v.down, walk->shift);
    const loose_slab by_u = slabs[0], by_v = slabs[1];
    const int32_t pitch = (int32_t)walk->pitch, bytes = walk->bytes;
    const uint32_t u_step = walk->u_step, v_step = walk->v_step;
    int32x4_t rows = {0, 1, 2, 3}, farthest = vdupq_n_s32(0);
    for (const loose_span *last = out + walk->rows; out < last;
         out += 4, rows = vaddq_s32(rows, vdupq_n_s32(4))) {
        int32x4_t u_first = vmlsq_n_s32(vdupq_n_s32(by_u.first), rows, by_u.step);
        int32x4_t v_first = vmlsq_n_s32(vdupq_n_s32(by_v.first), rows, by_v.step);
        int32x4_t first =
            vmaxq_s32(vshrq_n_s32(vmaxq_s32(u_first, v_first), EDGE_BITS), vdupq_n_s32(0));
        int32x4_t end = vshrq_n_s32(vminq_s32(vaddq_s32(u_first, vdupq_n_s32(by_u.length)),
                                              vaddq_s32(v_first, vdupq_n_s32(by_v.length))),
                                    EDGE_BITS);
        farthest =
            vmaxq_s32(farthest, vandq_s32(end, vreinterpretq_s32_u32(vcgtq_s32(end, first))));
        vst4q_s32((int32_t *)out,
                  ((int32x4x4_t){{take_starts(&u, first, u_step), take_starts(&v, first, v_step),
                                  vmlaq_n_s32(vmulq_n_s32(rows, pitch), first, bytes),
                                  vsubq_s32(end, first)}}));
    }
    return !any_bits((words)vcgtq_s32(farthest, vdupq_n_s32(walk->width)));
}

/* Lists the blocks of as many spans as surely fit, and gives how many blocks that is. */
static __attribute__((noinline)) int32_t place_blocks(const kwr_walk *walk, const loose_span **next,
                                                      const loose_span *end, waiting_blocks *all) {
    const uint32x4_t lanes = {0, 1, 2, 3};
    const uint32x4_t u_lanes = vmulq_n_u32(lanes, walk->u_step),
                     u_half = vdupq_n_u32(4 * walk->u_step);
    const uint32x4_t v_lanes = vmulq_n_u32(lanes, walk->v_step),
                     v_half = vdupq_n_u32(4 * walk->v_step);
    const uint32x4_t u_block = vaddq_u32(u_half, u_half), v_block = vaddq_u32(v_half, v_half);
    const int16x8_t shift = vdupq_n_s16((int16_t)(16 - walk->shift));
    const uint16x8_t width = vdupq_n_u16((uint16_t)walk->quad->width);
    const uint16x8_t height = vdupq_n_u16((uint16_t)walk->quad->height);
    const ptrdiff_t block_bytes = BLOCK * walk->bytes;

    uint8_t *const corner = walk->row, **target = all->targets;
    uint32_t *offsets = all->texels;
    const loose_span *span = *next;
    for (; span < end && target <= all->targets + SMALL_BLOCKS - KWR_SMALL_WALK / BLOCK; span++) {
        int32_t count = span->count;
        if (count <= 0) continue;
        uint8_t *to = corner + span->offset;
        uint32x4_t u = vaddq_u32(vld1q_dup_u32(&span->u), u_lanes),
                   v = vaddq_u32(vld1q_dup_u32(&span->v), v_lanes);
#pragma GCC unroll 1
        do {
            uint16x8_t texels = vmlaq_n_u16(clamped_texels(u, u_half, shift, width),
                                            clamped_texels(v, v_half, shift, height), SMALL_PITCH);
            vst1q_u32(offsets, vshll_n_u16(vget_low_u16(texels), 2));
            vst1q_u32(offsets + 4, vshll_n_u16(vget_high_u16(texels), 2));
            *target++ = to;
            u = vaddq_u32(u, u_block), v = vaddq_u32(v, v_block);
            offsets += BLOCK, to += block_bytes, count -= BLOCK;
        } while (count > 0);
    }
    *next = span;
    return (int32_t)(target - all->targets);
}

#define HAS_SMALL_QUADS
/* For a walk whose spans have been started, with a block of room after it. False if it is no such
 * quad. The blend is normal. */
KWR_INLINE bool paint_small(kwr_walk *walk, const kwr_quad *quad, const brush *with) {
    loose_slab slabs[2];
    if (quad->width < BLOCK || quad->width > SMALL_SIDE || quad->height > SMALL_SIDE ||
        walk->width > KWR_SMALL_WALK || walk->rows > KWR_SMALL_WALK ||
        4 * walk->width * walk->rows < quad->width * quad->height || !walk->has_slabs ||
        !loosen(&walk->slabs[0], walk->rows, &slabs[0]) ||
        !loosen(&walk->slabs[1], walk->rows, &slabs[1]))
        return false;

    loose_span spans[KWR_SMALL_WALK];
    if (!kwr_within(walk->pitch, 1 << 24) || !find_loose_spans(walk, slabs, spans)) return false;

    uint32_t picture[SMALL_PITCH * SMALL_PITCH];
    waiting_blocks waiting;
    copy_with_border(picture, quad, with);
    for (const loose_span *next = spans, *end = next + walk->rows; next < end;)
        blend_waiting(&waiting, place_blocks(walk, &next, end, &waiting), picture, with->format);
    return true;
}

#endif

/* The SIMD sets' loops for quads. Besides what simd_blits.h lists, a set's file defines:
 *
 *   sampler, sampler_of   the steps of a walk, for each pixel of a block
 *   places, locate        where a block's texels are; those past a count are to be clear
 *   fetch                 those texels */
#ifndef KWR_RASTER_SIMD_QUADS_H
#define KWR_RASTER_SIMD_QUADS_H

#include "raster/simd_blits.h"

/* A clear texel changes nothing in any blend mode. So the last block of a span is painted whole,
 * unless it would reach out of the clip; then `blend_part` takes it. */
KWR_INLINE void paint_turned(kwr_walk *shared, const kwr_quad *quad, const brush *with,
                             int32_t room, kwr_row_blender blend_part) {
    kwr_walk walk = *shared; /* A copy, which stores to the target cannot alias. */
    int bytes = target_bytes(with);
    sampler steps = sampler_of(&walk, quad->pitch);
    const uint32_t *picture = quad->pixels;
    bool near_edge = walk.width + BLOCK > room;
    for (kwr_span span; kwr_next_span(&walk, bytes, &span);) {
        for (;; span.to += BLOCK * bytes) {
            uint32_t texels[BLOCK];
            fetch(texels, picture, locate(&steps, span.u, span.v, span.count));
            if (KWR_UNLIKELY(near_edge && span.count < BLOCK)) {
                uint32_t part[BLOCK];
                copy_bytes(part, texels, 32);
                blend_part(span.to, part, span.count, with->color, with->blend);
                break;
            }
            paint_block(span.to, texels, with);
            if ((span.count -= BLOCK) <= 0) break;
            span.u += BLOCK * walk.u_step;
            span.v += BLOCK * walk.v_step;
        }
    }
}

/* A strip of an upright quad, a block wide, has its texels at the same places in every line. */
KWR_INLINE void paint_strip(kwr_walk walk, const kwr_quad *quad, const brush *with, int32_t x,
                            int32_t count, kwr_row_blender blend_part) {
    sampler steps = sampler_of(&walk, 0);
    uint32_t u = (uint32_t)(walk.u >> (32 - walk.shift)) + (uint32_t)x * walk.u_step;
    places where = locate(&steps, u, 0, count);
    const uint32_t *picture = quad->pixels;
    ptrdiff_t pitch = quad->pitch;
    uint8_t *to = walk.row + x * target_bytes(with);
    for (;;) {
        uint32_t texels[BLOCK], line = (uint32_t)(walk.v >> 32);
        fetch(texels, picture + (ptrdiff_t)line * pitch, where);
        do {
            if (blend_part) blend_part(to, texels, count, with->color, with->blend);
            else paint_block(to, texels, with);
            if (--walk.rows == 0) return;
            to += walk.pitch;
            walk.v += walk.v_down;
        } while ((uint32_t)(walk.v >> 32) == line);
    }
}

KWR_INLINE void paint_upright(const kwr_walk *walk, const kwr_quad *quad, const brush *with,
                              int32_t room, kwr_row_blender blend_part) {
    bool overlaps = with->step < STEP_OVER;
    for (int32_t x = 0; x < walk->width; x += BLOCK) {
        if (overlaps) x = kwr_min(x, walk->width - BLOCK);
        int32_t count = kwr_min(walk->width - x, BLOCK);
        if (overlaps || x + BLOCK <= room) paint_strip(*walk, quad, with, x, count, NULL);
        else paint_strip(*walk, quad, with, x, count, blend_part);
    }
}

KWR_INLINE void paint_quad(kwr_walk *walk, const kwr_quad *quad, step what, kwr_format format,
                           kwr_blend blend, int32_t room, kwr_row_blender blend_part) {
    brush with = brush_of(what, format, blend, kwr_premultiply(quad->colors[0]));
    if (what < STEP_OVER || kwr_quad_upright(quad))
        paint_upright(walk, quad, &with, room, blend_part);
    else paint_turned(walk, quad, &with, room, blend_part);
}

KWR_INLINE void quad_list(const kwr_surface *surface, const kwr_quad *quads, uint32_t count,
                          kwr_blend blend, kwr_format format, kwr_row_blender blend_part) {
    int bytes = kwr_pixel_bytes(format);
    for (const kwr_quad *quad = quads; quad < quads + count; quad++) {
        if (quad->palette || quad->tint_mode != KWR_TINT_MULTIPLY ||
            quad->flags & KWR_QUAD_CORNERS) {
            kwr_draw_any_quad(surface, quad, blend, bytes, blend_part);
            continue;
        }
        kwr_walk walk;
        bool upright = kwr_quad_upright(quad);
        if (!(upright ? kwr_walk_start_upright : kwr_walk_start)(&walk, surface, quad, bytes))
            continue;
        int32_t room = surface->clip.right - walk.left;
        if (blend != KWR_BLEND_NORMAL)
            paint_quad(&walk, quad, STEP_TINT_BLEND, format, blend, room, blend_part);
        else if (quad->colors[0] != 0xffffffff)
            paint_quad(&walk, quad, STEP_TINT_OVER, format, blend, room, blend_part);
        else if (upright && quad->flags & KWR_QUAD_OPAQUE && walk.width >= BLOCK)
            paint_quad(&walk, quad, STEP_CONVERT, format, blend, room, blend_part);
        else paint_quad(&walk, quad, STEP_OVER, format, blend, room, blend_part);
    }
}

#endif

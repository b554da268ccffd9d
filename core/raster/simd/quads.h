/* The SIMD sets' loops for quads. Besides what blits.h lists, a set's file defines:
 *
 *   sampler, sampler_of   the steps of a walk, for each pixel of a block
 *   cursor, cursor_at     a block's texel coordinates, and how much is left of its span
 *   advance               the cursor of the next block
 *   places, locate        where a block's texels are
 *   fetch                 those texels, and clear ones past the end of the span
 *   edges, edges_of       with HAS_LANE_TESTS: the picture's size, in a span's units
 *   inside, any_left      a cursor less its lanes outside those, and whether it has any
 *   paint_small           with HAS_SMALL_QUADS: a way of its own for small turned quads
 *   window, window_on     with HAS_WINDOWS: places in a line that a few whole loads reach, if any
 * do gather                those texels, as fetch gives them but in memory */
#ifndef KWR_RASTER_SIMD_QUADS_H
#define KWR_RASTER_SIMD_QUADS_H

#include "raster/simd/blits.h"

KWR_INLINE void paint_part(uint8_t *to, block texels, int32_t count, const brush *with,
                           kwr_row_blender blend_part) {
    uint32_t colors[BLOCK];
    store_32(colors, texels);
    blend_part(to, colors, count, with->color, with->blend);
}

/* A clear texel changes nothing in any blend mode. So the last block of a span is painted whole,
 * unless it would reach out of the clip; then `blend_part` takes it. */
KWR_INLINE void paint_turned(kwr_walk *walk, const kwr_quad *quad, const brush *with, int32_t room,
                             kwr_row_blender blend_part) {
    kwr_walk_start_spans(walk);
#ifdef HAS_SMALL_QUADS
    if (with->step != STEP_TINT_BLEND && walk->width + BLOCK <= room &&
        paint_small(walk, quad, with))
        return;
#endif
    sampler steps = sampler_of(walk, quad->pitch);
    const uint32_t *picture = quad->pixels;
    int32_t least_painted = walk->width + BLOCK > room ? BLOCK : 1;
    while (walk->rows) {
        kwr_pixel_span spans[KWR_SPAN_ROWS];
        kwr_pixel_span *end = spans + kwr_walk_spans(walk, spans);
        for (kwr_pixel_span *span = spans; span < end; span++) {
            uint8_t *to = span->to;
            cursor at = cursor_at(&steps, span->u, span->v, span->count);
            for (int32_t count = span->count; count >= least_painted; count -= BLOCK) {
                paint_colors(to, fetch(picture, locate(&steps, at)), with);
                to += BLOCK * target_bytes(with);
                at = advance(&steps, at);
            }
        }
        for (kwr_pixel_span *span = spans; least_painted == BLOCK && span < end; span++) {
            uint32_t done = (uint32_t)span->count & ~(BLOCK - 1U);
            int32_t rest = span->count % BLOCK;
            if (!rest) continue;
            cursor at = cursor_at(&steps, span->u + done * walk->u_step,
                                  span->v + done * walk->v_step, rest);
            paint_part(span->to + (int32_t)done * target_bytes(with),
                       fetch(picture, locate(&steps, at)), rest, with, blend_part);
        }
    }
}

#ifdef HAS_LANE_TESTS
/* For a small quad, testing every pixel of its bounds costs less than finding its spans. */
KWR_INLINE void paint_box(const kwr_walk *walk, const kwr_quad *quad, const brush *with) {
    sampler steps = sampler_of(walk, quad->pitch);
    edges last =
        edges_of((uint32_t)quad->width << walk->shift, (uint32_t)quad->height << walk->shift);
    const uint32_t *picture = quad->pixels;
    uint64_t u = walk->u << walk->shift, u_down = (uint64_t)quad->u.down << walk->shift;
    uint64_t v = walk->v << walk->shift, v_down = (uint64_t)quad->v.down << walk->shift;
    ptrdiff_t pitch = walk->pitch;
    int32_t width = walk->width;
    uint8_t *row = walk->row;
    /* Places first, and then texels: two short chains of results keep a CPU busier than one. */
    enum { MOST = 64 };
    places found[MOST];
    uint8_t *targets[MOST];
    for (int32_t rows = walk->rows; rows;) {
        size_t count = 0;
        for (; rows && count <= MOST - KWR_SMALL_WALK / BLOCK;
             rows--, row += pitch, u += u_down, v += v_down) {
            cursor at = cursor_at(&steps, (uint32_t)(u >> 32), (uint32_t)(v >> 32), width);
            for (ptrdiff_t x = 0; x < width; x += BLOCK, at = advance(&steps, at)) {
                cursor within = inside(at, last);
                found[count] = locate(&steps, within);
                targets[count] = row + x * target_bytes(with);
                count += any_left(within);
            }
        }
        for (size_t i = 0; i < count; i++) paint_colors(targets[i], fetch(picture, found[i]), with);
    }
}
#endif

#ifdef HAS_WINDOWS
KWR_INLINE void paint_through(window near, const kwr_walk *walk, const kwr_quad *quad,
                              const brush *with, uint8_t *to) {
    const uint32_t *picture = quad->pixels;
    ptrdiff_t pitch = quad->pitch, to_pitch = walk->pitch;
    uint64_t v = walk->v, down = (uint64_t)quad->v.down;
    for (int32_t rows = walk->rows; rows; rows--, to += to_pitch, v += down) {
        uint32_t texels[BLOCK];
        gather(texels, picture + (ptrdiff_t)(v >> 32) * pitch, near);
        if (with->step == STEP_CONVERT && with->format != KWR_RGB565) copy_bytes(to, texels, 32);
        else paint_block(to, texels, with);
    }
}
#endif

/* A strip of an upright quad, a block wide, has its texels at the same places in every line. */
KWR_INLINE void paint_strip(const kwr_walk *walk, const kwr_quad *quad, const brush *with,
                            int32_t x, int32_t count, kwr_row_blender blend_part) {
    sampler steps = sampler_of(walk, 0);
    uint32_t u = kwr_walk_narrow(walk, walk->u) + (uint32_t)x * walk->u_step;
    places where = locate(&steps, cursor_at(&steps, u, 0, count));
    const uint32_t *picture = quad->pixels;
    ptrdiff_t pitch = quad->pitch, to_pitch = walk->pitch;
    uint64_t v = walk->v, down = (uint64_t)quad->v.down;
    uint8_t *to = walk->row + x * target_bytes(with);
#ifdef HAS_WINDOWS
    window near;
    if (!blend_part && (with->step == STEP_CONVERT || with->step == STEP_OVER) &&
        window_on(&where, count, quad->width, &near)) {
        paint_through(near, walk, quad, with, to);
        return;
    }
#endif
    for (int32_t rows = walk->rows;;) {
        uint32_t line = (uint32_t)(v >> 32);
        block texels = fetch(picture + (ptrdiff_t)line * pitch, where);
        do {
            if (blend_part) paint_part(to, texels, count, with, blend_part);
            else paint_colors(to, texels, with);
            if (--rows == 0) return;
            to += to_pitch;
            v += down;
        } while ((uint32_t)(v >> 32) == line);
    }
}

KWR_INLINE void paint_upright(const kwr_walk *walk, const kwr_quad *quad, const brush *with,
                              int32_t room, kwr_row_blender blend_part) {
    bool overlaps = with->step < STEP_OVER;
    for (int32_t x = 0; x < walk->width; x += BLOCK) {
        if (overlaps) x = kwr_min(x, walk->width - BLOCK);
        int32_t count = kwr_min(walk->width - x, BLOCK);
        if (overlaps || x + BLOCK <= room) paint_strip(walk, quad, with, x, count, NULL);
        else paint_strip(walk, quad, with, x, count, blend_part);
    }
}

KWR_INLINE void paint_quad(kwr_walk *walk, const kwr_quad *quad, step what, kwr_format format,
                           kwr_blend blend, int32_t room, kwr_row_blender blend_part) {
    brush with = brush_of(what, format, blend, kwr_tint_factors(quad->colors[0]));
    if (what < STEP_OVER || kwr_quad_upright(quad))
        paint_upright(walk, quad, &with, room, blend_part);
#ifdef HAS_LANE_TESTS
    else if (walk->width + BLOCK <= room && kwr_walk_is_small(walk)) paint_box(walk, quad, &with);
#endif
    else paint_turned(walk, quad, &with, room, blend_part);
}

KWR_INLINE void quad_list(const kwr_pixel_surface *surface, const kwr_quad *quads, uint32_t count,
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

/* Which pixels a blit or a quad covers within a clip, and where in its picture they are. */
#ifndef KWR_RASTER_WALK_H
#define KWR_RASTER_WALK_H

#include "base/number.h"
#include "raster/raster.h"

/* A rectangle of the target, and for a blit the source pixel at its top left. */
typedef struct kwr_patch {
    uint8_t *to;
    const uint8_t *from;
    int32_t width, height;
} kwr_patch;

/* False if none of the blit shows. */
KWR_INLINE bool kwr_clip_blit(const kwr_surface *surface, const kwr_blit_shape *shape,
                              const kwr_blit *blit, int to_bytes, int from_bytes, kwr_patch *out) {
    kwr_bounds clip = surface->clip;
    int32_t left = kwr_max(blit->x, clip.left), top = kwr_max(blit->y, clip.top);
    out->width = kwr_min(blit->x + shape->width, clip.right) - left;
    out->height = kwr_min(blit->y + shape->height, clip.bottom) - top;
    if (out->width <= 0 || out->height <= 0) return false;
    out->to = surface->pixels + (top - clip.top) * surface->pitch + (left - clip.left) * to_bytes;
    out->from = (const uint8_t *)blit->pixels +
                ((ptrdiff_t)(top - blit->y) * shape->pitch + (left - blit->x)) * from_bytes;
    return true;
}

/* Pixels of one row, and the texel coordinates of the first. */
typedef struct kwr_span {
    uint8_t *to;
    int32_t count;
    uint32_t u, v;
} kwr_span;

/* The columns in which one texel coordinate is inside the picture. They move from row to row as in
 * Bresenham's line, a quotient and a remainder at a time, so they are exact. */
typedef struct kwr_slab {
    int64_t first, first_step; /* A column, from the clipped bounds' left. */
    uint64_t rest, rest_step;  /* How far the coordinate is into the picture there. */
    uint64_t across;           /* Zero if a row is all inside or all outside. */
    uint64_t columns, spare;   /* The picture's side divided by `across`, and what is left. */
} kwr_slab;

typedef struct kwr_walk {
    uint8_t *row; /* The next row's pixel at the clipped bounds' left. */
    ptrdiff_t pitch;
    int32_t left, width, rows;
    uint64_t u, v, u_down, v_down; /* At that pixel, with 32 fraction bits. */
    int shift;                     /* The fraction bits of spans, and of these two steps. */
    uint32_t u_step, v_step;
    kwr_slab slabs[2];
} kwr_walk;

static inline bool kwr_quad_upright(const kwr_quad *quad) {
    return quad->u.down == 0 && quad->v.across == 0;
}

/* Whether texels go to the blend as they are. */
static inline bool kwr_quad_untinted(const kwr_quad *quad) {
    return quad->colors[0] == 0xffffffff && quad->tint_mode == KWR_TINT_MULTIPLY &&
           !(quad->flags & KWR_QUAD_CORNERS);
}

/* Starts on any quad, for kwr_next_span. False if its bounds miss the clip. */
bool kwr_walk_start(kwr_walk *walk, const kwr_surface *surface, const kwr_quad *quad, int bytes);
/* Starts on an upright quad, with no division. All of the walk's rectangle is then inside the
 * picture, and kwr_next_row gives its rows. False if nothing shows. */
bool kwr_walk_start_upright(kwr_walk *walk, const kwr_surface *surface, const kwr_quad *quad,
                            int bytes);

/* Call it once for each of walk->rows. */
KWR_INLINE kwr_span kwr_next_row(kwr_walk *walk) {
    kwr_span span = {walk->row, walk->width, (uint32_t)(walk->u >> (32 - walk->shift)),
                     (uint32_t)(walk->v >> (32 - walk->shift))};
    if (--walk->rows) walk->row += walk->pitch;
    walk->u += walk->u_down;
    walk->v += walk->v_down;
    return span;
}

KWR_INLINE void kwr_slab_narrow(kwr_slab *slab, int64_t *first, int64_t *end) {
    if (KWR_UNLIKELY(!slab->across)) {
        if (slab->rest >= slab->spare) *end = 0;
        slab->rest += slab->rest_step;
        return;
    }
    *first = kwr_max64(*first, slab->first);
    *end = kwr_min64(*end, slab->first + (int64_t)slab->columns + (slab->rest < slab->spare));
    slab->rest += slab->rest_step;
    bool carry = slab->rest >= slab->across;
    slab->rest -= slab->across & (0 - (uint64_t)carry);
    slab->first -= slab->first_step + carry;
}

/* The next row's pixels that show the picture. False when there are no more. */
KWR_INLINE bool kwr_next_span(kwr_walk *walk, int bytes, kwr_span *span) {
    while (walk->rows) {
        int64_t first = 0, end = walk->width;
        kwr_slab_narrow(&walk->slabs[0], &first, &end);
        kwr_slab_narrow(&walk->slabs[1], &first, &end);
        *span = kwr_next_row(walk);
        if (first >= end) continue;
        span->to += (int32_t)first * bytes;
        span->count = (int32_t)(end - first);
        span->u += (uint32_t)first * walk->u_step;
        span->v += (uint32_t)first * walk->v_step;
        return true;
    }
    return false;
}

#endif

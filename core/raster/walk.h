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
KWR_INLINE bool kwr_clip_blit(const kwr_pixel_surface *surface, const kwr_blit_shape *shape,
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
typedef struct kwr_pixel_span {
    uint8_t *to;
    int32_t count;
    uint32_t u, v;
} kwr_pixel_span;

/* The columns in which one texel coordinate is inside the picture. They move from row to row as in
 * Bresenham's line, a quotient and a remainder at a time, so they are exact. */
typedef struct kwr_slab {
    int32_t first, first_step; /* A column, from the clipped bounds' left. */
    /* How far the coordinate is into the picture there. The upper halves are in a span's units. */
    uint64_t rest, rest_step;
    uint32_t across;
    uint32_t columns, spare; /* The picture's side divided by `across`, and what is left. */
} kwr_slab;

typedef struct kwr_walk {
    const kwr_quad *quad;
    uint8_t *row; /* The next row's pixel at the clipped bounds' left. */
    ptrdiff_t pitch;
    int bytes; /* Of a pixel. */
    int32_t left, width, rows;
    uint64_t u, v; /* At that pixel, with 32 fraction bits. */
    int shift;     /* The fraction bits of spans, and of these two steps. */
    uint32_t u_step, v_step;
    bool has_slabs; /* Without, the ends of each row are searched for. */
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

/* Starts on any quad. False if its bounds miss the clip. */
bool kwr_walk_start(kwr_walk *walk, const kwr_pixel_surface *surface, const kwr_quad *quad,
                    int bytes);
/* Starts on an upright quad, with no division. All of the walk's rectangle is then inside the
 * picture. False if nothing shows. */
bool kwr_walk_start_upright(kwr_walk *walk, const kwr_pixel_surface *surface, const kwr_quad *quad,
                            int bytes);

enum { KWR_SMALL_WALK = 64 };

/* Whether it is at most that wide, and a span's signed 32 bits hold all of its coordinates. */
bool kwr_walk_is_small(const kwr_walk *walk);

enum { KWR_SPAN_ROWS = 32 };

void kwr_walk_start_spans(kwr_walk *walk);

/* Goes down that many rows or to the last, and gives how many of them show the picture. Call it
 * while walk->rows is not zero. */
int32_t kwr_walk_spans(kwr_walk *walk, kwr_pixel_span spans[KWR_SPAN_ROWS]);

/* A coordinate of a walk as a span has it. */
static inline uint32_t kwr_walk_narrow(const kwr_walk *walk, uint64_t coordinate) {
    return (uint32_t)(coordinate >> (32 - walk->shift));
}

#endif

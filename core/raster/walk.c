/* A turned picture covers one stretch of each row: where both texel coordinates are inside it. For
 * each coordinate that is the space between two parallel edges, a slab, whose ends move by a fixed
 * amount from row to row. Following those is exact, and needs division only at the start. */
#include "raster/walk.h"

static uint64_t coordinate_at(const kwr_gradient *gradient, int32_t x, int32_t y) {
    return (uint64_t)gradient->start + (uint64_t)gradient->across * (uint32_t)x +
           (uint64_t)gradient->down * (uint32_t)y;
}

bool kwr_walk_start(kwr_walk *walk, const kwr_pixel_surface *surface, const kwr_quad *quad,
                    int bytes) {
    kwr_bounds clip = surface->clip, bounds = quad->bounds;
    int32_t left = kwr_max(bounds.left, clip.left), top = kwr_max(bounds.top, clip.top);
    walk->width = kwr_min(bounds.right, clip.right) - left;
    walk->rows = kwr_min(bounds.bottom, clip.bottom) - top;
    if (walk->width <= 0 || walk->rows <= 0 || quad->width <= 0 || quad->height <= 0) return false;
    walk->quad = quad;
    walk->bytes = bytes;
    walk->left = left;
    walk->pitch = surface->pitch;
    walk->row = surface->pixels + (top - clip.top) * surface->pitch + (left - clip.left) * bytes;
    walk->u = coordinate_at(&quad->u, left - bounds.left, top - bounds.top);
    walk->v = coordinate_at(&quad->v, left - bounds.left, top - bounds.top);
    walk->shift = kwr_quad_fraction_bits(kwr_max(quad->width, quad->height));
    walk->u_step = kwr_walk_narrow(walk, (uint64_t)quad->u.across);
    walk->v_step = kwr_walk_narrow(walk, (uint64_t)quad->v.across);
    return true;
}

/* Divides a coordinate by a step in a span's units, rounding down. Few need all 64 bits. */
static int64_t divide(uint64_t coordinate, uint32_t step, int shift, uint64_t *rest) {
    uint64_t sign = (uint64_t)((int64_t)coordinate >> 63),
             size = (coordinate ^ sign) >> (32 - shift);
    uint64_t quotient = (size >> 32 ? size / step : (uint32_t)size / step) ^ sign;
    *rest = (coordinate << shift) - ((uint64_t)((uint32_t)quotient * step) << 32);
    return (int64_t)quotient;
}

/* False if the slab's edges are too flat, or too close together, for 32 bits. */
static bool start_slab(kwr_slab *slab, uint64_t at, const kwr_gradient *gradient, int32_t side,
                       int shift) {
    uint64_t across = (uint64_t)gradient->across, down = (uint64_t)gradient->down;
    if (gradient->across < 0) { /* Mirrored, so that the coordinate rises along a row. */
        at = ((uint64_t)side << 32) - 1 - at;
        across = 0 - across;
        down = 0 - down;
    }

    across >>= 32 - shift;
    if (across < 4 || across > INT32_MAX) return false;
    uint32_t length = (uint32_t)side << shift;
    slab->across = (uint32_t)across;
    slab->columns = length / slab->across;
    slab->spare = length - slab->columns * slab->across;
    int64_t first = -divide(at, slab->across, shift, &slab->rest);
    int64_t first_step = divide(down, slab->across, shift, &slab->rest_step);
    slab->first = (int32_t)first;
    slab->first_step = (int32_t)first_step;
    return kwr_within(first, 1 << 29) && kwr_within(first_step, 1 << 13);
}

void kwr_walk_start_spans(kwr_walk *walk) {
    const kwr_quad *quad = walk->quad;
    walk->has_slabs = start_slab(&walk->slabs[0], walk->u, &quad->u, quad->width, walk->shift) &&
                      start_slab(&walk->slabs[1], walk->v, &quad->v, quad->height, walk->shift);
}

static bool stays_near(const kwr_walk *walk, uint64_t start, const kwr_gradient *gradient) {
    int64_t limit = (int64_t)1 << (63 - walk->shift), at = (int64_t)start;
    int64_t across = gradient->across * (walk->width - 1), down = gradient->down * (walk->rows - 1);
    return at + kwr_min64(across, 0) + kwr_min64(down, 0) > -limit &&
           at + kwr_max64(across, 0) + kwr_max64(down, 0) < limit;
}

bool kwr_walk_is_small(const kwr_walk *walk) {
    return walk->width <= KWR_SMALL_WALK && stays_near(walk, walk->u, &walk->quad->u) &&
           stays_near(walk, walk->v, &walk->quad->v);
}

/* Drops the steps at both ends at which a coordinate is outside the picture, and gives how many
 * went at the start. Bounds are tight as a rule, so these loops hardly run. */
static int32_t trim(uint64_t *at, uint64_t step, int32_t *count, int32_t side) {
    uint64_t length = (uint64_t)side << 32;
    int32_t dropped = 0;
    for (; *count && *at >= length; *at += step, --*count) dropped++;
    for (uint64_t last = *at + step * (uint32_t)(*count - 1); *count && last >= length;
         last -= step)
        --*count;
    return dropped;
}

bool kwr_walk_start_upright(kwr_walk *walk, const kwr_pixel_surface *surface, const kwr_quad *quad,
                            int bytes) {
    if (!kwr_walk_start(walk, surface, quad, bytes)) return false;
    int32_t columns = trim(&walk->u, (uint64_t)quad->u.across, &walk->width, quad->width);
    int32_t rows = trim(&walk->v, (uint64_t)quad->v.down, &walk->rows, quad->height);
    if (!walk->width || !walk->rows) return false;
    walk->left += columns;
    walk->row += rows * walk->pitch + columns * bytes;
    return true;
}

typedef struct columns {
    int32_t first, end;
} columns;

/* One slab at a time, which just fits the registers of a 32-bit ARM. */
static void follow_slab(kwr_slab *slab, columns *row, int32_t rows) {
    kwr_slab at = *slab;
    for (const columns *end = row + rows; row < end; row++) {
        row->first = at.first;
        row->end = at.first + (int32_t)at.columns + ((uint32_t)(at.rest >> 32) < at.spare);
        at.rest += at.rest_step;
        uint32_t whole = (uint32_t)(at.rest >> 32), carry = whole >= at.across;
        at.rest = (uint64_t)(carry ? whole - at.across : whole) << 32 | (uint32_t)at.rest;
        at.first -= at.first_step + (int32_t)carry;
    }
    slab->first = at.first;
    slab->rest = at.rest;
}

static void search_rows(uint64_t start, const kwr_gradient *gradient, int32_t side, int32_t width,
                        columns *row, int32_t rows) {
    for (const columns *end = row + rows; row < end; row++, start += (uint64_t)gradient->down) {
        uint64_t at = start;
        int32_t count = width;
        row->first = trim(&at, (uint64_t)gradient->across, &count, side);
        row->end = row->first + count;
    }
}

int32_t kwr_walk_spans(kwr_walk *walk, kwr_pixel_span spans[KWR_SPAN_ROWS]) {
    const kwr_quad *quad = walk->quad;
    int32_t rows = kwr_min(walk->rows, KWR_SPAN_ROWS), width = walk->width;
    columns by_u[KWR_SPAN_ROWS], by_v[KWR_SPAN_ROWS];
    if (walk->has_slabs) {
        follow_slab(&walk->slabs[0], by_u, rows);
        follow_slab(&walk->slabs[1], by_v, rows);
    } else {
        search_rows(walk->u, &quad->u, quad->width, width, by_u, rows);
        search_rows(walk->v, &quad->v, quad->height, width, by_v, rows);
    }

    /* Shifted so that their upper halves are in a span's units. */
    uint64_t u = walk->u << walk->shift, u_down = (uint64_t)quad->u.down << walk->shift;
    uint64_t v = walk->v << walk->shift, v_down = (uint64_t)quad->v.down << walk->shift;
    kwr_pixel_span *span = spans;
    for (int32_t y = 0; y < rows; y++, u += u_down, v += v_down) {
        int32_t first = kwr_max(kwr_max(by_u[y].first, by_v[y].first), 0);
        int32_t end = kwr_min(kwr_min(by_u[y].end, by_v[y].end), width);
        if (first >= end) continue;
        *span++ = (kwr_pixel_span){walk->row + y * walk->pitch + first * walk->bytes, end - first,
                                   (uint32_t)(u >> 32) + (uint32_t)first * walk->u_step,
                                   (uint32_t)(v >> 32) + (uint32_t)first * walk->v_step};
    }

    walk->rows -= rows;
    if (walk->rows) {
        walk->row += KWR_SPAN_ROWS * walk->pitch;
        walk->u += KWR_SPAN_ROWS * (uint64_t)quad->u.down;
        walk->v += KWR_SPAN_ROWS * (uint64_t)quad->v.down;
    }
    return (int32_t)(span - spans);
}

#include "raster/walk.h"

static uint64_t coordinate_at(const kwr_gradient *gradient, int32_t x, int32_t y) {
    return (uint64_t)gradient->start + (uint64_t)gradient->across * (uint32_t)x +
           (uint64_t)gradient->down * (uint32_t)y;
}

static bool start_in_clip(kwr_walk *walk, const kwr_surface *surface, const kwr_quad *quad,
                          int bytes) {
    kwr_bounds clip = surface->clip, bounds = quad->bounds;
    int32_t left = kwr_max(bounds.left, clip.left), top = kwr_max(bounds.top, clip.top);
    walk->width = kwr_min(bounds.right, clip.right) - left;
    walk->rows = kwr_min(bounds.bottom, clip.bottom) - top;
    if (walk->width <= 0 || walk->rows <= 0 || quad->width <= 0 || quad->height <= 0) return false;
    walk->left = left;
    walk->pitch = surface->pitch;
    walk->row = surface->pixels + (top - clip.top) * surface->pitch + (left - clip.left) * bytes;
    walk->u = coordinate_at(&quad->u, left - bounds.left, top - bounds.top);
    walk->v = coordinate_at(&quad->v, left - bounds.left, top - bounds.top);
    walk->u_down = (uint64_t)quad->u.down;
    walk->v_down = (uint64_t)quad->v.down;
    walk->shift = kwr_quad_fraction_bits(kwr_max(quad->width, quad->height));
    walk->u_step = (uint32_t)(quad->u.across >> (32 - walk->shift));
    walk->v_step = (uint32_t)(quad->v.across >> (32 - walk->shift));
    return true;
}

/* Rounds down, and gives the remainder too. */
static int64_t divide(uint64_t signed_value, uint64_t divisor, uint64_t *rest) {
    uint64_t sign = (uint64_t)((int64_t)signed_value >> 63);
    uint64_t quotient = ((signed_value ^ sign) / divisor) ^ sign;
    *rest = signed_value - quotient * divisor;
    return (int64_t)quotient;
}

static void start_slab(kwr_slab *slab, uint64_t at, const kwr_gradient *gradient, int32_t side) {
    uint64_t length = (uint64_t)side << 32;
    uint64_t across = (uint64_t)gradient->across, down = (uint64_t)gradient->down;
    if (!across) {
        *slab = (kwr_slab){.rest = at, .rest_step = down, .spare = length};
        return;
    }
    if (gradient->across < 0) { /* Mirrored, so that the coordinate rises along a row. */
        at = length - 1 - at;
        across = 0 - across;
        down = 0 - down;
    }
    slab->across = across;
    slab->first = -divide(at, across, &slab->rest);
    slab->first_step = divide(down, across, &slab->rest_step);
    slab->columns = (uint64_t)divide(length, across, &slab->spare);
}

bool kwr_walk_start(kwr_walk *walk, const kwr_surface *surface, const kwr_quad *quad, int bytes) {
    if (!start_in_clip(walk, surface, quad, bytes)) return false;
    start_slab(&walk->slabs[0], walk->u, &quad->u, quad->width);
    start_slab(&walk->slabs[1], walk->v, &quad->v, quad->height);
    return true;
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

bool kwr_walk_start_upright(kwr_walk *walk, const kwr_surface *surface, const kwr_quad *quad,
                            int bytes) {
    if (!start_in_clip(walk, surface, quad, bytes)) return false;
    int32_t columns = trim(&walk->u, (uint64_t)quad->u.across, &walk->width, quad->width);
    int32_t rows = trim(&walk->v, walk->v_down, &walk->rows, quad->height);
    if (!walk->width || !walk->rows) return false;
    walk->left += columns;
    walk->row += rows * walk->pitch + columns * bytes;
    return true;
}

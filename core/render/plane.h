/* A layer's plane as a view samples it: one linear function from pixels to the layer's texels. All
 * of a layer's tiles take their texels from it, so neighbours share their edges exactly. */
#ifndef KWR_RENDER_PLANE_H
#define KWR_RENDER_PLANE_H

#include "render/pass.h"

typedef struct kwr_plane {
    kwr_point origin;  /* A whole pixel of the layer, near what the clip shows. */
    kwr_gradient u, v; /* From there. They start at the top left pixel of the clip. */
    int32_t drift;     /* How many pixels their rounding can move an edge by. */
    kwr_box seen;      /* Around all that the clip shows, in the layer. */
} kwr_plane;

/* For cached tiles with no side above `largest_side`. */
kwr_plane kwr_plane_in(const kwr_view *view, kwr_point focus, int32_t largest_side);

static inline kwr_plane kwr_plane_of(const kwr_pass *pass, int32_t largest_side) {
    return kwr_plane_in(&pass->view, pass->focus, largest_side);
}

/* Adds a cached tile whose top left texel is at that point of the layer, within 2^24 pixels of what
 * is seen. False if it is out of view. */
bool kwr_plane_add(kwr_pass *pass, const kwr_plane *plane, kwr_cached_tile *cached, kwr_point at,
                   kwr_color color);

/* For a view that is not turned: the first column, or row, that samples the layer at or past `at`.
 */
int64_t kwr_plane_column(const kwr_pass *pass, const kwr_plane *plane, kwr_coord at);
int64_t kwr_plane_row(const kwr_pass *pass, const kwr_plane *plane, kwr_coord at);

/* The mapping of a cached tile at that point, within bounds that the caller has worked out. */
static inline kwr_texel_mapping kwr_plane_mapping(const kwr_pass *pass, const kwr_plane *plane,
                                                  kwr_point at, kwr_bounds bounds) {
    int32_t x = bounds.left - pass->view.clip.left, y = bounds.top - pass->view.clip.top;
    kwr_texel_mapping mapping = {bounds, plane->u, plane->v};
    mapping.u.start += plane->u.across * x + plane->u.down * y - (at.x - plane->origin.x) * KWR_ONE;
    mapping.v.start += plane->v.across * x + plane->v.down * y - (at.y - plane->origin.y) * KWR_ONE;
    return mapping;
}

/* Refuses more cells, or repeats of an image, than one view of a layer may hold. */
kwr_status kwr_check_in_view(kwr_engine *engine, int64_t columns, int64_t rows);

#endif

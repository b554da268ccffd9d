#include "render/plane.h"

enum { MOST_IN_VIEW = 1 << 24 };

/* `along` is how far the viewport's first pixel is from the focus along one of the layer's axes, in
 * screen pixels. Everything rounds down, so that ties go to the lower texel. */
static kwr_gradient gradient_of(const kwr_view *view, kwr_coord along, kwr_coord focus_fraction,
                                int32_t across, int32_t down, int fraction_bits) {
    const int64_t turned_unit = (int64_t)1 << (48 - KWR_ROTATION_BITS);
    kwr_fixed zoom = view->projection.zoom;
    kwr_gradient gradient = {
        .across = kwr_quad_step(kwr_floor_divide(across * turned_unit, zoom), fraction_bits),
        .down = kwr_floor_divide(down * turned_unit, zoom),
    };
    int64_t texels = kwr_floor_divide(along, zoom);
    gradient.start = texels * ((int64_t)1 << 32) + ((along - texels * zoom) << 32) / zoom +
                     focus_fraction * KWR_ONE - 1 +
                     gradient.across * (view->clip.left - view->viewport.x) +
                     gradient.down * (view->clip.top - view->viewport.y);
    return gradient;
}

/* Moves whole texels from a gradient to the origin. */
static kwr_coord rebase(kwr_gradient *gradient, kwr_coord focus) {
    kwr_coord origin = (focus & -KWR_ONE) + KWR_PIXELS(gradient->start >> 32);
    gradient->start &= UINT32_MAX;
    return origin;
}

kwr_plane kwr_plane_in(const kwr_view *view, kwr_point focus, int32_t largest_side) {
    const kwr_projection *projection = &view->projection;
    kwr_rotation turn = projection->rotation;
    kwr_point first = {KWR_PIXELS(view->viewport.x) + KWR_ONE / 2 - projection->centre.x,
                       KWR_PIXELS(view->viewport.y) + KWR_ONE / 2 - projection->centre.y};
    first = kwr_rotate(first, (kwr_rotation){turn.cos, -turn.sin});
    int bits = kwr_quad_fraction_bits(largest_side);
    kwr_plane plane = {
        .u = gradient_of(view, first.x, focus.x & 0xffff, turn.cos, turn.sin, bits),
        .v = gradient_of(view, first.y, focus.y & 0xffff, -turn.sin, turn.cos, bits),
    };
    plane.origin = (kwr_point){rebase(&plane.u, focus.x), rebase(&plane.v, focus.y)};
    int64_t reach = (int64_t)view->viewport.width + view->viewport.height;
    bool plain = projection->zoom == KWR_ONE && !projection->angle;
    plane.drift = plain ? 0 : 1 + (int32_t)(reach * projection->zoom >> (bits + 15));

    kwr_rect seen = kwr_rect_of_bounds(view->clip);
    plane.seen = kwr_unproject_rect(
        projection, (kwr_rect){seen.x - plane.drift, seen.y - plane.drift,
                               seen.width + 2 * plane.drift, seen.height + 2 * plane.drift});
    plane.seen.x += focus.x;
    plane.seen.y += focus.y;
    return plane;
}

bool kwr_plane_add(kwr_pass *pass, const kwr_plane *plane, kwr_cached_tile *cached, kwr_point at,
                   kwr_color color) {
    const kwr_projection *projection = &pass->view.projection;
    kwr_point corner = {at.x - pass->focus.x, at.y - pass->focus.y};
    if (pass->plain) {
        int64_t x = kwr_nearest_pixel(projection->centre.x + corner.x);
        int64_t y = kwr_nearest_pixel(projection->centre.y + corner.y);
        if (!kwr_pass_shows(pass, cached, x, y)) return false;
        kwr_pass_add_upright(pass, cached, (int32_t)x, (int32_t)y, color);
        return true;
    }

    corner = kwr_project(projection, corner);
    kwr_point across = {(int64_t)cached->width * projection->zoom, 0};
    kwr_point down = {0, (int64_t)cached->height * projection->zoom};
    if (projection->angle) {
        across = kwr_rotate(across, projection->rotation);
        down = kwr_rotate(down, projection->rotation);
    }

    kwr_coord left = corner.x + kwr_min64(across.x, 0) + kwr_min64(down.x, 0);
    kwr_coord top = corner.y + kwr_min64(across.y, 0) + kwr_min64(down.y, 0);
    kwr_bounds bounds = kwr_bounds_within(
        pass->view.clip, kwr_nearest_pixel(left) - plane->drift,
        kwr_nearest_pixel(top) - plane->drift,
        kwr_nearest_pixel(left + kwr_abs64(across.x) + kwr_abs64(down.x)) + plane->drift,
        kwr_nearest_pixel(top + kwr_abs64(across.y) + kwr_abs64(down.y)) + plane->drift);
    if (kwr_bounds_empty(bounds)) return false;
    kwr_texel_mapping mapping = kwr_plane_mapping(pass, plane, at, bounds);
    kwr_pass_add_quad(pass, cached, &mapping, (kwr_paint){.color = color});
    return true;
}

static int64_t pixels_until(kwr_coord from_origin, int64_t start, int64_t step) {
    int64_t ahead = start - from_origin * KWR_ONE;
    return step == (int64_t)1 << 32 ? -(ahead >> 32) : -kwr_floor_divide(ahead, step);
}

int64_t kwr_plane_column(const kwr_pass *pass, const kwr_plane *plane, kwr_coord at) {
    return pass->view.clip.left +
           pixels_until(at - plane->origin.x, plane->u.start, plane->u.across);
}

int64_t kwr_plane_row(const kwr_pass *pass, const kwr_plane *plane, kwr_coord at) {
    return pass->view.clip.top + pixels_until(at - plane->origin.y, plane->v.start, plane->v.down);
}

kwr_status kwr_check_in_view(kwr_engine *engine, int64_t columns, int64_t rows) {
    if (columns <= MOST_IN_VIEW && rows <= MOST_IN_VIEW && columns * rows <= MOST_IN_VIEW)
        return KWR_OK;
    return kwr_fail(
        engine, KWR_ERR_LIMIT,
        "a layer has %dx%d tiles in view, past the limit of 2^24; zoom in, or prepare a "
        "smaller area",
        (int)kwr_saturate(columns), (int)kwr_saturate(rows));
}

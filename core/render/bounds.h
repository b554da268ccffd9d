#ifndef KWR_RENDER_BOUNDS_H
#define KWR_RENDER_BOUNDS_H

#include "base/number.h"
#include "raster/raster.h"

static inline bool kwr_bounds_empty(kwr_bounds bounds) {
    return bounds.left >= bounds.right || bounds.top >= bounds.bottom;
}

static inline bool kwr_bounds_equal(kwr_bounds a, kwr_bounds b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

/* The part of any rectangle that is inside `clip`. */
KWR_HELPER kwr_bounds kwr_bounds_within(kwr_bounds clip, int64_t left, int64_t top, int64_t right,
                                        int64_t bottom);

KWR_HELPER kwr_bounds kwr_bounds_intersect(kwr_bounds a, kwr_bounds b);

KWR_HELPER kwr_bounds kwr_bounds_unite(kwr_bounds a, kwr_bounds b);

static inline kwr_rect kwr_rect_of_bounds(kwr_bounds bounds) {
    return (kwr_rect){bounds.left, bounds.top, bounds.right - bounds.left,
                      bounds.bottom - bounds.top};
}

/* The part of a screen rectangle that is in a frame's area, in the frame's coordinates. */
KWR_HELPER kwr_bounds kwr_bounds_in_area(kwr_rect area, kwr_rect rect);

/* The same pixels under a smaller clip, which is not empty. */
KWR_HELPER kwr_pixel_surface kwr_surface_part(const kwr_pixel_surface *surface, kwr_bounds clip,
                                              kwr_format format);

#if !KWR_SMALL || defined KWR_BOUNDS_BODIES

KWR_HELPER kwr_bounds kwr_bounds_within(kwr_bounds clip, int64_t left, int64_t top, int64_t right,
                                        int64_t bottom) {
    return (kwr_bounds){(int16_t)kwr_clamp64(left, clip.left, clip.right),
                        (int16_t)kwr_clamp64(top, clip.top, clip.bottom),
                        (int16_t)kwr_clamp64(right, clip.left, clip.right),
                        (int16_t)kwr_clamp64(bottom, clip.top, clip.bottom)};
}

KWR_HELPER kwr_bounds kwr_bounds_intersect(kwr_bounds a, kwr_bounds b) {
    return (kwr_bounds){(int16_t)kwr_max(a.left, b.left), (int16_t)kwr_max(a.top, b.top),
                        (int16_t)kwr_min(a.right, b.right), (int16_t)kwr_min(a.bottom, b.bottom)};
}

KWR_HELPER kwr_bounds kwr_bounds_unite(kwr_bounds a, kwr_bounds b) {
    return (kwr_bounds){(int16_t)kwr_min(a.left, b.left), (int16_t)kwr_min(a.top, b.top),
                        (int16_t)kwr_max(a.right, b.right), (int16_t)kwr_max(a.bottom, b.bottom)};
}

KWR_HELPER kwr_bounds kwr_bounds_in_area(kwr_rect area, kwr_rect rect) {
    int64_t left = (int64_t)rect.x - area.x, top = (int64_t)rect.y - area.y;
    return kwr_bounds_within((kwr_bounds){0, 0, (int16_t)area.width, (int16_t)area.height}, left,
                             top, left + rect.width, top + rect.height);
}

KWR_HELPER kwr_pixel_surface kwr_surface_part(const kwr_pixel_surface *surface, kwr_bounds clip,
                                              kwr_format format) {
    return (kwr_pixel_surface){surface->pixels + (clip.top - surface->clip.top) * surface->pitch +
                                   (clip.left - surface->clip.left) * kwr_pixel_bytes(format),
                               surface->pitch, clip};
}

#endif

#endif

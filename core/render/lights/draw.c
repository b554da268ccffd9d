/* A light layer's tables to pixels, a strip of rows at a time. */
#include "raster/pixel.h"
#include "render/lights/lights.h"

static void add_lights(const kwr_lighting *lighting, const kwr_light_kernels *loops,
                       uint32_t *strip, kwr_bounds area) {
    for (uint32_t i = 0; i < lighting->shown; i++) {
        const kwr_traced_light *light = &lighting->lights.items[i];
        const kwr_bounds all = light->bounds;
        if (all.top >= area.bottom || all.bottom <= area.top) continue;
        const kwr_bounds part = kwr_bounds_intersect(all, area);
        if (kwr_bounds_empty(part)) continue;

        const int32_t first = (part.left - all.left) / KWR_LIGHT_BLOCK;
        const int32_t last = (part.right - 1 - all.left) / KWR_LIGHT_BLOCK;
        uint32_t *to = strip + (part.top - area.top) * lighting->strip_pitch +
                       (all.left + first * KWR_LIGHT_BLOCK - area.left);
        loops->add(to, lighting->strip_pitch, &light->table,
                   (kwr_rect){first, part.top - all.top, last - first + 1, part.bottom - part.top});
    }
}

/* Multiplying by a tint T at an alpha a is multiplying by the light times Ta, plus 1 - a. */
static void fade_light(const kwr_kernels *argb, const kwr_pixel_surface *strip, kwr_color color) {
    argb->fill(strip, kwr_tint_factors(color) | ~KWR_WHITE, KWR_BLEND_MULTIPLY);
    argb->fill(strip, (~color >> 24) * 0x010101, KWR_BLEND_ADD);
}

static void multiply_rows(const kwr_light_kernels *loops, const kwr_pixel_surface *target,
                          const uint32_t *strip, int32_t pitch, kwr_format format) {
    const kwr_rect area = kwr_rect_of_bounds(target->clip);
    const int32_t rest = area.width % KWR_LIGHT_BLOCK, whole = area.width - rest;
    uint8_t *row = target->pixels;
    for (int32_t y = 0; y < area.height; y++, row += target->pitch, strip += pitch) {
        loops->multiply(row, strip, whole / KWR_LIGHT_BLOCK, format);
        kwr_multiply_by_light(row + whole * kwr_pixel_bytes(format), strip + whole, rest, format);
    }
}

static void keep_to_what_is_drawn(uint32_t *strip, int32_t pitch, const kwr_pixel_surface *target) {
    const kwr_rect area = kwr_rect_of_bounds(target->clip);
    const uint8_t *row = target->pixels;
    for (int32_t y = 0; y < area.height; y++, row += target->pitch, strip += pitch)
        for (int32_t x = 0; x < area.width; x++) {
            const uint32_t alpha = kwr_load_pixel(row, x, 4) >> 24;
            if (alpha != 255) strip[x] = kwr_color_scale(strip[x], alpha);
        }
}

void kwr_draw_lighting(const kwr_pass *pass, const kwr_kernels *kernels,
                       const kwr_pixel_surface *surface, uint32_t worker) {
    const kwr_lighting *lighting = (const kwr_lighting *)pass->part;
    const kwr_light_kernels loops = kwr_light_kernels_for(kernels);
    const kwr_format format = pass->list.format;
    const kwr_bounds clip = kwr_bounds_intersect(surface->clip, pass->view.clip);
    const int32_t pitch = lighting->strip_pitch, rows = lighting->strip_rows;
    uint32_t *pixels = lighting->strips.items + (int32_t)worker * pitch * rows + KWR_LIGHT_BLOCK;

    for (int32_t top = clip.top; top < clip.bottom && clip.left < clip.right; top += rows) {
        const kwr_bounds area = kwr_bounds_within(clip, clip.left, top, clip.right, top + rows);
        const kwr_pixel_surface strip = {(uint8_t *)pixels, pitch * 4, area};
        const kwr_pixel_surface target = kwr_surface_part(surface, area, format);
        kernels[KWR_ARGB8888].clear(&strip, lighting->ambient);
        add_lights(lighting, &loops, pixels, area);

        /* Unlike those blend modes in general, light leaves the clear parts of a target clear. */
        if (pass->blend == KWR_BLEND_MULTIPLY) {
            if (pass->color != UINT32_MAX) fade_light(&kernels[KWR_ARGB8888], &strip, pass->color);
            multiply_rows(&loops, &target, pixels, pitch, format);
            continue;
        }

        if (pass->blend == KWR_BLEND_ADD && format == KWR_ARGB8888)
            keep_to_what_is_drawn(pixels, pitch, &target);

        const kwr_rect rect = kwr_rect_of_bounds(area);
        const kwr_blit_shape shape = {(int16_t)rect.width, (int16_t)rect.height, pitch,
                                      KWR_BLIT_BLEND, (uint8_t)pass->blend};
        const kwr_blit blit = {pixels, area.left, area.top, kwr_tint_factors(pass->color)};
        kernels[format].blit[KWR_BLIT_BLEND](&target, &shape, &blit, 1);
    }
}

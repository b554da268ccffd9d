/* The kernels in plain C: the reference, and what a CPU without SIMD runs. */
#include "raster/pixel.h"
#include "raster/sampling.h"
#include "raster/sets.h"
#include "raster/stages.h"
#include "raster/walk.h"

/* Each kernel is a copy of these loops for its own format, but in a small build all share one. */
#if KWR_SMALL
#define LOOP static KWR_NOINLINE
#else
#define LOOP KWR_INLINE
#endif

LOOP void blend_row(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                    kwr_blend blend, kwr_format format) {
    int bytes = kwr_pixel_bytes(format);
    bool gray = tint == (tint >> 24) * 0x01010101;
    for (int32_t x = 0; x < count; x++) {
        uint32_t source = from[x];
        if (!source) continue;
        if (!gray) source = kwr_color_multiply(source, tint);
        else if (tint != 0xffffffff) source = kwr_color_scale(source, tint >> 24);
        if (blend == KWR_BLEND_NORMAL) {
            kwr_put_pixel(to, x, bytes, source);
            continue;
        }
        uint32_t under = kwr_load_pixel(to, x, bytes);
        kwr_store_pixel(to, x, bytes,
                        format == KWR_ARGB8888 ? kwr_blend_pixel(source, under, blend)
                                               : kwr_blend_on_opaque(source, under, blend));
    }
}

KWR_INLINE void blit_row(uint8_t *to, const void *from, int32_t count, uint32_t color,
                         kwr_blit_op op, int bytes) {
    const uint32_t *wide = from;
    const uint16_t *narrow = from;
    if (op == KWR_BLIT_COPY) {
        memcpy(to, from, (size_t)count * (size_t)bytes);
        return;
    }

    for (int32_t x = 0; x < count; x++) {
        if (op == KWR_BLIT_TINT) kwr_store_pixel(to, x, bytes, kwr_color_multiply(wide[x], color));
        else if (op == KWR_BLIT_FADE)
            kwr_store_pixel(
                to, x, bytes,
                kwr_over(kwr_color_multiply(wide[x], color), kwr_load_pixel(to, x, bytes)));
        else if (op == KWR_BLIT_OVER) kwr_put_pixel(to, x, bytes, wide[x]);
        else if (bytes == 4 && wide[x]) kwr_store_pixel(to, x, bytes, wide[x]);
        else if (bytes == 2 && narrow[x] != (uint16_t)color)
            ((uint16_t *)(void *)to)[x] = narrow[x];
    }
}

/* Art on an RGB565 panel keeps loops of its own even there. */
LOOP void blit_any_row(uint8_t *to, const void *from, int32_t count, uint32_t color, kwr_blit_op op,
                       int bytes) {
    if (bytes == 2 && op == KWR_BLIT_CUTOUT) blit_row(to, from, count, color, KWR_BLIT_CUTOUT, 2);
    else if (bytes == 2 && op == KWR_BLIT_OVER) blit_row(to, from, count, color, KWR_BLIT_OVER, 2);
    else blit_row(to, from, count, color, op, bytes);
}

LOOP void blit_list(const kwr_pixel_surface *surface, const kwr_blit_shape *shape,
                    const kwr_blit *blits, uint32_t count, kwr_blit_op op, kwr_format format) {
    int bytes = kwr_pixel_bytes(format), from_bytes = op <= KWR_BLIT_CUTOUT ? bytes : 4;
    ptrdiff_t to_pitch = surface->pitch, from_pitch = (ptrdiff_t)shape->pitch * from_bytes;
    for (uint32_t i = 0; i < count; i++) {
        kwr_patch patch;
        if (!kwr_clip_blit(surface, shape, &blits[i], bytes, from_bytes, &patch)) continue;
        uint32_t color = blits[i].color;
        for (int32_t y = 0; y < patch.height; y++) {
            uint8_t *to = patch.to + y * to_pitch;
            const void *from = patch.from + y * from_pitch;
            if (op == KWR_BLIT_BLEND)
                blend_row(to, from, patch.width, color, (kwr_blend)shape->blend, format);
            else if (KWR_SMALL) blit_any_row(to, from, patch.width, color, op, bytes);
            else blit_row(to, from, patch.width, color, op, bytes);
        }
    }
}

KWR_INLINE void quad_list(const kwr_pixel_surface *surface, const kwr_quad *quads, uint32_t count,
                          kwr_blend blend, kwr_format format, kwr_row_blender blender) {
    for (uint32_t i = 0; i < count; i++)
        kwr_draw_any_quad(surface, &quads[i], blend, kwr_pixel_bytes(format), blender);
}

LOOP void clear(const kwr_pixel_surface *surface, uint32_t color, kwr_format format) {
    int bytes = kwr_pixel_bytes(format);
    int32_t width = surface->clip.right - surface->clip.left;
    int32_t height = surface->clip.bottom - surface->clip.top;
    if (width <= 0 || height <= 0) return;
    uint8_t *first = surface->pixels;
    for (int32_t x = 0; x < width; x++) kwr_store_pixel(first, x, bytes, color);
    for (int32_t y = 1; y < height; y++)
        memcpy(first + y * surface->pitch, first, (size_t)width * (size_t)bytes);
}

#include "raster/instances.h"

kwr_kernels kwr_scalar_kernels(kwr_format format) {
    static const kwr_sampling_kernels sampling = {kwr_resample, kwr_sample_line,
                                                  kwr_overlay_indices};
    return kernels_for(format, KWR_SHORTCUTS ? &sampling : NULL, NULL);
}

/* The kernels in plain C: the reference, and what a CPU without SIMD runs. */
#include "raster/pixel.h"
#include "raster/sets.h"
#include "raster/stages.h"
#include "raster/walk.h"

/* Rows */

KWR_INLINE void blend_row(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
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
        if (format == KWR_XRGB8888) under |= KWR_ALPHA_MASK;
        kwr_store_pixel(to, x, bytes, kwr_blend_pixel(source, under, blend));
    }
}

static void blend_row_xrgb(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                           kwr_blend blend) {
    blend_row(to, from, count, tint, blend, KWR_XRGB8888);
}

static void blend_row_565(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                          kwr_blend blend) {
    blend_row(to, from, count, tint, blend, KWR_RGB565);
}

static void blend_row_argb(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                           kwr_blend blend) {
    blend_row(to, from, count, tint, blend, KWR_ARGB8888);
}

static kwr_row_blender row_blender(kwr_format format) {
    if (format == KWR_RGB565) return blend_row_565;
    return format == KWR_XRGB8888 ? blend_row_xrgb : blend_row_argb;
}

/* Blits */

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
        else if (op == KWR_BLIT_OVER) kwr_put_pixel(to, x, bytes, wide[x]);
        else if (bytes == 4 && wide[x]) kwr_store_pixel(to, x, bytes, wide[x]);
        else if (bytes == 2 && narrow[x] != (uint16_t)color)
            ((uint16_t *)(void *)to)[x] = narrow[x];
    }
}

KWR_INLINE void blit_list(const kwr_surface *surface, const kwr_blit_shape *shape,
                          const kwr_blit *blits, uint32_t count, kwr_blit_op op,
                          kwr_format format) {
    int bytes = kwr_pixel_bytes(format), from_bytes = op <= KWR_BLIT_CUTOUT ? bytes : 4;
    ptrdiff_t to_pitch = surface->pitch, from_pitch = (ptrdiff_t)shape->pitch * from_bytes;
    for (uint32_t i = 0; i < count; i++) {
        kwr_patch patch;
        if (!kwr_clip_blit(surface, shape, &blits[i], bytes, from_bytes, &patch)) continue;
        uint32_t color = blits[i].color;
        for (int32_t y = 0; y < patch.height; y++) {
            uint8_t *to = patch.to + y * to_pitch;
            const void *from = patch.from + y * from_pitch;
            if (op != KWR_BLIT_BLEND) blit_row(to, from, patch.width, color, op, bytes);
            else row_blender(format)(to, from, patch.width, color, (kwr_blend)shape->blend);
        }
    }
}

KWR_BLIT_KERNEL(copy_32, KWR_BLIT_COPY, KWR_ARGB8888)
KWR_BLIT_KERNEL(copy_565, KWR_BLIT_COPY, KWR_RGB565)
KWR_BLIT_KERNEL(cutout_32, KWR_BLIT_CUTOUT, KWR_ARGB8888)
KWR_BLIT_KERNEL(cutout_565, KWR_BLIT_CUTOUT, KWR_RGB565)
KWR_BLIT_KERNEL(over_32, KWR_BLIT_OVER, KWR_ARGB8888)
KWR_BLIT_KERNEL(over_565, KWR_BLIT_OVER, KWR_RGB565)
KWR_BLIT_KERNEL(tint_32, KWR_BLIT_TINT, KWR_ARGB8888)
KWR_BLIT_KERNEL(tint_565, KWR_BLIT_TINT, KWR_RGB565)
KWR_BLIT_KERNEL(blend_xrgb, KWR_BLIT_BLEND, KWR_XRGB8888)
KWR_BLIT_KERNEL(blend_565, KWR_BLIT_BLEND, KWR_RGB565)
KWR_BLIT_KERNEL(blend_argb, KWR_BLIT_BLEND, KWR_ARGB8888)

/* Quads */

KWR_INLINE void draw_upright(kwr_walk *walk, const kwr_quad *quad, bool indexed, int bytes) {
    const uint32_t *palette = quad->palette;
    uint32_t step = walk->u_step, previous_line = UINT32_MAX;
    int shift = walk->shift;
    while (walk->rows) {
        kwr_span span = kwr_next_row(walk);
        uint32_t line = span.v >> shift;
        if (line == previous_line) {
            memcpy(span.to, span.to - walk->pitch, (size_t)span.count * (size_t)bytes);
            continue;
        }
        if (quad->flags & KWR_QUAD_OPAQUE) previous_line = line;
        const void *texels =
            (const uint8_t *)quad->pixels + (ptrdiff_t)line * quad->pitch * (indexed ? 1 : 4);
        for (int32_t x = 0; x < span.count; x++, span.u += step)
            kwr_put_pixel(span.to, x, bytes,
                          indexed ? palette[((const uint8_t *)texels)[span.u >> shift]]
                                  : ((const uint32_t *)texels)[span.u >> shift]);
    }
}

KWR_INLINE void quad_list(const kwr_surface *surface, const kwr_quad *quads, uint32_t count,
                          kwr_blend blend, kwr_format format) {
    int bytes = kwr_pixel_bytes(format);
    for (uint32_t i = 0; i < count; i++) {
        const kwr_quad *quad = &quads[i];
        kwr_walk walk;
        if (blend != KWR_BLEND_NORMAL || !kwr_quad_upright(quad) || !kwr_quad_untinted(quad))
            kwr_draw_quad_in_stages(surface, quad, blend, bytes, row_blender(format));
        else if (!kwr_walk_start_upright(&walk, surface, quad, bytes)) continue;
        else if (quad->palette) draw_upright(&walk, quad, true, bytes);
        else draw_upright(&walk, quad, false, bytes);
    }
}

KWR_QUAD_KERNEL(quads_xrgb, KWR_XRGB8888)
KWR_QUAD_KERNEL(quads_565, KWR_RGB565)
KWR_QUAD_KERNEL(quads_argb, KWR_ARGB8888)

/* Fills */

static void fill_xrgb(const kwr_surface *surface, uint32_t color, kwr_blend blend) {
    kwr_fill_in_stages(surface, color, blend, 4, blend_row_xrgb);
}

static void fill_565(const kwr_surface *surface, uint32_t color, kwr_blend blend) {
    kwr_fill_in_stages(surface, color, blend, 2, blend_row_565);
}

static void fill_argb(const kwr_surface *surface, uint32_t color, kwr_blend blend) {
    kwr_fill_in_stages(surface, color, blend, 4, blend_row_argb);
}

KWR_INLINE void clear(const kwr_surface *surface, uint32_t color, int bytes) {
    int32_t width = surface->clip.right - surface->clip.left;
    int32_t height = surface->clip.bottom - surface->clip.top;
    if (width <= 0 || height <= 0) return;
    uint8_t *first = surface->pixels;
    for (int32_t x = 0; x < width; x++) kwr_store_pixel(first, x, bytes, color);
    for (int32_t y = 1; y < height; y++)
        memcpy(first + y * surface->pitch, first, (size_t)width * (size_t)bytes);
}

static void clear_32(const kwr_surface *surface, uint32_t color) { clear(surface, color, 4); }
static void clear_565(const kwr_surface *surface, uint32_t color) { clear(surface, color, 2); }

void kwr_use_scalar(kwr_format format, kwr_kernels *kernels) {
    if (format == KWR_RGB565)
        *kernels = (kwr_kernels){
            {copy_565, cutout_565, over_565, tint_565, blend_565}, quads_565, fill_565, clear_565};
    else if (format == KWR_XRGB8888)
        *kernels = (kwr_kernels){
            {copy_32, cutout_32, over_32, tint_32, blend_xrgb}, quads_xrgb, fill_xrgb, clear_32};
    else
        *kernels = (kwr_kernels){
            {copy_32, cutout_32, over_32, tint_32, blend_argb}, quads_argb, fill_argb, clear_32};
}

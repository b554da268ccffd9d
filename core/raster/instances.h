/* Makes a set's kernels out of its inline loops blit_list, quad_list, blend_row and clear. Each
 * kernel passes constants, and the compiler drops all that they rule out. */
#ifndef KWR_RASTER_INSTANCES_H
#define KWR_RASTER_INSTANCES_H

#define BLIT_KERNEL(name, op, format) \
    static void name(const kwr_pixel_surface *surface, const kwr_blit_shape *shape, \
                     const kwr_blit *blits, uint32_t count) { \
        blit_list(surface, shape, blits, count, op, format); \
    }

BLIT_KERNEL(copy_32, KWR_BLIT_COPY, KWR_ARGB8888)
BLIT_KERNEL(copy_565, KWR_BLIT_COPY, KWR_RGB565)
BLIT_KERNEL(cutout_32, KWR_BLIT_CUTOUT, KWR_ARGB8888)
BLIT_KERNEL(cutout_565, KWR_BLIT_CUTOUT, KWR_RGB565)
BLIT_KERNEL(over_32, KWR_BLIT_OVER, KWR_ARGB8888)
BLIT_KERNEL(over_565, KWR_BLIT_OVER, KWR_RGB565)
BLIT_KERNEL(tint_32, KWR_BLIT_TINT, KWR_ARGB8888)
BLIT_KERNEL(tint_565, KWR_BLIT_TINT, KWR_RGB565)
BLIT_KERNEL(fade_32, KWR_BLIT_FADE, KWR_ARGB8888)
BLIT_KERNEL(fade_565, KWR_BLIT_FADE, KWR_RGB565)
BLIT_KERNEL(blend_argb, KWR_BLIT_BLEND, KWR_ARGB8888)
BLIT_KERNEL(blend_565, KWR_BLIT_BLEND, KWR_RGB565)

#define FORMAT_KERNELS(row, quads, fill, format) \
    static void row(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint, \
                    kwr_blend blend) { \
        blend_row(to, from, count, tint, blend, format); \
    } \
    static void quads(const kwr_pixel_surface *surface, const kwr_quad *list, uint32_t count, \
                      kwr_blend blend) { \
        quad_list(surface, list, count, blend, format, row); \
    } \
    static void fill(const kwr_pixel_surface *surface, uint32_t color, kwr_blend blend) { \
        kwr_fill_in_stages(surface, color, blend, kwr_pixel_bytes(format), row); \
    }

FORMAT_KERNELS(row_argb, quads_argb, fill_argb, KWR_ARGB8888)
FORMAT_KERNELS(row_565, quads_565, fill_565, KWR_RGB565)

/* XRGB differs from ARGB only in the multiply blend, so it has loops of its own only for that. */
static void row_xrgb(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                     kwr_blend blend) {
    if (blend == KWR_BLEND_MULTIPLY) blend_row(to, from, count, tint, blend, KWR_XRGB8888);
    else row_argb(to, from, count, tint, blend);
}
static void blend_xrgb(const kwr_pixel_surface *surface, const kwr_blit_shape *shape,
                       const kwr_blit *blits, uint32_t count) {
    if (shape->blend == KWR_BLEND_MULTIPLY)
        blit_list(surface, shape, blits, count, KWR_BLIT_BLEND, KWR_XRGB8888);
    else blend_argb(surface, shape, blits, count);
}
static void quads_xrgb(const kwr_pixel_surface *surface, const kwr_quad *list, uint32_t count,
                       kwr_blend blend) {
    if (blend == KWR_BLEND_MULTIPLY) quad_list(surface, list, count, blend, KWR_XRGB8888, row_xrgb);
    else quads_argb(surface, list, count, blend);
}
static void fill_xrgb(const kwr_pixel_surface *surface, uint32_t color, kwr_blend blend) {
    kwr_fill_in_stages(surface, color, blend, kwr_pixel_bytes(KWR_XRGB8888), row_xrgb);
}

static void clear_32(const kwr_pixel_surface *surface, uint32_t color) {
    clear(surface, color, KWR_ARGB8888);
}
static void clear_565(const kwr_pixel_surface *surface, uint32_t color) {
    clear(surface, color, KWR_RGB565);
}

static kwr_kernels kernels_for(kwr_format format, const kwr_sampling_kernels *sampling,
                               const kwr_filter_kernels *filters) {
    kwr_kernels kernels = {.blit = {copy_32, cutout_32, over_32, tint_32, fade_32, blend_argb},
                           .quads = quads_argb,
                           .fill = fill_argb,
                           .clear = clear_32};
    if (format == KWR_XRGB8888) {
        kernels.blit[KWR_BLIT_BLEND] = blend_xrgb;
        kernels.quads = quads_xrgb;
        kernels.fill = fill_xrgb;
    } else if (format == KWR_RGB565) {
        kernels =
            (kwr_kernels){.blit = {copy_565, cutout_565, over_565, tint_565, fade_565, blend_565},
                          .quads = quads_565,
                          .fill = fill_565,
                          .clear = clear_565};
    }

    if (KWR_SHORTCUTS) kernels.sampling = sampling;
    kernels.filters = filters;
    return kernels;
}

#endif

/* The pixel kernels. The scalar set defines every result, and the others match it bit for bit.
 *
 * Colours are premultiplied ARGB, and each product is x * y / 255 rounded to nearest. An RGB565
 * pixel is widened by repeating its top bits, blended, and cut down again. With S the source, a its
 * alpha, D the destination and d its alpha (255 unless the target is ARGB), each channel becomes,
 * at most 255:
 *   normal    S + D(1 - a)            screen  S + D(1 - S)
 *   add       S + D                   erase   D(1 - a)
 *   multiply  SD + S(1 - d) + D(1 - a) */
#ifndef KWR_RASTER_RASTER_H
#define KWR_RASTER_RASTER_H

#include "base/number.h"

#include <kawara/render.h>
#include <kawara/sprite.h>

/* A tint with straight alpha as the one colour that a premultiplied texel is multiplied by. This
 * product alone rounds down, which keeps results within 3 levels of renderers that truncate. */
static inline uint32_t kwr_tint_factors(kwr_color tint) {
    uint32_t alpha = tint >> 24;
    uint32_t even = (tint & 0xff00ff) * alpha + 0x010001, green = (tint & 0xff00) * alpha + 0x100;
    return (tint & 0xff000000) | ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((green + (green >> 8)) >> 8 & 0xff00);
}

/* Pixels from (left, top) up to but not including (right, bottom), in a frame's coordinates. */
typedef struct kwr_bounds {
    int16_t left, top, right, bottom;
} kwr_bounds;

/* Where a kernel draws. It clips to `clip`, and neither reads nor writes anything outside it. */
typedef struct kwr_pixel_surface {
    uint8_t *pixels; /* The clip's top left pixel. */
    ptrdiff_t pitch;
    kwr_bounds clip;
} kwr_pixel_surface;

/* Blits draw upright pictures at their own size. The source is premultiplied ARGB, except for the
 * first two on an RGB565 target, where it is RGB565. Each gives what a quad would. */
typedef enum kwr_blit_op {
    KWR_BLIT_COPY,   /* An opaque source. */
    KWR_BLIT_CUTOUT, /* Each pixel opaque or clear. In RGB565, those equal to `color` are clear. */
    KWR_BLIT_OVER,   /* Any source. */
    KWR_BLIT_TINT,   /* An opaque source times an opaque `color`. */
    KWR_BLIT_FADE,   /* An opaque source times any `color`. */
    KWR_BLIT_BLEND,  /* Any source times any `color`, in any blend mode. */
    KWR_BLIT_OP_COUNT
} kwr_blit_op;

typedef struct kwr_blit {
    const void *pixels;
    int16_t x, y;
    uint32_t color;
} kwr_blit;

/* What a run of blits has in common. */
typedef struct kwr_blit_shape {
    int16_t width, height;
    int32_t pitch; /* Of the sources, in pixels. */
    uint8_t op;    /* A kwr_blit_op. */
    uint8_t blend; /* A kwr_blend: normal, except with KWR_BLIT_BLEND. */
} kwr_blit_shape;

/* Texel coordinates with 32 fraction bits. */
typedef struct kwr_gradient {
    int64_t start;  /* At the centre of the top left pixel of the quad's bounds. */
    int64_t across; /* From pixel to pixel: see kwr_quad_step. */
    int64_t down;   /* From row to row. */
} kwr_gradient;

typedef enum kwr_quad_flag {
    KWR_QUAD_OPAQUE = 1,  /* A promise that every texel is opaque. */
    KWR_QUAD_CORNERS = 2, /* The four colours differ. Without this only the first counts. */
    KWR_QUAD_UNCUT = 4    /* With corners: their bytes are shares of the quad's `range`. */
} kwr_quad_flag;

/* What bytes from 0 to 255 stand for. Alphas start at 0. */
#define KWR_COLOR_RANGE_ONE 256
#define KWR_COLOR_RANGE_MAX (32 * KWR_COLOR_RANGE_ONE) /* Either way from zero. */
typedef struct kwr_color_range {
    int16_t tint_low;
    uint16_t tint_span, alpha_span;
} kwr_color_range;

/* A picture under any affine map. A pixel within `bounds` shows texel (floor(u), floor(v)) if the
 * picture has one there. Every u and v within the bounds is below 2^62 either way. */
typedef struct kwr_quad {
    const void *pixels;      /* Texel (0, 0): ARGB, or indices if there is a palette. */
    const uint32_t *palette; /* 256 premultiplied colours, or NULL. */
    int32_t pitch;           /* In texels. */
    int16_t width, height;
    kwr_bounds bounds;
    kwr_gradient u, v;
    /* Tints with straight alpha at the picture's top left, top right, bottom left and bottom right.
     * They are mixed over the two triangles that share the diagonal from top left to bottom right.
     * One colour under KWR_TINT_MULTIPLY is the texel times kwr_tint_factors(colors[0]). */
    kwr_color colors[4];
    uint8_t tint_mode; /* A kwr_tint_mode. */
    uint8_t flags;     /* kwr_quad_flag bits. */
    kwr_color_range range;
} kwr_quad;

/* Inner loops walk a picture in 32 bits, with this many of them for the fraction. */
static inline int kwr_quad_fraction_bits(int32_t largest_side) {
    return 30 - kwr_highest_bit(2 * (uint32_t)largest_side - 1);
}

/* Rounds `across` down to what those loops hold, which makes them exact: any clip gives the same
 * pixels. Every quad's `across` must be rounded so, for its own largest side or a larger one. */
static inline int64_t kwr_quad_step(int64_t across, int fraction_bits) {
    return across & -((int64_t)1 << (32 - fraction_bits));
}

/* Covers the pixels of `count` blits, from `nearest` back through its array, whose stencils lie
 * just before their pixels. Gives a bit for each block that had an open one: see raster/stencil.h.
 */
typedef struct kwr_coverage kwr_coverage;
typedef uint64_t (*kwr_cover_kernel)(const kwr_coverage *on, const kwr_blit_shape *shape,
                                     const kwr_blit *nearest, uint32_t count);

typedef struct kwr_sampling_kernels kwr_sampling_kernels;
typedef struct kwr_filter_kernels kwr_filter_kernels;

/* All for one target format. Lists are drawn in order, and any part may lie outside the clip. */
typedef struct kwr_kernels {
    void (*blit[KWR_BLIT_OP_COUNT])(const kwr_pixel_surface *surface, const kwr_blit_shape *shape,
                                    const kwr_blit *blits, uint32_t count);
    void (*quads)(const kwr_pixel_surface *surface, const kwr_quad *quads, uint32_t count,
                  kwr_blend blend);
    /* Blends one premultiplied colour over the whole clip. */
    void (*fill)(const kwr_pixel_surface *surface, uint32_t color, kwr_blend blend);
    /* Stores it there, whatever its alpha. */
    void (*clear)(const kwr_pixel_surface *surface, uint32_t color);
    kwr_cover_kernel cover;               /* NULL in a set where drawing is cheaper. */
    const kwr_sampling_kernels *sampling; /* See sampling.h. NULL without KWR_SHORTCUTS. */
    const kwr_filter_kernels *filters;    /* See filtering.h. NULL in the scalar set. */
} kwr_kernels;

/* False if this build or this CPU lacks the set. Asking the CPU can be slow: keep the answer. */
bool kwr_kernels_for(kwr_kernel_set set, kwr_format format, kwr_kernels *out);

static inline int kwr_pixel_bytes(kwr_format format) { return format == KWR_RGB565 ? 2 : 4; }

KWR_INLINE uint16_t kwr_pack_565(uint32_t color) {
    return (uint16_t)((color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f));
}

#endif

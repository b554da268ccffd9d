/* The inner loops of the filters, which only the SIMD sets have. The plain loops in render/filters
 * define each result, and finish the pixels that are left at the end of a row.
 *
 * Pixels are premultiplied ARGB, and a count of them is a multiple of KWR_FILTER_BLOCK. A pixel is
 * hard if it is opaque or zero. */
#ifndef KWR_RASTER_FILTERING_H
#define KWR_RASTER_FILTERING_H

#include "raster/raster.h"

enum { KWR_FILTER_BLOCK = 8, KWR_MATRIX_BITS = 12 };

/* A row each for blue, green and red, which weighs those three and adds a constant. */
typedef struct kwr_channel_matrix {
    int16_t weights[3][4]; /* The fourth is padding. */
    int32_t constants[3];
} kwr_channel_matrix;

/* A level goes to step (level * steps + bias) / 255, and that to
 * step * whole + ((step * fraction + rounding) >> shift). The four biases repeat along the row. */
typedef struct kwr_quantizer {
    uint16_t steps, whole, fraction, rounding, shift;
    uint16_t biases[4];
} kwr_quantizer;

/* A table of levels, which is flat up to `first` and again from `first + length` on. */
typedef struct kwr_curve {
    uint8_t levels[256];
    uint8_t slope[256]; /* The entries from `first` on, each XORed with the last level. */
    uint8_t first, length;
} kwr_curve;

/* What takes the square of a distance from a vignette's centre to a step from 0 to 255. */
typedef struct kwr_vignette_ramp {
    uint32_t inner, span;
    int shift;
    uint32_t reciprocal;
} kwr_vignette_ramp;

/* Pixels of one or four bytes, of which those within a blur's radius around it are read. */
typedef struct kwr_blur_area {
    uint8_t *pixels;
    ptrdiff_t pitch;
    int32_t width, height;
    int32_t bytes;
} kwr_blur_area;

enum { KWR_BLUR_STRIP = 16 }; /* Bytes that are blurred side by side. */

struct kwr_filter_kernels {
    /* How many pixels from the first are hard, in whole blocks. */
    int32_t (*count_hard)(const uint32_t *from, int32_t count);
    /* KWR_BLIT_OVER for a row of any length, which is `opaque` or has long stretches alike. */
    void (*lay)(uint8_t *to, const uint32_t *from, int32_t count, kwr_format format, bool opaque);

    /* These take hard pixels, and leave the clear ones clear. `to` may be `from`. */
    void (*matrix)(uint32_t *to, const uint32_t *from, int32_t count, const kwr_channel_matrix *by,
                   bool opaque);
    void (*quantize)(uint32_t *to, const uint32_t *from, int32_t count, const kwr_quantizer *by);
    void (*curve)(uint32_t *to, const uint32_t *from, int32_t count, const kwr_curve *by);
    /* Entry 256 of `colors` is for clear pixels, and the others go by brightness. */
    void (*gradient)(uint32_t *to, const uint32_t *from, int32_t count, const uint32_t colors[257],
                     const uint32_t luma_weights[3]);
    /* From a displacement's hard pixels to offsets for kwr_gather, in a picture of that pitch. */
    void (*displace)(int32_t *to, const uint32_t *from, int32_t count, int32_t offset_x,
                     int32_t offset_y, int32_t pitch);

    /* Other pixels are made straight, and opaque by `alpha_bits` for the kernels above. Entry A of
     * `reciprocals` is 255 / A in 16.16. */
    void (*straighten)(uint32_t *to, const uint32_t *from, int32_t count,
                       const uint32_t reciprocals[256], uint32_t alpha_bits);
    /* Any matrix, on straight colours: a row of five each for red, green, blue and alpha. */
    void (*wide_matrix)(uint32_t *to, const uint32_t *from, int32_t count, const int32_t rows[20]);
    /* The way back. Unless `fades` is NULL, the row's alphas are first multiplied by those. */
    void (*premultiply)(uint32_t *row, const uint32_t *fades, int32_t count);

    /* Takes each of `row` so many 256ths of the way to `other`. */
    void (*mix)(uint32_t *row, const uint32_t *other, int32_t count, uint32_t share);
    void (*extract_alphas)(uint8_t *to, const uint32_t *from, int32_t count);
    void (*mask)(uint32_t *row, const uint8_t *covers, int32_t count, bool invert);
    /* Multiplies bytes by a 16.16 amount, rounded to nearest and at most 255. */
    void (*amplify)(uint8_t *bytes, int32_t count, int32_t amount);
    /* Each puts a colour, at a strength for each pixel, over the row's own shape or behind it. */
    void (*shade)(uint32_t *row, const uint8_t *strengths, int32_t count, uint32_t color);
    void (*shadow)(uint32_t *row, const uint8_t *strengths, int32_t count, uint32_t color,
                   bool knockout);
    /* The steps for the squares `across[i] + down`. */
    void (*ramp)(uint8_t *to, const uint32_t *across, uint32_t down, int32_t count,
                 const kwr_vignette_ramp *ramp);
    /* Sums each column: blue and red in the halves of `even`, and green and alpha in `odd`. */
    void (*sum_columns)(uint32_t *even, uint32_t *odd, const uint32_t *from, ptrdiff_t pitch,
                        int32_t count, int32_t rows);

    /* The first takes a whole number of strips, and the second at least one. `lanes` holds two
     * strips as long as the area with its radius. */
    void (*blur_down)(kwr_blur_area area, int32_t radius, uint8_t *lanes);
    void (*blur_across)(kwr_blur_area area, int32_t radius, uint8_t *lanes);
};

#endif

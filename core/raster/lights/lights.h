/* The inner loops of lighting. They are apart from the other kernels, so that a program without
 * lights links none of them. scalar.c defines each result.
 *
 * A light's brightness follows the square of the distance, which is a term for the column plus one
 * for the row. So a pixel takes a subtraction and some products of 16 bits, and no square root. */
#ifndef KWR_RASTER_LIGHTS_H
#define KWR_RASTER_LIGHTS_H

#include "raster/raster.h"

enum { KWR_LIGHT_BLOCK = 8 }; /* Pixels. */

typedef struct kwr_light_row {
    uint16_t level;      /* The radius squared, less the row's distance squared. */
    uint16_t first, end; /* The blocks outside which it is dark. */
} kwr_light_row;

/* One light on a rectangle of pixels. With a * b standing for (a times b) >> 15, a pixel gets
 *   t     = (level - column, at least 0) << gain, at most 32767
 *   shine = (t * scale * t + bias) & steps
 * and then shine * factor is added to each channel, up to 255. */
typedef struct kwr_light_table {
    const uint16_t *columns; /* Each one's distance squared, in whole blocks. Below 32768. */
    const kwr_light_row *rows;
    const uint8_t *shadow; /* A bit for each pixel that gets no light, from the lowest. */
    int32_t shadow_pitch;
    int16_t gain, scale, steps;
    int16_t factors[4];                 /* Blue, green, red, and zero. */
    int16_t biases[4][KWR_LIGHT_BLOCK]; /* By row, modulo 4. */
} kwr_light_table;

typedef struct kwr_light_kernels {
    /* Adds the blocks from `part.x` on, of the rows from `part.y` on, to ARGB pixels. `to` is where
     * the first of those goes. */
    void (*add)(uint32_t *to, ptrdiff_t pitch, const kwr_light_table *light, kwr_rect part);
    /* Multiplies whole blocks of a row by opaque light. Their alphas stay. */
    void (*multiply)(uint8_t *row, const uint32_t *light, int32_t blocks, kwr_format format);
} kwr_light_kernels;

/* Those that go with a set of the other kernels. */
kwr_light_kernels kwr_light_kernels_for(const kwr_kernels *kernels);
kwr_light_kernels kwr_scalar_light_kernels(void);
kwr_light_kernels kwr_simd_light_kernels(void);

/* As `multiply`, for any number of pixels. */
void kwr_multiply_by_light(uint8_t *row, const uint32_t *light, int32_t count, kwr_format format);

#endif

/* Finding which parts of piled-up cut-outs show. A picture is cut into blocks of 16x4 pixels, and
 * those are grouped four at a time into squares, down each column of squares and then across. */
#ifndef KWR_RASTER_STENCIL_H
#define KWR_RASTER_STENCIL_H

#include "base/number.h"
#include "raster/raster.h"

enum { KWR_SQUARE = 16, KWR_BLOCK_ROWS = 4, KWR_STENCIL_MAX_SIDE = 64 };

static inline int32_t kwr_squares_along(int32_t length) {
    return (length + KWR_SQUARE - 1) / KWR_SQUARE;
}

/* The last column overlaps the one before, as drawing a cut-out twice does no harm. */
static inline int32_t kwr_square_left(int32_t column, int32_t width) {
    return kwr_min(column * KWR_SQUARE, width - KWR_SQUARE);
}

/* A stencil has 16 bits for each row of each square, set for the opaque pixels. Zero for a size
 * that has none. */
static inline size_t kwr_stencil_bytes(int32_t width, int32_t height) {
    if (width < KWR_SQUARE || height < KWR_BLOCK_ROWS ||
        kwr_max(width, height) > KWR_STENCIL_MAX_SIDE)
        return 0;
    return (size_t)(kwr_squares_along(width) * kwr_squares_along(height)) * KWR_SQUARE * 2;
}

/* A bit for each pixel that is covered, in upright strips 16 pixels wide. */
struct kwr_coverage {
    uint16_t *strips;
    int32_t left, top;
    uint32_t rows; /* Of a strip. */
};

#endif

/* Kernels that fetch pixels from scattered places and blend nothing: a turned or stretched picture,
 * a line across a map, colours from a palette. sampling.c defines each result. */
#ifndef KWR_RASTER_SAMPLING_H
#define KWR_RASTER_SAMPLING_H

#include "raster/raster.h"

/* The renderer's shortcuts draw the same pixels in fewer instructions, for more code. A
 * build for size, or for a microcontroller, leaves them out, unless it defines this as 1. */
#ifndef KWR_SHORTCUTS
#if KWR_SMALL || defined __OPTIMIZE_SIZE__
#define KWR_SHORTCUTS 0
#else
#define KWR_SHORTCUTS 1
#endif
#endif

enum {
    KWR_RESAMPLE_SLACK = 32, /* Bytes after a picture's last pixel that may be read. */
    KWR_RESAMPLE_WIDEST = 1024
};

/* A picture in the target's format, which has a pixel at every (u, v) that the target asks for. */
typedef struct kwr_resampling {
    const uint8_t *pixels;
    int32_t pitch, bytes; /* Of a row and of a pixel, in bytes. */
    kwr_gradient u, v;    /* From the target's top left pixel. They need no rounding. */
} kwr_resampling;

/* Divides a number below 2^15 exactly: (number * factor) >> shift. */
typedef struct kwr_divisor {
    uint32_t factor, shift;
} kwr_divisor;

static inline kwr_divisor kwr_divisor_of(int32_t value) {
    uint32_t shift = 15 + (uint32_t)kwr_highest_bit(2 * (uint32_t)value - 1);
    return (kwr_divisor){(1U << shift) / (uint32_t)value + 1, shift};
}

enum { KWR_TILE_MAP_MAX_SIDE = 1 << 15 }; /* In texels. */

/* A grid of tiles as one texture. Texel (x, y) is word y * cell_width + x from its cell's entry, so
 * an entry is the address of the tile's pixels, less that many words for the cell's corner. */
typedef struct kwr_tile_map {
    const uintptr_t *cells;
    uint32_t columns, cell_width;
    kwr_divisor by_width, by_height; /* Of a cell. */
} kwr_tile_map;

/* One coordinate along a line, in 16.16 texels. It wraps round, and both others are below
 * `period`. */
typedef struct kwr_wrapping {
    uint32_t at, step, period;
} kwr_wrapping;

static inline uint32_t kwr_wrapped_sum(uint32_t a, uint32_t b, uint32_t period) {
    return a + b >= period ? a + b - period : a + b;
}

/* The indices of a palette that are clear: one anywhere, and all above another. */
typedef struct kwr_clear_indices {
    uint8_t key, last_opaque;
} kwr_clear_indices;

/* Rows of indices to lay over others. `tags` is NULL, or has rows like those of `to`. */
typedef struct kwr_index_rows {
    uint8_t *to, *tags;
    const uint8_t *from;
    ptrdiff_t to_pitch, from_pitch;
    int32_t width, height;
} kwr_index_rows;

struct kwr_sampling_kernels {
    /* The target is at most KWR_RESAMPLE_WIDEST wide. */
    void (*resample)(const kwr_pixel_surface *to, const kwr_resampling *from);
    /* `to` has room for `count` rounded up to a multiple of 8. */
    void (*sample_line)(uint32_t *to, int32_t count, const kwr_tile_map *map, kwr_wrapping u,
                        kwr_wrapping v);
    /* Copies the indices that are not clear, and puts `tag` at the same places of the tags. */
    void (*overlay_indices)(kwr_index_rows rows, kwr_clear_indices clear, uint8_t tag);
};

void kwr_resample(const kwr_pixel_surface *to, const kwr_resampling *from);
void kwr_sample_line(uint32_t *to, int32_t count, const kwr_tile_map *map, kwr_wrapping u,
                     kwr_wrapping v);
void kwr_overlay_indices(kwr_index_rows rows, kwr_clear_indices clear, uint8_t tag);

/* No instruction set does these faster than plain loads. */

/* Pixel i comes from `offsets[i]` bytes after `from`. Both are aligned for a pixel. */
void kwr_gather(uint8_t *to, const uint8_t *from, const int32_t *offsets, int32_t count, int bytes);
/* Pixel i is entry 256 * tags[i] + indices[i] of a table of words. `tags` may be NULL. */
void kwr_look_up_colors(uint8_t *to, const uint32_t *table, const uint8_t *indices,
                        const uint8_t *tags, int32_t count, int bytes);

#endif

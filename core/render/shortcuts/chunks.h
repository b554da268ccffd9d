/* Cached layers. Static layers that move together are drawn once, over their ground, into square
 * chunks, and a frame then copies those. The chunks form a ring a little larger than the view: a
 * chunk's place in it is its place in the layers, modulo the ring's size.
 *
 * The layers keep their own passes, and the chunks are one more pass in front of them. Hiding then
 * skips whatever the chunks show, and whatever they lack is drawn as ever. So a chunk can be left
 * out: one whose layers have no ground and do not cover it would show a wrong picture, and is. */
#ifndef KWR_RENDER_SHORTCUTS_CHUNKS_H
#define KWR_RENDER_SHORTCUTS_CHUNKS_H

#include "render/shortcuts/shortcuts.h"

enum {
    KWR_CACHED_BITS = 6,
    KWR_CACHED_SIDE = 1 << KWR_CACHED_BITS,
    KWR_CACHED_PIXELS = KWR_CACHED_SIDE * KWR_CACHED_SIDE,
    /* An animated tile has only its own blocks drawn again. A chunk has four rows of four. */
    KWR_BLOCK_SIDE = KWR_CACHED_SIDE / 4,
    KWR_ALL_BLOCKS = 0xffff,
    KWR_MOST_CHUNKED_LAYERS = 16
};

typedef struct kwr_cached_chunk {
    int64_t column, row;
    uint16_t stale, animated; /* A bit for each block. */
    bool held, drawn, left_out;
} kwr_cached_chunk;

struct kwr_chunk_ring {
    int32_t columns, rows;
    kwr_cached_chunk *chunks;
    uint8_t *pixels;
    bool translucent;                              /* Some chunk has been. */
    kwr_period unchanged[KWR_MOST_CHUNKED_LAYERS]; /* On each layer's clock. */
    int64_t x, y;   /* Where the view was in the last frame, as kwr_chunk_view has it. */
    int64_t credit; /* Pixels that may be drawn ahead of need. */
};

/* Chunks from the first up to but not including the end. */
typedef struct kwr_chunk_range {
    int64_t column, row, end_column, end_row;
} kwr_chunk_range;

/* One frame's work on a ring. */
typedef struct kwr_chunk_view {
    kwr_effects *effects;
    kwr_layer_scratch *scratch;
    const kwr_effect_node *node;
    struct kwr_chunk_ring *ring;
    int64_t x, y; /* The pixel of the first layer that is at (0, 0) of the node's site. */
} kwr_chunk_view;

/* The node of each layer. They come just before that of the chunks. */
static inline const kwr_effect_node *kwr_chunked_layer(const kwr_effect_node *node,
                                                       uint32_t index) {
    return node - node->chunks.layers + index;
}

/* Where that chunk is kept, if it is. */
static inline kwr_cached_chunk *kwr_chunk_slot(const struct kwr_chunk_ring *ring, int64_t column,
                                               int64_t row) {
    return &ring->chunks[kwr_floor_modulo(row, ring->rows) * ring->columns +
                         kwr_floor_modulo(column, ring->columns)];
}

/* The slot to the right, which takes no division. */
static inline kwr_cached_chunk *kwr_next_slot(const struct kwr_chunk_ring *ring,
                                              kwr_cached_chunk *slot, kwr_cached_chunk *row_start) {
    return slot + 1 == row_start + ring->columns ? row_start : slot + 1;
}

static inline uint8_t *kwr_chunk_pixels(const struct kwr_chunk_ring *ring,
                                        const kwr_cached_chunk *chunk, kwr_format format) {
    return ring->pixels + (chunk - ring->chunks) * KWR_CACHED_PIXELS * kwr_pixel_bytes(format);
}

/* Draws the stale blocks of those chunks, all of which are held. */
kwr_status kwr_bake_chunks(const kwr_chunk_view *view, kwr_chunk_range range);

#endif

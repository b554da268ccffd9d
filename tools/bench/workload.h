/* The benchmark's workload: the same art, maps and sprites for every renderer. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <kawara/render.h>

enum {
    OPAQUE_TILES = 32, /* Tiles 0 to 31 are solid, and the rest are discs on a clear ground. */
    TILES = 64,
    LAYERS = 4,
    MAP_COLUMNS = 256,
    SPRITES = 10000,
    SWARM = 2000,
    FRAMES = 60,      /* One timed pass draws frames 0 to 59. */
    CHECKED_FRAME = 5 /* The frame that is hashed, compared and dumped. */
};

typedef struct workload_sprite {
    int x, y, tile;
    float angle, scale;
    kwr_color tint;
} workload_sprite;

typedef struct workload {
    int width, height, tile_size, rows;
    kwr_format format;
    uint32_t seed;
    kwr_color palette[256]; /* Entry 0 is clear. */
    uint8_t *tiles;         /* Palette indices, row by row, one tile under the other. */
    uint8_t *cells[LAYERS]; /* 0 is empty, else tile + 1. Layer 0 is at the back. */
    kwr_color *tints[2];    /* Per cell, for `lit`: [0] on layer 0, and [1] on layer 2. */
    workload_sprite sprites[SPRITES];
} workload;

/* Fills in a workload whose width, height, tile size, format and seed are set. */
void make_workload(workload *work);
void free_workload(workload *work);

/* Steps a seed, and gives a number from 0 to limit - 1. */
int random_below(uint32_t *seed, int limit);
/* Zeroed. Exits when out of memory. */
void *allocate(size_t count, size_t size);

static inline int layer_scroll(int layer, int frame) { return frame * (layer + 1); }

static inline int sprite_x(const workload *work, int index, int frame) {
    return (work->sprites[index].x + frame) % (work->width - work->tile_size);
}

static inline float sprite_angle(const workload *work, int index, int frame) {
    return work->sprites[index].angle + (float)frame / 100;
}

#endif

#include "workload.h"

#include <stdio.h>
#include <stdlib.h>

void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (block) return block;
    fputs("bench: out of memory\n", stderr);
    exit(1);
}

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 8;
}

int random_below(uint32_t *seed, int limit) { return (int)(next_random(seed) % (uint32_t)limit); }

static kwr_color random_tint(uint32_t *seed, int least_alpha, int alphas) {
    uint32_t alpha = (uint32_t)(least_alpha + random_below(seed, alphas));
    return alpha << 24 | next_random(seed);
}

static void make_art(workload *work, uint32_t *seed) {
    int size = work->tile_size, edge = size - 1;
    for (int i = 1; i < 256; i++) work->palette[i] = 0xff000000 | next_random(seed);
    uint8_t *pixel = work->tiles = allocate(TILES, (size_t)size * (size_t)size);
    for (int tile = 0; tile < TILES; tile++) {
        for (int at = 0; at < size * size; at++) {
            int x = at % size * 2 - edge, y = at / size * 2 - edge;
            bool clear = tile >= OPAQUE_TILES && x * x + y * y > edge * edge;
            *pixel++ = clear ? 0 : (uint8_t)(1 + random_below(seed, 255));
        }
    }
}

/* Layer 0 is full. Each nearer one is lower ground, edged and sprinkled with discs. */
static void make_layer(workload *work, int layer, uint32_t *seed) {
    work->cells[layer] = allocate((size_t)work->rows, MAP_COLUMNS);
    for (int x = 0; x < MAP_COLUMNS; x++) {
        int top = layer ? layer * work->rows / 4 + random_below(seed, 4) : -1;
        for (int y = 0; y < work->rows; y++) {
            int cell = 0;
            if (y > top) cell = 1 + random_below(seed, OPAQUE_TILES);
            else if (y == top || random_below(seed, 10) == 0)
                cell = 1 + OPAQUE_TILES + random_below(seed, TILES - OPAQUE_TILES);
            work->cells[layer][y * MAP_COLUMNS + x] = (uint8_t)cell;
        }
    }
}

static void make_tints(workload *work, uint32_t *seed) {
    size_t cells = (size_t)work->rows * MAP_COLUMNS;
    for (int i = 0; i < 2; i++) {
        work->tints[i] = allocate(cells, sizeof(kwr_color));
        for (size_t cell = 0; cell < cells; cell++)
            work->tints[i][cell] = i ? random_tint(seed, 64, 160) : random_tint(seed, 255, 1);
    }
}

static void make_sprites(workload *work, uint32_t *seed) {
    for (workload_sprite *sprite = work->sprites; sprite < work->sprites + SPRITES; sprite++) {
        sprite->x = random_below(seed, work->width - work->tile_size);
        sprite->y = random_below(seed, work->height - work->tile_size);
        sprite->tile = OPAQUE_TILES + random_below(seed, TILES - OPAQUE_TILES);
        sprite->angle = (float)random_below(seed, 628) / 100;
        sprite->scale = (float)(50 + random_below(seed, 150)) / 100;
        sprite->tint = random_tint(seed, 128, 127);
    }
}

void make_workload(workload *work) {
    uint32_t seed = work->seed;
    work->rows = (work->height + work->tile_size - 1) / work->tile_size;
    make_art(work, &seed);
    for (int layer = 0; layer < LAYERS; layer++) make_layer(work, layer, &seed);
    make_tints(work, &seed);
    make_sprites(work, &seed);
}

void free_workload(workload *work) {
    free(work->tiles);
    for (int layer = 0; layer < LAYERS; layer++) free(work->cells[layer]);
    for (int i = 0; i < 2; i++) free(work->tints[i]);
}

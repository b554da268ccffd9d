/* Seeded random scenes as plain data: one function builds them through the public API, and another
 * paints them in floating point, knowing nothing of the renderer. */
#ifndef TESTS_RENDER_PLAN_H
#define TESTS_RENDER_PLAN_H

#include "tests/support/check.h"

enum { WIDTH = 83, HEIGHT = 61, PIXELS = WIDTH * HEIGHT };
enum { SETS = 3, TILES = 6, MOST_SIDE = 20, LAYERS = 5, COLUMNS = 21, ROWS = 19, SPRITES = 12 };

typedef struct plan_set {
    int width, height, offset_x, offset_y;
    bool indexed;
    uint8_t indices[TILES * MOST_SIDE * MOST_SIDE]; /* One tile under the other. */
} plan_set;

typedef enum plan_kind { PLAN_TILES, PLAN_BATCH, PLAN_IMAGE } plan_kind;

typedef struct plan_layer {
    plan_kind kind;
    kwr_layer_desc desc;
    bool recolored;
    kwr_tile_layer_desc shape;
    kwr_cell cells[ROWS * COLUMNS];
    kwr_color tints[ROWS * COLUMNS];
    bool cell_recolored[ROWS * COLUMNS];
    int sprite_count, sprite_sets[SPRITES];
    kwr_sprite_desc sprites[SPRITES];
} plan_layer;

typedef struct plan {
    kwr_color colors[2][256]; /* The images' own, and another palette. */
    plan_set sets[SETS];
    kwr_camera_desc camera;
    int layer_count;
    plan_layer layers[LAYERS];
} plan;

typedef struct built {
    kwr_engine *engine;
    kwr_scene scene;
    kwr_camera camera;
    kwr_palette palette;
    kwr_tileset tilesets[SETS];
    kwr_layer layers[LAYERS];
} built;

void make_plan(plan *out, uint32_t seed);
built build_plan(const plan *from, const kwr_engine_desc *desc);
/* Premultiplied ARGB. A pixel whose centre is too near a texel's edge to call is `doubtful`. */
void paint_plan(const plan *from, uint32_t pixels[PIXELS], bool doubtful[PIXELS]);

static inline kwr_target target_of(void *pixels, kwr_format format) {
    return (kwr_target){
        pixels, WIDTH * (format == KWR_RGB565 ? 2 : 4), format, {0, 0, WIDTH, HEIGHT}};
}

/* Fails, naming the first pixel that differs. */
void check_same(const void *got, const void *wanted, kwr_format format, const char *what,
                uint32_t seed);

#endif

/* Static layers that move together, which should cost about what one opaque layer does. */
#include "cliffs.h"

#include <stdlib.h>

enum { SIDE = 128, STACKED = 8, ANIMATED_TILE = 0, ANIMATED_SHARE = 50 };

/* Whether a pixel of a tile is inside a disc, from 0 to 255, with an edge that fades. */
static int disc_alpha(int x, int y, int width, int height) {
    int across = (2 * x + 1 - width) * 16 / width, down = (2 * y + 1 - height) * 16 / height;
    int left = 2 * (256 - across * across - down * down);
    return left < 0 ? 0 : left > 255 ? 255 : left;
}

static kwr_tileset soft_tiles(stage *on, int width, int height) {
    uint32_t seed = on->work->seed;
    kwr_color *pixels = allocate((size_t)width * (size_t)height, TILES * sizeof *pixels);
    for (int at = 0; at < width * height * TILES; at++) {
        int alpha = disc_alpha(at % width, at / width % height, width, height);
        pixels[at] = (uint32_t)alpha << 24 | (uint32_t)random_below(&seed, 1 << 24);
    }
    kwr_image_desc image = KWR_IMAGE_DESC;
    image.width = width;
    image.height = height * TILES;
    image.pixels = pixels;
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    must(on, kwr_image_create(on->engine, &image, &desc.image));
    free(pixels);

    desc.tile_width = width;
    desc.tile_height = height;
    kwr_tileset tileset;
    must(on, kwr_tileset_create(on->engine, &desc, &tileset));
    return tileset;
}

/* `percent` of its cells hold one of the first `tiles` tiles, of which the first is rare. */
static kwr_layer add_layer(stage *on, kwr_tile_layer_desc grid, int tiles, int percent,
                           uint32_t seed) {
    kwr_cell *cells = allocate((size_t)SIDE * SIDE, sizeof *cells);
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool rare = random_below(&seed, ANIMATED_SHARE) == 0;
        int tile = rare ? ANIMATED_TILE : 1 + random_below(&seed, tiles - 1);
        cells[i] = random_below(&seed, 100) < percent ? (kwr_cell)tile + 1 : 0;
    }
    grid.columns = grid.rows = SIDE;
    grid.cells = cells;
    kwr_layer layer;
    must(on, kwr_tile_layer_create(on->engine, on->scene, &grid, &layer));
    free(cells);
    return layer;
}

static void one_layer(stage *on) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.tileset = on->tileset;
    add_layer(on, grid, OPAQUE_TILES, 100, on->work->seed);
}

static void stacked(stage *on) {
    one_layer(on);
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.tileset = soft_tiles(on, on->work->tile_size, on->work->tile_size);
    for (uint32_t i = 1; i < STACKED; i++) add_layer(on, grid, TILES, 40, on->work->seed + i);
}

/* One cell in fifty of the ground changes every eighth frame. */
static void stacked_animated(stage *on) {
    stacked(on);
    const kwr_animation_frame frames[] = {{1, 133}, {2, 133}, {3, 133}};
    kwr_animation_desc animation = {sizeof animation, ANIMATED_TILE, NULL, frames, 3};
    must(on, kwr_tileset_add_animation(on->engine, on->tileset, &animation));
}

/* Each tile is four times as tall as its cell. */
static void isometric(stage *on) {
    int side = on->work->tile_size;
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.orientation = KWR_ISOMETRIC;
    grid.cell_width = 4 * side;
    grid.cell_height = 2 * side;
    grid.tileset = soft_tiles(on, 4 * side, 8 * side);
    kwr_layer_desc desc = KWR_LAYER_DESC;
    desc.offset = (kwr_point){KWR_PIXELS(-2 * SIDE * side), KWR_PIXELS(-SIDE / 2 * side)};
    must(on, kwr_layer_set(on->engine, add_layer(on, grid, 16, 100, on->work->seed), &desc));
}

static void draw_travelling(void *context, int frame) {
    stage *on = context;
    must(on, kwr_step(on->engine));
    scroll_stage(on, 2 * frame, frame);
    must(on, kwr_render(on->engine, &on->target));
}

const named_scene layer_scenes[] = {
    {"one-layer", one_layer, draw_travelling},
    {"stacked", stacked, draw_travelling},
    {"stacked-animated", stacked_animated, draw_travelling},
    {"isometric", isometric, draw_travelling},
    {0},
};

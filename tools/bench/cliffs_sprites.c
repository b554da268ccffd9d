/* Sprites that do not all look alike: flipped, of mixed sizes, sorted among tiles, and letters. */
#include "cliffs.h"

#include <string.h>

enum { HANDFUL = 50, MIXED_SPRITES = 2000, SORTED_SPRITES = 500 };

static void submit(stage *on, kwr_layer layer, int count, int frame, bool flipped) {
    must(on, kwr_batch_clear(on->engine, layer));
    kwr_sprite_desc handful[HANDFUL], model = KWR_SPRITE_DESC;
    model.tileset = on->sprite_art;
    model.origin = (kwr_vec){0, 0};
    for (int i = 0; i < HANDFUL; i++) handful[i] = model;

    for (int first = 0; first < count; first += HANDFUL) {
        for (int i = 0; i < HANDFUL; i++) {
            const workload_sprite *from = &on->work->sprites[first + i];
            handful[i].tile = (uint32_t)from->tile;
            handful[i].position.x = KWR_PIXELS(sprite_x(on->work, first + i, frame));
            handful[i].position.y = KWR_PIXELS(from->y);
            handful[i].flip_x = flipped && from->tint & 1;
        }
        must(on, kwr_batch_add(on->engine, layer, handful, HANDFUL));
    }
}

static void set_up_flipped(stage *on) {
    set_up_batch(on);
    on->sprite_art = on->tileset;
}

static void draw_flipped(void *context, int frame) {
    stage *on = context;
    submit(on, on->batch, SPRITES, frame, true);
    must(on, kwr_render(on->engine, &on->target));
}

/* An atlas of discs, cut to widths from half a tile to a whole one, and heights up to two. */
static void set_up_mixed(stage *on) {
    int side = on->work->tile_size;
    uint32_t seed = on->work->seed;
    kwr_tile_desc tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = (kwr_tile_desc)KWR_TILE_DESC;
        tiles[i].id = (uint32_t)i;
        tiles[i].source = (kwr_rect){0, (OPAQUE_TILES + i % (TILES - OPAQUE_TILES - 1)) * side,
                                     side - random_below(&seed, side / 2 + 1),
                                     2 * side - random_below(&seed, 3 * side / 2 + 1)};
    }
    kwr_tileset_desc desc = KWR_TILESET_DESC, grid = KWR_TILESET_DESC;
    must(on, kwr_tileset_get(on->engine, on->tileset, &grid));
    desc.image = grid.image;
    desc.tiles = tiles;
    desc.tile_count = TILES;
    must(on, kwr_tileset_create(on->engine, &desc, &on->sprite_art));
    set_up_batch(on);
}

static void draw_mixed(void *context, int frame) {
    stage *on = context;
    submit(on, on->batch, MIXED_SPRITES, frame, false);
    must(on, kwr_render(on->engine, &on->target));
}

/* The ground, and a layer whose tiles the sprites walk among. */
static void set_up_sorted(stage *on) {
    set_up_parallax(on, false);
    for (int i = 1; i < LAYERS - 1; i++) must(on, kwr_remove(on->engine, on->layers[i].id));
    kwr_layer_desc layer = KWR_LAYER_DESC;
    layer.sort = KWR_SORT_Y;
    must(on, kwr_layer_set(on->engine, on->layers[LAYERS - 1], &layer));
    on->sprite_art = on->tileset;
}

static void draw_sorted(void *context, int frame) {
    stage *on = context;
    submit(on, on->layers[LAYERS - 1], SORTED_SPRITES, frame, false);
    draw_scrolled(on, frame);
}

/* 40 lines of 96 characters in the built-in font, written anew in each frame. */
static void draw_text(void *context, int frame) {
    enum { LINES = 40, LINE_HEIGHT = 12, LENGTH = 96 };
    static const char words[] = "Sphinx of black quartz, judge my vow! The five boxing wizards "
                                "jump quickly (1234567890). Pack my box with five dozen jugs of "
                                "milk; how vexingly quick daft zebras jump!";
    stage *on = context;
    must(on, kwr_batch_clear(on->engine, on->batch));
    for (int line = 0; line < LINES; line++) {
        char text[LENGTH + 1] = {0};
        memcpy(text, words + (line + frame) % 64, LENGTH);
        kwr_text_desc desc = KWR_TEXT_DESC;
        desc.position.y = KWR_PIXELS(line * LINE_HEIGHT);
        must(on, kwr_batch_text(on->engine, on->batch, text, &desc));
    }
    must(on, kwr_render(on->engine, &on->target));
}

const named_scene sprite_scenes[] = {
    {"flipped", set_up_flipped, draw_flipped},
    {"mixed-sizes", set_up_mixed, draw_mixed},
    {"sorted", set_up_sorted, draw_sorted},
    {"text", set_up_batch, draw_text},
    {0},
};

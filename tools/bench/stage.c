#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

void must(const stage *on, kwr_status status) {
    if (status == KWR_OK) return;
    fprintf(stderr, "bench: %s\n", on->engine ? kwr_error_message(on->engine) : "no engine");
    exit(1);
}

static void add_tileset(stage *on) {
    const workload *work = on->work;
    kwr_image_desc image = KWR_IMAGE_DESC;
    image.format = KWR_IMAGE_INDEXED;
    image.width = work->tile_size;
    image.height = work->tile_size * TILES;
    image.pixels = work->tiles;
    image.colors = work->palette;
    image.color_count = 256;
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    must(on, kwr_image_create(on->engine, &image, &tileset.image));
    tileset.tile_width = tileset.tile_height = work->tile_size;
    must(on, kwr_tileset_create(on->engine, &tileset, &on->tileset));
}

static stage open_with(const workload *work, kwr_target target, const kwr_engine_desc *engine) {
    stage on = {.work = work, .target = target};
    must(&on, kwr_engine_create(engine, &on.engine));
    must(&on, kwr_scene_create(on.engine, NULL, &on.scene));
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = target.area;
    must(&on, kwr_camera_create(on.engine, on.scene, &camera, &on.camera));
    add_tileset(&on);
    return on;
}

stage open_stage(const workload *work, kwr_target target, kwr_kernel_set kernels) {
    kwr_engine_desc engine = KWR_ENGINE_DESC;
    engine.kernels = kernels;
    return open_with(work, target, &engine);
}

stage open_plain_stage(const workload *work, kwr_target target) {
    kwr_engine_desc engine = KWR_ENGINE_DESC;
    engine.kernels = KWR_KERNELS_SCALAR;
    engine.cache_bytes = 0;
    return open_with(work, target, &engine);
}

void close_stage(stage *on) { kwr_engine_destroy(on->engine); }

void scroll_stage(stage *on, int x, int y) {
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    must(on, kwr_camera_get(on->engine, on->camera, &camera));
    camera.scroll = (kwr_point){KWR_PIXELS(x), KWR_PIXELS(y)};
    must(on, kwr_camera_set(on->engine, on->camera, &camera));
}

static void add_layer(stage *on, int index, bool dynamic) {
    size_t count = (size_t)on->work->rows * MAP_COLUMNS;
    kwr_cell *cells = allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) cells[i] = on->work->cells[index][i];
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = MAP_COLUMNS;
    grid.rows = on->work->rows;
    grid.dynamic = dynamic;
    grid.tileset = on->tileset;
    grid.cells = cells;
    must(on, kwr_tile_layer_create(on->engine, on->scene, &grid, &on->layers[index]));
    free(cells);
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.scroll_factor.x = layer_scroll(index, KWR_ONE);
    must(on, kwr_layer_set(on->engine, on->layers[index], &look));
}

void set_up_parallax(stage *on, bool dynamic) {
    for (int index = 0; index < LAYERS; index++) add_layer(on, index, dynamic);
}

static void add_tinted_layer(stage *on, int index, const kwr_color *tints) {
    add_layer(on, index, true);
    kwr_style_desc style = KWR_STYLE_DESC;
    for (int at = 0; at < on->work->rows * MAP_COLUMNS; at++) {
        style.tint = tints[at] & KWR_WHITE;
        style.alpha = (uint8_t)(tints[at] >> 24);
        kwr_rect cell = {at % MAP_COLUMNS, at / MAP_COLUMNS, 1, 1};
        must(on, kwr_tiles_set_style(on->engine, on->layers[index], &cell, &style, KWR_STYLE_ALL));
    }
}

void set_up_lit(stage *on) {
    add_tinted_layer(on, 0, on->work->tints[0]);
    add_tinted_layer(on, 2, on->work->tints[1]);
}

void set_up_batch(stage *on) {
    must(on, kwr_batch_layer_create(on->engine, on->scene, NULL, &on->batch));
}

void draw_scrolled(void *context, int frame) {
    stage *on = context;
    scroll_stage(on, frame, 0);
    must(on, kwr_render(on->engine, &on->target));
}

/* Sprites are submitted as a game would: a few at a time, from one small array. */
enum { HANDFUL = 50 };
_Static_assert(SPRITES % HANDFUL == 0 && SWARM % HANDFUL == 0, "handfuls are whole");

static void start_batch(stage *on, kwr_sprite_desc handful[HANDFUL], kwr_fixed origin) {
    must(on, kwr_batch_clear(on->engine, on->batch));
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = on->tileset;
    sprite.origin = (kwr_vec){origin, origin};
    for (int i = 0; i < HANDFUL; i++) handful[i] = sprite;
}

static void place_sprite(kwr_sprite_desc *sprite, const workload *work, int index, int frame) {
    sprite->tile = (uint32_t)work->sprites[index].tile;
    sprite->position.x = KWR_PIXELS(sprite_x(work, index, frame));
    sprite->position.y = KWR_PIXELS(work->sprites[index].y);
}

void draw_sprites(void *context, int frame) {
    stage *on = context;
    kwr_sprite_desc handful[HANDFUL];
    start_batch(on, handful, 0);
    for (int first = 0; first < SPRITES; first += HANDFUL) {
        for (int i = 0; i < HANDFUL; i++) place_sprite(&handful[i], on->work, first + i, frame);
        must(on, kwr_batch_add(on->engine, on->batch, handful, HANDFUL));
    }
    must(on, kwr_render(on->engine, &on->target));
}

void submit_swarm(stage *on, int frame) {
    const float units_per_radian = KWR_TURN / 6.2831853F;
    kwr_sprite_desc handful[HANDFUL];
    start_batch(on, handful, KWR_ONE / 2);
    for (int first = 0; first < SWARM; first += HANDFUL) {
        for (int i = 0; i < HANDFUL; i++) {
            const workload_sprite *from = &on->work->sprites[first + i];
            kwr_sprite_desc *sprite = &handful[i];
            place_sprite(sprite, on->work, first + i, frame);
            sprite->rotation =
                (kwr_angle)(sprite_angle(on->work, first + i, frame) * units_per_radian);
            sprite->scale.x = sprite->scale.y = (kwr_fixed)(from->scale * KWR_ONE);
            sprite->tint = from->tint & KWR_WHITE;
            sprite->alpha = (uint8_t)(from->tint >> 24);
        }
        must(on, kwr_batch_add(on->engine, on->batch, handful, HANDFUL));
    }
}

void draw_swarm(void *context, int frame) {
    stage *on = context;
    submit_swarm(on, frame);
    must(on, kwr_render(on->engine, &on->target));
}

/* Canvases, against an array that is painted here. */
#include "studio.h"

#include <stdlib.h>

ENGINE_SUITE(canvases);

enum { WIDTH = 70, HEIGHT = 50 };
static kwr_color model[HEIGHT][WIDTH];

static void paint_model(kwr_rect area, kwr_color color) {
    for (int y = kwr_max(area.y, 0); y < kwr_min(area.y + area.height, HEIGHT); y++)
        for (int x = kwr_max(area.x, 0); x < kwr_min(area.x + area.width, WIDTH); x++)
            model[y][x] = color ? color : art_at(x - area.x, y - area.y);
}

static void check_canvas(kwr_image canvas, int step) {
    static kwr_color got[HEIGHT][WIDTH];
    OK(kwr_image_read(engine, canvas, (kwr_rect){0, 0, WIDTH, HEIGHT}, got[0]));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        CHECK_THAT(got[i / WIDTH][i % WIDTH] == model[i / WIDTH][i % WIDTH], "step %d: %d, %d",
                   step, i % WIDTH, i / WIDTH);
}

static kwr_image open_canvas(studio *in) {
    *in = open_studio(0);
    EDIT_LAYER(in->batch, desc.visible = false);
    memset(model, 0, sizeof model);
    kwr_image canvas;
    OK(kwr_canvas_create(engine, WIDTH, HEIGHT, &canvas));
    return canvas;
}

/* A rectangle, a tile, or written pixels. */
static void paint_both(const studio *in, kwr_image canvas, uint64_t seed) {
    const kwr_rect area = {(int)(kwr_mix(seed) % 80) - 10, (int)(kwr_mix(~seed) % 60) - 10, 16, 16};
    const kwr_color color = seed % 3 ? (kwr_color)kwr_mix(seed + 99) | 0xff000000 : 0;
    paint_model(area, color);
    if (seed % 3 == 1) {
        kwr_color pixels[16 * 16];
        for (int i = 0; i < 16 * 16; i++) pixels[i] = color;
        OK(kwr_canvas_write(engine, canvas, area, pixels));
        return;
    }

    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.position = AT(area.x, area.y);
    sprite.extent = (kwr_vec){16 * KWR_ONE, 16 * KWR_ONE};
    if (color) sprite.tint = color;
    else sprite.tileset = in->tileset;
    OK(kwr_batch_add(engine, in->batch, &sprite, 1));
    OK(kwr_canvas_draw(engine, canvas, in->batch));
    OK(kwr_batch_clear(engine, in->batch));
}

Test(canvases, hold_what_was_drawn_and_show_it_as_any_image_does) {
    static photo seen;
    studio in;
    const kwr_image canvas = open_canvas(&in);
    OK(kwr_image_layer_create(engine, in.scene, canvas, &(kwr_layer){0}));
    for (int step = 0; step < 40; step++) {
        if (step == 20) {
            OK(kwr_canvas_clear(engine, canvas, 0xff123456));
            paint_model((kwr_rect){0, 0, WIDTH, HEIGHT}, 0xff123456);
        }
        paint_both(&in, canvas, step);
        check_canvas(canvas, step);
        take_photo(&seen);
        EACH_PIXEL(x, y) CHECK_EQ(seen.at[y][x], x < WIDTH && y < HEIGHT ? model[y][x] : 0);
    }
}

Test(canvases, a_state_brings_back_the_pixels_and_holds_only_what_changed) {
    static kwr_color models[12][HEIGHT][WIDTH];
    studio in;
    const kwr_image canvas = open_canvas(&in);
    saved_state states[12];
    for (int step = 0; step < 12; step++) {
        for (int i = 0; i < (step ? 1 : 60); i++) paint_both(&in, canvas, 100 * step + i);
        if (step == 0) OK(kwr_state_mark_baseline(engine));
        states[step] = save_state(engine);
        memcpy(models[step], model, sizeof model);
    }
    CHECK(states[1].size < states[0].size + 300);

    for (int i = 0; i < 12; i++) {
        const int step = i * 5 % 12;
        OK(kwr_state_restore(engine, states[step].bytes, states[step].size));
        memcpy(model, models[step], sizeof model);
        check_canvas(canvas, step);
        saved_state again = save_state(engine);
        CHECK(same_state(again, states[step]));
        free(again.bytes);
        paint_both(&in, canvas, 3);
    }
    for (int step = 0; step < 12; step++) free(states[step].bytes);
}

Test(canvases, a_damaged_state_is_refused_or_harmless) {
    studio in;
    const kwr_image canvas = open_canvas(&in);
    OK(kwr_state_mark_baseline(engine));
    for (int i = 0; i < 3; i++) paint_both(&in, canvas, i);
    saved_state state = save_state(engine);
    int refused = 0;
    for (size_t at = state.size - 1; at > state.size / 4; at--) {
        state.bytes[at] ^= 0x45;
        reseal_state(state);
        refused += kwr_state_restore(engine, state.bytes, state.size) != KWR_OK;
        state.bytes[at] ^= 0x45;
    }
    CHECK(refused > 50);
    free(state.bytes);
}

Test(canvases, one_that_is_drawn_onto_itself_reads_its_old_pixels) {
    static kwr_color before[HEIGHT][WIDTH];
    studio in;
    const kwr_image canvas = open_canvas(&in);
    for (int i = 0; i < 30; i++) paint_both(&in, canvas, i);
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    kwr_tileset_desc whole = {sizeof whole, .image = canvas};
    OK(kwr_tileset_create(engine, &whole, &sprite.tileset));
    sprite.position = AT(3, 2);
    OK(kwr_batch_add(engine, in.batch, &sprite, 1));

    for (int step = 0; step < 3; step++) {
        memcpy(before, model, sizeof model);
        for (int y = 2; y < HEIGHT; y++)
            for (int x = 3; x < WIDTH; x++)
                if (before[y - 2][x - 3]) model[y][x] = before[y - 2][x - 3];
        OK(kwr_canvas_draw(engine, canvas, in.batch));
        check_canvas(canvas, step);
    }
}

Test(canvases, a_capture_is_what_the_camera_shows_even_if_it_is_hidden) {
    static photo seen;
    for (int seed = 0; seed < 6; seed++) {
        kwr_random random = {seed * 1000};
        studio in = open_random_studio(&random);
        take_photo(&seen);

        kwr_image canvas;
        kwr_image_desc taken = KWR_IMAGE_DESC;
        OK(kwr_canvas_create(engine, STUDIO_WIDTH, STUDIO_HEIGHT, &canvas));
        OK(kwr_canvas_clear(engine, canvas, 0xffff00ff));
        EDIT_CAMERA(in.camera, desc.visible = false, desc.viewport.x = 40);
        OK(kwr_canvas_capture(engine, canvas, in.camera));
        OK(kwr_image_get(engine, canvas, &taken));
        CHECK_THAT(!memcmp(taken.pixels, &seen, sizeof seen), "seed %d", seed);
    }
}

Test(canvases, mistakes_are_named) {
    studio in;
    kwr_image canvas = open_canvas(&in);
    kwr_color pixels[4] = {1, 1, 1, 1};
    FAILS(kwr_canvas_clear(engine, in.image, 0), KWR_ERR_REFUSED, "no canvas");
    FAILS(kwr_canvas_write(engine, canvas, (kwr_rect){0, 0, -1, 1}, pixels), KWR_ERR_ARGUMENT,
          "width");
    OK(kwr_canvas_write(engine, canvas, (kwr_rect){INT32_MAX, INT32_MIN, 2, 2}, pixels));
    OK(kwr_image_read(engine, in.image, (kwr_rect){-1, -1, 2, 2}, pixels));
    CHECK(!pixels[0] && !pixels[1] && !pixels[2] && pixels[3] == art_at(0, 0));
    FAILS(kwr_canvas_create(engine, 4097, 1, &canvas), KWR_ERR_ARGUMENT, "4096");
}

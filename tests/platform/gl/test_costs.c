/* Draw calls and uploaded bytes, as the driver sees them. */
#include "tests/render/sprites/random_effects.h"

#include "tests/platform/gl/spy.h"

SPIED_SUITE(costs);

enum { SIDE = 160, CHUNK_BYTES = 16 * 16 * 4, RECORD = 16, PALETTE_BYTES = 256 * 4, ANY = -1 };

static void check_frame(int line, long draw_calls, long bytes) {
    spy.draw_calls = spy.uploaded_bytes = 0;
    difference found = compare(engine, KWR_XRGB8888, WIDTH, HEIGHT);
    kwr_gl_stats stats = kwr_gl_get_stats(headless.gl);
    check_equal(__FILE__, line, "the draw calls", spy.draw_calls, draw_calls);
    if (bytes != ANY) check_equal(__FILE__, line, "the bytes", spy.uploaded_bytes, bytes);
    CHECK(stats.draw_calls == spy.draw_calls && stats.uploaded_bytes == (size_t)spy.uploaded_bytes);
    CHECK(found.drawn > 0);
    CHECK_CLOSE(found, "line", line);
}
#define CHECK_FRAME(draw_calls, bytes) check_frame(__LINE__, draw_calls, bytes)

/* Four tiles of 8x8, the first of which is animated. */
static kwr_tileset make_tileset(void) {
    static const kwr_animation_frame frames[] = {{1, 10}, {2, 10}};
    kwr_color pixels[16 * 16];
    for (size_t i = 0; i < KWR_COUNT(pixels); i++) pixels[i] = 0xff000000 | kwr_mix(i % 99 + 1);
    kwr_tileset_desc desc = {sizeof desc, .tile_width = 8, .tile_height = 8};
    kwr_image_desc image = {sizeof image, .width = 16, .height = 16, .pixels = pixels};
    kwr_animation_desc animation = {sizeof animation, 0, NULL, frames, 2};
    kwr_tileset made;
    OK(kwr_image_create(engine, &image, &desc.image));
    OK(kwr_tileset_create(engine, &desc, &made));
    OK(kwr_tileset_add_animation(engine, made, &animation));
    return made;
}

static kwr_layer add_tiles(crowd on, kwr_orientation orientation, bool dynamic) {
    static kwr_cell cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = 1 + kwr_mix(i) % 8;
    kwr_tile_layer_desc desc = {sizeof desc,
                                SIDE,
                                SIDE,
                                .orientation = orientation,
                                .origin_rows = 9,
                                .skew_x = 2,
                                .dynamic = dynamic,
                                .tileset = make_tileset(),
                                .cells = cells};
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, on.scene, &desc, &layer));
    OK(kwr_tile_layer_add_tileset(engine, layer, make_tileset(), 5));
    return layer;
}

Test(costs, a_static_layer_is_uploaded_once_and_is_one_draw_on_every_orientation) {
    for (kwr_orientation orientation = 0; orientation <= KWR_OBLIQUE; orientation++) {
        crowd made = make_crowd(engine);
        add_tiles(made, orientation, false);
        CHECK_FRAME(1, ANY);
        CHECK(spy.uploaded_bytes >= SIDE * SIDE * 4 && spy.uploaded_bytes < SIDE * SIDE * 5);
        CHECK_FRAME(1, 0);
        OK(kwr_step(engine));
        CHECK_FRAME(1, 0);
        set_view(made.camera, 200, 400, KWR_ONE, 0);
        CHECK_FRAME(1, 0);
        set_view(made.camera, 200, 400, KWR_ONE / 3, KWR_DEGREES(20));
        CHECK_FRAME(1, 0);
        OK(kwr_remove(engine, made.scene.id));
    }
}

Test(costs, an_edit_uploads_its_chunk) {
    crowd made = make_crowd(engine);
    kwr_layer layer = add_tiles(made, KWR_ORTHOGONAL, true);
    kwr_style_desc style = {sizeof style, 0xff8000, {0}, 200, true};
    OK(kwr_palette_create(engine, (kwr_color[]){0xff102030, 0xff405060}, 2, &style.palette));
    CHECK_FRAME(1, ANY);
    OK(kwr_tiles_put(engine, layer, (kwr_place){3, 3}, 2 | KWR_FLIP_X));
    CHECK_FRAME(1, CHUNK_BYTES);
    CHECK_FRAME(1, 0);

    OK(kwr_tiles_set_style(engine, layer, &(kwr_rect){1, 1, 4, 4}, &style, KWR_STYLE_ALL));
    CHECK_FRAME(1, 3 * CHUNK_BYTES + PALETTE_BYTES + (1 + 3) * RECORD);
    OK(kwr_palette_cycle(engine, style.palette, 0, 2, 1));
    CHECK_FRAME(1, PALETTE_BYTES);

    /* One out of view waits until it is seen. */
    OK(kwr_tiles_put(engine, layer, (kwr_place){100, 100}, 2 | KWR_FLIP_Y));
    CHECK_FRAME(1, 0);
    set_view(made.camera, 790, 790, KWR_ONE, 0);
    CHECK_FRAME(1, CHUNK_BYTES);
}

Test(costs, an_endless_world_uploads_what_streams_in) {
    crowd made = make_crowd(engine);
    kwr_tile_layer_desc desc = {sizeof desc, .dynamic = true, .tileset = make_tileset()};
    kwr_layer layer;
    size_t settled = 0;
    OK(kwr_tile_layer_create(engine, made.scene, &desc, &layer));
    for (int i = 0; i < 400; i++) {
        OK(kwr_tiles_fill(engine, layer, &(kwr_rect){-16 * i, -8, 16, 16}, 1 + i % 4));
        OK(kwr_tiles_erase(engine, layer, &(kwr_rect){-16 * (i - 9), -16, 16, 32}));
        set_view(made.camera, -128 * i + 60, -30, KWR_ONE, 0);
        CHECK_FRAME(1, ANY);
        if (i < 200) settled = kwr_max(settled, kwr_memory_used(engine));
        else CHECK(kwr_memory_used(engine) <= settled && spy.uploaded_bytes < 8 * CHUNK_BYTES);
    }
}

Test(costs, a_sprite_layer_is_one_draw_and_uploads_only_edited_pages) {
    enum { COUNT = 3000, MEMBER_BYTES = (4 + 2) * RECORD };
    crowd made = make_crowd(engine);
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.x = (kwr_channel){.amplitude = KWR_PIXELS(90), .duration = KWR_SECONDS(1), .loop = true};
    for (int i = 0; i < COUNT; i++) {
        member.y.base = KWR_PIXELS(i % 500);
        member.x.delay = i * 997;
        OK(kwr_members_add(engine, made.layer, &member, 1));
    }
    CHECK_FRAME(1, ANY);
    CHECK(spy.uploaded_bytes >= COUNT * MEMBER_BYTES);
    OK(kwr_step(engine));
    set_view(made.camera, 5, 200, KWR_ONE, 0);
    CHECK_FRAME(1, 0);
    OK(kwr_members_set(engine, made.layer, 700, &member, 1));
    CHECK_FRAME(1, 256 * MEMBER_BYTES + RECORD);
}

Test(costs, a_batch_is_one_draw_and_a_still_one_uploads_nothing) {
    enum { QUAD_BYTES = 6 * RECORD };
    crowd made = make_crowd(engine);
    kwr_layer batch;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    kwr_text_desc text = KWR_TEXT_DESC;
    kwr_shape_desc shape = KWR_SHAPE_DESC;
    sprite.tileset = made.tileset;
    OK(kwr_batch_layer_create(engine, made.scene, NULL, &batch));
    for (int frame = 0; frame < 3; frame++) {
        OK(kwr_batch_clear(engine, batch));
        OK(kwr_batch_text(engine, batch, "Kawara", &text));
        OK(kwr_batch_rectangle(engine, batch, (kwr_box){0, 0, KWR_PIXELS(9), KWR_PIXELS(2)},
                               &shape));
        sprite.rotation = frame / 2 * KWR_DEGREES(10);
        OK(kwr_batch_add(engine, batch, &sprite, 1));
        CHECK_FRAME(1, frame == 0 ? ANY : frame == 1 ? 0 : (6 + 1 + 1) * QUAD_BYTES);
    }
}

Test(costs, lines_are_one_draw_and_filters_upload_nothing) {
    crowd made = make_crowd(engine);
    kwr_layer layer = add_tiles(made, KWR_ORTHOGONAL, false);
    add_random_lines(layer, &(kwr_random){2}, true);
    OK(kwr_columns_set(engine, layer, NULL));
    CHECK_FRAME(1, ANY);
    CHECK_FRAME(1, 0);
    OK(kwr_lines_clear(engine, layer));
    add_filter(layer.id, of_type(KWR_FILTER_BLUR));
    add_filter(layer.id, of_type(KWR_FILTER_COLOR_MATRIX));
    add_filter(layer.id, of_type(KWR_FILTER_PIXELATE));
    CHECK_FRAME(1 + 4 + 1 + 2 + 1, 0);
}

Test(costs, run_ahead_keeps_what_was_uploaded) {
    crowd made = make_crowd(engine);
    kwr_layer layer = add_tiles(made, KWR_ORTHOGONAL, true);
    kwr_member_desc member = KWR_MEMBER_DESC;
    OK(kwr_members_add(engine, made.layer, &member, 1));
    CHECK_FRAME(2, ANY);
    saved_state state = save_state(engine);
    OK(kwr_step(engine));
    CHECK_FRAME(2, 0);
    OK(kwr_state_restore(engine, state.bytes, state.size));
    CHECK_FRAME(2, 0);
    OK(kwr_tiles_put(engine, layer, (kwr_place){0, 0}, 0));
    CHECK_FRAME(2, CHUNK_BYTES);
    OK(kwr_state_restore(engine, state.bytes, state.size));
    CHECK_FRAME(2, CHUNK_BYTES);
    free(state.bytes);
}

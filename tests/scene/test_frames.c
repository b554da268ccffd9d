/* Small frames whose pixels can be written down. Seeded ones are in tests/render. */
#include "rig.h"

SCENE_SUITE(frames);

enum { SIDE = 64 };
static uint32_t pixels[SIDE][SIDE];
static const kwr_target target = {pixels, sizeof pixels[0], KWR_ARGB8888, {0, 0, SIDE, SIDE}};

static uint32_t shown_at(int x, int y) {
    OK(kwr_render(engine, &target));
    return pixels[y][x];
}

static kwr_frame_stats stats(void) {
    kwr_frame_stats out = KWR_FRAME_STATS;
    OK(kwr_frame_get_stats(engine, &out));
    return out;
}

Test(frames, tiles_animate_on_static_layers_once_a_frames_time_is_exceeded) {
    camera_of(SIDE, SIDE);
    OK(kwr_tile_layer_set_dynamic(engine, layer_of("12"), false));
    const kwr_animation_frame frames[] = {{5, 50}, {3, 50}};
    OK(kwr_tileset_add_animation(
        engine, tileset, &(kwr_animation_desc){sizeof(kwr_animation_desc), 1, NULL, frames, 2}));
    for (const char *tile = "5555333555"; *tile; tile++, step(1))
        CHECK_EQ(shown_at(8, 0), color_of_tile(*tile - '0'));
}

Test(frames, hidden_cells_and_stale_numbers_draw_nothing) {
    camera_of(SIDE, SIDE);
    kwr_layer layer = layer_of("192");
    OK(kwr_tiles_set_style(engine, layer, &(kwr_rect){0, 0, 1, 1},
                           &(kwr_style_desc){.size = sizeof(kwr_style_desc)}, KWR_STYLE_VISIBLE));
    CHECK(shown_at(0, 0) == 0 && shown_at(8, 0) == 0 && shown_at(16, 0) == color_of_tile(1));
    OK(kwr_remove(engine, tileset.id));
    CHECK_EQ(kwr_draw(engine, &target, NULL, 0), KWR_ERR_REFUSED);
    CHECK_EQ(shown_at(16, 0), 0);
}

Test(frames, opaque_tiles_hide_those_behind_them) {
    camera_of(SIDE, SIDE);
    layer_of("1111 1111");
    kwr_layer front = layer_of("2220 0222");
    CHECK(shown_at(0, 8) == color_of_tile(0) && stats().tiles == 8);
    kwr_layer_desc desc = KWR_LAYER_DESC;
    desc.alpha = 254;
    OK(kwr_layer_set(engine, front, &desc));
    CHECK(shown_at(0, 8) == color_of_tile(0) && stats().tiles == 14);
}

Test(frames, have_no_seams_at_any_zoom_angle_or_place) {
    kwr_camera camera = camera_of(SIDE, SIDE);
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.repeat_x = look.repeat_y = true, look.alpha = 128;
    OK(kwr_layer_set(engine, layer_of("11 11"), &look));
    kwr_random dice = {3};
    for (int i = 0; i < 400; i++) {
        kwr_camera_desc desc = KWR_CAMERA_DESC;
        desc.viewport = target.area;
        desc.zoom = i % 4 ? KWR_ONE / 5 + (int)kwr_random_below(&dice, 5 * KWR_ONE)
                          : KWR_ONE * (1 + i % 7) / 2;
        desc.rotation =
            i % 3 == 0 ? (int32_t)kwr_random_next(&dice) : i % 5 * KWR_DEGREES(45) * (i % 3 - 1);
        desc.scroll.x = (int64_t)kwr_random_next(&dice) >> 12 & -(i % 2 ? 1 : KWR_ONE / 2);
        desc.scroll.y = -desc.scroll.x / 2;
        OK(kwr_camera_set(engine, camera, &desc));
        OK(kwr_render(engine, &target));
        /* A gap would be clear, and an overlap more opaque. */
        for (int at = 0; at < SIDE * SIDE; at++)
            CHECK_THAT(pixels[at / SIDE][at % SIDE] >> 24 == 128, "case %d, pixel %d", i, at);
    }
}

Test(frames, several_cameras_show_the_layers_that_their_masks_pick) {
    kwr_camera_desc inset = KWR_CAMERA_DESC;
    inset.viewport = (kwr_rect){4, 4, 20, 20}, inset.z = 1, inset.mask = 2,
    inset.background = 0xff0000ff;
    OK(kwr_camera_create(engine, scene, &inset, &(kwr_camera){0}));
    camera_of(SIDE, SIDE);
    kwr_layer_desc marked = KWR_LAYER_DESC;
    marked.mask = 2;
    OK(kwr_layer_set(engine, layer_of("3"), &marked));
    layer_of("1111 1111");
    CHECK(shown_at(3, 3) == color_of_tile(0) && shown_at(11, 11) == color_of_tile(2));
    CHECK(shown_at(12, 11) == 0xff0000ff && shown_at(24, 11) == color_of_tile(0));
}

Test(frames, a_shake_moves_the_picture_and_dies_down) {
    kwr_camera camera = camera_of(SIDE, SIDE);
    layer_of("00 01");
    OK(kwr_camera_shake(engine, camera, (kwr_vec){4 * KWR_ONE, 0}, KWR_SECONDS(1)));
    int moved = 0;
    for (int i = 0; i < 60; i++, step(1)) {
        moved += !shown_at(8, 8) || !shown_at(15, 8);
        CHECK(!shown_at(3, 8) && !shown_at(20, 8) && !shown_at(12, 7));
    }
    CHECK(moved > 20 && shown_at(8, 8) && shown_at(15, 8));
}

Test(frames, huge_tiny_and_distant_sprites_are_drawn_right_or_left_out) {
    camera_of(SIDE, SIDE);
    kwr_layer batch;
    OK(kwr_batch_layer_create(engine, scene, NULL, &batch));
    const kwr_fixed scales[] = {0, 1, -3, KWR_ONE * 1000, INT32_MAX, INT32_MIN};
    for (int i = 0; i < 6 * 6 * 4; i++) {
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        sprite.tileset = tileset, sprite.origin = (kwr_vec){KWR_ONE / 2, KWR_ONE / 2};
        sprite.scale = (kwr_vec){scales[i % 6], scales[i / 6 % 6]};
        sprite.rotation = i / 36 % 2 * KWR_DEGREES(33);
        bool far = i >= 72, huge = i % 6 >= 3 && i / 6 % 6 >= 3;
        if (far) sprite.position.x = -KWR_COORD_MAX, sprite.origin.y = INT32_MIN;
        OK(kwr_batch_clear(engine, batch));
        OK(kwr_batch_add(engine, batch, &sprite, 1));
        CHECK_EQ(shown_at(50, 9), huge && !far ? color_of_tile(0) : 0);
    }
}

Test(frames, an_overlay_keeps_what_the_target_holds_and_rows_may_go_up) {
    camera_of(SIDE, SIDE);
    layer_of("1");
    memset(pixels, 7, sizeof pixels);
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = target.area, frame.format = KWR_ARGB8888, frame.overlay = true;
    OK(kwr_prepare(engine, &frame));
    OK(kwr_draw(engine, &(kwr_target){pixels[SIDE - 1], -target.pitch, KWR_ARGB8888, target.area},
                NULL, 0));
    CHECK(pixels[SIDE - 1][0] == color_of_tile(0) && pixels[0][0] == 0x07070707);
    CHECK_EQ(kwr_draw(engine, &target, NULL, 1), KWR_ERR_ARGUMENT);
    FAILS(kwr_render(engine, &(kwr_target){pixels, 8, KWR_ARGB8888, target.area}), KWR_ERR_ARGUMENT,
          "pitch");
}

/* How filters fit into a frame: lists, spaces, cameras, pieces and changes. */
#include "tests/render/sprites/random_effects.h"

#include <stdlib.h>

ENGINE_SUITE(effects);

static picture got, wanted;

static kwr_rect ink(void) {
    kwr_rect box = {0};
    render_picture(&got);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (got.at[i / WIDTH][i % WIDTH])
            box = kwr_rect_unite(box, (kwr_rect){i % WIDTH, i / WIDTH, 1, 1});
    return box;
}

#define CHECK_INK(...) \
    do { \
        kwr_rect box = ink(); \
        CHECK_THAT(!memcmp(&box, (&(kwr_rect){__VA_ARGS__}), sizeof box), \
                   "the ink is %d, %d, %dx%d", box.x, box.y, box.width, box.height); \
    } while (0)

Test(effects, only_internal_filters_turn_and_zoom_with_the_camera) {
    for (int on_camera = 0; on_camera < 2; on_camera++) {
        crowd made = make_crowd(engine);
        kwr_layer dot = add_dot(made, 48, 32, ~0U);
        kwr_filter_desc blur = of_type(KWR_FILTER_BLUR);
        blur.radius_x = 4;
        blur.radius_y = 0;
        kwr_filter filter = add_filter(on_camera ? made.camera.id : dot.id, blur);
        set_view(made.camera, 0, 0, 2 * KWR_ONE, KWR_TURN / 4);
        CHECK_INK(42, 32, 10, 2);
        blur.internal = true;
        OK(kwr_filter_set(engine, filter, &blur));
        CHECK_INK(46, 24, 2, 18);
        CHECK_EQ(got.at[32][46], 0x33333333);
        set_view(made.camera, 0, 0, KWR_ONE / 2, 0);
        CHECK_INK(46, 32, 5, 1);
        OK(kwr_remove(engine, made.scene.id));
    }
}

Test(effects, internal_blocks_move_with_the_world) {
    crowd made = make_crowd(engine);
    kwr_filter_desc pixelate = of_type(KWR_FILTER_PIXELATE);
    add_dot(made, 1000001, 21, ~0U);
    set_view(made.camera, 999990, 3, KWR_ONE, 0);
    kwr_filter filter = add_filter(made.camera.id, pixelate);
    CHECK_INK(8, 16, 4, 4);
    pixelate.internal = true;
    OK(kwr_filter_set(engine, filter, &pixelate));
    CHECK_INK(10, 17, 4, 4);
}

Test(effects, filters_run_internal_first_and_then_by_order) {
    crowd made = make_crowd(engine);
    kwr_layer dot = add_dot(made, 0, 0, 0xff404040);
    kwr_filter_desc negative = KWR_FILTER_DESC, darker = KWR_FILTER_DESC;
    OK(kwr_filter_add_preset(engine, &negative, KWR_PRESET_NEGATIVE, KWR_ONE));
    OK(kwr_filter_add_preset(engine, &darker, KWR_PRESET_BRIGHTNESS, KWR_ONE / 4));
    add_filter(dot.id, negative);
    kwr_filter second = add_filter(dot.id, darker);
    static const struct {
        int order;
        bool internal, active;
        uint32_t pixel;
    } cases[] = {{0, false, true, 0xff303030},
                 {-1, false, true, 0xffefefef},
                 {1, true, true, 0xffefefef},
                 {0, false, false, 0xffbfbfbf}};
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        darker.order = cases[i].order;
        darker.internal = cases[i].internal;
        darker.active = cases[i].active;
        OK(kwr_filter_set(engine, second, &darker));
        render_picture(&got);
        CHECK_EQ(got.at[0][0], cases[i].pixel);
    }
    negative.internal = true;
    add_filter(made.camera.id, negative);
    kwr_layer hud = add_dot(made, 1, 0, 0xff404040);
    CHANGE_LAYER(hud, desc.screen_space = true);
    render_picture(&got);
    CHECK(got.at[0][0] == 0xff404040 && got.at[0][1] == 0xff404040);
}

Test(effects, a_cameras_picture_ends_at_its_viewport) {
    crowd made = make_crowd(engine);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){10, 20, 30, 100};
    camera.background = 0xff8040c0;
    OK(kwr_camera_set(engine, made.camera, &camera));
    add_dot(made, -1, 5, ~0U);
    render_picture(&wanted);
    add_filter(made.camera.id, of_type(KWR_FILTER_BLUR));
    render_picture(&got);
    check_picture(&got, &wanted, 0, "camera", 0);
}

Test(effects, a_hidden_layer_masks_another) {
    crowd made = make_crowd(engine);
    kwr_filter_desc mask = of_type(KWR_FILTER_MASK);
    kwr_layer white = add_dot(made, 0, 0, ~0U);
    CHANGE_LAYER(white, desc.repeat_x = desc.repeat_y = true);
    mask.layer = add_image(made, noise_image(WIDTH, HEIGHT), 0, 0);
    CHANGE_LAYER(mask.layer, desc.visible = false);
    add_filter(white.id, mask);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        wanted.at[i / WIDTH][i % WIDTH] = (noise_at(i % WIDTH, i / WIDTH) >> 24) * 0x01010101;
    render_picture(&got);
    check_picture(&got, &wanted, 0, "mask", 0);
    OK(kwr_remove(engine, mask.layer.id));
    CHECK_INK(0, 0, WIDTH, HEIGHT);
    CHECK_EQ(got.at[0][0], ~0U);
}

Test(effects, a_filtered_layer_keeps_its_blend_mode) {
    crowd made = make_crowd(engine);
    kwr_layer behind = add_dot(made, 0, 0, 0xff6090c0),
              layer = add_image(made, noise_image(70, 50), 9, 9);
    CHANGE_LAYER(behind, desc.repeat_x = desc.repeat_y = true);
    for (kwr_blend blend = 0; blend <= KWR_BLEND_ERASE; blend++) {
        CHANGE_LAYER(layer, desc.blend = blend);
        render_picture(&wanted);
        kwr_filter filter = add_filter(layer.id, of_type(KWR_FILTER_COLOR_MATRIX));
        render_picture(&got);
        check_picture(&got, &wanted, 0, "blend", blend);
        OK(kwr_remove(engine, filter.id));
    }
}

Test(effects, unused_filters_hold_no_memory) {
    crowd made = make_crowd(engine);
    kwr_layer layer = add_image(made, noise_image(70, 50), 9, 9);
    kwr_filter_desc blur = of_type(KWR_FILTER_BLUR);
    blur.active = false;
    kwr_filter filter = add_filter(layer.id, blur);
    render_picture(&got);
    size_t before = kwr_memory_used(engine);
    for (int on = 1; on >= 0; on--) {
        blur.active = on;
        OK(kwr_filter_set(engine, filter, &blur));
        render_picture(&got);
        CHECK(on ? kwr_memory_used(engine) > before + 4 * WIDTH * HEIGHT
                 : kwr_memory_used(engine) <= before + 1024);
    }
}

Test(effects, any_pieces_frames_and_budgets_give_the_same_picture) {
    for (uint64_t seed = 1; seed <= 150; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        make_random_effects(made, &random);
        render_picture(&wanted);
        render_in_pieces(&got, &random);
        check_picture(&got, &wanted, 0, "pieces, seed", seed);

        kwr_engine_desc desc = KWR_ENGINE_DESC;
        desc.cache_bytes = 0;
        kwr_engine *frugal = new_engine(&desc);
        saved_state state = save_state(engine);
        OK_IN(frugal, kwr_state_restore(frugal, state.bytes, state.size));
        for (int y = 0; y < HEIGHT; y += 16) {
            kwr_frame_desc frame = {
                sizeof frame, KWR_ARGB8888, {y, y, WIDTH - y, 16}, .workers = 1};
            OK_IN(frugal, kwr_prepare(frugal, &frame));
            OK_IN(frugal,
                  kwr_draw(frugal,
                           &(kwr_target){&got.at[y][y], WIDTH * 4, KWR_ARGB8888, frame.area}, NULL,
                           0));
        }
        check_picture(&got, &wanted, 0, "frames, seed", seed);
        free(state.bytes);
        free_engine(frugal);
        close_engine();
        open_engine();
    }
}

Test(effects, large_frames_at_the_limits_agree_in_bands_and_formats) {
    enum { WIDE = 300, HIGH = 200, BAND = 50 };
    static uint32_t whole[HIGH][WIDE];
    static uint16_t banded[HIGH][WIDE];
    for (uint64_t seed = 1; seed <= 12; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        push_to_limits(made, make_random_effects(made, &random), &random);
        /* Only the last blend then differs between the formats. */
        add_filter(made.camera.id, of_type(KWR_FILTER_COLOR_MATRIX));
        OK(kwr_render(engine,
                      &(kwr_target){whole, sizeof *whole, KWR_XRGB8888, {0, 0, WIDE, HIGH}}));
        for (int y = 0; y < HIGH; y += BAND)
            OK(kwr_render(
                engine, &(kwr_target){banded[y], sizeof *banded, KWR_RGB565, {0, y, WIDE, BAND}}));
        for (int i = 0; i < WIDE * HIGH; i++) {
            uint32_t pixel = whole[i / WIDE][i % WIDE];
            CHECK_THAT(banded[i / WIDE][i % WIDE] ==
                           ((pixel >> 8 & 0xf800) | (pixel >> 5 & 0x7e0) | (pixel >> 3 & 0x1f)),
                       "seed %d, pixel (%d, %d)", (int)seed, i % WIDE, i / WIDE);
        }
        OK(kwr_remove(engine, made.scene.id));
    }
}

Test(effects, drawing_only_what_changed_gives_the_whole_picture) {
    int partial = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        kwr_layer mover = make_random_effects(made, &random);
        kwr_frame_desc frame = {sizeof frame, KWR_ARGB8888,   {0, 0, WIDTH, HEIGHT},
                                .workers = 1, .hiding = true, .track_changes = true};
        kwr_member_desc member = KWR_MEMBER_DESC;
        for (int step = 0; step < 8; step++) {
            member.x.base = member.y.base = KWR_PIXELS(3 * step);
            if (step == 3) CHANGE_LAYER(mover, desc.offset.x += KWR_PIXELS(9));
            else if (step == 5) CHANGE_LAYER(mover, desc.tint = 0x4080ff);
            else if (step == 6) add_filter(mover.id, of_type(KWR_FILTER_GLOW));
            else OK(kwr_members_set(engine, made.layer, 0, &member, 1));
            OK(kwr_step(engine));
            OK(kwr_prepare(engine, &frame));
            uint32_t count = 0;
            const kwr_rect *changes = kwr_frame_changes(engine, &count);
            for (uint32_t i = 0; i < count; i++)
                OK(kwr_draw(engine, &(kwr_target){&got, WIDTH * 4, KWR_ARGB8888, frame.area},
                            &changes[i], 0));
            partial += count && changes->width < WIDTH / 2;
            OK(kwr_draw(engine, &(kwr_target){&wanted, WIDTH * 4, KWR_ARGB8888, frame.area}, NULL,
                        0));
            check_picture(&got, &wanted, 0, "seed and step", seed * 10 + step);
        }
        render_picture(&wanted);
        check_picture(&got, &wanted, 0, "seed", seed);
        close_engine();
        open_engine();
    }
    CHECK(partial > 50);
}

Test(effects, running_out_of_memory_gives_an_error_or_the_same_picture) {
    for (uint64_t seed = 1; seed <= 3; seed++)
        for (long allowed = 0; allowed < 90; allowed++) {
            make_random_effects(make_crowd(engine), &(kwr_random){seed});
            fail_allocation_after(engine, allowed);
            kwr_status status = kwr_render(
                engine, &(kwr_target){&got, WIDTH * 4, KWR_ARGB8888, {0, 0, WIDTH, HEIGHT}});
            fail_allocation_after(engine, -1);
            render_picture(&wanted);
            if (status == KWR_OK) check_picture(&got, &wanted, 0, "failure", allowed);
            else CHECK_EQ(status, KWR_ERR_MEMORY);
            close_engine();
            open_engine();
        }
}

Test(effects, damaged_states_are_refused_or_harmless) {
    crowd made = make_crowd(engine);
    kwr_random random = {1};
    kwr_image image = noise_image(5, 5);
    kwr_layer layer = add_image(made, image, 0, 0);
    OK(kwr_lines_set_floor(engine, layer,
                           &(kwr_floor_desc){sizeof(kwr_floor_desc), 9, 2, .altitude = KWR_ONE}));
    OK(kwr_lines_set(engine, layer, 2, &(kwr_line_desc)KWR_LINE_DESC, 1));
    OK(kwr_columns_set(engine, layer,
                       &(kwr_columns_desc){sizeof(kwr_columns_desc), 5, 2, 1, &(int32_t){3}}));
    for (int i = 0; i < 3; i++) add_filter(layer.id, random_filter(&random, image, layer));
    saved_state state = save_state(engine);
    int refused = 0;
    for (size_t at = state.size - 900; at < state.size; at++) {
        uint8_t before = state.bytes[at];
        state.bytes[at] ^= at % 3 ? 1 << at % 8 : 0x80;
        reseal_state(state);
        if (kwr_state_restore(engine, state.bytes, state.size) == KWR_OK) render_picture(&got);
        else refused++;
        state.bytes[at] = before;
    }
    CHECK(refused > 0);
    free(state.bytes);
}

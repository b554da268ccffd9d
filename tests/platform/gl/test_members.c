#include "tests/render/sprites/picture.h"

#include "tests/platform/gl/compare.h"

GL_SUITE(members);

static difference compare_crowd(void) { return compare(engine, KWR_ARGB8888, WIDTH, HEIGHT); }

static kwr_member_desc upright(kwr_member_desc member) {
    const kwr_member_desc plain = KWR_MEMBER_DESC;
    member.rotation = plain.rotation;
    member.scale_x = member.scale_y = plain.scale_x;
    return member;
}

Test(members, that_are_not_turned_or_scaled_are_where_the_cpu_has_them) {
    crowd made = make_crowd(engine);
    kwr_random random = {1};
    for (int i = 0; i < 700; i++) {
        kwr_member_desc member = upright(random_member(&random, 200));
        OK(kwr_members_add(engine, made.layer, &member, 1));
    }
    for (int i = 0; i < 60; i++) {
        OK(kwr_layer_set_time(engine, made.layer,
                              between(&random, -KWR_SECONDS(9), KWR_SECONDS(60))));
        set_view(made.camera, between(&random, -99, 50), between(&random, -99, 50), KWR_ONE, 0);
        difference found = compare_crowd();
        CHECK(found.drawn > 500);
        CHECK_CLOSE(found, "frame", i);
    }
}

Test(members, of_every_kind_look_as_on_the_cpu) {
    difference total = {0};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        kwr_camera_desc camera = KWR_CAMERA_DESC;
        camera.viewport = (kwr_rect){3, -2, WIDTH, HEIGHT};
        camera.round_pixels = seed % 2;
        OK(kwr_camera_set(engine, made.camera, &camera));
        add_random_members(engine, made.layer, &random, 60, 70);
        set_view(made.camera, -40, -30, seed % 3 ? KWR_ONE : between(&random, 1, 6) * KWR_ONE / 2,
                 seed % 5 ? 0 : between(&random, 0, KWR_TURN));
        CHANGE_LAYER(made.layer, desc.tint = seed % 4 ? KWR_WHITE : 0x80c0ff,
                     desc.blend = seed % 7 ? KWR_BLEND_NORMAL : seed / 7 % KWR_BLEND_ERASE);
        OK(kwr_layer_set_time(engine, made.layer, between(&random, 0, KWR_SECONDS(9))));
        difference found = compare_crowd();
        CHECK_ALIKE(found, "seed", seed);
        add_up(&total, found);
        OK(kwr_remove(engine, made.scene.id));
    }
    CHECK(total.drawn > 60 * 1000);
    CHECK_COUNT(total, wrong, total.drawn / 1000, "in all", 0);
}

/* Each travels a million pixels or more, and the camera is put where the CPU says that it is. */
Test(members, are_exact_on_every_ease_after_years_and_far_away) {
    crowd made = make_crowd(engine);
    kwr_random random = {7};
    kwr_member_desc member = KWR_MEMBER_DESC;
    OK(kwr_members_add(engine, made.layer, &member, 1));
    for (int i = 0; i < 400; i++) {
        member.x = (kwr_channel){
            .base = between(&random, -KWR_COORD_MAX / 2, KWR_COORD_MAX / 2),
            .amplitude = between(&random, KWR_PIXELS(1 << 20), KWR_PIXELS(1 << 30)),
            .duration = between(&random, 1, i % 3 ? KWR_SECONDS(9) : KWR_CHANNEL_MAX_TIME),
            .delay = between(&random, -KWR_SECONDS(9), KWR_SECONDS(9)),
            .ease = i % 32,
            .yoyo = i % 5,
            .loop = true};
        member.y = (kwr_channel){.amplitude = between(&random, -KWR_PIXELS(99), KWR_PIXELS(99)),
                                 .duration = between(&random, KWR_SECONDS(1), KWR_SECONDS(9)),
                                 .ease = i / 3 % 32,
                                 .gravity_factor = KWR_ONE,
                                 .gravity = i % 7 == 0,
                                 .loop = i % 14 == 0};
        member.start = 0;
        member.animation = "walk";
        OK(kwr_members_set(engine, made.layer, 0, &member, 1));
        OK(kwr_layer_set_time(
            engine, made.layer,
            between(&random, 0, KWR_SECONDS(member.y.gravity ? 3600 : 1000 * 86400))));
        kwr_sprite_desc now = KWR_SPRITE_DESC;
        kwr_camera_desc camera = KWR_CAMERA_DESC;
        OK(kwr_members_evaluate(engine, made.layer, 0, &now));
        camera.viewport = (kwr_rect){0, 0, WIDTH, HEIGHT};
        camera.round_pixels = false;
        /* On the very edge of a pixel, to one side or the other. */
        camera.scroll = (kwr_point){now.position.x - KWR_PIXELS(40) - KWR_ONE / 2 + i % 2,
                                    now.position.y - KWR_PIXELS(30) - KWR_ONE / 2 + i / 2 % 2};
        OK(kwr_camera_set(engine, made.camera, &camera));
        difference found = compare_crowd();
        CHECK(found.drawn > 0);
        CHECK_EQUAL(found, "case", i);
    }
}

Test(members, follow_edits_and_restored_states) {
    crowd made = make_crowd(engine);
    kwr_random random = {3};
    const kwr_animation_frame frames[] = {{2, 30}, {4, 0}, {1, 20}};
    saved_state state = save_state(engine);
    for (int step = 0; step < 40; step++) {
        kwr_member_desc some[150];
        uint32_t count = 0, added = between(&random, 1, KWR_COUNT(some));
        OK(kwr_members_count(engine, made.layer, &count));
        if (step % 20 == 9)
            OK(kwr_sprite_layer_add_animation(
                engine, made.layer,
                &(kwr_animation_desc){sizeof(kwr_animation_desc), KWR_NO_TILE, "walk", frames, 3}));
        for (uint32_t i = 0; i < added; i++) some[i] = upright(random_member(&random, 300));
        if (step == 30) OK(kwr_state_restore(engine, state.bytes, state.size));
        else if (step % 5 == 4) OK(kwr_members_remove(engine, made.layer, count / 4, count / 3));
        else OK(kwr_members_insert(engine, made.layer, step % 2 ? count : count / 2, some, added));
        if (step == 12) free(state.bytes), state = save_state(engine);
        OK(kwr_step(engine));
        CHECK_CLOSE(compare_crowd(), "step", step);
    }
    free(state.bytes);
}

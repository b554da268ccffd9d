#include "tests/render/sprites/picture.h"

#include <stdlib.h>

ENGINE_SUITE(culling);

/* Draws every member, in view or not, through a batch. */
static void render_unculled(crowd made, kwr_layer batch, picture *out) {
    uint32_t count = 0;
    kwr_layer_desc style = KWR_LAYER_DESC;
    OK(kwr_members_count(engine, made.layer, &count));
    OK(kwr_layer_get(engine, made.layer, &style));
    OK(kwr_layer_set(engine, batch, &style));
    for (uint32_t i = 0; i < count; i++) {
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        OK(kwr_members_evaluate(engine, made.layer, i, &sprite));
        if (sprite.visible) OK(kwr_batch_add(engine, batch, &sprite, 1));
    }
    CHANGE_LAYER(made.layer, desc.visible = false);
    render_picture(out);
    CHANGE_LAYER(made.layer, desc.visible = true);
    OK(kwr_batch_clear(engine, batch));
}

/* With one colour that is within range, as a batch's sprites have. */
static kwr_member_desc plain_member(kwr_random *random) {
    kwr_member_desc member = random_member(random, 400);
    member.colors[1] = member.colors[2] = member.colors[3] = member.colors[0];
    member.alpha.duration = member.tint_blend.duration = 0;
    return member;
}

static void change_something(crowd made, kwr_random *random, saved_state start) {
    kwr_member_desc member = plain_member(random);
    kwr_sprite_layer_desc layer = KWR_SPRITE_LAYER_DESC;
    uint32_t index = between(random, 0, 1000);
    switch (between(random, 0, 11)) {
    case 0: OK(kwr_members_insert(engine, made.layer, index, &member, 1)); break;
    case 1: OK(kwr_members_remove(engine, made.layer, index, 3)); break;
    case 2: OK(kwr_members_add(engine, made.layer, &member, 1)); break;
    case 3: OK(kwr_state_restore(engine, start.bytes, start.size)); break;
    case 4:
        OK(kwr_sprite_layer_get(engine, made.layer, &layer));
        layer.gravity = between(random, -2000, 2000) * KWR_ONE;
        OK(kwr_sprite_layer_set(engine, made.layer, &layer));
        break;
    case 5:
        CHANGE_LAYER(made.layer, desc.offset.x = between(random, -99999999, 99999999) / 9,
                     desc.scroll_factor.x = between(random, -KWR_ONE, 2 * KWR_ONE),
                     desc.screen_space = between(random, 0, 4) == 0);
        break;
    case 6:
    case 7: OK(kwr_layer_set_time(engine, made.layer, between(random, -9000000, 30000000))); break;
    case 8:
        for (int steps = between(random, 1, 300); steps--;) OK(kwr_step(engine));
        break;
    default:
        for (int i = 0; i < 100; i++, member = plain_member(random))
            OK(kwr_members_set(engine, made.layer, between(random, 0, 1000), &member, 1));
    }
}

Test(culling, culled_and_unculled_pictures_agree) {
    static picture got, wanted;
    uint32_t drawn = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        kwr_layer batch;
        OK(kwr_batch_layer_create(engine, made.scene, NULL, &batch));
        for (int i = 0; i < 1500; i++) {
            kwr_member_desc member = plain_member(&random);
            OK(kwr_members_add(engine, made.layer, &member, 1));
        }
        saved_state start = save_state(engine);
        for (int round = 0; round < 50; round++) {
            kwr_frame_stats stats = KWR_FRAME_STATS;
            change_something(made, &random, start);
            set_view(made.camera, between(&random, -300, 300), between(&random, -300, 300),
                     round % 2 ? KWR_ONE : between(&random, KWR_ONE / 6, 3 * KWR_ONE),
                     round % 3 ? 0 : between(&random, 0, KWR_TURN));
            render_picture(&got);
            OK(kwr_frame_get_stats(engine, &stats));
            drawn += stats.sprites;
            render_unculled(made, batch, &wanted);
            check_picture(&got, &wanted, 0, "case", seed * 100 + round);
        }
        free(start.bytes);
        OK(kwr_remove(engine, made.scene.id));
    }
    CHECK(drawn > 3000);
}

static size_t bytes_each(bool moving) {
    enum { COUNT = 20000 };
    static picture unused;
    kwr_random random = {7};
    crowd made = make_crowd(engine);
    render_picture(&unused);
    size_t before = kwr_memory_used(engine);
    for (int i = 0; i < COUNT; i++) {
        kwr_member_desc member = KWR_MEMBER_DESC;
        for (kwr_channel *channel = &member.x; channel < &member.frame; channel++) {
            bool position = channel <= &member.y;
            channel->base = between(&random, 1, position ? KWR_PIXELS(30000) : KWR_ONE - 1);
            if (!moving) continue;
            channel->amplitude = between(&random, 1, position ? KWR_PIXELS(300) : KWR_ONE);
            channel->duration = between(&random, 1, KWR_SECONDS(10));
            channel->delay = between(&random, 1, KWR_SECONDS(10));
        }
        member.colors[0] = member.colors[1] = member.colors[2] = member.colors[3] =
            (uint32_t)kwr_random_next(&random);
        member.frame.base = 1;
        OK(kwr_members_add(engine, made.layer, &member, 1));
    }
    render_picture(&unused);
    return (kwr_memory_used(engine) - before) / COUNT;
}

Test(culling, members_and_their_index_stay_within_their_bytes) {
    size_t still = bytes_each(false), moving = bytes_each(true);
    CHECK_THAT(still <= 48 && moving <= 168, "%zu and %zu bytes", still, moving);
}

Test(culling, running_out_of_memory_gives_an_error_or_the_same_picture) {
    static picture got, wanted;
    crowd made = make_crowd(engine);
    kwr_target target = {&got, WIDTH * 4, KWR_ARGB8888, {0, 0, WIDTH, HEIGHT}};
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    add_random_members(engine, made.layer, &(kwr_random){8}, 600, 100);
    OK(kwr_sprite_layer_get(engine, made.layer, &desc));
    for (long allowed = 0; allowed < 200; allowed += 1 + allowed / 8) {
        desc.gravity++; /* The index is then made anew. */
        OK(kwr_sprite_layer_set(engine, made.layer, &desc));
        fail_allocation_after(engine, allowed);
        kwr_status status = kwr_render(engine, &target);
        fail_allocation_after(engine, -1);
        render_picture(&wanted);
        if (status == KWR_OK) check_picture(&got, &wanted, 0, "failure", allowed);
        else CHECK_EQ(status, KWR_ERR_MEMORY);
    }
}

#include "tests/render/sprites/crowd.h"

#include "base/ease.h"

#include <math.h>

ENGINE_SUITE(motion);

static kwr_sprite_desc member_at(kwr_layer layer, kwr_time time) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    OK(kwr_layer_set_time(engine, layer, time));
    OK(kwr_members_evaluate(engine, layer, 0, &sprite));
    return sprite;
}

/* In pixels, or whatever `unit` is the channel's measure of. */
static double by_formula(kwr_channel channel, double unit, double seconds) {
    double base = channel.base / unit, amplitude = channel.amplitude / unit,
           duration = channel.duration / 1e6;
    if (!channel.duration) return base;
    double delay = channel.delay / 1e6 - 2 * duration * floor(channel.delay / 1e6 / (2 * duration));
    double r = (seconds - delay) / duration, n = floor(r), p = r - n;
    if (channel.loop && channel.yoyo && fmod(n, 2) != 0) p = 1 - p;
    double s = (channel.loop ? p : r) * duration;
    if (channel.gravity)
        return base + amplitude * s + 512.0 * channel.gravity_factor / KWR_ONE * s * s;
    return base +
           amplitude * ((channel.loop ? 0 : n) +
                        kwr_ease_fine(channel.ease, p * KWR_EASE_ONE) / (double)KWR_EASE_ONE);
}

Test(motion, channels_follow_the_formula_even_after_days) {
    kwr_layer layer = make_crowd(engine).layer;
    kwr_random random = {1};
    OK(kwr_members_add(engine, layer, &(kwr_member_desc)KWR_MEMBER_DESC, 1));
    for (int i = 0; i < 20000; i++) {
        kwr_member_desc member = random_member(&random, 1000000);
        kwr_time time = between(&random, -KWR_SECONDS(30), KWR_SECONDS(i % 2 ? 30 : 300000));
        double seconds = (time - member.start) / 1e6, radian = KWR_TURN / (2 * M_PI);
        OK(kwr_members_set(engine, layer, 0, &member, 1));
        kwr_sprite_desc got = member_at(layer, time);
        double x = by_formula(member.x, KWR_ONE, seconds),
               turn = by_formula(member.rotation, radian, seconds);
        double slack = member.x.gravity ? 1e-8 * fabs(x) + 2e-5 * fabs(seconds) : 0;
        CHECK_THAT(fabs(got.position.x / 65536.0 - x) < 0.002 + slack, "case %d: %f, not %f", i,
                   got.position.x / 65536.0, x);
        if (member.rotation.gravity && fabs(seconds) > 60) continue;
        CHECK_THAT(fabs(remainder(got.rotation / radian - turn, 2 * M_PI)) < 0.01, "case %d", i);
    }
}

Test(motion, ranges_hold_every_value) {
    kwr_random random = {2};
    int expiring = 0;
    for (int i = 0; i < 20000; i++) {
        kwr_member member;
        kwr_member_desc desc = random_member(&random, 1000);
        kwr_member_from_desc(&desc, &member);
        kwr_range times = {between(&random, -KWR_SECONDS(100), KWR_SECONDS(100)), 0};
        times.high = times.low + KWR_SECONDS(8);
        bool expires = false;
        kwr_range range = kwr_channel_range(&member, KWR_VALUE_X, 900 * KWR_ONE, times, &expires);
        expiring += expires;
        for (int sample = 0; sample <= 20; sample++) {
            kwr_time time = expires ? times.low + KWR_SECONDS(8) * sample / 20
                                    : between(&random, -KWR_TIME_MAX, KWR_TIME_MAX);
            int64_t value = kwr_channel_value(&member, KWR_VALUE_X, 900 * KWR_ONE, time);
            CHECK_THAT(value >= range.low && value <= range.high, "case %d", i);
        }
    }
    CHECK(expiring > 1000 && expiring < 4000);
}

Test(motion, products_agree_with_wide_arithmetic) {
    kwr_random random = {3};
    for (int i = 0; i < 100000; i++) {
        int64_t a = (int64_t)kwr_random_next(&random) >> between(&random, 1, 63);
        int64_t b = (int64_t)kwr_random_next(&random) >> between(&random, 1, 63);
        __int128 wanted = (__int128)a * b / ((int64_t)1 << i % 32);
        CHECK_EQ(kwr_product(a, b, i % 32), wanted > KWR_VALUE_MAX    ? KWR_VALUE_MAX
                                            : wanted < -KWR_VALUE_MAX ? -KWR_VALUE_MAX
                                                                      : wanted);
    }
}

Test(motion, animations_play_by_their_durations_or_by_the_frame_channel) {
    kwr_layer layer = make_crowd(engine).layer;
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.animation = "walk";
    OK(kwr_layer_set_time(engine, layer, KWR_SECONDS(7)));
    OK(kwr_members_add(engine, layer, &member, 1));
    static const int shown[][2] = {{0, 1},   {99, 1},  {100, 3}, {149, 3},
                                   {150, 0}, {399, 0}, {400, 1}, {-1, 0}};
    for (size_t i = 0; i < KWR_COUNT(shown); i++)
        CHECK_EQ(member_at(layer, KWR_MILLISECONDS(7000 + shown[i][0])).tile, shown[i][1]);

    member.start = 0;
    member.frame.base = 1;
    member.frame.delay = KWR_MILLISECONDS(10);
    OK(kwr_members_set(engine, layer, 0, &member, 1));
    CHECK_EQ(member_at(layer, KWR_MILLISECONDS(9)).tile, 1);
    CHECK_EQ(member_at(layer, KWR_MILLISECONDS(10)).tile, 3);

    member.frame = (kwr_channel){
        .amplitude = 3, .duration = KWR_MILLISECONDS(600), .yoyo = true, .loop = true};
    OK(kwr_members_set(engine, layer, 0, &member, 1));
    static const int picked[][2] = {{199, 1}, {200, 3}, {400, 0}, {600, 0}, {801, 3}, {1100, 1}};
    for (size_t i = 0; i < KWR_COUNT(picked); i++)
        CHECK_EQ(member_at(layer, KWR_MILLISECONDS(picked[i][0])).tile, picked[i][1]);

    kwr_animation_desc newer = {sizeof newer, KWR_NO_TILE, "walk", &(kwr_animation_frame){5, 10},
                                1};
    OK(kwr_sprite_layer_add_animation(engine, layer, &newer));
    OK(kwr_members_patch(engine, layer, 0, &member, 1, (kwr_member_mask){.x = KWR_CHANNEL_ALL}));
    CHECK_EQ(member_at(layer, 0).tile, 1);
    OK(kwr_members_set(engine, layer, 0, &member, 1));
    CHECK_EQ(member_at(layer, 0).tile, 5);

    member.animation = NULL;
    member.frame.base = CROWD_TILES - 1;
    OK(kwr_members_set(engine, layer, 0, &member, 1));
    CHECK(member_at(layer, 0).visible && !member_at(layer, KWR_MILLISECONDS(300)).visible);
}

Test(motion, the_clock_runs_and_pauses) {
    kwr_layer layer = make_crowd(engine).layer;
    kwr_member_desc member = KWR_MEMBER_DESC;
    kwr_sprite_desc now = KWR_SPRITE_DESC;
    kwr_layer_desc desc = KWR_LAYER_DESC;
    member.x = (kwr_channel){.amplitude = KWR_PIXELS(60), .duration = KWR_SECONDS(1)};
    OK(kwr_members_add(engine, layer, &member, 1));
    for (int step = 0; step < 100; step++) {
        desc.paused = step >= 90;
        OK(kwr_layer_set(engine, layer, &desc));
        OK(kwr_step(engine));
    }
    OK(kwr_members_evaluate(engine, layer, 0, &now));
    CHECK_EQ(now.position.x, KWR_PIXELS(90));
}

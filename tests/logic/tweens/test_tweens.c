#include "tests/support/check.h"

#include <math.h>
#include <stdlib.h>

static kwr_scene scene;
static kwr_layer layer;
static kwr_sprite sprite;
static kwr_event last_end;
static int ends;

static void listen(void *user, kwr_engine *which, const kwr_event *event) {
    (void)user, (void)which;
    if (event->type == KWR_EVENT_TWEEN_END) last_end = *event, ends++;
}

static void set_up(void) {
    open_engine();
    kwr_listen(engine, listen, NULL);
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_batch_layer_create(engine, scene, NULL, &layer));
    OK(kwr_sprite_create(engine, layer, &(kwr_sprite_desc)KWR_SPRITE_DESC, &sprite));
}

TestSuite(tweens, .init = set_up, .fini = close_engine);

/* The sprite after so many more steps. */
static kwr_sprite_desc after(int steps) {
    while (steps--) OK(kwr_step(engine));
    kwr_sprite_desc look = KWR_SPRITE_DESC;
    OK(kwr_sprite_get(engine, sprite, &look));
    return look;
}

static kwr_tween_desc towards(int64_t to) {
    kwr_tween_desc desc = KWR_TWEEN_DESC;
    desc.to = to;
    return desc;
}

static kwr_tween start(const char *field, kwr_tween_desc desc) {
    kwr_tween tween;
    OK(kwr_tween_sprite(engine, scene, sprite, field, &desc, &tween));
    return tween;
}

Test(tweens, a_given_start_shows_at_once_unless_it_has_to_wait) {
    kwr_tween_desc desc = towards(0);
    desc.from = KWR_PIXELS(60);
    desc.delay = 1;
    start("position.x", desc);
    desc.delay = 0;
    desc.paused = true;
    start("position.x", desc);
    desc.paused = false;
    start("position.y", desc);
    CHECK(after(0).position.x == 0 && after(0).position.y == KWR_PIXELS(60));
}

Test(tweens, it_follows_its_curve_and_ends_exactly_on_time_and_value) {
    kwr_tween_desc desc = towards(KWR_PIXELS(600));
    desc.ease = KWR_EASE_QUAD_IN;
    kwr_tween tween = start("position.y", desc);
    for (int step = 1; step < 60; step++) {
        kwr_sprite_desc look = after(1);
        CHECK(fabs(look.position.y / 65536.0 - 600 * pow(step / 60.0, 2)) < 0.05 &&
              !look.position.x);
    }
    CHECK(!ends && after(1).position.y == desc.to && !kwr_exists(engine, tween.id));
    CHECK(ends == 1 && last_end.subject == tween.id && last_end.other == sprite.id);
}

Test(tweens, it_takes_its_start_when_the_delay_is_over) {
    kwr_tween_desc back = towards(255);
    back.delay = KWR_SECONDS(1);
    start("alpha", towards(55));
    start("alpha", back);
    CHECK_EQ(after(30).alpha, 155);
    CHECK_EQ(after(30).alpha, 55);
    CHECK_EQ(after(15).alpha, 105);
}

Test(tweens, it_repeats_goes_back_pauses_and_keeps_the_pace_of_its_scene) {
    kwr_tween_desc desc = towards(KWR_DEGREES(-90));
    desc.yoyo = true;
    desc.count = 2;
    kwr_tween tween = start("rotation", desc);
    CHECK(after(60).rotation == desc.to && after(30).rotation == desc.to / 2);

    OK(kwr_tween_get(engine, tween, &desc));
    desc.paused = true;
    OK(kwr_tween_set(engine, tween, &desc));
    CHECK_EQ(after(10).rotation, desc.to / 2);
    desc.paused = false;
    OK(kwr_tween_set(engine, tween, &desc));

    kwr_scene_desc pace = KWR_SCENE_DESC;
    pace.speed = KWR_ONE / 2;
    OK(kwr_scene_set(engine, scene, &pace));
    CHECK(after(30).rotation == desc.to / 4);
    pace.speed = 3 * KWR_ONE;
    OK(kwr_scene_set(engine, scene, &pace));
    CHECK(after(44).rotation != 0 && !ends && after(1).rotation == 0 && ends == 1);
}

Test(tweens, colours_mix_by_channel_pairs_move_together_and_overshoot_stops_at_the_limit) {
    kwr_tween_desc tint = towards(0x0000fe), fade = towards(0), shrink = towards(0);
    tint.from = 0xfe0000;
    fade.ease = shrink.ease = KWR_EASE_BACK_OUT;
    shrink.from = KWR_FIXED(16);
    start("tint", tint);
    start("scale", towards(3 * KWR_ONE));
    start("alpha", fade);
    start("extent.x", shrink);

    kwr_sprite_desc look = after(30);
    CHECK(look.tint == 0x7f007f && look.scale.x == 2 * KWR_ONE && look.scale.y == 2 * KWR_ONE);
    CHECK(look.alpha == 0 && look.extent.x == 0 && !ends && !logged(engine)[0]);
}

Test(tweens, one_of_reveal_types_a_text_out_from_its_start) {
    kwr_text text;
    kwr_text_desc look = KWR_TEXT_DESC;
    OK(kwr_text_create(engine, layer, "Hello there", &look, &text));
    const kwr_tween_desc typing = towards(10);
    OK(kwr_tween_text(engine, scene, text, "reveal", &typing, NULL));
    after(30);
    OK(kwr_text_get(engine, text, &look));
    CHECK_EQ(look.reveal, 5);
}

Test(tweens, it_ends_when_its_object_goes) {
    start("alpha", towards(0));
    OK(kwr_remove(engine, layer.id));
    OK(kwr_step(engine));
    CHECK(ends == 1 && !logged(engine)[0]);
}

Test(tweens, one_that_is_still_waiting_ends_with_its_object_too) {
    kwr_tween_desc desc = towards(0);
    desc.delay = KWR_SECONDS(9);
    const kwr_tween tween = start("alpha", desc);
    OK(kwr_remove(engine, sprite.id));
    OK(kwr_step(engine));
    CHECK(ends == 1 && !kwr_exists(engine, tween.id));
}

Test(tweens, mistakes_are_named) {
    kwr_tween_desc desc = towards(256);
    static const char *const no_numbers[] = {"alph",           "alpha.x", "visible", "tileset",
                                             "position.width", "source",  ""};
    for (size_t i = 0; i < KWR_COUNT(no_numbers); i++)
        FAILS(kwr_tween_sprite(engine, scene, sprite, no_numbers[i], &desc, NULL), KWR_ERR_MISSING,
              "kwr_sprite_desc has no number");
    FAILS(kwr_tween_sprite(engine, scene, sprite, "alpha", &desc, NULL), KWR_ERR_ARGUMENT, "255");
    FAILS(kwr_tween_body(engine, scene, (kwr_body){sprite.id}, "position.x", &desc, NULL),
          KWR_ERR_HANDLE, "body");
    desc.delay = -1;
    FAILS(kwr_tween_sprite(engine, scene, sprite, "depth", &desc, NULL), KWR_ERR_ARGUMENT, "delay");
}

/* Starts a tween to `to`, and gives a new engine the state from half way. That must get there. */
#define CHECK_ARRIVES(name, handle, DEFAULTS, field, value) \
    do { \
        kwr_tween_desc desc = towards(value); \
        OK(kwr_tween_##name(engine, scene, handle, #field, &desc, NULL)); \
        kwr_engine *other = restored_half_way(); \
        kwr_##name##_desc got = DEFAULTS; \
        OK_IN(other, kwr_##name##_get(other, handle, &got)); \
        CHECK_EQ(got.field, value); \
        free_engine(other); \
    } while (0)

/* Both engines then get one more tween, and must stay the same to the end. */
static kwr_engine *restored_half_way(void) {
    after(30);
    kwr_engine *other = new_engine(NULL);
    saved_state state = save_state(engine);
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    free(state.bytes);

    const kwr_tween_desc desc = towards(7);
    start("depth", desc);
    OK_IN(other, kwr_tween_sprite(other, scene, sprite, "depth", &desc, NULL));
    for (int step = 0; step < 30; step++) {
        saved_state ours = save_state(engine), theirs = save_state(other);
        CHECK(same_state(ours, theirs));
        free(ours.bytes), free(theirs.bytes);
        OK(kwr_step(engine));
        OK_IN(other, kwr_step(other));
    }
    return other;
}

Test(tweens, one_of_each_kind_goes_on_in_a_new_engine) {
    kwr_camera camera;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, 8, 8};
    OK(kwr_camera_create(engine, scene, &view, &camera));
    kwr_filter filter;
    OK(kwr_filter_create(engine, layer.id, &(kwr_filter_desc)KWR_FILTER_DESC, &filter));
    kwr_physics world;
    kwr_body body;
    OK(kwr_physics_create(engine, scene, NULL, &world));
    OK(kwr_body_create(engine, world, &(kwr_body_desc)KWR_BODY_DESC, &body));
    kwr_text text;
    OK(kwr_text_create(engine, layer, "Hello", &(kwr_text_desc)KWR_TEXT_DESC, &text));
    kwr_layer night;
    kwr_light lamp;
    OK(kwr_light_layer_create(engine, scene, NULL, &night));
    OK(kwr_light_create(engine, night, &(kwr_light_desc)KWR_LIGHT_DESC, &lamp));
    kwr_lane lane;
    OK(kwr_track_create(engine, scene, &(kwr_lane_desc){sizeof(kwr_lane_desc), .camera = camera},
                        &lane));
    kwr_voice voice;
    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.duration = KWR_SECONDS(60);
    OK(kwr_tone_play(engine, &tone, NULL, &voice));

    CHECK_ARRIVES(sprite, sprite, KWR_SPRITE_DESC, position.x, -KWR_COORD_MAX);
    CHECK_ARRIVES(text, text, KWR_TEXT_DESC, color, 0x80ff8000);
    CHECK_ARRIVES(layer, layer, KWR_LAYER_DESC, offset.y, KWR_PIXELS(9));
    CHECK_ARRIVES(camera, camera, KWR_CAMERA_DESC, viewport.x, -20);
    CHECK_ARRIVES(camera, camera, KWR_CAMERA_DESC, viewport.height, 100);
    CHECK_ARRIVES(scene, scene, KWR_SCENE_DESC, z, 4);
    CHECK_ARRIVES(filter, filter, KWR_FILTER_DESC, center.x, KWR_ONE);
    CHECK_ARRIVES(light, lamp, KWR_LIGHT_DESC, radius, 5 * KWR_ONE);
    CHECK_ARRIVES(light_layer, night, KWR_LIGHT_LAYER_DESC, ambient, 0x102030);
    CHECK_ARRIVES(body, body, KWR_BODY_DESC, position.x, KWR_PIXELS(50));
    CHECK_ARRIVES(lane, lane, KWR_LANE_DESC, speed, 30 * KWR_ONE);
    CHECK_ARRIVES(voice, voice, KWR_VOICE_DESC, pan, -KWR_ONE);
}

Test(tweens, a_state_with_any_byte_of_one_changed_is_refused_or_runs) {
    const saved_state without = save_state(engine);
    start("scale", towards(0));
    saved_state state = save_state(engine);
    int refused = 0;
    for (size_t at = without.size; at < state.size; at++)
        for (int change = 1; change < 256; change <<= 1) {
            state.bytes[at] ^= change;
            reseal_state(state);
            if (kwr_state_restore(engine, state.bytes, state.size) == KWR_OK) after(2);
            else refused++;
            state.bytes[at] ^= change;
        }
    CHECK(refused > 100);
    free(without.bytes), free(state.bytes);
}

Test(tweens, the_curve_serves_a_number_of_the_games_own_at_any_size) {
    kwr_tween_desc desc = towards(KWR_COORD_MAX);
    bool ended = true;
    desc.from = -KWR_COORD_MAX;
    desc.delay = KWR_SECONDS(2);
    desc.duration = KWR_TIME_MAX / 2;
    CHECK(kwr_tween_at(&desc, KWR_SECONDS(1), &ended) == desc.from && !ended);
    CHECK_EQ(kwr_tween_at(&desc, desc.delay + desc.duration / 4, NULL), desc.from / 2);
    CHECK(kwr_tween_at(&desc, INT64_MAX, &ended) == desc.to && ended);
}

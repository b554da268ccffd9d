/* Handles, owners, clocks, sprites' animations, palettes and states. */
#include "rig.h"

#include <stdlib.h>

SCENE_SUITE(objects);

Test(objects, a_scene_takes_all_that_it_owns_with_it) {
    kwr_layer layer = layer_of("1");
    kwr_sprite sprite;
    OK(kwr_sprite_create(engine, layer, &(kwr_sprite_desc)KWR_SPRITE_DESC, &sprite));
    kwr_time time;
    FAILS(kwr_layer_time(engine, (kwr_layer){sprite.id}, &time), KWR_ERR_HANDLE,
          "wanted layer, got sprite");
    OK(kwr_remove(engine, scene.id));
    CHECK(!kwr_exists(engine, sprite.id) && kwr_exists(engine, tileset.id));
    FAILS(kwr_layer_time(engine, layer, &time), KWR_ERR_HANDLE, "was removed");
    FAILS(kwr_layer_time(engine, (kwr_layer){0}, &time), KWR_ERR_HANDLE, "no layer");
}

Test(objects, an_older_programs_shorter_descriptor_gets_the_defaults) {
    kwr_camera_desc desc = {offsetof(kwr_camera_desc, scroll), .viewport = {0, 0, 4, 4}};
    kwr_camera camera;
    OK(kwr_camera_create(engine, scene, &desc, &camera));
    OK(kwr_camera_get(engine, camera, &desc));
    CHECK_EQ(desc.zoom, 0);
    desc.size = sizeof desc;
    OK(kwr_camera_get(engine, camera, &desc));
    CHECK_EQ(desc.zoom, KWR_ONE);
    desc.size += 8;
    FAILS(kwr_camera_set(engine, camera, &desc), KWR_ERR_ARGUMENT, "kwr_camera_desc.size");
}

Test(objects, pausing_a_scene_stops_its_layers_clocks) {
    step(30);
    kwr_layer layer = layer_of("1");
    step(30);
    OK(kwr_scene_set(engine, scene, &(kwr_scene_desc){sizeof(kwr_scene_desc), .paused = true}));
    step(30);
    kwr_time time;
    OK(kwr_layer_time(engine, layer, &time));
    CHECK_EQ(time, KWR_SECONDS(1));
}

static int endings;
static void remove_scene_at_end(void *user, kwr_engine *in, const kwr_event *event) {
    if (event->type != KWR_EVENT_ANIMATION_END) return;
    CHECK_EQ(kwr_step(in), KWR_ERR_REFUSED);
    if (++endings == *(int *)user) OK(kwr_remove(in, scene.id));
}

static kwr_sprite walker(uint32_t flags) {
    const kwr_animation_frame frames[] = {{4, 50}, {6, 100}};
    OK(kwr_tileset_add_animation(
        engine, tileset,
        &(kwr_animation_desc){sizeof(kwr_animation_desc), KWR_NO_TILE, "walk", frames, 2}));
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    desc.tileset = tileset;
    kwr_sprite sprite;
    OK(kwr_sprite_create(engine, layer_of("0"), &desc, &sprite));
    OK(kwr_sprite_play(engine, sprite, "walk", flags));
    return sprite;
}

Test(objects, a_sprite_plays_its_frames_and_a_listener_may_remove_its_scene) {
    kwr_sprite sprite = walker(0);
    FAILS(kwr_sprite_play(engine, sprite, "run", 0), KWR_ERR_MISSING, "\"run\"");
    kwr_listen(engine, remove_scene_at_end, &(int){2});
    for (const char *tile = "444666666444666666"; *tile; tile++) {
        kwr_sprite_desc desc = KWR_SPRITE_DESC;
        OK(kwr_sprite_get(engine, sprite, &desc));
        CHECK_EQ(desc.tile, *tile - '0');
        step(1);
    }
    CHECK(endings == 2 && !kwr_exists(engine, sprite.id));
    kwr_listen(engine, NULL, NULL);
}

Test(objects, a_bad_sprite_is_named_and_none_of_its_batch_is_added) {
    kwr_layer layer = layer_of("0");
    kwr_sprite_desc sprites[6];
    for (int i = 0; i < 6; i++)
        sprites[i] = (kwr_sprite_desc)KWR_SPRITE_DESC, sprites[i].tileset = tileset;
    OK(kwr_batch_add(engine, layer, sprites, 6));
    saved_state before = save_state(engine);
    sprites[4].tile = 8;
    FAILS(kwr_batch_add(engine, layer, sprites, 6), KWR_ERR_MISSING, "sprite 4: none of");
    sprites[3].position.y = -KWR_COORD_MAX - 1;
    FAILS(kwr_batch_add(engine, layer, sprites, 6), KWR_ERR_ARGUMENT, "sprite 3: position");
    saved_state after = save_state(engine);
    CHECK(same_state(before, after));
    free(before.bytes), free(after.bytes);
}

Test(objects, palettes_cycle_and_fade) {
    kwr_palette a, b;
    kwr_color colors[3];
    OK(kwr_palette_create(engine, (kwr_color[]){0xff000010, 0xff000020, 0xff000030}, 3, &a));
    OK(kwr_palette_create(engine, (kwr_color[]){0xff800010}, 1, &b));
    OK(kwr_palette_fade(engine, b, a, b, KWR_ONE / 4));
    OK(kwr_palette_read(engine, b, 0, 1, colors));
    CHECK_EQ(colors[0], 0xff200010);
    OK(kwr_palette_cycle(engine, a, 0, 3, -4));
    OK(kwr_palette_read(engine, a, 0, 3, colors));
    CHECK(colors[0] == 0xff000020 && colors[2] == 0xff000010);
    FAILS(kwr_palette_read(engine, a, 255, 2, colors), KWR_ERR_ARGUMENT, "from entry 255");
}

static kwr_layer busy_scene(void) {
    kwr_layer layer = layer_of("123 456");
    kwr_style_desc style = {sizeof style, 0x123456, {0}, 7, true};
    OK(kwr_palette_create(engine, (kwr_color[]){0xff000010}, 1, &style.palette));
    OK(kwr_tiles_set_style(engine, layer, &(kwr_rect){1, 1, 1, 1}, &style, KWR_STYLE_ALL));
    OK(kwr_batch_add(engine, layer, &(kwr_sprite_desc)KWR_SPRITE_DESC, 1));
    kwr_follow_desc follow = {sizeof follow, KWR_ONE, .target = walker(KWR_PLAY_ONCE).id};
    kwr_camera camera = camera_of(20, 20);
    OK(kwr_camera_follow(engine, camera, &follow));
    OK(kwr_camera_shake(engine, camera, (kwr_vec){KWR_ONE, KWR_ONE}, KWR_SECONDS(1)));
    step(4);
    return layer;
}

Test(objects, a_state_carries_on_the_same_in_a_new_engine) {
    kwr_layer layer = busy_scene();
    saved_state state = save_state(engine);
    kwr_engine *other = new_engine(NULL);
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    for (int i = 0; i < 20; i++) {
        kwr_engine *which = i % 2 ? engine : other;
        OK_IN(which, kwr_tiles_shuffle(which, layer, NULL));
        OK_IN(which, kwr_step(which));
    }
    saved_state ours = save_state(engine), theirs = save_state(other);
    CHECK(same_state(ours, theirs) && !same_state(ours, state));
    OK(kwr_remove(engine, scene.id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    check_cells(layer, "123 456");
    free(state.bytes), free(ours.bytes), free(theirs.bytes);
    free_engine(other);
}

Test(objects, a_state_holds_only_the_chunks_that_differ_from_the_baseline) {
    kwr_tile_layer_desc desc = {sizeof desc, 512, 512, .dynamic = true, .tileset = tileset};
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, scene, &desc, &layer));
    OK(kwr_tiles_fill(engine, layer, NULL, 2));
    OK(kwr_state_mark_baseline(engine));
    OK(kwr_tiles_put(engine, layer, (kwr_place){1, 0}, 3));
    saved_state state = save_state(engine);
    CHECK(state.size < 2000);
    OK(kwr_tiles_fill(engine, layer, NULL, 5));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    check_cells(layer, "23222222222222222222");
    free(state.bytes);
}

Test(objects, a_state_with_any_byte_wrong_is_refused_or_is_safe_to_run) {
    busy_scene();
    saved_state state = save_state(engine), bent = {malloc(state.size), state.size};
    FAILS(kwr_state_restore(engine, state.bytes, state.size - 1), KWR_ERR_FORMAT, "cut off");
    uint16_t pixels[20 * 20];
    int refused = 0;
    for (size_t at = 0; at < state.size; at++) {
        memcpy(bent.bytes, state.bytes, state.size);
        bent.bytes[at] ^= at % 3 ? 0x81 : 0x40;
        if (at >= 24) reseal_state(bent);
        if (kwr_state_restore(engine, bent.bytes, bent.size) == KWR_OK) {
            step(1);
            kwr_status drawn =
                kwr_render(engine, &(kwr_target){pixels, 40, KWR_RGB565, {0, 0, 20, 20}});
            CHECK(drawn == KWR_OK || drawn == KWR_ERR_LIMIT);
            OK(kwr_state_restore(engine, state.bytes, state.size));
        } else refused++;
        saved_state now = save_state(engine);
        CHECK_THAT(same_state(now, state), "byte %zu", at);
        free(now.bytes);
    }
    CHECK(refused > 200);
    free(state.bytes), free(bent.bytes);
}

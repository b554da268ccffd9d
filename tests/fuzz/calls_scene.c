/* Scenes, cameras, art, maps, timers and sound. */
#include "tests/fuzz/calls.h"

static kwr_status create_image(kwr_engine *engine, choices *from) {
    static const uint8_t alphas[] = {255, 255, 0, 128};
    uint32_t pixels[32 * 32];
    kwr_image_desc desc = KWR_IMAGE_DESC;
    desc.width = 32 - choose(from, 33);
    desc.height = 32 - choose(from, 33);
    VARY(desc.format, 0, KWR_IMAGE_INDEXED);
    uint32_t shades = one_in(from, 2) ? 0x7f7f7f : 0x604060; /* Too many for a palette, or few. */
    for (size_t i = 0; i < KWR_COUNT(pixels); i++) {
        uint32_t alpha = i < 256 ? 255 : alphas[kwr_mix(i) % 4];
        pixels[i] = alpha ? alpha << 24 | (kwr_mix(i) >> 8 & shades) : 0;
    }
    desc.pixels = pixels;
    if (desc.format == KWR_IMAGE_INDEXED) {
        desc.colors = pixels + 200;
        desc.color_count = 256 - choose(from, 256);
    }
    return kwr_image_create(engine, &desc, &(kwr_image){0});
}

static kwr_status create_palette(kwr_engine *engine, choices *from) {
    kwr_color colors[KWR_PALETTE_SIZE];
    for (size_t i = 0; i < KWR_COUNT(colors); i++)
        colors[i] = kwr_mix(i) | (i % 4 ? 0xff000000 : 0);
    return kwr_palette_create(engine, colors, 256 - choose(from, 256), &(kwr_palette){0});
}

static kwr_status change_palette(kwr_engine *engine, choices *from) {
    kwr_palette palette = PICK(kwr_palette, PALETTE), other = PICK(kwr_palette, PALETTE);
    uint32_t first = NUMBER(0, 9), count = NUMBER(0, 9);
    kwr_color colors[KWR_PALETTE_SIZE] = {choose(from, UINT32_MAX)};
    switch (choose(from, 4)) {
    case 0: return kwr_palette_read(engine, palette, first, count, colors);
    case 1: return kwr_palette_write(engine, palette, first, colors, count);
    case 2: return kwr_palette_cycle(engine, palette, first, count, NUMBER(-3, 3));
    default: return kwr_palette_fade(engine, palette, palette, other, FIXED(0, 1));
    }
}

static void vary_tile(choices *from, kwr_tile_desc *tile) {
    VARY(tile->id, 0, 9);
    VARY(tile->source.x, 0, 16);
    VARY(tile->source.width, 0, 16);
    VARY(tile->source.height, 0, 16);
    VARY(tile->width, 8, 24);
    VARY(tile->height, 8, 24);
    VARY(tile->trim_x, 0, 4);
    VARY(tile->offset_y, -9, 9);
    TOGGLE(tile->turned);
}

static kwr_status create_tileset(kwr_engine *engine, choices *from) {
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    kwr_tile_desc tiles[2] = {KWR_TILE_DESC, KWR_TILE_DESC};
    desc.image = PICK(kwr_image, IMAGE);
    desc.tile_width = desc.tile_height = 8;
    VARY(desc.tile_width, 0, 16);
    VARY(desc.tile_height, 0, 16);
    VARY(desc.margin, 0, 2);
    VARY(desc.spacing, 0, 2);
    VARY(desc.offset_x, -9, 9);
    VARY(desc.offset_y, -9, 9);
    VARY(desc.fit, 0, KWR_FIT_ASPECT);
    if (one_in(from, 3)) {
        tiles[1].id = 1;
        tiles[1].name = "one";
        tiles[1].source = (kwr_rect){0, 0, 8, 6};
        vary_tile(from, &tiles[1]);
        desc.tiles = tiles;
        desc.tile_count = KWR_COUNT(tiles);
    }
    return kwr_tileset_create(engine, &desc, &(kwr_tileset){0});
}

static kwr_status add_animation(kwr_engine *engine, choices *from) {
    kwr_animation_frame frames[] = {{0, 20}, {1, 30}, {0, 10}};
    kwr_animation_desc desc = KWR_ANIMATION_DESC;
    VARY(frames[1].tile, 0, 15);
    VARY(frames[2].milliseconds, 0, 40);
    desc.frames = frames;
    desc.frame_count = 3 - choose(from, 4);
    desc.name = one_in(from, 2) ? NULL : "run";
    desc.tile = NUMBER(1, 9);
    if (one_in(from, 4))
        return kwr_sprite_layer_add_animation(engine, PICK(kwr_layer, SPRITE_LAYER), &desc);
    return kwr_tileset_add_animation(engine, PICK(kwr_tileset, TILESET), &desc);
}

static kwr_status create_scene(kwr_engine *engine, choices *from) {
    (void)from;
    return kwr_scene_create(engine, NULL, &(kwr_scene){0});
}

static kwr_status set_scene(kwr_engine *engine, choices *from) {
    kwr_scene_desc desc = KWR_SCENE_DESC;
    VARY(desc.z, -1, 1);
    TOGGLE(desc.visible);
    TOGGLE(desc.paused);
    VARY_FIXED(desc.speed, 0, 3);
    return kwr_scene_set(engine, PICK(kwr_scene, SCENE), &desc);
}

static void vary_camera(kwr_engine *engine, choices *from, kwr_camera_desc *desc, bool is_new) {
    (void)engine;
    if (is_new) desc->viewport = SCREEN_AREA;
    VARY(desc->z, -1, 1);
    VARY(desc->viewport.x, -8, 16);
    VARY(desc->viewport.y, -8, 16);
    VARY(desc->viewport.width, 16, 64);
    VARY(desc->viewport.height, 16, 64);
    VARY_PAIR(desc->scroll, -16, 48);
    SOMETIMES(desc->bounds, choose_box(from));
    VARY(desc->zoom, KWR_ONE / 4, 17 * KWR_ONE / 4);
    VARY(desc->rotation, 0, KWR_TURN);
    VARY_COLOR(desc->background);
    TOGGLE(desc->round_pixels);
}

CREATE_AND_SET(camera, CAMERA, PICK(kwr_scene, SCENE))

static kwr_status use_camera(kwr_engine *engine, choices *from) {
    kwr_camera camera = PICK(kwr_camera, CAMERA);
    kwr_layer layer = one_in(from, 2) ? ANY_LAYER : (kwr_layer){0};
    kwr_point point = choose_point(from);
    kwr_follow_desc follow = KWR_FOLLOW_DESC;
    follow.offset = point;
    VARY_FIXED(follow.speed, 0, 1);
    VARY_PAIR(follow.dead_zone, 0, 16);
    switch (choose(from, 6)) {
    case 0: return kwr_camera_to_world(engine, camera, layer, point, &point);
    case 1: return kwr_camera_to_screen(engine, camera, layer, point, &point);
    case 2: return kwr_camera_view(engine, camera, layer, &(kwr_box){0});
    case 3: return kwr_camera_zoom_at(engine, camera, FIXED(0, 4), point);
    case 4:
        return kwr_camera_shake(engine, camera, follow.dead_zone, choose_number(from, 0, 99999, 8));
    default:
        follow.target =
            choose_id(engine, from, KWR_KIND_BIT(KWR_KIND_SPRITE) | KWR_KIND_BIT(KWR_KIND_BODY));
        return kwr_camera_follow(engine, camera, &follow);
    }
}

static kwr_status create_image_layer(kwr_engine *engine, choices *from) {
    kwr_scene scene = PICK(kwr_scene, SCENE);
    return kwr_image_layer_create(engine, scene, PICK(kwr_image, IMAGE), &(kwr_layer){0});
}

static kwr_status set_layer(kwr_engine *engine, choices *from) {
    kwr_layer layer = ANY_LAYER;
    if (one_in(from, 8)) return kwr_layer_set_time(engine, layer, choose_number(from, 0, 99999, 8));
    kwr_layer_desc desc = KWR_LAYER_DESC;
    KWR_TRY(kwr_layer_get(engine, layer, &desc));
    VARY(desc.z, -2, 2);
    VARY_PAIR(desc.offset, -16, 16);
    VARY_PAIR(desc.scroll_factor, -2, 2);
    VARY_PAIR(desc.parallax_anchor, 0, 1);
    VARY_PAIR(desc.parallax_origin, -16, 16);
    SOMETIMES(desc.palette, PICK(kwr_palette, PALETTE));
    VARY_COLOR(desc.tint);
    VARY(desc.blend, 0, KWR_BLEND_ERASE);
    VARY(desc.sort, 0, KWR_SORT_STACKS);
    if (one_in(from, 8)) choose_area(from, &desc.clip);
    VARY_FIXED(desc.speed, 0, 3);
    VARY(desc.alpha, 0, 255);
    desc.visible = !one_in(from, 8);
    TOGGLE(desc.screen_space);
    TOGGLE(desc.repeat_x);
    TOGGLE(desc.repeat_y);
    TOGGLE(desc.paused);
    return kwr_layer_set(engine, layer, &desc);
}

static kwr_status load_map(kwr_engine *engine, choices *from) {
    static const char *const paths[] = {"yard.tmx", "rich.tmx", "both.world", "none.tmx"};
    return kwr_map_load(engine, paths[choose(from, KWR_COUNT(paths))], &(kwr_map){0});
}

static kwr_status place_map(kwr_engine *engine, choices *from) {
    kwr_scene scene = PICK(kwr_scene, SCENE);
    kwr_map map = PICK(kwr_map, MAP);
    if (one_in(from, 4)) return kwr_scene_remove_map(engine, scene, map);
    kwr_placement_desc desc = KWR_PLACEMENT_DESC;
    desc.all_dynamic = !one_in(from, 4);
    VARY(desc.z, -9, 9);
    VARY_PAIR(desc.position, -16, 16);
    TOGGLE(desc.parallax);
    return kwr_scene_add_map(engine, scene, map, &desc);
}

static void vary_timer(kwr_engine *engine, choices *from, kwr_timer_desc *desc, bool is_new) {
    (void)engine;
    if (is_new) desc->interval = 20000, desc->count = 0;
    VARY(desc->count, 0, 3);
    VARY(desc->interval, 0, 50000);
    VARY(desc->elapsed, 0, 50000);
    TOGGLE(desc->paused);
}

CREATE_AND_SET(timer, TIMER, PICK(kwr_scene, SCENE))

static kwr_status create_sound(kwr_engine *engine, choices *from) {
    int16_t samples[600];
    for (size_t i = 0; i < KWR_COUNT(samples); i++) samples[i] = i % 7 ? INT16_MIN : INT16_MAX;
    kwr_sound_desc desc = KWR_SOUND_DESC;
    desc.samples = samples;
    desc.frame_count = 300 - choose(from, 301);
    VARY(desc.rate, 1000, 192000);
    VARY(desc.channels, 1, 2);
    VARY(desc.loop_start, 0, 9);
    VARY(desc.loop_end, 0, 99);
    return kwr_sound_create(engine, &desc, &(kwr_sound){0});
}

static void vary_voice(kwr_engine *engine, choices *from, kwr_voice_desc *desc) {
    VARY_FIXED(desc->volume, 0, 4);
    VARY_FIXED(desc->pan, -1, 1);
    VARY_FIXED(desc->pitch, 0, 16);
    VARY(desc->time, 0, 4000);
    VARY(desc->loop_start, 0, 1000);
    VARY(desc->loop_end, 0, 4000);
    VARY(desc->fade, 0, 50000);
    SOMETIMES(desc->owner, ANY_LAYER.id);
    TOGGLE(desc->loop);
    TOGGLE(desc->paused);
}

static kwr_status play_sound(kwr_engine *engine, choices *from) {
    kwr_voice_desc desc = KWR_MUSIC_DESC;
    vary_voice(engine, from, &desc);
    kwr_sound sound = PICK(kwr_sound, SOUND);
    return (one_in(from, 2) ? kwr_music_play : kwr_sound_play)(engine, sound, &desc, NULL);
}

static kwr_status play_tone(kwr_engine *engine, choices *from) {
    kwr_tone_desc tone = KWR_TONE_DESC;
    kwr_voice_desc desc = KWR_VOICE_DESC;
    vary_voice(engine, from, &desc);
    VARY(tone.wave, 0, KWR_WAVE_NOISE);
    VARY_FIXED(tone.frequency, 0, 20000);
    VARY_FIXED(tone.end_frequency, 0, 20000);
    VARY(tone.duration, 0, 99999);
    VARY(tone.attack, 0, 9999);
    VARY(tone.release, 0, 9999);
    VARY_FIXED(tone.duty, 0, 1);
    return kwr_tone_play(engine, &tone, &desc, NULL);
}

static kwr_status change_sound(kwr_engine *engine, choices *from) {
    kwr_voice voice = PICK(kwr_voice, VOICE);
    kwr_voice_desc desc = KWR_VOICE_DESC;
    kwr_mixer_desc mixer = KWR_MIXER_DESC;
    VARY_FIXED(mixer.volume, 0, 4);
    VARY_FIXED(mixer.music_volume, 0, 4);
    if (one_in(from, 4)) return kwr_mixer_set(engine, &mixer);
    if (one_in(from, 4)) return kwr_voice_stop(engine, voice, choose_number(from, 0, 50000, 8));
    KWR_TRY(kwr_voice_get(engine, voice, &desc));
    vary_voice(engine, from, &desc);
    return kwr_voice_set(engine, voice, &desc);
}

static kwr_status remove_object(kwr_engine *engine, choices *from) {
    kwr_id id = choose_id(engine, from, ~KWR_KIND_BIT(KWR_KIND_ASSET));
    KWR_TRY(kwr_remove(engine, id));
    /* The listener may have loaded an asset again. */
    REQUIRE(id & KWR_ID_ASSET || !kwr_exists(engine, id), "a removed object exists");
    return KWR_OK;
}

const api_call scene_calls[] = {CALL(create_image, BASIC),       CALL(create_palette, BASIC),
                                CALL(create_tileset, BASIC),     CALL(add_animation, BASIC),
                                CALL(create_scene, BASIC),       CALL(create_camera, BASIC),
                                CALL(create_image_layer, MAKES), CALL(load_map, MAKES),
                                CALL(place_map, MAKES),          CALL(create_timer, MAKES),
                                CALL(create_sound, MAKES),       CALL(play_sound, MAKES),
                                CALL(play_tone, MAKES),          CALL(change_palette, OTHER),
                                CALL(set_scene, OTHER),          CALL(set_camera, OTHER),
                                CALL(use_camera, OTHER),         CALL(set_layer, OTHER),
                                CALL(set_timer, OTHER),          CALL(change_sound, OTHER),
                                CALL(remove_object, OTHER),      {0}};

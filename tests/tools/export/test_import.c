/* What the command made of an image, atlases, fonts and a sound: see mk/boards.mk. */
#include "tests/support/check.h"
#include "tools/kawara/export/flatten.h"
#include "tools/kawara/export/write.h"

#include <kawara/exported.h>
#include <stdlib.h>

#define FILES "tests/tools/export/files/"
#define MADE BUILD_DIR "/tests/format-files/"
enum { SIDE = 96 };

extern const kwr_exported_image soft_image;
extern const kwr_exported_atlas knight_atlas, hero_atlas;
extern const kwr_exported_font blocks_font, pixel_font;
extern const kwr_exported_sound gem_sound;

ENGINE_SUITE(import);

static kwr_layer new_layer(kwr_scene *scene) {
    kwr_layer layer;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, SIDE, SIDE};
    OK(kwr_scene_create(engine, NULL, scene));
    OK(kwr_camera_create(engine, *scene, &camera, &(kwr_camera){0}));
    OK(kwr_batch_layer_create(engine, *scene, NULL, &layer));
    return layer;
}

static uint64_t picture_of(kwr_engine *in) {
    static uint32_t pixels[SIDE * SIDE], blank[SIDE * SIDE];
    OK_IN(in, kwr_render(in, &(kwr_target){pixels, SIDE * 4, KWR_ARGB8888, {0, 0, SIDE, SIDE}}));
    CHECK(memcmp(pixels, blank, sizeof pixels) != 0);
    return kwr_hash(pixels, sizeof pixels, 0);
}

static uint64_t picture_of_text(kwr_font font, const char *text) {
    kwr_scene scene;
    kwr_text_desc desc = KWR_TEXT_DESC;
    desc.font = font;
    desc.position = (kwr_point){KWR_PIXELS(3), KWR_PIXELS(5)};
    OK(kwr_batch_text(engine, new_layer(&scene), text, &desc));
    uint64_t picture = picture_of(engine);
    OK(kwr_remove(engine, scene.id));
    return picture;
}

static uint64_t pictures_of_animation(kwr_tileset atlas, const char *name) {
    kwr_scene scene;
    kwr_sprite sprite;
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    desc.tileset = atlas;
    desc.position = (kwr_point){KWR_PIXELS(30), KWR_PIXELS(30)};
    OK(kwr_sprite_create(engine, new_layer(&scene), &desc, &sprite));
    OK(kwr_sprite_play(engine, sprite, name, 0));

    uint64_t first = picture_of(engine), all = 0;
    bool moved = false;
    for (int step = 0; step < 20; step++) {
        OK(kwr_step(engine));
        all = kwr_mix(all) + picture_of(engine);
        moved |= picture_of(engine) != first;
    }
    CHECK(moved);
    OK(kwr_remove(engine, scene.id));
    return all;
}

Test(import, an_image_has_its_files_pixels_where_they_lie) {
    kwr_image loaded, imported, again;
    kwr_image_desc a = KWR_IMAGE_DESC, b = KWR_IMAGE_DESC;
    OK(kwr_image_load(engine, FILES "soft.png", NULL, &loaded));
    OK(kwr_image_import(engine, &soft_image, &imported));
    OK(kwr_image_import(engine, &soft_image, &again));
    OK(kwr_image_get(engine, loaded, &a));
    OK(kwr_image_get(engine, imported, &b));
    CHECK(again.id == imported.id && b.borrow && a.format == b.format);
    CHECK(b.width == 24 && b.height == 20 && !memcmp(a.pixels, b.pixels, a.pitch * 20));
}

Test(import, an_atlas_has_its_frames_names_animations_and_pivots) {
    kwr_tileset loaded, imported;
    OK(kwr_atlas_load(engine, FILES "knight.json", &loaded));
    OK(kwr_atlas_import(engine, &knight_atlas, &imported));
    CHECK_EQ(pictures_of_animation(imported, "run"), pictures_of_animation(loaded, "run"));

    uint32_t tile = 0;
    kwr_vec origin;
    OK(kwr_tileset_find(engine, imported, "gone.png", &tile));
    CHECK_EQ(tile, 2);
    FAILS(kwr_tileset_find(engine, imported, "gone", &tile), KWR_ERR_MISSING, "no tile named");
    OK(kwr_atlas_pivot(engine, imported, 0, &origin));
    CHECK(origin.x == KWR_ONE / 4 && origin.y == KWR_ONE);
    FAILS(kwr_atlas_pivot(engine, imported, 1, &origin), KWR_ERR_MISSING, "no pivot");
}

Test(import, an_aseprite_file_has_its_tags_and_slices) {
    kwr_tileset loaded, imported, panel;
    OK(kwr_atlas_load(engine, MADE "aseprite/hero.aseprite", &loaded));
    OK(kwr_atlas_import(engine, &hero_atlas, &imported));
    CHECK_EQ(pictures_of_animation(imported, "walk"), pictures_of_animation(loaded, "walk"));

    kwr_slice_desc slice = KWR_SLICE_DESC;
    OK(kwr_atlas_slice(engine, imported, 2, "body", &slice));
    CHECK(slice.bounds.x == 2 && slice.bounds.height == 2 && !strcmp(slice.data, "hurts"));
    FAILS(kwr_atlas_slice(engine, imported, 1, "body", &slice), KWR_ERR_MISSING, "no slice");
    OK(kwr_atlas_cut(engine, imported, 0, "panel", &panel));
}

Test(import, fonts_set_text_as_their_files_do) {
    kwr_font loaded, imported;
    OK(kwr_font_load(engine, FILES "blocks.fnt", &loaded));
    OK(kwr_font_import(engine, &blocks_font, &imported));
    CHECK_EQ(picture_of_text(imported, "AV Ж\n\tVa"), picture_of_text(loaded, "AV Ж\n\tVa"));

    /* Of this one only "AV" was kept. */
    kwr_font_file_desc file = KWR_FONT_FILE_DESC;
    file.pixel_size = 13, file.smooth = true;
    OK(kwr_font_load_with(engine, MADE "fonts/pixel.ttf", &file, &loaded));
    OK(kwr_font_import(engine, &pixel_font, &imported));
    CHECK_EQ(picture_of_text(imported, "AV A\nVx"), picture_of_text(loaded, "AV A\nVx"));
    CHECK_EQ(picture_of_text(imported, "S"), picture_of_text(loaded, "?"));
    CHECK_EQ(pixel_font.desc.kerning_count, 1);
}

static void check_same_samples(kwr_sound a, kwr_sound b, int steps) {
    static int16_t heard[2][400][2 * KWR_STEP_FRAMES];
    for (int which = 0; which < 2; which++) {
        kwr_voice voice;
        OK(kwr_sound_play(engine, which ? b : a, &(kwr_voice_desc)KWR_MUSIC_DESC, &voice));
        for (int step = 0; step < steps; step++) {
            OK(kwr_step(engine));
            kwr_mix_step(engine, heard[which][step]);
        }
        OK(kwr_remove(engine, voice.id));
    }
    CHECK(!memcmp(heard[0], heard[1], steps * sizeof heard[0][0]));
    CHECK(memcmp(heard[0][0], heard[0][1], sizeof heard[0][0]) != 0);
}

Test(import, a_sound_has_its_files_samples_even_if_that_is_decoded_as_it_plays) {
    kwr_sound loaded, made;
    OK(kwr_sound_load(engine, "roms/caves/sounds/gem.wav", &loaded));
    OK(kwr_sound_import(engine, &gem_sound, &made));
    check_same_samples(loaded, made, 60);

    kwr_sound_desc desc = KWR_SOUND_DESC;
    OK(kwr_sound_load(engine, "roms/caves/music/village.ogg", &loaded));
    OK(kwr_sound_get(engine, loaded, &desc));
    CHECK(!desc.samples);
    OK(flatten_sound(engine, loaded, 192000, 2, &made));
    check_same_samples(loaded, made, 400);
}

Test(import, a_lower_rate_in_mono_is_the_mean_over_each_frames_time) {
    static const int16_t samples[] = {0, 60, 300, 300, -90, -90, 900, 900};
    kwr_sound_desc desc = KWR_SOUND_DESC;
    desc.samples = samples, desc.frame_count = 4, desc.channels = 2, desc.rate = 12000;
    desc.loop_start = 2, desc.loop_end = 3;
    kwr_sound sound;
    OK(kwr_sound_create(engine, &desc, &sound));
    OK(flatten_sound(engine, sound, 8000, 1, &sound));
    OK(kwr_sound_get(engine, sound, &desc));
    CHECK(desc.rate == 8000 && desc.channels == 1 && desc.loop_start == 1 && desc.loop_end == 2);
    CHECK_EQ(desc.frame_count, 3);
    CHECK(!memcmp(desc.samples, (int16_t[]){120, 40, 900}, 6));
}

static kwr_status import_all(kwr_engine *into) {
    KWR_TRY(kwr_image_import(into, &soft_image, &(kwr_image){0}));
    KWR_TRY(kwr_atlas_import(into, &hero_atlas, &(kwr_tileset){0}));
    KWR_TRY(kwr_font_import(into, &blocks_font, &(kwr_font){0}));
    return kwr_sound_import(into, &gem_sound, &(kwr_sound){0});
}

Test(import, a_state_names_the_constants_and_says_to_import_them) {
    kwr_scene scene;
    kwr_text_desc text = KWR_TEXT_DESC;
    OK(import_all(engine));
    OK(kwr_font_import(engine, &blocks_font, &text.font));
    OK(kwr_batch_text(engine, new_layer(&scene), "AV", &text));
    OK(kwr_unload_unused(engine, 0));
    saved_state state = save_state(engine);
    CHECK(state.size < 1500);

    kwr_engine *other = new_engine(NULL);
    CHECK_EQ(kwr_state_restore(other, state.bytes, state.size), KWR_ERR_FILE);
    CHECK(strstr(kwr_error_message(other), "came from export-c: import it first"));
    OK_IN(other, import_all(other));
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    CHECK_EQ(picture_of(other), picture_of(engine));
    free_engine(other);
    free(state.bytes);
}

Test(import, another_version_and_null_are_refused) {
    kwr_exported_sound old = gem_sound;
    old.head.version = "0.0.9";
    FAILS(kwr_sound_import(engine, &old, &(kwr_sound){0}), KWR_ERR_FORMAT,
          "gem_sound was exported by Kawara 0.0.9");
    FAILS(kwr_font_import(engine, NULL, &(kwr_font){0}), KWR_ERR_ARGUMENT, "NULL");
}

Test(import, running_out_of_memory_is_an_error_and_leaks_nothing) {
    kwr_status status = KWR_ERR_MEMORY;
    for (long allowed = 0; status != KWR_OK; allowed++) {
        kwr_engine *starved = new_engine(NULL);
        kwr_font font;
        fail_allocation_after(starved, allowed);
        status = import_all(starved);
        if (status == KWR_OK) status = kwr_font_import(starved, &blocks_font, &font);
        if (status == KWR_OK) status = flatten_font(starved, font, NULL, &font);
        if (status == KWR_OK) status = export_as_c(starved, font.id, "font", "/dev/null");
        CHECK(status == KWR_OK || status == KWR_ERR_MEMORY);
        free_engine(starved);
    }
}

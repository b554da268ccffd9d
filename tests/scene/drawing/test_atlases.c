#include "canvas.h"

#include <stdlib.h>

CANVAS_SUITE(atlases);

static kwr_tileset atlas;

/* Single quotes stand for double ones. */
static kwr_status load(const char *json) {
    static char text[4096];
    if (kwr_exists(engine, atlas.id)) OK(kwr_remove(engine, atlas.id));
    for (size_t i = 0; i <= strlen(json); i++) text[i] = json[i] == '\'' ? '"' : json[i];
    serve_text("art/a.json", text);
    serve_picture("art/a.png", "abcDA/defEB/ghiFC");
    return kwr_atlas_load(engine, "art/a.json", &atlas);
}

static void draw(const char *name, kwr_sprite_desc sprite) {
    sprite.tileset = atlas;
    OK(kwr_tileset_find(engine, atlas, name, &sprite.tile));
    OK(kwr_batch_add(engine, canvas, &sprite, 1));
}

#define TRIMMED "'spriteSourceSize': {'x': 2, 'y': 1}, 'sourceSize': {'w': 6, 'h': 5}"
#define PLAIN "'frame': {'x': 0, 'y': 1, 'w': 3, 'h': 2}"
#define TURNED "'frame': {'x': 3, 'y': 0, 'w': 3, 'h': 2}, 'rotated': true, " TRIMMED

Test(atlases, the_hash_the_array_and_several_textures_draw_alike) {
    static const char *const forms[] = {
        "\xef\xbb\xbf{'frames': {'p': {" PLAIN "}, 't': {" TURNED "}}}",
        "{'frames': [{'filename': 'p', " PLAIN "}, {'filename': 't', " TURNED "}],"
        " 'meta': {'image': 'C:\\\\Users\\\\art\\\\a.png'}}",
        "{'textures': [{'image': 'a.png', 'frames': [{'filename': 'p', " PLAIN "}]},"
        " {'image': '../art/a.png', 'frames': [{'filename': 't', " TURNED "}]}]}"};
    for (size_t i = 0; i < KWR_COUNT(forms); i++) {
        OK(load(forms[i]));
        draw("p", (kwr_sprite_desc)KWR_SPRITE_DESC);
        CHECK_PICTURE("def/ghi");
        draw("t", (kwr_sprite_desc)KWR_SPRITE_DESC);
        CHECK_PICTURE("/..ABC/..DEF");
    }
}

Test(atlases, trimmed_and_turned_frames_flip_turn_and_scale_within_their_whole_box) {
    OK(load("{'frames': {'p': {" PLAIN ", " TRIMMED "}, 't': {" TURNED "}}}"));
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.flip_x = true;
    draw("t", sprite);
    CHECK_PICTURE("/.CBA/.FED");
    sprite.flip_y = true;
    draw("p", sprite);
    CHECK_PICTURE("//.ihg/.fed");
    sprite.flip_x = sprite.flip_y = false;
    sprite.rotation = KWR_DEGREES(90);
    sprite.position.x = KWR_PIXELS(5);
    draw("t", sprite);
    CHECK_PICTURE("//..DA/..EB/..FC");
    sprite.rotation = 0;
    sprite.position = (kwr_point){KWR_PIXELS(12), KWR_PIXELS(5)};
    sprite.origin = (kwr_vec){KWR_ONE, KWR_ONE};
    sprite.scale.x = 2 * KWR_ONE;
    draw("t", sprite);
    CHECK_PICTURE("/....AABBCC/....DDEEFF");
}

Test(atlases, a_frame_trimmed_to_nothing_draws_nothing) {
    OK(load("{'frames': {'none': {'frame': {'x': 0, 'y': 0, 'w': 0, 'h': 0}, " TRIMMED "}}}"));
    draw("none", (kwr_sprite_desc)KWR_SPRITE_DESC);
    CHECK_PICTURE("");
}

#define DOT(name, x, more) "'" name "': {'frame': {'x': " #x ", 'y': 0, 'w': 1, 'h': 1}" more "}"

static kwr_status load_tag(const char *fields) {
    return load(text_of(
        "{'frames': {" DOT("0", 0, ", 'duration': 50") ", " DOT(
            "1", 1, ", 'duration': 100") ", " DOT("2", 2,
                                                  ", 'duration': 50") "},"
                                                                      " 'meta': {'frameTags': "
                                                                      "[{'name': 'go', %s}]}}",
        fields));
}

static void count_ends(void *count, kwr_engine *which, const kwr_event *event) {
    (void)which;
    *(int *)count += event->type == KWR_EVENT_ANIMATION_END;
}

/* What a sprite shows every 50 ms, with "!" where it reported its end. */
static void check_playing(const char *name, uint32_t flags, const char *wanted) {
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    kwr_sprite sprite;
    desc.tileset = atlas;
    OK(kwr_sprite_create(engine, canvas, &desc, &sprite));
    OK(kwr_sprite_play(engine, sprite, name, flags));
    char seen[64] = {0};
    int ends = 0;
    kwr_listen(engine, count_ends, &ends);
    for (size_t length = 0; length < strlen(wanted);) {
        for (; ends; ends--) seen[length++] = '!';
        develop();
        seen[length++] = (char)screen[0][0];
        for (int i = 0; i < 3; i++) OK(kwr_step(engine));
    }
    kwr_listen(engine, NULL, NULL);
    CHECK_THAT(!strcmp(seen, wanted), "saw %s, not %s", seen, wanted);
    OK(kwr_remove(engine, sprite.id));
}

Test(atlases, tags_play_in_their_direction_with_each_frames_duration) {
    static const char *const cases[][2] = {
        {"'forward'", "abbc!abbc!a"},
        {"'reverse'", "cbba!cb"},
        {"'pingpong'", "abbcbb!abb"},
        {"'pingpong_reverse'", "cbbabb!cbb"},
        {"'forward', 'repeat': '2'", "abbcabbc!ccccc"},
        {"'pingpong', 'repeat': '2'", "abbcbba!aaaaaaaa"},
    };
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        OK(load_tag(text_of("'from': 0, 'to': 2, 'direction': %s", cases[i][0])));
        check_playing("go", 0, cases[i][1]);
    }
    OK(load_tag("'from': 1, 'to': 2"));
    check_playing("go", KWR_PLAY_ONCE, "bbc!ccccc");
    OK(load_tag("'from': 1, 'to': 1, 'direction': 'pingpong'"));
    check_playing("go", 0, "bb!bb!b");
}

#define NUMBERED \
    "'frames': {" DOT("run_10.png", 0, "") ", " DOT("run_9.png", 1, "") ", " DOT( \
        "hit/01", 2, "") ", " DOT("logo.png", 0, "") "}"

Test(atlases, lists_or_else_numbered_names_make_animations) {
    OK(load("{" NUMBERED "}"));
    check_playing("run", 0, "bbaa!b");
    check_playing("hit", 0, "cc!c");
    FAILS(kwr_tileset_animation_at(engine, atlas, 2, &(kwr_animation_desc)KWR_ANIMATION_DESC),
          KWR_ERR_MISSING, "2 animations");
    OK(load("{" NUMBERED ", 'animations': {'mix': ['hit/01', 'logo.png']}}"));
    check_playing("mix", 0, "ccaa!c");
}

static const char *tiles_of(const char *name) {
    kwr_animation_desc got = KWR_ANIMATION_DESC;
    for (uint32_t i = 0; kwr_tileset_animation_at(engine, atlas, i, &got) == KWR_OK; i++) {
        const char *text = "";
        for (uint32_t j = 0; j < got.frame_count; j++)
            text = text_of("%s%u", text, got.frames[j].tile);
        if (!strcmp(got.name, name)) return text;
    }
    return "none";
}

#define CHECK_TILES(name, tiles) CHECK_THAT(!strcmp(tiles_of(name), tiles), "%s", tiles_of(name))
#define FRAME(name) "'" name "': {" PLAIN "}"
#define TAG(name, from, to) "{'name': '" name "', 'from': " #from ", 'to': " #to "}"
#define FOUR(a, b, c, d, tags) \
    "{'frames': {" FRAME(a) "," FRAME(b) "," FRAME(c) "," FRAME( \
        d) "}, 'meta': {'frameTags': [" tags "]}}"

Test(atlases, tags_count_the_frames_of_their_own_sprite) {
    OK(load(FOUR("hero 0.ase", "hero 1.ase", "bat 0.ase", "bat 1.ase", TAG("bat_fly", 0, 1))));
    CHECK_TILES("bat_fly", "23");
    /* These titles are tags, and those layers. */
    OK(load(FOUR("idle 0", "run 0", "run 1", "run 2", TAG("idle", 0, 0) "," TAG("run", 1, 3))));
    CHECK_TILES("run", "123");
    OK(load(
        FOUR("a (x) 0", "a (x) 1", "a (y) 0", "a (y) 1", TAG("one", 0, 1) "," TAG("two", 0, 1))));
    CHECK_TILES("two", "01");
    CHECK(!*logged(engine));

    OK(load(FOUR("hero 0", "hero 1", "bat 0", "bat 1", TAG("go", 0, 1) "," TAG("go", 0, 1))));
    CHECK_TILES("go", "01");
    CHECK_TILES("bat/go", "23");
    CHECK(strstr(logged(engine), "does not say whose the tag \"go\" is"));
}

Test(atlases, tags_go_by_the_frames_that_were_exported) {
    OK(load(
        FOUR("h 4.ase", "h 5.ase", "h 7.ase", "h 8.ase", TAG("idle", 0, 3) "," TAG("run", 4, 7))));
    CHECK_TILES("idle", "none");
    CHECK_TILES("run", "012");
    CHECK(strstr(logged(engine), "\"idle\" is skipped") &&
          strstr(logged(engine), "\"run\" lacks some"));
}

Test(atlases, the_image_can_be_renamed_embedded_or_told) {
    OK(load("{'frames': {" FRAME("p") "}, 'meta': {'image': 'old.png'}}"));
    CHECK(strstr(logged(engine), "art/old.png is not there, so art/a.png is used"));
    serve_picture("other.png", "stu/vwx/yzz");
    OK(kwr_atlas_load_with(engine, "art/a.json", "other.png", &atlas));
    saved_state state = save_state(engine);
    OK(kwr_remove(engine, atlas.id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    free(state.bytes);
    draw("p", (kwr_sprite_desc)KWR_SPRITE_DESC);
    CHECK_PICTURE("vwx/yzz");

    OK(kwr_atlas_load(engine, "art/a.json", &atlas));
    OK(load(
        "{'frames': {'p': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}}, 'meta': {'image': 'data:"
        "image/bmp;base64,Qk0eAAAAAAAAABoAAAAMAAAAAQABAAEAGAB6AAAA'}}"));
    draw("p", (kwr_sprite_desc)KWR_SPRITE_DESC);
    CHECK_PICTURE("z");
    serve_text("b.json", "{\"frames\": [{}], \"meta\": {\"image\": \"c.png\"}}");
    FAILS(kwr_atlas_load(engine, "b.json", &atlas), KWR_ERR_FILE, "b.json: c.png: no such file");
}

Test(atlases, the_fractions_of_a_scaled_sheet_go_to_the_nearest_pixel) {
    OK(load("{'frames': {'p': {'frame': {'x': 1.5, 'y': 0, 'w': 4, 'h': 1.25}}}}"));
    draw("p", (kwr_sprite_desc)KWR_SPRITE_DESC);
    CHECK_PICTURE("cDA");
}

Test(atlases, pivots_and_slices_are_read_and_cut_from_trimmed_and_turned_frames) {
    OK(load("{'frames': {'p': {" PLAIN
            ", 'pivot': {'x': 0.5, 'y': 1}, 'scale9Borders': {'x': 1, 'y': 1, 'w': 1, 'h': 1}}, "
            "'t': {" TURNED
            "}}, 'meta': {'slices': [{'name': 's', 'data': 'hi', 'keys': [{'frame': 1, "
            "'bounds': {'x': 3, 'y': 0, 'w': 3, 'h': 3}, 'pivot': {'x': 0, 'y': 5}}]}]}}"));
    kwr_slice_desc slice = KWR_SLICE_DESC;
    kwr_vec origin;
    OK(kwr_atlas_slice_at(engine, atlas, 0, 0, &slice));
    CHECK(!strcmp(slice.name, "p") && slice.center.x == 1 && slice.bounds.width == 3);
    for (uint32_t tile = 0; tile < 2; tile++) {
        OK(kwr_atlas_pivot(engine, atlas, tile, &origin));
        CHECK(origin.x == KWR_ONE / 2 && origin.y == KWR_ONE);
    }
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    OK(kwr_atlas_cut(engine, atlas, 1, "s", &sprite.tileset));
    OK(kwr_batch_add(engine, canvas, &sprite, 1));
    CHECK_PICTURE("/BC/EF");
}

Test(atlases, mistakes_are_named_with_their_place) {
    FAILS(load("{'layers': []}"), KWR_ERR_FORMAT, "art/a.json:1:1: not an atlas");
    FAILS(load("[1]"), KWR_ERR_FORMAT, "art/a.json:1:1");
    FAILS(load("{'frames': [\n{'frame': {'x': 1}}]}"), KWR_ERR_FORMAT, ":2:2: \"y\" is missing");
    FAILS(load("{'frames': {" DOT("a", 5, "") "}}"), KWR_ERR_FORMAT, "art/a.png is only 5x3");
    FAILS(load("{" NUMBERED ", 'animations': {'a': ['x']}}"), KWR_ERR_FORMAT, "named \"x\"");
    FAILS(load_tag("'from': 1, 'to': 0"), KWR_ERR_FORMAT, "\"to\" must be a whole number from 1");
    FAILS(load_tag("'from': 0, 'to': 1, 'direction': 'up'"), KWR_ERR_FORMAT, "\"up\"");
    FAILS(load_tag("'from': 0, 'to': 2, 'repeat': '2000000000'"), KWR_ERR_LIMIT, "frames in all");
}

static kwr_status load_again(void) { return kwr_atlas_load(engine, "art/a.json", &atlas); }

Test(atlases, a_restore_loads_it_again_and_running_out_of_memory_leaks_nothing) {
    OK(load("{" NUMBERED "}"));
    saved_state state = save_state(engine);
    OK(kwr_remove(engine, atlas.id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    check_playing("run", 0, "bbaa!b");
    OK(kwr_remove(engine, atlas.id));
    check_running_out_of_memory(load_again);
    free(state.bytes);
}

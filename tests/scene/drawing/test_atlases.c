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

Test(atlases, mistakes_are_named_with_their_place) {
    FAILS(load("{'layers': []}"), KWR_ERR_FORMAT, "art/a.json:1:1: not an atlas");
    FAILS(load("[1]"), KWR_ERR_FORMAT, "art/a.json:1:1");
    FAILS(load("{'frames': [\n{'frame': {'x': 1}}]}"), KWR_ERR_FORMAT, ":2:2: \"y\" is missing");
    FAILS(load("{'frames': {" DOT("a", 5, "") "}}"), KWR_ERR_FORMAT, "art/a.png is only 5x3");
    FAILS(load("{" NUMBERED ", 'meta': {'image': 'b.png'}}"), KWR_ERR_FILE, "json: art/b.png: no");
    FAILS(load("{" NUMBERED ", 'animations': {'a': ['x']}}"), KWR_ERR_FORMAT, "named \"x\"");
    FAILS(load_tag("'from': 1, 'to': 3"), KWR_ERR_FORMAT, "\"to\" must be a whole number from 1");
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

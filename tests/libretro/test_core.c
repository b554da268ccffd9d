#include "formats/art/image.h"
#include "tests/frontend/frontend.h"
#include "tests/support/workspace.h"

#include <stdio.h>

static uint8_t state[1 << 20];
static int16_t answers[RETRO_DEVICE_POINTER + 1][KWR_PADS][4][RETROK_LAST];

static int16_t give_answer(unsigned port, unsigned device, unsigned index, unsigned id) {
    return answers[device][port][index][id];
}

#define BUTTON(name) answers[RETRO_DEVICE_JOYPAD][0][0][RETRO_DEVICE_ID_JOYPAD_##name]

static void set_up(void) {
    workspace_open();
    offers.input = give_answer;
    workspace_put("game/game.json", "{ \"width\": 64, \"height\": 48 }");
    workspace_put(
        "game/main.lua",
        "local pad, scene, count = kawara.pad(1)\n"
        "function kawara.load() scene, count = kawara.scene{}, kawara.save.count or 0 end\n"
        "function kawara.update()\n"
        "  if pad:held('right') then count = count + 8 end\n"
        "  if pad:pressed('a') then kawara.save.count = count end\n"
        "  if pad:pressed('b') then kawara.tone{ frequency = 440, duration = 1 } end\n"
        "  if pad:pressed('x') then error('100%s wrong') end\n"
        "  if pad:pressed('y') then held = ('x'):rep(2000000) end\n"
        "  if pad:pressed('start') then kawara.quit() end\n"
        "end\n"
        "function kawara.draw() scene.camera.background = 0xf80000 | count end\n");
}

static void tear_down(void) {
    frontend_stop();
    workspace_close();
}

TestSuite(core, .init = set_up, .fini = tear_down);

static void start_core(const char *name) {
    frontend_start(workspace_format("%s/%s_libretro.so", getenv("BUILT"), name));
}

static void play(const char *path) {
    start_core("kawara");
    CHECK_THAT(frontend_load(path), "%s", seen.log);
}

static void run(int frames) {
    while (frames--) frontend_run();
}

static void tap(int16_t *control) {
    *control = 1;
    run(1);
    *control = 0;
}

Test(core, agrees_with_its_info_file_and_exports_nothing_else) {
    const char *const names[] = {"kawara", "bricks"};
    for (int i = 0; i < 2; i++) {
        start_core(names[i]);
        struct retro_system_info info;
        core.get_system_info(&info);
        CHECK(info.need_fullpath && info.block_extract);
        const char *file =
            workspace_get(workspace_format("%s/%s_libretro.info", getenv("BUILT"), names[i]));
        const char *lines[] = {
            workspace_format("corename = \"%s\"", info.library_name),
            workspace_format("display_version = \"%s\"", info.library_version),
            workspace_format("supported_extensions = \"%s\"", info.valid_extensions),
            workspace_format("supports_no_game = \"%s\"", seen.no_game ? "true" : "false")};
        for (size_t line = 0; line < KWR_COUNT(lines); line++) CHECK_HAS(file, lines[line]);
        CHECK_EQ(frontend_load(NULL), seen.no_game);
        frontend_stop();
        RUN("! nm -D --defined-only \"$BUILT/%s_libretro.so\" | grep -v ' retro_'", names[i]);
    }
}

Test(core, shows_a_map_as_render_does_in_both_formats) {
    RUN("cp -r \"$REPO/tests/support/hills\" map");
    RUN("kawara render map/level.tmx --size 320x240 --camera 40,0 --format xrgb8888 -o 0.png");
    RUN("kawara render map/level.tmx --size 320x240 --camera 40,0 --format rgb565 -o 1.png");
    start_core("kawara");
    for (int narrow = 0; narrow < 2; narrow++) {
        offers.options = narrow ? "kawara_map_size=320x240 kawara_pixel_format=rgb565"
                                : "kawara_map_size=320x240 kawara_pixel_format=xrgb8888";
        CHECK(frontend_load("map/level.tmx") &&
              (seen.format == RETRO_PIXEL_FORMAT_RGB565) == narrow);
        CHECK_EQ(core.get_memory_size(RETRO_MEMORY_SAVE_RAM), 0);
        BUTTON(RIGHT) = 1;
        run(10);
        OK(kwr_png_write_target(engine, "seen.png",
                                &(kwr_target){seen.picture,
                                              320 * (narrow ? 2 : 4),
                                              narrow ? KWR_RGB565 : KWR_XRGB8888,
                                              {0, 0, 320, 240}}));
        RUN("cmp seen.png %d.png", narrow);
        core.unload_game();
    }
}

Test(core, opens_a_map_inside_an_archive) {
    RUN("cp -r \"$REPO/tests/support/hills\" maps && touch maps/main.lua && kawara pack maps -o "
        "maps.zip");
    play("maps.zip#level.tmx");
    run(1);
    CHECK(seen.width == 480 && frontend_pixel(0, 230) != 0 && core.serialize_size() > 0);
}

Test(core, threads_draw_the_same_picture) {
    offers.options = "kawara_map_size=1280x720";
    play(workspace_format("%s/tests/support/hills/level.tmx", getenv("REPO")));
    run(1);
    uint64_t alone = frontend_picture_hash();
    offers.options = "kawara_map_size=1280x720 kawara_threads=3";
    CHECK(frontend_load(workspace_format("%s/tests/support/hills/level.tmx", getenv("REPO"))));
    run(1);
    CHECK_EQ(frontend_picture_hash(), alone);
}

Test(core, refuses_bad_content_with_a_reason_and_then_takes_good) {
    start_core("kawara");
    workspace_put("cut.tmx", "<map");
    workspace_put("empty/notes.txt", "");
    const char *const cases[][2] = {{"cut.tmx", "cut.tmx:1"},
                                    {"absent.kawara", "absent.kawara: no such"},
                                    {"empty", "main.lua: no such file"},
                                    {NULL, "needs a ROM"}};
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        CHECK(!frontend_load(cases[i][0]) && core.serialize_size() == 0 &&
              !core.serialize(state, sizeof state));
        CHECK_HAS(seen.message, cases[i][1]);
    }
    CHECK(frontend_load("game"));
    run(1);
    CHECK_EQ(frontend_pixel(0, 0), 0xf80000);
}

Test(core, runs_in_a_frontend_that_offers_nothing) {
    offers.nothing = offers.only_rgb565 = true;
    play("game/main.lua");
    tap(&BUTTON(RIGHT));
    run(2);
    CHECK_EQ(frontend_pixel(63, 47), 0xf801);
}

Test(core, declares_its_options_in_each_version_and_describes_its_input) {
    const unsigned commands[] = {RETRO_ENVIRONMENT_SET_VARIABLES,
                                 RETRO_ENVIRONMENT_SET_CORE_OPTIONS,
                                 RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2};
    for (offers.options_version = 0; offers.options_version < 3; offers.options_version++) {
        play("game");
        CHECK(seen.options_command == commands[offers.options_version] && seen.options >= 6);
        CHECK(seen.ports == 4 && seen.descriptors == 4 * 20);
        frontend_stop();
    }
}

Test(core, reads_through_the_frontends_files) {
    RUN("kawara pack game");
    const char *const paths[] = {"vfs://game.kawara", "vfs://game.kawara#main.lua", "vfs://game"};
    for (int i = 0; i < 3; i++) {
        offers.vfs_version = i ? 3 : 1;
        play(paths[i]);
        run(1);
        CHECK(frontend_pixel(0, 0) == 0xf80000 && core.serialize(state, sizeof state));
        frontend_stop();
    }
}

Test(core, a_handheld_gets_every_frame_and_sticks_and_is_told_why_content_was_refused) {
    offers.like_a_handheld = true;
    play("game");
    run(5);
    CHECK(frontend_pixel(0, 0) == 0xf800 && seen.offers_sticks);

    workspace_put("game/game.json", "{ \"width\": 0 }");
    CHECK(!frontend_load("game"));
    run(3);
    int letters = 0;
    for (unsigned x = 0; x < 320; x++) letters += frontend_pixel(x, 8) == 0xffff;
    CHECK(letters > 20);
}

Test(core, the_first_press_of_a_hotkey_is_explained) {
    play("game");
    tap(&answers[RETRO_DEVICE_KEYBOARD][0][0][RETROK_SPACE]);
    CHECK_HAS(seen.message, "Game Focus");
    seen.message[0] = '\0';
    tap(&answers[RETRO_DEVICE_KEYBOARD][0][0][RETROK_h]);
    CHECK(!seen.message[0]);
}

Test(core, dupes_still_frames_only_while_told_to) {
    offers.options = "kawara_frame_duping=enabled";
    play("game");
    run(5);
    tap(&BUTTON(RIGHT));
    CHECK(seen.dupes == 4 && frontend_pixel(0, 0) == 0xf80008);
    offers.options = "kawara_frame_duping=disabled";
    offers.options_changed = true;
    run(3);
    CHECK_EQ(seen.dupes, 4);
}

Test(core, draws_all_of_a_lent_buffer_and_goes_back_to_its_own) {
    offers.options = "kawara_frame_duping=enabled";
    play("game");
    run(1);
    offers.buffer = true;
    tap(&BUTTON(RIGHT));
    run(1);
    CHECK(seen.lent_frames == 1 && seen.dupes == 1 && frontend_pixel(63, 47) == 0xf80008);
    offers.buffer = false;
    offers.hides_frame = true;
    run(1);
    offers.hides_frame = false;
    memset(seen.picture, 0, 64 * 48 * 4);
    run(1);
    CHECK_EQ(frontend_pixel(63, 47), 0xf80008);
}

Test(core, draws_hidden_frames_only_until_one_has_been_shown) {
    play("game");
    offers.hides_frame = true;
    run(3);
    CHECK_EQ(seen.dupes, 0);
    offers.hides_frame = false;
    run(1);
    offers.hides_frame = true;
    tap(&BUTTON(RIGHT));
    CHECK_EQ(seen.dupes, 1);
}

Test(core, gives_all_its_sound_to_a_frontend_that_takes_a_little_at_a_time) {
    play("game");
    tap(&BUTTON(B));
    CHECK(core.serialize(state, sizeof state));
    run(1);
    uint64_t whole = frontend_hash(seen.sound, sizeof seen.sound);
    CHECK(seen.sound[1500] != 0 && core.unserialize(state, sizeof state));
    offers.audio_frames = 96;
    run(1);
    CHECK_EQ(frontend_hash(seen.sound, sizeof seen.sound), whole);
}

static void check_input(const char *expression, const char *wanted) {
    workspace_put(
        "game/main.lua",
        workspace_format(
            "local pad, pointer, keyboard = kawara.pad(4), kawara.pointer, kawara.keyboard\n"
            "function kawara.update() print(table.concat({ %s }, ' ')) end",
            expression));
    CHECK(frontend_load("game"));
    seen.log[0] = '\0';
    run(1);
    CHECK_HAS(seen.log, workspace_format("] %s\n", wanted));
}

Test(core, reads_pads_sticks_keys_mouse_and_fingers) {
    start_core("kawara");
    answers[RETRO_DEVICE_JOYPAD][3][0][RETRO_DEVICE_ID_JOYPAD_R3] = 1;
    answers[RETRO_DEVICE_ANALOG][3][1][1] = -0x8000;
    check_input("tostring(pad:held('r3')), pad.right_y", "true -1");
    offers.bitmasks = false;
    check_input("tostring(pad:held('r3')), tostring(pad.connected)", "true true");
    core.set_controller_port_device(3, RETRO_DEVICE_NONE);
    check_input("tostring(pad:held('r3')), tostring(pad.connected)", "false false");

    const struct {
        unsigned code;
        const char *name;
    } keys[] = {{RETROK_z, "z"},       {RETROK_0, "0"},         {RETROK_9, "9"},
                {RETROK_TAB, "tab"},   {RETROK_SLASH, "slash"}, {RETROK_HOME, "home"},
                {RETROK_LEFT, "left"}, {RETROK_F12, "f12"}};
    for (size_t i = 0; i < KWR_COUNT(keys); i++) {
        answers[RETRO_DEVICE_KEYBOARD][0][0][keys[i].code] = 1;
        check_input(workspace_format("tostring(keyboard:held('%s'))", keys[i].name), "true");
    }
    answers[RETRO_DEVICE_MOUSE][0][0][RETRO_DEVICE_ID_MOUSE_X] = 5;
    check_input("pointer.source, pointer.x, pointer.y", "mouse 37 24");
    int16_t *finger = answers[RETRO_DEVICE_POINTER][0][0];
    finger[0] = 0x7fff;
    finger[1] = -0x7fff;
    check_input("pointer.source, pointer.x, pointer.y", "mouse 63 0");
    finger[RETRO_DEVICE_ID_POINTER_PRESSED] = 1;
    check_input("pointer.source, kawara.touch(1)", "touch 63 0");
}

Test(core, states_have_one_size_and_zero_padding_and_work_before_the_first_frame) {
    play("game");
    CHECK_EQ(core.serialize_size(), sizeof state);
    memset(state, 0xff, sizeof state);
    CHECK(core.serialize(state, sizeof state) && state[sizeof state - 1] == 0);
    tap(&BUTTON(RIGHT));
    CHECK(!core.serialize(state + (1 << 19), 100) && core.serialize(state, sizeof state));
    CHECK(frontend_load("game") && core.unserialize(state, sizeof state));
    state[60] ^= 1;
    CHECK(!core.unserialize(state, sizeof state));
    CHECK_HAS(seen.message, "damaged");
    run(1);
    CHECK_EQ(frontend_pixel(0, 0), 0xf80008);
    tap(&BUTTON(Y));
    CHECK(!core.serialize(state, sizeof state));
    CHECK_HAS(seen.message, "state_bytes");
}

Test(core, save_ram_is_read_at_the_first_frame_and_at_a_reset) {
    play("game");
    void *block = core.get_memory_data(RETRO_MEMORY_SAVE_RAM);
    size_t size = core.get_memory_size(RETRO_MEMORY_SAVE_RAM);
    CHECK(!core.get_memory_data(RETRO_MEMORY_SYSTEM_RAM));
    tap(&BUTTON(RIGHT));
    tap(&BUTTON(A));
    tap(&BUTTON(RIGHT));
    core.reset();
    run(1);
    CHECK(frontend_pixel(0, 0) == 0xf80008 && core.get_memory_data(RETRO_MEMORY_SAVE_RAM) == block);
    memcpy(state, block, size);
    CHECK(frontend_load("game") && core.serialize(state + size, sizeof state - size));
    memcpy(core.get_memory_data(RETRO_MEMORY_SAVE_RAM), state, size);
    run(1);
    CHECK_EQ(frontend_pixel(0, 0), 0xf80008);
}

Test(core, a_script_error_is_shown_and_logged_as_text) {
    play("game");
    tap(&BUTTON(X));
    run(2);
    CHECK_HAS(seen.log, "E [Kawara] main.lua:7: 100%s wrong");
    CHECK(frontend_pixel(0, 0) != 0xf80000 && core.serialize(state, sizeof state));
    core.reset();
    run(1);
    CHECK_EQ(frontend_pixel(0, 0), 0xf80000);
}

Test(core, a_game_quits_and_the_state_saved_then_does_not) {
    play("game");
    tap(&BUTTON(START));
    CHECK(seen.shut_down && core.serialize(state, sizeof state));
    seen.shut_down = false;
    CHECK(frontend_load("game") && core.unserialize(state, sizeof state));
    run(40);
    CHECK(!seen.shut_down);
}

Test(core, quitting_under_run_ahead_keeps_what_was_saved_on_the_way_out) {
    play("game");
    const uint8_t *block = core.get_memory_data(RETRO_MEMORY_SAVE_RAM);
    run(1);
    CHECK(core.serialize(state, sizeof state));
    BUTTON(A) = BUTTON(START) = 1;
    for (int frame = 0; frame < 30 && !seen.shut_down; frame++) {
        CHECK(core.unserialize(state, sizeof state));
        run(frame > 0); /* At first, only the frames that are taken back see the press. */
        CHECK(core.serialize(state, sizeof state));
        run(3);
    }
    CHECK(seen.shut_down && core.unserialize(state, sizeof state));
    CHECK(block[8] != 0); /* The save's length. */
}

Test(core, gives_typed_text_and_takes_rumble) {
    workspace_put("game/main.lua",
                  "local name = ''\n"
                  "kawara.keyboard.typing = true\n"
                  "function kawara.update()\n"
                  "  name = name .. kawara.keyboard.text\n"
                  "  if kawara.pad(1):pressed('b') then print('<' .. name .. '>') end\n"
                  "  if kawara.pad(1):pressed('y') then kawara.pad(2):rumble({ 1, 0.5 }, 9) end\n"
                  "end");
    play("game");
    core.get_memory_size(RETRO_MEMORY_SAVE_RAM);
    run(1);
    const uint32_t characters[] = {'z', 0x44f, '\b', 0x3042, 0x1f438};
    for (size_t i = 0; i < KWR_COUNT(characters); i++) {
        seen.keyboard(true, RETROK_z, characters[i], 0);
        seen.keyboard(false, RETROK_z, characters[i], 0);
    }

    /* The frontend has made a button of that key. */
    answers[RETRO_DEVICE_KEYBOARD][0][0][RETROK_z] = BUTTON(B) = 1;
    run(1);
    CHECK(!strchr(seen.log, '<'));
    answers[RETRO_DEVICE_KEYBOARD][0][0][RETROK_z] = BUTTON(B) = 0;
    run(1);
    tap(&BUTTON(B));
    CHECK_HAS(seen.log, "<zяあ🐸>");

    tap(&BUTTON(Y));
    CHECK(seen.rumble[1][RETRO_RUMBLE_STRONG] == 65535 &&
          seen.rumble[1][RETRO_RUMBLE_WEAK] == 32768);
    core.unload_game();
    CHECK(!seen.rumble[1][RETRO_RUMBLE_STRONG] && !seen.rumble[1][RETRO_RUMBLE_WEAK]);
}

#include "platform/host/player.h"
#include "tests/support/workspace.h"

#include <signal.h>
#include <stdio.h>

static kwr_player *player;
static uint32_t pixels[120][160];

/* Its background's blue counts the steps for which right was held; its red is `shade`. */
static void put_game(const char *folder, int shade) {
    workspace_put(workspace_format("%s/game.json", folder), "{ \"width\": 160, \"height\": 120 }");
    workspace_put(
        workspace_format("%s/main.lua", folder),
        workspace_format(
            "local pad, scene, count = kawara.pad(1)\n"
            "function kawara.load() scene, count = kawara.scene{}, kawara.save.count or 0 end\n"
            "function kawara.update()\n"
            "  if pad:held('right') then count = count + 1 end\n"
            "  if pad:pressed('a') then kawara.save.count = count end\n"
            "  if pad:pressed('y') then kawara.launch('guest') end\n"
            "  if pad:pressed('x') then error('as asked') end\n"
            "  if pad:pressed('l') then while true do end end\n"
            "  if pad:pressed('r') then kawara.quit() end\n"
            "end\n"
            "function kawara.draw() scene.camera.background = %d << 16 | count end\n",
            shade));
}

static void set_up(void) {
    workspace_open();
    CHECK(freopen("log", "w", stderr) && freopen("output", "w", stdout));
    setbuf(stderr, NULL);
    put_game("game", 1);
}

static void tear_down(void) {
    if (player) kwr_player_close(player);
    workspace_close();
}

TestSuite(player, .init = set_up, .fini = tear_down);

static void open_with(kwr_play_options options) {
    options.path = "game";
    options.saves = "saves";
    player = kwr_player_open(&options);
    CHECK_THAT(player, "%s", workspace_get("log"));
}

static int close_player(void) {
    int code = kwr_player_close(player);
    player = NULL;
    return code;
}

static void tick(int count, uint32_t buttons, kwr_key key) {
    kwr_input input = KWR_INPUT;
    input.pads[0].buttons = buttons;
    kwr_input_set_key(&input, key, true);
    while (count--) kwr_player_tick(player, &input);
}

static void hold(int count, uint32_t buttons) { tick(count, buttons, KWR_KEY_NONE); }

static void tap(int function_key) {
    tick(1, 0, KWR_KEY_F1 + function_key - 1);
    hold(1, 0);
}

static bool draw(void) {
    return kwr_player_draw(
        player, &(kwr_target){pixels, sizeof pixels[0], KWR_XRGB8888, {0, 0, 160, 120}}, true);
}

static uint32_t color(void) {
    draw();
    return pixels[70][159] & KWR_WHITE;
}

Test(player, pauses_steps_and_rewinds) {
    open_with((kwr_play_options){0});
    hold(40, KWR_BUTTON_RIGHT);
    tick(27, 0, KWR_KEY_F1 + 8);
    CHECK_EQ(color(), 0x010000 + 13);
    tap(6);
    hold(5, KWR_BUTTON_RIGHT);
    tick(5, KWR_BUTTON_RIGHT, KWR_KEY_F1 + 6);
    CHECK_EQ(color(), 0x010000 + 14);
    tap(6);
    hold(2, KWR_BUTTON_RIGHT);
    CHECK_EQ(color(), 0x010000 + 16);
}

Test(player, rewinds_out_of_an_error) {
    open_with((kwr_play_options){0});
    hold(3, KWR_BUTTON_RIGHT);
    hold(3, KWR_BUTTON_X);
    CHECK(color() != 0x010003 && !kwr_player_is_done(player));
    CHECK_HAS(workspace_get("log"), "main.lua:7: as asked");
    tick(1, 0, KWR_KEY_F1 + 8);
    CHECK_EQ(color(), 0x010003);
}

Test(player, ends_an_endless_loop_and_lives_on) {
    open_with((kwr_play_options){0});
    hold(1, KWR_BUTTON_L);
    CHECK_HAS(workspace_get("log"), "main.lua:8:");
    tap(5);
    CHECK_EQ(color(), 0x010000);
}

Test(player, a_quick_save_loads_in_a_later_run_and_a_screenshot_has_no_overlay) {
    open_with((kwr_play_options){0});
    hold(9, KWR_BUTTON_RIGHT);
    tap(2);
    CHECK_EQ(close_player(), 0);
    open_with((kwr_play_options){0});
    tap(4);
    tap(8);
    CHECK_EQ(color(), 0x010009);
    CHECK((pixels[119][0] & KWR_WHITE) != 0x010009);
    CHECK_EQ(workspace_pixel("saves/game-001.png", 0, 119), 0xff010009);
}

Test(player, a_recording_holds_the_save_and_the_run_that_was_kept) {
    open_with((kwr_play_options){0});
    hold(5, KWR_BUTTON_RIGHT);
    hold(1, KWR_BUTTON_A);
    close_player();
    open_with((kwr_play_options){.record = "run.replay"});
    hold(20, KWR_BUTTON_RIGHT);
    tick(10, 0, KWR_KEY_F1 + 8);
    hold(1, KWR_BUTTON_A);
    CHECK_EQ(close_player(), 0);
    CHECK_HAS(workspace_get("run.replay"), "\n0 host=menu right\n10 a quit\n11 end\n");
    RUN("rm saves/game.save");
    open_with((kwr_play_options){.input = "run.replay", .frames = 11});
    while (!kwr_player_is_done(player)) hold(1, KWR_BUTTON_X);
    CHECK_EQ(color(), 0x010000 + 15);
    close_player();
    RUN("test ! -e saves/game.save");
}

Test(player, stores_the_save_at_once_and_on_sigterm_and_sets_a_bad_one_aside) {
    open_with((kwr_play_options){0});
    hold(1, KWR_BUTTON_RIGHT | KWR_BUTTON_A);
    RUN("test -s saves/game.save");
    hold(1, KWR_BUTTON_RIGHT);
    hold(1, KWR_BUTTON_A);
    raise(SIGTERM);
    CHECK(kwr_player_is_done(player) && close_player() == 0);
    open_with((kwr_play_options){0});
    CHECK_EQ(color(), 0x010002);
    close_player();
    workspace_put("saves/game.save", "something else altogether");
    open_with((kwr_play_options){0});
    hold(1, 0);
    color();
    CHECK_EQ(pixels[0][0] & KWR_WHITE, 0x010002);    /* From its backup, */
    CHECK((pixels[119][0] & KWR_WHITE) != 0x010002); /* with a message. */
    CHECK_HAS(workspace_get("saves/game.save.unread1"), "something else");
}

static void save_count(int more) {
    hold(more, KWR_BUTTON_RIGHT);
    hold(1, KWR_BUTTON_A);
    hold(1, 0);
}

static void restart_player(void) {
    CHECK_EQ(close_player(), 0);
    open_with((kwr_play_options){0});
}

Test(player, loading_and_rewinding_store_nothing) {
    open_with((kwr_play_options){0});
    save_count(1);
    tap(2);
    save_count(10);
    save_count(10);
    tick(8, 0, KWR_KEY_F1 + 8); /* To between the last two saves. */
    hold(30, 0);
    tap(4);
    hold(200, 0);
    CHECK_EQ(color(), 0x010001);
    restart_player();
    CHECK_EQ(color(), 0x010000 + 21);
    RUN("! ls saves | grep -e kept -e rewound");
}

Test(player, progress_that_is_saved_over_comes_back_by_keys_by_pad_and_by_command) {
    open_with((kwr_play_options){0});
    tap(2);
    save_count(21);
    restart_player();
    tap(4);
    save_count(2);
    CHECK_HAS(workspace_get("log"), "saved over newer progress");
    restart_player();
    CHECK_EQ(color(), 0x010002);

    kwr_input keys = KWR_INPUT;
    kwr_input_set_key(&keys, KWR_KEY_LEFT_SHIFT, true);
    kwr_input_set_key(&keys, KWR_KEY_F1 + 3, true);
    kwr_player_tick(player, &keys);
    hold(1, 0);
    tick(3, 0, KWR_KEY_ENTER);
    tick(3, 0, KWR_KEY_DOWN);
    tick(3, 0, KWR_KEY_ENTER);
    CHECK_EQ(color(), 0x010000 + 21);

    CHECK_EQ(close_player(), 0);
    EXITS(0, "replaced: main save", "kawara saves game --saves saves");
    EXITS(0, "Brought back", "kawara saves game --saves saves --bring-back 1");
    EXITS(1, "no such earlier save", "kawara saves game --saves saves --bring-back 9");
    open_with((kwr_play_options){0});
    CHECK_EQ(color(), 0x010002);
    close_player();

    RUN("sed -i \"/pressed('[lr]')/d\" game/main.lua");
    RUN("echo 'kawara.menu.enabled = false' >>game/main.lua");
    open_with((kwr_play_options){0});
    hold(61, KWR_BUTTON_SELECT | KWR_BUTTON_L | KWR_BUTTON_R);
    hold(1, 0);
    hold(1, KWR_BUTTON_DOWN);
    hold(1, KWR_BUTTON_B);
    hold(1, KWR_BUTTON_DOWN);
    hold(3, KWR_BUTTON_B);
    CHECK_EQ(color(), 0x010000 + 21);
}

Test(player, each_start_has_new_luck_unless_a_seed_or_a_replay_is_given) {
    workspace_put("game/main.lua", "print(math.random(1 << 40), kawara.date('%Y') > '2020')");
    const kwr_play_options starts[] = {{.record = "run.replay"},
                                       {0},
                                       {.input = "run.replay"},
                                       {.has_seed = true},
                                       {.has_seed = true}};
    for (size_t i = 0; i < KWR_COUNT(starts); i++) {
        open_with(starts[i]);
        hold(1, 0);
        close_player();
    }
    RUN("test $(grep -c true output) = 3 && test $(sort -u output | wc -l) = 3");
    RUN("test \"$(sed -n 1p output)\" = \"$(sed -n 3p output)\"");
    RUN("test \"$(kawara render game -o out.png | cut -f1)\" = \"$(sed -n 5p output | cut -f1)\"");
}

Test(player, a_quick_save_after_a_reload_is_exact_in_that_run_and_refused_in_another) {
    RUN("cp \"$REPO\"/tests/support/hills/* game");
    workspace_put("game/main.lua", "local scene = kawara.scene{ map = 'level.tmx' }");
    open_with((kwr_play_options){0});
    RUN("sed -i 's/<layer /<layer tintcolor=\"#ff0000\" /' game/level.tmx");
    tap(2);
    CHECK_HAS(workspace_get("output"), "Reloaded");
    hold(200, 0);
    uint32_t saved[120][160];
    draw();
    memcpy(saved, pixels, sizeof saved);
    tap(4);
    hold(200, 0);
    draw();
    CHECK(memcmp(saved, pixels, sizeof saved) == 0 && !strstr(workspace_get("log"), "state"));
    restart_player();
    tap(4);
    CHECK_HAS(workspace_get("log"), "after files were reloaded");
}

Test(player, a_changed_script_restarts_or_retraces_and_a_broken_one_shows_its_error) {
    open_with((kwr_play_options){0});
    hold(12, KWR_BUTTON_RIGHT);
    put_game("game", 2);
    hold(12, 0);
    CHECK_EQ(color(), 0x020000);
    tap(10);
    hold(7, KWR_BUTTON_RIGHT);
    workspace_put("game/main.lua", "function (");
    hold(12, 0);
    CHECK(color() == 0x020007 && (pixels[0][0] & KWR_WHITE) != 0x020007);
    CHECK_HAS(workspace_get("log"), "main.lua:1:");
    put_game("game", 3);
    hold(12, 0);
    CHECK(color() == 0x030007 && (pixels[0][0] & KWR_WHITE) == 0x030007);
}

Test(player, launches_a_neighbour_and_comes_back) {
    open_with((kwr_play_options){0});
    hold(1, KWR_BUTTON_Y);
    hold(4, KWR_BUTTON_RIGHT);
    CHECK_EQ(color(), 0x010004);
    put_game("guest", 9);
    const uint32_t ways_back[] = {KWR_BUTTON_R, KWR_BUTTON_SELECT | KWR_BUTTON_START};
    for (int i = 0; i < 2; i++) {
        hold(1, 0);
        hold(3, KWR_BUTTON_Y); /* The guest would launch itself, if it saw this. */
        hold(2, KWR_BUTTON_RIGHT);
        CHECK_EQ(color(), 0x090002);
        hold(130, ways_back[i]);
        CHECK(color() == 0x010004 && !kwr_player_is_done(player));
    }
    hold(1, KWR_BUTTON_R);
    CHECK(kwr_player_is_done(player));
}

Test(player, launches_a_game_from_the_folder_of_roms_beside_it) {
    put_game("guest", 9);
    RUN("mkdir roms && mv guest roms");
    open_with((kwr_play_options){0});
    hold(1, KWR_BUTTON_Y);
    hold(2, KWR_BUTTON_RIGHT);
    CHECK_EQ(color() >> 16, 9);
}

Test(player, launches_a_map_of_a_neighbour_that_is_a_folder_or_packed) {
    workspace_put("game/main.lua", "function kawara.update()\n"
                                   "  if kawara.pad(1):pressed('y') then\n"
                                   "    kawara.launch('guest/maps/level.tmx')\n"
                                   "  end\n"
                                   "end");
    put_game("guest", 9);
    RUN("cp -r \"$REPO/tests/support/hills\" guest/maps");
    for (int packed = 0; packed < 2; packed++) {
        if (packed) RUN("\"$BUILT/kawara\" pack guest -o guest.kawara && rm -r guest");
        open_with((kwr_play_options){0});
        hold(2, KWR_BUTTON_Y);
        CHECK(strcmp(kwr_player_manifest(player)->title, "level") == 0);
        CHECK_EQ(kwr_player_manifest(player)->width, 160);
        hold(1, 0);
        hold(2, KWR_BUTTON_SELECT | KWR_BUTTON_START);
        CHECK(strcmp(kwr_player_manifest(player)->title, "game") == 0);
        kwr_player_close(player);
        player = NULL;
    }
}

Test(player, the_overlay_outlines_bodies_and_leaves_the_game_as_it_was) {
    workspace_put(
        "game/main.lua",
        "local scene = kawara.scene{}\n"
        "function kawara.update() scene:body{ x = 100, y = 70, width = 60, height = 9 } end");
    for (int shown = 0; shown < 2; shown++) {
        open_with((kwr_play_options){.has_seed = true});
        tick(1, 0, shown ? KWR_KEY_F1 + 2 : KWR_KEY_NONE);
        CHECK_EQ(color() != 0, shown);
        tap(2);
        close_player();
        RUN("mv saves/game.state %d.state", shown);
    }
    RUN("cmp 0.state 1.state");
}

Test(player, a_still_picture_is_not_drawn_again) {
    open_with((kwr_play_options){.threads = 2});
    CHECK(draw());
    hold(1, 0);
    CHECK(!draw());
    tap(1);
    CHECK(draw() && (pixels[0][0] & KWR_WHITE) != 0x010000);
    tap(1);
    CHECK(draw() && (pixels[0][0] & KWR_WHITE) == 0x010000);
    CHECK(!draw());
}

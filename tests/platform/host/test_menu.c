/* The menu for players, worked only through a player's input. */
#include "platform/host/player_state.h"
#include "tests/support/workspace.h"

#include <stdio.h>

static kwr_player *player;
static kwr_input held; /* Besides what each tick adds. */
static uint32_t pixels[360 * 640];

/* Its background's blue counts the steps for which right was held, and A saves that. */
static void put_game(const char *more) {
    workspace_put("game/main.lua",
                  workspace_format(
                      "pad, keyboard, scene = kawara.pad(1), kawara.keyboard, kawara.scene{}\n"
                      "count = kawara.save.count or 0\n"
                      "function kawara.update()\n"
                      "  if pad:held('right') then count = count + 1 end\n"
                      "  if pad:pressed('a') then kawara.save.count = count end\n"
                      "  if more then more() end\n"
                      "end\n"
                      "function kawara.draw() scene.camera.background = 0xc00000 | count end\n%s",
                      more));
}

static void set_up(void) {
    workspace_open();
    CHECK(freopen("log", "w", stderr) && freopen("output", "w", stdout));
    setbuf(stderr, NULL);
    setbuf(stdout, NULL);
    workspace_put("game/game.json", "{ \"width\": 160, \"height\": 120 }");
    put_game("");
}

static void close_player(void) {
    if (player) kwr_player_close(player);
    player = NULL;
}

static void tear_down(void) {
    close_player();
    workspace_close();
}

TestSuite(menu, .init = set_up, .fini = tear_down);

static void open_with(kwr_play_options options) {
    close_player();
    held = (kwr_input)KWR_INPUT;
    options.path = "game";
    options.saves = "saves";
    player = kwr_player_open(&options);
    CHECK_THAT(player, "%s", workspace_get("log"));
}

static void open_shipped(void) { open_with((kwr_play_options){.shipped = true}); }

static const int16_t *tick(int count, uint32_t buttons, kwr_key key) {
    const int16_t *sound = NULL;
    kwr_input input = held;
    input.pads[0].buttons = buttons;
    kwr_input_set_key(&input, key, true);
    while (count--) sound = kwr_player_tick(player, &input);
    return sound;
}

static void hold(int count, uint32_t buttons) {
    tick(count, buttons, KWR_KEY_NONE);
    tick(1, 0, KWR_KEY_NONE);
}

static void press(uint32_t buttons) { hold(1, buttons); }

static void type(kwr_key key) {
    tick(1, 0, key);
    tick(1, 0, KWR_KEY_NONE);
}

static uint32_t pixel(int x, int y) {
    const kwr_manifest *screen = kwr_player_manifest(player);
    const kwr_target target = {
        pixels, screen->width * 4, KWR_XRGB8888, {0, 0, screen->width, screen->height}};
    kwr_player_draw(player, &target, false);
    return pixels[y * screen->width + x] & KWR_WHITE;
}

static bool is_open(void) { return kwr_player_take_requests(player).menu_is_open; }

static int count(void) {
    CHECK(!is_open());
    return (int)(pixel(159, 0) & 0xff);
}

static const kwr_menu_row *selected(void) {
    CHECK(kwr_menu_picture(player));
    const kwr_menu_view *view = &player->menu.view;
    return &view->rows[view->selected - view->first];
}

static bool go_to(const char *label) {
    for (int tries = 0; tries < 20 && !strstr(selected()->label, label); tries++)
        press(KWR_BUTTON_DOWN);
    return strstr(selected()->label, label);
}

/* By pad, opening the menu if need be: "Options/Gamepad". */
static void choose(const char *path) {
    if (!is_open()) press(KWR_BUTTON_SELECT | KWR_BUTTON_START);
    char labels[100];
    snprintf(labels, sizeof labels, "%s", path);
    for (const char *label = strtok(labels, "/"); label; label = strtok(NULL, "/")) {
        CHECK_THAT(go_to(label), "no row is '%s'", label);
        press(KWR_BUTTON_B);
    }
}

static kwr_menu_layout layout(void) {
    selected();
    return kwr_menu_lay_out(&player->menu.canvas, &player->menu.view);
}

Test(menu, stops_the_game_which_sees_nothing_of_its_buttons) {
    put_game("function more() if pad:pressed('b', 'down') then print('seen') end end");
    open_shipped();
    hold(5, KWR_BUTTON_RIGHT);
    press(KWR_BUTTON_SELECT | KWR_BUTTON_START);
    CHECK(is_open() && pixel(0, 0) >> 16 < 0xc0);
    CHECK(!tick(30, KWR_BUTTON_RIGHT, KWR_KEY_NONE));
    CHECK(go_to("Quit") && go_to("Resume"));
    hold(9, KWR_BUTTON_B);
    CHECK(count() == 5 && pixel(0, 0) == 0xc00005 && !workspace_get("output")[0]);
}

Test(menu, escape_and_start_open_it_only_while_the_game_has_no_use_for_them) {
    put_game("function more()\n"
             "  if count == 1 and keyboard:pressed('escape') then print('escape') end\n"
             "  if count == 1 and pad:pressed('start') then print('start') end\n"
             "  local _ = pad.left_x, kawara.touch(1)\n"
             "end");
    open_shipped();
    for (int reads = 0; reads < 3; reads++) {
        type(KWR_KEY_ESCAPE);
        CHECK_EQ(is_open(), reads != 1);
        if (is_open()) type(KWR_KEY_ESCAPE);
        press(KWR_BUTTON_START);
        CHECK_EQ(is_open(), reads != 1);
        if (is_open()) press(KWR_BUTTON_START);
        type(KWR_KEY_ENTER);
        CHECK(!is_open());

        kwr_input_set_key(&held, KWR_KEY_LEFT_SHIFT, true);
        type(KWR_KEY_ESCAPE);
        CHECK(is_open());
        held = (kwr_input)KWR_INPUT;
        type(KWR_KEY_ESCAPE);
        press(KWR_BUTTON_RIGHT);
        hold(20, 0);
    }
    CHECK(strcmp(workspace_get("output"), "escape\nstart\nstart\n") == 0);
}

Test(menu, a_game_adds_items_opens_it_and_turns_it_off_and_a_replay_has_the_choice) {
    put_game("kawara.menu:set(3, 'Cheat', function() count = count + 100 end)\n"
             "kawara.menu.enabled = false\n"
             "function more() if pad:pressed('y') then kawara.menu:open() end end");
    open_with((kwr_play_options){.record = "run.replay"});
    press(KWR_BUTTON_SELECT | KWR_BUTTON_START);
    type(KWR_KEY_ESCAPE);
    kwr_player_toggle_menu(player);
    CHECK(!is_open());
    press(KWR_BUTTON_Y);
    choose("Cheat");
    hold(3, 0);
    CHECK_EQ(count(), 100);
    close_player();
    RUN("kawara render game --input run.replay -o out.png");
    CHECK_EQ(workspace_pixel("out.png", 0, 0), 0xffc00000 + 100);
}

Test(menu, a_state_has_its_picture_and_loading_it_costs_no_progress) {
    open_shipped();
    hold(40, KWR_BUTTON_RIGHT);
    choose("Save state/Slot 2");
    hold(50, KWR_BUTTON_RIGHT);
    press(KWR_BUTTON_A);

    open_shipped();
    hold(7, KWR_BUTTON_RIGHT);
    choose("Load state");
    const kwr_menu_layout list = layout();
    CHECK(!strcmp(selected()->label, "Slot 2") && selected()->value[0] == '2');
    CHECK_EQ(pixel(list.list.x + 12, list.list.y + list.row_height * 3 / 2), 0xc00000 + 40);
    choose("Slot 1");
    CHECK(is_open());
    choose("Slot 2");
    CHECK_EQ(count(), 40);

    /* What was not even saved comes back too, and the undo can be undone. */
    choose("Load state/Undo");
    CHECK_EQ(count(), 97);
    choose("Load state/Undo");
    CHECK_EQ(count(), 40);
    open_shipped();
    CHECK_EQ(count(), 90);
}

Test(menu, replacing_a_state_is_asked_about_and_a_refused_one_changes_nothing) {
    open_shipped();
    hold(1, KWR_BUTTON_RIGHT);
    choose("Save state/Slot 1");
    hold(1, KWR_BUTTON_RIGHT);
    choose("Save state/Slot 1");
    press(KWR_BUTTON_B);
    press(KWR_BUTTON_START);
    choose("Load state/Slot 1");
    CHECK_EQ(count(), 1);
    hold(2, KWR_BUTTON_RIGHT);
    choose("Save state/Slot 1/Replace");
    RUN("cp saves/game.undo.state undo && truncate -s 100 saves/game.slot1.state");
    choose("Load state/Slot 1");
    CHECK(is_open());
    CHECK_HAS(player->message, "cut off");
    press(KWR_BUTTON_START);
    CHECK_EQ(count(), 3);
    RUN("cmp saves/game.undo.state undo");
}

Test(menu, progress_that_an_old_state_saved_over_comes_back) {
    open_shipped();
    choose("Save state/Slot 1");
    hold(30, KWR_BUTTON_RIGHT);
    press(KWR_BUTTON_A);
    open_shipped();
    choose("Load state/Slot 1");
    hold(2, KWR_BUTTON_RIGHT);
    press(KWR_BUTTON_A);
    open_shipped();
    CHECK_EQ(count(), 2);
    hold(60, KWR_BUTTON_L | KWR_BUTTON_R | KWR_BUTTON_SELECT);
    CHECK(is_open());
    choose("Earlier saves/replaced/Bring it back");
    CHECK_EQ(count(), 30);
}

Test(menu, restarting_quitting_and_being_hidden_let_the_game_save) {
    put_game("function kawara.on_quit() kawara.save.count = count end\n"
             "function kawara.on_focus(on) if not on then kawara.store('away', count) end end");
    open_shipped();
    hold(4, KWR_BUTTON_RIGHT);
    choose("Restart/Restart");
    hold(4, KWR_BUTTON_RIGHT);
    choose("Quit/Cancel");
    CHECK(!kwr_player_is_done(player));
    choose("Quit/Quit");
    CHECK(kwr_player_is_done(player));

    open_with((kwr_play_options){.shipped = true, .cannot_quit = true});
    CHECK_EQ(count(), 8);
    hold(99, KWR_BUTTON_SELECT | KWR_BUTTON_START);
    CHECK(!kwr_player_is_done(player) && !go_to("Quit"));
    RUN("! grep -q away saves/game.save");
    kwr_player_suspend(player, false);
    RUN("grep -q away saves/game.save");
}

Test(menu, an_error_on_quitting_keeps_what_the_last_step_saved) {
    put_game("function kawara.on_quit() kawara.save.count = 99 error('late') end\n"
             "function more() if pad:pressed('a') then kawara.quit() end end");
    open_shipped();
    hold(3, KWR_BUTTON_RIGHT);
    tick(1, KWR_BUTTON_A, KWR_KEY_NONE);
    CHECK_HAS(kwr_player_failure(player), "late");
    open_shipped();
    CHECK_EQ(count(), 3);
}

static int loudness(void) {
    tick(3, 0, KWR_KEY_NONE);
    return abs(tick(1, 0, KWR_KEY_NONE)[400]);
}

Test(menu, settings_take_effect_and_are_kept) {
    put_game("kawara.tone{ frequency = 1, duration = 60, duty = 0.99 }\n"
             "function more() pad:rumble(1, 1) end");
    open_shipped();
    const int full = loudness();
    CHECK(full > 4000 && kwr_player_take_requests(player).game.rumble[0].heavy);
    choose("Options/Scaling/Rumble");
    CHECK(go_to("Music"));
    hold(90, KWR_BUTTON_LEFT);
    CHECK(go_to("Effects"));
    for (int i = 0; i < 5; i++) press(KWR_BUTTON_LEFT);
    CHECK(tick(1, 0, KWR_KEY_NONE)[400] && !tick(5, 0, KWR_KEY_NONE)); /* It beeps. */
    CHECK(go_to("Full screen"));
    press(KWR_BUTTON_RIGHT);
    CHECK_EQ(kwr_player_take_requests(player).game.full_screen, KWR_SWITCH_ON);
    CHECK_EQ(kwr_player_take_requests(player).game.full_screen, KWR_SWITCH_NONE);
    held.host = KWR_HOST_FULL_SCREEN;
    press(KWR_BUTTON_START);
    CHECK_HAS(workspace_get("saves/game.settings"), "music 0\neffects 5\nfull_screen on\n");

    open_shipped();
    CHECK_EQ(kwr_player_take_requests(player).game.full_screen, KWR_SWITCH_ON);
    CHECK(abs(loudness() - full / 4) <= 1);
    const kwr_player_requests requests = kwr_player_take_requests(player);
    CHECK(requests.scaling == KWR_SCALING_FIT && !requests.game.rumble[0].heavy);
}

Test(menu, a_file_of_settings_from_an_editor_is_read_around_its_faults) {
    workspace_put("saves/game.settings",
                  "\xef\xbb\xbfscaling stretch\r\n\r\nvolume 11\nkey right escape\nbutton right l");
    open_shipped();
    hold(2, KWR_BUTTON_L);
    type(KWR_KEY_RIGHT);
    CHECK(count() == 3 && kwr_player_take_requests(player).scaling == KWR_SCALING_STRETCH);
    CHECK_HAS(workspace_get("log"), "game.settings:3: ");
    CHECK_HAS(workspace_get("log"), "game.settings:4: ");
}

Test(menu, keys_and_buttons_are_remapped_and_a_replay_needs_no_settings) {
    open_shipped();
    choose("Options/Keyboard/Right");
    type(KWR_KEY_F1 + 1);
    type(KWR_KEY_LETTER('z'));
    CHECK(go_to("B") && !strcmp(selected()->value, "Right"));
    choose("Left");
    hold(300, 0);
    CHECK(!strcmp(selected()->value, "Left"));
    press(KWR_BUTTON_A);
    choose("Gamepad/Right");
    press(KWR_BUTTON_A);
    CHECK(!strcmp(selected()->value, "Right button"));

    open_with((kwr_play_options){.record = "run.replay"});
    tick(2, 0, KWR_KEY_LETTER('z'));
    tick(8, 0, KWR_KEY_RIGHT);
    hold(4, KWR_BUTTON_A);
    hold(16, KWR_BUTTON_RIGHT);
    CHECK_EQ(count(), 6);
    choose("Options/Gamepad/Reset all");
    press(KWR_BUTTON_START);
    hold(1, KWR_BUTTON_RIGHT);
    close_player();
    RUN("kawara render game --input run.replay -o out.png");
    CHECK_EQ(workspace_pixel("out.png", 0, 0), 0xffc00000 + 7);
}

static void point(bool by_finger, int x, int y, bool down) {
    if (by_finger) held.touches[0] = (kwr_touch_point){(int16_t)x, (int16_t)y, down};
    else held.mouse = (kwr_mouse){(int16_t)x, (int16_t)y, 0, down ? KWR_MOUSE_LEFT : 0};
    tick(1, 0, KWR_KEY_NONE);
}

static int middle_of_row(int index) {
    const kwr_menu_layout list = layout();
    const int y = list.list.y + (index - player->menu.view.first) * list.row_height;
    return (y + list.row_height / 2) * player->menu.canvas.scale;
}

static void tap(bool by_finger, int x, int y) {
    point(by_finger, x, y, true);
    point(by_finger, x, y, false);
}

Test(menu, a_mouse_and_a_finger_choose_slide_scroll_and_go_back) {
    for (int by_finger = 0; by_finger < 2; by_finger++) {
        open_with((kwr_play_options){.shipped = true, .width = 640, .height = 360});
        for (int i = 0; i < KWR_TOUCHES; i++) held.touches[i].down = true;
        tick(1, 0, KWR_KEY_NONE);
        held = (kwr_input)KWR_INPUT;
        tick(1, 0, KWR_KEY_NONE);
        tap(by_finger, 320, middle_of_row(3));
        CHECK(!strcmp(selected()->label, "Volume"));

        const kwr_rect slider = layout().slider;
        point(by_finger, 2 * (slider.x + 5), middle_of_row(1), true);
        point(by_finger, 2 * (slider.x + slider.width / 2 - 2), 0, true);
        point(by_finger, 0, 0, false);
        CHECK_EQ(player->settings.music, 5);

        tap(by_finger, 320, middle_of_row(6));
        const int from = middle_of_row(5), to = middle_of_row(2);
        point(by_finger, 320, from, true);
        point(by_finger, 320, to, true);
        point(by_finger, 320, to, false);
        CHECK(selected() && player->menu.view.first == 3);
        CHECK(!strcmp(player->menu.view.title, "Gamepad") && !player->menu.binding.sources);
        for (int i = 0; i < 3; i++) tap(by_finger, 1, 1);
        CHECK(!is_open());
        RUN("rm saves/game.settings");
    }
}

Test(menu, every_row_of_every_page_can_be_seen_on_screens_from_the_smallest_up) {
    put_game("for i = 1, 8 do kawara.menu:set(i, ('W'):rep(47), print) end");
    const kwr_rect screens[] = {
        {0, 0, 160, 120}, {0, 0, 64, 64}, {0, 0, 640, 360}, {0, 0, 120, 320}};
    const char *const pages[] = {"", "Save state", "Options", "Options/Keyboard", "Restart"};
    for (size_t i = 0; i < KWR_COUNT(screens) * KWR_COUNT(pages); i++) {
        const kwr_rect screen = screens[i % KWR_COUNT(screens)];
        open_with((kwr_play_options){.width = screen.width, .height = screen.height});
        choose(pages[i / KWR_COUNT(screens)]);
        for (int row = 0; row < 17; row++) {
            const int x = (layout().list.x + 4) * player->menu.canvas.scale;
            const int y = middle_of_row(player->menu.view.selected);
            CHECK_THAT(y >= 0 && y < screen.height && pixel(x, y) == 0xffc857, "case %zu", i);
            press(KWR_BUTTON_DOWN);
        }
    }
}

Test(menu, a_shipped_game_has_the_makers_keys_to_itself_and_is_not_reloaded) {
    put_game(
        "function more() if keyboard:pressed('f1', 'f2', 'f5', 'f9') then print('key') end end");
    open_shipped();
    hold(3, KWR_BUTTON_RIGHT);
    put_game("count = 50");
    for (int key = 0; key < 10; key++) type(KWR_KEY_F1 + key);
    CHECK(count() == 3 && pixel(0, 0) == 0xc00003 && pixel(0, 119) == 0xc00003);
    CHECK(strcmp(workspace_get("output"), "key\nkey\nkey\nkey\n") == 0);
    RUN("test ! -e saves");
    choose("");
    CHECK(!go_to("Rewind"));
}

Test(menu, rewinds_by_pad_where_that_is_allowed) {
    open_with((kwr_play_options){.shipped = true, .rewinds = true});
    tick(40, KWR_BUTTON_RIGHT, KWR_KEY_NONE);
    choose("Rewind");
    hold(15, KWR_BUTTON_B);
    press(KWR_BUTTON_START);
    CHECK_EQ(count(), 25);
}

Test(menu, text_reaches_only_a_game_that_reads_it_and_full_screen_is_asked_for_once) {
    put_game("kawara.host.full_screen = true\n"
             "function more() if count == 1 then print(keyboard.text) end end");
    open_with((kwr_play_options){.record = "run.replay"});
    strcpy(held.text, "wasd");
    tick(1, 0, KWR_KEY_NONE);
    kwr_player_requests requests = kwr_player_take_requests(player);
    CHECK(requests.game.full_screen == KWR_SWITCH_ON && !requests.game.takes_text);
    tick(1, KWR_BUTTON_RIGHT, KWR_KEY_NONE);
    requests = kwr_player_take_requests(player);
    CHECK(requests.game.full_screen == KWR_SWITCH_NONE && requests.game.takes_text);
    strcpy(held.text, "ñ");
    tick(1, 0, KWR_KEY_NONE);
    close_player();
    CHECK_HAS(workspace_get("run.replay"), " text=ñ quit\n");
    CHECK(!strstr(workspace_get("run.replay"), "wasd"));
}

Test(menu, the_graph_shows_a_late_frame_in_red_at_its_place) {
    kwr_frame_time times[100] = {[10] = {4000, 4000}, [20] = {10000, 20000}};
    kwr_overlay *overlay = kwr_overlay_create();
    kwr_overlay_desc desc = KWR_OVERLAY_DESC;
    desc.width = 160;
    desc.height = 120;
    desc.times = times;
    desc.time_count = KWR_COUNT(times);
    CHECK_EQ(kwr_overlay_draw(overlay, &desc,
                              &(kwr_target){pixels, 640, KWR_XRGB8888, {0, 0, 160, 120}}),
             KWR_OK);
    kwr_overlay_destroy(overlay);

    /* The range is 32 ms, so a millisecond is a pixel. Columns end 2 from the right and the foot.
     */
    const char *const wanted[] = {"ssssdddd........l.............",
                                  "ssssssssssddddddllllllllllllll"};
    for (int i = 0; i < 2; i++)
        for (int up = 0; up < 30; up++) {
            const uint32_t color = pixels[(117 - up) * 160 + 68 + 10 * i] & KWR_WHITE;
            const char seen = color == 0x6cc8ff   ? 's'
                              : color == 0x7fe08a ? 'd'
                              : color == 0xff5c5c ? 'l'
                                                  : '.';
            CHECK_THAT(seen == wanted[i][up], "column %d has '%c' at %d", i, seen, up);
        }
}

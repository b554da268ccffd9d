#include "game/input/controls.h"
#include "game/replay.h"
#include "tests/game/probe.h"

static kwr_machine *machine;
static kwr_game *game;

static void set_up(void) {
    open_engine();
    machine = open_machine(probe_desc(NULL));
    kwr_machine_reset(machine);
    game = (kwr_game *)kwr_machine_game(machine);
}

static void tear_down(void) {
    kwr_machine_close(machine);
    close_engine();
}

TestSuite(input, .init = set_up, .fini = tear_down);

static kwr_status parse(const char *text, kwr_replay *out) {
    return kwr_replay_parse(engine, "a.replay", text, strlen(text), out);
}

static void step(const char *words) {
    kwr_replay replay;
    OK(parse(workspace_format("0 %s", words), &replay));
    kwr_input input = kwr_replay_input(&replay, 0);
    CHECK_EQ(kwr_machine_step(machine, &input), KWR_OK);
    kwr_replay_free(engine, &replay);
}

static int edges(uint32_t pad, uint32_t button) {
    return kwr_game_button(game, pad, button, KWR_HELD) * 100 +
           kwr_game_button(game, pad, button, KWR_PRESSED) * 10 +
           kwr_game_button(game, pad, button, KWR_RELEASED);
}

Test(input, buttons_and_keys_are_held_pressed_and_released) {
    step("pad4.l key.right_ctrl");
    CHECK(edges(3, KWR_BUTTON_L) == 110 && edges(0, KWR_BUTTON_L) == 0 &&
          edges(4, KWR_BUTTON_L) == 0);
    CHECK(kwr_game_key(game, KWR_KEY_CTRL, KWR_PRESSED) &&
          !kwr_game_key(game, KWR_KEY_LEFT_CTRL, KWR_HELD));
    step("pad4.l");
    CHECK(edges(3, KWR_BUTTON_L) == 100 && kwr_game_key(game, KWR_KEY_CTRL, KWR_RELEASED));
    step("key.q");
    CHECK(edges(3, KWR_BUTTON_L) == 1 && edges(0, KWR_BUTTON_L) == 110);
    CHECK(!kwr_game_input(game)->pads[3].connected);
}

Test(input, a_stick_has_a_dead_zone_and_doubles_as_the_d_pad) {
    step("left_stick=8000,-32768");
    CHECK(kwr_game_direction(game, 0).x == 0 && kwr_game_direction(game, 0).y == -KWR_ONE);
    CHECK(edges(0, KWR_BUTTON_UP) == 110 && edges(0, KWR_BUTTON_RIGHT) == 0);
    step("left_stick=20479,0");
    CHECK_EQ(kwr_game_direction(game, 0).x, KWR_ONE / 2);
    step("left_stick=20479,0 left");
    CHECK_EQ(kwr_game_direction(game, 0).x, -KWR_ONE);
}

Test(input, the_pointer_follows_what_was_used_last) {
    const kwr_pointer *pointer = kwr_game_pointer(game);
    step("right");
    CHECK(pointer->x == 32 && pointer->source == KWR_POINTER_NONE);
    kwr_game_set_pointer_options(game, KWR_POINTER_FOLLOWS_PAD | KWR_POINTER_VISIBLE);
    step("right b");
    CHECK(pointer->x == 33 && pointer->source == KWR_POINTER_PAD &&
          kwr_game_pointer_button(game, KWR_MOUSE_LEFT, KWR_PRESSED));
    CHECK_EQ(pixel_at(machine, 34, 28), KWR_WHITE);
    step("mouse=500,-3 wheel=2");
    CHECK(pointer->x == 63 && pointer->y == 0 && pointer->wheel == 2 &&
          pointer->source == KWR_POINTER_MOUSE);
    step("touch1=20,20");
    CHECK(pointer->x == 20 && pointer->dx == 0 && pointer->buttons == KWR_MOUSE_LEFT);
    step("touch1=23,20");
    CHECK(pointer->dx == 3 && pixel_at(machine, 24, 24) == 0);
}

Test(input, each_button_repeats_by_its_own_clock) {
    char seen[64] = "";
    for (int i = 0; i < 32; i++) {
        step(i < 3 ? "left_stick=0,30000" : "down a key.left_shift");
        bool a = kwr_game_button(game, 0, KWR_BUTTON_A, KWR_REPEATED);
        seen[i] = kwr_game_button(game, 0, KWR_BUTTON_DOWN, KWR_REPEATED) ? 'd' : a ? 'a' : '.';
        CHECK_EQ(kwr_game_key(game, KWR_KEY_SHIFT, KWR_REPEATED), a);
    }
    CHECK_HAS(seen, "d..a................d..a.d..a.d.");
}

Test(input, text_is_whole_characters_and_the_rest_waits) {
    kwr_input input = KWR_INPUT;
    CHECK_EQ(kwr_input_add_text(&input, "a\b\xff\x7f\xc2\x85\n"), 7);
    CHECK_EQ(kwr_input_add_text(&input, "あいうえおかきくけこさし"), 30);
    CHECK(strcmp(input.text, "aあいうえおかきくけこ") == 0);

    /* From a program that was built with the first release's headers. */
    input.size = offsetof(kwr_input, touches) + sizeof input.touches;
    CHECK(kwr_machine_step(machine, &input) == KWR_OK && !kwr_game_text(game)[0]);
    step("text=%23%20é%25");
    CHECK(strcmp(kwr_game_text(game), "# é%") == 0);
}

Test(input, typing_also_mutes_the_buttons_that_a_frontend_makes_of_keys) {
    kwr_machine_desc desc = probe_desc(NULL);
    desc.keyboard_pad = false;
    kwr_machine_close(machine);
    machine = open_machine(desc);
    step("");
    game = (kwr_game *)kwr_machine_game(machine);

    kwr_game_set_typing(game, true);
    step("l");
    CHECK(edges(0, KWR_BUTTON_L) == 110 && kwr_machine_requests(machine)->typing);
    step("r key.w");
    CHECK_EQ(edges(0, KWR_BUTTON_R), 0);
    kwr_game_set_typing(game, false);
    step("r key.w");
    CHECK(edges(0, KWR_BUTTON_R) == 0 && kwr_game_device(game) == KWR_DEVICE_KEYBOARD);
    step("");
    step("r key.w");
    CHECK(edges(0, KWR_BUTTON_R) == 110 && kwr_game_device(game) == KWR_DEVICE_KEYBOARD);
}

Test(input, the_device_is_the_one_that_did_something_new) {
    static const struct {
        const char *words;
        kwr_device device;
    } steps[] = {{"pads=none", KWR_DEVICE_KEYBOARD},
                 {"pads=2", KWR_DEVICE_PAD},
                 {"key.up", KWR_DEVICE_KEYBOARD},
                 {"key.up left_stick=9000,0", KWR_DEVICE_KEYBOARD},
                 {"pad3.right_stick=0,20000", KWR_DEVICE_PAD},
                 {"pad3.right_stick=0,21000 touch2=1,1", KWR_DEVICE_TOUCH},
                 {"wheel=1", KWR_DEVICE_MOUSE},
                 {"", KWR_DEVICE_MOUSE}};
    for (size_t i = 0; i < KWR_COUNT(steps); i++) {
        step(steps[i].words);
        CHECK_THAT(kwr_game_device(game) == steps[i].device, "after '%s'", steps[i].words);
    }
}

Test(input, a_rumble_lasts_its_time_and_a_state_holds_it_with_the_menu) {
    step("");
    CHECK_EQ(kwr_game_rumble(game, 1, KWR_ONE, KWR_ONE / 4, 50000), KWR_OK);
    CHECK_EQ(kwr_game_set_menu_item(game, 8, "Two\nlines"), KWR_OK);
    kwr_game_enable_menu(game, false);
    saved_state state = machine_state(machine);

    for (int run = 0; run < 2; run++) {
        for (int i = 0; i < 3; i++) {
            const kwr_rumble *rumble = kwr_machine_requests(machine)->rumble;
            if (i || !run) CHECK(rumble[1].heavy == 65535 && rumble[1].light == 16384);
            CHECK_EQ(rumble[0].heavy, 0);
            step("");
        }
        CHECK_EQ(kwr_machine_requests(machine)->rumble[1].heavy, 0);
        CHECK(!kwr_game_menu_is_enabled(game) && !strcmp(kwr_game_menu_item(game, 8), "Two lines"));

        kwr_game_enable_menu(game, true);
        kwr_game_set_menu_item(game, 8, NULL);
        CHECK_EQ(kwr_machine_restore_state(machine, state.bytes, state.size), KWR_OK);
    }
    free(state.bytes);
}

static kwr_input random_input(kwr_random *random, kwr_input input) {
    input.mouse.wheel = kwr_random_below(random, 9) == 0;
    strcpy(input.text, kwr_random_below(random, 9) ? "" : "50% #é");
    input.host ^= kwr_random_below(random, 20) ? 0 : 1 << kwr_random_below(random, 3);
    if (!kwr_random_below(random, 40))
        input.button_keys[kwr_random_below(random, KWR_BUTTONS)] = kwr_random_below(random, 256);
    uint8_t *bytes = (uint8_t *)&input.pads;
    if (kwr_random_below(random, 2)) bytes[kwr_random_below(random, sizeof input - 4)] ^= 1;
    return input;
}

Test(input, a_replay_gives_back_any_input_exactly) {
    enum { STEPS = 2000 };
    static kwr_input inputs[STEPS];
    kwr_replay written = {.seed = UINT64_MAX, .date = 1772000000}, read;
    kwr_random random = {5};
    const kwr_span save = {(const uint8_t *)"a save of more than thirty-two bytes", 36};
    CHECK(kwr_records_write(engine, &written.save, KWR_MAIN_RECORD, save, 0));
    CHECK(kwr_records_write(engine, &written.save, "Zoë #1", save, 0));
    CHECK(kwr_records_write(engine, &written.save, "empty", (kwr_span){0}, 0));
    for (int i = 0; i < STEPS; i++) {
        inputs[i] = random_input(&random, i % 300 ? inputs[i - 1] : (kwr_input)KWR_INPUT);
        OK(kwr_replay_append(engine, &written, &inputs[i]));
    }
    char *text = NULL;
    size_t size = 0;
    OK(kwr_replay_print(engine, &written, &text, &size));
    OK(kwr_replay_parse(engine, "a.replay", text, size, &read));
    CHECK(read.seed == UINT64_MAX && read.length == STEPS && read.date == written.date);
    CHECK(read.save.count == 3 && kwr_records_equal(&read.save, &written.save));
    for (int i = 0; i < STEPS; i++) {
        kwr_input got = kwr_replay_input(&read, i), tidy[2];
        kwr_input_tidy(&got, &tidy[0]);
        kwr_input_tidy(&inputs[i], &tidy[1]);
        CHECK_THAT(memcmp((uint8_t *)&tidy[0], (uint8_t *)&tidy[1], sizeof got) == 0, "step %d", i);
    }
    kwr_free(engine, text);
    kwr_replay_free(engine, &written);
    kwr_replay_free(engine, &read);
}

Test(input, a_replay_can_be_written_in_any_editor) {
    kwr_replay replay;
    OK(parse("\xef\xbb\xbfkawara replay 1\r\n\r\n10\tright b # Jump.\r\n+5 right\r\n30 end",
             &replay));
    const int wanted[][2] = {{9, 0},
                             {10, KWR_BUTTON_RIGHT | KWR_BUTTON_B},
                             {15, KWR_BUTTON_RIGHT},
                             {29, KWR_BUTTON_RIGHT},
                             {30, 0}};
    for (size_t i = 0; i < KWR_COUNT(wanted); i++)
        CHECK_EQ(kwr_replay_input(&replay, wanted[i][0]).pads[0].buttons, wanted[i][1]);
    kwr_replay_free(engine, &replay);
    FAILS(parse("0 a\n5 jump", &replay), KWR_ERR_FORMAT, "a.replay:2: 'jump' is no button");
    FAILS(parse("5 a\n5 b", &replay), KWR_ERR_FORMAT, "does not come after");
    FAILS(parse("0 mouse=1", &replay), KWR_ERR_FORMAT, "two whole numbers");
    FAILS(parse("0 text=a%0a", &replay), KWR_ERR_FORMAT, "no control characters");
    FAILS(parse("0 text=5%", &replay), KWR_ERR_FORMAT, "two hexadecimal digits");
    FAILS(parse("0 keys=a:x,jump:z", &replay), KWR_ERR_FORMAT, "not 'jump:z'");
    FAILS(parse("0 host=gone", &replay), KWR_ERR_FORMAT, "away, full_screen and menu");
    FAILS(parse("kawara replay 3", &replay), KWR_ERR_FORMAT, "newer Kawara");
    FAILS(parse("100000001 a", &replay), KWR_ERR_LIMIT, "past the limit");
    FAILS(parse("100000000 a", &replay), KWR_ERR_LIMIT, "past the limit");
}

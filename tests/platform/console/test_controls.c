#include "platform/console/controller.h"
#include "platform/console/terminal.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static kwr_mapping mapping;
static kwr_controller controllers[2];
static kwr_input input;

static void set_up(void) {
    open_engine();
    kwr_mapping_init(&mapping);
}

TestSuite(controls, .init = set_up, .fini = close_engine);

static void happen(int controller, int type, int code, int value) {
    kwr_controller_note(&controllers[controller],
                        &(struct input_event){.type = type, .code = code, .value = value});
}

static kwr_console_key take(void) { return kwr_controllers_take(controllers, 2, &mapping, &input); }

static kwr_status read_mapping(const char *text) {
    char path[] = BUILD_DIR "/controls-XXXXXX";
    int fd = mkstemp(path);
    CHECK_EQ(write(fd, text, strlen(text)), strlen(text));
    close(fd);
    kwr_status status = kwr_mapping_read(engine, path, &mapping);
    unlink(path);
    return status;
}

Test(controls, a_standard_pad_works_with_no_file) {
    controllers[1].pad = 1;
    controllers[1].axes[ABS_HAT0Y] = (struct input_absinfo){.minimum = -1, .maximum = 1};
    controllers[1].axes[ABS_X] = (struct input_absinfo){.maximum = 255, .flat = 15};
    controllers[1].axes[ABS_Y] = (struct input_absinfo){.value = 135, .maximum = 255, .flat = 15};
    controllers[1].axes[ABS_RZ] = (struct input_absinfo){.value = 1023, .maximum = 1023};
    controllers[1].axes[ABS_Z] = (struct input_absinfo){.maximum = 1023};
    happen(1, EV_KEY, BTN_SOUTH, 1);
    happen(1, EV_ABS, ABS_HAT0Y, -1);
    happen(1, EV_ABS, ABS_X, 300);
    CHECK(!take());
    CHECK_EQ(input.pads[0].buttons, 0);
    CHECK_EQ(input.pads[1].buttons, KWR_BUTTON_B | KWR_BUTTON_UP | KWR_BUTTON_R2);
    CHECK_EQ(input.pads[1].left.x, KWR_STICK_MAX);
    CHECK_EQ(input.pads[1].left.y, 0);
    CHECK(input.pads[1].connected && !input.pads[2].connected);
}

Test(controls, the_left_hand_button_of_an_xbox_pad_is_y) {
    controllers[0].x_is_north = true;
    happen(0, EV_KEY, BTN_NORTH, 1);
    take();
    CHECK_EQ(input.pads[0].buttons, KWR_BUTTON_Y);
}

Test(controls, the_file_for_the_rg35xx_plus_has_start_and_select) {
    OK(kwr_mapping_read(engine, "tools/dist/controls/rg35xx-plus.json", &mapping));
    happen(0, EV_KEY, 314, 1);
    happen(0, EV_KEY, 315, 1);
    happen(0, EV_KEY, 311, 1);
    CHECK(!take());
    CHECK_EQ(input.pads[0].buttons, KWR_BUTTON_L2 | KWR_BUTTON_R2 | KWR_BUTTON_START);
    happen(0, EV_KEY, 310, 1);
    happen(0, EV_KEY, BTN_MODE, 1); /* Its R3. */
    CHECK(!take() && input.pads[0].buttons & KWR_BUTTON_SELECT);
}

Test(controls, a_press_shorter_than_a_step_counts_once_and_repeats_hold) {
    happen(0, EV_KEY, KEY_Z, 1);
    happen(0, EV_KEY, KEY_Z, 0);
    happen(0, EV_KEY, KEY_UP, 2);
    take();
    CHECK(kwr_input_get_key(&input, KWR_KEY_LETTER('z')));
    take();
    CHECK(!kwr_input_get_key(&input, KWR_KEY_LETTER('z')));
    CHECK(kwr_input_get_key(&input, KWR_KEY_UP));
}

Test(controls, every_named_key_has_one_code) {
    int codes[KWR_KEY_COUNT] = {0};
    for (unsigned code = 0; code < KEY_CNT; code++) codes[kwr_key_of_code(code)]++;
    for (kwr_key key = KWR_KEY_A; key < KWR_KEY_CTRL; key++)
        CHECK_THAT(!kwr_key_name(key) || codes[key] == 1, "%s", kwr_key_name(key));
    CHECK_EQ(kwr_key_of_code(KEY_0), KWR_KEY_0);
    CHECK_EQ(kwr_key_of_code(KEY_SEMICOLON), KWR_KEY_SEMICOLON);
    CHECK_EQ(kwr_key_of_code(KEY_F1), KWR_KEY_F1);
    CHECK_EQ(kwr_key_of_code(KEY_INSERT), KWR_KEY_INSERT);
    CHECK_EQ(kwr_key_of_code(KEY_RIGHTSHIFT), KWR_KEY_RIGHT_SHIFT);
}

Test(controls, text_from_a_terminal_has_no_escape_sequences) {
    input = (kwr_input)KWR_INPUT;
    kwr_terminal_add_text(&input, "é\33[Aa\33[[B\33\33[3~ß\x7f\r\33xb\33");
    CHECK(strcmp(input.text, "éaßb") == 0);
}

Test(controls, select_with_start_is_the_players_and_guide_and_control_q_are_the_hosts) {
    happen(0, EV_KEY, BTN_SELECT, 1);
    happen(1, EV_KEY, BTN_START, 1);
    CHECK(!take() && input.pads[0].buttons == (KWR_BUTTON_SELECT | KWR_BUTTON_START));
    happen(1, EV_KEY, BTN_MODE, 1);
    CHECK_EQ(take(), KWR_CONSOLE_MENU);
    happen(1, EV_KEY, BTN_MODE, 0);
    happen(0, EV_KEY, KEY_Q, 1);
    CHECK(!take());
    happen(0, EV_KEY, KEY_RIGHTCTRL, 1);
    CHECK(take());
}

Test(controls, the_miyoo_file_turns_keys_into_buttons_and_has_its_own_chord) {
    OK(kwr_mapping_read(engine, "tools/dist/controls/miyoo-mini.json", &mapping));
    happen(0, EV_KEY, KEY_RIGHTCTRL, 1);
    happen(0, EV_KEY, KEY_ENTER, 1);
    CHECK(!take());
    CHECK_EQ(input.pads[0].buttons, KWR_BUTTON_SELECT | KWR_BUTTON_START);
    CHECK(!kwr_input_get_key(&input, KWR_KEY_ENTER));
    happen(0, EV_KEY, KEY_ESC, 1);
    CHECK(take());
}

Test(controls, a_file_replaces_only_what_it_names) {
    OK(read_mapping("\xef\xbb\xbf{\"version\": 1,\r\n\"buttons\": {\"a\": [304, 57], \"b\": 305, "
                    "\"l\": []}, \"axes\": {\"left_x\": {\"code\": 2, \"inverted\": true}, "
                    "\"r2\": null}}"));
    CHECK_EQ(mapping.buttons[304], KWR_BUTTON_A);
    CHECK_EQ(mapping.buttons[57], KWR_BUTTON_A);
    CHECK_EQ(mapping.buttons[305], KWR_BUTTON_B);
    CHECK_EQ(mapping.buttons[BTN_TL], 0);
    CHECK_EQ(mapping.buttons[BTN_TR], KWR_BUTTON_R);
    CHECK(!mapping.axes[ABS_X].role && !mapping.axes[ABS_RZ].role);
    controllers[0].axes[2] = (struct input_absinfo){INT32_MIN, INT32_MIN, INT32_MAX, 0, 0, 0};
    take();
    CHECK_EQ(input.pads[0].left.x, KWR_STICK_MAX);
}

Test(controls, a_bad_file_is_refused_with_its_place_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{}", "version"},
        {"[]", ":1:1:"},
        {"{\"version\": 2}", "needs a newer Kawara"},
        {"{\"version\": 1, \"keys\": {}}", "no field \"keys\""},
        {"{\"version\": 1, \"buttons\": {\"a\": 1,\n\"jump\": 2}}", ":2:"},
        {"{\"version\": 1, \"buttons\": {\"a\": 768}}", "767"},
        {"{\"version\": 1, \"buttons\": {\"a\": [null]}}", "a key's code"},
        {"{\"version\": 1, \"buttons\": [1]}", "object"},
        {"{\"version\": 1, \"axes\": {\"tilt\": 0}}", "no axis \"tilt\""},
        {"{\"version\": 1, \"axes\": {\"l2\": {}}}", "code"},
        {"{\"version\": 1, \"quit\": [1, 2, 3, 4, 5]}", "at most 4"},
    };
    kwr_mapping before = mapping;
    for (size_t i = 0; i < KWR_COUNT(cases); i++)
        FAILS(read_mapping(cases[i][0]), KWR_ERR_FORMAT, cases[i][1]);
    CHECK(memcmp(&before, &mapping, sizeof before) == 0);
}

#include "platform/host/pacer.h"
#include "platform/sdl/devices.h"
#include "tests/support/check.h"

Test(pacer, gives_sixty_steps_a_second_on_any_display) {
    const int rates[] = {30, 50, 59, 60, 61, 75, 144, 240};
    for (size_t i = 0; i < KWR_COUNT(rates); i++) {
        kwr_pacer pacer = {0};
        int64_t steps = 0;
        for (int64_t frame = 0; frame < rates[i] * 10; frame++)
            steps += kwr_pacer_take(&pacer, KWR_SECONDS(frame) / rates[i]);
        CHECK_THAT(steps >= 598 && steps <= 600, "%d Hz gave %d", rates[i], (int)steps);
    }
}

Test(pacer, is_even_under_jitter_and_does_not_race_after_a_stall) {
    kwr_pacer pacer = {0};
    for (int frame = 0; frame < 100; frame++)
        CHECK_EQ(kwr_pacer_take(&pacer, kwr_time_of_steps(frame) + (frame % 2 ? 17000 : 100)), 1);
    CHECK_EQ(kwr_pacer_take(&pacer, KWR_SECONDS(60)), 1);
    CHECK_EQ(kwr_pacer_take(&pacer, KWR_SECONDS(60) + 1000), 0);
}

Test(window, scales_by_whole_numbers_and_shrinks_only_when_it_must) {
    SDL_Rect large = kwr_window_placement(320, 240, 1920, 1080, KWR_SCALING_WHOLE),
             small = kwr_window_placement(320, 240, 160, 200, KWR_SCALING_WHOLE);
    CHECK(large.x == 320 && large.y == 60 && large.w == 1280 && large.h == 960);
    CHECK(small.x == 0 && small.y == 40 && small.w == 160 && small.h == 120);
}

Test(window, fits_or_stretches_if_asked) {
    SDL_Rect fit = kwr_window_placement(320, 240, 1920, 1080, KWR_SCALING_FIT),
             all = kwr_window_placement(320, 240, 1920, 1080, KWR_SCALING_STRETCH);
    CHECK(fit.x == 240 && fit.y == 0 && fit.w == 1440 && fit.h == 1080);
    CHECK(all.x == 0 && all.y == 0 && all.w == 1920 && all.h == 1080);
}

static kwr_input take(kwr_devices *devices) {
    for (SDL_Event event; SDL_PollEvent(&event);) kwr_devices_handle(devices, NULL, &event);
    return kwr_devices_take(devices);
}

Test(devices, pads_come_and_go_and_keep_their_slots) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    CHECK_THAT(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0, "%s", SDL_GetError());
    kwr_devices devices = {0};
    int first = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    kwr_input input = take(&devices);
    CHECK(input.pads[0].connected && input.pads[1].connected && !input.pads[2].connected);

    SDL_Joystick *second = SDL_GameControllerGetJoystick(devices.pads[1]);
    SDL_JoystickDetachVirtual(first);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_RIGHTY, -20000);
    input = take(&devices);
    CHECK(!input.pads[0].connected && input.pads[1].buttons & KWR_BUTTON_B);
    CHECK_EQ(input.pads[1].right.y, -20000);
    kwr_devices_close(&devices);
    SDL_Quit();
}

Test(devices, a_tap_between_two_steps_is_not_lost) {
    kwr_devices devices = {0};
    SDL_Event event = {
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = SDL_SCANCODE_SPACE}};
    kwr_devices_handle(&devices, NULL, &event);
    event.key.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    kwr_devices_handle(&devices, NULL, &event);
    const kwr_input first = kwr_devices_take(&devices), second = kwr_devices_take(&devices);
    CHECK(kwr_input_get_key(&first, KWR_KEY_SPACE) && !kwr_input_get_key(&second, KWR_KEY_SPACE));
}

Test(devices, with_no_desktop_there_is_no_cursor_until_a_mouse_has_moved) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    CHECK_THAT(SDL_Init(SDL_INIT_VIDEO) == 0, "%s", SDL_GetError());
    kwr_window window;
    kwr_manifest manifest = KWR_MANIFEST;
    manifest.title = "";
    CHECK(kwr_window_open(&window, &manifest, &(kwr_play_options){.scale = 1}));

    /* SDL puts its cursor somewhere as it starts, which is no movement. */
    kwr_devices devices = {0};
    SDL_Event event = {.motion = {.type = SDL_MOUSEMOTION, .x = 160, .y = 120}};
    kwr_devices_handle(&devices, &window, &event);
    CHECK(!kwr_devices_may_point(&devices, "KMSDRM") && !kwr_devices_may_point(&devices, "kmsdrm"));
    CHECK(kwr_devices_may_point(&devices, "x11"));
    event.motion.xrel = 1;
    kwr_devices_handle(&devices, &window, &event);
    CHECK(kwr_devices_may_point(&devices, "KMSDRM"));
    kwr_window_close(&window);
    SDL_Quit();
}

Test(devices, a_sentence_from_an_input_method_arrives_whole_over_several_steps) {
    kwr_devices devices = {0};
    const SDL_Event text = {.text = {.type = SDL_TEXTINPUT, .text = "いろはにほへと"}};
    const SDL_Event away = {
        .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    kwr_devices_handle(&devices, NULL, &text);
    kwr_devices_handle(&devices, NULL, &text);
    kwr_devices_handle(&devices, NULL, &away);
    const kwr_input first = kwr_devices_take(&devices), second = kwr_devices_take(&devices);
    CHECK(!strcmp(first.text, "いろはにほへといろは") && !strcmp(second.text, "にほへと"));
    CHECK(!kwr_devices_take(&devices).text[0] && second.host == KWR_HOST_AWAY);
}

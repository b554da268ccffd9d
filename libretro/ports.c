#include "libretro/ports.h"

#include "libretro/frontend.h"
#include "platform/host/macros.h"

enum { BUTTONS = 16, AXES = 4 };

static const char *const game_labels[BUTTONS + AXES] = {"B",
                                                        "Y",
                                                        "Select",
                                                        "Start",
                                                        "Up",
                                                        "Down",
                                                        "Left",
                                                        "Right",
                                                        "A",
                                                        "X",
                                                        "L",
                                                        "R",
                                                        "L2",
                                                        "R2",
                                                        "L3",
                                                        "R3",
                                                        "Left stick X",
                                                        "Left stick Y",
                                                        "Right stick X",
                                                        "Right stick Y"};
static const char *const viewer_labels[BUTTONS + AXES] = {"Scroll faster",
                                                          "Zoom out",
                                                          NULL,
                                                          "Back to the start",
                                                          "Scroll up",
                                                          "Scroll down",
                                                          "Scroll left",
                                                          "Scroll right",
                                                          "Zoom in",
                                                          "Background colour",
                                                          "Zoom out",
                                                          "Zoom in",
                                                          [BUTTONS] = "Scroll across",
                                                          "Scroll up and down"};

void kwr_ports_describe(kwr_ports *ports, bool for_viewer) {
    /* Sticks are read with either, but netplay carries only what a port is set to. */
    static const struct retro_controller_description pad[] = {
        {"RetroPad", RETRO_DEVICE_JOYPAD}, {"RetroPad with sticks", RETRO_DEVICE_ANALOG}};
    static const struct retro_controller_info controllers[KWR_PADS + 1] = {
        {pad, 2}, {pad, 2}, {pad, 2}, {pad, 2}};
    static struct retro_input_descriptor list[KWR_PADS * (BUTTONS + AXES) + 1];
    const char *const *labels = for_viewer ? viewer_labels : game_labels;
    struct retro_input_descriptor *next = list;
    for (unsigned port = 0; port < (for_viewer ? 1 : KWR_PADS); port++)
        for (unsigned i = 0; i < BUTTONS + AXES; i++) {
            if (!labels[i]) continue;
            *next++ =
                i < BUTTONS
                    ? (struct retro_input_descriptor){port, RETRO_DEVICE_JOYPAD, 0, i, labels[i]}
                    : (struct retro_input_descriptor){port, RETRO_DEVICE_ANALOG, (i - BUTTONS) / 2,
                                                      i % 2, labels[i]};
        }
    *next = (struct retro_input_descriptor){0};
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, controllers);
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, list);
    bool unused = false;
    ports->bitmasks = kwr_frontend_ask(RETRO_ENVIRONMENT_GET_INPUT_BITMASKS, &unused);

    struct retro_rumble_interface motors = {NULL};
    kwr_frontend_ask(RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE, &motors);
    ports->set_rumble = motors.set_rumble_state;
}

void kwr_ports_rumble(kwr_ports *ports, const kwr_rumble rumble[KWR_PADS]) {
    for (unsigned port = 0; ports->set_rumble && port < KWR_PADS; port++) {
        const kwr_rumble was = ports->rumble[port], now = rumble[port];
        if (now.heavy != was.heavy) ports->set_rumble(port, RETRO_RUMBLE_STRONG, now.heavy);
        if (now.light != was.light) ports->set_rumble(port, RETRO_RUMBLE_WEAK, now.light);
        ports->rumble[port] = now;
    }
}

/* A frontend's replay is the answers in the order of the questions, so each has its own statement.
 */
static kwr_stick read_pair(unsigned port, unsigned device, unsigned index) {
    kwr_stick pair;
    pair.x = kwr_frontend.input(port, device, index, 0);
    pair.y = kwr_frontend.input(port, device, index, 1);
    return pair;
}

static void read_pad(const kwr_ports *ports, unsigned port, kwr_pad *pad) {
    pad->connected = true;
    if (ports->bitmasks)
        pad->buttons =
            (uint16_t)kwr_frontend.input(port, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_MASK);
    for (unsigned id = 0; id < BUTTONS && !ports->bitmasks; id++)
        if (kwr_frontend.input(port, RETRO_DEVICE_JOYPAD, 0, id))
            pad->buttons |= (uint16_t)(1U << id);
    pad->left = read_pair(port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT);
    pad->right = read_pair(port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_RIGHT);
}

static void read_keyboard(kwr_input *input) {
    /* Runs of keys that follow on in both numberings. F1 to F11 are for hosts. */
    static const struct {
        uint16_t theirs;
        uint8_t ours, count;
    } runs[] = {
        {RETROK_a, KWR_KEY_A, 26},
        {RETROK_1, KWR_KEY_1, 9},
        {RETROK_0, KWR_KEY_0, 1},
        {RETROK_F12, KWR_KEY_F1 + 11, 1},
        {RETROK_RETURN, KWR_KEY_ENTER, 1},
        {RETROK_ESCAPE, KWR_KEY_ESCAPE, 1},
        {RETROK_BACKSPACE, KWR_KEY_BACKSPACE, 2},
        {RETROK_SPACE, KWR_KEY_SPACE, 1},
        {RETROK_MINUS, KWR_KEY_MINUS, 1},
        {RETROK_EQUALS, KWR_KEY_EQUALS, 1},
        {RETROK_LEFTBRACKET, KWR_KEY_LEFT_BRACKET, 1},
        {RETROK_RIGHTBRACKET, KWR_KEY_RIGHT_BRACKET, 1},
        {RETROK_BACKSLASH, KWR_KEY_BACKSLASH, 1},
        {RETROK_SEMICOLON, KWR_KEY_SEMICOLON, 1},
        {RETROK_QUOTE, KWR_KEY_QUOTE, 1},
        {RETROK_BACKQUOTE, KWR_KEY_BACKQUOTE, 1},
        {RETROK_COMMA, KWR_KEY_COMMA, 1},
        {RETROK_PERIOD, KWR_KEY_PERIOD, 2},
        {RETROK_INSERT, KWR_KEY_INSERT, 2},
        {RETROK_PAGEUP, KWR_KEY_PAGE_UP, 1},
        {RETROK_DELETE, KWR_KEY_DELETE, 1},
        {RETROK_END, KWR_KEY_END, 1},
        {RETROK_PAGEDOWN, KWR_KEY_PAGE_DOWN, 1},
        {RETROK_RIGHT, KWR_KEY_RIGHT, 2},
        {RETROK_DOWN, KWR_KEY_DOWN, 1},
        {RETROK_UP, KWR_KEY_UP, 1},
        {RETROK_LCTRL, KWR_KEY_LEFT_CTRL, 1},
        {RETROK_LSHIFT, KWR_KEY_LEFT_SHIFT, 1},
        {RETROK_LALT, KWR_KEY_LEFT_ALT, 1},
        {RETROK_RCTRL, KWR_KEY_RIGHT_CTRL, 1},
        {RETROK_RSHIFT, KWR_KEY_RIGHT_SHIFT, 1},
        {RETROK_RALT, KWR_KEY_RIGHT_ALT, 1},
    };
    for (size_t i = 0; i < KWR_COUNT(runs); i++)
        for (unsigned k = 0; k < runs[i].count; k++)
            if (kwr_frontend.input(0, RETRO_DEVICE_KEYBOARD, 0, runs[i].theirs + k))
                kwr_input_set_key(input, (kwr_key)(runs[i].ours + k), true);
}

static bool mouse_has(unsigned id) { return kwr_frontend.input(0, RETRO_DEVICE_MOUSE, 0, id); }

static int16_t on_screen(int32_t place, int32_t side) {
    return (int16_t)(place < 0 ? 0 : place < side ? place : side - 1);
}

static int16_t to_screen(int16_t place, int32_t side) {
    return on_screen((place + 0x7fff) * side / 0xfffe, side);
}

static void read_mouse_buttons(kwr_mouse *mouse) {
    if (mouse_has(RETRO_DEVICE_ID_MOUSE_LEFT)) mouse->buttons |= KWR_MOUSE_LEFT;
    if (mouse_has(RETRO_DEVICE_ID_MOUSE_RIGHT)) mouse->buttons |= KWR_MOUSE_RIGHT;
    if (mouse_has(RETRO_DEVICE_ID_MOUSE_MIDDLE)) mouse->buttons |= KWR_MOUSE_MIDDLE;
    if (mouse_has(RETRO_DEVICE_ID_MOUSE_WHEELUP)) mouse->wheel++;
    if (mouse_has(RETRO_DEVICE_ID_MOUSE_WHEELDOWN)) mouse->wheel--;
}

/* On a desktop the frontend's first pointer is its mouse cursor, and tells where that is. Where it
 * does not, the mouse's movements are added up. */
static void read_mouse_and_fingers(const kwr_machine *machine, kwr_input *input) {
    const kwr_manifest *screen = kwr_machine_manifest(machine);
    const kwr_game *game = kwr_machine_game(machine);
    kwr_mouse *mouse = &input->mouse;
    const kwr_stick moved = read_pair(0, RETRO_DEVICE_MOUSE, 0);
    read_mouse_buttons(mouse);
    bool used = moved.x || moved.y || mouse->buttons || mouse->wheel;
    if (game && used) {
        mouse->x = on_screen(kwr_game_pointer(game)->x + moved.x, screen->width);
        mouse->y = on_screen(kwr_game_pointer(game)->y + moved.y, screen->height);
    } else if (game) {
        mouse->x = kwr_game_input(game)->mouse.x;
        mouse->y = kwr_game_input(game)->mouse.y;
    }
    for (unsigned finger = 0; finger < KWR_TOUCHES; finger++) {
        const kwr_stick at = read_pair(0, RETRO_DEVICE_POINTER, finger);
        bool pressed =
            kwr_frontend.input(0, RETRO_DEVICE_POINTER, finger, RETRO_DEVICE_ID_POINTER_PRESSED);
        if (at.x == INT16_MIN || at.y == INT16_MIN) continue; /* Off the picture. */
        const kwr_touch_point touch = {to_screen(at.x, screen->width),
                                       to_screen(at.y, screen->height), true};
        if (pressed && !mouse->buttons) input->touches[finger] = touch;
        if (finger > 0 || !used || (at.x == 0 && at.y == 0)) continue;
        mouse->x = touch.x;
        mouse->y = touch.y;
    }
}

kwr_input kwr_ports_read(const kwr_ports *ports, const kwr_settings *settings,
                         const kwr_machine *machine) {
    kwr_input input = KWR_INPUT;
    if (kwr_frontend.poll) kwr_frontend.poll();
    if (!kwr_frontend.input) return input;
    for (unsigned port = 0; port < KWR_PADS; port++)
        if (!ports->unplugged[port]) read_pad(ports, port, &input.pads[port]);
    if (settings->keyboard) read_keyboard(&input);
    if (settings->pointer) read_mouse_and_fingers(machine, &input);
    return input;
}

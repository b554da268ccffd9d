#include "platform/host/menu/commands.h"

#include "platform/host/macros.h"

enum {
    DIRECTIONS = KWR_MENU_UP | KWR_MENU_DOWN | KWR_MENU_LEFT | KWR_MENU_RIGHT,
    HALF_WAY = KWR_STICK_MAX / 2,
    STEPS_TO_REPEAT = 20,
    STEPS_A_REPEAT = 5
};

static uint32_t buttons_of(const kwr_input *input) {
    uint32_t buttons = 0;
    for (int i = 0; i < KWR_PADS; i++) buttons |= input->pads[i].buttons;
    return buttons;
}

static uint32_t commands_of_pads(const kwr_input *input, bool right_chooses) {
    const struct {
        uint32_t button, command;
    } meanings[] = {{KWR_BUTTON_UP, KWR_MENU_UP},
                    {KWR_BUTTON_DOWN, KWR_MENU_DOWN},
                    {KWR_BUTTON_LEFT, KWR_MENU_LEFT},
                    {KWR_BUTTON_RIGHT, KWR_MENU_RIGHT},
                    {KWR_BUTTON_A, right_chooses ? KWR_MENU_CHOOSE : KWR_MENU_BACK},
                    {KWR_BUTTON_B, right_chooses ? KWR_MENU_BACK : KWR_MENU_CHOOSE},
                    {KWR_BUTTON_START, KWR_MENU_CLOSE}};
    uint32_t commands = 0, buttons = buttons_of(input);
    for (size_t i = 0; i < KWR_COUNT(meanings); i++)
        if (buttons & meanings[i].button) commands |= meanings[i].command;

    for (const kwr_pad *pad = input->pads; pad < input->pads + KWR_PADS; pad++) {
        if (pad->left.y < -HALF_WAY) commands |= KWR_MENU_UP;
        else if (pad->left.y > HALF_WAY) commands |= KWR_MENU_DOWN;
        else if (pad->left.x < -HALF_WAY) commands |= KWR_MENU_LEFT;
        else if (pad->left.x > HALF_WAY) commands |= KWR_MENU_RIGHT;
    }
    return commands;
}

static uint32_t commands_of_keys(const kwr_input *input) {
    static const struct {
        kwr_key key;
        uint32_t command;
    } meanings[] = {{KWR_KEY_UP, KWR_MENU_UP},
                    {KWR_KEY_DOWN, KWR_MENU_DOWN},
                    {KWR_KEY_LEFT, KWR_MENU_LEFT},
                    {KWR_KEY_RIGHT, KWR_MENU_RIGHT},
                    {KWR_KEY_ENTER, KWR_MENU_CHOOSE},
                    {KWR_KEY_SPACE, KWR_MENU_CHOOSE},
                    {KWR_KEY_LETTER('z'), KWR_MENU_CHOOSE},
                    {KWR_KEY_ESCAPE, KWR_MENU_BACK},
                    {KWR_KEY_BACKSPACE, KWR_MENU_BACK},
                    {KWR_KEY_LETTER('x'), KWR_MENU_BACK}};
    uint32_t commands = input->mouse.buttons & KWR_MOUSE_RIGHT ? KWR_MENU_BACK : 0;
    for (size_t i = 0; i < KWR_COUNT(meanings); i++)
        if (kwr_input_get_key(input, meanings[i].key)) commands |= meanings[i].command;
    return commands;
}

static bool is_touching(const kwr_input *input) {
    return input->touches[0].down || input->mouse.buttons & KWR_MOUSE_LEFT;
}

kwr_menu_reader kwr_menu_reader_start(const kwr_input *held, kwr_device device,
                                      bool right_chooses) {
    const uint32_t commands = commands_of_pads(held, right_chooses) | commands_of_keys(held);
    return (kwr_menu_reader){.right_chooses = right_chooses,
                             .before = *held,
                             .commands = {.held = commands, .device = device}};
}

static void read_pointer(kwr_menu_commands *out, const kwr_input *input, const kwr_input *before) {
    const kwr_touch_point *finger = &input->touches[0];
    const kwr_mouse *mouse = &input->mouse;
    out->landed = is_touching(input) && !is_touching(before);
    out->lifted = out->touching && !is_touching(input);
    out->touching = (out->touching || out->landed) && !out->lifted;
    out->wheel = mouse->wheel;

    out->moved = finger->down || mouse->x != before->mouse.x || mouse->y != before->mouse.y;
    if (!out->moved && !out->landed) return;
    out->device = finger->down ? KWR_DEVICE_TOUCH : KWR_DEVICE_MOUSE;
    out->x = finger->down ? finger->x : mouse->x;
    out->y = finger->down ? finger->y : mouse->y;
}

static void read_newly_down(kwr_menu_commands *out, const kwr_input *input,
                            const kwr_input *before) {
    out->key = KWR_KEY_NONE;
    for (kwr_key key = KWR_KEY_A; key < KWR_KEY_CTRL; key++)
        if (kwr_input_get_key(input, key) && !kwr_input_get_key(before, key)) out->key = key;

    out->button = -1;
    uint32_t pressed = buttons_of(input) & ~buttons_of(before);
    for (int bit = 0; bit < KWR_BUTTONS; bit++)
        if (pressed >> bit & 1) out->button = bit;
}

void kwr_menu_read(kwr_menu_reader *reader, const kwr_input *input) {
    kwr_menu_commands *out = &reader->commands;
    const uint32_t of_pads = commands_of_pads(input, reader->right_chooses);
    const uint32_t held = of_pads | commands_of_keys(input);
    out->given = held & ~out->held;
    out->held = held;

    read_pointer(out, input, &reader->before);
    read_newly_down(out, input, &reader->before);
    if (out->key) out->device = KWR_DEVICE_KEYBOARD;
    else if (out->given & of_pads) out->device = KWR_DEVICE_PAD;
    reader->before = *input;

    /* A direction that was held as the menu opened never starts this count. */
    if (out->given & DIRECTIONS) reader->steps_held = 1;
    else reader->steps_held = held & DIRECTIONS && reader->steps_held ? reader->steps_held + 1 : 0;
    if (reader->steps_held > STEPS_TO_REPEAT && reader->steps_held % STEPS_A_REPEAT == 1)
        out->given |= held & DIRECTIONS;
}

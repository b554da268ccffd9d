/* One step's input, as a host fills it. */
#include "game/input/input.h"

#include "base/text.h"

#include <kawara/game.h>

enum { MOUSE_BUTTONS = KWR_MOUSE_LEFT | KWR_MOUSE_RIGHT | KWR_MOUSE_MIDDLE };

/* By bit. They are RetroArch's, so that a game feels the same there. */
static const uint8_t default_keys[KWR_BUTTONS] = {
    KWR_KEY_LETTER('z'), KWR_KEY_LETTER('a'), KWR_KEY_RIGHT_SHIFT, KWR_KEY_ENTER,
    KWR_KEY_UP,          KWR_KEY_DOWN,        KWR_KEY_LEFT,        KWR_KEY_RIGHT,
    KWR_KEY_LETTER('x'), KWR_KEY_LETTER('s'), KWR_KEY_LETTER('q'), KWR_KEY_LETTER('w')};

void kwr_input_set_key(kwr_input *input, kwr_key key, bool down) {
    if ((unsigned)key >= KWR_KEY_CTRL) return;
    uint8_t *byte = &input->keys[key / 8], bit = (uint8_t)(1U << key % 8);
    *byte = (uint8_t)(down ? *byte | bit : *byte & ~bit);
}

bool kwr_input_get_key(const kwr_input *input, kwr_key key) {
    if (key >= KWR_KEY_CTRL && key <= KWR_KEY_ALT)
        return kwr_input_get_key(input, key - KWR_KEY_CTRL + KWR_KEY_LEFT_CTRL) ||
               kwr_input_get_key(input, key - KWR_KEY_CTRL + KWR_KEY_RIGHT_CTRL);
    return (unsigned)key < KWR_KEY_CTRL && input->keys[key / 8] >> key % 8 & 1;
}

/* A program that was built with older headers has a shorter input. */
static bool has_added_fields(const kwr_input *input) {
    return input && input->size > offsetof(kwr_input, quitting);
}

size_t kwr_input_add_text(kwr_input *input, const char *text) {
    if (!has_added_fields(input)) return strlen(text);
    size_t length = strlen(input->text);
    const char *rest = text;
    for (const char *next = text; *rest; rest = next) {
        uint32_t character = kwr_next_character(&next);
        bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
        if (is_control || character == KWR_REPLACEMENT_CHARACTER) continue;

        size_t bytes = (size_t)(next - rest);
        if (length + bytes >= sizeof input->text) break;
        memcpy(input->text + length, rest, bytes);
        length += bytes;
    }
    input->text[length] = '\0';
    return (size_t)(rest - text);
}

bool kwr_input_has_own_keys(const kwr_input *input) {
    static const uint8_t none[KWR_BUTTONS];
    return has_added_fields(input) && memcmp(input->button_keys, none, sizeof none) != 0;
}

const uint8_t *kwr_input_button_keys(const kwr_input *input) {
    return kwr_input_has_own_keys(input) ? input->button_keys : default_keys;
}

kwr_key kwr_input_button_key(const kwr_input *input, kwr_button button) {
    if (!kwr_button_name(button)) return KWR_KEY_NONE;
    return (kwr_key)kwr_input_button_keys(input)[kwr_lowest_bit(button)];
}

static void tidy_button_keys(const uint8_t *given, uint8_t *out) {
    for (int i = 0; i < KWR_BUTTONS; i++)
        if (given[i] && given[i] < KWR_KEY_CTRL && kwr_key_name((kwr_key)given[i]))
            out[i] = given[i];
    if (memcmp(out, default_keys, KWR_BUTTONS) == 0) memset(out, 0, KWR_BUTTONS);
}

static kwr_stick tidy_stick(kwr_stick stick) {
    return (kwr_stick){(int16_t)kwr_max(stick.x, -KWR_STICK_MAX),
                       (int16_t)kwr_max(stick.y, -KWR_STICK_MAX)};
}

void kwr_input_tidy(const kwr_input *input, kwr_input *out) {
    kwr_input given = KWR_INPUT;
    if (input) memcpy(&given, input, input->size < sizeof given ? input->size : sizeof given);
    memset(out, 0, sizeof *out);
    out->size = sizeof *out;
    for (int i = 0; i < KWR_PADS; i++) {
        const kwr_pad *pad = &given.pads[i];
        out->pads[i].buttons = pad->buttons;
        out->pads[i].left = tidy_stick(pad->left);
        out->pads[i].right = tidy_stick(pad->right);
        out->pads[i].connected = pad->connected || pad->buttons || pad->left.x || pad->left.y ||
                                 pad->right.x || pad->right.y;
    }
    for (unsigned byte = 0; byte < sizeof given.keys; byte++)
        for (unsigned bits = given.keys[byte]; bits; bits &= bits - 1) {
            kwr_key key = (kwr_key)(byte * 8 + (unsigned)kwr_lowest_bit(bits));
            kwr_input_set_key(out, key, kwr_key_name(key));
        }
    out->mouse.x = given.mouse.x;
    out->mouse.y = given.mouse.y;
    out->mouse.wheel = given.mouse.wheel;
    out->mouse.buttons = given.mouse.buttons & MOUSE_BUTTONS;
    for (int i = 0; i < KWR_TOUCHES; i++) {
        if (!given.touches[i].down) continue;
        out->touches[i].down = true;
        out->touches[i].x = given.touches[i].x;
        out->touches[i].y = given.touches[i].y;
    }

    given.text[sizeof given.text - 1] = '\0';
    kwr_input_add_text(out, given.text);
    tidy_button_keys(given.button_keys, out->button_keys);
    out->host = given.host & KWR_HOST_FLAGS;
    out->menu_item = given.menu_item <= KWR_MENU_ITEMS ? given.menu_item : 0;
    out->quitting = given.quitting;
}

void kwr_input_transfer(kwr_io *io, kwr_input *input) {
    input->size = sizeof *input;
    for (kwr_pad *pad = input->pads; pad < input->pads + KWR_PADS; pad++) {
        KWR_IO(io, pad->buttons);
        kwr_io_bool(io, &pad->connected);
        kwr_io_integers(io, &pad->left, 2, sizeof pad->left.x);
        kwr_io_integers(io, &pad->right, 2, sizeof pad->right.x);
    }
    kwr_io_bytes(io, input->keys, sizeof input->keys);
    KWR_IO(io, input->mouse.x);
    KWR_IO(io, input->mouse.y);
    KWR_IO(io, input->mouse.wheel);
    KWR_IO(io, input->mouse.buttons);
    for (kwr_touch_point *touch = input->touches; touch < input->touches + KWR_TOUCHES; touch++) {
        KWR_IO(io, touch->x);
        KWR_IO(io, touch->y);
        kwr_io_bool(io, &touch->down);
    }
    if (!kwr_io_has(io, 2)) return;

    /* Text and choices are left out, as they last for only one step. */
    KWR_IO_ENUM(io, input->host, KWR_HOST_FLAGS);
    bool has_own_keys = kwr_input_has_own_keys(input);
    kwr_io_bool(io, &has_own_keys);
    if (has_own_keys) kwr_io_bytes(io, input->button_keys, sizeof input->button_keys);
}

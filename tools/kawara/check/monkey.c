#include "tools/kawara/check/monkey.h"

#include <string.h>

/* What it does for some seconds. Moods with few devices leave room for a game's own way of being
 * played: a pause menu that opens twice a second hides everything else. */
enum { PLAYING, PLAYING_TOGETHER, IN_MENUS, POINTING, TYPING, WAITING };

enum {
    DIRECTIONS = KWR_BUTTON_UP | KWR_BUTTON_DOWN | KWR_BUTTON_LEFT | KWR_BUTTON_RIGHT,
    MENU_BUTTONS = KWR_BUTTON_START | KWR_BUTTON_SELECT,
    FACE_BUTTONS = KWR_BUTTON_A | KWR_BUTTON_B | KWR_BUTTON_X | KWR_BUTTON_Y
};

static uint32_t below(monkey *self, uint32_t limit) {
    return kwr_random_below(&self->random, limit);
}

static bool one_in(monkey *self, uint32_t count) { return below(self, count) == 0; }

static void steer(monkey *self, kwr_pad *pad) {
    static const uint16_t across[] = {0, KWR_BUTTON_LEFT, KWR_BUTTON_RIGHT, KWR_BUTTON_RIGHT};
    static const uint16_t along[] = {0, 0, KWR_BUTTON_UP, KWR_BUTTON_DOWN};
    pad->buttons &= (uint16_t)~DIRECTIONS;
    pad->left = pad->right = (kwr_stick){0, 0};
    if (!one_in(self, 8)) {
        pad->buttons |= across[below(self, 4)];
        pad->buttons |= along[below(self, 4)];
        return;
    }

    kwr_stick *stick = one_in(self, 3) ? &pad->right : &pad->left;
    stick->x = (int16_t)((int32_t)below(self, 2 * KWR_STICK_MAX + 1) - KWR_STICK_MAX);
    stick->y = (int16_t)((int32_t)below(self, 2 * KWR_STICK_MAX + 1) - KWR_STICK_MAX);
}

static void use_pad(monkey *self, kwr_pad *pad) {
    const bool in_menus = self->mood == IN_MENUS;
    pad->connected = true;
    if (one_in(self, in_menus ? 6 : 25)) steer(self, pad);

    for (uint32_t button = 1; button <= KWR_BUTTON_R3; button <<= 1) {
        if (button & DIRECTIONS) continue;
        uint32_t rarity = button & FACE_BUTTONS ? 20 : 100;
        if (button & MENU_BUTTONS) rarity = in_menus ? 25 : 600;
        if (one_in(self, pad->buttons & button ? 6 : rarity)) pad->buttons ^= (uint16_t)button;
    }
}

static void use_keys(monkey *self) {
    static const kwr_key usual[] = {KWR_KEY_SPACE, KWR_KEY_ENTER, KWR_KEY_ESCAPE,
                                    KWR_KEY_BACKSPACE};
    static const char *const typed[] = {"a", "Z", "7", " ", "%", "\"", "é", "ß", "я", "あ", "😀"};
    if (one_in(self, 3))
        kwr_input_add_text(&self->input, typed[below(self, sizeof typed / sizeof *typed)]);
    if (one_in(self, 6)) memset(self->input.keys, 0, sizeof self->input.keys);
    if (one_in(self, 2)) return;

    kwr_key key = one_in(self, 8) ? usual[below(self, 4)] : KWR_KEY_NONE;
    while (!kwr_key_name(key) || key >= KWR_KEY_CTRL) key = (kwr_key)below(self, KWR_KEY_COUNT);
    kwr_input_set_key(&self->input, key, true);
}

static void use_pointer(monkey *self) {
    kwr_mouse *mouse = &self->input.mouse;
    kwr_touch_point *finger = &self->input.touches[0];
    if (one_in(self, 8)) {
        mouse->x = (int16_t)below(self, (uint32_t)self->width);
        mouse->y = (int16_t)below(self, (uint32_t)self->height);
    }
    if (one_in(self, 5)) mouse->buttons ^= KWR_MOUSE_LEFT;
    if (one_in(self, 30)) mouse->buttons ^= one_in(self, 3) ? KWR_MOUSE_MIDDLE : KWR_MOUSE_RIGHT;
    if (one_in(self, 20)) mouse->wheel = one_in(self, 2) ? 1 : -1;
    if (one_in(self, finger->down ? 6 : 60))
        *finger = (kwr_touch_point){mouse->x, mouse->y, !finger->down};
}

/* Lets go of everything. Pads stay connected, and the mouse where it is. */
static void change_mood(monkey *self) {
    static const uint8_t moods[] = {PLAYING,  PLAYING,  PLAYING, PLAYING, PLAYING_TOGETHER,
                                    IN_MENUS, POINTING, TYPING,  WAITING};
    self->mood = moods[below(self, sizeof moods)];
    self->mood_left = 30 + below(self, self->mood == PLAYING ? 240 : 90);

    const kwr_input before = self->input;
    self->input = (kwr_input)KWR_INPUT;
    self->input.mouse = (kwr_mouse){.x = before.mouse.x, .y = before.mouse.y};
    self->input.host = (uint8_t)(KWR_HOST_HAS_MENU | (one_in(self, 4) ? KWR_HOST_FULL_SCREEN : 0) |
                                 (self->mood == WAITING && one_in(self, 2) ? KWR_HOST_AWAY : 0));
    for (int i = 0; i < KWR_PADS; i++) self->input.pads[i].connected = before.pads[i].connected;
}

monkey monkey_start(uint64_t seed, const kwr_manifest *manifest) {
    /* Most games begin with a menu. */
    return (monkey){{seed}, KWR_INPUT, manifest->width, manifest->height, IN_MENUS, 90};
}

kwr_input monkey_next(monkey *self) {
    if (!self->mood_left--) change_mood(self);
    self->input.mouse.wheel = 0;
    memset(self->input.text, 0, sizeof self->input.text);
    self->input.menu_item = one_in(self, 200) ? (uint8_t)(1 + below(self, KWR_MENU_ITEMS)) : 0;

    /* A menu may want any device. */
    const bool in_menus = self->mood == IN_MENUS;
    if (self->mood <= IN_MENUS) use_pad(self, &self->input.pads[0]);
    if (self->mood == PLAYING_TOGETHER)
        for (int i = 1; i < KWR_PADS; i++) use_pad(self, &self->input.pads[i]);
    if (self->mood == TYPING || (in_menus && one_in(self, 2))) use_keys(self);
    if (self->mood == POINTING || (in_menus && one_in(self, 2))) use_pointer(self);
    return self->input;
}

#include "game/input/input.h"

/* By bit. */
static const char *const button_names[] = {"b",    "y",     "select", "start", "up", "down",
                                           "left", "right", "a",      "x",     "l",  "r",
                                           "l2",   "r2",    "l3",     "r3"};
static const char *const mouse_button_names[] = {"left", "right", "middle"};
static const char *const host_flag_names[] = {"away", "full_screen", "menu"};
static const char *const button_labels[] = {"B",    "Y",     "Select", "Start", "Up", "Down",
                                            "Left", "Right", "A",      "X",     "L",  "R",
                                            "L2",   "R2",    "L3",     "R3"};

/* clang-format off */
static const char *const key_names[KWR_KEY_COUNT] = {
    [KWR_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p",
        "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    [KWR_KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [KWR_KEY_ENTER] = "enter", "escape", "backspace", "tab", "space", "minus", "equals",
        "left_bracket", "right_bracket", "backslash",
    [KWR_KEY_SEMICOLON] = "semicolon", "quote", "backquote", "comma", "period", "slash",
    [KWR_KEY_F1] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [KWR_KEY_INSERT] = "insert", "home", "page_up", "delete", "end", "page_down", "right", "left",
        "down", "up",
    [KWR_KEY_LEFT_CTRL] = "left_ctrl", "left_shift", "left_alt",
    [KWR_KEY_RIGHT_CTRL] = "right_ctrl", "right_shift", "right_alt",
    [KWR_KEY_CTRL] = "ctrl", "shift", "alt",
};
static const char *const key_labels[KWR_KEY_COUNT] = {
    [KWR_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
        "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    [KWR_KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [KWR_KEY_ENTER] = "Enter", "Escape", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\",
    [KWR_KEY_SEMICOLON] = ";", "'", "`", ",", ".", "/",
    [KWR_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [KWR_KEY_INSERT] = "Insert", "Home", "Page Up", "Delete", "End", "Page Down", "Right", "Left",
        "Down", "Up",
    [KWR_KEY_LEFT_CTRL] = "Left Ctrl", "Left Shift", "Left Alt",
    [KWR_KEY_RIGHT_CTRL] = "Right Ctrl", "Right Shift", "Right Alt",
    [KWR_KEY_CTRL] = "Ctrl", "Shift", "Alt",
};
/* clang-format on */

static int index_of(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; name && i < count; i++)
        if (names[i] && names[i][0] == name[0] && strcmp(names[i], name) == 0) return (int)i;
    return -1;
}

static unsigned bit_named(const char *name, const char *const *names, size_t count) {
    int index = index_of(name, names, count);
    return index < 0 ? 0 : 1U << index;
}

static const char *name_of_bit(unsigned bit, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (bit == 1U << i) return names[i];
    return NULL;
}

kwr_button kwr_button_named(const char *name) {
    return (kwr_button)bit_named(name, button_names, KWR_COUNT(button_names));
}

kwr_mouse_button kwr_mouse_button_named(const char *name) {
    return (kwr_mouse_button)bit_named(name, mouse_button_names, KWR_COUNT(mouse_button_names));
}

kwr_key kwr_key_named(const char *name) {
    int index = index_of(name, key_names, KWR_KEY_COUNT);
    return index < 0 ? KWR_KEY_NONE : (kwr_key)index;
}

const char *kwr_button_name(kwr_button button) {
    return name_of_bit(button, button_names, KWR_COUNT(button_names));
}

const char *kwr_mouse_button_name(kwr_mouse_button button) {
    return name_of_bit(button, mouse_button_names, KWR_COUNT(mouse_button_names));
}

const char *kwr_key_name(kwr_key key) {
    return (unsigned)key < KWR_KEY_COUNT ? key_names[key] : NULL;
}

const char *kwr_button_label(kwr_button button) {
    return name_of_bit(button, button_labels, KWR_COUNT(button_labels));
}

const char *kwr_key_label(kwr_key key) {
    return (unsigned)key < KWR_KEY_COUNT ? key_labels[key] : NULL;
}

const char *kwr_host_flag_name(unsigned flag) {
    return name_of_bit(flag, host_flag_names, KWR_COUNT(host_flag_names));
}

unsigned kwr_host_flag_named(const char *name) {
    return bit_named(name, host_flag_names, KWR_COUNT(host_flag_names));
}

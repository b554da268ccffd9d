/* Pads, keyboard, mouse and touch. A host fills one kwr_input for each step; a game reads it
 * through the calls at the end, which also compare it with the step before. */
#ifndef KAWARA_INPUT_H
#define KAWARA_INPUT_H

#include "base.h"

#define KWR_PADS 4
#define KWR_TOUCHES 4
#define KWR_STICK_MAX 32767 /* Either way from the centre. Right and down are positive. */

/* Bits, laid out as on libretro's pad: B is the bottom button, A right, Y left and X top. */
typedef enum kwr_button {
    KWR_BUTTON_B = 1 << 0,
    KWR_BUTTON_Y = 1 << 1,
    KWR_BUTTON_SELECT = 1 << 2,
    KWR_BUTTON_START = 1 << 3,
    KWR_BUTTON_UP = 1 << 4,
    KWR_BUTTON_DOWN = 1 << 5,
    KWR_BUTTON_LEFT = 1 << 6,
    KWR_BUTTON_RIGHT = 1 << 7,
    KWR_BUTTON_A = 1 << 8,
    KWR_BUTTON_X = 1 << 9,
    KWR_BUTTON_L = 1 << 10,
    KWR_BUTTON_R = 1 << 11,
    KWR_BUTTON_L2 = 1 << 12,
    KWR_BUTTON_R2 = 1 << 13,
    KWR_BUTTON_L3 = 1 << 14,
    KWR_BUTTON_R3 = 1 << 15
} kwr_button;

typedef enum kwr_mouse_button {
    KWR_MOUSE_LEFT = 1 << 0,
    KWR_MOUSE_RIGHT = 1 << 1,
    KWR_MOUSE_MIDDLE = 1 << 2
} kwr_mouse_button;

/* A key's place on a US keyboard, as its USB usage number (which is also its SDL scancode).
 * Letters, the digits 1 to 9 and the function keys run on from the first: KWR_KEY_A + 25 is Z. */
typedef enum kwr_key {
    KWR_KEY_NONE,
    KWR_KEY_A = 4,
    KWR_KEY_1 = 30,
    KWR_KEY_0 = 39,
    KWR_KEY_ENTER,
    KWR_KEY_ESCAPE,
    KWR_KEY_BACKSPACE,
    KWR_KEY_TAB,
    KWR_KEY_SPACE,
    KWR_KEY_MINUS,
    KWR_KEY_EQUALS,
    KWR_KEY_LEFT_BRACKET,
    KWR_KEY_RIGHT_BRACKET,
    KWR_KEY_BACKSLASH,
    KWR_KEY_SEMICOLON = 51,
    KWR_KEY_QUOTE,
    KWR_KEY_BACKQUOTE,
    KWR_KEY_COMMA,
    KWR_KEY_PERIOD,
    KWR_KEY_SLASH,
    KWR_KEY_F1 = 58,
    KWR_KEY_INSERT = 73,
    KWR_KEY_HOME,
    KWR_KEY_PAGE_UP,
    KWR_KEY_DELETE,
    KWR_KEY_END,
    KWR_KEY_PAGE_DOWN,
    KWR_KEY_RIGHT,
    KWR_KEY_LEFT,
    KWR_KEY_DOWN,
    KWR_KEY_UP,
    KWR_KEY_LEFT_CTRL = 224,
    KWR_KEY_LEFT_SHIFT,
    KWR_KEY_LEFT_ALT,
    KWR_KEY_RIGHT_CTRL = 228,
    KWR_KEY_RIGHT_SHIFT,
    KWR_KEY_RIGHT_ALT,
    /* For reading only: either of the two. */
    KWR_KEY_CTRL = 252,
    KWR_KEY_SHIFT,
    KWR_KEY_ALT
} kwr_key;
#define KWR_KEY_LETTER(lower_case) ((kwr_key)(KWR_KEY_A + ((lower_case) - 'a')))
#define KWR_KEY_COUNT 256

typedef struct kwr_stick {
    int16_t x, y;
} kwr_stick;

typedef struct kwr_pad {
    uint16_t buttons;
    bool connected;
    kwr_stick left, right;
} kwr_pad;

/* Positions are in the game's screen pixels. A mouse may be outside the screen. */
typedef struct kwr_mouse {
    int16_t x, y;
    int16_t wheel; /* Notches since the last step; away from the user is positive. */
    uint8_t buttons;
} kwr_mouse;

/* A finger keeps its slot for as long as it is down. */
typedef struct kwr_touch_point {
    int16_t x, y;
    bool down;
} kwr_touch_point;

typedef struct kwr_input {
    uint32_t size;
    kwr_pad pads[KWR_PADS];
    uint8_t keys[KWR_KEY_COUNT / 8]; /* Key k is bit k % 8 of byte k / 8. */
    kwr_mouse mouse;
    kwr_touch_point touches[KWR_TOUCHES];
} kwr_input;
#define KWR_INPUT \
    { .size = sizeof(kwr_input) }

KWR_API void kwr_input_set_key(kwr_input *input, kwr_key key, bool down);
KWR_API bool kwr_input_get_key(const kwr_input *input, kwr_key key);

/* Names are the constants' in lower case ("start", "left_shift", "z", "7", "f3"), in scripts and in
 * replays alike. An unknown name gives zero, and an unknown value NULL. */
KWR_API kwr_button kwr_button_named(const char *name);
KWR_API kwr_mouse_button kwr_mouse_button_named(const char *name);
KWR_API kwr_key kwr_key_named(const char *name);
KWR_API const char *kwr_button_name(kwr_button button);
KWR_API const char *kwr_mouse_button_name(kwr_mouse_button button);
KWR_API const char *kwr_key_name(kwr_key key);

typedef struct kwr_game kwr_game;

typedef enum kwr_edge {
    KWR_HELD,    /* Down now. */
    KWR_PRESSED, /* Down now, and up in the step before. */
    KWR_RELEASED
} kwr_edge;

/* This step's input. Where the keyboard stands in for pad 0, its keys are added to that pad. */
KWR_API const kwr_input *kwr_game_input(const kwr_game *game);

/* Whether any of `buttons` is in that state. Pads count from 0. A left stick pushed past half way
 * also holds that direction of the d-pad. */
KWR_API bool kwr_game_button(const kwr_game *game, uint32_t pad, uint32_t buttons, kwr_edge edge);
KWR_API bool kwr_game_key(const kwr_game *game, kwr_key key, kwr_edge edge);
/* From -1 to 1 on each axis: the d-pad if it is held, or else the left stick past its dead zone. */
KWR_API kwr_vec kwr_game_direction(const kwr_game *game, uint32_t pad);

typedef enum kwr_pointer_source {
    KWR_POINTER_NONE,
    KWR_POINTER_MOUSE,
    KWR_POINTER_TOUCH,
    KWR_POINTER_PAD
} kwr_pointer_source;

/* One pointer follows whichever was used last: the mouse, the first finger or, if the game allows
 * it, pad 0. It starts in the middle of the screen and stays on it. */
typedef struct kwr_pointer {
    int32_t x, y;
    int32_t dx, dy; /* Since the step before. Zero when a finger lands. */
    int32_t wheel;
    uint32_t buttons; /* A finger is the left one. */
    kwr_pointer_source source;
} kwr_pointer;

KWR_API const kwr_pointer *kwr_game_pointer(const kwr_game *game);
KWR_API bool kwr_game_pointer_button(const kwr_game *game, uint32_t mouse_buttons, kwr_edge edge);

/* Bits. A game starts with neither. */
typedef enum kwr_pointer_option {
    /* Pad 0's d-pad and left stick move it, and B and A are its left and right buttons. */
    KWR_POINTER_FOLLOWS_PAD = 1 << 0,
    KWR_POINTER_VISIBLE = 1 << 1 /* An arrow is drawn there, unless a finger moved it. */
} kwr_pointer_option;

KWR_API void kwr_game_set_pointer_options(kwr_game *game, uint32_t options);
KWR_API uint32_t kwr_game_get_pointer_options(const kwr_game *game);

#endif

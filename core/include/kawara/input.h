/* Pads, keyboard, mouse and touch. A host fills one kwr_input for each step; a game reads it
 * through the calls at the end, which also compare it with the step before. */
#ifndef KAWARA_INPUT_H
#define KAWARA_INPUT_H

#include "base.h"

#define KWR_PADS 4
#define KWR_BUTTONS 16
#define KWR_TOUCHES 4
#define KWR_TYPED_BYTES 32  /* Of one step's text, with its terminator. */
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

/* Bits: how things stand with the host. */
typedef enum kwr_host_flag {
    KWR_HOST_AWAY = 1 << 0, /* Its window has lost the focus. */
    KWR_HOST_FULL_SCREEN = 1 << 1,
    KWR_HOST_HAS_MENU = 1 << 2 /* See kwr_game_open_menu. */
} kwr_host_flag;

typedef struct kwr_input {
    uint32_t size;
    kwr_pad pads[KWR_PADS];
    uint8_t keys[KWR_KEY_COUNT / 8]; /* Key k is bit k % 8 of byte k / 8. */
    kwr_mouse mouse;
    kwr_touch_point touches[KWR_TOUCHES];
    KWR_ADDED char text[KWR_TYPED_BYTES]; /* Typed since the last step, as UTF-8. */
    /* The key that presses each button of pad 0, lowest bit first. All zero is the default. */
    uint8_t button_keys[KWR_BUTTONS];
    uint8_t host;      /* kwr_host_flag bits. */
    uint8_t menu_item; /* The game's own that the player has chosen, from 1. Zero is none. */
    bool quitting;     /* As kwr_machine_quit after this step. The game never sees it. */
} kwr_input;
#define KWR_INPUT \
    { \
        .size = sizeof(kwr_input), .pads = {KWR_ZERO}, .keys = KWR_ZERO, .mouse = KWR_ZERO, \
        .touches = {KWR_ZERO}, .text = KWR_ZERO, .button_keys = KWR_ZERO, .host = 0, \
        .menu_item = 0, .quitting = false \
    }

KWR_API void kwr_input_set_key(kwr_input *input, kwr_key key, bool down);
KWR_API bool kwr_input_get_key(const kwr_input *input, kwr_key key);
/* Appends as many whole characters as fit, and gives how many bytes of `text` it has dealt with.
 * Keep the rest for the next step. Control characters, and what is not UTF-8, are dropped. */
KWR_API size_t kwr_input_add_text(kwr_input *input, const char *text);
/* The key that presses one button of pad 0, or none. A NULL input gives the default. */
KWR_API kwr_key kwr_input_button_key(const kwr_input *input, kwr_button button);

/* Names are the constants' in lower case ("start", "left_shift", "z", "7", "f3"), in scripts and in
 * replays alike. An unknown name gives zero, and an unknown value NULL. */
KWR_API kwr_button kwr_button_named(const char *name);
KWR_API kwr_mouse_button kwr_mouse_button_named(const char *name);
KWR_API kwr_key kwr_key_named(const char *name);
KWR_API const char *kwr_button_name(kwr_button button);
KWR_API const char *kwr_mouse_button_name(kwr_mouse_button button);
KWR_API const char *kwr_key_name(kwr_key key);
/* The same for players to read: "Start", "Left Shift", "Z". */
KWR_API const char *kwr_button_label(kwr_button button);
KWR_API const char *kwr_key_label(kwr_key key);

typedef struct kwr_game kwr_game;

typedef enum kwr_edge {
    KWR_HELD,    /* Down now. */
    KWR_PRESSED, /* Down now, and up in the step before. */
    KWR_RELEASED,
    KWR_REPEATED /* For menus: when pressed, after 20 steps of being held, and then every 5. */
} kwr_edge;

/* This step's input. Where the keyboard stands in for pad 0, its keys are added to that pad. */
KWR_API const kwr_input *kwr_game_input(const kwr_game *game);

/* Whether any of `buttons` is in that state. Pads count from 0. A left stick pushed past half way
 * also holds that direction of the d-pad. */
KWR_API bool kwr_game_button(const kwr_game *game, uint32_t pad, uint32_t buttons, kwr_edge edge);
KWR_API bool kwr_game_key(const kwr_game *game, kwr_key key, kwr_edge edge);
/* From -1 to 1 on each axis: the d-pad if it is held, or else the left stick past its dead zone. */
KWR_API kwr_vec kwr_game_direction(const kwr_game *game, uint32_t pad);

/* What was typed in this step, in the player's own layout: UTF-8 with no control characters. Hosts
 * collect text while a game is typing, and for as long as it calls this in every step. */
KWR_API const char *kwr_game_text(const kwr_game *game);
/* For a text field. While a game is typing no key presses a button of the pad, and a phone shows
 * its keyboard. A key that is down at the end presses none until it has been let go. */
KWR_API void kwr_game_set_typing(kwr_game *game, bool typing);
KWR_API bool kwr_game_is_typing(const kwr_game *game);

typedef enum kwr_device {
    KWR_DEVICE_PAD,
    KWR_DEVICE_KEYBOARD,
    KWR_DEVICE_MOUSE,
    KWR_DEVICE_TOUCH
} kwr_device;

/* The one that was used last. Until any is: a pad if one is connected, or else the keyboard. */
KWR_API kwr_device kwr_game_device(const kwr_game *game);
/* The key that presses a button of that pad, as the player has set it up, or none. */
KWR_API kwr_key kwr_game_button_key(const kwr_game *game, uint32_t pad, kwr_button button);
/* What a prompt should call a button now: its key's label if the keyboard or mouse is in use. */
KWR_API const char *kwr_game_button_label(const kwr_game *game, uint32_t pad, kwr_button button);
/* Whether any of these kwr_host_flag bits is set. */
KWR_API bool kwr_game_host_is(const kwr_game *game, uint32_t flags);

#define KWR_RUMBLE_MAX_DURATION KWR_SECONDS(60)

/* Shakes a pad's slow and fast motors, each from 0 to 1, in place of any earlier rumble. */
KWR_API kwr_status kwr_game_rumble(kwr_game *game, uint32_t pad, kwr_fixed heavy, kwr_fixed light,
                                   kwr_time duration);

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

#include "game/input/controls.h"

#include "game/run.h"

enum {
    DEAD_ZONE = KWR_STICK_MAX / 4,
    HALF_WAY = KWR_STICK_MAX / 2,
    MOUSE_BUTTONS = KWR_MOUSE_LEFT | KWR_MOUSE_RIGHT | KWR_MOUSE_MIDDLE,
    POINTER_OPTIONS = KWR_POINTER_FOLLOWS_PAD | KWR_POINTER_VISIBLE,
    STEPS_TO_FULL_SPEED = 24,
    FIRST_REPEAT = 21, /* A hold time, which is 1 in the step of the press. */
    STEPS_A_REPEAT = 5
};

static uint32_t buttons_of(const kwr_pad *pad) {
    return pad->buttons | (pad->left.x < -HALF_WAY ? KWR_BUTTON_LEFT : 0U) |
           (pad->left.x > HALF_WAY ? KWR_BUTTON_RIGHT : 0U) |
           (pad->left.y < -HALF_WAY ? KWR_BUTTON_UP : 0U) |
           (pad->left.y > HALF_WAY ? KWR_BUTTON_DOWN : 0U);
}

static kwr_fixed axis_of(bool less, bool more, int32_t stick) {
    if (less || more) return (more - less) * KWR_ONE;
    int32_t past = kwr_clamp(stick < 0 ? -stick : stick, DEAD_ZONE, KWR_STICK_MAX) - DEAD_ZONE;
    return (stick < 0 ? -1 : 1) * (past * KWR_ONE / (KWR_STICK_MAX - DEAD_ZONE));
}

static kwr_vec direction_of(const kwr_pad *pad) {
    return (kwr_vec){
        axis_of(pad->buttons & KWR_BUTTON_LEFT, pad->buttons & KWR_BUTTON_RIGHT, pad->left.x),
        axis_of(pad->buttons & KWR_BUTTON_UP, pad->buttons & KWR_BUTTON_DOWN, pad->left.y)};
}

static bool any_key_is_down(const kwr_input *input) {
    static const uint8_t none[sizeof input->keys];
    return memcmp(input->keys, none, sizeof none) != 0;
}

static uint16_t buttons_of_keys(const kwr_input *input, kwr_key_mapper mapper) {
    if (mapper == KWR_MAPPER_NONE || !any_key_is_down(input)) return 0;
    /* There is no telling which of them a frontend made from keys. */
    if (mapper == KWR_MAPPER_HOST) return input->pads[0].buttons;

    const uint8_t *keys = kwr_input_button_keys(input);
    uint16_t buttons = 0;
    for (int i = 0; i < KWR_BUTTONS; i++)
        if (kwr_input_get_key(input, (kwr_key)keys[i])) buttons |= (uint16_t)(1U << i);
    return buttons;
}

static void join_keys_to_pad(kwr_controls *controls, kwr_key_mapper mapper) {
    kwr_pad *pad = &controls->now.pads[0];
    uint16_t of_keys = buttons_of_keys(&controls->now, mapper);
    /* The Enter that ends a name must not also be Start, in the step after. */
    controls->muted = controls->typing ? of_keys : controls->muted & of_keys;

    if (mapper == KWR_MAPPER_HOST) pad->buttons &= (uint16_t)~controls->muted;
    if (mapper != KWR_MAPPER_MACHINE) return;
    pad->buttons |= of_keys & (uint16_t)~controls->muted;
    pad->connected = true;
}

static uint32_t clicks_of(const kwr_pad *pad) {
    return (pad->buttons & KWR_BUTTON_B ? KWR_MOUSE_LEFT : 0U) |
           (pad->buttons & KWR_BUTTON_A ? KWR_MOUSE_RIGHT : 0U);
}

/* A tap moves one pixel; held, it speeds up until it crosses the screen's width in 1.3 s. */
static void steer_pointer(kwr_controls *controls, kwr_vec direction, int32_t width) {
    if (!direction.x && !direction.y) {
        controls->pad_steps = 0;
        controls->pointer_remainder = (kwr_vec){0, 0};
        return;
    }
    kwr_fixed top_speed = kwr_max(width * (KWR_ONE / 80), KWR_ONE);
    kwr_fixed speed =
        KWR_ONE + (top_speed - KWR_ONE) / STEPS_TO_FULL_SPEED * (int32_t)controls->pad_steps;
    if (controls->pad_steps < STEPS_TO_FULL_SPEED) controls->pad_steps++;
    kwr_vec moved = {controls->pointer_remainder.x + kwr_multiply(direction.x, speed),
                     controls->pointer_remainder.y + kwr_multiply(direction.y, speed)};
    controls->pointer.x += moved.x / KWR_ONE;
    controls->pointer.y += moved.y / KWR_ONE;
    controls->pointer_remainder = (kwr_vec){moved.x % KWR_ONE, moved.y % KWR_ONE};
}

static bool mouse_was_used(const kwr_controls *controls) {
    const kwr_mouse *now = &controls->now.mouse, *before = &controls->before.mouse;
    return now->x != before->x || now->y != before->y || now->wheel || now->buttons;
}

static void move_pointer(kwr_controls *controls, int32_t width, int32_t height) {
    kwr_pointer *pointer = &controls->pointer;
    const kwr_pointer was = *pointer;
    const kwr_input *now = &controls->now;
    const kwr_touch_point *finger = &now->touches[0];
    const kwr_pad idle = {0};
    const kwr_pad *pad =
        controls->pointer_options & KWR_POINTER_FOLLOWS_PAD ? &now->pads[0] : &idle;
    kwr_vec direction = direction_of(pad);

    steer_pointer(controls, direction, width);
    if (finger->down) {
        pointer->source = KWR_POINTER_TOUCH;
        pointer->x = finger->x;
        pointer->y = finger->y;
    } else if (mouse_was_used(controls)) {
        pointer->source = KWR_POINTER_MOUSE;
        pointer->x = now->mouse.x;
        pointer->y = now->mouse.y;
    } else if (direction.x || direction.y || clicks_of(pad)) {
        pointer->source = KWR_POINTER_PAD;
    }
    pointer->x = kwr_clamp(pointer->x, 0, width - 1);
    pointer->y = kwr_clamp(pointer->y, 0, height - 1);
    bool jumped = finger->down
                      ? !controls->before.touches[0].down
                      : pointer->source == KWR_POINTER_MOUSE && was.source != pointer->source;
    pointer->dx = jumped ? 0 : pointer->x - was.x;
    pointer->dy = jumped ? 0 : pointer->y - was.y;
    pointer->wheel = now->mouse.wheel;
    pointer->buttons = now->mouse.buttons | clicks_of(pad) | (finger->down ? KWR_MOUSE_LEFT : 0U);
    controls->pointer_buttons_before = was.buttons;
}

static bool a_key_went_down(const kwr_controls *controls) {
    for (size_t i = 0; i < sizeof controls->now.keys; i++)
        if (controls->now.keys[i] & ~controls->before.keys[i]) return true;
    return controls->now.text[0];
}

static bool is_pushed(kwr_stick stick) {
    return !kwr_within(stick.x, HALF_WAY) || !kwr_within(stick.y, HALF_WAY);
}

/* Only what is new counts, so that a worn stick or a held button takes no prompts from the keys. */
static bool a_pad_was_used(const kwr_controls *controls) {
    for (int i = 0; i < KWR_PADS; i++) {
        const kwr_pad *now = &controls->now.pads[i], *before = &controls->before.pads[i];
        uint32_t old = buttons_of(before) | (i ? 0U : controls->muted);
        if (buttons_of(now) & ~old || (is_pushed(now->right) && !is_pushed(before->right)))
            return true;
    }
    return false;
}

static bool a_finger_is_down(const kwr_input *input) {
    for (int i = 0; i < KWR_TOUCHES; i++)
        if (input->touches[i].down) return true;
    return false;
}

static kwr_device likely_device(const kwr_input *input) {
    for (int i = 0; i < KWR_PADS; i++)
        if (input->pads[i].connected) return KWR_DEVICE_PAD;
    return KWR_DEVICE_KEYBOARD;
}

/* Keys come before pads, as a frontend reports one key as both. */
static void note_device(kwr_controls *controls) {
    if (a_key_went_down(controls)) controls->device = KWR_DEVICE_KEYBOARD;
    else if (a_pad_was_used(controls)) controls->device = KWR_DEVICE_PAD;
    else if (a_finger_is_down(&controls->now)) controls->device = KWR_DEVICE_TOUCH;
    else if (mouse_was_used(controls)) controls->device = KWR_DEVICE_MOUSE;
    else {
        if (!controls->device_was_used) controls->device = likely_device(&controls->now);
        return;
    }
    controls->device_was_used = true;
}

static void count_holds(uint8_t *times, uint32_t now, uint32_t before) {
    for (uint32_t bits = now | before; bits; bits &= bits - 1) {
        int bit = kwr_lowest_bit(bits);
        times[bit] = now >> bit & 1 ? (uint8_t)(times[bit] + 1) : 0;
        if (times[bit] == FIRST_REPEAT + STEPS_A_REPEAT) times[bit] = FIRST_REPEAT;
    }
}

static bool repeats(const uint8_t *times, uint32_t wanted) {
    for (; wanted; wanted &= wanted - 1) {
        uint8_t time = times[kwr_lowest_bit(wanted)];
        if (time == 1 || time == FIRST_REPEAT) return true;
    }
    return false;
}

kwr_controls kwr_controls_start(int32_t width, int32_t height) {
    return (kwr_controls){
        .now = KWR_INPUT, .before = KWR_INPUT, .pointer = {.x = width / 2, .y = height / 2}};
}

void kwr_controls_advance(kwr_controls *controls, const kwr_input *input, kwr_key_mapper mapper,
                          int32_t width, int32_t height) {
    const kwr_input *now = &controls->now, *before = &controls->before;
    controls->before = controls->now;
    kwr_input_tidy(input, &controls->now);

    /* Before the keys join the pad: whoever has a keyboard has a mouse, and other uses for them. */
    move_pointer(controls, width, height);
    note_device(controls);
    join_keys_to_pad(controls, mapper);

    kwr_hold_times *times = &controls->held_for;
    for (int i = 0; i < KWR_PADS; i++)
        count_holds(times->buttons[i], buttons_of(&now->pads[i]), buttons_of(&before->pads[i]));
    for (size_t i = 0; i < sizeof now->keys; i++)
        count_holds(times->keys + 8 * i, now->keys[i], before->keys[i]);
    count_holds(times->clicks, controls->pointer.buttons,
                controls->pointer_buttons_before & MOUSE_BUTTONS);
}

static void transfer_holds(kwr_io *io, uint8_t *times, uint32_t held) {
    for (; held; held &= held - 1)
        KWR_IO_ENUM(io, times[kwr_lowest_bit(held)], FIRST_REPEAT + STEPS_A_REPEAT - 1);
}

static void transfer_since_version_2(kwr_io *io, kwr_controls *controls) {
    kwr_hold_times *times = &controls->held_for;
    for (int i = 0; i < KWR_PADS; i++)
        transfer_holds(io, times->buttons[i], buttons_of(&controls->now.pads[i]));
    for (size_t i = 0; i < sizeof controls->now.keys; i++)
        transfer_holds(io, times->keys + 8 * i, controls->now.keys[i]);
    transfer_holds(io, times->clicks, controls->pointer.buttons & MOUSE_BUTTONS);

    kwr_io_bool(io, &controls->typing);
    KWR_IO(io, controls->muted);
    KWR_IO_ENUM(io, controls->device, KWR_DEVICE_TOUCH);
    kwr_io_bool(io, &controls->device_was_used);
}

/* The step before is left out: the next step replaces it before any game code runs. */
void kwr_controls_transfer(kwr_io *io, kwr_controls *controls) {
    kwr_pointer *pointer = &controls->pointer;
    kwr_input_transfer(io, &controls->now);
    KWR_IO(io, pointer->x);
    KWR_IO(io, pointer->y);
    KWR_IO(io, pointer->buttons);
    KWR_IO_ENUM(io, pointer->source, KWR_POINTER_PAD);
    KWR_IO(io, controls->pointer_options);
    kwr_io_vec(io, &controls->pointer_remainder);
    KWR_IO(io, controls->pad_steps);
    if (kwr_io_has(io, 2)) transfer_since_version_2(io, controls);
    kwr_io_check(io, kwr_within(pointer->x, INT16_MAX) && kwr_within(pointer->y, INT16_MAX) &&
                         kwr_within(controls->pointer_remainder.x, KWR_ONE) &&
                         kwr_within(controls->pointer_remainder.y, KWR_ONE) &&
                         controls->pad_steps <= STEPS_TO_FULL_SPEED);
}

static bool any_has_edge(uint32_t now, uint32_t before, const uint8_t *times, uint32_t wanted,
                         kwr_edge edge) {
    switch (edge) {
    case KWR_HELD: return wanted & now;
    case KWR_PRESSED: return wanted & now & ~before;
    case KWR_REPEATED: return repeats(times, wanted & now);
    default: return wanted & before & ~now;
    }
}

/* There is no telling what the caller will look at. */
const kwr_input *kwr_game_input(const kwr_game *game) {
    kwr_interests *interests = &game->machine->interests;
    interests->escape = interests->start = KWR_STEPS_OF_INTEREST;
    return &game->controls.now;
}

bool kwr_game_button(const kwr_game *game, uint32_t pad, uint32_t buttons, kwr_edge edge) {
    const kwr_controls *controls = &game->controls;
    if (buttons & KWR_BUTTON_START) game->machine->interests.start = KWR_STEPS_OF_INTEREST;
    return pad < KWR_PADS && any_has_edge(buttons_of(&controls->now.pads[pad]),
                                          buttons_of(&controls->before.pads[pad]),
                                          controls->held_for.buttons[pad], buttons, edge);
}

bool kwr_game_key(const kwr_game *game, kwr_key key, kwr_edge edge) {
    const kwr_controls *controls = &game->controls;
    if (key == KWR_KEY_ESCAPE) game->machine->interests.escape = KWR_STEPS_OF_INTEREST;
    if (edge == KWR_REPEATED && key >= KWR_KEY_CTRL && key <= KWR_KEY_ALT)
        return kwr_game_key(game, key - KWR_KEY_CTRL + KWR_KEY_LEFT_CTRL, edge) ||
               kwr_game_key(game, key - KWR_KEY_CTRL + KWR_KEY_RIGHT_CTRL, edge);
    return (unsigned)key < KWR_KEY_COUNT && any_has_edge(kwr_input_get_key(&controls->now, key),
                                                         kwr_input_get_key(&controls->before, key),
                                                         &controls->held_for.keys[key], 1, edge);
}

kwr_vec kwr_game_direction(const kwr_game *game, uint32_t pad) {
    return pad < KWR_PADS ? direction_of(&game->controls.now.pads[pad]) : (kwr_vec){0, 0};
}

const char *kwr_game_text(const kwr_game *game) {
    game->machine->interests.text = KWR_STEPS_OF_INTEREST;
    return game->controls.now.text;
}

void kwr_game_set_typing(kwr_game *game, bool typing) { game->controls.typing = typing; }

bool kwr_game_is_typing(const kwr_game *game) { return game->controls.typing; }

kwr_device kwr_game_device(const kwr_game *game) { return game->controls.device; }

kwr_key kwr_game_button_key(const kwr_game *game, uint32_t pad, kwr_button button) {
    if (pad != 0 || kwr_run_key_mapper(game) == KWR_MAPPER_NONE) return KWR_KEY_NONE;
    return kwr_input_button_key(&game->controls.now, button);
}

const char *kwr_game_button_label(const kwr_game *game, uint32_t pad, kwr_button button) {
    kwr_device device = game->controls.device;
    bool is_at_keys = device == KWR_DEVICE_KEYBOARD || device == KWR_DEVICE_MOUSE;
    const char *key = is_at_keys ? kwr_key_label(kwr_game_button_key(game, pad, button)) : NULL;
    return key ? key : kwr_button_label(button);
}

bool kwr_game_host_is(const kwr_game *game, uint32_t flags) {
    return game->controls.now.host & flags;
}

const kwr_pointer *kwr_game_pointer(const kwr_game *game) { return &game->controls.pointer; }

bool kwr_game_pointer_button(const kwr_game *game, uint32_t mouse_buttons, kwr_edge edge) {
    const kwr_controls *controls = &game->controls;
    return any_has_edge(controls->pointer.buttons, controls->pointer_buttons_before,
                        controls->held_for.clicks, mouse_buttons & MOUSE_BUTTONS, edge);
}

void kwr_game_set_pointer_options(kwr_game *game, uint32_t options) {
    game->controls.pointer_options = options & POINTER_OPTIONS;
}

uint32_t kwr_game_get_pointer_options(const kwr_game *game) {
    return game->controls.pointer_options;
}

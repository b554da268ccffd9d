#include "game/controls.h"

#include "game/run.h"

enum {
    DEAD_ZONE = KWR_STICK_MAX / 4,
    HALF_WAY = KWR_STICK_MAX / 2,
    MOUSE_BUTTONS = KWR_MOUSE_LEFT | KWR_MOUSE_RIGHT | KWR_MOUSE_MIDDLE,
    POINTER_OPTIONS = KWR_POINTER_FOLLOWS_PAD | KWR_POINTER_VISIBLE,
    STEPS_TO_FULL_SPEED = 24
};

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
}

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

/* RetroArch's default keys, so that a game feels the same there. */
static void add_keys_to_pad(kwr_input *input) {
    static const struct {
        kwr_key key;
        kwr_button button;
    } mapping[] = {
        {KWR_KEY_UP, KWR_BUTTON_UP},         {KWR_KEY_DOWN, KWR_BUTTON_DOWN},
        {KWR_KEY_LEFT, KWR_BUTTON_LEFT},     {KWR_KEY_RIGHT, KWR_BUTTON_RIGHT},
        {KWR_KEY_LETTER('z'), KWR_BUTTON_B}, {KWR_KEY_LETTER('x'), KWR_BUTTON_A},
        {KWR_KEY_LETTER('a'), KWR_BUTTON_Y}, {KWR_KEY_LETTER('s'), KWR_BUTTON_X},
        {KWR_KEY_LETTER('q'), KWR_BUTTON_L}, {KWR_KEY_LETTER('w'), KWR_BUTTON_R},
        {KWR_KEY_ENTER, KWR_BUTTON_START},   {KWR_KEY_RIGHT_SHIFT, KWR_BUTTON_SELECT},
    };
    input->pads[0].connected = true;
    for (size_t i = 0; i < KWR_COUNT(mapping); i++)
        if (kwr_input_get_key(input, mapping[i].key))
            input->pads[0].buttons |= (uint16_t)mapping[i].button;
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

kwr_controls kwr_controls_start(int32_t width, int32_t height) {
    return (kwr_controls){
        .now = KWR_INPUT, .before = KWR_INPUT, .pointer = {.x = width / 2, .y = height / 2}};
}

void kwr_controls_advance(kwr_controls *controls, const kwr_input *input, bool keyboard_pad,
                          int32_t width, int32_t height) {
    controls->before = controls->now;
    kwr_input_tidy(input, &controls->now);
    /* Before the keys join the pad: whoever has a keyboard has a mouse, and other uses for them. */
    move_pointer(controls, width, height);
    if (keyboard_pad) add_keys_to_pad(&controls->now);
}

static void transfer_input(kwr_io *io, kwr_input *input) {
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
}

/* The step before is left out: the next step replaces it before any game code runs. */
void kwr_controls_transfer(kwr_io *io, kwr_controls *controls) {
    kwr_pointer *pointer = &controls->pointer;
    transfer_input(io, &controls->now);
    KWR_IO(io, pointer->x);
    KWR_IO(io, pointer->y);
    KWR_IO(io, pointer->buttons);
    KWR_IO_ENUM(io, pointer->source, KWR_POINTER_PAD);
    KWR_IO(io, controls->pointer_options);
    kwr_io_vec(io, &controls->pointer_remainder);
    KWR_IO(io, controls->pad_steps);
    kwr_io_check(io, kwr_within(pointer->x, INT16_MAX) && kwr_within(pointer->y, INT16_MAX) &&
                         kwr_within(controls->pointer_remainder.x, KWR_ONE) &&
                         kwr_within(controls->pointer_remainder.y, KWR_ONE) &&
                         controls->pad_steps <= STEPS_TO_FULL_SPEED);
}

static bool has_edge(bool now, bool before, kwr_edge edge) {
    return edge == KWR_HELD ? now : edge == KWR_PRESSED ? now && !before : before && !now;
}

static bool any_has_edge(uint32_t now, uint32_t before, uint32_t wanted, kwr_edge edge) {
    return wanted & (edge == KWR_HELD ? now : edge == KWR_PRESSED ? now & ~before : before & ~now);
}

const kwr_input *kwr_game_input(const kwr_game *game) { return &game->controls.now; }

bool kwr_game_button(const kwr_game *game, uint32_t pad, uint32_t buttons, kwr_edge edge) {
    return pad < KWR_PADS &&
           any_has_edge(buttons_of(&game->controls.now.pads[pad]),
                        buttons_of(&game->controls.before.pads[pad]), buttons, edge);
}

bool kwr_game_key(const kwr_game *game, kwr_key key, kwr_edge edge) {
    return has_edge(kwr_input_get_key(&game->controls.now, key),
                    kwr_input_get_key(&game->controls.before, key), edge);
}

kwr_vec kwr_game_direction(const kwr_game *game, uint32_t pad) {
    return pad < KWR_PADS ? direction_of(&game->controls.now.pads[pad]) : (kwr_vec){0, 0};
}

const kwr_pointer *kwr_game_pointer(const kwr_game *game) { return &game->controls.pointer; }

bool kwr_game_pointer_button(const kwr_game *game, uint32_t mouse_buttons, kwr_edge edge) {
    return any_has_edge(game->controls.pointer.buttons, game->controls.pointer_buttons_before,
                        mouse_buttons, edge);
}

void kwr_game_set_pointer_options(kwr_game *game, uint32_t options) {
    game->controls.pointer_options = options & POINTER_OPTIONS;
}

uint32_t kwr_game_get_pointer_options(const kwr_game *game) {
    return game->controls.pointer_options;
}

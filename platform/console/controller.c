#include "platform/console/controller.h"

enum { HALF_WAY = KWR_STICK_MAX / 2 };

void kwr_controller_note(kwr_controller *controller, const struct input_event *event) {
    if (event->type == EV_ABS && event->code < ABS_CNT)
        controller->axes[event->code].value = event->value;
    if (event->type != EV_KEY || event->code >= KEY_CNT) return;
    size_t word = event->code / KWR_LONG_BITS;
    unsigned long bit = 1UL << event->code % KWR_LONG_BITS;
    controller->held.words[word] &= ~bit;
    if (!event->value) return;
    controller->held.words[word] |= bit;
    controller->tapped.words[word] |= bit;
}

/* From -KWR_STICK_MAX to KWR_STICK_MAX. */
static int16_t position_of(const struct input_absinfo *axis, bool inverted) {
    int64_t range = (int64_t)axis->maximum - axis->minimum;
    int64_t twice_off_centre = 2 * ((int64_t)axis->value - axis->minimum) - range;
    if (kwr_abs64(twice_off_centre) <= 2 * (int64_t)axis->flat) return 0;
    int64_t position = kwr_clamp64(twice_off_centre, -range, range) * KWR_STICK_MAX / range;
    return (int16_t)(inverted ? -position : position);
}

static uint16_t direction_of(int position, uint16_t negative, uint16_t positive) {
    return position < -HALF_WAY ? negative : position > HALF_WAY ? positive : 0;
}

static void apply_axis(kwr_axis_role role, int16_t position, kwr_pad *pad) {
    switch (role) {
    case KWR_AXIS_LEFT_X: pad->left.x = position; break;
    case KWR_AXIS_LEFT_Y: pad->left.y = position; break;
    case KWR_AXIS_RIGHT_X: pad->right.x = position; break;
    case KWR_AXIS_RIGHT_Y: pad->right.y = position; break;
    case KWR_AXIS_DPAD_X:
        pad->buttons |= direction_of(position, KWR_BUTTON_LEFT, KWR_BUTTON_RIGHT);
        break;
    case KWR_AXIS_DPAD_Y:
        pad->buttons |= direction_of(position, KWR_BUTTON_UP, KWR_BUTTON_DOWN);
        break;
    /* Well past the middle, where a stick that some pads put on these codes rests. */
    case KWR_AXIS_L2: pad->buttons |= direction_of(position, 0, KWR_BUTTON_L2); break;
    case KWR_AXIS_R2: pad->buttons |= direction_of(position, 0, KWR_BUTTON_R2); break;
    default: break;
    }
}

static void take(kwr_controller *controller, const kwr_mapping *mapping, kwr_code_set *all_down,
                 kwr_input *input) {
    kwr_pad *pad = &input->pads[controller->pad];
    pad->connected = true;
    for (size_t word = 0; word < KWR_COUNT(all_down->words); word++) {
        unsigned long down = controller->held.words[word] | controller->tapped.words[word];
        all_down->words[word] |= down;
        for (; down; down &= down - 1) {
            unsigned code = (unsigned)(word * KWR_LONG_BITS) + (unsigned)kwr_lowest_bit(down);
            /* A file that moves them names the codes as they come. */
            bool is_standard = mapping->buttons[BTN_NORTH] == KWR_BUTTON_X &&
                               mapping->buttons[BTN_WEST] == KWR_BUTTON_Y;
            if (controller->x_is_north && is_standard && (code == BTN_NORTH || code == BTN_WEST))
                code = BTN_NORTH + BTN_WEST - code;
            kwr_key key = mapping->buttons[code] ? KWR_KEY_NONE : kwr_key_of_code(code);
            pad->buttons |= mapping->buttons[code];
            if (key) kwr_input_set_key(input, key, true);
        }
    }
    controller->tapped = (kwr_code_set){0};
    for (int code = 0; code < ABS_CNT; code++) {
        const struct input_absinfo *axis = &controller->axes[code];
        kwr_axis_use use = mapping->axes[code];
        if (!use.role || axis->maximum <= axis->minimum) continue;
        int16_t position = position_of(axis, use.inverted);
        if (position) apply_axis((kwr_axis_role)use.role, position, pad);
    }
}

static bool holds_chord(const kwr_mapping *mapping, const kwr_code_set *down) {
    int held = 0;
    for (int i = 0; i < mapping->chord_length; i++) held += kwr_code_in(down, mapping->chord[i]);
    return held && held == mapping->chord_length;
}

kwr_console_key kwr_controllers_take(kwr_controller *controllers, int count,
                                     const kwr_mapping *mapping, kwr_input *out) {
    kwr_code_set down = {0};
    *out = (kwr_input)KWR_INPUT;
    for (int i = 0; i < count; i++) take(&controllers[i], mapping, &down, out);

    if (holds_chord(mapping, &down) ||
        (kwr_input_get_key(out, KWR_KEY_CTRL) && kwr_input_get_key(out, KWR_KEY_LETTER('q'))))
        return KWR_CONSOLE_QUIT;
    return kwr_code_in(&down, BTN_MODE) && !mapping->buttons[BTN_MODE] ? KWR_CONSOLE_MENU
                                                                       : KWR_CONSOLE_NONE;
}

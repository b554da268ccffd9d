/* What a game knows of its player: this step's input, the one before, and the pointer. */
#ifndef KWR_GAME_INPUT_CONTROLS_H
#define KWR_GAME_INPUT_CONTROLS_H

#include "game/input/input.h"

/* Who turns keys into buttons of pad 0. */
typedef enum kwr_key_mapper {
    KWR_MAPPER_NONE,
    KWR_MAPPER_MACHINE,
    KWR_MAPPER_HOST /* Its buttons arrive mixed with those of a real pad. */
} kwr_key_mapper;

/* For how many steps each has been down, going round once it repeats. Zero while it is up. */
typedef struct kwr_hold_times {
    uint8_t buttons[KWR_PADS][KWR_BUTTONS], keys[KWR_KEY_COUNT], clicks[3];
} kwr_hold_times;

typedef struct kwr_controls {
    kwr_input now, before;
    kwr_pointer pointer;
    uint32_t pointer_buttons_before;
    uint32_t pointer_options;
    kwr_vec pointer_remainder; /* Parts of a pixel that the pad has moved it. */
    uint32_t pad_steps;        /* For which the pad has been moving it. */
    kwr_hold_times held_for;

    bool typing;
    uint16_t muted; /* Pad 0's buttons whose keys have been down since the game was typing. */
    kwr_device device;
    bool device_was_used; /* Until then it is a guess. */
} kwr_controls;

kwr_controls kwr_controls_start(int32_t width, int32_t height);
void kwr_controls_advance(kwr_controls *controls, const kwr_input *input, kwr_key_mapper mapper,
                          int32_t width, int32_t height);
void kwr_controls_transfer(kwr_io *io, kwr_controls *controls);

#endif

/* What a game knows of its player: this step's input, the one before, and the pointer. */
#ifndef KWR_GAME_CONTROLS_H
#define KWR_GAME_CONTROLS_H

#include "base/io.h"

#include <kawara/input.h>

typedef struct kwr_controls {
    kwr_input now, before;
    kwr_pointer pointer;
    uint32_t pointer_buttons_before;
    uint32_t pointer_options;
    kwr_vec pointer_remainder; /* Parts of a pixel that the pad has moved it. */
    uint32_t pad_steps;        /* For which the pad has been moving it. */
} kwr_controls;

kwr_controls kwr_controls_start(int32_t width, int32_t height);
void kwr_controls_advance(kwr_controls *controls, const kwr_input *input, bool keyboard_pad,
                          int32_t width, int32_t height);
void kwr_controls_transfer(kwr_io *io, kwr_controls *controls);

/* The one form of each input, with zeroed padding, so that equal inputs have equal bytes. It drops
 * what has no name, and connects any pad that is in use. `input` may be NULL. */
void kwr_input_tidy(const kwr_input *input, kwr_input *out);

#endif

/* What the library does with a kwr_input, beyond the public calls. */
#ifndef KWR_GAME_INPUT_INPUT_H
#define KWR_GAME_INPUT_INPUT_H

#include "base/io.h"

#include <kawara/input.h>

#define KWR_HOST_FLAGS (KWR_HOST_AWAY | KWR_HOST_FULL_SCREEN | KWR_HOST_HAS_MENU)

/* The one form of each input, with zeroed padding, so that equal inputs have equal bytes. It drops
 * what has no name, and connects any pad that is in use. `input` may be NULL. */
void kwr_input_tidy(const kwr_input *input, kwr_input *out);
void kwr_input_transfer(kwr_io *io, kwr_input *input);

bool kwr_input_has_own_keys(const kwr_input *input);
/* Its own `button_keys`, or the default ones. */
const uint8_t *kwr_input_button_keys(const kwr_input *input);

/* For one kwr_host_flag: "away", "full_screen" or "menu". */
const char *kwr_host_flag_name(unsigned flag);
unsigned kwr_host_flag_named(const char *name);

#endif

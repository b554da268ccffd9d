/* Typed text. A frontend reports it through a callback, apart from the input that it polls. */
#ifndef KWR_LIBRETRO_TYPING_H
#define KWR_LIBRETRO_TYPING_H

#include <kawara/input.h>

/* Asks for the callback, and forgets what has been typed. */
void kwr_typing_listen(void);
/* Moves what has been typed into the input, as far as it fits. NULL throws it away. */
void kwr_typing_take(kwr_input *input);

#endif

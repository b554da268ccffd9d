/* Random input that gets somewhere: it holds a direction for a while, taps buttons and keys, and
 * sometimes waits. The same seed always gives the same input. */
#ifndef KWR_TOOLS_CHECK_MONKEY_H
#define KWR_TOOLS_CHECK_MONKEY_H

#include <kawara/game.h>
#include <kawara/number.h>

typedef struct monkey {
    kwr_random random;
    kwr_input input;
    int32_t width, height; /* Of the screen. */
    uint32_t mood, mood_left;
} monkey;

monkey monkey_start(uint64_t seed, const kwr_manifest *manifest);
/* The next step's. */
kwr_input monkey_next(monkey *self);

#endif

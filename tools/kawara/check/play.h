#ifndef KWR_TOOLS_CHECK_PLAY_H
#define KWR_TOOLS_CHECK_PLAY_H

#include <kawara/machine.h>

/* How a ROM is played: first the replay, if there is one, and then so many steps at random. */
typedef struct play_options {
    const char *input, *record; /* Either may be NULL. */
    uint64_t steps, seed;
} play_options;

/* Plays the game that `desc` describes, and tells its logger of the first thing that goes wrong. */
void check_play(const kwr_machine_desc *desc, const play_options *options);

#endif

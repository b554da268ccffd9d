#ifndef KWR_CONSOLE_PLAY_H
#define KWR_CONSOLE_PLAY_H

#include "platform/host/options.h"

typedef struct kwr_console_options {
    kwr_play_options play;
    const char *display, *controls; /* NULL if not given. */
    const char *sound;
    int quarter_turns; /* Negative leaves it to the panel. */
    bool show_input;
} kwr_console_options;

/* Plays until the game, the player or a signal ends it, and gives the exit code. */
int kwr_console_play(const kwr_console_options *options);

#endif

/* The desktop host. */
#ifndef KWR_SDL_PLAY_H
#define KWR_SDL_PLAY_H

#include "platform/host/options.h"

/* Plays in a window until the game or the user quits. Gives the exit code. */
int kwr_play(const kwr_play_options *options);

#endif

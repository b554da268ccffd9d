/* Playing a recorded run, and telling its pictures apart. */
#ifndef TESTS_SUPPORT_PLAYBACK_H
#define TESTS_SUPPORT_PLAYBACK_H

#include "game/replay.h"
#include "tests/support/check.h"

/* Steps on from where the machine is, until it has run `end` steps. */
void play_until(kwr_machine *machine, const kwr_replay *replay, uint64_t end);
/* Of the pixels, since the bytes of a PNG depend on the version of zlib. */
unsigned long picture_hash(kwr_machine *machine);

#endif

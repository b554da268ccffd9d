/* The input of a run, step by step, and its text form (see docs/formats.md). An engine, which need
 * not be the game's, lends the memory and takes the messages. */
#ifndef KWR_GAME_REPLAY_H
#define KWR_GAME_REPLAY_H

#include "game/saves/records.h"

#include <kawara/machine.h>

#define KWR_REPLAY_MAX_BYTES ((size_t)64 << 20)
#define KWR_REPLAY_MAX_STEPS 100000000U /* 19 days. */

typedef struct kwr_input_change {
    uint32_t step; /* The first that has this input, counting from 0. */
    kwr_input input;
} kwr_input_change;

/* Empty when zeroed. */
typedef struct kwr_replay {
    uint64_t seed;
    int64_t date;
    kwr_records save; /* The lasting save that the run began with. */
    KWR_ARRAY(kwr_input_change) changes;
    uint32_t length; /* In steps. */
} kwr_replay;

void kwr_replay_free(kwr_engine *engine, kwr_replay *replay);
/* The records may be in another engine's memory. */
kwr_status kwr_replay_set_save(kwr_engine *engine, kwr_replay *replay, const kwr_records *save);
/* Adds one step. */
kwr_status kwr_replay_append(kwr_engine *engine, kwr_replay *replay, const kwr_input *input);
void kwr_replay_truncate(kwr_replay *replay, uint32_t length);
/* Past the end, everything is let go. */
kwr_input kwr_replay_input(const kwr_replay *replay, uint64_t step);

/* `name` is for messages. `out` is empty after a failure. */
kwr_status kwr_replay_parse(kwr_engine *engine, const char *name, const char *text, size_t size,
                            kwr_replay *out);
/* Free the text with kwr_free. */
kwr_status kwr_replay_print(kwr_engine *engine, const kwr_replay *replay, char **text,
                            size_t *size);

/* The same with a file on the disk, which the engine must be reading. */
kwr_status kwr_replay_read_file(kwr_engine *engine, const char *path, kwr_replay *out);
kwr_status kwr_replay_write_file(kwr_engine *engine, const char *path, const kwr_replay *replay);
/* Gives the machine a replay's save and date, and its seed if it has one, and starts the game. A
 * game that then fails has logged why, and is no failure of this call. */
kwr_status kwr_replay_start(kwr_engine *engine, const kwr_replay *replay, kwr_machine *machine);

/* What carries over from one line of the text to the next: the mouse's place, the host's flags, the
 * keys of the buttons, and `pads`, a bit for each that is connected. */
kwr_input kwr_input_at_rest(const kwr_input *input, uint32_t pads);

#define KWR_REPLAY_VERSION 2
#define KWR_REPLAY_FIRST_PADS 1U

#endif

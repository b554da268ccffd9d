/* How a run got here: all of its input, and a state from time to time. Any recent step is then one
 * restore and a few steps away, for much less than the cost of a state in every frame. */
#ifndef KWR_HOST_HISTORY_H
#define KWR_HOST_HISTORY_H

#include "game/replay.h"

#include <kawara/machine.h>

typedef struct kwr_snapshot {
    uint64_t step;
    void *state;
    size_t size;
} kwr_snapshot;

/* Set the first four fields, and zero the rest. The engine lends memory, and takes the messages. */
typedef struct kwr_history {
    kwr_engine *engine;
    kwr_machine *machine;
    bool keeps_all_input; /* Otherwise only what rewinding needs, so that memory stays flat. */
    bool takes_snapshots;
    bool partial; /* The replay lacks the start of the run. */
    kwr_replay replay;
    uint64_t next_snapshot;            /* Its step. */
    KWR_ARRAY(kwr_snapshot) snapshots; /* Oldest first. */
    size_t snapshot_bytes;
    KWR_ARRAY(uint8_t) buffer;
} kwr_history;

void kwr_history_free(kwr_history *history);
/* Empties it, for a run that is about to start with what the save RAM holds. */
kwr_status kwr_history_begin(kwr_history *history);
/* For when the game's files have changed, which makes its states foreign. */
void kwr_history_drop_snapshots(kwr_history *history);

/* For a machine that was restored. It takes over the input that led there, which may be empty. */
void kwr_history_resume(kwr_history *history, kwr_replay *replay);

/* Steps the machine, and remembers it. The status is the machine's. */
kwr_status kwr_history_step(kwr_history *history, const kwr_input *input);
/* Goes back by one step. */
kwr_status kwr_history_rewind(kwr_history *history);
/* Starts the game again and gives it the same input, for as long as it runs. */
kwr_status kwr_history_retrace(kwr_history *history);

/* The machine's state, in the history's buffer. */
kwr_status kwr_history_save(kwr_history *history, const void **state, size_t *size);

#endif

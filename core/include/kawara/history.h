/* How a machine's run got here: its input, and a state from time to time. That gives a host
 * replays, rewinding and quick saves. Any recent step is one restore and a few steps away, for much
 * less than the cost of a state in every frame. Paths are on the disk, and failures leave their
 * message in the machine. */
#ifndef KAWARA_HISTORY_H
#define KAWARA_HISTORY_H

#include "machine.h"

typedef struct kwr_history kwr_history;

typedef struct kwr_history_desc {
    uint32_t size;
    /* For recording and retracing. Otherwise it keeps only what rewinding needs, in flat memory. */
    bool keeps_all_input;
    bool is_recording; /* A state is then refused unless the input that led to it is at hand. */
} kwr_history_desc;
#define KWR_HISTORY_DESC \
    { .size = sizeof(kwr_history_desc), .keeps_all_input = false, .is_recording = false }

/* `desc` may be NULL. From now on, step and restart the machine only through the history. */
KWR_API kwr_status kwr_history_open(kwr_machine *machine, const kwr_history_desc *desc,
                                    kwr_history **out);
/* Before the machine is closed. NULL is allowed. */
KWR_API void kwr_history_close(kwr_history *history);

/* In these three, a game that fails has logged why, and is no failure of the call. */

/* Resets the machine, and forgets the run so far. */
KWR_API kwr_status kwr_history_restart(kwr_history *history);
/* Starts the game with a replay's seed, date and save, which replaces the machine's. For as long as
 * the replay lasts, its input counts in place of what kwr_history_step is given. */
KWR_API kwr_status kwr_history_play(kwr_history *history, const char *path);
/* Starts the game as it started before, and gives it the same input. It stores no progress. */
KWR_API kwr_status kwr_history_retrace(kwr_history *history);

/* As kwr_machine_step. */
KWR_API kwr_status kwr_history_step(kwr_history *history, const kwr_input *input);

/* As kwr_machine_quit. A replay then does the same after that step. */
KWR_API kwr_status kwr_history_quit(kwr_history *history);

/* Begins to take the states that rewinding needs: a minute's worth, within 32 MB. */
KWR_API void kwr_history_allow_rewind(kwr_history *history);
/* Goes back by one step. It stores no progress. */
KWR_API kwr_status kwr_history_rewind(kwr_history *history);
/* For after kwr_machine_reload has changed files: rewinding goes no further back than here. */
KWR_API void kwr_history_forget_states(kwr_history *history);

/* The memory that it holds. */
KWR_API size_t kwr_history_bytes(const kwr_history *history);

/* A state in a file, with the input that led to it in PATH.replay. */
KWR_API kwr_status kwr_history_save_state(kwr_history *history, const char *path);
KWR_API kwr_status kwr_history_load_state(kwr_history *history, const char *path);
/* The run as a replay. With no steps yet, it only tries whether the file could be written. */
KWR_API kwr_status kwr_history_write_replay(kwr_history *history, const char *path);

#endif

/* Keeping a player's progress safe in a frontend, which loads states for many reasons and does not
 * always say which: see docs/saves.md. */
#ifndef KWR_LIBRETRO_PROGRESS_H
#define KWR_LIBRETRO_PROGRESS_H

#include <kawara/saves.h>

/* Zeroed until it is opened. */
typedef struct kwr_progress {
    kwr_machine *machine;
    kwr_saves *saves;      /* NULL for a map. */
    bool frontend_has_ram; /* It has asked for it. Run-ahead's second instance is never asked. */
    bool begun;            /* It has run a frame or taken a state. */
    bool just_loaded;      /* The next frame may be one of a rewind. */
    bool stands_still;     /* For the next frame, as a rewind has met a gap. */
    bool states_fail, told_of_gap;
    uint64_t frames;
} kwr_progress;

/* `content` is the path that was loaded, "" for none, or NULL for a map. Gives false after logging.
 */
bool kwr_progress_open(kwr_progress *progress, kwr_machine *machine, const char *content);
void kwr_progress_close(kwr_progress *progress);

/* Before each frame. The first starts the game, with what the frontend has put in the save RAM. */
void kwr_progress_begin(kwr_progress *progress);
/* Gives false if the game stood still. */
bool kwr_progress_step(kwr_progress *progress, const kwr_input *input);
void kwr_progress_reset(kwr_progress *progress);
void kwr_progress_bring_back(kwr_progress *progress, uint32_t index);

bool kwr_progress_save_state(kwr_progress *progress, void *buffer, size_t capacity, size_t *size);
/* `purpose` is a retro_savestate_context. */
bool kwr_progress_restore(kwr_progress *progress, const void *state, size_t size, int purpose);

#endif

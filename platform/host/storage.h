/* A player's files: the lasting save, replays, and where quick saves and screenshots go. `engine`
 * reads the disk, and takes the messages. */
#ifndef KWR_HOST_STORAGE_H
#define KWR_HOST_STORAGE_H

#include "formats/path.h"
#include "game/replay.h"

#include <kawara/machine.h>

kwr_status kwr_replay_read_file(kwr_engine *engine, const char *path, kwr_replay *out);
kwr_status kwr_replay_write_file(kwr_engine *engine, const char *path, const kwr_replay *replay);
/* Puts the save that a replay began with in the machine's save RAM, and starts the game. A game
 * that then fails has logged why, and is no failure of this call. */
kwr_status kwr_replay_start(kwr_engine *engine, const kwr_replay *replay, kwr_machine *machine);

kwr_status kwr_write_screenshot(kwr_engine *engine, const char *path, kwr_machine *machine,
                                kwr_format format);

typedef struct kwr_storage {
    kwr_engine *engine;
    kwr_machine *machine;
    kwr_path folder;
    bool keeps_save;
    uint64_t changes_stored;
    kwr_time next_write;
} kwr_storage;

/* A NULL folder is kawara/ in the user's data folder. */
void kwr_storage_open(kwr_storage *storage, kwr_engine *engine, kwr_machine *machine,
                      const char *folder);
/* The game's id and then `ending`, in the folder, which `create` makes if need be. */
kwr_status kwr_storage_path(kwr_storage *storage, const char *ending, bool create, kwr_path *out);

/* Fills the save RAM, and keeps the file up to date from then on. A save that cannot be used is set
 * aside, or else left alone for this whole run. */
void kwr_storage_read_save(kwr_storage *storage);
/* Writes the save if it has changed: at most once a second, unless `now` is KWR_TIME_MAX. */
kwr_status kwr_storage_write_save(kwr_storage *storage, kwr_time now);

#endif

/* What is stored, as against what the game sees.
 *
 * A game's own set of records is part of its state, and goes back with it. The stored set never
 * goes back. It is a three-way merge of three sets:
 *
 *     base    what was stored when the game last *branched*: started, or had a state loaded
 *     known   the game's own set at that moment
 *     the game's own set now
 *
 * So a record is stored only once the game has changed it, and a frame that run-ahead or netplay
 * takes back leaves nothing behind: the merge is simply made again. Where the game changes a record
 * of `base` that it did not know, that record is displaced, and is kept aside. */
#ifndef KWR_GAME_SAVES_STORE_H
#define KWR_GAME_SAVES_STORE_H

#include "game/saves/block.h"

/* Displaced records are a small rewind if loads have gone back by no more than this since. */
#define KWR_SMALL_REWIND_STEPS (60 * KWR_STEPS_PER_SECOND)

typedef struct kwr_store {
    kwr_save now; /* The merge, and what was kept aside before the latest branch. */
    kwr_records base, known;
    kwr_records merged;    /* The game's own set at the latest merge. */
    kwr_records displaced; /* Since the latest branch, so a rollback may still undo it. */
    uint64_t branch_step, merged_step, displaced_step;
    uint64_t changes;        /* Of any of that which a host stores. */
    kwr_save_mark left_mark; /* By the last session, until a state is refused for it. */
    bool told;               /* Of `displaced`. */

    /* The save RAM. A host may write it at any time, which `ram_hash` shows. */
    uint8_t *ram;
    size_t ram_size, ram_used;
    uint64_t ram_hash;
    uint8_t ram_header[KWR_SAVE_HEADER_SIZE];
    bool ram_seen;
    bool ram_unreadable;      /* When it was last filled by the host. */
    bool ram_behind;          /* What is stored does not fit in it. */
    bool changed_on_quitting; /* A frontend has by then written its copy for the last time. */
} kwr_store;

/* Those that fail leave their reason in the machine's own engine. */

/* Before the host has asked for the save RAM. It never shrinks. */
kwr_status kwr_store_reserve_ram(kwr_machine *machine, size_t size);
void kwr_store_free(kwr_machine *machine);

/* If the host has written the save RAM, that is now what is stored. `changed` may be NULL. */
kwr_status kwr_store_read_ram(kwr_machine *machine, bool *changed);
/* Brings the save RAM up to date, and counts a change. */
void kwr_store_publish(kwr_machine *machine);

/* Starts a branch from this set and step. Loading a state goes `steps_back`. */
kwr_status kwr_store_branch(kwr_machine *machine, const kwr_records *known, uint64_t step,
                            uint64_t steps_back);
/* Stores what the game has changed since the latest branch. */
kwr_status kwr_store_update(kwr_machine *machine);
/* For a step that was played before: it wins back one step of what a load took, and stores nothing.
 */
kwr_status kwr_store_repeat(kwr_machine *machine);
/* Takes over these records as the stored set, and keeps those of `aside`, which may be NULL. */
kwr_status kwr_store_replace(kwr_machine *machine, kwr_records *records, const kwr_records *aside,
                             kwr_kept_reason reason);
/* Keeps bytes that could not be read, and tells the player why: "it is damaged". */
kwr_status kwr_store_keep_unread(kwr_machine *machine, kwr_span block, const char *why);
/* Adds what waits in a save to the kept list. */
kwr_status kwr_store_take_kept(kwr_machine *machine, const kwr_save *save);
/* Moves `displaced` to the kept list, for good. */
kwr_status kwr_store_keep_displaced(kwr_machine *machine);

/* All that a host should write, with `displaced` among what is kept. Free it with kwr_save_free. */
kwr_status kwr_store_gather(kwr_machine *machine, kwr_save *out);

#endif

/* The states that a player saves from the menu, each with a small picture beside it. Whatever
 * throws the running game away first keeps it in one more slot, so that a slip of the thumb can be
 * undone.
 */
#ifndef KWR_HOST_MENU_SLOTS_H
#define KWR_HOST_MENU_SLOTS_H

#include "platform/host/session.h"

/* The player's own count from 1. */
enum { KWR_UNDO_SLOT = 0, KWR_STATE_SLOTS = 4 };

typedef struct kwr_slots {
    kwr_session *session;
    int32_t picture_width, picture_height;
} kwr_slots;

typedef struct kwr_state_slot {
    int64_t date;        /* When it was saved: see kwr_date.seconds. Zero if it is empty. */
    kwr_tileset picture; /* It may have none. */
} kwr_state_slot;

/* The picture is loaded into `engine`. */
kwr_state_slot kwr_slot_look(const kwr_slots *slots, int slot, kwr_engine *engine);

/* These give NULL, or why they failed. */
const char *kwr_slot_save(const kwr_slots *slots, int slot);
const char *kwr_slot_load(const kwr_slots *slots, int slot);

/* Before a restart. It does nothing where no state can be made. */
void kwr_slots_keep_for_undo(const kwr_slots *slots);

#endif

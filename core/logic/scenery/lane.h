/* What strips and tracks share: the sliding, the view, and the pool of slots. */
#ifndef KWR_LOGIC_SCENERY_LANE_H
#define KWR_LOGIC_SCENERY_LANE_H

#include "base/io.h"

#include <kawara/scenery.h>

typedef enum kwr_slot_use {
    KWR_SLOT_EMPTY,
    KWR_SLOT_POOLED,
    KWR_SLOT_UNANNOUNCED, /* Out, but the listener has not heard yet. */
    KWR_SLOT_OUT
} kwr_slot_use;

typedef struct kwr_lane_slot {
    kwr_coord distance, length;
    int32_t kind;
    kwr_fixed across;
    uint8_t use; /* A kwr_slot_use. */
    bool rare, reused;
    bool leaving; /* Only during its event. */
} kwr_lane_slot;

typedef struct kwr_lane_object {
    kwr_object object;
    kwr_lane_desc desc;
    uint8_t remainder; /* Of `travel`, in steps' shares of its last bit. */
    KWR_ARRAY(kwr_lane_slot) slots;
    /* Caches. */
    uint32_t empty, pooled; /* How many slots are. */
    uint32_t search_from;   /* Only during a step. */
} kwr_lane_object;

extern const kwr_kind kwr_strip_kind, kwr_track_kind;

/* Far enough for any view of any lane, and near enough that sums of a few cannot overflow. */
#define KWR_DISTANCE_MAX (KWR_COORD_MAX * 8)

/* Distances from `low` up to, but not including, `high`. */
typedef struct kwr_stretch {
    kwr_coord low, high;
} kwr_stretch;

static inline bool kwr_lane_is_upright(const kwr_lane_desc *lane) {
    return lane->heading >= KWR_HEADING_DOWN;
}

kwr_status kwr_lane_make(kwr_engine *engine, kwr_scene scene, const kwr_kind *kind,
                         const kwr_lane_desc *desc, kwr_lane_object **out);
void kwr_lane_transfer(kwr_io *io, kwr_lane_object *lane);
void kwr_lane_release(kwr_engine *engine, kwr_lane_object *lane);

/* Starts a step. */
void kwr_lane_slide(kwr_lane_object *lane);
/* What is in view or within the margin. False if its camera or layer was removed. */
bool kwr_lane_window(const kwr_engine *engine, const kwr_lane_object *lane, kwr_stretch *out);
kwr_point kwr_lane_position(const kwr_lane_desc *lane, kwr_coord distance, kwr_coord length);

/* Puts a piece in a slot, unannounced. False when out of memory or of slots. */
bool kwr_lane_hand_out(kwr_engine *engine, kwr_lane_object *lane, kwr_lane_slot piece,
                       uint32_t *slot);
/* Both call the listener, which may change or remove the lane. */
void kwr_lane_announce(kwr_engine *engine, kwr_lane_object *lane, uint32_t slot);
void kwr_lane_take_back(kwr_engine *engine, kwr_lane_object *lane, uint32_t slot);

static inline bool kwr_slot_is_out(const kwr_lane_slot *slot) {
    return slot->use >= KWR_SLOT_UNANNOUNCED;
}

/* NULL leaves a message, and means KWR_ERR_MISSING. */
kwr_lane_slot *kwr_lane_find_piece(kwr_engine *engine, kwr_lane_object *lane, uint32_t slot);

#endif

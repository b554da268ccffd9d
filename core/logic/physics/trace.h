/* Sweeps a box through the collision map. */
#ifndef KWR_LOGIC_PHYSICS_TRACE_H
#define KWR_LOGIC_PHYSICS_TRACE_H

#include "logic/physics/collision_map.h"

typedef enum kwr_one_way_floors {
    KWR_FLOORS_CATCH, /* As in Impact, they also pull up a box that has sunk in a little. */
    KWR_FLOORS_STRICT,
    KWR_FLOORS_IGNORE
} kwr_one_way_floors;

typedef struct kwr_sweep {
    kwr_point position; /* In the world. */
    kwr_vec extent;
    kwr_vec move;   /* At most KWR_BODY_MAX_EXTENT either way. */
    kwr_fixed grip; /* Floors less steep than this lift the box straight up. */
    kwr_one_way_floors floors;
} kwr_sweep;

typedef struct kwr_stop {
    bool hit;
    kwr_place place;
    kwr_coord low, high; /* What it hit, across the axis and from the layer's offset. */
} kwr_stop;

typedef struct kwr_trace {
    kwr_point position;
    kwr_stop stops[2]; /* On each axis. */
    bool sloped;
    kwr_place slope_place;
    int32_t slope_dx, slope_dy; /* As in kwr_incline. */
} kwr_trace;

kwr_trace kwr_trace_box(kwr_collision_map *map, const kwr_sweep *sweep);

/* Whether a line is a floor that rises less than `max_slope`. */
static inline bool kwr_walkable(int32_t dx, int32_t dy, kwr_fixed max_slope) {
    return dx > 0 && kwr_abs64(dy) * KWR_ONE < (int64_t)max_slope * dx;
}

#endif

/* A move of one shape among the walls.
 *
 * There are two ways to make it. trace.c is Impact's, whose oddities are the feel that ported games
 * expect, but which knows only boxes on one grid, and sometimes ends in a wall. slide.c is exact,
 * for any shape. sweep.c takes Impact's result wherever it applies and is sound, and else the exact
 * one. */
#ifndef KWR_LOGIC_PHYSICS_SWEEP_H
#define KWR_LOGIC_PHYSICS_SWEEP_H

#include "logic/walls/walls.h"

typedef enum kwr_one_way_floors {
    KWR_FLOORS_CATCH, /* As in Impact, they also pull up a box that has sunk in a little. */
    KWR_FLOORS_STRICT,
    KWR_FLOORS_IGNORE
} kwr_one_way_floors;

typedef struct kwr_sweep {
    kwr_point position; /* In the world. */
    kwr_vec extent;
    kwr_vec move;   /* At most KWR_BODY_MAX_EXTENT either way. */
    kwr_fixed grip; /* Floors less steep than this lift it straight up. */
    kwr_one_way_floors floors;
    bool round;
} kwr_sweep;

/* A surface that a move met. */
typedef struct kwr_contact {
    int32_t dx, dy; /* Along it, with the open side on the left. Neither is past 2^15. */
    bool sloped;    /* Else it stops one axis. Impact takes a one-way floor for a slope. */
    bool drawn;
    kwr_coord low, high; /* Unless it is sloped: where the wall ends, across that axis. */
    kwr_wall_name name;
    void *body;
} kwr_contact;

enum { KWR_MOST_CONTACTS = 8 };

typedef struct kwr_swept {
    kwr_point position;
    bool by_impact;
    bool wedged; /* Two walls together left it no way on. */
    uint32_t count;
    kwr_contact contacts[KWR_MOST_CONTACTS];
} kwr_swept;

/* The walls of a world, with room to search them. */
typedef struct kwr_level {
    kwr_engine *engine;
    kwr_walls walls;
    kwr_collision_map *grid; /* The first orthogonal layer, if any: the one that Impact sees. */
    bool plain;              /* There are no walls but that layer's blocks and lines. */
    bool failed;             /* It ran out of memory. */
    kwr_wall_list near;
    bool may_be_held; /* The shape that those were gathered for may be wholly in a polygon. */
} kwr_level;

static inline kwr_hull kwr_sweep_hull(const kwr_sweep *sweep) {
    return kwr_hull_of(kwr_corners_at(sweep->position, sweep->extent), sweep->round);
}

/* Whether a line is a floor that rises less than `max_slope`. */
static inline bool kwr_walkable(int32_t dx, int32_t dy, kwr_fixed max_slope) {
    return dx > 0 && kwr_abs64(dy) * KWR_ONE < (int64_t)max_slope * dx;
}

/* The axis that a contact which is not sloped stops. */
static inline int kwr_contact_axis(const kwr_contact *contact) {
    return contact->dy ? KWR_X : KWR_Y;
}

/* Gives false, and no result, for a shape that starts in a wall and does not get out. */
bool kwr_sweep_level(kwr_level *level, const kwr_sweep *sweep, kwr_swept *out);
/* Whether the shape is clear of the walls where it starts. */
bool kwr_level_has_room(kwr_level *level, const kwr_sweep *sweep);
/* Puts in level->near the walls that the move may meet. */
void kwr_level_gather(kwr_level *level, const kwr_sweep *sweep);
/* The shortest move that takes the shape out of the walls, or none. */
kwr_vec kwr_level_way_out(kwr_level *level, const kwr_sweep *sweep);

/* Goes up to the first wall of the list, and gives whether there was one. */
bool kwr_cast(const kwr_wall_list *walls, const kwr_sweep *sweep, kwr_swept *out);
/* Goes on along each wall that it meets. */
void kwr_slide(const kwr_wall_list *walls, const kwr_sweep *sweep, kwr_swept *out);

/* What is in doubt about a result of Impact's trace. Bits. */
enum {
    KWR_TRACE_SAW_LINE = 1,
    KWR_TRACE_SAW_SLANT = 2,
    KWR_TRACE_HIT_AIR = 4 /* It took for a block a cell that is open where the box met it. */
};

unsigned kwr_trace_box(kwr_collision_map *map, const kwr_sweep *sweep, kwr_swept *out);

#endif

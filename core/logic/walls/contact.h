/* One moving shape against one wall.
 *
 * A body is a box with a radius around it, so boxes, circles and capsules are one case. A wall is a
 * box too, or one edge of an outline. Both are convex, so the gap between them is a convex function
 * of how far the body has gone, and Newton's method finds where it closes without ever stepping
 * past that place: in one step for flat sides, and in a few for curves. */
#ifndef KWR_LOGIC_WALLS_CONTACT_H
#define KWR_LOGIC_WALLS_CONTACT_H

#include "logic/geometry/box.h"

#include <kawara/walls.h>

enum {
    KWR_UNIT_BITS = 30, /* The fraction bits of a vector of length 1. */
    KWR_UNIT = 1 << KWR_UNIT_BITS,
    /* In 1/65536 of a pixel. A wall counts only if a move would go this deep into it. So a body
     * that slides along a row of walls is not caught by their seams, however they were rounded. */
    KWR_GRAZE = 16,
    KWR_SLACK = 2 * KWR_GRAZE /* Deeper than this, a body is in the wall. */
};

typedef struct kwr_hull {
    kwr_corners core;
    kwr_fixed radius;
} kwr_hull;

typedef enum kwr_wall_type {
    KWR_WALL_BOX,    /* From `from` to `to`, with `radius` around that. */
    KWR_WALL_SIDE,   /* Of a polygon. */
    KWR_WALL_LINE,   /* Solid from both sides. */
    KWR_WALL_ONE_WAY /* Stops only what comes from its normal's side. */
} kwr_wall_type;

typedef struct kwr_wall {
    kwr_point from, to;
    kwr_vec normal; /* Of an edge: a unit vector to its left, which is out of a polygon. */
    kwr_fixed radius;
    uint8_t type;
    bool drawn; /* It is not one of the shapes that Impact's trace knows. */
    kwr_wall_name name;
    void *body; /* If it stands for one. */
} kwr_wall;

typedef KWR_ARRAY(kwr_wall) kwr_wall_list;

/* A vector as a unit vector and a length. Both are zero for no vector. */
typedef struct kwr_polar {
    kwr_vec unit;
    kwr_coord length;
} kwr_polar;

kwr_polar kwr_polar_of(kwr_point vector);

/* With KWR_UNIT_BITS more fraction bits. The vector is within 2^16 pixels. */
static inline int64_t kwr_along(kwr_point vector, kwr_vec unit) {
    return vector.x * unit.x + vector.y * unit.y;
}

static inline kwr_point kwr_times(kwr_vec unit, kwr_coord length) {
    return (kwr_point){(unit.x * length + KWR_UNIT / 2) >> KWR_UNIT_BITS,
                       (unit.y * length + KWR_UNIT / 2) >> KWR_UNIT_BITS};
}

kwr_hull kwr_hull_of(kwr_corners box, bool round);

static inline kwr_hull kwr_hull_moved(kwr_hull hull, kwr_point by) {
    return (kwr_hull){kwr_corners_moved(hull.core, by.x, by.y), hull.radius};
}

static inline kwr_corners kwr_hull_box(kwr_hull hull) {
    return kwr_corners_grown(hull.core, hull.radius);
}

static inline kwr_wall kwr_wall_of_hull(kwr_hull hull) {
    return (kwr_wall){hull.core.low, hull.core.high, .radius = hull.radius, .type = KWR_WALL_BOX};
}

static inline kwr_corners kwr_wall_box(const kwr_wall *wall) {
    return kwr_corners_grown(kwr_corners_around(wall->from, wall->to), wall->radius);
}

/* Negative where they overlap. The normal is the way from the wall to the hull, or the shortest way
 * out. They must be within 2^15 pixels of each other. */
typedef struct kwr_gap {
    kwr_coord distance;
    kwr_vec normal;
} kwr_gap;

kwr_gap kwr_wall_gap(const kwr_wall *wall, const kwr_hull *hull);

typedef struct kwr_wall_hit {
    kwr_point travel; /* Up to where it touches. */
    kwr_coord distance;
    kwr_coord sunk_at; /* The distance at which it would be KWR_GRAZE deep. */
    kwr_vec normal;
    bool at_once; /* It lay against the wall before it moved. */
} kwr_wall_hit;

/* Whether a move runs into the wall. One that starts in it does not. */
bool kwr_wall_sweep(const kwr_wall *wall, const kwr_hull *hull, kwr_polar move, kwr_wall_hit *out);

#endif

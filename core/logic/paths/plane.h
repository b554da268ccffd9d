/* Exact geometry on the integer points of a mesh. "Left" is where kwr_side is positive, whichever
 * way y points. */
#ifndef KWR_LOGIC_PATHS_PLANE_H
#define KWR_LOGIC_PATHS_PLANE_H

#include "base/engine.h"

#define KWR_SPOT_SHIFT 8       /* From a kwr_coord: a pixel has 256 units. */
#define KWR_SPOT_MAX (1 << 27) /* Either way from zero, which keeps products within 58 bits. */

typedef struct kwr_spot {
    int32_t x, y;
} kwr_spot;

static inline kwr_spot kwr_spot_plus(kwr_spot a, kwr_spot b) {
    return (kwr_spot){a.x + b.x, a.y + b.y};
}

static inline kwr_spot kwr_spot_minus(kwr_spot a, kwr_spot b) {
    return (kwr_spot){a.x - b.x, a.y - b.y};
}

static inline bool kwr_same_spot(kwr_spot a, kwr_spot b) { return a.x == b.x && a.y == b.y; }

static inline int64_t kwr_cross(kwr_spot a, kwr_spot b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t kwr_dot(kwr_spot a, kwr_spot b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive if `spot` is left of the line from a to b, and zero if on it. */
static inline int64_t kwr_side(kwr_spot a, kwr_spot b, kwr_spot spot) {
    return kwr_cross(kwr_spot_minus(b, a), kwr_spot_minus(spot, a));
}

static inline bool kwr_opposite(int64_t a, int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static inline int64_t kwr_squared_distance(kwr_spot a, kwr_spot b) {
    return kwr_dot(kwr_spot_minus(a, b), kwr_spot_minus(a, b));
}

/* As a kwr_coord. */
static inline int64_t kwr_spot_distance(kwr_spot a, kwr_spot b) {
    uint64_t squared = (uint64_t)kwr_squared_distance(a, b);
    if (squared >> 48) return (int64_t)kwr_square_root(squared << 6) << (KWR_SPOT_SHIFT - 3);
    return kwr_square_root(squared << 2 * KWR_SPOT_SHIFT);
}

/* The spot `part` / `whole` of the way from a to b, with halves rounded up. */
kwr_spot kwr_spot_between(kwr_spot a, kwr_spot b, int64_t part, int64_t whole);
/* Whether `spot` is inside the circle through a, b and c, which turn left. */
bool kwr_in_circle(kwr_spot a, kwr_spot b, kwr_spot c, kwr_spot spot);
/* Its place along a Z-order curve, on which near spots are mostly near. */
int64_t kwr_spot_order(kwr_spot spot);

typedef KWR_ARRAY(kwr_spot) kwr_spots;

/* Puts them in that order, each once. */
kwr_status kwr_spots_sort(kwr_engine *engine, kwr_spots *spots);

/* Segments in any order that form closed loops. Each loop adds 1 to the depth of what is on its
 * left and takes 1 from what is on its right. Ground with a positive depth is solid. */
typedef struct kwr_segment {
    kwr_spot from, to;
} kwr_segment;
typedef KWR_ARRAY(kwr_segment) kwr_loops;

kwr_status kwr_loops_add(kwr_engine *engine, kwr_loops *loops, kwr_spot from, kwr_spot to);
/* Adds its corners to `spots`, and sorts those. */
kwr_status kwr_loops_corners(kwr_engine *engine, const kwr_loops *loops, kwr_spots *spots);
/* Bends and splits segments, by a unit or two, until they meet only at their ends. */
kwr_status kwr_loops_untangle(kwr_engine *engine, kwr_loops *loops);

#endif

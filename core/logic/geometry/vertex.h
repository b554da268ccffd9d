/* Exact geometry on the integer points of a mesh. "Left" is where kwr_orient is positive, whichever
 * way y points. */
#ifndef KWR_LOGIC_GEOMETRY_VERTEX_H
#define KWR_LOGIC_GEOMETRY_VERTEX_H

#include "base/engine.h"

#define KWR_VERTEX_SHIFT 8       /* From a kwr_coord: a pixel has 256 units. */
#define KWR_VERTEX_MAX (1 << 27) /* Either way from zero, which keeps products within 58 bits. */

typedef struct kwr_vertex {
    int32_t x, y;
} kwr_vertex;

/* Rounded, and moved in to KWR_VERTEX_MAX if need be. */
kwr_vertex kwr_vertex_of(kwr_point origin, kwr_point point);

static inline kwr_point kwr_point_of(kwr_point origin, kwr_vertex vertex) {
    return (kwr_point){origin.x + (kwr_coord)vertex.x * (1 << KWR_VERTEX_SHIFT),
                       origin.y + (kwr_coord)vertex.y * (1 << KWR_VERTEX_SHIFT)};
}

static inline kwr_vertex kwr_vertex_plus(kwr_vertex a, kwr_vertex b) {
    return (kwr_vertex){a.x + b.x, a.y + b.y};
}

static inline kwr_vertex kwr_vertex_minus(kwr_vertex a, kwr_vertex b) {
    return (kwr_vertex){a.x - b.x, a.y - b.y};
}

static inline bool kwr_same_vertex(kwr_vertex a, kwr_vertex b) { return a.x == b.x && a.y == b.y; }

static inline int64_t kwr_cross(kwr_vertex a, kwr_vertex b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t kwr_dot(kwr_vertex a, kwr_vertex b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive if `vertex` is left of the line from a to b, and zero if on it. */
static inline int64_t kwr_orient(kwr_vertex a, kwr_vertex b, kwr_vertex vertex) {
    return kwr_cross(kwr_vertex_minus(b, a), kwr_vertex_minus(vertex, a));
}

static inline bool kwr_opposite(int64_t a, int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static inline int64_t kwr_squared_distance(kwr_vertex a, kwr_vertex b) {
    return kwr_dot(kwr_vertex_minus(a, b), kwr_vertex_minus(a, b));
}

/* As a kwr_coord. */
static inline int64_t kwr_vertex_distance(kwr_vertex a, kwr_vertex b) {
    uint64_t squared = (uint64_t)kwr_squared_distance(a, b);
    if (squared >> 48) return (int64_t)kwr_square_root(squared << 6) << (KWR_VERTEX_SHIFT - 3);
    return kwr_square_root(squared << 2 * KWR_VERTEX_SHIFT);
}

/* The vertex `part` / `whole` of the way from a to b, with halves rounded up. */
kwr_vertex kwr_vertex_between(kwr_vertex a, kwr_vertex b, int64_t part, int64_t whole);
/* Whether `vertex` is inside the circle through a, b and c, which turn left. */
bool kwr_in_circle(kwr_vertex a, kwr_vertex b, kwr_vertex c, kwr_vertex vertex);
/* Its place along a Z-order curve, on which near vertices are mostly near. */
int64_t kwr_vertex_order(kwr_vertex vertex);

typedef KWR_ARRAY(kwr_vertex) kwr_vertices;

/* Puts them in that order, each once. */
kwr_status kwr_vertices_sort(kwr_engine *engine, kwr_vertices *vertices);

/* Segments in any order that form closed loops. Each loop adds 1 to the depth of what is on its
 * left and takes 1 from what is on its right. Ground with a positive depth is solid. */
typedef struct kwr_loop_segment {
    kwr_vertex from, to;
} kwr_loop_segment;
typedef KWR_ARRAY(kwr_loop_segment) kwr_loops;

kwr_status kwr_loops_add(kwr_engine *engine, kwr_loops *loops, kwr_vertex from, kwr_vertex to);
kwr_status kwr_loops_add_polygon(kwr_engine *engine, kwr_loops *loops, const kwr_vertex *corners,
                                 uint32_t count, bool backwards);
/* Adds its corners to `vertices`, and sorts those. */
kwr_status kwr_loops_corners(kwr_engine *engine, const kwr_loops *loops, kwr_vertices *vertices);

/* Bits. Both bend segments by a unit or two. */
enum {
    KWR_WELD = 1, /* Closes the cracks that rounding opened between loops that touch. */
    KWR_SNAP = 2  /* Then splits segments until they meet only at their ends. */
};
kwr_status kwr_loops_untangle(kwr_engine *engine, kwr_loops *loops, unsigned how);

#endif

/* A floor is the open ground of a triangulation, ready to be searched. A wall is an edge of an open
 * triangle with a solid one on its right. */
#ifndef KWR_LOGIC_PATHS_FLOOR_H
#define KWR_LOGIC_PATHS_FLOOR_H

#include "logic/geometry/triangles.h"

/* Where the open ground spans more than half a turn: the only places where a shortest path turns.
 */
typedef struct kwr_corner {
    kwr_vertex at, before, after;
    uint32_t wall_in, wall_out;
    /* For the search whose number is `search`. */
    uint32_t search, parent, heap_place;
    int64_t walked, estimate;
} kwr_corner;

/* What a search needs of the triangle beyond an edge. */
typedef struct kwr_floor_view {
    kwr_vertex apex;
    uint32_t corner;      /* At the apex, or KWR_NO_EDGE. */
    uint32_t right, left; /* Its other two edges; KWR_NO_EDGE for a wall. */
    bool holds_goal;
} kwr_floor_view;

/* The directions from `right` to `left`, through an edge. */
typedef struct kwr_cone {
    kwr_vertex right, left;
    uint32_t edge;
} kwr_cone;

typedef struct kwr_floor {
    kwr_triangles mesh;
    uint32_t *regions; /* For each triangle: 0 if solid, and the same for all that are connected. */
    kwr_floor_view *views;         /* By the edge on the near side. */
    KWR_ARRAY(kwr_corner) corners; /* The first two stand for the start and the goal. */
    KWR_ARRAY(uint32_t) walls;
    /* Room for a search. */
    uint32_t *heap, *start_triangles, *goal_triangles;
    kwr_cone *cones;
    uint32_t search;
} kwr_floor;

enum { KWR_START_CORNER, KWR_GOAL_CORNER };

/* Free `out` even after a failure. */
kwr_status kwr_floor_build(kwr_engine *engine, kwr_loops *loops, int32_t outside, kwr_floor *out);
void kwr_floor_free(kwr_engine *engine, kwr_floor *floor);

static inline bool kwr_is_wall(const kwr_floor *floor, uint32_t edge) {
    return !floor->regions[floor->mesh.edges[edge].twin / 3];
}

uint32_t kwr_next_wall(const kwr_floor *floor, uint32_t wall);
/* Lists the open triangles that hold a vertex, also on their edges, and gives their number. */
uint32_t kwr_floor_locate(const kwr_floor *floor, kwr_vertex vertex, uint32_t *triangles);
/* The region that a vertex is in, or 0. */
uint32_t kwr_floor_region(kwr_floor *floor, kwr_vertex vertex);
/* Moves a vertex to the nearest wall of a region (0 is any), if there is one within `reach` units.
 */
bool kwr_floor_nearest(kwr_floor *floor, uint32_t region, int32_t reach, kwr_vertex *vertex);

/* Adds loops around the solid ground, grown by a radius, for an outside of depth 1. */
kwr_status kwr_floor_grow(kwr_engine *engine, const kwr_floor *floor, int32_t radius,
                          kwr_loops *out);

/* Finds the shortest path, which then runs from the start corner through each `parent` to the goal
 * corner, with no straight turns. */
bool kwr_floor_search(kwr_floor *floor, kwr_vertex start, kwr_vertex goal);

#endif

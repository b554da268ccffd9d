/* A navigation mesh: the open ground as triangles, ready to be searched.
 *
 * It is cut into square sectors, and each is triangulated by itself from the obstacles near it. So
 * a change costs only the sectors that it touches, and the mesh is the same whatever changes led to
 * it, as restoring a state needs. Two neighbours each take over the other's vertices on their
 * border. Their triangles therefore meet edge to edge, and a search does not notice the border. */
#ifndef KWR_LOGIC_PATHS_NAVMESH_H
#define KWR_LOGIC_PATHS_NAVMESH_H

#include "logic/geometry/triangles.h"

/* An edge of an open triangle, with all that a search needs when it comes in through it. It has its
 * triangle on the left. A wall is an edge with no twin. */
typedef struct kwr_nav_edge {
    kwr_vertex apex;
    struct kwr_nav_corner *corner;     /* At the apex, or NULL. */
    struct kwr_nav_edge *right, *left; /* The twins of the other two edges. */
    uint8_t index;                     /* In its triangle, whose edges follow each other. */
    bool holds_goal;
} kwr_nav_edge;

static inline kwr_nav_edge *kwr_nav_next(kwr_nav_edge *edge) {
    return edge->index == 2 ? edge - 2 : edge + 1;
}

static inline kwr_nav_edge *kwr_nav_prior(kwr_nav_edge *edge) {
    return edge->index ? edge - 1 : edge + 2;
}

static inline kwr_nav_edge *kwr_nav_twin(kwr_nav_edge *edge) { return kwr_nav_prior(edge)->right; }
static inline kwr_vertex kwr_nav_start(kwr_nav_edge *edge) { return kwr_nav_next(edge)->apex; }
static inline kwr_vertex kwr_nav_end(kwr_nav_edge *edge) { return kwr_nav_prior(edge)->apex; }

static inline void kwr_nav_set_twin(kwr_nav_edge *edge, kwr_nav_edge *twin) {
    kwr_nav_prior(edge)->right = kwr_nav_next(edge)->left = twin;
}

/* The end of a wall. Where the open ground spans more than half a turn there, edges point to it:
 * those are the only places where a shortest path turns. */
typedef struct kwr_nav_corner {
    kwr_vertex at, before, after;
    kwr_nav_edge *wall_in, *wall_out;
    /* For the search whose number is `search`. */
    uint32_t search, heap_place;
    struct kwr_nav_corner *parent;
    int64_t walked, estimate;
} kwr_nav_corner;

/* The directions from `right` to `left`, in through an edge. */
typedef struct kwr_cone {
    kwr_vertex right, left;
    kwr_nav_edge *edge;
} kwr_cone;

typedef struct kwr_square {
    kwr_vertex low, high;
} kwr_square;

/* Sides are numbered so that side ^ 1 is the opposite one, and side / 2 the axis across it. */
enum { KWR_SECTOR_SIDES = 4 };

typedef struct kwr_sector {
    kwr_square square;
    kwr_loops loops;                        /* Cut to the square, with the square itself. */
    kwr_vertices borders[KWR_SECTOR_SIDES]; /* Their vertices on each side, in order. */
    bool changed;                           /* The loops have, since it was triangulated. */
    bool relinked;

    uint64_t triangulated_for; /* A hash of its neighbours' borders. */
    kwr_triangles triangles;
    kwr_nav_edge *edges; /* For each edge of those; only the open ones are used. */
    uint32_t *parts;     /* For each triangle: 0 if solid, and the same for all that are joined. */
    uint32_t part_count, first_part, open_count;
    KWR_ARRAY(kwr_nav_corner) corners;             /* For each wall, and each edge on a border. */
    KWR_ARRAY(uint32_t) portals[KWR_SECTOR_SIDES]; /* The edges on each side, in order. */
} kwr_sector;

typedef struct kwr_located {
    kwr_nav_edge *triangle; /* Its first edge. */
    uint32_t region;
} kwr_located;

typedef struct kwr_navmesh {
    kwr_vertex low;
    int32_t side, columns, rows;
    kwr_sector *sectors;
    KWR_ARRAY(uint32_t) regions; /* For each part of each sector, from 1: the same if joined. */

    /* Room for a search. */
    kwr_nav_corner start, goal;
    KWR_ARRAY(kwr_nav_corner *) heap;
    KWR_ARRAY(kwr_located) start_triangles, goal_triangles;
    KWR_ARRAY(kwr_cone) cones;
    uint32_t search;
} kwr_navmesh;

/* Makes empty sectors over an area, none smaller than `least_side`. Free it even after a failure.
 */
kwr_status kwr_navmesh_open(kwr_engine *engine, kwr_navmesh *navmesh, kwr_square area,
                            int32_t least_side);
void kwr_navmesh_free(kwr_engine *engine, kwr_navmesh *navmesh);
/* Triangulates and joins what has changed. `outside` is the depth beyond all loops. After a failure
 * it can only be freed. */
kwr_status kwr_navmesh_update(kwr_engine *engine, kwr_navmesh *navmesh, int32_t outside);

static inline uint32_t kwr_sector_count(const kwr_navmesh *navmesh) {
    return (uint32_t)(navmesh->columns * navmesh->rows);
}

static inline bool kwr_square_has(kwr_square square, kwr_vertex at) {
    return at.x >= square.low.x && at.x <= square.high.x && at.y >= square.low.y &&
           at.y <= square.high.y;
}

static inline kwr_square kwr_square_grown(kwr_square square, int32_t by) {
    return (kwr_square){{square.low.x - by, square.low.y - by},
                        {square.high.x + by, square.high.y + by}};
}

bool kwr_navmesh_on_border(const kwr_navmesh *navmesh, kwr_vertex at);
/* Lists the open triangles that hold a vertex, also on their edges, and gives their number. */
uint32_t kwr_navmesh_locate(const kwr_navmesh *navmesh, kwr_vertex at, kwr_located *out);
/* The region that a vertex is in, or 0. */
uint32_t kwr_navmesh_region(kwr_navmesh *navmesh, kwr_vertex at);
/* Moves a vertex to the nearest wall of a region (0 is any), if there is one within `reach`. */
bool kwr_navmesh_nearest(kwr_navmesh *navmesh, uint32_t region, int32_t reach, kwr_vertex *at);

/* Finds the shortest path, which then runs from navmesh->start through each `parent` to
 * navmesh->goal, with no straight turns. */
bool kwr_navmesh_search(kwr_navmesh *navmesh, kwr_vertex start, kwr_vertex goal);

/* Sectors. */

/* Replaces `out` with untangled loops that have the same depths within a square, and the square
 * itself, which adds 1 to the depth outside. */
kwr_status kwr_loops_cut(kwr_engine *engine, const kwr_loops *loops, kwr_square square,
                         kwr_loops *out);
/* Gives a sector new loops, which may reach beyond it. */
kwr_status kwr_sector_set(kwr_engine *engine, kwr_sector *sector, const kwr_loops *loops);
/* `across` has the neighbour's border for each side, or NULL. */
kwr_status kwr_sector_triangulate(kwr_engine *engine, kwr_sector *sector, int32_t outside,
                                  const kwr_vertices *const across[KWR_SECTOR_SIDES]);
void kwr_sector_free(kwr_engine *engine, kwr_sector *sector);

/* Adds loops around the solid ground, grown by a radius, for an outside of depth 1. */
kwr_status kwr_loops_grow(kwr_engine *engine, const kwr_triangles *ground, int32_t radius,
                          kwr_loops *out);

#endif

/* A triangulation of the plane in which every segment of some loops is an edge. */
#ifndef KWR_LOGIC_PATHS_TRIANGLES_H
#define KWR_LOGIC_PATHS_TRIANGLES_H

#include "logic/paths/plane.h"

#define KWR_NO_EDGE UINT32_MAX

/* Triangle t has the edges 3t to 3t + 2, and lies on their left. */
typedef struct kwr_edge {
    uint32_t from; /* A spot. */
    uint32_t twin; /* The same edge the other way, in the next triangle. */
    int32_t rise;  /* Of the depth, from that triangle to this. */
} kwr_edge;

typedef struct kwr_triangles {
    kwr_spots spots; /* The last four are a frame around the rest. */
    kwr_edge *edges;
    int32_t *depths; /* Of each triangle: see kwr_loops. */
    uint32_t edge_count;
} kwr_triangles;

/* Untangles the loops first. `outside` is the depth far away. Free `out` even after a failure. */
kwr_status kwr_triangulate(kwr_engine *engine, kwr_loops *loops, int32_t outside,
                           kwr_triangles *out);
void kwr_triangles_free(kwr_engine *engine, kwr_triangles *mesh);

static inline uint32_t kwr_next_edge(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
static inline uint32_t kwr_prior_edge(uint32_t edge) { return edge % 3 ? edge - 1 : edge + 2; }

static inline kwr_spot kwr_edge_start(const kwr_triangles *mesh, uint32_t edge) {
    return mesh->spots.items[mesh->edges[edge].from];
}

static inline kwr_spot kwr_edge_end(const kwr_triangles *mesh, uint32_t edge) {
    return kwr_edge_start(mesh, kwr_next_edge(edge));
}

static inline int64_t kwr_edge_side(const kwr_triangles *mesh, uint32_t edge, kwr_spot spot) {
    return kwr_side(kwr_edge_start(mesh, edge), kwr_edge_end(mesh, edge), spot);
}

/* Walks from an edge to the first edge of a triangle that holds the spot, or out of the frame to
 * KWR_NO_EDGE. */
uint32_t kwr_triangles_locate(const kwr_triangles *mesh, uint32_t edge, kwr_spot spot);

#endif

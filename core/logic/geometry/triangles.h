/* A triangulation of the plane in which every segment of some loops is an edge. */
#ifndef KWR_LOGIC_GEOMETRY_TRIANGLES_H
#define KWR_LOGIC_GEOMETRY_TRIANGLES_H

#include "logic/geometry/vertex.h"

#define KWR_NO_EDGE UINT32_MAX

/* Triangle t has the edges 3t to 3t + 2, and lies on their left. */
typedef struct kwr_half_edge {
    uint32_t from; /* A vertex. */
    uint32_t twin; /* The same edge the other way, in the next triangle. */
    int32_t rise;  /* Of the depth, from that triangle to this. */
} kwr_half_edge;

typedef struct kwr_triangles {
    kwr_vertices vertices; /* The last four are a frame around the rest. */
    kwr_half_edge *edges;
    int32_t *depths; /* Of each triangle: see kwr_loops. */
    uint32_t edge_count;
} kwr_triangles;

/* Of untangled loops. `outside` is the depth far away. Free `out` even after a failure. */
kwr_status kwr_triangulate(kwr_engine *engine, const kwr_loops *loops, int32_t outside,
                           kwr_triangles *out);
void kwr_triangles_free(kwr_engine *engine, kwr_triangles *mesh);

static inline uint32_t kwr_next_edge(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
static inline uint32_t kwr_prior_edge(uint32_t edge) { return edge % 3 ? edge - 1 : edge + 2; }

static inline kwr_vertex kwr_edge_start(const kwr_triangles *mesh, uint32_t edge) {
    return mesh->vertices.items[mesh->edges[edge].from];
}

static inline kwr_vertex kwr_edge_end(const kwr_triangles *mesh, uint32_t edge) {
    return kwr_edge_start(mesh, kwr_next_edge(edge));
}

static inline int64_t kwr_edge_side(const kwr_triangles *mesh, uint32_t edge, kwr_vertex vertex) {
    return kwr_orient(kwr_edge_start(mesh, edge), kwr_edge_end(mesh, edge), vertex);
}

/* Walks from an edge to the first edge of a triangle that holds the vertex, or out of the frame to
 * KWR_NO_EDGE. */
uint32_t kwr_triangles_locate(const kwr_triangles *mesh, uint32_t edge, kwr_vertex vertex);

/* 1 if a polygon has its inside on the left, -1 if on the right, and 0 if it has none. Fails with
 * KWR_ERR_ARGUMENT if it crosses itself. */
kwr_status kwr_polygon_winding(kwr_engine *engine, const kwr_vertex *corners, uint32_t count,
                               int32_t *out);

#endif

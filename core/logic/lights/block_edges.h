/* Most lights have nothing around them but whole cells of one grid. Those are read into a bit for
 * each cell, from which the sides that cast shadows follow with no search, already joined. */
#ifndef KWR_LOGIC_LIGHTS_BLOCK_EDGES_H
#define KWR_LOGIC_LIGHTS_BLOCK_EDGES_H

#include "logic/walls/walls.h"
#include "scene/lights/light.h"

enum { KWR_BLOCK_GRID_SIDE = 31 };

typedef struct kwr_block_grid {
    kwr_point corner; /* In the world. */
    kwr_vec cell;
    int32_t rows;
    uint32_t solid[KWR_BLOCK_GRID_SIDE + 2]; /* By row plus 1, between two empty ones. */
} kwr_block_grid;

/* False if the area holds any other kind of wall, or its cells are too many or too large. */
bool kwr_read_blocks(kwr_walls *walls, kwr_corners area, kwr_block_grid *out);
kwr_status kwr_add_block_edges(kwr_engine *engine, const kwr_block_grid *grid, kwr_point center,
                               kwr_fixed radius, kwr_shadow_edges *out);

/* Whether the box around an edge reaches into the light's circle. */
static inline bool kwr_edge_may_be_within(kwr_shadow_edge edge, kwr_fixed radius) {
    const int32_t x =
        kwr_clamp(0, kwr_min(edge.from.x, edge.to.x), kwr_max(edge.from.x, edge.to.x));
    const int32_t y =
        kwr_clamp(0, kwr_min(edge.from.y, edge.to.y), kwr_max(edge.from.y, edge.to.y));
    return (int64_t)x * x + (int64_t)y * y < (int64_t)radius * radius;
}

/* False when out of memory. */
static inline bool kwr_add_shadow_edge(kwr_engine *engine, kwr_shadow_edges *to,
                                       kwr_shadow_edge edge) {
    if (!KWR_RESERVE(engine, to->list, 1)) return false;
    to->list.items[to->list.count++] = edge;
    return true;
}

#endif

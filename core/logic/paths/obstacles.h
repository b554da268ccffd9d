/* From shapes and cells in the world to the loops of a mesh. */
#ifndef KWR_LOGIC_PATHS_OBSTACLES_H
#define KWR_LOGIC_PATHS_OBSTACLES_H

#include "logic/geometry/vertex.h"
#include "logic/paths/surfaces.h"

/* How far from a mesh's origin its loops may be, which leaves room to grow them. */
#define KWR_LOOP_REACH (KWR_VERTEX_MAX - KWR_VERTEX_MAX / 8)

static inline bool kwr_vertex_in_reach(kwr_vertex vertex) {
    return kwr_within(vertex.x, KWR_LOOP_REACH) && kwr_within(vertex.y, KWR_LOOP_REACH);
}

/* Sums to zero over segments that form closed loops. */
static inline uint64_t kwr_segment_balance(kwr_loop_segment segment) {
    return kwr_mix((uint64_t)kwr_vertex_order(segment.from)) -
           kwr_mix((uint64_t)kwr_vertex_order(segment.to));
}

/* Both add 1 to the depth: of what the descriptor's obstacles and objects cover, and of the walls
 * that touch an area of the world. */
kwr_status kwr_loops_add_obstacles(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                                   const kwr_mesh_desc *desc);
kwr_status kwr_loops_add_walls(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                               kwr_walls *walls, kwr_corners area);
/* Both take 1 from it: in a box, and in the open ones among some cells of a grid. */
kwr_status kwr_loops_open_box(kwr_engine *engine, kwr_loops *loops, kwr_point origin, kwr_box box);
kwr_status kwr_loops_open_cells(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                                const kwr_cost_grid *grid, const kwr_tile_layer *layer,
                                kwr_rect cells);

#endif

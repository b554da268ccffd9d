/* Grows the solid ground by sliding a 16-sided pen, which holds the agent's circle, along each
 * wall. The loops that this leaves in hollow corners are all on solid ground. */
#include "logic/paths/navmesh.h"

enum { PEN_SIDES = 16 };

typedef struct growth {
    kwr_engine *engine;
    const kwr_triangles *ground;
    kwr_loops *out;
    kwr_vertex pen[PEN_SIDES]; /* Turning left. */
} growth;

static void shape_pen(kwr_vertex pen[PEN_SIDES], int32_t radius) {
    /* The corners of the first quarter, for a circle of radius 2^24. */
    static const kwr_vertex quarter[4] = {
        {16777216, 3337196}, {14223037, 9503529}, {9503529, 14223037}, {3337196, 16777216}};
    for (int i = 0; i < 4; i++)
        pen[i] = (kwr_vertex){(int32_t)-kwr_scale(-radius, quarter[i].x, 24),
                              (int32_t)-kwr_scale(-radius, quarter[i].y, 24)};
    for (int i = 4; i < PEN_SIDES; i++) pen[i] = (kwr_vertex){-pen[i - 4].y, pen[i - 4].x};
}

/* The pen's corner that is farthest left of a direction. Of two, the one in front or behind. */
static int leftmost(const growth *grow, kwr_vertex along, bool in_front) {
    int best = 0;
    for (int i = 1; i < PEN_SIDES; i++) {
        kwr_vertex gain = kwr_vertex_minus(grow->pen[i], grow->pen[best]);
        int64_t left = kwr_cross(along, gain);
        if (left > 0 || (!left && (kwr_dot(along, gain) > 0) == in_front)) best = i;
    }
    return best;
}

/* Walls have the solid ground on their right, and loops on their left. */
static kwr_status trace(growth *grow, kwr_vertex from, kwr_vertex to) {
    return kwr_loops_add(grow->engine, grow->out, to, from);
}

static kwr_status trace_turn(growth *grow, kwr_vertex at, kwr_vertex in, kwr_vertex out) {
    int from = leftmost(grow, in, true), to = leftmost(grow, out, false);
    if (kwr_cross(in, out) > 0 && from != to) {
        KWR_TRY(trace(grow, kwr_vertex_plus(at, grow->pen[from]), at));
        return trace(grow, at, kwr_vertex_plus(at, grow->pen[to]));
    }

    while (from != to) {
        kwr_vertex last = kwr_vertex_plus(at, grow->pen[from]);
        from = (from + PEN_SIDES - 1) % PEN_SIDES;
        KWR_TRY(trace(grow, last, kwr_vertex_plus(at, grow->pen[from])));
    }
    return KWR_OK;
}

static kwr_vertex direction_of(const kwr_triangles *mesh, uint32_t wall) {
    return kwr_vertex_minus(kwr_edge_end(mesh, wall), kwr_edge_start(mesh, wall));
}

static bool is_wall(const kwr_triangles *mesh, uint32_t edge) {
    return mesh->depths[edge / 3] <= 0 && mesh->depths[mesh->edges[edge].twin / 3] > 0;
}

static uint32_t next_wall(const kwr_triangles *mesh, uint32_t wall) {
    uint32_t edge = kwr_next_edge(wall);
    while (!is_wall(mesh, edge)) edge = kwr_next_edge(mesh->edges[edge].twin);
    return edge;
}

/* If a wall ends in a turn, traces that and the straight run of walls after it. */
static kwr_status trace_after(growth *grow, uint32_t wall) {
    const kwr_triangles *mesh = grow->ground;
    uint32_t next = next_wall(mesh, wall);
    kwr_vertex in = direction_of(mesh, wall), out = direction_of(mesh, next);
    if (!kwr_cross(in, out)) return KWR_OK;

    kwr_vertex start = kwr_edge_start(mesh, next);
    while (!kwr_cross(out, direction_of(mesh, next))) next = next_wall(mesh, next);
    KWR_TRY(trace_turn(grow, start, in, out));
    return trace(grow, kwr_vertex_plus(start, grow->pen[leftmost(grow, out, false)]),
                 kwr_vertex_plus(kwr_edge_start(mesh, next), grow->pen[leftmost(grow, out, true)]));
}

kwr_status kwr_loops_grow(kwr_engine *engine, const kwr_triangles *ground, int32_t radius,
                          kwr_loops *out) {
    growth grow = {.engine = engine, .ground = ground, .out = out};
    shape_pen(grow.pen, radius);
    for (uint32_t edge = 0; edge < ground->edge_count; edge++)
        if (is_wall(ground, edge)) KWR_TRY(trace_after(&grow, edge));
    return KWR_OK;
}

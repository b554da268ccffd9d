/* Snap rounding. Crossings are rounded to vertices, and every segment is bent through each corner
 * or crossing whose unit square it touches. The pieces then never cross, in exact arithmetic. */
#include "base/sort.h"
#include "logic/geometry/vertex.h"

#include <kawara/paths.h>

typedef struct bounds {
    kwr_vertex low, high;
} bounds;

/* A binary tree of bounds: node 1 is the root, and item i is node `leaves` + i. */
typedef struct tree {
    bounds *nodes;
    uint32_t leaves;
} tree;

static bounds around(kwr_vertex a, kwr_vertex b, int32_t margin) {
    return (bounds){{kwr_min(a.x, b.x) - margin, kwr_min(a.y, b.y) - margin},
                    {kwr_max(a.x, b.x) + margin, kwr_max(a.y, b.y) + margin}};
}

/* The caller sets the first `count` leaves, and then calls close_tree. */
static bool open_tree(kwr_engine *engine, tree *index, uint32_t count) {
    for (index->leaves = 1; index->leaves < count;) index->leaves *= 2;
    index->nodes = kwr_alloc(engine, index->leaves, 2 * sizeof *index->nodes);
    for (uint32_t i = count; index->nodes && i < index->leaves; i++)
        index->nodes[index->leaves + i] = (bounds){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    return index->nodes;
}

static void close_tree(tree *index) {
    for (uint32_t node = index->leaves - 1; node; node--) {
        bounds a = index->nodes[2 * node], b = index->nodes[2 * node + 1];
        index->nodes[node] = (bounds){{kwr_min(a.low.x, b.low.x), kwr_min(a.low.y, b.low.y)},
                                      {kwr_max(a.high.x, b.high.x), kwr_max(a.high.y, b.high.y)}};
    }
}

/* Finds the next item that touches `area`. `cursor` starts at 1. */
static bool next_item(const tree *index, bounds area, uint32_t *cursor, uint32_t *item) {
    for (uint32_t node = *cursor; node;) {
        const bounds *own = &index->nodes[node];
        bool touches = own->low.x <= area.high.x && own->high.x >= area.low.x &&
                       own->low.y <= area.high.y && own->high.y >= area.low.y;
        if (touches && node < index->leaves) {
            node *= 2;
            continue;
        }
        *item = node - index->leaves;
        while (node & 1) node /= 2;
        node += node != 0;
        *cursor = node;
        if (touches) return true;
    }
    return false;
}

typedef struct untangling {
    kwr_engine *engine;
    kwr_loops *loops, pieces;
    kwr_vertices vertices;
    tree index;
    KWR_ARRAY(kwr_keyed) order;
} untangling;

static kwr_status add_crossing(untangling *work, kwr_loop_segment a, kwr_loop_segment b) {
    int64_t before = kwr_orient(b.from, b.to, a.from), after = kwr_orient(b.from, b.to, a.to);
    if (!kwr_opposite(before, after) ||
        !kwr_opposite(kwr_orient(a.from, a.to, b.from), kwr_orient(a.from, a.to, b.to)))
        return KWR_OK;
    if (work->vertices.count >= KWR_MESH_MAX_POINTS)
        return kwr_fail(work->engine, KWR_ERR_LIMIT, "the obstacles have over %d crossings",
                        KWR_MESH_MAX_POINTS);
    if (!KWR_RESERVE(work->engine, work->vertices, 1)) return KWR_ERR_MEMORY;
    work->vertices.items[work->vertices.count++] =
        kwr_vertex_between(a.from, a.to, kwr_abs64(before), kwr_abs64(before - after));
    return KWR_OK;
}

static kwr_status find_crossings(untangling *work) {
    const kwr_loop_segment *segments = work->loops->items;
    uint32_t count = work->loops->count;
    work->order.count = 0;
    kwr_free(work->engine, work->index.nodes);
    if (!open_tree(work->engine, &work->index, count) ||
        !KWR_RESERVE(work->engine, work->order, 2 * count))
        return KWR_ERR_MEMORY;

    kwr_keyed *order = work->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (kwr_keyed){kwr_vertex_order(segments[i].from), i};
    kwr_sort_keyed(order, order + count, count);
    bounds *leaves = work->index.nodes + work->index.leaves;
    for (uint32_t i = 0; i < count; i++)
        leaves[i] = around(segments[order[i].index].from, segments[order[i].index].to, 0);
    close_tree(&work->index);

    for (uint32_t i = 0; i < count; i++)
        for (uint32_t cursor = 1, other; next_item(&work->index, leaves[i], &cursor, &other);) {
            if (other >= i) break;
            KWR_TRY(add_crossing(work, segments[order[i].index], segments[order[other].index]));
        }
    return KWR_OK;
}

/* Whether a line passes through the unit square around `offset`, which of its corners has only the
 * lowest: those are the points that round to it. */
static bool touches_square(kwr_vertex along, kwr_vertex offset) {
    int64_t away = 2 * kwr_cross(along, offset);
    return kwr_abs64(away) < kwr_abs64(along.x) + kwr_abs64(along.y) ||
           away == (int64_t)along.x - along.y;
}

/* Whether a corner may have been on the line before all three points were rounded. */
static bool nearly_touches(kwr_vertex along, kwr_vertex offset) {
    return 4 * kwr_abs64(kwr_cross(along, offset)) <= 5 * (kwr_abs64(along.x) + kwr_abs64(along.y));
}

static kwr_status bend_segment(untangling *work, kwr_loop_segment segment, bool weld) {
    kwr_vertex along = kwr_vertex_minus(segment.to, segment.from);
    bounds area = around(segment.from, segment.to, weld);
    work->order.count = 0;
    for (uint32_t cursor = 1, item; next_item(&work->index, area, &cursor, &item);) {
        kwr_vertex offset = kwr_vertex_minus(work->vertices.items[item], segment.from);
        int64_t progress = kwr_dot(along, offset);
        if (progress <= 0 || progress >= kwr_dot(along, along)) continue;
        if (!(weld ? nearly_touches(along, offset) : touches_square(along, offset))) continue;
        if (!KWR_RESERVE(work->engine, work->order, work->order.count + 2)) return KWR_ERR_MEMORY;
        work->order.items[work->order.count++] = (kwr_keyed){progress, item};
    }

    uint32_t count = work->order.count;
    if (count) kwr_sort_keyed(work->order.items, work->order.items + count, count);
    for (uint32_t i = 0; i < count; i++) {
        kwr_vertex stop = work->vertices.items[work->order.items[i].index];
        KWR_TRY(kwr_loops_add(work->engine, &work->pieces, segment.from, stop));
        segment.from = stop;
    }
    return kwr_loops_add(work->engine, &work->pieces, segment.from, segment.to);
}

static kwr_status bend_segments(untangling *work, bool weld) {
    /* What is welded may be only a part of the loops, in which not every end is also a start. */
    if (weld && !KWR_RESERVE(work->engine, work->vertices, work->loops->count))
        return KWR_ERR_MEMORY;
    for (uint32_t i = 0; weld && i < work->loops->count; i++)
        work->vertices.items[work->vertices.count++] = work->loops->items[i].to;
    KWR_TRY(kwr_loops_corners(work->engine, work->loops, &work->vertices));

    kwr_free(work->engine, work->index.nodes);
    if (!open_tree(work->engine, &work->index, work->vertices.count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < work->vertices.count; i++)
        work->index.nodes[work->index.leaves + i] =
            (bounds){work->vertices.items[i], work->vertices.items[i]};
    close_tree(&work->index);

    for (uint32_t i = 0; i < work->loops->count; i++)
        KWR_TRY(bend_segment(work, work->loops->items[i], weld));
    kwr_loops old = *work->loops;
    *work->loops = work->pieces;
    work->pieces = old;
    work->pieces.count = work->vertices.count = 0;
    return KWR_OK;
}

kwr_status kwr_loops_untangle(kwr_engine *engine, kwr_loops *loops, unsigned how) {
    if (!loops->count) return KWR_OK;
    untangling work = {.engine = engine, .loops = loops};
    kwr_status status = how & KWR_WELD ? bend_segments(&work, true) : KWR_OK;
    if (status == KWR_OK && how & KWR_SNAP) status = find_crossings(&work);
    if (status == KWR_OK && how & KWR_SNAP) status = bend_segments(&work, false);

    kwr_free(engine, work.pieces.items);
    kwr_free(engine, work.vertices.items);
    kwr_free(engine, work.index.nodes);
    kwr_free(engine, work.order.items);
    return status;
}

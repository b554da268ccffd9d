/* One sector of a navigation mesh: its share of the loops, and the triangles made from that. */
#include "logic/geometry/box.h"
#include "logic/paths/navmesh.h"

/* Cutting. What lies outside the square is flattened onto its sides, which keeps every loop closed
 * and every depth inside as it was. */

/* The same either way round, so that two obstacles that share a side stay together. */
static kwr_vertex crossing(kwr_loop_segment segment, int axis, int32_t at) {
    bool forward = KWR_ON(segment.from, axis) < KWR_ON(segment.to, axis);
    kwr_vertex low = forward ? segment.from : segment.to,
               high = forward ? segment.to : segment.from;
    return kwr_vertex_between(low, high, (int64_t)at - KWR_ON(low, axis),
                              (int64_t)KWR_ON(high, axis) - KWR_ON(low, axis));
}

static kwr_status add_cut(kwr_engine *engine, kwr_loops *out, kwr_loop_segment segment,
                          kwr_square square, int axis) {
    if (axis > KWR_Y) return kwr_loops_add(engine, out, segment.from, segment.to);
    int32_t low = KWR_ON(square.low, axis), high = KWR_ON(square.high, axis);
    int32_t from = KWR_ON(segment.from, axis), to = KWR_ON(segment.to, axis);
    kwr_vertex stops[4] = {segment.from};
    int count = 1;
    for (int i = 0; i < 2; i++) {
        int32_t line = (from < to) == (i == 0) ? low : high;
        if (kwr_opposite((int64_t)from - line, (int64_t)to - line))
            stops[count++] = crossing(segment, axis, line);
    }
    stops[count++] = segment.to;

    for (int i = 0; i < count; i++)
        KWR_ON(stops[i], axis) = kwr_clamp(KWR_ON(stops[i], axis), low, high);
    for (int i = 1; i < count; i++)
        KWR_TRY(add_cut(engine, out, (kwr_loop_segment){stops[i - 1], stops[i]}, square, axis + 1));
    return KWR_OK;
}

static bool comes_near(kwr_loop_segment segment, kwr_square square) {
    return kwr_max(segment.from.x, segment.to.x) >= square.low.x &&
           kwr_min(segment.from.x, segment.to.x) <= square.high.x &&
           kwr_max(segment.from.y, segment.to.y) >= square.low.y &&
           kwr_min(segment.from.y, segment.to.y) <= square.high.y;
}

/* Cracks are welded before the cut, with what lies just beyond the border. One that ran along the
 * border would else be seen by neither side. */
static kwr_status cut_all(kwr_engine *engine, const kwr_loops *loops, kwr_square square,
                          kwr_loops *near, kwr_loops *out) {
    enum { WELD_REACH = 16 };
    for (uint32_t i = 0; i < loops->count; i++) {
        kwr_loop_segment segment = loops->items[i];
        KWR_TRY(comes_near(segment, kwr_square_grown(square, WELD_REACH))
                    ? kwr_loops_add(engine, near, segment.from, segment.to)
                    : add_cut(engine, out, segment, square, KWR_X));
    }
    KWR_TRY(kwr_loops_untangle(engine, near, KWR_WELD));
    for (uint32_t i = 0; i < near->count; i++)
        KWR_TRY(add_cut(engine, out, near->items[i], square, KWR_X));

    const kwr_vertex corners[4] = {
        square.low, {square.high.x, square.low.y}, square.high, {square.low.x, square.high.y}};
    KWR_TRY(kwr_loops_add_polygon(engine, out, corners, 4, true));
    return kwr_loops_untangle(engine, out, KWR_SNAP);
}

kwr_status kwr_loops_cut(kwr_engine *engine, const kwr_loops *loops, kwr_square square,
                         kwr_loops *out) {
    kwr_loops near = {0};
    out->count = 0;
    kwr_status status = cut_all(engine, loops, square, &near, out);
    kwr_free(engine, near.items);
    return status;
}

static bool is_on_side(kwr_square square, int side, kwr_vertex at) {
    return KWR_ON(at, side / 2) ==
           (side & 1 ? KWR_ON(square.high, side / 2) : KWR_ON(square.low, side / 2));
}

/* The side that both ends are on, or -1. */
static int side_of(kwr_square square, kwr_vertex from, kwr_vertex to) {
    for (int side = 0; side < KWR_SECTOR_SIDES; side++)
        if (is_on_side(square, side, from) && is_on_side(square, side, to)) return side;
    return -1;
}

kwr_status kwr_sector_set(kwr_engine *engine, kwr_sector *sector, const kwr_loops *loops) {
    KWR_TRY(kwr_loops_cut(engine, loops, sector->square, &sector->loops));
    sector->changed = true;

    for (int side = 0; side < KWR_SECTOR_SIDES; side++) {
        kwr_vertices *border = &sector->borders[side];
        border->count = 0;
        for (uint32_t i = 0; i < sector->loops.count; i++) {
            if (!is_on_side(sector->square, side, sector->loops.items[i].from)) continue;
            if (!KWR_RESERVE(engine, *border, 1)) return KWR_ERR_MEMORY;
            border->items[border->count++] = sector->loops.items[i].from;
        }
        KWR_TRY(kwr_vertices_sort(engine, border)); /* Along a side, that is by rising place. */
    }
    return KWR_OK;
}

/* Triangulating. */

/* Splits a segment that lies along a side at the neighbour's vertices. */
static kwr_status add_split(kwr_engine *engine, kwr_loops *out, kwr_loop_segment segment, int along,
                            const kwr_vertices *stops) {
    int32_t from = KWR_ON(segment.from, along), to = KWR_ON(segment.to, along);
    for (uint32_t i = 0; i < stops->count; i++) {
        kwr_vertex stop = stops->items[from < to ? i : stops->count - 1 - i];
        if (!kwr_opposite(from - KWR_ON(stop, along), to - KWR_ON(stop, along))) continue;
        KWR_TRY(kwr_loops_add(engine, out, segment.from, stop));
        segment.from = stop;
    }
    return kwr_loops_add(engine, out, segment.from, segment.to);
}

static kwr_status make_triangles(kwr_engine *engine, kwr_sector *sector, int32_t outside,
                                 const kwr_vertices *const across[KWR_SECTOR_SIDES]) {
    kwr_loops split = {0};
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; status == KWR_OK && i < sector->loops.count; i++) {
        kwr_loop_segment segment = sector->loops.items[i];
        int side = side_of(sector->square, segment.from, segment.to);
        status = side >= 0 && across[side]
                     ? add_split(engine, &split, segment, !(side / 2), across[side])
                     : kwr_loops_add(engine, &split, segment.from, segment.to);
    }
    if (status == KWR_OK) status = kwr_triangulate(engine, &split, outside + 1, &sector->triangles);
    kwr_free(engine, split.items);
    return status;
}

/* `stack` has room for every triangle. */
static void fill_part(kwr_sector *sector, uint32_t seed, uint32_t *stack) {
    const kwr_triangles *mesh = &sector->triangles;
    uint32_t count = 0;
    stack[count++] = seed;
    sector->parts[seed] = ++sector->part_count;
    for (; count; sector->open_count++) {
        const kwr_half_edge *edges = &mesh->edges[3 * stack[--count]];
        for (int i = 0; i < 3; i++) {
            uint32_t next = edges[i].twin / 3;
            if (mesh->depths[next] > 0 || sector->parts[next]) continue;
            sector->parts[next] = sector->part_count;
            stack[count++] = next;
        }
    }
}

static kwr_status find_parts(kwr_engine *engine, kwr_sector *sector) {
    uint32_t triangles = sector->triangles.edge_count / 3;
    uint32_t *stack = kwr_alloc(engine, triangles, sizeof *stack);
    sector->parts = kwr_alloc(engine, triangles, sizeof *sector->parts);
    for (uint32_t i = 0; stack && sector->parts && i < triangles; i++)
        if (sector->triangles.depths[i] <= 0 && !sector->parts[i]) fill_part(sector, i, stack);
    kwr_free(engine, stack);
    return stack && sector->parts ? KWR_OK : KWR_ERR_MEMORY;
}

/* Edges along one side all run the same way, so their starts order them. */
static kwr_status add_portal(kwr_engine *engine, kwr_sector *sector, int side, uint32_t edge) {
    if (!KWR_RESERVE(engine, sector->portals[side], 1)) return KWR_ERR_MEMORY;
    uint32_t *portals = sector->portals[side].items, at = sector->portals[side].count++;
    int64_t order = kwr_vertex_order(kwr_edge_start(&sector->triangles, edge));
    for (; at && kwr_vertex_order(kwr_edge_start(&sector->triangles, portals[at - 1])) > order;
         at--)
        portals[at] = portals[at - 1];
    portals[at] = edge;
    return KWR_OK;
}

/* Those on a border are walls until the neighbour is joined to them. */
static kwr_status make_edges(kwr_engine *engine, kwr_sector *sector) {
    const kwr_triangles *mesh = &sector->triangles;
    sector->edges = kwr_alloc(engine, mesh->edge_count, sizeof *sector->edges);
    if (!sector->edges) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < mesh->edge_count; i++)
        sector->edges[i] =
            (kwr_nav_edge){kwr_edge_start(mesh, kwr_prior_edge(i)), .index = (uint8_t)(i % 3)};

    for (uint32_t i = 0; i < mesh->edge_count; i++) {
        uint32_t twin = mesh->edges[i].twin;
        if (!sector->parts[i / 3]) continue;
        if (sector->parts[twin / 3]) {
            kwr_nav_set_twin(&sector->edges[i], &sector->edges[twin]);
            continue;
        }

        if (!KWR_RESERVE(engine, sector->corners, 1)) return KWR_ERR_MEMORY;
        sector->corners.items[sector->corners.count++] = (kwr_nav_corner){
            kwr_edge_end(mesh, i), kwr_edge_start(mesh, i), .wall_in = &sector->edges[i]};
        int side = side_of(sector->square, kwr_edge_start(mesh, i), kwr_edge_end(mesh, i));
        if (side >= 0) KWR_TRY(add_portal(engine, sector, side, i));
    }
    return KWR_OK;
}

static void drop_triangles(kwr_engine *engine, kwr_sector *sector) {
    kwr_triangles_free(engine, &sector->triangles);
    kwr_free(engine, sector->edges);
    kwr_free(engine, sector->parts);
    sector->edges = NULL;
    sector->parts = NULL;
    sector->part_count = sector->open_count = sector->corners.count = 0;
    for (int side = 0; side < KWR_SECTOR_SIDES; side++) sector->portals[side].count = 0;
}

kwr_status kwr_sector_triangulate(kwr_engine *engine, kwr_sector *sector, int32_t outside,
                                  const kwr_vertices *const across[KWR_SECTOR_SIDES]) {
    drop_triangles(engine, sector);
    KWR_TRY(make_triangles(engine, sector, outside, across));
    KWR_TRY(find_parts(engine, sector));
    return make_edges(engine, sector);
}

void kwr_sector_free(kwr_engine *engine, kwr_sector *sector) {
    drop_triangles(engine, sector);
    kwr_free(engine, sector->loops.items);
    kwr_free(engine, sector->corners.items);
    for (int side = 0; side < KWR_SECTOR_SIDES; side++) {
        kwr_free(engine, sector->borders[side].items);
        kwr_free(engine, sector->portals[side].items);
    }
}

#include "logic/paths/navmesh.h"

static void fill_region(kwr_floor *floor, uint32_t seed) {
    uint32_t *stack = floor->start_triangles, count = 0;
    stack[count++] = seed;
    floor->regions[seed] = seed + 1;
    while (count) {
        const kwr_half_edge *edges = &floor->mesh.edges[3 * stack[--count]];
        for (int i = 0; i < 3; i++) {
            uint32_t next = edges[i].twin / 3;
            if (floor->mesh.depths[next] > 0 || floor->regions[next]) continue;
            floor->regions[next] = seed + 1;
            stack[count++] = next;
        }
    }
}

uint32_t kwr_next_wall(const kwr_floor *floor, uint32_t wall) {
    uint32_t edge = kwr_next_edge(wall);
    while (!kwr_is_wall(floor, edge)) edge = kwr_next_edge(floor->mesh.edges[edge].twin);
    return edge;
}

static uint32_t unless_wall(const kwr_floor *floor, uint32_t edge) {
    return kwr_is_wall(floor, edge) ? KWR_NO_EDGE : edge;
}

/* An open triangle is seen from all three sides, so that a search can also start in it. */
static void add_view(kwr_floor *floor, uint32_t edge) {
    floor->views[floor->mesh.edges[edge].twin] =
        (kwr_floor_view){.apex = kwr_edge_start(&floor->mesh, kwr_prior_edge(edge)),
                         .corner = KWR_NO_EDGE,
                         .right = unless_wall(floor, kwr_next_edge(edge)),
                         .left = unless_wall(floor, kwr_prior_edge(edge))};
}

static kwr_status add_corner_after(kwr_engine *engine, kwr_floor *floor, uint32_t wall) {
    const kwr_triangles *mesh = &floor->mesh;
    kwr_corner corner = {.at = kwr_edge_end(mesh, wall),
                         .before = kwr_edge_start(mesh, wall),
                         .wall_in = wall,
                         .wall_out = kwr_next_wall(floor, wall)};
    corner.after = kwr_edge_end(mesh, corner.wall_out);
    if (kwr_orient(corner.before, corner.at, corner.after) >= 0) return KWR_OK;
    if (!KWR_RESERVE(engine, floor->corners, 1)) return KWR_ERR_MEMORY;
    for (uint32_t edge = kwr_next_edge(wall);; edge = kwr_next_edge(mesh->edges[edge].twin)) {
        floor->views[mesh->edges[kwr_next_edge(edge)].twin].corner = floor->corners.count;
        if (edge == corner.wall_out) break;
    }
    floor->corners.items[floor->corners.count++] = corner;
    return KWR_OK;
}

static kwr_status find_walls(kwr_engine *engine, kwr_floor *floor) {
    for (uint32_t edge = 0; edge < floor->mesh.edge_count; edge++) {
        if (!floor->regions[edge / 3]) continue;
        add_view(floor, edge);
        if (!kwr_is_wall(floor, edge)) continue;
        if (!KWR_RESERVE(engine, floor->walls, 1)) return KWR_ERR_MEMORY;
        floor->walls.items[floor->walls.count++] = edge;
    }
    if (!KWR_RESERVE(engine, floor->corners, 2)) return KWR_ERR_MEMORY;
    while (floor->corners.count < 2) floor->corners.items[floor->corners.count++] = (kwr_corner){0};
    for (uint32_t i = 0; i < floor->walls.count; i++)
        KWR_TRY(add_corner_after(engine, floor, floor->walls.items[i]));
    return KWR_OK;
}

kwr_status kwr_floor_build(kwr_engine *engine, kwr_loops *loops, int32_t outside, kwr_floor *out) {
    KWR_TRY(kwr_loops_untangle(engine, loops, KWR_WELD | KWR_SNAP));
    KWR_TRY(kwr_triangulate(engine, loops, outside, &out->mesh));
    uint32_t triangles = out->mesh.edge_count / 3, open = 0;
    for (uint32_t i = 0; i < triangles; i++) open += out->mesh.depths[i] <= 0;
    out->regions = kwr_alloc(engine, triangles, sizeof *out->regions);
    out->views = kwr_alloc(engine, out->mesh.edge_count, sizeof *out->views);
    out->start_triangles = kwr_alloc(engine, open, sizeof *out->start_triangles);
    out->goal_triangles = kwr_alloc(engine, open, sizeof *out->goal_triangles);
    out->cones = kwr_alloc(engine, open, sizeof *out->cones);
    if (!out->regions || !out->views || !out->start_triangles || !out->goal_triangles ||
        !out->cones)
        return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < triangles; i++)
        if (out->mesh.depths[i] <= 0 && !out->regions[i]) fill_region(out, i);
    KWR_TRY(find_walls(engine, out));
    out->heap = kwr_alloc(engine, out->corners.count, sizeof *out->heap);
    return out->heap ? KWR_OK : KWR_ERR_MEMORY;
}

void kwr_floor_free(kwr_engine *engine, kwr_floor *floor) {
    kwr_triangles_free(engine, &floor->mesh);
    void *blocks[] = {floor->regions,        floor->views, floor->corners.items,
                      floor->walls.items,    floor->heap,  floor->start_triangles,
                      floor->goal_triangles, floor->cones};
    for (size_t i = 0; i < KWR_COUNT(blocks); i++) kwr_free(engine, blocks[i]);
    *floor = (kwr_floor){0};
}

static uint32_t list_if_open(const kwr_floor *floor, uint32_t edge, uint32_t *triangles,
                             uint32_t count) {
    if (edge != KWR_NO_EDGE && floor->regions[edge / 3]) triangles[count++] = edge / 3;
    return count;
}

uint32_t kwr_floor_locate(const kwr_floor *floor, kwr_vertex vertex, uint32_t *triangles) {
    const kwr_triangles *mesh = &floor->mesh;
    uint32_t first = kwr_triangles_locate(mesh, 0, vertex), count = 0;
    if (first == KWR_NO_EDGE) return 0;
    for (uint32_t start = first; start < first + 3; start++) {
        if (!kwr_same_vertex(kwr_edge_start(mesh, start), vertex)) continue;
        uint32_t edge = start;
        do {
            count = list_if_open(floor, edge, triangles, count);
            edge = mesh->edges[kwr_prior_edge(edge)].twin;
        } while (edge != start && edge != KWR_NO_EDGE);
        return count;
    }
    count = list_if_open(floor, first, triangles, count);
    for (uint32_t edge = first; edge < first + 3; edge++)
        if (!kwr_edge_side(mesh, edge, vertex))
            count = list_if_open(floor, mesh->edges[edge].twin, triangles, count);
    return count;
}

uint32_t kwr_floor_region(kwr_floor *floor, kwr_vertex vertex) {
    uint32_t *triangles = floor->goal_triangles;
    return kwr_floor_locate(floor, vertex, triangles) ? floor->regions[triangles[0]] : 0;
}

static kwr_vertex nearest_on(kwr_vertex a, kwr_vertex b, kwr_vertex vertex) {
    int64_t whole = kwr_squared_distance(a, b);
    int64_t part = kwr_dot(kwr_vertex_minus(b, a), kwr_vertex_minus(vertex, a));
    return part <= 0 ? a : part >= whole ? b : kwr_vertex_between(a, b, part, whole);
}

/* A rounded point of a wall may be just inside it. This finds an open one beside it, or, where the
 * ground is too thin for that, on the way to the wall's nearer end. */
static kwr_vertex open_vertex_near(kwr_floor *floor, uint32_t wall, kwr_vertex vertex) {
    static const kwr_vertex nudges[] = {{0, 0}, {1, 0},  {0, 1},  {-1, 0}, {0, -1},
                                        {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    kwr_vertex a = kwr_edge_start(&floor->mesh, wall), b = kwr_edge_end(&floor->mesh, wall);
    for (size_t i = 0; i < KWR_COUNT(nudges); i++) {
        kwr_vertex nudged = kwr_vertex_plus(vertex, nudges[i]);
        if (kwr_orient(a, b, nudged) >= 0 &&
            kwr_floor_region(floor, nudged) == floor->regions[wall / 3])
            return nudged;
    }
    return kwr_squared_distance(vertex, a) < kwr_squared_distance(vertex, b) ? a : b;
}

bool kwr_floor_nearest(kwr_floor *floor, uint32_t region, int32_t reach, kwr_vertex *vertex) {
    int64_t least = (int64_t)reach * reach;
    uint32_t best_wall = KWR_NO_EDGE;
    kwr_vertex best = *vertex;
    for (uint32_t i = 0; i < floor->walls.count; i++) {
        uint32_t wall = floor->walls.items[i];
        if (region && floor->regions[wall / 3] != region) continue;
        kwr_vertex a = kwr_edge_start(&floor->mesh, wall), b = kwr_edge_end(&floor->mesh, wall);
        kwr_vertex on_box = {kwr_clamp(vertex->x, kwr_min(a.x, b.x), kwr_max(a.x, b.x)),
                             kwr_clamp(vertex->y, kwr_min(a.y, b.y), kwr_max(a.y, b.y))};
        if (kwr_squared_distance(on_box, *vertex) >= least) continue;
        kwr_vertex on_wall = nearest_on(a, b, *vertex);
        if (kwr_squared_distance(on_wall, *vertex) >= least) continue;
        least = kwr_squared_distance(on_wall, *vertex);
        best_wall = wall;
        best = on_wall;
    }
    if (best_wall != KWR_NO_EDGE) *vertex = open_vertex_near(floor, best_wall, best);
    return best_wall != KWR_NO_EDGE;
}

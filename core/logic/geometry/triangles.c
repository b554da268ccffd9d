/* Vertices go in one by one, keeping the triangulation Delaunay. Each segment is then made an edge
 * by flipping those that cross it. */
#include "logic/geometry/triangles.h"

typedef struct builder {
    kwr_triangles *mesh;
    uint32_t *leaving; /* For each vertex, an edge that starts there. */
    uint32_t *pending; /* Room for `capacity`: a stack or a queue. */
    uint32_t capacity;
    uint32_t inner_count; /* Of the vertices, without the frame. */
} builder;

uint32_t kwr_triangles_locate(const kwr_triangles *mesh, uint32_t edge, kwr_vertex vertex) {
    /* A walk that always tried the edges in one order could go round in circles. */
    for (uint32_t noise = 1; edge != KWR_NO_EDGE;) {
        noise = noise * 1664525 + 1013904223;
        uint32_t first = edge - edge % 3, tried = 0;
        edge = first + (noise >> 16) % 3;
        for (; tried < 3 && kwr_edge_side(mesh, edge, vertex) >= 0; tried++)
            edge = kwr_next_edge(edge);
        if (tried == 3) return first;
        edge = mesh->edges[edge].twin;
    }
    return KWR_NO_EDGE;
}

static void put_edge(builder *build, uint32_t at, kwr_half_edge edge) {
    build->mesh->edges[at] = edge;
    if (edge.twin != KWR_NO_EDGE) build->mesh->edges[edge.twin].twin = at;
    build->leaving[edge.from] = at;
}

/* Replaces the edge with the other diagonal of its two triangles. */
static void flip(builder *build, uint32_t edge) {
    const kwr_half_edge *edges = build->mesh->edges;
    uint32_t twin = edges[edge].twin;
    kwr_half_edge next = edges[kwr_next_edge(edge)], prior = edges[kwr_prior_edge(edge)];
    kwr_half_edge twin_next = edges[kwr_next_edge(twin)], twin_prior = edges[kwr_prior_edge(twin)];
    put_edge(build, edge, (kwr_half_edge){twin_prior.from, twin, 0});
    put_edge(build, kwr_next_edge(edge), prior);
    put_edge(build, kwr_prior_edge(edge), twin_next);
    put_edge(build, twin, (kwr_half_edge){prior.from, edge, 0});
    put_edge(build, kwr_next_edge(twin), twin_prior);
    put_edge(build, kwr_prior_edge(twin), next);
}

static kwr_vertex apex_of(const kwr_triangles *mesh, uint32_t edge) {
    return kwr_edge_start(mesh, kwr_prior_edge(edge));
}

/* A vertex on an edge makes a flat triangle, which the first flip of that edge removes. */
static void insert_vertex(builder *build, uint32_t vertex) {
    kwr_triangles *mesh = build->mesh;
    uint32_t first = kwr_triangles_locate(mesh, mesh->edge_count - 1, mesh->vertices.items[vertex]);
    const kwr_half_edge old[3] = {mesh->edges[first], mesh->edges[first + 1],
                                  mesh->edges[first + 2]};
    const uint32_t parts[3] = {first, mesh->edge_count, mesh->edge_count + 3};
    uint32_t count = 0;
    mesh->edge_count += 6;
    for (int i = 0; i < 3; i++) {
        put_edge(build, parts[i], old[i]);
        put_edge(build, parts[i] + 1,
                 (kwr_half_edge){old[(i + 1) % 3].from, parts[(i + 1) % 3] + 2, 0});
        put_edge(build, parts[i] + 2, (kwr_half_edge){vertex, parts[(i + 2) % 3] + 1, 0});
        build->pending[count++] = parts[i];
    }

    /* Flip each edge around the new vertex whose far triangle has its apex in the circle. */
    while (count) {
        uint32_t edge = build->pending[--count], twin = mesh->edges[edge].twin;
        if (twin == KWR_NO_EDGE ||
            !kwr_in_circle(kwr_edge_start(mesh, edge), kwr_edge_end(mesh, edge),
                           mesh->vertices.items[vertex], apex_of(mesh, twin)))
            continue;
        flip(build, edge);
        build->pending[count++] = kwr_prior_edge(edge);
        build->pending[count++] = kwr_next_edge(twin);
    }
}

static void insert_frame(builder *build) {
    kwr_vertices *vertices = &build->mesh->vertices;
    kwr_vertex low = vertices->count ? vertices->items[0] : (kwr_vertex){0, 0}, high = low;
    for (uint32_t i = 0; i < vertices->count; i++) {
        kwr_vertex vertex = vertices->items[i];
        low = (kwr_vertex){kwr_min(low.x, vertex.x), kwr_min(low.y, vertex.y)};
        high = (kwr_vertex){kwr_max(high.x, vertex.x), kwr_max(high.y, vertex.y)};
    }

    uint32_t first = vertices->count;
    vertices->items[vertices->count++] = (kwr_vertex){low.x - 1, low.y - 1};
    vertices->items[vertices->count++] = (kwr_vertex){high.x + 1, low.y - 1};
    vertices->items[vertices->count++] = (kwr_vertex){high.x + 1, high.y + 1};
    vertices->items[vertices->count++] = (kwr_vertex){low.x - 1, high.y + 1};
    static const uint8_t corners[6] = {0, 1, 2, 2, 3, 0};
    for (uint32_t i = 0; i < 6; i++)
        put_edge(build, i,
                 (kwr_half_edge){first + corners[i], i % 3 == 2 ? 7 - i : KWR_NO_EDGE, 0});
    build->mesh->edge_count = 6;
}

/* In rounds from coarse to fine, which keeps both the walks and the flips short. */
static void insert_vertices(builder *build) {
    enum { COARSEST = 1 << 21, FINER = 8 };
    for (uint32_t stride = COARSEST; stride; stride /= FINER)
        for (uint32_t vertex = 0; vertex < build->inner_count; vertex += stride)
            if (stride == COARSEST || vertex % (stride * FINER)) insert_vertex(build, vertex);
}

/* The next edge to the left that starts at the same vertex. */
static uint32_t turn_left(const kwr_triangles *mesh, uint32_t edge) {
    return mesh->edges[kwr_prior_edge(edge)].twin;
}

/* Of the two between the vertices, one that starts inside the frame. */
static uint32_t edge_between(const builder *build, uint32_t a, uint32_t b) {
    if (a >= build->inner_count) return edge_between(build, b, a);
    uint32_t edge = build->leaving[a];
    while (build->mesh->edges[kwr_next_edge(edge)].from != b) edge = turn_left(build->mesh, edge);
    return edge;
}

/* Queues the ends of each edge that a segment crosses. Untangling leaves no vertex on its way. */
static uint32_t queue_crossed(builder *build, uint32_t from, uint32_t to) {
    const kwr_triangles *mesh = build->mesh;
    kwr_vertex a = mesh->vertices.items[from], b = mesh->vertices.items[to];
    uint32_t edge = build->leaving[from], count = 0;
    for (;; edge = turn_left(mesh, edge)) {
        if (mesh->edges[kwr_next_edge(edge)].from == to) return 0;
        if (kwr_orient(a, b, kwr_edge_end(mesh, edge)) < 0 &&
            kwr_orient(a, b, apex_of(mesh, edge)) > 0)
            break;
    }

    for (edge = kwr_next_edge(edge);;) {
        uint32_t twin = mesh->edges[edge].twin;
        build->pending[count++] = mesh->edges[edge].from;
        build->pending[count++] = mesh->edges[twin].from;
        if (mesh->edges[kwr_prior_edge(twin)].from == to) return count;
        edge =
            kwr_orient(a, b, apex_of(mesh, twin)) > 0 ? kwr_next_edge(twin) : kwr_prior_edge(twin);
    }
}

static uint32_t index_of(const builder *build, kwr_vertex vertex) {
    int64_t order = kwr_vertex_order(vertex);
    uint32_t low = 0;
    for (uint32_t high = build->inner_count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (kwr_vertex_order(build->mesh->vertices.items[middle]) < order) low = middle + 1;
        else high = middle;
    }
    return low;
}

static void insert_segment(builder *build, kwr_loop_segment segment) {
    kwr_triangles *mesh = build->mesh;
    uint32_t from = index_of(build, segment.from), to = index_of(build, segment.to);
    uint32_t *queue = build->pending;
    for (uint32_t head = 0, tail = queue_crossed(build, from, to); head != tail;) {
        uint32_t edge = edge_between(build, queue[head], queue[head + 1]);
        head = (head + 2) % build->capacity;
        kwr_vertex near = apex_of(mesh, edge), far = apex_of(mesh, mesh->edges[edge].twin);
        if (kwr_opposite(kwr_orient(near, far, kwr_edge_start(mesh, edge)),
                         kwr_orient(near, far, kwr_edge_end(mesh, edge)))) {
            flip(build, edge);
            if (!kwr_opposite(kwr_orient(segment.from, segment.to, near),
                              kwr_orient(segment.from, segment.to, far)))
                continue;
        }

        /* It still crosses, or cannot be flipped yet: its turn comes again. */
        queue[tail] = mesh->edges[edge].from;
        queue[tail + 1] = mesh->edges[kwr_next_edge(edge)].from;
        tail = (tail + 2) % build->capacity;
    }

    kwr_half_edge *edge = &mesh->edges[edge_between(build, from, to)];
    edge->rise++;
    mesh->edges[edge->twin].rise--;
}

static void find_depths(builder *build, int32_t outside) {
    kwr_triangles *mesh = build->mesh;
    for (uint32_t i = 0; i < mesh->edge_count / 3; i++) mesh->depths[i] = INT32_MIN;
    uint32_t count = 0;
    build->pending[count++] = build->leaving[build->inner_count] / 3;
    mesh->depths[build->pending[0]] = outside;
    while (count) {
        uint32_t triangle = build->pending[--count];
        for (uint32_t i = 0; i < 3; i++) {
            const kwr_half_edge *edge = &mesh->edges[3 * triangle + i];
            if (edge->twin == KWR_NO_EDGE || mesh->depths[edge->twin / 3] != INT32_MIN) continue;
            mesh->depths[edge->twin / 3] = mesh->depths[triangle] - edge->rise;
            build->pending[count++] = edge->twin / 3;
        }
    }
}

kwr_status kwr_triangulate(kwr_engine *engine, const kwr_loops *loops, int32_t outside,
                           kwr_triangles *out) {
    KWR_TRY(kwr_loops_corners(engine, loops, &out->vertices));
    uint32_t inner_count = out->vertices.count, triangles = 2 * inner_count + 2;
    if (!KWR_RESERVE(engine, out->vertices, 4)) return KWR_ERR_MEMORY;
    out->edges = kwr_alloc(engine, triangles, 3 * sizeof *out->edges);
    out->depths = kwr_alloc(engine, triangles, sizeof *out->depths);

    builder build = {out, .capacity = 2 * triangles, .inner_count = inner_count};
    build.leaving = kwr_alloc(engine, inner_count + 4, sizeof *build.leaving);
    build.pending = kwr_alloc(engine, build.capacity, sizeof *build.pending);
    bool allocated = out->edges && out->depths && build.leaving && build.pending;
    if (allocated) {
        insert_frame(&build);
        insert_vertices(&build);
        for (uint32_t i = 0; i < loops->count; i++) insert_segment(&build, loops->items[i]);
        find_depths(&build, outside);
    }
    kwr_free(engine, build.leaving);
    kwr_free(engine, build.pending);
    return allocated ? KWR_OK : KWR_ERR_MEMORY;
}

void kwr_triangles_free(kwr_engine *engine, kwr_triangles *mesh) {
    kwr_free(engine, mesh->vertices.items);
    kwr_free(engine, mesh->edges);
    kwr_free(engine, mesh->depths);
    *mesh = (kwr_triangles){0};
}

/* The depths also tell of a crossing that is right at a corner, which comparing the sides would
 * not. */
kwr_status kwr_polygon_winding(kwr_engine *engine, const kwr_vertex *corners, uint32_t count,
                               int32_t *out) {
    kwr_loops alone = {0};
    kwr_triangles mesh = {0};
    kwr_status status = kwr_loops_add_polygon(engine, &alone, corners, count, false);
    if (status == KWR_OK) status = kwr_loops_untangle(engine, &alone, KWR_WELD | KWR_SNAP);
    if (status == KWR_OK) status = kwr_triangulate(engine, &alone, 0, &mesh);

    int32_t lowest = 0, highest = 0;
    for (uint32_t i = 0; status == KWR_OK && i < mesh.edge_count / 3; i++) {
        lowest = kwr_min(lowest, mesh.depths[i]);
        highest = kwr_max(highest, mesh.depths[i]);
    }
    kwr_free(engine, alone.items);
    kwr_triangles_free(engine, &mesh);

    *out = lowest + highest;
    if (highest - lowest > 1)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "the polygon crosses itself");
    return status;
}

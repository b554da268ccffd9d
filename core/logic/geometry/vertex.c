#include "logic/geometry/vertex.h"

#include "base/sort.h"

#include <kawara/paths.h>

static int32_t units_of(kwr_coord offset) {
    int64_t units = (offset + (1 << (KWR_VERTEX_SHIFT - 1))) >> KWR_VERTEX_SHIFT;
    return (int32_t)kwr_clamp64(units, -KWR_VERTEX_MAX, KWR_VERTEX_MAX);
}

kwr_vertex kwr_vertex_of(kwr_point origin, kwr_point point) {
    return (kwr_vertex){units_of(point.x - origin.x), units_of(point.y - origin.y)};
}

/* By long division, as the product has up to 86 bits. */
static int32_t share_of(int32_t span, int64_t part, int64_t whole) {
    uint32_t magnitude = (uint32_t)(span < 0 ? -span : span);
    int32_t quotient = 0;
    int64_t rest = 0;
    for (int bit = kwr_highest_bit(magnitude | 1); bit >= 0; bit--) {
        quotient *= 2;
        for (rest = 2 * rest + (magnitude >> bit & 1 ? part : 0); rest >= whole; rest -= whole)
            quotient++;
    }
    return span < 0 ? -quotient - (2 * rest > whole) : quotient + (2 * rest >= whole);
}

kwr_vertex kwr_vertex_between(kwr_vertex a, kwr_vertex b, int64_t part, int64_t whole) {
    return (kwr_vertex){a.x + share_of(b.x - a.x, part, whole),
                        a.y + share_of(b.y - a.y, part, whole)};
}

enum { LIMB_BITS = 29, LIMB_MASK = (1 << LIMB_BITS) - 1 };

/* Adds a product of two 58-bit numbers to a sum of three limbs, the lowest first. */
static void add_product(int64_t sum[3], int64_t a, int64_t b) {
    int32_t a_low = (int32_t)(a & LIMB_MASK), a_high = (int32_t)(a >> LIMB_BITS);
    int32_t b_low = (int32_t)(b & LIMB_MASK), b_high = (int32_t)(b >> LIMB_BITS);
    sum[0] += (int64_t)a_low * b_low;
    sum[1] += (int64_t)a_low * b_high + (int64_t)a_high * b_low;
    sum[2] += (int64_t)a_high * b_high;
}

bool kwr_in_circle(kwr_vertex a, kwr_vertex b, kwr_vertex c, kwr_vertex vertex) {
    a = kwr_vertex_minus(a, vertex);
    b = kwr_vertex_minus(b, vertex);
    c = kwr_vertex_minus(c, vertex);
    int64_t sum[3] = {-1, 0, 0}; /* Less one, so that the top limb's sign tells all. */
    add_product(sum, kwr_dot(a, a), kwr_cross(b, c));
    add_product(sum, kwr_dot(b, b), kwr_cross(c, a));
    add_product(sum, kwr_dot(c, c), kwr_cross(a, b));
    return sum[2] + ((sum[1] + (sum[0] >> LIMB_BITS)) >> LIMB_BITS) >= 0;
}

static uint64_t spread_bits(int32_t coordinate) {
    uint64_t bits = (uint32_t)(coordinate + KWR_VERTEX_MAX);
    bits = (bits | bits << 16) & 0x0000ffff0000ffffU;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

int64_t kwr_vertex_order(kwr_vertex vertex) {
    return (int64_t)(spread_bits(vertex.x) | spread_bits(vertex.y) << 1);
}

kwr_status kwr_vertices_sort(kwr_engine *engine, kwr_vertices *vertices) {
    uint32_t count = vertices->count, kept = 0;
    kwr_keyed *order = kwr_alloc(engine, count, 2 * sizeof *order);
    kwr_vertex *sorted = order ? kwr_alloc(engine, count, sizeof *sorted) : NULL;
    if (sorted) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = (kwr_keyed){kwr_vertex_order(vertices->items[i]), i};
        kwr_sort_keyed(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            if (!i || order[i].key != order[i - 1].key)
                sorted[kept++] = vertices->items[order[i].index];
        kwr_free(engine, vertices->items);
        *vertices = (kwr_vertices){sorted, kept, count};
    }
    kwr_free(engine, order);
    return sorted ? KWR_OK : KWR_ERR_MEMORY;
}

kwr_status kwr_loops_add(kwr_engine *engine, kwr_loops *loops, kwr_vertex from, kwr_vertex to) {
    if (kwr_same_vertex(from, to)) return KWR_OK;
    if (loops->count >= 2 * KWR_MESH_MAX_POINTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the obstacles have over %d corners and crossings",
                        KWR_MESH_MAX_POINTS);
    if (!KWR_RESERVE(engine, *loops, 1)) return KWR_ERR_MEMORY;
    loops->items[loops->count++] = (kwr_loop_segment){from, to};
    return KWR_OK;
}

kwr_status kwr_loops_add_polygon(kwr_engine *engine, kwr_loops *loops, const kwr_vertex *corners,
                                 uint32_t count, bool backwards) {
    for (uint32_t i = 0; i < count; i++) {
        kwr_vertex a = corners[i], b = corners[i + 1 < count ? i + 1 : 0];
        KWR_TRY(kwr_loops_add(engine, loops, backwards ? b : a, backwards ? a : b));
    }
    return KWR_OK;
}

kwr_status kwr_loops_corners(kwr_engine *engine, const kwr_loops *loops, kwr_vertices *vertices) {
    if (!KWR_RESERVE(engine, *vertices, loops->count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < loops->count; i++)
        vertices->items[vertices->count++] = loops->items[i].from;
    return kwr_vertices_sort(engine, vertices);
}

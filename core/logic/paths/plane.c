#include "logic/paths/plane.h"

#include "base/sort.h"

#include <kawara/paths.h>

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

kwr_spot kwr_spot_between(kwr_spot a, kwr_spot b, int64_t part, int64_t whole) {
    return (kwr_spot){a.x + share_of(b.x - a.x, part, whole),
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

bool kwr_in_circle(kwr_spot a, kwr_spot b, kwr_spot c, kwr_spot spot) {
    a = kwr_spot_minus(a, spot);
    b = kwr_spot_minus(b, spot);
    c = kwr_spot_minus(c, spot);
    int64_t sum[3] = {-1, 0, 0}; /* Less one, so that the top limb's sign tells all. */
    add_product(sum, kwr_dot(a, a), kwr_cross(b, c));
    add_product(sum, kwr_dot(b, b), kwr_cross(c, a));
    add_product(sum, kwr_dot(c, c), kwr_cross(a, b));
    return sum[2] + ((sum[1] + (sum[0] >> LIMB_BITS)) >> LIMB_BITS) >= 0;
}

static uint64_t spread_bits(int32_t coordinate) {
    uint64_t bits = (uint32_t)(coordinate + KWR_SPOT_MAX);
    bits = (bits | bits << 16) & 0x0000ffff0000ffffU;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

int64_t kwr_spot_order(kwr_spot spot) {
    return (int64_t)(spread_bits(spot.x) | spread_bits(spot.y) << 1);
}

kwr_status kwr_spots_sort(kwr_engine *engine, kwr_spots *spots) {
    uint32_t count = spots->count, kept = 0;
    kwr_keyed *order = kwr_alloc(engine, count, 2 * sizeof *order);
    kwr_spot *sorted = order ? kwr_alloc(engine, count, sizeof *sorted) : NULL;
    if (sorted) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = (kwr_keyed){kwr_spot_order(spots->items[i]), i};
        kwr_sort_keyed(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            if (!i || order[i].key != order[i - 1].key)
                sorted[kept++] = spots->items[order[i].index];
        kwr_free(engine, spots->items);
        *spots = (kwr_spots){sorted, kept, count};
    }
    kwr_free(engine, order);
    return sorted ? KWR_OK : KWR_ERR_MEMORY;
}

kwr_status kwr_loops_add(kwr_engine *engine, kwr_loops *loops, kwr_spot from, kwr_spot to) {
    if (kwr_same_spot(from, to)) return KWR_OK;
    if (loops->count >= 2 * KWR_MESH_MAX_POINTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the obstacles have over %d corners and crossings",
                        KWR_MESH_MAX_POINTS);
    if (!KWR_RESERVE(engine, *loops, 1)) return KWR_ERR_MEMORY;
    loops->items[loops->count++] = (kwr_segment){from, to};
    return KWR_OK;
}

kwr_status kwr_loops_corners(kwr_engine *engine, const kwr_loops *loops, kwr_spots *spots) {
    if (!KWR_RESERVE(engine, *spots, loops->count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < loops->count; i++) spots->items[spots->count++] = loops->items[i].from;
    return kwr_spots_sort(engine, spots);
}

#include "logic/walls/contact.h"

static int32_t sign_of(int64_t value) { return (value > 0) - (value < 0); }

kwr_polar kwr_polar_of(kwr_point vector) {
    int64_t across = kwr_abs64(vector.x), down = kwr_abs64(vector.y);
    if (!across || !down)
        return (kwr_polar){{sign_of(vector.x) * KWR_UNIT, sign_of(vector.y) * KWR_UNIT},
                           across + down};

    /* At 30 bits, a short vector has as exact a direction as a long one. */
    int shift = kwr_highest_bit((uint64_t)(across | down)) - 29;
    across = shift > 0 ? across >> shift : across << -shift;
    down = shift > 0 ? down >> shift : down << -shift;
    int64_t root = kwr_square_root((uint64_t)(across * across + down * down));
    return (kwr_polar){{sign_of(vector.x) * (int32_t)(across * KWR_UNIT / root),
                        sign_of(vector.y) * (int32_t)(down * KWR_UNIT / root)},
                       shift > 0 ? root << shift : root >> -shift};
}

kwr_hull kwr_hull_of(kwr_corners box, bool round) {
    /* Anything smaller could graze its way through a thin wall. */
    box.high.x = kwr_max64(box.high.x, box.low.x + 8 * KWR_SLACK);
    box.high.y = kwr_max64(box.high.y, box.low.y + 8 * KWR_SLACK);
    kwr_coord radius = round ? kwr_min64(box.high.x - box.low.x, box.high.y - box.low.y) / 2 : 0;
    return (kwr_hull){kwr_corners_grown(box, -radius), (kwr_fixed)radius};
}

/* The gap between two boxes along one axis. */
static kwr_gap gap_on(const kwr_corners *wall, const kwr_corners *core, int axis) {
    kwr_coord before = KWR_ON(wall->low, axis) - KWR_ON(core->high, axis);
    kwr_coord after = KWR_ON(core->low, axis) - KWR_ON(wall->high, axis);
    kwr_gap gap = {kwr_max64(before, after), {0, 0}};
    KWR_ON(gap.normal, axis) = before >= after ? -KWR_UNIT : KWR_UNIT;
    return gap;
}

/* The gap between a box and the whole line through an edge, on the side that `normal` faces. */
static kwr_gap gap_to_line(kwr_point on_line, kwr_vec normal, const kwr_corners *core) {
    kwr_point nearest = {normal.x > 0 ? core->low.x : core->high.x,
                         normal.y > 0 ? core->low.y : core->high.y};
    int64_t distance = kwr_along(kwr_point_minus(nearest, on_line), normal);
    return (kwr_gap){(distance + KWR_UNIT / 2) >> KWR_UNIT_BITS, normal};
}

/* Where an edge's end and a corner of the box are the nearest points, no side parts them best. */
static void measure_from_end(kwr_point end, kwr_point other, const kwr_corners *core,
                             kwr_gap *gap) {
    kwr_point away = {kwr_clamp64(end.x, core->low.x, core->high.x) - end.x,
                      kwr_clamp64(end.y, core->low.y, core->high.y) - end.y};
    if (!away.x || !away.y || away.x * (other.x - end.x) + away.y * (other.y - end.y) > 0) return;
    kwr_polar way = kwr_polar_of(away);
    *gap = (kwr_gap){way.length, way.unit};
}

/* By the separating axis theorem: the widest of the gaps along x, y and the edge's normal. */
kwr_gap kwr_wall_gap(const kwr_wall *wall, const kwr_hull *hull) {
    const kwr_corners *core = &hull->core;
    kwr_corners box = kwr_corners_around(wall->from, wall->to);
    kwr_gap across = gap_on(&box, core, KWR_X), down = gap_on(&box, core, KWR_Y);
    kwr_gap gap = across.distance > down.distance ? across : down;
    kwr_coord radius = (kwr_coord)hull->radius + wall->radius;

    if (wall->normal.x && wall->normal.y) {
        kwr_gap front = gap_to_line(wall->from, wall->normal, core);
        kwr_gap back = gap_to_line(wall->from, (kwr_vec){-wall->normal.x, -wall->normal.y}, core);
        if (back.distance > front.distance) front = back;
        if (front.distance >= gap.distance) gap = front;
        if (radius && gap.distance > 0) {
            measure_from_end(wall->from, wall->to, core, &gap);
            measure_from_end(wall->to, wall->from, core, &gap);
        }
    } else if (radius && across.distance > 0 && down.distance > 0) {
        kwr_polar way = kwr_polar_of((kwr_point){across.distance * sign_of(across.normal.x),
                                                 down.distance * sign_of(down.normal.y)});
        gap = (kwr_gap){way.length, way.unit};
    }

    gap.distance -= radius;
    return gap;
}

static int32_t cosine_between(kwr_vec a, kwr_vec b) {
    return (int32_t)(kwr_along((kwr_point){a.x, a.y}, b) >> KWR_UNIT_BITS);
}

/* A one-way floor lets pass what meets its ends from the side. */
static bool holds_from(const kwr_wall *wall, kwr_vec normal) {
    return wall->type != KWR_WALL_ONE_WAY ||
           (cosine_between(normal, wall->normal) > KWR_UNIT / 2 && (normal.y || !wall->normal.y));
}

/* From where the hull is as deep as a graze, back along the move to where it only touches. */
static kwr_wall_hit back_out(kwr_polar move, kwr_coord sunk_at, kwr_gap gap, int32_t closing) {
    kwr_coord back = (-gap.distance * KWR_UNIT + closing / 2) / closing;
    kwr_wall_hit hit = {.distance = kwr_max64(sunk_at - back, 0), sunk_at, gap.normal, false};
    hit.travel = kwr_times(move.unit, hit.distance);

    if (gap.normal.x && gap.normal.y) return hit;

    /* Against a level or upright side it is put exactly flush. */
    int axis = gap.normal.x ? KWR_X : KWR_Y;
    kwr_point flush =
        kwr_point_minus(kwr_times(move.unit, sunk_at), kwr_times(gap.normal, gap.distance));
    KWR_ON(hit.travel, axis) = KWR_ON(flush, axis);
    if (hit.distance && closing > KWR_UNIT / 2)
        KWR_ON(hit.travel, !axis) =
            KWR_ON(flush, axis) * KWR_ON(move.unit, !axis) / KWR_ON(move.unit, axis);
    return hit;
}

/* A box whose very corner meets the end of a slanted edge goes along the edge. Else the foot of a
 * ramp could stop it like a wall. */
static void prefer_slant(const kwr_wall *wall, const kwr_hull *hull, kwr_polar move,
                         kwr_wall_hit *hit) {
    if (hull->radius || !wall->normal.x || !wall->normal.y) return;
    kwr_vec normal = wall->normal;
    if (cosine_between(move.unit, normal) > 0) normal = (kwr_vec){-normal.x, -normal.y};
    kwr_corners touching = kwr_corners_moved(hull->core, hit->travel.x, hit->travel.y);
    if (kwr_within(gap_to_line(wall->from, normal, &touching).distance, KWR_GRAZE / 2))
        hit->normal = normal;
}

bool kwr_wall_sweep(const kwr_wall *wall, const kwr_hull *hull, kwr_polar move, kwr_wall_hit *out) {
    enum { MOST_ROUNDS = 40, ROUNDING = 2 };
    /* Well past what counts as clear, so that no rounding makes a clear body pass a wall. */
    enum { INSIDE = 2 * KWR_SLACK };
    bool one_sided = wall->type == KWR_WALL_SIDE || wall->type == KWR_WALL_ONE_WAY;
    if (one_sided && cosine_between(move.unit, wall->normal) > 0) return false;

    kwr_coord gone = 0;
    bool touching = false;
    for (int round = 0; gone <= move.length + KWR_ONE; round++) {
        kwr_hull there = kwr_hull_moved(*hull, kwr_times(move.unit, gone));
        kwr_gap gap = kwr_wall_gap(wall, &there);
        int32_t closing = -cosine_between(move.unit, gap.normal);
        if (closing <= ROUNDING || (!round && gap.distance < -INSIDE)) return false;
        if (!round) touching = gap.distance <= KWR_GRAZE / 2;

        if (gap.distance <= ROUNDING - KWR_GRAZE || round == MOST_ROUNDS) {
            *out = back_out(move, gone, gap, closing);
            out->at_once = touching && out->distance <= KWR_GRAZE;
            prefer_slant(wall, hull, move, out);
            return out->distance < move.length && holds_from(wall, out->normal);
        }

        kwr_coord left = move.length - gone;
        if (gap.distance > 0 && gap.distance * KWR_UNIT >= left * closing) return false;
        gone += (gap.distance + KWR_GRAZE) * KWR_UNIT / closing;
    }
    return false;
}

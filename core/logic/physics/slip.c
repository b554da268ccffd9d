/* Slipping round a corner that a body only clips. */
#include "logic/physics/world.h"

/* Shapes that were drawn by eye seldom line up. A step this low between two of them stops nothing,
 * whatever the body's `corner_slip`. */
enum { SEAM = KWR_ONE / 2 };

static const kwr_contact *stop_on(const kwr_swept *swept, int axis) {
    for (const kwr_contact *at = swept->contacts; at < swept->contacts + swept->count; at++)
        if (!at->sloped && kwr_contact_axis(at) == axis) return at;
    return NULL;
}

/* How far aside the nearer end of the wall is. */
static kwr_coord way_round(const kwr_sweep *sweep, kwr_point from, const kwr_contact *stop) {
    int across = !kwr_contact_axis(stop);
    kwr_coord back = stop->low - KWR_ON(sweep->extent, across) - KWR_ON(from, across);
    kwr_coord on = stop->high - KWR_ON(from, across);
    return -back <= on ? back : on;
}

/* Whether it can go aside by `shift` on the other axis. */
static bool can_go_aside(kwr_level *level, kwr_sweep *sweep, int axis, kwr_coord shift) {
    kwr_sweep aside = *sweep;
    kwr_swept reached;
    aside.move = (kwr_vec){0, 0};
    KWR_ON(aside.move, !axis) = (kwr_fixed)shift;
    KWR_ON(sweep->position, !axis) += shift;
    return kwr_sweep_level(level, &aside, &reached) &&
           kwr_same_point(reached.position, sweep->position);
}

static bool gets_by(kwr_level *level, const kwr_sweep *sweep, int axis, kwr_swept *out) {
    return kwr_sweep_level(level, sweep, out) && !stop_on(out, axis) && !out->wedged;
}

/* The step aside is paid for out of the move, so that a seam adds nothing to the body's speed. Only
 * a step up is not, as gravity would undo a part of one. */
static bool cross_seam(kwr_level *level, const kwr_sweep *sweep, int axis, bool falls,
                       kwr_swept *swept) {
    const kwr_contact *stop = stop_on(swept, axis);
    if (!stop || !stop->drawn) return false;
    /* A ledge is only a seam to a body that is sliding down a wall. */
    if (axis == KWR_Y && falls && sweep->move.y > 0 && !stop_on(swept, KWR_X)) return false;

    kwr_coord shift = way_round(sweep, swept->position, stop);
    kwr_point move = {sweep->move.x, sweep->move.y};
    kwr_point gone = kwr_point_minus(swept->position, sweep->position);
    kwr_coord ahead = KWR_ON(move, axis) - KWR_ON(gone, axis);
    kwr_coord left = kwr_polar_of(move).length - kwr_polar_of(gone).length;
    if (!shift || !kwr_within(shift, SEAM) || left <= 0) return false;

    kwr_sweep beside = *sweep;
    kwr_swept past;
    beside.position = swept->position;
    beside.move = (kwr_vec){0, 0};
    KWR_ON(beside.move, axis) = (kwr_fixed)ahead;
    if (!ahead || !can_go_aside(level, &beside, axis, shift) ||
        !gets_by(level, &beside, axis, &past))
        return false;

    if (!(falls && axis == KWR_X && shift < 0)) {
        kwr_coord aside = kwr_clamp64(shift, -left, left);
        left -= kwr_abs64(aside);
        KWR_ON(beside.position, !axis) += aside - shift;
        KWR_ON(beside.move, axis) = (kwr_fixed)kwr_clamp64(ahead, -left, left);
        if (!kwr_sweep_level(level, &beside, &past)) return false;
    }

    /* It keeps what else it met, such as the floor that it walks on. */
    for (uint32_t at = (uint32_t)(stop - swept->contacts); at + 1 < swept->count; at++)
        swept->contacts[at] = swept->contacts[at + 1];
    swept->count--;
    swept->position = past.position;
    swept->wedged = false;
    return true;
}

static void slip_past(kwr_level *level, const kwr_sweep *sweep, kwr_fixed reach, bool falls,
                      const kwr_contact *stop, kwr_swept *swept) {
    int axis = kwr_contact_axis(stop);
    kwr_coord shift = way_round(sweep, sweep->position, stop);
    kwr_fixed drift = KWR_ON(sweep->move, !axis);
    bool steps_up = falls && axis == KWR_X && shift < 0;
    if (!kwr_within(shift, reach)) return;
    if (!steps_up && drift && shift && (drift < 0) != (shift < 0)) return;

    kwr_sweep beside = *sweep;
    kwr_swept past;
    if (can_go_aside(level, &beside, axis, shift) && gets_by(level, &beside, axis, &past))
        *swept = past;
}

void kwr_slip_round_corners(kwr_level *level, const kwr_sweep *sweep, kwr_fixed reach, bool falls,
                            kwr_swept *swept) {
    if (!swept->by_impact && !sweep->round &&
        (cross_seam(level, sweep, KWR_X, falls, swept) ||
         cross_seam(level, sweep, KWR_Y, falls, swept)))
        return;
    if (!reach) return;
    for (uint32_t i = 0; i < swept->count; i++)
        if (swept->contacts[i].sloped) return;

    /* What gravity presses down must not slip off a ledge. */
    const kwr_contact *stop = stop_on(swept, KWR_X);
    if (!stop && !(falls && sweep->move.y > 0)) stop = stop_on(swept, KWR_Y);
    if (stop) slip_past(level, sweep, reach, falls, stop, swept);
}

/* Impact's trace of a box through a grid. The move goes in steps shorter than a cell. Each step
 * looks at the cells that the leading side enters, first along x and then along y, and ends at the
 * first that stops it. The order of the tests, oddities included, is what gives Impact's feel. */
#include "logic/physics/sweep.h"

typedef struct tracer {
    kwr_collision_map *map;
    const kwr_sweep *sweep;
    kwr_point from, to; /* Of the present step. */
    kwr_vec move;       /* All of it, in every step, less the axes that were hit. */
    kwr_vec step;
    bool first_step, sloped, stopped[2];
    unsigned doubts;
    kwr_place stops[2], slope_place;
    int32_t slope_dx, slope_dy;
} tracer;

static int64_t divide_away_from_zero(int64_t value, int64_t divisor) {
    return (value + (value < 0 ? 1 - divisor : divisor - 1)) / divisor;
}

/* The move that takes a point at `depth` out to the line. It is rounded outwards, so that a box
 * which coasts along a slope never starts a step behind it. */
static kwr_point way_out(const kwr_incline *line, int64_t depth) {
    depth = divide_away_from_zero(depth, KWR_SOLID_SIDE);
    int32_t length_squared = line->dx * line->dx + line->dy * line->dy;
    return (kwr_point){divide_away_from_zero(depth * line->dy, length_squared),
                       divide_away_from_zero(depth * -line->dx, length_squared)};
}

/* Whether the move itself can account for having to go that far out. */
static bool is_within_reach(const tracer *t, kwr_point out) {
    int64_t x = t->move.x, y = t->move.y;
    return kwr_within(out.x, INT32_MAX) && kwr_within(out.y, INT32_MAX) &&
           out.x * out.x + out.y * out.y < x * x + y * y;
}

/* Whether a line lies along a side of its cell and faces out, so that it can act as a block. */
static bool is_outer_side(kwr_solid_part line) {
    if (line.y1 == line.y2) return line.y1 == (line.x1 < line.x2 ? 0 : KWR_SOLID_SIDE);
    return line.x1 == line.x2 && line.x1 == (line.y1 > line.y2 ? 0 : KWR_SOLID_SIDE);
}

/* Impact's allowance for having begun on a one-way line: a cross product under half a pixel
 * squared. */
static bool is_barely_behind(const kwr_incline *line, int64_t depth) {
    return depth <= 0 ||
           depth < (int64_t)KWR_SOLID_SIDE * KWR_SOLID_SIDE * (KWR_ONE / 2) / line->dropped;
}

/* Whether a line tile ends the pass. If the box slides along it, that is recorded too. The line is
 * taken to go on beyond its cell. */
static bool meets_line(tracer *t, const kwr_solid *shape, kwr_place place) {
    kwr_incline line = kwr_collision_line(t->map, place, shape->part);
    kwr_corners box = kwr_corners_at(t->from, t->sweep->extent);
    kwr_point corner = kwr_incline_deepest(&line, &box);
    int64_t before = kwr_incline_depth(&line, corner);
    int64_t after =
        kwr_incline_depth(&line, (kwr_point){corner.x + t->move.x, corner.y + t->move.y});
    t->doubts |= KWR_TRACE_SAW_LINE | (line.dx && line.dy ? KWR_TRACE_SAW_SLANT : 0);

    bool filled = shape->type == KWR_COLLIDER_SLOPE;
    if (after <= 0) return false;
    if (after < before) return filled;
    if (!filled && line.dx > 0 && t->sweep->floors != KWR_FLOORS_CATCH &&
        (before > 0 || t->sweep->floors == KWR_FLOORS_IGNORE))
        return false;

    /* From the open side, the way out is longer than the move only by rounding. */
    kwr_point out = way_out(&line, after);
    if (!(filled && before <= 0) && !is_within_reach(t, out)) {
        if (filled) return true;
        if (!is_barely_behind(&line, before)) return false;
        if (is_outer_side(shape->part)) return true;
    }

    t->to = (kwr_point){t->from.x + t->move.x + out.x, t->from.y + t->move.y + out.y};
    t->sloped = true;
    t->slope_place = place;
    t->slope_dx = line.dx;
    t->slope_dy = line.dy;
    return true;
}

/* Whether a line tile that is taken for a block has a side where the box now lies against it. */
static bool is_really_met(const tracer *t, int axis, const kwr_solid *shape, kwr_place place) {
    if (shape->type == KWR_COLLIDER_ONE_WAY)
        return axis == KWR_X ? shape->part.x1 == shape->part.x2 : shape->part.y1 == shape->part.y2;
    kwr_point at = {t->to.x, axis == KWR_X ? t->from.y : t->to.y};
    KWR_ON(at, axis) += KWR_ON(t->step, axis) > 0 ? 8 * KWR_GRAZE : -8 * KWR_GRAZE;
    return kwr_collision_behind(t->map, place, shape->part, kwr_corners_at(at, t->sweep->extent),
                                KWR_GRAZE);
}

KWR_INLINE void pass(tracer *t, int axis) {
    if (!KWR_ON(t->step, axis)) return;
    const kwr_ruler *ruler = &t->map->rulers[axis];
    bool forward = KWR_ON(t->step, axis) > 0;
    kwr_coord lead = forward ? KWR_ON(t->sweep->extent, axis) : 0;
    int32_t entered = kwr_ruler_cell(ruler, KWR_ON(t->to, axis) + lead);
    if (!kwr_ruler_has(ruler, entered)) return;
    int32_t left = kwr_ruler_cell(ruler, KWR_ON(t->from, axis) + lead);
    bool look_back = t->first_step && left != entered && kwr_ruler_has(ruler, left);
    kwr_coord side = axis == KWR_X ? t->from.y : t->to.x;
    kwr_cell_span span =
        kwr_ruler_span(&t->map->rulers[!axis], side, side + KWR_ON(t->sweep->extent, !axis));

    for (int32_t across = span.first; across <= span.last; across++) {
        kwr_place place = kwr_place_on(axis, left, across);
        const kwr_solid *shape = look_back ? kwr_collision_shape(t->map, place) : NULL;
        if (shape && kwr_solid_is_line(shape) && meets_line(t, shape, place)) return;

        place = kwr_place_on(axis, entered, across);
        shape = kwr_collision_shape(t->map, place);
        if (!shape) continue;
        bool line = kwr_solid_is_line(shape);
        if (line ? !meets_line(t, shape, place) : shape->type != KWR_COLLIDER_BLOCK) continue;
        if (line && t->sloped) return;

        KWR_ON(t->to, axis) = kwr_ruler_edge(ruler, entered + !forward) - lead;
        if (line && !is_really_met(t, axis, shape, place)) t->doubts |= KWR_TRACE_HIT_AIR;
        t->stopped[axis] = true;
        t->stops[axis] = place;
        KWR_ON(t->from, axis) = KWR_ON(t->to, axis);
        KWR_ON(t->move, axis) = 0;
        return;
    }
}

/* Each step is shorter than a cell by a tenth of a pixel or more. */
static int32_t steps_for(const kwr_ruler *ruler, kwr_fixed move) {
    int32_t length = kwr_max(move, -move) + KWR_FIXED(0.1), cell = ruler->pixels * KWR_ONE;
    return length <= cell ? 1 : (length - 1) / cell + 1;
}

/* The steps add up to the move exactly. */
static kwr_fixed share_of(kwr_fixed move, int32_t step, int32_t steps) {
    if (steps == 1) return move;
    int32_t whole = move / steps, rest = move % steps;
    return whole + rest * (step + 1) / steps - rest * step / steps;
}

KWR_INLINE void report_stop(const tracer *t, int axis, kwr_swept *out) {
    if (!t->stopped[axis]) return;
    kwr_corners cell = kwr_collision_globalize(t->map, kwr_collision_cell(t->map, t->stops[axis]));
    int32_t way = KWR_ON(t->sweep->move, axis) > 0 ? 1 : -1;
    out->contacts[out->count++] = (kwr_contact){.dx = axis == KWR_Y ? way : 0,
                                                .dy = axis == KWR_X ? -way : 0,
                                                .low = KWR_ON(cell.low, !axis),
                                                .high = KWR_ON(cell.high, !axis),
                                                .name = {t->map->desc->layer, t->stops[axis], 0}};
}

unsigned kwr_trace_box(kwr_collision_map *map, const kwr_sweep *sweep, kwr_swept *out) {
    tracer t = {.map = map, .sweep = sweep, .move = sweep->move};
    t.to = kwr_point_minus(sweep->position, map->origin);
    int32_t steps =
        kwr_max(steps_for(&map->rulers[KWR_X], t.move.x), steps_for(&map->rulers[KWR_Y], t.move.y));
    for (int32_t step = 0; step < steps && (t.move.x || t.move.y) && !t.sloped; step++) {
        t.from = t.to;
        t.step = (kwr_vec){share_of(t.move.x, step, steps), share_of(t.move.y, step, steps)};
        t.first_step = step == 0;
        t.to = (kwr_point){t.to.x + t.step.x, t.to.y + t.step.y};
        pass(&t, KWR_X);
        pass(&t, KWR_Y);
    }

    /* In the order in which Impact responds to them. */
    out->position = kwr_point_plus(t.to, map->origin);
    out->by_impact = true;
    out->wedged = false;
    out->count = 0;
    report_stop(&t, KWR_Y, out);
    report_stop(&t, KWR_X, out);
    if (t.sloped)
        out->contacts[out->count++] = (kwr_contact){t.slope_dx, t.slope_dy, .sloped = true,
                                                    .name = {map->desc->layer, t.slope_place, 0}};
    return t.doubts;
}

/* The order of the tests here, oddities included, is what gives Impact's feel. */
#include "logic/physics/trace.h"

typedef struct tracer {
    kwr_collision_map *map;
    const kwr_sweep *sweep;
    kwr_point from; /* Where the present step began. */
    kwr_vec move;   /* All of it, in every step, less the axes that were hit. */
    kwr_vec step;
    bool first_step;
    kwr_trace result;
} tracer;

static int64_t divide_away_from_zero(int64_t value, int64_t divisor) {
    return (value + (value < 0 ? 1 - divisor : divisor - 1)) / divisor;
}

/* The move that takes a point at `depth` out to the line. It is rounded outwards, so that a box
 * which coasts along a slope never starts a step behind it. */
static kwr_point way_out(const tracer *t, const kwr_incline *line, int64_t depth) {
    depth = divide_away_from_zero(depth, KWR_SOLID_SIDE);
    if (kwr_walkable(line->dx, line->dy, t->sweep->grip))
        return (kwr_point){0, -divide_away_from_zero(depth, line->dx)};
    int32_t length_squared = line->dx * line->dx + line->dy * line->dy;
    return (kwr_point){divide_away_from_zero(depth * line->dy, length_squared),
                       divide_away_from_zero(depth * -line->dx, length_squared)};
}

/* Whether the move itself can account for having to go that far out. */
static bool is_within_reach(const tracer *t, const kwr_incline *line, kwr_point out) {
    int64_t x = t->move.x, y = t->move.y;
    if (line->dy && kwr_walkable(line->dx, line->dy, t->sweep->grip))
        return -out.y <= kwr_abs64(x) * t->sweep->grip / KWR_ONE + kwr_abs64(y) + KWR_ONE / 256;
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

/* Impact takes a line to go on beyond its cell. With grip it levels off at its high end, and
 * lift_corner sees to what comes next, unless the move is too long for that. */
static int64_t depth_of(const tracer *t, const kwr_incline *line, kwr_point corner) {
    kwr_coord width = KWR_PIXELS(t->map->rulers[KWR_X].pixels);
    if (kwr_walkable(line->dx, line->dy, t->sweep->grip) && kwr_within(t->move.x, width))
        corner.x = line->dy < 0 ? kwr_min64(corner.x, line->cell.x + width)
                                : kwr_max64(corner.x, line->cell.x);
    return kwr_incline_depth(line, corner);
}

/* Whether a line tile ends the pass. If the box slides along it, that is recorded too. */
static bool meets_line(tracer *t, const kwr_solid *shape, kwr_place place) {
    kwr_incline line = kwr_collision_line(t->map, place, shape->parts[0]);
    kwr_corners box = kwr_corners_at(t->from, t->sweep->extent);
    kwr_point corner = kwr_incline_deepest(&line, &box);
    int64_t before = depth_of(t, &line, corner);
    int64_t after = depth_of(t, &line, (kwr_point){corner.x + t->move.x, corner.y + t->move.y});
    bool filled = shape->type == KWR_COLLIDER_SLOPE;
    if (after <= 0) return false;
    if (after < before) return filled;
    if (!filled && line.dx > 0 && t->sweep->floors != KWR_FLOORS_CATCH &&
        (before > 0 || t->sweep->floors == KWR_FLOORS_IGNORE))
        return false;

    kwr_point out = way_out(t, &line, after);
    /* From the open side, the way out is longer than the move only by rounding or by grip. */
    if (!(filled && before <= 0) && !is_within_reach(t, &line, out)) {
        if (filled) return true;
        if (!is_barely_behind(&line, before)) return false;
        if (is_outer_side(shape->parts[0])) return true;
    }
    t->result.position = (kwr_point){t->from.x + t->move.x + out.x, t->from.y + t->move.y + out.y};
    t->result.sloped = true;
    t->result.slope_place = place;
    t->result.slope_dx = line.dx;
    t->result.slope_dy = line.dy;
    return true;
}

KWR_INLINE kwr_coord leading_side(const tracer *t, int axis) {
    return KWR_ON(t->step, axis) > 0 ? KWR_ON(t->sweep->extent, axis) : 0;
}

KWR_INLINE void stop_at(tracer *t, int axis, kwr_place place, kwr_corners solid) {
    kwr_coord near = KWR_ON(t->step, axis) > 0 ? KWR_ON(solid.low, axis) : KWR_ON(solid.high, axis);
    KWR_ON(t->result.position, axis) = near - leading_side(t, axis);
    t->result.stops[axis] =
        (kwr_stop){true, place, KWR_ON(solid.low, !axis), KWR_ON(solid.high, !axis)};
}

KWR_INLINE void pass_cells(tracer *t, int axis) {
    const kwr_ruler *ruler = &t->map->rulers[axis];
    kwr_coord lead = leading_side(t, axis);
    int32_t entered = kwr_ruler_cell(ruler, KWR_ON(t->result.position, axis) + lead);
    if (!kwr_ruler_has(ruler, entered)) return;
    int32_t left = kwr_ruler_cell(ruler, KWR_ON(t->from, axis) + lead);
    bool look_back = t->first_step && left != entered && kwr_ruler_has(ruler, left);
    kwr_coord side = axis == KWR_X ? t->from.y : t->result.position.x;
    kwr_cell_span span =
        kwr_ruler_span(&t->map->rulers[!axis], side, side + KWR_ON(t->sweep->extent, !axis));

    for (int32_t across = span.first; across <= span.last; across++) {
        kwr_place place = kwr_place_on(axis, left, across);
        const kwr_solid *shape = look_back ? kwr_collision_shape(t->map, place) : NULL;
        if (shape && kwr_solid_is_line(shape) && meets_line(t, shape, place)) return;

        place = kwr_place_on(axis, entered, across);
        shape = kwr_collision_shape(t->map, place);
        if (!shape || shape->type == KWR_COLLIDER_BOX) continue;
        if (kwr_solid_is_line(shape)) {
            if (!meets_line(t, shape, place)) continue;
            if (t->result.sloped) return;
        }
        stop_at(t, axis, place, kwr_collision_cell(t->map, place));
        return;
    }
}

/* Impact has no boxes smaller than a cell. They stop the front half of the moving box, which also
 * pushes out one that was put slightly inside. */
static void pass_boxes(tracer *t, int axis) {
    bool forward = KWR_ON(t->step, axis) > 0;
    kwr_corners swept = kwr_corners_at(t->result.position, t->sweep->extent);
    if (axis == KWR_X && !t->result.sloped) {
        swept.low.y = t->from.y;
        swept.high.y = t->from.y + t->sweep->extent.y;
    }
    kwr_coord middle = KWR_ON(t->from, axis) + KWR_ON(t->sweep->extent, axis) / 2;
    *(forward ? &KWR_ON(swept.low, axis) : &KWR_ON(swept.high, axis)) = middle;
    kwr_cell_span columns = kwr_ruler_span(&t->map->rulers[KWR_X], swept.low.x, swept.high.x);
    kwr_cell_span rows = kwr_ruler_span(&t->map->rulers[KWR_Y], swept.low.y, swept.high.y);

    for (kwr_place at = {0, rows.first}; at.row <= rows.last; at.row++)
        for (at.column = columns.first; at.column <= columns.last; at.column++) {
            const kwr_solid *shape = kwr_collision_shape(t->map, at);
            for (int i = 0; shape && shape->type == KWR_COLLIDER_BOX && i < shape->count; i++) {
                kwr_corners solid = kwr_collision_part(t->map, at, shape->parts[i]);
                kwr_coord near = forward ? KWR_ON(solid.low, axis) : KWR_ON(solid.high, axis);
                if (!kwr_corners_overlap(&swept, &solid) ||
                    (forward ? near < middle : near > middle))
                    continue;
                stop_at(t, axis, at, solid);
                *(forward ? &KWR_ON(swept.high, axis) : &KWR_ON(swept.low, axis)) = near;
            }
        }
}

KWR_INLINE void pass(tracer *t, int axis) {
    if (!KWR_ON(t->step, axis)) return;
    pass_cells(t, axis);
    if (t->map->may_have_boxes) pass_boxes(t, axis);
    if (!t->result.stops[axis].hit) return;
    KWR_ON(t->from, axis) = KWR_ON(t->result.position, axis);
    KWR_ON(t->move, axis) = 0;
}

/* A trace ends at the first thing it meets. That can leave a bottom corner behind a slope, which
 * would then act as a wall. */
static void lift_corner(tracer *t, bool right) {
    kwr_corners box = kwr_corners_at(t->result.position, t->sweep->extent);
    kwr_place place = {kwr_ruler_cell(&t->map->rulers[KWR_X], right ? box.high.x - 1 : box.low.x),
                       kwr_ruler_cell(&t->map->rulers[KWR_Y], box.high.y - 1)};
    const kwr_solid *shape = kwr_collision_shape(t->map, place);
    if (!shape || shape->type != KWR_COLLIDER_SLOPE) return;
    kwr_incline line = kwr_collision_line(t->map, place, shape->parts[0]);
    if (!kwr_walkable(line.dx, line.dy, t->sweep->grip) || (line.dy < 0) != right) return;
    int64_t depth = kwr_incline_depth(&line, kwr_incline_deepest(&line, &box));
    if (depth > 0) t->result.position.y += way_out(t, &line, depth).y;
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

kwr_trace kwr_trace_box(kwr_collision_map *map, const kwr_sweep *sweep) {
    if (!map->layer)
        return (kwr_trace){
            .position = {sweep->position.x + sweep->move.x, sweep->position.y + sweep->move.y}};
    tracer t = {.map = map, .sweep = sweep, .move = sweep->move};
    t.result.position =
        (kwr_point){sweep->position.x - map->origin.x, sweep->position.y - map->origin.y};
    int32_t steps =
        kwr_max(steps_for(&map->rulers[KWR_X], t.move.x), steps_for(&map->rulers[KWR_Y], t.move.y));
    for (int32_t step = 0; step < steps && (t.move.x || t.move.y) && !t.result.sloped; step++) {
        t.from = t.result.position;
        t.step = (kwr_vec){share_of(t.move.x, step, steps), share_of(t.move.y, step, steps)};
        t.first_step = step == 0;
        t.result.position.x += t.step.x;
        t.result.position.y += t.step.y;
        pass(&t, KWR_X);
        pass(&t, KWR_Y);
    }
    bool landed = t.result.sloped || (t.result.stops[KWR_Y].hit && sweep->move.y > 0);
    for (int corner = 0; corner < 2 && sweep->grip && landed; corner++) lift_corner(&t, corner);
    t.result.position.x += map->origin.x;
    t.result.position.y += map->origin.y;
    return t.result;
}

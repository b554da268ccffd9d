/* One body's step against the collision map. */
#include "logic/physics/world.h"

kwr_trace kwr_body_trace(kwr_collision_map *map, const kwr_body_object *body, kwr_point from,
                         kwr_vec move) {
    const kwr_body_desc *desc = &body->desc;
    kwr_trace trace;
    if (desc->ghost) {
        trace = (kwr_trace){.position = {from.x + move.x, from.y + move.y}};
    } else {
        kwr_sweep sweep = {from, desc->extent, move, desc->grip ? desc->max_slope : 0,
                           body->dropping ? KWR_FLOORS_STRICT : KWR_FLOORS_CATCH};
        if (desc->drop_through) sweep.floors = KWR_FLOORS_IGNORE;
        trace = kwr_trace_box(map, &sweep);
    }
    trace.position.x = kwr_clamp64(trace.position.x, -KWR_COORD_MAX, KWR_COORD_MAX);
    trace.position.y = kwr_clamp64(trace.position.y, -KWR_COORD_MAX, KWR_COORD_MAX);
    return trace;
}

KWR_INLINE void accelerate(kwr_body_desc *body, int axis) {
    kwr_fixed *speed = &KWR_ON(body->velocity, axis);
    kwr_fixed acceleration = KWR_ON(body->acceleration, axis);
    kwr_fixed friction = KWR_ON(body->friction, axis), limit = KWR_ON(body->max_velocity, axis);
    if (acceleration || !friction) {
        *speed =
            (kwr_fixed)kwr_clamp64((int64_t)*speed + kwr_per_step(acceleration), -limit, limit);
    } else {
        kwr_fixed loss = kwr_per_step(friction);
        *speed -= kwr_clamp(*speed, -loss, loss);
    }
}

static int64_t divide_to_nearest(int64_t value, int64_t divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

static void respond_to_stop(kwr_body_desc *body, int axis) {
    kwr_fixed *speed = &KWR_ON(body->velocity, axis);
    body->blocked |= kwr_side_towards(axis, *speed);
    if (body->bounciness > 0 && kwr_abs64(*speed) > body->min_bounce_speed) {
        *speed = kwr_rebound(body, *speed);
        return;
    }
    if (axis == KWR_Y && *speed > 0) body->standing = true;
    *speed = 0;
}

static uint8_t side_of_slope(const kwr_body_desc *body, const kwr_trace *trace) {
    int32_t dx = trace->slope_dx, dy = trace->slope_dy;
    if (kwr_walkable(dx, dy, body->max_slope)) return KWR_SIDE_BOTTOM;
    return -dx >= kwr_abs64(dy) ? KWR_SIDE_TOP : kwr_side_towards(KWR_X, -dy);
}

static void respond_to_slope(kwr_body_desc *body, const kwr_trace *trace) {
    int64_t dx = trace->slope_dx, dy = trace->slope_dy;
    kwr_vec velocity = body->velocity;
    uint8_t side = side_of_slope(body, trace);
    body->blocked |= side;
    int64_t inwards = dx * velocity.y - dy * velocity.x;
    /* Grip lets a bouncy body come to rest on a slope, as it does on a block. */
    if (side == KWR_SIDE_BOTTOM && body->grip &&
        (!body->bounciness || kwr_abs64(velocity.y) <= body->min_bounce_speed)) {
        body->velocity.y = 0;
        body->standing = true;
        return;
    }
    kwr_point into = {0, velocity.y};
    if (dy)
        into = (kwr_point){divide_to_nearest(-dy * inwards, dx * dx + dy * dy),
                           divide_to_nearest(dx * inwards, dx * dx + dy * dy)};
    if (body->bounciness > 0) {
        body->velocity.x = kwr_speed_of((velocity.x - 2 * into.x) * body->bounciness / KWR_ONE);
        body->velocity.y = kwr_speed_of((velocity.y - 2 * into.y) * body->bounciness / KWR_ONE);
        return;
    }
    body->velocity =
        (kwr_vec){kwr_speed_of(velocity.x - into.x), kwr_speed_of(velocity.y - into.y)};
    if (side == KWR_SIDE_BOTTOM) body->standing = true;
}

static bool is_clear(const kwr_trace *trace) {
    return !trace->stops[KWR_X].hit && !trace->stops[KWR_Y].hit && !trace->sloped;
}

/* Tries the move again from just beside what stopped it on `axis`. */
static void slip_past(kwr_collision_map *map, const kwr_body_object *body, kwr_vec move, int axis,
                      bool falls, kwr_trace *trace) {
    const kwr_body_desc *desc = &body->desc;
    const kwr_stop *stop = &trace->stops[axis];
    kwr_coord side = KWR_ON(desc->position, !axis) - KWR_ON(map->origin, !axis);
    kwr_coord back = stop->low - KWR_ON(desc->extent, !axis) - side, on = stop->high - side;
    kwr_coord shift = -back <= on ? back : on;
    kwr_fixed drift = KWR_ON(move, !axis);
    bool steps_up = falls && axis == KWR_X && shift < 0;
    if (!kwr_within(shift, desc->corner_slip)) return;
    if (!steps_up && drift && shift && (drift < 0) != (shift < 0)) return;

    kwr_vec aside = {0};
    kwr_point beside = desc->position;
    KWR_ON(aside, !axis) = (kwr_fixed)shift;
    KWR_ON(beside, !axis) += shift;
    kwr_point reached = kwr_body_trace(map, body, desc->position, aside).position;
    if (reached.x != beside.x || reached.y != beside.y) return;
    kwr_trace retry = kwr_body_trace(map, body, beside, move);
    if (!retry.stops[axis].hit) *trace = retry;
}

static void slip_round_corners(kwr_collision_map *map, const kwr_body_object *body, kwr_vec move,
                               bool falls, kwr_trace *trace) {
    /* What gravity presses down must not slip off a ledge. */
    if (trace->stops[KWR_X].hit) slip_past(map, body, move, KWR_X, falls, trace);
    else if (trace->stops[KWR_Y].hit && !(falls && move.y > 0))
        slip_past(map, body, move, KWR_Y, falls, trace);
}

/* Grip lifts a body without the upward speed that would make it look for a ceiling. */
static void mind_the_ceiling(kwr_collision_map *map, const kwr_body_object *body,
                             kwr_trace *trace) {
    kwr_point from = body->desc.position;
    kwr_coord rise = kwr_min64(from.y - trace->position.y, KWR_BODY_MAX_EXTENT);
    if (rise <= 0 || trace->position.x == from.x) return;
    kwr_sweep head = {{trace->position.x, from.y},
                      {body->desc.extent.x, 1},
                      {0, (kwr_fixed)-rise},
                      0,
                      KWR_FLOORS_IGNORE};
    kwr_trace lifted = kwr_trace_box(map, &head);
    if (!lifted.stops[KWR_Y].hit && !(lifted.sloped && lifted.slope_dx < 0)) return;
    trace->position = from;
    trace->stops[KWR_X] =
        (kwr_stop){true, lifted.sloped ? lifted.slope_place : lifted.stops[KWR_Y].place, 0, 0};
}

/* Looks for ground as far below as a slope that it can stand on could have fallen away. */
static void stick_to_ground(kwr_collision_map *map, kwr_body_object *body, kwr_trace *trace) {
    kwr_body_desc *desc = &body->desc;
    int64_t run = kwr_abs64(desc->position.x - body->last.x);
    int64_t reach = kwr_min64(run, KWR_BODY_MAX_EXTENT) * desc->max_slope / KWR_ONE +
                    kwr_max64(body->last.y - desc->position.y, 0) + KWR_ONE / 4;
    kwr_sweep down = {desc->position, desc->extent, {0, 0}, desc->max_slope, KWR_FLOORS_STRICT};
    /* In short moves, as a trace takes a slope's line to go on beyond its cell. */
    for (int tries = 0; reach > 0 && tries < 32; tries++, reach -= KWR_ONE) {
        down.move.y = (kwr_fixed)kwr_min64(reach, KWR_ONE);
        kwr_trace found = kwr_trace_box(map, &down);
        down.position = found.position;
        if (is_clear(&found)) continue;
        if (found.sloped && !kwr_walkable(found.slope_dx, found.slope_dy, desc->max_slope)) return;
        if (!kwr_point_valid(found.position)) return;
        desc->position = found.position;
        desc->standing = true;
        desc->blocked |= KWR_SIDE_BOTTOM;
        desc->velocity.y = 0;
        if (found.sloped && !desc->grip)
            desc->velocity.y =
                kwr_speed_of((int64_t)desc->velocity.x * found.slope_dy / found.slope_dx);
        found.stops[KWR_X] = trace->stops[KWR_X];
        *trace = found;
        return;
    }
}

static void keep_up_with_carrier(const kwr_engine *engine, kwr_body_desc *body) {
    const kwr_body_object *carrier = kwr_object_peek(engine, body->carrier.id, KWR_KIND_BODY);
    if (carrier) body->velocity.y = kwr_max(body->velocity.y, carrier->desc.velocity.y);
}

void kwr_body_begin_step(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    kwr_body_desc *desc = &body->desc;
    body->last = (kwr_point){desc->position.x - body->shift.x, desc->position.y - body->shift.y};
    const kwr_body_object *carrier = kwr_object_peek(engine, desc->carrier.id, KWR_KIND_BODY);
    if (!carrier || !(carrier->shift.x || carrier->shift.y)) return;
    kwr_collision_map *map = kwr_physics_map(engine, world);
    desc->position = kwr_body_trace(map, body, desc->position, carrier->shift).position;
}

void kwr_body_move(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    kwr_collision_map *map = kwr_physics_map(engine, world);
    kwr_body_desc *desc = &body->desc;
    bool sticks = desc->stick && desc->standing && !body->jumped && !desc->drop_through;
    body->jumped = false;
    body->shift = (kwr_vec){0, 0};
    if (sticks && desc->carrier.id) keep_up_with_carrier(engine, desc);
    sticks = sticks && !desc->carrier.id && !desc->ghost;
    body->dropping = desc->drop_through || (body->dropping && !desc->standing);

    kwr_fixed pull = kwr_speed_of((int64_t)world->desc.gravity * desc->gravity_factor / KWR_ONE);
    desc->velocity.y = kwr_speed_of((int64_t)desc->velocity.y + kwr_per_step(pull));
    accelerate(desc, KWR_X);
    accelerate(desc, KWR_Y);

    kwr_vec move = {kwr_per_step(desc->velocity.x), kwr_per_step(desc->velocity.y)};
    kwr_trace trace = kwr_body_trace(map, body, desc->position, move);
    if (desc->corner_slip && !trace.sloped) slip_round_corners(map, body, move, pull > 0, &trace);
    if (desc->grip && trace.sloped) mind_the_ceiling(map, body, &trace);

    desc->position = trace.position;
    desc->standing = false;
    desc->blocked = 0;
    desc->carrier.id = 0;
    if (trace.stops[KWR_Y].hit) respond_to_stop(desc, KWR_Y);
    if (trace.stops[KWR_X].hit) respond_to_stop(desc, KWR_X);
    if (trace.sloped) respond_to_slope(desc, &trace);
    if (sticks && !desc->standing && !trace.sloped && !trace.stops[KWR_Y].hit) {
        stick_to_ground(map, body, &trace);
        move.y = KWR_ONE;
    }

    if (!desc->tile_events || !map->layer) return;
    kwr_touches touches = {
        .trace = &trace,
        .sides = {kwr_side_towards(KWR_X, move.x), kwr_side_towards(KWR_Y, move.y)},
        .slope_side = side_of_slope(desc, &trace),
    };
    kwr_body_report_tiles(engine, world, body, &touches);
}

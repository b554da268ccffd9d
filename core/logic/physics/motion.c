/* One body's step among the walls: gravity and acceleration, the move, and what it met. */
#include "logic/physics/world.h"

enum { EASING_PACE = 2 * KWR_ONE }; /* In each step, out of a wall. */

static void move_freely(const kwr_sweep *sweep, kwr_swept *out) {
    out->position =
        (kwr_point){sweep->position.x + sweep->move.x, sweep->position.y + sweep->move.y};
    out->by_impact = out->wedged = false;
    out->count = 0;
}

kwr_point kwr_body_pushed(kwr_physics_object *world, const kwr_body_object *body, kwr_vec move) {
    kwr_sweep sweep = kwr_body_sweep(world, body, body->desc.position, move);
    kwr_swept swept;
    if (body->desc.ghost) move_freely(&sweep, &swept);
    else if (!kwr_sweep_level(&world->level, &sweep, &swept)) return sweep.position;
    return swept.position;
}

/* `carried` is the speed that it came into the step with. */
KWR_INLINE void accelerate(const kwr_physics_object *world, kwr_body_object *body, int axis,
                           kwr_fixed carried) {
    kwr_body_desc *desc = &body->desc;
    kwr_fixed *speed = &KWR_ON(desc->velocity, axis);
    kwr_fixed acceleration = KWR_ON(desc->acceleration, axis);
    kwr_fixed friction = KWR_ON(desc->friction, axis);
    if (friction && !acceleration) {
        kwr_fixed loss = kwr_per_step(world, friction);
        *speed -= kwr_clamp(*speed, -loss, loss);
        return;
    }

    kwr_fixed high = KWR_ON(desc->max_velocity, axis), low = -high;
    if (high == KWR_DEFAULT_MAX_SPEED) {
        low = kwr_min(-KWR_DEFAULT_LIMIT, body->launched ? carried : 0);
        high = kwr_max(KWR_DEFAULT_LIMIT, body->launched ? carried : 0);
    }
    *speed = (kwr_fixed)kwr_clamp64((int64_t)*speed + kwr_per_step(world, acceleration), low, high);
}

/* By its whole speed, as a slope may turn that from one axis to the other. */
static bool is_past_default_limit(kwr_vec velocity) {
    return (int64_t)velocity.x * velocity.x + (int64_t)velocity.y * velocity.y >
           (int64_t)KWR_DEFAULT_LIMIT * KWR_DEFAULT_LIMIT;
}

/* Takes a body that is in a wall one step along its way out. Gives whether it is out. */
static bool ease_out(kwr_physics_object *world, kwr_body_object *body, kwr_sweep *sweep) {
    /* It keeps to one way while that is open, or it might waver between two. */
    kwr_vec *way = &body->way_out;
    kwr_sweep end = *sweep;
    end.position = (kwr_point){end.position.x + way->x, end.position.y + way->y};
    if (!kwr_level_has_room(&world->level, &end)) *way = kwr_level_way_out(&world->level, sweep);

    kwr_point step = {way->x, way->y};
    kwr_polar heading = kwr_polar_of(step);
    if (heading.length > EASING_PACE) step = kwr_times(heading.unit, EASING_PACE);
    *way = (kwr_vec){way->x - (kwr_fixed)step.x, way->y - (kwr_fixed)step.y};
    sweep->position = kwr_point_plus(sweep->position, step);
    return heading.length && heading.length <= EASING_PACE;
}

/* Looks for ground as far below as a slope that it can stand on could have fallen away. */
static void stick_to_ground(kwr_physics_object *world, kwr_body_object *body, kwr_swept *swept) {
    kwr_body_desc *desc = &body->desc;
    int64_t run = kwr_min64(kwr_abs64(desc->position.x - body->last.x), KWR_BODY_MAX_EXTENT);
    int64_t reach = run * desc->max_slope / KWR_ONE +
                    kwr_max64(body->last.y - desc->position.y, 0) + KWR_ONE / 4;
    kwr_sweep down = kwr_body_sweep(world, body, desc->position,
                                    (kwr_vec){0, (kwr_fixed)kwr_min64(reach, KWR_PIXELS(32))});
    kwr_swept found;
    kwr_level_gather(&world->level, &down);
    if (!kwr_cast(&world->level.near, &down, &found)) return;
    const kwr_contact *ground = found.contacts;
    if (kwr_side_against(desc, ground->dx, ground->dy) != KWR_SIDE_BOTTOM) return;

    kwr_body_put(world, body, found.position);
    desc->standing = true;
    desc->blocked |= KWR_SIDE_BOTTOM;
    desc->velocity.y =
        desc->grip ? 0 : kwr_speed_of((int64_t)desc->velocity.x * ground->dy / ground->dx);
    if (swept->count < KWR_MOST_CONTACTS) swept->contacts[swept->count++] = *ground;
}

/* An exact move may have met the floor at its start, and left it since. */
static bool may_have_left_ground(const kwr_body_desc *body, const kwr_swept *swept) {
    if (!swept->by_impact && body->standing) return !swept->wedged;
    for (uint32_t i = 0; i < swept->count; i++)
        if (swept->contacts[i].dx) return false;
    return true;
}

static void keep_up_with_carrier(const kwr_engine *engine, kwr_body_desc *body) {
    const kwr_body_object *carrier = kwr_object_peek(engine, body->carrier.id, KWR_KIND_BODY);
    if (carrier) body->velocity.y = kwr_max(body->velocity.y, carrier->desc.velocity.y);
}

void kwr_body_begin_step(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    kwr_body_desc *desc = &body->desc;
    body->last = (kwr_point){desc->position.x - body->shift.x, desc->position.y - body->shift.y};
    body->teleported = false;
    body->met_fixed = NULL;
    if (!desc->carrier.id || !world->desc.gravity) return;

    const kwr_body_object *carrier = kwr_object_peek(engine, desc->carrier.id, KWR_KIND_BODY);
    if (!carrier || !(carrier->shift.x || carrier->shift.y)) return;
    kwr_physics_level(engine, world);
    kwr_body_put(world, body, kwr_body_pushed(world, body, carrier->shift));

    /* One that drops through leaves with the carrier's speed, or that would sink past it and catch
     * it again. */
    if (!desc->drop_through || !carrier->desc.one_way) return;
    const int64_t sinking = (int64_t)carrier->shift.y * KWR_STEPS_PER_SECOND * KWR_ONE;
    if (sinking > 0 && world->share > 0)
        desc->velocity.y = kwr_max(desc->velocity.y, kwr_speed_of(sinking / world->share));
}

/* Gives the pull of gravity. */
KWR_INLINE kwr_fixed update_velocity(const kwr_physics_object *world, kwr_body_object *body) {
    kwr_body_desc *desc = &body->desc;
    kwr_vec carried = desc->velocity;
    kwr_fixed pull = kwr_speed_of((int64_t)world->desc.gravity * desc->gravity_factor / KWR_ONE);
    body->launched = body->launched && is_past_default_limit(carried);
    desc->velocity.y = kwr_speed_of((int64_t)desc->velocity.y + kwr_per_step(world, pull));
    accelerate(world, body, KWR_X, carried.x);
    accelerate(world, body, KWR_Y, carried.y);
    return pull;
}

/* Gives false if it is still in a wall. */
KWR_INLINE bool move_among_walls(kwr_physics_object *world, kwr_body_object *body, kwr_sweep *sweep,
                                 bool falls, kwr_swept *swept) {
    kwr_level *level = &world->level;
    if (!kwr_sweep_level(level, sweep, swept) &&
        !(ease_out(world, body, sweep) && kwr_sweep_level(level, sweep, swept))) {
        sweep->move = (kwr_vec){0, 0};
        move_freely(sweep, swept);
        return false;
    }

    body->way_out = (kwr_vec){0, 0};
    if (swept->count && (body->desc.corner_slip || !swept->by_impact))
        kwr_slip_round_corners(level, sweep, body->desc.corner_slip, falls, swept);
    return true;
}

void kwr_body_move(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    kwr_body_desc *desc = &body->desc;
    bool has_gravity = world->desc.gravity != 0;
    bool sticks =
        desc->stick && desc->standing && !body->jumped && !desc->drop_through && has_gravity;
    body->jumped = false;
    body->shift = (kwr_vec){0, 0};
    if (sticks && desc->carrier.id) keep_up_with_carrier(engine, desc);
    sticks = sticks && !desc->carrier.id && !desc->ghost;
    body->dropping = desc->drop_through || (body->dropping && !(desc->blocked & KWR_SIDE_BOTTOM));

    kwr_vec carried = desc->velocity;
    kwr_fixed pull = update_velocity(world, body);
    kwr_vec move = {kwr_per_step(world, desc->velocity.x), kwr_per_step(world, desc->velocity.y)};
    kwr_sweep sweep = kwr_body_sweep(world, body, desc->position, move);
    kwr_swept swept;
    kwr_physics_level(engine, world);
    if (desc->ghost) {
        move_freely(&sweep, &swept);
    } else if (!move_among_walls(world, body, &sweep, pull > 0, &swept)) {
        desc->velocity = carried; /* It gathers no speed while it cannot use it. */
        sticks = false;
    }

    kwr_body_put(world, body, swept.position);
    desc->standing = false;
    desc->blocked = 0;
    desc->carrier.id = 0;
    if (swept.count) kwr_body_respond(desc, &swept, has_gravity);
    if (sticks && may_have_left_ground(desc, &swept)) stick_to_ground(world, body, &swept);
    if (desc->tile_events) kwr_body_report_tiles(engine, world, body, &swept);
}

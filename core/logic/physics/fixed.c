/* Makes walls of fixed bodies.
 *
 * Pairs are only met where they overlap after their moves, and are then pushed with no regard for
 * third bodies. That is enough nearly always, and is what Impact does. It is not enough for a body
 * that is fast, comes in at a corner, or is shoved. So each body's way from where it began the step
 * is checked against the fixed bodies near it, and if it led into or through one, that way is gone
 * again, exactly, with them among the walls. To a fixed body, only the older ones are walls. */
#include "logic/physics/world.h"

#define LONGEST_WAY (KWR_BODY_MAX_EXTENT / 4)

typedef struct guard {
    kwr_engine *engine;
    kwr_physics_object *world;
    kwr_body_object *body;
    bool before_pairs;
} guard;

static kwr_point way_of(const kwr_body_object *body) {
    return body->teleported ? (kwr_point){0, 0} : kwr_point_minus(body->desc.position, body->last);
}

static kwr_coord longest_of(kwr_point way) { return kwr_max64(kwr_abs64(way.x), kwr_abs64(way.y)); }

static kwr_body_object *found_at(const guard *g, uint32_t index) {
    return kwr_object_peek(g->engine, (kwr_id)g->world->found.items[index].key, KWR_KIND_BODY);
}

/* As in the pairs, the newer gives way, and two that were built across each other stay so. */
static bool gives_way_to(const kwr_body_object *body, const kwr_body_object *fixed) {
    const kwr_corners was = kwr_corners_at(body->last, body->desc.extent),
                      other = kwr_corners_at(fixed->last, fixed->desc.extent);
    return fixed->object.id < body->object.id && !kwr_corners_overlap(&was, &other);
}

static bool may_stop(const kwr_body_object *fixed, const kwr_body_object *body) {
    if (body->desc.collides == KWR_COLLIDES_FIXED && !gives_way_to(body, fixed)) return false;
    return fixed->object.id <= ((kwr_physics_object *)fixed->object.owner)->newest &&
           !fixed->teleported && longest_of(way_of(fixed)) <= LONGEST_WAY &&
           (!fixed->desc.one_way || kwr_body_lands_on(body, fixed));
}

/* Whether the body's way, as the fixed one sees it, breaks in. */
static bool breaks_into(const guard *g, const kwr_body_object *fixed, kwr_wall_hit *hit) {
    const kwr_body_object *body = g->body;
    kwr_point way = kwr_point_minus(way_of(body), way_of(fixed));
    kwr_wall wall = kwr_wall_of_hull(kwr_body_hull(fixed, fixed->last));
    kwr_hull start = kwr_body_hull(body, body->last), end = kwr_hull_moved(start, way);
    kwr_corners path = kwr_corners_unite(kwr_hull_box(start), kwr_hull_box(end));
    kwr_corners box = kwr_wall_box(&wall);
    if (!kwr_corners_overlap(&path, &box)) return false;

    kwr_polar heading = kwr_polar_of(way);
    if (!kwr_wall_sweep(&wall, &start, heading, hit)) return false;
    if (fixed->desc.one_way && hit->normal.y >= 0) return false;
    /* The pairs see to boxes that end inside, but would push a circle out on the far side. */
    if (kwr_wall_gap(&wall, &end).distance < -KWR_SLACK)
        return !g->before_pairs || body->desc.round || fixed->desc.round;

    /* One that walks off an edge cuts the corner a little, and so may this. */
    kwr_coord cut = kwr_min64(kwr_min64(kwr_abs64(way.x), kwr_abs64(way.y)), KWR_ONE);
    cut = kwr_min64(cut, kwr_min(body->desc.extent.x, body->desc.extent.y) / 4);
    kwr_hull inner = kwr_hull_of(kwr_corners_grown(kwr_hull_box(start), -cut), body->desc.round);
    return kwr_wall_sweep(&wall, &inner, heading, &(kwr_wall_hit){.distance = 0});
}

static kwr_body_object *first_broken(const guard *g, kwr_wall_hit *first) {
    kwr_body_object *found = NULL;
    for (uint32_t i = 0; i < g->world->found.count; i++) {
        kwr_body_object *fixed = found_at(g, i);
        kwr_wall_hit hit;
        if (!may_stop(fixed, g->body) || !breaks_into(g, fixed, &hit)) continue;
        if (found && hit.sunk_at >= first->sunk_at) continue;
        *first = hit;
        found = fixed;
    }
    return found;
}

/* Among the walls and the fixed bodies, but for `except`. */
static void slide(const guard *g, kwr_point from, kwr_point move, const kwr_body_object *except,
                  kwr_swept *out) {
    kwr_level *level = &g->world->level;
    kwr_sweep sweep =
        kwr_body_sweep(g->world, g->body, from, (kwr_vec){(kwr_fixed)move.x, (kwr_fixed)move.y});
    sweep.grip = 0; /* The way has had its lift. */
    level->near.count = 0;
    if (!g->body->desc.ghost) kwr_level_gather(level, &sweep);

    for (uint32_t i = 0; i < g->world->found.count; i++) {
        kwr_body_object *fixed = found_at(g, i);
        if (fixed == except || !may_stop(fixed, g->body)) continue;
        if (!KWR_RESERVE(g->engine, level->near, 1)) {
            level->failed = true;
            break;
        }
        kwr_wall *wall = &level->near.items[level->near.count++];
        *wall = kwr_wall_of_hull(kwr_body_hull(fixed, fixed->desc.position));
        wall->body = fixed;
    }
    kwr_slide(&level->near, &sweep, out);
}

typedef struct blocker {
    kwr_body_object *fixed;
    kwr_vec normal;
} blocker;

/* Goes the body's way again, and lists the fixed bodies that it meets. */
static uint32_t go_again(const guard *g, kwr_body_object *broken, kwr_wall_hit hit, blocker *out) {
    kwr_point from = g->body->last;
    kwr_swept swept;
    uint32_t count = 0;

    /* A fixed body that came further than the gap between them first shoves it ahead. */
    kwr_coord shove = kwr_along(kwr_point_plus(way_of(broken), hit.travel), hit.normal);
    if (longest_of(way_of(broken)) && shove > 0) {
        slide(g, from, kwr_times(hit.normal, shove >> KWR_UNIT_BITS), broken, &swept);
        from = swept.position;
        out[count++] = (blocker){broken, hit.normal};
    }

    slide(g, from, kwr_point_minus(g->body->desc.position, from), NULL, &swept);
    kwr_body_put(g->world, g->body, swept.position);
    for (const kwr_contact *at = swept.contacts; at < swept.contacts + swept.count; at++) {
        bool listed = !at->body;
        for (uint32_t i = 0; i < count; i++) listed |= out[i].fixed == at->body;
        if (!listed)
            out[count++] = (blocker){at->body, kwr_polar_of((kwr_point){at->dy, -at->dx}).unit};
    }
    return count;
}

/* The pairs would do this, but they will not meet a rider that was stopped short of its carrier. */
static void ride_along(const guard *g, const kwr_body_object *carrier) {
    const kwr_point ride = {kwr_per_step(g->world, carrier->desc.velocity.x), 0};
    if (!ride.x) return;
    kwr_swept swept;
    slide(g, g->body->desc.position, ride, carrier, &swept);
    kwr_body_put(g->world, g->body, swept.position);
}

static void hold_back(const guard *g) {
    kwr_body_object *body = g->body;
    kwr_wall_hit hit = {.distance = 0};
    kwr_body_object *broken = first_broken(g, &hit);
    if (!broken) return;

    blocker met[KWR_MOST_CONTACTS + 1];
    const kwr_body_object *told = body->met_fixed;
    const kwr_id carrier_before = body->desc.carrier.id;
    kwr_physics_level(g->engine, g->world);
    uint32_t count = go_again(g, broken, hit, met);
    for (uint32_t i = 0; i < count; i++) {
        if (met[i].fixed == told) continue;
        kwr_body_give_way(g->world, body, met[i].fixed, met[i].normal);
    }
    if (body->desc.carrier.id != carrier_before)
        ride_along(g, kwr_object_peek(g->engine, body->desc.carrier.id, KWR_KIND_BODY));

    for (uint32_t i = 0; i < count; i++) {
        if (met[i].fixed == told) continue;
        bool sideways = kwr_abs64(met[i].normal.x) > kwr_abs64(met[i].normal.y);
        if (g->before_pairs) kwr_bodies_tell_touch(g->engine, body, met[i].fixed);
        kwr_bodies_tell_collision(g->engine, body, met[i].fixed, sideways ? KWR_X : KWR_Y);
    }
}

/* `travel` is how far the fastest of its walls went. False when out of memory. */
static bool hold(const guard *g, kwr_coord travel) {
    const kwr_body_object *body = g->body;
    kwr_coord way = longest_of(way_of(body));
    if (body->desc.one_way || body->teleported || way > LONGEST_WAY || way + travel <= 0)
        return true;

    /* With room for the slide, which may leave the box around its way. */
    kwr_corners area = kwr_corners_grown(kwr_corners_at(body->last, body->desc.extent),
                                         2 * (way + travel) + KWR_SLACK);
    if (kwr_physics_search(g->engine, g->world, area, true, KWR_ANY_TYPE) != KWR_OK) return false;
    hold_back(g);
    return true;
}

bool kwr_physics_hold_at_fixed(kwr_engine *engine, kwr_physics_object *world, bool before_pairs) {
    /* The fixed ones go first, so that the others meet them where they end. */
    kwr_coord travel = -1;
    KWR_EACH_CHILD (object, &world->object) {
        kwr_body_object *body = (kwr_body_object *)object;
        if (object->id > world->newest) break;
        if (body->desc.collides != KWR_COLLIDES_FIXED) continue;
        if (travel >= 0 && !hold(&(guard){engine, world, body, before_pairs}, travel)) return false;
        travel = kwr_max64(travel, kwr_min64(longest_of(way_of(body)), LONGEST_WAY));
    }

    KWR_EACH_CHILD (object, &world->object) {
        kwr_body_object *body = (kwr_body_object *)object;
        kwr_collides collides = body->desc.collides;
        if (object->id > world->newest) break;
        if (collides == KWR_COLLIDES_NEVER || collides == KWR_COLLIDES_FIXED) continue;
        if (!hold(&(guard){engine, world, body, before_pairs}, travel)) return false;
    }
    return true;
}

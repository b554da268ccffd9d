/* Finds the bodies that overlap. The grid is Impact's, as it decides the order in which pairs are
 * met: each body enters its cells in turn, and meets those that came before it.
 *
 * A cell keeps its occupants in groups that interact alike. So a newcomer passes over a whole burst
 * of bullets with one test, if bullets are nothing to it. */
#include "logic/physics/world.h"

enum { GRID_SHIFT = 16 + 6 /* Cells of 64 pixels. */ };
#define NONE UINT32_MAX

static bool both_live(const kwr_body_object *a, const kwr_body_object *b) {
    return !a->object.removed && !b->object.removed;
}

static void tell(kwr_engine *engine, kwr_event_type type, const kwr_body_object *subject,
                 const kwr_body_object *other, int32_t value) {
    if (!both_live(subject, other)) return;
    kwr_emit(engine, &(kwr_event){.type = type,
                                  .value = value,
                                  .subject = subject->object.id,
                                  .other = other->object.id});
}

void kwr_bodies_tell_touch(kwr_engine *engine, const kwr_body_object *a, const kwr_body_object *b) {
    if (a->desc.check_against & b->desc.type) tell(engine, KWR_EVENT_BODY_TOUCH, a, b, 0);
    if (b->desc.check_against & a->desc.type) tell(engine, KWR_EVENT_BODY_TOUCH, b, a, 0);
}

void kwr_bodies_tell_collision(kwr_engine *engine, const kwr_body_object *a,
                               const kwr_body_object *b, int axis) {
    tell(engine, KWR_EVENT_BODY_COLLIDE, a, b, axis);
    tell(engine, KWR_EVENT_BODY_COLLIDE, b, a, axis);
}

static bool push_each_other(kwr_collides a, kwr_collides b) {
    return a != KWR_COLLIDES_NEVER && b != KWR_COLLIDES_NEVER &&
           (a >= KWR_COLLIDES_ACTIVE || b >= KWR_COLLIDES_ACTIVE);
}

KWR_INLINE bool overlap(const kwr_body_object *a, const kwr_body_object *b) {
    kwr_corners box_a = kwr_body_corners(a), box_b = kwr_body_corners(b);
    if (!kwr_corners_overlap(&box_a, &box_b)) return false;
    if (!a->desc.round && !b->desc.round) return true;

    /* Curves are never put exactly flush. */
    kwr_hull hull = kwr_body_hull(a, a->desc.position);
    kwr_wall wall = kwr_wall_of_hull(kwr_body_hull(b, b->desc.position));
    return kwr_wall_gap(&wall, &hull).distance < -KWR_SLACK;
}

static void meet(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *a,
                 kwr_body_object *b) {
    kwr_bodies_tell_touch(engine, a, b);
    if (!both_live(a, b) || !push_each_other(a->desc.collides, b->desc.collides)) return;
    if (!overlap(a, b)) return; /* The listener parted them. */

    kwr_physics_level(engine, world);
    int axis = kwr_bodies_separate(world, a, b);
    if (axis >= 0) kwr_bodies_tell_collision(engine, a, b, axis);
}

static bool takes_part(const kwr_body_desc *body) {
    return body->type || body->check_against || body->collides != KWR_COLLIDES_NEVER;
}

static bool interacts(const kwr_body_desc *body, const kwr_occupant_group *group) {
    return body->check_against & group->type || group->check_against & body->type ||
           push_each_other(body->collides, group->collides);
}

/* Puts the body in its group, and leaves a cursor at the start of each group that it interacts
 * with. There is room for one more group and occupant. */
static bool join_cell(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body,
                      uint32_t column, uint32_t row) {
    const kwr_body_desc *desc = &body->desc;
    uint32_t hash = column * 0x9e3779b1U + row * 0x85ebca77U;
    uint32_t *bucket = &world->buckets.items[(hash ^ hash >> 15) & (world->buckets.count - 1)];
    kwr_occupant_group *own = NULL;
    world->cursors.count = 0;

    for (uint32_t at = *bucket; at != NONE; at = world->groups.items[at].next) {
        kwr_occupant_group *group = &world->groups.items[at];
        if (group->column != column || group->row != row) continue;
        if (group->type == desc->type && group->check_against == desc->check_against &&
            group->collides == desc->collides)
            own = group;
        if (!interacts(desc, group)) continue;
        if (!KWR_RESERVE(engine, world->cursors, 1)) return false;
        world->cursors.items[world->cursors.count++] = group->first;
    }

    uint32_t mine = world->occupants.count++;
    world->occupants.items[mine] = (kwr_occupant){body, NONE};
    if (own) {
        own->last = world->occupants.items[own->last].next = mine;
        return true;
    }
    world->groups.items[world->groups.count] = (kwr_occupant_group){
        column, row, desc->type, desc->check_against, desc->collides, mine, mine, *bucket};
    *bucket = world->groups.count++;
    return true;
}

/* Merges the groups, as occupants are numbered in the order they came. */
static void meet_occupants(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    uint32_t mine = world->occupants.count - 1, count = world->cursors.count;
    uint32_t *cursors = world->cursors.items;
    while (count) {
        uint32_t *earliest = cursors;
        for (uint32_t i = 1; i < count; i++)
            if (cursors[i] < *earliest) earliest = &cursors[i];
        if (*earliest >= mine) return;

        kwr_body_object *other = world->occupants.items[*earliest].body;
        *earliest = world->occupants.items[*earliest].next;
        if (other->paired_with == body || !overlap(body, other)) continue;
        other->paired_with = body;
        if (both_live(body, other)) meet(engine, world, body, other);
    }
}

static bool enter_grid(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    kwr_corners box = kwr_body_corners(body);
    int64_t left = box.low.x >> GRID_SHIFT, top = box.low.y >> GRID_SHIFT;
    uint32_t columns = (uint32_t)((box.high.x >> GRID_SHIFT) - left + 1);
    uint32_t rows = (uint32_t)((box.high.y >> GRID_SHIFT) - top + 1);
    if (!KWR_RESERVE(engine, world->occupants, columns * rows) ||
        !KWR_RESERVE(engine, world->groups, columns * rows))
        return false;

    body->paired_with = NULL;
    for (uint32_t column = 0; column < columns; column++)
        for (uint32_t row = 0; row < rows; row++) {
            if (!join_cell(engine, world, body, (uint32_t)left + column, (uint32_t)top + row))
                return false;
            meet_occupants(engine, world, body);
        }
    return true;
}

/* With as many buckets as the last step had groups, or as there are bodies. */
static bool clear_grid(kwr_engine *engine, kwr_physics_object *world) {
    uint32_t wanted = world->groups.count > world->moved ? world->groups.count : world->moved;
    uint32_t buckets = 2U << kwr_highest_bit((uint64_t)kwr_clamp64(wanted, 8, 1 << 22));
    world->occupants.count = world->groups.count = world->buckets.count = 0;
    if (!KWR_RESERVE(engine, world->buckets, buckets)) return false;
    world->buckets.count = buckets;
    memset(world->buckets.items, 0xff, buckets * sizeof(uint32_t));
    return true;
}

bool kwr_physics_resolve_pairs(kwr_engine *engine, kwr_physics_object *world) {
    if (!clear_grid(engine, world)) return false;
    KWR_EACH_CHILD (object, &world->object) {
        kwr_body_object *body = (kwr_body_object *)object;
        if (object->id > world->newest) break;
        if (takes_part(&body->desc) && !enter_grid(engine, world, body)) return false;
    }
    return true;
}

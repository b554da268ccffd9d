/* Body against body. The grid is Impact's, as it decides the order in which pairs are met. */
#include "logic/physics/world.h"

enum { GRID_SHIFT = 16 + 6 /* Cells of 64 pixels. */ };
#define NO_OCCUPANT UINT32_MAX

typedef struct pair {
    kwr_collision_map *map;
    kwr_body_object *first, *second; /* Left and right, or top and bottom. */
    kwr_body_object *weak;           /* The one that gives way, if only one does. */
    kwr_fixed depth;
} pair;

static kwr_point pushed(const pair *p, const kwr_body_object *body, kwr_fixed x, kwr_fixed y) {
    return kwr_body_trace(p->map, body, body->desc.position, (kwr_vec){x, y}).position;
}

static kwr_body_desc *strong_of(const pair *p) {
    return p->weak == p->first ? &p->second->desc : &p->first->desc;
}

static void give_way(const pair *p, int axis) {
    kwr_fixed *speed = &KWR_ON(p->weak->desc.velocity, axis);
    *speed = kwr_speed_of((int64_t)KWR_ON(strong_of(p)->velocity, axis) +
                          kwr_rebound(&p->weak->desc, *speed));
}

static void share_speed(const pair *p, int axis) {
    kwr_fixed *first = &KWR_ON(p->first->desc.velocity, axis);
    kwr_fixed *second = &KWR_ON(p->second->desc.velocity, axis);
    *second = (kwr_fixed)(((int64_t)*first - *second) / 2);
    *first = -*second;
}

static void separate_sideways(const pair *p) {
    if (p->weak) {
        give_way(p, KWR_X);
        p->weak->desc.position.x =
            pushed(p, p->weak, p->weak == p->first ? -p->depth : p->depth, 0).x;
        return;
    }
    share_speed(p, KWR_X);
    kwr_fixed half = p->depth / 2;
    p->first->desc.position.x = pushed(p, p->first, -half, 0).x & -(kwr_coord)KWR_ONE;
    p->second->desc.position.x =
        (pushed(p, p->second, p->depth - half, 0).x + KWR_ONE - 1) & -(kwr_coord)KWR_ONE;
}

static void stand_on(const pair *p) {
    p->first->desc.standing = true;
    p->first->desc.carrier.id = p->second->object.id;
}

static void separate_upright(const pair *p, kwr_fixed gravity) {
    kwr_body_desc *top = &p->first->desc, *bottom = &p->second->desc;
    kwr_fixed ride = kwr_per_step(bottom->velocity.x);
    if (p->weak == p->second) {
        give_way(p, KWR_Y);
        bottom->position = pushed(p, p->second, 0, p->depth);
    } else if (p->weak) {
        give_way(p, KWR_Y);
        bool rides =
            kwr_abs64((int64_t)top->velocity.y - bottom->velocity.y) < top->min_bounce_speed;
        if (rides) stand_on(p);
        top->position = pushed(p, p->first, rides ? ride : 0, -p->depth);
    } else if (gravity && (bottom->standing || top->velocity.y > 0)) {
        bool bounces = top->bounciness > 0 && top->velocity.y > top->min_bounce_speed;
        top->velocity.y = bounces ? kwr_rebound(top, top->velocity.y) : 0;
        if (!bounces) stand_on(p);
        top->position.y = pushed(p, p->first, 0, -p->depth).y;
    } else {
        share_speed(p, KWR_Y);
        kwr_fixed half = p->depth / 2;
        top->position.y = pushed(p, p->first, ride, -half).y;
        bottom->position.y = pushed(p, p->second, 0, p->depth - half).y;
    }
}

static bool lands_on(const kwr_body_object *rider, const kwr_body_object *platform) {
    kwr_coord sunk = rider->last.y + rider->desc.extent.y - platform->last.y;
    return !rider->desc.drop_through && sunk <= (rider->dropping ? 0 : KWR_ONE / 16);
}

/* Gives the axis, or -1 if they stay as they are. */
static int separate(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *a,
                    kwr_body_object *b) {
    kwr_corners was_a = kwr_corners_at(a->last, a->desc.extent);
    kwr_corners was_b = kwr_corners_at(b->last, b->desc.extent);
    int axis = kwr_corners_overlap_on(&was_a, &was_b, KWR_X) ? KWR_Y : KWR_X;
    if (a->desc.one_way || b->desc.one_way) {
        if (!(a->desc.one_way && lands_on(b, a)) && !(b->desc.one_way && lands_on(a, b))) return -1;
        axis = KWR_Y;
    } else if (axis == KWR_X && !kwr_corners_overlap_on(&was_a, &was_b, KWR_Y)) {
        return -1;
    }

    bool a_first = KWR_ON(a->last, axis) < KWR_ON(b->last, axis);
    pair p = {kwr_physics_map(engine, world), a_first ? a : b, a_first ? b : a, NULL, 0};
    if (a->desc.collides == KWR_COLLIDES_LITE || b->desc.collides == KWR_COLLIDES_FIXED) p.weak = a;
    else if (b->desc.collides == KWR_COLLIDES_LITE || a->desc.collides == KWR_COLLIDES_FIXED)
        p.weak = b;
    kwr_body_desc *first = &p.first->desc, *second = &p.second->desc;
    kwr_coord depth = KWR_ON(first->position, axis) + KWR_ON(first->extent, axis) -
                      KWR_ON(second->position, axis);
    /* A listener may have moved them far apart. */
    p.depth = (kwr_fixed)kwr_clamp64(depth, 0, KWR_BODY_MAX_EXTENT);
    if (!p.depth) return -1;
    first->blocked |= kwr_side_towards(axis, 1);
    second->blocked |= kwr_side_towards(axis, -1);
    if (axis == KWR_X) separate_sideways(&p);
    else separate_upright(&p, world->desc.gravity);
    return axis;
}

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

static bool push_each_other(kwr_collides a, kwr_collides b) {
    return a != KWR_COLLIDES_NEVER && b != KWR_COLLIDES_NEVER &&
           (a >= KWR_COLLIDES_ACTIVE || b >= KWR_COLLIDES_ACTIVE);
}

static void meet(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *a,
                 kwr_body_object *b) {
    if (a->desc.check_against & b->desc.type) tell(engine, KWR_EVENT_BODY_TOUCH, a, b, 0);
    if (b->desc.check_against & a->desc.type) tell(engine, KWR_EVENT_BODY_TOUCH, b, a, 0);
    if (!both_live(a, b) || !push_each_other(a->desc.collides, b->desc.collides)) return;
    kwr_corners box_a = kwr_body_corners(a), box_b = kwr_body_corners(b);
    if (!kwr_corners_overlap(&box_a, &box_b)) return; /* The listener parted them. */
    int axis = separate(engine, world, a, b);
    if (axis < 0) return;
    tell(engine, KWR_EVENT_BODY_COLLIDE, a, b, axis);
    tell(engine, KWR_EVENT_BODY_COLLIDE, b, a, axis);
}

static bool takes_part(const kwr_body_desc *body) {
    return body->type || body->check_against || body->collides != KWR_COLLIDES_NEVER;
}

typedef struct grid_area {
    uint32_t column, row, columns, rows;
} grid_area;

static grid_area area_of(const kwr_body_object *body) {
    kwr_corners box = kwr_body_corners(body);
    int64_t column = box.low.x >> GRID_SHIFT, row = box.low.y >> GRID_SHIFT;
    return (grid_area){(uint32_t)column, (uint32_t)row,
                       (uint32_t)((box.high.x >> GRID_SHIFT) - column + 1),
                       (uint32_t)((box.high.y >> GRID_SHIFT) - row + 1)};
}

/* A bucket holds the latest of a ring of occupants, whose `next` is the earliest. */
static void enter_cell(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body,
                       uint32_t column, uint32_t row) {
    uint32_t hash = column * 0x9e3779b1U + row * 0x85ebca77U;
    uint32_t *latest = &world->buckets.items[(hash ^ hash >> 15) & (world->buckets.count - 1)];
    kwr_occupant *occupants = world->occupants.items;
    uint32_t mine = world->occupants.count++;
    occupants[mine] = (kwr_occupant){body, column, row, mine};
    if (*latest != NO_OCCUPANT) {
        occupants[mine].next = occupants[*latest].next;
        occupants[*latest].next = mine;
    }
    *latest = mine;

    for (uint32_t at = occupants[mine].next; at != mine; at = occupants[at].next) {
        kwr_body_object *other = occupants[at].body;
        if (occupants[at].column != column || occupants[at].row != row) continue;
        kwr_corners box = kwr_body_corners(body), other_box = kwr_body_corners(other);
        if (other->paired_with == body || !kwr_corners_overlap(&box, &other_box)) continue;
        other->paired_with = body;
        if (both_live(body, other)) meet(engine, world, body, other);
    }
}

static bool clear_grid(kwr_engine *engine, kwr_physics_object *world) {
    uint64_t cells = 0;
    KWR_EACH_CHILD (object, &world->object) {
        kwr_body_object *body = (kwr_body_object *)object;
        grid_area area = area_of(body);
        body->paired_with = NULL;
        if (takes_part(&body->desc)) cells += area.columns * area.rows;
    }
    uint32_t buckets = 2U << kwr_highest_bit((uint64_t)kwr_clamp64((int64_t)cells, 8, 1 << 22));
    world->occupants.count = world->buckets.count = 0;
    if (!KWR_RESERVE(engine, world->buckets, buckets)) return false;
    world->buckets.count = buckets;
    memset(world->buckets.items, 0xff, buckets * sizeof(uint32_t));
    return true;
}

static bool enter_grid(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body) {
    grid_area area = area_of(body);
    if (!KWR_RESERVE(engine, world->occupants, area.columns * area.rows)) return false;
    for (uint32_t column = 0; column < area.columns; column++)
        for (uint32_t row = 0; row < area.rows; row++)
            enter_cell(engine, world, body, area.column + column, area.row + row);
    return true;
}

void kwr_physics_resolve_pairs(kwr_engine *engine, kwr_physics_object *world) {
    if (!world->newest) return;
    bool room = clear_grid(engine, world);
    KWR_EACH_CHILD (object, &world->object) {
        kwr_body_object *body = (kwr_body_object *)object;
        if (!room || object->id > world->newest) break;
        if (takes_part(&body->desc)) room = enter_grid(engine, world, body);
    }
    if (!room) kwr_log(engine, KWR_LOG_ERROR, "out of memory: bodies passed through each other");
}

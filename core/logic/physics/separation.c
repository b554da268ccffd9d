/* Pushes apart two bodies that overlap. Boxes follow Impact's rules, along the axis on which they
 * were apart before they moved. If either is round, they part along the line between them. */
#include "logic/physics/world.h"

typedef struct pair {
    kwr_physics_object *world;
    kwr_body_object *first, *second; /* Left and right, or top and bottom. */
    kwr_body_object *weak;           /* The one that gives way, if only one does. */
    kwr_fixed depth;
} pair;

static bool has_room(const pair *p, const kwr_body_object *body, kwr_point at) {
    kwr_sweep there = kwr_body_sweep(p->world, body, at, (kwr_vec){0, 0});
    return body->desc.ghost || kwr_level_has_room(&p->world->level, &there);
}

/* Impact rounds where a push ends, or takes only one axis of it. That must not end in a wall. */
static void put_if_room(const pair *p, kwr_body_object *body, kwr_point wanted, kwr_point reached) {
    bool fits = kwr_same_point(wanted, reached) || has_room(p, body, wanted);
    kwr_body_put(p->world, body, fits ? wanted : reached);
}

static void push(const pair *p, kwr_body_object *body, kwr_fixed x, kwr_fixed y) {
    kwr_body_put(p->world, body, kwr_body_pushed(p->world, body, (kwr_vec){x, y}));
}

static void push_upright(const pair *p, kwr_body_object *body, kwr_fixed x, kwr_fixed y) {
    kwr_point reached = kwr_body_pushed(p->world, body, (kwr_vec){x, y});
    put_if_room(p, body, (kwr_point){body->desc.position.x, reached.y}, reached);
}

/* With `to_pixel`, on to the next whole pixel. */
static void push_sideways(const pair *p, kwr_body_object *body, kwr_fixed x, bool to_pixel) {
    kwr_point reached = kwr_body_pushed(p->world, body, (kwr_vec){x, 0});
    kwr_point wanted = {reached.x, body->desc.position.y};
    if (to_pixel)
        wanted.x = (wanted.x + (body == p->first ? 0 : KWR_ONE - 1)) & -(kwr_coord)KWR_ONE;
    put_if_room(p, body, wanted, reached);
}

static void stand_on(kwr_body_object *rider, const kwr_body_object *carrier) {
    rider->desc.standing = true;
    rider->desc.carrier.id = carrier->object.id;
}

static kwr_fixed speed_along(const kwr_body_desc *body, kwr_vec normal) {
    return kwr_speed_of(kwr_along((kwr_point){body->velocity.x, body->velocity.y}, normal) >>
                        KWR_UNIT_BITS);
}

static void set_speed_along(kwr_body_desc *body, kwr_vec normal, kwr_fixed speed) {
    kwr_point change = kwr_times(normal, (int64_t)speed - speed_along(body, normal));
    body->velocity = (kwr_vec){kwr_speed_of(body->velocity.x + change.x),
                               kwr_speed_of(body->velocity.y + change.y)};
}

/* For a normal from the other body to this one. */
static uint8_t side_facing(const kwr_body_desc *body, kwr_vec normal) {
    return kwr_side_against(body, -normal.y / (KWR_UNIT >> 15), normal.x / (KWR_UNIT >> 15));
}

static void block_both(kwr_body_object *body, kwr_body_object *other, kwr_vec normal) {
    body->desc.blocked |= side_facing(&body->desc, normal);
    other->desc.blocked |= side_facing(&other->desc, (kwr_vec){-normal.x, -normal.y});
}

void kwr_body_give_way(const kwr_physics_object *world, kwr_body_object *weak,
                       kwr_body_object *strong, kwr_vec normal) {
    kwr_body_desc *desc = &weak->desc;
    kwr_fixed rebound = kwr_rebound(desc, speed_along(desc, normal));
    set_speed_along(desc, normal,
                    kwr_speed_of((int64_t)speed_along(&strong->desc, normal) + rebound));
    weak->launched |= strong->launched;

    block_both(weak, strong, normal);
    if (strong->desc.collides == KWR_COLLIDES_FIXED) weak->met_fixed = strong;
    if (world->desc.gravity && side_facing(desc, normal) == KWR_SIDE_BOTTOM &&
        kwr_abs64(rebound) < desc->min_bounce_speed)
        stand_on(weak, strong);
}

/* `normal` is from the first to the second. */
static void share_speed(const pair *p, kwr_vec normal) {
    kwr_body_desc *first = &p->first->desc, *second = &p->second->desc;
    kwr_fixed half =
        (kwr_fixed)(((int64_t)speed_along(first, normal) - speed_along(second, normal)) / 2);
    set_speed_along(first, normal, -half);
    set_speed_along(second, normal, half);
}

/* Whether the first, which is on top, lands on the second and leaves it as it is. */
static bool lands(const pair *p) {
    kwr_body_desc *top = &p->first->desc;
    if (!p->world->desc.gravity || !(p->second->desc.standing || top->velocity.y > 0)) return false;
    bool bounces = top->bounciness > 0 && top->velocity.y > top->min_bounce_speed;
    top->velocity.y = bounces ? kwr_rebound(top, top->velocity.y) : 0;
    if (!bounces) stand_on(p->first, p->second);
    return true;
}

/* Along `normal`, which is from the first to the second. */
static void push_weak(const pair *p, kwr_vec normal) {
    kwr_body_object *weak = p->weak, *strong = weak == p->first ? p->second : p->first;
    if (weak == p->first) normal = (kwr_vec){-normal.x, -normal.y};
    kwr_id carrier = weak->desc.carrier.id;
    weak->desc.carrier.id = 0;
    kwr_body_give_way(p->world, weak, strong, normal);

    kwr_point move = kwr_times(normal, p->depth);
    if (weak->desc.carrier.id) move.x += kwr_per_step(p->world, strong->desc.velocity.x);
    else weak->desc.carrier.id = carrier;
    if (normal.y) push(p, weak, (kwr_fixed)move.x, (kwr_fixed)move.y);
    else push_sideways(p, weak, (kwr_fixed)move.x, false);
}

static void push_boxes(const pair *p, kwr_vec normal) {
    kwr_fixed half = p->depth / 2;
    if (normal.x) {
        share_speed(p, normal);
        push_sideways(p, p->first, -half, true);
        push_sideways(p, p->second, p->depth - half, true);
    } else if (lands(p)) {
        push_upright(p, p->first, 0, -p->depth);
    } else {
        kwr_fixed ride = kwr_per_step(p->world, p->second->desc.velocity.x);
        share_speed(p, normal);
        push_upright(p, p->first, ride, -half);
        push_upright(p, p->second, 0, p->depth - half);
    }
}

/* What a wall keeps one from taking of the push, the other takes. */
static void push_round(const pair *p, kwr_vec normal) {
    kwr_vec up = {-normal.x, -normal.y};
    bool landed = side_facing(&p->first->desc, up) == KWR_SIDE_BOTTOM && lands(p);
    if (!landed && speed_along(&p->first->desc, normal) > speed_along(&p->second->desc, normal))
        share_speed(p, normal);

    kwr_point from = p->first->desc.position,
              move = kwr_times(up, landed ? p->depth : p->depth / 2);
    push(p, p->first, (kwr_fixed)move.x, (kwr_fixed)move.y);
    if (landed) return;
    kwr_coord taken =
        kwr_along(kwr_point_minus(p->first->desc.position, from), up) >> KWR_UNIT_BITS;
    move = kwr_times(normal, kwr_clamp64(p->depth - taken, 0, p->depth));
    push(p, p->second, (kwr_fixed)move.x, (kwr_fixed)move.y);
}

bool kwr_body_lands_on(const kwr_body_object *rider, const kwr_body_object *platform) {
    kwr_coord sunk = rider->last.y + rider->desc.extent.y - platform->last.y;
    return !rider->desc.drop_through && sunk <= (rider->dropping ? 0 : KWR_ONE / 16);
}

/* How they lie, with a normal from b to a. False if they are to stay as they are. */
static bool find_overlap(const kwr_body_object *a, const kwr_body_object *b, kwr_gap *out) {
    kwr_corners was_a = kwr_corners_at(a->last, a->desc.extent);
    kwr_corners was_b = kwr_corners_at(b->last, b->desc.extent);
    bool across = kwr_corners_overlap_on(&was_a, &was_b, KWR_X);
    bool down = kwr_corners_overlap_on(&was_a, &was_b, KWR_Y);

    /* Walls that were built across each other stay so. */
    if (across && down && a->desc.collides == KWR_COLLIDES_FIXED &&
        b->desc.collides == KWR_COLLIDES_FIXED)
        return false;

    if (a->desc.one_way || b->desc.one_way) {
        if (!(a->desc.one_way && kwr_body_lands_on(b, a)) &&
            !(b->desc.one_way && kwr_body_lands_on(a, b)))
            return false;
        across = true;
    } else if (a->desc.round || b->desc.round || (across && down)) {
        /* Impact parts boxes that overlapped before along y, however far that throws them. */
        kwr_hull hull = kwr_body_hull(a, a->desc.position);
        kwr_wall wall = kwr_wall_of_hull(kwr_body_hull(b, b->desc.position));
        *out = kwr_wall_gap(&wall, &hull);
        return out->distance < 0;
    } else if (!across && !down) {
        return false;
    }

    int axis = across ? KWR_Y : KWR_X;
    bool a_first = KWR_ON(a->last, axis) < KWR_ON(b->last, axis);
    const kwr_body_desc *first = a_first ? &a->desc : &b->desc,
                        *second = a_first ? &b->desc : &a->desc;
    *out = (kwr_gap){KWR_ON(second->position, axis) - KWR_ON(first->position, axis) -
                         KWR_ON(first->extent, axis),
                     {0, 0}};
    KWR_ON(out->normal, axis) = a_first ? -KWR_UNIT : KWR_UNIT;
    return out->distance < 0;
}

int kwr_bodies_separate(kwr_physics_object *world, kwr_body_object *a, kwr_body_object *b) {
    kwr_gap gap;
    if (!find_overlap(a, b, &gap)) return -1;
    int axis = kwr_abs64(gap.normal.x) > kwr_abs64(gap.normal.y) ? KWR_X : KWR_Y;
    bool a_first = KWR_ON(gap.normal, axis) < 0;
    kwr_vec normal = a_first ? (kwr_vec){-gap.normal.x, -gap.normal.y} : gap.normal;

    /* A listener may have moved them far apart. */
    pair p = {world, a_first ? a : b, a_first ? b : a, NULL,
              (kwr_fixed)kwr_min64(-gap.distance, KWR_BODY_MAX_EXTENT / 2)};
    if (a->desc.collides == KWR_COLLIDES_LITE || b->desc.collides == KWR_COLLIDES_FIXED) p.weak = a;
    else if (b->desc.collides == KWR_COLLIDES_LITE || a->desc.collides == KWR_COLLIDES_FIXED)
        p.weak = b;

    block_both(p.second, p.first, normal);
    if (p.weak) push_weak(&p, normal);
    else if (a->desc.round || b->desc.round) push_round(&p, normal);
    else push_boxes(&p, normal);
    return axis;
}

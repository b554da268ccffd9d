/* The objects of physics, and the parts of a step. */
#ifndef KWR_LOGIC_PHYSICS_WORLD_H
#define KWR_LOGIC_PHYSICS_WORLD_H

#include "logic/physics/trace.h"

typedef struct kwr_body_object {
    kwr_object object;
    kwr_body_desc desc;
    bool jumped;   /* The game has sped it upwards since it last moved. */
    bool dropping; /* It has dropped through a floor, and not yet landed. */
    kwr_vec shift; /* How far the game has moved it since then, if it carries. */
    /* Only during a step. */
    kwr_point last;
    const struct kwr_body_object *paired_with;
} kwr_body_object;

/* A body in one cell of the grid that finds pairs. */
typedef struct kwr_occupant {
    kwr_body_object *body;
    uint32_t column, row; /* They wrap, which only costs a test. */
    uint32_t next;
} kwr_occupant;

typedef struct kwr_physics_object {
    kwr_object object;
    kwr_physics_desc desc; /* It owns what this points to. */
    kwr_collision_map map;
    /* Only during a step. */
    kwr_id newest; /* Bodies with a higher id were made during it. */
    KWR_ARRAY(kwr_occupant) occupants;
    KWR_ARRAY(uint32_t) buckets;
} kwr_physics_object;

extern const kwr_kind kwr_physics_kind, kwr_body_kind;

#define KWR_BODY_MAX_BOUNCINESS (16 * KWR_ONE)

/* For a caller's handle. Its collision map is up to date. */
kwr_physics_object *kwr_physics_find(kwr_engine *engine, kwr_physics physics);

static inline kwr_collision_map *kwr_physics_map(kwr_engine *engine, kwr_physics_object *world) {
    kwr_collision_refresh(&world->map, engine, &world->desc);
    return &world->map;
}

static inline kwr_corners kwr_body_corners(const kwr_body_object *body) {
    return kwr_corners_at(body->desc.position, body->desc.extent);
}

/* A step's share of a rate, to the nearest. */
static inline kwr_fixed kwr_per_step(kwr_fixed rate) {
    uint32_t size = (rate < 0 ? 0U - (uint32_t)rate : (uint32_t)rate) + KWR_STEPS_PER_SECOND / 2;
    kwr_fixed share = (kwr_fixed)(size / KWR_STEPS_PER_SECOND);
    return rate < 0 ? -share : share;
}

/* Saturates to what can be negated. */
static inline kwr_fixed kwr_speed_of(int64_t value) {
    return (kwr_fixed)kwr_clamp64(value, -INT32_MAX, INT32_MAX);
}

static inline kwr_fixed kwr_rebound(const kwr_body_desc *body, kwr_fixed speed) {
    return kwr_speed_of((int64_t)-speed * body->bounciness / KWR_ONE);
}

static inline uint8_t kwr_side_towards(int axis, int64_t direction) {
    return (uint8_t)((axis == KWR_X ? KWR_SIDE_LEFT : KWR_SIDE_TOP) << (direction > 0));
}

/* Where the body would end if it moved by that much from `from`. */
kwr_trace kwr_body_trace(kwr_collision_map *map, const kwr_body_object *body, kwr_point from,
                         kwr_vec move);
/* For every body, and then the second for every body. */
void kwr_body_begin_step(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body);
void kwr_body_move(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body);

/* What stopped a body in its move, and on which of its sides. */
typedef struct kwr_touches {
    const kwr_trace *trace;
    uint8_t sides[2], slope_side;
} kwr_touches;

void kwr_body_report_tiles(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body,
                           const kwr_touches *touches);
void kwr_physics_resolve_pairs(kwr_engine *engine, kwr_physics_object *world);
void kwr_body_place_sprite(kwr_engine *engine, const kwr_body_object *body);
/* Refills a batch layer with the debug view, unless it is none. */
void kwr_physics_show(kwr_engine *engine, kwr_physics_object *world, kwr_layer layer);

#endif

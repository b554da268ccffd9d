/* The objects of physics, and the parts of a step.
 *
 * First each body gets its new velocity and moves among the walls, as if it were alone (motion.c).
 * Then the bodies that overlap are found (pairs.c) and pushed apart (separation.c). Before that and
 * after it, any body that has got into or through a fixed one is put back (fixed.c).
 *
 * Listeners run in the middle of all this and may change anything, so the walls are looked up again
 * after each, with kwr_physics_level. */
#ifndef KWR_LOGIC_PHYSICS_WORLD_H
#define KWR_LOGIC_PHYSICS_WORLD_H

#include "base/sort.h"
#include "logic/physics/body_index.h"
#include "logic/physics/fields.h"
#include "logic/physics/sweep.h"

typedef struct kwr_body_object {
    kwr_object object;
    kwr_index_entry indexed; /* Beside its position, which a search reads next. */
    kwr_body_desc desc;
    bool jumped;     /* The game has sped it upwards since it last moved. */
    bool dropping;   /* It has dropped through a floor, and not yet landed. */
    bool launched;   /* The game gave it more speed than the default limit, and it has it still. */
    kwr_vec shift;   /* How far the game has moved it since it last moved, if it carries. */
    kwr_vec way_out; /* What is left of that, while it is being eased out of a wall. */

    /* Only during a step. */
    kwr_point last;
    bool teleported; /* By a listener, so that it has no path from `last`. */
    const struct kwr_body_object *paired_with;
    const struct kwr_body_object *met_fixed; /* The latest fixed body that stopped it. */
} kwr_body_object;

/* A body in one cell of the grid that finds pairs. */
typedef struct kwr_occupant {
    kwr_body_object *body;
    uint32_t next;
} kwr_occupant;

/* The occupants of a cell that interact alike. */
typedef struct kwr_occupant_group {
    uint32_t column, row; /* They wrap, which only costs a test. */
    uint32_t type, check_against;
    kwr_collides collides;
    uint32_t first, last; /* Occupants, in the order they came. */
    uint32_t next;        /* In its bucket. */
} kwr_occupant_group;

/* A cell that a body touched, and on which of its sides. */
typedef struct kwr_tile_touch {
    kwr_wall_name cell;
    uint8_t side;
} kwr_tile_touch;

typedef struct kwr_physics_object {
    kwr_object object;
    kwr_physics_desc desc; /* What this points to is the level's. */
    kwr_level level;
    bool walls_were_named; /* If not, it takes those of a Weltmeister level in its scene. */
    uint64_t scene_stamp;  /* When it last looked for one. Never saved. */
    kwr_body_index index;
    KWR_ARRAY(kwr_keyed) found; /* Room for a search of the index. */

    /* Only during a step. */
    kwr_id newest;   /* Bodies with a higher id were made during it. */
    kwr_fixed share; /* Of a step, that this one counts for. */
    uint32_t moved;  /* How many bodies. */
    KWR_ARRAY(kwr_occupant) occupants;
    KWR_ARRAY(kwr_occupant_group) groups;
    KWR_ARRAY(uint32_t) buckets, cursors;
    KWR_ARRAY(kwr_tile_touch) touches;
} kwr_physics_object;

extern const kwr_kind kwr_physics_kind, kwr_body_kind;

#define KWR_DEFAULT_LIMIT (KWR_DEFAULT_MAX_SPEED - 1) /* What that mark stands for. */

/* Out of memory, it leaves a level with no walls, and gives KWR_ERR_MEMORY. */
kwr_status kwr_level_refresh(kwr_engine *engine, kwr_level *level);

/* The world's walls, up to date. */
static inline kwr_level *kwr_physics_level(kwr_engine *engine, kwr_physics_object *world) {
    kwr_level *level = &world->level;
    if (!level->walls.maps || level->walls.count > 1 ||
        !kwr_collision_is_current(level->walls.maps))
        level->failed |= kwr_level_refresh(engine, level) != KWR_OK;
    return level;
}

/* The descriptor holds the first entry of the list of walls in fields of its own. */
kwr_walls_desc kwr_physics_first_entry(const kwr_physics_desc *desc);
/* For a caller's handle. Its walls are up to date. */
kwr_status kwr_physics_find(kwr_engine *engine, kwr_physics physics, kwr_physics_object **out);

static inline kwr_corners kwr_body_corners(const kwr_body_object *body) {
    return kwr_corners_at(body->desc.position, body->desc.extent);
}

static inline kwr_hull kwr_body_hull(const kwr_body_object *body, kwr_point position) {
    return kwr_hull_of(kwr_corners_at(position, body->desc.extent), body->desc.round);
}

static inline bool kwr_body_is_among(const kwr_body_object *body, uint32_t types) {
    return types == KWR_ANY_TYPE || body->desc.type & types;
}

/* Every move of a body within a step goes through this. */
static inline void kwr_body_put(kwr_physics_object *world, kwr_body_object *body, kwr_point at) {
    body->desc.position = (kwr_point){kwr_clamp64(at.x, -KWR_COORD_MAX, KWR_COORD_MAX),
                                      kwr_clamp64(at.y, -KWR_COORD_MAX, KWR_COORD_MAX)};
    if (world->index.current) kwr_index_update(&world->index, body);
}

/* A step's share of a rate, to the nearest. */
static inline kwr_fixed kwr_per_step(const kwr_physics_object *world, kwr_fixed rate) {
    if (KWR_UNLIKELY(world->share != KWR_ONE))
        rate = (kwr_fixed)((int64_t)rate * world->share / KWR_ONE);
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

/* The side of a body that lies against a surface which runs along dx, dy. */
uint8_t kwr_side_against(const kwr_body_desc *body, int32_t dx, int32_t dy);

/* Motion. */

static inline kwr_sweep kwr_body_sweep(const kwr_physics_object *world, const kwr_body_object *body,
                                       kwr_point from, kwr_vec move) {
    const kwr_body_desc *desc = &body->desc;
    kwr_one_way_floors floors = body->dropping ? KWR_FLOORS_STRICT : KWR_FLOORS_CATCH;
    return (kwr_sweep){from,
                       desc->extent,
                       move,
                       desc->grip && world->desc.gravity ? desc->max_slope : 0,
                       desc->drop_through ? KWR_FLOORS_IGNORE : floors,
                       desc->round};
}

/* Where the walls let a body be pushed. One that is in a wall stays. */
kwr_point kwr_body_pushed(kwr_physics_object *world, const kwr_body_object *body, kwr_vec move);
/* For every body, and then the second for every body. */
void kwr_body_begin_step(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body);
void kwr_body_move(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body);
/* Tries a move again from just beside a corner that stopped it, and keeps that if it gets by. */
void kwr_slip_round_corners(kwr_level *level, const kwr_sweep *sweep, kwr_fixed reach, bool falls,
                            kwr_swept *swept);
/* Changes the velocity, `blocked` and `standing` by what a move met. */
void kwr_body_respond(kwr_body_desc *body, const kwr_swept *swept, bool has_gravity);
void kwr_body_report_tiles(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body,
                           const kwr_swept *swept);

/* Body against body. */

/* Both give false when out of memory. */
bool kwr_physics_resolve_pairs(kwr_engine *engine, kwr_physics_object *world);
bool kwr_physics_hold_at_fixed(kwr_engine *engine, kwr_physics_object *world, bool before_pairs);

/* Pushes apart two that overlap. Gives the axis, or -1 if they stay as they are. */
int kwr_bodies_separate(kwr_physics_object *world, kwr_body_object *a, kwr_body_object *b);
/* Changes the velocity of a body that gives way to another, along a normal from that one to it. */
void kwr_body_give_way(const kwr_physics_object *world, kwr_body_object *weak,
                       kwr_body_object *strong, kwr_vec normal);
bool kwr_body_lands_on(const kwr_body_object *rider, const kwr_body_object *platform);
void kwr_bodies_tell_touch(kwr_engine *engine, const kwr_body_object *a, const kwr_body_object *b);
void kwr_bodies_tell_collision(kwr_engine *engine, const kwr_body_object *a,
                               const kwr_body_object *b, int axis);

/* Puts in world->found the ids of the bodies that overlap an area, in order, as keys. */
kwr_status kwr_physics_search(kwr_engine *engine, kwr_physics_object *world, kwr_corners area,
                              bool only_fixed, uint32_t types);

void kwr_body_place_sprite(kwr_engine *engine, const kwr_body_object *body);
/* Refills a batch layer of `canvas`, which may be another engine, with the debug view. The layer
 * may be none. */
void kwr_physics_show(kwr_engine *engine, kwr_physics_object *world, kwr_engine *canvas,
                      kwr_layer layer);

#endif

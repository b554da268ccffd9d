/* Physics for platform and top-down games: upright boxes and circles that move among walls and push
 * each other. Boxes on a tile layer move as in Impact 1.24, except where that would put them in a
 * wall or throw them. Speeds are in pixels a second. */
#ifndef KAWARA_PHYSICS_H
#define KAWARA_PHYSICS_H

#include "sprite.h"
#include "walls.h"

typedef struct kwr_physics {
    kwr_id id;
} kwr_physics;

typedef struct kwr_body {
    kwr_id id;
} kwr_body;

#define KWR_BODY_MAX_EXTENT (16384 * KWR_ONE)
#define KWR_BODY_MAX_CARRY (32 * KWR_ONE) /* In one step. A longer move leaves riders behind. */
/* The limit of a body whose game sets none. It keeps acceleration and gravity to 100 pixels a
 * second, but does not cut a velocity that the game gives it. Any other limit, 100 too, cuts all.
 */
#define KWR_DEFAULT_MAX_SPEED (100 * KWR_ONE + 1)

/* Worlds. */

typedef struct kwr_physics_desc {
    uint32_t size;
    kwr_fixed gravity; /* Downwards, in pixels a second squared. With none, nothing stands. */
    /* The first entry of its list of walls, which may have no layer: see kwr_walls_desc. */
    kwr_layer layer;
    const char *property;
    const kwr_collider_desc *colliders;
    uint32_t collider_count;
    kwr_unmarked unmarked;
    bool tile_shapes;
    /* A batch layer, or none. Each step fills it anew with the outlines of the walls and
     * bodies that the scene's cameras see. */
    kwr_layer debug_layer;
    const kwr_walls_desc *walls; /* The rest of the list. */
    uint32_t wall_count;
} kwr_physics_desc;
#define KWR_PHYSICS_DESC \
    { \
        .size = sizeof(kwr_physics_desc), .gravity = 0, .layer = KWR_ZERO, .property = NULL, \
        .colliders = NULL, .collider_count = 0, .unmarked = KWR_UNMARKED_AUTO, \
        .tile_shapes = true, .debug_layer = KWR_ZERO, .walls = NULL, .wall_count = 0 \
    }

/* A world, which its scene steps. `desc` may be NULL. Until it is given other walls, it has the
 * collision layer of the first Weltmeister level that is in its scene. kwr_physics_get gives that
 * layer, so begin a later kwr_physics_set from what it gives. */
KWR_API kwr_status kwr_physics_create(kwr_engine *engine, kwr_scene scene,
                                      const kwr_physics_desc *desc, kwr_physics *out);
/* The pointers last until it is next set, stepped or restored. */
KWR_API kwr_status kwr_physics_get(kwr_engine *engine, kwr_physics physics, kwr_physics_desc *out);
KWR_API kwr_status kwr_physics_set(kwr_engine *engine, kwr_physics physics,
                                   const kwr_physics_desc *desc);

/* Bodies. */

/* Two bodies are pushed apart if neither is NEVER and one is ACTIVE or FIXED. A LITE one gives way,
 * as does whatever meets a FIXED one; otherwise both move. A FIXED one is a wall to the
 * others, however fast they go. */
typedef enum kwr_collides {
    KWR_COLLIDES_NEVER,
    KWR_COLLIDES_LITE,
    KWR_COLLIDES_PASSIVE,
    KWR_COLLIDES_ACTIVE,
    KWR_COLLIDES_FIXED
} kwr_collides;

/* Of a body. They are bits. */
typedef enum kwr_side {
    KWR_SIDE_LEFT = 1,
    KWR_SIDE_RIGHT = 2,
    KWR_SIDE_TOP = 4,
    KWR_SIDE_BOTTOM = 8
} kwr_side;

typedef struct kwr_body_desc {
    uint32_t size;
    kwr_collides collides;
    kwr_point position; /* Of its top left corner. */
    kwr_vec extent;
    kwr_vec velocity, acceleration;
    kwr_vec friction;     /* Slows an axis that has no acceleration, in the air too. */
    kwr_vec max_velocity; /* Not applied while friction is slowing that axis. */
    kwr_fixed gravity_factor;
    kwr_fixed bounciness;       /* The share of its speed that it rebounds with: 0 to 16. */
    kwr_fixed min_bounce_speed; /* At this or less it stops instead. */
    kwr_fixed max_slope;        /* It stands on slopes that rise less than this for each pixel. */
    /* Bits. It gets a KWR_EVENT_BODY_TOUCH in every step in which it overlaps a body whose `type`
     * shares a bit with its `check_against`. */
    uint32_t type, check_against;

    /* A sprite that follows it, and is removed with it. The sprite's origin is put at the same
     * share of the body's box, plus the offset: an origin of (1/2, 1) stands on the body's feet. */
    kwr_sprite sprite;
    kwr_vec sprite_offset;

    /* Beyond Impact. */
    kwr_fixed corner_slip; /* Slips round a tile's corner that it clips by at most this much. */
    bool grip;             /* Does not slide on slopes it can stand on, nor slow down on them. */
    bool stick;            /* Stays on ground that falls away: slopes, crests, sinking bodies. */
    bool drop_through;     /* Falls through one-way floors. One step is enough. */
    bool one_way;          /* Only holds up bodies that land on it. */
    bool carries;          /* Takes its riders along when the game moves it, as a tween does. */
    bool ghost;            /* Ignores the walls. */
    /* In each step, a KWR_EVENT_TILE_TOUCH for each cell that stopped it, with its kwr_side as the
     * value and its layer as the other, and for each tile without a shape that it overlaps, with 0.
     */
    bool tile_events;

    /* What the latest step found. Create and set ignore these. */
    bool standing;
    uint8_t blocked;  /* The kwr_side bits where a wall or a body stopped it. */
    kwr_body carrier; /* The body that it stands on, if any. */

    bool round; /* The circle that fills its box; a capsule, if the sides differ. */
} kwr_body_desc;
#define KWR_BODY_DESC \
    { \
        .size = sizeof(kwr_body_desc), .collides = KWR_COLLIDES_NEVER, .position = KWR_ZERO, \
        .extent = {16 * KWR_ONE, 16 * KWR_ONE}, .velocity = KWR_ZERO, .acceleration = KWR_ZERO, \
        .friction = KWR_ZERO, .max_velocity = {KWR_DEFAULT_MAX_SPEED, KWR_DEFAULT_MAX_SPEED}, \
        .gravity_factor = KWR_ONE, .bounciness = 0, .min_bounce_speed = 40 * KWR_ONE, \
        .max_slope = 67865 /* 46 degrees */, .type = 0, .check_against = 0, .sprite = KWR_ZERO, \
        .sprite_offset = KWR_ZERO, .corner_slip = 0, .grip = false, .stick = false, \
        .drop_through = false, .one_way = false, .carries = false, .ghost = false, \
        .tile_events = false, .standing = false, .blocked = 0, .carrier = KWR_ZERO, .round = false \
    }

/* Bodies move in the order they were made. One made during a step first moves in the next. A camera
 * that follows a body looks at its centre. */
KWR_API kwr_status kwr_body_create(kwr_engine *engine, kwr_physics physics,
                                   const kwr_body_desc *desc, kwr_body *out);
KWR_API kwr_status kwr_body_get(kwr_engine *engine, kwr_body body, kwr_body_desc *out);
KWR_API kwr_status kwr_body_set(kwr_engine *engine, kwr_body body, const kwr_body_desc *desc);

/* Queries. A body is found if its type shares a bit with `types`. */

#define KWR_ANY_TYPE UINT32_MAX /* Also finds the bodies of type 0. */

/* These find what overlaps the area; touching is not overlapping. An area with no size is a point.
 * `count` gets how many there are, of which the first `capacity` are stored. Bodies come in the
 * order they were made, and walls entry by entry, with cells, which count by their shapes, row by
 * row. */
KWR_API kwr_status kwr_physics_find_bodies(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                           uint32_t types, kwr_body *out, uint32_t capacity,
                                           uint32_t *count);
KWR_API kwr_status kwr_physics_find_cells(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                          kwr_place *out, uint32_t capacity, uint32_t *count);
KWR_API kwr_status kwr_physics_find_walls(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                          kwr_wall_name *out, uint32_t capacity, uint32_t *count);

#define KWR_RAY_MAX_LENGTH KWR_PIXELS(32767) /* Along either axis. */

typedef struct kwr_ray_desc {
    uint32_t size;
    uint32_t types; /* The bodies that stop it. */
    kwr_point from, to;
    kwr_body ignore;        /* Usually the one that casts it. */
    bool tiles;             /* Whether walls stop it. */
    kwr_layer ignore_layer; /* Walls that it passes, such as water or a low fence. */
    kwr_wall_name *wall;    /* Optional: gets the wall that it hit. */
} kwr_ray_desc;
#define KWR_RAY_DESC \
    { \
        .size = sizeof(kwr_ray_desc), .types = 0, .from = KWR_ZERO, .to = KWR_ZERO, \
        .ignore = KWR_ZERO, .tiles = true, .ignore_layer = KWR_ZERO, .wall = NULL \
    }

typedef struct kwr_ray_hit {
    bool hit;
    kwr_point point; /* Where it ended: `to` if it hit nothing. */
    kwr_coord distance;
    kwr_vec normal;  /* Of length 1, out of the surface. Zero if the ray began inside. */
    kwr_body body;   /* None if it hit a wall. */
    kwr_place place; /* That wall's cell, if it is one. */
} kwr_ray_hit;

KWR_API kwr_status kwr_physics_cast_ray(kwr_engine *engine, kwr_physics physics,
                                        const kwr_ray_desc *ray, kwr_ray_hit *out);

#endif

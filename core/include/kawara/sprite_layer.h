/* A sprite layer holds members: sprites that are described once, and then move by themselves as
 * functions of the layer's clock. A frame costs only the members in view. They are drawn in order
 * of index, later ones in front. The clock is paused and set through layer.h. */
#ifndef KAWARA_SPRITE_LAYER_H
#define KAWARA_SPRITE_LAYER_H

#include "camera.h"
#include "ease.h"
#include "sprite.h"

#define KWR_LAYER_MAX_MEMBERS (1 << 24)

typedef struct kwr_sprite_layer_desc {
    uint32_t size;
    uint32_t capacity;   /* The most members that it accepts. Unused room costs nothing. */
    kwr_tileset tileset; /* Required. */
    kwr_fixed gravity;   /* Pixels a second, a second. */
} kwr_sprite_layer_desc;
#define KWR_SPRITE_LAYER_DESC \
    { \
        .size = sizeof(kwr_sprite_layer_desc), .capacity = KWR_LAYER_MAX_MEMBERS, \
        .tileset = KWR_ZERO, .gravity = 1024 * KWR_ONE \
    }

KWR_API kwr_status kwr_sprite_layer_create(kwr_engine *engine, kwr_scene scene,
                                           const kwr_sprite_layer_desc *desc, kwr_layer *out);
KWR_API kwr_status kwr_sprite_layer_get(kwr_engine *engine, kwr_layer layer,
                                        kwr_sprite_layer_desc *out);
/* A smaller capacity removes the members past it. With another tileset, members keep their
 * tile ids, and their animations by name. One that the new tileset lacks is an error. */
KWR_API kwr_status kwr_sprite_layer_set(kwr_engine *engine, kwr_layer layer,
                                        const kwr_sprite_layer_desc *desc);

/* Gives the layer a named animation beside those of its tileset; `tile` is ignored. Members written
 * from now on get the newest animation of a name. */
KWR_API kwr_status kwr_sprite_layer_add_animation(kwr_engine *engine, kwr_layer layer,
                                                  const kwr_animation_desc *desc);

#define KWR_CHANNEL_MAX_TIME KWR_SECONDS(100 * 3600)
#define KWR_GRAVITY_FACTOR_MAX (64 * KWR_ONE) /* Either way from zero. */

/* One value of a member. With no duration it is `base`. Otherwise, with n whole cycles and a share
 * p of the next gone by since the member's start and the delay, it is
 *   base + amplitude * ease(p)         if it loops, where a yoyo runs odd cycles backwards;
 *   base + amplitude * (n + ease(p))   if not: it drifts for ever. */
typedef struct kwr_channel {
    int64_t base, amplitude; /* In the channel's unit. Within 32 bits, except for x and y. */
    kwr_time duration;       /* Of one cycle: a yoyo is back after two. */
    kwr_time delay;          /* Shifts the phase, modulo two cycles. It is not a wait. */
    kwr_ease ease;
    kwr_fixed gravity_factor; /* Multiplies the layer's gravity. */
    /* In place of the ease: thrown from `base` at `amplitude` a second, and falling. The fall
     * counts in pixels, radians, tiles or wholes, and repeats each cycle if it loops. */
    bool gravity;
    bool yoyo, loop;
} kwr_channel;
#define KWR_CHANNEL(value) \
    { \
        .base = (value), .amplitude = 0, .duration = 0, .delay = 0, .ease = KWR_EASE_LINEAR, \
        .gravity_factor = KWR_ONE, .gravity = false, .yoyo = true, .loop = true \
    }

#define KWR_NOW INT64_MIN

typedef struct kwr_member_desc {
    uint32_t size;
    kwr_tint_mode tint_mode;
    kwr_channel x, y;             /* As kwr_coord: where the origin goes. */
    kwr_channel rotation;         /* As kwr_angle. */
    kwr_channel scale_x, scale_y; /* As kwr_fixed, like the next two. Negative mirrors. */
    kwr_channel alpha;
    kwr_channel tint_blend; /* Mixes the tints in: at 0 they are white. */
    kwr_channel frame;      /* A tile's id, rounded down. With no such tile nothing is drawn. */
    /* An animation of the layer or its tileset, or NULL. It loops by its frames' own durations,
     * from frame number `frame.base` and shifted by `frame.delay`. But if `frame` has a duration,
     * its value is the number of the frame to show. */
    const char *animation;
    /* Tint and alpha at the tile's top left, top right, bottom left and bottom right. */
    kwr_color colors[4];
    kwr_vec origin;        /* As a share of the tile: (0, 0) is its top left. */
    kwr_vec scroll_factor; /* Multiplies the layer's. */
    kwr_time start;        /* When its cycles begin, on the layer's clock, or KWR_NOW. */
} kwr_member_desc;
#define KWR_MEMBER_DESC \
    { \
        .size = sizeof(kwr_member_desc), .tint_mode = KWR_TINT_MULTIPLY, .x = KWR_CHANNEL(0), \
        .y = KWR_CHANNEL(0), .rotation = KWR_CHANNEL(0), .scale_x = KWR_CHANNEL(KWR_ONE), \
        .scale_y = KWR_CHANNEL(KWR_ONE), .alpha = KWR_CHANNEL(KWR_ONE), \
        .tint_blend = KWR_CHANNEL(KWR_ONE), .frame = KWR_CHANNEL(0), .animation = NULL, \
        .colors = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}, \
        .origin = {KWR_ONE / 2, KWR_ONE / 2}, .scroll_factor = {KWR_ONE, KWR_ONE}, \
        .start = KWR_NOW \
    }

KWR_API kwr_status kwr_members_count(kwr_engine *engine, kwr_layer layer, uint32_t *out);
/* Those with an alpha above 0 whose origins are in the camera's viewport. It costs only the
 * members near the view, and needs no frame to have been drawn. */
KWR_API kwr_status kwr_members_count_in_view(kwr_engine *engine, kwr_layer layer, kwr_camera camera,
                                             uint32_t *out);

/* These take `count` members, and either do them all or fail. Passing the capacity is
 * KWR_ERR_LIMIT. Inserting and removing renumber, and cost, all later members. */
KWR_API kwr_status kwr_members_add(kwr_engine *engine, kwr_layer layer,
                                   const kwr_member_desc *members, uint32_t count);
KWR_API kwr_status kwr_members_insert(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                      const kwr_member_desc *members, uint32_t count);
KWR_API kwr_status kwr_members_remove(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                      uint32_t count);
/* Set the size of the first of `out`. Names last as long as the layer and its tileset. */
KWR_API kwr_status kwr_members_get(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                   uint32_t count, kwr_member_desc *out);
KWR_API kwr_status kwr_members_set(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                   const kwr_member_desc *members, uint32_t count);

/* Adds copies of all the members of `pattern`, another layer with the same tileset. They are moved
 * by `offset`, and start `delay` later. It either adds them all or fails. */
KWR_API kwr_status kwr_members_stamp(kwr_engine *engine, kwr_layer layer, kwr_layer pattern,
                                     kwr_point offset, kwr_time delay);

typedef enum kwr_channel_field {
    KWR_CHANNEL_BASE = 1 << 0,
    KWR_CHANNEL_AMPLITUDE = 1 << 1,
    KWR_CHANNEL_DURATION = 1 << 2,
    KWR_CHANNEL_DELAY = 1 << 3,
    KWR_CHANNEL_EASE = 1 << 4, /* With `gravity`. */
    KWR_CHANNEL_GRAVITY_FACTOR = 1 << 5,
    KWR_CHANNEL_YOYO = 1 << 6,
    KWR_CHANNEL_LOOP = 1 << 7,
    KWR_CHANNEL_ALL = 0xff
} kwr_channel_field;

typedef enum kwr_member_field {
    KWR_MEMBER_TINT = 1 << 0,  /* Of the first corner. Shift left by 1, 2 or 3 for the others. */
    KWR_MEMBER_ALPHA = 1 << 4, /* Likewise. */
    KWR_MEMBER_COLORS = 0xff,
    KWR_MEMBER_ORIGIN_X = 1 << 8,
    KWR_MEMBER_ORIGIN_Y = 1 << 9,
    KWR_MEMBER_SCROLL_FACTOR_X = 1 << 10,
    KWR_MEMBER_SCROLL_FACTOR_Y = 1 << 11,
    KWR_MEMBER_TINT_MODE = 1 << 12,
    KWR_MEMBER_ANIMATION = 1 << 13,
    KWR_MEMBER_START = 1 << 14
} kwr_member_field;

typedef struct kwr_member_mask {
    uint8_t x, y, rotation, scale_x, scale_y, alpha, tint_blend,
        frame;       /* kwr_channel_field bits. */
    uint32_t fields; /* kwr_member_field bits. */
} kwr_member_mask;

/* Like kwr_members_set, for only the fields in the mask. */
KWR_API kwr_status kwr_members_patch(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                     const kwr_member_desc *members, uint32_t count,
                                     kwr_member_mask mask);

/* A member as it is now, as a sprite with the colour of its top left corner. */
KWR_API kwr_status kwr_members_evaluate(kwr_engine *engine, kwr_layer layer, uint32_t index,
                                        kwr_sprite_desc *out);

#endif

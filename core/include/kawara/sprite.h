/* Sprites are tiles drawn anywhere. A batch layer holds nothing else, and a tile layer can hold
 * them among its tiles. Either takes them in two ways: in bulk, to be cleared and added anew each
 * frame, or one by one as objects that stay and can play animations. */
#ifndef KAWARA_SPRITE_H
#define KAWARA_SPRITE_H

#include "tiles.h"

typedef struct kwr_sprite {
    kwr_id id;
} kwr_sprite;

/* How a tint T changes a texel's colour C. */
typedef enum kwr_tint_mode {
    KWR_TINT_MULTIPLY,
    KWR_TINT_FILL, /* T alone, in the texel's shape. */
    KWR_TINT_ADD,
    KWR_TINT_SCREEN,
    KWR_TINT_OVERLAY,
    KWR_TINT_HARD_LIGHT
} kwr_tint_mode;

/* The tile is flipped within its box, then scaled and turned about its origin. */
typedef struct kwr_sprite_desc {
    uint32_t size;
    uint32_t tile;
    kwr_tileset tileset;   /* None draws a plain rectangle of `extent`, in the tint. */
    kwr_point position;    /* Where the origin goes, from the layer's offset. */
    kwr_vec origin;        /* As a share of the box: (0, 0) is top left and (1, 1) bottom right. */
    kwr_vec extent;        /* The box in pixels, before scaling. Zero takes the tile's own size. */
    kwr_vec scale;         /* Negative mirrors about the origin. */
    kwr_vec scroll_factor; /* Multiplies the layer's. */
    kwr_palette palette;   /* None takes the layer's. */
    kwr_angle rotation;
    kwr_fixed depth; /* See kwr_sort. */
    kwr_rgb tint;
    uint8_t alpha;
    uint8_t tint_mode; /* A kwr_tint_mode. */
    bool flip_x, flip_y;
    bool flip_diagonal; /* Swaps x and y, before the other flips. */
    bool visible;
    /* The part of the tile that it shows, which is then its box. All zero is the whole tile. */
    KWR_ADDED kwr_rect source;
    /* On the layer: only what is inside is drawn. All zero is no clip. Under a camera that turns,
     * it is the upright box around that. */
    kwr_rect clip;
    kwr_fixed speed; /* Of the animation that it plays. */
    uint8_t blend;   /* A kwr_blend. KWR_BLEND_NORMAL takes the layer's. */
} kwr_sprite_desc;
#define KWR_SPRITE_DESC \
    { \
        .size = sizeof(kwr_sprite_desc), .tile = 0, .tileset = KWR_ZERO, .position = KWR_ZERO, \
        .origin = KWR_ZERO, .extent = KWR_ZERO, .scale = {KWR_ONE, KWR_ONE}, \
        .scroll_factor = {KWR_ONE, KWR_ONE}, .palette = KWR_ZERO, .rotation = 0, .depth = 0, \
        .tint = KWR_WHITE, .alpha = 255, .tint_mode = 0, .flip_x = false, .flip_y = false, \
        .flip_diagonal = false, .visible = true, .source = KWR_ZERO, .clip = KWR_ZERO, \
        .speed = KWR_ONE, .blend = 0 \
    }

#define KWR_BATCH_MAX_SPRITES (1 << 22)

typedef struct kwr_batch_layer_desc {
    uint32_t size;
    bool transient; /* Leaves the bulk sprites out of states: for a batch refilled every frame. */
} kwr_batch_layer_desc;
#define KWR_BATCH_LAYER_DESC \
    { .size = sizeof(kwr_batch_layer_desc), .transient = false }

/* `desc` may be NULL. */
KWR_API kwr_status kwr_batch_layer_create(kwr_engine *engine, kwr_scene scene,
                                          const kwr_batch_layer_desc *desc, kwr_layer *out);

/* Bulk sprites, on a batch or tile layer. They stay until cleared, and come after the layer's
 * sprite objects. They go through its transform: see transform.h. */
KWR_API kwr_status kwr_batch_add(kwr_engine *engine, kwr_layer layer,
                                 const kwr_sprite_desc *sprites, uint32_t count);
KWR_API kwr_status kwr_batch_clear(kwr_engine *engine, kwr_layer layer);

/* Sprite objects, on a batch or tile layer, which owns them. */
KWR_API kwr_status kwr_sprite_create(kwr_engine *engine, kwr_layer layer,
                                     const kwr_sprite_desc *desc, kwr_sprite *out);
KWR_API kwr_status kwr_sprite_get(kwr_engine *engine, kwr_sprite sprite, kwr_sprite_desc *out);
/* Another tile or tileset than the present one stops its animation. */
KWR_API kwr_status kwr_sprite_set(kwr_engine *engine, kwr_sprite sprite,
                                  const kwr_sprite_desc *desc);

typedef enum kwr_play_flag {
    KWR_PLAY_ONCE = 1,   /* Stays on the last frame, and does not loop. */
    KWR_PLAY_RESTART = 2 /* Starts again even if it is the sprite's present animation. */
} kwr_play_flag;

/* Plays one of the tileset's named animations on the layer's clock; NULL stops. Each time it has
 * played through there is a KWR_EVENT_ANIMATION_END. */
KWR_API kwr_status kwr_sprite_play(kwr_engine *engine, kwr_sprite sprite, const char *name,
                                   uint32_t flags);
/* `name` gets NULL if it has no animation. Either may be NULL. */
KWR_API kwr_status kwr_sprite_animation(kwr_engine *engine, kwr_sprite sprite, const char **name,
                                        bool *ended);

#endif

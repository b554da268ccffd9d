/* Lights. A light layer is a picture of light: its ambient colour, with each of its lights added,
 * up to white. It multiplies all that is behind it, so layers with a higher z stay unlit. So do the
 * layers in screen space that would be just behind it: it goes behind those. */
#ifndef KAWARA_LIGHT_H
#define KAWARA_LIGHT_H

#include "walls.h"

typedef struct kwr_light {
    kwr_id id;
} kwr_light;

typedef struct kwr_light_layer_desc {
    uint32_t size;
    kwr_rgb ambient; /* Where no light falls. White leaves the picture as it is. */
    /* What casts shadows. With none, it is the walls of the scene's physics. One-way walls cast no
     * shadow. The list that kwr_light_layer_get gives lasts until the layer is next set. */
    const kwr_walls_desc *walls;
    uint32_t wall_count;
} kwr_light_layer_desc;
#define KWR_LIGHT_LAYER_DESC \
    { .size = sizeof(kwr_light_layer_desc), .ambient = KWR_WHITE, .walls = NULL, .wall_count = 0 }

/* In front of the layers of any map. */
#define KWR_LIGHT_LAYER_Z 2000000

/* `desc` may be NULL. The layer starts at KWR_LIGHT_LAYER_Z, with KWR_BLEND_MULTIPLY. */
KWR_API kwr_status kwr_light_layer_create(kwr_engine *engine, kwr_scene scene,
                                          const kwr_light_layer_desc *desc, kwr_layer *out);
KWR_API kwr_status kwr_light_layer_get(kwr_engine *engine, kwr_layer layer,
                                       kwr_light_layer_desc *out);
KWR_API kwr_status kwr_light_layer_set(kwr_engine *engine, kwr_layer layer,
                                       const kwr_light_layer_desc *desc);

#define KWR_LIGHT_MAX_RADIUS (2048 * KWR_ONE)
#define KWR_LIGHT_MAX_INTENSITY (8 * KWR_ONE)
#define KWR_LIGHT_MAX_STEPS 64

/* At a distance d, a light adds color * intensity * t^2, where t is
 *   (radius^2 - d^2) / (radius^2 - core^2),   cut to 0..1, with core = radius * (1 - falloff). */
typedef struct kwr_light_desc {
    uint32_t size;
    kwr_rgb color;
    kwr_point position; /* From the layer's offset, or from what it follows. */
    kwr_id follow; /* A sprite, a text or a body's middle, with which it is removed. Or none. */
    kwr_fixed radius;
    kwr_fixed intensity;
    kwr_fixed falloff; /* The share of the radius over which it fades. Zero is a hard edge. */
    kwr_angle angle;   /* Where a cone points: zero is to the right. */
    kwr_angle spread;  /* From one side of the cone to the other. A whole turn is a round light. */
    int32_t steps;     /* Rounds t^2 to so many levels above zero. Zero is smooth. */
    bool dither;       /* Mixes neighbouring steps in a pattern of 4x4 pixels. */
    /* Light goes into a wall, and does not come out again. One that is in a wall shines out of that
     * one. */
    bool shadows;
    bool visible;
} kwr_light_desc;
#define KWR_LIGHT_DESC \
    { \
        .size = sizeof(kwr_light_desc), .color = KWR_WHITE, .position = KWR_ZERO, .follow = 0, \
        .radius = 64 * KWR_ONE, .intensity = KWR_ONE, .falloff = KWR_ONE, .angle = 0, \
        .spread = KWR_TURN, .steps = 0, .dither = true, .shadows = false, .visible = true \
    }

/* On a light layer, which owns it. */
KWR_API kwr_status kwr_light_create(kwr_engine *engine, kwr_layer layer, const kwr_light_desc *desc,
                                    kwr_light *out);
KWR_API kwr_status kwr_light_get(kwr_engine *engine, kwr_light light, kwr_light_desc *out);
KWR_API kwr_status kwr_light_set(kwr_engine *engine, kwr_light light, const kwr_light_desc *desc);

#endif

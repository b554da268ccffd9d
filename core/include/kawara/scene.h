/* A scene owns its layers, cameras and whatever else is made in it, and has a clock. One call
 * pauses or removes them all: that is how a game opens a menu or changes level. */
#ifndef KAWARA_SCENE_H
#define KAWARA_SCENE_H

#include "engine.h"

typedef struct kwr_scene {
    kwr_id id;
} kwr_scene;

#define KWR_SPEED_MAX (16 * KWR_ONE) /* Of a scene, a layer or a sprite. */

typedef struct kwr_scene_desc {
    uint32_t size;
    int32_t z; /* Higher is nearer. Among equals, the later made is nearer. */
    bool visible;
    bool paused; /* Stops its clock and all that moves in it. It is still drawn. */
    /* Of its clock and all that moves in it. Below 1, each step counts as that share of a step.
     * Above 1, it takes several steps in each of the engine's. */
    KWR_ADDED kwr_fixed speed;
} kwr_scene_desc;
#define KWR_SCENE_DESC \
    { .size = sizeof(kwr_scene_desc), .z = 0, .visible = true, .paused = false, .speed = KWR_ONE }

/* `desc` may be NULL. A scene shows through its cameras, and starts with none. */
KWR_API kwr_status kwr_scene_create(kwr_engine *engine, const kwr_scene_desc *desc, kwr_scene *out);
KWR_API kwr_status kwr_scene_get(kwr_engine *engine, kwr_scene scene, kwr_scene_desc *out);
KWR_API kwr_status kwr_scene_set(kwr_engine *engine, kwr_scene scene, const kwr_scene_desc *desc);
/* How long it has run unpaused, at its speed. */
KWR_API kwr_status kwr_scene_time(kwr_engine *engine, kwr_scene scene, kwr_time *out);

#endif

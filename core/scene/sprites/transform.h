/* The transform and clip of a batch. A sprite goes through them as it is added, so no renderer
 * knows of them. A shape goes through them before it is cut into pixels, and so stays smooth. */
#ifndef KWR_SCENE_TRANSFORM_H
#define KWR_SCENE_TRANSFORM_H

#include "base/engine.h"

#include <kawara/transform.h>

/* A point is scaled and sheared, then turned, then moved. Any affine map can be put so. */
typedef struct kwr_transform {
    kwr_point offset;
    kwr_vec scale;
    kwr_fixed shear;    /* What x gains for each 1 of the unscaled y. */
    kwr_angle rotation; /* From zero to under a turn. */
    kwr_rect clip;      /* On the layer. */
    bool clips;
} kwr_transform;

typedef struct kwr_transforms {
    KWR_ARRAY(kwr_transform) stack; /* The present one is last. Empty stands for none. */
    /* Gives false if none of the sprite can show. It is reached through this pointer, so that a
     * program without transforms does not link it. */
    bool (*apply)(const kwr_transform *transform, kwr_sprite_desc *sprite);
} kwr_transforms;

/* NULL if there is none. */
static inline const kwr_transform *kwr_present_transform(const kwr_transforms *all) {
    return all->stack.count ? &all->stack.items[all->stack.count - 1] : NULL;
}

/* For a point in the world. */
kwr_point kwr_transform_point(const kwr_transform *transform, kwr_point point);
/* The upright box around a box's corners, with no negative side. */
kwr_box kwr_transform_box(const kwr_transform *transform, kwr_box box);
/* The whole pixels of that, which are also within the transform's clip. */
kwr_rect kwr_transform_clip(const kwr_transform *transform, kwr_box box);

void kwr_transforms_transfer(kwr_io *io, kwr_transforms *all);

#endif

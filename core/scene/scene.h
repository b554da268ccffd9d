#ifndef KWR_SCENE_SCENE_H
#define KWR_SCENE_SCENE_H

#include "base/engine.h"
#include "scene/fields.h"

#include <kawara/scene.h>

typedef struct kwr_scene_object {
    kwr_object object;
    kwr_scene_desc desc;
    uint64_t steps;
} kwr_scene_object;

extern const kwr_kind kwr_scene_kind;

/* A count of steps, which a damaged state cannot make overflow as a time. */
void kwr_io_steps(kwr_io *io, uint64_t *steps);

#endif

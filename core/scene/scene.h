#ifndef KWR_SCENE_SCENE_H
#define KWR_SCENE_SCENE_H

#include "base/engine.h"
#include "scene/fields.h"

#include <kawara/scene.h>

/* At a speed other than 1, a step counts for more or less than a step's time. */
typedef struct kwr_clock {
    uint64_t steps; /* That were taken. */
    int64_t lead;   /* What they counted for beyond that: steps, with 16 fraction bits. */
} kwr_clock;

/* In steps, with 16 fraction bits. */
static inline uint64_t kwr_clock_reading(kwr_clock clock) {
    return (clock.steps << 16) + (uint64_t)clock.lead;
}

static inline void kwr_clock_advance(kwr_clock *clock, kwr_fixed share) {
    clock->steps++;
    clock->lead += share - KWR_ONE;
}

/* For steps with 16 fraction bits. */
kwr_time kwr_time_of_reading(uint64_t reading);

static inline kwr_time kwr_clock_time(kwr_clock clock) {
    return kwr_time_of_reading(kwr_clock_reading(clock));
}

void kwr_io_clock(kwr_io *io, kwr_clock *clock);

typedef struct kwr_scene_object {
    kwr_object object;
    kwr_scene_desc desc;
    kwr_clock clock;

    /* Only during a step. */
    kwr_fixed share; /* What it counts for: above 0, and at most 1. */
    bool repeating;  /* It is not the scene's first in this step of the engine. */
} kwr_scene_object;

/* For the step of one of a scene's children. */
static inline kwr_fixed kwr_step_share(const kwr_object *scene) {
    return ((const kwr_scene_object *)scene)->share;
}

/* Likewise: whether this step takes the scene's clock past a whole step. */
static inline bool kwr_step_completes(const kwr_object *scene) {
    const kwr_clock clock = ((const kwr_scene_object *)scene)->clock;
    return (kwr_fixed)(kwr_clock_reading(clock) & 0xffff) < kwr_step_share(scene);
}

extern const kwr_kind kwr_scene_kind;

#endif

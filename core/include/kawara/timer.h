/* Timers run on their scene's clock, and send KWR_EVENT_TIMER before its bodies move. */
#ifndef KAWARA_TIMER_H
#define KAWARA_TIMER_H

#include "scene.h"

typedef struct kwr_timer {
    kwr_id id;
} kwr_timer;

/* It is due at most once a step, and never in a step that was under way when it was made. What is
 * left over counts towards the next time, so it does not drift. */
typedef struct kwr_timer_desc {
    uint32_t size;
    uint32_t count; /* How many more times it is due before it removes itself. Zero is for ever. */
    kwr_time interval;
    kwr_time elapsed; /* Of the present interval. */
    bool paused;
} kwr_timer_desc;
#define KWR_TIMER_DESC \
    { .size = sizeof(kwr_timer_desc), .count = 1, .interval = 0, .elapsed = 0, .paused = false }

KWR_API kwr_status kwr_timer_create(kwr_engine *engine, kwr_scene scene, const kwr_timer_desc *desc,
                                    kwr_timer *out);
KWR_API kwr_status kwr_timer_get(kwr_engine *engine, kwr_timer timer, kwr_timer_desc *out);
KWR_API kwr_status kwr_timer_set(kwr_engine *engine, kwr_timer timer, const kwr_timer_desc *desc);

#endif

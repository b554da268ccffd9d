#include "platform/host/pacer.h"

#include <kawara/engine.h>

enum { MOST_STEPS_AT_ONCE = 6 };

static kwr_time time_of(uint64_t steps) { return KWR_SECONDS(steps) / KWR_STEPS_PER_SECOND; }

kwr_time kwr_pacer_deadline(const kwr_pacer *pacer) { return pacer->start + time_of(pacer->steps); }

uint32_t kwr_pacer_take(kwr_pacer *pacer, kwr_time now) {
    const kwr_time period = time_of(1), late = now - kwr_pacer_deadline(pacer);
    if (late < 0) return 0;
    /* Half a step of slack keeps a display near 60 Hz from flipping between one step and two. */
    int64_t steps = 1 + (late - period / 2) / period;
    if (steps > MOST_STEPS_AT_ONCE) {
        *pacer = (kwr_pacer){.start = now};
        steps = 1;
    }
    pacer->steps += (uint64_t)steps;
    return (uint32_t)steps;
}

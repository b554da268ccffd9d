#include "platform/host/clock.h"

#include "base/number.h"

#include <time.h>

enum { MOST_STEPS_AT_ONCE = 6 };

kwr_time kwr_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return KWR_SECONDS(now.tv_sec) + now.tv_nsec / 1000;
}

void kwr_clock_sleep_until(kwr_time when) {
    kwr_time left = when - kwr_clock_now();
    if (left <= 0) return;
    const struct timespec span = {(time_t)(left / 1000000), (long)(left % 1000000 * 1000)};
    nanosleep(&span, NULL);
}

kwr_time kwr_pacer_deadline(const kwr_pacer *pacer) {
    return pacer->start + kwr_time_of_steps(pacer->steps);
}

uint32_t kwr_pacer_take(kwr_pacer *pacer, kwr_time now) {
    const kwr_time period = kwr_time_of_steps(1), late = now - kwr_pacer_deadline(pacer);
    if (late < 0) return 0;
    /* Half a step of slack keeps a display near 60 Hz from flipping between one step and two. */
    int64_t steps = 1 + kwr_max64(late - period / 2, 0) / period;
    if (steps > MOST_STEPS_AT_ONCE) {
        *pacer = (kwr_pacer){.start = now};
        steps = 1;
    }
    pacer->steps += (uint64_t)steps;
    return (uint32_t)steps;
}

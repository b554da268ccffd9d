/* Keeping to 60 steps a second, whatever the display's own rate. Times are in microseconds. */
#ifndef KWR_HOST_PACER_H
#define KWR_HOST_PACER_H

#include <kawara/base.h>

/* Zeroed, it starts with the first call of kwr_pacer_take. */
typedef struct kwr_pacer {
    kwr_time start;
    uint64_t steps; /* Since then. */
} kwr_pacer;

/* When the next step is due. */
kwr_time kwr_pacer_deadline(const kwr_pacer *pacer);
/* How many steps to run before the next picture: one, unless the host has fallen behind. After a
 * long stall the game goes on from where it was, and does not race to catch up. */
uint32_t kwr_pacer_take(kwr_pacer *pacer, kwr_time now);

#endif

/* Eases with 30 fraction bits, which stay smooth over distances that 16 would make jerky. */
#ifndef KWR_BASE_EASE_H
#define KWR_BASE_EASE_H

#include "base/common.h"

#include <kawara/ease.h>

#define KWR_EASE_LAST KWR_EASE_SMOOTHSTEP_IN_OUT
#define KWR_EASE_BITS 30
#define KWR_EASE_ONE (1 << KWR_EASE_BITS)

/* For a known ease, and progress from 0 to KWR_EASE_ONE. */
int32_t kwr_ease_fine(kwr_ease ease, int32_t progress);

/* Only these leave 0..1, and by less than an eighth. */
static inline bool kwr_ease_overshoots(kwr_ease ease) {
    return ease >= KWR_EASE_BACK_IN && ease <= KWR_EASE_BACK_IN_OUT;
}

#endif

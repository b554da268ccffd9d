/* Eases with 30 fraction bits, which stay smooth over distances that 16 would make jerky. */
#ifndef KWR_BASE_EASE_H
#define KWR_BASE_EASE_H

#include "base/fields.h"

#include <kawara/ease.h>

/* clang-format off */
#define KWR_EASE_FAMILY(X, first, name) \
    X(first##_IN, name "_in") X(first##_OUT, name "_out") X(first##_IN_OUT, name "_in_out")
#define KWR_EASES(X) \
    X(KWR_EASE_LINEAR, "linear") \
    X(KWR_EASE_STEPPED, "stepped") \
    KWR_EASE_FAMILY(X, KWR_EASE_QUAD, "quad") \
    KWR_EASE_FAMILY(X, KWR_EASE_CUBIC, "cubic") \
    KWR_EASE_FAMILY(X, KWR_EASE_QUART, "quart") \
    KWR_EASE_FAMILY(X, KWR_EASE_QUINT, "quint") \
    KWR_EASE_FAMILY(X, KWR_EASE_SINE, "sine") \
    KWR_EASE_FAMILY(X, KWR_EASE_EXPO, "expo") \
    KWR_EASE_FAMILY(X, KWR_EASE_CIRC, "circ") \
    KWR_EASE_FAMILY(X, KWR_EASE_BACK, "back") \
    KWR_EASE_FAMILY(X, KWR_EASE_BOUNCE, "bounce") \
    KWR_EASE_FAMILY(X, KWR_EASE_SMOOTHSTEP, "smoothstep") \
    KWR_EASE_FAMILY(X, KWR_EASE_ELASTIC, "elastic")
/* clang-format on */

#define KWR_EASE_LAST (KWR_ENUM_COUNT(KWR_EASES) - 1)
#define KWR_EASE_BITS 30
#define KWR_EASE_ONE (1 << KWR_EASE_BITS)

/* For a known ease, and progress from 0 to KWR_EASE_ONE. */
int32_t kwr_ease_fine(kwr_ease ease, int32_t progress);

/* How many eighths it may leave 0..1 by. */
static inline int kwr_ease_overshoot(kwr_ease ease) {
    if (ease >= KWR_EASE_ELASTIC_IN) return 6;
    return ease >= KWR_EASE_BACK_IN && ease <= KWR_EASE_BACK_IN_OUT;
}

#endif

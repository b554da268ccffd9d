/* Easing curves, for tweens and for the members of sprite layers. They are Phaser's. */
#ifndef KAWARA_EASE_H
#define KAWARA_EASE_H

#include "engine.h"

/* Each family starts slowly (in), ends slowly (out), or does both. */
typedef enum kwr_ease {
    KWR_EASE_LINEAR,
    KWR_EASE_STEPPED, /* 0 for the first half, then 1. */
    KWR_EASE_QUAD_IN,
    KWR_EASE_QUAD_OUT,
    KWR_EASE_QUAD_IN_OUT,
    KWR_EASE_CUBIC_IN,
    KWR_EASE_CUBIC_OUT,
    KWR_EASE_CUBIC_IN_OUT,
    KWR_EASE_QUART_IN,
    KWR_EASE_QUART_OUT,
    KWR_EASE_QUART_IN_OUT,
    KWR_EASE_QUINT_IN,
    KWR_EASE_QUINT_OUT,
    KWR_EASE_QUINT_IN_OUT,
    KWR_EASE_SINE_IN,
    KWR_EASE_SINE_OUT,
    KWR_EASE_SINE_IN_OUT,
    KWR_EASE_EXPO_IN, /* The ends of these three miss 0 and 1 by up to a thousandth. */
    KWR_EASE_EXPO_OUT,
    KWR_EASE_EXPO_IN_OUT,
    KWR_EASE_CIRC_IN,
    KWR_EASE_CIRC_OUT,
    KWR_EASE_CIRC_IN_OUT,
    KWR_EASE_BACK_IN, /* These three overshoot by about a tenth. */
    KWR_EASE_BACK_OUT,
    KWR_EASE_BACK_IN_OUT,
    KWR_EASE_BOUNCE_IN,
    KWR_EASE_BOUNCE_OUT,
    KWR_EASE_BOUNCE_IN_OUT,
    KWR_EASE_SMOOTHSTEP_IN,
    KWR_EASE_SMOOTHSTEP_OUT,
    KWR_EASE_SMOOTHSTEP_IN_OUT,
    KWR_EASE_ELASTIC_IN, /* These three swing past their ends like a spring, by up to 0.72. */
    KWR_EASE_ELASTIC_OUT,
    KWR_EASE_ELASTIC_IN_OUT
} kwr_ease;

/* The curve's height at `progress`, which is clamped to 0..KWR_ONE. An unknown ease is linear. */
KWR_API kwr_fixed kwr_ease_at(kwr_ease ease, kwr_fixed progress);

/* Names are as above in lower case: "linear", "sine_in_out". NULL for an unknown ease. */
KWR_API const char *kwr_ease_name(kwr_ease ease);
/* An unknown name is KWR_ERR_MISSING. */
KWR_API kwr_status kwr_ease_find(kwr_engine *engine, const char *name, kwr_ease *out);

#endif

/* Fixed-point arithmetic and random numbers. The results are the same on every CPU. */
#ifndef KAWARA_NUMBER_H
#define KAWARA_NUMBER_H

#include "engine.h"

/* Both round down and saturate. Dividing by zero gives the extreme of the dividend's sign. */
KWR_API kwr_fixed kwr_multiply(kwr_fixed a, kwr_fixed b);
KWR_API kwr_fixed kwr_divide(kwr_fixed a, kwr_fixed b);

KWR_API kwr_fixed kwr_sin(kwr_angle angle);
KWR_API kwr_fixed kwr_cos(kwr_angle angle);

/* A generator is plain data: any value seeds it, and a copy repeats its sequence. */
typedef struct kwr_random {
    uint64_t state;
} kwr_random;

KWR_API uint64_t kwr_random_next(kwr_random *random);
/* Uniform in [0, limit); zero when the limit is. */
KWR_API uint32_t kwr_random_below(kwr_random *random, uint32_t limit);

/* The generator that the engine's own calls draw from. States save it. */
KWR_API kwr_random *kwr_engine_random(kwr_engine *engine);

#endif

/* Seeded random calls of the kernels, with no test framework, so that they also run under qemu. */
#ifndef TESTS_RASTER_TRIAL_H
#define TESTS_RASTER_TRIAL_H

#include "raster/raster.h"

enum { TRIAL_WIDTH = 96, TRIAL_HEIGHT = 44, TRIAL_ITEMS = 3 };

typedef enum trial_kind { TRIAL_BLITS, TRIAL_QUADS, TRIAL_FILL, TRIAL_CLEAR } trial_kind;

/* The target has guard pixels on all sides of the clip. The picture is an allocation of its exact
 * size, so that a sanitizer sees any read outside it. */
typedef struct trial {
    trial_kind kind;
    kwr_format format;
    kwr_blend blend;
    kwr_bounds clip;
    bool bottom_up;
    uint32_t count, color;
    kwr_blit_shape shape;
    kwr_blit blits[TRIAL_ITEMS];
    kwr_quad quads[TRIAL_ITEMS];
    void *picture;
    uint32_t palette[256];
    uint32_t before[TRIAL_WIDTH * TRIAL_HEIGHT];
} trial;

void make_trial(trial *out, uint32_t seed);
void free_trial(trial *which);
/* `target` is as large as `before`, and starts as a copy of it. */
void run_trial(const trial *which, const kwr_kernels *kernels, uint32_t *target);
/* A pixel as it is stored. */
uint32_t trial_pixel(const trial *which, const uint32_t *target, int x, int y);

/* Gives NULL if the set draws what the scalar one does, or else the first pixel that differs. */
const char *compare_with_scalar(kwr_kernel_set set, uint32_t seeds);

/* The same for the loops of lighting, in the best set that this CPU has. */
const char *compare_lights_with_scalar(uint32_t cases);

#endif

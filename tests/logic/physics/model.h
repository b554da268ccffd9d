/* Impact's rules in doubles, with none of the engine's code, to compare the engine with. Pairs of
 * numbers are x and y. */
#ifndef TESTS_PHYSICS_MODEL_H
#define TESTS_PHYSICS_MODEL_H

#include "tests/logic/physics/oracle.h"
#include "tests/support/check.h"

enum { MODEL_SIDE = 12, MODEL_BODIES = 4 };

typedef struct model_body {
    double position[2], last[2], extent[2], velocity[2], acceleration[2], friction[2], limit[2];
    double gravity_factor, bounciness, min_bounce_speed;
    unsigned type, check_against;
    kwr_collides collides;
    bool standing;
} model_body;

typedef struct model {
    kwr_cell cells[MODEL_SIDE][MODEL_SIDE];
    double cell, gravity;
    model_body bodies[MODEL_BODIES];
    int body_count;
    uint64_t events; /* Those of the latest step, through model_add_event. */
    /* Some choice was so close that rounding could have made it otherwise. */
    bool knife_edge;
    const oracle *walls, *gates; /* The solid parts of the cells, and the one-way lines. */
    bool unsound;                /* Impact has broken a rule that the engine keeps. */
} model;

void model_step(model *m);

/* `what` is 0 or 1 for a push along that axis, and 2 for a touch. */
static inline uint64_t model_add_event(uint64_t hash, int what, int subject, int other) {
    return kwr_mix(hash + 1 + what * 100 + subject * 10 + other);
}

#endif

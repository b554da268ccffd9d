/* The engine tells a block's size when it frees one, so a bit for each unit is all the records. */
#include "pool.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef POOL_BYTES
#define POOL_BYTES (45 * 1024)
#endif

enum { UNIT = 2 * sizeof(void *), UNITS = POOL_BYTES / UNIT };

static _Alignas(UNIT) uint8_t pool[UNITS][UNIT];
static uint8_t taken[UNITS / 8];
static size_t peak;

static void mark(size_t first, size_t count, bool take) {
    for (size_t unit = first; unit < first + count; unit++) {
        unsigned bit = 1U << unit % 8;
        taken[unit / 8] = (uint8_t)(take ? taken[unit / 8] | bit : taken[unit / 8] & ~bit);
    }
    if (take && first + count > peak) peak = first + count;
}

/* UNITS if there is no room. */
static size_t first_fit(size_t count) {
    for (size_t unit = 0, run = 0; unit < UNITS; unit++) {
        if (taken[unit / 8] == 0xff) unit |= 7; /* All eight are taken. */
        run = taken[unit / 8] >> unit % 8 & 1 ? 0 : run + 1;
        if (run == count) return unit + 1 - count;
    }
    return UNITS;
}

void *pool_resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    size_t old_first = block ? (size_t)((uint8_t *)block - pool[0]) / UNIT : 0;
    size_t old_count = (old_size + UNIT - 1) / UNIT, count = (new_size + UNIT - 1) / UNIT;
    mark(old_first, old_count, false);
    if (!count) return NULL;
    size_t first = first_fit(count);
    if (first == UNITS) {
        mark(old_first, old_count, true);
        return NULL;
    }
    mark(first, count, true);
    if (block) memmove(pool[first], block, old_size < new_size ? old_size : new_size);
    return pool[first];
}

size_t pool_peak(void) { return peak * UNIT; }

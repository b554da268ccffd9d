/* An input read as a series of choices. Past its end every choice is the first: the plain one. */
#ifndef TESTS_FUZZ_CHOICES_H
#define TESTS_FUZZ_CHOICES_H

#include "tests/fuzz/rig.h"

typedef struct choices {
    fuzz_input input;
    size_t at;
} choices;

static inline bool choices_left(const choices *from) { return from->at < from->input.size; }

/* From 0 to below `count`. */
uint32_t choose(choices *from, uint32_t count);
static inline bool one_in(choices *from, uint32_t count) {
    return choose(from, count) == count - 1;
}
/* Mostly from `low` to `high`, and else near a power of two that fits `size` bytes. */
int64_t choose_number(choices *from, int64_t low, int64_t high, size_t size);

/* Overwrites a few integers somewhere in the bytes. */
void damage(choices *from, uint8_t *bytes, size_t size);

#endif

/* An engine's state, and a game's own part of one, both start with a header whose last field is the
 * checksum of the rest. */
#ifndef TESTS_SUPPORT_SEAL_H
#define TESTS_SUPPORT_SEAL_H

#include "base/number.h"

enum { SEAL_SIZE = 24 };

/* Makes the checksum right again after the bytes were changed. */
static inline void seal(uint8_t *bytes, size_t size) {
    uint64_t checksum = kwr_hash(bytes + SEAL_SIZE, size - SEAL_SIZE, 0);
    for (int i = 0; i < 8; i++) bytes[SEAL_SIZE - 8 + i] = checksum >> 8 * i;
}

#endif

/* The block that holds a lasting save: save RAM in a libretro frontend, and a file elsewhere. Its
 * layout is in docs/formats.md. */
#ifndef KWR_GAME_SAVE_RAM_H
#define KWR_GAME_SAVE_RAM_H

#include "base/common.h"

#define KWR_SAVE_HEADER_SIZE 20

typedef struct kwr_span {
    const uint8_t *bytes;
    size_t size;
} kwr_span;

static inline bool kwr_span_equal(kwr_span a, kwr_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* A block is at least as large as its header. Gives NULL, or why it cannot be read; `out` is then
 * empty, as it is for a block that was never written. */
const char *kwr_save_ram_read(const void *block, size_t size, kwr_span *out);
/* Gives false if it does not fit. */
bool kwr_save_ram_write(void *block, size_t size, kwr_span save);

#endif

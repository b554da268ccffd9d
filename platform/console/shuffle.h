/* The scaler's kernels, in SSSE3 and NEON. */
#ifndef KWR_CONSOLE_SHUFFLE_H
#define KWR_CONSOLE_SHUFFLE_H

#include "base/common.h"

#define KWR_SHUFFLE_BYTES 16

/* Makes 16 bytes of a line from the 16 at `offset` in a row. That covers any enlargement, mirrored
 * or not, at either depth and in either order of channels. */
typedef struct kwr_shuffle {
    uint32_t offset;
    uint8_t picks[KWR_SHUFFLE_BYTES];
} kwr_shuffle;

typedef struct kwr_shuffle_kernels {
    /* `set` is or-ed into every four bytes. */
    void (*shuffle)(uint8_t *line, const uint8_t *row, const kwr_shuffle *plan, int32_t count,
                    uint32_t set);
    /* Swaps rows and columns in a row of `count` squares, each 16 bytes wide. */
    void (*transpose)(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                      int32_t count, int pixel_bytes);
} kwr_shuffle_kernels;

/* NULL where this build or this CPU has none. */
const kwr_shuffle_kernels *kwr_shuffle_kernels_find(void);

#endif

/* Shortcuts are other ways to the very same pixels, each for scenes that the general way draws
 * slowly. Each checks that it is exact and that it pays, and otherwise leaves the scene alone, so
 * none is ever needed. They are off without hiding, with a small cache budget, and for GL.
 *
 *   resample.c   a turned or zoomed view: draw upright, and transform once
 *   chunks.c     static layers that move together: draw once, and copy
 *   floor.c      affine lines: a table from cells to ready tiles
 *   recolor.c    a filter of colours: apply it to the art, and not to the screen
 *   indexed.c    backdrops whose palette cycles: combine indices, and look colours up once
 *
 * This file is what they keep from frame to frame, within the tile cache's budget. */
#ifndef KWR_RENDER_SHORTCUTS_STORE_H
#define KWR_RENDER_SHORTCUTS_STORE_H

#include "raster/sampling.h"
#include "render/tile_cache.h"

/* A record lasts for as long as each frame asks for it. */
typedef struct kwr_shortcut_data {
    uint64_t name;
    uint64_t key; /* Of what its memory was made from. */
    void *memory;
    size_t bytes;
    uint32_t asked;   /* The frame that last did. */
    uint32_t resting; /* Frames to go before a shortcut that did not pay is tried again. */
    uint32_t state;   /* Its user's. */
    bool in_use;      /* Likewise. */
} kwr_shortcut_data;

typedef struct kwr_shortcuts {
    kwr_tile_cache *cache;
    const kwr_kernels *kernels; /* By format. */
    KWR_ARRAY(kwr_shortcut_data) kept;
    uint32_t frame;

    /* Taking another way to the same pixels makes all of them count as changed. That waits until it
     * costs nothing: when changes are not tracked, a camera moves, or much keeps changing. */
    bool may_switch;
    uint32_t busy_frames;
    bool same_area; /* As the last frame's. Preparing band by band would empty a cache of the view.
                     */
    uint64_t older_stamp, newer_stamp; /* The engine's, some tens of frames apart. */
    uint32_t stamp_age;
} kwr_shortcuts;

/* Around each frame. `all_changes` says that it will count as changed whatever is done, and `busy`
 * that most of it did. The second frees what the frame did not ask for. */
void kwr_shortcuts_start_frame(kwr_shortcuts *shortcuts, bool all_changes, bool same_area);
void kwr_shortcuts_end_frame(kwr_shortcuts *shortcuts, bool busy);
void kwr_shortcuts_free(kwr_shortcuts *shortcuts);

/* A new record is zero but for its name. It lasts until the next call; NULL when out of memory. */
kwr_shortcut_data *kwr_keep(kwr_shortcuts *shortcuts, uint64_t name);
/* Replaces its memory by some that is not zeroed. With no room it has none, and this gives NULL. */
void *kwr_kept_resize(kwr_shortcuts *shortcuts, kwr_shortcut_data *kept, size_t bytes);
/* Frees its memory, and has it rest. */
void kwr_kept_rest(kwr_shortcuts *shortcuts, kwr_shortcut_data *kept, uint32_t frames);

static inline uint64_t kwr_stir(uint64_t hash, uint64_t value) { return kwr_mix(hash + 1) + value; }

/* Where an array starts that follows `bytes` of others in a block. */
static inline size_t kwr_aligned_size(size_t bytes) { return (bytes + 31) & ~(size_t)31; }

#endif

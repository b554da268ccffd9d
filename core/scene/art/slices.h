/* An atlas's pivots and slices, which are the last object of its asset. */
#ifndef KWR_SCENE_SLICES_H
#define KWR_SCENE_SLICES_H

#include "base/arena.h"
#include "base/engine.h"

#include <kawara/exported.h>

typedef struct kwr_slices {
    kwr_object object;
    KWR_ARRAY(kwr_slice_key) keys;
    bool borrows_keys;
    kwr_pivot *pivots; /* One for each tile, or NULL. */
    kwr_arena arena;
} kwr_slices;

extern const kwr_kind kwr_slices_kind;

/* NULL if it has none. */
const kwr_slices *kwr_slices_of(const kwr_object *tileset);

/* Makes the tile clear, with an image that is made if `blank` is none. */
kwr_status kwr_tile_leave_blank(kwr_engine *engine, kwr_image *blank, kwr_tile_desc *tile);

#endif

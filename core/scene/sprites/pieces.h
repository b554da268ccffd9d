/* The sprites that one shape is made of, which join their layer all together or not at all.
 */
#ifndef KWR_SCENE_PIECES_H
#define KWR_SCENE_PIECES_H

#include "scene/sprites/batch.h"

#define KWR_MAX_PIECES (1 << 17)

typedef struct kwr_pieces {
    kwr_engine *engine;
    kwr_status status;     /* After a failure, adding does nothing. */
    kwr_sprite_desc model; /* What each new piece starts as. */
    KWR_ARRAY(kwr_sprite_desc) sprites;
} kwr_pieces;

/* `alpha` multiplies the colour's. */
kwr_pieces kwr_pieces_start(kwr_engine *engine, kwr_color color, uint8_t alpha, uint8_t blend,
                            kwr_fixed depth);
/* A copy of the model, or NULL. */
kwr_sprite_desc *kwr_pieces_add(kwr_pieces *pieces, kwr_coord x, kwr_coord y);
/* Adds them to the batch and frees them. A layer sorted by y takes them all as being at `sort_y`.
 * Unless they are `placed` on the layer already, they go through its transform. */
kwr_status kwr_pieces_finish(kwr_pieces *pieces, kwr_batch *batch, kwr_coord sort_y, bool placed);

/* Between two pixels. A tie goes to the lower. */
static inline int64_t kwr_nearest_edge(kwr_coord coord) { return (coord + KWR_ONE / 2 - 1) >> 16; }

#endif

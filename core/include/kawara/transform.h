/* A batch or tile layer has a transform and a clip, which act on the bulk sprites, text and shapes
 * that are added from then on. kwr_batch_clear resets both.
 *
 * Each call changes the coordinates of what follows, so the call made last acts first. Shapes and
 * positions follow a shear exactly, but each sprite and letter stays a rectangle. */
#ifndef KAWARA_TRANSFORM_H
#define KAWARA_TRANSFORM_H

#include "sprite.h"

#define KWR_TRANSFORM_MAX_DEPTH 64
#define KWR_TRANSFORM_MAX_SCALE (256 * KWR_ONE) /* All together, either way from zero. */

/* Remembers the transform and the clip, and goes back to them. */
KWR_API kwr_status kwr_batch_push(kwr_engine *engine, kwr_layer layer);
KWR_API kwr_status kwr_batch_pop(kwr_engine *engine, kwr_layer layer);
/* No transform, no clip, and nothing pushed. */
KWR_API kwr_status kwr_batch_reset(kwr_engine *engine, kwr_layer layer);

KWR_API kwr_status kwr_batch_translate(kwr_engine *engine, kwr_layer layer, kwr_point by);
KWR_API kwr_status kwr_batch_scale(kwr_engine *engine, kwr_layer layer, kwr_vec by);
KWR_API kwr_status kwr_batch_rotate(kwr_engine *engine, kwr_layer layer, kwr_angle by);

/* Only what is inside this box, and inside the clip of the last push, is drawn. NULL leaves just
 * the latter. The box goes through the transform. If that turns it, the clip is the upright box
 * around it. */
KWR_API kwr_status kwr_batch_set_clip(kwr_engine *engine, kwr_layer layer, const kwr_box *box);

/* From a point of the layer to the present coordinates: for finding what a pointer is over. */
KWR_API kwr_status kwr_batch_to_local(kwr_engine *engine, kwr_layer layer, kwr_point point,
                                      kwr_point *out);

#endif

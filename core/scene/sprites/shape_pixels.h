/* Cuts shapes into a layer's whole pixels. Descriptors have been checked, and no transform acts. */
#ifndef KWR_SCENE_SHAPE_PIXELS_H
#define KWR_SCENE_SHAPE_PIXELS_H

#include "scene/sprites/batch.h"

#include <kawara/shapes.h>

/* A rectangle or, if it is `round`, the ellipse in it. */
kwr_status kwr_paint_box(kwr_engine *engine, kwr_batch *batch, kwr_box box,
                         const kwr_shape_desc *desc, bool round);
/* A line or, if it is `closed`, a polygon. */
kwr_status kwr_paint_path(kwr_engine *engine, kwr_batch *batch, const kwr_point *points,
                          uint32_t count, const kwr_shape_desc *desc, bool closed);

#endif

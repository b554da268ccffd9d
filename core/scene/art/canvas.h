/* A canvas is an image of premultiplied pixels that may change. It shares them with its baseline
 * until it does. */
#ifndef KWR_SCENE_CANVAS_H
#define KWR_SCENE_CANVAS_H

#include "scene/art/image.h"

#include <kawara/canvas.h>

/* For a caller's handle. */
kwr_status kwr_canvas_find(kwr_engine *engine, kwr_image canvas, kwr_image_object **out);

/* Gives it pixels that nothing else holds, and tells renderers that they change. Only with `keep`
 * are they the same as before. */
kwr_status kwr_canvas_change(kwr_engine *engine, kwr_image_object *canvas, bool keep);

/* Its size and pixels, as their differences from io->baseline. */
void kwr_canvas_transfer(kwr_io *io, kwr_image_object *canvas);

#endif

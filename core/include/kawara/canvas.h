/* Canvases: images that can be drawn into. One serves wherever an image does, and whatever shows it
 * follows its changes in the next frame. Its pixels are part of the state. They are always drawn by
 * the CPU, and are the same on every machine. */
#ifndef KAWARA_CANVAS_H
#define KAWARA_CANVAS_H

#include "camera.h"

#define KWR_CANVAS_MAX_SIDE 4096

/* It starts clear. */
KWR_API kwr_status kwr_canvas_create(kwr_engine *engine, int32_t width, int32_t height,
                                     kwr_image *out);

/* Sets every pixel. */
KWR_API kwr_status kwr_canvas_clear(kwr_engine *engine, kwr_image canvas, kwr_color color);

/* Draws a layer over what the canvas holds, whether or not it is visible, with the world's (0, 0)
 * at the canvas's corner. For sprites, text and shapes, fill a batch that is not visible, and draw
 * that. The layer may show the canvas itself, as it was before. */
KWR_API kwr_status kwr_canvas_draw(kwr_engine *engine, kwr_image canvas, kwr_layer layer);

/* Replaces the canvas's pixels with what a camera shows, whether or not it is visible, with the
 * viewport's corner at the canvas's. */
KWR_API kwr_status kwr_canvas_capture(kwr_engine *engine, kwr_image canvas, kwr_camera camera);

/* Replaces the pixels of an area, row by row. Those outside the canvas are left out. Pixels are
 * kept premultiplied, so a translucent colour may be read back a little changed. */
KWR_API kwr_status kwr_canvas_write(kwr_engine *engine, kwr_image canvas, kwr_rect area,
                                    const kwr_color *pixels);
/* The reverse, for any image. Pixels outside it are clear. */
KWR_API kwr_status kwr_image_read(kwr_engine *engine, kwr_image image, kwr_rect area,
                                  kwr_color *out);

#endif

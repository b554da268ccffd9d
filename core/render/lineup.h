/* What a frame shows, from back to front. Any renderer starts from this. */
#ifndef KWR_RENDER_LINEUP_H
#define KWR_RENDER_LINEUP_H

#include "base/sort.h"
#include "scene/camera.h"

#include <kawara/render.h>

typedef struct kwr_lineup_entry {
    kwr_camera_object *camera;
    kwr_layer_object *layer; /* NULL in each camera's first entry, which is its background. */
} kwr_lineup_entry;

typedef struct kwr_lineup {
    KWR_ARRAY(kwr_lineup_entry) entries;
    KWR_ARRAY(kwr_object *) stack;
    KWR_ARRAY(kwr_keyed) order;
} kwr_lineup;

/* Lists the visible layers of each visible camera that has a pixel in `area`. */
kwr_status kwr_line_up(kwr_engine *engine, kwr_lineup *lineup, kwr_rect area);
/* The same for one camera, whether or not it or its scene is visible. */
kwr_status kwr_line_up_camera(kwr_engine *engine, kwr_lineup *lineup, kwr_camera_object *camera);

/* What lies behind all cameras, premultiplied. */
static inline uint32_t kwr_frame_ground(const kwr_frame_desc *frame) {
    return frame->format == KWR_ARGB8888 ? kwr_premultiply(frame->background)
                                         : frame->background | 0xff000000;
}

void kwr_lineup_free(kwr_engine *engine, kwr_lineup *lineup);

#endif

#ifndef KWR_SCENE_CAMERA_H
#define KWR_SCENE_CAMERA_H

#include "scene/layer.h"

#include <kawara/camera.h>

typedef struct kwr_camera_object {
    kwr_object object;
    kwr_camera_desc desc;
    kwr_follow_desc follow;
    bool following;
    kwr_vec shake; /* At its strongest. */
    uint32_t shake_steps, shake_steps_left;
} kwr_camera_object;

extern const kwr_kind kwr_camera_kind;

static inline kwr_point kwr_half_viewport(const kwr_camera_desc *desc) {
    return (kwr_point){KWR_PIXELS(desc->viewport.width) / 2, KWR_PIXELS(desc->viewport.height) / 2};
}

/* From screen pixels to world pixels, rounded down. */
kwr_coord kwr_unzoom(kwr_coord length, kwr_fixed zoom);
/* The nearest scroll that keeps the view within the camera's bounds. */
kwr_point kwr_bounded_scroll(const kwr_camera_desc *desc, kwr_point scroll);

/* How a camera shows a layer. A point p, from the layer's offset, lands on the screen at
 *   centre + rotation * zoom * (p - focus),   where focus = still + scroll factor * travel. */
typedef struct kwr_projection {
    kwr_point centre;
    kwr_point still, travel;
    kwr_vec scroll_factor; /* The layer's. */
    kwr_fixed zoom;
    kwr_angle angle; /* From zero to under a turn. */
    kwr_rotation rotation;
} kwr_projection;

/* With the shake, as it is drawn. A NULL layer is the world itself. */
kwr_projection kwr_projection_of(const kwr_camera_object *camera, const kwr_layer_desc *layer);
/* The same at any scroll, with no shake. */
kwr_projection kwr_projection_at(const kwr_camera_desc *camera, kwr_point scroll,
                                 const kwr_layer_desc *layer);

/* For something whose own scroll factor multiplies the layer's. */
kwr_point kwr_projection_focus(const kwr_projection *projection, kwr_vec own_factor);

/* From the focus to the screen, for points within 2^38 pixels of it, and back. */
kwr_point kwr_project(const kwr_projection *projection, kwr_point from_focus);
kwr_point kwr_unproject(const kwr_projection *projection, kwr_point screen);
/* The upright box, from the focus, around all that a rectangle of the screen shows. */
kwr_box kwr_unproject_rect(const kwr_projection *projection, kwr_rect screen);

#endif

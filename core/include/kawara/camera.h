/* A camera shows its scene in one viewport. A scene can have several. */
#ifndef KAWARA_CAMERA_H
#define KAWARA_CAMERA_H

#include "layer.h"

typedef struct kwr_camera {
    kwr_id id;
} kwr_camera;

#define KWR_ZOOM_MIN (KWR_ONE / 64)
#define KWR_ZOOM_MAX (KWR_ONE * 64)
#define KWR_VIEWPORT_MAX_SIDE (1 << 22) /* For its size, and its corner either way. */

typedef struct kwr_camera_desc {
    uint32_t size;
    int32_t z;         /* Among its scene's cameras. Higher is nearer. */
    kwr_rect viewport; /* In screen pixels. Required. */
    /* The world point at the viewport's top left when there is no zoom or rotation, both of which
     * act about the viewport's centre. */
    kwr_point scroll;
    /* The view stays inside these at every zoom and angle, or is centred on them where it is the
     * larger. A width or height of zero leaves that axis free. */
    kwr_box bounds;
    kwr_fixed zoom;
    kwr_angle rotation;   /* Turns the picture clockwise. */
    kwr_color background; /* Fills the viewport behind the layers. Clear by default. */
    uint32_t mask;        /* Shows the layers whose mask shares a bit with it. */
    bool visible;
    /* Under zoom or rotation, moves the corners of sprites that are neither scaled nor turned to
     * whole screen pixels. With neither, everything lands on whole pixels anyway. */
    bool round_pixels;
} kwr_camera_desc;
#define KWR_CAMERA_DESC \
    { \
        .size = sizeof(kwr_camera_desc), .z = 0, .viewport = KWR_ZERO, .scroll = KWR_ZERO, \
        .bounds = KWR_ZERO, .zoom = KWR_ONE, .rotation = 0, .background = 0, .mask = UINT32_MAX, \
        .visible = true, .round_pixels = false \
    }

KWR_API kwr_status kwr_camera_create(kwr_engine *engine, kwr_scene scene,
                                     const kwr_camera_desc *desc, kwr_camera *out);
KWR_API kwr_status kwr_camera_get(kwr_engine *engine, kwr_camera camera, kwr_camera_desc *out);
KWR_API kwr_status kwr_camera_set(kwr_engine *engine, kwr_camera camera,
                                  const kwr_camera_desc *desc);

/* Changes the zoom and keeps what is at a screen point in place, as far as the bounds allow. */
KWR_API kwr_status kwr_camera_zoom_at(kwr_engine *engine, kwr_camera camera, kwr_fixed zoom,
                                      kwr_point screen);

/* With a layer, these allow for its scroll factor or screen space, so that a point picked on the
 * screen is what that layer shows there. With none (zero) they are for the world itself. */
KWR_API kwr_status kwr_camera_to_world(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                                       kwr_point screen, kwr_point *out);
KWR_API kwr_status kwr_camera_to_screen(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                                        kwr_point world, kwr_point *out);
/* The upright box around all that the camera shows of the world, or of a layer. */
KWR_API kwr_status kwr_camera_view(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                                   kwr_box *out);

typedef struct kwr_follow_desc {
    uint32_t size;
    kwr_fixed speed;   /* The share of the way made up each step: above 0, and at most 1. */
    kwr_id target;     /* A sprite, a text or a body. With none, it follows `offset` itself. */
    kwr_point offset;  /* Added to the target's position. */
    kwr_vec dead_zone; /* Screen pixels that the target may stray from the centre, either way. */
} kwr_follow_desc;
#define KWR_FOLLOW_DESC \
    { \
        .size = sizeof(kwr_follow_desc), .speed = KWR_ONE, .target = 0, .offset = KWR_ZERO, \
        .dead_zone = KWR_ZERO \
    }

/* Keeps the target in view at the end of each step; NULL stops. The camera jumps to a new target,
 * and stops following one that is removed. */
KWR_API kwr_status kwr_camera_follow(kwr_engine *engine, kwr_camera camera,
                                     const kwr_follow_desc *desc);

/* Shakes the picture by up to `pixels` either way, dying down over `duration`. The scroll does not
 * change, and the shake does not show anything outside the bounds. */
KWR_API kwr_status kwr_camera_shake(kwr_engine *engine, kwr_camera camera, kwr_vec pixels,
                                    kwr_time duration);

#endif

/* A tween moves one number of an object along a curve, on a scene's clock. It moves before that
 * scene's bodies do, and is saved in states. At its end it sends KWR_EVENT_TWEEN_END and removes
 * itself; so does one whose object is gone. kwr_remove stops it where it is. */
#ifndef KAWARA_TWEEN_H
#define KAWARA_TWEEN_H

#include "camera.h"
#include "ease.h"
#include "filter.h"
#include "light.h"
#include "physics.h"
#include "scenery.h"
#include "sound.h"
#include "text.h"

typedef struct kwr_tween {
    kwr_id id;
} kwr_tween;

#define KWR_TWEEN_PRESENT INT64_MIN /* For `from`: what the field holds when the delay is over. */

typedef struct kwr_tween_desc {
    uint32_t size;
    kwr_ease ease;
    /* In the field's own unit: KWR_PIXELS(40), KWR_DEGREES(90), an alpha of 255. Colours move
     * channel by channel. A curve that overshoots stops at the field's limit. */
    int64_t from, to;
    kwr_time duration, delay;
    uint32_t count; /* How many times it plays. Zero is for ever. */
    bool yoyo;      /* Each time, it goes there and then back. */
    bool paused;
} kwr_tween_desc;
#define KWR_TWEEN_DESC \
    { \
        .size = sizeof(kwr_tween_desc), .ease = KWR_EASE_LINEAR, .from = KWR_TWEEN_PRESENT, \
        .to = 0, .duration = KWR_SECONDS(1), .delay = 0, .count = 1, .yoyo = false, \
        .paused = false \
    }

/* `field` is a member of the object's descriptor, as C writes it: "alpha", "position.x",
 * "viewport.width". A pair with no axis, such as "scale", gives both axes the same value. The
 * object may be in another scene than the tween, and `out` may be NULL. A text's "reveal" that was
 * never set starts from zero.
 *
 * Each kind has its own call, so that a program links only those that it moves. */
KWR_API kwr_status kwr_tween_sprite(kwr_engine *engine, kwr_scene scene, kwr_sprite sprite,
                                    const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_text(kwr_engine *engine, kwr_scene scene, kwr_text text,
                                  const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_layer(kwr_engine *engine, kwr_scene scene, kwr_layer layer,
                                   const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_camera(kwr_engine *engine, kwr_scene scene, kwr_camera camera,
                                    const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_scene(kwr_engine *engine, kwr_scene scene, kwr_scene target,
                                   const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_filter(kwr_engine *engine, kwr_scene scene, kwr_filter filter,
                                    const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_light(kwr_engine *engine, kwr_scene scene, kwr_light light,
                                   const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_light_layer(kwr_engine *engine, kwr_scene scene, kwr_layer layer,
                                         const char *field, const kwr_tween_desc *desc,
                                         kwr_tween *out);
KWR_API kwr_status kwr_tween_body(kwr_engine *engine, kwr_scene scene, kwr_body body,
                                  const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_lane(kwr_engine *engine, kwr_scene scene, kwr_lane lane,
                                  const char *field, const kwr_tween_desc *desc, kwr_tween *out);
KWR_API kwr_status kwr_tween_voice(kwr_engine *engine, kwr_scene scene, kwr_voice voice,
                                   const char *field, const kwr_tween_desc *desc, kwr_tween *out);

KWR_API kwr_status kwr_tween_get(kwr_engine *engine, kwr_tween tween, kwr_tween_desc *out);
/* Its clock runs on from where it is. */
KWR_API kwr_status kwr_tween_set(kwr_engine *engine, kwr_tween tween, const kwr_tween_desc *desc);

/* For a number of your own: where such a tween is, `time` after it was made. KWR_TWEEN_PRESENT
 * counts as zero. `ended` may be NULL. */
KWR_API int64_t kwr_tween_at(const kwr_tween_desc *desc, kwr_time time, bool *ended);

#endif

/* The start of every layer's struct. A kind of layer is owned by scenes and steps in
 * KWR_PHASE_LAYERS; its functions call the ones here. Any change to a layer touches it, but the
 * running of its clock does not. */
#ifndef KWR_SCENE_LAYER_H
#define KWR_SCENE_LAYER_H

#include "scene/scene.h"

#include <kawara/layer.h>

/* The z of the layer that a scene in Lua makes for its own sprites: in front of any map. */
#define KWR_OWN_LAYER_Z 1000000

typedef struct kwr_layer_object {
    kwr_object object;
    kwr_layer_desc desc;
    kwr_time start; /* Its time is this plus the clock's. */
    kwr_clock clock;
} kwr_layer_object;

typedef struct kwr_image_layer {
    kwr_layer_object layer;
    kwr_image image;
} kwr_image_layer;

extern const kwr_kind kwr_image_layer_kind;

/* A layer of that kind with the defaults, and zeros after them. */
kwr_status kwr_layer_make(kwr_engine *engine, kwr_scene scene, const kwr_kind *kind,
                          kwr_layer_object **out);
void kwr_layer_transfer(kwr_io *io, kwr_layer_object *layer);
/* Runs the clock, then steps the layer's children. */
void kwr_layer_step(kwr_engine *engine, kwr_object *object);

/* Of any kind. NULL leaves a message, and means KWR_ERR_HANDLE. */
static inline kwr_layer_object *kwr_layer_find(kwr_engine *engine, kwr_layer layer) {
    return kwr_object_find_any(engine, layer.id, KWR_ANY_LAYER, "layer");
}

static inline bool kwr_is_layer(const kwr_object *object) {
    return (KWR_KIND_BIT(object->kind->code) & KWR_ANY_LAYER) != 0;
}

static inline kwr_time kwr_layer_clock(const kwr_layer_object *layer) {
    return layer->start + kwr_clock_time(layer->clock);
}

/* For the step of a layer or one of its children: what that counts for. */
static inline kwr_fixed kwr_layer_share(const kwr_layer_object *layer) {
    const kwr_fixed share = kwr_step_share(layer->object.owner);
    return layer->desc.speed == KWR_ONE ? share : kwr_multiply(share, layer->desc.speed);
}

/* A clip or a source is not given if it is all zero. One that only has no size shows nothing. */
static inline bool kwr_rect_given(const kwr_rect *rect) {
    return (rect->x | rect->y | rect->width | rect->height) != 0;
}

static inline kwr_box kwr_box_of_rect(kwr_rect rect) {
    return (kwr_box){KWR_PIXELS(rect.x), KWR_PIXELS(rect.y), KWR_PIXELS(rect.width),
                     KWR_PIXELS(rect.height)};
}

#endif

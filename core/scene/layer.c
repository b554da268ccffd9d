#include "scene/layer.h"

#include "base/io.h"
#include "scene/art/image.h"
#include "scene/tiles/tile_layer.h"

static kwr_status check_layer(kwr_engine *engine, const kwr_layer_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_LAYER_FIELDS);
    return KWR_OK;
}

kwr_status kwr_layer_make(kwr_engine *engine, kwr_scene scene, const kwr_kind *kind,
                          kwr_layer_object **out) {
    kwr_scene_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_layer_object *layer = kwr_object_create(engine, kind, &owner->object);
    if (!layer) return KWR_ERR_MEMORY;
    layer->desc = (kwr_layer_desc)KWR_LAYER_DESC;
    layer->clock = owner->clock;
    *out = layer;
    return KWR_OK;
}

void kwr_layer_transfer(kwr_io *io, kwr_layer_object *layer) {
    KWR_IO_DESC(io, &layer->desc, kwr_layer_desc, KWR_LAYER_FIELDS, KWR_LAYER_DESC, check_layer);
    KWR_IO(io, layer->start);
    kwr_io_check(io, kwr_within(layer->start, KWR_TIME_MAX));
    kwr_io_clock(io, &layer->clock);
}

void kwr_layer_step(kwr_engine *engine, kwr_object *object) {
    kwr_layer_object *layer = (kwr_layer_object *)object;
    if (layer->desc.paused) return;
    /* One made earlier in this very step has the scene's count already. */
    if (layer->clock.steps < ((const kwr_scene_object *)object->owner)->clock.steps)
        kwr_clock_advance(&layer->clock, kwr_layer_share(layer));
    KWR_EACH_CHILD (child, object)
        if (child->kind->step) child->kind->step(engine, child);
}

kwr_status kwr_layer_get(kwr_engine *engine, kwr_layer layer, kwr_layer_desc *out) {
    const kwr_layer_object *found = kwr_layer_find(engine, layer);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_layer_desc") : KWR_ERR_HANDLE;
}

static bool can_repeat(const kwr_layer_object *layer) {
    kwr_kind_code code = layer->object.kind->code;
    if (code == KWR_KIND_TILE_LAYER)
        return kwr_tile_layer_can_repeat((const kwr_tile_layer *)layer);
    return code == KWR_KIND_IMAGE_LAYER;
}

kwr_status kwr_layer_set(kwr_engine *engine, kwr_layer layer, const kwr_layer_desc *desc) {
    kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_layer_desc ours = found->desc;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_layer_desc"));
    KWR_TRY(check_layer(engine, &ours));
    if (ours.palette.id != found->desc.palette.id) KWR_TRY(kwr_check_palette(engine, ours.palette));
    if ((ours.repeat_x || ours.repeat_y) && !can_repeat(found))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "only image layers, and orthogonal tile layers with a size, can repeat");
    found->desc = ours;
    kwr_touch(engine, &found->object);
    return KWR_OK;
}

kwr_status kwr_layer_time(kwr_engine *engine, kwr_layer layer, kwr_time *out) {
    const kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    *out = kwr_layer_clock(found);
    return KWR_OK;
}

kwr_status kwr_layer_set_time(kwr_engine *engine, kwr_layer layer, kwr_time time) {
    kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_range(engine, "the time in microseconds", time, -KWR_TIME_MAX, KWR_TIME_MAX));
    found->start = time;
    found->clock = (kwr_clock){0};
    kwr_touch(engine, &found->object);
    return KWR_OK;
}

static void transfer_image_layer(kwr_io *io, kwr_object *object) {
    kwr_image_layer *layer = (kwr_image_layer *)object;
    kwr_layer_transfer(io, &layer->layer);
    KWR_IO(io, layer->image.id);
}

extern const kwr_drawing kwr_image_layer_drawing;

const kwr_kind kwr_image_layer_kind = {
    .code = KWR_KIND_IMAGE_LAYER,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(kwr_image_layer),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_image_layer),
    .step = kwr_layer_step,
    .drawing = &kwr_image_layer_drawing,
};

kwr_status kwr_image_layer_create(kwr_engine *engine, kwr_scene scene, kwr_image image,
                                  kwr_layer *out) {
    out->id = 0;
    if (!kwr_object_find(engine, image.id, KWR_KIND_IMAGE)) return KWR_ERR_HANDLE;
    kwr_layer_object *layer = NULL;
    KWR_TRY(kwr_layer_make(engine, scene, &kwr_image_layer_kind, &layer));
    ((kwr_image_layer *)layer)->image = image;
    out->id = layer->object.id;
    return KWR_OK;
}

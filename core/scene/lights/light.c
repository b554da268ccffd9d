#include "scene/lights/light.h"

#include "base/io.h"

bool kwr_light_place(const kwr_engine *engine, const kwr_light_object *light, kwr_point *out) {
    kwr_point from = ((const kwr_layer_object *)light->object.owner)->desc.offset;
    if (light->desc.follow) {
        const kwr_object *target = kwr_table_get(&engine->objects, light->desc.follow);
        if (!target || !target->kind->locate) return false;
        from = target->kind->locate(target);
    }
    *out = (kwr_point){from.x + light->desc.position.x, from.y + light->desc.position.y};
    return true;
}

static kwr_status check_numbers(kwr_engine *engine, const kwr_light_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_LIGHT_FIELDS);
    return KWR_OK;
}

static void transfer_light(kwr_io *io, kwr_object *object) {
    kwr_light_object *light = (kwr_light_object *)object;
    KWR_IO_DESC(io, &light->desc, kwr_light_desc, KWR_LIGHT_FIELDS, KWR_LIGHT_DESC, check_numbers);
}

static void step_light(kwr_engine *engine, kwr_object *object) {
    kwr_id target = ((const kwr_light_object *)object)->desc.follow;
    if (target && !kwr_exists(engine, target)) kwr_object_remove(engine, object);
}

const kwr_kind kwr_light_kind = {
    .code = KWR_KIND_LIGHT,
    .size = sizeof(kwr_light_object),
    .owners = KWR_KIND_BIT(KWR_KIND_LIGHT_LAYER),
    .transfer = KWR_TRANSFER(transfer_light),
    .step = step_light,
};

/* A target that it already had may be gone by now, which is no error. */
static kwr_status read_desc(kwr_engine *engine, kwr_light_desc *ours,
                            const kwr_light_desc *theirs) {
    const kwr_id followed = ours->follow;
    KWR_TRY(kwr_desc_read(engine, ours, theirs, "kwr_light_desc"));
    KWR_TRY(check_numbers(engine, ours));
    if (!ours->follow || ours->follow == followed) return KWR_OK;
    return kwr_object_find_any(engine, ours->follow, KWR_FOLLOWABLE, "sprite, text or body")
               ? KWR_OK
               : KWR_ERR_HANDLE;
}

kwr_status kwr_light_create(kwr_engine *engine, kwr_layer layer, const kwr_light_desc *desc,
                            kwr_light *out) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, layer.id, KWR_KIND_LIGHT_LAYER);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_light_desc ours = KWR_LIGHT_DESC;
    KWR_TRY(read_desc(engine, &ours, desc));

    kwr_light_object *light = kwr_object_create(engine, &kwr_light_kind, owner);
    if (!light) return KWR_ERR_MEMORY;
    light->desc = ours;
    out->id = light->object.id;
    return KWR_OK;
}

kwr_status kwr_light_get(kwr_engine *engine, kwr_light light, kwr_light_desc *out) {
    const kwr_light_object *found = kwr_object_find(engine, light.id, KWR_KIND_LIGHT);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_light_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_light_set(kwr_engine *engine, kwr_light light, const kwr_light_desc *desc) {
    kwr_light_object *found = kwr_object_find(engine, light.id, KWR_KIND_LIGHT);
    if (!found) return KWR_ERR_HANDLE;
    kwr_light_desc ours = found->desc;
    KWR_TRY(read_desc(engine, &ours, desc));
    found->desc = ours;
    kwr_touch(engine, &found->object);
    kwr_touch(engine, found->object.owner);
    return KWR_OK;
}

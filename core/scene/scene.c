#include "scene/scene.h"

#include "base/io.h"

void kwr_io_steps(kwr_io *io, uint64_t *steps) {
    KWR_IO(io, *steps);
    kwr_io_check(io, *steps < (uint64_t)1 << 40);
}

static kwr_status check_scene(kwr_engine *engine, const kwr_scene_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_SCENE_FIELDS);
    return KWR_OK;
}

static void transfer_scene(kwr_io *io, kwr_object *object) {
    kwr_scene_object *scene = (kwr_scene_object *)object;
    KWR_IO_DESC(io, &scene->desc, kwr_scene_desc, KWR_SCENE_FIELDS, KWR_SCENE_DESC, check_scene);
    kwr_io_steps(io, &scene->steps);
}

static void step_scene(kwr_engine *engine, kwr_object *object) {
    kwr_scene_object *scene = (kwr_scene_object *)object;
    if (scene->desc.paused) return;
    scene->steps++;
    for (kwr_phase phase = 0; phase < KWR_PHASE_COUNT; phase++)
        KWR_EACH_CHILD (child, object)
            if (child->kind->step && child->kind->phase == phase) child->kind->step(engine, child);
}

const kwr_kind kwr_scene_kind = {
    .code = KWR_KIND_SCENE,
    .size = sizeof(kwr_scene_object),
    .transfer = KWR_TRANSFER(transfer_scene),
    .step = step_scene,
};

kwr_status kwr_scene_create(kwr_engine *engine, const kwr_scene_desc *desc, kwr_scene *out) {
    out->id = 0;
    kwr_scene_desc ours = KWR_SCENE_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_scene_desc"));
    KWR_TRY(check_scene(engine, &ours));
    kwr_scene_object *scene = kwr_object_create(engine, &kwr_scene_kind, NULL);
    if (!scene) return KWR_ERR_MEMORY;
    scene->desc = ours;
    out->id = scene->object.id;
    return KWR_OK;
}

kwr_status kwr_scene_get(kwr_engine *engine, kwr_scene scene, kwr_scene_desc *out) {
    const kwr_scene_object *found = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_scene_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_scene_set(kwr_engine *engine, kwr_scene scene, const kwr_scene_desc *desc) {
    kwr_scene_object *found = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!found) return KWR_ERR_HANDLE;
    kwr_scene_desc ours = found->desc;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_scene_desc"));
    KWR_TRY(check_scene(engine, &ours));
    found->desc = ours;
    kwr_touch(engine, &found->object);
    return KWR_OK;
}

kwr_status kwr_scene_time(kwr_engine *engine, kwr_scene scene, kwr_time *out) {
    const kwr_scene_object *found = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!found) return KWR_ERR_HANDLE;
    *out = kwr_time_of_steps(found->steps);
    return KWR_OK;
}

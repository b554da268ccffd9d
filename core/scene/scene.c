#include "scene/scene.h"

#include "base/io.h"

kwr_time kwr_time_of_reading(uint64_t reading) {
    const uint32_t step = 1000000 / KWR_STEPS_PER_SECOND;
    return kwr_time_of_steps(reading >> 16) + (((uint32_t)reading & 0xffff) * step >> 16);
}

/* A damaged state must not make it overflow as a time. */
void kwr_io_clock(kwr_io *io, kwr_clock *clock) {
    KWR_IO(io, clock->steps);
    if (kwr_io_has(io, 2)) kwr_io_near(io, (uint64_t *)&clock->lead, 0);
    kwr_io_check(io, clock->steps < (uint64_t)1 << 40 && kwr_clock_reading(*clock) >> 56 == 0);
}

static kwr_status check_scene(kwr_engine *engine, const kwr_scene_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_SCENE_FIELDS);
    return KWR_OK;
}

static void transfer_scene(kwr_io *io, kwr_object *object) {
    kwr_scene_object *scene = (kwr_scene_object *)object;
    KWR_IO_DESC(io, &scene->desc, kwr_scene_desc, KWR_SCENE_FIELDS, KWR_SCENE_DESC, check_scene);
    kwr_io_clock(io, &scene->clock);
}

static void step_children(kwr_engine *engine, kwr_object *scene) {
    for (kwr_phase phase = 0; phase < KWR_PHASE_COUNT; phase++) {
        kwr_note_phase(engine, phase);
        KWR_EACH_CHILD (child, scene)
            if (child->kind->step && child->kind->phase == phase) child->kind->step(engine, child);
    }
    kwr_note_phase(engine, KWR_PHASE_COUNT);
}

/* No step is longer than at normal speed, so that bodies collide as they do then. */
static void step_scene(kwr_engine *engine, kwr_object *object) {
    kwr_scene_object *scene = (kwr_scene_object *)object;
    const kwr_fixed speed = scene->desc.speed;
    kwr_fixed left = speed;
    for (int32_t parts = (left + KWR_ONE - 1) >> 16; parts && !scene->desc.paused; parts--) {
        scene->share = parts == 1 ? left : left / parts;
        scene->repeating = left != speed;
        left -= scene->share;
        kwr_clock_advance(&scene->clock, scene->share);
        step_children(engine, object);
    }
}

static void settle_children(kwr_engine *engine, kwr_object *scene) {
    KWR_EACH_CHILD (child, scene)
        if (child->kind->settle) child->kind->settle(engine, child);
}

const kwr_kind kwr_scene_kind = {
    .code = KWR_KIND_SCENE,
    .size = sizeof(kwr_scene_object),
    .transfer = KWR_TRANSFER(transfer_scene),
    .step = step_scene,
    .settle = settle_children,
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
    *out = kwr_clock_time(found->clock);
    return KWR_OK;
}

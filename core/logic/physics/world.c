#include "logic/physics/world.h"

#include "base/io.h"
#include "base/text.h"

/* The descriptor's pointers are const for callers, but the memory is the world's. */
static void *owned(const void *pointer) { return (void *)(uintptr_t)pointer; }

static void free_desc(kwr_engine *engine, const kwr_physics_desc *desc) {
    kwr_free(engine, owned(desc->property));
    kwr_free(engine, owned(desc->colliders));
}

static void release(kwr_engine *engine, kwr_object *object) {
    kwr_physics_object *world = (kwr_physics_object *)object;
    free_desc(engine, &world->desc);
    kwr_free(engine, world->occupants.items);
    kwr_free(engine, world->buckets.items);
}

static void transfer_collider(kwr_io *io, kwr_collider_desc *collider) {
    collider->size = sizeof *collider;
    KWR_IO(io, collider->first);
    KWR_IO(io, collider->count);
    KWR_IO_ENUM(io, collider->type, KWR_COLLIDER_IMPACT);
    KWR_IO(io, collider->impact_id);
    kwr_io_vec(io, &collider->from);
    kwr_io_vec(io, &collider->to);
    if (kwr_io_restoring(io) && kwr_io_ok(io))
        kwr_io_check(io, kwr_collider_check(io->engine, collider) == KWR_OK);
}

static void transfer(kwr_io *io, kwr_object *object) {
    kwr_physics_desc *desc = &((kwr_physics_object *)object)->desc;
    desc->size = sizeof *desc;
    KWR_IO(io, desc->gravity);
    KWR_IO(io, desc->layer.id);
    KWR_IO(io, desc->debug_layer.id);
    KWR_IO_ENUM(io, desc->unmarked, KWR_UNMARKED_IMPACT);
    kwr_io_bool(io, &desc->tile_shapes);
    char *property = owned(desc->property);
    kwr_io_text(io, &property);
    desc->property = property;

    KWR_ARRAY(kwr_collider_desc) colliders = {owned(desc->colliders), desc->collider_count, 0};
    KWR_IO_ARRAY(io, colliders, 29);
    desc->colliders = colliders.items;
    desc->collider_count = colliders.count;
    for (uint32_t i = 0; i < colliders.count; i++) transfer_collider(io, &colliders.items[i]);
}

static void step(kwr_engine *engine, kwr_object *object) {
    kwr_physics_object *world = (kwr_physics_object *)object;
    world->newest = object->last ? object->last->id : 0;
    KWR_EACH_CHILD (body, object) kwr_body_begin_step(engine, world, (kwr_body_object *)body);
    KWR_EACH_CHILD (body, object)
        if (body->id <= world->newest) kwr_body_move(engine, world, (kwr_body_object *)body);
    kwr_physics_resolve_pairs(engine, world);
    KWR_EACH_CHILD (body, object) kwr_body_place_sprite(engine, (kwr_body_object *)body);
    kwr_physics_show(engine, world, world->desc.debug_layer);
}

const kwr_kind kwr_physics_kind = {
    .code = KWR_KIND_PHYSICS,
    .phase = KWR_PHASE_BODIES,
    .size = sizeof(kwr_physics_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = transfer,
    .release = release,
    .step = step,
};

static kwr_status read_colliders(kwr_engine *engine, const kwr_collider_desc *theirs,
                                 uint32_t count, kwr_collider_desc *ours) {
    for (uint32_t i = 0; i < count; i++) {
        ours[i] = (kwr_collider_desc)KWR_COLLIDER_DESC;
        kwr_status status = kwr_desc_read(engine, &ours[i], theirs ? kwr_desc_at(theirs, i) : NULL,
                                          "kwr_collider_desc");
        if (status == KWR_OK) status = kwr_collider_check(engine, &ours[i]);
        if (status != KWR_OK)
            return kwr_fail(engine, status, "collider %u of %u: %s", (unsigned)i + 1,
                            (unsigned)count, engine->message);
    }
    return KWR_OK;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? kwr_text_compare(a, b) == 0 : a == b;
}

/* Gives a checked copy with memory of its own. What is as in `old` is not checked again, so that a
 * world whose layer was removed can still be set. */
static kwr_status read_desc(kwr_engine *engine, const kwr_physics_desc *theirs,
                            const kwr_physics_desc *old, kwr_physics_desc *out) {
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    KWR_TRY(kwr_desc_read(engine, &desc, theirs, "kwr_physics_desc"));
    KWR_TRY(kwr_check_range(engine, "unmarked", desc.unmarked, 0, KWR_UNMARKED_IMPACT));
    KWR_TRY(kwr_check_range(engine, "collider_count", desc.collider_count, 0,
                            KWR_COLLISION_MAX_SHAPES));
    if (desc.layer.id != old->layer.id || !same_text(desc.property, old->property))
        KWR_TRY(kwr_collision_check(engine, &desc));
    if (desc.debug_layer.id && desc.debug_layer.id != old->debug_layer.id &&
        !kwr_object_find(engine, desc.debug_layer.id, KWR_KIND_BATCH_LAYER))
        return KWR_ERR_HANDLE;

    kwr_collider_desc *colliders = kwr_alloc(engine, desc.collider_count, sizeof *colliders);
    *out = desc;
    out->colliders = colliders;
    out->property = desc.property ? kwr_text_copy(engine, desc.property) : NULL;
    kwr_status status =
        !colliders || (desc.property && !out->property)
            ? KWR_ERR_MEMORY
            : read_colliders(engine, desc.colliders, desc.collider_count, colliders);
    if (status != KWR_OK) free_desc(engine, out);
    return status;
}

kwr_status kwr_physics_create(kwr_engine *engine, kwr_scene scene, const kwr_physics_desc *desc,
                              kwr_physics *out) {
    *out = (kwr_physics){0};
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    const kwr_physics_desc defaults = KWR_PHYSICS_DESC;
    kwr_physics_desc ours;
    KWR_TRY(read_desc(engine, desc ? desc : &defaults, &defaults, &ours));
    kwr_physics_object *world = kwr_object_create(engine, &kwr_physics_kind, owner);
    if (!world) {
        free_desc(engine, &ours);
        return KWR_ERR_MEMORY;
    }
    world->desc = ours;
    out->id = world->object.id;
    return KWR_OK;
}

kwr_physics_object *kwr_physics_find(kwr_engine *engine, kwr_physics physics) {
    kwr_physics_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (world) kwr_physics_map(engine, world);
    return world;
}

kwr_status kwr_physics_get(kwr_engine *engine, kwr_physics physics, kwr_physics_desc *out) {
    const kwr_physics_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    return world ? kwr_desc_write(engine, out, &world->desc, "kwr_physics_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_physics_set(kwr_engine *engine, kwr_physics physics, const kwr_physics_desc *desc) {
    kwr_physics_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!world) return KWR_ERR_HANDLE;
    kwr_physics_desc ours;
    KWR_TRY(read_desc(engine, desc, &world->desc, &ours));
    free_desc(engine, &world->desc);
    world->desc = ours;
    world->map.epoch = 0;
    kwr_physics_show(engine, world, world->desc.debug_layer);
    return KWR_OK;
}

#include "base/engine.h"

#include "base/state.h"

#if __STDC_HOSTED__
#include <stdlib.h>

static void *system_allocator(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}
#else
#define system_allocator NULL
#endif

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *kwr_version(void) {
    return VERSION_TEXT(KWR_VERSION_MAJOR, KWR_VERSION_MINOR, KWR_VERSION_PATCH);
}

kwr_status kwr_engine_create(const kwr_engine_desc *desc, kwr_engine **out) {
    *out = NULL;
    kwr_engine_desc ours = KWR_ENGINE_DESC;
    if (desc) {
        if (desc->size <= sizeof desc->size || desc->size > sizeof ours) return KWR_ERR_ARGUMENT;
        memcpy(&ours, desc, desc->size);
    }
    if (!ours.allocator) ours.allocator = system_allocator;
    if (!ours.allocator || (unsigned)ours.kernels > KWR_KERNELS_NEON) return KWR_ERR_ARGUMENT;

    kwr_engine *engine = ours.allocator(ours.user, NULL, 0, sizeof *engine);
    if (!engine) return KWR_ERR_MEMORY;
    memset(engine, 0, sizeof *engine);
    engine->desc = ours;
    engine->random.state = ours.seed;
    engine->epoch = 1;
    engine->memory_used = sizeof *engine;
    *out = engine;
    return KWR_OK;
}

static void free_children(kwr_engine *engine, kwr_object *owner) {
    while (owner->last) {
        kwr_object *object = owner->last;
        kwr_object_unlink(object);
        kwr_object_free(engine, object);
    }
}

void kwr_engine_destroy(kwr_engine *engine) {
    if (!engine) return;
    free_children(engine, &engine->root);
    free_children(engine, &engine->assets);
    kwr_table_free(engine, &engine->objects);
    kwr_free_loose_objects(engine, &engine->baselines);
    for (kwr_part *part = engine->parts; part < engine->parts + KWR_PART_COUNT; part++)
        if (part->data) part->release(engine, part->data);
    engine->desc.allocator(engine->desc.user, engine, sizeof *engine, 0);
}

kwr_status kwr_step(kwr_engine *engine) {
    if (engine->holds)
        return kwr_fail(engine, KWR_ERR_REFUSED, "the engine cannot be stepped from its listener");
    kwr_hold(engine);
    engine->steps++;
    KWR_EACH_CHILD (object, &engine->root)
        if (object->kind->step) object->kind->step(engine, object);
    KWR_EACH_CHILD (object, &engine->root)
        if (object->kind->settle) object->kind->settle(engine, object);
    kwr_unhold(engine);
    return KWR_OK;
}

uint64_t kwr_step_count(const kwr_engine *engine) { return engine->steps; }

kwr_random *kwr_engine_random(kwr_engine *engine) { return &engine->random; }

void kwr_listen(kwr_engine *engine, kwr_listener listener, void *user) {
    engine->listener = listener;
    engine->listener_user = user;
}

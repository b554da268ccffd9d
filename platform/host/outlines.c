#include "platform/host/outlines.h"

#include "logic/physics/world.h"

static kwr_status outline_world(kwr_engine *engine, kwr_scene scene, kwr_physics_object *world) {
    kwr_layer layer;
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = INT32_MAX;
    KWR_TRY(kwr_batch_layer_create(engine, scene, NULL, &layer));
    kwr_physics_show(engine, world, engine, layer);
    return kwr_layer_set(engine, layer, &look);
}

uint64_t kwr_outlines_add(kwr_engine *engine) {
    uint64_t mark = engine->serial;
    KWR_EACH_CHILD (scene, &engine->root)
        KWR_EACH_CHILD (child, scene)
            if (child->kind->code == KWR_KIND_PHYSICS)
                outline_world(engine, (kwr_scene){scene->id}, (kwr_physics_object *)child);
    return mark;
}

void kwr_outlines_remove(kwr_engine *engine, uint64_t mark) {
    KWR_EACH_CHILD (scene, &engine->root)
        while (scene->last && (scene->last->id & KWR_ID_SERIAL) > mark)
            kwr_object_discard(engine, scene->last);
    engine->serial = mark;
}

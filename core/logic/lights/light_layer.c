/* Light layers. They are here, and not with their lights, because they hold a list of walls. */
#include "logic/lights/shadow_edges.h"
#include "logic/physics/world.h"

typedef struct walled_layer {
    kwr_light_layer lights; /* What its descriptor points to is `walls`. */
    kwr_walls walls;
} walled_layer;

static kwr_physics_object *physics_of(const kwr_object *scene) {
    KWR_EACH_CHILD (child, scene)
        if (child->kind->code == KWR_KIND_PHYSICS) return (kwr_physics_object *)child;
    return NULL;
}

static kwr_status find_edges(kwr_engine *engine, kwr_light_layer *layer, kwr_point center,
                             kwr_fixed radius, kwr_shadow_edges *out) {
    kwr_walls *own = &((walled_layer *)layer)->walls;
    kwr_physics_object *world = own->count ? NULL : physics_of(layer->layer.object.owner);

    /* A world works out more than its walls' maps when those change, and must not miss that. */
    KWR_TRY(world ? kwr_level_refresh(engine, &world->level) : kwr_walls_refresh(engine, own));
    return kwr_find_shadow_edges(engine, world ? &world->level.walls : own, center, radius, out);
}

static void point_at_walls(walled_layer *layer) {
    layer->lights.desc.walls = layer->walls.count ? layer->walls.descs : NULL;
    layer->lights.desc.wall_count = layer->walls.count;
    layer->lights.find_edges = find_edges;
}

static kwr_status check_numbers(kwr_engine *engine, const kwr_light_layer_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_LIGHT_LAYER_FIELDS);
    return KWR_OK;
}

static void transfer(kwr_io *io, kwr_object *object) {
    walled_layer *layer = (walled_layer *)object;
    kwr_layer_transfer(io, &layer->lights.layer);
    KWR_IO_DESC(io, &layer->lights.desc, kwr_light_layer_desc, KWR_LIGHT_LAYER_FIELDS,
                KWR_LIGHT_LAYER_DESC, check_numbers);
    kwr_walls_transfer(io, &layer->walls);
    if (kwr_io_restoring(io)) point_at_walls(layer);
}

static void release(kwr_engine *engine, kwr_object *object) {
    kwr_walls_free(engine, &((walled_layer *)object)->walls);
}

const kwr_kind kwr_light_layer_kind = {
    .code = KWR_KIND_LIGHT_LAYER,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(walled_layer),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer),
    .release = release,
    .step = kwr_layer_step,
    .drawing = &kwr_light_layer_drawing,
};

static kwr_status apply(kwr_engine *engine, walled_layer *layer, const kwr_light_layer_desc *desc) {
    kwr_light_layer_desc ours = layer->lights.desc;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_light_layer_desc"));
    KWR_TRY(check_numbers(engine, &ours));

    /* Dusk changes the ambient in every step, which must not cost the walls their caches. */
    if (ours.walls != layer->lights.desc.walls || ours.wall_count != layer->walls.count) {
        kwr_walls walls = {0};
        kwr_status status =
            kwr_walls_add_all(engine, &walls, ours.walls, ours.wall_count, &layer->walls);
        kwr_walls_free(engine, status == KWR_OK ? &layer->walls : &walls);
        KWR_TRY(status);
        layer->walls = walls;
    }

    layer->lights.desc = ours;
    point_at_walls(layer);
    kwr_touch(engine, &layer->lights.layer.object);
    return KWR_OK;
}

kwr_status kwr_light_layer_create(kwr_engine *engine, kwr_scene scene,
                                  const kwr_light_layer_desc *desc, kwr_layer *out) {
    static const kwr_light_layer_desc defaults = KWR_LIGHT_LAYER_DESC;
    out->id = 0;
    kwr_layer_object *made = NULL;
    KWR_TRY(kwr_layer_make(engine, scene, &kwr_light_layer_kind, &made));
    made->desc.z = KWR_LIGHT_LAYER_Z;
    made->desc.blend = KWR_BLEND_MULTIPLY;

    walled_layer *layer = (walled_layer *)made;
    layer->lights.desc = defaults;
    kwr_status status = apply(engine, layer, desc ? desc : &defaults);
    if (status == KWR_OK) out->id = made->object.id;
    else kwr_object_discard(engine, &made->object);
    return status;
}

kwr_status kwr_light_layer_get(kwr_engine *engine, kwr_layer layer, kwr_light_layer_desc *out) {
    const kwr_light_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_LIGHT_LAYER);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_light_layer_desc")
                 : KWR_ERR_HANDLE;
}

kwr_status kwr_light_layer_set(kwr_engine *engine, kwr_layer layer,
                               const kwr_light_layer_desc *desc) {
    walled_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_LIGHT_LAYER);
    return found ? apply(engine, found, desc) : KWR_ERR_HANDLE;
}

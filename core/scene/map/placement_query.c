/* From a map's layers and objects to what they became in a scene, and back. */
#include "scene/layer.h"
#include "scene/map/placement.h"

kwr_placement *kwr_placement_from(kwr_object *object) {
    while (object && (object->removed || object->kind != &kwr_placement_kind))
        object = object->next;
    return (kwr_placement *)object;
}

kwr_status kwr_placement_find(kwr_engine *engine, kwr_scene scene, kwr_map map,
                              kwr_placement **out) {
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    KWR_EACH_PLACEMENT (placed, owner) {
        *out = placed;
        if (placed->map.id == map.id) return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "this map is not in the scene");
}

kwr_placed_part *kwr_placed_part_find(const kwr_placed_parts *parts, uint32_t id) {
    uint32_t low = 0, high = parts->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (parts->items[middle].id == id) return &parts->items[middle];
        if (parts->items[middle].id < id) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

kwr_status kwr_scene_map_at(kwr_engine *engine, kwr_scene scene, uint32_t index, kwr_map *out,
                            kwr_point *position) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    uint32_t count = 0;
    KWR_EACH_PLACEMENT (placed, owner) {
        if (count++ != index) continue;
        *out = placed->map;
        if (position) *position = placed->position;
        return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "the scene has %u maps", (unsigned)count);
}

static kwr_layer layer_at(const kwr_engine *engine, const kwr_placement *placed, uint32_t index) {
    bool exists =
        index < placed->layers.count && kwr_exists(engine, placed->layers.items[index].made);
    return (kwr_layer){exists ? placed->layers.items[index].made : 0};
}

kwr_status kwr_scene_layer_of(kwr_engine *engine, kwr_scene scene, const kwr_map_layer *layer,
                              kwr_layer *out) {
    out->id = 0;
    if (!layer) return kwr_fail(engine, KWR_ERR_ARGUMENT, "layer is NULL");
    kwr_placement *placed = NULL;
    KWR_TRY(kwr_placement_find(engine, scene, layer->map, &placed));
    *out = layer_at(engine, placed, layer->index);
    if (out->id) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_MISSING, "\"%s\" %s", layer->name,
                    layer->type == KWR_MAP_GROUP ? "is a group: name one of the layers in it"
                                                 : "was removed from the scene");
}

kwr_status kwr_scene_find_layer(kwr_engine *engine, kwr_scene scene, const char *name,
                                kwr_layer *out) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "name is NULL");
    const kwr_map_layer *absent = NULL;
    kwr_map first = {0};
    KWR_EACH_PLACEMENT (placed, owner) {
        const kwr_map_asset *map = kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP);
        if (map && !first.id) first = placed->map;
        for (uint32_t i = 0; map && i < map->data.layer_count; i++) {
            if (!kwr_map_layer_named(map->data.layers[i], name)) continue;
            *out = layer_at(engine, placed, i);
            if (out->id) return KWR_OK;
            absent = map->data.layers[i];
        }
    }
    if (!first.id)
        return kwr_fail(engine, KWR_ERR_MISSING, "the scene has no map, so no layer named \"%s\"",
                        name);
    /* These two only put the failure into words. */
    if (!absent) KWR_TRY(kwr_map_find_layer(engine, first, name, &absent));
    return kwr_scene_layer_of(engine, scene, absent, out);
}

kwr_status kwr_scene_sprite_of(kwr_engine *engine, kwr_scene scene, const kwr_map_object *object,
                               kwr_sprite *out) {
    out->id = 0;
    if (!object || !object->layer)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "object must be one of a layer's");
    kwr_placement *placed = NULL;
    KWR_TRY(kwr_placement_find(engine, scene, object->layer->map, &placed));
    const kwr_placed_part *part = kwr_placed_part_find(&placed->sprites, object->id);
    if (!part || !kwr_exists(engine, part->made))
        return kwr_fail(engine, KWR_ERR_MISSING, "object %u has no sprite in the scene",
                        (unsigned)object->id);
    out->id = part->made;
    return KWR_OK;
}

const kwr_map_layer *kwr_layer_data(const kwr_engine *engine, kwr_layer layer) {
    const kwr_object *object = kwr_table_get(&engine->objects, layer.id);
    if (!object || !kwr_is_layer(object)) return NULL;
    /* A layer is made after its placement, and nearly always straight after. */
    for (; object; object = object->previous) {
        if (object->kind != &kwr_placement_kind || object->removed) continue;
        const kwr_placement *placed = (const kwr_placement *)object;
        const kwr_map_asset *map = kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP);
        for (uint32_t i = 0; map && i < map->data.layer_count && i < placed->layers.count; i++)
            if (placed->layers.items[i].made == layer.id) return map->data.layers[i];
    }
    return NULL;
}

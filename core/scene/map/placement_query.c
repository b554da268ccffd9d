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

    /* Where one world has the map twice, its layers and objects are those of the first. */
    *out = NULL;
    KWR_EACH_PLACEMENT (placed, owner)
        if (placed->map.id == map.id &&
            (!*out || kwr_placement_copy(placed) != kwr_placement_copy(*out)))
            *out = placed;
    return *out ? KWR_OK : kwr_fail(engine, KWR_ERR_MISSING, "this map is not in the scene");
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

static kwr_status layer_of(kwr_engine *engine, const kwr_placement *placed,
                           const kwr_map_layer *layer, kwr_layer *out) {
    *out = layer_at(engine, placed, layer->index);
    if (out->id) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_MISSING, "\"%s\" %s", layer->name,
                    layer->type == KWR_MAP_GROUP ? "is a group: name one of the layers in it"
                                                 : "was removed from the scene");
}

kwr_status kwr_scene_layer_of(kwr_engine *engine, kwr_scene scene, const kwr_map_layer *layer,
                              kwr_layer *out) {
    out->id = 0;
    if (!layer) return kwr_fail(engine, KWR_ERR_ARGUMENT, "layer is NULL");
    kwr_placement *placed = NULL;
    KWR_TRY(kwr_placement_find(engine, scene, layer->map, &placed));
    return layer_of(engine, placed, layer, out);
}

/* `absent` gets a layer of that name which is not in the scene, if it meets one. */
static kwr_layer first_named(kwr_engine *engine, const kwr_placement *placed, const char *name,
                             const kwr_map_layer **absent) {
    const kwr_map_asset *map = kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP);
    for (uint32_t i = 0; map && i < map->data.layer_count; i++) {
        if (!kwr_map_layer_named(map->data.layers[i], name)) continue;
        const kwr_layer layer = layer_at(engine, placed, i);
        if (layer.id) return layer;
        *absent = map->data.layers[i];
    }
    return (kwr_layer){0};
}

kwr_layer kwr_placement_layer_named(kwr_engine *engine, const kwr_placement *placed,
                                    const char *name) {
    return first_named(engine, placed, name, &(const kwr_map_layer *){NULL});
}

kwr_id kwr_placement_with_layer(const kwr_engine *engine, kwr_layer layer) {
    const kwr_object *object = kwr_object_peek(engine, layer.id, KWR_KIND_TILE_LAYER);
    if (!object) return 0;
    KWR_EACH_PLACEMENT (placed, object->owner)
        for (uint32_t i = 0; i < placed->layers.count; i++)
            if (placed->layers.items[i].made == layer.id) return placed->object.id;
    return 0;
}

/* Among all the scene's maps, or with a `copy` only those of that. */
static kwr_status find_layer(kwr_engine *engine, const kwr_object *scene, kwr_id copy,
                             const char *name, kwr_layer *out) {
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "name is NULL");
    const kwr_placement *nearest = NULL;
    const kwr_map_layer *absent = NULL;
    KWR_EACH_PLACEMENT (placed, scene) {
        if (copy && kwr_placement_copy(placed) != copy) continue;
        const kwr_map_layer *absent_here = NULL;
        *out = first_named(engine, placed, name, &absent_here);
        if (out->id) return KWR_OK;
        if (absent_here) absent = absent_here;
        if (absent_here || (!nearest && kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP)))
            nearest = placed;
    }
    if (!nearest)
        return kwr_fail(engine, KWR_ERR_MISSING, "the scene has no map, so no layer named \"%s\"",
                        name);

    /* The rest only puts the failure into words. */
    if (absent) return layer_of(engine, nearest, absent, out);
    KWR_TRY(kwr_map_find_layer(engine, nearest->map, name, &absent));
    return kwr_fail(engine, KWR_ERR_MISSING, "the map with \"%s\" was removed from the scene",
                    name);
}

kwr_status kwr_scene_find_layer(kwr_engine *engine, kwr_scene scene, const char *name,
                                kwr_layer *out) {
    out->id = 0;
    const kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    return owner ? find_layer(engine, owner, 0, name, out) : KWR_ERR_HANDLE;
}

kwr_status kwr_placed_map_find_layer(kwr_engine *engine, kwr_placed_map placed, const char *name,
                                     kwr_layer *out) {
    out->id = 0;
    const kwr_object *copy = kwr_object_find(engine, placed.id, KWR_KIND_PLACEMENT);
    return copy ? find_layer(engine, copy->owner, placed.id, name, out) : KWR_ERR_HANDLE;
}

kwr_layer kwr_placed_collision_layer(const kwr_engine *engine, const kwr_object *scene) {
    KWR_EACH_PLACEMENT (placed, scene) {
        const kwr_map_asset *map = kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP);
        for (uint32_t i = 0; map && i < map->data.layer_count; i++)
            if (map->data.layers[i]->collision && layer_at(engine, placed, i).id)
                return layer_at(engine, placed, i);
    }
    return (kwr_layer){0};
}

static kwr_status check_object(kwr_engine *engine, const kwr_map_object *object) {
    if (object && object->layer) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "object must be one of a layer's");
}

static kwr_status sprite_of(kwr_engine *engine, const kwr_placement *placed,
                            const kwr_map_object *object, kwr_sprite *out) {
    const kwr_placed_part *part = kwr_placed_part_find(&placed->sprites, object->id);
    if (!part || !kwr_exists(engine, part->made))
        return kwr_fail(engine, KWR_ERR_MISSING, "object %u has no sprite in the scene",
                        (unsigned)object->id);
    out->id = part->made;
    return KWR_OK;
}

kwr_status kwr_scene_sprite_of(kwr_engine *engine, kwr_scene scene, const kwr_map_object *object,
                               kwr_sprite *out) {
    out->id = 0;
    KWR_TRY(check_object(engine, object));
    kwr_placement *placed = NULL;
    KWR_TRY(kwr_placement_find(engine, scene, object->layer->map, &placed));
    return sprite_of(engine, placed, object, out);
}

kwr_status kwr_placed_map_sprite_of(kwr_engine *engine, kwr_placed_map placed,
                                    const kwr_map_object *object, kwr_sprite *out) {
    out->id = 0;
    KWR_TRY(check_object(engine, object));
    const kwr_object *copy = kwr_object_find(engine, placed.id, KWR_KIND_PLACEMENT);
    if (!copy) return KWR_ERR_HANDLE;
    KWR_EACH_PLACEMENT (each, copy->owner)
        if (kwr_placement_copy(each) == placed.id && each->map.id == object->layer->map.id)
            return sprite_of(engine, each, object, out);
    return kwr_fail(engine, KWR_ERR_MISSING, "object %u is of another map", (unsigned)object->id);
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

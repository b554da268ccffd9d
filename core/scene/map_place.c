/* Maps in scenes: the layers and sprites that they become, and the way from one to the other. */
#include "base/io.h"
#include "base/sort.h"
#include "scene/map.h"
#include "scene/tile_layer.h"

typedef struct placed_sprite {
    uint32_t object; /* An index in the map's objects. */
    kwr_sprite sprite;
} placed_sprite;

/* A child of the scene. A world has one with no layers, and each of its maps another. */
typedef struct placement {
    kwr_object object;
    kwr_map map;
    kwr_id world; /* The placement of the world that it is part of, if any. */
    kwr_point position;
    KWR_ARRAY(kwr_layer) layers;      /* One for each of the map's. None for a group. */
    KWR_ARRAY(placed_sprite) sprites; /* In order of object. */
} placement;

static void transfer_placement(kwr_io *io, kwr_object *object) {
    placement *placed = (placement *)object;
    KWR_IO(io, placed->map.id);
    KWR_IO(io, placed->world);
    kwr_io_point(io, &placed->position);
    KWR_IO_ARRAY(io, placed->layers, sizeof(kwr_id));
    kwr_io_integers(io, placed->layers.items, placed->layers.count, sizeof(kwr_id));
    KWR_IO_ARRAY(io, placed->sprites, sizeof(uint32_t) + sizeof(kwr_id));
    for (uint32_t i = 0; i < placed->sprites.count; i++) {
        KWR_IO(io, placed->sprites.items[i].object);
        KWR_IO(io, placed->sprites.items[i].sprite.id);
    }
}

static void release_placement(kwr_engine *engine, kwr_object *object) {
    kwr_free(engine, ((placement *)object)->layers.items);
    kwr_free(engine, ((placement *)object)->sprites.items);
}

const kwr_kind kwr_placement_kind = {
    .code = KWR_KIND_PLACEMENT,
    .size = sizeof(placement),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = transfer_placement,
    .release = release_placement,
};

static placement *placement_from(kwr_object *object) {
    while (object && (object->removed || object->kind != &kwr_placement_kind))
        object = object->next;
    return (placement *)object;
}

#define EACH_PLACEMENT(placed, scene) \
    for (placement *placed = placement_from((scene)->first); placed; \
         placed = placement_from(placed->object.next))

/* One call of kwr_scene_add_map. */
typedef struct placing {
    kwr_engine *engine;
    kwr_object *scene;
    kwr_placement_desc desc;
    int64_t z;
} placing;

static kwr_status add_sprites(placing *work, placement *placed, const kwr_layer_entry *entry,
                              kwr_layer layer) {
    const kwr_map_layer *data = &entry->data;
    kwr_keyed *order = kwr_alloc(work->engine, data->object_count, 2 * sizeof *order);
    if (!order) return KWR_ERR_MEMORY;
    uint32_t count = 0, first = placed->sprites.count;
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; i < data->object_count && status == KWR_OK; i++) {
        const kwr_map_object *object = data->objects[i];
        if (!object->tileset.id) continue;
        order[count] = (kwr_keyed){entry->sorted_by_stored_y ? object->y : 0, first + count};
        count++;
        if (!KWR_RESERVE(work->engine, placed->sprites, 1)) status = KWR_ERR_MEMORY;
        else placed->sprites.items[placed->sprites.count++] = (placed_sprite){object->index, {0}};
    }
    kwr_sort_keyed(order, order + count, count);
    for (uint32_t i = 0; i < count && status == KWR_OK; i++) {
        placed_sprite *made = &placed->sprites.items[order[i].index];
        kwr_sprite_desc sprite =
            kwr_map_object_sprite(data->objects[made->object - data->objects[0]->index]);
        status = kwr_sprite_create(work->engine, layer, &sprite, &made->sprite);
    }
    kwr_free(work->engine, order);
    return status;
}

static bool is_dynamic(const kwr_placement_desc *desc, const kwr_map_layer *layer) {
    for (; layer; layer = layer->group)
        for (uint32_t i = 0; i < desc->dynamic_count; i++)
            if (kwr_map_layer_named(layer, desc->dynamic[i])) return true;
    return desc->all_dynamic;
}

static kwr_status add_tile_layer(placing *work, const kwr_map_data *map,
                                 const kwr_layer_entry *entry, kwr_layer *out) {
    kwr_tile_layer_desc grid = entry->grid;
    grid.dynamic = is_dynamic(&work->desc, &entry->data);
    if (entry->only_tileset) grid.tileset = entry->only_tileset->tileset;
    if (map->format == KWR_MAP_CSV && work->desc.tileset.id) {
        grid.tileset = work->desc.tileset;
        grid.cell_width = grid.cell_height = 0;
    }
    KWR_TRY(kwr_tile_layer_from_grid(work->engine, (kwr_scene){work->scene->id}, &grid,
                                     entry->cells, out));
    for (uint32_t i = 0; i < map->tileset_count && !grid.tileset.id; i++) {
        const kwr_map_tileset *set = map->tilesets[i];
        if (set->first_number)
            KWR_TRY(kwr_tiles_add_tileset(work->engine, *out, set->tileset, set->first_number));
    }
    return KWR_OK;
}

static kwr_status add_layer(placing *work, placement *placed, const kwr_map_data *map,
                            const kwr_layer_entry *entry, kwr_layer *out) {
    kwr_engine *engine = work->engine;
    kwr_scene scene = {work->scene->id};
    kwr_layer_desc look = entry->look;
    if (entry->data.type == KWR_MAP_TILES) {
        KWR_TRY(add_tile_layer(work, map, entry, out));
    } else if (entry->data.image.id) {
        KWR_TRY(kwr_image_layer_create(engine, scene, entry->data.image, out));
    } else {
        KWR_TRY(kwr_batch_layer_create(engine, scene, NULL, out));
        KWR_TRY(add_sprites(work, placed, entry, *out));
        look.repeat_x = look.repeat_y = false;
    }
    look.z = kwr_saturate(work->z);
    work->z += KWR_MAP_Z_STEP;
    look.offset.x += placed->position.x;
    look.offset.y += placed->position.y;
    look.parallax_origin.x -= placed->position.x;
    look.parallax_origin.y -= placed->position.y;
    if (!work->desc.parallax) look.scroll_factor = (kwr_vec){KWR_ONE, KWR_ONE};
    return kwr_layer_set(engine, *out, &look);
}

static kwr_status place(placing *work, kwr_map map, kwr_point position, kwr_id world) {
    const kwr_map_data *data = NULL;
    KWR_TRY(kwr_map_get(work->engine, map, &data));
    KWR_TRY(kwr_check_point(work->engine, "position", position));
    placement *placed = kwr_object_create(work->engine, &kwr_placement_kind, work->scene);
    if (!placed || !KWR_RESERVE(work->engine, placed->layers, data->layer_count))
        return KWR_ERR_MEMORY;
    placed->map = map;
    placed->world = world;
    placed->position = position;
    for (uint32_t i = 0; i < data->layer_count; i++) {
        kwr_layer *layer = &placed->layers.items[placed->layers.count++];
        layer->id = 0;
        if (data->layers[i]->type != KWR_MAP_GROUP)
            KWR_TRY(add_layer(work, placed, data, (const kwr_layer_entry *)data->layers[i], layer));
    }
    for (uint32_t i = 0; i < data->member_count && !world; i++) {
        kwr_world_member member = data->members[i];
        kwr_point at = {position.x + member.position.x, position.y + member.position.y};
        KWR_TRY(place(work, member.map, at, placed->object.id));
    }
    return KWR_OK;
}

kwr_status kwr_scene_add_map(kwr_engine *engine, kwr_scene scene, kwr_map map,
                             const kwr_placement_desc *desc) {
    placing work = {engine, kwr_object_find(engine, scene.id, KWR_KIND_SCENE), KWR_PLACEMENT_DESC,
                    0};
    if (!work.scene) return KWR_ERR_HANDLE;
    if (desc) KWR_TRY(kwr_desc_read(engine, &work.desc, desc, "kwr_placement_desc"));
    for (uint32_t i = 0; i < work.desc.dynamic_count; i++) {
        const kwr_map_layer *layer = NULL;
        const char *name = work.desc.dynamic ? work.desc.dynamic[i] : NULL;
        KWR_TRY(kwr_map_find_layer(engine, map, name, &layer));
    }
    work.z = work.desc.z;
    const kwr_object *last_before = work.scene->last;
    kwr_status status = place(&work, map, work.desc.position, 0);
    if (status == KWR_OK) return KWR_OK;
    for (kwr_object *made = work.scene->last, *previous; made != last_before; made = previous) {
        previous = made->previous;
        kwr_object_discard(engine, made);
    }
    return status;
}

static kwr_status not_placed(kwr_engine *engine) {
    return kwr_fail(engine, KWR_ERR_MISSING, "this map is not in the scene");
}

static void remove_placement(kwr_engine *engine, placement *placed) {
    for (uint32_t i = 0; i < placed->layers.count; i++) {
        kwr_id layer = placed->layers.items[i].id;
        if (kwr_exists(engine, layer)) kwr_remove(engine, layer);
    }
    kwr_object_remove(engine, &placed->object);
}

kwr_status kwr_scene_remove_map(kwr_engine *engine, kwr_scene scene, kwr_map map) {
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_id found = 0;
    kwr_hold(engine);
    EACH_PLACEMENT(placed, owner) {
        if (!found && placed->map.id == map.id) found = placed->object.id;
        if (found && (placed->object.id == found || placed->world == found))
            remove_placement(engine, placed);
    }
    kwr_unhold(engine);
    return found ? KWR_OK : not_placed(engine);
}

kwr_status kwr_scene_map_at(kwr_engine *engine, kwr_scene scene, uint32_t index, kwr_map *out,
                            kwr_point *position) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    uint32_t count = 0;
    EACH_PLACEMENT(placed, owner) {
        if (count++ != index) continue;
        *out = placed->map;
        if (position) *position = placed->position;
        return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "the scene has %u maps", (unsigned)count);
}

static kwr_status find_placement(kwr_engine *engine, kwr_scene scene, kwr_map map,
                                 const placement **out) {
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    EACH_PLACEMENT(placed, owner) {
        *out = placed;
        if (placed->map.id == map.id) return KWR_OK;
    }
    return not_placed(engine);
}

static kwr_layer layer_at(const kwr_engine *engine, const placement *placed, uint32_t index) {
    bool exists =
        index < placed->layers.count && kwr_exists(engine, placed->layers.items[index].id);
    return exists ? placed->layers.items[index] : (kwr_layer){0};
}

kwr_status kwr_scene_layer_of(kwr_engine *engine, kwr_scene scene, const kwr_map_layer *layer,
                              kwr_layer *out) {
    out->id = 0;
    if (!layer) return kwr_fail(engine, KWR_ERR_ARGUMENT, "layer is NULL");
    const placement *placed = NULL;
    KWR_TRY(find_placement(engine, scene, layer->map, &placed));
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
    EACH_PLACEMENT(placed, owner) {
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
    const placement *placed = NULL;
    KWR_TRY(find_placement(engine, scene, object->layer->map, &placed));
    uint32_t low = 0, high = placed->sprites.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        placed_sprite made = placed->sprites.items[middle];
        if (made.object == object->index && kwr_exists(engine, made.sprite.id)) {
            *out = made.sprite;
            return KWR_OK;
        }
        if (made.object < object->index) low = middle + 1;
        else high = middle;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "object %u has no sprite in the scene",
                    (unsigned)object->id);
}

const kwr_map_layer *kwr_layer_data(const kwr_engine *engine, kwr_layer layer) {
    const kwr_object *object = kwr_table_get(&engine->objects, layer.id);
    if (!object || !kwr_is_layer(object)) return NULL;
    /* A map's layers come straight after its placement. */
    while (object && object->kind != &kwr_placement_kind) object = object->previous;
    const placement *placed = (const placement *)object;
    const kwr_map_asset *map =
        placed ? kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP) : NULL;
    for (uint32_t i = 0; map && i < map->data.layer_count && i < placed->layers.count; i++)
        if (placed->layers.items[i].id == layer.id) return map->data.layers[i];
    return NULL;
}

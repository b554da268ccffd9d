/* Makes a map's layers and sprites in a scene. Adding a map and following a reload are the same
 * work: adding just starts from nothing. */
#include "scene/map/placement.h"

#include "base/asset.h"
#include "base/io.h"
#include "base/sort.h"
#include "scene/tiles/depth.h"

static void transfer_parts(kwr_io *io, kwr_placed_parts *parts) {
    KWR_IO_ARRAY(io, *parts, 6);
    kwr_placed_part before = {0};
    for (uint32_t i = 0; i < parts->count; before = parts->items[i++]) {
        kwr_placed_part *part = &parts->items[i];
        if (!kwr_io_has(io, 2)) {
            KWR_IO(io, part->id);
            KWR_IO(io, part->digest);
            KWR_IO(io, part->made);
            continue;
        }

        /* A map may have many thousands, each with ids that are close to those before. */
        uint64_t id = part->id;
        kwr_io_near(io, &id, before.id);
        part->id = (uint32_t)id;
        KWR_IO(io, part->digest);
        kwr_io_near(io, &part->made, before.made);
    }
}

static void transfer_placement(kwr_io *io, kwr_object *object) {
    kwr_placement *placed = (kwr_placement *)object;
    KWR_IO(io, placed->map.id);
    KWR_IO(io, placed->world);
    kwr_io_point(io, &placed->position);
    KWR_IO(io, placed->z);
    KWR_IO(io, placed->tileset.id);
    kwr_io_bool(io, &placed->all_dynamic);
    kwr_io_bool(io, &placed->parallax);
    transfer_parts(io, &placed->layers);
    transfer_parts(io, &placed->sprites);
}

static void release_placement(kwr_engine *engine, kwr_object *object) {
    kwr_free(engine, ((kwr_placement *)object)->layers.items);
    kwr_free(engine, ((kwr_placement *)object)->sprites.items);
}

static void remove_parts(kwr_engine *engine, const kwr_placed_parts *parts) {
    for (uint32_t i = 0; i < parts->count; i++) {
        kwr_id made = parts->items[i].made;
        kwr_object *object = made & KWR_ID_ASSET ? NULL : kwr_table_get(&engine->objects, made);
        if (object) kwr_object_remove(engine, object);
    }
}

static void remove_what_was_placed(kwr_engine *engine, kwr_object *object) {
    const kwr_placement *placed = (const kwr_placement *)object;
    if (object->owner->removed) return;
    remove_parts(engine, &placed->layers);
    if (placed->world) return;
    KWR_EACH_PLACEMENT (member, object->owner)
        if (member->world == object->id) kwr_object_remove(engine, &member->object);
}

const kwr_kind kwr_placement_kind = {
    .code = KWR_KIND_PLACEMENT,
    .size = sizeof(kwr_placement),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_placement),
    .release = release_placement,
    .on_remove = remove_what_was_placed,
};

typedef struct placer {
    kwr_engine *engine;
    kwr_object *scene;
    const kwr_placement_desc *desc; /* Only for the names of dynamic layers. */
    int64_t z;                      /* Of the next layer. */

    /* Of the map at hand. What is still in the old lists at the end has gone from its file. */
    kwr_placement *placed;
    const kwr_map_asset *map;
    kwr_placed_parts old_layers, old_sprites;
} placer;

/* Hashes a descriptor's fields, as a struct's own bytes have padding, and then `zeros` zero bytes.
 * States hold digests, so a field that a later version added counts only if it is not the default.
 */
static uint32_t digest_of(const void *desc, const void *defaults, const kwr_saved_field *fields,
                          size_t zeros) {
    uint8_t bytes[sizeof(kwr_layer_object) + sizeof(kwr_sprite_desc)] = {0};
    kwr_io io = {.mode = KWR_IO_SAVE, .bytes = bytes, .size = sizeof bytes};
    uint64_t rows = 0;
    for (int row = 0; fields[row].size; row++) {
        size_t at = fields[row].offset;
        if (fields[row].version == 1 ||
            memcmp((const char *)desc + at, (const char *)defaults + at, fields[row].size) != 0)
            rows |= (uint64_t)1 << row;
    }
    kwr_io_some_fields(&io, (void *)(uintptr_t)desc, fields, rows);
    return (uint32_t)kwr_hash(bytes, io.at + zeros, 0);
}

static uint32_t digest_of_sprite(const kwr_sprite_desc *sprite) {
    static const kwr_saved_field fields[] = KWR_SAVED_FIELDS(kwr_sprite_desc, KWR_SPRITE_FIELDS);
    return digest_of(sprite, &(kwr_sprite_desc)KWR_SPRITE_DESC, fields, 0);
}

static uint32_t digest_of_layer(const kwr_layer_desc *layer) {
    enum {
        CLOCK_BYTES = 16
    }; /* The digests in stored states are of a layer with its clock at 0. */
    static const kwr_saved_field fields[] = KWR_SAVED_FIELDS(kwr_layer_desc, KWR_LAYER_FIELDS);
    return digest_of(layer, &(kwr_layer_desc)KWR_LAYER_DESC, fields, CLOCK_BYTES);
}

static kwr_status place_sprite(placer *work, const kwr_map_object *object, kwr_layer layer) {
    kwr_placed_part *part = kwr_placed_part_find(&work->placed->sprites, object->id);
    kwr_placed_part *old = kwr_placed_part_find(&work->old_sprites, object->id);
    kwr_sprite_desc sprite = kwr_map_object_sprite(object);
    part->digest = digest_of_sprite(&sprite);

    /* After a reload the sprite keeps its handle, and is set again only if the file changed it. */
    const kwr_object *present =
        old ? kwr_object_peek(work->engine, old->made, KWR_KIND_SPRITE) : NULL;
    if (old && !present) return KWR_OK; /* The game removed it. */
    if (present && present->owner->id == layer.id) {
        part->made = old->made;
        old->made = 0;
        if (old->digest == part->digest) return KWR_OK;
        return kwr_sprite_set(work->engine, (kwr_sprite){part->made}, &sprite);
    }

    kwr_sprite made = {0};
    KWR_TRY(kwr_sprite_create(work->engine, layer, &sprite, &made));
    part->made = made.id;
    return KWR_OK;
}

static kwr_status place_sprites(placer *work, const kwr_layer_entry *entry, kwr_layer layer) {
    const kwr_map_object *const *objects = entry->data.objects;
    uint32_t count = entry->data.object_count;
    kwr_keyed *order = kwr_alloc(work->engine, count, 2 * sizeof *order);
    if (!order) return KWR_ERR_MEMORY;

    /* Sprites are drawn in the order of making, so they are made in the order that Tiled draws
     * them. */
    for (uint32_t i = 0; i < count; i++)
        order[i] = (kwr_keyed){entry->sorted_by_stored_y ? objects[i]->y : 0, i};
    kwr_sort_keyed(order, order + count, count);

    kwr_status status = KWR_OK;
    for (uint32_t i = 0; i < count && status == KWR_OK; i++)
        if (objects[order[i].index]->tileset.id)
            status = place_sprite(work, objects[order[i].index], layer);
    kwr_free(work->engine, order);
    return status;
}

static bool is_dynamic(const placer *work, const kwr_map_layer *layer) {
    for (; layer && work->desc; layer = layer->group)
        for (uint32_t i = 0; i < work->desc->dynamic_count; i++)
            if (kwr_map_layer_named(layer, work->desc->dynamic[i])) return true;
    return work->placed->all_dynamic;
}

/* Those that the game gave the layer stay. */
static void drop_tilesets_of_map(placer *work, kwr_tile_layer *layer) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        kwr_tileset_use use = layer->tilesets.items[i];
        const kwr_object *tileset = kwr_object_peek(work->engine, use.tileset.id, KWR_KIND_TILESET);
        if (tileset && kwr_asset_of(tileset) != kwr_asset_of(&work->map->object))
            layer->tilesets.items[kept++] = use;
    }
    layer->tilesets.count = kept;
}

static kwr_status place_tiles(placer *work, const kwr_layer_entry *entry, kwr_layer *layer) {
    kwr_engine *engine = work->engine;
    const kwr_map_data *map = &work->map->data;
    kwr_tile_layer_desc grid = entry->grid;
    grid.dynamic = is_dynamic(work, &entry->data);
    if (entry->only_tileset) grid.tileset = entry->only_tileset->tileset;
    if (map->format == KWR_MAP_CSV && work->placed->tileset.id) {
        grid.tileset = work->placed->tileset;
        grid.cell_width = grid.cell_height = 0;
    }

    if (entry->scales_with_parallax && work->placed->parallax) {
        const int64_t scale = entry->look.scroll_factor.x;
        grid.cell_width = kwr_max(kwr_saturate((grid.cell_width * scale + KWR_ONE / 2) >> 16), 1);
        grid.cell_height = kwr_max(kwr_saturate((grid.cell_height * scale + KWR_ONE / 2) >> 16), 1);
    }

    kwr_tile_layer *present = kwr_object_peek(engine, layer->id, KWR_KIND_TILE_LAYER);
    if (present) drop_tilesets_of_map(work, present);
    KWR_TRY(present ? kwr_tile_layer_regrid(engine, present, &grid, entry->cells)
                    : kwr_tile_layer_from_grid(engine, (kwr_scene){work->scene->id}, &grid,
                                               entry->cells, layer));

    if (grid.tileset.id) return kwr_tile_layer_add_tileset(engine, *layer, grid.tileset, 1);
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        const kwr_map_tileset *set = map->tilesets[i];
        if (set->first_number)
            KWR_TRY(kwr_tile_layer_add_tileset(engine, *layer, set->tileset, set->first_number));
    }
    return KWR_OK;
}

static kwr_kind_code kind_for(const kwr_map_layer *layer) {
    if (layer->type == KWR_MAP_TILES) return KWR_KIND_TILE_LAYER;
    return layer->image.id ? KWR_KIND_IMAGE_LAYER : KWR_KIND_BATCH_LAYER;
}

/* Makes the layer unless there is one. */
static kwr_status fill_layer(placer *work, const kwr_layer_entry *entry, kwr_layer *layer) {
    kwr_scene scene = {work->scene->id};
    if (entry->data.type == KWR_MAP_TILES) return place_tiles(work, entry, layer);
    if (!entry->data.image.id) {
        if (!layer->id) KWR_TRY(kwr_batch_layer_create(work->engine, scene, NULL, layer));
        return place_sprites(work, entry, *layer);
    }
    kwr_image_layer *present = kwr_object_peek(work->engine, layer->id, KWR_KIND_IMAGE_LAYER);
    if (!present) return kwr_image_layer_create(work->engine, scene, entry->data.image, layer);
    present->image = entry->data.image;
    kwr_touch(work->engine, &present->layer.object);
    return KWR_OK;
}

static kwr_layer_desc desc_of_layer(placer *work, const kwr_layer_entry *entry) {
    kwr_layer_desc look = entry->look;
    kwr_point position = work->placed->position;
    look.z = kwr_saturate(work->z);
    work->z += KWR_MAP_Z_STEP;
    look.offset = (kwr_point){look.offset.x + position.x, look.offset.y + position.y};
    look.sort = kwr_sort_of_map_layer(&entry->data, look.sort);
    look.parallax_origin.x -= position.x;
    look.parallax_origin.y -= position.y;
    if (!work->placed->parallax) look.scroll_factor = (kwr_vec){KWR_ONE, KWR_ONE};
    if (kind_for(&entry->data) == KWR_KIND_BATCH_LAYER) look.repeat_x = look.repeat_y = false;
    return look;
}

static kwr_status place_layer(placer *work, const kwr_layer_entry *entry, kwr_placed_part *part) {
    kwr_layer_desc wanted = desc_of_layer(work, entry);
    uint32_t old_digest = 0;
    part->digest = digest_of_layer(&wanted);

    /* Takes over the layer that this part became before, unless it is of another kind now. */
    for (uint32_t i = 0; i < work->old_layers.count && !part->made; i++) {
        kwr_placed_part *old = &work->old_layers.items[i];
        if (old->id != part->id || kwr_id_kind(old->made) != kind_for(&entry->data)) continue;
        part->made = old->made;
        old_digest = old->digest;
        old->made = 0;
    }

    /* A layer that the game removed stays removed. */
    if (part->made && !kwr_exists(work->engine, part->made)) return KWR_OK;
    bool unchanged = part->made && old_digest == part->digest;
    kwr_layer layer = {part->made};
    kwr_status status = fill_layer(work, entry, &layer);
    part->made = layer.id;
    return status != KWR_OK || unchanged ? status : kwr_layer_set(work->engine, layer, &wanted);
}

static kwr_status place_layers(placer *work) {
    const kwr_map_data *map = &work->map->data;
    kwr_placement *placed = work->placed;

    /* The list of sprites comes first, in order of id, for the layers to fill in. */
    for (uint32_t i = 0; i < map->object_count; i++) {
        const kwr_map_object *object = work->map->objects_by_id[i];
        if (!object->tileset.id) continue;
        if (!KWR_RESERVE(work->engine, placed->sprites, 1)) return KWR_ERR_MEMORY;
        placed->sprites.items[placed->sprites.count++] = (kwr_placed_part){.id = object->id};
    }

    if (!KWR_RESERVE(work->engine, placed->layers, map->layer_count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        kwr_placed_part *part = &placed->layers.items[placed->layers.count++];
        *part = (kwr_placed_part){.id = map->layers[i]->id};
        if (map->layers[i]->type != KWR_MAP_GROUP)
            KWR_TRY(place_layer(work, (const kwr_layer_entry *)map->layers[i], part));
    }
    return KWR_OK;
}

static kwr_status place(placer *work, kwr_placement *placed);

static kwr_status place_member(placer *work, const kwr_placement *world, kwr_world_member member,
                               uint64_t start) {
    /* After a reload, it takes over a placement of the same map. A world may list one twice. */
    kwr_placement *placed = NULL;
    if (!work->desc)
        KWR_EACH_PLACEMENT (other, work->scene)
            if (!placed && other->world == world->object.id && other->map.id == member.map.id &&
                other->object.stamp <= start)
                placed = other;
    if (!placed) placed = kwr_object_create(work->engine, &kwr_placement_kind, work->scene);
    if (!placed) return KWR_ERR_MEMORY;

    placed->map = member.map;
    placed->world = world->object.id;
    placed->position =
        (kwr_point){world->position.x + member.position.x, world->position.y + member.position.y};
    placed->all_dynamic = world->all_dynamic;
    placed->parallax = world->parallax;
    return place(work, placed);
}

static kwr_status place_members(placer *work, const kwr_placement *world, const kwr_map_data *map) {
    uint64_t start = work->engine->stamp;
    for (uint32_t i = 0; i < map->member_count; i++)
        KWR_TRY(place_member(work, world, map->members[i], start));

    /* Placing touches a map, so one that is untouched has left the world. */
    KWR_EACH_PLACEMENT (other, work->scene)
        if (other->world == world->object.id && other->object.stamp <= start)
            kwr_object_remove(work->engine, &other->object);
    return KWR_OK;
}

static kwr_status place(placer *work, kwr_placement *placed) {
    kwr_engine *engine = work->engine;
    const kwr_map_asset *map = kwr_object_find(engine, placed->map.id, KWR_KIND_MAP);
    if (!map) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_point(engine, "position", placed->position));
    kwr_touch(engine, &placed->object);

    work->placed = placed;
    work->map = map;
    work->old_layers = placed->layers;
    work->old_sprites = placed->sprites;
    placed->layers = placed->sprites = (kwr_placed_parts){0};
    kwr_status status = place_layers(work);

    remove_parts(engine, &work->old_sprites);
    remove_parts(engine, &work->old_layers);
    kwr_free(engine, work->old_sprites.items);
    kwr_free(engine, work->old_layers.items);
    if (status != KWR_OK || placed->world || map->data.format != KWR_MAP_WORLD) return status;
    return place_members(work, placed, &map->data);
}

kwr_status kwr_scene_place_map(kwr_engine *engine, kwr_scene scene, kwr_map map,
                               const kwr_placement_desc *desc, kwr_placed_map *out) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_placement_desc ours = KWR_PLACEMENT_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_placement_desc"));
    for (uint32_t i = 0; i < ours.dynamic_count; i++) {
        const kwr_map_layer *layer = NULL;
        KWR_TRY(kwr_map_find_layer(engine, map, ours.dynamic ? ours.dynamic[i] : NULL, &layer));
    }

    kwr_placement *placed = kwr_object_create(engine, &kwr_placement_kind, owner);
    if (!placed) return KWR_ERR_MEMORY;
    placed->map = map;
    placed->position = ours.position;
    placed->z = ours.z;
    placed->tileset = ours.tileset;
    placed->all_dynamic = ours.all_dynamic;
    placed->parallax = ours.parallax;

    /* On failure, all that the scene gained from the placement on is taken back. */
    kwr_hold(engine);
    kwr_status status =
        place(&(placer){.engine = engine, .scene = owner, .desc = &ours, .z = ours.z}, placed);
    for (kwr_object *made = &placed->object; status != KWR_OK && made; made = made->next)
        if (!made->removed) kwr_object_discard(engine, made);
    if (status == KWR_OK) out->id = placed->object.id;
    kwr_unhold(engine);
    return status;
}

kwr_status kwr_scene_add_map(kwr_engine *engine, kwr_scene scene, kwr_map map,
                             const kwr_placement_desc *desc) {
    return kwr_scene_place_map(engine, scene, map, desc, &(kwr_placed_map){0});
}

kwr_status kwr_scene_remove_map(kwr_engine *engine, kwr_scene scene, kwr_map map) {
    kwr_placement *latest = NULL;
    KWR_TRY(kwr_placement_find(engine, scene, map, &latest));
    KWR_EACH_PLACEMENT (placed, latest->object.owner)
        if (placed->map.id == map.id) return kwr_remove(engine, placed->object.id);
    return KWR_OK;
}

kwr_status kwr_placements_refresh(kwr_engine *engine) {
    kwr_status status = KWR_OK;
    kwr_hold(engine);
    KWR_EACH_CHILD (scene, &engine->root)
        KWR_EACH_PLACEMENT (placed, scene)
            if (status == KWR_OK && !placed->world && kwr_exists(engine, placed->map.id))
                status = place(&(placer){.engine = engine, .scene = scene, .z = placed->z}, placed);
    kwr_unhold(engine);
    return status;
}

/* Looking things up in a map. */
#include "scene/map/map.h"

#include "base/asset.h"
#include "base/text.h"
#include "scene/tiles/grid.h"

static void release_map(kwr_engine *engine, kwr_object *object) {
    kwr_arena_free(engine, &((kwr_map_asset *)object)->arena);
}

const kwr_kind kwr_map_kind = {
    .code = KWR_KIND_MAP,
    .size = sizeof(kwr_map_asset),
    .release = release_map,
};

kwr_status kwr_map_get(kwr_engine *engine, kwr_map map, const kwr_map_data **out) {
    const kwr_map_asset *asset = kwr_object_find(engine, map.id, KWR_KIND_MAP);
    *out = asset ? &asset->data : NULL;
    return asset ? KWR_OK : KWR_ERR_HANDLE;
}

const kwr_property *kwr_property_named(kwr_properties properties, const char *name) {
    uint32_t low = 0, high = name ? properties.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = kwr_text_compare(properties.items[middle]->name, name);
        if (order == 0) return properties.items[middle];
        if (order < 0) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

/* Part 0 is the map itself, and the others are a world's members. NULL if one was removed. */
static const kwr_map_asset *part_of(const kwr_engine *engine, const kwr_map_asset *map,
                                    uint32_t part) {
    if (part == 0) return map;
    return kwr_object_peek(engine, map->data.members[part - 1].map.id, KWR_KIND_MAP);
}

bool kwr_map_layer_named(const kwr_map_layer *layer, const char *name) {
    size_t left = kwr_text_length(name);
    for (; layer; layer = layer->group) {
        size_t length = kwr_text_length(layer->name);
        if (length > left || memcmp(name + left - length, layer->name, length) != 0) return false;
        if (length == left) return true;
        left -= length + 1;
        if (name[left] != '/') return false;
    }
    return false;
}

kwr_status kwr_map_find_layer(kwr_engine *engine, kwr_map map, const char *name,
                              const kwr_map_layer **out) {
    *out = NULL;
    const kwr_map_asset *asset = kwr_object_find(engine, map.id, KWR_KIND_MAP);
    if (!asset) return KWR_ERR_HANDLE;
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "name is NULL");
    for (uint32_t i = 0; i <= asset->data.member_count; i++) {
        const kwr_map_asset *part = part_of(engine, asset, i);
        for (uint32_t j = 0; part && j < part->data.layer_count; j++) {
            if (!kwr_map_layer_named(part->data.layers[j], name)) continue;
            /* An IntGrid with tiles is a group whose first member, its values, has the same name.
             */
            bool is_int_grid =
                part->data.format == KWR_MAP_LDTK && part->data.layers[j]->type == KWR_MAP_GROUP;
            *out = part->data.layers[j + is_int_grid];
            return KWR_OK;
        }
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "%s has no layer named \"%s\"", asset->data.path,
                    name);
}

kwr_status kwr_map_read_cells(kwr_engine *engine, const kwr_map_layer *layer, const kwr_rect *area,
                              kwr_cell *cells) {
    if (!layer || layer->type != KWR_MAP_TILES || !area || !cells)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "reading needs a tile layer, an area and cells");
    KWR_TRY(kwr_check_pair(engine, "area", area->x, area->y, KWR_PLACE_MAX));
    KWR_TRY(kwr_check_dense_area(engine, *area));
    const kwr_grid *grid =
        kwr_object_find(engine, ((const kwr_layer_entry *)layer)->cells, KWR_KIND_GRID);
    if (!grid) return KWR_ERR_HANDLE;
    for (int32_t row = 0; row < area->height; row++)
        for (int32_t column = 0; column < area->width; column++)
            *cells++ = kwr_cells_get(grid->cells, area->x + column, area->y + row);
    return KWR_OK;
}

static bool lies_in(const kwr_map_layer *layer, const kwr_map_layer *outer) {
    while (layer && layer != outer) layer = layer->group;
    return layer != NULL;
}

static bool boxes_touch(kwr_box a, kwr_box b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

/* `origin` is where the object's map lies in the world that is being searched. */
static bool meets(const kwr_map_object *object, const kwr_object_query_desc *query,
                  kwr_point origin) {
    if (query->name && kwr_text_compare(object->name, query->name) != 0) return false;
    if (query->class_name && kwr_text_compare(object->class_name, query->class_name) != 0)
        return false;
    if (query->layer && !lies_in(object->layer, query->layer)) return false;
    kwr_box bounds = object->bounds;
    bounds.x += origin.x;
    bounds.y += origin.y;
    if (query->area && !boxes_touch(bounds, *query->area)) return false;
    if (!query->point) return true;
    kwr_point point = {query->point->x - origin.x, query->point->y - origin.y};
    return kwr_map_object_contains(object, point);
}

static const kwr_map_object *const *object_with_id(const kwr_map_asset *map, uint32_t id) {
    uint32_t low = 0, high = map->data.object_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (map->objects_by_id[middle]->id == id) return &map->objects_by_id[middle];
        if (map->objects_by_id[middle]->id < id) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

static kwr_status check_query(kwr_engine *engine, const kwr_object_query_desc *query) {
    if (query->point) KWR_TRY(kwr_check_point(engine, "point", *query->point));
    const kwr_box *area = query->area;
    if (!area) return KWR_OK;
    KWR_TRY(kwr_check_point(engine, "area", (kwr_point){area->x, area->y}));
    KWR_TRY(kwr_check_fixed(engine, "area.width", area->width, 0, 2 * KWR_COORD_MAX));
    return kwr_check_fixed(engine, "area.height", area->height, 0, 2 * KWR_COORD_MAX);
}

kwr_status kwr_map_find_objects(kwr_engine *engine, kwr_map map, const kwr_object_query_desc *query,
                                const kwr_map_object **out, uint32_t capacity, uint32_t *count) {
    *count = 0;
    const kwr_map_asset *asset = kwr_object_find(engine, map.id, KWR_KIND_MAP);
    if (!asset) return KWR_ERR_HANDLE;
    kwr_object_query_desc wanted = KWR_OBJECT_QUERY_DESC;
    if (query) KWR_TRY(kwr_desc_read(engine, &wanted, query, "kwr_object_query_desc"));
    KWR_TRY(check_query(engine, &wanted));
    for (uint32_t i = 0; i <= asset->data.member_count; i++) {
        const kwr_map_asset *part = part_of(engine, asset, i);
        if (!part) continue;
        kwr_point origin = i ? asset->data.members[i - 1].position : (kwr_point){0};
        const kwr_map_object *const *objects =
            wanted.id ? object_with_id(part, wanted.id) : part->data.objects;
        uint32_t candidates = wanted.id ? 1 : part->data.object_count;
        for (uint32_t j = 0; objects && j < candidates; j++) {
            if (!meets(objects[j], &wanted, origin)) continue;
            if (*count < capacity) out[*count] = objects[j];
            ++*count;
        }
    }
    return KWR_OK;
}

const kwr_map_tileset *kwr_tileset_data(const kwr_engine *engine, kwr_tileset tileset) {
    const kwr_object *object = kwr_object_peek(engine, tileset.id, KWR_KIND_TILESET);
    const kwr_asset *asset = object ? kwr_asset_of(object) : NULL;
    const kwr_map_asset *map = asset ? kwr_object_peek(engine, asset->result, KWR_KIND_MAP) : NULL;
    for (uint32_t i = 0; map && i < map->data.tileset_count; i++)
        if (map->data.tilesets[i]->tileset.id == tileset.id) return map->data.tilesets[i];
    return NULL;
}

const kwr_map_tile *kwr_map_tileset_tile(const kwr_map_tileset *tileset, uint32_t tile) {
    uint32_t low = 0, high = tileset ? tileset->tile_count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tileset->tiles[middle]->id == tile) return tileset->tiles[middle];
        if (tileset->tiles[middle]->id < tile) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

const kwr_map_tile *kwr_tile_data(const kwr_engine *engine, kwr_tileset tileset, uint32_t tile) {
    return kwr_map_tileset_tile(kwr_tileset_data(engine, tileset), tile);
}

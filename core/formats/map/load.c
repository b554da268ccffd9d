/* A map file to an asset. */
#include "formats/map/load.h"

#include "formats/contents.h"
#include "formats/map/tree/loader.h"

typedef struct request {
    bool checking;
    uint32_t variant;
    bool reported; /* The builder ran, so a check has logged its errors. */
    uint32_t world_depth;
} request;

static int64_t id_of_object(const void *object) {
    return (*(const kwr_map_object *const *)object)->id;
}

static void note_next_id(kwr_loader *loader, const char *key, uint32_t last) {
    kwr_node *root = loader->map->source;
    if (!root || loader->map->data.format == KWR_MAP_LDTK) return;
    const kwr_node *stated = kwr_node_get(root, key);
    if (!stated || stated->type != KWR_NODE_NUMBER || stated->number <= last)
        kwr_node_set_number(loader, root, key, last + 1.0);
}

/* In the file's order, after the highest that it gives, as Tiled does. */
static void number_objects(kwr_loader *loader) {
    uint32_t last = 0;
    for (uint32_t i = 0; i < loader->objects.count; i++)
        last = (uint32_t)kwr_max64(last, id_of_object(&loader->objects.items[i]));
    for (uint32_t i = 0; i < loader->objects.count; i++) {
        kwr_map_object *object = loader->objects.items[i];
        if (object->id) continue;
        do object->id = ++last;
        while (!last || kwr_table_get(&loader->object_ids, kwr_mix(last)));
        kwr_node_set_number(loader, loader->object_nodes.items[i], "id", object->id);
    }
    note_next_id(loader, "nextobjectid", last);
}

static void finish_layers(kwr_loader *loader) {
    uint32_t last_id = 0, first_object = 0;
    for (uint32_t i = 0; i < loader->layers.count; i++)
        last_id = (uint32_t)kwr_max64(last_id, ((kwr_map_layer *)loader->layers.items[i])->id);
    for (uint32_t i = 0; i < loader->layers.count; i++) {
        kwr_map_layer *layer = loader->layers.items[i];
        if (!layer->id) layer->id = ++last_id;
        layer->objects = loader->map->data.objects + first_object;
        first_object += layer->object_count;
        kwr_node_set_number(loader, loader->layer_nodes.items[i], "id", layer->id);
    }
    note_next_id(loader, "nextlayerid", last_id);
}

static void finish(kwr_loader *loader) {
    kwr_map_data *data = &loader->map->data;
    data->layers = kwr_load_keep(loader, &loader->layers);
    data->objects = kwr_load_keep(loader, &loader->objects);
    data->tilesets = kwr_load_keep(loader, &loader->tilesets);
    data->files = kwr_load_keep(loader, &loader->files);
    data->layer_count = loader->layers.count;
    data->object_count = loader->objects.count;
    data->tileset_count = loader->tilesets.count;
    data->file_count = loader->files.count;
    if (loader->status != KWR_OK) return;
    number_objects(loader);
    finish_layers(loader);
    kwr_load_sort(loader, loader->objects.items, data->object_count, sizeof(void *), id_of_object);
    loader->map->objects_by_id = kwr_load_keep(loader, &loader->objects);
}

static kwr_node *map_around(kwr_loader *loader, kwr_node *tileset) {
    static const char *const sizes[] = {"width", "height", "tilewidth", "tileheight"};
    if (strcmp(kwr_tree_type(tileset), "tileset") != 0) {
        kwr_load_error(loader, NULL, "is not a tileset");
        return NULL;
    }
    kwr_node *map = kwr_node_create(loader, KWR_NODE_OBJECT, kwr_node_place(tileset));
    for (size_t i = 0; i < KWR_COUNT(sizes); i++) kwr_node_set_number(loader, map, sizes[i], 1);
    kwr_node_attach(kwr_node_add(loader, map, "tilesets", KWR_NODE_ARRAY), "", tileset);
    return loader->stopped ? NULL : map;
}

static void build_from_tree(kwr_loader *loader, bool tileset) {
    kwr_map_asset *map = loader->map;
    kwr_node *root =
        loader->stopped ? NULL : kwr_read_tree(loader, NULL, map->data.path, &map->data.format);
    if (root && tileset) root = map_around(loader, root);
    if (!root) return;
    const char *type = kwr_tree_type(root);
    if (map->data.format == KWR_MAP_WORLD) kwr_build_world(loader, root);
    else if (strcmp(type, "map") == 0) kwr_build_map(loader, root);
    else if (kwr_word_index("tileset template", type) >= 0)
        kwr_load_error(loader, NULL, "is a %s, not a map", type);
    else if (*type) kwr_load_error(loader, root, "its type is \"%s\", not \"map\"", type);
    else kwr_load_error(loader, root, "is not a map: it has no layers");
    map->source = root;
}

/* Old projects end in .json, and say what they are within their first lines. */
static bool is_ldtk(kwr_engine *engine, const char *path) {
    kwr_path file;
    if (kwr_path_split_part(path, &file) || kwr_path_ends_with(path, ".ldtk") ||
        kwr_path_ends_with(path, ".ldtkl"))
        return true;
    kwr_head head;
    if (!kwr_path_ends_with(path, ".json") || kwr_file_head(engine, path, &head) != KWR_OK)
        return false;
    kwr_json_scan scan = kwr_json_scan_start((const char *)head.bytes, 0, head.size);
    while (kwr_json_scan_next(&scan))
        if (scan.depth == 1 && kwr_json_scan_is(&scan, "jsonVersion")) return true;
    return false;
}

static void read_and_build(kwr_loader *loader, uint32_t variant) {
    kwr_map_asset *map = loader->map;
    map->grid = (kwr_tile_layer_desc)KWR_TILE_LAYER_DESC;
    map->data = (kwr_map_data){.class_name = "", .grid = &map->grid};
    map->data.path = kwr_load_text(loader, loader->path);
    if (loader->stopped) return;
    loader->path = map->data.path;

    if (variant == KWR_MAP_OF_TILESET || (!variant && !is_ldtk(loader->engine, loader->path)))
        build_from_tree(loader, variant == KWR_MAP_OF_TILESET);
    else if (!KWR_WITH_LDTK)
        kwr_load_error(loader, NULL, "is LDtk's, and this build of Kawara leaves that reader out");
    else if (variant) kwr_build_ldtk_project(loader);
    else kwr_build_ldtk(loader);
    if (loader->status == KWR_OK) finish(loader);
}

static kwr_status build(kwr_engine *engine, const kwr_asset_name *name, void *context,
                        kwr_id *result) {
    request *asked = context;
    kwr_map_asset *map = kwr_object_create(engine, &kwr_map_kind, NULL);
    kwr_loader *loader = map ? kwr_alloc(engine, 1, sizeof *loader) : NULL;
    if (!loader) return KWR_ERR_MEMORY;
    loader->engine = engine;
    loader->map = map;
    loader->path = name->path;
    loader->checking = asked->checking;
    loader->world_depth = asked->world_depth;
    read_and_build(loader, asked->variant);
    asked->reported = true;
    kwr_status status = loader->status;
    if (status != KWR_OK) kwr_set_message(engine, "%s", loader->message);
    kwr_loader_free(loader);
    kwr_free(engine, loader);
    *result = map->object.id;
    return status;
}

static kwr_status load(kwr_engine *engine, const char *path, request *asked, kwr_map *out) {
    return kwr_file_asset_load(engine, KWR_KIND_MAP, asked->variant, path, build, asked, &out->id);
}

kwr_status kwr_map_load(kwr_engine *engine, const char *path, kwr_map *out) {
    return load(engine, path, &(request){0}, out);
}

kwr_status kwr_map_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    return load(engine, name->path, &(request){.variant = name->variant}, &(kwr_map){0});
}

kwr_status kwr_tileset_load(kwr_engine *engine, const char *path, kwr_tileset *out) {
    out->id = 0;
    kwr_map holder;
    const kwr_map_data *data = NULL;
    KWR_TRY(load(engine, path, &(request){.variant = KWR_MAP_OF_TILESET}, &holder));
    KWR_TRY(kwr_map_get(engine, holder, &data));
    *out = data->tilesets[0]->tileset;
    return KWR_OK;
}

bool kwr_path_is_tileset(const char *path) {
    return kwr_path_ends_with(path, ".tsx") || kwr_path_ends_with(path, ".tsj");
}

kwr_status kwr_map_check(kwr_engine *engine, const char *path, kwr_map *out) {
    kwr_contents contents = KWR_HOLDS_UNKNOWN;
    if (path && kwr_path_is_tileset(path)) contents = KWR_HOLDS_TILESET;
    else if (path && !kwr_path_split_part(path, &(kwr_path){""}))
        kwr_file_contents(engine, path, &contents);
    request asked = {.checking = true,
                     .variant = contents == KWR_HOLDS_TILESET ? KWR_MAP_OF_TILESET : 0};
    kwr_status status = load(engine, path, &asked, out);
    if (status != KWR_OK && !asked.reported) kwr_log(engine, KWR_LOG_ERROR, "%s", engine->message);
    return status;
}

static bool load_other(kwr_loader *loader, const kwr_node *from, const char *path, request asked,
                       kwr_map *out) {
    asked.checking = loader->checking;
    kwr_status status = load(loader->engine, path, &asked, out);
    loader->logged_already = asked.reported;
    /* A place in each of many worlds would leave no room in the message for the cause. */
    kwr_load_try(loader, loader->world_depth ? NULL : from, status);
    loader->logged_already = false;
    return status == KWR_OK;
}

bool kwr_load_member(kwr_loader *loader, const kwr_node *from, const char *path, kwr_map *out) {
    request asked = {.world_depth = loader->world_depth + 1};
    if (asked.world_depth > KWR_MAP_MAX_DEPTH) kwr_load_too_deep(loader, from, "worlds");
    return !loader->stopped && load_other(loader, from, path, asked, out);
}

const kwr_map_asset *kwr_load_project(kwr_loader *loader, const char *path) {
    kwr_map project;
    if (!load_other(loader, NULL, path, (request){.variant = KWR_MAP_OF_PROJECT}, &project))
        return NULL;
    return kwr_object_peek(loader->engine, project.id, KWR_KIND_MAP);
}

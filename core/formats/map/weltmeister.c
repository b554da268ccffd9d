/* Weltmeister's levels, rewritten as the Tiled maps that they are saved as. */
#include "formats/map/cells/cells.h"

#include <float.h>

#define ROOTS_SEARCHED 5
#define COLLISION_IDS 255 /* The first tileset only keeps these numbers free. */

typedef struct level {
    kwr_loader *loader;
    kwr_node *map, *layers, *tilesets;
    uint32_t tileset_count;
    int32_t cell_size; /* The largest that every layer's is a multiple of. */
    int64_t width[2],
        height[2]; /* In pixels: of any layer, and of those that move with the world. */
} level;

/* Images are named from the game's root, which is some folder above the level. */
static const char *find_image(kwr_loader *loader, const kwr_node *name) {
    kwr_engine *engine = loader->engine;
    const char *written = kwr_node_text(loader, name, NULL, "");
    kwr_path root, path;
    kwr_status status = kwr_path_beside(engine, loader->path, ".", &root);
    for (int pass = 0; pass < 2 * ROOTS_SEARCHED && status == KWR_OK; pass++) {
        if (pass == ROOTS_SEARCHED) kwr_path_beside(engine, loader->path, ".", &root);
        if (kwr_path_join(engine, root.text, written, &path) != KWR_OK) break;
        if (kwr_file_exists(engine, path.text)) return kwr_load_text(loader, path.text);
        /* The second time round, look for what differs only in letter case, to say so. */
        kwr_file file;
        if (pass >= ROOTS_SEARCHED && kwr_file_open(engine, path.text, &file) != KWR_OK &&
            strstr(engine->message, "letter case"))
            return kwr_load_text(loader, path.text);
        if (pass >= ROOTS_SEARCHED) kwr_file_close(&file);
        status = kwr_path_join(engine, root.text, "..", &root);
    }
    kwr_load_fail(loader, name, KWR_ERR_FILE,
                  "%s: no such file in the level's folder, or in the %d above it", written,
                  ROOTS_SEARCHED - 1);
    return "";
}

static kwr_node *add_tileset(level *l, const char *name, int32_t size) {
    kwr_node *tileset = kwr_node_add(l->loader, l->tilesets, "", KWR_NODE_OBJECT);
    kwr_node_set_number(l->loader, tileset, "tileheight", size);
    kwr_node_set_number(l->loader, tileset, "tilewidth", size);
    kwr_node_set_text(l->loader, tileset, "name", name);
    if (++l->tileset_count == 2)
        kwr_node_set_number(l->loader, tileset, "firstgid", COLLISION_IDS + 1);
    return tileset;
}

/* Counted from 1, or 0 for none. */
static uint32_t tileset_for(level *l, const kwr_node *source, int32_t size) {
    const kwr_node *name = kwr_node_get(source, "tilesetName");
    if (!name || kwr_node_is(name, NULL, "")) return 0;
    const char *path = find_image(l->loader, name);
    if (!*path) return 0;
    uint32_t index = l->tileset_count;
    KWR_EACH_NODE (tileset, kwr_node_children(l->tilesets)) {
        if (strcmp(kwr_node_text(l->loader, tileset, "image", ""), path) == 0 &&
            kwr_node_int(l->loader, tileset, "tilewidth", 0, INT32_MAX, 0) == size)
            return index;
        index--;
    }
    kwr_node *tileset = add_tileset(l, kwr_path_name(path), size);
    kwr_node *image = kwr_node_create(l->loader, KWR_NODE_PATH, kwr_node_place(name));
    if (image) image->text = path;
    kwr_node_attach(tileset, "image", image);
    return l->tileset_count;
}

static bool measure_rows(const cJSON *rows, int32_t *width, int32_t *height) {
    if (!cJSON_IsArray(rows)) return false;
    for (const cJSON *row = rows->child; row; row = row->next, ++*height) {
        if (!cJSON_IsArray(row)) return false;
        *width = kwr_max(*width, cJSON_GetArraySize(row));
    }
    return true;
}

static void read_rows(kwr_loader *loader, const kwr_node *data, int32_t width) {
    int32_t y = 0;
    for (const cJSON *row = data->unread->child; row; row = row->next, y++) {
        const cJSON *cell = row->child;
        for (int32_t x = 0; x < width; x++, cell = cell ? cell->next : NULL) {
            double number = cJSON_IsNumber(cell) ? cell->valuedouble : 0;
            if (cJSON_IsString(cell) && !kwr_parse_number(cell->valuestring, &number)) number = -1;
            if ((cell && (cJSON_IsArray(cell) || cJSON_IsObject(cell))) || number < 0 ||
                number > KWR_CELL_NUMBER || number != (double)(kwr_cell)number) {
                kwr_load_error(loader, data, "data[%d][%d] is not a tile's number", (int)y, (int)x);
                return;
            }
            kwr_cell_data_put(loader, (kwr_cell)number);
        }
    }
}

static void note_size(level *l, int32_t size, int32_t width, int32_t height, bool with_world) {
    for (int32_t rest = size; rest;) {
        int32_t next = l->cell_size % rest;
        l->cell_size = rest;
        rest = next;
    }
    for (int i = 0; i <= with_world; i++) {
        l->width[i] = kwr_max64(l->width[i], (int64_t)width * size);
        l->height[i] = kwr_max64(l->height[i], (int64_t)height * size);
    }
}

static kwr_node *add_layer(level *l, const kwr_node *source, const char *type, const char *name) {
    kwr_node *layer = kwr_node_create(l->loader, KWR_NODE_OBJECT, kwr_node_place(source));
    kwr_node_attach(l->layers, "", layer);
    kwr_node_set_text(l->loader, layer, "type", type);
    kwr_node_set_text(l->loader, layer, "name", name);
    return layer;
}

static void convert_layer(level *l, const kwr_node *source) {
    kwr_loader *loader = l->loader;
    if (!kwr_node_require(loader, source, "data") || !kwr_node_require(loader, source, "tilesize"))
        return;
    const kwr_node *data = kwr_node_get(source, "data");
    int32_t width = 0, height = 0;
    if (data->type != KWR_NODE_UNREAD || !measure_rows(data->unread, &width, &height)) {
        kwr_load_error(loader, data, "data must be an array of rows");
        return;
    }
    const char *name = kwr_node_text(loader, source, "name", "");
    bool collision = strcmp(name, "collision") == 0;
    double distance = collision ? 1 : kwr_node_number(loader, source, "distance", DBL_MAX, 1);
    if (distance == 0) {
        kwr_load_warn(loader, source, "layer \"%s\": a distance of 0 is taken as 1", name);
        distance = 1;
    }
    kwr_node *layer = add_layer(l, source, "tilelayer", name);
    kwr_node_set_number(loader, layer, "width", width);
    kwr_node_set_number(loader, layer, "height", height);
    kwr_node_set_flag(loader, layer, "visible", !collision);
    if (distance != 1) kwr_node_set_number(loader, layer, "parallaxx", 1 / distance);
    if (distance != 1) kwr_node_set_number(loader, layer, "parallaxy", 1 / distance);
    kwr_cell_data *cells = kwr_cell_data_open(loader, layer);
    if (!cells) return;
    cells->cell_height = cells->cell_width =
        kwr_node_int(loader, source, "tilesize", 1, KWR_IMAGE_MAX_SIDE, 1);
    cells->collision = collision;
    cells->repeat = !collision && kwr_node_flag(loader, source, "repeat", false);
    cells->tileset = collision ? 0 : tileset_for(l, source, cells->cell_width);
    cells->unchecked = !cells->tileset;
    if (!cells->tileset && !collision && loader->status == KWR_OK)
        kwr_load_warn(loader, source, "layer \"%s\" names no tileset, so it draws nothing", name);
    if (!cells->tileset) cells->tileset = 1;
    note_size(l, cells->cell_width, width, height, distance == 1 && !cells->repeat);
    kwr_cell_data_begin(loader, NULL, NULL);
    if (!loader->stopped) read_rows(loader, data, width);
    kwr_cell_data_end(loader, true);
}

static void convert_entity(kwr_loader *loader, kwr_node *entity, kwr_node *objects) {
    kwr_node *object = kwr_node_create(loader, KWR_NODE_OBJECT, kwr_node_place(entity));
    kwr_node_attach(objects, "", object);
    kwr_node *settings = kwr_node_take(entity, "settings");
    const kwr_node *name = kwr_node_get(settings, "name"), *size = kwr_node_get(settings, "size");
    /* An empty object comes as [] from some servers. */
    if (settings && settings->type == KWR_NODE_OBJECT)
        kwr_node_attach(object, "properties", settings);
    kwr_node_attach(object, "y", kwr_node_take(entity, "y"));
    kwr_node_attach(object, "x", kwr_node_take(entity, "x"));
    kwr_node_attach(object, "type", kwr_node_take(entity, "type"));
    kwr_node_set_number(loader, object, "width",
                        kwr_node_number(loader, size, "x", KWR_PIXEL_LIMIT, 0));
    kwr_node_set_number(loader, object, "height",
                        kwr_node_number(loader, size, "y", KWR_PIXEL_LIMIT, 0));
    if (name && (name->type == KWR_NODE_TEXT || name->type == KWR_NODE_NUMBER))
        kwr_node_set_text(loader, object, "name", kwr_node_text(loader, name, NULL, ""));
}

static void convert_entities(level *l, const kwr_node *source) {
    kwr_node *layer = add_layer(l, source, "objectgroup", "entities");
    kwr_node_set_text(l->loader, layer, "draworder", "index");
    kwr_node *objects = kwr_node_add(l->loader, layer, "objects", KWR_NODE_ARRAY);
    KWR_EACH_NODE (entity, kwr_node_objects(l->loader, source, "entities"))
        convert_entity(l->loader, entity, objects);
    kwr_node_reverse(objects, false);
}

kwr_node *kwr_convert_weltmeister(kwr_loader *loader, kwr_node *source) {
    level l = {.loader = loader};
    l.map = kwr_node_create(loader, KWR_NODE_OBJECT, kwr_node_place(source));
    l.layers = kwr_node_add(loader, l.map, "layers", KWR_NODE_ARRAY);
    l.tilesets = kwr_node_add(loader, l.map, "tilesets", KWR_NODE_ARRAY);
    kwr_node *ids = add_tileset(&l, "collision", 1);
    bool entities_placed = false;
    const char *key = kwr_node_get(source, "layer") ? "layer" : "maps";
    KWR_EACH_NODE (layer, kwr_node_objects(loader, source, key)) {
        if (loader->stopped) return NULL;
        bool in_front = !kwr_node_is(layer, "name", "collision") &&
                        kwr_node_flag(loader, layer, "foreground", false);
        if (in_front && !entities_placed) convert_entities(&l, source);
        entities_placed |= in_front;
        convert_layer(&l, layer);
    }
    if (!entities_placed) convert_entities(&l, source);
    kwr_node_reverse(l.layers, false);
    kwr_node_reverse(l.tilesets, false);

    int32_t size = kwr_max(l.cell_size, 1);
    int which = l.width[1] > 0;
    int64_t columns = l.width[which] / size, rows = l.height[which] / size;
    kwr_node_set_number(loader, l.map, "width", (double)columns);
    kwr_node_set_number(loader, l.map, "height", (double)rows);
    for (int i = 0; i < 2; i++) {
        kwr_node_set_number(loader, i ? ids : l.map, "tilewidth", size);
        kwr_node_set_number(loader, i ? ids : l.map, "tileheight", size);
    }
    return loader->stopped ? NULL : l.map;
}

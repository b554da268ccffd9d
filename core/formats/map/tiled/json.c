/* JSON to a tree: Tiled's files, and Weltmeister's with or without their wrapper. */
#include "base/text.h"
#include "formats/identify.h"
#include "formats/map/cells/cells.h"

/* Groups, then properties, which take two levels each. The rules check both exactly. */
#define DEEPEST (4 * KWR_MAP_MAX_DEPTH + 16)
#define DEEPEST_VALUE (KWR_MAP_MAX_DEPTH + 8)

typedef struct json_reader {
    kwr_loader *loader;
    kwr_json json;
    kwr_json_walk walk;
    bool is_map; /* Of Tiled's or Weltmeister's. */
    const char *bulk_key;
} json_reader;

static void pass_over(json_reader *j, const cJSON *first) {
    for (const cJSON *item = first; item; item = item->next) {
        kwr_json_walk_next(&j->walk);
        pass_over(j, item->child);
    }
}

static kwr_node_type type_of(const cJSON *item) {
    if (cJSON_IsObject(item)) return KWR_NODE_OBJECT;
    if (cJSON_IsArray(item)) return KWR_NODE_ARRAY;
    if (cJSON_IsString(item)) return KWR_NODE_TEXT;
    if (cJSON_IsNumber(item)) return KWR_NODE_NUMBER;
    return cJSON_IsBool(item) ? KWR_NODE_BOOL : KWR_NODE_NULL;
}

/* Whatever prints or saves a text takes it to be UTF-8, which cJSON does not check. */
static const char *keep_text(json_reader *j, const kwr_node *where, char *text) {
    bool mended = false;
    for (const char *at = text; *at;) {
        const char *start = at;
        if (kwr_next_character(&at) != KWR_REPLACEMENT_CHARACTER || at - start > 1) continue;
        text[start - text] = '?';
        mended = true;
    }
    if (mended)
        kwr_load_warn(j->loader, where, "this text is not UTF-8, and is read as \"%s\"", text);
    return kwr_load_text(j->loader, text);
}

static const char *hold_text(json_reader *j, const char *text) {
    char *held = kwr_load_scratch(j->loader, strlen(text) + 1, 1);
    return held ? memcpy(held, text, strlen(text) + 1) : "";
}

/* `depth` counts the levels below a layer or a chunk, as XML would have them. */
static kwr_node *copy(json_reader *j, const cJSON *item, int depth) {
    const char *key = item->string ? item->string : "";
    kwr_node *node = kwr_node_create(j->loader, type_of(item), kwr_json_walk_next(&j->walk));
    if (!node) return NULL;
    if (j->is_map && depth == 0 && strcmp(key, "data") == 0 && !cJSON_IsNull(item)) {
        node->type = KWR_NODE_UNREAD;
        node->unread = item;
        pass_over(j, item->child);
        return node;
    }
    if (node->type == KWR_NODE_TEXT) {
        bool bulk = j->bulk_key && strcmp(key, j->bulk_key) == 0;
        node->text = bulk ? hold_text(j, item->valuestring) : keep_text(j, node, item->valuestring);
    }
    if (node->type == KWR_NODE_NUMBER) node->number = item->valuedouble;
    if (node->type == KWR_NODE_BOOL) node->number = cJSON_IsTrue(item);
    if (!item->child) return node;

    bool named_array = item->string && node->type == KWR_NODE_ARRAY;
    bool layers = named_array && kwr_word_index("layers chunks layer maps", key) >= 0;
    if (depth == 0 ? *key && !layers : !named_array) depth++;
    if (depth > DEEPEST_VALUE) kwr_load_too_deep(j->loader, node, "values");
    for (const cJSON *child = item->child; child && !j->loader->stopped; child = child->next)
        kwr_node_attach(node, child->string ? keep_text(j, node, child->string) : "",
                        copy(j, child, depth));
    kwr_node_reverse(node, false);
    return node;
}

static void read_area(kwr_loader *loader, const kwr_node *map, const kwr_node *chunk,
                      const kwr_node *data) {
    if (!data || data->type != KWR_NODE_UNREAD) return;
    kwr_cell_data_begin(loader, map, chunk);
    const cJSON *cells = data->unread;
    if (cJSON_IsString(cells))
        kwr_cell_data_feed(loader, cells->valuestring, strlen(cells->valuestring));
    else if (!cJSON_IsArray(cells)) kwr_load_error(loader, data, "data must be an array or text");
    int64_t index = 0;
    for (const cJSON *cell = cJSON_IsArray(cells) ? cells->child : NULL; cell; cell = cell->next) {
        double number = cell->valuedouble;
        if (!cJSON_IsNumber(cell) || number < INT32_MIN || number > UINT32_MAX ||
            number != (double)(int64_t)number) {
            kwr_load_error(loader, data, "data[%lld] is not a cell's number", (long long)index);
            kwr_cell_data_end(loader, true);
            return;
        }
        kwr_cell_data_put(loader, (kwr_cell)(int64_t)number);
        index++;
    }
    kwr_cell_data_end(loader, false);
}

/* Only now, as Tiled sorts its keys and so puts "data" before "encoding". */
static double side_of(const kwr_node *node, const kwr_node *map, const char *key) {
    const kwr_node *side = kwr_node_get(kwr_node_get(node, key) ? node : map, key);
    return side && side->type == KWR_NODE_NUMBER && side->number > 0 ? side->number : 0;
}

/* What a map declares, so that one past the limit is refused before any cell is stored. */
static double cells_within(const kwr_node *node, const kwr_node *map) {
    const kwr_node *data = kwr_node_get(node, "data");
    kwr_node *chunks = kwr_node_children(kwr_node_get(node, "chunks"));
    bool filled = !chunks && data && data->type == KWR_NODE_UNREAD;
    double cells = filled ? side_of(node, map, "width") * side_of(node, map, "height") : 0;
    KWR_EACH_NODE (chunk, chunks) cells += cells_within(chunk, NULL);
    KWR_EACH_NODE (layer, kwr_node_children(kwr_node_get(node, "layers")))
        cells += cells_within(layer, map);
    return cells;
}

static void read_layers(kwr_loader *loader, const kwr_node *map, const kwr_node *group) {
    KWR_EACH_NODE (layer, kwr_node_children(kwr_node_get(group, "layers"))) {
        if (loader->stopped) return;
        read_layers(loader, map, layer);
        if (!kwr_node_is(layer, "type", "tilelayer")) continue;
        const kwr_node *data = kwr_node_take(layer, "data"),
                       *chunks = kwr_node_take(layer, "chunks");
        if (!kwr_cell_data_open(loader, layer)) continue;
        if (!kwr_node_children(chunks)) read_area(loader, map, NULL, data);
        KWR_EACH_NODE (chunk, kwr_node_objects(loader, chunks, NULL))
            read_area(loader, map, chunk, kwr_node_get(chunk, "data"));
    }
}

static kwr_map_format format_of(const cJSON *root, const char *path) {
    const cJSON *maps = cJSON_GetObjectItemCaseSensitive(root, "maps");
    const cJSON *type = cJSON_GetObjectItemCaseSensitive(root, "type");
    if (cJSON_GetObjectItemCaseSensitive(root, "layers")) return KWR_MAP_JSON;
    if (kwr_path_ends_with(path, ".world") || cJSON_GetObjectItemCaseSensitive(root, "patterns") ||
        (cJSON_IsString(type) && strcmp(type->valuestring, "world") == 0) ||
        (maps && cJSON_GetObjectItemCaseSensitive(maps->child, "fileName")))
        return KWR_MAP_WORLD;
    bool level = maps || cJSON_GetObjectItemCaseSensitive(root, "layer") ||
                 cJSON_GetObjectItemCaseSensitive(root, "entities");
    return level ? KWR_MAP_WELTMEISTER : KWR_MAP_JSON;
}

/* Whether the array at hand holds some numbers, all whole and not negative. */
static bool holds_only_cells(kwr_json_scan *scan) {
    const char *at = scan->text + scan->value;
    do {
        const char *digits = at += 1 + strspn(at + 1, " \t\r\n");
        while (kwr_is_digit(*at)) at++;
        if (at == digits) return false;
        at += strspn(at, " \t\r\n");
    } while (*at == ',');
    return *at == ']';
}

void kwr_quote_cells(char *text, kwr_json_scan *scan) {
    bool cells = text[scan->value] == '[' && holds_only_cells(scan);
    size_t end = kwr_json_scan_skip(scan);
    if (cells) text[scan->value] = text[end - 1] = '"';
}

static void quote_layers(kwr_bytes text) {
    kwr_json_scan scan = kwr_json_scan_start(text.data, 0, text.size);
    while (kwr_json_scan_next(&scan)) {
        if (kwr_json_scan_is(&scan, "data")) kwr_quote_cells(text.data, &scan);
        else if (scan.value > scan.start && !kwr_json_scan_is(&scan, "layers") &&
                 !kwr_json_scan_is(&scan, "chunks"))
            kwr_json_scan_skip(&scan);
    }
}

static kwr_status parse(kwr_loader *loader, kwr_json *out) {
    static const char opening[] = "/*JSON[*/", closing[] = "/*]JSON*/";
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(loader->engine, loader->path, KWR_JSON_MAX_BYTES, &text));
    const char first = text.data[strspn(text.data, " \t\r\n")];
    bool plain = first == '{' || (first == '[' && loader->file_depth > 1);
    const char *start = plain ? NULL : strstr(text.data, opening);
    const char *end = start ? strstr(start, closing) : NULL;
    if (!plain && !end) {
        if (start)
            kwr_set_message(loader->engine,
                            "the marker /*]JSON*/ is missing, as if it were cut off");
        else
            kwr_refuse_format(loader->engine, text.data, text.size,
                              "a file of Tiled's, LDtk's or Weltmeister's");
        kwr_free(loader->engine, text.data);
        return kwr_fail(loader->engine, KWR_ERR_FORMAT, "%s: %s", loader->path,
                        loader->engine->message);
    }
    size_t from = start ? (size_t)(start - text.data) + sizeof opening - 1 : 0;
    size_t to = end ? (size_t)(end - text.data) : text.size;
    if (plain && loader->file_depth == 1) quote_layers(text);
    return kwr_json_parse_deep(loader->engine, loader->path, text, from, to, DEEPEST, out);
}

kwr_node *kwr_tree_of_json(kwr_loader *loader, kwr_bytes text, const char *bulk_key) {
    json_reader j = {.loader = loader, .bulk_key = bulk_key};
    if (!kwr_load_try(loader, NULL,
                      kwr_json_parse(loader->engine, loader->path, text, 0, text.size, &j.json)))
        return NULL;
    j.walk = kwr_json_walk_start(&j.json);
    kwr_node *root = kwr_node_object(loader, copy(&j, j.json.root, 0), NULL);
    kwr_json_free(&j.json);
    return loader->stopped ? NULL : root;
}

kwr_node *kwr_read_json(kwr_loader *loader, kwr_map_format *format) {
    json_reader j = {.loader = loader, .is_map = loader->file_depth == 1};
    if (!kwr_load_try(loader, NULL, parse(loader, &j.json))) return NULL;
    j.walk = kwr_json_walk_start(&j.json);
    kwr_node *root = j.json.root ? copy(&j, j.json.root, 0) : NULL;
    if (root && root->type == KWR_NODE_ARRAY && !j.is_map) {
        /* A file of object types, which then looks as its XML does. */
        kwr_node *types = root;
        kwr_node_attach(root = kwr_node_create(loader, KWR_NODE_OBJECT, kwr_node_place(types)),
                        "types", types);
    }
    root = kwr_node_object(loader, root, NULL);
    *format = format_of(j.json.root, loader->path);
    if (loader->stopped) root = NULL;
    if (root && j.is_map && *format == KWR_MAP_JSON) {
        kwr_check_cell_total(loader, cells_within(root, root));
        read_layers(loader, root, root);
    }
    if (root && j.is_map && *format == KWR_MAP_WELTMEISTER)
        root = kwr_convert_weltmeister(loader, root);
    kwr_json_free(&j.json);
    return root;
}

/* A project's file: its definitions, its worlds, and where each level's layers are. */
#include "formats/map/ldtk/ldtk.h"

#include "base/text.h"
#include "formats/art/image.h"
#include "formats/identify.h"
#include "formats/map/load.h"

typedef struct kwr_ldtk_entry {
    uint64_t key;
    const void *item;
} entry;

static int64_t key_of_entry(const void *item) { return (int64_t)((const entry *)item)->key; }

const void *kwr_ldtk_find(kwr_ldtk_index index, uint64_t key) {
    uint32_t low = 0, high = index.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_of_entry(&index.entries[middle]) < (int64_t)key) low = middle + 1;
        else high = middle;
    }
    return low < index.count && index.entries[low].key == key ? index.entries[low].item : NULL;
}

static void sort_index(kwr_loader *loader, kwr_ldtk_index *index) {
    kwr_load_sort(loader, index->entries, index->count, sizeof(entry), key_of_entry);
}

/* The text, before it is parsed. */

typedef KWR_ARRAY(kwr_ldtk_span) span_list;

/* Puts `instead` in place of a value, and leaves all else where it is. */
static void blank_out(char *text, kwr_ldtk_span value, const char *instead) {
    for (char *at = text + value.start; at < text + value.start + value.size; at++)
        if (*at != '\n' && *at != '\r') *at = ' ';
    /* In the longest line that it needs: a number cannot be broken. */
    char *at = text + value.start;
    size_t length = strlen(instead);
    while (at + length < text + value.start + value.size && strspn(at, " ") < length) at++;
    while (*instead) *at++ = *instead++;
}

static bool is_for_editor(const kwr_json_scan *scan) {
    return kwr_json_scan_is(scan, "d") || kwr_json_scan_is(scan, "realEditorValues") ||
           kwr_json_scan_is(scan, "autoRuleGroups") || kwr_json_scan_is(scan, "cachedPixelData") ||
           kwr_json_scan_is(scan, "savedSelections") || kwr_json_scan_is(scan, "fieldDefs");
}

/* Takes out what need not be parsed. With `spans`, that includes each level's layers, which become
 * their index in that list. */
static kwr_node *parse_thinned(kwr_loader *loader, kwr_bytes text, span_list *spans) {
    enum { SHORTEST_SPAN = 32 }; /* Less holds no layer. */
    kwr_json_scan scan = kwr_json_scan_start(text.data, 0, text.size);
    kwr_ldtk_span last = {.place = {1, 1}};
    size_t left = text.size;
    while (kwr_json_scan_next(&scan) && !loader->stopped) {
        if (scan.open == scan.depth) continue;
        bool layers = spans && kwr_json_scan_is(&scan, "layerInstances");
        if (kwr_json_scan_is(&scan, "intGridCsv")) kwr_quote_cells(text.data, &scan);
        else if (kwr_json_scan_is(&scan, "fields"))
            kwr_json_scan_skip(&scan); /* Its keys are the user's. */
        if (!layers && !is_for_editor(&scan)) continue;

        kwr_ldtk_span value = {scan.value, kwr_json_scan_skip(&scan) - scan.value, last.place};
        if (scan.open > scan.depth || (layers && value.size < SHORTEST_SPAN)) continue;
        char index[12] = "0";
        if (layers && kwr_load_allocated(loader, KWR_RESERVE(loader->engine, *spans, 1))) {
            value.place = kwr_text_advance(text.data, last.place, last.start, value.start);
            kwr_format_text(index, sizeof index, "%u", (unsigned)spans->count);
            spans->items[spans->count++] = last = value;
        }
        blank_out(text.data, value, index);
        left -= value.size;
    }
    if (left > KWR_JSON_MAX_BYTES)
        kwr_load_fail(loader, NULL, KWR_ERR_LIMIT, "is past the limit of 32 MB of JSON");
    if (!loader->stopped) return kwr_tree_of_json(loader, text, "intGridCsv");
    kwr_free(loader->engine, text.data);
    return NULL;
}

/* As the field of an object, after blanks that keep its lines and columns. */
static kwr_status read_span(kwr_file *file, kwr_ldtk_span span, kwr_bytes *out) {
    static const char opening[] = "{\"layerInstances\":";
    size_t length = sizeof opening - 1, lines = span.place.line - 1;
    size_t spaces =
        (size_t)kwr_max64((int64_t)span.place.column - 1 - (lines ? 0 : (int64_t)length), 0);
    out->size = length + lines + spaces + span.size + 1;
    out->data = kwr_resize(file->engine, NULL, out->size + 1, 1);
    if (!out->data) return KWR_ERR_MEMORY;
    char *value = out->data + length + lines + spaces;
    memcpy(out->data, opening, length);
    memset(out->data + length, '\n', lines);
    memset(out->data + length + lines, ' ', spaces);
    memcpy(value + span.size, "}", 2);

    /* Files are read in order. Spans do not count a byte order mark. */
    char passed[4096];
    size_t got = 0;
    KWR_TRY(kwr_file_read(file, passed, 3, &got));
    size_t start = span.start + (got == 3 && !memcmp(passed, "\xef\xbb\xbf", 3) ? 3 : 0);
    while (got && file->at < start)
        KWR_TRY(kwr_file_read(file, passed,
                              (size_t)kwr_min64((int64_t)(start - file->at), sizeof passed), &got));
    KWR_TRY(kwr_file_read(file, value, span.size, &got));
    if (got == span.size && value[0] == '[' && value[got - 1] == ']') return KWR_OK;
    return kwr_fail(file->engine, KWR_ERR_FORMAT,
                    "%s: is damaged, or has changed since it was opened", file->path);
}

kwr_node *kwr_ldtk_read_layers(kwr_loader *loader, const kwr_ldtk_level *level,
                               const kwr_node **fields) {
    kwr_bytes text = {0};
    kwr_status status = KWR_OK;
    *fields = level->file ? NULL : kwr_node_objects(loader, level->node, "fieldInstances");
    if (level->file) {
        status = kwr_file_read_text(loader->engine, level->file, KWR_JSON_MAX_BYTES, &text);
    } else if (level->layers.size > KWR_JSON_MAX_BYTES) {
        status = kwr_fail(loader->engine, KWR_ERR_LIMIT, "%s is past the limit of 32 MB of JSON",
                          level->name);
    } else if (level->layers.size) {
        kwr_file file;
        status = kwr_file_open(loader->engine, loader->path, &file);
        if (status == KWR_OK) status = read_span(&file, level->layers, &text);
        kwr_file_close(&file);
    }
    if (!kwr_load_try(loader, level->node, status) || !text.data) {
        kwr_free(loader->engine, text.data);
        return NULL;
    }

    if (level->file) kwr_load_note_file(loader, loader->path = kwr_load_text(loader, level->file));
    const kwr_node *root = parse_thinned(loader, text, NULL);
    if (!root || !kwr_node_require(loader, root, "layerInstances")) return NULL;
    if (level->file) *fields = kwr_node_objects(loader, root, "fieldInstances");
    return kwr_node_objects(loader, root, "layerInstances");
}

/* The tree. */

/* Real projects name files on their author's drive, so one that is not there is no error yet. */
static const char *find_image(kwr_loader *loader, const kwr_node *tileset) {
    const char *written = kwr_node_text(loader, tileset, "relPath", "");
    kwr_path path;
    if (!*written ||
        !kwr_load_try(loader, tileset,
                      kwr_find_image(loader->engine, loader->path, written, false, &path)))
        return "";
    if (kwr_file_is_missing(loader->engine, path.text))
        kwr_load_warn(loader, kwr_node_get(tileset, "relPath"),
                      "%s: no such file, so levels with its tiles will not load", path.text);
    return kwr_load_text(loader, path.text);
}

/* As LDtk counts them, with a last one that the image holds only part of. */
static int32_t tiles_along(kwr_loader *loader, const kwr_ldtk_tileset *set, const char *key) {
    int32_t pixels =
        kwr_node_int(loader, set->node, key, 0, KWR_IMAGE_MAX_SIDE, 0) - 2 * set->padding;
    return kwr_max(pixels + set->grid + set->spacing - 1, 0) / (set->grid + set->spacing);
}

static void list_tilesets(kwr_loader *loader, kwr_ldtk_project *project, const kwr_node *first) {
    kwr_ldtk_tileset *all = kwr_load_alloc(loader, kwr_node_count(first), sizeof *all);
    kwr_ldtk_index *index = &project->tilesets_by_uid;
    index->entries = kwr_load_alloc(loader, kwr_node_count(first), sizeof(entry));
    project->tilesets = all;
    project->next_number = 1;
    for (const kwr_node *node = first; node && !loader->stopped; node = node->next) {
        kwr_ldtk_tileset *set = &all[project->tileset_count++];
        set->node = node;
        set->name = kwr_node_text(loader, node, "identifier", "");
        set->image = find_image(loader, node);
        set->uid = kwr_node_int(loader, node, "uid", 0, KWR_LDTK_MAX_UID, 0);
        set->grid = kwr_node_int(loader, node, "tileGridSize", 1, KWR_IMAGE_MAX_SIDE, 16);
        set->padding = kwr_node_int(loader, node, "padding", 0, KWR_IMAGE_MAX_SIDE, 0);
        set->spacing = kwr_node_int(loader, node, "spacing", 0, KWR_IMAGE_MAX_SIDE, 0);
        set->columns = tiles_along(loader, set, "pxWid");
        set->rows = tiles_along(loader, set, "pxHei");
        set->first_number = project->next_number;
        project->next_number +=
            (uint32_t)kwr_clamp(set->columns * set->rows, 1, KWR_TILESET_MAX_TILES);
        if (project->next_number > 1 << 26)
            kwr_load_fail(loader, node, KWR_ERR_LIMIT,
                          "its tilesets are past the limit of 2^26 tiles");
        index->entries[index->count++] = (entry){(uint64_t)set->uid, set};
    }
    sort_index(loader, index);
}

static void list_layers(kwr_loader *loader, kwr_ldtk_index *index, const kwr_node *first) {
    index->entries = kwr_load_alloc(loader, kwr_node_count(first), sizeof(entry));
    for (const kwr_node *node = first; node && !loader->stopped; node = node->next)
        index->entries[index->count++] =
            (entry){(uint64_t)kwr_node_int(loader, node, "uid", 0, KWR_LDTK_MAX_UID, 0), node};
    sort_index(loader, index);
}

static void read_level(kwr_loader *loader, kwr_node *node, const span_list *spans,
                       kwr_ldtk_level *level) {
    const int32_t most = KWR_LDTK_MAX_PIXELS, far = 1 << 29;
    static const char *const needed[] = {"identifier", "pxWid", "pxHei"};
    for (size_t i = 0; i < KWR_COUNT(needed); i++) kwr_node_require(loader, node, needed[i]);
    level->node = node;
    level->name = kwr_node_text(loader, node, "identifier", "");
    level->iid = kwr_node_text(loader, node, "iid", level->name);
    level->box.x = kwr_node_int(loader, node, "worldX", -far, far, 0);
    level->box.y = kwr_node_int(loader, node, "worldY", -far, far, 0);
    level->box.width = kwr_node_int(loader, node, "pxWid", 1, most, 1);
    level->box.height = kwr_node_int(loader, node, "pxHei", 1, most, 1);

    const kwr_node *layers = kwr_node_get(node, "layerInstances");
    if (layers && layers->type == KWR_NODE_NUMBER && layers->number >= 0 &&
        layers->number < spans->count)
        level->layers = spans->items[(uint32_t)layers->number];
    else if (layers) kwr_node_items(loader, layers, NULL);
    else if (kwr_node_require(loader, node, "externalRelPath"))
        level->file = kwr_node_path(loader, node, "externalRelPath");
}

/* In a linear layout only the order says where levels are. They go edge to edge. */
static void read_world(kwr_loader *loader, const kwr_node *node, const span_list *spans,
                       kwr_ldtk_level *levels, kwr_ldtk_world *world) {
    bool across = kwr_node_is(node, "worldLayout", "LinearHorizontal"),
         down = kwr_node_is(node, "worldLayout", "LinearVertical");
    world->name = kwr_node_text(loader, node, "identifier", "World");
    world->iid = kwr_node_text(loader, node, "iid", world->name);
    world->sides = across ? "we" : down ? "ns" : NULL;
    world->levels = levels;
    int64_t along = 0;
    KWR_EACH_NODE (item, kwr_node_objects(loader, node, "levels")) {
        kwr_ldtk_level *level = &levels[world->level_count++];
        read_level(loader, item, spans, level);
        level->world = world;
        if (!world->sides) continue;
        level->box.x = across ? kwr_saturate(along) : 0;
        level->box.y = down ? kwr_saturate(along) : 0;
        along += across ? level->box.width : level->box.height;
    }
}

static const char *path_of(kwr_loader *loader, const char *first, const char *second) {
    kwr_path path;
    kwr_format_text(path.text, sizeof path.text, "%s#%s%s%s", loader->path, first,
                    *first ? "/" : "", second);
    return kwr_load_text(loader, path.text);
}

/* Each gets the shortest path that means only it. */
static void name_parts(kwr_loader *loader, kwr_ldtk_project *project, kwr_ldtk_world *worlds,
                       kwr_ldtk_level *levels) {
    kwr_table names = {0}; /* A level, or the project where several have the name. */
    for (kwr_ldtk_level *level = levels; level < levels + project->level_count; level++) {
        uint64_t key = kwr_text_key(level->name);
        kwr_load_remember(loader, &names, key,
                          kwr_table_get(&names, key) ? (void *)project : (void *)level);
    }
    for (kwr_ldtk_level *level = levels; level < levels + project->level_count; level++) {
        bool alone = kwr_table_get(&names, kwr_text_key(level->name)) == level;
        level->path = alone                      ? path_of(loader, "", level->name)
                      : project->world_count > 1 ? path_of(loader, level->world->name, level->name)
                                                 : path_of(loader, "", level->iid);
        project->levels_by_iid.entries[project->levels_by_iid.count++] =
            (entry){kwr_text_key(level->iid), level};
    }
    for (kwr_ldtk_world *world = worlds; world < worlds + project->world_count; world++)
        world->path = project->world_count == 1
                          ? project->path
                          : path_of(loader, "",
                                    kwr_table_get(&names, kwr_text_key(world->name)) ? world->iid
                                                                                     : world->name);
    kwr_table_free(loader->engine, &names);
    sort_index(loader, &project->levels_by_iid);
}

static void list_worlds(kwr_loader *loader, kwr_ldtk_project *project, const span_list *spans) {
    const kwr_node *first = kwr_node_objects(loader, &project->root, "worlds");
    if (!first) first = &project->root;
    size_t count = 0;
    for (const kwr_node *node = first; node; node = node->next)
        count += kwr_node_count(kwr_node_children(kwr_node_get(node, "levels")));
    kwr_ldtk_world *worlds = kwr_load_alloc(loader, kwr_node_count(first), sizeof *worlds);
    kwr_ldtk_level *levels = kwr_load_alloc(loader, count, sizeof *levels);
    project->levels_by_iid.entries = kwr_load_alloc(loader, count, sizeof(entry));
    project->worlds = worlds;
    project->levels = levels;

    for (const kwr_node *node = first; node && !loader->stopped; node = node->next) {
        kwr_ldtk_world *world = &worlds[project->world_count++];
        read_world(loader, node, spans, levels + project->level_count, world);
        project->level_count += world->level_count;
    }
    if (!loader->stopped) name_parts(loader, project, worlds, levels);
}

static bool check_version(kwr_loader *loader, const kwr_node *root) {
    const kwr_node *field = kwr_node_get(root, "jsonVersion");
    if (!field || !kwr_node_get(root, "defs")) {
        kwr_load_error(loader, root, "is not an LDtk project: it has no %s",
                       field ? "defs" : "jsonVersion");
        return false;
    }
    const char *version = kwr_node_text(loader, field, NULL, "");
    double number = 0;
    kwr_scan_number(version, &number);
    /* 0.8 gave IntGrids their present form. */
    if (number < 0.8 && strncmp(version, "0.10", 4) != 0)
        kwr_load_error(loader, field, "is from LDtk %s; open it in LDtk 1.0 or later, and save it",
                       version);
    else if (number >= 2)
        kwr_load_warn(loader, field, "is from LDtk %s, and is read as if from 1.5", version);
    return loader->status == KWR_OK;
}

void kwr_build_ldtk_project(kwr_loader *loader) {
    kwr_bytes text;
    if (!kwr_load_try(loader, NULL,
                      kwr_file_read_text(loader->engine, loader->path, KWR_LDTK_MAX_BYTES, &text)))
        return;
    if (kwr_identify(text.data, text.size).type != KWR_FILE_JSON) {
        kwr_load_fail(loader, NULL,
                      kwr_refuse_format(loader->engine, text.data, text.size, "an LDtk project"),
                      "%s", loader->engine->message);
        kwr_free(loader->engine, text.data);
        return;
    }

    span_list spans = {0};
    loader->nodes = &loader->map->arena;
    loader->map->data.format = KWR_MAP_LDTK;
    const kwr_node *root = parse_thinned(loader, text, &spans);
    kwr_ldtk_project *project =
        root && check_version(loader, root) ? kwr_load_alloc(loader, 1, sizeof *project) : NULL;
    if (project) {
        const kwr_node *definitions = kwr_node_object(loader, root, "defs");
        project->root = *root;
        project->path = loader->path;
        project->grid = kwr_node_int(loader, root, "defaultGridSize", 1, KWR_IMAGE_MAX_SIDE, 16);
        list_tilesets(loader, project, kwr_node_objects(loader, definitions, "tilesets"));
        list_layers(loader, &project->layers_by_uid,
                    kwr_node_objects(loader, definitions, "layers"));
        list_worlds(loader, project, &spans);
        loader->map->source = &project->root;
    }
    kwr_free(loader->engine, spans.items);
}

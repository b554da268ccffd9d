/* A map to Tiled's JSON: the tree that loading left, with its paths redirected. */
#include "formats/map/tiled/save.h"

#include "base/text.h"
#include "formats/art/image.h"
#include "formats/output.h"
#include "scene/map/placement.h"

static kwr_status out_of_memory(kwr_saver *saver) {
    return kwr_fail(saver->engine, KWR_ERR_MEMORY, "%s: out of memory for saving", saver->path);
}

cJSON *kwr_save_add(kwr_saver *saver, cJSON *parent, const char *key, cJSON *item) {
    if (key) cJSON_DeleteItemFromObjectCaseSensitive(parent, key);
    if (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    if (saver->status == KWR_OK) saver->status = out_of_memory(saver);
    return NULL;
}

static cJSON *convert_path(kwr_saver *saver, const char *path) {
    kwr_path folder, relative;
    if (!kwr_save_try(saver, kwr_path_beside(saver->engine, saver->path, ".", &folder)) ||
        !kwr_save_try(saver, kwr_file_relative(saver->engine, folder.text, path, &relative)))
        return NULL;
    return cJSON_CreateString(*relative.text ? relative.text : ".");
}

/* Tiled's JSON cannot embed an image, so it goes beside the map. Named after its bytes, it replaces
 * nothing that an older save needs. */
static cJSON *extract_image(kwr_saver *saver, const char *url) {
    kwr_bytes bytes;
    if (!kwr_save_try(saver, kwr_decode_data_url(saver->engine, url, &bytes))) return NULL;
    const char *ending = *bytes.data == 'G'      ? "gif"
                         : *bytes.data == 'B'    ? "bmp"
                         : *bytes.data == '\xff' ? "jpg"
                                                 : "png";
    kwr_path path;
    kwr_format_text(path.text, sizeof path.text, "%s.%016llx.%s", saver->path,
                    (unsigned long long)kwr_hash(bytes.data, bytes.size, 0), ending);
    kwr_save_try(saver, kwr_file_write(saver->engine, path.text, bytes.data, bytes.size));
    kwr_free(saver->engine, bytes.data);
    return cJSON_CreateString(kwr_path_name(path.text));
}

static cJSON *convert(kwr_saver *saver, const kwr_node *node, bool in_value);

static cJSON *convert_children(kwr_saver *saver, const kwr_node *node, bool in_value) {
    bool is_object = node->type == KWR_NODE_OBJECT;
    cJSON *parent = is_object ? cJSON_CreateObject() : cJSON_CreateArray();
    const kwr_cell_data *cells = NULL;
    KWR_EACH_NODE (child, node->first) {
        if (!parent || saver->status != KWR_OK) break;
        if (child->type == KWR_NODE_CELLS) cells = child->cells;
        if (child->type == KWR_NODE_CELLS || child->type == KWR_NODE_UNREAD) continue;
        cJSON *item = convert(saver, child, in_value || strcmp(child->key, "value") == 0);
        /* Not by its key, as looking for an earlier field would take quadratic time. */
        if (!kwr_save_add(saver, parent, NULL, item) || !is_object) continue;
        item->string = (char *)(uintptr_t)child->key;
        item->type |= cJSON_StringIsConst;
    }
    if (cells && cells->layer && saver->status == KWR_OK) kwr_save_cells(saver, parent, cells);
    return parent;
}

/* `in_value` is set inside a property's value, whose keys are the user's own. */
static cJSON *convert(kwr_saver *saver, const kwr_node *node, bool in_value) {
    switch (node->type) {
    case KWR_NODE_BOOL: return cJSON_CreateBool(node->number != 0);
    case KWR_NODE_NUMBER: return cJSON_CreateNumber(node->number);
    case KWR_NODE_PATH: return convert_path(saver, node->text);
    case KWR_NODE_ARRAY:
    case KWR_NODE_OBJECT: return convert_children(saver, node, in_value);
    case KWR_NODE_TEXT:
        if (!in_value && strcmp(node->key, "image") == 0 && kwr_is_data_url(node->text))
            return extract_image(saver, node->text);
        return cJSON_CreateStringReference(node->text);
    default: return cJSON_CreateNull();
    }
}

static kwr_status write_text(kwr_saver *saver, const char *text) {
    size_t length = strlen(text);
    kwr_output *output = NULL;
    KWR_TRY(kwr_output_open(saver->engine, saver->path, &output));
    kwr_output_write(output, text, length);
    KWR_TRY(kwr_output_close(output, kwr_output_write(output, "\n", 1)));
    if (length >= KWR_JSON_MAX_BYTES)
        kwr_log(saver->engine, KWR_LOG_WARNING,
                "%s: is past the limit of 32 MB of JSON: have Tiled save it as TMX to load it",
                saver->path);
    return KWR_OK;
}

kwr_status kwr_map_save(kwr_engine *engine, kwr_map map, kwr_scene scene, const char *path) {
    kwr_saver saver = {engine, kwr_object_find(engine, map.id, KWR_KIND_MAP), scene, path, KWR_OK};
    if (!saver.map) return KWR_ERR_HANDLE;
    if (!path) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a path is needed, not NULL");
    if (saver.map->data.format == KWR_MAP_WORLD)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s is a world: save its maps one by one",
                        saver.map->data.path);
    if (saver.map->data.format == KWR_MAP_LDTK)
        return kwr_fail(engine, KWR_ERR_REFUSED, "%s is LDtk's, and cannot be saved as a Tiled map",
                        saver.map->data.path);
    if (!saver.map->source)
        return kwr_fail(engine, KWR_ERR_REFUSED, "this map did not come from a file");
    kwr_placement *placed = NULL;
    if (scene.id) KWR_TRY(kwr_placement_find(engine, scene, map, &placed));

    cJSON *root = convert(&saver, saver.map->source, false);
    kwr_save_add(&saver, root, "type", cJSON_CreateString("map"));
    kwr_save_add(&saver, root, "version", cJSON_CreateString("1.10"));
    char *text = saver.status == KWR_OK ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    KWR_TRY(saver.status);
    kwr_status status = text ? write_text(&saver, text) : out_of_memory(&saver);
    cJSON_free(text);
    return status;
}

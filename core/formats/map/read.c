/* Picks the reader for a file, and keeps track of files within files. */
#include "formats/map/tree/loader.h"

static bool starts_like_xml(const char *start, size_t length) {
    for (size_t i = 0; i < length; i++) {
        uint8_t c = (uint8_t)start[i];
        /* Byte order marks and the zeros of UTF-16 are for expat to make sense of. */
        if (c > ' ' && c < 128) return c == '<';
    }
    return false;
}

kwr_node *kwr_read_tree(kwr_loader *loader, const kwr_node *from, const char *path,
                        kwr_map_format *format) {
    kwr_file file;
    char start[256];
    size_t length = 0;
    kwr_status status = kwr_file_open(loader->engine, path, &file);
    if (status == KWR_OK) status = kwr_file_read(&file, start, sizeof start, &length);
    kwr_load_try(loader, from, status);
    kwr_load_note_file(loader, path);
    loader->open_files[loader->file_depth++] = loader->path = path;
    loader->nodes = loader->file_depth == 1 ? &loader->map->arena : &loader->scratch;

    kwr_node *root = NULL;
    *format = starts_like_xml(start, length) ? KWR_MAP_TMX : KWR_MAP_JSON;
    if (loader->file_depth == 1 && kwr_path_ends_with(path, ".csv")) *format = KWR_MAP_CSV;
    if (status == KWR_OK && *format == KWR_MAP_TMX)
        root = kwr_read_xml(loader, &file, start, length);
    kwr_file_close(&file);
    if (status != KWR_OK || *format == KWR_MAP_TMX) return root;
    return *format == KWR_MAP_CSV ? kwr_read_csv(loader) : kwr_read_json(loader, format);
}

const char *kwr_tree_type(const kwr_node *root) {
    const kwr_node *type = kwr_node_get(root, "type");
    if (type && type->type == KWR_NODE_TEXT) return type->text;
    if (kwr_node_get(root, "layers") || kwr_node_get(root, "tilesets")) return "map";
    if (kwr_node_get(root, "object")) return "template";
    return kwr_node_get(root, "tilewidth") || kwr_node_get(root, "source") ? "tileset" : "";
}

kwr_node *kwr_load_enter(kwr_loader *loader, const kwr_node *from, const char *path,
                         const char *type) {
    for (uint32_t i = 0; i < loader->file_depth; i++) {
        if (strcmp(loader->open_files[i], path) != 0) continue;
        kwr_load_error(loader, from, "%s: files include each other in a circle", path);
        return NULL;
    }
    if (loader->file_depth == KWR_MAP_MAX_DEPTH) kwr_load_too_deep(loader, from, "files");
    if (loader->stopped) return NULL;
    kwr_map_format format;
    kwr_node *root = kwr_read_tree(loader, from, path, &format);
    if (root && (!type || strcmp(kwr_tree_type(root), type) == 0)) return root;
    kwr_load_leave(loader);
    if (root) kwr_load_error(loader, from, "%s is not a %s", path, type);
    return NULL;
}

void kwr_load_leave(kwr_loader *loader) {
    loader->path = loader->open_files[--loader->file_depth - 1];
    if (loader->file_depth == 1) loader->nodes = &loader->map->arena;
}

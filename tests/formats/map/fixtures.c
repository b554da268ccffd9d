#include "tests/formats/map/fixtures.h"

#include "formats/base64.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

kwr_map map;
kwr_scene scene;
static kwr_memory_file files[80];
static uint32_t file_count;
static char *encoded;

void open_maps(void) {
    open_engine();
    put_image("sheet.bmp", 32, 32);
}

void close_maps(void) {
    close_engine();
    forget_files();
}

void forget_files(void) {
    for (uint32_t i = 0; i < file_count; i++) {
        free((void *)files[i].path);
        free((void *)files[i].bytes);
    }
    free(encoded);
}

const kwr_memory_file *file_at(const char *path) {
    for (uint32_t i = 0; i < file_count; i++)
        if (strcmp(files[i].path, path) == 0) return &files[i];
    return NULL;
}

void serve_files(kwr_engine *to) { OK_IN(to, kwr_files_set_memory(to, files, file_count)); }

void put_bytes(const char *path, const void *bytes, size_t size) {
    kwr_memory_file *file = (kwr_memory_file *)file_at(path);
    if (!file) {
        CHECK(file_count < KWR_COUNT(files));
        file = &files[file_count++];
        file->path = strdup(path);
    }
    void *copy = memcpy(calloc(size + 1, 1), bytes, size);
    free((void *)file->bytes);
    file->bytes = copy;
    file->size = size;
    serve_files(engine);
}

void put_file(const char *path, const char *format, ...) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    for (char *c = text; (c = strchr(c, '\''));) *c = '"';
    put_bytes(path, text, size);
    free(text);
}

void put_image(const char *path, int width, int height) {
    size_t size = 54 + (size_t)width * height * 4;
    const uint32_t header[] = {size, 0, 54, 40, width, -height, 1 | 32 << 16};
    uint8_t *bytes = calloc(size, 1);
    bytes[0] = 'B';
    bytes[1] = 'M';
    memcpy(bytes + 2, header, sizeof header);
    for (int i = 0; i < width * height; i++)
        memcpy(bytes + 54 + 4 * (size_t)i, &(uint32_t){TEXEL(i % width, i / width)}, 4);
    put_bytes(path, bytes, size);
    free(bytes);
}

kwr_status try_load(const char *path) {
    if (kwr_exists(engine, map.id)) OK(kwr_remove(engine, map.id));
    return kwr_map_load(engine, path, &map);
}

static const kwr_map_data *loaded(kwr_status status) {
    const kwr_map_data *data = NULL;
    OK(status);
    OK(kwr_map_get(engine, map, &data));
    return data;
}

kwr_status try_tmx(const char *attributes, const char *body) {
    put_file("map.tmx", "<map %s>\n%s</map>", attributes, body);
    return try_load("map.tmx");
}

kwr_status try_json(const char *fields) {
    put_file("map.json", "{%s}", fields);
    return try_load("map.json");
}

const kwr_map_data *load(const char *path) { return loaded(try_load(path)); }
const kwr_map_data *load_json(const char *fields) { return loaded(try_json(fields)); }

const kwr_map_data *load_tmx(const char *attributes, const char *body) {
    return loaded(try_tmx(attributes, body));
}

void place_map(const kwr_placement_desc *desc) {
    if (kwr_exists(engine, scene.id)) OK(kwr_remove(engine, scene.id));
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_scene_add_map(engine, scene, map, desc));
}

kwr_cell file_cell(const kwr_map_layer *layer, int column, int row) {
    kwr_cell cell = 0;
    OK(kwr_map_read_cells(engine, layer, &(kwr_rect){column, row, 1, 1}, &cell));
    return cell;
}

kwr_layer scene_layer(const char *name) {
    kwr_layer layer;
    OK(kwr_scene_find_layer(engine, scene, name, &layer));
    return layer;
}

kwr_cell scene_cell(const char *layer, int column, int row) {
    kwr_cell cell = 0;
    OK(kwr_tiles_get(engine, scene_layer(layer), (kwr_place){column, row}, &cell));
    return cell;
}

const kwr_map_object *object_named(const char *name) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.name = name;
    const kwr_map_object *object = NULL;
    uint32_t count = 0;
    OK(kwr_map_find_objects(engine, map, &query, &object, 1, &count));
    CHECK_THAT(count == 1, "%u objects are named %s", count, name);
    return object;
}

const kwr_property *property(kwr_properties properties, const char *name) {
    const kwr_property *found = kwr_property_named(properties, name);
    CHECK_THAT(found, "no property is named %s", name);
    return found;
}

const char *base64_of(const void *bytes, size_t size) {
    free(encoded);
    encoded = malloc(size * 2 + 8);
    kwr_base64_encode(bytes, size, encoded);
    return encoded;
}

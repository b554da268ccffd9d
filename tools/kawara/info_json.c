/* kawara info --json. docs/formats.md lists the fields. */
#include "formats/map/tree/words.h"
#include "tools/kawara/info.h"

#include <cJSON.h>
#include <stdio.h>

#define INFO_VERSION 1

typedef struct report {
    kwr_engine *engine;
    kwr_scene scene;
    bool out_of_memory;
} report;

/* With a NULL key, to an array. */
static cJSON *add(report *out, cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    out->out_of_memory = true;
    return NULL;
}

static void add_text(report *out, cJSON *to, const char *key, const char *text) {
    add(out, to, key, cJSON_CreateStringReference(text));
}

static void add_number(report *out, cJSON *to, const char *key, double number) {
    add(out, to, key, cJSON_CreateNumber(number));
}

static void add_box(report *out, cJSON *to, kwr_box box) {
    add_number(out, to, "x", info_number(box.x));
    add_number(out, to, "y", info_number(box.y));
    add_number(out, to, "width", info_number(box.width));
    add_number(out, to, "height", info_number(box.height));
}

static void add_property(report *out, cJSON *to, const char *key, const kwr_property *property) {
    bool is_list = property->type == KWR_PROPERTY_LIST;
    double number = (double)property->integer;
    if (property->type == KWR_PROPERTY_FLOAT) kwr_parse_number(property->text, &number);
    switch (property->type) {
    case KWR_PROPERTY_BOOL: add(out, to, key, cJSON_CreateBool(number != 0)); break;
    case KWR_PROPERTY_INT:
    case KWR_PROPERTY_FLOAT:
    case KWR_PROPERTY_OBJECT: add_number(out, to, key, number); break;
    case KWR_PROPERTY_CLASS:
    case KWR_PROPERTY_LIST:
        to = add(out, to, key, is_list ? cJSON_CreateArray() : cJSON_CreateObject());
        for (uint32_t i = 0; i < property->members.count; i++) {
            const kwr_property *member = property->members.items[i];
            add_property(out, to, is_list ? NULL : member->name, member);
        }
        break;
    default: add_text(out, to, key, property->text);
    }
}

static void add_class(report *out, cJSON *to, const char *class_name, kwr_properties properties) {
    add_text(out, to, "class", class_name);
    add_property(out, to, "properties",
                 &(kwr_property){.type = KWR_PROPERTY_CLASS, .members = properties});
}

static void add_object(report *out, cJSON *list, const kwr_map_object *object) {
    static const char *const shapes[] = {"rectangle", "point",    "ellipse", "capsule",
                                         "polygon",   "polyline", "text",    "tile"};
    cJSON *to = add(out, list, NULL, cJSON_CreateObject());
    add_number(out, to, "id", object->id);
    add_text(out, to, "name", object->name);
    add_text(out, to, "shape", shapes[object->shape]);
    if (object->layer) add_number(out, to, "layer", object->layer->id);
    add_box(out, to, (kwr_box){object->x, object->y, object->width, object->height});
    add_number(out, to, "rotation", 360.0 * object->rotation / KWR_TURN);
    add(out, to, "visible", cJSON_CreateBool(object->visible));
    if (object->text) add_text(out, to, "text", object->text->text);
    if (object->tileset.id) {
        add_text(out, to, "tileset", kwr_tileset_data(out->engine, object->tileset)->name);
        add_number(out, to, "tile", object->tile);
    }
    cJSON *points = object->point_count ? add(out, to, "points", cJSON_CreateArray()) : NULL;
    for (uint32_t i = 0; i < object->point_count; i++) {
        const double pair[] = {info_number(object->points[i].x), info_number(object->points[i].y)};
        add(out, points, NULL, cJSON_CreateDoubleArray(pair, 2));
    }
    add_class(out, to, object->class_name, object->properties);
}

static void add_layer(report *out, cJSON *list, const kwr_map_layer *layer) {
    cJSON *to = add(out, list, NULL, cJSON_CreateObject());
    add_number(out, to, "id", layer->id);
    add_text(out, to, "name", layer->name);
    add_text(out, to, "type", info_layer_types[layer->type]);
    if (layer->group) add_number(out, to, "group", layer->group->id);
    add(out, to, "visible", cJSON_CreateBool(layer->look->visible));
    if (layer->type == KWR_MAP_TILES)
        add_number(out, to, "cells", info_cell_count(out->engine, out->scene, layer));
    if (layer->type == KWR_MAP_OBJECTS) add_number(out, to, "objects", layer->object_count);
    if (layer->type == KWR_MAP_IMAGE) add_text(out, to, "image", layer->image_path);
    add_class(out, to, layer->class_name, layer->properties);
}

static void add_tile(report *out, cJSON *list, const kwr_map_tile *tile) {
    if (!*tile->class_name && !tile->properties.count && !tile->shape_count) return;
    cJSON *to = add(out, list, NULL, cJSON_CreateObject());
    add_number(out, to, "id", tile->id);
    add_class(out, to, tile->class_name, tile->properties);
    cJSON *shapes = add(out, to, "shapes", cJSON_CreateArray());
    for (uint32_t i = 0; i < tile->shape_count; i++) add_object(out, shapes, tile->shapes[i]);
}

static void add_tileset(report *out, cJSON *list, const kwr_map_tileset *tileset) {
    kwr_tileset_desc desc = info_tileset(out->engine, tileset);
    cJSON *to = add(out, list, NULL, cJSON_CreateObject());
    add_text(out, to, "name", tileset->name);
    add_text(out, to, "path", tileset->path);
    add_text(out, to, "image", tileset->image_path);
    add_number(out, to, "first_number", tileset->first_number);
    add_number(out, to, "tile_count", desc.tile_count);
    add_number(out, to, "tile_width", desc.tile_width);
    add_number(out, to, "tile_height", desc.tile_height);
    add_class(out, to, tileset->class_name, tileset->properties);
    cJSON *names = add(out, to, "wang_sets", cJSON_CreateArray());
    for (uint32_t i = 0; i < tileset->wang_set_count; i++)
        add_text(out, names, NULL, tileset->wang_sets[i]->name);
    cJSON *tiles = add(out, to, "tiles", cJSON_CreateArray());
    for (uint32_t i = 0; i < tileset->tile_count; i++) add_tile(out, tiles, tileset->tiles[i]);
}

static kwr_status add_map(report *out, cJSON *to, kwr_map handle, kwr_point position) {
    const kwr_map_data *map = NULL;
    KWR_TRY(kwr_map_get(out->engine, handle, &map));
    add_text(out, to, "path", map->path);
    add_text(out, to, "format", info_formats[map->format]);
    add_box(out, to,
            (kwr_box){map->bounds.x + position.x, map->bounds.y + position.y, map->bounds.width,
                      map->bounds.height});
    add_text(out, to, "orientation", info_orientations[map->grid->orientation]);
    add_number(out, to, "columns", map->grid->columns);
    add_number(out, to, "rows", map->grid->rows);
    add_number(out, to, "cell_width", map->grid->cell_width);
    add_number(out, to, "cell_height", map->grid->cell_height);
    add_number(out, to, "warnings", map->warning_count);
    add_class(out, to, map->class_name, map->properties);
    cJSON *list = add(out, to, "layers", cJSON_CreateArray());
    for (uint32_t i = 0; i < map->layer_count; i++) add_layer(out, list, map->layers[i]);
    list = add(out, to, "tilesets", cJSON_CreateArray());
    for (uint32_t i = 0; i < map->tileset_count; i++) add_tileset(out, list, map->tilesets[i]);
    list = add(out, to, "objects", cJSON_CreateArray());
    for (uint32_t i = 0; i < map->object_count; i++) add_object(out, list, map->objects[i]);
    list = add(out, to, "files", cJSON_CreateArray());
    for (uint32_t i = 0; i < map->file_count; i++) add_text(out, list, NULL, map->files[i]);
    list = add(out, to, "maps", cJSON_CreateArray());
    for (uint32_t i = 0; i < map->member_count; i++)
        KWR_TRY(add_map(out, add(out, list, NULL, cJSON_CreateObject()), map->members[i].map,
                        map->members[i].position));
    return KWR_OK;
}

kwr_status info_print_json(kwr_engine *engine, kwr_scene scene, kwr_map map, size_t memory) {
    report out = {.engine = engine, .scene = scene};
    cJSON *root = cJSON_CreateObject();
    add_number(&out, root, "version", INFO_VERSION);
    add_number(&out, root, "memory_bytes", (double)memory);
    kwr_status status = add_map(&out, root, map, (kwr_point){0});
    char *text = status == KWR_OK && !out.out_of_memory ? cJSON_Print(root) : NULL;
    if (text) puts(text);
    else if (status == KWR_OK) status = kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    cJSON_free(text);
    cJSON_Delete(root);
    return status;
}

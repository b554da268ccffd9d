/* kawara info: a summary of a map for people. info_json.c has all of it, for programs. */
#include "tools/kawara/info.h"

#include "game/rom.h"
#include "tools/kawara/commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: kawara info MAP [--json]\n\n"
    "Shows a map's size, layers, tilesets and objects, and the memory that it needs in a scene.\n\n"
    "  --json   for programs, and with every object and property";

const char *const info_formats[] = {"tmx", "json", "world", "weltmeister", "csv", "ldtk"};
const char *const info_orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                         "oblique"};
const char *const info_layer_types[] = {"tiles", "objects", "image", "group"};

uint32_t info_cell_count(kwr_engine *engine, kwr_scene scene, const kwr_map_layer *layer) {
    kwr_layer made;
    uint32_t count = 0;
    if (kwr_scene_layer_of(engine, scene, layer, &made) == KWR_OK)
        kwr_tiles_search(engine, made, NULL, 1, KWR_CELL_NUMBER, NULL, 0, &count);
    return count;
}

kwr_tileset_desc info_tileset(kwr_engine *engine, const kwr_map_tileset *tileset) {
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    kwr_tileset_get(engine, tileset->tileset, &desc);
    return desc;
}

/* Names from a file must not break the line, or drive a terminal. */
static void print_name(const char *name) {
    for (const char *c = *name ? name : "(no name)"; *c; c++)
        putchar((uint8_t)*c < ' ' || *c == 127 ? '?' : *c);
}

static void print_count(uint32_t count, const char *noun) {
    printf("%" PRIu32 " %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_layer(kwr_engine *engine, kwr_scene scene, const kwr_map_layer *layer) {
    printf("  %-8s ", info_layer_types[layer->type]);
    for (const kwr_map_layer *group = layer->group; group; group = group->group)
        fputs("  ", stdout);
    print_name(layer->name);
    if (layer->type != KWR_MAP_GROUP) fputs(": ", stdout);
    if (layer->type == KWR_MAP_TILES) print_count(info_cell_count(engine, scene, layer), "cell");
    if (layer->type == KWR_MAP_OBJECTS) print_count(layer->object_count, "object");
    if (layer->type == KWR_MAP_IMAGE)
        print_name(*layer->image_path ? layer->image_path : layer->image.id ? "embedded" : "none");
    kwr_vec factor = layer->look->scroll_factor;
    if (factor.x != KWR_ONE || factor.y != KWR_ONE)
        printf(", parallax %.4g x %.4g", info_number(factor.x), info_number(factor.y));
    puts(layer->look->visible ? "" : ", hidden");
}

static void print_tileset(kwr_engine *engine, const kwr_map_tileset *tileset) {
    kwr_tileset_desc desc = info_tileset(engine, tileset);
    if (tileset->first_number) printf("  from %-5" PRIu32 " ", tileset->first_number);
    else fputs("  template   ", stdout);
    print_name(tileset->name);
    fputs(": ", stdout);
    print_count(desc.tile_count, "tile");
    if (desc.image.id) printf(" of %" PRId32 "x%" PRId32, desc.tile_width, desc.tile_height);
    if (*tileset->image_path) fputs(" in ", stdout), print_name(tileset->image_path);
    if (tileset->wang_set_count)
        fputs(", ", stdout), print_count(tileset->wang_set_count, "Wang set");
    putchar('\n');
}

static int compare_classes(const void *a, const void *b) {
    return strcmp((*(const kwr_map_object *const *)a)->class_name,
                  (*(const kwr_map_object *const *)b)->class_name);
}

static kwr_status print_classes(kwr_engine *engine, const kwr_map_data *map) {
    const kwr_map_object **objects =
        kwr_duplicate(engine, map->objects, map->object_count, sizeof *objects);
    if (!objects) return KWR_ERR_MEMORY;
    qsort(objects, map->object_count, sizeof *objects, compare_classes);
    for (uint32_t first = 0, end = 0; first < map->object_count; first = end) {
        while (end < map->object_count && !compare_classes(&objects[first], &objects[end])) end++;
        printf("  %6" PRIu32 " ", end - first);
        print_name(*objects[first]->class_name ? objects[first]->class_name : "(no class)");
        putchar('\n');
    }
    kwr_free(engine, objects);
    return KWR_OK;
}

static kwr_status print_map(kwr_engine *engine, kwr_scene scene, kwr_map handle) {
    const kwr_map_data *map = NULL;
    KWR_TRY(kwr_map_get(engine, handle, &map));
    const kwr_tile_layer_desc *grid = map->grid;
    print_name(map->path);
    printf("\nFormat: %s\nSize: %.0fx%.0f pixels", info_formats[map->format],
           info_number(map->bounds.width), info_number(map->bounds.height));
    if (map->format == KWR_MAP_WORLD) {
        printf("\nMaps: %" PRIu32 "\n", map->member_count);
        for (const kwr_world_member *at = map->members; at < map->members + map->member_count;
             at++) {
            printf("\nAt %.0f, %.0f: ", info_number(at->position.x), info_number(at->position.y));
            KWR_TRY(print_map(engine, scene, at->map));
        }
        putchar('\n');
        return KWR_OK;
    }
    if (grid->columns) printf(", %" PRId32 "x%" PRId32, grid->columns, grid->rows);
    else fputs(", infinite, with", stdout);
    printf(" %s cells of %" PRId32 "x%" PRId32 "\n", info_orientations[grid->orientation],
           grid->cell_width, grid->cell_height);
    printf("Layers: %" PRIu32 "\n", map->layer_count);
    for (uint32_t i = 0; i < map->layer_count; i++) print_layer(engine, scene, map->layers[i]);
    printf("Tilesets: %" PRIu32 "\n", map->tileset_count);
    for (uint32_t i = 0; i < map->tileset_count; i++) print_tileset(engine, map->tilesets[i]);
    printf("Objects: %" PRIu32 "\n", map->object_count);
    return print_classes(engine, map);
}

static kwr_status describe(kwr_engine *engine, const char *path, bool json) {
    if (kwr_path_is_rom(path, NULL))
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s: is a folder or a ROM; name one map", path);
    kwr_map map;
    kwr_scene scene;
    KWR_TRY(kwr_map_load(engine, path, &map));
    KWR_TRY(kwr_scene_create(engine, NULL, &scene));
    KWR_TRY(kwr_scene_add_map(engine, scene, map, NULL));
    size_t memory = kwr_memory_used(engine);
    if (json) return info_print_json(engine, scene, map, memory);
    KWR_TRY(print_map(engine, scene, map));
    printf("Memory: %zu KB, and up to %zu KB of tile cache\n", (memory + 1023) / 1024,
           engine->desc.cache_bytes / 1024);
    return KWR_OK;
}

int command_info(int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'}, {"help", no_argument, NULL, 'h'}, {0}};
    bool json = false;
    for (int option; (option = kwr_next_option(argc, argv, "h", options)) != -1; json = true) {
        if (option == 'h') puts(help);
        if (option != 'j') return option == 'h' ? KWR_EXIT_OK : KWR_EXIT_USAGE;
    }
    const char *path = NULL;
    if (!kwr_read_path(argc, argv, "a map", &path)) return KWR_EXIT_USAGE;
    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    return engine ? close_engine(engine, describe(engine, path, json)) : KWR_EXIT_FAILED;
}

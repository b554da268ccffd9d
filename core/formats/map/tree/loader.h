/* One load of one map. Errors are sticky: whatever finds one reports it and carries on with a
 * default, which is how a check finds them all. Loops end once `stopped` is set. */
#ifndef KWR_FORMATS_MAP_LOADER_H
#define KWR_FORMATS_MAP_LOADER_H

#include "formats/map/tree/tree.h"
#include "formats/map/tree/words.h"
#include "scene/map/map.h"

#define KWR_PIXEL_LIMIT 0x1p33 /* For any one position or size, so that sums stay in range. */

/* Pointers to things in the map's arena. */
typedef KWR_ARRAY(void *) kwr_list;

/* Every kwr_map_tileset is the start of one of these. */
typedef struct kwr_tileset_entry {
    kwr_map_tileset data;
    int alignment; /* Of tile objects: 0 is unspecified, then row by row from the top left. */
    bool keeps_aspect;
    bool broken; /* Its faults were reported, so its missing tiles need not be. */
    int32_t offset_x, offset_y;
    uint32_t id_limit; /* Above every id. */
} kwr_tileset_entry;

/* Every kwr_map_tile is the start of one of these. */
typedef struct kwr_tile_entry {
    kwr_map_tile data;
    kwr_properties own_properties; /* Without those of its class. */
} kwr_tile_entry;

typedef struct kwr_tile_image kwr_tile_image;

struct kwr_loader {
    kwr_engine *engine;
    kwr_map_asset *map;
    const char *path; /* Of the file being read. */
    bool checking;    /* Log every error, in place of stopping at the first. */
    bool stopped;
    bool logged_already; /* The error at hand is from a world's map, which has logged it. */
    uint32_t error_count;
    kwr_status status; /* Of the first error, which `message` describes. */
    char message[KWR_MESSAGE_SIZE];

    kwr_arena scratch;
    kwr_arena *nodes;      /* Where new nodes go: with the map if they are from its own file. */
    kwr_table texts;       /* By hash: short ones, which are stored once. */
    kwr_table mentioned;   /* By hash: warnings that are given once, and files. */
    kwr_table templates;   /* By hash of the path. */
    kwr_table object_ids;  /* By kwr_mix of the id. */
    kwr_table types;       /* The project's classes and enums, by hash of the name. */
    kwr_table own_members; /* What a property of a class sets itself, by kwr_mix of its address. */
    kwr_table tile_images; /* See image.c. */
    kwr_tile_image *last_tile_image;
    const char *project;  /* Its path; "" if there is none, and NULL until it was looked for. */
    uint32_t file_depth;  /* Of files within files. */
    uint32_t world_depth; /* Of worlds within worlds, which are refused once loaded. */
    uint32_t value_depth; /* Of properties within properties. */
    uint64_t inherited;   /* How many properties were handed down so far. */
    const char *open_files[KWR_MAP_MAX_DEPTH];
    struct kwr_cell_reader *cell_reader;
    uint64_t cell_count, chunk_count;
    kwr_list layers, objects, tilesets, files;
    kwr_list layer_nodes, object_nodes; /* What each of those was made from. */
    uint32_t numbered_tilesets;         /* The first so many, in order of first number. */
};

/* Messages start with the file, and with the place of `where` unless that is NULL. */
void kwr_load_fail(kwr_loader *loader, const kwr_node *where, kwr_status status, const char *format,
                   ...) KWR_PRINTF(4, 5);
#define kwr_load_error(loader, where, ...) kwr_load_fail(loader, where, KWR_ERR_FORMAT, __VA_ARGS__)
void kwr_load_too_deep(kwr_loader *loader, const kwr_node *where, const char *what);
void kwr_load_warn(kwr_loader *loader, const kwr_node *where, const char *format, ...)
    KWR_PRINTF(3, 4);
/* Warns, once for each file and name, that something unknown is skipped. */
void kwr_load_skip(kwr_loader *loader, const kwr_node *where, const char *what, const char *name);
void kwr_load_skip_unknown_fields(kwr_loader *loader, const kwr_node *node);
/* Reports the engine's message unless `status` is KWR_OK, and gives whether it is. With no `where`
 * the message must name its own file. */
bool kwr_load_try(kwr_loader *loader, const kwr_node *where, kwr_status status);
/* The same for whether memory was found. */
bool kwr_load_allocated(kwr_loader *loader, bool allocated);

/* These last as long as the map. Out of memory they give NULL, or "" for a text. */
void *kwr_load_alloc(kwr_loader *loader, size_t count, size_t size);
const char *kwr_load_text(kwr_loader *loader, const char *text);
void *kwr_load_keep(kwr_loader *loader, const kwr_list *list);
/* This lasts until the end of the load. */
void *kwr_load_scratch(kwr_loader *loader, size_t count, size_t size);

bool kwr_list_add(kwr_loader *loader, kwr_list *list, void *item);
/* Sorts by rising key, keeping the order of equal ones. */
void kwr_load_sort(kwr_loader *loader, void *items, uint32_t count, size_t size,
                   int64_t (*key_of)(const void *item));
/* For the tables above. */
uint64_t kwr_text_key(const char *text);
bool kwr_load_remember(kwr_loader *loader, kwr_table *table, uint64_t key, void *value);
/* Adds a path, which lasts, to the map's files. */
void kwr_load_note_file(kwr_loader *loader, const char *path);
void kwr_loader_free(kwr_loader *loader);

/* Readers. They give the root of loader->path, or NULL after an error. */

/* Makes `path` the file being read. If it cannot be opened, that is reported at `from`. */
kwr_node *kwr_read_tree(kwr_loader *loader, const kwr_node *from, const char *path,
                        kwr_map_format *format);
/* "map", "tileset", "template" or whatever else it says it is. */
const char *kwr_tree_type(const kwr_node *root);
kwr_node *kwr_read_xml(kwr_loader *loader, kwr_file *file, const char *start, size_t length);
kwr_node *kwr_read_json(kwr_loader *loader, kwr_map_format *format);
/* Any JSON object, as it is. It takes `text` over. Texts under `bulk_key` last only for the load.
 */
kwr_node *kwr_tree_of_json(kwr_loader *loader, kwr_bytes text, const char *bulk_key);
/* cJSON takes 80 bytes for each number of an array. So this turns the one at hand from [1, 2] into
 * "1, 2", to be read as CSV, and passes over it. Every place in the text stays as it was. */
void kwr_quote_cells(char *text, kwr_json_scan *scan);
kwr_node *kwr_read_csv(kwr_loader *loader);
/* Turns a level into the tree of a Tiled map. */
kwr_node *kwr_convert_weltmeister(kwr_loader *loader, kwr_node *source);

/* Makes another file the one being read, until kwr_load_leave, if it holds that `type` of thing
 * (NULL for any). Otherwise it reports why not and gives NULL. */
kwr_node *kwr_load_enter(kwr_loader *loader, const kwr_node *from, const char *path,
                         const char *type);
void kwr_load_leave(kwr_loader *loader);

/* The rules. */

void kwr_build_map(kwr_loader *loader, kwr_node *root);
void kwr_build_world(kwr_loader *loader, kwr_node *root);
/* Loads one of a world's maps. */
bool kwr_load_member(kwr_loader *loader, const kwr_node *from, const char *path, kwr_map *out);
/* A level or a world of LDtk's; and the asset that both are made from, which the last of these
 * loads. */
void kwr_build_ldtk(kwr_loader *loader);
void kwr_build_ldtk_project(kwr_loader *loader);
const kwr_map_asset *kwr_load_project(kwr_loader *loader, const char *path);
/* Works out the map's `bounds` and `picture`. */
void kwr_measure_map(kwr_loader *loader, const kwr_node *root);

void kwr_build_tilesets(kwr_loader *loader, kwr_node *root);
/* For a template: one of the map's if it is the same file. NULL after an error. */
const kwr_tileset_entry *kwr_borrow_tileset(kwr_loader *loader, kwr_node *node);
/* The tileset in whose range a number lies, or NULL. */
const kwr_tileset_entry *kwr_tileset_for(const kwr_loader *loader, uint32_t number);
/* For each tile that the map has. Gives whether it exists, or else its absence needs no warning.
 * `tileset` may be NULL. */
bool kwr_use_tile(kwr_loader *loader, const kwr_tileset_entry *tileset, uint32_t id);
kwr_fixed kwr_build_probability(kwr_loader *loader, const kwr_node *node);
void kwr_build_wang_sets(kwr_loader *loader, kwr_node *node, kwr_map_tileset *tileset);
/* The "image" of a layer. None if it has none. */
kwr_image kwr_build_image(kwr_loader *loader, kwr_node *node, const char **path);
/* That of a tile, or with KWR_NO_TILE of a whole tileset. None if it has none that can be read. */
kwr_image kwr_note_tile_image(kwr_loader *loader, kwr_node *node, kwr_tileset_entry *tileset,
                              uint32_t tile, kwr_rect *size);
/* False if the tile's image cannot be read, which it reports. */
bool kwr_use_tile_image(kwr_loader *loader, const kwr_tileset_entry *tileset, uint32_t tile);
void kwr_warn_of_unused_images(kwr_loader *loader);

/* `layer` is NULL for a collision shape. NULL when out of memory. */
kwr_map_object *kwr_build_object(kwr_loader *loader, kwr_node *node, const kwr_map_layer *layer);

/* A tile's collision shapes, from its "objectgroup". `grid` is its tileset's. */
void kwr_build_shapes(kwr_loader *loader, kwr_node *group, const kwr_node *grid,
                      kwr_tileset tileset, kwr_map_tile *tile);

/* Those that the node sets itself. */
kwr_properties kwr_build_properties(kwr_loader *loader, kwr_node *node);
/* From an array of {name, type, value}. */
kwr_properties kwr_build_members(kwr_loader *loader, kwr_node *first);
kwr_properties kwr_merge_properties(kwr_loader *loader, kwr_properties below, kwr_properties above);
/* The node's class, and its properties over those of that class. */
kwr_properties kwr_build_class(kwr_loader *loader, kwr_node *node, const char **class_name);

/* The class of an object or a tile, which Tiled has called both "type" and "class". */
const char *kwr_build_type(kwr_loader *loader, kwr_node *node);

/* A class or an enum, in the form that a Tiled project has. */
void kwr_add_project_type(kwr_loader *loader, kwr_node *node);
kwr_properties kwr_class_defaults(kwr_loader *loader, const char *class_name);
/* Gives a property that is of an enum both its names and its number. */
void kwr_name_enum_value(kwr_loader *loader, kwr_property *property);

#endif

/* LDtk's projects, as the trees of Tiled maps.
 *
 * A project can hold a whole game in one file, so it is read in two stages. The project itself is
 * an asset with the definitions and a list of levels, each with where its layers are in the file. A
 * level, or a world, is another asset that loads that one, and a level then parses only its own
 * part. The project's nodes are read and never changed, and its texts are copied to be kept. */
#ifndef KWR_FORMATS_LDTK_H
#define KWR_FORMATS_LDTK_H

#include "formats/map/cells/cells.h"

#define KWR_LDTK_MAX_PIXELS (1 << 24) /* For a level's sides and anything's place in it. */
#define KWR_LDTK_MAX_UID (1 << 26)

/* A part of the project's file. */
typedef struct kwr_ldtk_span {
    size_t start, size;
    kwr_text_place place;
} kwr_ldtk_span;

typedef struct kwr_ldtk_level {
    const kwr_node *node;
    const char *name, *iid;
    const char *path; /* Of it as a map: "world.ldtk#Cave". */
    const char *file; /* That holds its layers, if the project does not. */
    kwr_ldtk_span layers;
    kwr_rect box; /* In its world. */
    const struct kwr_ldtk_world *world;
} kwr_ldtk_level;

typedef struct kwr_ldtk_world {
    const char *name, *iid, *path;
    const kwr_ldtk_level *levels;
    uint32_t level_count;
    const char *sides; /* In a linear layout, where the level before and the next lie: "we". */
} kwr_ldtk_world;

typedef struct kwr_ldtk_tileset {
    const kwr_node *node;
    const char *name;
    const char *image; /* "" if it has none. */
    int32_t uid, grid, padding, spacing, columns, rows;
    uint32_t first_number; /* The same in every level. */
} kwr_ldtk_tileset;

/* Things in order of a hash of their key, to be found by kwr_ldtk_find. */
typedef struct kwr_ldtk_index {
    struct kwr_ldtk_entry *entries;
    uint32_t count;
} kwr_ldtk_index;

typedef struct kwr_ldtk_project {
    kwr_node root; /* First, so that this can be a map's `source`. */
    const char *path;
    const kwr_ldtk_world *worlds;
    const kwr_ldtk_level *levels; /* Of all worlds. */
    const kwr_ldtk_tileset *tilesets;
    uint32_t world_count, level_count, tileset_count;
    uint32_t next_number; /* Past the tiles of all its tilesets. */
    int32_t grid;
    kwr_ldtk_index levels_by_iid, tilesets_by_uid, layers_by_uid; /* The last gives nodes. */
} kwr_ldtk_project;

/* The key is a uid, or kwr_text_key of an iid. NULL if there is none. */
const void *kwr_ldtk_find(kwr_ldtk_index index, uint64_t key);

/* A level's layers: the first of them, front to back. `fields` gets those of the level. */
kwr_node *kwr_ldtk_read_layers(kwr_loader *loader, const kwr_ldtk_level *level,
                               const kwr_node **fields);

/* One level or world on its way to a tree. */
typedef struct kwr_ldtk_writer {
    kwr_loader *loader;
    const kwr_ldtk_project *project;
    const kwr_ldtk_level *level; /* NULL for a world. */
    kwr_node *layers, *tilesets;
    kwr_table sheets; /* By uid: the project's tilesets that the level uses. */
    uint32_t next_number, next_spare_number;
    uint64_t pixels_drawn;
} kwr_ldtk_writer;

void kwr_ldtk_build_level(kwr_ldtk_writer *w);

/* A lasting copy of a text, which may be the project's. */
const char *kwr_ldtk_text(kwr_ldtk_writer *w, const kwr_node *node, const char *key);
/* One of the two numbers of an array such as "px". */
double kwr_ldtk_pair(kwr_loader *loader, const kwr_node *node, const char *key, int index,
                     double fallback);

/* An entity's id as an object. */
uint32_t kwr_ldtk_object_id(const char *iid);

/* Properties: fields.c. They go first in the list `to`, and of two with one name the later counts.
 */

/* Gives its value, for the caller to fill in. With no `type`, that goes by the value. */
kwr_node *kwr_ldtk_add_property(kwr_ldtk_writer *w, kwr_node *to, const char *name,
                                const char *type, kwr_node_type value_type);
void kwr_ldtk_add_text(kwr_ldtk_writer *w, kwr_node *to, const char *name, const char *text);
void kwr_ldtk_add_number(kwr_ldtk_writer *w, kwr_node *to, const char *name, double number);
void kwr_ldtk_add_flag(kwr_ldtk_writer *w, kwr_node *to, const char *name, bool flag);
/* Points count cells of `grid` pixels, from `origin`. */
void kwr_ldtk_add_fields(kwr_ldtk_writer *w, kwr_node *to, const kwr_node *first, int32_t grid,
                         kwr_place origin);
void kwr_ldtk_add_entity(kwr_ldtk_writer *w, kwr_node *objects, const kwr_node *entity,
                         int32_t grid, kwr_place origin);
void kwr_ldtk_add_enums(kwr_ldtk_writer *w);
/* Fills a list with the levels that touch one. */
void kwr_ldtk_list_neighbors(kwr_ldtk_writer *w, kwr_node *list, const kwr_ldtk_level *level);

/* Tilesets: tilesets.c. */

/* One of the project's, with its image. */
typedef struct kwr_ldtk_sheet {
    const kwr_ldtk_tileset *tileset;
    kwr_image image;
    struct kwr_ldtk_note **notes; /* For each tile, its tags and data. NULL if none has any. */
} kwr_ldtk_sheet;

/* Adds it to the level, on first use. NULL if it has no pixels. */
const kwr_ldtk_sheet *kwr_ldtk_use_sheet(kwr_ldtk_writer *w, const kwr_node *from, int32_t uid);
/* Makes a tileset and adds it to the level. Gives its list of tiles. */
kwr_node *kwr_ldtk_add_tileset(kwr_ldtk_writer *w, const char *name, const kwr_tileset_desc *desc,
                               uint32_t first_number);
/* Gives tile `id` in that list the tags and data of one of the sheet's, if that has any. */
bool kwr_ldtk_describe_tile(kwr_ldtk_writer *w, kwr_node *tiles, uint32_t id,
                            const kwr_ldtk_sheet *sheet, uint32_t of);
/* One with a tile for each value of an IntGrid. Gives its first number. */
uint32_t kwr_ldtk_add_values(kwr_ldtk_writer *w, const kwr_node *layer_definition, bool colored);

/* Tiles to cells: bake.c. */

typedef struct kwr_ldtk_tile {
    int32_t x, y; /* In the layer. */
    kwr_rect source;
    uint32_t id; /* In its tileset, or KWR_NO_TILE if `source` is none of those. */
    kwr_cell flips;
    uint8_t alpha;
} kwr_ldtk_tile;

typedef struct kwr_ldtk_tiles {
    kwr_ldtk_tile *items; /* Back to front. */
    uint32_t count;
    kwr_image image;
    uint32_t first_number;       /* Of the tileset that the ids count in. */
    const kwr_ldtk_sheet *sheet; /* May be NULL. */
    int32_t cell_width, cell_height;
    kwr_rect clip;
    double opacity;
    bool stretches; /* Its cells may be drawn at another size. */
} kwr_ldtk_tiles;

/* Gives a tile layer's node its cells, its size and its opacity. NULL after an error. */
kwr_cell_data *kwr_ldtk_bake(kwr_ldtk_writer *w, kwr_node *layer, const kwr_ldtk_tiles *tiles);

#endif

/* The layout of the C that `kawara export-c` writes. Programs need only the calls of import.h
 * and map.h. These structs are not part of the API: any version may change them.
 *
 * tools/kawara/export/types.c lists every field. */
#ifndef KAWARA_EXPORTED_H
#define KAWARA_EXPORTED_H

#include "atlas.h"
#include "import.h"
#include "layout.h"
#include "map.h"

/* The start of all but a map, in every version. Empty for an image that is part of something else.
 */
typedef struct kwr_exported_head {
    const char *version, *name;
} kwr_exported_head;

struct kwr_exported_image {
    kwr_exported_head head;
    const uint8_t *indices; /* With `colors`, or else `pixels`. */
    const kwr_colors *colors;
    const uint32_t *pixels;
    uint32_t pixel_count, color_count;
    int32_t width, height;
};

typedef struct kwr_exported_tileset {
    kwr_tileset_desc desc;
    const kwr_animation_desc *animations;
    uint32_t animation_count;
} kwr_exported_tileset;

/* What a slice is, from one frame on. A slice's keys follow each other, and the first has its name
 * and data. */
typedef struct kwr_slice_key {
    kwr_slice_desc slice;
    uint32_t first_tile, last_tile;
    bool starts_slice;
} kwr_slice_key;

typedef struct kwr_pivot {
    kwr_vec origin;
    bool given;
} kwr_pivot;

/* In these two and in a map's parts, importing makes objects in the order of the fields. That
 * settles the ids that the constants hold. */
struct kwr_exported_atlas {
    kwr_exported_head head;
    const kwr_exported_image *images;
    kwr_exported_tileset tileset;
    const kwr_slice_key *keys;
    const kwr_pivot *pivots; /* One for each tile, or NULL. */
    uint32_t image_count, key_count;
};

struct kwr_exported_font {
    kwr_exported_head head;
    kwr_exported_image image;
    kwr_tileset_desc tileset;
    kwr_font_desc desc;
};

struct kwr_exported_sound {
    kwr_exported_head head;
    kwr_sound_desc desc;
};

/* Every kwr_map_layer is the start of one of these. */
typedef struct kwr_layer_entry {
    kwr_map_layer data;
    kwr_layer_desc look;
    kwr_tile_layer_desc grid;
    kwr_id cells;                        /* A grid. */
    const kwr_map_tileset *only_tileset; /* Weltmeister: cells count from 1 in this one. */
    bool sorted_by_stored_y;             /* Where that is not the order on screen. */
    bool scales_with_parallax;           /* LDtk: its cells are as large as its scroll factor. */
} kwr_layer_entry;

/* Every kwr_map_object is the start of one of these. */
typedef struct kwr_object_entry {
    kwr_map_object data;
    kwr_point shift;   /* Of a tile object: its tileset's offset, stretched with it. */
    kwr_point picture; /* Of a tile object: the size that it is drawn at, centred in its box. */
} kwr_object_entry;

/* One asset. */
typedef struct kwr_exported_part {
    const char *name;
    kwr_map_data map;
    const kwr_map_object *const *objects_by_id;
    const kwr_exported_image *images;
    const kwr_exported_tileset *tilesets;
    const kwr_cells *grids;
    uint32_t image_count, tileset_count, grid_count;
} kwr_exported_part;

struct kwr_exported_map {
    const char *version;            /* First in every version. */
    const kwr_exported_part *parts; /* The members of a world, if any, and then the map. */
    uint32_t part_count;
};

#endif

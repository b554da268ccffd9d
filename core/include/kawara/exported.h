/* The layout of the C that `kawara export-c` writes. Programs need only the import calls of the
 * other headers. These structs are not part of the API: any version may change them. */
#ifndef KAWARA_EXPORTED_H
#define KAWARA_EXPORTED_H

#include "layout.h"
#include "map.h"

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

#endif

/* The cells of tile layers, which go from any encoding straight into a grid and never into the
 * tree. One layer is read at a time: open it, then begin, fill and end each of its areas. */
#ifndef KWR_FORMATS_MAP_CELLS_H
#define KWR_FORMATS_MAP_CELLS_H

#include "formats/map/tree/loader.h"

/* Where a layer first uses a tile number. */
typedef struct kwr_sighting {
    struct kwr_sighting *next;
    uint32_t number;
    kwr_place place;
} kwr_sighting;

/* A layer's "data". */
struct kwr_cell_data {
    kwr_id grid;
    kwr_rect used;
    bool packed;             /* It was base64, and is saved that way. */
    kwr_sighting *sightings; /* Only while loading. */
    bool unchecked;          /* It has no tileset to check them against. */
    const kwr_map_layer *layer;
    /* What Tiled cannot say. */
    int32_t cell_width, cell_height; /* Zero takes the map's. */
    /* The one tileset in which its cells count from 1: by its place from 1, or by its first number.
     */
    uint32_t tileset, tileset_number;
    bool collision, repeat, scales_with_parallax;
};

/* Takes the encoding from the layer's fields, and replaces its "data". NULL after an error, which
 * makes the calls below do nothing. */
kwr_cell_data *kwr_cell_data_open(kwr_loader *loader, kwr_node *layer);
/* `chunk` is NULL for the whole layer, whose size is the map's unless it has one. */
void kwr_cell_data_begin(kwr_loader *loader, const kwr_node *map, const kwr_node *chunk);
/* The next cell, or the next piece of CSV or base64. */
void kwr_cell_data_put(kwr_loader *loader, kwr_cell cell);
void kwr_cell_data_feed(kwr_loader *loader, const char *text, size_t length);
/* Unless it is `partial`, the area must have had all of its cells, or none. */
void kwr_cell_data_end(kwr_loader *loader, bool partial);

/* Fails the load if that many are past the limit for a map. */
void kwr_check_cell_total(kwr_loader *loader, double cells);

void kwr_cell_reader_free(kwr_loader *loader);

#endif

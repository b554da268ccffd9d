#ifndef KWR_LOGIC_TERRAIN_TERRAIN_H
#define KWR_LOGIC_TERRAIN_TERRAIN_H

#include "logic/terrain/brush.h"
#include "scene/tiles/tile_layer.h"

typedef struct kwr_terrain_object kwr_terrain_object;

typedef struct kwr_join {
    kwr_id id;
    const kwr_terrain_object *terrain; /* NULL once it or its layer is gone. */
} kwr_join;

struct kwr_terrain_object {
    kwr_object object;
    kwr_id layer_id, tileset, file;
    kwr_rule_set set;
    char *wang_set, *color, *erased_color;
    uint32_t first_tile;
    kwr_cell erased;
    uint64_t seed;
    bool joins_border;
    KWR_ARRAY(kwr_join) joins;

    /* These, and the pointers in `joins`, are good from kwr_terrain_prepare to the end of a call.
     */
    kwr_tile_layer *layer;
    kwr_lattice lattice;
    kwr_brush brush;
    uint64_t brush_source; /* A hash of the stamps of what it was made from, or zero. */
};

extern const kwr_kind kwr_terrain_kind;

/* Looks up what it and those it joins refer to, and follows any reload of their files. */
kwr_status kwr_terrain_prepare(kwr_engine *engine, kwr_terrain_object *terrain);
/* Finds and prepares. */
kwr_status kwr_terrain_find(kwr_engine *engine, kwr_terrain terrain, kwr_terrain_object **out);

static inline kwr_cell kwr_terrain_cell(const kwr_terrain_object *terrain, kwr_place place) {
    return kwr_tile_layer_cell(terrain->layer, place.column, place.row);
}

/* Whether a cell is the terrain's own. */
bool kwr_terrain_owns(const kwr_terrain_object *terrain, kwr_place place);
/* Whether it counts as such on account of a join, or of the border. */
bool kwr_terrain_borrows(const kwr_terrain_object *terrain, kwr_place place);
/* The neighbours for which either holds. */
unsigned kwr_terrain_around(const kwr_terrain_object *terrain, kwr_place place);

/* The random number that picks a cell's variant. */
static inline uint64_t kwr_terrain_lot(const kwr_terrain_object *terrain, kwr_place place) {
    return kwr_mix(kwr_mix(terrain->seed + 1) + kwr_chunk_key(place.column, place.row));
}

#endif

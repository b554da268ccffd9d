/* A stroke is one call's changes to cells, on any layers, all taken back if any of it fails. */
#ifndef KWR_LOGIC_TERRAIN_STROKE_H
#define KWR_LOGIC_TERRAIN_STROKE_H

#include "logic/terrain/terrain.h"

typedef enum kwr_action {
    KWR_ACTION_PAINT,
    KWR_ACTION_ERASE,
    KWR_ACTION_REFRESH,
    KWR_ACTION_FOLLOW /* Suit the changes that another terrain made in the area. */
} kwr_action;

typedef struct kwr_backup {
    kwr_tile_layer *layer;
    kwr_chunk *chunk;
    kwr_cell cells[KWR_CHUNK_CELLS];
} kwr_backup;

typedef struct kwr_stroke {
    kwr_engine *engine;
    uint64_t first_stamp; /* Chunks with a higher one have a backup. */
    KWR_ARRAY(kwr_backup) backups;
    kwr_rect changed;
} kwr_stroke;

static inline kwr_stroke kwr_stroke_begin(kwr_engine *engine) {
    return (kwr_stroke){.engine = engine, .first_stamp = engine->stamp};
}

/* The place is in the layer. */
kwr_status kwr_stroke_put(kwr_stroke *stroke, kwr_tile_layer *layer, kwr_place place,
                          kwr_cell cell);
/* Keeps the changes if the status, which it returns, is KWR_OK. */
kwr_status kwr_stroke_end(kwr_stroke *stroke, kwr_status status);

/* An area with so many rings of neighbours, within the terrain's layer. */
static inline kwr_rect kwr_terrain_reach(const kwr_terrain_object *terrain, kwr_rect area,
                                         int32_t rings) {
    int32_t more = rings * (1 + terrain->lattice.staggered);
    area = (kwr_rect){area.x - more, area.y - more, area.width + 2 * more, area.height + 2 * more};
    return kwr_rect_intersect(area, kwr_tile_layer_area(terrain->layer));
}

/* The next place in an area, row by row. Start from kwr_before. */
static inline bool kwr_next_place(kwr_rect area, kwr_place *place) {
    if (++place->column == area.x + area.width) *place = (kwr_place){area.x, place->row + 1};
    return area.width > 0 && place->row < area.y + area.height;
}

static inline kwr_place kwr_before(kwr_rect area) { return (kwr_place){area.x - 1, area.y}; }

/* For terrains with Wang colours. */
kwr_status kwr_wang_apply(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_rect area,
                          kwr_action action);
bool kwr_wang_covers(const kwr_brush *brush, unsigned neighborhood);
bool kwr_wang_misfits(const kwr_terrain_object *terrain, kwr_place place);

#endif

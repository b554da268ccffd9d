/* The inside of a map. core/formats/map fills it in. */
#ifndef KWR_SCENE_MAP_H
#define KWR_SCENE_MAP_H

#include "base/arena.h"
#include "base/engine.h"

#include <kawara/exported.h>

typedef struct kwr_map_asset {
    kwr_object object;
    kwr_map_data data;
    kwr_tile_layer_desc grid;
    const kwr_map_object *const *objects_by_id;
    kwr_arena arena;         /* Holds all that `data` points to. */
    struct kwr_node *source; /* All that the file said, for saving. */
} kwr_map_asset;

extern const kwr_kind kwr_map_kind;

/* `tileset` may be NULL. */
const kwr_map_tile *kwr_map_tileset_tile(const kwr_map_tileset *tileset, uint32_t tile);
/* Whether it has that name, or that path through its groups. */
bool kwr_map_layer_named(const kwr_map_layer *layer, const char *name);

/* value * factor / divisor, rounded towards zero and kept within KWR_COORD_MAX. */
kwr_coord kwr_coord_ratio(kwr_coord value, int32_t factor, int32_t divisor);
/* Works out `position` and `bounds` from the other fields. */
void kwr_map_object_locate(kwr_object_entry *entry);
/* What draws a layer's tile object. */
kwr_sprite_desc kwr_map_object_sprite(const kwr_map_object *object);
bool kwr_map_object_contains(const kwr_map_object *object, kwr_point point);
/* Takes points from the top left of a tile to the world, as a layer would draw `cell` there. */
kwr_status kwr_tiles_place_points(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                  kwr_cell cell, kwr_point *points, uint32_t count);
/* The smallest box around both. */
kwr_box kwr_box_unite(kwr_box a, kwr_box b);

#endif

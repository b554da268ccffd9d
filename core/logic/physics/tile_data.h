/* Shapes from what a map says of its tiles: a property, or Tiled's collision objects. */
#ifndef KWR_LOGIC_PHYSICS_TILE_DATA_H
#define KWR_LOGIC_PHYSICS_TILE_DATA_H

#include "logic/physics/collision_map.h"

/* False if the map says nothing. `cell`, which holds that tile, is the one at `place`. */
bool kwr_tile_data_shape(const kwr_collision_map *map, kwr_tileset tileset, uint32_t tile,
                         kwr_cell cell, kwr_place place, kwr_solid *out);

/* Fails if a tile's property makes no sense, or if no tile has the one that was asked for. */
kwr_status kwr_tile_data_check(kwr_engine *engine, const kwr_tile_layer *layer,
                               const kwr_physics_desc *desc);

#endif

/* Walls from what a map says: the property that marks them, its objects, and the shapes that were
 * drawn on its tiles. */
#ifndef KWR_LOGIC_WALLS_MAP_DATA_H
#define KWR_LOGIC_WALLS_MAP_DATA_H

#include "logic/walls/collision_map.h"

/* False if the map says nothing of the tile. */
bool kwr_tile_solid(const kwr_collision_map *map, const kwr_map_tile *tile, kwr_solid *out);
/* The drawn shapes of the tile in a cell, from the top left of the cell's box. */
kwr_status kwr_outline_add_tile(const kwr_collision_map *map, kwr_cell cell, kwr_outline_set *set);
/* Finds how far the shapes of a layer's tiles reach out of their cells, and warns of bad ones. */
kwr_status kwr_measure_tile_shapes(kwr_collision_map *map);
/* In the map's pixels. Warns of those that cannot be walls. */
kwr_status kwr_outline_add_objects(const kwr_collision_map *map, const kwr_map_layer *layer,
                                   kwr_outline_set *set);

enum { KWR_CURVE_MAX_STEPS = 256, KWR_CURVE_MAX_POINTS = 4 * (KWR_CURVE_MAX_STEPS + 1) };

/* As kwr_map_object_outline, but a curve is nowhere over 1/16 of a pixel from the true one. */
kwr_status kwr_figure_of_object(kwr_engine *engine, const kwr_map_object *object, kwr_figure *out);

/* Whether any tile of the layer's tilesets has shapes, or the usual property. */
bool kwr_tiles_are_marked(const kwr_engine *engine, const kwr_tile_layer *layer);
/* Fails unless the layer can give walls, and its property is there and makes sense. */
kwr_status kwr_walls_check_layer(kwr_engine *engine, const kwr_walls_desc *desc);

#endif

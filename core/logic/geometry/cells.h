/* The cells of any orientation as polygons. Points are from the layer's offset. */
#ifndef KWR_LOGIC_GEOMETRY_CELLS_H
#define KWR_LOGIC_GEOMETRY_CELLS_H

#include "logic/geometry/box.h"
#include "scene/tiles/geometry.h"

/* Where the side that faces a direction of the lattice starts, going clockwise. All eight go round
 * the cell, some of them twice at one corner. */
kwr_point kwr_cell_corner(const kwr_tile_layer_desc *shape, kwr_place place, int direction);
/* Columns and rows that hold every cell under an area, and some beside it. */
kwr_rect kwr_cells_under(const kwr_tile_layer_desc *shape, kwr_corners area);
/* The box around some cells. */
kwr_corners kwr_cells_box(const kwr_tile_layer_desc *shape, kwr_rect cells);

#endif

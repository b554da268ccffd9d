/* A dynamic layer to paint on. */
#ifndef TESTS_TERRAIN_CANVAS_H
#define TESTS_TERRAIN_CANVAS_H

#include "tests/support/check.h"

enum { SIDE = 12, CELLS = SIDE * SIDE };

/* Its tileset has 256 tiles, from number 1. */
kwr_layer new_canvas(kwr_orientation orientation);
kwr_layer add_canvas(kwr_layer beside);
kwr_status try_terrain(kwr_layer layer, kwr_terrain_desc desc, kwr_terrain *out);
kwr_terrain new_terrain(kwr_layer layer, kwr_terrain_desc desc);

kwr_cell cell_at(kwr_layer layer, int column, int row);
uint64_t hash_of(kwr_layer layer);
void paint(kwr_terrain terrain, int column, int row);
void erase(kwr_terrain terrain, int column, int row);
/* Paints 5, 5 and those of its neighbours, on an orthogonal layer that was empty. */
void paint_neighborhood(kwr_layer layer, kwr_terrain terrain, unsigned neighborhood);
uint32_t count_uncovered(kwr_terrain terrain);
uint32_t count_misfits(kwr_terrain terrain);

/* Paints random cells with the terrains, one for each cell, in several orders, from the same start.
 * With `detours` it also paints more and erases those again. All must give one map. */
void check_any_order(kwr_layer layer, const kwr_terrain *terrains, int count, bool detours);

extern const int ACROSS[8], DOWN[8]; /* Clockwise from north. */

#endif

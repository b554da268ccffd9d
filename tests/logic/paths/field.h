/* A scene with one dynamic layer, for paths to run on. */
#ifndef TESTS_PATHS_FIELD_H
#define TESTS_PATHS_FIELD_H

#include "tests/support/check.h"

typedef struct field {
    kwr_scene scene;
    kwr_layer layer;
} field;

enum { SHAPE_COUNT = 11 };
/* Every orientation and way of staggering, with cells of 16x12. */
kwr_tile_layer_desc shape_number(int number, int columns, int rows);
field new_field(kwr_tile_layer_desc grid);
/* Rows of one length, with a space between them. '#' is tile 1, a digit that tile, '.' empty. */
field draw_field(const char *picture);
kwr_cell cell_at(field on, int column, int row);

/* A map with tile properties and with obstacles in layer "things". */
kwr_map load_test_map(void);

static inline double in_pixels(int64_t fixed) { return (double)fixed / KWR_ONE; }
static inline kwr_point point_at(double x, double y) {
    return (kwr_point){(kwr_coord)(x * KWR_ONE), (kwr_coord)(y * KWR_ONE)};
}

#endif

#ifndef TESTS_SCENE_RIG_H
#define TESTS_SCENE_RIG_H

#include "tests/support/check.h"

/* In the suite's engine: a scene, and a tileset of eight 8x8 tiles, each of its own colour. */
extern kwr_scene scene;
extern kwr_tileset tileset;
void open_scene(void);
#define SCENE_SUITE(name) TestSuite(name, .init = open_scene, .fini = close_engine)

static inline kwr_color color_of_tile(uint32_t id) { return 0xff102030 + id * 0x181008; }

/* A dynamic layer with a row for each word of `picture`, whose digits are its cells' numbers. */
kwr_layer layer_of(const char *picture);
/* Fails unless the layer's top left cells are as in such a picture. */
void check_cells(kwr_layer layer, const char *picture);

kwr_camera camera_of(int width, int height);
void step(int count);

#define POINT(x, y) ((kwr_point){(kwr_coord)((x)*KWR_ONE), (kwr_coord)((y)*KWR_ONE)})

#endif

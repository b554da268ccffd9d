/* Small scenes with filters and lines, by hand or from a seed. */
#ifndef TESTS_SPRITES_RANDOM_EFFECTS_H
#define TESTS_SPRITES_RANDOM_EFFECTS_H

#include "tests/render/sprites/picture.h"

kwr_filter_desc of_type(kwr_filter_type type);
kwr_filter add_filter(kwr_id owner, kwr_filter_desc desc);
kwr_layer add_image(crowd made, kwr_image image, int x, int y);
kwr_layer add_dot(crowd made, int x, int y, kwr_color color);

kwr_filter_desc random_filter(kwr_random *random, kwr_image image, kwr_layer mask);
void add_random_lines(kwr_layer layer, kwr_random *random, bool affine);
/* Gives a small layer to move. */
kwr_layer make_random_effects(crowd made, kwr_random *random);
void push_to_limits(crowd made, kwr_layer layer, kwr_random *random);

#endif

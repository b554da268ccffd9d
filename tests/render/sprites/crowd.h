/* Sprite layers full of seeded random members. */
#ifndef TESTS_SPRITES_CROWD_H
#define TESTS_SPRITES_CROWD_H

#include "scene/members/sprite_layer.h"

#include "tests/support/check.h"

enum { CROWD_TILES = 6 };

typedef struct crowd {
    kwr_scene scene;
    kwr_camera camera;
    kwr_layer layer;
    kwr_tileset tileset; /* Tiles of several sizes, and the animation "walk". */
} crowd;

crowd make_crowd(kwr_engine *in);

int64_t between(kwr_random *random, int64_t low, int64_t high);
/* Within `spread` pixels of the origin, with every kind of field and motion now and then. */
kwr_member_desc random_member(kwr_random *random, int64_t spread);
void add_random_members(kwr_engine *in, kwr_layer layer, kwr_random *random, uint32_t count,
                        int64_t spread);
bool same_member(const kwr_member_desc *a, const kwr_member_desc *b);

#endif

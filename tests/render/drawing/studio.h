/* A small screen on one scene, and random scenes with lights, styled sprites, clips and canvases.
 */
#ifndef TESTS_DRAWING_STUDIO_H
#define TESTS_DRAWING_STUDIO_H

#include "tests/support/check.h"

enum { STUDIO_WIDTH = 101, STUDIO_HEIGHT = 75 }; /* Neither is a whole number of blocks. */

typedef struct photo {
    uint32_t at[STUDIO_HEIGHT][STUDIO_WIDTH];
} photo;

typedef struct studio {
    kwr_scene scene;
    kwr_camera camera;
    kwr_layer batch;
    kwr_image image;     /* 32x32 of noise: see art_at. */
    kwr_tileset tileset; /* Its 16x16 quarters. */

    /* Only in a random scene. */
    kwr_layer ground, walls, lighting;
    kwr_image canvas;
    kwr_tileset canvas_tiles;
    kwr_light lights[5];
    kwr_text text;
} studio;

/* In the suite's engine. */
studio open_studio(kwr_color background);
/* Straight ARGB. The top quarters are opaque, the bottom left has holes, and the last is soft. */
kwr_color art_at(int x, int y);

/* Premultiplied ARGB. */
void take_photo(photo *out);

studio open_random_studio(kwr_random *random);
void change_studio(studio *in, kwr_random *random);

#define EACH_PIXEL(x, y) \
    for (int y = 0; y < STUDIO_HEIGHT; y++) \
        for (int x = 0; x < STUDIO_WIDTH; x++)

#define AT(x, y) ((kwr_point){(kwr_coord)((x)*KWR_ONE), (kwr_coord)((y)*KWR_ONE)})

/* Changes `desc`, the descriptor of a layer, camera, scene, light, sprite or text. */
#define EDIT(kind, DEFAULTS, handle, ...) \
    do { \
        kwr_##kind##_desc desc = DEFAULTS; \
        OK(kwr_##kind##_get(engine, handle, &desc)); \
        __VA_ARGS__; \
        OK(kwr_##kind##_set(engine, handle, &desc)); \
    } while (0)
#define EDIT_LAYER(layer_, ...) EDIT(layer, KWR_LAYER_DESC, layer_, __VA_ARGS__)
#define EDIT_CAMERA(camera_, ...) EDIT(camera, KWR_CAMERA_DESC, camera_, __VA_ARGS__)
#define EDIT_LIGHT(light_, ...) EDIT(light, KWR_LIGHT_DESC, light_, __VA_ARGS__)

#endif

/* Small frames, and an image of noise to draw in them. */
#ifndef TESTS_SPRITES_PICTURE_H
#define TESTS_SPRITES_PICTURE_H

#include "tests/render/sprites/crowd.h"

enum { WIDTH = 96, HEIGHT = 64 };

typedef struct picture {
    uint32_t at[HEIGHT][WIDTH];
} picture;

/* All in premultiplied ARGB. */
void render_picture(picture *out);
/* The same in rectangles of random sizes, each with a buffer of its own. */
void render_in_pieces(picture *out, kwr_random *random);
/* No channel may be off by more than `levels`. */
void check_picture(const picture *got, const picture *wanted, int levels, const char *name,
                   int number);

/* Premultiplied: clear, soft and opaque pixels. */
uint32_t noise_at(int x, int y);
kwr_image noise_image(int width, int height);

void set_view(kwr_camera camera, int x, int y, kwr_fixed zoom, kwr_angle rotation);

/* Changes the descriptor `desc` of a layer. */
#define CHANGE_LAYER(layer, ...) \
    do { \
        kwr_layer_desc desc = KWR_LAYER_DESC; \
        OK(kwr_layer_get(engine, layer, &desc)); \
        __VA_ARGS__; \
        OK(kwr_layer_set(engine, layer, &desc)); \
    } while (0)

#endif

#include "tests/render/sprites/picture.h"

#include <stdlib.h>

void render_picture(picture *out) {
    OK(kwr_render(engine, &(kwr_target){out, WIDTH * 4, KWR_ARGB8888, {0, 0, WIDTH, HEIGHT}}));
}

void render_in_pieces(picture *out, kwr_random *random) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = KWR_ARGB8888;
    frame.area = (kwr_rect){0, 0, WIDTH, HEIGHT};
    frame.workers = 2;
    OK(kwr_prepare(engine, &frame));
    long allocations = allocations_made(engine);
    for (kwr_rect piece = {0}; piece.y < HEIGHT; piece.y += piece.height) {
        piece.height = kwr_min(between(random, 1, 24), HEIGHT - piece.y);
        for (piece.x = 0; piece.x < WIDTH; piece.x += piece.width) {
            piece.width = kwr_min(between(random, 1, WIDTH), WIDTH - piece.x);
            uint32_t *pixels = calloc(piece.width * piece.height, 4);
            OK(kwr_draw(engine, &(kwr_target){pixels, piece.width * 4, KWR_ARGB8888, piece}, NULL,
                        piece.x % 2));
            for (int y = 0; y < piece.height; y++)
                memcpy(&out->at[piece.y + y][piece.x], pixels + y * piece.width, piece.width * 4);
            free(pixels);
        }
    }
    CHECK_EQ(allocations_made(engine), allocations);
}

void check_picture(const picture *got, const picture *wanted, int levels, const char *name,
                   int number) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int shift = 0; shift < 32; shift += 8)
                CHECK_THAT(abs((int)(got->at[y][x] >> shift & 255) -
                               (int)(wanted->at[y][x] >> shift & 255)) <= levels,
                           "%s %d: pixel (%d, %d) is %08x, not %08x", name, number, x, y,
                           got->at[y][x], wanted->at[y][x]);
}

uint32_t noise_at(int x, int y) {
    uint32_t bits = (uint32_t)kwr_mix(1 + x + 1000 * y), kind = (x / 5 + y / 3) % 4;
    return kind == 0 ? 0 : kwr_premultiply(bits | (kind == 1 ? 0x80000000 : 0xff000000));
}

kwr_image noise_image(int width, int height) {
    uint32_t *pixels = calloc(width * height, 4);
    for (int i = 0; i < width * height; i++) pixels[i] = noise_at(i % width, i / width);
    kwr_image image;
    kwr_image_desc desc = {sizeof desc, KWR_IMAGE_PREMULTIPLIED, width, height, .pixels = pixels};
    OK(kwr_image_create(engine, &desc, &image));
    free(pixels);
    return image;
}

void set_view(kwr_camera camera, int x, int y, kwr_fixed zoom, kwr_angle rotation) {
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    OK(kwr_camera_get(engine, camera, &desc));
    desc.scroll = (kwr_point){KWR_PIXELS(x), KWR_PIXELS(y)};
    desc.zoom = zoom;
    desc.rotation = rotation;
    OK(kwr_camera_set(engine, camera, &desc));
}

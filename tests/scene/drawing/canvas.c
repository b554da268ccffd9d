#include "canvas.h"

kwr_layer canvas;
uint32_t screen[SIDE][SIDE];

void open_canvas(void) {
    open_engine();
    kwr_scene scene;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, SIDE, SIDE};
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_camera_create(engine, scene, &view, &(kwr_camera){0}));
    OK(kwr_batch_layer_create(engine, scene, NULL, &canvas));
}

void develop(void) {
    OK(kwr_render(engine, &(kwr_target){screen, sizeof *screen, KWR_ARGB8888, {0, 0, SIDE, SIDE}}));
    OK(kwr_batch_clear(engine, canvas));
}

typedef struct pixels {
    int width, height;
    uint32_t at[SIDE][SIDE];
} pixels;

static pixels parse(const char *picture) {
    pixels parsed = {.width = strcspn(picture, "/"), .height = 1};
    for (int x = 0; *picture; picture++, x++) {
        if (*picture == '/') parsed.height++, x = -1;
        else if (*picture != '.')
            parsed.at[parsed.height - 1][x] = *picture == '#' ? 0xffffffff : 0xff000000 | *picture;
    }
    return parsed;
}

kwr_image image_of(const char *picture) {
    pixels parsed = parse(picture);
    kwr_image_desc desc = KWR_IMAGE_DESC;
    desc.width = parsed.width, desc.height = parsed.height;
    desc.pixels = parsed.at, desc.pitch = sizeof parsed.at[0];
    kwr_image image;
    OK(kwr_image_create(engine, &desc, &image));
    return image;
}

void serve_picture(const char *path, const char *picture) {
    static uint8_t files[4][54 + SIDE * SIDE * 3];
    static int count;
    pixels parsed = parse(picture);
    uint8_t *file = files[count++ % 4];
    file[0] = 'B', file[1] = 'M', file[10] = 54, file[14] = 40, file[26] = 1, file[28] = 24;
    file[18] = parsed.width, file[22] = parsed.height;
    int pitch = (3 * parsed.width + 3) / 4 * 4;
    for (int y = 0; y < parsed.height; y++)
        for (int x = 0; x < 3 * parsed.width; x++)
            file[54 + (parsed.height - 1 - y) * pitch + x] = parsed.at[y][x / 3] >> x % 3 * 8;
    serve(path, file, 54 + pitch * parsed.height);
}

void check_picture(const char *file, int line, const char *picture) {
    pixels wanted = parse(picture);
    develop();
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (screen[y][x] != wanted.at[y][x])
                fail_test(file, line, "%d, %d is %08x, not %08x", x, y, screen[y][x],
                          wanted.at[y][x]);
}

#include "game/screen.h"

#include <kawara/camera.h>
#include <kawara/shapes.h>
#include <kawara/text.h>

kwr_status kwr_screen_create(kwr_engine *engine, int32_t width, int32_t height, kwr_layer *out) {
    kwr_scene_desc front = KWR_SCENE_DESC;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    front.z = INT32_MAX;
    view.viewport = (kwr_rect){0, 0, width, height};
    kwr_scene scene;
    kwr_camera camera;
    KWR_TRY(kwr_scene_create(engine, &front, &scene));
    KWR_TRY(kwr_camera_create(engine, scene, &view, &camera));
    return kwr_batch_layer_create(engine, scene, NULL, out);
}

kwr_status kwr_arrow_create(kwr_engine *engine, kwr_tileset *out) {
    enum { WIDTH = 8, HEIGHT = 11 };
    static const char drawing[] = "#       "
                                  "##      "
                                  "#.#     "
                                  "#..#    "
                                  "#...#   "
                                  "#....#  "
                                  "#.....# "
                                  "#...####"
                                  "#.#..#  "
                                  "## #.#  "
                                  "    ##  ";
    static const kwr_color colors[] = {0, 0xff101018, 0xffffffff};
    uint8_t pixels[WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = drawing[i] == '#' ? 1 : drawing[i] == '.' ? 2 : 0;
    kwr_image_desc image = {.size = sizeof image,
                            .format = KWR_IMAGE_INDEXED,
                            .width = WIDTH,
                            .height = HEIGHT,
                            .pixels = pixels,
                            .colors = colors,
                            .color_count = KWR_COUNT(colors)};
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    KWR_TRY(kwr_image_create(engine, &image, &tileset.image));
    return kwr_tileset_create(engine, &tileset, out);
}

kwr_status kwr_screen_notice(kwr_engine *engine, kwr_layer screen, int32_t width, int32_t height,
                             const char *text, kwr_notice_place place) {
    const int32_t scale = kwr_screen_scale(width, height), margin = 3 * scale;
    kwr_text_desc words = KWR_TEXT_DESC;
    words.scale = scale * KWR_ONE;
    words.width = kwr_max(width - 2 * margin, 1) * KWR_ONE;
    kwr_box box;
    KWR_TRY(kwr_text_measure(engine, text, &words, &box));
    kwr_rect panel = {0, 0, width, height};
    if (place != KWR_NOTICE_WHOLE) {
        panel.width = (int32_t)kwr_min64(box.width / KWR_ONE + 2 * margin, width);
        panel.height = (int32_t)kwr_min64(box.height / KWR_ONE + 2 * margin, height);
        panel.y = place == KWR_NOTICE_BOTTOM ? height - panel.height : 0;
    }
    words.position = (kwr_point){KWR_PIXELS(margin), KWR_PIXELS(panel.y + margin)};
    kwr_shape_desc ground = KWR_SHAPE_DESC;
    ground.color = place == KWR_NOTICE_WHOLE ? 0xff401824 : 0xd0101018;
    KWR_TRY(kwr_batch_rectangle(
        engine, screen,
        (kwr_box){0, KWR_PIXELS(panel.y), KWR_PIXELS(panel.width), KWR_PIXELS(panel.height)},
        &ground));
    return kwr_batch_text(engine, screen, text, &words);
}

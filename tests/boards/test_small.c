/* What a board needs of the engine, as far as this machine can show it. The rest is `make
 * bare-metal`.
 */
#include "tests/support/check.h"

ENGINE_SUITE(small);

enum { WIDTH = 333, HEIGHT = 400 };

static kwr_layer new_layer(void) {
    kwr_scene scene;
    kwr_layer layer;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, WIDTH, HEIGHT};
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_camera_create(engine, scene, &camera, &(kwr_camera){0}));
    OK(kwr_batch_layer_create(engine, scene, NULL, &layer));
    return layer;
}

Test(small, the_built_in_font_takes_little_memory) {
    kwr_box box;
    size_t before = kwr_memory_used(engine);
    OK(kwr_text_measure(engine, "Ж", &(kwr_text_desc)KWR_TEXT_DESC, &box));
    CHECK(box.width > 0 && kwr_memory_used(engine) - before < 2000);
}

/* Every character up to the end of Cyrillic, at a scale that shows any change to a tile's box. */
Test(small, the_built_in_font_has_the_pixels_that_its_letters_had) {
    static char text[2 * 0x460];
    static uint32_t pixels[HEIGHT][WIDTH];
    char *at = text;
    for (int code = '!'; code < 0x460; code++) {
        if (code >= 0x80) *at++ = (char)(0xc0 | code >> 6);
        *at++ = (char)(code < 0x80 ? code : 0x80 | (code & 63));
    }

    kwr_text_desc desc = KWR_TEXT_DESC;
    desc.scale = KWR_FIXED(1.25), desc.width = WIDTH * KWR_ONE;
    OK(kwr_batch_text(engine, new_layer(), text, &desc));
    OK(kwr_render(engine,
                  &(kwr_target){pixels, sizeof pixels[0], KWR_ARGB8888, {0, 0, WIDTH, HEIGHT}}));
    CHECK_EQ(kwr_hash(pixels, sizeof pixels, 0) >> 32, 0xd6ff86be);
}

static void draw(uint16_t pixels[HEIGHT][WIDTH], kwr_format format, bool overlay, kwr_rect only) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = format, frame.area = (kwr_rect){0, 0, WIDTH, HEIGHT};
    frame.overlay = overlay, frame.background = 0xff2050c0;
    OK(kwr_prepare(engine, &frame));
    OK(kwr_draw(engine, &(kwr_target){pixels, sizeof pixels[0], format, frame.area}, &only, 0));
}

/* Rows start at odd and even pixels, and the text is blended with what the target holds. */
Test(small, swapped_pixels_are_rgb565_with_the_bytes_exchanged) {
    static uint16_t plain[HEIGHT][WIDTH], swapped[HEIGHT][WIDTH];
    kwr_text_desc desc = KWR_TEXT_DESC;
    desc.color = 0x90ff8020, desc.scale = 3 * KWR_ONE;
    OK(kwr_batch_text(engine, new_layer(), "Wide MW", &desc));

    for (int trial = 0; trial < 24; trial++) {
        kwr_random random = {trial};
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            uint16_t pixel = plain[i / WIDTH][i % WIDTH] = (uint16_t)kwr_random_next(&random);
            swapped[i / WIDTH][i % WIDTH] = __builtin_bswap16(pixel);
        }
        kwr_rect only = {trial % 3, 1, trial < 12 ? 1 + trial / 2 : 90 + trial / 2, 40};
        draw(plain, KWR_RGB565, trial % 2, only);
        draw(swapped, KWR_RGB565_SWAPPED, trial % 2, only);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            CHECK_THAT(swapped[i / WIDTH][i % WIDTH] ==
                           __builtin_bswap16(plain[i / WIDTH][i % WIDTH]),
                       "trial %d, pixel %d", trial, i);
    }

    kwr_target other = {plain, sizeof plain[0], KWR_RGB565, {0, 0, WIDTH, HEIGHT}};
    CHECK_EQ(kwr_draw(engine, &other, NULL, 0), KWR_ERR_ARGUMENT);
}

Test(small, a_swapped_target_is_saved_in_its_true_colours) {
    uint16_t red = 0x00f8;
    kwr_image image;
    kwr_image_desc desc = KWR_IMAGE_DESC;
    OK(kwr_png_write_target(engine, BUILD_DIR "/swapped.png",
                            &(kwr_target){&red, 2, KWR_RGB565_SWAPPED, {0, 0, 1, 1}}));
    OK(kwr_image_load(engine, BUILD_DIR "/swapped.png", NULL, &image));
    OK(kwr_image_get(engine, image, &desc));
    CHECK_EQ(desc.colors[0], 0xffff0000);
}

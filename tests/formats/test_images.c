#include "formats/art/image.h"
#include "samples.h"

#include <stdlib.h>

SAMPLE_SUITE(images);
SCRATCH_SUITE(png_writing);

static kwr_color color_at(const kwr_picture *picture, int index) {
    return picture->color_count ? picture->colors[((uint8_t *)picture->pixels)[index]]
                                : ((kwr_color *)picture->pixels)[index];
}

static void check_sample(const char *path) {
    kwr_picture picture;
    OK(kwr_picture_load(engine, path, &picture));
    CHECK(picture.width == 13 && picture.height == 9);
    const uint8_t *wanted = (uint8_t *)contents_of(text_of("%s.raw", path)).data;
    int slack = kwr_path_ends_with(path, ".jpg") ? 3 : 0; /* JPEG leaves rounding to the decoder. */
    for (int i = 0; i < 13 * 9; i++, wanted += 4)
        for (int channel = wanted[3] ? 0 : 3; channel < 4; channel++) {
            int got = color_at(&picture, i) >> (channel == 3 ? 24 : 16 - 8 * channel) & 255;
            CHECK_THAT(abs(got - wanted[channel]) <= slack, "%s: pixel %d, channel %d: %d, not %d",
                       path, i, channel, got, wanted[channel]);
        }
    kwr_free(engine, picture.pixels);
}

Test(images, every_kind_of_png_and_the_other_formats_decode) {
    kwr_listing listing;
    OK(kwr_folder_list(engine, "images", &listing));
    CHECK_EQ(listing.count, 2 * (52 + 9));
    for (uint32_t i = 0; i < listing.count; i += 2)
        check_sample(text_of("images/%s", listing.items[i].name));
    kwr_listing_free(engine, &listing);
}

Test(images, an_indexed_png_keeps_its_order_and_a_key_makes_another_asset) {
    kwr_image plain, again, keyed;
    kwr_image_desc desc = KWR_IMAGE_DESC;
    OK(kwr_image_load(engine, "order.png", NULL, &plain));
    OK(kwr_image_load(engine, "images\\..\\./order.png", NULL, &again));
    OK(kwr_image_load(engine, "order.png", &(kwr_rgb){0xff00ff}, &keyed));
    CHECK(plain.id == again.id && plain.id != keyed.id);
    OK(kwr_image_get(engine, plain, &desc));
    CHECK(!memcmp(desc.pixels, "\2\0\1", 3));
    CHECK_EQ(desc.colors[1], 0xffff00ff);
    OK(kwr_image_get(engine, keyed, &desc));
    CHECK(!memcmp(desc.colors, (kwr_color[]){0, 0, 0xff616263}, 12));

    saved_state state = save_state(engine);
    kwr_engine *other = new_engine(NULL);
    OK_IN(other, kwr_files_set_root(other, SAMPLES));
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    OK_IN(other, kwr_image_get(other, keyed, &desc));
    CHECK_EQ(desc.colors[0], 0);
    free_engine(other);
    free(state.bytes);
}

Test(images, a_file_cut_off_within_its_pixels_is_refused) {
    static const char *const names[] = {"type6-8bit.png", "type3-2bit-adam7.png", "rgb.bmp",
                                        "plain.gif", "baseline.jpg"};
    for (size_t i = 0; i < KWR_COUNT(names); i++) {
        OK(kwr_files_set(engine, NULL));
        OK(kwr_files_set_root(engine, SAMPLES));
        kwr_bytes file = contents_of(text_of("images/%s", names[i]));
        kwr_picture picture;
        for (size_t size = 0; size < file.size - 20; size++) {
            serve(names[i], file.data, size);
            FAILS(kwr_picture_load(engine, names[i], &picture), KWR_ERR_FORMAT, names[i]);
        }
    }
}

Test(images, bad_files_are_named_with_their_cause) {
    kwr_image image;
    FAILS(kwr_image_load(engine, "bad/wide.png", NULL, &image), KWR_ERR_LIMIT, "is 16385x1");
    FAILS(kwr_image_load(engine, "bad/hollow.png", NULL, &image), KWR_ERR_FORMAT, "cut off");
    FAILS(kwr_image_load(engine, "short.ogg", NULL, &image), KWR_ERR_FORMAT, "ogg: not a PNG");
    kwr_bytes file = contents_of("images/type6-8bit.png");
    file.data[file.size / 2] ^= 1;
    serve("a.png", file.data, file.size);
    FAILS(kwr_image_load(engine, "a.png", NULL, &image), KWR_ERR_FORMAT, "a.png: the PNG is dam");
}

static kwr_status load_two_images(void) {
    KWR_TRY(kwr_image_load(engine, "images/type6-16bit.png", NULL, &(kwr_image){0}));
    return kwr_image_load(engine, "images/rgb.bmp", NULL, &(kwr_image){0});
}

Test(images, running_out_of_memory_leaks_nothing) { check_running_out_of_memory(load_two_images); }

static void check_written(kwr_target target, const kwr_color wanted[4]) {
    kwr_picture picture;
    OK(kwr_png_write_target(engine, "out.png", &target));
    OK(kwr_picture_load(engine, "out.png", &picture));
    for (int i = 0; i < 4; i++) CHECK_EQ(color_at(&picture, i), wanted[i]);
    kwr_free(engine, picture.pixels);
}

Test(png_writing, each_format_keeps_its_colors) {
    uint32_t wide[] = {0x80402000, 0xff010203, 0, 0x33333333};
    uint16_t narrow[] = {0xf800, 0x07e0, 0x001f, 0x8410};
    check_written((kwr_target){wide, 8, KWR_ARGB8888, {0, 0, 2, 2}},
                  (kwr_color[]){0x80804000, 0xff010203, 0, 0x33ffffff});
    check_written((kwr_target){wide + 2, -8, KWR_XRGB8888, {5, 5, 2, 2}},
                  (kwr_color[]){0xff000000, 0xff333333, 0xff402000, 0xff010203});
    check_written((kwr_target){narrow, 4, KWR_RGB565, {0, 0, 2, 2}},
                  (kwr_color[]){0xffff0000, 0xff00ff00, 0xff0000ff, 0xff848284});
}

static kwr_status number_rows(void *last_row, kwr_engine *which, const kwr_target *band) {
    for (int y = 0; y < band->area.height; y++)
        *(uint32_t *)((char *)band->pixels + y * band->pitch) = band->area.y + y;
    return band->area.y > *(int *)last_row ? kwr_fail(which, KWR_ERR_LIMIT, "no more") : KWR_OK;
}

Test(png_writing, bands_join_up_and_a_failure_keeps_the_old_file) {
    kwr_rect area = {0, 7, 4096, 300};
    OK(kwr_png_write(engine, "out.png", KWR_XRGB8888, area, number_rows, &(int){1000}));
    FAILS(kwr_png_write(engine, "out.png", KWR_XRGB8888, area, number_rows, &(int){100}),
          KWR_ERR_LIMIT, "no more");
    kwr_picture picture;
    OK(kwr_picture_load(engine, "out.png", &picture));
    for (int y = 0; y < 300; y++) CHECK_EQ(color_at(&picture, y * 4096), 0xff000007 + y);
    kwr_free(engine, picture.pixels);
}

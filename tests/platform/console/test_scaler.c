#include "platform/console/scaler.h"
#include "tests/support/check.h"

#include <stdlib.h>

enum { UNTOUCHED = 0x5a, PADDING = 12 };

static uint32_t pixel_at(const void *pixels, ptrdiff_t pitch, int bytes, int x, int y) {
    uint32_t pixel = 0;
    memcpy(&pixel, (const uint8_t *)pixels + y * pitch + x * bytes, bytes);
    return pixel;
}

/* Turns the panel's pixel back, and takes the picture's pixel under its centre. */
static uint32_t expected_at(const kwr_scaler *scaler, int bytes, int x, int y) {
    int width = scaler->place.width, height = scaler->place.height;
    x -= scaler->place.x;
    y -= scaler->place.y;
    if (x < 0 || y < 0 || x >= width || y >= height)
        return 0x01010101U * UNTOUCHED >> (32 - 8 * bytes);
    for (int turn = 0; turn < scaler->panel.quarter_turns; turn++) {
        int old_x = x, old_width = width;
        x = y, y = old_width - 1 - old_x;
        width = height, height = old_width;
    }
    const kwr_target *picture = &scaler->picture;
    uint32_t pixel = pixel_at(picture->pixels, picture->pitch, bytes,
                              (int)((x + 0.5) * picture->area.width / width),
                              (int)((y + 0.5) * picture->area.height / height));
    if (scaler->panel.blue_first) pixel = __builtin_bswap32(pixel) >> 8;
    return bytes == 4 ? pixel | 0xff000000 : pixel;
}

static void check_scaling(const kwr_panel *panel, int width, int height, bool fit, bool kernels) {
    kwr_scaler scaler;
    CHECK(kwr_scaler_open(&scaler, panel, width, height, fit, kernels));
    int bytes = panel->format == KWR_RGB565 ? 2 : 4, pitch = panel->width * bytes + PADDING;
    for (int i = 0; i < width * height * bytes; i++)
        ((uint8_t *)scaler.picture.pixels)[i] = (uint8_t)kwr_mix(i);
    uint8_t *page = memset(malloc(pitch * panel->height), UNTOUCHED, pitch * panel->height);
    kwr_scaler_run(&scaler, page, pitch);
    for (int y = 0; y < panel->height; y++)
        for (int x = 0; x < pitch / bytes; x++)
            CHECK_THAT(pixel_at(page, pitch, bytes, x, y) == expected_at(&scaler, bytes, x, y),
                       "%dx%d on %dx%d, %d turns, %d bytes, fit %d, kernels %d: pixel %d, %d",
                       width, height, panel->width, panel->height, panel->quarter_turns, bytes, fit,
                       kernels, x, y);
    free(page);
    kwr_scaler_close(&scaler);
}

Test(scaler, shows_the_nearest_pixel_at_any_size_turn_and_depth_and_stays_in_its_place) {

    for (int trial = 0; trial < 1500; trial++) {
        int sizes[4];
        for (int i = 0; i < 4; i++) sizes[i] = 1 + kwr_mix(trial * 4 + i) % (i < 2 ? 90 : 45);
        kwr_panel panel = {sizes[0], sizes[1], trial % 3 ? KWR_XRGB8888 : KWR_RGB565,
                           trial % 3 == 2, trial % 4};
        check_scaling(&panel, sizes[2], sizes[3], trial % 5 < 3, true);
        check_scaling(&panel, sizes[2], sizes[3], trial % 5 < 3, false);
    }
}

static void check_place(kwr_panel panel, bool fit, kwr_rect wanted) {
    kwr_scaler scaler;
    CHECK(kwr_scaler_open(&scaler, &panel, 320, 240, fit, true));
    kwr_rect got = scaler.place;
    CHECK_THAT(memcmp(&got, &wanted, sizeof got) == 0, "on %dx%d: %dx%d at %d, %d", panel.width,
               panel.height, got.width, got.height, got.x, got.y);
    if (scaler.kernels && got.width * got.height >= 320 * 240) CHECK(scaler.plan);
    kwr_scaler_close(&scaler);
}

Test(scaler, centres_the_picture_on_real_panels_and_enlarges_with_the_kernels) {
    check_place((kwr_panel){640, 480, KWR_XRGB8888, false, 2}, false, (kwr_rect){0, 0, 640, 480});
    check_place((kwr_panel){752, 560, KWR_RGB565, false, 2}, false, (kwr_rect){56, 40, 640, 480});
    check_place((kwr_panel){752, 560, KWR_RGB565, false, 2}, true, (kwr_rect){3, 0, 746, 560});
    check_place((kwr_panel){320, 480, KWR_RGB565, false, 3}, false, (kwr_rect){40, 80, 240, 320});
    check_place((kwr_panel){320, 480, KWR_XRGB8888, true, 1}, true, (kwr_rect){0, 27, 320, 426});
    check_place((kwr_panel){240, 240, KWR_RGB565, false, 0}, false, (kwr_rect){0, 30, 240, 180});
}

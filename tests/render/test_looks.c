#include "render/looks.h"
#include "tests/support/check.h"

enum { SIDE = 64, IMAGES = 8, FRAMES = 200 };

static kwr_look *shown(kwr_looks *looks, kwr_image image) {
    kwr_look *look = kwr_look_find(looks, (kwr_look_name){.source = image.id});
    kwr_look_make_ready(looks, look);
    return look;
}

Test(looks, a_full_cache_makes_room_and_keeps_what_still_shows) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.cache_bytes = SIDE * SIDE * 4 * (IMAGES - 1);
    kwr_engine *own = new_engine(&desc);
    static const uint8_t pixels[SIDE * SIDE];
    kwr_image images[IMAGES];
    kwr_looks looks = {.engine = own, .generation = 1};
    for (kwr_color i = 0; i < IMAGES; i++) {
        kwr_image_desc image = {sizeof image,
                                KWR_IMAGE_INDEXED,
                                SIDE,
                                SIDE,
                                pixels,
                                .colors = &(kwr_color){0xff000000 | i},
                                .color_count = 1};
        OK_IN(own, kwr_image_create(own, &image, &images[i]));
        shown(&looks, images[i]);
    }
    const kwr_image first = images[0], last = images[IMAGES - 1];
    CHECK(shown(&looks, first)->colors && !shown(&looks, last)->colors);

    for (int frame = 0; frame < FRAMES; frame++) {
        kwr_looks_start_frame(&looks, false);
        CHECK(kwr_look_find(&looks, (kwr_look_name){.source = first.id})->ready);
        shown(&looks, last);
    }
    for (kwr_color i = IMAGES; i-- > IMAGES / 2;)
        CHECK_EQ(shown(&looks, images[i])->colors[0], 0xff000000 | i);
    kwr_looks_clear(&looks);
    CHECK_EQ(looks.bytes, 0);
    free_engine(own);
}

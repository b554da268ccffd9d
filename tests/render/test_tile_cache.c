#include "render/tile_cache.h"
#include "tests/support/check.h"

enum { SIDE = 64, IMAGES = 8, FRAMES = 200 };

static kwr_cached_tile *shown(kwr_tile_cache *cache, kwr_image image) {
    kwr_cached_tile *cached = kwr_tile_cache_find(cache, (kwr_tile_key){.source = image.id});
    kwr_make_tile_ready(cache, cached);
    return cached;
}

Test(cache, a_full_cache_makes_room_and_keeps_what_still_shows) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.cache_bytes = SIDE * SIDE * 4 * (IMAGES - 1);
    kwr_engine *own = new_engine(&desc);
    static const uint8_t pixels[SIDE * SIDE];
    kwr_image images[IMAGES];
    kwr_tile_cache cache = {.engine = own, .generation = 1};
    for (kwr_color i = 0; i < IMAGES; i++) {
        kwr_image_desc image = {sizeof image,
                                KWR_IMAGE_INDEXED,
                                SIDE,
                                SIDE,
                                pixels,
                                .colors = &(kwr_color){0xff000000 | i},
                                .color_count = 1};
        OK_IN(own, kwr_image_create(own, &image, &images[i]));
        shown(&cache, images[i]);
    }
    const kwr_image first = images[0], last = images[IMAGES - 1];
    CHECK(shown(&cache, first)->colors && !shown(&cache, last)->colors);

    for (int frame = 0; frame < FRAMES; frame++) {
        kwr_tile_cache_start_frame(&cache, false);
        CHECK(kwr_tile_cache_find(&cache, (kwr_tile_key){.source = first.id})->ready);
        shown(&cache, last);
    }
    for (kwr_color i = IMAGES; i-- > IMAGES / 2;)
        CHECK_EQ(shown(&cache, images[i])->colors[0], 0xff000000 | i);
    kwr_tile_cache_clear(&cache);
    CHECK_EQ(cache.bytes, 0);
    free_engine(own);
}

Test(cache, the_pixels_of_removed_art_go_long_before_it_is_full) {
    kwr_engine *own = new_engine(NULL);
    kwr_tile_cache cache = {.engine = own, .generation = 1};
    static const uint8_t pixels[SIDE * SIDE];
    kwr_image_desc desc = KWR_IMAGE_DESC;
    desc.format = KWR_IMAGE_INDEXED, desc.width = desc.height = SIDE, desc.pixels = pixels;
    desc.colors = &(kwr_color){0xff102030}, desc.color_count = 1;
    kwr_image lasting, passing;
    OK_IN(own, kwr_image_create(own, &desc, &lasting));
    shown(&cache, lasting);

    for (int frame = 0; frame < FRAMES; frame++) {
        kwr_tile_cache_start_frame(&cache, false);
        CHECK(kwr_tile_cache_find(&cache, (kwr_tile_key){.source = lasting.id})->ready);
        OK_IN(own, kwr_image_create(own, &desc, &passing));
        CHECK(shown(&cache, passing)->colors);
        OK_IN(own, kwr_remove(own, passing.id));
    }
    CHECK(cache.bytes < FRAMES * SIDE * SIDE * 4 / 8);
    kwr_tile_cache_clear(&cache);
    CHECK_EQ(cache.bytes, 0);
    free_engine(own);
}

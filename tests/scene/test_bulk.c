#include "rig.h"

SCENE_SUITE(bulk);

static uint32_t count_drawn(kwr_layer layer, kwr_point position, int copies) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = tileset;
    sprite.position = position;
    OK(kwr_batch_clear(engine, layer));
    for (int i = 0; i < copies; i++) OK(kwr_batch_add(engine, layer, &sprite, 1));

    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = (kwr_rect){0, 0, 32, 24};
    frame.hiding = false;
    kwr_frame_stats stats = KWR_FRAME_STATS;
    OK(kwr_prepare(engine, &frame));
    OK(kwr_frame_get_stats(engine, &stats));
    return stats.sprites;
}

Test(bulk, sprites_are_culled_exactly_where_their_last_pixel_leaves_the_view) {
    enum { COPIES = 20 };
    kwr_layer layer;
    OK(kwr_batch_layer_create(engine, scene, NULL, &layer));
    camera_of(32, 24);

    /* A position half way between two pixels goes to the later one. */
    const kwr_point just_in[] = {
        {KWR_FIXED(31.5) - 1, 0}, {0, KWR_FIXED(23.5) - 1}, POINT(-7.5, 0), POINT(0, -7.5)};
    const kwr_point just_out[] = {
        POINT(31.5, 0), POINT(0, 23.5), {KWR_FIXED(-7.5) - 1, 0}, {0, KWR_FIXED(-7.5) - 1}};
    for (int side = 0; side < 4; side++) {
        CHECK_EQ(count_drawn(layer, just_in[side], COPIES), COPIES);
        CHECK_EQ(count_drawn(layer, just_out[side], COPIES), 0);
    }
}

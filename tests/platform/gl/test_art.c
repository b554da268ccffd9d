/* Kinds of tileset that the random scenes lack. */
#include "tests/render/sprites/picture.h"

#include "tests/platform/gl/compare.h"

GL_SUITE(art);

static const uint32_t ids[] = {0, 3, 4, 90, 70000};

/* From two images, with gaps in its ids, and with trimmed, turned, moved and animated tiles. */
static kwr_tileset make_atlas(kwr_tile_fit fit) {
    static const kwr_animation_frame frames[] = {{70000, 100}, {3, 100}};
    static uint8_t indices[12][40];
    static kwr_color colors[256];
    for (int i = 0; i < 12 * 40; i++) indices[i / 40][i % 40] = i;
    for (int i = 1; i < 256; i++) colors[i] = 0xff000000 | kwr_mix(i);
    kwr_image_desc borrowed = {
        sizeof borrowed, KWR_IMAGE_INDEXED, 21, 12, indices, 40, colors, 256, true};
    kwr_image indexed, noise = noise_image(30, 30);
    OK(kwr_image_create(engine, &borrowed, &indexed));
    const kwr_tile_desc tiles[] = {
        {sizeof *tiles, ids[0], .image = noise, .source = {1, 2, 12, 12}},
        {sizeof *tiles, ids[1], .image = noise, .source = {9, 9, 5, 8}, 14, 11, 3, 2,
         .turned = true},
        {sizeof *tiles, ids[2], .image = indexed, .source = {3, 1, 9, 6}, 12, 12, 1, 5, -2, 3},
        {sizeof *tiles, ids[3], .image = indexed, .source = {10, 3, 7, 9}},
        {sizeof *tiles, ids[4], .image = indexed, .source = {5, 2, 15, 4}, .turned = true},
    };
    kwr_tileset_desc desc = {sizeof desc, fit, .tiles = tiles, .tile_count = KWR_COUNT(tiles)};
    kwr_tileset made;
    OK(kwr_tileset_create(engine, &desc, &made));
    OK(kwr_tileset_add_animation(
        engine, made, &(kwr_animation_desc){sizeof(kwr_animation_desc), 90, NULL, frames, 2}));
    return made;
}

Test(art, atlases_fitted_tiles_and_turned_hexagons_look_as_on_the_cpu) {
    for (uint64_t seed = 0; seed < 90; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        kwr_cell cells[12 * 12];
        for (size_t i = 0; i < KWR_COUNT(cells); i++)
            cells[i] = (1 + ids[between(&random, 0, 4)] + (i % 17 == 0)) | between(&random, 0, 15)
                                                                               << 28;
        kwr_tile_layer_desc desc = {sizeof desc,
                                    12,
                                    12,
                                    12,
                                    10,
                                    seed % 5,
                                    .hex_side = 4,
                                    .skew_x = 3,
                                    .tileset = make_atlas(seed % 3),
                                    .cells = cells};
        kwr_layer layer;
        OK(kwr_tile_layer_create(engine, made.scene, &desc, &layer));
        OK(kwr_layer_set_time(engine, layer, KWR_MILLISECONDS(seed * 30)));
        set_view(made.camera, 10, 5, seed % 4 ? KWR_ONE : KWR_ONE * 3 / 2, 0);
        if (seed % 7 == 0 && !desc.orientation)
            OK(kwr_lines_set_floor(engine, layer,
                                   &(kwr_floor_desc){sizeof(kwr_floor_desc),
                                                     WIDTH,
                                                     HEIGHT,
                                                     0,
                                                     {KWR_PIXELS(70), KWR_PIXELS(130)},
                                                     .altitude = 20 * KWR_ONE}));
        difference found = compare(engine, KWR_ARGB8888, WIDTH, HEIGHT);
        CHECK(found.drawn > 300);
        if (desc.orientation == KWR_HEXAGONAL) CHECK_ALIKE(found, "seed", seed);
        else CHECK_CLOSE(found, "seed", seed);
        OK(kwr_lines_clear(engine, layer));
        set_view(made.camera, 17, 9, KWR_ONE, 0);
        CHECK_ALIKE(compare(engine, KWR_ARGB8888, WIDTH, HEIGHT), "scrolled, seed", seed);
        if (seed % 3 == KWR_FIT_NONE) CHECK_EQ(kwr_gl_get_stats(headless.gl).uploaded_bytes, 0);
        OK(kwr_remove(engine, made.scene.id));
    }
}

Test(art, members_take_any_tile_of_an_atlas) {
    crowd made = make_crowd(engine);
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    kwr_member_desc member = KWR_MEMBER_DESC;
    kwr_layer layer;
    desc.tileset = make_atlas(KWR_FIT_NONE);
    OK(kwr_sprite_layer_create(engine, made.scene, &desc, &layer));
    for (int i = 0; i < 24; i++) {
        member.x.base = KWR_PIXELS(8 + i % 6 * 16);
        member.y.base = KWR_PIXELS(8 + i / 6 * 16);
        member.frame.base = ids[i % 6 % 5];
        /* The last of each row has moved on to an id that no tile has. */
        member.frame.amplitude = 4;
        member.frame.duration = i % 6 < 5 ? 0 : KWR_SECONDS(2);
        member.frame.delay = -KWR_MILLISECONDS(600);
        member.scale_x.base = i / 6 % 2 ? -KWR_ONE : KWR_ONE;
        member.scale_y.base = i / 12 ? -KWR_ONE / 2 : KWR_ONE;
        OK(kwr_members_add(engine, layer, &member, 1));
    }
    CHECK_EQUAL(compare(engine, KWR_ARGB8888, WIDTH, HEIGHT), "plain", 0);
    member.colors[1] = 0xffff0000;
    member.colors[2] = 0x8000ff00;
    for (int i = 0; i < 24; i++)
        OK(kwr_members_patch(engine, layer, i, &member, 1,
                             (kwr_member_mask){.fields = KWR_MEMBER_COLORS}));
    OK(kwr_layer_set_time(engine, layer, KWR_MILLISECONDS(150)));
    CHECK_CLOSE(compare(engine, KWR_ARGB8888, WIDTH, HEIGHT), "corners", 0);
}

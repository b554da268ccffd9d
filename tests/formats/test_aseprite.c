#include "samples.h"

#include <stdlib.h>

SAMPLE_SUITE(aseprite);

static kwr_image_desc image_at(const char *path) {
    kwr_image image;
    kwr_image_desc desc = KWR_IMAGE_DESC;
    OK(kwr_image_load(engine, text_of("aseprite/%s", path), NULL, &image));
    OK(kwr_image_get(engine, image, &desc));
    return desc;
}

/* These have few colours, so all are indexed. */
static int index_at(kwr_image_desc image, int x, int y) {
    return ((const uint8_t *)image.pixels)[y * image.pitch + x];
}

static kwr_color color_at(kwr_image_desc image, int x, int y) {
    return image.colors[index_at(image, x, y)];
}

/* R, G and B are those colours, "." is clear, and "/" ends a row. */
static const char *picture_of(kwr_image image, kwr_tile_desc tile) {
    static char text[200];
    kwr_image_desc desc = KWR_IMAGE_DESC;
    OK(kwr_image_get(engine, image, &desc));
    char *to = text;
    for (int y = -tile.trim_y; y < tile.height - tile.trim_y; y++, *to++ = '/')
        for (int x = -tile.trim_x; x < tile.width - tile.trim_x; x++) {
            bool kept = x >= 0 && y >= 0 && x < tile.source.width && y < tile.source.height;
            kwr_color color = kept ? color_at(desc, tile.source.x + x, tile.source.y + y) : 0;
            *to++ = color >> 24 == 0      ? '.'
                    : color == 0xffff0000 ? 'R'
                    : color == 0xff00ff00 ? 'G'
                    : color == 0xff0000ff ? 'B'
                                          : '?';
        }
    to[-1] = '\0';
    return text;
}

static const char *tile_of(kwr_tileset tileset, uint32_t id) {
    kwr_tile_desc tile = KWR_TILE_DESC;
    OK(kwr_tileset_tile(engine, tileset, id, &tile));
    return picture_of(tile.image, tile);
}

static kwr_tileset atlas_at(const char *name) {
    kwr_tileset atlas;
    OK(kwr_atlas_load(engine, text_of("aseprite/%s.aseprite", name), &atlas));
    return atlas;
}

static void check_frame(const char *name, int frame, const char *wanted) {
    const char *got = tile_of(atlas_at(name), frame);
    CHECK_THAT(!strcmp(got, wanted), "%s: frame %d of the atlas is %s", name, frame, got);
    kwr_image image;
    kwr_image_desc desc = KWR_IMAGE_DESC;
    OK(kwr_image_load(engine, text_of("aseprite/%s.aseprite#%d", name, frame), NULL, &image));
    OK(kwr_image_get(engine, image, &desc));
    got = picture_of(image, (kwr_tile_desc){.source = {0, 0, desc.width, desc.height},
                                            .width = desc.width,
                                            .height = desc.height});
    CHECK_THAT(!strcmp(got, wanted), "%s: image %d is %s", name, frame, got);
}

Test(aseprite, frames_have_their_visible_layers_links_and_z_order) {
    check_frame("hero", 0, ".RG./..../B...");
    check_frame("hero", 1, ".BG./..../....");
    check_frame("hero", 2, "..../...R/....");
    check_frame("hero", 3, "..../..../....");
    check_frame("tilemap", 0, "RG..GR...R/......RG.G");
}

Test(aseprite, an_indexed_file_keeps_its_palette) {
    check_frame("indexed", 0, "RR.");
    check_frame("indexed", 1, "..B");
    check_frame("background", 0, "BR");
    kwr_image_desc image = image_at("indexed.aseprite");
    CHECK(image.color_count == 4 && index_at(image, 0, 0) == 3 && index_at(image, 1, 0) == 1);

    kwr_tileset_desc atlas = KWR_TILESET_DESC;
    OK(kwr_tileset_get(engine, atlas_at("indexed"), &atlas));
    OK(kwr_image_get(engine, atlas.image, &image));
    CHECK(image.color_count == 4 && image.colors[0] == 0xff0000ff && image.colors[3] == 0xffff0000);
}

Test(aseprite, opacity_counts_for_layers_and_for_flattened_groups) {
    check_frame("mixed", 0, "R");
    CHECK_EQ(color_at(image_at("mixed.aseprite#1"), 0, 0), 0xff7f0080);
    CHECK_EQ(color_at(image_at("grey.aseprite"), 0, 0), 0x80404040);
    CHECK_EQ(color_at(image_at("group.aseprite"), 0, 0), 0x800000ff);
    CHECK_EQ(color_at(image_at("group-passed-through.aseprite"), 0, 0), 0xff0000ff);
}

/* 60, 150, 220 on 200, 100, 40, worked out from the W3C's formulas. */
Test(aseprite, every_blend_mode_follows_its_formula) {
    static const uint8_t wanted[19][3] = {
        {60, 150, 220},  {47, 59, 35},    {213, 191, 225}, {171, 118, 69}, {60, 100, 40},
        {200, 150, 220}, {255, 243, 255}, {21, 0, 6},      {94, 127, 196}, {177, 111, 84},
        {140, 50, 180},  {166, 132, 191}, {53, 143, 213},  {200, 100, 40}, {53, 143, 213},
        {207, 107, 47},  {255, 250, 255}, {140, 0, 0},     {255, 170, 46}};
    kwr_image_desc image = image_at("blends.aseprite");
    for (int mode = 0; mode < 19; mode++)
        for (int i = 0; i < 3; i++)
            CHECK_THAT(
                abs((int)(color_at(image, mode, 0) >> (16 - 8 * i) & 255) - wanted[mode][i]) <= 1,
                "mode %d gives %x", mode, color_at(image, mode, 0));
}

Test(aseprite, tags_become_animations_with_their_durations) {
    static const char *const wanted[] = {"walk 0:50 1:100", "sway 2:150 1:100 0:50 1:100",
                                         "fall 3:200 2:150 2:0"};
    for (uint32_t i = 0; i < 3; i++) {
        kwr_animation_desc got = KWR_ANIMATION_DESC;
        OK(kwr_tileset_animation_at(engine, atlas_at("hero"), i, &got));
        const char *text = got.name;
        for (uint32_t j = 0; j < got.frame_count; j++)
            text = text_of("%s %u:%u", text, got.frames[j].tile, got.frames[j].milliseconds);
        CHECK_THAT(!strcmp(text, wanted[i]), "%s", text);
    }
}

Test(aseprite, slices_change_from_frame_to_frame) {
    kwr_tileset hero = atlas_at("hero"), cut;
    kwr_slice_desc slice = KWR_SLICE_DESC;
    kwr_vec origin;
    OK(kwr_atlas_slice(engine, hero, 3, "body", &slice));
    CHECK(slice.bounds.x == 2 && slice.bounds.height == 2 && !strcmp(slice.data, "hurts"));
    FAILS(kwr_atlas_slice(engine, hero, 1, "body", &slice), KWR_ERR_MISSING, "no slice named");
    OK(kwr_atlas_slice_at(engine, hero, 1, 0, &slice));
    CHECK(!strcmp(slice.name, "panel") && slice.center.width == 2 && !slice.has_pivot);
    OK(kwr_atlas_pivot(engine, hero, 0, &origin));
    CHECK(origin.x == KWR_ONE / 2 && origin.y == KWR_ONE);
    FAILS(kwr_atlas_pivot(engine, hero, 1, &origin), KWR_ERR_MISSING, "no pivot");

    OK(kwr_atlas_cut(engine, hero, 0, "body", &cut));
    CHECK(!strcmp(tile_of(cut, 0), "RG/../.."));
    OK(kwr_atlas_cut(engine, hero, 1, "panel", &cut));
    CHECK(!strcmp(tile_of(cut, 1), "BG") && !strcmp(tile_of(cut, 7), ".."));
}

Test(aseprite, bad_files_are_named_with_their_cause) {
    kwr_tileset atlas;
    kwr_image image;
    FAILS(kwr_atlas_load(engine, "bad/endless.aseprite", &atlas), KWR_ERR_LIMIT, "2^29 pixels");
    FAILS(kwr_atlas_load(engine, "bad/hollow.aseprite", &atlas), KWR_ERR_FORMAT,
          "hollow.aseprite: the Aseprite file is damaged");
    FAILS(kwr_atlas_load(engine, "bad/unlinked.aseprite", &atlas), KWR_ERR_FORMAT,
          "in frame 0: a cel is linked");
    FAILS(kwr_image_load(engine, "aseprite/hero.aseprite#4", NULL, &image), KWR_ERR_FORMAT,
          "are 0 to 3");
    FAILS(kwr_image_load(engine, "aseprite/hero.aseprite#run", NULL, &image), KWR_ERR_FILE,
          "a frame's number");
    kwr_bytes file = contents_of("aseprite/hero.aseprite");
    for (size_t size = 6; size < file.size; size++) {
        serve("a", file.data, size);
        FAILS(kwr_atlas_load(engine, "a", &atlas), KWR_ERR_FORMAT,
              "a: the Aseprite file is cut off");
    }
}

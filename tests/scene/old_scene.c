#include "old_scene.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define MUST(call) \
    if ((call) != KWR_OK) return false

/* What 1.0 had of a descriptor, so that newer fields keep their defaults. */
#define OLD_SIZE(type, last) (offsetof(type, last) + 1)

typedef struct art {
    kwr_image image;
    kwr_tileset tileset;
    kwr_palette palette;
} art;

static bool make_art(kwr_engine *engine, art *out) {
    MUST(kwr_image_load(engine, "tiles.png", NULL, &out->image));
    MUST(kwr_palette_create(engine, (kwr_color[]){0xff123456, 0xff654321}, 2, &out->palette));
    kwr_tile_desc tile = {sizeof tile, 7, "seven", out->image, {1, 2, 3, 4}, 9, 8,
                          1,           2, 3,       4,          true};
    kwr_tileset_desc list = {sizeof list, .tiles = &tile, .tile_count = 1};
    MUST(kwr_tileset_create(engine, &list, &out->tileset));
    kwr_tileset_desc grid = {sizeof grid, KWR_FIT_ASPECT, out->image, 3, 4, 1, 2, 5, 6};
    MUST(kwr_tileset_create(engine, &grid, &out->tileset));
    kwr_animation_desc walk = {sizeof walk, KWR_NO_TILE, "walk",
                               (kwr_animation_frame[]){{0, 20}, {1, 20}}, 2};
    MUST(kwr_tileset_add_animation(engine, out->tileset, &walk));
    return true;
}

static bool make_tiles(kwr_engine *engine, kwr_scene scene, const art *with, kwr_layer *layer) {
    kwr_tile_layer_desc shape = {
        sizeof shape, 40,   30,           8, 6, KWR_HEXAGONAL, KWR_LEFT_UP, 5, 2, 3, 4, true,
        false,        true, with->tileset};
    MUST(kwr_tile_layer_create(engine, scene, &shape, layer));
    for (uint32_t i = 0; i < 500; i++)
        MUST(kwr_tiles_put(engine, *layer, (kwr_place){i * 7 % 40, i * 11 % 29},
                           (i * i % 90) | i << 28));
    kwr_style_desc style = {sizeof style, 0x102030, with->palette, 77, false};
    MUST(kwr_tiles_set_style(engine, *layer, &(kwr_rect){3, 4, 5, 6}, &style, KWR_STYLE_ALL));

    kwr_layer_desc look = {sizeof look,   3,        {4, 5},           {6, 7},     {8, 9}, {10, 11},
                           with->palette, 0xabcdef, KWR_BLEND_SCREEN, KWR_SORT_Y, 12,     13,
                           false,         true};
    look.size = OLD_SIZE(kwr_layer_desc, paused);
    MUST(kwr_layer_set(engine, *layer, &look));
    kwr_line_desc line = {sizeof line, 1, 2, 3, with->palette, 4, 5, false, {6, 7}, {8, 9}};
    MUST(kwr_lines_set(engine, *layer, 2, &line, 1));
    return true;
}

static bool make_sprites(kwr_engine *engine, kwr_layer layer, const art *with, kwr_sprite *last) {
    kwr_sprite_desc sprites[] = {KWR_SPRITE_DESC,
                                 {sizeof *sprites,
                                  1,
                                  with->tileset,
                                  {KWR_PIXELS(1 << 30), -3},
                                  {4, 5},
                                  {6, 7},
                                  {8, 9},
                                  {10, 11},
                                  with->palette,
                                  12,
                                  13,
                                  14,
                                  15,
                                  KWR_TINT_ADD,
                                  true,
                                  false,
                                  true,
                                  false},
                                 {sizeof *sprites, 2, with->tileset, {-16, 17}, .flip_y = true}};
    for (int i = 0; i < 3; i++) {
        sprites[i].size = OLD_SIZE(kwr_sprite_desc, visible);
        MUST(kwr_batch_add(engine, layer, &sprites[i], 1));
    }
    for (int i = 0; i < 3; i++) MUST(kwr_sprite_create(engine, layer, &sprites[i], last));
    MUST(kwr_sprite_play(engine, *last, "walk", KWR_PLAY_ONCE));
    return true;
}

static bool make_camera(kwr_engine *engine, kwr_scene scene, const art *with, kwr_sprite target) {
    kwr_camera camera;
    kwr_camera_desc view = {sizeof view, 1,  {2, 3, 40, 50}, {6, 7}, {8, 9, 0, 0}, 2 * KWR_ONE, 10,
                            11,          12, false,          true};
    MUST(kwr_camera_create(engine, scene, &view, &camera));
    MUST(kwr_camera_follow(
        engine, camera, &(kwr_follow_desc){sizeof(kwr_follow_desc), 5, target.id, {1, 2}, {3, 4}}));

    kwr_filter filter;
    kwr_filter_desc effect = {sizeof effect,
                              KWR_FILTER_MASK,
                              1,
                              2,
                              {3, 4, [19] = 5},
                              {{6, 7}, {8, 9}, {10, 11}},
                              3,
                              12,
                              13,
                              14,
                              15,
                              16,
                              17,
                              18,
                              19,
                              20,
                              21,
                              22,
                              KWR_WIPE_TOP,
                              {23, 24},
                              25,
                              26,
                              with->image,
                              {0},
                              {27, 28, 29, 30},
                              false,
                              true,
                              false,
                              true,
                              true,
                              false,
                              true};
    MUST(kwr_filter_create(engine, camera.id, &effect, &filter));
    return true;
}

bool make_old_scene(kwr_engine *engine) {
    art with;
    kwr_scene scene;
    kwr_layer layer;
    kwr_sprite sprite;
    kwr_map map;
    MUST(kwr_scene_create(engine, &(kwr_scene_desc){OLD_SIZE(kwr_scene_desc, paused), 4}, &scene));
    if (!make_art(engine, &with) || !make_tiles(engine, scene, &with, &layer) ||
        !make_sprites(engine, layer, &with, &sprite) || !make_camera(engine, scene, &with, sprite))
        return false;

    kwr_sprite_layer_desc members = {sizeof members, 99, with.tileset, 5};
    MUST(kwr_sprite_layer_create(engine, scene, &members, &layer));
    MUST(kwr_map_load(engine, "things.tmx", &map));
    MUST(kwr_scene_add_map(engine, scene, map, NULL));
    MUST(kwr_step(engine));
    return true;
}

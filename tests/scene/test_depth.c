/* A tree of stacked tiles hides a sprite behind its foot, and no part of one before it. */
#include "tests/support/check.h"

#include <stdio.h>

ENGINE_SUITE(depth);

static kwr_scene scene;
static kwr_layer trees;

/* One column: two trees that touch, and a bush. Tile 2 is a trunk, and tile 3 a crown. */
static void load(const char *sort, const char *trunk, const char *crown) {
    static const uint8_t dot[58] = {
        'B', 'M', 58, [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24};
    static char text[2048];
    static kwr_memory_file files[2] = {{"dot.bmp", dot, sizeof dot}};
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='1' height='7' tilewidth='1' tileheight='1'>"
             "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1' columns='0'>"
             "<tile id='0'><image source='dot.bmp'/></tile>"
             "<tile id='1'><image source='dot.bmp'/><properties>%s</properties></tile>"
             "<tile id='2'><image source='dot.bmp'/><properties>%s</properties></tile></tileset>"
             "<layer name='trees' width='1' height='7'>"
             "<properties><property name='sort' value='%s'/></properties>"
             "<data encoding='csv'>3,1,2,1,2,0,1</data></layer></map>",
             trunk, crown, sort);
    files[1] = (kwr_memory_file){"m.tmx", text, strlen(text)};
    OK(kwr_files_set_memory(engine, files, 2));

    kwr_map map;
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_map_load(engine, "m.tmx", &map));
    OK(kwr_scene_add_map(engine, scene, map, NULL));
    OK(kwr_scene_find_layer(engine, scene, "trees", &trees));
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, 1, 7};
    OK(kwr_camera_create(engine, scene, &view, &(kwr_camera){0}));
}

/* The rows in which a white sprite that covers them all shows, when it sorts at `y`. */
static const char *shown_at(double y) {
    static char rows[8];
    uint32_t pixels[7] = {0};
    kwr_sprite_desc hero = KWR_SPRITE_DESC;
    hero.extent = (kwr_vec){KWR_ONE, 7 * KWR_ONE};
    hero.depth = (kwr_fixed)(y * KWR_ONE);
    kwr_sprite sprite;
    OK(kwr_sprite_create(engine, trees, &hero, &sprite));
    OK(kwr_render(engine, &(kwr_target){pixels, sizeof *pixels, KWR_XRGB8888, {0, 0, 1, 7}}));
    OK(kwr_remove(engine, sprite.id));
    for (int row = 0; row < 7; row++) rows[row] = pixels[row] & 0xff ? '#' : '.';
    return rows;
}

#define FOOT(cells) "<property name='foot' type='int' value='" #cells "'/>"
#define SHOWS(y, rows) CHECK_THAT(!strcmp(shown_at(y), rows), "at %f: %s", y, shown_at(y))

Test(depth, a_stack_sorts_by_its_lowest_tile) {
    load("stacks", "", "");
    SHOWS(4.5, ".....#.");
    SHOWS(5.5, "######.");
}

Test(depth, a_foot_of_zero_ends_a_stack) {
    load("stacks", FOOT(0), "");
    SHOWS(2.5, ".....#.");
    SHOWS(4.5, "###..#.");
}

Test(depth, a_tile_may_say_how_far_down_its_foot_is) {
    load("y", "", FOOT(2));
    SHOWS(2.5, ".#...#.");
    SHOWS(3.5, "###..#.");
}

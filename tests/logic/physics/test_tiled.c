/* Collision maps from what an editor saved. */
#include "tests/logic/physics/rig.h"

#include <stdio.h>

ENGINE_SUITE(tiled);

static kwr_physics_desc rules;

static void load(const char *path, const char *text, const char *layer) {
    /* A bitmap of one pixel, which every tile shows. */
    static const uint8_t dot[58] = {
        'B', 'M', 58, [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24};
    static kwr_memory_file files[2] = {{"dot.bmp", dot, sizeof dot}};
    files[1] = (kwr_memory_file){path, text, strlen(text)};
    OK(kwr_files_set_memory(engine, files, 2));
    make_world(NULL, GRAVITY);
    kwr_map map;
    OK(kwr_map_load(engine, path, &map));
    OK(kwr_scene_add_map(engine, scene, map, NULL));
    OK(kwr_physics_get(engine, world, (rules.size = sizeof rules, &rules)));
    OK(kwr_scene_find_layer(engine, scene, layer, &rules.layer));
}

/* Two cells of 16 pixels: tile 0, of which `about` speaks, then the plain tile 1. */
static void load_tile(const char *about, kwr_cell flips) {
    static char text[2048];
    static int loads;
    static char path[32];
    snprintf(path, sizeof path, "%d.tmx", loads++);
    snprintf(
        text, sizeof text,
        "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='rock' tilewidth='16' tileheight='16' columns='0'>"
        "<tile id='0' width='16' height='16'><image source='dot.bmp'/>%s</tile>"
        "<tile id='1' width='16' height='16'><image source='dot.bmp'/></tile></tileset>"
        "<layer name='ground' width='2' height='1'><data encoding='csv'>%u,2</data></layer></map>",
        about, (unsigned)(1 | flips));
    load(path, text, "ground");
}

#define PROPERTY(name, type, value) \
    "<properties><property name='" name "' type='" type "' value='" value "'/></properties>"
#define SHAPES(objects) "<objectgroup>" objects "</objectgroup>"

enum { NOTHING = -1 };

/* Where a ray from above, or from below, meets something. */
static int surface(double x, bool from_above) {
    OK(kwr_physics_set(engine, world, &rules));
    kwr_ray_desc ray = KWR_RAY_DESC;
    ray.from = point(x, from_above ? -20 : 40);
    ray.to = point(x, from_above ? 40 : -20);
    kwr_ray_hit hit;
    OK(kwr_physics_cast_ray(engine, world, &ray, &hit));
    return hit.hit ? (int)round(real(hit.point.y)) : NOTHING;
}

static int top(double x) { return surface(x, true); }
static int bottom(double x) { return surface(x, false); }

Test(tiled, unmarked_tiles_are_solid_unless_a_property_is_named) {
    load_tile(PROPERTY("solid", "bool", "true"), 0);
    CHECK(top(8) == 0 && top(24) == 0);
    rules.property = "solid";
    CHECK(top(8) == 0 && top(24) == NOTHING);
    rules.property = "sold";
    FAILS(kwr_physics_set(engine, world, &rules), KWR_ERR_MISSING, "has a property 'sold'");
}

Test(tiled, tile_ids_can_be_impact_ids) {
    load_tile("", 0);
    rules.unmarked = KWR_UNMARKED_IMPACT;
    CHECK(top(4) == 0 && top(20) == 12);
}

Test(tiled, the_collision_property_gives_a_shape) {
    load_tile(PROPERTY("collision", "int", "24"), 0);
    CHECK_EQ(top(4), 4);
    load_tile(PROPERTY("collision", "string", "one_way"), 0);
    CHECK(top(4) == 0 && bottom(4) == NOTHING);
    load_tile(PROPERTY("collision", "bool", "false"), 0);
    CHECK(top(4) == NOTHING && top(20) == 0);
    load_tile(PROPERTY("collision", "string", "sticky"), 0);
    FAILS(kwr_physics_set(engine, world, &rules), KWR_ERR_FORMAT,
          "tile 0 of tileset 'rock': property 'collision' is 'sticky'");
}

Test(tiled, a_polygon_that_cuts_the_cell_is_a_slope_and_flips) {
    const char *ramp = SHAPES("<object x='0' y='16'><polygon points='0,0 16,-8 16,0'/></object>");
    load_tile(ramp, 0);
    CHECK(top(4) == 14 && bottom(4) == 16);
    load_tile(ramp, KWR_FLIP_X);
    CHECK_EQ(top(4), 10);
    load_tile(ramp, KWR_FLIP_Y);
    CHECK(top(4) == 0 && bottom(4) == 2);
    rules.tile_shapes = false;
    CHECK_EQ(bottom(4), 16);
}

Test(tiled, rectangles_are_exact_and_stop_bodies) {
    load_tile(SHAPES("<object x='0' y='10' width='16' height='6'/>"
                     "<object x='12' y='3' width='4' height='7'/>"),
              0);
    CHECK(top(4) == 10 && top(14) == 3);
    kwr_body body = add(body_at(0, -30));
    run(40);
    SET(body, acceleration.x, fixed(300));
    run(40);
    CHECK(get(body).position.x == fixed(4) && get(body).position.y == fixed(2));
    CHECK_EQ(get(body).blocked, KWR_SIDE_BOTTOM | KWR_SIDE_RIGHT);
}

Test(tiled, a_line_is_one_way_and_an_ellipse_is_round) {
    load_tile(SHAPES("<object x='16' y='5'><polyline points='0,0 -16,0'/></object>"), 0);
    CHECK(top(4) == 5 && bottom(4) == NOTHING);
    kwr_body body = add(body_at(2, -30));
    run(90);
    CHECK(get(body).standing && get(body).position.y == fixed(-3));
    load_tile(SHAPES("<object x='0' y='0' width='16' height='16'><ellipse/></object>"), 0);
    CHECK(top(8) == 0 && top(1) == 4 && bottom(8) == 16);
}

Test(tiled, a_weltmeister_collision_layer_holds_impact_ids) {
    load("level.js",
         "/*JSON[*/{\"entities\": [], \"layer\": [{\"name\": \"collision\", \"width\": 3, "
         "\"height\": 1, \"tilesize\": 16, \"tilesetName\": \"\", \"distance\": 1, "
         "\"data\": [[1, 2, 12]]}]}/*]JSON*/",
         "collision");
    CHECK(top(4) == 0 && top(20) == 12 && top(36) == 0 && bottom(36) == NOTHING);
}

static kwr_map weltmeister_level(const char *path, const char *rows) {
    static char text[400];
    static kwr_memory_file file;
    snprintf(text, sizeof text,
             "{\"entities\": [], \"layer\": [{\"name\": \"collision\", \"tilesize\": 16, "
             "\"tilesetName\": \"\", \"distance\": 1, \"data\": %s}]}",
             rows);
    file = (kwr_memory_file){path, text, strlen(text)};
    kwr_map map;
    OK(kwr_files_set_memory(engine, &file, 1));
    OK(kwr_map_load(engine, path, &map));
    return map;
}

static double where_a_body_lands(void) {
    kwr_body body = add(body_at(4, 0));
    run(60);
    return get(body).standing ? real(get(body).position.y) : -1;
}

Test(tiled, a_world_with_no_walls_of_its_own_takes_those_of_each_weltmeister_level) {
    kwr_map first = weltmeister_level("1.json", "[[0], [1]]");
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_scene_add_map(engine, scene, first, NULL));
    rules = (kwr_physics_desc)KWR_PHYSICS_DESC;
    rules.gravity = GRAVITY * KWR_ONE;
    OK(kwr_physics_create(engine, scene, &rules, &world));
    CHECK_EQ(where_a_body_lands(), 8);

    OK(kwr_physics_get(engine, world, &rules));
    rules.gravity *= 2;
    OK(kwr_physics_set(engine, world, &rules));
    OK(kwr_scene_remove_map(engine, scene, first));
    CHECK_EQ(where_a_body_lands(), -1);
    OK(kwr_scene_add_map(engine, scene, weltmeister_level("2.json", "[[0], [0], [1]]"), NULL));
    CHECK_EQ(where_a_body_lands(), 24);

    OK(kwr_physics_get(engine, world, &rules));
    rules.layer.id = 0;
    OK(kwr_physics_set(engine, world, &rules));
    OK(kwr_scene_add_map(engine, scene, first, NULL));
    CHECK_EQ(where_a_body_lands(), -1);
}

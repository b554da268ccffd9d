/* LDtk's projects. The two that most tests load are also the fuzzer's seeds. */
#include "base/asset.h"
#include "tests/formats/map/fixtures.h"

#include <stdio.h>

static char all[8192];

static void copy_seed(const char *name) {
    char path[100];
    snprintf(path, sizeof path, "tests/fuzz/seeds/ldtk/%s", name);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    all[fread(all, 1, sizeof all - 1, file)] = '\0';
    fclose(file);
    put_bytes(name, all, strlen(all));
}

static void open_projects(void) {
    open_maps();
    put_image("tiles.png", 32, 32);
    copy_seed("worlds.ldtk");
    copy_seed("all.ldtk");
}

TestSuite(ldtk, .init = open_projects, .fini = close_maps);

static void put_changed(const char *from, const char *to) {
    const char *at = strstr(all, from);
    CHECK(at);
    put_file("changed.ldtk", "%.*s%s%s", (int)(at - all), all, to, at + strlen(from));
}

static uint32_t picture[32][32];

static void show(const char *path, bool parallax) {
    load(path);
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.parallax = parallax;
    place_map(&placement);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, 32, 32};
    OK(kwr_camera_create(engine, scene, &camera, &(kwr_camera){0}));
    OK(kwr_render(engine,
                  &(kwr_target){picture, sizeof picture[0], KWR_ARGB8888, camera.viewport}));
}

static bool is_loaded(const char *path) {
    const kwr_asset *asset = kwr_asset_find(engine, &(kwr_asset_name){KWR_KIND_MAP, 0, path});
    return asset && asset->built;
}

#define MEMBER(of, name) property((of)->members, name)

Test(ldtk, tiles_are_stacked_flipped_off_the_grid_and_cut_at_the_edge) {
    show("all.ldtk#Hall", false);
    CHECK_EQ(picture[0][0], TEXEL(15, 0));
    CHECK_EQ(picture[2][11], TEXEL(0, 8));
    CHECK_EQ(picture[9][18], TEXEL(7, 15));
    CHECK_EQ(picture[2][10], 0);
    CHECK_EQ(picture[8][29], TEXEL(5, 0));
    CHECK_EQ(picture[8][30], 0);
    CHECK_EQ(picture[8][0], TEXEL(8, 0)); /* Half of 16, over 0. */
    CHECK_TEXT(logged(engine), "");
}

Test(ldtk, a_background_is_cropped_and_scaled_and_parallax_scales_a_layer) {
    show("all.ldtk#Yard", false);
    CHECK_EQ(picture[0][3], 0);
    CHECK_EQ(picture[1][5], TEXEL(8, 8));
    CHECK_EQ(picture[15][19], TEXEL(15, 15));
    CHECK_EQ(picture[24][24], TEXEL(8, 8));
    show("all.ldtk#Yard", true);
    kwr_box cell;
    OK(kwr_tiles_to_world(engine, scene_layer("Far"), (kwr_place){3, 3}, &cell));
    CHECK_PIXELS(cell.width, 4);
}

Test(ldtk, values_are_a_hidden_layer_and_tiles_have_their_tags) {
    load("all.ldtk#Hall");
    place_map(NULL);
    CHECK(!kwr_layer_data(engine, scene_layer("Ground"))->look->visible);
    CHECK_EQ(scene_cell("Ground", 0, 1), 3);
    kwr_tileset tileset;
    uint32_t tile = 0;
    OK(kwr_tiles_resolve(engine, scene_layer("Ground"), scene_cell("Ground", 1, 0), &tileset,
                         &tile));
    const kwr_map_tile *rock = kwr_tile_data(engine, tileset, tile);
    CHECK_TEXT(rock->class_name, "rock");
    CHECK(property(rock->properties, "walls")->integer);

    OK(kwr_tiles_resolve(engine, scene_layer("Front"), scene_cell("Front", 0, 0), &tileset, &tile));
    const kwr_map_tile *gem = kwr_tile_data(engine, tileset, tile);
    CHECK(property(gem->properties, "Gem")->integer);
    CHECK_EQ(property(gem->properties, "worth")->integer, 5);
    CHECK_TEXT(property(gem->properties, "data")->text, "worth = 5");
}

Test(ldtk, entities_are_objects_with_typed_fields) {
    const kwr_map_data *hall = load("all.ldtk#Hall");
    CHECK_TEXT(property(hall->properties, "title")->text, "The hall");
    CHECK_EQ(hall->background, 0xff203040);
    const kwr_map_object *hero = object_named("Hero");
    CHECK(hero->position.x == KWR_PIXELS(12) && hero->position.y == KWR_PIXELS(16));
    CHECK(hero->bounds.x == KWR_PIXELS(8) && hero->bounds.y == KWR_PIXELS(6));
    const kwr_properties fields = hero->properties;
    CHECK_EQ(property(fields, "life")->type, KWR_PROPERTY_INT);
    CHECK_EQ(property(fields, "speed")->number, KWR_ONE * 3 / 2);
    CHECK_EQ(property(fields, "cloak")->integer, 0xff00ff00);
    CHECK_EQ(property(fields, "voice")->type, KWR_PROPERTY_FILE);
    CHECK(!kwr_property_named(fields, "unset"));
    CHECK_TEXT(property(fields, "bag")->members.items[1]->text, "Key");
    CHECK_TEXT(property(fields, "bag")->members.items[1]->type_name, "Item");
    CHECK_EQ(MEMBER(property(fields, "goal"), "x")->integer, 20);
    CHECK_EQ(property(fields, "pet")->integer, object_named("Cat")->id);

    const int64_t door = property(fields, "exit")->integer;
    CHECK_TEXT(property(fields, "exit")->type_name, "all.ldtk#Yard");
    CHECK(!is_loaded("all.ldtk#Yard"));
    load("all.ldtk#b");
    CHECK_EQ(object_named("Door")->id, door);
    CHECK_PIXELS(object_named("Door")->position.x, 3);
}

Test(ldtk, a_world_knows_its_levels_without_loading_them) {
    const kwr_map_data *world = load("all.ldtk");
    CHECK(world->format == KWR_MAP_WORLD && world->member_count == 2);
    CHECK_PIXELS(world->members[0].position.x, -30);
    CHECK_PIXELS(world->bounds.width, 62);
    const kwr_property *hall = property(world->properties, "levels")->members.items[0];
    const kwr_property *next = MEMBER(hall, "neighbors")->members.items[0];
    CHECK_TEXT(MEMBER(next, "path")->text, "all.ldtk#Yard");
    CHECK_TEXT(MEMBER(next, "side")->text, "e");
    const kwr_property *door = MEMBER(property(world->properties, "toc"), "Door")->members.items[0];
    CHECK_TEXT(MEMBER(door, "level")->text, "all.ldtk#Yard");
    CHECK(!is_loaded("all.ldtk#Hall") && !is_loaded("all.ldtk#Yard"));

    const kwr_map_data *yard = NULL;
    OK(kwr_map_get(engine, world->members[1].map, &yard));
    CHECK(yard->object_count == 1 && is_loaded("all.ldtk#Yard") && !is_loaded("all.ldtk#Hall"));
}

Test(ldtk, several_worlds_in_rows_with_levels_in_files_of_their_own) {
    CHECK_PIXELS(load("worlds.ldtk")->members[1].position.x, 24);
    CHECK_LOGGED("has 2 worlds, and this is the first; name one as worlds.ldtk#Night");
    CHECK_EQ(load("worlds.ldtk#Night")->member_count, 1);
    FAILS(try_load("worlds.ldtk#One"), KWR_ERR_FORMAT, "worlds.ldtk#Day/One or");
    FAILS(try_load("worlds.ldtk#Six"), KWR_ERR_FILE, "has no level \"Six\"; it has One, Two");
    FAILS(try_load("worlds.ldtk#Night/One"), KWR_ERR_FILE, "worlds/One.ldtkl");
    put_file("worlds/One.ldtkl", "{'layerInstances':[{'__identifier':'V','__type':'IntGrid',"
                                 "'__gridSize':8,'__cWid':1,'__cHei':1,'intGridCsv':[2]}]}");
    CHECK_EQ(file_cell(load("worlds.ldtk#Night/One")->layers[0], 0, 0), 2);
    CHECK_EQ(file_cell(load("worlds/One.ldtkl")->layers[0], 0, 0), 2);
}

Test(ldtk, a_missing_image_stops_only_the_levels_that_use_it) {
    put_changed("\"relPath\": null", "\"relPath\": \"C:/art/gone.png\"");
    load("changed.ldtk#Hall");
    CHECK_LOGGED("gone.png: no such file");
}

Test(ldtk, a_fault_in_a_level_has_its_line_in_the_project) {
    put_changed("\"px\": [11, 2]", "\"px\": [11, true]");
    FAILS(try_load("changed.ldtk#Hall"), KWR_ERR_FORMAT, "changed.ldtk:34:58");
    load("changed.ldtk#Yard");
    put_bytes("cut.ldtk", all, strlen(all) / 2);
    FAILS(try_load("cut.ldtk#Hall"), KWR_ERR_FORMAT, "cut off");
}

Test(ldtk, a_state_brings_its_level_back) {
    show("all.ldtk#Hall", true);
    saved_state state = save_state(engine);
    kwr_engine *other = new_engine(NULL);
    serve_files(other);
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    uint32_t again[32][32] = {0};
    OK_IN(other,
          kwr_render(other, &(kwr_target){again, sizeof again[0], KWR_ARGB8888, {0, 0, 32, 32}}));
    CHECK(!memcmp(again, picture, sizeof picture));
    free_engine(other);
    free(state.bytes);
}

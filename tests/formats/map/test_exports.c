/* What real projects hold: files that are gone, sheets that are never used, and older ways. */
#include "base/asset.h"
#include "tests/formats/map/fixtures.h"

#include <stdio.h>

MAP_SUITE(map_exports);

#define SHEET_OF(first, image) \
    "<tileset firstgid='" first "' tilewidth='8' tileheight='8'><image source='" image \
    "'/></tileset>"

/* 16 by 8 pixels. */
static void put_png(const char *path) {
    FILE *file = fopen("tests/script/rom/files/maps/two.png", "rb");
    char bytes[1024];
    CHECK(file);
    put_bytes(path, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
}

static bool is_decoded(const char *path) {
    const kwr_asset *asset = kwr_asset_find(engine, &(kwr_asset_name){KWR_KIND_IMAGE, 0, path});
    return asset && asset->built;
}

Test(map_exports, a_sheet_is_decoded_when_one_of_its_tiles_is_first_needed) {
    put_png("used.png");
    put_png("spare.png");
    load_tmx(GRID, SHEET_OF("1", "used.png") SHEET_OF("3", "spare.png") CSV_LAYER("a", "2,0,0,0"));
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.all_dynamic = true;
    place_map(&placement);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, 16, 8};
    OK(kwr_camera_create(engine, scene, &camera, &(kwr_camera){0}));
    uint32_t picture[8][16] = {0};
    const kwr_target target = {picture, sizeof picture[0], KWR_ARGB8888, camera.viewport};
    OK(kwr_render(engine, &target));
    free(save_state(engine).bytes);
    CHECK(is_decoded("used.png") && !is_decoded("spare.png"));

    OK(kwr_tiles_put(engine, scene_layer("a"), (kwr_place){1, 0}, 4));
    OK(kwr_render(engine, &target));
    CHECK(picture[4][4] && picture[4][12] == picture[4][4]);
}

Test(map_exports, a_bad_image_is_an_error_only_if_a_tile_uses_it) {
#define SETS \
    SHEET SHEET_OF("17", \
                   "gone.png") "<tileset firstgid='30'><tile id='0'><image source='sheet.bmp'/>" \
                               "</tile><tile id='1'><image source='lost.png'/></tile></tileset>"
    CHECK_EQ(load_tmx(GRID, SETS CSV_LAYER("a", "1,30,0,0"))->warning_count, 2);
    CHECK_LOGGED("gone.png: no such file; the map has none of its tiles");
    FAILS(try_tmx(GRID, SETS CSV_LAYER("a", "1,18,0,0")), KWR_ERR_FILE, "gone.png");
    FAILS(try_tmx(GRID, SETS "<objectgroup><object gid='31'/></objectgroup>"), KWR_ERR_FILE,
          "lost.png");
    put_png("gone.png");
    put_bytes("gone.png", file_at("gone.png")->bytes, 40);
    FAILS(try_tmx(GRID, SETS CSV_LAYER("a", "1,18,0,0")), KWR_ERR_FORMAT, "gone.png");
}

Test(map_exports, a_world_goes_without_a_map_that_is_gone) {
    put_file("a.tmx", "<map " GRID "/>");
    put_file("w.world", "{'maps':[{'fileName':'gone.tmx'},{'fileName':'a.tmx'}]}");
    CHECK_EQ(load("w.world")->member_count, 1);
    CHECK_LOGGED("gone.tmx: no such file");
}

Test(map_exports, properties_can_animate_a_tile) {
    const kwr_map_data *data = load_tmx(
        GRID,
        "<tileset firstgid='1' " SHEET_BODY "<tile id='0'><properties>"
        "<property name='animation-frame0' value='3'/><property name='animation-delay0' value='5'/>"
        "<property name='animation-frame1' value='0'/><property name='animation-delay1' value='7'/>"
        "</properties></tile></tileset>");
    kwr_animation_desc got = KWR_ANIMATION_DESC;
    OK(kwr_tileset_animation_at(engine, data->tilesets[0]->tileset, 0, &got));
    CHECK(got.frame_count == 2 && got.frames[0].tile == 3 && got.frames[1].milliseconds == 70);
}

Test(map_exports, shapes_on_an_isometric_grid_lie_on_the_ground) {
    const kwr_map_data *data = load_tmx(
        GRID, "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='sheet.bmp'/>"
              "<grid orientation='isometric' width='32' height='16'/><tile id='0'><objectgroup>"
              "<object x='8' width='8' height='16'/></objectgroup></tile></tileset>");
    kwr_point got[4];
    OK(kwr_map_object_outline(engine, data->tilesets[0]->tiles[0]->shapes[0], got, 4,
                              &(uint32_t){0}));
    static const int wanted[4][2] = {{24, 20}, {32, 24}, {16, 32}, {8, 28}};
    for (int i = 0; i < 4; i++) {
        CHECK_PIXELS(got[i].x, wanted[i][0]);
        CHECK_PIXELS(got[i].y, wanted[i][1]);
    }
}

Test(map_exports, object_types_come_from_the_file_that_the_project_names) {
    put_file("types.xml", "<objecttypes><objecttype name='Bat'><property name='hp' type='int' "
                          "default='3'/></objecttype></objecttypes>");
    put_file("types.json", "[{'name':'Bat','properties':[{'name':'hp','type':'int','value':4}]}]");
    for (int json = 0; json < 2; json++) {
        put_file("p.tiled-project", "{'objectTypesFile':'types.%s'}", json ? "json" : "xml");
        load_tmx(GRID, "<objectgroup><object name='a' type='Bat'/></objectgroup>");
        CHECK_EQ(property(object_named("a")->properties, "hp")->integer, 3 + json);
    }
}

Test(map_exports, a_class_within_a_class_keeps_the_defaults_given_there) {
    put_file(
        "p.tiled-project",
        "{'propertyTypes':[{'name':'Stats','type':'class','members':[{'name':'hp','value':1},"
        "{'name':'speed','value':1}]},{'name':'Boss','type':'class','members':[{'name':'stats',"
        "'type':'class','propertyType':'Stats','value':{'hp':100}}]}]}");
    load_tmx(GRID,
             "<objectgroup><object name='a' type='Boss'><properties><property name='stats' "
             "type='class' propertytype='Stats'><properties><property name='speed' type='int' "
             "value='9'/></properties></property></properties></object></objectgroup>");
    const kwr_properties stats = property(object_named("a")->properties, "stats")->members;
    CHECK(property(stats, "hp")->integer == 100 && property(stats, "speed")->integer == 9);
}

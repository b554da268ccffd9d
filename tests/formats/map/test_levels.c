/* Weltmeister's levels, and Tiled's worlds. */
#include "formats/map/tiled/pattern.h"
#include "tests/formats/map/fixtures.h"

MAP_SUITE(map_levels);

#define LEVEL \
    "{'entities':[{'type':'EntityDoor','x':32,'y':48,'settings':{'name':'d1','size':{'x':40}," \
    "'target':{'1':'lamp'}}}],'layer':[{'name':'sky','tilesize':16,'tilesetName':'sheet.bmp'," \
    "'distance':'2','repeat':true,'visible':0,'data':[[1]]},{'name':'collision','tilesize':8," \
    "'tilesetName':null,'data':[[0,1],[12,55]]},{'name':'leaves','tilesize':8,'tilesetName':" \
    "'sheet.bmp','distance':1,'foreground':1,'data':[[0,3],[0,0]]},{'name':'late','tilesize':8," \
    "'tilesetName':'sheet.bmp','foreground':false,'data':[[2]]}]}"

Test(map_levels, weltmeister_plain_or_wrapped) {
    put_file("lib/levels/a.json", LEVEL);
    put_file("lib/levels/a.js",
             "ig.module('a').defines(function(){\nLevelA=/*JSON[*/" LEVEL "/*]JSON*/;\n});");
    for (int wrapped = 0; wrapped < 2; wrapped++) {
        const kwr_map_data *data = load(wrapped ? "lib/levels/a.js" : "lib/levels/a.json");
        CHECK(data->format == KWR_MAP_WELTMEISTER && data->warning_count == 0);
        const kwr_map_layer *sky = data->layers[0], *collision = data->layers[1];
        CHECK(sky->look->visible && sky->look->repeat_x && sky->look->repeat_y);
        CHECK(sky->look->scroll_factor.x == KWR_ONE / 2 && sky->look->parallax_anchor.x == 0);
        CHECK(sky->grid->cell_width == 16 && collision->grid->cell_width == 8);
        CHECK(collision->collision && !collision->look->visible);
        CHECK_EQ(file_cell(collision, 0, 1), 12);
        CHECK_TEXT(data->layers[2]->name, "entities");
        const kwr_map_object *door = object_named("d1");
        CHECK_TEXT(door->class_name, "EntityDoor");
        CHECK(door->y == KWR_PIXELS(48) && door->width == KWR_PIXELS(40));
        CHECK_TEXT(property(property(door->properties, "target")->members, "1")->text, "lamp");

        place_map(NULL);
        kwr_tileset tileset;
        uint32_t tile = 0;
        OK(kwr_tiles_resolve(engine, scene_layer("leaves"), scene_cell("leaves", 1, 0), &tileset,
                             &tile));
        CHECK_EQ(tile, 2);
    }
}

Test(map_levels, weltmeister_faults_are_named) {
    put_file("a.json", "{'maps':[{'tilesize':8,'tilesetName':'SHEET.bmp','data':[[1]]}]}");
    FAILS(try_load("a.json"), KWR_ERR_FILE, "sheet.bmp differs only in letter case");
    put_file("a.json", "{'layer':[{'tilesize':8,'tilesetName':'sheet.bmp','data':[[1,-2]]}]}");
    FAILS(try_load("a.json"), KWR_ERR_FORMAT, "data[0][1]");
    put_file("a.js", "Level=/*JSON[*/{'layer':[]}");
    FAILS(try_load("a.js"), KWR_ERR_FORMAT, "cut off");
}

Test(map_levels, a_world_lists_maps_or_finds_them_by_name) {
    const char *names[] = {"w/home.tmx", "w/x-1_y2.tmx", "w/x3_y0.tmx"};
    for (int i = 0; i < 3; i++)
        put_file(names[i],
                 "<map " GRID "><objectgroup name='l%d'><object name='o%d' x='1' width='2' "
                 "height='2'/></objectgroup></map>",
                 i, i);
    put_file("w/all.world", "{'maps':[{'fileName':'home.tmx','x':-100,'y':7}],'patterns':[{"
                            "'regexp':'x(-?\\\\d+)_y(\\\\d+)\\\\.tmx','multiplierX':16,"
                            "'multiplierY':10,'offsetY':1}]}");
    const kwr_map_data *world = load("w/all.world");
    CHECK_EQ(world->member_count, 3);
    CHECK_PIXELS(world->members[1].position.x, -16);
    CHECK_PIXELS(world->members[1].position.y, 21);
    CHECK_PIXELS(world->bounds.width, 164);
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.point = &(kwr_point){KWR_PIXELS(50), KWR_PIXELS(2)};
    const kwr_map_object *found = NULL;
    OK(kwr_map_find_objects(engine, map, &query, &found, 1, &(uint32_t){0}));
    CHECK(found == object_named("o2"));

    place_map(NULL);
    kwr_layer layer = scene_layer("l2");
    kwr_layer_desc look = KWR_LAYER_DESC;
    OK(kwr_layer_get(engine, layer, &look));
    CHECK_PIXELS(look.offset.x, 48);
    OK(kwr_scene_remove_map(engine, scene, map));
    CHECK(!kwr_exists(engine, layer.id));
}

Test(map_levels, patterns_match_as_regular_expressions_do) {
    const struct {
        const char *pattern, *text, *first;
        kwr_match result;
    } cases[] = {
        {"ow-p0*(\\d+)-n0*(\\d+)", "ow-p0012-n0000.tmx", "12", KWR_MATCH_FOUND},
        {"^(?:map|room)_([0-9]{2,3})_(\\w+?)\\.tmx$", "room_123_a.tmx", "123", KWR_MATCH_FOUND},
        {"^map(\\d)(\\d)$", "map123", NULL, KWR_MATCH_NONE},
        {"(?<x>[^_]+)_(.*)", "-4_5", "-4", KWR_MATCH_FOUND},
        {"x(\\d+)_(\\d*)y", "x_1y x2_y", "2", KWR_MATCH_FOUND},
        {"x(\\d+?)_(\\d+)y", "x_1y x2_y", NULL, KWR_MATCH_NONE},
        {"(\\d+", "1", NULL, KWR_MATCH_UNSUPPORTED},
        {"(a+)+(b)", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", NULL, KWR_MATCH_TOO_SLOW},
    };
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        kwr_captures got = {0};
        CHECK_EQ(kwr_pattern_find(cases[i].pattern, cases[i].text, &got), cases[i].result);
        if (!cases[i].first) continue;
        CHECK_EQ(got.end[0] - got.start[0], strlen(cases[i].first));
        CHECK(!strncmp(got.start[0], cases[i].first, strlen(cases[i].first)));
    }
}

#include "formats/map/load.h"
#include "tests/formats/map/fixtures.h"

#include <stdlib.h>

MAP_SUITE(map_faults);

Test(map_faults, a_message_names_file_place_and_cause) {
    put_file("a.tsx",
             "<tileset tilewidth='8' tileheight='8'>\n\n  <image source='Sheet.bmp'/></tileset>");
    FAILS(try_tmx(GRID, "<tileset firstgid='1' source='a.tsx'/>" CSV_LAYER("a", "1,0,0,0")),
          KWR_ERR_FILE,
          "a.tsx:3:3: Sheet.bmp: no such file; sheet.bmp differs only in letter case");
    FAILS(try_tmx(GRID, "<objectgroup><object template='b.tx'/></objectgroup>"), KWR_ERR_FILE,
          "map.tmx:2:14: b.tx: no such file");
    FAILS(try_json(GRID_JSON ",\n'layers':[{'type':'group',\n  'opacity':'half'}]"), KWR_ERR_FORMAT,
          "map.json:3:3: opacity must be a number, not \"half\"");
    FAILS(try_tmx(GRID, "<objectgroup><object x='1,5'/></objectgroup>"), KWR_ERR_FORMAT,
          "a decimal point and no comma");
    FAILS(try_tmx("width='2' height='2' tilewidth='0' tileheight='8'", ""), KWR_ERR_FORMAT,
          "tilewidth must be a whole number from 1 to 16384, not 0");
    FAILS(try_tmx(GRID " orientation='round'", ""), KWR_ERR_FORMAT, "\"round\"");
    FAILS(try_tmx(GRID " orientation='oblique' skewx='8' skewy='8'", ""), KWR_ERR_FORMAT, "skew");
    FAILS(try_load("a.tsx"), KWR_ERR_FORMAT, "a.tsx: is a tileset, not a map");
    FAILS(try_load("sheet.bmp"), KWR_ERR_FORMAT, "sheet.bmp: not a file of Tiled's");
    FAILS(try_load("nowhere.tmx"), KWR_ERR_FILE, "nowhere.tmx: no such file");
}

Test(map_faults, what_is_skipped_or_drawn_differently_is_a_warning) {
    const kwr_map_data *data =
        load_tmx(GRID " future='1'", "<hologram><layer/></hologram><layer mode='overlay'/>"
                                     "<layer mode='screen' tintcolor='ff0000'/>");
    CHECK(data->warning_count == 4 && data->layer_count == 2);
    CHECK_LOGGED("map.tmx:2:1: the unknown element \"hologram\" is skipped");
    CHECK_LOGGED("the unknown field \"future\" is skipped");
    CHECK_LOGGED("the blend mode \"overlay\" is drawn as normal");
    CHECK(data->layers[1]->look->blend == KWR_BLEND_SCREEN &&
          data->layers[1]->look->tint == KWR_WHITE);
}

Test(map_faults, cells_that_fall_on_half_pixels_are_a_warning) {
    CHECK_EQ(
        load_tmx("orientation='isometric' width='2' height='2' tilewidth='8' tileheight='5'", "")
            ->warning_count,
        1);
    CHECK_LOGGED("isometric cells of an odd size");
    CHECK_EQ(load_json(GRID_JSON ",'orientation':'hexagonal','hexsidelength':3,'layers':[]")
                 ->warning_count,
             1);
    CHECK_LOGGED("an odd hexsidelength");
}

Test(map_faults, a_tileset_built_into_tiled_is_a_warning) {
    const kwr_map_data *data =
        load_json(GRID_JSON ",'tilesets':[{'firstgid':1,'source':':/"
                            "automap-tiles.tsx'}],'layers':[{'type':'tilelayer','name':7,'data':[1,"
                            "2,3,4]},{'type':'objectgroup','objects':[{'gid':1}]}]");
    place_map(NULL);
    CHECK(data->warning_count == 1 && scene_cell("7", 1, 1) == 4);
    CHECK_LOGGED("built into Tiled");
}

Test(map_faults, a_check_finds_every_error) {
    put_file("map.tmx", "<map " GRID ">\n<tileset firstgid='1' source='a.tsx'/>\n<imagelayer>"
                        "<image source='b.png'/></imagelayer>\n" CSV_LAYER("c", "1,2") "</map>");
    CHECK(kwr_map_check(engine, "map.tmx", &map) != KWR_OK);
    CHECK_LOGGED("map.tmx:2:1: a.tsx: no such file");
    CHECK_LOGGED("map.tmx:3:13: b.png: no such file");
    CHECK_LOGGED("map.tmx:4:1: layer \"c\": the data ends too soon");
}

static const char *nested(const char *open, const char *close, int depth) {
    static char text[16384];
    char *end = text;
    for (int i = 0; i < 2 * depth; i++) end = stpcpy(end, i < depth ? open : close);
    return text;
}

static kwr_status try_nested_json(int depth) {
    put_file("map.json", "{" GRID_JSON ",'layers':[%s]}",
             nested("{'type':'group','layers':[", "]}", depth));
    return try_load("map.json");
}

Test(map_faults, limits_are_refused_by_name) {
    OK(try_tmx(GRID, nested("<group>", "</group>", 64)));
    OK(try_nested_json(64));
    const char *member = "<properties><property name='a' type='class'>";
    OK(try_tmx(GRID, nested(member, "</property></properties>", 64)));
    for (int depth = 65; depth < 300; depth += 150) {
        FAILS(try_tmx(GRID, nested("<group>", "</group>", depth)), KWR_ERR_LIMIT, "64 levels");
        FAILS(try_nested_json(depth), KWR_ERR_LIMIT, "64 levels");
        FAILS(try_tmx(GRID, nested(member, "</property></properties>", depth)), KWR_ERR_LIMIT,
              "64 levels");
    }
    FAILS(try_tmx("width='8193' height='8192' tilewidth='8' tileheight='8'", CSV_LAYER("a", "1")),
          KWR_ERR_LIMIT, "64 Mi");
    FAILS(try_tmx("width='100000' height='100000' tilewidth='8' tileheight='8'",
                  "<layer><data encoding='csv'/></layer>"),
          KWR_ERR_LIMIT, "64 Mi");
    FAILS(try_tmx("width='1000000000' height='1' tilewidth='999' tileheight='8'", ""),
          KWR_ERR_LIMIT, "2^36 pixels");
    put_image("wide.bmp", 16385, 1);
    FAILS(try_tmx(GRID, "<imagelayer><image source='wide.bmp'/></imagelayer>"), KWR_ERR_LIMIT,
          "16");
    size_t size = (32 << 20) + 1;
    char *big = calloc(size, 1);
    big[0] = '{';
    OK(kwr_files_set_memory(engine, &(kwr_memory_file){"big.json", big, size}, 1));
    FAILS(try_load("big.json"), KWR_ERR_LIMIT, "32 MB");
    free(big);
}

Test(map_faults, files_may_not_include_each_other_in_a_circle) {
    put_file("a.tsx", "<tileset source='b.tsj'/>");
    put_file("b.tsj", "{'source':'a.tsx'}");
    FAILS(try_tmx(GRID, "<tileset firstgid='1' source='a.tsx'/>"), KWR_ERR_FORMAT, "circle");
    put_file("a.tx", "<template><object template='a.tx'/></template>");
    FAILS(try_tmx(GRID, "<objectgroup><object template='a.tx'/></objectgroup>"), KWR_ERR_FORMAT,
          "circle");
    put_file("a.world", "{'maps':[{'fileName':'a.world'}]}");
    FAILS(try_load("a.world"), KWR_ERR_FORMAT, "circle");
}

Test(map_faults, files_load_as_people_have_them) {
    put_image("мои тайлы/草 1.bmp", 8, 8);
    put_file("мои карты/a b.TMX",
             "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n<map " GRID
             ">\r\n<imagelayer><image source='..\\мои тайлы\\草 1.bmp'/></imagelayer></map>\r\n");
    CHECK_TEXT(load("мои карты\\a b.TMX")->layers[0]->image_path, "мои тайлы/草 1.bmp");
    put_file("a.tmj", "\xef\xbb\xbf{\r\n" GRID_JSON ",\r\n'layers':[]}\r\n");
    CHECK_EQ(load("a.tmj")->grid->columns, 2);
    CHECK_TEXT(load_json(GRID_JSON ",'layers':[],'class':'caf\xe9 é'")->class_name, "caf? é");
    CHECK_LOGGED("not UTF-8");
}

static void put_rich_maps(void) {
    put_file("p.tiled-project", "{'propertyTypes':[{'type':'class','name':'c','members':[]}]}");
    put_file("a.tsx", "<tileset " SHEET_BODY "<tile id='1' type='c'><objectgroup><object/>"
                      "</objectgroup><animation><frame tileid='2' duration='9'/></animation></tile>"
                      "<wangsets><wangset><wangcolor/></wangset></wangsets></tileset>");
    put_file("a.tx",
             "<template><tileset firstgid='1' source='a.tsx'/><object gid='2'/></template>");
    put_file("map.tmx",
             "<map " GRID "><tileset firstgid='1' source='a.tsx'/><group><layer><data "
             "encoding='base64' compression='zlib'>eJxjZGBgYAJiZiBmAWIAAGAACw==</data></layer>"
             "</group><objectgroup><object template='a.tx'><properties><property name='a'>b"
             "</property></properties></object><object><polygon points='0,0 1,1'/></object>"
             "</objectgroup></map>");
    put_file("map.json", "{" GRID_JSON ",'properties':{'a':{'b':[1]}},'tilesets':[" SHEET_JSON
                         "],'layers':[{'type':'tilelayer','data':[1,2,3,4]}]}");
    put_file("level.json",
             "{'entities':[{'type':'E','settings':{'name':1}}],'layer':[{'tilesize':8,"
             "'tilesetName':'sheet.bmp','data':[[1]]}]}");
    put_file("a.csv", "1,2");
    put_file("a.world", "{'maps':[{'fileName':'a.csv'},{'fileName':'level.json'}],'patterns':[{"
                        "'regexp':'^map()()'}]}");
}

Test(map_faults, a_file_cut_off_anywhere_is_refused) {
    put_rich_maps();
    const char *paths[] = {"map.tmx", "map.json", "level.json", "a.tsx"};
    for (size_t i = 0; i < KWR_COUNT(paths); i++) {
        char *whole = strdup(file_at(paths[i])->bytes);
        for (size_t size = 0; size < strlen(whole); size++) {
            put_bytes(paths[i], whole, size);
            FAILS(try_load(paths[i % 3]), KWR_ERR_FORMAT, paths[i]);
        }
        put_file(paths[i], "%s", whole);
        free(whole);
    }
}

Test(map_faults, running_out_of_memory_anywhere_is_an_error_with_no_leak) {
    put_rich_maps();
    for (long allowed = 0;; allowed++) {
        kwr_engine *other = new_engine(NULL);
        serve_files(other);
        OK_IN(other, kwr_scene_create(other, NULL, &scene));
        long before = allocations_made(other);
        fail_allocation_after(other, allowed);
        kwr_status status = kwr_map_load(other, "a.world", &map);
        if (status == KWR_OK) status = kwr_scene_add_map(other, scene, map, NULL);
        bool finished = status == KWR_OK && allocations_made(other) - before <= allowed;
        CHECK_THAT(finished || status == KWR_ERR_MEMORY, "allocation %ld: status %d, %s", allowed,
                   status, kwr_error_message(other));
        CHECK_EQ(kwr_scene_map_at(other, scene, 0, &map, NULL) == KWR_OK, finished);
        free_engine(other);
        if (finished) break;
    }
}

Test(map_faults, a_file_of_another_type_is_told_so) {
    put_file("a.json", "{'type':'Map','layers':[]}");
    FAILS(try_load("a.json"), KWR_ERR_FORMAT, "its type is \"Map\", not \"map\"");
}

Test(map_faults, half_a_pair_of_utf16_in_a_name_is_refused) {
    put_bytes("a.tmx", "<\0m\0\xda\xda\xda\xda>\0", 10);
    FAILS(try_load("a.tmx"), KWR_ERR_FORMAT, "not valid XML");
}

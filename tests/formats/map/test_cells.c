#include "tests/formats/map/fixtures.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

MAP_SUITE(map_cells);

static const kwr_cell cells[4] = {1, 0, KWR_FLIP_X | KWR_FLIP_DIAGONAL | 2, 0xf0000010};

static void check_cells(const kwr_map_data *data) {
    for (int i = 0; i < 4; i++) CHECK_EQ(file_cell(data->layers[0], i % 2, i / 2), cells[i]);
    CHECK_EQ(data->warning_count, 0);
}

static const char *packed(const char *compression, const void *bytes, size_t size) {
    static uint8_t out[1 << 16];
    if (!*compression) return base64_of(bytes, size);
    if (strcmp(compression, "zstd") == 0)
        return base64_of(out, ZSTD_compress(out, sizeof out, bytes, size, 1));
    z_stream stream = {(Bytef *)bytes, size, .next_out = out, .avail_out = sizeof out};
    deflateInit2(&stream, 1, Z_DEFLATED, *compression == 'g' ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    CHECK_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return base64_of(out, stream.total_out);
}

static kwr_status try_packed(const char *compression, const char *text) {
    put_file("map.tmx",
             "<map " GRID ">" SHEET "\n<layer name='a'><data encoding='base64' compression='%s'>\n "
             "%s\r\n </data></layer></map>",
             compression, text);
    return try_load("map.tmx");
}

Test(map_cells, every_encoding_gives_the_same_cells) {
    check_cells(load_tmx(GRID, SHEET CSV_LAYER("a", "\n1,0,\r\n2684354562, 4026531856\n")));
    check_cells(load_tmx(GRID, SHEET CSV_LAYER("a", "1,0,-1610612734,-268435440,")));
    check_cells(load_tmx(GRID, SHEET "<layer><data><tile gid='1'/><tile/><tile gid='2684354562'/>"
                                     "<tile gid='4026531856'/></data></layer>"));
    check_cells(load_json(GRID_JSON ",'tilesets':[" SHEET_JSON "],'layers':[{'type':'tilelayer',"
                                    "'data':[1,0,2684354562,4026531856]}]"));
    const char *compressions[] = {"", "zlib", "gzip", "zstd"};
    for (int i = 0; i < 4; i++) {
        const char *text = packed(compressions[i], cells, sizeof cells);
        OK(try_packed(compressions[i], text));
        check_cells(load("map.tmx"));
        put_file("map.json",
                 "{'layers':[{'compression':'%s','data':'%s','encoding':'base64','type':"
                 "'tilelayer'}],'tilesets':[" SHEET_JSON "]," GRID_JSON "}",
                 compressions[i], text);
        check_cells(load("map.json"));
    }
}

Test(map_cells, data_may_not_unpack_past_its_size_or_stop_short) {
    void *zeros = calloc(1 << 20, 1);
    const char *compressions[] = {"zlib", "gzip", "zstd"};
    for (int i = 0; i < 3; i++) {
        const char *name = compressions[i];
        FAILS(try_packed(name, packed(name, zeros, 1 << 20)), KWR_ERR_FORMAT,
              "map.tmx:2:1: layer \"a\": the data unpacks past its declared size");
        FAILS(try_packed(name, packed(name, cells, 12)), KWR_ERR_FORMAT, "ends too soon");
        FAILS(try_packed(name, "AAAAAAAAAAAAAAAA"), KWR_ERR_FORMAT, "damaged");
    }
    free(zeros);
    FAILS(try_packed("lzma", ""), KWR_ERR_FORMAT, "compression \"lzma\"");
    FAILS(try_packed("", "AA*A"), KWR_ERR_FORMAT, "not base64");
    FAILS(try_tmx(GRID, CSV_LAYER("a", "1,2,3")), KWR_ERR_FORMAT, "after 3 of its 2 by 2 cells");
    FAILS(try_tmx(GRID, CSV_LAYER("a", "1,2,3,4,5")), KWR_ERR_FORMAT, "more cells");
    FAILS(try_tmx(GRID, CSV_LAYER("a", "1,,3,4")), KWR_ERR_FORMAT, "not a cell");
    FAILS(try_tmx(GRID, CSV_LAYER("a", "1,4294967296,3,4")), KWR_ERR_FORMAT, "past 32 bits");
}

Test(map_cells, chunks_come_in_any_order_and_size) {
    const kwr_map_data *data =
        load_tmx(GRID " infinite='1'", SHEET
                 "<layer><data encoding='csv'><chunk x='40' y='3' width='1' height='2'>5,6</chunk>"
                 "<chunk x='-17' y='-1' width='3' height='1'>1,2,3</chunk></data></layer>");
    CHECK_EQ(file_cell(data->layers[0], -17, -1), 1);
    CHECK_EQ(file_cell(data->layers[0], -15, -1), 3);
    CHECK_EQ(file_cell(data->layers[0], 40, 4), 6);
    CHECK_PIXELS(data->bounds.x, -32 * 8);
    CHECK_PIXELS(data->bounds.y, -16 * 8);
    CHECK_PIXELS(data->bounds.width, 80 * 8);

    data = load_json(GRID_JSON ",'infinite':true,'tilesets':[" SHEET_JSON "],'layers':[{'chunks':[{"
                               "'data':[7],'height':1,'width':1,'x':-5,'y':9}],'startx':-16,"
                               "'starty':16,'type':'tilelayer'}]");
    CHECK_EQ(file_cell(data->layers[0], -5, 9), 7);
}

Test(map_cells, memory_follows_the_chunks_that_hold_something) {
    load_tmx(GRID " infinite='1'",
             SHEET "<layer name='a'><data encoding='csv'><chunk x='-900000000' y='-900000000' "
                   "width='1' height='1'>1</chunk><chunk x='900000000' y='900000000' width='1' "
                   "height='1'>2</chunk></data></layer>");
    place_map(NULL);
    CHECK_EQ(scene_cell("a", 900000000, 900000000), 2);
    CHECK(kwr_memory_used(engine) < 64 << 10);
}

Test(map_cells, an_old_layer_may_be_shifted_or_have_its_own_size) {
    load_tmx(GRID, SHEET "<layer name='a' x='-1' y='1' width='3' height='1'><data encoding='csv'>"
                         "1,2,3</data></layer><layer name='empty'/>");
    place_map(NULL);
    CHECK_EQ(scene_cell("a", -1, 1), 1);
    CHECK_EQ(scene_cell("a", 1, 1), 3);
    CHECK_EQ(scene_cell("empty", 0, 0), 0);
}

Test(map_cells, a_stale_tile_is_a_warning) {
    CHECK_EQ(load_tmx(GRID, SHEET CSV_LAYER("a", "1,2,99,99"))->warning_count, 1);
    CHECK_LOGGED("no tileset has tile 99, first used at column 0, row 1");
}

Test(map_cells, a_csv_file_takes_the_tileset_beside_it_or_the_one_given) {
    put_file("level.csv", "\xef\xbb\xbf"
                          "0;-1;'3'\r\n-2147483647;15\r\n\r\n");
    const kwr_map_data *data = load("level.csv");
    CHECK_EQ(data->grid->columns, 3);
    CHECK_EQ(data->grid->rows, 2);
    CHECK_EQ(file_cell(data->layers[0], 1, 0), 0);
    CHECK_EQ(file_cell(data->layers[0], 2, 0), 4);
    CHECK_EQ(file_cell(data->layers[0], 0, 1), KWR_FLIP_X | 2);

    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    kwr_tileset_desc sheet = KWR_TILESET_DESC;
    sheet.tile_width = sheet.tile_height = 4;
    OK(kwr_image_load(engine, "sheet.bmp", NULL, &sheet.image));
    OK(kwr_tileset_create(engine, &sheet, &placement.tileset));
    place_map(&placement);
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    OK(kwr_tile_layer_get(engine, scene_layer("tiles"), &grid));
    CHECK_EQ(grid.cell_width, 4);

    put_file("level.tsx", "<tileset " SHEET_BODY "</tileset>");
    CHECK_PIXELS(load("level.csv")->bounds.width, 24);
    put_file("level.csv", "1,2\n,\n3.0,4");
    CHECK_EQ(file_cell(load("level.csv")->layers[0], 0, 2), 4);
    put_file("level.csv", "1,2\n3,wall");
    FAILS(try_load("level.csv"), KWR_ERR_FORMAT, "level.csv:2:3: \"wall\" is not a tile's id");
}

Test(map_cells, only_the_arrays_of_layers_and_chunks_are_cells) {
    const kwr_map_data *data = load_json(
        GRID_JSON ",'tilesets':[" SHEET_JSON "],'layers':[{'name':'\\'data\\':[1]','properties':[{"
                  "'name':'p','type':'class','value':{'layers':{'data':[7]}}}],'data' : [ 1,\r\n"
                  "2, 0 ,2147483651 ],'type':'tilelayer'}]");
    const kwr_map_layer *layer = data->layers[0];
    CHECK_TEXT(layer->name, "\"data\":[1]");
    CHECK(file_cell(layer, 1, 0) == 2 && file_cell(layer, 1, 1) == (KWR_FLIP_X | 3));
    kwr_properties inner = property(property(layer->properties, "p")->members, "layers")->members;
    CHECK_EQ(property(inner, "data")->type, KWR_PROPERTY_LIST);
}

#define PACKED_LAYER(text) \
    "<layer><data encoding='base64' compression='zlib'>" text "</data></layer>"

Test(map_cells, layers_that_pass_the_limit_together_are_refused_before_any_is_read) {
    FAILS(try_tmx("width='8192' height='4097' tilewidth='8' tileheight='8'",
                  PACKED_LAYER("bad") PACKED_LAYER("worse")),
          KWR_ERR_LIMIT, "layers together");
    FAILS(try_json("'width':8192,'height':4097,'layers':[{'type':'tilelayer','data':'bad'},"
                   "{'type':'tilelayer','chunks':[{'width':8192,'height':4096,'data':[1]}]}]"),
          KWR_ERR_LIMIT, "layers together");
    OK(try_tmx("width='8192' height='4097' tilewidth='8' tileheight='8'",
               "<layer><data><tile/></data></layer>" CSV_LAYER("empty", "\n ") PACKED_LAYER(" ")));
}

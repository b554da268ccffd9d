#include "tests/formats/map/fixtures.h"

#include <stdlib.h>

MAP_SUITE(map_tilesets);

static kwr_tile_desc tile_of(const kwr_map_tileset *set, uint32_t id) {
    kwr_tile_desc tile = KWR_TILE_DESC;
    OK(kwr_tileset_tile(engine, set->tileset, id, &tile));
    return tile;
}

Test(map_tilesets, the_real_image_counts_and_not_what_the_file_says) {
    const kwr_map_tileset *set =
        load_tmx(GRID, "<tileset firstgid='1' tilewidth='9' tileheight='9' margin='1' spacing='2' "
                       "columns='1' tilecount='2'><image source='sheet.bmp' width='9' height='5'/>"
                       "</tileset>")
            ->tilesets[0];
    CHECK_EQ(tile_of(set, 8).source.x, 23);
    CHECK_EQ(tile_of(set, 8).source.y, 23);
}

Test(map_tilesets, a_number_belongs_to_the_last_tileset_that_starts_below_it) {
    put_file("sets/a.tsx", "<tileset name='a' tilewidth='8' tileheight='8'><image "
                           "source='..\\sheet.bmp'/></tileset>");
    put_file("sets/b.tsj", "{'name':'b','tilewidth':16,'tileheight':16,'image':'..\\/sheet.bmp'}");
    const kwr_map_data *data = load_tmx(
        GRID,
        "<tileset firstgid='100' source='sets/b.tsj'/><tileset firstgid='3' "
        "source='sets/a.tsx'/><tileset firstgid='10' name='empty'/>" CSV_LAYER("a", "3,102,10,0"));
    place_map(NULL);
    kwr_tileset tileset;
    uint32_t tile = 0;
    OK(kwr_tiles_resolve(engine, scene_layer("a"), 102, &tileset, &tile));
    CHECK_TEXT(kwr_tileset_data(engine, tileset)->name, "b");
    CHECK_EQ(tile, 2);
    FAILS(kwr_tiles_resolve(engine, scene_layer("a"), 10, &tileset, &tile), KWR_ERR_MISSING, "10");
    CHECK_TEXT(data->tilesets[0]->path, "sets/a.tsx");

    put_file("other.json", "{" GRID_JSON ",'tilesets':[{'firstgid':7,'source':'sets/a.tsx'}]}");
    kwr_map other;
    const kwr_map_data *other_data = NULL;
    OK(kwr_map_load(engine, "other.json", &other));
    OK(kwr_map_get(engine, other, &other_data));
    CHECK_EQ(other_data->tilesets[0]->first_number, 7);
    CHECK_EQ(data->tilesets[0]->first_number, 3);
}

Test(map_tilesets, a_collection_has_sparse_ids_own_sizes_and_sub_rectangles) {
    put_image("tall.bmp", 3, 20);
    const kwr_map_tileset *set =
        load_tmx(GRID, "<tileset firstgid='1' tilewidth='32' tileheight='32' tilecount='2' "
                       "columns='0'><tile id='70'><image source='tall.bmp'/></tile><tile id='5' "
                       "x='4' y='6' width='10' height='2'><image source='sheet.bmp'/></tile>"
                       "</tileset>")
            ->tilesets[0];
    CHECK_EQ(tile_of(set, 70).height, 20);
    CHECK_EQ(tile_of(set, 5).source.y, 6);
    CHECK_EQ(tile_of(set, 5).width, 10);
    CHECK_EQ(set->tiles[0]->id, 5);
}

Test(map_tilesets, one_loads_by_itself_and_a_state_loads_it_again) {
    put_file("a.tsx", "<tileset name='a' " SHEET_BODY "<tile id='3' type='ice'/></tileset>");
    kwr_tileset tileset;
    OK(kwr_tileset_load(engine, "a.tsx", &tileset));
    saved_state state = save_state(engine);
    OK(kwr_remove(engine, tileset.id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    free(state.bytes);
    CHECK_TEXT(kwr_tile_data(engine, tileset, 3)->class_name, "ice");
    load_tmx(GRID, "");
    FAILS(kwr_tileset_load(engine, "map.tmx", &tileset), KWR_ERR_FORMAT, "is not a tileset");
}

Test(map_tilesets, an_image_may_be_embedded) {
    const kwr_memory_file *image = file_at("sheet.bmp");
    put_file("map.tmx",
             "<map " GRID "><tileset firstgid='1' tilewidth='8' tileheight='8'><image format='bmp'>"
             "<data encoding='base64'>\n%s\n</data></image></tileset></map>",
             base64_of(image->bytes, image->size));
    CHECK_EQ(tile_of(load("map.tmx")->tilesets[0], 15).source.x, 24);
}

Test(map_tilesets, json_from_before_1_2_has_tiles_and_properties_by_id) {
    const kwr_map_data *data = load_json(
        GRID_JSON ",'version':1,'properties':{'lives':3,'ink':'#ff0000'},'propertytypes':{'lives':"
                  "'float','ink':'color'},'tilesets':[{'firstgid':1,'image':'sheet.bmp',"
                  "'tilewidth':8,'tileheight':8,'tiles':{'10':{'type':'wall'},'2':{'animation':[{"
                  "'tileid':3,'duration':50}]}},'tileproperties':{'10':{'solid':true}},"
                  "'tilepropertytypes':{'10':{'solid':'bool'}}}]");
    CHECK_EQ(property(data->properties, "lives")->type, KWR_PROPERTY_FLOAT);
    CHECK_EQ(property(data->properties, "ink")->integer, 0xffff0000);
    const kwr_map_tile *tile = kwr_tile_data(engine, data->tilesets[0]->tileset, 10);
    CHECK_TEXT(tile->class_name, "wall");
    CHECK_EQ(property(tile->properties, "solid")->integer, 1);
    kwr_animation_desc animation = KWR_ANIMATION_DESC;
    OK(kwr_tileset_animation_at(engine, data->tilesets[0]->tileset, 0, &animation));
    CHECK(animation.tile == 2 && animation.frames[0].tile == 3);
    CHECK_EQ(data->warning_count, 0);
}

Test(map_tilesets, wang_sets_and_terrains_of_every_age) {
    const kwr_map_tileset *set =
        load_tmx(GRID,
                 "<tileset firstgid='1' " SHEET_BODY "<terraintypes><terrain name='sand'/><terrain "
                 "name='sea'/></terraintypes><tile id='4' terrain='0,1,,1' probability='0.5'/>"
                 "<wangsets><wangset name='new' type='edge'><wangcolor name='road' color='#ff0000' "
                 "probability='0.25'/><wangtile tileid='3' wangid='1,0,0,0,1,0,0,0'/></wangset>"
                 "<wangset name='old'><wangedgecolor name='e'/><wangcornercolor name='c1'/>"
                 "<wangcornercolor name='c2'/><wangtile tileid='6' wangid='0x20000011'/></wangset>"
                 "</wangsets></tileset>")
            ->tilesets[0];
    CHECK_EQ(set->wang_set_count, 3);
    const kwr_wang_set *terrains = set->wang_sets[0], *new = set->wang_sets[1],
                       *old = set->wang_sets[2];
    CHECK_EQ(terrains->type, KWR_WANG_CORNER);
    CHECK(!memcmp(terrains->tiles[0].colors, (uint8_t[]){0, 2, 0, 2, 0, 0, 0, 1}, 8));
    CHECK_EQ(set->tiles[0]->probability, KWR_ONE / 2);
    CHECK(new->type == KWR_WANG_EDGE &&new->colors[0]->probability == KWR_ONE / 4);
    CHECK(!memcmp(new->tiles[0].colors, (uint8_t[]){1, 0, 0, 0, 1, 0, 0, 0}, 8));
    CHECK(old->type == KWR_WANG_MIXED && old->color_count == 3);
    CHECK(!memcmp(old->tiles[0].colors, (uint8_t[]){1, 2, 0, 0, 0, 0, 0, 3}, 8));
}

Test(map_tilesets, collision_shapes_follow_the_flips_of_their_cell) {
    load_tmx(GRID,
             "<tileset firstgid='1' " SHEET_BODY "<tile id='0'><objectgroup><object x='1' "
             "y='2'><polygon points='0,0 3,0 0,1'/></object><object template='gone.tx'/>"
             "</objectgroup></tile></tileset>" CSV_LAYER("a", "1,2147483649,1073741825,536870913"));
    CHECK_LOGGED("gone.tx: no such file");
    place_map(NULL);
    const int wanted[4][2] = {{4, 2}, {8 + 4, 2}, {4, 8 + 6}, {8 + 2, 8 + 4}};
    for (int i = 0; i < 4; i++) {
        kwr_point corners[3];
        uint32_t count = 0;
        OK(kwr_tiles_outline(engine, scene_layer("a"), (kwr_place){i % 2, i / 2}, 0, corners, 3,
                             &count));
        CHECK_EQ(count, 3);
        CHECK_PIXELS(corners[1].x, wanted[i][0]);
        CHECK_PIXELS(corners[1].y, wanted[i][1]);
    }
}

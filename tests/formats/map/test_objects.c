#include "tests/formats/map/fixtures.h"

MAP_SUITE(map_objects);

#define SHAPES \
    "<group name='town' offsetx='100'><objectgroup name='things'>" \
    "<object id='9' name='box' type='wall' x='1e1' y='2.5' width='20' height='10' rotation='90'/>" \
    "<object name='dot' class='wall' x='50' y='50'><point/></object>" \
    "<object name='egg' x='0' y='100' width='40' height='20'><ellipse/></object>" \
    "<object name='pill' x='0' y='200' width='40' height='20' opacity='0.5'><capsule/></object>" \
    "<object name='wedge' x='0' y='300'><polygon points='0,0 10,0 0,-1e1'/></object>" \
    "<object name='path' visible='0'><polyline points='0,0 4,4'/></object>" \
    "<object name='sign' y='400'><text bold='1' halign='center'>A &amp;\nB</text></object>" \
    "</objectgroup></group>"

static uint32_t count_of(kwr_object_query_desc query) {
    uint32_t count = 0;
    query.size = sizeof query;
    OK(kwr_map_find_objects(engine, map, &query, NULL, 0, &count));
    return count;
}

static uint32_t count_at(int x, int y) {
    return count_of((kwr_object_query_desc){.point = &(kwr_point){KWR_PIXELS(x), KWR_PIXELS(y)}});
}

Test(map_objects, every_shape_is_kept) {
    load_tmx(GRID, SHAPES);
    const kwr_map_object *box = object_named("box");
    CHECK_PIXELS(box->y, 2.5);
    CHECK_PIXELS(box->position.x, 110);
    CHECK_PIXELS(box->bounds.x, 100);
    CHECK_PIXELS(box->bounds.height, 20);
    CHECK_EQ(object_named("dot")->shape, KWR_OBJECT_POINT);
    CHECK_EQ(object_named("dot")->id, 10);
    CHECK_EQ(object_named("pill")->alpha, 128);
    CHECK_PIXELS(object_named("wedge")->points[2].y, -10);
    CHECK(object_named("path")->shape == KWR_OBJECT_POLYLINE && !object_named("path")->visible);
    const kwr_map_text *text = object_named("sign")->text;
    CHECK_TEXT(text->text, "A &\nB");
    CHECK(text->bold && !strcmp(text->horizontal_align, "center"));
    CHECK_LOGGED("text objects are not drawn");
}

Test(map_objects, are_found_by_id_class_layer_and_position) {
    const kwr_map_data *data =
        load_tmx(GRID, SHAPES "<objectgroup><object y='900'/></objectgroup>");
    CHECK_EQ(count_of((kwr_object_query_desc){.id = 9}), 1);
    CHECK_EQ(count_of((kwr_object_query_desc){.id = 8}), 0);
    CHECK_EQ(count_of((kwr_object_query_desc){.class_name = "wall"}), 2);
    CHECK_EQ(count_of((kwr_object_query_desc){.layer = data->layers[0]}), 7);
    kwr_box area = {KWR_PIXELS(130), KWR_PIXELS(40), KWR_PIXELS(30), KWR_PIXELS(70)};
    CHECK_EQ(count_of((kwr_object_query_desc){.area = &area}), 2);
    CHECK(count_at(105, 20) == 1 && count_at(115, 5) == 0);
    CHECK(count_at(120, 110) == 1 && count_at(108, 101) == 0);
    CHECK(count_at(108, 201) == 1 && count_at(101, 201) == 0);
    CHECK(count_at(102, 298) == 1 && count_at(108, 292) == 0);
}

Test(map_objects, isometric_objects_run_along_the_grid) {
    load_tmx("orientation='isometric' width='4' height='3' tilewidth='32' tileheight='16'",
             SHEET "<objectgroup><object name='cell' x='32' y='16' width='16' height='16'/>"
                   "<object name='tile' gid='1' x='32' y='16'/></objectgroup>");
    const kwr_map_object *cell = object_named("cell"), *tile = object_named("tile");
    CHECK_PIXELS(cell->position.x, 64);
    CHECK_PIXELS(cell->position.y, 24);
    CHECK_PIXELS(cell->bounds.width, 32);
    CHECK_PIXELS(tile->bounds.x, 60);
    CHECK_PIXELS(tile->bounds.y, 16);
}

Test(map_objects, a_template_has_its_own_tileset_and_gives_what_the_instance_leaves_out) {
    put_file("t/big.tsx", "<tileset name='big' tilewidth='16' tileheight='16'><image "
                          "source='../sheet.bmp'/></tileset>");
    put_file("t/door.tj", "{'type':'template','tileset':{'firstgid':5,'source':'big.tsx'},'object':"
                          "{'gid':2147483655,'name':'door','type':'exit','width':48,'height':16,"
                          "'properties':[{'name':'to','type':'file','value':'next.tmx'}]}}");
    load_tmx(GRID, SHEET "<objectgroup><object template='t/door.tj' x='5'/><object name='own' "
                         "template='t/door.tj' gid='2' width='8'/></objectgroup>");
    const kwr_map_object *door = object_named("door"), *own = object_named("own");
    CHECK_TEXT(kwr_tileset_data(engine, door->tileset)->name, "big");
    CHECK(door->tile == 2 && door->flips == KWR_FLIP_X && door->width == KWR_PIXELS(48));
    CHECK_TEXT(property(door->properties, "to")->text, "t/next.tmx");
    CHECK_TEXT(kwr_tileset_data(engine, own->tileset)->name, "sheet");
    CHECK(own->tile == 1 && own->flips == 0 && own->width == KWR_PIXELS(8));
    CHECK_TEXT(own->class_name, "exit");
}

#define INT(name, value) "<property name='" name "' type='int' value='" #value "'/>"

Test(map_objects, properties_rise_from_class_through_tile_and_template_to_object) {
    put_file("game.tiled-project",
             "{'propertyTypes':[{'type':'class','name':'foe','members':[{'name':'a','type':'int',"
             "'value':1},{'name':'b','type':'int','value':1},{'name':'speed','type':'float','value'"
             ":2}]},{'type':'enum','name':'way','values':['up','down'],'storageType':'int'}]}");
    put_file("a.tsx", "<tileset " SHEET_BODY "<tile id='0' type='foe'><properties>" INT("b", 2)
                          INT("c", 2) "</properties></tile></tileset>");
    put_file("foe.tx", "<template><tileset firstgid='1' source='a.tsx'/><object gid='1'>"
                       "<properties>" INT("c", 3) INT("d", 3) "</properties></object></template>");
    load_json(GRID_JSON ",'layers':[{'type':'objectgroup','objects':[{'name':'it','template':"
                        "'foe.tx','properties':[{'name':'d','type':'int','value':4},{'name':'go',"
                        "'type':'int','propertytype':'way','value':1},{'name':'pet','type':'class',"
                        "'propertytype':'foe','value':{'speed':5}}]}]}]");
    kwr_properties all = object_named("it")->properties;
    for (int i = 0; i < 4; i++) CHECK_EQ(property(all, (char[]){'a' + i, 0})->integer, i + 1);
    CHECK_TEXT(object_named("it")->class_name, "foe");
    CHECK_TEXT(property(all, "go")->text, "down");
    CHECK_EQ(property(property(all, "pet")->members, "speed")->type, KWR_PROPERTY_FLOAT);
    CHECK_EQ(property(property(all, "pet")->members, "a")->integer, 1);
}

Test(map_objects, properties_of_every_type) {
    kwr_properties all =
        load_tmx(GRID,
                 "<properties><property name='poem'>one\n&lt;two&gt;</property><property name='f' "
                 "type='float' value='-1.5e-1'/><property name='on' type='bool' value='true'/>"
                 "<property name='ink' type='color' value='#80112233'/><property name='none' "
                 "type='color' value=''/><property name='who' type='object' value='7'/><property "
                 "name='list' type='list'><item type='int' value='4'/><item type='list'><item "
                 "value='deep'/></item></property><property name='c' type='class'><properties>" INT(
                     "n", -3) "</properties></property>" INT("bad", x) "</properties>")
            ->properties;
    CHECK_TEXT(property(all, "poem")->text, "one\n<two>");
    CHECK_EQ(property(all, "f")->number, KWR_FIXED(-0.15));
    CHECK_TEXT(property(all, "f")->text, "-0.15");
    CHECK_EQ(property(all, "on")->integer, 1);
    CHECK_EQ(property(all, "ink")->integer, 0x80112233);
    CHECK_EQ(property(all, "none")->integer, 0);
    CHECK_EQ(property(all, "who")->type, KWR_PROPERTY_OBJECT);
    CHECK_TEXT(property(all, "list")->members.items[1]->members.items[0]->text, "deep");
    CHECK_EQ(property(property(all, "c")->members, "n")->integer, -3);
    CHECK_LOGGED("\"x\" is no int");
    all = load_json(GRID_JSON ",'layers':[],'properties':[{'name':'f','type':'float','value':2.5}]")
              ->properties;
    CHECK_PIXELS(property(all, "f")->number, 2.5);
}

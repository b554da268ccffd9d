/* What Tiled's projects and worlds add to single maps. */
#include "fixtures.h"

MAP_SUITE(map_projects);

Test(map_projects, the_bounds_of_a_world_follow_where_its_maps_are) {
    put_file("a.tmx", "<map " GRID "/>");
    put_file("all.world", "{'maps':[{'fileName':'a.tmx','x':-100,'y':7}]}");
    const kwr_map_data *world = load("all.world");
    for (int i = 0; i < 2; i++) {
        kwr_box box = i ? world->bounds : world->picture;
        CHECK_PIXELS(box.x, -100);
        CHECK_PIXELS(box.y, 7);
        CHECK_PIXELS(box.width, 16);
        CHECK_PIXELS(box.height, 16);
    }
}

Test(map_projects, flags_have_both_their_number_and_the_names_of_the_bits_that_are_set) {
    put_file("game.tiled-project",
             "{'propertyTypes':[{'type':'enum','name':'ways','valuesAsFlags':true,"
             "'values':['up','down','left','right']}]}");
    const kwr_map_data *data =
        load_tmx(GRID, "<properties><property name='a' type='int' propertytype='ways' value='10'/>"
                       "<property name='b' propertytype='ways' value='up,left'/></properties>");
    CHECK_TEXT(property(data->properties, "a")->text, "down,right");
    CHECK_EQ(property(data->properties, "b")->integer, 5);
}

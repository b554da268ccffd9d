/* Tiled's rules for placing tiles, one small map each. */
#include "tests/formats/map/fixtures.h"

#include <stdio.h>

MAP_SUITE(map_pictures);

enum { SIDE = 128 };
static uint32_t picture[SIDE][SIDE];
static kwr_camera camera;

static void look_at(int64_t x, int64_t y, int side) {
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    desc.viewport = (kwr_rect){0, 0, side, side};
    desc.scroll = (kwr_point){KWR_PIXELS(x), KWR_PIXELS(y)};
    OK(kwr_exists(engine, camera.id) ? kwr_camera_set(engine, camera, &desc)
                                     : kwr_camera_create(engine, scene, &desc, &camera));
    OK(kwr_render(engine, &(kwr_target){picture, sizeof picture[0], KWR_ARGB8888, desc.viewport}));
}

static void show(const char *attributes, const char *body) {
    load_tmx(attributes, body);
    place_map(NULL);
    look_at(0, 0, SIDE);
}

#define AT(x, y, color) CHECK_EQ(picture[y][x], color)
#define SET(size, more) \
    "<tileset firstgid='1' " size "><image source='sheet.bmp'/>" more "</tileset>"
#define TALL "tilewidth='8' tileheight='16'"
#define LARGE "tilewidth='16' tileheight='16'"

Test(map_pictures, a_tile_stands_on_the_bottom_left_of_its_cell_and_is_then_offset) {
    show(GRID, SET(TALL, "<tileoffset x='3' y='2'/>") CSV_LAYER("a", "0,0,2147483649,0"));
    AT(3, 2, TEXEL(7, 0));
    AT(10, 17, TEXEL(0, 15));
    AT(2, 2, 0);
    show(GRID, SET("tilewidth='4' tileheight='4'", "") CSV_LAYER("a", "1,0,0,0"));
    AT(0, 4, TEXEL(0, 0));
    AT(0, 3, 0);
}

Test(map_pictures, x_and_y_swap_before_the_flips_and_the_bottom_left_stays) {
    show(GRID, SET(TALL, "") CSV_LAYER("a", "0,0,2684354561,0"));
    AT(0, 8, TEXEL(0, 15));
    AT(15, 15, TEXEL(7, 0));
    AT(0, 7, 0);
}

Test(map_pictures, the_render_order_decides_overlaps) {
    const char *orders[] = {"right-down", "left-down", "right-up", "left-up"};
    const uint32_t in_front[] = {TEXEL(16, 16), TEXEL(8, 16), TEXEL(16, 8), TEXEL(8, 8)};
    for (int i = 0; i < 4; i++) {
        char attributes[128];
        snprintf(attributes, sizeof attributes, GRID " renderorder='%s'", orders[i]);
        show(attributes, SET(LARGE, "") CSV_LAYER("a", "1,2,3,4"));
        AT(8, 0, in_front[i]);
    }
}

Test(map_pictures, tiles_can_be_fitted_to_the_grid) {
    show(GRID, SET(TALL " tilerendersize='grid'", "") CSV_LAYER("a", "1,0,0,0"));
    AT(7, 7, TEXEL(7, 14));
    show(GRID,
         SET(TALL " tilerendersize='grid' fillmode='preserve-aspect-fit'", "")
             CSV_LAYER("a", "1,0,0,0") "<objectgroup><object gid='1' x='40' y='16' width='32' "
                                       "height='16'/></objectgroup>");
    AT(1, 0, 0);
    AT(2, 0, TEXEL(0, 0));
    AT(5, 7, TEXEL(6, 14));
    AT(51, 0, 0);
    AT(52, 0, TEXEL(0, 0));
}

Test(map_pictures, a_colour_key_clears_exactly_that_colour) {
    show(GRID, "<tileset firstgid='1' " TALL "><image source='sheet.bmp' trans='0100c8'/></tileset>"
               "<imagelayer offsetx='20'><image source='sheet.bmp' "
               "trans='#0200C8'/></imagelayer>" CSV_LAYER("a", "0,0,1,0"));
    AT(1, 0, 0);
    AT(2, 0, TEXEL(2, 0));
    AT(21, 0, TEXEL(1, 0));
    AT(22, 0, 0);
}

Test(map_pictures, a_tiles_own_image_has_no_colour_key) {
    show(GRID, "<tileset firstgid='1' " TALL
               "><tile id='0' width='8' height='8'><image source='sheet.bmp' "
               "trans='0100c8'/></tile></tileset>" CSV_LAYER("a", "1,0,0,0"));
    AT(1, 0, TEXEL(1, 0));
}

Test(map_pictures, a_frame_lasts_until_its_time_is_exceeded_and_zero_stays) {
    show(GRID,
         SET("tilewidth='8' tileheight='8'",
             "<tile id='0'><animation><frame tileid='1' duration='50'/><frame tileid='2' "
             "duration='0'/><frame tileid='3' duration='50'/></animation></tile>")
             CSV_LAYER("a", "1,0,0,0") "<objectgroup><object gid='1' x='20' y='8'/></objectgroup>");
    for (int step = 0; step < 12; step++) {
        look_at(0, 0, SIDE);
        AT(0, 0, TEXEL(step <= 3 ? 8 : 16, 0));
        AT(20, 0, picture[0][0]);
        OK(kwr_step(engine));
    }
}

Test(map_pictures, each_orientation_has_its_own_grid) {
    const struct {
        const char *attributes;
        int x, y; /* Where the top left of the tile in column 1, row 1 goes. */
    } cases[] = {
        {"orientation='isometric'", 8, 8},
        {"orientation='staggered' staggeraxis='y' staggerindex='odd'", 24, 4},
        {"orientation='staggered' staggeraxis='x' staggerindex='even'", 8, 8},
        {"orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='8'", 12, 12},
        {"orientation='oblique' skewx='3' skewy='2'", 22, 10},
    };
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        char attributes[200];
        snprintf(attributes, sizeof attributes,
                 "width='2' height='2' tilewidth='16' tileheight='8' %s", cases[i].attributes);
        show(attributes, SET("tilewidth='16' tileheight='8'", "") CSV_LAYER("a", "0,0,0,1"));
        CHECK_THAT(picture[cases[i].y][cases[i].x] == TEXEL(0, 0), "%s", cases[i].attributes);
    }
}

Test(map_pictures, raised_columns_are_drawn_before_lowered_ones) {
    show("orientation='staggered' staggeraxis='x' staggerindex='even' width='2' height='1' " LARGE,
         SET(LARGE, "") CSV_LAYER("a", "1,2"));
    AT(8, 8, TEXEL(8, 0));
}

Test(map_pictures, a_hexagon_is_flipped_and_then_turned) {
    const char *grid = "orientation='hexagonal' hexsidelength='8' width='1' height='1' " LARGE;
    show(grid, SET(LARGE, "") CSV_LAYER("a", "805306369"));
    AT(1, 2, TEXEL(14, 13));
    show(grid, SET(LARGE, "") CSV_LAYER("a", "2684354561"));
    AT(10, 12, TEXEL(2, 8));
}

Test(map_pictures, opacity_goes_tile_by_tile_and_blend_modes_layer_by_layer) {
    show(GRID, SET(LARGE, "") "<layer opacity='0.5'><data encoding='csv'>0,0,1,1</data></layer>");
    CHECK_EQ(picture[0][0] >> 24, 128);
    CHECK_EQ(picture[0][8] >> 24, 192);
    show(GRID, SHEET CSV_LAYER(
                   "a", "2,2,0,0") "<layer mode='add' tintcolor='#ffff00'><data "
                                   "encoding='csv'>3,0,0,0</data></layer><layer "
                                   "mode='multiply'><data encoding='csv'>0,1,0,0</data></layer>");
    AT(1, 2, TEXEL(9 + 17, 2 + 2));
    AT(8, 0, 0xff00009d);
}

Test(map_pictures, parallax_goes_by_the_centre_of_the_view) {
    show(GRID " parallaxoriginx='-24'",
         "<imagelayer parallaxx='0.5'><image source='sheet.bmp'/></imagelayer>");
    AT((SIDE / 2 - 24) / 2, 0, TEXEL(0, 0));
    look_at(10, 0, SIDE);
    AT((SIDE / 2 - 24) / 2 - 5, 0, TEXEL(0, 0));
}

Test(map_pictures, an_image_layer_repeats_both_ways_and_is_never_projected) {
    show(GRID " orientation='isometric'",
         "<imagelayer x='40' y='3' repeatx='1'><image source='sheet.bmp'/></imagelayer>");
    AT(8, 3, TEXEL(0, 0));
    AT(104, 34, TEXEL(0, 31));
    AT(104, 35, 0);
}

Test(map_pictures, a_tile_object_is_stretched_and_turned_about_its_anchor) {
    show(GRID, SET(TALL " objectalignment='topright'",
                   "<tileoffset x='1' y='0'/>") "<objectgroup><object gid='2147483649' x='30' "
                                                "y='10' width='16' height='16'/>"
                                                "<object gid='1' x='80' y='50' "
                                                "rotation='90'/></objectgroup>");
    AT(15, 10, 0);
    AT(16, 10, TEXEL(7, 0));
    AT(31, 25, TEXEL(0, 15));
    AT(79, 50, TEXEL(7, 0));
    AT(64, 43, TEXEL(0, 15));
}

Test(map_pictures, objects_sort_by_their_stored_y_unless_in_order_of_index) {
#define PAIR "<object gid='1' x='0' y='9'/><object gid='2' x='0' y='8'/></objectgroup>"
    show(GRID, SHEET "<objectgroup>" PAIR);
    AT(0, 1, TEXEL(0, 0));
    show(GRID, SHEET "<objectgroup draworder='index'>" PAIR);
    AT(0, 1, TEXEL(8, 1));
    show(GRID " orientation='isometric'",
         SHEET "<objectgroup><object gid='1' x='8' y='10'/><object "
               "gid='2' x='14' y='8'/></objectgroup>");
    AT(8, 5, TEXEL(5, 4));
}

Test(map_pictures, any_view_is_that_part_of_the_whole) {
    const char *orientations[] = {"'orthogonal' renderorder='left-up'", "'isometric'",
                                  "'staggered' staggeraxis='x'", "'hexagonal' hexsidelength='4'",
                                  "'oblique' skewx='-5' skewy='3'"};
    static uint32_t whole[SIDE][SIDE];
    char cells[12 * 12 * 12], attributes[200], *end = cells;
    for (int i = 0; i < 12 * 12; i++)
        end += sprintf(end, "%u,", i % 3 ? 0 : (uint32_t)(kwr_mix(i) & 0xf0000003) + 1);
    for (size_t i = 0; i < 2 * KWR_COUNT(orientations); i++) {
        snprintf(attributes, sizeof attributes,
                 "infinite='1' width='1' height='1' tilewidth='11' tileheight='7' orientation=%s",
                 orientations[i / 2]);
        put_file("map.tmx",
                 "<map %s>" SET(
                     "tilewidth='7' tileheight='30'",
                     "<tileoffset x='-9' y='5'/>") "<layer offsetx='-3.5' opacity='0.7'><data "
                                                   "encoding='csv'><chunk x='-6' y='-6' "
                                                   "width='12' "
                                                   "height='12'>%s</chunk></data></layer></map>",
                 attributes, cells);
        load("map.tmx");
        place_map(&(kwr_placement_desc){.size = sizeof(kwr_placement_desc), .all_dynamic = i % 2});
        look_at(-64, -64, SIDE);
        if (i % 2) CHECK(memcmp(whole, picture, sizeof whole) == 0);
        memcpy(whole, picture, sizeof whole);
        for (int view = 0; view < 200; view++) {
            int x = kwr_mix(view) % (SIDE - 9), y = kwr_mix(~view) % (SIDE - 9);
            look_at(x - 64, y - 64, 9);
            for (int row = 0; row < 9; row++)
                CHECK_THAT(memcmp(picture[row], &whole[y + row][x], 9 * 4) == 0, "%s at %d, %d",
                           orientations[i / 2], x, y);
        }
    }
}

static kwr_cell streamed_cell(int64_t column, int64_t row) {
    return 1 + kwr_mix(column * 31 + row) % 16;
}

static void supply(kwr_layer layer, kwr_rect area) {
    kwr_cell cells[2 * KWR_CHUNK_SIDE * KWR_CHUNK_SIDE];
    for (int i = 0; i < area.width * area.height; i++)
        cells[i] = streamed_cell(area.x + i % area.width, area.y + i / area.width);
    OK(kwr_tiles_write(engine, layer, &area, cells));
}

Test(map_pictures, a_streamed_world_draws_right_past_2_to_the_24_with_flat_memory) {
    load_tmx(GRID " infinite='1'", SHEET "<layer name='a'/>");
    place_map(&(kwr_placement_desc){.size = sizeof(kwr_placement_desc), .all_dynamic = true});
    kwr_layer layer = scene_layer("a");
    const int32_t top = -(1 << 22), first = (1 << 21) - 200 * KWR_CHUNK_SIDE;
    size_t settled = 0;
    supply(layer, (kwr_rect){first, top, KWR_CHUNK_SIDE, 2 * KWR_CHUNK_SIDE});
    for (int i = 0; i < 400; i++) {
        int32_t column = first + i * KWR_CHUNK_SIDE;
        supply(layer, (kwr_rect){column + KWR_CHUNK_SIDE, top, KWR_CHUNK_SIDE, 2 * KWR_CHUNK_SIDE});
        int64_t left = (int64_t)column * 8 + i % 128, up = (int64_t)top * 8 + i % 100;
        look_at(left, up, SIDE);
        for (int at = 0; at < SIDE; at += 5) {
            int64_t x = left + at, y = up + at, tile = streamed_cell(x >> 3, y >> 3) - 1;
            AT(at, at, TEXEL(tile % 4 * 8 + (x & 7), tile / 4 * 8 + (y & 7)));
        }
        OK(kwr_tiles_erase(engine, layer,
                           &(kwr_rect){column, top, KWR_CHUNK_SIDE, 2 * KWR_CHUNK_SIDE}));
        if (i < 50) settled = kwr_max64(settled, kwr_memory_used(engine));
        CHECK(kwr_memory_used(engine) <= settled);
    }
}

#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>

ENGINE_SUITE(wang);

static uint8_t colors[256][8]; /* By tile id. */
static int tile_count;

/* A tile with one colour in some directions, and another in the rest of `used`. */
static void add_tile(unsigned used, unsigned directions, int color, int other) {
    for (int way = 0; way < 8; way++)
        colors[tile_count][way] = !(used >> way & 1) ? 0 : directions >> way & 1 ? color : other;
    tile_count++;
}

static void add_all_mixes(unsigned used, int color, int other) {
    for (unsigned directions = 1; directions < 256; directions++)
        if (!(directions & ~used)) add_tile(used, directions, color, other);
}

static kwr_layer load_layer(const char *orientation, const char *tileset) {
    static char text[32768];
    static const uint8_t black[54 + 16 * 16 * 3] = {
        'B', 'M', [10] = 54, [14] = 40, [18] = 16, [22] = 16, [26] = 1, [28] = 24};
    static char path[] = "a.tmx";
    static kwr_memory_file files[] = {{path, text, 0}, {"t.bmp", black, sizeof black}};
    path[0]++;
    files->size = sprintf(text,
                          "<map orientation='%s' staggeraxis='y' staggerindex='odd' width='12' "
                          "height='12' tilewidth='8' tileheight='8'>"
                          "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1'><image "
                          "source='t.bmp'/>%s</tileset>"
                          "<layer name='ground' width='12' height='12'><data encoding='csv'>0",
                          orientation, tileset);
    for (int i = 1; i < CELLS; i++) files->size += sprintf(text + files->size, ",0");
    files->size += sprintf(text + files->size, "</data></layer></map>");
    kwr_map map;
    kwr_scene scene;
    kwr_layer layer;
    OK(kwr_files_set_memory(engine, files, 2));
    OK(kwr_map_load(engine, path, &map));
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_scene_add_map(engine, scene, map, NULL));
    OK(kwr_scene_find_layer(engine, scene, "ground", &layer));
    OK(kwr_tile_layer_set_dynamic(engine, layer, true));
    return layer;
}

/* The tiles added so far as the set "land", after `more` of the tileset. */
static kwr_layer load_set(const char *orientation, const char *type, const char *more) {
    static char text[28000];
    int size = sprintf(text,
                       "%s<wangsets><wangset name='land' type='%s'><wangcolor "
                       "name='grass'/><wangcolor name='sand'/><wangcolor name='water'/>",
                       more, type);
    for (int i = 0; i < tile_count; i++) {
        const uint8_t *c = colors[i];
        size += sprintf(text + size, "<wangtile tileid='%d' wangid='%d,%d,%d,%d,%d,%d,%d,%d'/>", i,
                        c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]);
    }
    sprintf(text + size, "</wangset></wangsets>");
    return load_layer(orientation, text);
}

enum { GRASS = 1, SAND, WATER };

static kwr_terrain brush_of(kwr_layer layer, const char *color) {
    return new_terrain(layer, (kwr_terrain_desc){.wang_set = "land", .color = color});
}

static int color_at(kwr_layer layer, int column, int row, int way) {
    kwr_cell cell = cell_at(layer, column, row);
    int x = cell & KWR_FLIP_X ? -ACROSS[way] : ACROSS[way],
        y = cell & KWR_FLIP_Y ? -DOWN[way] : DOWN[way];
    for (way = 0; cell && way < 8; way++)
        if (cell & KWR_FLIP_DIAGONAL ? ACROSS[way] == y && DOWN[way] == x
                                     : ACROSS[way] == x && DOWN[way] == y)
            return colors[(cell & KWR_CELL_NUMBER) - 1][way];
    return 0;
}

static void check_sides(kwr_layer layer) {
    for (int i = 0; i < CELLS; i++)
        for (int along = 0; along < 3; along++) {
            int column = i % SIDE, row = i / SIDE;
            CHECK_THAT(column == SIDE - 1 || color_at(layer, column, row, 1 + along) ==
                                                 color_at(layer, column + 1, row, 7 - along),
                       "east of %d, %d", column, row);
            CHECK_THAT(row == SIDE - 1 || color_at(layer, column, row, 3 + along) ==
                                              color_at(layer, column, row + 1, (9 - along) % 8),
                       "south of %d, %d", column, row);
        }
}

static void check_all_neighborhoods(kwr_layer layer, kwr_terrain terrain, kwr_cell ground,
                                    int color) {
    for (unsigned around = 0; around < 256; around++) {
        OK(kwr_tiles_fill(engine, layer, NULL, ground));
        uint64_t bare = hash_of(layer);
        for (int way = 0; way < 8; way++)
            if (around >> way & 1) paint(terrain, 5 + ACROSS[way], 5 + DOWN[way]);
        paint(terrain, 5, 5);
        if (!count_misfits(terrain)) check_sides(layer);
        CHECK_THAT(!(around & KWR_NORTH) || color_at(layer, 5, 5, 0) == color ||
                       color_at(layer, 5, 5, 1) == color,
                   "neighbourhood %u", around);
        OK(kwr_terrain_erase(engine, terrain, &(kwr_rect){4, 4, 3, 3}));
        CHECK(hash_of(layer) == bare);
    }
}

Test(wang, a_corner_set_spreads_on_every_orientation) {
    add_tile(0xaa, 0, 0, GRASS);
    add_all_mixes(0xaa, SAND, GRASS);
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    for (int i = 0; i < 4; i++) {
        kwr_layer layer = load_set(orientations[i], "corner", "");
        kwr_terrain sand = brush_of(layer, "sand");
        CHECK_EQ(count_uncovered(sand), 0);
        if (!i) check_all_neighborhoods(layer, sand, 1, SAND);
        OK(kwr_tiles_fill(engine, layer, NULL, 1));
        check_any_order(layer, &sand, 1, false);
        paint(sand, 5, 5);
        uint32_t changed;
        OK(kwr_tiles_search(engine, layer, NULL, 2, 256, NULL, 0, &changed));
        CHECK(changed == 9 && !count_misfits(sand));
    }
}

Test(wang, a_corner_set_without_diagonal_tiles_still_paints_in_any_order) {
    for (unsigned directions = 2; directions < 256; directions++)
        if (!(directions & 0x55) && directions != 0x22 && directions != 0x88)
            add_tile(0xaa, directions, GRASS, 0);
    kwr_layer layer = load_set("orthogonal", "corner", "");
    kwr_terrain grass = brush_of(layer, NULL);
    CHECK_EQ(count_uncovered(grass), 2);
    check_any_order(layer, &grass, 1, false);
    paint(grass, 3, 3);
    paint(grass, 5, 5);
    kwr_place misfit;
    uint32_t count;
    OK(kwr_terrain_misfits(engine, grass, NULL, &misfit, 1, &count));
    CHECK(count == 1 && misfit.column == 4 && misfit.row == 4);
}

Test(wang, colors_that_share_no_tile_get_another_between_them) {
    add_tile(0xaa, 0, 0, GRASS);
    add_all_mixes(0xaa, SAND, GRASS);
    add_all_mixes(0xaa, WATER, SAND);
    kwr_layer layer = load_set("orthogonal", "corner", "");
    const kwr_terrain brushes[] = {brush_of(layer, "water"), brush_of(layer, "grass"),
                                   brush_of(layer, "sand")};
    OK(kwr_tiles_fill(engine, layer, NULL, 1));
    paint(brushes[0], 5, 5);
    CHECK(color_at(layer, 5, 5, 1) == WATER && color_at(layer, 6, 5, 1) == SAND &&
          color_at(layer, 7, 5, 1) == GRASS);
    kwr_random random = {1};
    for (int i = 0; i < 300; i++) {
        (i % 5 ? paint : erase)(brushes[i % 3], kwr_random_below(&random, SIDE),
                                kwr_random_below(&random, SIDE));
        check_sides(layer);
    }
}

Test(wang, an_edge_set_links_painted_cells_and_roads_of_two_colors_cross) {
    add_tile(0x55, 0, 0, GRASS);
    add_all_mixes(0x55, SAND, GRASS);
    add_all_mixes(0x55, WATER, GRASS);
    add_tile(0x55, 0x11, SAND, WATER);
    kwr_layer layer = load_set("orthogonal", "edge", "");
    kwr_terrain road = brush_of(layer, "sand"), river = brush_of(layer, "water");
    CHECK_EQ(count_uncovered(road), 16);
    check_all_neighborhoods(layer, road, 1, SAND);
    check_any_order(layer, &road, 1, true);
    OK(kwr_terrain_paint(engine, river, &(kwr_rect){2, 5, 7, 1}));
    uint64_t with_river = hash_of(layer);
    OK(kwr_terrain_paint(engine, road, &(kwr_rect){5, 2, 1, 7}));
    check_sides(layer);
    CHECK_EQ(cell_at(layer, 5, 5), tile_count);
    OK(kwr_terrain_erase(engine, road, NULL));
    CHECK(hash_of(layer) == with_river);
}

Test(wang, a_mixed_set_is_a_blob_unless_it_has_tiles_to_spread_with) {
    for (unsigned ways = 1; ways < 256; ways++)
        if (!(ways & 0xaa & ~((ways << 1) & (ways >> 1 | ways << 7))))
            add_tile(0xff, ways, SAND, 0);
    kwr_layer layer = load_set("orthogonal", "mixed", "");
    kwr_terrain sand = brush_of(layer, "sand");
    CHECK(tile_count == 46 && count_uncovered(sand) == 16);
    check_all_neighborhoods(layer, sand, 0, SAND);
    check_any_order(layer, &sand, 1, true);

    tile_count = 0;
    add_all_mixes(0xff, SAND, 0);
    layer = load_set("orthogonal", "mixed", "");
    sand = brush_of(layer, "sand");
    check_all_neighborhoods(layer, sand, 0, SAND);
    paint(sand, 5, 5);
    CHECK(cell_at(layer, 5, 5) == 255 && cell_at(layer, 4, 4) == KWR_SOUTH_EAST);
}

Test(wang, tiles_turn_where_the_tileset_allows) {
    static const unsigned shapes[] = {0x02, 0x0a, 0x22, 0x2a, 0xaa};
    for (int i = 0; i < 5; i++) add_tile(0xaa, shapes[i], GRASS, 0);
    CHECK(count_uncovered(brush_of(load_set("orthogonal", "corner", ""), NULL)) > 0);
    kwr_layer layer =
        load_set("orthogonal", "corner",
                 "<transformations hflip='0' vflip='0' rotate='1' preferuntransformed='1'/>");
    kwr_terrain grass = brush_of(layer, NULL);
    CHECK_EQ(count_uncovered(grass), 0);
    check_all_neighborhoods(layer, grass, 0, GRASS);
    OK(kwr_terrain_paint(engine, grass, NULL));
    for (int i = 0; i < CELLS; i++) CHECK_EQ(cell_at(layer, i % SIDE, i / SIDE), 5);
}

Test(wang, old_terrains_paint_with_their_probabilities) {
    kwr_layer layer = load_layer(
        "orthogonal",
        "<terraintypes><terrain name='grass'/></terraintypes><tile id='0' terrain='0,0,0,0'/>"
        "<tile id='1' terrain='0,0,0,0' probability='0.25'/><tile id='2' terrain='0,0,0,0' "
        "probability='0'/>");
    int counts[4] = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        OK(kwr_tiles_erase(engine, layer, NULL));
        OK(kwr_terrain_paint(
            engine, new_terrain(layer, (kwr_terrain_desc){.wang_set = "Terrains", .seed = seed}),
            NULL));
        for (int i = 0; i < CELLS; i++) counts[cell_at(layer, i % SIDE, i / SIDE)]++;
    }
    CHECK(!counts[0] && !counts[3] && abs(counts[2] - 2 * CELLS) < 50);
}

Test(wang, a_missing_set_or_color_is_named) {
    add_all_mixes(0xaa, SAND, GRASS);
    kwr_layer layer = load_set("orthogonal", "corner", "");
    kwr_terrain made;
    FAILS(try_terrain(layer, (kwr_terrain_desc){.wang_set = "sea"}, &made), KWR_ERR_MISSING,
          "\"sea\"");
    FAILS(try_terrain(layer, (kwr_terrain_desc){.wang_set = "land", .color = "mud"}, &made),
          KWR_ERR_MISSING, "\"mud\"");
    FAILS(try_terrain(layer, (kwr_terrain_desc){.wang_set = "land", .color = "water"}, &made),
          KWR_ERR_MISSING, "none of its tiles");
}

/* The ready sheets, against the manual's picture of them. */
#include "canvas.h"

ENGINE_SUITE(sheets);

/* Three rows of three for each piece. */
static char pictures[51][3][3];

/* Where tools/figures/sheets.lua puts each sheet's first row. */
enum { EDGE_TOP = 24, CORNER_TOP = 108, BLOB_TOP = 192, GROUP_TOP = 372 };

static void read_pictures(int top, int count) {
    kwr_image image;
    kwr_image_desc figure = KWR_IMAGE_DESC;
    OK(kwr_image_load(engine, "docs/images/sheets.png", NULL, &image));
    OK(kwr_image_get(engine, image, &figure));
    CHECK_EQ(figure.format, KWR_IMAGE_INDEXED);

    memset(pictures, '.', sizeof pictures);
    for (int i = 0; i < count * 9; i++) {
        int piece = i / 9, row = i / 3 % 3, column = i % 3;
        int x = 21 + piece % 16 * 40 + column * 10, y = top + 5 + piece / 16 * 48 + row * 10;
        if (top == CORNER_TOP && (row == 1 || column == 1)) continue;
        if (figure.colors[((const uint8_t *)figure.pixels)[y * figure.pitch + x]] != 0xffffffff)
            pictures[piece][row][column] = '#';
    }
}

static char mark_of(kwr_cell cell, int row, int column) {
    return cell && cell <= 47 ? pictures[cell - 1][row][column] : '.';
}

static bool is_misfit(kwr_terrain terrain, int column, int row) {
    uint32_t count;
    OK(kwr_terrain_misfits(engine, terrain, &(kwr_rect){column, row, 1, 1}, NULL, 0, &count));
    return count;
}

static void check_sides(kwr_layer layer, kwr_terrain terrain, unsigned neighborhood) {
    for (int i = 0; i < 6 * 6 * 2; i++) {
        int column = 2 + i % 6, row = 2 + i / 6 % 6, down = i / 36;
        if (is_misfit(terrain, column, row) || is_misfit(terrain, column + !down, row + down))
            continue;
        kwr_cell near = cell_at(layer, column, row),
                 far = cell_at(layer, column + !down, row + down);
        for (int along = 0; along < 3; along++) {
            char a = down ? mark_of(near, 2, along) : mark_of(near, along, 2);
            char b = down ? mark_of(far, 0, along) : mark_of(far, along, 0);
            CHECK_THAT((a == '#') == (b == '#'), "neighbourhood %u: tiles %d and %d", neighborhood,
                       (int)near - 1, (int)far - 1);
        }
    }
}

/* `shown` has the directions in which the middle tile must tell whether there is a neighbour. */
static void check_sheet(kwr_sheet sheet, unsigned shown, int pieces, uint32_t uncovered) {
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_terrain terrain = new_terrain(layer, (kwr_terrain_desc){.sheet = sheet});
    bool seen[52] = {false};
    uint32_t misfits = 0;
    for (unsigned around = 0; around < 256; around++) {
        paint_neighborhood(layer, terrain, around);
        check_sides(layer, terrain, around);
        for (int i = 0; i < CELLS; i++) seen[cell_at(layer, i % SIDE, i / SIDE)] = true;
        CHECK(cell_at(layer, 5, 5));
        misfits += is_misfit(terrain, 5, 5);
        for (int way = 0; way < 8 && !is_misfit(terrain, 5, 5); way++) {
            bool joined = around >> way & 1 &&
                          (!(way & 1) || (around >> (way - 1) & around >> (way + 1) % 8 & 1));
            if (shown >> way & 1)
                CHECK_EQ(mark_of(cell_at(layer, 5, 5), 1 + DOWN[way], 1 + ACROSS[way]) == '#',
                         joined);
        }
    }
    for (int i = 1; i < 52; i++) pieces -= seen[i];
    CHECK_EQ(pieces, 0);
    CHECK_EQ(misfits, uncovered);
    CHECK_EQ(count_uncovered(terrain), uncovered);
}

Test(sheets, edge_tiles_agree_in_all_neighborhoods) {
    read_pictures(EDGE_TOP, 16);
    check_sheet(KWR_SHEET_EDGE, 0x55, 16, 0);
}

Test(sheets, corner_tiles_agree_in_all_neighborhoods) {
    read_pictures(CORNER_TOP, 16);
    check_sheet(KWR_SHEET_CORNER, 0, 13, 0); /* Not the bare one, nor the two diagonals. */
}

Test(sheets, blob_tiles_agree_in_all_neighborhoods) {
    read_pictures(BLOB_TOP, 47);
    check_sheet(KWR_SHEET_BLOB, 0xff, 47, 0);
}

Test(sheets, group_tiles_agree_wherever_there_is_one) {
    read_pictures(GROUP_TOP, 13);
    check_sheet(KWR_SHEET_GROUP, 0xff, 13, 256 - 1 - 4 - 4 * 4 - 4 * 8);
}

Test(sheets, wall_tops_agree_in_all_neighborhoods) {
    read_pictures(BLOB_TOP, 47);
    check_sheet(KWR_SHEET_WALL, 0xff, 51, 0);
}

Test(sheets, fence_rails_agree_in_all_neighborhoods) {
    read_pictures(EDGE_TOP, 16);
    check_sheet(KWR_SHEET_FENCE, 0, 17, 0);
}

Test(sheets, a_wall_has_a_face_below_with_an_end_where_no_other_follows) {
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_terrain wall = new_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_WALL});
    for (unsigned around = 0; around < 256; around++) {
        paint_neighborhood(layer, wall, around);
        for (int i = SIDE; i < CELLS; i++) {
            int column = i % SIDE, row = i / SIDE, tile = (int)cell_at(layer, column, row) - 1;
            int above = (int)cell_at(layer, column, row - 1) - 1;
            if (tile >= 0 && tile < 47) continue;
            CHECK_EQ(tile >= 47, above >= 0 && above < 47);
            if (tile < 0) continue;
            CHECK_EQ(tile == 49 || tile == 50, cell_at(layer, column - 1, row) > 47);
            CHECK_EQ(tile == 48 || tile == 49, cell_at(layer, column + 1, row) > 47);
        }
    }
}

Test(sheets, a_filled_fence_is_one_outline_and_runs_join_it) {
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_terrain fence = new_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_FENCE});
    OK(kwr_terrain_paint(engine, fence, &(kwr_rect){0, 0, 4, 3}));
    OK(kwr_terrain_paint(engine, fence, &(kwr_rect){4, 1, 2, 1}));
    paint(fence, 6, 0);
    static const int tiles[3][7] = {
        {6, 10, 10, 12, -1, -1, 0}, {5, 16, 16, 7, 10, 8, -1}, {3, 10, 10, 9, -1, -1, -1}};
    for (int i = 0; i < 21; i++) CHECK_EQ(cell_at(layer, i % 7, i / 7), tiles[i / 7][i % 7] + 1);
    paint_neighborhood(layer, fence, 0x55);
    CHECK_EQ(cell_at(layer, 5, 5), 1 + 15);
}

Test(sheets, any_order_gives_the_same_map) {
    static const kwr_variant variants[] = {
        {4, 4, 1}, {4, 60, 1}, {12, 12, 1}, {12, 61, 3}, {12, 62, 2}};
    for (kwr_sheet sheet = KWR_SHEET_EDGE; sheet <= KWR_SHEET_FENCE; sheet++)
        for (kwr_orientation orientation = KWR_ORTHOGONAL; orientation <= KWR_STAGGERED;
             orientation += 2) {
            kwr_layer layer = new_canvas(orientation);
            kwr_terrain terrain = new_terrain(
                layer,
                (kwr_terrain_desc){.sheet = sheet, .variants = variants, .variant_count = 5});
            check_any_order(layer, &terrain, 1, sheet != KWR_SHEET_CORNER);
        }
}

Test(sheets, any_order_gives_the_same_map_when_terrains_share_it) {
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    const kwr_terrain terrains[] = {
        new_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_WALL}),
        new_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_WALL, .first_tile = 60}),
        new_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_FENCE, .first_tile = 120}),
    };
    OK(kwr_terrain_join(engine, terrains[1], terrains[0], true));
    OK(kwr_terrain_join(engine, terrains[2], terrains[1], true));
    check_any_order(layer, terrains, 3, true);
}

Test(sheets, erasing_corner_ground_leaves_the_bare_tile_only_if_asked) {
    for (kwr_cell erased = 0; erased < 2; erased++) {
        kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
        OK(kwr_tiles_fill(engine, layer, NULL, erased));
        uint64_t bare = hash_of(layer);
        kwr_terrain ground =
            new_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_CORNER, .erased = erased});
        paint_neighborhood(layer, ground, 255);
        OK(kwr_tiles_replace(engine, layer, NULL, 0, erased));
        erase(ground, 5, 5);
        CHECK(cell_at(layer, 5, 5) == erased && cell_at(layer, 5, 4) == 1 + 9 &&
              cell_at(layer, 4, 4) == 1 + 13);
        OK(kwr_terrain_erase(engine, ground, &(kwr_rect){4, 4, 3, 3}));
        CHECK(hash_of(layer) == bare);
    }
}

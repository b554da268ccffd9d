#include "rig.h"

SCENE_SUITE(tiles);

#define AREA(x, y, width, height) (&(kwr_rect){x, y, width, height})

Test(tiles, edits_are_clipped_to_the_layer) {
    kwr_layer layer = layer_of("1230 4560 0000");
    OK(kwr_tiles_put(engine, layer, (kwr_place){3, 0}, 7));
    OK(kwr_tiles_put(engine, layer, (kwr_place){4, 0}, 7));
    OK(kwr_tiles_fill(engine, layer, AREA(-5, 2, 7, 9), 8));
    OK(kwr_tiles_erase(engine, layer, AREA(1, -1, 1, 3)));
    OK(kwr_tiles_write(engine, layer, AREA(3, 1, 2, 2), (kwr_cell[]){1, 2, 3, 4}));
    check_cells(layer, "10370 40610 88030 00000");
    kwr_cell read[4];
    OK(kwr_tiles_read(engine, layer, AREA(3, 2, 2, 2), read));
    CHECK(read[0] == 3 && !read[1] && !read[2] && !read[3]);
}

Test(tiles, copy_takes_styles_along_and_may_overlap) {
    kwr_layer layer = layer_of("1230 4560 0000");
    kwr_style_desc style = KWR_STYLE_DESC;
    style.alpha = 9;
    OK(kwr_tiles_set_style(engine, layer, AREA(0, 0, 1, 1), &style, KWR_STYLE_ALPHA));
    OK(kwr_tiles_copy(engine, layer, AREA(0, 0, 4, 2), (kwr_place){1, 1}));
    check_cells(layer, "1230 4123 0456");
    OK(kwr_tiles_get_style(engine, layer, (kwr_place){1, 1}, &style));
    CHECK_EQ(style.alpha, 9);
    OK(kwr_tiles_erase(engine, layer, AREA(1, 1, 1, 1)));
    OK(kwr_tiles_get_style(engine, layer, (kwr_place){1, 1}, &style));
    CHECK_EQ(style.alpha, 255);
}

Test(tiles, a_style_changes_only_in_the_fields_that_are_named) {
    kwr_layer layer = layer_of("12");
    kwr_style_desc style = {sizeof style, 0x123456, {0}, 7, false};
    OK(kwr_palette_create(engine, NULL, 0, &style.palette));
    kwr_palette palette = style.palette;
    OK(kwr_tiles_set_style(engine, layer, NULL, &style, KWR_STYLE_TINT | KWR_STYLE_PALETTE));
    OK(kwr_tiles_get_style(engine, layer, (kwr_place){1, 0}, &style));
    CHECK(style.tint == 0x123456 && style.palette.id == palette.id && style.alpha == 255 &&
          style.visible);
}

Test(tiles, replace_and_swap_go_by_number_and_keep_flips) {
    kwr_layer layer = layer_of("1210 2300");
    OK(kwr_tiles_put(engine, layer, (kwr_place){0, 0}, 1 | KWR_FLIP_Y));
    OK(kwr_tiles_swap(engine, layer, NULL, 1, 2));
    check_cells(layer, "2120 1300");
    OK(kwr_tiles_replace(engine, layer, AREA(0, 0, 4, 1), 0, 5));
    OK(kwr_tiles_replace(engine, layer, NULL, 2, 4));
    check_cells(layer, "4145 1300");
    kwr_cell cell;
    OK(kwr_tiles_get(engine, layer, (kwr_place){0, 0}, &cell));
    CHECK_EQ(cell, 4 | KWR_FLIP_Y);
}

static uint32_t count_of(kwr_layer layer, uint32_t number) {
    uint32_t count;
    OK(kwr_tiles_search(engine, layer, NULL, number, number, NULL, 0, &count));
    return count;
}

static kwr_layer endless_layer(kwr_tile_layer_desc desc) {
    desc.size = sizeof desc, desc.dynamic = true, desc.tileset = tileset;
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, scene, &desc, &layer));
    return layer;
}

Test(tiles, random_edits_follow_the_weights_and_shuffling_keeps_the_cells) {
    kwr_layer layer = endless_layer((kwr_tile_layer_desc){0});
    const kwr_weighted_cell choices[] = {{1, 1}, {2, 0}, {3, 3}};
    OK(kwr_tiles_randomize(engine, layer, AREA(-50, -50, 100, 100), choices, 3));
    uint32_t ones = count_of(layer, 1);
    CHECK(ones > 2300 && ones < 2700 && count_of(layer, 3) == 10000 - ones);
    kwr_cell before[100], after[100];
    OK(kwr_tiles_read(engine, layer, AREA(0, 0, 10, 10), before));
    OK(kwr_tiles_shuffle(engine, layer, NULL));
    OK(kwr_tiles_read(engine, layer, AREA(0, 0, 10, 10), after));
    CHECK(memcmp(before, after, sizeof before) != 0 && count_of(layer, 1) == ones);
    OK(kwr_tiles_randomize(engine, layer, NULL, NULL, 0));
    CHECK(count_of(layer, 1) > 4700 && count_of(layer, 3) > 4700);
    FAILS(kwr_tiles_randomize(engine, layer, NULL, choices + 1, 1), KWR_ERR_ARGUMENT,
          "weight of zero");
}

Test(tiles, search_goes_row_by_row_across_chunks) {
    kwr_layer layer = endless_layer((kwr_tile_layer_desc){0});
    const kwr_place places[] = {{900000000, -7}, {40, 1}, {-3, 2}, {17, 2}};
    for (int i = 3; i >= 0; i--) OK(kwr_tiles_put(engine, layer, places[i], 2 + i));
    kwr_place found[3];
    uint32_t count;
    OK(kwr_tiles_search(engine, layer, NULL, 1, 8, found, 3, &count));
    CHECK(count == 4 && memcmp(found, places, sizeof found) == 0);
    kwr_rect bounds;
    OK(kwr_tiles_bounds(engine, layer, &bounds));
    CHECK(bounds.x == -3 && bounds.y == -7 && bounds.width == 900000004 && bounds.height == 10);
    FAILS(kwr_tiles_fill(engine, layer, NULL, 1), KWR_ERR_LIMIT, "64 Mi cells");
}

Test(tiles, memory_follows_the_chunks_that_hold_something) {
    kwr_layer layer = endless_layer((kwr_tile_layer_desc){0});
    size_t settled = 0;
    for (int x = 0; x < 200; x++) {
        OK(kwr_tiles_fill(engine, layer, AREA(x * 4096, -20, 40, 40), 1));
        OK(kwr_tiles_erase(engine, layer, AREA((x - 2) * 4096, -20, 40, 40)));
        if (x == 5) settled = kwr_memory_used(engine);
    }
    CHECK_EQ(kwr_memory_used(engine), settled);
}

Test(tiles, a_static_layer_refuses_edits_until_it_is_converted) {
    kwr_layer layer = layer_of("12");
    OK(kwr_tile_layer_set_dynamic(engine, layer, false));
    FAILS(kwr_tiles_put(engine, layer, (kwr_place){0, 0}, 3), KWR_ERR_REFUSED, "dynamic");
    FAILS(kwr_tiles_shuffle(engine, layer, NULL), KWR_ERR_REFUSED, "dynamic");
    OK(kwr_tile_layer_set_dynamic(engine, layer, true));
    OK(kwr_tiles_put(engine, layer, (kwr_place){0, 0}, 3));
    check_cells(layer, "32");
}

Test(tiles, an_edit_that_runs_out_of_memory_changes_nothing) {
    kwr_layer layer = endless_layer((kwr_tile_layer_desc){0});
    OK(kwr_tiles_fill(engine, layer, AREA(0, 0, 20, 20), 1));
    for (long allowed = 0;; allowed++) {
        fail_allocation_after(engine, allowed);
        kwr_status status = kwr_tiles_copy(engine, layer, NULL, (kwr_place){30, 10});
        fail_allocation_after(engine, -1);
        CHECK_EQ(count_of(layer, 1), status == KWR_OK ? 800 : 400);
        if (status == KWR_OK) break;
        CHECK_EQ(status, KWR_ERR_MEMORY);
    }
}

Test(tiles, cells_points_and_neighbours_agree_on_every_orientation) {
    for (int variant = 0; variant < 20; variant++) {
        kwr_tile_layer_desc desc = {.cell_width = 32,
                                    .cell_height = 20,
                                    .orientation = variant / 4,
                                    .hex_side = 8,
                                    .skew_x = 7,
                                    .skew_y = -3,
                                    .stagger_x = variant & 1,
                                    .stagger_even = variant & 2};
        kwr_layer layer = endless_layer(desc);
        for (int i = 0; i < 25; i++) {
            kwr_place place = {i % 5 - 2, i / 5 - 2 + (i & 1) * 70000000}, found, near[8], back[8];
            kwr_box box, other;
            OK(kwr_tiles_to_world(engine, layer, place, &box));
            kwr_point middle = {box.x + box.width / 2, box.y + box.height / 2};
            OK(kwr_tiles_to_cell(engine, layer, middle, &found));
            CHECK(found.column == place.column && found.row == place.row);
            uint32_t count;
            OK(kwr_tiles_neighbors(engine, layer, place, near, &count));
            CHECK_EQ(count, desc.orientation == KWR_HEXAGONAL ? 6 : 8);
            for (uint32_t n = 0; n < (count == 6 ? 6 : 4); n++) {
                /* Just past half way to a cell that shares a side is in that cell. */
                OK(kwr_tiles_to_world(engine, layer, near[n], &other));
                kwr_point past = {middle.x + (other.x - box.x) * 11 / 20,
                                  middle.y + (other.y - box.y) * 11 / 20};
                OK(kwr_tiles_to_cell(engine, layer, past, &found));
                CHECK(found.column == near[n].column && found.row == near[n].row);
                OK(kwr_tiles_neighbors(engine, layer, near[n], back, &count));
                found = back[count == 6 ? (n + 3) % 6 : (n + 2) % 4];
                CHECK(found.column == place.column && found.row == place.row);
            }
        }
    }
}

Test(tiles, a_number_belongs_to_the_tileset_that_starts_nearest_below_it) {
    kwr_layer layer = layer_of("1");
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    kwr_tileset second, found;
    OK(kwr_tileset_get(engine, tileset, &desc));
    OK(kwr_tileset_create(engine, &desc, &second));
    OK(kwr_tile_layer_add_tileset(engine, layer, second, 20));
    uint32_t tile;
    OK(kwr_tiles_resolve(engine, layer, 22 | KWR_FLIP_X, &found, &tile));
    CHECK(found.id == second.id && tile == 2);
    FAILS(kwr_tiles_resolve(engine, layer, 12, &found, &tile), KWR_ERR_MISSING, "number 12");
}

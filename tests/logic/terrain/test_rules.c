#include "canvas.h"

#include "base/asset.h"

#include <stdlib.h>

ENGINE_SUITE(rules);

#define RULE(...) \
    { sizeof(kwr_rule_desc), .pattern = __VA_ARGS__ }
#define WITH_RULES(list) .rules = (list), .rule_count = KWR_COUNT(list)
#define WITH_VARIANTS(list) .variants = (list), .variant_count = KWR_COUNT(list)

/* The sides that a road on screen reaches, given those of its tile, by Tiled's meaning of flips. */
static unsigned sides_shown(unsigned sides, kwr_cell cell) {
    unsigned shown = 0;
    for (int way = 0; way < 8; way += 2) {
        int x = cell & KWR_FLIP_DIAGONAL ? DOWN[way] : ACROSS[way],
            y = cell & KWR_FLIP_DIAGONAL ? ACROSS[way] : DOWN[way];
        if (cell & KWR_FLIP_X) x = -x;
        if (cell & KWR_FLIP_Y) y = -y;
        if (sides >> way & 1)
            shown |= y < 0 ? KWR_NORTH : y > 0 ? KWR_SOUTH : x > 0 ? KWR_EAST : KWR_WEST;
    }
    return shown;
}

Test(rules, six_turned_tiles_make_every_road) {
    static const kwr_rule_desc rules[] = {RULE("?.? .#. ?.?"),
                                          RULE("?#? .#. ?.?", .turn = true),
                                          RULE("?#? .#. ?#?", .turn = true),
                                          RULE("?#? ##. ?.?", .mirror_x = true, .mirror_y = true),
                                          RULE("?#? ### ?.?", .turn = true),
                                          RULE("?#? ### ?#?")};
    static const kwr_variant flipped[] = {{1, 1 | KWR_FLIP_Y, 1}};
    static const unsigned sides[] = {0,    KWR_SOUTH, KWR_NORTH | KWR_SOUTH, KWR_NORTH | KWR_WEST,
                                     0x45, 0x55};
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_terrain road =
        new_terrain(layer, (kwr_terrain_desc){WITH_RULES(rules), WITH_VARIANTS(flipped)});
    CHECK_EQ(count_uncovered(road), 0);
    for (unsigned around = 0; around < 256; around++) {
        paint_neighborhood(layer, road, around);
        kwr_cell cell = cell_at(layer, 5, 5);
        CHECK_EQ(sides_shown(sides[(cell & KWR_CELL_NUMBER) - 1], cell), around & 0x55);
    }
    OK(kwr_tiles_erase(engine, layer, NULL));
    check_any_order(layer, &road, 1, true);
}

Test(rules, a_mirror_on_diamonds_swaps_north_and_west) {
    static const kwr_rule_desc rules[] = {RULE("?#? .#. ?.?", .mirror_x = true),
                                          RULE("??? ?#? ???")};
    kwr_layer layer = new_canvas(KWR_ISOMETRIC);
    kwr_terrain road = new_terrain(layer, (kwr_terrain_desc){WITH_RULES(rules)});
    paint_neighborhood(layer, road, KWR_WEST);
    CHECK_EQ(cell_at(layer, 5, 5), 1 | KWR_FLIP_X);
}

Test(rules, the_first_match_wins_and_the_uncovered_get_the_nearest) {
    static const kwr_rule_desc rules[] = {RULE("?#? ### ?#?"), RULE("?#? ?#? ???"),
                                          RULE("... .#. ...")};
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_terrain terrain = new_terrain(layer, (kwr_terrain_desc){WITH_RULES(rules)});
    static const unsigned cases[][2] = {{255, 1}, {KWR_NORTH, 2}, {KWR_SOUTH_EAST, 3}, {254, 1}};
    for (int i = 0; i < 4; i++) {
        paint_neighborhood(layer, terrain, cases[i][0]);
        CHECK_EQ(cell_at(layer, 5, 5), cases[i][1]);
    }
    uint8_t uncovered[256];
    uint32_t count;
    OK(kwr_terrain_uncovered(engine, terrain, uncovered, &count));
    CHECK(count == 127 && uncovered[0] == KWR_NORTH_EAST && uncovered[126] == 254);
}

Test(rules, variants_follow_weight_place_and_seed_and_a_chosen_one_stays) {
    static const kwr_rule_desc rules[] = {RULE("??? ?#? ???")};
    static const kwr_variant variants[] = {{0, 0, 3}, {0, 1, 1}, {0, 2, 0}};
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    int counts[4] = {0};
    uint64_t last = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        kwr_terrain grass = new_terrain(
            layer, (kwr_terrain_desc){WITH_RULES(rules), WITH_VARIANTS(variants), .seed = seed});
        OK(kwr_tiles_erase(engine, layer, NULL));
        OK(kwr_terrain_paint(engine, grass, NULL));
        for (int i = 0; i < CELLS; i++) counts[cell_at(layer, i % SIDE, i / SIDE)]++;
        CHECK(hash_of(layer) != last);
        last = hash_of(layer);
        OK(kwr_tiles_put(engine, layer, (kwr_place){3, 3}, 3));
        OK(kwr_terrain_paint(engine, grass, NULL));
        CHECK_EQ(cell_at(layer, 3, 3), 3);
        OK(kwr_terrain_refresh(engine, grass, NULL));
        CHECK(hash_of(layer) == last);
    }
    CHECK(counts[3] == 0 && abs(counts[2] - 5 * CELLS) < 80);
}

Test(rules, joins_are_one_way_and_reach_across_layers_and_the_border) {
    kwr_layer walls = new_canvas(KWR_ORTHOGONAL), fences = add_canvas(walls);
    kwr_terrain wall = new_terrain(walls, (kwr_terrain_desc){.sheet = KWR_SHEET_EDGE});
    kwr_terrain fence =
        new_terrain(fences, (kwr_terrain_desc){.sheet = KWR_SHEET_EDGE, .joins_border = true});
    OK(kwr_terrain_join(engine, fence, wall, true));
    paint(fence, 0, 4);
    paint(wall, 1, 4);
    CHECK(cell_at(fences, 0, 4) == 1 + 10 && cell_at(walls, 1, 4) == 1);
    erase(fence, 1, 4);
    erase(wall, 1, 4);
    CHECK_EQ(cell_at(fences, 0, 4), 1 + 8);
    OK(kwr_tile_layer_set_dynamic(engine, fences, false));
    FAILS(kwr_terrain_paint(engine, wall, &(kwr_rect){1, 4, 1, 1}), KWR_ERR_REFUSED, "static");
    CHECK_EQ(cell_at(walls, 1, 4), 0);
    OK(kwr_remove(engine, fences.id));
    paint(wall, 1, 4);
    FAILS(kwr_terrain_paint(engine, fence, NULL), KWR_ERR_HANDLE, "layer was removed");
    FAILS(kwr_terrain_join(engine, wall, wall, true), KWR_ERR_ARGUMENT, "another");
    OK(kwr_step(engine));
    CHECK(kwr_exists(engine, wall.id) && !kwr_exists(engine, fence.id));
    paint(wall, 2, 4);
}

static kwr_status load_rules(const char *text, kwr_rules *out) {
    static kwr_memory_file file = {.path = "rules.json"};
    file.bytes = text;
    file.size = strlen(text);
    OK(kwr_files_set_memory(engine, &file, 1));
    return kwr_rules_load(engine, file.path, out);
}

static const char SHADED[] = "\xef\xbb\xbf{\"version\": 1, \"rules\": [\r\n"
                             "{\"pattern\": \"??? ?#? ???\", \"tiles\": [{\"tile\": 7, \"flip_x\": "
                             "true}, {\"tile\": 8, \"weight\": 0}]},\r\n"
                             "{\"pattern\": \"??? #.? ???\", \"tile\": 9, \"mirror_x\": true}]}";

Test(rules, load_from_json_and_follow_a_reload) {
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_rules file;
    OK(load_rules(SHADED, &file));
    kwr_terrain terrain = new_terrain(layer, (kwr_terrain_desc){.file = file, .first_tile = 10});
    paint(terrain, 5, 5);
    CHECK(cell_at(layer, 5, 5) == (18 | KWR_FLIP_X) && cell_at(layer, 6, 5) == 20 &&
          cell_at(layer, 4, 5) == (20 | KWR_FLIP_X));
    erase(terrain, 5, 5);
    CHECK_EQ(cell_at(layer, 6, 5), 0);
    OK(load_rules(
        "{\"version\": 1, \"rules\": \"edge\", \"variants\": [{\"piece\": 0, \"tile\": 30}]}",
        &file));
    OK(kwr_asset_reload(engine, kwr_asset_of(kwr_object_peek(engine, file.id, KWR_KIND_RULES))));
    paint(terrain, 5, 5);
    CHECK_EQ(cell_at(layer, 5, 5), 41);
}

Test(rules, a_faulty_file_is_refused_with_the_place) {
    static const char *const cases[][2] = {
        {"[]", "rules.json:1:1"},
        {"{\"version\": 2, \"rules\": \"edge\"}", "version"},
        {"{\"version\": 1, \"rules\": \"blobs\"}", "one of: edge"},
        {"{\"version\": 1, \"rules\": []}", "a list of rules"},
        {"{\"version\": 1, \"rules\": [\n{\"pattern\": \"### #?# ###\"}]}",
         "rules.json:2:1: rule 1: a pattern"},
        {"{\"version\": 1, \"rules\": [{\"pattern\": \"#########\", \"turns\": true}]}",
         "\"turns\" is not one of"},
        {"{\"version\": 1, \"rules\": [{\"pattern\": \"#########\", \"tiles\": []}]}",
         "some \"tiles\""},
        {"{\"version\": 1, \"rules\": [{\"pattern\": \"#########\", \"tile\": -1}]}",
         "rules.json:1:"},
        {"{\"version\": 1, \"rules\": \"edge\", \"variants\": [{\"piece\": 16}]}", "piece"},
    };
    kwr_rules file;
    for (size_t i = 0; i < KWR_COUNT(cases); i++)
        FAILS(load_rules(cases[i][0], &file), KWR_ERR_FORMAT, cases[i][1]);
    OK(load_rules("{\"version\": 1, \"rules\": [{\"pattern\": \"#########\", \"tile\": 900}]}",
                  &file));
    FAILS(try_terrain(new_canvas(KWR_ORTHOGONAL), (kwr_terrain_desc){.file = file},
                      &(kwr_terrain){0}),
          KWR_ERR_MISSING, "rules.json: rule 1: none of the tileset's 256 tiles has the id 900");
}

Test(rules, impossible_terrains_are_refused_and_change_nothing) {
    static const kwr_rule_desc beside[] = {RULE("?#? ?.? ???")};
    static const kwr_variant never[] = {{3, 3, 0}}, face[] = {{47, 0, 1}}, past[] = {{16, 0, 1}};
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    saved_state before = save_state(engine);
    kwr_terrain made;
    FAILS(try_terrain(layer, (kwr_terrain_desc){0}, &made), KWR_ERR_ARGUMENT, "just one of");
    FAILS(try_terrain(layer, (kwr_terrain_desc){WITH_RULES(beside)}, &made), KWR_ERR_ARGUMENT,
          "in the middle");
    FAILS(try_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_BLOB, .first_tile = 250}, &made),
          KWR_ERR_MISSING, "piece 6 of the blob sheet");
    FAILS(try_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_EDGE, WITH_VARIANTS(never)},
                      &made),
          KWR_ERR_ARGUMENT, "weight of zero");
    FAILS(
        try_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_WALL, WITH_VARIANTS(face)}, &made),
        KWR_ERR_ARGUMENT, "both in the terrain and beside");
    FAILS(
        try_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_EDGE, WITH_VARIANTS(past)}, &made),
        KWR_ERR_ARGUMENT, "piece");
    FAILS(try_terrain(layer, (kwr_terrain_desc){.sheet = KWR_SHEET_EDGE, .erased = 2}, &made),
          KWR_ERR_ARGUMENT, "erased");
    saved_state after = save_state(engine);
    CHECK(same_state(before, after));
    free(before.bytes);
    free(after.bytes);
}

Test(rules, a_stroke_that_runs_out_of_memory_changes_nothing) {
    for (kwr_sheet sheet = KWR_SHEET_CORNER; sheet <= KWR_SHEET_BLOB; sheet++) {
        kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
        kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
        kwr_scene scene;
        OK(kwr_tile_layer_get(engine, layer, &grid));
        grid.columns = grid.rows = 0;
        OK(kwr_scene_create(engine, NULL, &scene));
        OK(kwr_tile_layer_create(engine, scene, &grid, &layer));
        kwr_terrain terrain = {0};
        for (long count = 0;; count++) {
            fail_allocation_after(engine, count);
            kwr_status status = try_terrain(layer, (kwr_terrain_desc){.sheet = sheet}, &terrain);
            if (status == KWR_OK)
                status = kwr_terrain_paint(engine, terrain, &(kwr_rect){-2, -2, 20, 4});
            fail_allocation_after(engine, -1);
            kwr_rect bounds;
            OK(kwr_tiles_bounds(engine, layer, &bounds));
            CHECK_EQ(bounds.width, status != KWR_OK ? 0 : sheet == KWR_SHEET_CORNER ? 22 : 20);
            if (status == KWR_OK) break;
            CHECK_EQ(status, KWR_ERR_MEMORY);
        }
        FAILS(kwr_terrain_paint(engine, terrain, &(kwr_rect){0, 0, 9000, 9000}), KWR_ERR_LIMIT,
              "9000x9000");
    }
}

Test(rules, terrains_paint_the_same_after_a_restore) {
    static const kwr_variant variants[] = {{2, 2, 1}, {2, 20, 1}};
    kwr_layer layer = new_canvas(KWR_ORTHOGONAL);
    kwr_rules file;
    OK(load_rules(SHADED, &file));
    kwr_terrain rock = new_terrain(layer, (kwr_terrain_desc){.file = file, .first_tile = 100});
    kwr_terrain fence = new_terrain(
        layer, (kwr_terrain_desc){.sheet = KWR_SHEET_FENCE, WITH_VARIANTS(variants), .seed = 9});
    OK(kwr_terrain_join(engine, fence, rock, true));
    saved_state state = save_state(engine);
    uint64_t first = 0;
    for (int round = 0; round < 2; round++) {
        for (int row = 0; row < SIDE; row += 2) paint(fence, 3, row);
        OK(kwr_terrain_paint(engine, rock, &(kwr_rect){4, 0, 1, SIDE}));
        if (!round) first = hash_of(layer);
        CHECK(hash_of(layer) == first);
        OK(kwr_remove(engine, rock.id));
        OK(kwr_remove(engine, fence.id));
        OK(kwr_remove(engine, file.id));
        OK(kwr_state_restore(engine, state.bytes, state.size));
    }
    for (size_t i = 0; i < 170 * 8; i += 3) {
        state.bytes[state.size - 1 - i / 8] ^= 1 << i % 8;
        reseal_state(state);
        if (kwr_state_restore(engine, state.bytes, state.size) == KWR_OK)
            kwr_terrain_paint(engine, fence, &(kwr_rect){1, 1, 2, 2});
        state.bytes[state.size - 1 - i / 8] ^= 1 << i % 8;
    }
    free(state.bytes);
}

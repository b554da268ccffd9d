#include "field.h"

#include <math.h>
#include <stdlib.h>

ENGINE_SUITE(grid_paths);

enum { COLUMNS = 21, ROWS = 18, CELLS = COLUMNS * ROWS };

static const kwr_tile_cost costs[] = {
    {1, 9, KWR_FIXED(7.25)}, {1, 1, KWR_SOLID}, {2, 2, KWR_FIXED(0.5)}, {3, 3, 2 * KWR_ONE}};
static const double cost_of_tile[] = {1, INFINITY, 0.5, 2, 7.25};

static kwr_status try_pathfinder(field on, kwr_pathfinder_desc desc, kwr_pathfinder *out) {
    kwr_surface_desc surface = KWR_SURFACE_DESC;
    surface.layer = on.layer;
    surface.costs = costs;
    surface.cost_count = KWR_COUNT(costs);
    desc.size = sizeof desc;
    desc.surfaces = &surface;
    desc.surface_count = 1;
    return kwr_pathfinder_create(engine, on.scene, &desc, out);
}

static kwr_pathfinder new_pathfinder(field on, uint32_t ways, kwr_corner_rule corners) {
    kwr_pathfinder made;
    OK(try_pathfinder(on, (kwr_pathfinder_desc){.ways = ways, .corners = corners}, &made));
    return made;
}

static kwr_place places[CELLS];

static kwr_path_result ask(kwr_pathfinder finder, kwr_path_desc desc) {
    kwr_path_result result;
    desc.size = sizeof desc;
    OK(kwr_pathfinder_find(engine, finder, &desc, places, CELLS, &result));
    return result;
}

static void scatter(field on, kwr_random *random, int solid_percent, bool varied) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    OK(kwr_tile_layer_get(engine, on.layer, &grid));
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        kwr_cell cell = varied && kwr_random_below(random, 2) ? 2 + kwr_random_below(random, 3) : 0;
        if ((int)kwr_random_below(random, 100) < solid_percent) cell = 1;
        OK(kwr_tiles_put(engine, on.layer, (kwr_place){i % grid.columns, i / grid.columns}, cell));
    }
}

/* The steps of a field, from kwr_tiles_neighbors alone. */
typedef struct graph {
    int next[CELLS][8];
    double cost[CELLS][8];
} graph;

static int index_of(kwr_place place) { return place.row * COLUMNS + place.column; }
static kwr_place place_of(int index) { return (kwr_place){index % COLUMNS, index / COLUMNS}; }

static double cost_at(field on, kwr_place place) {
    if (place.column < 0 || place.column >= COLUMNS || place.row < 0 || place.row >= ROWS)
        return INFINITY;
    return cost_of_tile[cell_at(on, place.column, place.row)];
}

static int open_cells_beside(field on, const kwr_place sides[4], kwr_place corner) {
    kwr_place around[8];
    int open = 0;
    OK(kwr_tiles_neighbors(engine, on.layer, corner, around, &(uint32_t){0}));
    for (int i = 0; i < 16; i++)
        open += !memcmp(&sides[i / 4], &around[i % 4], sizeof corner) &&
                cost_at(on, sides[i / 4]) < INFINITY;
    return open;
}

static void link_cells(graph *out, field on, uint32_t ways, kwr_corner_rule corners) {
    for (int cell = 0; cell < CELLS; cell++) {
        kwr_place around[8];
        OK(kwr_tiles_neighbors(engine, on.layer, place_of(cell), around, &(uint32_t){0}));
        for (uint32_t i = 0; i < 8; i++) {
            double cost = i < ways ? cost_at(on, around[i]) : INFINITY;
            if (ways == 8 && i >= 4)
                cost *= open_cells_beside(on, around, around[i]) >= 2 - (int)corners ? M_SQRT2
                                                                                     : INFINITY;
            out->cost[cell][i] = cost;
            out->next[cell][i] = cost < INFINITY ? index_of(around[i]) : 0;
        }
    }
}

static void relax_from(const graph *steps, int start, double best[CELLS]) {
    for (int i = 0; i < CELLS; i++) best[i] = i == start ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < CELLS * 8; i++) {
            double cost = best[i / 8] + steps->cost[i / 8][i % 8],
                   *known = &best[steps->next[i / 8][i % 8]];
            if (cost < *known - 1e-9) *known = cost, changed = true;
        }
    }
}

static double cost_of_walk(const graph *steps, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 1; i < count; i++) {
        double step = INFINITY;
        for (int way = 0, from = index_of(places[i - 1]); way < 8; way++)
            if (steps->next[from][way] == index_of(places[i]))
                step = fmin(step, steps->cost[from][way]);
        sum += step;
    }
    return sum;
}

static int squared_distance(int a, int b) {
    int across = a % COLUMNS - b % COLUMNS, down = a / COLUMNS - b / COLUMNS;
    return across * across + down * down;
}

static void compare_with_relaxation(int seed) {
    kwr_random random = {seed};
    int shape = seed % 2 ? 0 : seed / 2 % SHAPE_COUNT;
    uint32_t ways = shape >= 7 ? 6 : kwr_random_below(&random, 4) ? 8 : 4;
    kwr_corner_rule corners = seed % 4 == 1 ? KWR_CORNERS_AVOID : kwr_random_below(&random, 3);
    field on = new_field(shape_number(shape, COLUMNS, ROWS));
    kwr_pathfinder finder = new_pathfinder(on, ways, corners);
    scatter(on, &random, kwr_random_below(&random, 45), kwr_random_below(&random, 2));
    int start = kwr_random_below(&random, CELLS);
    OK(kwr_tiles_put(engine, on.layer, place_of(start), 0));
    static graph steps;
    double best[CELLS];
    link_cells(&steps, on, ways, corners);
    relax_from(&steps, start, best);
    for (int goal = seed % 3; goal < CELLS; goal += 3) {
        bool nearest = goal % 2;
        kwr_path_result got = ask(
            finder,
            (kwr_path_desc){.start = place_of(start), .goal = place_of(goal), .nearest = nearest});
        kwr_path_outcome wanted = best[goal] < INFINITY ? KWR_PATH_FOUND
                                  : nearest             ? KWR_PATH_NEAREST
                                                        : KWR_PATH_NONE;
        CHECK_THAT(got.outcome == wanted, "seed %d, goal %d: outcome %d", seed, goal, got.outcome);
        if (wanted == KWR_PATH_NONE) continue;
        int end = index_of(places[got.count - 1]);
        CHECK_THAT(index_of(places[0]) == start && (end == goal || wanted == KWR_PATH_NEAREST) &&
                       fabs(in_pixels(got.cost) - best[end]) < 1e-3 &&
                       fabs(cost_of_walk(&steps, got.count) - best[end]) < 1e-6,
                   "seed %d, goal %d: cost %f, not %f", seed, goal, in_pixels(got.cost), best[end]);
        for (int other = 0; other < CELLS && !shape && end != goal; other++)
            CHECK_THAT(best[other] == INFINITY ||
                           squared_distance(other, goal) >= squared_distance(end, goal),
                       "seed %d, goal %d: %d is nearer than %d", seed, goal, other, end);
    }
    OK(kwr_remove(engine, on.scene.id));
}

Test(grid_paths, are_cheapest_on_every_orientation_and_corner_rule) {
    for (int seed = 0; seed < 264; seed++) compare_with_relaxation(seed);
}

Test(grid_paths, jumps_cross_open_ground_wider_than_one_jump) {
    field on = new_field(shape_number(0, 400, 300));
    OK(kwr_tiles_fill(engine, on.layer, &(kwr_rect){200, 0, 1, 299}, 1));
    kwr_path_result got = ask(new_pathfinder(on, 8, 0), (kwr_path_desc){.goal = {399, 0}});
    CHECK(fabs(in_pixels(got.length) - (203 + 397 * M_SQRT2)) < 1e-3);
    CHECK_EQ(got.count, 601);
}

Test(grid_paths, see_edits_at_once_and_allocate_nothing) {
    field on = draw_field("..... .###. .....");
    kwr_pathfinder finder = new_pathfinder(on, 4, 0);
    kwr_path_desc down = {.start = {2, 0}, .goal = {2, 2}};
    long before = allocations_made(engine);
    CHECK_EQ(ask(finder, down).length, 6 * KWR_ONE);
    OK(kwr_tiles_put(engine, on.layer, (kwr_place){2, 1}, 3));
    CHECK_EQ(ask(finder, down).cost, 3 * KWR_ONE);
    CHECK_EQ(allocations_made(engine), before);
    OK(kwr_tiles_fill(engine, on.layer, &(kwr_rect){0, 1, 5, 1}, 1));
    CHECK_EQ(ask(finder, down).outcome, KWR_PATH_NONE);
    OK(kwr_tiles_erase(engine, on.layer, NULL));
    CHECK_EQ(ask(finder, down).length, 2 * KWR_ONE);
}

static int frames_to_finish(kwr_pathfinder finder, kwr_path_desc desc) {
    int frames = 1;
    while (ask(finder, desc).outcome == KWR_PATH_SEARCHING) frames++;
    return frames;
}

Test(grid_paths, a_budget_spreads_a_search_and_a_restore_resumes_it) {
    for (int varied = 0; varied < 2; varied++) {
        field on = new_field(shape_number(0, 60, 60));
        scatter(on, &(kwr_random){5}, 15, varied);
        OK(kwr_tiles_fill(engine, on.layer, &(kwr_rect){0, 0, 3, 3}, 0));
        kwr_pathfinder finder = new_pathfinder(on, 8, 0);
        kwr_path_desc desc = {.goal = {59, 59}, .nearest = true};
        kwr_path_result whole = ask(finder, desc);
        uint64_t cells = kwr_hash(places, whole.count * sizeof *places, 0);
        desc.budget = 20;
        CHECK_EQ(ask(finder, desc).outcome, KWR_PATH_SEARCHING);
        saved_state state = save_state(engine);
        int frames = frames_to_finish(finder, desc);
        CHECK(frames > 5);
        for (int fresh = 0; fresh < 2; fresh++) {
            if (fresh) OK(kwr_remove(engine, on.scene.id));
            OK(kwr_state_restore(engine, state.bytes, state.size));
            CHECK_EQ(frames_to_finish(finder, desc), frames);
            CHECK_EQ(ask(finder, desc).cost, whole.cost);
            CHECK(kwr_hash(places, whole.count * sizeof *places, 0) == cells);
        }
        free(state.bytes);
    }
}

static kwr_path_desc random_query(field on, kwr_random *random, int side) {
    kwr_place ends[2];
    for (int i = 0; i < 2; i += cell_at(on, ends[i].column, ends[i].row) != 1)
        ends[i] = (kwr_place){kwr_random_below(random, side), kwr_random_below(random, side)};
    return (kwr_path_desc){.start = ends[0], .goal = ends[1]};
}

/* A search on a budget uses no landmarks. */
Test(grid_paths, stay_cheapest_as_landmarks_come_and_edits_end_them) {
    enum { SIDE = 34 };
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        kwr_random random = {shape};
        field on = new_field(shape_number(shape, SIDE, SIDE));
        kwr_pathfinder finder = new_pathfinder(on, shape == 1 ? 4 : 0, shape % 3);
        long before = 0;
        for (int i = 0; i < 400; i++) {
            if (i % 200 == 0)
                scatter(on, &random, 10 + i / 15, true), before = allocations_made(engine);
            kwr_path_desc desc = random_query(on, &random, SIDE);
            kwr_path_result guided = ask(finder, desc);
            desc.budget = 1 << 30;
            kwr_path_result plain = ask(finder, desc);
            CHECK_EQ(guided.outcome, plain.outcome);
            CHECK_EQ(guided.cost, plain.cost);
            CHECK_EQ(allocations_made(engine), before);
        }
    }
}

static uint64_t hash_of_paths(field on, kwr_pathfinder finder, kwr_random random, int side) {
    uint64_t hash = 0;
    for (int i = 0; i < 40; i++) {
        uint32_t count = ask(finder, random_query(on, &random, side)).count;
        hash = kwr_hash(places, count * sizeof *places, hash);
    }
    return hash;
}

Test(grid_paths, landmarks_choose_the_same_of_equal_paths_after_a_restore) {
    enum { SIDE = 40 };
    field on = new_field(shape_number(0, SIDE, SIDE));
    scatter(on, &(kwr_random){3}, 25, false);
    kwr_pathfinder finder = new_pathfinder(on, 4, 0);
    uint64_t at_first = hash_of_paths(on, finder, (kwr_random){1}, SIDE), later = 0;
    for (int round = 0; round < 4; round++) {
        saved_state state = save_state(engine);
        later = hash_of_paths(on, finder, (kwr_random){1}, SIDE);
        for (int fresh = 0; fresh < 2; fresh++) {
            if (fresh) OK(kwr_remove(engine, on.scene.id));
            OK(kwr_state_restore(engine, state.bytes, state.size));
            CHECK(hash_of_paths(on, finder, (kwr_random){1}, SIDE) == later);
        }
        free(state.bytes);
    }
    CHECK(later != at_first); /* Else no landmark has had a say. */
}

static bool sees(kwr_pathfinder finder, kwr_place from, kwr_place to) {
    bool seen;
    OK(kwr_pathfinder_sees(engine, finder, from, to, &seen));
    return seen;
}

Test(grid_paths, sight_through_a_corner_follows_the_corner_rule) {
    field on = draw_field(".#. #.. ...");
    for (kwr_corner_rule rule = 0; rule <= KWR_CORNERS_SQUEEZE; rule++) {
        kwr_pathfinder finder = new_pathfinder(on, 8, rule);
        CHECK_EQ(sees(finder, (kwr_place){0, 0}, (kwr_place){2, 2}), rule == KWR_CORNERS_SQUEEZE);
        CHECK_EQ(sees(finder, (kwr_place){2, 0}, (kwr_place){1, 1}), rule != KWR_CORNERS_AVOID);
        CHECK(sees(finder, (kwr_place){2, 1}, (kwr_place){0, 1}));
        CHECK(!sees(finder, (kwr_place){2, 2}, (kwr_place){3, 2}));
    }
}

Test(grid_paths, sight_is_mutual_and_is_stopped_by_the_cells_on_the_line) {
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        kwr_random random = {shape};
        field on = new_field(shape_number(shape, COLUMNS, ROWS));
        scatter(on, &random, 8, false);
        kwr_pathfinder finder = new_pathfinder(on, 0, 0);
        int seen = 0;
        for (int trial = 0; trial < 300; trial++) {
            kwr_place a = place_of(kwr_random_below(&random, CELLS)),
                      b = place_of(kwr_random_below(&random, CELLS));
            if (cost_at(on, a) > 1 || cost_at(on, b) > 1) continue;
            CHECK_THAT(sees(finder, a, b) == sees(finder, b, a), "shape %d, trial %d", shape,
                       trial);
            if (!sees(finder, a, b)) continue;
            seen++;
            kwr_box from, to;
            OK(kwr_tiles_to_world(engine, on.layer, a, &from));
            OK(kwr_tiles_to_world(engine, on.layer, b, &to));
            for (int i = 0; i < 101 && shape < 7; i++) {
                kwr_place under;
                kwr_point point = {from.x + from.width / 2 + (to.x - from.x) * i / 101,
                                   from.y + from.height / 2 + (to.y - from.y) * i / 101};
                OK(kwr_tiles_to_cell(engine, on.layer, point, &under));
                CHECK_THAT(cost_at(on, under) == 1, "shape %d, trial %d", shape, trial);
            }
        }
        CHECK(seen > 30);
    }
}

Test(grid_paths, costs_come_from_properties_and_the_last_surface_decides) {
    field on = new_field(shape_number(0, 4, 2));
    OK(kwr_scene_add_map(engine, on.scene, load_test_map(), NULL));
    kwr_surface_desc surfaces[2] = {KWR_SURFACE_DESC, KWR_SURFACE_DESC};
    OK(kwr_scene_find_layer(engine, on.scene, "ground", &surfaces[0].layer));
    surfaces[0].cost_property = "cost";
    surfaces[0].solid_property = "solid";
    surfaces[0].empty = 9 * KWR_ONE;
    surfaces[1].layer = on.layer;
    surfaces[1].filled = KWR_ONE / 4;
    kwr_pathfinder_desc desc = {sizeof desc, .surfaces = surfaces, .surface_count = 2};
    kwr_pathfinder finder;
    FAILS(kwr_pathfinder_create(engine, on.scene, &desc, &finder), KWR_ERR_ARGUMENT,
          "differ in size");
    kwr_tile_layer_desc grid = shape_number(0, 4, 2);
    grid.cell_width = grid.cell_height = 32;
    OK(kwr_tile_layer_create(engine, on.scene, &grid, &surfaces[1].layer));
    OK(kwr_tiles_put(engine, surfaces[1].layer, (kwr_place){2, 0}, 5));
    OK(kwr_pathfinder_create(engine, on.scene, &desc, &finder));
    const kwr_fixed wanted[8] = {KWR_ONE, KWR_FIXED(2.5), KWR_ONE / 4, 9 * KWR_ONE,
                                 KWR_ONE, KWR_ONE,        KWR_ONE,     KWR_SOLID};
    for (int i = 0; i < 8; i++) {
        kwr_fixed cost;
        OK(kwr_pathfinder_cost(engine, finder, (kwr_place){i % 4, i / 4}, &cost));
        CHECK_EQ(cost, wanted[i]);
    }
    surfaces[0].cost_property = "price";
    FAILS(kwr_pathfinder_create(engine, on.scene, &desc, &finder), KWR_ERR_MISSING, "\"price\"");
    surfaces[0].cost_property = "word";
    FAILS(kwr_pathfinder_create(engine, on.scene, &desc, &finder), KWR_ERR_FORMAT,
          "tile 1 of tileset \"land\"");
}

Test(grid_paths, an_endless_layer_has_paths_in_the_area_given) {
    field on = new_field(shape_number(0, 0, 0));
    kwr_pathfinder finder;
    FAILS(try_pathfinder(on, (kwr_pathfinder_desc){0}, &finder), KWR_ERR_ARGUMENT, "endless");
    FAILS(try_pathfinder(on, (kwr_pathfinder_desc){.area = {0, 0, 5000, 5000}}, &finder),
          KWR_ERR_LIMIT, "5000x5000");
    OK(try_pathfinder(on, (kwr_pathfinder_desc){.area = {-1000000000, -20, 30, 30}}, &finder));
    kwr_path_result got = ask(
        finder,
        (kwr_path_desc){.start = {-1000000000, -20}, .goal = {INT32_MAX, -20}, .nearest = true});
    CHECK(got.outcome == KWR_PATH_NEAREST && got.length == 29 * KWR_ONE);
}

Test(grid_paths, impossible_input_is_refused_and_changes_nothing) {
    field on = draw_field(".#. ...");
    kwr_pathfinder finder = new_pathfinder(on, 0, 0), other;
    saved_state before = save_state(engine);
    kwr_path_desc desc = {sizeof desc, .start = {1, 0}, .budget = 1};
    kwr_path_result got;
    FAILS(kwr_pathfinder_find(engine, finder, &desc, NULL, 0, &got), KWR_ERR_ARGUMENT,
          "1, 0, is solid");
    desc.start.column = -1;
    FAILS(kwr_pathfinder_find(engine, finder, &desc, NULL, 0, &got), KWR_ERR_ARGUMENT, "outside");
    FAILS(try_pathfinder(on, (kwr_pathfinder_desc){.ways = 6}, &other), KWR_ERR_ARGUMENT, "4 or 8");
    for (long count = 0;; count++) {
        saved_state now = save_state(engine);
        CHECK(same_state(before, now));
        free(now.bytes);
        fail_allocation_after(engine, count);
        kwr_status status = try_pathfinder(on, (kwr_pathfinder_desc){0}, &other);
        fail_allocation_after(engine, -1);
        if (status == KWR_OK) break;
        CHECK_EQ(status, KWR_ERR_MEMORY);
    }
    free(before.bytes);
    OK(kwr_remove(engine, on.layer.id));
    FAILS(kwr_pathfinder_find(engine, finder, &desc, NULL, 0, &got), KWR_ERR_HANDLE, "was removed");
}

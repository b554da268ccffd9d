/* Meshes that change, and the sectors that let them. */
#include "field.h"

#include <math.h>
#include <stdlib.h>

ENGINE_SUITE(mesh_changes);

enum { MOST_POINTS = 60000 };

static kwr_random dice;
static kwr_scene scene;

static double any(double low, double high) {
    return low + (high - low) * kwr_random_below(&dice, 1 << 16) / 65536;
}

static kwr_mesh empty_mesh(double side, double radius) {
    kwr_mesh_desc desc = {sizeof desc, radius * KWR_ONE,
                          .bounds = {0, 0, side * KWR_ONE, side * KWR_ONE}};
    kwr_mesh mesh;
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_mesh_create(engine, scene, &desc, &mesh));
    return mesh;
}

static uint32_t add(kwr_mesh mesh, const kwr_point *points, uint32_t count, bool open) {
    uint32_t id;
    OK(kwr_mesh_add_obstacle(engine, mesh, &(kwr_obstacle){points, count, open}, &id));
    return id;
}

static kwr_path_result ask(kwr_mesh mesh, kwr_point start, kwr_point goal) {
    kwr_mesh_path_desc desc = {sizeof desc, false, start, goal};
    kwr_path_result result;
    OK(kwr_mesh_find(engine, mesh, &desc, NULL, 0, &result));
    return result;
}

/* Of its triangles, and of the paths between some places. */
static uint64_t hash_of(kwr_mesh mesh) {
    static kwr_point points[MOST_POINTS];
    uint32_t count;
    OK(kwr_mesh_triangles(engine, mesh, points, MOST_POINTS, &count));
    CHECK(count > 0 && count < MOST_POINTS);
    uint64_t hash = kwr_hash(points, count * sizeof *points, 0);
    for (int i = 0; i < 20; i++) {
        kwr_mesh_path_desc desc = {sizeof desc, true, point_at(i * 13 + 5, i * 67 % 280),
                                   point_at(290 - i * 11, i * 101 % 290)};
        kwr_path_result result;
        if (kwr_mesh_find(engine, mesh, &desc, points, MOST_POINTS, &result) == KWR_OK)
            hash = kwr_hash(points, result.count * sizeof *points, hash);
    }
    return hash;
}

static void change_something(kwr_mesh mesh, field on, uint32_t *id) {
    kwr_place place = {kwr_random_below(&dice, 20), kwr_random_below(&dice, 20)};
    OK(kwr_tiles_put(engine, on.layer, place, !cell_at(on, place.column, place.row)));
    double x = any(0, 300), y = any(0, 300);
    kwr_point corners[] = {point_at(x, y), point_at(x + any(5, 70), y + any(-9, 9)),
                           point_at(x + any(-9, 9), y + any(15, 70))};
    if (*id) OK(kwr_mesh_remove_obstacle(engine, mesh, *id));
    *id = *id ? 0 : add(mesh, corners, 3, kwr_random_below(&dice, 2));
}

Test(mesh_changes, a_changed_mesh_is_the_one_that_a_restore_builds_afresh) {
    for (int seed = 0; seed < 2 * SHAPE_COUNT; seed++) {
        dice.state = seed;
        field on = new_field(shape_number(seed / 2, 20, 20));
        kwr_surface_desc walls = {sizeof walls, .layer = on.layer};
        kwr_mesh_desc desc = {sizeof desc, seed % 2 * 3 * KWR_ONE, .surfaces = &walls,
                              .surface_count = 1};
        kwr_mesh mesh;
        OK(kwr_mesh_create(engine, on.scene, &desc, &mesh));
        uint32_t ids[8] = {0};
        for (int change = 0; change < 30; change++) {
            change_something(mesh, on, &ids[kwr_random_below(&dice, 8)]);
            OK(kwr_mesh_is_open(engine, mesh, point_at(0, 0), &(bool){0}));
        }

        uint64_t changed = hash_of(mesh);
        saved_state state = save_state(engine);
        OK(kwr_remove(engine, on.scene.id));
        OK(kwr_state_restore(engine, state.bytes, state.size));
        CHECK_THAT(hash_of(mesh) == changed, "seed %d", seed);
        free(state.bytes);
        OK(kwr_remove(engine, on.scene.id));
    }
}

/* Two blocks share a slanted side, and together cut the ground in two. */
Test(mesh_changes, a_door_that_touches_its_frame_leaves_no_gap_and_no_trace) {
    for (int seed = 0; seed < 400; seed++) {
        dice.state = seed;
        kwr_mesh mesh = empty_mesh(200, seed % 4 ? 0 : 0.02);
        /* Some run right along the border of a sector, which is at 127.64. */
        double top = seed % 3 ? any(40, 160) : any(127.62, 127.66);
        double bottom = seed % 3 ? any(40, 160) : any(127.62, 127.66), share = any(0.1, 0.4);
        kwr_point frame[] = {point_at(-9, 50), point_at(top, 50), point_at(bottom, 150),
                             point_at(-9, 150)};
        kwr_point door[] = {point_at(top + (bottom - top) * share, 50 + 100 * share),
                            point_at(209, 60), point_at(209, 140),
                            point_at(bottom + (top - bottom) * share, 150 - 100 * share)};
        add(mesh, frame, 4, false);
        kwr_point start = point_at(180, 10), goal = point_at(20, 190);
        kwr_path_result open = ask(mesh, start, goal);
        CHECK_EQ(open.outcome, KWR_PATH_FOUND);

        uint32_t id = add(mesh, door, 4, false);
        CHECK_THAT(ask(mesh, start, goal).outcome == KWR_PATH_NONE, "seed %d: a gap", seed);
        OK(kwr_mesh_remove_obstacle(engine, mesh, id));
        CHECK_EQ(ask(mesh, start, goal).length, open.length);
        FAILS(kwr_mesh_remove_obstacle(engine, mesh, id), KWR_ERR_MISSING, "no obstacle 2");
        OK(kwr_remove(engine, scene.id));
    }
}

Test(mesh_changes, a_thin_wall_at_any_slant_leaves_no_gap_between_sectors) {
    for (int seed = 0; seed < 400; seed++) {
        dice.state = seed;
        kwr_mesh mesh = empty_mesh(200, seed % 2 ? 0 : any(0, 4));
        double spread = seed % 3 ? 60 : 0.03;
        kwr_point line[] = {point_at(127.64 + any(-spread, spread), -5),
                            point_at(127.64 + any(-spread, spread), 205)};
        add(mesh, line, 2, true);
        CHECK_THAT(ask(mesh, point_at(10, 100), point_at(195, 100)).outcome == KWR_PATH_NONE,
                   "seed %d", seed);
        OK(kwr_remove(engine, scene.id));
    }
}

/* Every sector that is built allocates, so the count tells how many were. */
Test(mesh_changes, one_obstacle_costs_a_small_part_of_the_mesh) {
    kwr_mesh mesh = empty_mesh(4096, 4);
    uint32_t id = 0;
    for (int i = 0; i < 1000; i++) {
        double x = any(20, 4000), y = any(20, 4000);
        id = add(mesh, (kwr_point[]){point_at(x, y), point_at(x + 30, y + 5), point_at(x, y + 20)},
                 3, false);
    }
    long start = allocations_made(engine);
    ask(mesh, point_at(9, 9), point_at(4090, 4090));
    long whole = allocations_made(engine) - start;

    OK(kwr_mesh_remove_obstacle(engine, mesh, id));
    ask(mesh, point_at(9, 9), point_at(4090, 4090));
    long one = allocations_made(engine) - start - whole;
    CHECK_THAT(one > 0 && one * 30 < whole, "%ld of %ld", one, whole);
}

#include "field.h"
#include "visibility.h"

#include <math.h>
#include <stdlib.h>

ENGINE_SUITE(mesh_paths);

enum { SIDE = 200, MAX_POINTS = 200 };

static visibility graph;
static kwr_point points[MAX_POINTS];

static kwr_path_result ask(kwr_mesh mesh, xy start, xy goal, bool nearest) {
    kwr_mesh_path_desc desc = {sizeof desc, nearest, point_at(start.x, start.y),
                               point_at(goal.x, goal.y)};
    kwr_path_result result;
    OK(kwr_mesh_find(engine, mesh, &desc, points, MAX_POINTS, &result));
    return result;
}

static xy xy_of(kwr_point point) { return (xy){in_pixels(point.x), in_pixels(point.y)}; }

static bool has_length(kwr_path_result result, double length) {
    return result.outcome == KWR_PATH_FOUND && fabs(in_pixels(result.length) - length) < 0.03;
}

static kwr_status try_mesh(kwr_scene scene, const polygon *shapes, int count, double radius,
                           kwr_mesh *out) {
    static kwr_point corners[MAX_POLYGONS][MAX_CORNERS];
    kwr_obstacle obstacles[MAX_POLYGONS];
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < shapes[i].count; j++)
            corners[i][j] = point_at(shapes[i].corners[j].x, shapes[i].corners[j].y);
        obstacles[i] = (kwr_obstacle){corners[i], shapes[i].count, false};
    }
    kwr_mesh_desc desc = {sizeof desc,
                          radius * KWR_ONE,
                          {0, 0, KWR_PIXELS(SIDE), KWR_PIXELS(SIDE)},
                          obstacles,
                          .obstacle_count = count};
    return kwr_mesh_create(engine, scene, &desc, out);
}

static kwr_scene new_scene(void) {
    kwr_scene scene;
    OK(kwr_scene_create(engine, NULL, &scene));
    return scene;
}

static kwr_mesh new_mesh(double radius) {
    kwr_mesh mesh;
    OK(try_mesh(new_scene(), graph.polygons, graph.polygon_count, radius, &mesh));
    graph.low = radius;
    graph.high = SIDE - radius;
    return mesh;
}

static double between(kwr_random *random, double low, double high) {
    return low + (high - low) * kwr_random_below(random, 1 << 16) / 65536;
}

static xy on_grid(double x, double y) { return (xy){round(x * 256) / 256, round(y * 256) / 256}; }

static polygon random_star(kwr_random *random, int count, double largest) {
    polygon star = {.count = count};
    xy middle = {between(random, 0, SIDE), between(random, 0, SIDE)};
    double way = kwr_random_below(random, 2) ? 2 * M_PI : -2 * M_PI, first = between(random, 0, 7);
    for (int i = 0; i < count; i++) {
        double angle = first + way * (i + between(random, 0, 0.45)) / count,
               reach = between(random, 4, largest);
        star.corners[i] = on_grid(middle.x + reach * cos(angle), middle.y + reach * sin(angle));
    }
    return star;
}

static polygon rectangle(double x, double y, double width, double height) {
    return (polygon){{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}, 4};
}

static xy random_open_point(kwr_random *random) {
    for (;;) {
        xy point = on_grid(between(random, 0, SIDE), between(random, 0, SIDE));
        bool near_wall = false;
        for (int i = 0; i < 4; i++)
            near_wall |= is_blocked(
                &graph, (xy){point.x + (i & 1 ? 0.05 : -0.05), point.y + (i & 2 ? 0.05 : -0.05)});
        if (!near_wall) return point;
    }
}

/* Gives how many of the paths had a turn. */
static int compare_with_graph(kwr_mesh mesh, kwr_random *random, int seed) {
    int bent = 0;
    for (int query = 0; query < 12; query++) {
        xy start = random_open_point(random), goal = random_open_point(random);
        double wanted = shortest_length(&graph, start, goal);
        kwr_path_result got = ask(mesh, start, goal, false);
        CHECK_THAT(wanted == INFINITY ? got.outcome == KWR_PATH_NONE : has_length(got, wanted),
                   "seed %d, query %d: outcome %d, length %f, not %f", seed, query, got.outcome,
                   in_pixels(got.length), wanted);
        if (wanted == INFINITY) got = ask(mesh, start, goal, true);
        CHECK_THAT(got.count > 0, "seed %d, query %d: no nearest point", seed, query);
        for (uint32_t i = 1; i < got.count; i++)
            CHECK_THAT(is_visible(&graph, xy_of(points[i - 1]), xy_of(points[i]), 0.03),
                       "seed %d, query %d: leg %u is blocked", seed, query, i);
        bent += got.count > 2;
    }
    return bent;
}

Test(mesh_paths, equal_brute_force_among_concave_and_overlapping_polygons) {
    int bent = 0;
    for (int seed = 0; seed < 80; seed++) {
        kwr_random random = {seed};
        graph.polygon_count = 3 + seed % 22;
        for (int i = 0; i < graph.polygon_count; i++)
            graph.polygons[i] = random_star(&random, 3 + kwr_random_below(&random, 7), 40);
        kwr_mesh mesh = new_mesh(0);
        link_corners(&graph);
        /* A mesh takes so narrow a gap for none. */
        if (!has_gap_under(&graph, 0.01)) bent += compare_with_graph(mesh, &random, seed);
    }
    CHECK(bent > 400);
}

/* The graph gets them a hair larger, so that it cannot slip between them either. */
Test(mesh_paths, equal_brute_force_among_touching_rectangles) {
    for (int seed = 0; seed < 80; seed++) {
        kwr_random random = {seed};
        graph.polygon_count = 8 + seed % 25;
        for (int i = 0; i < graph.polygon_count; i++)
            graph.polygons[i] = rectangle(12.5 * kwr_random_below(&random, 16),
                                          12.5 * kwr_random_below(&random, 16),
                                          12.5 * (1 + kwr_random_below(&random, 3)),
                                          12.5 * (1 + kwr_random_below(&random, 3)));
        kwr_mesh mesh = new_mesh(0);
        for (int i = 0; i < graph.polygon_count; i++) {
            xy low = graph.polygons[i].corners[0], high = graph.polygons[i].corners[2];
            graph.polygons[i] =
                rectangle(low.x - 1e-4, low.y - 1e-4, high.x - low.x + 2e-4, high.y - low.y + 2e-4);
        }
        link_corners(&graph);
        compare_with_graph(mesh, &random, seed);
    }
}

/* A convex polygon plus the 16-sided one around a circle: the farthest corners in each direction.
 */
static polygon grown(const polygon *shape, double radius) {
    CHECK(shape->count >= 3 && 16 * shape->count <= MAX_CORNERS);
    polygon sum = {.count = 16 * shape->count};
    for (int i = 0; i < sum.count; i++) {
        double angle = (i % 16 + 0.5) * M_PI / 8, reach = radius / cos(M_PI / 16);
        xy corner = shape->corners[i / 16];
        sum.corners[i] = (xy){corner.x + reach * cos(angle), corner.y + reach * sin(angle)};
    }
    int first = 0;
    for (int i = 0; i < sum.count; i++)
        if (sum.corners[i].x + sum.corners[i].y * 1e-3 <
            sum.corners[first].x + sum.corners[first].y * 1e-3)
            first = i;
    polygon hull = {.count = 0};
    for (int at = first; at != first || !hull.count;) {
        xy a = hull.corners[hull.count++] = sum.corners[at];
        int next = (at + 1) % sum.count;
        for (int i = 0; i < sum.count; i++) {
            xy b = sum.corners[next], c = sum.corners[i];
            if ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) < 0) next = i;
        }
        at = next;
    }
    return hull;
}

Test(mesh_paths, with_a_radius_equal_brute_force_among_grown_polygons) {
    for (int seed = 0; seed < 24; seed++) {
        kwr_random random = {seed};
        double radius = 1 + seed % 8;
        graph.polygon_count = 4 + seed % 9;
        for (int i = 0; i < graph.polygon_count; i++)
            graph.polygons[i] = random_star(&random, 3, 45);
        kwr_mesh mesh = new_mesh(radius);
        for (int i = 0; i < graph.polygon_count; i++)
            graph.polygons[i] = grown(&graph.polygons[i], radius - 0.002);
        link_corners(&graph);
        compare_with_graph(mesh, &random, seed);
    }
}

static kwr_mesh mesh_of_cells(field on, double radius) {
    kwr_surface_desc walls = {sizeof walls, .layer = on.layer};
    kwr_mesh_desc desc = {sizeof desc, radius * KWR_ONE, .surfaces = &walls, .surface_count = 1};
    kwr_mesh mesh;
    OK(kwr_mesh_create(engine, on.scene, &desc, &mesh));
    return mesh;
}

Test(mesh_paths, solid_cells_are_obstacles_on_every_orientation) {
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        kwr_random random = {shape};
        field on = new_field(shape_number(shape, 9, 8));
        kwr_mesh mesh = mesh_of_cells(on, 0);
        for (int i = 0; i < 30; i++)
            OK(kwr_tiles_put(
                engine, on.layer,
                (kwr_place){kwr_random_below(&random, 9), kwr_random_below(&random, 8)}, 1));
        for (int i = 0; i < 3000; i++) {
            kwr_point point = point_at(kwr_random_below(&random, 240) - 49.63,
                                       kwr_random_below(&random, 130) - 9.77);
            kwr_place place;
            bool open;
            OK(kwr_tiles_to_cell(engine, on.layer, point, &place));
            OK(kwr_mesh_is_open(engine, mesh, point, &open));
            bool inside = place.column >= 0 && place.column < 9 && place.row >= 0 && place.row < 8;
            CHECK_THAT(open == (inside && !cell_at(on, place.column, place.row)),
                       "shape %d at %f, %f", shape, xy_of(point).x, xy_of(point).y);
        }
    }
}

Test(mesh_paths, an_agent_just_fits_a_gap_of_its_width_and_edits_are_seen) {
    field on = draw_field("..... ##.## .....");
    kwr_mesh fits = mesh_of_cells(on, 8), wide = mesh_of_cells(on, 8.1);
    CHECK(has_length(ask(fits, (xy){40, 8}, (xy){40, 40}, false), 32));
    CHECK_EQ(ask(wide, (xy){40, 8}, (xy){40, 40}, false).outcome, KWR_PATH_NONE);
    long before = allocations_made(engine);
    CHECK_EQ(ask(fits, (xy){8, 8}, (xy){72, 40}, false).outcome, KWR_PATH_FOUND);
    CHECK_EQ(allocations_made(engine), before);
    OK(kwr_tiles_put(engine, on.layer, (kwr_place){2, 1}, 1));
    CHECK_EQ(ask(fits, (xy){40, 8}, (xy){40, 40}, false).outcome, KWR_PATH_NONE);
}

Test(mesh_paths, a_start_near_a_wall_steps_clear_and_a_blocked_goal_has_a_nearest_point) {
    kwr_mesh mesh = mesh_of_cells(draw_field("..#. ..#."), 4);
    kwr_path_result got = ask(mesh, (xy){31, 10}, (xy){8, 20}, false);
    CHECK(got.count == 3 && has_length(got, 3 + hypot(20, 10)));
    got = ask(mesh, (xy){8, 8}, (xy){56, 20}, true);
    CHECK(got.outcome == KWR_PATH_NEAREST &&
          hypot(xy_of(points[1]).x - 28, xy_of(points[1]).y - 20) < 0.02);
    got = ask(mesh, (xy){8, 8}, (xy){8, 8}, false);
    CHECK(got.count == 1 && has_length(got, 0));
    CHECK_EQ(ask(mesh, (xy){8, 8}, (xy){-1e9, 1e9}, true).outcome, KWR_PATH_NEAREST);
}

Test(mesh_paths, cells_that_touch_at_a_corner_leave_no_gap) {
    CHECK_EQ(ask(mesh_of_cells(draw_field(".# #."), 0), (xy){8, 8}, (xy){24, 24}, false).outcome,
             KWR_PATH_NONE);
}

Test(mesh_paths, a_maps_objects_are_obstacles_and_a_knotted_one_is_named) {
    const kwr_map_data *data;
    OK(kwr_map_get(engine, load_test_map(), &data));
    kwr_mesh_desc desc = {sizeof desc, .bounds = data->bounds, .objects = data->objects,
                          .object_count = 3};
    kwr_mesh mesh;
    OK(kwr_mesh_create(engine, new_scene(), &desc, &mesh));
    CHECK(has_length(ask(mesh, (xy){2, 0}, (xy){100, 64}, false), 50 + 8 + 34 + 50));
    uint32_t count;
    OK(kwr_mesh_triangles(engine, mesh, points, MAX_POINTS, &count));
    double area = 0;
    for (uint32_t i = 0; i < count; i += 3) {
        xy a = xy_of(points[i]), b = xy_of(points[i + 1]), c = xy_of(points[i + 2]);
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    CHECK(fabs(area - (128 * 64 - 8 * 40)) < 1);
    desc.object_count = 4;
    FAILS(kwr_mesh_create(engine, new_scene(), &desc, &mesh), KWR_ERR_ARGUMENT,
          "object 9 of layer \"knots\": the polygon crosses itself");
}

Test(mesh_paths, impossible_input_is_refused_and_changes_nothing) {
    const polygon knots[] = {{{{0, 0}, {9, 9}, {9, 0}, {0, 9}}, 4},
                             {{{0, 0}, {5, 5}, {10, 10}, {10, 0}, {5, 5}, {0, 10}}, 6},
                             {{{50, 0}, {80, 90}, {0, 35}, {100, 35}, {20, 90}}, 5}};
    const polygon line = {{{0, 0}, {9, 9}}, 2}, block = rectangle(10, 10, 50, 50),
                  huge = rectangle(0, 0, 1e6, 1);
    kwr_scene scene = new_scene();
    saved_state before = save_state(engine);
    kwr_mesh mesh;
    for (int i = 0; i < 3; i++)
        FAILS(try_mesh(scene, &knots[i], 1, 0, &mesh), KWR_ERR_ARGUMENT, "crosses itself");
    FAILS(try_mesh(scene, &line, 1, 0, &mesh), KWR_ERR_ARGUMENT, "needs 3 points");
    FAILS(try_mesh(scene, &huge, 1, 0, &mesh), KWR_ERR_LIMIT, "too far");
    FAILS(try_mesh(scene, &block, 1, -1, &mesh), KWR_ERR_ARGUMENT, "radius");
    for (long count = 0;; count++) {
        saved_state now = save_state(engine);
        CHECK(same_state(before, now));
        free(now.bytes);
        fail_allocation_after(engine, count);
        kwr_status status = try_mesh(scene, &block, 1, 2, &mesh);
        fail_allocation_after(engine, -1);
        if (status == KWR_OK) break;
        CHECK_EQ(status, KWR_ERR_MEMORY);
    }
    free(before.bytes);
    kwr_mesh_path_desc desc = {sizeof desc, .start = point_at(30, 31)};
    FAILS(kwr_mesh_find(engine, mesh, &desc, NULL, 0, &(kwr_path_result){0}), KWR_ERR_ARGUMENT,
          "30, 31, is inside");
}

Test(mesh_paths, a_restored_mesh_gives_the_same_paths_and_a_damaged_one_is_safe) {
    field on = draw_field("..... .###. .....");
    kwr_mesh mesh = mesh_of_cells(on, 3);
    int64_t length = ask(mesh, (xy){40, 8}, (xy){40, 40}, false).length;
    saved_state state = save_state(engine);
    OK(kwr_tiles_erase(engine, on.layer, NULL));
    CHECK(has_length(ask(mesh, (xy){40, 8}, (xy){40, 40}, false), 32));
    for (int fresh = 0; fresh < 2; fresh++) {
        if (fresh) OK(kwr_remove(engine, on.scene.id));
        OK(kwr_state_restore(engine, state.bytes, state.size));
        CHECK_EQ(ask(mesh, (xy){40, 8}, (xy){40, 40}, false).length, length);
    }
    for (size_t i = 0; i < 140 * 8; i++) {
        state.bytes[state.size - 1 - i / 8] ^= 1 << i % 8;
        reseal_state(state);
        kwr_mesh_path_desc desc = {sizeof desc, true, point_at(40, 8), point_at(40, 40)};
        if (kwr_state_restore(engine, state.bytes, state.size) == KWR_OK)
            kwr_mesh_find(engine, mesh, &desc, points, MAX_POINTS, &(kwr_path_result){0});
        state.bytes[state.size - 1 - i / 8] ^= 1 << i % 8;
    }
    free(state.bytes);
}

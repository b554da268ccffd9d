/* The time of one query, on a grid and on a mesh. These scenes draw nothing. */
#include "bench.h"
#include "tools/conformance/moving_ai.h"

#include <stdio.h>
#include <stdlib.h>

#define ROOMS "reference/paths/64room_000.map"

/* A pass asks every query once, so this takes a frame's time to a query's. */
static void report(const char *scene, const bench_line *line, uint32_t queries, double goal) {
    double mean = line->microseconds * FRAMES / queries / 1000;
    bench_note(scene, "%s: %.3f ms a query (goal: under %g%s)", line->name, mean, goal,
               mean < goal ? "" : ", MISSED");
}

typedef struct grid_walker {
    const stage *on;
    const moving_ai_queries *queries;
    kwr_pathfinder pathfinder;
} grid_walker;

static void walk_grid(void *context, int frame) {
    const grid_walker *self = context;
    kwr_place places[2048];
    kwr_path_result result;
    for (uint32_t i = (uint32_t)frame; i < self->queries->count; i += FRAMES)
        must(self->on,
             kwr_pathfinder_find(self->on->engine, self->pathfinder, &self->queries->items[i],
                                 places, KWR_COUNT(places), &result));
}

/* Each cell costs from 1 to 4, at random. */
static kwr_layer add_varied_ground(const stage *on, kwr_layer walls) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    kwr_layer ground;
    must(on, kwr_tile_layer_get(on->engine, walls, &grid));
    must(on, kwr_tile_layer_create(on->engine, on->scene, &grid, &ground));
    static const kwr_weighted_cell tiles[] = {{1, 1}, {2, 1}, {3, 1}, {4, 1}};
    kwr_engine_random(on->engine)->state = on->work->seed;
    must(on, kwr_tiles_randomize(on->engine, ground, NULL, tiles, KWR_COUNT(tiles)));
    return ground;
}

static void grid_paths(bench *run) {
    const char *shared = getenv("SHARED");
    char map[4096], scenario[4096];
    snprintf(map, sizeof map, "%s/" ROOMS, shared ? shared : "../shared");
    snprintf(scenario, sizeof scenario, "%s/" ROOMS ".scen", shared ? shared : "../shared");
    stage on = bench_stage(run);
    static const kwr_tile_cost costs[] = {
        {2, 2, 2 * KWR_ONE}, {3, 3, 3 * KWR_ONE}, {4, 4, 4 * KWR_ONE}};
    kwr_surface_desc surfaces[2] = {KWR_SURFACE_DESC, KWR_SURFACE_DESC};
    if (moving_ai_load_map(on.engine, on.scene, map, &surfaces[1].layer) != KWR_OK) {
        bench_note("paths", "NOT MEASURED: %s", kwr_error_message(on.engine));
        close_stage(&on);
        return;
    }
    surfaces[0].layer = add_varied_ground(&on, surfaces[1].layer);
    surfaces[0].costs = costs;
    surfaces[0].cost_count = KWR_COUNT(costs);
    moving_ai_queries queries = {0};
    must(&on, moving_ai_load_queries(on.engine, scenario, &queries));

    grid_walker walkers[2] = {{&on, &queries, {0}}, {&on, &queries, {0}}};
    for (uint32_t varied = 0; varied < 2; varied++) {
        kwr_pathfinder_desc desc = KWR_PATHFINDER_DESC;
        desc.surfaces = &surfaces[1 - varied];
        desc.surface_count = 1 + varied;
        must(&on, kwr_pathfinder_create(on.engine, on.scene, &desc, &walkers[varied].pathfinder));
    }
    bench_line lines[] = {{"uniform", walk_grid, &walkers[0], 0},
                          {"varied", walk_grid, &walkers[1], 0}};
    bench once = *run; /* A pass takes seconds. */
    once.passes = 1;
    bench_measure(&once, (bench_group){.scene = "paths", .lines = lines, .count = 2});
    report("paths", &lines[0], queries.count, 0.3);
    report("paths", &lines[1], queries.count, 4);
    kwr_free(on.engine, queries.items);
    close_stage(&on);
}
BENCH_SCENE("paths", grid_paths)

enum { OBSTACLES = 500, MOST_CORNERS = 8, WORLD = 2048, QUERIES = 5 * FRAMES };

typedef struct mesh_walker {
    const stage *on;
    kwr_mesh mesh;
    kwr_mesh_path_desc queries[QUERIES];
} mesh_walker;

static void walk_mesh(void *context, int frame) {
    const mesh_walker *self = context;
    kwr_point points[256];
    kwr_path_result result;
    for (int i = frame; i < QUERIES; i += FRAMES)
        must(self->on, kwr_mesh_find(self->on->engine, self->mesh, &self->queries[i], points,
                                     KWR_COUNT(points), &result));
}

static kwr_point random_point(uint32_t *seed) {
    kwr_point point = {0};
    point.x = KWR_PIXELS(random_below(seed, WORLD)) + random_below(seed, KWR_ONE);
    point.y = KWR_PIXELS(random_below(seed, WORLD)) + random_below(seed, KWR_ONE);
    return point;
}

static kwr_point open_point(const mesh_walker *self, uint32_t *seed) {
    for (;;) {
        kwr_point point = random_point(seed);
        bool open = false;
        must(self->on, kwr_mesh_is_open(self->on->engine, self->mesh, point, &open));
        if (open) return point;
    }
}

/* Stars of 3 to 8 corners, many of them concave or overlapping. */
static void set_up_mesh(mesh_walker *self, int radius) {
    kwr_point *corners = allocate(OBSTACLES, MOST_CORNERS * sizeof *corners);
    kwr_obstacle obstacles[OBSTACLES];
    uint32_t seed = self->on->work->seed;
    for (int i = 0; i < OBSTACLES; i++) {
        kwr_point middle = random_point(&seed), *star = corners + i * MOST_CORNERS;
        int count = 3 + random_below(&seed, MOST_CORNERS - 2), turn = random_below(&seed, 360);
        for (int j = 0; j < count; j++) {
            kwr_angle angle = KWR_DEGREES(turn + 360 * j / count);
            kwr_coord reach = 10 + random_below(&seed, 30);
            star[j] =
                (kwr_point){middle.x + reach * kwr_cos(angle), middle.y + reach * kwr_sin(angle)};
        }
        obstacles[i] = (kwr_obstacle){star, (uint32_t)count, false};
    }
    kwr_mesh_desc desc = KWR_MESH_DESC;
    desc.radius = radius * KWR_ONE;
    desc.bounds = (kwr_box){0, 0, KWR_PIXELS(WORLD), KWR_PIXELS(WORLD)};
    desc.obstacles = obstacles;
    desc.obstacle_count = OBSTACLES;
    must(self->on, kwr_mesh_create(self->on->engine, self->on->scene, &desc, &self->mesh));
    free(corners);
    for (kwr_mesh_path_desc *query = self->queries; query < self->queries + QUERIES; query++) {
        *query = (kwr_mesh_path_desc)KWR_MESH_PATH_DESC;
        query->start = open_point(self, &seed);
        query->goal = open_point(self, &seed);
    }
}

/* Puts a crate in and takes it out, and has the mesh follow each. */
static void change_mesh(void *context, int frame) {
    const mesh_walker *self = context;
    kwr_engine *engine = self->on->engine;
    kwr_point at = self->queries[frame].start;
    const kwr_point crate[] = {at, {at.x + KWR_PIXELS(16), at.y}, {at.x, at.y + KWR_PIXELS(16)}};
    uint32_t id = 0;
    must(self->on,
         kwr_mesh_add_obstacle(engine, self->mesh, &(kwr_obstacle){crate, 3, false}, &id));
    must(self->on, kwr_mesh_is_open(engine, self->mesh, at, &(bool){false}));
    must(self->on, kwr_mesh_remove_obstacle(engine, self->mesh, id));
    must(self->on, kwr_mesh_is_open(engine, self->mesh, at, &(bool){false}));
}

static void mesh_paths(bench *run) {
    stage on = bench_stage(run);
    mesh_walker point = {.on = &on}, wide = {.on = &on};
    set_up_mesh(&point, 0);
    double start = bench_microseconds(false);
    set_up_mesh(&wide, 6);
    double building = bench_microseconds(false) - start;
    bench_line lines[] = {{"radius-0", walk_mesh, &point, 0},
                          {"radius-6", walk_mesh, &wide, 0},
                          {"two-changes", change_mesh, &wide, 0}};
    bench_measure(run, (bench_group){.scene = "mesh", .lines = lines, .count = 3});
    report("mesh", &lines[0], QUERIES, 1);
    report("mesh", &lines[1], QUERIES, 1);
    bench_note("mesh", "radius-6: %.1f ms to build, and %.2f ms to change one obstacle",
               building / 1000, lines[2].microseconds / 2000);
    close_stage(&on);
}
BENCH_SCENE("mesh", mesh_paths)

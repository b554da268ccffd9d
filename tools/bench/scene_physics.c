/* A step of many bodies that run, fall, bounce and push each other. Nothing is drawn. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { CELL = 16, FLOOR_ROWS = 5, CELLS_A_BODY = 16 };

/* A walled square with floors of blocks, ramps and one-way tiles. */
static kwr_layer add_level(stage *on, int side, uint32_t *seed) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = grid.rows = side;
    grid.cell_width = grid.cell_height = CELL;
    grid.dynamic = true;
    kwr_layer level;
    must(on, kwr_tile_layer_create(on->engine, on->scene, &grid, &level));
    must(on, kwr_tiles_fill(on->engine, level, NULL, 1));
    for (int row = 1; row + FLOOR_ROWS < side; row += FLOOR_ROWS) {
        kwr_rect room = {1, row, side - 2, FLOOR_ROWS - 1};
        must(on, kwr_tiles_fill(on->engine, level, &room, 0));
        for (int column = 1; column + 4 < side; column += 4 + random_below(seed, 8)) {
            static const kwr_cell features[2][8] = {{0, 0, 0, 0, 3, 4, 25, 26}, {12, 12, 12, 12}};
            kwr_rect place = {column, row + FLOOR_ROWS - 3, 4, 2};
            must(on, kwr_tiles_write(on->engine, level, &place, features[random_below(seed, 2)]));
        }
    }
    return level;
}

/* The level grows with their number, so that they are always as crowded. */
static stage scatter_bodies(const bench *run, int count) {
    stage on = bench_stage(run);
    uint32_t seed = run->work.seed;
    int side = (int)sqrt(count * CELLS_A_BODY);
    kwr_physics_desc rules = KWR_PHYSICS_DESC;
    rules.gravity = KWR_FIXED(800);
    rules.layer = add_level(&on, side, &seed);
    kwr_physics world;
    must(&on, kwr_physics_create(on.engine, on.scene, &rules, &world));
    for (int i = 0; i < count; i++) {
        kwr_body_desc desc = KWR_BODY_DESC;
        desc.position.x = KWR_PIXELS(CELL + random_below(&seed, (side - 3) * CELL));
        desc.position.y =
            KWR_PIXELS((1 + random_below(&seed, (side - 2) / FLOOR_ROWS) * FLOOR_ROWS) * CELL);
        desc.extent = (kwr_vec){KWR_FIXED(10), KWR_FIXED(14)};
        desc.max_velocity.y = KWR_FIXED(400);
        desc.velocity.x = (random_below(&seed, 201) - 100) * KWR_ONE;
        desc.acceleration.x = i % 2 ? desc.velocity.x : 0;
        desc.bounciness = i % 2 ? 0 : KWR_ONE;
        desc.collides = KWR_COLLIDES_ACTIVE;
        desc.type = desc.check_against = 1;
        kwr_body body;
        must(&on, kwr_body_create(on.engine, world, &desc, &body));
    }
    return on;
}

static void step(void *context, int frame) {
    (void)frame;
    must(context, kwr_step(((stage *)context)->engine));
}

static void physics(bench *run) {
    stage few = scatter_bodies(run, 2000), many = scatter_bodies(run, 8000);
    bench_line lines[] = {{"2000-bodies", step, &few, 0}, {"8000-bodies", step, &many, 0}};
    bench_measure(run, (bench_group){.scene = "physics", .lines = lines, .count = 2});
    bench_note("physics", "2,000 bodies take %.0f us a step (goal: under 1000%s)",
               lines[0].microseconds, lines[0].microseconds < 1000 ? "" : ", MISSED");
    bench_at_most("physics", &lines[1], 5, &lines[0]);
    close_stage(&few);
    close_stage(&many);
}
BENCH_SCENE("physics", physics)

/* Ten times the bodies, as crowded, should take at most 13 times as long. */

typedef struct crowd {
    stage on;
    kwr_physics world;
    int count;
    kwr_point *places;
} crowd;

/* They overlap nothing that they care for. In a burst they are all within one cell of the grid. */
static crowd make_crowd(const bench *run, int count, bool burst) {
    crowd made = {bench_stage(run), .count = count, allocate((size_t)count, sizeof(kwr_point))};
    uint32_t seed = run->work.seed;
    int side = burst ? 40 : (int)sqrt(count * CELLS_A_BODY) * CELL;
    must(&made.on, kwr_physics_create(made.on.engine, made.on.scene, NULL, &made.world));
    for (int i = 0; i < count; i++) {
        kwr_body_desc desc = KWR_BODY_DESC;
        desc.position.x = KWR_PIXELS(random_below(&seed, side));
        desc.position.y = KWR_PIXELS(random_below(&seed, side));
        desc.type = 1;
        desc.check_against = 2;
        desc.collides = KWR_COLLIDES_PASSIVE;
        made.places[i] = desc.position;
        must(&made.on, kwr_body_create(made.on.engine, made.world, &desc, &(kwr_body){0}));
    }
    return made;
}

/* Among the bodies, and never twice the same: a CPU would learn a few hundred searches by heart. */
static kwr_point place_of(const crowd *self, int index, int frame) {
    return (kwr_point){self->places[index].x, self->places[(index + 1 + frame) % self->count].y};
}

static void search_around_each(void *context, int frame) {
    const crowd *self = context;
    for (int i = 0; i < self->count; i++) {
        kwr_point at = place_of(self, i, frame);
        kwr_box area = {at.x, at.y, KWR_PIXELS(48), KWR_PIXELS(48)};
        kwr_body found[16];
        must(&self->on, kwr_physics_find_bodies(self->on.engine, self->world, area, KWR_ANY_TYPE,
                                                found, 16, &(uint32_t){0}));
    }
}

static void cast_from_each(void *context, int frame) {
    const crowd *self = context;
    for (int i = 0; i < self->count; i++) {
        kwr_ray_desc ray = KWR_RAY_DESC;
        ray.types = KWR_ANY_TYPE;
        ray.from = place_of(self, i, frame);
        ray.to = (kwr_point){ray.from.x + KWR_PIXELS(100), ray.from.y + KWR_PIXELS(40)};
        must(&self->on,
             kwr_physics_cast_ray(self->on.engine, self->world, &ray, &(kwr_ray_hit){0}));
    }
}

static void step_crowd(void *context, int frame) { step(&((crowd *)context)->on, frame); }

static void neighbours(bench *run) {
    crowd crowds[] = {make_crowd(run, 200, false), make_crowd(run, 2000, false),
                      make_crowd(run, 200, true), make_crowd(run, 2000, true)};
    bench_line lines[] = {{"200-searches", search_around_each, &crowds[0], 0},
                          {"2000-searches", search_around_each, &crowds[1], 0},
                          {"200-rays", cast_from_each, &crowds[0], 0},
                          {"2000-rays", cast_from_each, &crowds[1], 0},
                          {"200-in-a-burst", step_crowd, &crowds[2], 0},
                          {"2000-in-a-burst", step_crowd, &crowds[3], 0}};
    bench_measure(run, (bench_group){.scene = "neighbours", .lines = lines, .count = 6});
    for (size_t i = 0; i < 6; i += 2) bench_at_most("neighbours", &lines[i + 1], 13, &lines[i]);
    for (size_t i = 0; i < 4; i++) {
        close_stage(&crowds[i].on);
        free(crowds[i].places);
    }
}
BENCH_SCENE("neighbours", neighbours)

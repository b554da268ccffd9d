/* The rules that always hold, in seeded caves and rooms, against the oracle. SOUNDNESS_SEEDS in the
 * environment runs more of them, and SOUNDNESS_FIRST starts at a later one. */
#include "tests/logic/physics/oracle.h"
#include "tests/logic/physics/rig.h"

#include <stdlib.h>

ENGINE_SUITE(soundness);

enum { SIDE = 10, ROOM = 160 };
#define DEPTH 0.001 /* Deeper than this is in a wall. */

static kwr_random dice;
static oracle walls;
static int seed, step;

static int roll(int low, int high) { return low + (int)kwr_random_below(&dice, high - low + 1); }
static double any(double low, double high) { return low + (high - low) * roll(0, 4096) / 4096; }

static int seeds(int usual) {
    const char *wanted = getenv("SOUNDNESS_SEEDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : usual;
}

static int first_seed(void) {
    const char *wanted = getenv("SOUNDNESS_FIRST");
    return wanted ? (int)strtol(wanted, NULL, 10) : 0;
}

static oracle_body shape_of(kwr_body_desc body) {
    return (oracle_body){real(body.position.x), real(body.position.y), real(body.extent.x),
                         real(body.extent.y), body.round};
}

#define HOLDS(condition, body) \
    CHECK_THAT(condition, "seed %d, step %d, at %f %f: not %s", seed, step, \
               real((body).position.x), real((body).position.y), #condition)

/* A walled square of any of Impact's slopes, in no order. Gives its side in pixels. */
static double make_cave(bool one_way) {
    static const int sizes[] = {8, 16, 16, 24};
    kwr_cell cells[SIDE][SIDE];
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = grid.rows = SIDE;
    grid.cell_width = grid.cell_height = sizes[roll(0, 3)];
    walls.count = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            kwr_cell id = roll(0, 3) ? 0 : roll(0, 4) ? roll(2, 55) : 1;
            if (!one_way && id % 11 == 1 && id > 1) id = 0;
            cells[row][column] = row % (SIDE - 1) && column % (SIDE - 1) ? id : 1;
            oracle_add_cell(&walls, cells[row][column], column * grid.cell_width,
                            row * grid.cell_width, grid.cell_width);
        }

    make_world(NULL, 0);
    grid.cells = (const kwr_cell *)cells;
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.gravity = roll(0, 4) ? fixed(any(200, 1200)) : 0;
    OK(kwr_tile_layer_create(engine, scene, &grid, &desc.layer));
    OK(kwr_physics_set(engine, world, &desc));
    return SIDE * grid.cell_width;
}

/* Corners at any distance round a middle, so that it may be concave but never crosses itself. */
static oracle_shape random_shape(void) {
    oracle_shape shape = {.count = roll(3, 9), .open = !roll(0, 3)};
    double x = any(0, ROOM), y = any(0, ROOM), start = any(0, 7), size = any(3, 40);
    double way = roll(0, 1) ? 1 : -1, grain = roll(0, 1) ? 1 : 1.0 / 256;
    for (int i = 0; i < shape.count; i++) {
        double angle = start + way * (i + any(0, 0.4)) * 2 * M_PI / shape.count;
        double reach = 6 + size * any(0.2, 1);
        shape.points[i][0] = round((x + reach * cos(angle)) / grain) * grain;
        shape.points[i][1] = round((y + reach * sin(angle)) / grain) * grain;
    }
    return shape;
}

static double make_room(double gravity) {
    static kwr_point points[16][ORACLE_POINTS];
    kwr_obstacle obstacles[16];
    walls.count = 0;
    oracle_add(&walls, &(oracle_shape){
                           {{0, 0}, {ROOM, 0}, {ROOM, ROOM}, {0, ROOM}, {0, 0}}, 5, .open = true});
    for (int count = roll(3, 10); count--;) {
        oracle_shape shape = random_shape();
        if (roll(0, 4)) oracle_add(&walls, &shape);
        else oracle_add_box(&walls, roll(0, ROOM), roll(0, ROOM), roll(1, 40), roll(1, 40));
    }
    for (int i = 0; i < walls.count; i++) {
        const oracle_shape *shape = &walls.shapes[i];
        for (int j = 0; j < shape->count; j++)
            points[i][j] = point(shape->points[j][0], shape->points[j][1]);
        obstacles[i] = (kwr_obstacle){points[i], shape->count, shape->open};
    }

    make_world(NULL, 0);
    kwr_walls_desc entry = KWR_WALLS_DESC;
    entry.obstacles = obstacles;
    entry.obstacle_count = walls.count;
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.gravity = fixed(gravity);
    desc.walls = &entry;
    desc.wall_count = 1;
    OK(kwr_physics_set(engine, world, &desc));
    CHECK_THAT(!*logged(engine), "seed %d: %s", seed, logged(engine));
    return ROOM;
}

static double make_level(bool one_way) {
    dice.state = seed;
    return seed % 2 ? make_cave(one_way) : make_room(seed % 8 ? 0 : GRAVITY);
}

static kwr_body_desc random_body(double side, bool clear) {
    kwr_body_desc desc = body_at(0, 0);
    desc.round = !roll(0, 2);
    desc.grip = roll(0, 1);
    desc.stick = roll(0, 1);
    for (int tries = 0; !tries || oracle_overlaps(&walls, shape_of(desc), 0) == clear; tries++) {
        int most = tries < 20 ? 26 : 4;
        desc.extent =
            roll(0, 1) ? vec(roll(2, most), roll(2, most)) : vec(any(1, most), any(1, most));
        if (desc.round && roll(0, 2)) desc.extent.y = desc.extent.x;
        desc.position =
            point(any(0, side - real(desc.extent.x)), any(0, side - real(desc.extent.y)));
    }
    return desc;
}

static double gravity_of_world(void) {
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    OK(kwr_physics_get(engine, world, &desc));
    return real(desc.gravity);
}

/* Only under gravity is anything added to a move: the rise of a slope with grip or stick, and a
 * step up at a seam between drawn shapes. */
static double allowed_move(kwr_body_desc body, double gravity) {
    double x = real(body.velocity.x) / 60, y = (real(body.velocity.y) + gravity / 60) / 60;
    double seam = gravity && seed % 2 == 0 ? 0.5 : 0;
    if (!gravity || !(body.grip || body.stick)) return hypot(x, y) + seam + 0.01;
    double rise = hypot(x, y) * real(body.max_slope);
    return hypot(x, y) + rise + seam + (body.stick ? 0.25 : 0) + 0.01;
}

/* The one flaw of Impact's that is kept: see docs/physics.md. */
static bool is_leaving_a_ramp(kwr_body_desc body) {
    oracle_body raised = shape_of(body), further = raised;
    raised.y -= 0.25;
    further.x += fmax(-0.75, fmin(0.75, real(body.velocity.x) / 60));
    return seed % 2 && !body.grip && !body.round && body.blocked == KWR_SIDE_BOTTOM &&
           oracle_overlaps(&walls, shape_of(body), 0) && !oracle_overlaps(&walls, raised, DEPTH) &&
           !oracle_overlaps(&walls, further, DEPTH);
}

static void check_step(kwr_body body, double side, double gravity) {
    kwr_body_desc before = get(body);
    run(1);
    kwr_body_desc after = get(body);
    oracle_body from = shape_of(before), to = shape_of(after);
    if (is_leaving_a_ramp(after)) return;
    HOLDS(!oracle_overlaps(&walls, to, DEPTH), after);
    HOLDS(hypot(to.x - from.x, to.y - from.y) <= allowed_move(before, gravity), after);
    HOLDS(to.x > -1 && to.y > -1 && to.x < side && to.y < side, after);
    HOLDS(after.blocked || !oracle_crosses(&walls, from, to) || seed % 2, after);
    HOLDS(gravity || !after.standing, after);

    uint32_t count;
    kwr_box area = {after.position.x, after.position.y, after.extent.x, after.extent.y};
    if (after.round || seed % 4 == 1) return; /* One-way lines would be found. */
    OK(kwr_physics_find_walls(engine, world, area, NULL, 0, &count));
    HOLDS(count == 0, after);
}

Test(soundness, a_driven_body_stays_clear_and_within_its_speed) {
    for (seed = first_seed(); seed < seeds(3000); seed++) {
        double side = make_level(seed % 4 == 1), gravity = gravity_of_world();
        kwr_body_desc desc = random_body(side, true);
        desc.bounciness = roll(0, 3) ? 0 : fixed(any(0, 1));
        kwr_body body = add(desc);
        double pace = roll(0, 3) ? any(10, 300) : any(300, 6000), angle = 0;
        for (step = 0; step < 100; step++) {
            if (step % 20 == 0) angle = roll(0, 1) ? any(0, 7) : roll(0, 7) * M_PI / 4;
            SET(body, velocity.x, fixed(pace * cos(angle)));
            if (!gravity || !roll(0, 15)) SET(body, velocity.y, fixed(pace * sin(angle)));
            check_step(body, side, gravity);
        }
        OK(kwr_remove(engine, scene.id));
    }
}

Test(soundness, a_body_that_nothing_drives_comes_to_rest) {
    enum { PATIENCE = 6000, STILL = 30 };
    for (seed = first_seed(); seed < seeds(2000); seed++) {
        dice.state = seed;
        double side = seed % 2 ? make_cave(false) : make_room(GRAVITY);
        kwr_body_desc desc = random_body(side, true), was = desc;
        desc.friction.x = fixed(gravity_of_world() ? roll(0, 1) * 100 : 50);
        desc.friction.y = fixed(gravity_of_world() ? 0 : 50);
        desc.bounciness = roll(0, 3) ? 0 : fixed(0.4);
        kwr_body body = add(desc);
        int still = 0;
        kwr_coord lowest = desc.position.y;
        for (step = 0; step < PATIENCE && still < STILL; step++) {
            run(1);
            desc = get(body);
            /* Gravity still drives one that creeps down a slope. */
            if (desc.position.y > lowest + KWR_ONE / 1024) lowest = desc.position.y, step = 0;
            double gone = hypot(real(desc.position.x - was.position.x),
                                real(desc.position.y - was.position.y));
            still = gone < 0.002 ? still + 1 : 0;
            if (!still) was = desc;
        }
        HOLDS(still == STILL, desc);
        OK(kwr_remove(engine, scene.id));
    }
}

/* It is driven one way until it is well wedged, and then back along every step of that. */
Test(soundness, a_body_can_leave_the_way_it_came) {
    enum { STEPS = 40 };
    for (seed = first_seed(); seed < seeds(2000); seed++) {
        double side = make_level(false), angle = any(0, 7), pace = any(20, 120);
        kwr_body_desc desc = random_body(side, true);
        desc.gravity_factor = 0;
        desc.stick = false;
        desc.extent = (kwr_vec){kwr_max(desc.extent.x, fixed(4)), kwr_max(desc.extent.y, fixed(4))};
        kwr_body body = add(desc);
        oracle_body path[STEPS + 1] = {shape_of(desc)};
        for (step = 1; step <= STEPS; step++) {
            SET(body, velocity, vec(pace * cos(angle), pace * sin(angle)));
            run(1);
            path[step] = shape_of(get(body));
        }

        /* A step may have gone round a corner, which the way back then does in two or three. */
        for (step = STEPS - 1; step >= 0 && !oracle_overlaps(&walls, path[0], 0); step--) {
            oracle_body now = shape_of(get(body));
            for (int tries = 0;
                 tries < 20 && hypot(path[step].x - now.x, path[step].y - now.y) > 0.01; tries++) {
                SET(body, velocity, vec((path[step].x - now.x) * 60, (path[step].y - now.y) * 60));
                run(1);
                now = shape_of(get(body));
            }
            HOLDS(hypot(path[step].x - now.x, path[step].y - now.y) < 2 * pace / 60, get(body));
        }
        OK(kwr_remove(engine, scene.id));
    }
}

Test(soundness, a_body_that_starts_in_a_wall_is_eased_out) {
    for (seed = first_seed(); seed < seeds(1000); seed++) {
        double side = make_level(false);
        kwr_body body = add(random_body(side, false));
        oracle_body now = shape_of(get(body));
        for (step = 0; step < 200 && oracle_overlaps(&walls, now, DEPTH); step++) {
            oracle_body was = now;
            run(1);
            now = shape_of(get(body));
            HOLDS(hypot(now.x - was.x, now.y - was.y) < 2.7, get(body));
        }
        HOLDS(!oracle_overlaps(&walls, now, DEPTH), get(body));
        OK(kwr_remove(engine, scene.id));
    }
}

/* A pen of thin fixed bodies, with more of them inside, and a crowd that runs about in it. */
static void add_fences(void) {
    double thin = any(0.25, 3), boxes[7][4] = {{20, 20, 120, thin},
                                               {20, 140, 120 + thin, thin},
                                               {20, 20, thin, 120},
                                               {140, 20, thin, 120}};
    for (int i = 0; i < 7; i++) {
        double *box = boxes[i], length = any(1, 60);
        if (i >= 4)
            memcpy(box,
                   (double[]){any(30, 120), any(30, 120), i % 2 ? length : thin,
                              i % 2 ? thin : length},
                   sizeof *boxes);
        kwr_body_desc desc = body_at(box[0], box[1]);
        desc.extent = vec(box[2], box[3]);
        desc.collides = KWR_COLLIDES_FIXED;
        desc.gravity_factor = 0;
        desc.ghost = true;
        add(desc);
        oracle_add_box(&walls, real(desc.position.x), real(desc.position.y), real(desc.extent.x),
                       real(desc.extent.y));
    }
}

Test(soundness, no_speed_and_no_crowd_takes_a_body_into_a_wall_or_through_a_fixed_one) {
    enum { CROWD = 8 };
    for (seed = first_seed(); seed < seeds(400); seed++) {
        dice.state = seed;
        if (seed % 2) make_room(seed % 4 == 1 ? GRAVITY : 0);
        else make_world(NULL, seed % 4 ? GRAVITY : 0), walls.count = 0;
        add_fences();
        kwr_body crowd[CROWD];
        for (int i = 0; i < CROWD; i++) {
            kwr_body_desc desc;
            do desc = random_body(138, true);
            while (desc.position.x < fixed(22) || desc.position.y < fixed(22));
            desc.collides = roll(KWR_COLLIDES_LITE, KWR_COLLIDES_ACTIVE);
            crowd[i] = add(desc);
        }

        double pace = roll(0, 1) ? any(30, 200) : any(200, 5000), angle = any(0, 7);
        for (step = 0; step < 100; step++) {
            if (step % 30 == 0) angle = any(0, 7);
            for (int i = 0; i < CROWD; i++)
                SET(crowd[i], velocity, vec(pace * cos(angle + i / 9.0), pace * sin(angle)));
            run(1);
            for (int i = 0; i < CROWD; i++) {
                oracle_body now = shape_of(get(crowd[i]));
                HOLDS(!oracle_overlaps(&walls, now, DEPTH), get(crowd[i]));
                HOLDS(now.x > 20 && now.y > 20 && now.x < 140 && now.y < 140, get(crowd[i]));
            }
        }
        OK(kwr_remove(engine, scene.id));
    }
}

/* Seeded worlds, run freely by the engine and by the model until the model meets a knife edge, or
 * does something unsound. */
#include "tests/logic/physics/model.h"
#include "tests/logic/physics/rig.h"

ENGINE_SUITE(impact);

static kwr_random dice;

static int roll(int low, int high) { return low + (int)kwr_random_below(&dice, high - low + 1); }
/* Round numbers would make ties. */
static double any(int low, int high) { return roll(low * 4096, high * 4096) / 4096.0; }
static double seldom(double value) { return roll(0, 2) ? 0 : value; }

static model_body random_body(double side) {
    model_body body = {.gravity_factor = roll(0, 4) / 2.0,
                       .bounciness = seldom(roll(10, 60) / 64.0),
                       .min_bounce_speed = 40,
                       .type = roll(0, 3),
                       .check_against = roll(0, 3),
                       .collides = roll(0, 4)};
    for (int axis = 0; axis < 2; axis++) {
        body.extent[axis] = roll(4, 30);
        body.position[axis] = any(0, (int)side);
        body.velocity[axis] = any(-200, 200) + seldom(roll(-1500, 1500));
        body.acceleration[axis] = seldom(any(-600, 600));
        body.friction[axis] = seldom(any(0, 300));
        body.limit[axis] = roll(0, 1) ? 2000 : any(50, 400);
    }
    return body;
}

static void outline_cells(model *m) {
    static oracle walls, gates;
    walls.count = gates.count = 0;
    for (int row = 0; row < MODEL_SIDE; row++)
        for (int column = 0; column < MODEL_SIDE; column++) {
            double x = column * m->cell, y = row * m->cell, line[4];
            oracle_add_cell(&walls, m->cells[row][column], x, y, m->cell);
            if (oracle_line_of(m->cells[row][column], line))
                oracle_add(&gates, &(oracle_shape){{{x + line[0] * m->cell, y + line[1] * m->cell},
                                                    {x + line[2] * m->cell, y + line[3] * m->cell}},
                                                   2,
                                                   .open = true});
        }
    m->walls = &walls;
    m->gates = &gates;
}

static model random_model(void) {
    static const double sizes[] = {8, 10, 16, 24};
    model m = {.cell = sizes[roll(0, 3)], .body_count = roll(1, MODEL_BODIES)};
    m.gravity = roll(0, 4) ? any(100, 900) : 0;
    for (int row = 0; row < MODEL_SIDE; row++)
        for (int column = 0; column < MODEL_SIDE; column++) {
            bool wall = row == MODEL_SIDE - 1 || column % (MODEL_SIDE - 1) == 0;
            m.cells[row][column] = wall && roll(0, 9) ? 1 : roll(0, 6) ? 0 : roll(1, 57);
        }
    outline_cells(&m);
    for (model_body *body = m.bodies; body < m.bodies + m.body_count; body++) {
        do *body = random_body(m.cell * (MODEL_SIDE - 2));
        while (oracle_overlaps(m.walls,
                               (oracle_body){body->position[0], body->position[1], body->extent[0],
                                             body->extent[1], false},
                               0));
    }
    return m;
}

static kwr_body add_twin(const model_body *body) {
    kwr_body_desc desc = body_at(body->position[0], body->position[1]);
    desc.extent = vec(body->extent[0], body->extent[1]);
    desc.velocity = vec(body->velocity[0], body->velocity[1]);
    desc.acceleration = vec(body->acceleration[0], body->acceleration[1]);
    desc.friction = vec(body->friction[0], body->friction[1]);
    desc.max_velocity = vec(body->limit[0], body->limit[1]);
    desc.gravity_factor = fixed(body->gravity_factor);
    desc.bounciness = fixed(body->bounciness);
    desc.type = body->type;
    desc.check_against = body->check_against;
    desc.collides = body->collides;
    return add(desc);
}

static void make_twin(const model *m, kwr_body *bodies) {
    make_world(NULL, 0);
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = grid.rows = MODEL_SIDE;
    grid.cell_width = grid.cell_height = (int32_t)m->cell;
    grid.cells = (const kwr_cell *)m->cells;
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.gravity = fixed(m->gravity);
    OK(kwr_tile_layer_create(engine, scene, &grid, &desc.layer));
    OK(kwr_physics_set(engine, world, &desc));
    for (int i = 0; i < m->body_count; i++) bodies[i] = add_twin(&m->bodies[i]);
}

static uint64_t hash_of_events(kwr_body first) {
    uint64_t hash = 0;
    for (const kwr_event *event = events; event < events + event_count; event++)
        hash = model_add_event(hash, event->type == KWR_EVENT_BODY_TOUCH ? 2 : event->value,
                               (int)(event->subject - first.id), (int)(event->other - first.id));
    return hash;
}

static void compare(const model_body *wanted, kwr_body_desc got, int seed, int step) {
    double x = real(got.position.x), y = real(got.position.y);
    double vx = real(got.velocity.x), vy = real(got.velocity.y);
    CHECK_THAT(fabs(x - wanted->position[0]) < 0.05 && fabs(y - wanted->position[1]) < 0.05 &&
                   fabs(vx - wanted->velocity[0]) < 0.1 && fabs(vy - wanted->velocity[1]) < 0.1 &&
                   got.standing == wanted->standing,
               "seed %d, step %d: %f %f %f %f %d is not %f %f %f %f %d", seed, step, x, y, vx, vy,
               got.standing, wanted->position[0], wanted->position[1], wanted->velocity[0],
               wanted->velocity[1], wanted->standing);
}

Test(impact, random_worlds_follow_a_model_in_doubles) {
    int steps = 0, steps_with_events = 0;
    for (int seed = 0; seed < 5000; seed++) {
        dice.state = seed;
        model m = random_model();
        kwr_body bodies[MODEL_BODIES] = {{0}};
        make_twin(&m, bodies);
        for (int step = 0; step < 120; step++, steps++) {
            model_step(&m);
            if (m.knife_edge || m.unsound) break;
            event_count = 0;
            run(1);
            for (int i = 0; i < m.body_count; i++)
                compare(&m.bodies[i], get(bodies[i]), seed, step);
            CHECK_THAT(hash_of_events(bodies[0]) == m.events, "seed %d, step %d", seed, step);
            steps_with_events += event_count > 0;
        }
        OK(kwr_remove(engine, scene.id));
    }
    CHECK_THAT(steps > 100000 && steps_with_events > 5000, "only %d steps, %d with events", steps,
               steps_with_events);
}

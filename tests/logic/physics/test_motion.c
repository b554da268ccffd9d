/* One body and the collision map, and what can be switched on beyond Impact. */
#include "tests/logic/physics/rig.h"

ENGINE_SUITE(motion);

static const char hill[] = "..........|"
                           "..../#\\...|"
                           "..ab###\\..|"
                           "##########|";

Test(motion, a_falling_body_lands_flush_and_stands) {
    make_world("...|...|###|", GRAVITY);
    kwr_body body = add(body_at(20, 0));
    run(1);
    CHECK_NEAR(get(body).velocity.y, GRAVITY / 60.0);
    CHECK(!get(body).standing);
    run(30);
    CHECK_EQ(get(body).position.y, fixed(24));
    CHECK(get(body).standing);
    CHECK_EQ(get(body).blocked, KWR_SIDE_BOTTOM);
}

Test(motion, no_speed_passes_through_a_wall) {
    make_world(".........#.|", 0);
    for (int speed = 500; speed < 30000; speed += 997) {
        kwr_body_desc desc = body_at(0, 4);
        desc.velocity.x = fixed(speed);
        kwr_body body = add(desc);
        run(20);
        CHECK_EQ(get(body).position.x, fixed(136));
    }
}

Test(motion, edits_and_the_layers_offset_count_at_once) {
    make_world("...|###|...|###|", GRAVITY);
    kwr_body body = add(body_at(20, 8));
    run(2);
    OK(kwr_tiles_put(engine, ground, (kwr_place){1, 1}, 0));
    run(1);
    CHECK(!get(body).standing);
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.offset = point(0, 5);
    OK(kwr_layer_set(engine, ground, &look));
    run(30);
    CHECK_EQ(get(body).position.y, fixed(45));
    OK(kwr_remove(engine, ground.id));
    run(1);
    CHECK(!get(body).standing);
}

Test(motion, it_works_the_same_far_from_the_origin) {
    const double far = 1e10;
    make_world(hill, GRAVITY);
    kwr_body_desc desc = body_at(4, 40);
    desc.acceleration.x = fixed(700);
    kwr_body near_body = add(desc);
    make_world(hill, GRAVITY);
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.offset = point(far, -far);
    OK(kwr_layer_set(engine, ground, &look));
    desc.position = point(4 + far, 40 - far);
    kwr_body far_body = add(desc);
    run(50);
    CHECK_EQ(get(far_body).position.x - fixed(far), get(near_body).position.x);
    CHECK_EQ(get(far_body).position.y + fixed(far), get(near_body).position.y);
}

Test(motion, only_grip_stands_still_on_a_slope) {
    make_world(hill, GRAVITY);
    kwr_body_desc desc = body_at(42, 20);
    kwr_body slider = add(desc);
    desc.grip = true;
    kwr_body gripper = add(desc);
    run(120);
    CHECK(get(slider).position.x < fixed(30));
    CHECK_EQ(get(gripper).position.x, fixed(42));
    CHECK_NEAR(get(gripper).position.y, 48 - 9 - 8);
    CHECK(get(gripper).standing);
}

/* Gives the steps spent in the air. */
static int walk_over_hill(bool grip, bool stick, double speed) {
    make_world(hill, GRAVITY);
    kwr_body_desc desc = body_at(speed > 0 ? 4 : 148, 40);
    desc.grip = grip;
    desc.stick = stick;
    kwr_body body = add(desc);
    run(2);
    int airborne = 0, steps = 0;
    for (; get(body).position.x >= fixed(4) && get(body).position.x <= fixed(148); steps++) {
        CHECK_THAT(steps < 600, "stuck at %f at a speed of %f", real(get(body).position.x), speed);
        SET(body, velocity.x, fixed(speed));
        run(1);
        airborne += !get(body).standing;
    }
    if (grip) CHECK_THAT(fabs(steps - 144 * 60 / fabs(speed)) <= 2, "%d at %f", steps, speed);
    OK(kwr_remove(engine, scene.id));
    return airborne;
}

Test(motion, stick_keeps_to_descents_and_grip_keeps_the_pace) {
    CHECK(walk_over_hill(false, false, 120) > 5);
    for (int speed = 50; speed <= 230; speed += 9)
        for (int variant = 0; variant < 4; variant++) {
            int airborne = walk_over_hill(variant & 1, true, variant & 2 ? speed : -speed);
            CHECK_THAT(!airborne, "speed %d, variant %d: %d in the air", speed, variant, airborne);
        }
}

enum { LAND_COLUMNS = 40, LAND_ROWS = 24 };

/* Level ground and all the ramps that can be stood on, in any order. */
static void make_rolling_land(kwr_random *dice) {
    static const kwr_cell ramps[7][3] = {{0}, {2}, {3, 4}, {5, 6, 7}, {24}, {25, 26}, {27, 28, 29}};
    char picture[LAND_ROWS * (LAND_COLUMNS + 1) + 1] = {0};
    for (size_t i = 0; i + 1 < sizeof picture; i++)
        picture[i] = i % (LAND_COLUMNS + 1) == LAND_COLUMNS ? '|' : '.';
    make_world(picture, GRAVITY);
    for (int column = 0, floor = LAND_ROWS / 2; column < LAND_COLUMNS;) {
        int ramp = column < 3 || column > LAND_COLUMNS - 6 ? 0 : kwr_random_below(dice, 7);
        if (floor < 4 || floor > LAND_ROWS - 3) ramp = 0;
        floor += ramp > 3;
        for (int i = 0; i < 3 && (!i || ramps[ramp][i]); i++, column++) {
            OK(kwr_tiles_fill(engine, ground, &(kwr_rect){column, floor, 1, LAND_ROWS}, 1));
            OK(kwr_tiles_put(engine, ground, (kwr_place){column, floor - 1}, ramps[ramp][i]));
        }
        floor -= ramp && ramp <= 3;
    }
}

Test(motion, with_grip_and_stick_any_rolling_land_is_walked_at_an_even_pace) {
    for (int seed = 0; seed < 300; seed++) {
        kwr_random dice = {seed};
        make_rolling_land(&dice);
        kwr_body_desc desc = body_at(seed % 2 ? 4 : LAND_COLUMNS * 16 - 28, 0);
        desc.extent = vec(4 + kwr_random_below(&dice, 20), 4 + kwr_random_below(&dice, 20));
        desc.grip = desc.stick = true;
        kwr_body body = add(desc);
        run(70);
        double speed = 30 + kwr_random_below(&dice, 250);
        for (int step = 0; step < (LAND_COLUMNS - 3) * 16 * 60 / speed; step++) {
            kwr_body_desc before = get(body);
            double pace = step % 7 == 6 ? 0 : seed % 2 ? speed : -speed;
            SET(body, velocity.x, fixed(pace));
            run(1);
            desc = get(body);
            double x = real(desc.position.x - before.position.x);
            double y = real(desc.position.y - before.position.y);
            CHECK_THAT(desc.standing && fabs(x - pace / 60) < 0.01 && fabs(y) < speed / 30,
                       "seed %d, step %d: moved by %f, %f", seed, step, x, y);
        }
        OK(kwr_remove(engine, scene.id));
    }
}

Test(motion, stick_allows_jumps_and_ledges) {
    make_world("....|##..|....|####|", GRAVITY);
    kwr_body_desc desc = body_at(4, 8);
    desc.stick = true;
    kwr_body jumper = add(desc);
    desc.velocity.x = fixed(60);
    kwr_body walker = add(desc);
    run(2);
    SET(jumper, velocity.y, fixed(-100));
    run(1);
    CHECK(!get(jumper).standing && get(jumper).position.y < fixed(8));
    run(26);
    CHECK(!get(walker).standing && get(walker).position.y < fixed(10));
}

Test(motion, grip_does_not_climb_into_a_ceiling) {
    make_world("####|../#|####|", GRAVITY);
    kwr_body_desc desc = body_at(4, 24);
    desc.grip = true;
    desc.acceleration.x = fixed(500);
    kwr_body body = add(desc);
    for (int step = 0; step < 120; step++) {
        run(1);
        CHECK_THAT(get(body).position.y >= fixed(16), "step %d", step);
    }
    CHECK(get(body).position.x > fixed(28));
}

Test(motion, one_step_of_drop_through_passes_one_floor) {
    make_world("...|---|...|---|...|###|", GRAVITY);
    kwr_body body = add(body_at(20, 8));
    for (int floor = 0; floor < 4; floor++) {
        run(30);
        CHECK_EQ(get(body).position.y, fixed(8 + 32 * kwr_min(floor, 2)));
        SET(body, drop_through, true);
        run(1);
        SET(body, drop_through, false);
    }
    SET(body, velocity.y, fixed(-260));
    run(60);
    CHECK_EQ(get(body).position.y, fixed(40));
}

static kwr_point after_clipping_a_corner(double x, double slip) {
    make_world("...|#.#|...|", 0);
    kwr_body_desc desc = body_at(x, 36);
    desc.velocity.y = fixed(-120);
    desc.corner_slip = fixed(slip);
    kwr_body body = add(desc);
    run(15);
    return get(body).position;
}

Test(motion, corner_slip_goes_round_corners_within_its_reach) {
    CHECK_EQ(after_clipping_a_corner(13, 0).y, fixed(32));
    CHECK_EQ(after_clipping_a_corner(12, 3).y, fixed(32));
    CHECK_EQ(after_clipping_a_corner(13, 3).y, fixed(6));
    CHECK_EQ(after_clipping_a_corner(13, 3).x, fixed(16));
    CHECK_EQ(after_clipping_a_corner(26, 3).x, fixed(24));
}

Test(motion, corner_slip_does_not_slip_off_a_ledge) {
    make_world("..|#.|", GRAVITY);
    kwr_body_desc desc = body_at(15, 0);
    desc.corner_slip = fixed(4);
    kwr_body body = add(desc);
    run(30);
    CHECK(get(body).standing);
}

Test(motion, a_ghost_ignores_the_map) {
    make_world("#|#|", GRAVITY);
    kwr_body_desc desc = body_at(4, -10);
    desc.ghost = true;
    kwr_body body = add(desc);
    run(30);
    CHECK(get(body).position.y > fixed(32));
}

static bool was_told(int column, int row, int side) {
    for (const kwr_event *event = events; event < events + event_count; event++)
        if (event->type == KWR_EVENT_TILE_TOUCH && event->column == column && event->row == row &&
            event->value == side && event->other == ground.id)
            return true;
    return false;
}

Test(motion, tile_events_name_each_cell_and_side) {
    make_world("~.#|#-#|", GRAVITY);
    kwr_body_desc desc = body_at(12, 8);
    add(desc);
    desc.tile_events = true;
    kwr_body body = add(desc);
    run(1);
    CHECK_EQ(event_count, 3);
    CHECK(was_told(0, 1, KWR_SIDE_BOTTOM) && was_told(1, 1, KWR_SIDE_BOTTOM) && was_told(0, 0, 0));
    SET(body, acceleration.x, fixed(900));
    run(30);
    event_count = 0;
    run(1);
    CHECK_EQ(event_count, 2);
    CHECK(was_told(2, 0, KWR_SIDE_RIGHT) && was_told(1, 1, KWR_SIDE_BOTTOM));
}

Test(motion, a_flipped_cell_has_the_flipped_shape) {
    make_world("/\\|", GRAVITY);
    OK(kwr_tiles_put(engine, ground, (kwr_place){0, 0}, 2 | KWR_FLIP_X));
    kwr_body_desc desc = body_at(4, -20);
    desc.grip = true;
    kwr_body on_flipped = add(desc);
    desc.position.x = fixed(20);
    kwr_body on_plain = add(desc);
    run(30);
    CHECK_NEAR(get(on_flipped).position.y, -4);
    CHECK_EQ(get(on_flipped).position.y, get(on_plain).position.y);
}

Test(motion, a_game_gives_tiles_its_own_shapes) {
    make_world("#/\\|...|", GRAVITY);
    kwr_collider_desc colliders[] = {KWR_COLLIDER_DESC, KWR_COLLIDER_DESC, KWR_COLLIDER_DESC};
    colliders[0].first = 1;
    colliders[0].count = 30;
    colliders[0].type = KWR_COLLIDER_NONE;
    colliders[1].first = 1;
    colliders[1].type = KWR_COLLIDER_BOX;
    colliders[2].first = 2;
    colliders[2].type = KWR_COLLIDER_ONE_WAY;
    colliders[1].from = colliders[2].from = vec(0, 0.5);
    colliders[1].to = vec(1, 1);
    colliders[2].to = vec(1, 0.5);
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    OK(kwr_physics_get(engine, world, &desc));
    desc.colliders = colliders;
    desc.collider_count = 3;
    OK(kwr_physics_set(engine, world, &desc));
    kwr_body bodies[] = {add(body_at(4, -20)), add(body_at(20, -20)), add(body_at(36, -20))};
    run(60);
    CHECK_EQ(get(bodies[0]).position.y, 0);
    CHECK_EQ(get(bodies[1]).position.y, 0);
    CHECK(get(bodies[0]).standing && get(bodies[1]).standing && !get(bodies[2]).standing);

    colliders[2].to = colliders[2].from;
    FAILS(kwr_physics_set(engine, world, &desc), KWR_ERR_ARGUMENT,
          "collider 3 of 3: its line ends");
    run(1);
    CHECK(get(bodies[1]).standing);
}

/* Small cases of where bodies depart from Impact. */
#include "tests/logic/physics/rig.h"

#include <stdlib.h>

ENGINE_SUITE(rules);

static void put(int column, int row, kwr_cell id) {
    OK(kwr_tiles_put(engine, ground, (kwr_place){column, row}, id));
}

static kwr_body add_hero(double x, double y, double width, double height) {
    kwr_body_desc desc = body_at(x, y);
    desc.extent = vec(width, height);
    desc.grip = desc.stick = true;
    return add(desc);
}

static void walk(kwr_body body, double speed, int steps) {
    while (steps--) {
        SET(body, velocity.x, fixed(speed));
        run(1);
    }
}

Test(rules, a_hero_walks_back_out_of_a_wedge) {
    make_world("#..###|#.....|#.ab##|######|", GRAVITY);
    put(2, 0, 13);
    kwr_body hero = add_hero(16, 22, 10, 26);
    for (int jump = 0; jump < 12; jump++) {
        walk(hero, 90, 8);
        if (get(hero).standing) SET(hero, velocity.y, fixed(-280));
    }
    walk(hero, -90, 200);
    CHECK(get(hero).position.x == fixed(16) && get(hero).position.y == fixed(22));
}

Test(rules, a_sloping_ceiling_stops_a_hero_and_does_not_throw_him) {
    make_world("...#####|....####|........|########|", GRAVITY);
    put(2, 0, 13);
    put(3, 1, 13);
    kwr_body hero = add_hero(10, 26, 8, 22);
    walk(hero, 100, 24);
    for (int step = 0; step < 30; step++) {
        walk(hero, 100, 1);
        CHECK_NEAR(get(hero).position.x, 50);
    }
}

Test(rules, a_body_rests_in_a_valley) {
    make_world("#....#|#\\../#|##\\/##|######|", GRAVITY);
    kwr_body_desc desc = body_at(40, 0);
    desc.extent = vec(10, 10);
    kwr_body body = add(desc);
    run(600);
    CHECK_NEAR(get(body).position.x, 43);
    CHECK_NEAR(get(body).position.y, 33);
    CHECK(get(body).standing && !get(body).velocity.x && !get(body).velocity.y);
}

/* As a slope, the floor would make it bounce for ever, however slowly. */
Test(rules, a_one_way_line_along_a_cells_side_holds_a_resting_body_as_a_block_does) {
    make_world(".|-|", GRAVITY);
    kwr_body_desc desc = body_at(4, 8);
    desc.bounciness = fixed(0.9);
    kwr_body body = add(desc);
    for (int step = 0; step < 20; step++) {
        run(1);
        CHECK(get(body).standing && get(body).position.y == fixed(8) && !get(body).velocity.y);
    }
}

Test(rules, the_default_limit_bounds_acceleration_and_gravity_but_not_a_set_speed) {
    make_world(NULL, GRAVITY);
    kwr_body_desc desc = KWR_BODY_DESC;
    desc.acceleration.x = fixed(900);
    kwr_body driven = add(desc);
    desc.velocity = vec(400, -280);
    kwr_body thrown = add(desc);
    desc.max_velocity = vec(100, 100);
    kwr_body limited = add(desc);

    run(1);
    CHECK_NEAR(get(thrown).velocity.y, -280 + GRAVITY / 60.0);
    CHECK(get(limited).velocity.x == fixed(100) && get(limited).velocity.y == fixed(-100));
    saved_state state = save_state(engine);
    OK(kwr_remove(engine, scene.id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    free(state.bytes);
    run(59);
    CHECK_NEAR(get(thrown).position.x, 400);
    CHECK(get(thrown).velocity.y == fixed(100) && get(driven).velocity.x == fixed(100));
}

static kwr_body add_solid(kwr_collides collides, double x, double y, double width, double height) {
    kwr_body_desc desc = body_at(x, y);
    desc.extent = vec(width, height);
    desc.collides = collides;
    return add(desc);
}

Test(rules, a_thin_fixed_body_stops_a_fast_one_and_tells_of_it) {
    make_world(NULL, 0);
    add_solid(KWR_COLLIDES_FIXED, 100, 0, 2, 64);
    kwr_body fast = add_solid(KWR_COLLIDES_ACTIVE, 50, 10, 6, 6);
    SET(fast, velocity.x, fixed(6000));
    run(1);
    CHECK(get(fast).position.x == fixed(94) && !get(fast).velocity.x);
    CHECK(get(fast).blocked == KWR_SIDE_RIGHT && event_count == 2);
}

Test(rules, a_fast_fixed_body_takes_along_what_is_in_its_way) {
    make_world(NULL, 0);
    kwr_body paddle = add_solid(KWR_COLLIDES_FIXED, 0, 0, 2, 64);
    kwr_body ball = add_solid(KWR_COLLIDES_PASSIVE, 20, 10, 6, 6);
    SET(paddle, velocity.x, fixed(3000));
    run(1);
    CHECK(get(ball).position.x == fixed(52) && get(ball).velocity.x == fixed(3000));
}

Test(rules, of_two_fixed_bodies_the_newer_gives_way_at_any_speed) {
    make_world(NULL, 0);
    kwr_body door = add_solid(KWR_COLLIDES_FIXED, 100, 0, 2, 64);
    kwr_body ram = add_solid(KWR_COLLIDES_FIXED, 50, 10, 6, 6);
    SET(ram, velocity.x, fixed(6000));
    run(1);
    CHECK(get(ram).position.x == fixed(94) && get(door).position.x == fixed(100));
    CHECK(get(ram).blocked == KWR_SIDE_RIGHT && event_count == 2);

    SET(ram, position.x, fixed(80));
    SET(door, velocity.x, fixed(-3000));
    run(1);
    CHECK(get(door).position.x == fixed(50) && get(ram).position.x == fixed(44));
}

static kwr_body traveller;

static void teleport(const kwr_event *event) {
    (void)event;
    SET(traveller, position.x, fixed(200));
}

Test(rules, a_listener_may_put_a_body_beyond_a_fixed_one) {
    make_world(NULL, 0);
    add_solid(KWR_COLLIDES_FIXED, 100, 0, 2, 64);
    traveller = add_solid(KWR_COLLIDES_ACTIVE, 50, 10, 6, 6);
    kwr_body_desc door = body_at(50, 10);
    door.check_against = 1;
    add(door);
    SET(traveller, type, 1);
    on_event = teleport;
    run(1);
    CHECK_EQ(get(traveller).position.x, fixed(200));
}

Test(rules, without_gravity_nothing_stands_or_rides) {
    make_world(NULL, 0);
    kwr_body cart = add_solid(KWR_COLLIDES_FIXED, 100, 100, 40, 16);
    kwr_body above = add_solid(KWR_COLLIDES_ACTIVE, 120, 84, 16, 16);
    SET(cart, velocity.x, fixed(20));
    for (int step = 0; step < 60; step++) {
        SET(above, velocity, vec(0, 60));
        run(1);
    }
    kwr_body_desc end = get(above);
    CHECK(end.position.x == fixed(120) && !end.standing && !end.carrier.id);
    CHECK_EQ(end.blocked, KWR_SIDE_BOTTOM);
}

Test(rules, round_bodies_part_along_the_line_between_them) {
    make_world(NULL, 0);
    kwr_body post = add_solid(KWR_COLLIDES_FIXED, 40, 0, 10, 10);
    kwr_body ball = add_solid(KWR_COLLIDES_ACTIVE, 0, 6, 10, 10);
    SET(post, round, true);
    SET(ball, round, true);
    SET(ball, bounciness, KWR_ONE);
    SET(ball, velocity.x, fixed(100));
    run(40);
    /* They meet along (-4, 3). */
    CHECK(fabs(real(get(ball).velocity.x) + 28) < 0.1 &&
          fabs(real(get(ball).velocity.y) - 96) < 0.1);
}

enum { CROWD = 300 };

static void check_search(const kwr_body *bodies, kwr_box area) {
    kwr_body found[CROWD];
    uint32_t count, wanted = 0;
    OK(kwr_physics_find_bodies(engine, world, area, KWR_ANY_TYPE, found, CROWD, &count));
    kwr_id last = 0;
    for (int i = 0; i < CROWD; i++) {
        kwr_body_desc body = get(bodies[i]);
        wanted +=
            body.position.x < area.x + area.width && area.x < body.position.x + body.extent.x &&
            body.position.y < area.y + area.height && area.y < body.position.y + body.extent.y;
    }
    CHECK_EQ(count, wanted);
    for (uint32_t i = 0; i < count; last = found[i++].id) CHECK(found[i].id > last);
}

static void check_ray(const kwr_body *bodies, kwr_point from) {
    kwr_ray_desc ray = {
        sizeof ray, KWR_ANY_TYPE, from, {from.x + fixed(700), from.y}, .tiles = false};
    kwr_ray_hit hit;
    OK(kwr_physics_cast_ray(engine, world, &ray, &hit));
    kwr_coord nearest = ray.to.x;
    for (int i = 0; i < CROWD; i++) {
        kwr_body_desc body = get(bodies[i]);
        if (from.y >= body.position.y && from.y < body.position.y + body.extent.y &&
            from.x < body.position.x + body.extent.x)
            nearest = kwr_min64(nearest, kwr_max64(body.position.x, from.x));
    }
    CHECK_EQ(hit.point.x, nearest);
}

Test(rules, searches_follow_every_change_to_the_bodies) {
    kwr_random dice = {1};
    kwr_body bodies[CROWD] = {{0}}, kept[CROWD];
    saved_state state = {0};
    make_world(NULL, 0);
    for (int round = 0; round < 3000; round++) {
        kwr_body *body = &bodies[round < CROWD ? round : (int)kwr_random_below(&dice, CROWD)];
        kwr_body_desc desc =
            body_at(kwr_random_below(&dice, 1000) - 500.5, kwr_random_below(&dice, 1000) - 500.5);
        desc.extent = vec(1 + kwr_random_below(&dice, round % 50 ? 40 : 300), 12);
        desc.velocity = vec(kwr_random_below(&dice, 600) - 300.0, 0);
        desc.collides = round % 7 ? KWR_COLLIDES_PASSIVE : KWR_COLLIDES_FIXED;
        if (body->id && round % 3) OK(kwr_body_set(engine, *body, &desc));
        else if (!body->id || kwr_remove(engine, body->id) == KWR_OK) *body = add(desc);
        if (round < CROWD) continue;

        if (round % 20 == 0) run(1);
        if (round % 100 == 0) state = save_state(engine), memcpy(kept, bodies, sizeof kept);
        if (round % 100 == 50) {
            OK(kwr_state_restore(engine, state.bytes, state.size));
            memcpy(bodies, kept, sizeof kept);
            free(state.bytes);
        }
        kwr_point at =
            point(kwr_random_below(&dice, 1000) - 500.25, kwr_random_below(&dice, 1000) - 500.25);
        check_search(bodies, (kwr_box){at.x, at.y, fixed(70), fixed(90)});
        check_ray(bodies, at);
    }
}

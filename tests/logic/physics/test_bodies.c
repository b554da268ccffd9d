/* Bodies among each other, their sprites, their listeners and their states. */
#include "tests/logic/physics/rig.h"

#include <stdlib.h>

ENGINE_SUITE(bodies);

static kwr_body_desc platform_at(double x, double y) {
    kwr_body_desc desc = body_at(x, y);
    desc.extent.x = fixed(32);
    desc.gravity_factor = 0;
    desc.collides = KWR_COLLIDES_FIXED;
    return desc;
}

static kwr_body add_rider(double x, double y) {
    kwr_body_desc desc = body_at(x, y);
    desc.collides = KWR_COLLIDES_PASSIVE;
    desc.stick = true;
    return add(desc);
}

static void check_rides(kwr_body rider, kwr_body platform, int step) {
    kwr_body_desc top = get(rider), bottom = get(platform);
    CHECK_THAT(top.standing && top.carrier.id == platform.id, "it left in step %d", step);
    CHECK_NEAR(top.position.x - bottom.position.x, 12);
    CHECK_NEAR(top.position.y - bottom.position.y, -8);
}

static kwr_vec course(int step) {
    static const int ways[][2] = {{1, 0}, {0, 1}, {-1, -1}, {1, 1}, {0, -1}, {-1, 0}};
    const int *way = ways[step / 20];
    return vec(way[0] * 90, way[1] * 90);
}

Test(bodies, a_platform_carries_its_rider_through_sharp_turns) {
    for (int variant = 0; variant < 8; variant++) {
        bool rider_first = variant & 1, by_hand = variant & 2;
        make_world(NULL, GRAVITY);
        kwr_body_desc desc = platform_at(0, 8);
        desc.one_way = variant & 4;
        desc.carries = by_hand;
        kwr_body rider = rider_first ? add_rider(12, 0) : (kwr_body){0}, platform = add(desc);
        if (!rider_first) rider = add_rider(12, 0);
        run(2);
        for (int step = 0; step < 120; step++) {
            desc = get(platform);
            if (by_hand)
                desc.position.x += course(step).x / 60, desc.position.y += course(step).y / 60;
            else desc.velocity = course(step);
            OK(kwr_body_set(engine, platform, &desc));
            run(1);
            check_rides(rider, platform, variant * 1000 + step);
        }
    }
}

Test(bodies, a_wall_or_a_leap_of_the_platform_leaves_the_rider_behind) {
    make_world("..#|...|", GRAVITY);
    kwr_body_desc desc = platform_at(0, 16);
    desc.carries = true;
    kwr_body platform = add(desc), rider = add_rider(20, 8);
    run(2);
    SET(platform, position.x, fixed(10));
    run(1);
    CHECK_EQ(get(rider).position.x, fixed(24));
    SET(platform, position.x, fixed(-100));
    run(1);
    CHECK(get(rider).position.x == fixed(24) && !get(rider).standing);
}

Test(bodies, a_one_way_platform_is_passed_upwards_and_dropped_through) {
    make_world(NULL, GRAVITY);
    kwr_body_desc desc = platform_at(0, 8);
    desc.one_way = true;
    kwr_body platform = add(desc), rider = add_rider(12, 20);
    SET(rider, velocity.y, fixed(-250));
    run(60);
    check_rides(rider, platform, 0);
    SET(rider, drop_through, true);
    run(1);
    SET(rider, drop_through, false);
    run(20);
    CHECK(get(rider).position.y > fixed(20));
}

static void add_crowd(int count) {
    kwr_body_desc desc = body_at(4, 8);
    desc.type = desc.check_against = 1;
    while (count--) add(desc);
}

static void remove_subject(const kwr_event *event) { OK(kwr_remove(engine, event->subject)); }

static void remove_scene(const kwr_event *event) {
    (void)event;
    OK(kwr_remove(engine, scene.id));
}

static void spawn(const kwr_event *event) {
    (void)event;
    add_crowd(1);
}

Test(bodies, a_removed_body_stops_interacting_at_once) {
    make_world(NULL, 0);
    add_crowd(5);
    on_event = remove_subject;
    run(2);
    CHECK_EQ(event_count, 4);
}

Test(bodies, a_listener_may_remove_the_scene) {
    on_event = remove_scene;
    for (int tiles = 0; tiles < 2; tiles++) {
        make_world("~|#|", GRAVITY);
        kwr_body_desc desc = body_at(4, 8);
        desc.tile_events = tiles;
        add(desc);
        add_crowd(5);
        run(2);
        CHECK_EQ(event_count, 1);
    }
}

Test(bodies, one_made_by_a_listener_waits_for_the_next_step) {
    make_world(NULL, 0);
    add_crowd(2);
    on_event = spawn;
    run(1);
    CHECK_EQ(event_count, 2);
    on_event = NULL;
    run(1);
    CHECK_EQ(event_count, 2 + 4 * 3);
}

Test(bodies, the_sprite_and_the_camera_follow_and_the_sprite_goes_with_it) {
    make_world(NULL, 0);
    kwr_layer layer;
    OK(kwr_batch_layer_create(engine, scene, NULL, &layer));
    kwr_sprite_desc look = KWR_SPRITE_DESC;
    look.origin = vec(0.5, 1);
    kwr_body_desc desc = body_at(100, 50);
    OK(kwr_sprite_create(engine, layer, &look, &desc.sprite));
    desc.sprite_offset = vec(0, 1);
    desc.velocity.x = fixed(60);
    kwr_body body = add(desc);
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, 40, 20};
    kwr_camera camera;
    OK(kwr_camera_create(engine, scene, &view, &camera));
    kwr_follow_desc follow = KWR_FOLLOW_DESC;
    follow.target = body.id;
    OK(kwr_camera_follow(engine, camera, &follow));
    run(10);
    OK(kwr_sprite_get(engine, desc.sprite, &look));
    CHECK(look.position.x == fixed(114) && look.position.y == fixed(59));
    OK(kwr_camera_get(engine, camera, &view));
    CHECK(view.scroll.x == fixed(94) && view.scroll.y == fixed(44));
    OK(kwr_remove(engine, body.id));
    CHECK(!kwr_exists(engine, desc.sprite.id));
}

Test(bodies, impossible_values_are_named_and_change_nothing) {
    make_world("#|", 0);
    kwr_body body = add(body_at(0, 0)), refused;
    saved_state before = save_state(engine);
    kwr_body_desc desc = body_at(5, 5);
    desc.extent.y = 0;
    FAILS(kwr_body_create(engine, world, &desc, &refused), KWR_ERR_ARGUMENT, "height");
    desc = body_at(5, 5);
    desc.friction.x = -1;
    FAILS(kwr_body_set(engine, body, &desc), KWR_ERR_ARGUMENT, "friction");
    desc = body_at(5, 5);
    desc.sprite.id = body.id;
    FAILS(kwr_body_set(engine, body, &desc), KWR_ERR_HANDLE, "wanted sprite");
    saved_state after = save_state(engine);
    CHECK(same_state(before, after));
    free(before.bytes);
    free(after.bytes);

    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = grid.rows = grid.cell_width = grid.cell_height = 8;
    grid.cell_width = KWR_COLLISION_MAX_CELL + 1;
    kwr_physics_desc coarse = KWR_PHYSICS_DESC;
    OK(kwr_tile_layer_create(engine, scene, &grid, &coarse.layer));
    FAILS(kwr_physics_set(engine, world, &coarse), KWR_ERR_ARGUMENT, "at most 4096 pixels");
}

static int64_t pick(kwr_random *dice, const int64_t *values, uint32_t count) {
    return values[kwr_random_below(dice, count)];
}

/* With `wild`, the numbers are those at the ends of their ranges. */
static void make_busy_world(uint64_t seed, bool wild) {
    static const int64_t ends[] = {0, 1, KWR_ONE, INT32_MAX, -INT32_MAX};
    static const int64_t places[] = {0, KWR_PIXELS(20), KWR_COORD_MAX, -KWR_COORD_MAX};
    kwr_random dice = {seed};
    make_world("#......#|#.--.~.#|#ab\\../#|########|", wild ? 32767 : GRAVITY);
    for (int i = 0; i < 12; i++) {
        uint64_t bits = kwr_random_next(&dice);
        kwr_body_desc desc = body_at(16 + i * 7, kwr_random_below(&dice, 16));
        desc.acceleration.x = fixed(kwr_random_below(&dice, 400) - 200.0);
        desc.collides = kwr_random_below(&dice, 5);
        desc.grip = bits & 1, desc.stick = bits & 2, desc.one_way = bits & 4;
        desc.tile_events = bits & 8, desc.drop_through = bits & 16, desc.carries = bits & 32;
        desc.corner_slip = bits & 64 ? fixed(3) : 0;
        desc.bounciness = bits & 128 ? fixed(wild ? 16 : 0.6) : 0;
        if (wild) {
            desc.position = (kwr_point){pick(&dice, places, 4), pick(&dice, places, 4)};
            desc.extent = (kwr_vec){bits & 256 ? 1 : fixed(900), bits & 512 ? 1 : fixed(900)};
            desc.velocity = (kwr_vec){pick(&dice, ends, 5), pick(&dice, ends, 5)};
            desc.acceleration = (kwr_vec){pick(&dice, ends, 5), pick(&dice, ends, 5)};
            desc.max_velocity = (kwr_vec){INT32_MAX, INT32_MAX};
            desc.gravity_factor = pick(&dice, ends, 5);
        }
        add(desc);
    }
}

/* The restore is into an empty engine. */
static void check_resumes(int steps) {
    saved_state middle = save_state(engine);
    run(steps);
    saved_state end = save_state(engine);
    close_engine();
    open_engine();
    OK(kwr_state_restore(engine, middle.bytes, middle.size));
    run(steps);
    saved_state again = save_state(engine);
    CHECK(same_state(end, again) && !same_state(middle, end));
    free(middle.bytes);
    free(end.bytes);
    free(again.bytes);
}

Test(bodies, a_restored_world_goes_on_the_same) {
    for (int seed = 0; seed < 60; seed++) {
        make_busy_world(seed, seed % 2);
        run(seed);
        check_resumes(20);
        OK(kwr_remove(engine, scene.id));
    }
}

Test(bodies, a_damaged_state_is_refused_or_safe_to_run) {
    make_busy_world(1, false);
    run(30);
    saved_state state = save_state(engine);
    int refused = 0;
    for (size_t at = state.size - 400; at < state.size; at++) {
        state.bytes[at] ^= 0xc0;
        reseal_state(state);
        if (kwr_state_restore(engine, state.bytes, state.size) == KWR_OK) run(2);
        else refused++;
        state.bytes[at] ^= 0xc0;
    }
    CHECK(refused > 50 && refused < 400);
    free(state.bytes);
}

Test(bodies, steps_allocate_nothing_once_under_way) {
    make_world("#|", 0);
    add_crowd(50);
    run(1);
    long before = allocations_made(engine);
    run(50);
    CHECK_EQ(allocations_made(engine), before);
}

Test(bodies, running_out_of_memory_is_reported) {
    make_world(NULL, 0);
    add_crowd(2);
    fail_allocation_after(engine, 0);
    run(2);
    CHECK(strstr(logged(engine), "out of memory") && event_count == 2);

    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.property = "solid";
    for (int allowed = 0; allowed < 3; allowed++) {
        fail_allocation_after(engine, allowed);
        FAILS(kwr_physics_create(engine, scene, &desc, &world), KWR_ERR_MEMORY, "memory");
    }
}

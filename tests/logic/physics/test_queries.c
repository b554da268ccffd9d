#include "scene/sprites/batch.h"
#include "tests/logic/physics/rig.h"

ENGINE_SUITE(queries);

static kwr_ray_hit cast(kwr_point from, kwr_point to, uint32_t types) {
    kwr_ray_desc ray = KWR_RAY_DESC;
    ray.from = from;
    ray.to = to;
    ray.types = types;
    kwr_ray_hit hit;
    OK(kwr_physics_cast_ray(engine, world, &ray, &hit));
    return hit;
}

static uint32_t cells_in(kwr_box area) {
    uint32_t count;
    OK(kwr_physics_find_cells(engine, world, area, NULL, 0, &count));
    return count;
}

Test(queries, a_ray_gives_the_point_the_normal_and_the_cell) {
    make_world("....#|./-.#|", 0);
    kwr_ray_hit hit = cast(point(-50, 4), point(500, 4), 0);
    CHECK(hit.hit && hit.place.column == 4 && hit.place.row == 0 && !hit.body.id);
    CHECK(hit.point.x == fixed(64) && hit.normal.x == -KWR_ONE && hit.distance == fixed(114));
    hit = cast(point(20, 0), point(20, 100), 0);
    CHECK_NEAR(hit.point.y, 28);
    CHECK_NEAR(hit.normal.x, -M_SQRT1_2);
    CHECK_EQ(cast(point(40, 0), point(40, 100), 0).point.y, fixed(16));
    hit = cast(point(40, 100), point(40, 0), 0);
    CHECK(!hit.hit && hit.point.y == 0 && hit.distance == fixed(100));
    hit = cast(point(70, 4), point(0, 4), 0);
    CHECK(hit.hit && hit.distance == 0 && hit.normal.x == 0);
}

Test(queries, a_ray_stops_where_small_steps_first_find_a_shape) {
    make_world("......|.#../.|..ab..|.\\..#.|......|", 0);
    kwr_random dice = {1};
    int hits = 0;
    for (int trial = 0; trial < 1000; trial++) {
        double at[4];
        for (int i = 0; i < 4; i++) at[i] = kwr_random_below(&dice, 12000) / 100.0 - 15.003;
        kwr_ray_hit hit = cast(point(at[0], at[1]), point(at[2], at[3]), 0);
        double length = hypot(at[2] - at[0], at[3] - at[1]);
        for (int step = 0; step * 0.25 < real(hit.distance) - 0.01; step++) {
            double share = step * 0.25 / length;
            kwr_box spot =
                box(at[0] + (at[2] - at[0]) * share, at[1] + (at[3] - at[1]) * share, 0, 0);
            CHECK_THAT(!cells_in(spot), "trial %d passed through a shape", trial);
        }
        kwr_box end = box(real(hit.point.x) - 0.01, real(hit.point.y) - 0.01, 0.02, 0.02);
        CHECK_THAT(!hit.hit || cells_in(end), "trial %d stopped in the air", trial);
        hits += hit.hit;
    }
    CHECK(hits > 200 && hits < 900);
}

Test(queries, a_ray_meets_the_nearest_body_of_its_types) {
    make_world(".....#|", 0);
    kwr_body_desc desc = body_at(40, 0);
    desc.type = 2;
    kwr_body far = add(desc), near = add(body_at(20, 0));
    CHECK_EQ(cast(point(0, 4), point(200, 4), KWR_ANY_TYPE).body.id, near.id);
    CHECK_EQ(cast(point(0, 4), point(200, 4), 2).body.id, far.id);
    CHECK_EQ(cast(point(0, 4), point(200, 4), 1).point.x, fixed(80));
    CHECK_EQ(cast(point(200, 4), point(0, 4), 2).point.x, fixed(96));

    kwr_ray_desc ray = {sizeof ray, KWR_ANY_TYPE, point(200, 4), point(0, 4), far, .tiles = false};
    kwr_ray_hit hit;
    OK(kwr_physics_cast_ray(engine, world, &ray, &hit));
    CHECK(hit.body.id == near.id && hit.point.x == fixed(28));
    ray.to.x = fixed(40000);
    FAILS(kwr_physics_cast_ray(engine, world, &ray, &hit), KWR_ERR_ARGUMENT, "reach");
}

Test(queries, areas_find_what_overlaps_and_not_what_touches) {
    make_world("/#-|", 0);
    kwr_body first = add(body_at(0, 0)), found[1];
    add(body_at(8, 0));
    uint32_t count;
    OK(kwr_physics_find_bodies(engine, world, box(7, 0, 2, 2), KWR_ANY_TYPE, found, 1, &count));
    CHECK(count == 2 && found[0].id == first.id);
    OK(kwr_physics_find_bodies(engine, world, box(0, 0, 8, 8), KWR_ANY_TYPE, found, 1, &count));
    CHECK_EQ(count, 1);
    OK(kwr_physics_find_bodies(engine, world, box(0, 0, 8, 8), 1, found, 1, &count));
    CHECK_EQ(count, 0);
    CHECK_EQ(cells_in(box(0, 0, 8, 8)), 0);
    CHECK_EQ(cells_in(box(0, 0, 9, 8)), 1);
    CHECK_EQ(cells_in(box(34, 2, 4, 4)), 0);
    CHECK_EQ(cells_in(box(-1e9, -1e9, 2e9, 2e9)), 3);
    FAILS(kwr_physics_find_cells(engine, world, box(0, 0, -1, 1), NULL, 0, &count),
          KWR_ERR_ARGUMENT, "width");
}

static bool is_drawn(kwr_layer layer, int x, int y) {
    const kwr_batch *batch = kwr_batch_find(engine, layer);
    for (uint32_t i = 0; i < batch->sprites.count; i++) {
        const kwr_sprite_desc sprite = kwr_batch_sprite(batch, i), *part = &sprite;
        int64_t across = fixed(x) - part->position.x, down = fixed(y) - part->position.y;
        if (across >= 0 && across < part->extent.x && down >= 0 && down < part->extent.y)
            return true;
    }
    return false;
}

Test(queries, the_debug_view_outlines_what_the_camera_sees) {
    make_world("#\\.....#|", 0);
    kwr_body body = add(body_at(40, 4));
    kwr_layer layer;
    OK(kwr_batch_layer_create(engine, scene, NULL, &layer));
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, 60, 16};
    OK(kwr_camera_create(engine, scene, &view, &(kwr_camera){0}));
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.layer = ground;
    desc.debug_layer = layer;
    OK(kwr_physics_set(engine, world, &desc));
    CHECK(is_drawn(layer, 0, 8) && is_drawn(layer, 15, 15) && !is_drawn(layer, 8, 8));
    CHECK(is_drawn(layer, 20, 4) && !is_drawn(layer, 20, 12));
    CHECK(is_drawn(layer, 47, 11) && !is_drawn(layer, 112, 0));
    OK(kwr_remove(engine, body.id));
    run(1);
    CHECK(is_drawn(layer, 0, 8) && !is_drawn(layer, 47, 11));
}

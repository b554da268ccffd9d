#include "rig.h"

SCENE_SUITE(cameras);

static kwr_camera_desc desc_of(kwr_camera camera) {
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    OK(kwr_camera_get(engine, camera, &desc));
    return desc;
}

static void check_near(kwr_point got, kwr_point wanted) {
    CHECK_THAT(kwr_within(got.x - wanted.x, 16) && kwr_within(got.y - wanted.y, 16),
               "%f, %f is not %f, %f", got.x / 65536.0, got.y / 65536.0, wanted.x / 65536.0,
               wanted.y / 65536.0);
}

Test(cameras, zoom_and_turn_about_the_middle_of_the_viewport) {
    kwr_camera camera = camera_of(100, 60);
    kwr_camera_desc desc = desc_of(camera);
    desc.viewport.x = 10;
    desc.scroll = POINT(5e9, -40), desc.zoom = 2 * KWR_ONE, desc.rotation = KWR_DEGREES(90);
    OK(kwr_camera_set(engine, camera, &desc));
    kwr_point point;
    OK(kwr_camera_to_screen(engine, camera, (kwr_layer){0}, POINT(5e9 + 53, -10), &point));
    check_near(point, POINT(60, 36));
    OK(kwr_camera_to_world(engine, camera, (kwr_layer){0}, point, &point));
    check_near(point, POINT(5e9 + 53, -10));
}

Test(cameras, pick_what_a_parallax_or_screen_layer_shows) {
    kwr_camera camera = camera_of(100, 60);
    kwr_camera_desc desc = desc_of(camera);
    desc.scroll = POINT(200, 0), desc.zoom = 2 * KWR_ONE;
    OK(kwr_camera_set(engine, camera, &desc));
    kwr_layer layer = layer_of("1");
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.scroll_factor.x = KWR_ONE / 4;
    OK(kwr_layer_set(engine, layer, &look));
    kwr_point point;
    OK(kwr_camera_to_world(engine, camera, layer, POINT(70, 30), &point));
    check_near(point, POINT(50 + 60, 30));
    look.screen_space = true;
    OK(kwr_layer_set(engine, layer, &look));
    OK(kwr_camera_to_world(engine, camera, layer, POINT(70, 30), &point));
    check_near(point, POINT(70, 30));
}

Test(cameras, zooming_at_a_point_keeps_it_in_place) {
    kwr_camera camera = camera_of(100, 60);
    OK(kwr_camera_zoom_at(engine, camera, KWR_FIXED(3.7), POINT(12, 50)));
    kwr_point point;
    OK(kwr_camera_to_world(engine, camera, (kwr_layer){0}, POINT(12, 50), &point));
    check_near(point, POINT(12, 50));
    FAILS(kwr_camera_zoom_at(engine, camera, 0, point), KWR_ERR_ARGUMENT, "zoom is 0");
}

Test(cameras, stay_in_bounds_at_every_zoom_and_angle) {
    kwr_camera camera = camera_of(100, 60);
    kwr_random dice = {1};
    for (int i = 0; i < 500; i++) {
        kwr_camera_desc desc = desc_of(camera);
        desc.bounds = (kwr_box){KWR_PIXELS(-50), 0, KWR_PIXELS(400), KWR_PIXELS(300)};
        desc.zoom = KWR_ONE / 8 + kwr_random_below(&dice, 3 * KWR_ONE);
        desc.rotation = i % 2 * kwr_random_below(&dice, KWR_TURN);
        desc.scroll = POINT(i * 7 % 900 - 300, i * 13 % 700 - 200);
        OK(kwr_camera_set(engine, camera, &desc));
        kwr_box view;
        OK(kwr_camera_view(engine, camera, (kwr_layer){0}, &view));
        if (view.width > desc.bounds.width) CHECK_EQ(view.x + view.width / 2, KWR_PIXELS(150));
        else CHECK(view.x >= desc.bounds.x && view.x + view.width <= KWR_PIXELS(350));
        if (view.height <= desc.bounds.height)
            CHECK(view.y >= 0 && view.y + view.height <= KWR_PIXELS(300));
    }
}

Test(cameras, follow_outside_a_dead_zone_until_the_target_goes) {
    kwr_camera camera = camera_of(100, 60);
    kwr_sprite_desc hero = KWR_SPRITE_DESC;
    hero.position = POINT(500, 300);
    kwr_sprite sprite;
    OK(kwr_sprite_create(engine, layer_of("0"), &hero, &sprite));
    kwr_follow_desc follow = {sizeof follow, KWR_ONE / 2, sprite.id,
                              .dead_zone = {10 * KWR_ONE, 10 * KWR_ONE}};
    OK(kwr_camera_follow(engine, camera, &follow));
    check_near(desc_of(camera).scroll, POINT(450, 270));
    hero.position = POINT(530, 292);
    OK(kwr_sprite_set(engine, sprite, &hero));
    step(1);
    check_near(desc_of(camera).scroll, POINT(460, 270));
    step(30);
    CHECK_EQ(desc_of(camera).scroll.x, KWR_PIXELS(470));
    OK(kwr_remove(engine, sprite.id));
    step(1);
    check_near(desc_of(camera).scroll, POINT(470, 270));
}

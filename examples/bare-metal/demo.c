/* A map and sprites alone: it scrolls a level after a flock of birds. */
#include "loop.h"

extern const kwr_exported_map birds_map; /* kawara export-c level.tmx --name birds_map */

static kwr_layer birds;
static kwr_sprite leader;
static kwr_point start;
static int32_t followers;

static kwr_status find_birds(kwr_engine *engine, kwr_scene scene, kwr_map map) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.name = "leader";
    const kwr_map_object *object = NULL;
    uint32_t found = 0;
    TRY(kwr_map_find_objects(engine, map, &query, &object, 1, &found));
    TRY(kwr_scene_sprite_of(engine, scene, object, &leader));

    const kwr_property *count = kwr_property_named(object->properties, "followers");
    followers = count ? (int32_t)count->integer : 0;
    start = object->position;
    return kwr_scene_find_layer(engine, scene, "birds", &birds);
}

static kwr_status set_up(kwr_engine *engine) {
    kwr_map map;
    kwr_scene scene;
    const kwr_map_data *level = NULL;
    TRY(kwr_map_import(engine, &birds_map, &map));
    TRY(kwr_map_get(engine, map, &level));
    TRY(kwr_scene_create(engine, NULL, &scene));
    TRY(kwr_scene_add_map(engine, scene, map, NULL));
    TRY(find_birds(engine, scene, map));

    kwr_camera camera;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, BOARD_WIDTH, BOARD_HEIGHT};
    view.bounds = level->bounds;
    TRY(kwr_camera_create(engine, scene, &view, &camera));
    kwr_follow_desc follow = KWR_FOLLOW_DESC;
    follow.target = leader.id;
    return kwr_camera_follow(engine, camera, &follow);
}

static kwr_point flight_path(int32_t step) {
    return (kwr_point){start.x + (kwr_coord)step * 2 * KWR_ONE,
                       start.y + 40 * kwr_sin((kwr_angle)(step % 128) * (KWR_TURN / 128))};
}

static kwr_status move_birds(kwr_engine *engine, uint8_t buttons) {
    (void)buttons;
    int32_t step = (int32_t)((uint32_t)kwr_step_count(engine) % 400);
    kwr_sprite_desc bird = KWR_SPRITE_DESC;
    TRY(kwr_sprite_get(engine, leader, &bird));
    bird.position = flight_path(step);
    TRY(kwr_sprite_set(engine, leader, &bird));

    TRY(kwr_batch_clear(engine, birds));
    for (int32_t i = 1; i <= followers; i++) {
        bird.position = flight_path(step - 3 * i);
        bird.position.y += (i % 3 - 1) * 20 * KWR_ONE;
        TRY(kwr_batch_add(engine, birds, &bird, 1));
    }
    return KWR_OK;
}

int main(void) { return run_game(&(game){set_up, move_birds, NULL}); }

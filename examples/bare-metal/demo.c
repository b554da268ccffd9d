#include "demo.h"

#include "pool.h"

extern const kwr_exported_map level_map; /* kawara export-c level.tmx */

#define TRY(call) \
    do { \
        kwr_status status = (call); \
        if (status != KWR_OK) return status; \
    } while (0)

typedef struct demo {
    kwr_engine *engine;
    kwr_camera camera;
    kwr_layer birds;
    kwr_sprite leader;
    kwr_point start;
    int32_t followers;
} demo;

static kwr_status find_birds(demo *game, kwr_scene scene, kwr_map map) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.name = "leader";
    const kwr_map_object *leader = NULL;
    uint32_t found = 0;
    TRY(kwr_map_find_objects(game->engine, map, &query, &leader, 1, &found));
    TRY(kwr_scene_sprite_of(game->engine, scene, leader, &game->leader));
    const kwr_property *followers = kwr_property_named(leader->properties, "followers");
    game->followers = followers ? (int32_t)followers->integer : 0;
    game->start = leader->position;
    return kwr_scene_find_layer(game->engine, scene, "birds", &game->birds);
}

static kwr_status set_up(demo *game) {
    kwr_map map;
    kwr_scene scene;
    const kwr_map_data *level = NULL;
    TRY(kwr_map_import(game->engine, &level_map, &map));
    TRY(kwr_map_get(game->engine, map, &level));
    TRY(kwr_scene_create(game->engine, NULL, &scene));
    TRY(kwr_scene_add_map(game->engine, scene, map, NULL));
    TRY(find_birds(game, scene, map));

    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, DEMO_WIDTH, DEMO_HEIGHT};
    camera.bounds = level->bounds;
    TRY(kwr_camera_create(game->engine, scene, &camera, &game->camera));
    kwr_follow_desc follow = KWR_FOLLOW_DESC;
    follow.target = game->leader.id;
    return kwr_camera_follow(game->engine, game->camera, &follow);
}

static kwr_point flight_path(const demo *game, int32_t step) {
    return (kwr_point){game->start.x + (kwr_coord)step * 2 * KWR_ONE,
                       game->start.y + 40 * kwr_sin((kwr_angle)step * (KWR_TURN / 128))};
}

static kwr_status move_birds(const demo *game, int32_t step) {
    kwr_sprite_desc bird = KWR_SPRITE_DESC;
    TRY(kwr_sprite_get(game->engine, game->leader, &bird));
    bird.position = flight_path(game, step);
    TRY(kwr_sprite_set(game->engine, game->leader, &bird));
    TRY(kwr_batch_clear(game->engine, game->birds));
    for (int32_t i = 1; i <= game->followers; i++) {
        bird.position = flight_path(game, step - 3 * i);
        bird.position.y += (i % 3 - 1) * 20 * KWR_ONE;
        TRY(kwr_batch_add(game->engine, game->birds, &bird, 1));
    }
    return KWR_OK;
}

/* Preparing each band by itself keeps the list of what is in view short. */
static kwr_status draw(const demo *game) {
    static uint16_t band[DEMO_BAND_ROWS][DEMO_WIDTH];
    for (int32_t top = 0; top < DEMO_HEIGHT; top += DEMO_BAND_ROWS) {
        kwr_target target = {
            band, sizeof band[0], KWR_RGB565, {0, top, DEMO_WIDTH, DEMO_BAND_ROWS}};
        TRY(kwr_render(game->engine, &target));
        show_band(band[0], top);
    }
    return KWR_OK;
}

static kwr_status play(demo *game, uint32_t frames) {
    TRY(set_up(game));
    for (uint32_t frame = 0; frame < frames; frame++) {
        TRY(move_birds(game, (int32_t)(frame % 400)));
        TRY(kwr_step(game->engine));
        TRY(draw(game));
    }
    return KWR_OK;
}

const char *run_demo(uint32_t frames) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.allocator = pool_resize;
    desc.cache_bytes = 0;
    demo game = {0};
    if (kwr_engine_create(&desc, &game.engine) != KWR_OK) return "no room for the engine";
    return play(&game, frames) == KWR_OK ? NULL : kwr_error_message(game.engine);
}

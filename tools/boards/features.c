/* A program for each row of the table in docs/boards.md. The linker is told which of these games is
 * `feature`, and drops the others. From `text` on, each adds one thing to `map`. */
#include "examples/bare-metal/loop.h"

extern const kwr_exported_map birds_map;
extern const kwr_exported_atlas hero_atlas;
extern const kwr_exported_sound coin_sound;
extern const game feature;

#define FEATURE(name, ...) \
    extern const game feature_##name; \
    const game feature_##name = {__VA_ARGS__}

enum { SPRITES = 24, BODIES = 8 };

static kwr_scene scene;
static kwr_camera camera;
static kwr_camera_desc view = KWR_CAMERA_DESC;
static kwr_layer birds, ground;
static kwr_tileset hero;

static kwr_point place_of(int i) {
    return (kwr_point){KWR_PIXELS(20 + i * 67 % 320), KWR_PIXELS(10 + i * 41 % 130)};
}

static kwr_status scroll(kwr_engine *engine, uint8_t buttons) {
    (void)buttons;
    view.scroll.x += KWR_ONE;
    return kwr_camera_set(engine, camera, &view);
}

static kwr_status add_scene(kwr_engine *engine) {
    view.viewport = (kwr_rect){0, 0, BOARD_WIDTH, BOARD_HEIGHT};
    view.background = 0xff304060;
    TRY(kwr_scene_create(engine, NULL, &scene));
    return kwr_camera_create(engine, scene, &view, &camera);
}
FEATURE(empty, add_scene, scroll, NULL);

static kwr_status add_sprites(kwr_engine *engine) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    TRY(kwr_atlas_import(engine, &hero_atlas, &hero));
    sprite.tileset = hero;
    for (int i = 0; i < SPRITES; i++) {
        kwr_sprite made;
        sprite.position = place_of(i);
        TRY(kwr_sprite_create(engine, birds, &sprite, &made));
        TRY(kwr_sprite_play(engine, made, "run", 0));
    }
    return KWR_OK;
}

static kwr_status add_sprites_alone(kwr_engine *engine) {
    TRY(add_scene(engine));
    TRY(kwr_batch_layer_create(engine, scene, NULL, &birds));
    return add_sprites(engine);
}
FEATURE(sprites, add_sprites_alone, scroll, NULL);

static kwr_status add_map(kwr_engine *engine) {
    kwr_map map;
    TRY(add_scene(engine));
    TRY(kwr_map_import(engine, &birds_map, &map));
    TRY(kwr_scene_add_map(engine, scene, map, NULL));
    TRY(kwr_scene_find_layer(engine, scene, "birds", &birds));
    TRY(kwr_scene_find_layer(engine, scene, "ground", &ground));
    return add_sprites(engine);
}
FEATURE(map, add_map, scroll, NULL);

static kwr_status add_map_and_layer(kwr_engine *engine, kwr_layer *layer) {
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = INT32_MAX;
    TRY(add_map(engine));
    TRY(kwr_batch_layer_create(engine, scene, NULL, layer));
    return kwr_layer_set(engine, *layer, &look);
}

static kwr_status add_text(kwr_engine *engine) {
    kwr_text_desc text = KWR_TEXT_DESC;
    text.position = place_of(1);
    kwr_layer layer;
    TRY(add_map_and_layer(engine, &layer));
    return kwr_batch_text(engine, layer, "Forty letters: café, Привет and ΑΒΓ too.", &text);
}
FEATURE(text, add_text, scroll, NULL);

static kwr_status add_shapes(kwr_engine *engine) {
    const kwr_point corners[] = {place_of(1), place_of(2), place_of(4)};
    kwr_shape_desc shape = KWR_SHAPE_DESC;
    kwr_layer layer;
    TRY(add_map_and_layer(engine, &layer));
    TRY(kwr_batch_circle(engine, layer, place_of(3), KWR_PIXELS(12), &shape));
    return kwr_batch_polygon(engine, layer, corners, 3, &shape);
}
FEATURE(shapes, add_shapes, scroll, NULL);

static kwr_status add_sound(kwr_engine *engine) {
    kwr_sound sound;
    const kwr_voice_desc looping = KWR_MUSIC_DESC;
    TRY(add_map(engine));
    TRY(kwr_sound_import(engine, &coin_sound, &sound));
    TRY(kwr_sound_play(engine, sound, &looping, NULL));
    return kwr_tone_play(engine, &(kwr_tone_desc)KWR_TONE_DESC, &looping, NULL);
}
FEATURE(sound, add_sound, scroll, play_sound);

/* Boxes and circles land on the ground and on a fixed body, which takes the deepest calls. */
static kwr_status add_bodies(kwr_engine *engine) {
    kwr_physics world;
    kwr_physics_desc physics = KWR_PHYSICS_DESC;
    TRY(add_map(engine));
    physics.gravity = KWR_FIXED(3000);
    physics.layer = ground;
    TRY(kwr_physics_create(engine, scene, &physics, &world));

    for (int i = 0; i < BODIES; i++) {
        kwr_body_desc body = KWR_BODY_DESC;
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        sprite.tileset = hero;
        TRY(kwr_sprite_create(engine, birds, &sprite, &body.sprite));
        body.position = (kwr_point){KWR_PIXELS(40 + 19 * i), KWR_PIXELS(i ? 90 : 150)};
        body.velocity.x = i ? KWR_FIXED(-200) : 0;
        body.max_velocity = (kwr_vec){KWR_FIXED(300), KWR_FIXED(900)};
        body.collides = i ? KWR_COLLIDES_ACTIVE : KWR_COLLIDES_FIXED;
        body.round = i % 2;
        body.corner_slip = KWR_FIXED(4);
        body.stick = true;
        TRY(kwr_body_create(engine, world, &body, &(kwr_body){0}));
    }
    return KWR_OK;
}
FEATURE(bodies, add_bodies, scroll, NULL);

static kwr_pathfinder finder;

static kwr_status add_paths(kwr_engine *engine) {
    kwr_surface_desc surface = KWR_SURFACE_DESC;
    kwr_pathfinder_desc desc = KWR_PATHFINDER_DESC;
    TRY(add_map(engine));
    surface.layer = ground;
    desc.surfaces = &surface;
    desc.surface_count = 1;
    desc.area = (kwr_rect){0, 0, 24, 15};
    return kwr_pathfinder_create(engine, scene, &desc, &finder);
}

static kwr_status find_path(kwr_engine *engine) {
    kwr_path_desc path = KWR_PATH_DESC;
    kwr_path_result result;
    path.goal = (kwr_place){20 + (int32_t)kwr_step_count(engine) % 2, 5};
    TRY(kwr_pathfinder_find(engine, finder, &path, NULL, 0, &result));
    return result.outcome == KWR_PATH_FOUND ? KWR_OK : KWR_ERR_MISSING;
}
FEATURE(paths, add_paths, scroll, find_path);

static kwr_status add_members(kwr_engine *engine) {
    kwr_layer layer;
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    TRY(add_map(engine));
    desc.tileset = hero;
    TRY(kwr_sprite_layer_create(engine, scene, &desc, &layer));

    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = INT32_MAX;
    TRY(kwr_layer_set(engine, layer, &look));
    for (int i = 0; i < SPRITES; i++) {
        kwr_member_desc member = KWR_MEMBER_DESC;
        member.x.base = place_of(i).x;
        member.y.base = place_of(i + 1).y;
        member.y.amplitude = KWR_PIXELS(60);
        member.y.duration = KWR_SECONDS(1);
        TRY(kwr_members_add(engine, layer, &member, 1));
    }
    return KWR_OK;
}
FEATURE(members, add_members, scroll, NULL);

static kwr_status add_filter(kwr_engine *engine) {
    kwr_filter_desc filter = KWR_FILTER_DESC;
    TRY(add_map(engine));
    TRY(kwr_filter_add_preset(engine, &filter, KWR_PRESET_SEPIA, KWR_ONE));
    return kwr_filter_create(engine, camera.id, &filter, &(kwr_filter){0});
}
FEATURE(filter, add_filter, scroll, NULL);

static kwr_status add_floor(kwr_engine *engine) {
    kwr_floor_desc floor = KWR_FLOOR_DESC;
    floor.width = BOARD_WIDTH;
    floor.height = BOARD_HEIGHT;
    floor.horizon = BOARD_HEIGHT / 2;
    floor.position = (kwr_point){KWR_PIXELS(60), KWR_PIXELS(220)};
    floor.angle = KWR_DEGREES(90);
    TRY(add_map(engine));
    return kwr_lines_set_floor(engine, ground, &floor);
}
FEATURE(floor, add_floor, scroll, NULL);

static kwr_status add_lights(kwr_engine *engine) {
    kwr_layer layer;
    kwr_light_layer_desc night = KWR_LIGHT_LAYER_DESC;
    night.ambient = 0x304060;
    TRY(add_map(engine));
    TRY(kwr_light_layer_create(engine, scene, &night, &layer));

    for (int i = 1; i <= 2; i++) {
        kwr_light_desc light = KWR_LIGHT_DESC;
        light.position = place_of(i);
        light.radius = KWR_FIXED(60);
        TRY(kwr_light_create(engine, layer, &light, &(kwr_light){0}));
    }
    return KWR_OK;
}
FEATURE(lights, add_lights, scroll, NULL);

static kwr_status add_canvas(kwr_engine *engine) {
    kwr_image canvas;
    kwr_layer layer;
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = INT32_MAX;
    TRY(add_map(engine));
    TRY(kwr_canvas_create(engine, 32, 32, &canvas));
    TRY(kwr_canvas_clear(engine, canvas, 0xff802020));
    TRY(kwr_canvas_draw(engine, canvas, birds));
    TRY(kwr_image_layer_create(engine, scene, canvas, &layer));
    return kwr_layer_set(engine, layer, &look);
}
FEATURE(canvas, add_canvas, scroll, NULL);

int main(void) { return run_game(&feature); }

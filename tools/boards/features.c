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

/* No row: sprites of every sort at the edges of bands, where a small build has ways of its own. */
static kwr_fixed one_of(kwr_engine *engine, kwr_fixed usual, kwr_fixed low, kwr_fixed high) {
    kwr_random *random = kwr_engine_random(engine);
    if (kwr_random_below(random, 5)) return usual;
    return low + (kwr_fixed)kwr_random_below(random, (uint32_t)(high - low + 1));
}

static kwr_tileset varied;

static kwr_status add_variety(kwr_engine *engine) {
    static const kwr_color colors[] = {0, 0xffe04020, 0xff2060e0, 0x8020c040};
    static uint8_t pixels[12][12];
    for (int i = 0; i < 12 * 12; i++) pixels[i / 12][i % 12] = (uint8_t)((i / 3 + i / 24 + 1) % 4);
    kwr_image_desc image = KWR_IMAGE_DESC;
    image.format = KWR_IMAGE_INDEXED, image.width = image.height = 12, image.pixels = pixels;
    image.colors = colors, image.color_count = 4;

    kwr_tile_desc tiles[3] = {KWR_TILE_DESC, KWR_TILE_DESC, KWR_TILE_DESC};
    tiles[0].source = (kwr_rect){0, 0, 12, 5}, tiles[0].offset_x = -3, tiles[0].offset_y = -3;
    tiles[1].source = (kwr_rect){1, 2, 9, 7}, tiles[1].turned = true, tiles[1].id = 1;
    tiles[2].source = (kwr_rect){0, 3, 12, 9}, tiles[2].id = 2;
    tiles[2].offset_x = tiles[2].offset_y = 3;
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    tileset.tiles = tiles, tileset.tile_count = 3;

    TRY(add_map(engine));
    TRY(kwr_image_create(engine, &image, &tileset.image));
    return kwr_tileset_create(engine, &tileset, &varied);
}

static kwr_status vary(kwr_engine *engine, uint8_t buttons) {
    kwr_random *random = kwr_engine_random(engine);
    TRY(kwr_batch_clear(engine, birds));
    TRY(kwr_batch_clear(engine, ground));
    for (int i = 0; i < 60; i++) {
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        sprite.tileset = varied;
        sprite.tile = kwr_random_below(random, 3);
        sprite.position.x = kwr_random_below(random, 400 * KWR_ONE);
        sprite.position.y = kwr_random_below(random, 240 * KWR_ONE);
        sprite.origin.x = one_of(engine, i % 2 * KWR_ONE, -KWR_ONE, 2 * KWR_ONE);
        sprite.origin.y = one_of(engine, i % 3 * KWR_ONE / 2, -KWR_ONE, 2 * KWR_ONE);
        sprite.scale.y = one_of(engine, KWR_ONE, -2 * KWR_ONE, 2 * KWR_ONE);
        sprite.rotation = one_of(engine, 0, 0, KWR_TURN);
        sprite.alpha = (uint8_t)one_of(engine, 255, 0, 255);
        sprite.flip_x = kwr_random_below(random, 2);
        sprite.flip_y = kwr_random_below(random, 2);
        sprite.flip_diagonal = one_of(engine, 0, 1, 1);
        TRY(kwr_batch_add(engine, i % 5 ? birds : ground, &sprite, 1));
    }

    view.zoom = one_of(engine, KWR_ONE, KWR_ONE, 2 * KWR_ONE) & -(KWR_ONE / 4);
    return scroll(engine, buttons);
}
FEATURE(variety, add_variety, vary, NULL);

int main(void) { return run_game(&feature); }

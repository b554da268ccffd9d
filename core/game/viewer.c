/* The map viewer: the first kind of game. */
#include "base/engine.h"

#include <kawara/camera.h>
#include <kawara/game.h>
#include <kawara/map.h>

typedef struct viewer {
    kwr_map map;
    kwr_camera camera;
} viewer;

enum { PIXELS_A_STEP = 4, HURRY = 4 };

static const kwr_fixed zooms[] = {KWR_ONE / 16, KWR_ONE / 8,     KWR_ONE / 4, KWR_ONE / 2,
                                  KWR_ONE,      KWR_ONE * 3 / 2, KWR_ONE * 2, KWR_ONE * 3,
                                  KWR_ONE * 4,  KWR_ONE * 6,     KWR_ONE * 8, KWR_ONE * 16};

static void describe(kwr_manifest *manifest) {
    manifest->width = 480;
    manifest->height = 270;
    manifest->state_bytes = 2 << 20;
    manifest->save_bytes = 0;
    manifest->engine_bytes = 0;
}

static kwr_status load(kwr_game *game) {
    kwr_engine *engine = kwr_game_engine(game);
    viewer *self = kwr_game_data(game);
    const kwr_map_data *map = NULL;
    kwr_scene scene;
    KWR_TRY(kwr_map_load(engine, kwr_game_path(game), &self->map));
    KWR_TRY(kwr_scene_create(engine, NULL, &scene));
    KWR_TRY(kwr_scene_add_map(engine, scene, self->map, NULL));
    KWR_TRY(kwr_map_get(engine, self->map, &map));
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport.width = kwr_game_manifest(game)->width;
    camera.viewport.height = kwr_game_manifest(game)->height;
    camera.scroll = (kwr_point){map->bounds.x, map->bounds.y};
    return kwr_camera_create(engine, scene, &camera, &self->camera);
}

static bool pressed(const kwr_game *game, uint32_t buttons, kwr_key key) {
    return kwr_game_button(game, 0, buttons, KWR_PRESSED) || kwr_game_key(game, key, KWR_PRESSED);
}

static kwr_fixed zoom_by(kwr_fixed zoom, int32_t notches) {
    int32_t last = (int32_t)KWR_COUNT(zooms) - 1, at = 0;
    while (at < last && zooms[at] < zoom) at++;
    return zooms[kwr_clamp(at + notches, 0, last)];
}

static kwr_status zoom(kwr_game *game, const kwr_camera_desc *camera) {
    const kwr_pointer *pointer = kwr_game_pointer(game);
    int32_t notches = pointer->wheel + pressed(game, KWR_BUTTON_R | KWR_BUTTON_A, KWR_KEY_EQUALS) -
                      pressed(game, KWR_BUTTON_L | KWR_BUTTON_Y, KWR_KEY_MINUS);
    if (notches == 0) return KWR_OK;
    kwr_point about = {KWR_PIXELS(pointer->wheel ? pointer->x : camera->viewport.width / 2),
                       KWR_PIXELS(pointer->wheel ? pointer->y : camera->viewport.height / 2)};
    return kwr_camera_zoom_at(kwr_game_engine(game), ((viewer *)kwr_game_data(game))->camera,
                              zoom_by(camera->zoom, notches), about);
}

/* In screen pixels. */
static kwr_point movement(const kwr_game *game) {
    const kwr_pointer *pointer = kwr_game_pointer(game);
    kwr_vec direction = kwr_game_direction(game, 0);
    bool hurry = kwr_game_button(game, 0, KWR_BUTTON_B, KWR_HELD) ||
                 kwr_game_key(game, KWR_KEY_LEFT_SHIFT, KWR_HELD);
    int64_t speed = hurry ? PIXELS_A_STEP * HURRY : PIXELS_A_STEP;
    kwr_point moved = {direction.x * speed, direction.y * speed};
    if (pointer->buttons && !kwr_game_pointer_button(game, pointer->buttons, KWR_PRESSED)) {
        moved.x -= KWR_PIXELS(pointer->dx);
        moved.y -= KWR_PIXELS(pointer->dy);
    }
    return moved;
}

/* A camera's bounds would centre a small map, and this opens on the top left. So a map that is
 * larger than the view fills it, and a smaller one may lie anywhere within it. */
static kwr_coord keep_in_view(kwr_coord scroll, int32_t screen, kwr_fixed scale, kwr_coord start,
                              kwr_coord length) {
    kwr_coord view = KWR_PIXELS(screen) * KWR_ONE / scale, inset = (KWR_PIXELS(screen) - view) / 2;
    kwr_coord first = start - inset, last = start + length - view - inset;
    return kwr_clamp64(scroll, kwr_min64(first, last), kwr_max64(first, last));
}

static kwr_status update(kwr_game *game) {
    kwr_engine *engine = kwr_game_engine(game);
    const viewer *self = kwr_game_data(game);
    const kwr_map_data *map = NULL;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    KWR_TRY(kwr_map_get(engine, self->map, &map));
    KWR_TRY(kwr_camera_get(engine, self->camera, &camera));
    KWR_TRY(zoom(game, &camera));
    KWR_TRY(kwr_camera_get(engine, self->camera, &camera));

    kwr_point moved = movement(game);
    const kwr_box *all = &map->picture;
    camera.scroll.x = keep_in_view(camera.scroll.x + moved.x * KWR_ONE / camera.zoom,
                                   camera.viewport.width, camera.zoom, all->x, all->width);
    camera.scroll.y = keep_in_view(camera.scroll.y + moved.y * KWR_ONE / camera.zoom,
                                   camera.viewport.height, camera.zoom, all->y, all->height);
    if (pressed(game, KWR_BUTTON_START, KWR_KEY_HOME)) {
        camera.zoom = KWR_ONE;
        camera.scroll = (kwr_point){map->bounds.x, map->bounds.y};
    }
    if (pressed(game, KWR_BUTTON_X, KWR_KEY_LETTER('b')))
        camera.background = camera.background ? 0 : map->background;
    return kwr_camera_set(engine, self->camera, &camera);
}

const kwr_game_kind *kwr_viewer_kind(void) {
    static const kwr_game_kind kind = {.size = sizeof kind,
                                       .data_size = sizeof(viewer),
                                       .describe = describe,
                                       .load = load,
                                       .update = update,
                                       .check = load};
    return &kind;
}

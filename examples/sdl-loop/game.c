#include "game.h"

#include <stdio.h>

enum { HERO = 1, MOST_COINS = 256 };

static kwr_status add_hero(game *self, kwr_map map, kwr_physics world) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    const kwr_map_object *start = NULL;
    uint32_t count = 0;
    query.name = "start";
    TRY(kwr_map_find_objects(self->engine, map, &query, &start, 1, &count));
    if (count) self->start = (kwr_point){start->bounds.x, start->bounds.y};

    kwr_layer actors;
    kwr_sprite_desc look = KWR_SPRITE_DESC;
    kwr_body_desc body = KWR_BODY_DESC;
    look.origin = (kwr_vec){KWR_FIXED(0.5), KWR_ONE}; /* It stands on the body's feet. */
    TRY(kwr_atlas_load(self->engine, "hero.json", &look.tileset));
    TRY(kwr_scene_find_layer(self->engine, self->scene, "actors", &actors));
    TRY(kwr_sprite_create(self->engine, actors, &look, &body.sprite));

    body.type = HERO;
    body.position = self->start;
    body.extent = (kwr_vec){KWR_FIXED(10), KWR_FIXED(14)};
    body.max_velocity = (kwr_vec){KWR_FIXED(110), KWR_FIXED(320)};
    body.friction.x = KWR_FIXED(700);
    body.grip = body.stick = true;
    return kwr_body_create(self->engine, world, &body, &self->hero);
}

/* Each of the map's coins has a sprite already. A body makes it notice the hero. */
static kwr_status add_coins(game *self, kwr_map map, kwr_physics world) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    const kwr_map_object *coins[MOST_COINS];
    uint32_t count = 0;
    query.class_name = "coin";
    TRY(kwr_map_find_objects(self->engine, map, &query, coins, MOST_COINS, &count));

    for (uint32_t i = 0; i < count && i < MOST_COINS; i++) {
        kwr_body coin;
        kwr_body_desc body = KWR_BODY_DESC;
        body.position = (kwr_point){coins[i]->bounds.x, coins[i]->bounds.y};
        body.gravity_factor = 0;
        body.check_against = HERO;
        TRY(kwr_scene_sprite_of(self->engine, self->scene, coins[i], &body.sprite));
        TRY(kwr_body_create(self->engine, world, &body, &coin));

        kwr_tween_desc bob = KWR_TWEEN_DESC;
        bob.to = body.position.y - KWR_PIXELS(3);
        bob.ease = KWR_EASE_SINE_IN_OUT;
        bob.yoyo = true;
        bob.count = 0; /* For ever, or until the coin is gone. */
        TRY(kwr_tween_body(self->engine, self->scene, coin, "position.y", &bob, NULL));
    }
    return KWR_OK;
}

static kwr_status add_camera(game *self, kwr_map map) {
    const kwr_map_data *level = NULL;
    TRY(kwr_map_get(self->engine, map, &level));
    self->bottom = level->bounds.y + level->bounds.height;

    kwr_camera camera;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, WIDTH, HEIGHT};
    view.bounds = level->bounds;
    view.background = level->background;
    TRY(kwr_camera_create(self->engine, self->scene, &view, &camera));

    kwr_follow_desc follow = KWR_FOLLOW_DESC;
    follow.target = self->hero.id;
    return kwr_camera_follow(self->engine, camera, &follow);
}

/* It is filled anew for each frame, so states need not hold what is in it. */
static kwr_status add_hud(game *self) {
    kwr_batch_layer_desc batch = KWR_BATCH_LAYER_DESC;
    batch.transient = true;
    TRY(kwr_batch_layer_create(self->engine, self->scene, &batch, &self->hud));

    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = 1000;
    look.screen_space = true;
    return kwr_layer_set(self->engine, self->hud, &look);
}

/* Objects hold no callbacks, which is why all of them can be saved. Their events come here. */
static void on_event(void *user, kwr_engine *engine, const kwr_event *event) {
    game *self = user;
    if (event->type != KWR_EVENT_BODY_TOUCH) return;

    self->progress.coins++;
    kwr_sound_play(engine, self->coin_sound, NULL, NULL);
    kwr_remove(engine, event->subject);
}

kwr_status game_load(game *self, const char *folder) {
    kwr_engine *engine = self->engine;
    kwr_map map;
    TRY(kwr_files_set_root(engine, folder));
    TRY(kwr_sound_load(engine, "jump.wav", &self->jump_sound));
    TRY(kwr_sound_load(engine, "coin.wav", &self->coin_sound));
    TRY(kwr_map_load(engine, "level.tmx", &map));
    TRY(kwr_scene_create(engine, NULL, &self->scene));
    TRY(kwr_scene_add_map(engine, self->scene, map, NULL));

    kwr_physics world;
    kwr_physics_desc physics = KWR_PHYSICS_DESC;
    physics.gravity = KWR_FIXED(800);
    TRY(kwr_scene_find_layer(engine, self->scene, "ground", &physics.layer));
    TRY(kwr_physics_create(engine, self->scene, &physics, &world));

    TRY(add_hero(self, map, world));
    TRY(add_coins(self, map, world));
    TRY(add_camera(self, map));
    kwr_listen(engine, on_event, self);
    return add_hud(self);
}

static kwr_status pose(game *self, const kwr_body_desc *hero, int direction) {
    kwr_sprite_desc look = KWR_SPRITE_DESC;
    TRY(kwr_sprite_get(self->engine, hero->sprite, &look));
    if (direction) look.flip_x = direction < 0;
    TRY(kwr_sprite_set(self->engine, hero->sprite, &look));

    const char *on_ground = direction ? "run" : "idle";
    return kwr_sprite_play(self->engine, hero->sprite, hero->standing ? on_ground : "jump", 0);
}

kwr_status game_step(game *self, controls held) {
    /* To change an object, get its descriptor, change that, and set it. */
    kwr_body_desc hero = KWR_BODY_DESC;
    TRY(kwr_body_get(self->engine, self->hero, &hero));

    const int direction = held.right - held.left;
    hero.acceleration.x = direction * KWR_FIXED(900);
    if (held.jump && !self->progress.was_jumping && hero.standing) {
        hero.velocity.y = KWR_FIXED(-300);
        TRY(kwr_sound_play(self->engine, self->jump_sound, NULL, NULL));
    }
    self->progress.was_jumping = held.jump;
    if (hero.position.y > self->bottom) hero.position = self->start;

    TRY(kwr_body_set(self->engine, self->hero, &hero));
    TRY(pose(self, &hero, direction));
    return kwr_step(self->engine);
}

kwr_status game_write_hud(game *self, const char *notice) {
    char words[1000];
    (void)snprintf(words, sizeof words, "Coins %u\n%s", (unsigned)self->progress.coins, notice);

    kwr_text_desc text = KWR_TEXT_DESC;
    text.position = (kwr_point){KWR_PIXELS(6), KWR_PIXELS(4)};
    text.width = KWR_FIXED(WIDTH - 12);
    text.shadow = 0xff16255c;
    TRY(kwr_batch_clear(self->engine, self->hud));
    return kwr_batch_text(self->engine, self->hud, words, &text);
}

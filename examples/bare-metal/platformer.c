/* The game that `kawara new` writes, in C for a board: a map, bodies, text and sound. Its files are
 * those of roms/starter, through `kawara export-c`. */
#include "loop.h"

#include <string.h>

extern const kwr_exported_map level_map;
extern const kwr_exported_atlas hero_atlas;
extern const kwr_exported_sound coin_sound;

enum { HERO_TYPE = 1, MOST_COINS = 32, GRACE_STEPS = 6 };

static kwr_physics world;
static kwr_body hero;
static kwr_sprite hero_sprite;
static kwr_layer screen;
static kwr_sound chime;
static kwr_point start;
static kwr_coord bottom;
static uint32_t coin_count, coins, coins_shown = UINT32_MAX, falls;
static uint32_t grace; /* Steps in which a jump still counts, just past a ledge. */
static uint8_t buttons_before;

static kwr_status add_hero(kwr_engine *engine, kwr_scene scene, kwr_map map) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.name = "start";
    const kwr_map_object *place = NULL;
    uint32_t found = 0;
    TRY(kwr_map_find_objects(engine, map, &query, &place, 1, &found));
    if (found) start = place->position;

    kwr_layer actors;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.origin = (kwr_vec){KWR_ONE / 2, KWR_ONE};
    TRY(kwr_atlas_import(engine, &hero_atlas, &sprite.tileset));
    TRY(kwr_scene_find_layer(engine, scene, "actors", &actors));
    TRY(kwr_sprite_create(engine, actors, &sprite, &hero_sprite));

    kwr_body_desc body = KWR_BODY_DESC;
    body.position = start;
    body.extent = (kwr_vec){KWR_FIXED(10), KWR_FIXED(14)};
    body.friction.x = KWR_FIXED(700);
    body.max_velocity = (kwr_vec){KWR_FIXED(110), KWR_FIXED(320)};
    body.grip = body.stick = true;
    body.type = HERO_TYPE;
    body.sprite = hero_sprite;
    return kwr_body_create(engine, world, &body, &hero);
}

/* Tiled gives each its box and its picture. */
static kwr_status add_coins(kwr_engine *engine, kwr_scene scene, kwr_map map) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.class_name = "coin";
    const kwr_map_object *objects[MOST_COINS];
    TRY(kwr_map_find_objects(engine, map, &query, objects, MOST_COINS, &coin_count));
    if (coin_count > MOST_COINS) coin_count = MOST_COINS;

    for (uint32_t i = 0; i < coin_count; i++) {
        kwr_box box = objects[i]->bounds;
        kwr_body_desc body = KWR_BODY_DESC;
        body.position = (kwr_point){box.x, box.y};
        body.extent = (kwr_vec){(kwr_fixed)box.width, (kwr_fixed)box.height};
        body.gravity_factor = 0;
        body.check_against = HERO_TYPE;
        TRY(kwr_scene_sprite_of(engine, scene, objects[i], &body.sprite));
        TRY(kwr_body_create(engine, world, &body, &(kwr_body){0}));
    }
    return KWR_OK;
}

static kwr_status add_camera(kwr_engine *engine, kwr_scene scene, const kwr_map_data *level) {
    kwr_camera camera;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, BOARD_WIDTH, BOARD_HEIGHT};
    view.bounds = level->bounds;
    view.background = level->background;
    TRY(kwr_camera_create(engine, scene, &view, &camera));

    kwr_follow_desc follow = KWR_FOLLOW_DESC;
    follow.target = hero.id;
    follow.dead_zone = (kwr_vec){KWR_FIXED(24), KWR_FIXED(24)};
    TRY(kwr_camera_follow(engine, camera, &follow));

    kwr_layer_desc look = KWR_LAYER_DESC;
    look.screen_space = true;
    look.z = INT32_MAX;
    TRY(kwr_batch_layer_create(engine, scene, NULL, &screen));
    return kwr_layer_set(engine, screen, &look);
}

static void hear(void *user, kwr_engine *engine, const kwr_event *event) {
    (void)user;
    if (event->type != KWR_EVENT_BODY_TOUCH) return;
    coins++;
    kwr_sound_play(engine, chime, NULL, NULL); /* With no room for a voice, the game goes on. */
    kwr_remove(engine, event->subject);
}

static kwr_status set_up(kwr_engine *engine) {
    kwr_map map;
    kwr_scene scene;
    const kwr_map_data *level = NULL;
    TRY(kwr_map_import(engine, &level_map, &map));
    TRY(kwr_map_get(engine, map, &level));
    TRY(kwr_scene_create(engine, NULL, &scene));
    TRY(kwr_scene_add_map(engine, scene, map, NULL));
    bottom = level->bounds.y + level->bounds.height;

    kwr_physics_desc physics = KWR_PHYSICS_DESC;
    physics.gravity = KWR_FIXED(800);
    TRY(kwr_scene_find_layer(engine, scene, "ground", &physics.layer));
    TRY(kwr_physics_create(engine, scene, &physics, &world));
    TRY(add_hero(engine, scene, map));
    TRY(add_coins(engine, scene, map));
    TRY(add_camera(engine, scene, level));

    kwr_listen(engine, hear, NULL);
    return kwr_sound_import(engine, &coin_sound, &chime);
}

static void jump(kwr_engine *engine, kwr_body_desc *body) {
    body->velocity.y = KWR_FIXED(-300);
    grace = 0;

    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.frequency = KWR_FIXED(220);
    tone.end_frequency = KWR_FIXED(520);
    tone.duration = tone.release = KWR_MILLISECONDS(120);
    kwr_tone_play(engine, &tone, NULL, NULL);
}

static kwr_status animate(kwr_engine *engine, bool standing, int direction) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    TRY(kwr_sprite_get(engine, hero_sprite, &sprite));
    if (direction) sprite.flip_x = direction < 0;
    TRY(kwr_sprite_set(engine, hero_sprite, &sprite));
    return kwr_sprite_play(engine, hero_sprite, !standing ? "jump" : direction ? "run" : "idle", 0);
}

/* Text stays on its layer, so it is set again only when it changes. */
static kwr_status show_score(kwr_engine *engine) {
    if (coins == coins_shown) return KWR_OK;
    coins_shown = coins;
    char number[NUMBER_SIZE], score[sizeof "Coins " + NUMBER_SIZE] = "Coins ";
    const char *digits = text_of_number(coins, number);
    memcpy(score + strlen(score), digits, strlen(digits) + 1);

    kwr_text_desc text = KWR_TEXT_DESC;
    text.shadow = 0xff16255c;
    text.position = (kwr_point){KWR_PIXELS(6), KWR_PIXELS(4)};
    TRY(kwr_batch_clear(engine, screen));
    TRY(kwr_batch_text(engine, screen, score, &text));
    if (coins < coin_count) return KWR_OK;

    text.position.x = KWR_PIXELS(BOARD_WIDTH - 6);
    text.origin.x = KWR_ONE;
    return kwr_batch_text(engine, screen, "You have them all!", &text);
}

static kwr_status update(kwr_engine *engine, uint8_t buttons) {
    const int direction = !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
    const int pressed = buttons & ~buttons_before, released = buttons_before & ~buttons;
    buttons_before = buttons;

    kwr_body_desc body = KWR_BODY_DESC;
    TRY(kwr_body_get(engine, hero, &body));
    body.acceleration.x = direction * KWR_FIXED(900);
    grace = body.standing ? GRACE_STEPS : grace ? grace - 1 : 0;
    if (pressed & BUTTON_JUMP && grace) jump(engine, &body);
    if (released & BUTTON_JUMP && body.velocity.y < 0) body.velocity.y /= 2;
    if (body.position.y > bottom) {
        body.position = start;
        body.velocity.y = 0;
        falls++;
    }

    TRY(kwr_body_set(engine, hero, &body));
    TRY(animate(engine, body.standing, direction));
    return show_score(engine);
}

int main(void) {
    int code = run_game(&(game){set_up, update, play_sound});
    print_number("coins ", coins);
    print_number("falls ", falls);
    return code;
}

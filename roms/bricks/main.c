/* Bricks: a game in C. Linked with a host, it is a program or a libretro core, with save states,
 * rewind and replays. All that changes is in `bricks` or behind a handle, so it has no save code.
 */
#include "art.h"

#include <stdio.h>

#define TRY(call) \
    do { \
        kwr_status tried = (call); \
        if (tried != KWR_OK) return tried; \
    } while (0)

enum { WIDTH = 320, HEIGHT = 240, COLUMNS = WIDTH / BRICK_WIDTH, ROWS = HEIGHT / BRICK_HEIGHT };
enum { CEILING_ROW = 2, FIRST_ROW = 6, BAT_Y = 220, BAT_WIDTH = 40, BAT_SPEED = 5, LIVES = 3 };

/* Fixed-width fields with no gaps, so that a state loads on any of our CPUs. */
typedef struct bricks {
    kwr_tileset tiles;
    kwr_layer wall;
    kwr_camera camera;
    kwr_vec ball, velocity; /* The ball rests on the bat while it has no velocity. */
    kwr_fixed bat;
    int32_t level, lives, left;
    uint32_t score, best;
} bricks;

static void describe(kwr_manifest *manifest) {
    manifest->id = "kawara-bricks";
    manifest->title = "Bricks";
    manifest->width = WIDTH;
    manifest->height = HEIGHT;
    manifest->state_bytes = 32 << 10;
    manifest->save_bytes = 64;
}

static kwr_status beep(kwr_engine *engine, int32_t from_hertz, int32_t to_hertz,
                       int32_t milliseconds) {
    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.frequency = from_hertz * KWR_ONE;
    tone.end_frequency = to_hertz * KWR_ONE;
    tone.duration = KWR_MILLISECONDS(milliseconds);
    return kwr_tone_play(engine, &tone, NULL, NULL);
}

/* A random pattern, mirrored, with a colour for each row. */
static kwr_status build_level(kwr_engine *engine, bricks *self) {
    TRY(kwr_tiles_fill(engine, self->wall, &(kwr_rect){0, CEILING_ROW, COLUMNS, ROWS}, CELL_STONE));
    TRY(kwr_tiles_fill(engine, self->wall, &(kwr_rect){1, CEILING_ROW + 1, COLUMNS - 2, ROWS}, 0));
    self->left = 0;
    self->velocity = (kwr_vec){0, 0};
    for (int32_t row = 0; row < BRICK_COLORS; row++)
        for (int32_t column = 2; column < COLUMNS / 2; column++) {
            if (row > 0 && kwr_random_below(kwr_engine_random(engine), 5) == 0) continue;
            kwr_cell brick = CELL_BRICK + (kwr_cell)row;
            TRY(kwr_tiles_put(engine, self->wall, (kwr_place){column, FIRST_ROW + row}, brick));
            TRY(kwr_tiles_put(engine, self->wall,
                              (kwr_place){COLUMNS - 1 - column, FIRST_ROW + row}, brick));
            self->left += 2;
        }
    return KWR_OK;
}

static kwr_status begin(kwr_engine *engine, bricks *self) {
    self->level = 1;
    self->lives = LIVES;
    self->score = 0;
    return build_level(engine, self);
}

static kwr_status load(kwr_game *game) {
    kwr_engine *engine = kwr_game_engine(game);
    bricks *self = kwr_game_data(game);
    size_t size = 0;
    const uint8_t *saved = kwr_game_read_save(game, &size);
    for (size_t i = 0; i < size && i < 4; i++) self->best |= (uint32_t)saved[i] << 8 * i;

    kwr_scene scene;
    kwr_camera_desc view = KWR_CAMERA_DESC;
    kwr_tile_layer_desc wall = KWR_TILE_LAYER_DESC;
    view.viewport = (kwr_rect){0, 0, WIDTH, HEIGHT};
    view.background = 0xff1a1c2c;
    TRY(make_tiles(engine, &self->tiles));
    wall.tileset = self->tiles;
    wall.columns = COLUMNS;
    wall.rows = ROWS;
    wall.dynamic = true;
    TRY(kwr_scene_create(engine, NULL, &scene));
    TRY(kwr_camera_create(engine, scene, &view, &self->camera));
    TRY(kwr_tile_layer_create(engine, scene, &wall, &self->wall));
    self->bat = WIDTH / 2 * KWR_ONE;
    self->ball = (kwr_vec){self->bat, (BAT_Y - BALL_SIZE / 2) * KWR_ONE};
    return begin(engine, self);
}

static void move_bat(const kwr_game *game, bricks *self) {
    const kwr_pointer *pointer = kwr_game_pointer(game);
    const kwr_fixed least = (BRICK_WIDTH + BAT_WIDTH / 2) * KWR_ONE, most = WIDTH * KWR_ONE - least;
    kwr_fixed x =
        pointer->dx ? pointer->x * KWR_ONE : self->bat + kwr_game_direction(game, 0).x * BAT_SPEED;
    self->bat = x < least ? least : x > most ? most : x;
}

/* The further from the bat's middle, the flatter the ball leaves it. */
static kwr_status strike(kwr_engine *engine, bricks *self, kwr_fixed offset) {
    kwr_angle angle = (kwr_angle)((int64_t)offset * KWR_DEGREES(55) / KWR_PIXELS(BAT_WIDTH / 2));
    kwr_fixed speed = KWR_FIXED(2.5) + (self->level < 12 ? self->level : 12) * KWR_FIXED(0.25);
    self->velocity =
        (kwr_vec){kwr_multiply(kwr_sin(angle), speed), -kwr_multiply(kwr_cos(angle), speed)};
    return beep(engine, 220, 260, 60);
}

/* Moves the ball along one axis, or turns it back there if a cell is in the way. */
static kwr_status travel(kwr_engine *engine, bricks *self, kwr_fixed *position, kwr_fixed *speed) {
    kwr_place place;
    kwr_cell cell = 0;
    *position += *speed;
    TRY(kwr_tiles_to_cell(engine, self->wall, (kwr_point){self->ball.x, self->ball.y}, &place));
    TRY(kwr_tiles_get(engine, self->wall, place, &cell));
    if (!cell) return KWR_OK;
    *position -= *speed;
    *speed = -*speed;
    if (cell == CELL_STONE) return beep(engine, 150, 0, 40);
    int32_t worth = BRICK_COLORS - (int32_t)(cell - CELL_BRICK);
    self->score += 10 * (uint32_t)worth;
    self->left--;
    TRY(kwr_tiles_put(engine, self->wall, place, 0));
    return beep(engine, 330 + 66 * worth, 0, 70);
}

static kwr_status lose_ball(kwr_engine *engine, bricks *self) {
    self->lives--;
    self->velocity = (kwr_vec){0, 0};
    TRY(kwr_camera_shake(engine, self->camera, (kwr_vec){3 * KWR_ONE, 3 * KWR_ONE},
                         KWR_MILLISECONDS(300)));
    return beep(engine, 300, 60, 400);
}

static kwr_status move_ball(kwr_engine *engine, bricks *self) {
    bool was_above = self->ball.y < BAT_Y * KWR_ONE;
    TRY(travel(engine, self, &self->ball.x, &self->velocity.x));
    TRY(travel(engine, self, &self->ball.y, &self->velocity.y));
    kwr_fixed offset = self->ball.x - self->bat, reach = (BAT_WIDTH + BALL_SIZE) / 2 * KWR_ONE;
    if (was_above && self->ball.y >= BAT_Y * KWR_ONE && offset >= -reach && offset <= reach)
        return strike(engine, self, offset);
    if (self->ball.y > (HEIGHT + BALL_SIZE) * KWR_ONE) return lose_ball(engine, self);
    if (self->left > 0) return KWR_OK;
    self->level++;
    return build_level(engine, self);
}

static kwr_status update(kwr_game *game) {
    kwr_engine *engine = kwr_game_engine(game);
    bricks *self = kwr_game_data(game);
    move_bat(game, self);
    if (self->velocity.y) TRY(move_ball(engine, self));
    if (self->score > self->best) {
        uint32_t best = self->best = self->score;
        const uint8_t bytes[] = {best & 255, best >> 8 & 255, best >> 16 & 255,
                                 (uint8_t)(best >> 24)};
        TRY(kwr_game_write_save(game, bytes, sizeof bytes));
    }
    if (self->velocity.y) return KWR_OK;
    self->ball = (kwr_vec){self->bat, (BAT_Y - BALL_SIZE / 2) * KWR_ONE};
    if (!kwr_game_button(game, 0, KWR_BUTTON_A | KWR_BUTTON_B | KWR_BUTTON_START, KWR_PRESSED) &&
        !kwr_game_pointer_button(game, KWR_MOUSE_LEFT, KWR_PRESSED))
        return KWR_OK;
    return self->lives ? strike(engine, self, BAT_WIDTH / 5 * KWR_ONE) : begin(engine, self);
}

static kwr_status label(const kwr_game *game, const char *text, int32_t x, int32_t y,
                        kwr_fixed origin) {
    kwr_text_desc style = KWR_TEXT_DESC;
    style.position = (kwr_point){KWR_PIXELS(x), KWR_PIXELS(y)};
    style.origin.x = origin;
    return kwr_batch_text(kwr_game_engine(game), kwr_game_screen(game), text, &style);
}

static kwr_status draw(kwr_game *game) {
    const bricks *self = kwr_game_data(game);
    kwr_sprite_desc sprites[] = {KWR_SPRITE_DESC, KWR_SPRITE_DESC}, *bat = &sprites[0],
                    *ball = &sprites[1];
    bat->tileset = ball->tileset = self->tiles;
    bat->tile = TILE_BAT;
    bat->extent = (kwr_vec){BAT_WIDTH * KWR_ONE, BRICK_HEIGHT * KWR_ONE};
    bat->origin.x = KWR_ONE / 2;
    bat->position = (kwr_point){self->bat, KWR_PIXELS(BAT_Y)};
    ball->tile = TILE_BALL;
    ball->origin = (kwr_vec){KWR_ONE / 2, KWR_ONE / 2};
    ball->position = (kwr_point){self->ball.x, self->ball.y};
    ball->visible = self->lives > 0;
    TRY(kwr_batch_add(kwr_game_engine(game), kwr_game_screen(game), sprites, 2));

    char text[64];
    snprintf(text, sizeof text, "Score %lu   Best %lu", (unsigned long)self->score,
             (unsigned long)self->best);
    TRY(label(game, text, 4, 3, 0));
    snprintf(text, sizeof text, "Level %d   Balls %d", (int)self->level, (int)self->lives);
    TRY(label(game, text, WIDTH - 4, 3, KWR_ONE));
    if (self->velocity.y) return KWR_OK;
    return label(game, self->lives ? "Press Start to serve" : "Game over", WIDTH / 2, 150,
                 KWR_ONE / 2);
}

const kwr_game_kind *kwr_game_kind_for(const char *path) {
    static const kwr_game_kind kind = {.size = sizeof kind,
                                       .data_size = sizeof(bricks),
                                       .describe = describe,
                                       .load = load,
                                       .update = update,
                                       .draw = draw};
    return path ? NULL : &kind;
}

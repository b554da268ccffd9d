/* The web's host: a player, as functions for the page to call (page/game.js). The page owns the
 * loop. For each step it describes the input and calls `step`, and then it calls `draw` once. */
#include "platform/host/arguments.h"
#include "platform/host/player.h"
#include "platform/system/web.h"

#include <kawara/host.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the page is told after a frame. It reads these as 32-bit words, in this order. */
typedef struct frame {
    int32_t width, height;
    uint32_t *rgba;
    const char *title, *id, *failure;
    uint32_t changed, done, hides_cursor, menu_is_open, typing, full_screen, scaling;
    struct {
        uint32_t heavy, light;
    } rumble[KWR_PADS];
} frame;

static struct {
    kwr_player *player;
    char path[KWR_PATH_SIZE];
    kwr_input input;
    kwr_target screen;
    frame frame;
} host = {.input = KWR_INPUT};

KWR_EXPORT("allocate") void *web_allocate(size_t size) { return malloc(size); }
KWR_EXPORT("release") void web_release(void *block) { free(block); }

/* Whether this is a game in C, which needs no ROM. */
KWR_EXPORT("has_game") bool web_has_game(void) { return kwr_game_kind_for(NULL); }

/* The size is for a map, which has none of its own. Gives false after saying why. */
KWR_EXPORT("open") bool web_open(const char *path, int32_t width, int32_t height) {
    snprintf(host.path, sizeof host.path, "%s", path);
    kwr_play_options options = {.path = *path ? host.path : NULL,
                                .format = KWR_XRGB8888,
                                .shipped = true,
                                .rewinds = true,
                                .cannot_quit = true};
    if (kwr_game_kind_for(options.path) == kwr_viewer_kind()) {
        options.width = width;
        options.height = height;
    }
    host.player = kwr_player_open(&options);
    return host.player;
}

static void free_screen(void) {
    free(host.screen.pixels);
    host.screen = (kwr_target){0};
}

KWR_EXPORT("close") void web_close(void) {
    kwr_player_close(host.player);
    host.player = NULL;
    fflush(stdout);
    free_screen();
}

KWR_EXPORT("suspend") void web_suspend(void) { kwr_player_suspend(host.player, false); }
KWR_EXPORT("toggle_menu") void web_toggle_menu(void) { kwr_player_toggle_menu(host.player); }

/* The next step's input, which begins with nothing held. */

KWR_EXPORT("key") void web_key(kwr_key key) { kwr_input_set_key(&host.input, key, true); }

KWR_EXPORT("text") size_t web_text(const char *text) {
    return kwr_input_add_text(&host.input, text);
}

KWR_EXPORT("pad")
void web_pad(uint32_t pad, uint16_t buttons, int16_t left_x, int16_t left_y, int16_t right_x,
             int16_t right_y) {
    host.input.pads[pad] = (kwr_pad){buttons, true, {left_x, left_y}, {right_x, right_y}};
}

KWR_EXPORT("mouse") void web_mouse(int16_t x, int16_t y, int16_t wheel, uint8_t buttons) {
    host.input.mouse = (kwr_mouse){x, y, wheel, buttons};
}

KWR_EXPORT("touch") void web_touch(uint32_t finger, int16_t x, int16_t y, bool down) {
    host.input.touches[finger] = (kwr_touch_point){x, y, down};
}

/* Gives the step's sound, or NULL. */
KWR_EXPORT("step") const int16_t *web_step(bool away, bool full_screen) {
    kwr_input input = host.input;
    input.host = (uint8_t)((away ? KWR_HOST_AWAY : 0) | (full_screen ? KWR_HOST_FULL_SCREEN : 0));
    host.input = (kwr_input)KWR_INPUT;
    if (kwr_player_is_done(host.player)) return NULL;

    const int16_t *sound = kwr_player_tick(host.player, &input);
    fflush(stdout); /* What the game printed. */
    return sound;
}

/* One block holds the engine's pixels, which it redraws only in part, and then the canvas's. */
static bool make_screen(int32_t width, int32_t height) {
    free_screen();
    uint32_t *pixels = calloc((size_t)width * (size_t)height, 2 * sizeof *pixels);
    if (!pixels) return kwr_complain("out of memory");
    host.screen = (kwr_target){pixels, width * 4, KWR_XRGB8888, {0, 0, width, height}};
    return true;
}

static void to_rgba(uint32_t *restrict rgba, const uint32_t *restrict xrgb, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        rgba[i] = 0xff000000 | (xrgb[i] & 0xff) << 16 | (xrgb[i] & 0xff00) | (xrgb[i] >> 16 & 0xff);
}

/* NULL after saying why. */
KWR_EXPORT("draw") const frame *web_draw(void) {
    const kwr_manifest *manifest = kwr_player_manifest(host.player);
    const int32_t width = manifest->width, height = manifest->height;
    bool kept = host.screen.area.width == width && host.screen.area.height == height;
    if (!kept && !make_screen(width, height)) return NULL;

    uint32_t *rgba = (uint32_t *)host.screen.pixels + width * height;
    bool changed = kwr_player_draw(host.player, &host.screen, kept);
    if (changed) to_rgba(rgba, host.screen.pixels, width * height);

    const kwr_player_requests asked = kwr_player_take_requests(host.player);
    host.frame = (frame){.width = width,
                         .height = height,
                         .rgba = rgba,
                         .title = manifest->title,
                         .id = manifest->id,
                         .failure = kwr_player_failure(host.player),
                         .changed = changed,
                         .done = kwr_player_is_done(host.player),
                         .hides_cursor = kwr_player_shows_pointer(host.player),
                         .menu_is_open = asked.menu_is_open,
                         .typing = asked.game.typing,
                         .full_screen = asked.game.full_screen,
                         .scaling = asked.scaling};
    for (int pad = 0; pad < KWR_PADS; pad++) {
        host.frame.rumble[pad].heavy = asked.game.rumble[pad].heavy;
        host.frame.rumble[pad].light = asked.game.rumble[pad].light;
    }
    return &host.frame;
}

#include "platform/host/player_state.h"

#include "platform/host/arguments.h"
#include "platform/host/find_rom.h"
#include "platform/system/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS_A_RELOAD = 12, TICKS_A_MESSAGE = 150, TICKS_A_NOTICE = 480 };

void kwr_player_say(kwr_player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->message, sizeof player->message, format, arguments);
    va_end(arguments);
    player->message_until = player->ticks + TICKS_A_MESSAGE;
}

void kwr_player_report(kwr_player *player, const char *failure, const char *success) {
    kwr_player_say(player, "%s", failure ? failure : success);
    if (failure) kwr_complain("%s", failure);
}

static void read_settings(kwr_player *player) {
    char path[KWR_PATH_SIZE];
    player->settings = kwr_default_player_settings();
    if (!player->session->is_viewer &&
        !kwr_session_name_file(player->sessions, ".settings", false, path))
        kwr_player_settings_read(&player->settings, path);
    if (player->options.fit) player->settings.scaling = KWR_SCALING_FIT;
    player->settings_in_file = player->settings;
    if (player->settings.full_screen) player->full_screen_request = KWR_SWITCH_ON;
}

void kwr_player_keep_settings(kwr_player *player) {
    char path[KWR_PATH_SIZE];
    if (player->sessions->is_viewer ||
        memcmp(&player->settings, &player->settings_in_file, sizeof player->settings) == 0)
        return;

    const char *failure = kwr_session_name_file(player->sessions, ".settings", true, path);
    if (!failure) failure = kwr_player_settings_write(&player->settings, path);
    if (!failure) {
        player->settings_in_file = player->settings;
        return;
    }
    kwr_player_say(player, "The settings could not be kept: %s", failure);
    kwr_complain("warning: %s", player->message);
}

kwr_player *kwr_player_open(const kwr_play_options *options) {
    kwr_player *player = calloc(1, sizeof *player);
    if (player) player->overlay = kwr_overlay_create();
    if (!player || !player->overlay) {
        free(player);
        kwr_complain("out of memory");
        return NULL;
    }

    char bundled[KWR_PATH_SIZE];
    kwr_play_options first = player->options = *options;
    /* A game in C needs no path, and has no use for our ROMs. */
    if (!kwr_game_kind_for(NULL)) first.path = kwr_find_rom(options->path, bundled);
    player->session = player->sessions;
    kwr_system_catch_quit();
    if (kwr_session_open(player->session, &first)) {
        read_settings(player);
        return player;
    }
    kwr_overlay_destroy(player->overlay);
    free(player);
    return NULL;
}

int kwr_player_close(kwr_player *player) {
    kwr_menu_canvas_close(&player->menu.canvas);
    kwr_player_keep_settings(player);

    bool well = !player->failed && kwr_machine_status(player->session->machine) == KWR_OK;
    for (ptrdiff_t i = player->session - player->sessions; i >= 0; i--)
        well &= kwr_session_close(&player->sessions[i]);
    kwr_overlay_destroy(player->overlay);
    free(player);
    return well ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}

const kwr_manifest *kwr_player_manifest(const kwr_player *player) {
    return kwr_machine_manifest(player->session->machine);
}

bool kwr_player_is_viewer(const kwr_player *player) { return player->session->is_viewer; }

bool kwr_player_shows_pointer(const kwr_player *player) {
    const kwr_machine *machine = player->session->machine;
    const kwr_game *game = kwr_machine_game(machine);
    return game && !player->menu.depth && kwr_machine_status(machine) == KWR_OK &&
           kwr_game_get_pointer_options(game) & KWR_POINTER_VISIBLE;
}

bool kwr_player_is_done(const kwr_player *player) {
    return kwr_system_asked_to_quit() || player->leaving ||
           (player->options.frames && player->ticks >= player->options.frames);
}

void kwr_player_ignore_what_is_held(kwr_player *player) {
    memset(&player->left_over, 0xff, sizeof player->left_over);
}

static void switch_to(kwr_player *player, kwr_session *session) {
    kwr_menu_close(player);
    player->session = session;
    player->reload_error[0] = '\0';
    player->message_until = 0;
    player->paused = false;
    player->stale = true;
    player->chosen_item = 0;
    player->requests = (kwr_requests){0};
    kwr_player_ignore_what_is_held(player);
}

bool kwr_player_can_leave(const kwr_player *player) {
    return player->session != player->sessions || !player->options.cannot_quit;
}

void kwr_player_leave(kwr_player *player) {
    kwr_menu_close(player);
    if (player->session == player->sessions) {
        player->leaving = true;
        return;
    }
    player->failed |= !kwr_session_close(player->session);
    switch_to(player, player->session - 1);
}

static void launch(kwr_player *player, const char *name) {
    kwr_session *next = player->session + 1;
    char path[KWR_PATH_SIZE];
    kwr_play_options options = player->options;
    options.path = path;
    options.record = options.input = NULL;
    if (strchr(name, '/')) { /* A map has no screen size of its own, so it keeps the present one. */
        options.width = kwr_player_manifest(player)->width;
        options.height = kwr_player_manifest(player)->height;
    }
    if (next == player->sessions + KWR_MOST_SESSIONS)
        kwr_player_say(player, "Games launch each other at most %d deep", KWR_MOST_SESSIONS - 1);
    else if (!kwr_find_rom_beside(player->session->path, name, path))
        kwr_player_say(player, "There is no ROM named %s beside this one", name);
    else if (!kwr_session_open(next, &options)) kwr_player_say(player, "%s does not open", name);
    else switch_to(player, next);
}

/* What was down before the game had the input counts only once it has been let go. */
static void drop_left_overs(kwr_input *left_over, kwr_input *input) {
    for (int i = 0; i < KWR_PADS; i++) {
        left_over->pads[i].buttons &= input->pads[i].buttons;
        input->pads[i].buttons &= (uint16_t)~left_over->pads[i].buttons;
    }
    for (size_t i = 0; i < sizeof input->keys; i++) {
        left_over->keys[i] &= input->keys[i];
        input->keys[i] &= (uint8_t)~left_over->keys[i];
    }
    left_over->mouse.buttons &= input->mouse.buttons;
    input->mouse.buttons &= (uint8_t)~left_over->mouse.buttons;
}

static void note_host(kwr_player *player, const kwr_input *before) {
    const kwr_input *now = &player->latest;
    if (memcmp(now->keys, before->keys, sizeof now->keys) != 0)
        player->device = KWR_DEVICE_KEYBOARD;
    for (int i = 0; i < KWR_PADS; i++)
        if (now->pads[i].buttons & ~before->pads[i].buttons) player->device = KWR_DEVICE_PAD;
    if (now->touches[0].down) player->device = KWR_DEVICE_TOUCH;

    /* How the host began is no choice of the player's, but any later change is. */
    const bool is_full_screen = now->host & KWR_HOST_FULL_SCREEN;
    if (is_full_screen != player->is_full_screen && player->ticks > 1)
        player->settings.full_screen = is_full_screen;
    player->is_full_screen = is_full_screen;
}

static const int16_t *step(kwr_player *player, kwr_input *input) {
    kwr_session *session = player->session;
    if (kwr_machine_status(session->machine) != KWR_OK) return NULL;
    kwr_remap(&player->settings, input);
    if (!session->is_viewer) input->host |= KWR_HOST_HAS_MENU;
    if (!kwr_machine_requests(session->machine)->takes_text) input->text[0] = '\0';
    input->menu_item = player->chosen_item;
    player->chosen_item = 0;

    const kwr_time began = kwr_system_now();
    kwr_session_step(session, input);
    kwr_machine_set_volumes(session->machine,
                            kwr_gain_of(&player->settings, player->settings.music),
                            kwr_gain_of(&player->settings, player->settings.effects));
    const int16_t *sound = kwr_machine_sound(session->machine);
    player->step_time += kwr_system_now() - began;
    player->has_stepped = true;

    player->requests = *kwr_machine_requests(session->machine);
    if (player->requests.full_screen) player->full_screen_request = player->requests.full_screen;
    const char *launched = kwr_machine_launched(session->machine);
    if (launched) launch(player, launched);
    else if (player->requests.opens_menu) kwr_menu_open(player, kwr_main_page);
    return sound;
}

/* A tick in which the game has the input. */
static const int16_t *play(kwr_player *player, kwr_input *input, const kwr_input *before) {
    const kwr_session *session = player->session;
    drop_left_overs(&player->left_over, input);
    const int16_t *sound = kwr_player_holds_game(player) ? NULL : step(player, input);
    if (player->session == session && !player->menu.depth &&
        !kwr_machine_has_quit(session->machine))
        kwr_menu_answer_spare_keys(player, before);
    return sound;
}

static void look_after_saves(kwr_player *player) {
    for (kwr_session *session = player->sessions; session <= player->session; session++)
        if (session->saves) kwr_saves_sync(session->saves);
    const char *notice = kwr_machine_take_notice(player->session->machine);
    if (!notice) return;
    kwr_player_say(player, "%s", notice);
    player->message_until = player->ticks + TICKS_A_NOTICE;
}

const int16_t *kwr_player_tick(kwr_player *player, const kwr_input *input) {
    const kwr_input before = player->latest;
    kwr_input live = player->latest = *input;
    player->ticks++;
    fflush(stdout); /* What the game printed, also into a pipe. */
    if (player->ticks % TICKS_A_RELOAD == 0) kwr_player_reload(player);
    note_host(player, &before);
    memset(player->requests.rumble, 0, sizeof player->requests.rumble);

    /* A press that opens the menu or leaves a game does nothing else. */
    const kwr_session *session = player->session;
    const bool was_in_menu = player->menu.depth;
    kwr_player_take_hotkeys(player, &live);
    kwr_menu_answer_chords(player, &before);
    const int16_t *sound = NULL;
    if (player->session == session && !player->leaving) {
        if (!player->menu.depth) sound = play(player, &live, &before);
        else if (was_in_menu) sound = kwr_menu_tick(player, &live);
    }

    look_after_saves(player);
    if (!kwr_machine_has_quit(player->session->machine)) return sound;
    kwr_player_leave(player);
    return NULL;
}

void kwr_player_suspend(kwr_player *player, bool for_good) {
    const kwr_game *game = kwr_machine_game(player->session->machine);
    if (game && !kwr_game_host_is(game, KWR_HOST_AWAY)) {
        kwr_input away = KWR_INPUT;
        for (int i = 0; i < KWR_PADS; i++)
            away.pads[i].connected = player->latest.pads[i].connected;
        away.mouse = (kwr_mouse){.x = player->latest.mouse.x, .y = player->latest.mouse.y};
        away.host = player->latest.host | KWR_HOST_AWAY;
        step(player, &away);
    }

    for (kwr_session *session = player->sessions; session <= player->session; session++) {
        if (for_good) kwr_history_quit(session->history);
        if (session->saves) kwr_saves_sync_now(session->saves);
    }
    kwr_player_keep_settings(player);
}

const char *kwr_player_failure(kwr_player *player) {
    kwr_machine *machine = player->session->machine;
    if (kwr_machine_status(machine) == KWR_OK) return NULL;
    /* A game that has failed only fails again, which brings its reason back. */
    return kwr_session_failure(player->session,
                               kwr_machine_step_as(machine, NULL, KWR_STEP_UNSURE));
}

kwr_player_requests kwr_player_take_requests(kwr_player *player) {
    kwr_player_requests out = {.scaling = (kwr_scaling)player->settings.scaling,
                               .menu_is_open = player->menu.depth};
    if (!out.menu_is_open) out.game = player->requests;
    if (!player->settings.rumble) memset(out.game.rumble, 0, sizeof out.game.rumble);
    out.game.full_screen = player->full_screen_request;
    player->full_screen_request = KWR_SWITCH_NONE;
    return out;
}

kwr_time kwr_player_next_frame(const kwr_player *player) {
    return kwr_pacer_deadline(&player->pacer);
}

void kwr_player_frame(kwr_player *player, kwr_time now, const kwr_player_devices *devices) {
    for (uint32_t due = kwr_pacer_take(&player->pacer, now); due && !kwr_player_is_done(player);
         due--) {
        kwr_input input = KWR_INPUT;
        if (!devices->take_input(devices->user, &input)) continue;
        const int16_t *sound = kwr_player_tick(player, &input);
        if (sound) devices->play_sound(devices->user, sound);
    }
}

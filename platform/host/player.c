#include "platform/host/player_state.h"

#include "platform/host/arguments.h"
#include "platform/host/find_rom.h"
#include "platform/system/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS_A_RELOAD = 12, TICKS_A_MESSAGE = 150, TICKS_A_NOTICE = 480, TICKS_TO_REPEAT = 20 };
enum {
    BACK_CHORD = KWR_BUTTON_SELECT | KWR_BUTTON_START,
    PICKER_CHORD = KWR_BUTTON_SELECT | KWR_BUTTON_L | KWR_BUTTON_R
};

/* From F1 on. */
typedef enum action {
    SHOW_KEYS,
    QUICK_SAVE,
    SHOW_FIGURES,
    QUICK_LOAD,
    RESTART,
    PAUSE,
    SINGLE_STEP,
    SCREENSHOT,
    REWIND,
    RETRACE,
    ACTION_COUNT
} action;

_Static_assert((int)ACTION_COUNT == KWR_PLAYER_KEYS, "each action has a key");

const char *kwr_player_keys(void) {
    return "  F1 these keys, F3 overlay, F8 screenshot\n"
           "  F2 quick save, F4 quick load, F5 restart\n"
           "  Shift+F4, or hold L+R+Select: earlier saves\n"
           "  F6 pause, F7 single step, F9 rewind (hold)\n"
           "  F10 replay the input when a script changes\n"
           "  F11 full screen, Ctrl+Q quit\n"
           "  Escape or Select+Start: back to the menu\n"
           "  Pad: arrows, Z (B), X (A), A (Y), S (X), Q (L),\n"
           "  W (R), Enter (Start), right Shift (Select)";
}

KWR_PRINTF(2, 3) static void say(kwr_player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->message, sizeof player->message, format, arguments);
    va_end(arguments);
    player->message_until = player->ticks + TICKS_A_MESSAGE;
}

static void report(kwr_player *player, const char *failure, const char *success) {
    say(player, "%s", failure ? failure : success);
    if (failure) kwr_complain("%s", failure);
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
    if (kwr_session_open(player->session, &first)) return player;
    kwr_overlay_destroy(player->overlay);
    free(player);
    return NULL;
}

int kwr_player_close(kwr_player *player) {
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
    return game && kwr_machine_status(machine) == KWR_OK &&
           kwr_game_get_pointer_options(game) & KWR_POINTER_VISIBLE;
}

bool kwr_player_is_done(const kwr_player *player) {
    return kwr_system_asked_to_quit() || player->leaving ||
           (player->options.frames && player->ticks >= player->options.frames);
}

static void ignore_what_is_held(kwr_player *player) {
    memset(&player->left_over, 0xff, sizeof player->left_over);
}

static void switch_to(kwr_player *player, kwr_session *session) {
    player->session = session;
    player->reload_error[0] = '\0';
    player->message_until = 0;
    player->paused = false;
    player->stale = true;
    player->picker.count = 0;
    ignore_what_is_held(player);
}

void kwr_player_leave(kwr_player *player) {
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
        say(player, "Games launch each other at most %d deep", KWR_MOST_SESSIONS - 1);
    else if (!kwr_find_rom_beside(player->session->path, name, path))
        say(player, "There is no ROM named %s beside this one", name);
    else if (!kwr_session_open(next, &options)) say(player, "%s does not open", name);
    else switch_to(player, next);
}

static void reload(kwr_player *player) {
    kwr_session *session = player->session;
    kwr_reload outcome = KWR_RELOAD_NONE;
    if (kwr_machine_reload(session->machine, &outcome) != KWR_OK) {
        kwr_history_forget_states(session->history);
        snprintf(player->reload_error, sizeof player->reload_error, "%s",
                 kwr_machine_error_message(session->machine));
    }
    if (outcome == KWR_RELOAD_NONE) return;
    player->reload_error[0] = '\0';
    kwr_history_forget_states(session->history);
    /* It starts once more, as the history has to see the save that the run begins with. */
    if (outcome == KWR_RELOAD_IN_PLACE) say(player, "Reloaded");
    else if (player->options.retrace)
        report(player, kwr_session_failure(session, kwr_history_retrace(session->history)),
               "Retraced");
    else report(player, kwr_session_restart(session, false), "Restarted");
    kwr_log_to_terminal(NULL, KWR_LOG_INFO, player->message);
}

static void take_screenshot(kwr_player *player) {
    char path[KWR_PATH_SIZE];
    const char *failure = kwr_session_screenshot(player->session, player->options.format, path);
    report(player, failure, path);
    if (!failure) printf("Wrote %s\n", path);
    player->stale = true;
}

static void quick_save(kwr_player *player) {
    /* The state is tied to the files as they are on the disk, so the game must have those. */
    if (player->session->developing) reload(player);
    report(player, kwr_session_quick_save(player->session), "Saved");
}

static void open_picker(kwr_player *player) {
    if (!kwr_save_picker_open(&player->picker, player->session->saves))
        say(player, "No earlier save has been kept aside");
}

static void pick_save(kwr_player *player, const kwr_input *input) {
    kwr_session *session = player->session;
    bool picked = kwr_save_picker_tick(&player->picker, session->saves, input);
    if (!player->picker.count) ignore_what_is_held(player);
    if (!picked) return;
    const char *failure =
        kwr_session_failure(session, kwr_saves_bring_back(session->saves, player->picker.chosen));
    report(player, failure ? failure : kwr_session_restart(session, true),
           "The earlier save is back");
}

static void act(kwr_player *player, action which) {
    switch (which) {
    case SHOW_KEYS: player->shows_keys ^= true; break;
    case SHOW_FIGURES: player->shows_figures ^= true; break;
    case QUICK_SAVE: quick_save(player); break;
    case QUICK_LOAD: report(player, kwr_session_quick_load(player->session), "Loaded"); break;
    case RESTART: report(player, kwr_session_restart(player->session, true), "Restarted"); break;
    case PAUSE: player->paused ^= true; break;
    case SINGLE_STEP: player->paused = true; break;
    case SCREENSHOT: take_screenshot(player); break;
    case RETRACE:
        player->options.retrace ^= true;
        say(player, "A changed script %s",
            player->options.retrace ? "replays your input" : "starts afresh");
        break;
    default: break;
    }
}

static void take_function_keys(kwr_player *player, kwr_input *input) {
    for (action which = 0; which < ACTION_COUNT; which++) {
        kwr_key key = (kwr_key)(KWR_KEY_F1 + which);
        player->held_for[which] = kwr_input_get_key(input, key) ? player->held_for[which] + 1 : 0;
        kwr_input_set_key(input, key, false);
        if (player->held_for[which] != 1) continue;
        bool shift = kwr_input_get_key(input, KWR_KEY_LEFT_SHIFT) ||
                     kwr_input_get_key(input, KWR_KEY_RIGHT_SHIFT);
        if (which == QUICK_LOAD && shift) open_picker(player);
        else act(player, which);
    }

    bool chord = (input->pads[0].buttons & PICKER_CHORD) == PICKER_CHORD;
    player->picker_chord_held_for = chord ? player->picker_chord_held_for + 1 : 0;
    if (player->picker_chord_held_for == KWR_STEPS_PER_SECOND) open_picker(player);
}

/* What was down before this game had the input counts only once it has been let go. */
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

static bool asks_to_leave(const kwr_player *player, const kwr_input *input) {
    bool escape = kwr_input_get_key(input, KWR_KEY_ESCAPE);
    if (player->session == player->sessions) return escape && player->session->is_viewer;
    return escape || (input->pads[0].buttons & BACK_CHORD) == BACK_CHORD;
}

static const int16_t *advance(kwr_player *player, const kwr_input *live) {
    kwr_session *session = player->session;
    if (player->held_for[REWIND]) {
        if (kwr_history_rewind(session->history) != KWR_OK)
            say(player, "%s", kwr_machine_error_message(session->machine));
        return NULL;
    }
    uint32_t stepping = player->held_for[SINGLE_STEP];
    if (player->paused && stepping != 1 && stepping <= TICKS_TO_REPEAT) return NULL;
    if (kwr_machine_status(session->machine) != KWR_OK) return NULL;
    kwr_time began = kwr_system_now();
    kwr_session_step(session, live);
    const int16_t *sound = kwr_machine_sound(session->machine);
    kwr_player_note_time(player, &player->step_time, began);
    const char *launched = kwr_machine_launched(session->machine);
    if (launched) launch(player, launched);
    return sound;
}

static void look_after_saves(kwr_player *player) {
    for (kwr_session *session = player->sessions; session <= player->session; session++)
        if (session->saves) kwr_saves_sync(session->saves);
    const char *notice = kwr_machine_take_notice(player->session->machine);
    if (!notice) return;
    say(player, "%s", notice);
    player->message_until = player->ticks + TICKS_A_NOTICE;
}

const int16_t *kwr_player_tick(kwr_player *player, const kwr_input *input) {
    kwr_input live = *input;
    player->ticks++;
    fflush(stdout); /* What the game printed, also into a pipe. */
    if (player->session->developing && player->ticks % TICKS_A_RELOAD == 0) reload(player);
    take_function_keys(player, &live);
    drop_left_overs(&player->left_over, &live);

    bool picking = player->picker.count, leaves = !picking && asks_to_leave(player, &live);
    if (picking) pick_save(player, &live);
    const int16_t *sound = picking || leaves ? NULL : advance(player, &live);
    look_after_saves(player);
    if (!leaves && !kwr_machine_has_quit(player->session->machine)) return sound;
    kwr_player_leave(player);
    return NULL;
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

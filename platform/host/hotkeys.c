/* The keys with which a maker works the player, and the reloading of their files. */
#include "platform/host/arguments.h"
#include "platform/host/player_state.h"

#include <stdio.h>

enum { TICKS_TO_REPEAT = 20 };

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
           "  Shift+F4 earlier saves\n"
           "  F6 pause, F7 single step, F9 rewind (hold)\n"
           "  F10 replay the input when a script changes\n"
           "  F11 full screen, Ctrl+Q quit\n"
           "  Shift+Escape or Select+Start: the menu\n"
           "  Pad: arrows, Z (B), X (A), A (Y), S (X), Q (L),\n"
           "  W (R), Enter (Start), right Shift (Select)";
}

void kwr_player_reload(kwr_player *player) {
    kwr_session *session = player->session;
    kwr_reload outcome = KWR_RELOAD_NONE;
    if (!session->developing) return;
    if (kwr_machine_reload(session->machine, &outcome) != KWR_OK) {
        kwr_history_forget_states(session->history);
        snprintf(player->reload_error, sizeof player->reload_error, "%s",
                 kwr_machine_error_message(session->machine));
    }
    if (outcome == KWR_RELOAD_NONE) return;
    player->reload_error[0] = '\0';
    kwr_history_forget_states(session->history);
    /* It starts once more, as the history has to see the save that the run begins with. */
    if (outcome == KWR_RELOAD_IN_PLACE) kwr_player_say(player, "Reloaded");
    else if (player->options.retrace)
        kwr_player_report(player,
                          kwr_session_failure(session, kwr_history_retrace(session->history)),
                          "Retraced");
    else kwr_player_report(player, kwr_session_restart(session, false), "Restarted");
    kwr_log_to_terminal(NULL, KWR_LOG_INFO, player->message);
}

static void take_screenshot(kwr_player *player) {
    char path[KWR_PATH_SIZE];
    const char *failure = kwr_session_screenshot(player->session, player->options.format, path);
    kwr_player_report(player, failure, path);
    if (!failure) printf("Wrote %s\n", path);
    player->stale = true;
}

static void quick_save(kwr_player *player) {
    /* The state is tied to the files as they are on the disk, so the game must have those. */
    kwr_player_reload(player);
    kwr_player_report(player, kwr_session_quick_save(player->session), "Saved");
}

static void act(kwr_player *player, action which) {
    switch (which) {
    case SHOW_KEYS: player->shows_keys ^= true; break;
    case SHOW_FIGURES: player->shows_figures ^= true; break;
    case QUICK_SAVE: quick_save(player); break;
    case QUICK_LOAD:
        kwr_player_report(player, kwr_session_quick_load(player->session), "Loaded");
        break;
    case RESTART:
        kwr_player_report(player, kwr_session_restart(player->session, true), "Restarted");
        break;
    case PAUSE: player->paused ^= true; break;
    case SINGLE_STEP: player->paused = true; break;
    case SCREENSHOT: take_screenshot(player); break;
    case RETRACE:
        player->options.retrace ^= true;
        kwr_player_say(player, "A changed script %s",
                       player->options.retrace ? "replays your input" : "starts afresh");
        break;
    default: break;
    }
}

static bool answers(const kwr_player *player, action which, bool shift) {
    if (!player->options.shipped) return true;
    return which == REWIND ? player->options.rewinds : which == QUICK_LOAD && shift;
}

void kwr_player_take_hotkeys(kwr_player *player, kwr_input *input) {
    const bool shift = kwr_input_get_key(input, KWR_KEY_SHIFT);
    for (action which = 0; which < ACTION_COUNT; which++) {
        kwr_key key = (kwr_key)(KWR_KEY_F1 + which);
        bool is_held = kwr_input_get_key(input, key) && answers(player, which, shift);
        player->held_for[which] = is_held ? player->held_for[which] + 1 : 0;
        if (is_held) kwr_input_set_key(input, key, false);

        if (player->held_for[which] != 1) continue;
        if (which == QUICK_LOAD && shift) kwr_menu_open(player, kwr_earlier_saves_page);
        else act(player, which);
    }
}

void kwr_player_rewind(kwr_player *player) {
    const kwr_session *session = player->session;
    if (kwr_history_rewind(session->history) != KWR_OK)
        kwr_player_say(player, "%s", kwr_machine_error_message(session->machine));
}

bool kwr_player_holds_game(kwr_player *player) {
    const uint32_t stepping = player->held_for[SINGLE_STEP];
    if (player->held_for[REWIND]) kwr_player_rewind(player);
    return player->held_for[REWIND] ||
           (player->paused && stepping != 1 && stepping <= TICKS_TO_REPEAT);
}

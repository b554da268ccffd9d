/* The inside of a player: player.c runs it, hotkeys.c answers the maker's keys, menu/ is the menu
 * for players, and show.c draws it all. */
#ifndef KWR_HOST_PLAYER_STATE_H
#define KWR_HOST_PLAYER_STATE_H

#include "platform/host/macros.h"
#include "platform/host/menu/menu.h"
#include "platform/host/pacer.h"
#include "platform/host/player.h"
#include "platform/host/session.h"
#include "platform/host/settings.h"

enum { KWR_MOST_SESSIONS = 4, KWR_PLAYER_KEYS = 10 /* From F1 on. */, KWR_TIMED_FRAMES = 120 };

struct kwr_player {
    kwr_play_options options;
    kwr_session sessions[KWR_MOST_SESSIONS]; /* Each was launched by the one before. */
    kwr_session *session;                    /* The one that plays. */
    kwr_overlay *overlay;
    kwr_pacer pacer;
    uint64_t ticks;
    bool leaving, failed;

    kwr_input latest;    /* As the host gave it. */
    kwr_input left_over; /* Held since the menu or another game had the input, and so ignored. */
    kwr_device device;   /* That last pressed something. */
    /* In ticks. */
    uint32_t held_for[KWR_PLAYER_KEYS], menu_chord_held_for, long_chord_held_for;

    kwr_menu menu;
    uint8_t chosen_item; /* The game's own, for its next step. */
    /* They go by the first game, so all that a launcher starts share them. */
    kwr_player_settings settings, settings_in_file;
    kwr_requests requests; /* The game's, after its latest step. */
    kwr_switch full_screen_request;
    bool is_full_screen;

    uint64_t message_until;
    char message[768];
    char reload_error[768];
    bool paused, shows_keys, shows_figures;
    bool stale;                             /* The host's picture is not the machine's last one. */
    kwr_frame_time times[KWR_TIMED_FRAMES]; /* Oldest first. */
    kwr_time step_time;                     /* Since the latest picture. */
    bool has_stepped;                       /* The same. */
};

/* player.c */

void kwr_player_say(kwr_player *player, const char *format, ...) KWR_PRINTF(2, 3);
/* Says one of the two. `failure` may be NULL. */
void kwr_player_report(kwr_player *player, const char *failure, const char *success);
void kwr_player_ignore_what_is_held(kwr_player *player);
/* Writes them if they have changed. */
void kwr_player_keep_settings(kwr_player *player);
bool kwr_player_can_leave(const kwr_player *player);

/* hotkeys.c */

/* Acts on the function keys, and takes them out of the input. */
void kwr_player_take_hotkeys(kwr_player *player, kwr_input *input);
/* Rewinds or pauses as they ask. Gives whether the game should stand still in this tick. */
bool kwr_player_holds_game(kwr_player *player);
void kwr_player_rewind(kwr_player *player);
/* Takes in the files that have changed, while the game is being made. */
void kwr_player_reload(kwr_player *player);

#endif

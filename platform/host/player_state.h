/* The inside of a player: player.c runs it, and show.c draws it. */
#ifndef KWR_HOST_PLAYER_STATE_H
#define KWR_HOST_PLAYER_STATE_H

#include "platform/host/pacer.h"
#include "platform/host/player.h"
#include "platform/host/save_picker.h"
#include "platform/host/session.h"

enum { KWR_MOST_SESSIONS = 4, KWR_PLAYER_KEYS = 10 /* From F1 on. */ };

/* The worst of the latest half second. */
typedef struct kwr_time_reading {
    kwr_time shown, worst;
} kwr_time_reading;

struct kwr_player {
    kwr_play_options options;
    kwr_session sessions[KWR_MOST_SESSIONS]; /* Each was launched by the one before. */
    kwr_session *session;                    /* The one that plays. */
    kwr_overlay *overlay;
    kwr_save_picker picker;
    kwr_pacer pacer;

    uint64_t ticks, message_until;
    uint32_t held_for[KWR_PLAYER_KEYS], picker_chord_held_for; /* In ticks. */
    kwr_input left_over; /* Held since another game had the input, and so ignored. */
    char message[768];
    char reload_error[768];
    bool paused, shows_keys, shows_figures;
    bool stale; /* The host's picture is not the machine's last one. */
    bool leaving, failed;
    kwr_time_reading step_time, draw_time;
};

void kwr_player_note_time(const kwr_player *player, kwr_time_reading *of, kwr_time since);

#endif

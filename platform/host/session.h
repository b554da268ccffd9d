/* One game in a player, with its saves and its history. */
#ifndef KWR_HOST_SESSION_H
#define KWR_HOST_SESSION_H

#include "platform/host/options.h"
#include "platform/host/threads.h"

#include <kawara/host.h>

typedef struct kwr_session {
    char path[KWR_PATH_SIZE];   /* Of a ROM's folder or archive, in full. */
    char folder[KWR_PATH_SIZE]; /* For saves and screenshots. */
    const char *record;
    bool is_viewer, developing, shipped;
    bool rewinds; /* It keeps the states that that takes. */
    bool repeats; /* A seed or a replay was given, so every start is alike. */
    kwr_host_threads *threads;
    kwr_machine *machine;
    kwr_history *history;
    kwr_saves *saves; /* NULL while a replay stands in for the player's. */
    char message[KWR_PATH_SIZE + 128];
} kwr_session;

/* Gives false after saying why. There is then nothing to close. */
bool kwr_session_open(kwr_session *session, const kwr_play_options *options);
/* Tells the game, then writes the save and any recording. Gives false after saying what failed. */
bool kwr_session_close(kwr_session *session);

void kwr_session_step(kwr_session *session, const kwr_input *input);

/* These give NULL, or why they failed. */

/* With `fresh`, the game gets new luck and today's date. */
const char *kwr_session_restart(kwr_session *session, bool fresh);
const char *kwr_session_quick_save(kwr_session *session);
const char *kwr_session_quick_load(kwr_session *session);
/* The game's id and then `ending`, in the folder, which `create` makes if need be. */
const char *kwr_session_name_file(kwr_session *session, const char *ending, bool create,
                                  char out[KWR_PATH_SIZE]);
/* To the first free name. */
const char *kwr_session_screenshot(kwr_session *session, kwr_format format,
                                   char out[KWR_PATH_SIZE]);
/* The machine's message, if that status of a call to it is a failure. */
const char *kwr_session_failure(const kwr_session *session, kwr_status status);

#endif

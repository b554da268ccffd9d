/* One game in a player, with its files and its history. Failures leave their messages in `engine`.
 */
#ifndef KWR_HOST_SESSION_H
#define KWR_HOST_SESSION_H

#include "platform/host/crew.h"
#include "platform/host/history.h"
#include "platform/host/options.h"
#include "platform/host/storage.h"

typedef struct kwr_session {
    kwr_engine *engine;
    kwr_path path; /* Of a ROM's folder or archive, in full. */
    const char *record;
    kwr_crew *crew;
    kwr_machine *machine;
    bool is_viewer, developing;
    kwr_storage storage;
    kwr_history history;
    kwr_replay script; /* From --input. */
} kwr_session;

/* Gives false after saying why. There is then nothing to close. */
bool kwr_session_open(kwr_session *session, kwr_engine *engine, const kwr_play_options *options);
/* Writes the save and any recording. Gives false after saying what failed. */
bool kwr_session_close(kwr_session *session);

/* One step, with the script's input for as long as that lasts. */
void kwr_session_step(kwr_session *session, const kwr_input *live);
kwr_status kwr_session_restart(kwr_session *session);
kwr_status kwr_session_quick_save(kwr_session *session);
kwr_status kwr_session_quick_load(kwr_session *session);
/* To the first free name. */
kwr_status kwr_session_screenshot(kwr_session *session, kwr_format format, kwr_path *out);

#endif

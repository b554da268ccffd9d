#include "platform/host/session.h"

#include "platform/host/arguments.h"
#include "platform/system/system.h"

#include <stdio.h>

const char *kwr_session_failure(const kwr_session *session, kwr_status status) {
    return status == KWR_OK ? NULL : kwr_machine_error_message(session->machine);
}

static bool succeeded(const kwr_session *session, kwr_status status) {
    return status == KWR_OK || kwr_complain("%s", kwr_machine_error_message(session->machine));
}

static bool open_machine(kwr_session *session, const kwr_play_options *options) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(options->path);
    if (!desc.kind && !options->path) return kwr_complain("name a map or a ROM; see --help");
    if (!desc.kind) return kwr_complain("%s: this program does not open that", options->path);
    session->is_viewer = desc.kind == kwr_viewer_kind();

    /* In full, since a ROM with no id is named after its folder, which "." does not name. */
    char whole[KWR_PATH_SIZE];
    bool is_rom = options->path && !desc.kind->archive && !session->is_viewer &&
                  kwr_system_absolute_path(options->path, whole) &&
                  kwr_rom_root(whole, session->path);
    desc.path = is_rom ? session->path : options->path;
    session->developing = !options->shipped && desc.path && !kwr_path_is_archive(desc.path);

    desc.files = options->files;
    desc.width = options->width;
    desc.height = options->height;
    desc.seed = options->seed;
    desc.kernels = options->kernels;
    desc.developing = session->developing;
    desc.logger = kwr_log_to_terminal;
    desc.workers = (uint32_t)options->threads;
    session->threads = kwr_host_threads_start(&desc);
    return kwr_machine_open(&desc, &session->machine) == KWR_OK;
}

const char *kwr_session_restart(kwr_session *session, bool fresh) {
    if (fresh && !session->repeats)
        kwr_machine_set_start(session->machine, kwr_system_seed(), kwr_system_date());
    return kwr_session_failure(session, kwr_history_restart(session->history));
}

static void allow_rewind(kwr_session *session) {
    session->rewinds = true;
    kwr_history_allow_rewind(session->history);
}

static bool start(kwr_session *session, const kwr_play_options *options) {
    kwr_history_desc history = KWR_HISTORY_DESC;
    history.is_recording = session->record;
    history.keeps_all_input = session->developing || session->record;
    if (!succeeded(session, kwr_history_open(session->machine, &history, &session->history)))
        return false;
    if (session->developing || options->rewinds) allow_rewind(session);
    /* A replay brings its own save, and leaves the player's alone. */
    if (options->input)
        return succeeded(session, kwr_history_play(session->history, options->input));

    kwr_saves_desc saves = KWR_SAVES_DESC;
    saves.folder = session->folder;
    saves.advice = " It is under Earlier saves: press Shift+F4, or hold L, R and Select.";
    if (!succeeded(session, kwr_saves_open(session->machine, &saves, &session->saves)))
        return false;
    /* If it cannot be read now, the player is told, and it is not written over. */
    kwr_saves_read(session->saves, NULL);
    const char *failure = kwr_session_restart(session, true);
    return !failure || kwr_complain("%s", failure);
}

static bool set_up(kwr_session *session, const kwr_play_options *options) {
    if (options->saves) snprintf(session->folder, sizeof session->folder, "%s", options->saves);
    else if (!kwr_system_data_folder(session->folder))
        return kwr_complain("there is no folder for saves; name one with --saves");
    if (!open_machine(session, options) || !start(session, options)) return false;
    /* A ROM shows its error on the screen, where its maker can mend it. */
    if (session->is_viewer && kwr_machine_status(session->machine) != KWR_OK) return false;
    /* With no steps yet, this only finds a bad path before the run is played. */
    return !session->record ||
           succeeded(session, kwr_history_write_replay(session->history, session->record));
}

/* A save that cannot be written has been logged. */
static bool release(kwr_session *session) {
    bool saved = kwr_saves_close(session->saves) == KWR_OK;
    kwr_history_close(session->history);
    kwr_machine_close(session->machine);
    kwr_host_threads_stop(session->threads);
    return saved;
}

bool kwr_session_open(kwr_session *session, const kwr_play_options *options) {
    *session = (kwr_session){.record = options->record,
                             .shipped = options->shipped,
                             .repeats = options->has_seed || options->input};
    if (set_up(session, options)) return true;
    release(session);
    return false;
}

bool kwr_session_close(kwr_session *session) {
    bool ended = kwr_history_quit(session->history) == KWR_OK;
    bool recorded = !session->record ||
                    succeeded(session, kwr_history_write_replay(session->history, session->record));
    return release(session) && ended && recorded;
}

void kwr_session_step(kwr_session *session, const kwr_input *input) {
    /* Rewinding takes a key, so a handheld with none is spared the states. */
    for (size_t i = 0; i < sizeof input->keys; i++)
        if (input->keys[i] && !session->shipped) allow_rewind(session);
    kwr_history_step(session->history, input);
}

const char *kwr_session_name_file(kwr_session *session, const char *ending, bool create,
                                  char out[KWR_PATH_SIZE]) {
    const char *why = create ? kwr_system_make_folder(session->folder) : NULL;
    const char *name = session->saves ? kwr_saves_name(session->saves)
                                      : kwr_machine_manifest(session->machine)->id;
    if ((unsigned)snprintf(out, KWR_PATH_SIZE, "%s/%s%s", session->folder, name, ending) >=
        KWR_PATH_SIZE)
        why = "its name is too long";
    if (why) snprintf(session->message, sizeof session->message, "%s: %s", session->folder, why);
    return why ? session->message : NULL;
}

const char *kwr_session_quick_save(kwr_session *session) {
    char path[KWR_PATH_SIZE];
    const char *failure = kwr_session_name_file(session, ".state", true, path);
    return failure ? failure
                   : kwr_session_failure(session, kwr_history_save_state(session->history, path));
}

const char *kwr_session_quick_load(kwr_session *session) {
    char path[KWR_PATH_SIZE];
    const char *failure = kwr_session_name_file(session, ".state", false, path);
    return failure ? failure
                   : kwr_session_failure(session, kwr_history_load_state(session->history, path));
}

const char *kwr_session_screenshot(kwr_session *session, kwr_format format,
                                   char out[KWR_PATH_SIZE]) {
    unsigned number = 0;
    do {
        char ending[32];
        snprintf(ending, sizeof ending, "-%03u.png", ++number);
        if (kwr_session_name_file(session, ending, true, out)) return session->message;
    } while (kwr_system_exists(out));
    return kwr_session_failure(session, kwr_machine_screenshot(session->machine, out, format));
}

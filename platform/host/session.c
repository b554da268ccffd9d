#include "platform/host/session.h"

#include "base/text.h"
#include "formats/disk.h"
#include "formats/files.h"
#include "formats/output.h"
#include "game/rom.h"
#include "platform/host/arguments.h"

#include <stdio.h>

static bool succeeded(const kwr_session *session, kwr_status status) {
    return status == KWR_OK || kwr_complain("%s", session->engine->message);
}

/* In full, since a ROM with no id is named after its folder, which "." does not name. */
static kwr_status find_rom(kwr_session *session, const kwr_game_kind *kind, const char *path) {
    kwr_rom rom;
    kwr_path working = {""};
    KWR_TRY(kwr_rom_locate(session->engine, kind, path, NULL, &rom));
    if (!rom.root.text[0] || rom.archive.bytes || session->is_viewer) return KWR_OK;
    kwr_disk_working_folder(&working);
    return kwr_path_join(session->engine, working.text, rom.root.text, &session->path);
}

static bool open_machine(kwr_session *session, const kwr_play_options *options) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(options->path);
    if (!desc.kind && !options->path) return kwr_complain("name a map or a ROM; see --help");
    if (!desc.kind) return kwr_complain("%s: this program does not open that", options->path);
    session->is_viewer = desc.kind == kwr_viewer_kind();
    if (!succeeded(session, find_rom(session, desc.kind, options->path))) return false;
    desc.path = session->path.text[0] ? session->path.text : options->path;
    session->developing = desc.path && !kwr_path_is_archive(desc.path);
    session->history.keeps_all_input = session->developing || session->record;
    session->history.takes_snapshots = session->developing;
    session->history.replay.seed = session->script.seed ? session->script.seed : options->seed;
    desc.width = options->width;
    desc.height = options->height;
    desc.seed = session->history.replay.seed;
    desc.kernels = options->kernels;
    desc.developing = session->developing;
    desc.logger = kwr_log_to_terminal;
    desc.workers = (uint32_t)options->threads;
    session->crew = kwr_crew_hire(&desc);
    return kwr_machine_open(&desc, &session->machine) == KWR_OK;
}

kwr_status kwr_session_restart(kwr_session *session) {
    KWR_TRY(kwr_history_begin(&session->history));
    kwr_machine_reset(session->machine);
    return KWR_OK;
}

static kwr_status start(kwr_session *session, const kwr_play_options *options) {
    kwr_storage_open(&session->storage, session->engine, session->machine, options->saves);
    session->history.machine = session->machine;
    /* A replay brings its own save, and leaves the player's alone. */
    if (options->input) {
        KWR_TRY(kwr_replay_set_save(session->engine, &session->history.replay,
                                    session->script.save.items, session->script.save.count));
        return kwr_replay_start(session->engine, &session->script, session->machine);
    }
    kwr_storage_read_save(&session->storage);
    return kwr_session_restart(session);
}

/* Finds a bad path before the run is played, and leaves an older recording as it is. */
static kwr_status try_recording(const kwr_session *session) {
    kwr_output *output = NULL;
    if (!session->record) return KWR_OK;
    KWR_TRY(kwr_output_open(session->engine, session->record, &output));
    kwr_output_close(output, KWR_ERR_REFUSED);
    return KWR_OK;
}

static bool set_up(kwr_session *session, const kwr_play_options *options) {
    const char *input = options->input;
    if (input &&
        !succeeded(session, kwr_replay_read_file(session->engine, input, &session->script)))
        return false;
    if (!open_machine(session, options) || !succeeded(session, start(session, options)))
        return false;
    /* A ROM shows its error on the screen, where its maker can mend it. */
    if (session->is_viewer && kwr_machine_status(session->machine) != KWR_OK) return false;
    return succeeded(session, try_recording(session));
}

static void release(kwr_session *session) {
    kwr_machine_close(session->machine);
    kwr_crew_dismiss(session->crew);
    kwr_history_free(&session->history);
    kwr_replay_free(session->engine, &session->script);
}

bool kwr_session_open(kwr_session *session, kwr_engine *engine, const kwr_play_options *options) {
    *session = (kwr_session){.engine = engine, .record = options->record, .history.engine = engine};
    if (set_up(session, options)) return true;
    release(session);
    return false;
}

bool kwr_session_close(kwr_session *session) {
    bool well = succeeded(session, kwr_storage_write_save(&session->storage, KWR_TIME_MAX));
    const kwr_replay *played = &session->history.replay;
    if (session->record && played->length)
        well &= succeeded(session, kwr_replay_write_file(session->engine, session->record, played));
    release(session);
    return well;
}

void kwr_session_step(kwr_session *session, const kwr_input *live) {
    uint64_t step = kwr_machine_step_count(session->machine);
    kwr_input input =
        step < session->script.length ? kwr_replay_input(&session->script, step) : *live;
    /* Rewinding takes a key, so a handheld with none is spared the states. */
    for (size_t i = 0; i < sizeof live->keys; i++)
        session->history.takes_snapshots |= live->keys[i] != 0;
    kwr_history_step(&session->history, &input);
}

/* The input so far goes with the state, so that a recording can carry on from it. */
kwr_status kwr_session_quick_save(kwr_session *session) {
    const void *state = NULL;
    size_t size = 0;
    kwr_path path;
    KWR_TRY(kwr_history_save(&session->history, &state, &size));
    KWR_TRY(kwr_storage_path(&session->storage, ".state", true, &path));
    KWR_TRY(kwr_file_write(session->engine, path.text, state, size));
    KWR_TRY(kwr_storage_path(&session->storage, ".state.replay", true, &path));
    if (!session->history.partial)
        return kwr_replay_write_file(session->engine, path.text, &session->history.replay);
    remove(path.text);
    return KWR_OK;
}

static kwr_status restore_file(kwr_session *session) {
    kwr_path path;
    kwr_bytes state;
    KWR_TRY(kwr_storage_path(&session->storage, ".state", false, &path));
    KWR_TRY(kwr_file_read_all(session->engine, path.text, KWR_STATE_MAX_BYTES, &state));
    kwr_status status = kwr_machine_restore_state(session->machine, state.data, state.size);
    kwr_free(session->engine, state.data);
    if (status != KWR_OK)
        kwr_set_message(session->engine, "%s", kwr_machine_error_message(session->machine));
    return status;
}

kwr_status kwr_session_quick_load(kwr_session *session) {
    kwr_path path;
    kwr_replay input = {.seed = session->history.replay.seed};
    KWR_TRY(kwr_storage_path(&session->storage, ".state.replay", false, &path));
    kwr_status status = kwr_replay_read_file(session->engine, path.text, &input);
    if (status != KWR_OK && session->record)
        return kwr_fail(session->engine, status,
                        "a recording needs the input that led to the quick save: %s",
                        session->engine->message);
    status = restore_file(session);
    if (status == KWR_OK) kwr_history_resume(&session->history, &input);
    else kwr_replay_free(session->engine, &input);
    return status;
}

kwr_status kwr_session_screenshot(kwr_session *session, kwr_format format, kwr_path *out) {
    unsigned number = 0;
    do {
        char ending[32];
        kwr_format_text(ending, sizeof ending, "-%03u.png", ++number);
        KWR_TRY(kwr_storage_path(&session->storage, ending, true, out));
    } while (kwr_file_exists(session->engine, out->text));
    return kwr_write_screenshot(session->engine, out->text, session->machine, format);
}

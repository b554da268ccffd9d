#include "base/text.h"
#include "formats/disk.h"
#include "formats/output.h"
#include "game/replay.h"
#include "game/run.h"

#include <stdlib.h>

enum {
    STEPS_A_SNAPSHOT = 12,
    STEPS_AFTER_A_FAILURE = 120,
    MOST_SNAPSHOTS = 300,
    MOST_SNAPSHOT_BYTES = 32 << 20
};

typedef struct snapshot {
    uint64_t step;
    void *state;
    size_t size;
} snapshot;

struct kwr_history {
    kwr_history_desc desc;
    kwr_machine *machine;
    kwr_engine *engine; /* Lends memory and reads the disk. */
    kwr_replay replay;  /* Of this run. */
    bool partial;       /* It lacks the start of the run. */
    kwr_replay script;  /* That kwr_history_play read. */

    bool takes_snapshots;
    uint64_t next_snapshot;        /* Its step. */
    KWR_ARRAY(snapshot) snapshots; /* Oldest first. */
    size_t snapshot_bytes;
    char gap[KWR_MESSAGE_SIZE]; /* Why there are none before the oldest, if one failed there. */
    KWR_ARRAY(uint8_t) buffer;
};

/* Passes on the status of a call to the history's own engine. */
static kwr_status noted(kwr_history *history, kwr_status status) {
    return kwr_machine_note(history->machine, history->engine, status);
}

static void drop_snapshot(kwr_history *history, uint32_t index) {
    snapshot *dropped = &history->snapshots.items[index];
    history->snapshot_bytes -= dropped->size;
    kwr_free(history->engine, dropped->state);
    memmove(dropped, dropped + 1, (--history->snapshots.count - index) * sizeof *dropped);
}

static void drop_snapshots_from(kwr_history *history, uint64_t step) {
    while (history->snapshots.count &&
           history->snapshots.items[history->snapshots.count - 1].step >= step)
        drop_snapshot(history, history->snapshots.count - 1);
    uint32_t count = history->snapshots.count;
    history->next_snapshot =
        count ? history->snapshots.items[count - 1].step + STEPS_A_SNAPSHOT : 0;
}

void kwr_history_forget_states(kwr_history *history) {
    drop_snapshots_from(history, 0);
    history->gap[0] = '\0';
}

void kwr_history_allow_rewind(kwr_history *history) { history->takes_snapshots = true; }

size_t kwr_history_bytes(const kwr_history *history) { return kwr_memory_used(history->engine); }

kwr_status kwr_history_open(kwr_machine *machine, const kwr_history_desc *desc, kwr_history **out) {
    *out = NULL;
    kwr_history_desc ours = KWR_HISTORY_DESC;
    if (desc)
        KWR_TRY(kwr_machine_note(machine, machine->memory,
                                 kwr_desc_read(machine->memory, &ours, desc, "kwr_history_desc")));
    kwr_history *history = kwr_alloc(machine->memory, 1, sizeof *history);
    if (!history || kwr_engine_create(NULL, &history->engine) != KWR_OK) {
        kwr_free(machine->memory, history);
        return kwr_machine_fail(machine, KWR_ERR_MEMORY, "out of memory");
    }
    history->desc = ours;
    history->machine = machine;
    *out = history;
    return KWR_OK;
}

void kwr_history_close(kwr_history *history) {
    if (!history) return;
    kwr_history_forget_states(history);
    kwr_free(history->engine, history->snapshots.items);
    kwr_free(history->engine, history->buffer.items);
    kwr_replay_free(history->engine, &history->replay);
    kwr_replay_free(history->engine, &history->script);
    kwr_engine_destroy(history->engine);
    kwr_free(history->machine->memory, history);
}

/* Empties it, for the run that the machine has now. */
static kwr_status begin(kwr_history *history) {
    const kwr_game *game = history->machine->game;
    kwr_history_forget_states(history);
    kwr_replay_truncate(&history->replay, 0);
    if (!game) return KWR_ERR_MEMORY; /* The machine has said so. */
    history->partial = game->steps > 0;
    history->replay.length = (uint32_t)game->steps;
    history->replay.seed = game->start.seed;
    history->replay.date = game->start.date;
    return noted(history,
                 kwr_replay_set_save(history->engine, &history->replay, &game->start.records));
}

kwr_status kwr_history_restart(kwr_history *history) {
    kwr_machine_reset(history->machine);
    return begin(history);
}

kwr_status kwr_history_play(kwr_history *history, const char *path) {
    kwr_replay_free(history->engine, &history->script);
    KWR_TRY(noted(history, kwr_replay_read_file(history->engine, path, &history->script)));
    KWR_TRY(noted(history, kwr_replay_start(history->engine, &history->script, history->machine)));
    return begin(history);
}

/* Into the history's buffer. */
static kwr_status save_state(kwr_history *history, size_t *size) {
    if (!KWR_RESERVE(history->engine, history->buffer,
                     history->machine->manifest.fields.state_bytes + 1))
        return noted(history, KWR_ERR_MEMORY);
    return kwr_machine_save_state(history->machine, history->buffer.items, history->buffer.capacity,
                                  size);
}

static kwr_status keep_snapshot(kwr_history *history, snapshot taken) {
    KWR_TRY(save_state(history, &taken.size));
    if (!KWR_RESERVE(history->engine, history->snapshots, 1)) return noted(history, KWR_ERR_MEMORY);
    taken.state = kwr_duplicate(history->engine, history->buffer.items, taken.size, 1);
    if (!taken.state) return noted(history, KWR_ERR_MEMORY);
    history->snapshots.items[history->snapshots.count++] = taken;
    history->snapshot_bytes += taken.size;
    return KWR_OK;
}

static void take_snapshot(kwr_history *history) {
    uint64_t step = kwr_machine_step_count(history->machine);
    drop_snapshots_from(history, step);
    if (keep_snapshot(history, (snapshot){.step = step}) != KWR_OK) {
        /* Going back across the gap would take all of its steps for each single one. */
        kwr_history_forget_states(history);
        kwr_format_text(history->gap, sizeof history->gap, "%s", history->machine->message);
        history->next_snapshot = step + STEPS_AFTER_A_FAILURE;
        return;
    }

    history->next_snapshot = step + STEPS_A_SNAPSHOT;
    while (history->snapshots.count > MOST_SNAPSHOTS ||
           (history->snapshot_bytes > MOST_SNAPSHOT_BYTES && history->snapshots.count > 1)) {
        drop_snapshot(history, 0);
        history->gap[0] = '\0';
    }
}

/* Only when the list is full, so that each change is moved about once. */
static void forget_old_input(kwr_history *history) {
    kwr_replay *replay = &history->replay;
    if (history->desc.keeps_all_input || replay->changes.count < replay->changes.capacity) return;
    uint64_t oldest = history->snapshots.count ? history->snapshots.items[0].step : replay->length;
    uint32_t stale = 0;
    while (stale + 1 < replay->changes.count && replay->changes.items[stale + 1].step <= oldest)
        stale++;
    if (stale <= replay->changes.count / 2) return;

    replay->changes.count -= stale;
    memmove(replay->changes.items, replay->changes.items + stale,
            replay->changes.count * sizeof *replay->changes.items);
    history->partial = true;
}

kwr_status kwr_history_step(kwr_history *history, const kwr_input *input) {
    uint64_t before = kwr_machine_step_count(history->machine);
    kwr_input scripted = kwr_replay_input(&history->script, before);
    if (before < history->script.length) input = &scripted;
    if (history->takes_snapshots && before >= history->next_snapshot) take_snapshot(history);
    forget_old_input(history);

    kwr_status status = kwr_machine_step(history->machine, input);
    if (kwr_machine_step_count(history->machine) > before && history->replay.length == before)
        kwr_replay_append(history->engine, &history->replay, input);
    return status;
}

kwr_status kwr_history_quit(kwr_history *history) {
    kwr_machine *machine = history->machine;
    kwr_replay *replay = &history->replay;
    uint64_t steps = kwr_machine_step_count(machine);
    bool is_running = kwr_machine_status(machine) == KWR_OK && !kwr_machine_has_quit(machine);
    if (is_running && steps && replay->length == steps) {
        kwr_input last = kwr_replay_input(replay, steps - 1);
        last.quitting = true;
        kwr_replay_truncate(replay, (uint32_t)(steps - 1));
        kwr_replay_append(history->engine, replay, &last);
    }
    return kwr_machine_quit(machine);
}

static void repeat_to(kwr_history *history, uint64_t goal) {
    for (uint64_t step = kwr_machine_step_count(history->machine); step < goal; step++) {
        kwr_input input = kwr_replay_input(&history->replay, step);
        if (kwr_machine_step_as(history->machine, &input, KWR_STEP_REPEATED) != KWR_OK) break;
    }
}

kwr_status kwr_history_rewind(kwr_history *history) {
    kwr_machine *machine = history->machine;
    uint64_t now = kwr_machine_step_count(machine);
    if (!history->snapshots.count || history->snapshots.items[0].step >= now ||
        history->replay.length < now)
        return kwr_machine_fail(machine, KWR_ERR_MISSING, "cannot rewind further%s%s",
                                history->gap[0] ? ": " : "", history->gap);

    drop_snapshots_from(history, now);
    const snapshot *last = &history->snapshots.items[history->snapshots.count - 1];
    KWR_TRY(kwr_machine_restore_state(machine, last->state, last->size));
    repeat_to(history, now - 1);
    kwr_replay_truncate(&history->replay, (uint32_t)(now - 1));
    return KWR_OK;
}

kwr_status kwr_history_retrace(kwr_history *history) {
    if (history->partial) return kwr_history_restart(history);
    kwr_machine *machine = history->machine;
    const kwr_replay *replay = &history->replay;
    kwr_start start = {replay->seed, replay->date, .records = {0}};
    kwr_history_forget_states(history);
    kwr_status status = kwr_records_import(machine->memory, &start.records, &replay->save)
                            ? kwr_machine_start_again(machine, &start, replay->length)
                            : kwr_machine_note(machine, machine->memory, KWR_ERR_MEMORY);
    kwr_records_free(machine->memory, &start.records);

    /* If it fails on the way, the input stays, so that the next try goes all the way. */
    if (status == KWR_OK) repeat_to(history, replay->length);
    return status;
}

static kwr_path input_beside(const char *path) {
    kwr_path beside;
    kwr_format_text(beside.text, sizeof beside.text, "%s.replay", path);
    return beside;
}

kwr_status kwr_history_save_state(kwr_history *history, const char *path) {
    const kwr_path input = input_beside(path);
    size_t size = 0;
    KWR_TRY(save_state(history, &size));
    KWR_TRY(noted(history, kwr_file_write(history->engine, path, history->buffer.items, size)));
    if (!history->partial)
        return noted(history, kwr_replay_write_file(history->engine, input.text, &history->replay));
    kwr_disk_remove(input.text);
    return KWR_OK;
}

static kwr_status restore_file(kwr_history *history, const char *path) {
    kwr_bytes state;
    KWR_TRY(noted(history, kwr_file_read_all(history->engine, path, KWR_STATE_MAX_BYTES, &state)));
    kwr_status status = kwr_machine_restore_state(history->machine, state.data, state.size);
    kwr_free(history->engine, state.data);
    return status;
}

kwr_status kwr_history_load_state(kwr_history *history, const char *path) {
    const kwr_path beside = input_beside(path);
    kwr_replay input;
    kwr_status status = kwr_replay_read_file(history->engine, beside.text, &input);
    if (status != KWR_OK && history->desc.is_recording)
        return kwr_machine_fail(history->machine, status,
                                "a recording needs the input that led to the quick save: %s",
                                history->engine->message);

    status = restore_file(history, path);
    if (status == KWR_OK) status = begin(history);
    if (status == KWR_OK && input.length == history->replay.length) {
        kwr_replay_free(history->engine, &history->replay);
        history->replay = input;
        history->partial = false;
    } else {
        kwr_replay_free(history->engine, &input);
    }
    return status;
}

kwr_status kwr_history_write_replay(kwr_history *history, const char *path) {
    if (history->replay.length)
        return noted(history, kwr_replay_write_file(history->engine, path, &history->replay));
    kwr_output *output = NULL;
    KWR_TRY(noted(history, kwr_output_open(history->engine, path, &output)));
    kwr_output_close(output, KWR_ERR_REFUSED);
    return KWR_OK;
}

#include "platform/host/history.h"

#include "game/save_ram.h"
#include "platform/host/storage.h"

enum {
    STEPS_A_SNAPSHOT = 12,
    STEPS_AFTER_A_FAILURE = 120,
    MOST_SNAPSHOTS = 300,
    MOST_SNAPSHOT_BYTES = 32 << 20
};

static void drop_snapshot(kwr_history *history, uint32_t index) {
    kwr_snapshot *snapshot = &history->snapshots.items[index];
    history->snapshot_bytes -= snapshot->size;
    kwr_free(history->engine, snapshot->state);
    memmove(snapshot, snapshot + 1, (--history->snapshots.count - index) * sizeof *snapshot);
}

static void drop_snapshots_from(kwr_history *history, uint64_t step) {
    while (history->snapshots.count &&
           history->snapshots.items[history->snapshots.count - 1].step >= step)
        drop_snapshot(history, history->snapshots.count - 1);
    uint32_t count = history->snapshots.count;
    history->next_snapshot =
        count ? history->snapshots.items[count - 1].step + STEPS_A_SNAPSHOT : 0;
}

void kwr_history_drop_snapshots(kwr_history *history) { drop_snapshots_from(history, 0); }

void kwr_history_free(kwr_history *history) {
    kwr_history_drop_snapshots(history);
    kwr_free(history->engine, history->snapshots.items);
    kwr_free(history->engine, history->buffer.items);
    kwr_replay_free(history->engine, &history->replay);
}

kwr_status kwr_history_begin(kwr_history *history) {
    size_t size = 0;
    const void *block = kwr_machine_save_ram(history->machine, &size);
    kwr_span save;
    kwr_save_ram_read(block, size, &save);
    kwr_history_drop_snapshots(history);
    kwr_replay_truncate(&history->replay, 0);
    history->partial = false;
    return kwr_replay_set_save(history->engine, &history->replay, save.bytes, save.size);
}

void kwr_history_resume(kwr_history *history, kwr_replay *replay) {
    uint64_t step = kwr_machine_step_count(history->machine);
    kwr_history_drop_snapshots(history);
    kwr_replay_free(history->engine, &history->replay);
    history->replay = *replay;
    history->partial = replay->length != step;
    if (history->partial) kwr_replay_truncate(&history->replay, 0);
    history->replay.length = (uint32_t)step;
}

static kwr_status take_message(kwr_history *history, kwr_status status) {
    if (status != KWR_OK)
        kwr_set_message(history->engine, "%s", kwr_machine_error_message(history->machine));
    return status;
}

kwr_status kwr_history_save(kwr_history *history, const void **state, size_t *size) {
    if (!KWR_RESERVE(history->engine, history->buffer,
                     kwr_machine_manifest(history->machine)->state_bytes + 1))
        return KWR_ERR_MEMORY;
    *state = history->buffer.items;
    return take_message(history, kwr_machine_save_state(history->machine, history->buffer.items,
                                                        history->buffer.capacity, size));
}

/* A game that cannot be saved just now only makes the way back longer. */
static void take_snapshot(kwr_history *history) {
    kwr_snapshot snapshot = {.step = kwr_machine_step_count(history->machine)};
    const void *state = NULL;
    drop_snapshots_from(history, snapshot.step);
    history->next_snapshot = snapshot.step + STEPS_AFTER_A_FAILURE;
    if (kwr_history_save(history, &state, &snapshot.size) != KWR_OK ||
        !KWR_RESERVE(history->engine, history->snapshots, 1))
        return;
    snapshot.state = kwr_duplicate(history->engine, state, snapshot.size, 1);
    if (!snapshot.state) return;
    history->snapshots.items[history->snapshots.count++] = snapshot;
    history->snapshot_bytes += snapshot.size;
    history->next_snapshot = snapshot.step + STEPS_A_SNAPSHOT;
    while (history->snapshots.count > MOST_SNAPSHOTS ||
           (history->snapshot_bytes > MOST_SNAPSHOT_BYTES && history->snapshots.count > 1))
        drop_snapshot(history, 0);
}

/* Only when the list is full, so that each change is moved about once. */
static void forget_old_input(kwr_history *history) {
    kwr_replay *replay = &history->replay;
    if (history->keeps_all_input || replay->changes.count < replay->changes.capacity) return;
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
    if (history->takes_snapshots && before >= history->next_snapshot) take_snapshot(history);
    forget_old_input(history);
    kwr_status status = kwr_machine_step(history->machine, input);
    if (kwr_machine_step_count(history->machine) > before && history->replay.length == before)
        kwr_replay_append(history->engine, &history->replay, input);
    return status;
}

static void run_to(kwr_history *history, uint64_t goal) {
    for (uint64_t step = kwr_machine_step_count(history->machine); step < goal; step++) {
        kwr_input input = kwr_replay_input(&history->replay, step);
        if (kwr_machine_step(history->machine, &input) != KWR_OK) break;
    }
}

kwr_status kwr_history_rewind(kwr_history *history) {
    uint64_t now = kwr_machine_step_count(history->machine);
    if (!history->snapshots.count || history->snapshots.items[0].step >= now ||
        history->replay.length < now) {
        const void *state = NULL;
        size_t size = 0;
        KWR_TRY(kwr_history_save(history, &state, &size)); /* It may know a better reason. */
        return kwr_fail(history->engine, KWR_ERR_MISSING, "cannot rewind further");
    }
    drop_snapshots_from(history, now);
    const kwr_snapshot *last = &history->snapshots.items[history->snapshots.count - 1];
    KWR_TRY(take_message(history,
                         kwr_machine_restore_state(history->machine, last->state, last->size)));
    run_to(history, now - 1);
    kwr_replay_truncate(&history->replay, (uint32_t)(now - 1));
    return KWR_OK;
}

kwr_status kwr_history_retrace(kwr_history *history) {
    kwr_history_drop_snapshots(history);
    KWR_TRY(kwr_replay_start(history->engine, &history->replay, history->machine));
    if (history->partial) return kwr_history_begin(history);
    run_to(history, history->replay.length);
    /* If it failed on the way, the next try should still go all the way. */
    return KWR_OK;
}

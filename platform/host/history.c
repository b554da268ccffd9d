#include "platform/host/history.h"

#include "game/save_ram.h"
#include "platform/host/storage.h"

enum { STEPS_A_SNAPSHOT = 12, MOST_SNAPSHOTS = 300, MOST_SNAPSHOT_BYTES = 32 << 20 };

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
    return kwr_replay_set_save(history->engine, &history->replay, save.bytes, save.size);
}

static kwr_status take_message(kwr_history *history, kwr_status status) {
    if (status != KWR_OK)
        kwr_set_message(history->engine, "%s", kwr_machine_message(history->machine));
    return status;
}

kwr_status kwr_history_save(kwr_history *history, const void **state, size_t *size) {
    if (!KWR_RESERVE(history->engine, history->buffer,
                     kwr_machine_manifest(history->machine)->state_bytes + 1))
        return KWR_ERR_MEMORY;
    *state = history->buffer.items;
    return take_message(history, kwr_machine_save(history->machine, history->buffer.items,
                                                  history->buffer.capacity, size));
}

/* A game that cannot be saved just now only makes the way back longer. */
static void take_snapshot(kwr_history *history) {
    kwr_snapshot snapshot = {.step = kwr_machine_step_count(history->machine)};
    const void *state = NULL;
    drop_snapshots_from(history, snapshot.step);
    if (kwr_history_save(history, &state, &snapshot.size) != KWR_OK ||
        !KWR_RESERVE(history->engine, history->snapshots, 1))
        return;
    snapshot.state = kwr_duplicate(history->engine, state, snapshot.size, 1);
    if (!snapshot.state) return;
    history->snapshots.items[history->snapshots.count++] = snapshot;
    history->snapshot_bytes += snapshot.size;
    while (history->snapshots.count > MOST_SNAPSHOTS ||
           (history->snapshot_bytes > MOST_SNAPSHOT_BYTES && history->snapshots.count > 1))
        drop_snapshot(history, 0);
}

kwr_status kwr_history_step(kwr_history *history, const kwr_input *input) {
    uint64_t before = kwr_machine_step_count(history->machine);
    uint32_t count = history->snapshots.count;
    if (before % STEPS_A_SNAPSHOT == 0 &&
        (!count || history->snapshots.items[count - 1].step != before))
        take_snapshot(history);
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
    KWR_TRY(take_message(history, kwr_machine_restore(history->machine, last->state, last->size)));
    run_to(history, now - 1);
    kwr_replay_truncate(&history->replay, (uint32_t)(now - 1));
    return KWR_OK;
}

kwr_status kwr_history_retrace(kwr_history *history) {
    kwr_history_drop_snapshots(history);
    KWR_TRY(kwr_replay_start(history->engine, &history->replay, history->machine));
    run_to(history, history->replay.length);
    /* If it failed on the way, the next try should still go all the way. */
    return KWR_OK;
}

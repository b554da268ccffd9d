#include "tests/support/check.h"

#include <kawara/host.h>

static kwr_machine *machine;
static kwr_history *history;

static kwr_status add_up(kwr_game *game) {
    *(int64_t *)kwr_game_data(game) += kwr_game_input(game)->pads[0].left.x;
    return KWR_OK;
}

/* A state has no room from step 100 to step 399. */
static kwr_status save_or_not(kwr_game *game, void *buffer, size_t capacity, size_t *size) {
    uint64_t step = kwr_step_count(kwr_game_engine(game));
    *size = step >= 100 && step < 400 ? 1 << 24 : 8;
    if (*size > capacity) return KWR_ERR_LIMIT;
    memcpy(buffer, kwr_game_data(game), 8);
    return KWR_OK;
}

static kwr_status stage(kwr_game *game, const void *section, size_t size, void **staged) {
    (void)game, (void)size;
    *staged = (void *)section;
    return KWR_OK;
}

static void commit(kwr_game *game, void *staged, bool keep) {
    if (keep) memcpy(kwr_game_data(game), staged, 8);
}

static void open_history(const kwr_game_kind *kind) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kind;
    CHECK_EQ(kwr_machine_open(&desc, &machine), KWR_OK);
    CHECK_EQ(kwr_history_open(machine, NULL, &history), KWR_OK);
    kwr_history_allow_rewind(history);
}

static void close_history(void) {
    kwr_history_close(history);
    kwr_machine_close(machine);
}

TestSuite(history, .fini = close_history);

static void play(int steps) {
    kwr_input input = KWR_INPUT;
    for (int step = 0; step < steps; step++) {
        input.pads[0].left.x = step % 2;
        CHECK_EQ(kwr_history_step(history, &input), KWR_OK);
    }
}

static int64_t total(void) { return *(int64_t *)kwr_game_data(kwr_machine_game(machine)); }

Test(history, stays_flat_for_an_hour_and_still_rewinds) {
    static const kwr_game_kind kind = {.size = sizeof kind, .data_size = 8, .update = add_up};
    open_history(&kind);
    play(16000);
    size_t used = kwr_history_bytes(history);
    play(200000);
    CHECK(used > 10000 && kwr_history_bytes(history) <= used);
    for (int i = 0; i < 3000; i++) CHECK_EQ(kwr_history_rewind(history), KWR_OK);
    CHECK_EQ(total(), (216000 - 3000) / 2);
}

Test(history, rewinding_stops_where_no_state_could_be_made_and_says_why) {
    static const kwr_game_kind kind = {.size = sizeof kind,
                                       .data_size = 8,
                                       .update = add_up,
                                       .save_state = save_or_not,
                                       .restore_state = stage,
                                       .commit_state = commit};
    open_history(&kind);
    play(600);
    while (kwr_history_rewind(history) == KWR_OK) continue;
    uint64_t step = kwr_machine_step_count(machine);
    CHECK_THAT(step >= 400 && step <= 520, "it stopped at %d", (int)step);
    CHECK_EQ(total(), step / 2);
    const char *message = kwr_machine_error_message(machine);
    CHECK_THAT(strstr(message, "cannot rewind further: the state needs"), "%s", message);
}

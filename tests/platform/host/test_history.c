#include "platform/host/history.h"
#include "tests/support/check.h"

ENGINE_SUITE(history);

static kwr_status add_up(kwr_game *game) {
    *(int64_t *)kwr_game_data(game) += kwr_game_input(game)->pads[0].left.x;
    return KWR_OK;
}

static void play(kwr_history *history, int steps) {
    kwr_input input = KWR_INPUT;
    for (int step = 0; step < steps; step++) {
        input.pads[0].left.x = step % 2;
        CHECK_EQ(kwr_history_step(history, &input), KWR_OK);
    }
}

Test(history, stays_flat_for_an_hour_and_still_rewinds) {
    static const kwr_game_kind kind = {.size = sizeof kind, .data_size = 8, .update = add_up};
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = &kind;
    kwr_history history = {.engine = engine, .takes_snapshots = true};
    CHECK_EQ(kwr_machine_open(&desc, &history.machine), KWR_OK);
    play(&history, 16000);
    size_t used = kwr_memory_used(engine);
    play(&history, 200000);
    CHECK(kwr_memory_used(engine) <= used && history.partial);
    for (int i = 0; i < 3000; i++) OK(kwr_history_rewind(&history));
    CHECK_EQ(*(int64_t *)kwr_game_data(kwr_machine_game(history.machine)), (216000 - 3000) / 2);
    kwr_machine_close(history.machine);
    kwr_history_free(&history);
}

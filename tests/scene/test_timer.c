#include "tests/support/check.h"

#include <stdlib.h>

ENGINE_SUITE(timers);

static uint64_t due_steps; /* A bit for each step in which a timer was due. */

static void note_due(void *user, kwr_engine *which, const kwr_event *event) {
    (void)user;
    if (event->type == KWR_EVENT_TIMER) due_steps |= (uint64_t)1 << kwr_step_count(which);
}

static kwr_timer start(kwr_time interval, uint32_t count) {
    kwr_scene scene;
    kwr_timer timer;
    kwr_timer_desc desc = {.size = sizeof desc, .count = count, .interval = interval};
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_timer_create(engine, scene, &desc, &timer));
    kwr_listen(engine, note_due, NULL);
    return timer;
}

static void run(int steps) {
    while (steps--) OK(kwr_step(engine));
}

Test(timers, the_rest_of_a_step_counts_towards_the_next_time_also_after_a_restore) {
    kwr_timer timer = start(KWR_MILLISECONDS(40), 4);
    run(4);
    saved_state state = save_state(engine);
    for (int pass = 0; pass < 2; pass++) {
        due_steps = 0;
        run(20);
        CHECK_EQ(due_steps, 1 << 5 | 1 << 8 | 1 << 10);
        CHECK(!kwr_exists(engine, timer.id));
        OK(kwr_state_restore(engine, state.bytes, state.size));
    }
    free(state.bytes);
}

Test(timers, a_bad_time_is_refused_and_changes_nothing) {
    kwr_timer timer = start(KWR_TIME_MAX, 0);
    kwr_timer_desc desc = KWR_TIMER_DESC;
    desc.interval = -1;
    FAILS(kwr_timer_set(engine, timer, &desc), KWR_ERR_ARGUMENT, "interval");
    run(3);
    OK(kwr_timer_get(engine, timer, &desc));
    CHECK_EQ(desc.interval, KWR_TIME_MAX);
    CHECK_EQ(desc.elapsed, KWR_MILLISECONDS(50));
}

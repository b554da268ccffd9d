#include "tests/script/play.h"

Test(spares, lists_that_grow_and_go_leave_no_pile_of_unused_blocks) {
    kwr_machine *machine = open_script("function kawara.update()\n"
                                       "  for _ = 1, 50 do\n"
                                       "    local list = {}\n"
                                       "    for i = 1, 4 do list[i] = i end\n"
                                       "  end\n"
                                       "end");
    play(machine, 1);
    const kwr_script *script = kwr_game_data(kwr_machine_game(machine));
    size_t most[2] = {0};
    for (int step = 0; step < 600; step++) {
        play(machine, 1);
        size_t held = script->memory_used + script->spare_bytes, *half = &most[step >= 100];
        if (held > *half) *half = held;
    }
    CHECK_THAT(most[1] <= most[0] + most[0] / 20, "%zu, then %zu", most[0], most[1]);
    kwr_machine_close(machine);
}

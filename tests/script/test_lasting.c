/* kawara.save. */
#include "tests/script/play.h"

static void copy_save_ram(kwr_machine *to, kwr_machine *from) {
    size_t size = 0;
    const void *bytes = kwr_machine_save_ram(from, &size);
    memcpy(kwr_machine_save_ram(to, &size), bytes, size);
}

Test(lasting, it_is_there_for_the_next_version_of_the_game_to_load) {
    kwr_machine *first =
        open_script("kawara.save = { name = 'Io\\0', [2] = 0.5, keys = { true, false, { -7 } } }");
    kwr_machine *second = open_script("local save = kawara.save\n"
                                      "print(#save.name, save[2], save.keys[2], save.keys[3][1])");
    play(first, 1);
    copy_save_ram(second, first);
    play(second, 1);
    CHECK_THAT(strcmp(game_log, "3\t0.5\tfalse\t-7\n") == 0, "%s", game_log);
    kwr_machine_close(first);
    kwr_machine_close(second);
}

Test(lasting, the_host_hears_of_changes_at_any_depth_and_of_nothing_else) {
    kwr_machine *machine = open_script("kawara.save.bag = { coins = 0, gems = 1 }\n"
                                       "function kawara.update()\n"
                                       "  local bag, step = kawara.save.bag, kawara.step_count()\n"
                                       "  bag.coins = step // 10\n"
                                       "  if step == 13 then bag.coins, bag.gems = 1, 2 end\n"
                                       "  if step == 15 then kawara.save.bag = {} end\n"
                                       "end");
    play(machine, 10);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 1);
    play(machine, 1);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 2);
    play(machine, 3);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 3);
    play(machine, 2);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 4);
    kwr_machine_close(machine);
}

static void check_refused(const char *script, const char *words) {
    kwr_machine *machine = open_script(script);
    GAME_FAILS(machine, kwr_machine_step(machine, NULL), words);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 0);
    kwr_machine_close(machine);
}

Test(lasting, what_cannot_last_is_named) {
    check_refused("kawara.save.hero = { { jump = print } }", "kawara.save.hero[1].jump cannot be");
    check_refused("kawara.save.again = kawara.save", "does a table hold itself?");
    check_refused("kawara.save[{}] = 1", "kawara.save has a key that is not");
    check_refused("kawara.save.diary = ('x'):rep(40000)", "save_bytes");
    check_refused("kawara.save = 3", "kawara.save must be a table");
}

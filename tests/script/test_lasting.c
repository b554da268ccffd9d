/* kawara.save, named records and the date. */
#include "game/saves/block.h"
#include "tests/script/play.h"

#include <stdio.h>
#include <stdlib.h>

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
    check_refused("kawara.save[{}] = 1", "kawara.save has a key that is not");
    check_refused("\nkawara.store('a', { { 1, print } })",
                  "main.lua:2: the record's value[1][2] cannot");
    check_refused("kawara.store('a', ('x'):rep(600000))", "main.lua:1: the lasting save needs 600");
    check_refused("kawara.store('a', slot)", "kawara.erase_record");
    check_refused("kawara.store('', 1)", "1 to 64 bytes");
    check_refused("kawara.date('%A')", "not %A");
    check_refused("kawara.save = 3", "kawara.save must be a table");
}

/* Runs two scripts, the second with the first's save, and checks all that they log. */
static void check_restart(const char *first_script, const char *second_script, const char *log) {
    kwr_machine *first = open_script(first_script), *second = open_script(second_script);
    play(first, 10);
    copy_save_ram(second, first);
    play(second, 1);
    CHECK_THAT(strcmp(game_log, log) == 0, "%s", game_log);
    kwr_machine_close(first);
    kwr_machine_close(second);
}

Test(lasting, shared_tables_circles_and_long_chains_come_back_as_they_were) {
    check_restart("local save, sword = kawara.save, setmetatable({ uses = 1 }, {})\n"
                  "save.bag, save.held, save.self = { sword }, sword, save\n"
                  "for i = 1, 5000 do save.room = { number = i, back = save.room } end",
                  "local save, count = kawara.save, 0\n"
                  "while save.room do count, save.room = count + 1, save.room.back end\n"
                  "print(save.bag[1] == save.held, save.self == save, save.held.uses, count)",
                  "kawara.save.held has a metatable, which is not saved: set it again after a "
                  "restart\ntrue\ttrue\t1\t5000\n");
}

Test(lasting, a_save_that_outgrows_its_room_keeps_the_last_that_fitted) {
    check_restart("function kawara.update()\n"
                  "  kawara.save.level = kawara.step_count()\n"
                  "  if kawara.step_count() == 3 then kawara.save.diary = ('x'):rep(600000) end\n"
                  "end",
                  "print(kawara.save.level)",
                  "Progress was not saved: the lasting save needs 600023 bytes, and the game's "
                  "save_bytes allow 524288. The last save that fitted is kept.\n2\n");
}

Test(lasting, it_is_stored_again_once_it_fits) {
    kwr_machine *machine =
        open_script("kawara.save.deep = { { ('x'):rep(600000) } }\n"
                    "local inner = kawara.save.deep[1]\n"
                    "function kawara.update()\n"
                    "  if kawara.step_count() == 5 then rawset(inner, 1, 1) end\n"
                    "end");
    play(machine, 5);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 0);
    CHECK(strstr(kwr_machine_take_notice(machine), "not saved") &&
          !kwr_machine_take_notice(machine));
    play(machine, 1);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 1);
    kwr_machine_close(machine);
}

Test(lasting, records_are_copies_that_can_be_listed_and_erased) {
    check_restart(
        "local hero = { name = 'Zoë' }\n"
        "kawara.store('slot 2', hero) kawara.store('volume', 0.5)\n"
        "kawara.store('gone', false) kawara.store('Zoë', {})\n"
        "hero.name, kawara.save.x = 'later', 1\n"
        "print(kawara.read_record('gone'), kawara.erase_record('gone'), "
        "kawara.erase_record('gone'), pcall(kawara.store, 'volume', print) == false)",
        "print(table.concat(kawara.list_records(), '|'), kawara.read_record('slot 2').name,"
        " kawara.read_record('volume'), kawara.read_record('gone'), kawara.save.x)",
        "false\ttrue\tfalse\ttrue\nZoë|slot 2|volume\tZoë\t0.5\tnil\t1\n");
}

Test(lasting, a_record_is_stored_even_if_its_frame_then_fails) {
    kwr_machine *first = open_script("kawara.store('slot', 7) kawara.save.half = 1 error('late')");
    kwr_machine *second = open_script("print(kawara.read_record('slot'), kawara.save.half)");
    GAME_FAILS(first, kwr_machine_step(first, NULL), "late");
    copy_save_ram(second, first);
    play(second, 1);
    CHECK_THAT(strstr(game_log, "7\tnil\n"), "%s", game_log);
    kwr_machine_close(first);
    kwr_machine_close(second);
}

static kwr_machine *open_with_bytes(const char *script, const char *bytes, size_t count) {
    kwr_machine *machine = open_script(script);
    size_t size = 0;
    void *ram = kwr_machine_save_ram(machine, &size);
    kwr_record main = {.name = KWR_MAIN_RECORD, .contents = {(const uint8_t *)bytes, count}};
    kwr_block_write(&(kwr_save){.records = {&main, 1, 1}}, ram, size);
    return machine;
}

Test(lasting, version_1_is_read_and_left_as_it_is_until_the_game_changes_it) {
    static const char tree[] = "\1\6\1\5\1a\6\1\3\2\3\16"; /* { a = { 7 } } */
    kwr_machine *machine =
        open_with_bytes("local a = kawara.save.a print(a[1])\n"
                        "function kawara.update() a[1] = 7 + kawara.step_count() // 3 end",
                        tree, sizeof tree - 1);
    play(machine, 3);
    CHECK_THAT(strcmp(game_log, "7\n") == 0, "%s", game_log);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 0);
    play(machine, 1);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 1);
    kwr_machine_close(machine);
}

Test(lasting, values_of_a_newer_version_are_not_guessed_at_and_are_kept) {
    static const char newer[] = "\3\6\1\5\6future\2";
    kwr_machine *machine = open_with_bytes(
        "print(next(kawara.save))\n"
        "function kawara.update() kawara.save.x = kawara.step_count() > 2 or nil end",
        newer, sizeof newer - 1);
    play(machine, 2);
    CHECK_THAT(strstr(game_log, "needs a newer Kawara") && strstr(game_log, "nil\n"), "%s",
               game_log);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 0);
    play(machine, 2);
    size_t size = 0;
    const char *ram = kwr_machine_save_ram(machine, &size);
    size_t at = 0;
    while (at < 200 && memcmp(ram + at, newer, sizeof newer - 1) != 0) at++;
    CHECK(kwr_machine_save_ram_changes(machine) == 1 && at < 200);
    kwr_machine_close(machine);
}

Test(lasting, the_date_follows_the_steps_and_goes_with_a_state) {
    const char *script =
        "local began = kawara.date()\n"
        "function kawara.update() if kawara.step_count() == 130 then\n"
        "  local now = kawara.date('*t')\n"
        "  print(began, kawara.date('%d.%m.%Y %H:%M:%S %s %%'), now.wday, now.min)\n"
        "end end";
    kwr_machine *first = open_script(script), *second = open_script(script);
    kwr_machine_set_start(first, 0, 1709251199); /* The last second of a leap day. */
    play(first, 100);
    saved_state state = save_game(first);
    GAME_OK(second, kwr_machine_restore_state(second, state.bytes, state.size));
    play(second, 40);
    CHECK_THAT(strcmp(game_log, "2024-02-29 23:59:59\t01.03.2024 00:00:01 1709251201 %\t6\t0\n") ==
                   0,
               "%s", game_log);
    free(state.bytes);
    kwr_machine_close(first);
    kwr_machine_close(second);
}

Test(lasting, records_have_a_limit) {
    kwr_machine *machine =
        open_script("for i = 1, 5000 do kawara.store(('%04d'):format(i), i) end");
    GAME_FAILS(machine, kwr_machine_step(machine, NULL),
               "main.lua:1: a game may have 4096 records");
    CHECK(strcmp(kwr_game_record_name(kwr_machine_game(machine), 4095), "4096") == 0);
    kwr_machine_close(machine);
}

Test(lasting, it_is_stored_once_a_record_has_made_room) {
    const char *const ways[] = {"kawara.erase_record('big')", "kawara.store('big', 1)"};
    for (size_t i = 0; i < KWR_COUNT(ways); i++) {
        char script[256];
        snprintf(script, sizeof script,
                 "kawara.store('big', ('x'):rep(300000)) kawara.save.diary = ('y'):rep(300000)\n"
                 "function kawara.update() if kawara.step_count() == 5 then %s end end",
                 ways[i]);
        kwr_machine *first = open_script(script),
                    *second = open_script("print(#kawara.save.diary)");
        play(first, 10);
        copy_save_ram(second, first);
        play(second, 1);
        kwr_machine_close(first);
        kwr_machine_close(second);
    }
}

Test(lasting, the_warning_of_a_metatable_leaves_no_trace_in_states) {
    kwr_machine *machine = open_script(
        "local Item = { __mode = 'v' }\n"
        "function kawara.update()\n"
        "  kawara.store('slot', { party = { { inventory = { setmetatable({}, Item) } } } })\n"
        "end");
    saved_state start = save_game(machine);
    play(machine, 1);
    saved_state warned = save_game(machine);
    restore_game(machine, start);
    play(machine, 1);
    saved_state silent = save_game(machine);
    CHECK(same_state(warned, silent));

    free(start.bytes);
    free(warned.bytes);
    free(silent.bytes);
    kwr_machine_close(machine);
}

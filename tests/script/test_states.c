#include "tests/script/play.h"

#include <stdio.h>
#include <stdlib.h>

#define TANGLE "tests/script/tangle"

static void play_with_input(kwr_machine *machine, int steps) {
    while (steps--) {
        kwr_input input = KWR_INPUT;
        input.pads[0].buttons = kwr_mix(kwr_machine_step_count(machine) / 3);
        GAME_OK(machine, kwr_machine_step(machine, &input));
    }
}

static void check_state(kwr_machine *machine, saved_state wanted) {
    saved_state state = save_game(machine);
    CHECK(same_state(state, wanted));
    free(state.bytes);
}

Test(states, rolling_back_on_every_frame_equals_running_straight) {
    kwr_machine *straight = open_rom(kwr_lua_kind(), TANGLE);
    kwr_machine *rolled = open_rom(kwr_lua_kind(), TANGLE);
    for (int frame = 0; frame < 120; frame++) {
        saved_state before = save_game(rolled);
        play(rolled, 1 + frame % 3);
        restore_game(rolled, before);
        free(before.bytes);
        game_log[0] = '\0';
        play_with_input(rolled, 1);
        play_with_input(straight, 1);
        long long first = 0, second = 1;
        CHECK(sscanf(game_log, "%lld %lld", &first, &second) == 2 || frame == 0);
        CHECK(first == second || frame == 0);
        saved_state wanted = save_game(straight);
        check_state(rolled, wanted);
        free(wanted.bytes);
    }
    kwr_machine_close(straight);
    kwr_machine_close(rolled);
}

Test(states, a_fresh_process_goes_on_in_the_same_way) {
    kwr_machine *machine = open_rom(kwr_lua_kind(), TANGLE);
    play_with_input(machine, 70);
    saved_state state = save_game(machine);
    char path[64], command[512];
    snprintf(path, sizeof path, "%s/state", write_rom("state", "", NULL));
    FILE *file = fopen(path, "wb");
    CHECK(fwrite(state.bytes, state.size, 1, file) == 1 && fclose(file) == 0);
    snprintf(command, sizeof command, BUILD_DIR "/tests/resume " TANGLE " 50 < %s", path);
    file = popen(command, "r");
    state.size = fread(state.bytes, 1, kwr_machine_manifest(machine)->state_bytes, file);
    CHECK_EQ(pclose(file), 0);
    play(machine, 50);
    check_state(machine, state);
    free(state.bytes);
    kwr_machine_close(machine);
}

static void reseal_game(saved_state state) {
    enum { OWN_SIZE_AT = 8, CHECKSUM_AT = 16, HEADER_SIZE = 24 };
    const uint8_t *size = state.bytes + OWN_SIZE_AT;
    uint64_t checksum = kwr_hash(state.bytes + HEADER_SIZE,
                                 (size[0] | size[1] << 8 | size[2] << 16) - HEADER_SIZE, 0);
    for (int i = 0; i < 8; i++) state.bytes[CHECKSUM_AT + i] = checksum >> 8 * i;
}

/* With its checksum made right again, so that the damage reaches the reader. */
Test(states, a_damaged_one_is_refused_and_changes_nothing_or_else_plays_safely) {
    kwr_machine *machine = open_rom(kwr_lua_kind(), TANGLE);
    play_with_input(machine, 14);
    saved_state good = save_game(machine), bad = save_game(machine);
    size_t own_size = good.bytes[8] | good.bytes[9] << 8;
    int refused = 0;
    for (uint64_t seed = 1; seed <= 1200; seed++) {
        memcpy(bad.bytes, good.bytes, good.size);
        bad.bytes[300 + kwr_mix(seed) % (own_size - 300)] ^= 1 << seed % 8;
        reseal_game(bad);
        if (kwr_machine_restore_state(machine, bad.bytes, bad.size) == KWR_OK) {
            kwr_machine_step(machine, NULL);
            restore_game(machine, good);
        } else if (refused++ % 8 == 0) {
            check_state(machine, good);
        }
    }
    CHECK(refused > 200);
    free(good.bytes);
    free(bad.bytes);
    kwr_machine_close(machine);
}

static void check_refusal(const char *script, const char *words) {
    kwr_machine *machine = open_script(script);
    static uint8_t state[1 << 16];
    GAME_FAILS(machine, kwr_machine_save_state(machine, state, sizeof state, &(size_t){0}), words);
    play(machine, 1);
    kwr_machine_close(machine);
}

Test(states, a_dead_coroutine_and_the_main_one_are_kept) {
    kwr_machine *machine =
        open_script("local main, task = coroutine.running(), coroutine.create(coroutine.yield)\n"
                    "function kawara.update()\n"
                    "  assert(coroutine.running() == main)\n"
                    "  print(coroutine.status(task), (coroutine.resume(task)))\n"
                    "end");
    play(machine, 2);
    saved_state state = save_game(machine);
    restore_game(machine, state);
    play(machine, 1);
    CHECK(strcmp(game_log, "suspended\ttrue\nsuspended\ttrue\ndead\tfalse\n") == 0);
    free(state.bytes);
    kwr_machine_close(machine);
}

Test(states, a_long_chain_needs_no_stack) {
    kwr_machine *machine = open_script("local chain for _ = 1, 50000 do chain = { chain } end\n"
                                       "function kawara.update()\n"
                                       "  local length, link = 0, chain\n"
                                       "  while link do length, link = length + 1, link[1] end\n"
                                       "  print(length)\n"
                                       "end");
    saved_state state = save_game(machine);
    restore_game(machine, state);
    play(machine, 1);
    CHECK(strcmp(game_log, "50000\n") == 0);
    free(state.bytes);
    kwr_machine_close(machine);
}

Test(states, one_past_the_budget_is_refused) {
    check_refusal("function kawara.draw() text = ('x'):rep(10 << 20) end", "state_bytes");
}

Test(states, a_restore_brings_a_failed_game_back) {
    kwr_machine *machine =
        open_script("function kawara.update() assert(not kawara.pad():held()) end");
    saved_state state = save_game(machine);
    kwr_input input = KWR_INPUT;
    input.pads[0].buttons = KWR_BUTTON_A;
    GAME_FAILS(machine, kwr_machine_step(machine, &input), "assertion failed");
    restore_game(machine, state);
    play(machine, 2);
    free(state.bytes);
    kwr_machine_close(machine);
}

typedef struct footprint {
    size_t state, engine, scripts;
} footprint;

/* Scripts hold garbage most of the time, so theirs is the lowest that it gets. */
static footprint footprint_over(kwr_machine *machine, int steps) {
    footprint found = {.scripts = SIZE_MAX};
    while (steps--) {
        play(machine, 1);
        size_t bytes = kwr_machine_script_bytes(machine);
        if (bytes < found.scripts) found.scripts = bytes;
    }
    saved_state state = save_game(machine);
    free(state.bytes);
    found.state = state.size;
    found.engine = kwr_memory_used(kwr_game_engine(latest_game));
    return found;
}

Test(states, a_thousand_level_changes_leave_memory_and_state_flat) {
    kwr_machine *machine = open_rom(kwr_lua_kind(), "tests/script/levels");
    footprint_over(machine, 100);
    footprint early = footprint_over(machine, 200);
    footprint_over(machine, 600);
    footprint late = footprint_over(machine, 200);
    /* Births and ids take a byte more once they are far from those of the baseline. */
    CHECK_THAT(late.state <= early.state + 8, "%zu, then %zu", early.state, late.state);
    CHECK_EQ(late.engine, early.engine);
    CHECK_THAT(late.scripts < early.scripts + early.scripts / 10, "%zu, then %zu", early.scripts,
               late.scripts);
    kwr_machine_close(machine);
}

Test(states, a_restore_undoes_every_sort_of_write_to_what_load_made) {
    kwr_machine *machine = open_script(
        "local t, count, scene = {}, 0, kawara.scene()\n"
        "for i = 1, 7 do t[i] = { 3, 2, 1 } end\n"
        "setmetatable(t[6], {})\n"
        "function kawara.update()\n"
        "  print(t[1][1], t[2].x, t[3][4], #t[4], t[5][1], not getmetatable(t[6]), t[7][2], "
        "count,\n"
        "    scene.data.x)\n"
        "  t[1][1], count, scene.data.x = 9, 9, 9\n"
        "  rawset(t[2], 'x', 9) table.insert(t[3], 9) table.remove(t[4]) table.sort(t[5])\n"
        "  setmetatable(t[6], nil) table.move(t[1], 1, 1, 2, t[7])\n"
        "end");
    saved_state state = save_game(machine);
    for (int turn = 0; turn < 2; turn++) {
        game_log[0] = '\0';
        play(machine, 2);
        CHECK_THAT(!strcmp(game_log,
                           "3\tnil\tnil\t3\t3\tfalse\t2\t0\tnil\n9\t9\t9\t2\t1\ttrue\t9\t9\t9\n"),
                   "%s", game_log);
        restore_game(machine, state);
        check_state(machine, state);
    }
    free(state.bytes);
    kwr_machine_close(machine);
}

/* Every byte of the section is changed in turn, in a game whose coroutines wait in all sorts of
 * places. Under the sanitizers this finds a forged stack that the interpreter runs wild on. */
Test(states, a_forged_coroutine_is_refused_or_else_runs_safely) {
    char *script = output_of("lua5.4 tests/script/random/generate.lua 5");
    kwr_machine *machine = open_script(script);
    play(machine, 25);
    saved_state good = save_game(machine), bad = save_game(machine);
    size_t own_size = good.bytes[8] | good.bytes[9] << 8;

    int refused = 0, accepted = 0;
    for (size_t at = 200; at < own_size; at++) {
        memcpy(bad.bytes, good.bytes, good.size);
        bad.bytes[at] += (const int[]){1, -1, 8, -8}[kwr_mix(at) % 4];
        reseal_game(bad);
        if (kwr_machine_restore_state(machine, bad.bytes, bad.size) != KWR_OK) {
            refused++;
            continue;
        }
        accepted++;
        for (int step = 0; step < 2; step++) step_watched(machine);
    }
    CHECK_THAT(refused > 500 && accepted > 500, "%d refused, %d accepted", refused, accepted);
    restore_game(machine, good);
    check_state(machine, good);

    free(good.bytes);
    free(bad.bytes);
    free(script);
    kwr_machine_close(machine);
}

/* Kawara 1.0 wrote the state after 20 frames, and printed `expected` in the next 20. */
Test(states, one_from_1_0_with_closures_iterators_and_weak_tables_goes_on) {
    static uint8_t bytes[1 << 16];
    FILE *file = fopen("tests/script/version_1/frame-20.state", "rb");
    saved_state old = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    kwr_machine *machine = open_rom(kwr_lua_kind(), "tests/script/version_1/rom");
    play(machine, 3);
    restore_game(machine, old);

    game_log[0] = '\0';
    for (int frame = 0; frame < 20; frame++) {
        play(machine, 1);
        saved_state state = save_game(machine);
        restore_game(machine, state);
        free(state.bytes);
    }
    char *expected = output_of("cat tests/script/version_1/expected");
    CHECK_THAT(strcmp(game_log, expected) == 0, "%s", game_log);
    free(expected);
    kwr_machine_close(machine);
}

Test(states, a_change_deep_in_the_save_is_stored_after_a_restore) {
    const char *rom = write_rom("main.lua",
                                "local old, new = { coins = 0 }, nil\n"
                                "function kawara.update()\n"
                                "  local step = kawara.step_count()\n"
                                "  if step == 0 then new = {} kawara.save.bags = { old, new } end\n"
                                "  if step == 2 then old.coins = 1 end\n"
                                "  if step == 4 then new[1] = true end\n"
                                "  if step == 6 then kawara.save = { 1 } end\n"
                                "end",
                                NULL);
    kwr_machine *straight = open_rom(kwr_lua_kind(), rom);
    for (int step = 0; step < 8; step++) {
        kwr_machine *resumed = open_rom(kwr_lua_kind(), rom);
        saved_state before = save_game(straight);
        restore_game(resumed, before);
        play(straight, 1);
        play(resumed, 1);

        saved_state after = save_game(straight);
        check_state(resumed, after);
        free(before.bytes);
        free(after.bytes);
        kwr_machine_close(resumed);
    }
    kwr_machine_close(straight);
}

Test(states, another_environment_for_a_function_from_load_is_kept_and_undone) {
    const char *rom = write_rom("main.lua",
                                "name = 'outer'\n"
                                "local function ask() return name end\n"
                                "function kawara.update()\n"
                                "  print(ask(), name, (debug.getupvalue(ask, 1)))\n"
                                "  local own\n"
                                "  debug.upvaluejoin(ask, 1, function() return own end, 1)\n"
                                "  debug.setupvalue(ask, 1, { name = 'inner' })\n"
                                "end",
                                NULL);
    kwr_machine *first = open_rom(kwr_lua_kind(), rom), *second = open_rom(kwr_lua_kind(), rom);
    saved_state before = save_game(first);
    play(first, 1);
    saved_state after = save_game(first);
    restore_game(first, before);
    play(first, 1);
    restore_game(second, after);
    play(second, 1);
    CHECK_THAT(strcmp(game_log, "outer\touter\t_ENV\nouter\touter\t_ENV\ninner\touter\t_ENV\n") ==
                   0,
               "%s", game_log);

    free(before.bytes);
    free(after.bytes);
    kwr_machine_close(first);
    kwr_machine_close(second);
}

Test(states, a_forged_list_of_late_modules_is_refused_or_else_plays_safely) {
    static char module[8192];
    snprintf(module, sizeof module, "return { 'a short line', '%05000d' }", 0);
    const char *rom = write_rom("main.lua", "function kawara.update() said = require('talk') end",
                                "talk.lua", module, NULL);
    kwr_machine *machine = open_rom(kwr_lua_kind(), rom);
    play(machine, 1);
    saved_state good = save_game(machine), bad = save_game(machine);
    CHECK(good.size < 5000);

    int refused = 0;
    for (size_t at = 300; at < (size_t)(good.bytes[8] | good.bytes[9] << 8); at++) {
        memcpy(bad.bytes, good.bytes, good.size);
        bad.bytes[at] += 2;
        reseal_game(bad);
        if (kwr_machine_restore_state(machine, bad.bytes, bad.size) == KWR_OK)
            kwr_machine_step(machine, NULL);
        else refused++;
        restore_game(machine, good);
    }
    CHECK(refused > 100);
    check_state(machine, good);
    free(good.bytes);
    free(bad.bytes);
    kwr_machine_close(machine);
}

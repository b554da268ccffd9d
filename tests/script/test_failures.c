/* Whatever a script does wrong ends in a message, and the host lives on. */
#include "tests/script/play.h"

#include <stdio.h>
#include <stdlib.h>

static void check_failure(const char *script, const char *words) {
    kwr_machine *machine = open_script(script);
    game_log[0] = '\0';
    GAME_FAILS(machine, kwr_machine_step(machine, NULL), words);
    GAME_FAILS(machine, kwr_machine_step(machine, NULL), words);
    CHECK(strstr(game_log, words));
    kwr_machine_close(machine);
}

Test(failures, an_error_has_file_line_and_traceback) {
    kwr_machine *machine = open_rom(
        kwr_lua_kind(),
        write_rom("main.lua", "function kawara.draw()\n  require('hud').show()\nend", "hud.lua",
                  "return { show = function()\n\n  return {} + 1\nend }", NULL));
    GAME_FAILS(machine, kwr_machine_step(machine, NULL),
               "hud.lua:3: attempt to perform arithmetic on a table value\nstack traceback:\n"
               "\thud.lua:3: in field 'show'\n\tmain.lua:2: in function <main.lua:1>");
    CHECK_THAT(!strstr(kwr_machine_error_message(machine), "[C]"), "%s",
               kwr_machine_error_message(machine));
    kwr_machine_close(machine);
}

Test(failures, an_error_in_a_coroutine_shows_its_frames) {
#define TALK \
    "local function greet(npc) return npc.name:upper() end\nlocal function talk() greet{} end\n"
#define FRAMES "\nstack traceback:\n\tmain.lua:1: in upvalue 'greet'\n\tmain.lua:2: in "
    check_failure(TALK "coroutine.wrap(talk)()",
                  FRAMES "function <main.lua:2>\n\tmain.lua:3: in main");
    check_failure(TALK "assert(coroutine.resume(coroutine.create(talk)))", FRAMES);
    check_failure(TALK "kawara.scene():script(talk)", FRAMES);
    check_failure(
        TALK "coroutine.wrap(function()\ncoroutine.wrap(talk)() end)()", FRAMES
        "function <main.lua:2>\n\tmain.lua:4: in function <main.lua:3>\n\tmain.lua:4: in main");
    check_failure(TALK "coroutine.resume(coroutine.create(talk)) error('other')",
                  "other\nstack traceback:\n\t[C]: in global 'error'\n\tmain.lua:3: in main");
}

Test(failures, faults_of_every_sort_have_a_place) {
    check_failure("\nlocal x = = 1", "main.lua:2: unexpected symbol");
    check_failure("\xef\xbb\xbf-- one\r\n-- two\r\nerror('three')\r\n", "main.lua:3: three");
    check_failure("error({ code = 1 })", "main.lua:1: error with a table");
    check_failure("kawara.scene():after(0, function()\nerror('late') end)", "main.lua:2: late");
    check_failure("local function f() return 1 + f() end f()", "main.lua:1: stack overflow");
    check_failure("require('absent.part')", "has no absent/part.lua or absent/part/init.lua");
    check_failure("local t = {} setmetatable(t, { __call = t })()", "main.lua:1: '__call' chain");
    check_failure("require('main')", "main.lua:1: module 'main' requires itself");
    check_failure("kawara.update = 5", "kawara.update must be a function, not number");
    check_failure("\x1bLuaT", "binary chunk");
}

Test(failures, runaway_memory_cannot_be_caught) {
    const char *scripts[] = {
        "local t = {} while true do t[#t + 1] = {} end",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(99) .. #t end) end",
        "local s = ('x'):rep(1 << 40)",
        "local t = {} coroutine.wrap(function() while true do t = { t } end end)()",
    };
    for (size_t i = 0; i < KWR_COUNT(scripts); i++) {
        kwr_machine *machine =
            open_rom(kwr_lua_kind(), write_rom("main.lua", scripts[i], "game.json",
                                               "{\"script_bytes\": 1000000}", NULL));
        GAME_FAILS(machine, kwr_machine_step(machine, NULL), "script_bytes");
        CHECK(kwr_machine_script_bytes(machine) < 2100000);
        kwr_machine_close(machine);
    }
}

Test(failures, garbage_does_not_count_against_the_cap) {
    kwr_machine *machine = open_rom(
        kwr_lua_kind(),
        write_rom("main.lua", "kept = ('x'):rep(600000) for i = 1, 50000 do local _ = { i } end",
                  "game.json", "{\"script_bytes\": 1000000}", NULL));
    play(machine, 1);
    kwr_machine_close(machine);
}

Test(failures, what_load_made_and_the_game_dropped_does_not_count_against_the_cap) {
    kwr_machine *machine = open_rom(
        kwr_lua_kind(),
        write_rom(
            "main.lua",
            "local function fill(list) for i = 1, 700 do list[i] = ('x'):rep(999) .. i end end\n"
            "local level, extra = {}, {}\n"
            "fill(level)\n"
            "function kawara.update()\n"
            "  if kawara.step_count() == 5 then fill(extra) fill({}) fill({}) end\n"
            "  level = {} fill(level)\n"
            "end",
            "game.json", "{\"script_bytes\": 1000000}", NULL));
    play(machine, 5);
    GAME_FAILS(machine, kwr_machine_step(machine, NULL), "script_bytes");
    kwr_machine_close(machine);
}

static void check_endless(const char *loop) {
    char script[512];
    snprintf(script, sizeof script, "function kawara.update() %s end", loop);
    kwr_machine *machine = open_script(script);
    GAME_OK(machine, kwr_machine_reset(machine));
    kwr_status status = step_watched(machine);
    GAME_FAILS(machine, status, "is this loop endless?");
    kwr_machine_close(machine);
}

Test(failures, the_watchdog_ends_every_sort_of_loop) {
    check_endless("while true do end");
    check_endless("local function f() return f() end f()");
    check_endless("while true do pcall(function() while true do end end) end");
    check_endless("xpcall(function() while true do end end, function() while true do end end)");
    check_endless(
        "while true do coroutine.resume(coroutine.create(function() ::a:: goto a end)) end");
    check_endless(
        "local _ <close> = setmetatable({}, { __close = function() while true do end end })"
        " while true do end");
    check_endless("local _ = ('a'):rep(60):find(('a*'):rep(30) .. 'b')");
    check_endless("kawara.scene():after(0, function() while true do end end)");
    check_endless("kawara.scene():script(function() while true do end end)");
    check_endless("local list = {} list[1] = list kawara.scene():steps(list)");
}

Test(failures, checking_lists_every_script_with_a_syntax_error_and_runs_none) {
    kwr_machine *machine =
        open_rom(kwr_lua_kind(), write_rom("main.lua", "print('ran')", "a.lua", "\nif", "b.lua",
                                           "end", "c.txt", "end", NULL));
    CHECK_EQ(kwr_machine_check(machine), KWR_ERR_SCRIPT);
    CHECK_THAT(strstr(game_log, "a.lua:2:") && strstr(game_log, "b.lua:1:") &&
                   !strstr(game_log, "ran") && !strstr(game_log, "c.txt"),
               "%s", game_log);
    kwr_machine_close(machine);
}

static kwr_allocator real_allocator;
static long allocations_left;

static void *allocate_a_few(void *user, void *block, size_t old_size, size_t new_size) {
    if (new_size > old_size && allocations_left-- <= 0) return NULL;
    return real_allocator(user, block, old_size, new_size);
}

static kwr_status load_with_little(kwr_game *game) {
    real_allocator = kwr_game_engine(game)->desc.allocator;
    kwr_game_engine(game)->desc.allocator = allocate_a_few;
    return kwr_lua_kind()->load(game);
}

Test(failures, a_failed_allocation_is_an_error_wherever_it_happens) {
    static uint8_t state[1 << 16];
    kwr_game_kind kind = *kwr_lua_kind();
    kind.load = load_with_little;
    const char *rom =
        write_rom("main.lua",
                  "local scene = kawara.scene() kawara.save.x = { 1 }\n"
                  "scene:tween(scene:sprite(), { to = { x = 1 }, on_end = load('') })",
                  NULL);
    bool worked = false;
    for (long allowed = 0; !worked; allowed += allowed < 600 ? 23 : 3) {
        allocations_left = allowed;
        kwr_machine *machine = open_rom(&kind, rom);
        size_t size = 0;
        worked = kwr_machine_step(machine, NULL) == KWR_OK &&
                 kwr_machine_save_state(machine, state, sizeof state, &size) == KWR_OK &&
                 kwr_machine_restore_state(machine, state, size) == KWR_OK;
        CHECK_THAT(worked ? allowed > 600
                          : strstr(kwr_machine_error_message(machine), "memory") != NULL,
                   "%ld: %s", allowed, kwr_machine_error_message(machine));
        kwr_machine_close(machine);
    }
}

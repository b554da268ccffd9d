/* No test here depends on how fast the computer is: only on counts, sizes, and costs that differ a
 * hundredfold. */
#include "tests/support/workspace.h"

WORKSPACE_SUITE(profile);

/* The row of that rank, from 0, in the table whose heading has those words. */
static const char *row(const char *report, const char *heading, int rank) {
    const char *at = strstr(report, heading);
    CHECK_THAT(at, "no \"%s\" in:\n%s", heading, report);
    for (int line = 0; line < rank + 2; line++) at = strchr(at, '\n') + 1;
    return workspace_format("%.*s", (int)strcspn(at, "\n"), at);
}

static const char *profile_of(const char *main_lua, const char *options) {
    static char report[8000];
    workspace_put("game/main.lua", main_lua);
    return strcpy(report, RUN("kawara profile game %s", options));
}

Test(profile, the_costliest_function_comes_first_with_its_place_and_calls) {
    workspace_put("game/foes/bat.lua",
                  "local Bat = {}\n\nfunction Bat:think()\n"
                  "local n = 0 for i = 1, 50000 do n = n + i end\n"
                  "return self:rest() end\nfunction Bat:rest() end return Bat");
    const char *report =
        profile_of("local bat = require 'foes.bat'\nfunction kawara.draw() end\n"
                   "kawara.scene():script(function()\n"
                   "while true do bat:think() pcall(bat.think, bat) kawara.wait() end end)",
                   "--frames 40");
    CHECK_HAS(report, "40 frames at 320x240, with no input");
    CHECK_HAS(row(report, "Lua functions", 0), " 2.00  foes/bat.lua:3 Bat:think");
    CHECK_HAS(report, " 1.00  main.lua:2 kawara.draw");
    CHECK_HAS(row(report, "engine's parts", 0), "Lua: callbacks, scripts and tweens");
}

Test(profile, a_slow_call_to_the_library_is_charged_where_it_is_made) {
    const char *report = profile_of("local text = ('ab'):rep(100000)\n"
                                    "local function shout() return #text:upper() end\n"
                                    "local function count() for _ = 1, 300 do end end\n"
                                    "function kawara.update() shout() count() end",
                                    "--frames 40");
    CHECK_HAS(row(report, "Lua functions", 0), "main.lua:2 shout");
    CHECK_HAS(row(report, "Of that", -1), "upper");
}

Test(profile, the_worst_frame_and_the_largest_sizes_are_named) {
    workspace_put("game/game.json", "{\"state_bytes\": 50000, \"script_bytes\": 8000000}");
    workspace_put("press", "20 a\n21\n30 end");
    const char *report = profile_of("print('only once')\nlocal function hoard()\n"
                                    "for _ = 1, 5000000 do end return ('x'):rep(2000000) end\n"
                                    "function kawara.update()\n"
                                    "heap = kawara.pad(1):pressed('a') and hoard()\n"
                                    "local garbage = ('y'):rep(100) end",
                                    "--input press");
    CHECK(!strstr(strstr(report, "only once") + 1, "only once"));
    CHECK_HAS(report, "30 frames at 320x240\n");
    CHECK_HAS(row(report, "worst frames", 0), " 21 ");
    CHECK_HAS(row(report, "worst frames", 0), "Lua: update, in main.lua:2 hoard");

    const long heap = strtol(strstr(report, "Lua heap") + 8, NULL, 10);
    CHECK_THAT(heap > 2000000 && heap < 2500000, "%ld", heap);
    CHECK_HAS(row(report, "Memory", -1), "of   8000000");
    CHECK_HAS(row(report, "Memory", 1), "in frame 21; the budget is state_bytes: TOO LARGE");
}

/* Only the last pass counts calls, and the game's memory is full enough for the other hook. */
Test(profile, the_run_under_the_hook_is_the_run_without_it) {
    workspace_put("game/game.json", "{\"script_bytes\": 1000000}");
    const char *report = profile_of(
        "local weak, sum = setmetatable({}, { __mode = 'v' }), 0\n"
        "local kept = ('k'):rep(550000)\nlocal function mark() end\n"
        "local brain = coroutine.wrap(function() while true do\n"
        "for i = 1, 500 do weak[i] = { ('x'):rep(200 + i) } end coroutine.yield(#weak) end end)\n"
        "function kawara.update() sum = sum + brain() + math.random(9) + #tostring{} + #kept\n"
        "for _ = 1, sum % 97 do mark() end marks = (marks or 0) + sum % 97\n"
        "if kawara.step_count() == 49 then print((' %.2f  main.lua:3 mark'):format(marks / 50)) "
        "end "
        "end",
        "--frames 50 --seed 5");
    CHECK_HAS(strchr(report, '\n'), workspace_format("%.*s", (int)strcspn(report, "\n"), report));
}

Test(profile, a_game_that_ends_early_is_measured_up_to_there) {
    CHECK_HAS(
        profile_of("function kawara.update() if os.clock() > 0.1 then kawara.quit() end end", ""),
        "8 frames at 320x240, with no input, until it quit");
    workspace_put("game/main.lua", "function kawara.update() assert(os.clock() < 0.1, 'late') end");
    CHECK_HAS(EXITS(1, "6 frames", "kawara profile game"), "main.lua:1: late");
    EXITS(1, "no such ROM", "kawara profile absent");
    EXITS(2, "--frames", "kawara profile game --frames 0");
}

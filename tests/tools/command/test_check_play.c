#include "tests/support/workspace.h"
#include "tools/kawara/check/play.h"

#include <stdio.h>

WORKSPACE_SUITE(check_play);

Test(check_play, an_error_behind_any_device_is_found_and_its_replay_shows_it) {
    static const char *const triggers[] = {
        "kawara.pad(1):pressed('select') and kawara.pad(1):held('left')",
        "kawara.keyboard.text == 'я'",
        "not kawara.host.focused",
        "kawara.pad(2):pressed('a')",
        "kawara.keyboard:pressed('m')",
        "kawara.pointer:pressed('right') and kawara.pointer.x > 200"};
    for (size_t i = 0; i < KWR_COUNT(triggers); i++) {
        workspace_put("game/main.lua",
                      workspace_format("local luck = math.random(1000)\nfunction kawara.update()\n"
                                       "if %s then error('luck ' .. luck) end end",
                                       triggers[i]));
        EXITS(0, "game: ok", "kawara check game");
        EXITS(1, "main.lua:3: luck", "kawara check game --play 20000 --record bug 2>&1 >/dev/null");
        RUN("kawara check game --input bug 2>&1 | grep luck >checked; "
            "kawara render game --input bug -o bug.png 2>&1 | grep luck | cmp - checked");
    }
}

Test(check_play, the_games_menu_items_and_its_leaving_are_tried) {
    workspace_put("game/main.lua", "kawara.menu:set(3, 'Map', function() error('no map') end)");
    EXITS(1, "no map", "kawara check game --play 20000");
    workspace_put("game/main.lua", "function kawara.on_quit() error('no farewell') end");
    EXITS(1, "no farewell", "kawara check game --play 10 --record bug");
    EXITS(1, "no farewell", "kawara render game --input bug -o bug.png");
}

Test(check_play, a_tween_to_a_value_that_is_refused_is_one_error_with_its_line) {
    workspace_put("game/main.lua", "local scene = kawara.scene{}\n"
                                   "scene:tween(scene:light{}, { to = { falloff = 3 } })");
    CHECK_HAS(EXITS(1, "game: 1 error\n", "kawara check game --play 9"),
              "kawara: main.lua:2: falloff is");
}

Test(check_play, it_repeats_and_replaces_no_file) {
    workspace_put("game/main.lua", "function kawara.update() assert(kawara.step_count() < 99) end");
    EXITS(0, "game: ok", "kawara check game --play 99 && ! ls *.replay");
    EXITS(1, "in frame 100, the game stopped\nWrote game-check.replay",
          "kawara check game --play 101");
    EXITS(1, "game-check-2.replay", "kawara check game --play 500");
    EXITS(1, "game-check-3.replay", "kawara check game --play 500 --seed 2");
    RUN("cmp game-check.replay game-check-2.replay && ! cmp game-check.replay game-check-3.replay");

    workspace_put("start", "60 end");
    EXITS(0, "game: ok", "kawara check game --input start --play 39");
    EXITS(1, "in frame 100", "kawara check game --input start --play 40");
    EXITS(1, "There is no replay", "kawara check game --play 100 --record absent/bug");
    EXITS(2, "need --play", "kawara check game --seed 1");
    EXITS(2, "only a ROM", "kawara check start --play 1");
}

Test(check_play, a_state_that_does_not_fit_for_one_step_is_found) {
    workspace_put("game/game.json", "{\"state_bytes\": 20000}");
    workspace_put("game/main.lua", "function kawara.update()\n"
                                   "junk = kawara.step_count() == 76 and ('x'):rep(30000) end");
    EXITS(1, "in frame 77, a state does not fit", "kawara check game --play 200");
    EXITS(1, "state_bytes allow 20000", "kawara check game --input game-check.replay");
    workspace_put("game/game.json", "{\"state_bytes\": 0}");
    EXITS(0, "game: ok", "kawara check game --play 200");
}

Test(check_play, a_game_that_quits_starts_again_with_its_save) {
    workspace_put("game/main.lua", "assert(kawara.save.runs ~= 3, 'third time')\n"
                                   "function kawara.update() if kawara.step_count() == 50 then\n"
                                   "kawara.save.runs = (kawara.save.runs or 0) + 1 kawara.quit() "
                                   "end end");
    EXITS(1, "while loading", "kawara check game --play 200");
    EXITS(1, "third time", "kawara render game --input game-check.replay -o bug.png");
}

/* No game in Lua can keep anything outside its state, so these two in C do. */

static struct {
    const kwr_game *game;
    uint32_t steps;
} outside[2];

static uint32_t count_outside(const kwr_game *game) {
    const int which = outside[0].game && outside[0].game != game;
    outside[which].game = game;
    return ++outside[which].steps;
}

static kwr_status leak_into_state(kwr_game *game) {
    *(uint32_t *)kwr_game_data(game) = count_outside(game);
    return KWR_OK;
}

static kwr_status leak_into_failure(kwr_game *game) {
    const bool is_ahead = count_outside(game) > kwr_step_count(kwr_game_engine(game)) + 1;
    return is_ahead ? kwr_game_fail(game, KWR_ERR_SCRIPT, "ahead") : KWR_OK;
}

static void keep(void *user, kwr_log_level level, const char *message) {
    if (level == KWR_LOG_ERROR) snprintf(user, 1000, "%s", message);
}

static const char *play_with(kwr_status (*update)(kwr_game *game)) {
    static char told[1000];
    const kwr_game_kind kind = {.size = sizeof kind, .data_size = 4, .update = update};
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = &kind;
    desc.logger = keep;
    desc.user = told;
    told[0] = '\0';
    memset(outside, 0, sizeof outside);
    check_play(&desc, &(play_options){.steps = 30, .record = "bug"});
    return told;
}

Test(check_play, a_run_that_differs_after_a_restore_is_found) {
    CHECK(!play_with(NULL)[0]);
    CHECK_HAS(play_with(leak_into_state),
              "in frame 1, a run that saved and restored states has another state");
    CHECK_HAS(workspace_get("bug"), "1 end");
    CHECK_HAS(play_with(leak_into_failure), "stopped only in a run that saved and restored");
}

Test(check_play, a_fault_in_a_later_step_has_the_line_of_its_list) {
    static const char *const faults[][2] = {
        {"{ tween = scene.camera, to = { xx = 4 } }", "main.lua:2: Camera has no field 'xx'"},
        {"function() return { wiat = 3 } end", "main.lua:2: there is no option 'wiat'"},
        {"{ print, wait = 1 }", "main.lua:2: a list of steps takes no options; 'wait'"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char script[256];
        (void)snprintf(script, sizeof script,
                       "local scene = kawara.scene{}\nscene:steps{ { wait = 0.05 }, %s }",
                       faults[i][0]);
        workspace_put("game/main.lua", script);
        EXITS(1, faults[i][1], "kawara check game --play 9");
    }
}

/* What grove's recorded run does not show. Random input from the title seldom gets past the menus,
 * so here it begins in each level. */
#include "tests/support/workspace.h"

WORKSPACE_SUITE(grove);

static void copy_with(const char *script) {
    RUN("cp -r \"$REPO/roms/grove\" game && cat \"$REPO/tests/samples/grove/%s\" >>game/main.lua",
        script);
}

static void play_at_random(const char *fields) {
    copy_with("midway.lua");
    RUN("echo 'begin_with{ %s }' >>game/main.lua", fields);
    EXITS(0, ": ok\n", "kawara check game --play 300");
}

Test(grove, has_every_text_in_every_language) {
    copy_with("texts.lua");
    RUN("kawara render game -o title.png");
}

Test(grove, takes_random_input_in_the_village) {
    play_at_random("level = \"Village\", flags = { began = true }");
}

Test(grove, takes_random_input_in_the_wood) {
    play_at_random("level = \"Wood\", spot = { x = 168, y = 240 }");
}

Test(grove, takes_random_input_among_the_mirrors) {
    play_at_random("level = \"Mirrors\", source = \"Hall\"");
}

Test(grove, takes_random_input_before_the_moth) {
    play_at_random("level = \"Lair\", spot = { x = 160, y = 160 }");
}

Test(grove, begins_a_level_again_when_the_hero_falls) {
    copy_with("midway.lua");
    workspace_put("checks.lua",
                  "begin_with{ level = 'Nest', spot = { x = 160, y = 136 }, hearts = 1, bag = "
                  "{ acorn = 0 } }\n"
                  "local first\n"
                  "at(90, function() first = stage.top().level end)\n"
                  "at(900, function() expect('the hearts', first.game.hearts, 0) end)\n"
                  "at(970, function()\n"
                  "  expect('the first scene existing', first.scene.exists, false)\n"
                  "  expect('the level', stage.top().level.name, 'Nest')\n"
                  "  expect('the stored hearts', kawara.read_record('slot1').hearts, 5)\n"
                  "end)\n");
    workspace_put("wait.replay", "910 a\n912\n970 end\n");
    RUN("cat \"$REPO/tests/samples/checks.lua\" checks.lua >>game/main.lua");
    CHECK_HAS(RUN("kawara render game --input wait.replay -o end.png"), "all checks ran");
}

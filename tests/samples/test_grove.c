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

/* Plays a replay's lines, with the checks of tests/samples/grove/NAME.lua. */
static void play_case(const char *name, const char *input) {
    copy_with("midway.lua");
    workspace_put("case.replay", input);
    RUN("cat \"$REPO\"/tests/samples/checks.lua \"$REPO\"/tests/samples/grove/%s.lua "
        ">>game/main.lua",
        name);
    CHECK_HAS(RUN("kawara render game --input case.replay -o end.png"), "all checks ran");
}

Test(grove, begins_a_level_again_when_the_hero_falls) { play_case("fall", "910 a\n912\n970 end"); }

Test(grove, puts_the_stones_back_when_asked) {
    play_case("stones", "60 right\n100\n110 up\n120 a\n122\n240 down\n242 a\n244\n320 end");
}

Test(grove, has_another_ending_if_the_moth_is_sent_away) {
    play_case("banish", "400 a\n402\n520 a\n522\n1100 down\n1102 a\n1104\n1200 a\n1202\n1700 end");
}

Test(grove, pauses_without_the_focus_and_erases_only_the_chosen_slot) {
    play_case("slots", "60 host=away\n70 host=none\n80 up\n82 a\n84\n140 a\n142\n150 a\n152 down\n"
                       "154 a\n156\n158 a\n160\n170 a\n172 down\n174 a\n176 down\n178 a\n190 end");
}

#include "tests/support/workspace.h"

WORKSPACE_SUITE(making);

Test(making, two_games_of_one_name_have_saves_of_their_own) {
    RUN("kawara new ann/mygame && kawara new bo/mygame && grep -q '\"mygame-' "
        "ann/mygame/game.json");
    EXITS(1, "differ", "cmp ann/mygame/game.json bo/mygame/game.json");
}

Test(making, every_command_has_help) {
    RUN("test \"$(kawara --version)\" = 'kawara %d.%d.%d'", KWR_VERSION_MAJOR, KWR_VERSION_MINOR,
        KWR_VERSION_PATCH);
    EXITS(0, "kawara pack DIR", "kawara --help");
    RUN("for name in $(kawara --help | sed -n 's/^  kawara \\([a-z][a-z-]*\\) .*/\\1/p'); do "
        "kawara $name --help | grep -q \"^Usage: kawara $name\" || exit; done");
}

Test(making, a_new_game_passes_the_check_plays_and_packs) {
    RUN("kawara new 'my \"frog\" ü'");
    CHECK_HAS(workspace_get("my \"frog\" ü/game.json"), "\"my \\\"frog\\\" ü\"");
    RUN("mv my* frog && test -s frog/.luarc.json && test -s frog/.kawara/kawara.lua");
    EXITS(0, "frog: ok\n", "kawara check frog");
    workspace_put("run.replay", "0 right\n60 end");
    RUN("kawara render frog --frame 60 -o still.png && kawara render frog --input run.replay -o "
        "ran.png");
    RUN("! cmp -s still.png ran.png");
    RUN("kawara pack frog && kawara render frog.kawara --input run.replay -o packed.png && cmp "
        "ran.png packed.png");
}

Test(making, new_writes_a_game_seen_from_above) {
    RUN("kawara new glade --top-down && kawara check glade && test -s glade/.kawara/fields.lua");
    CHECK_HAS(RUN("cat glade/game.json"), "\"glade-");
    RUN("diff -r -x game.json -x .kawara glade \"$REPO/roms/starter-top-down\"");
}

Test(making, new_replaces_nothing) {
    workspace_put("game/main.lua", "mine");
    EXITS(1, "game/main.lua exists already", "kawara new game");
    CHECK(strcmp(RUN("ls -A game; cat game/main.lua"), "main.lua\nmine") == 0);
}

Test(making, check_lists_every_broken_file) {
    workspace_put("game/main.lua", "return");
    workspace_put("game/lib/a.lua", "\nlocal = 1");
    workspace_put("game/maps/b.tmx", "<map>\n<");
    workspace_put("game/c.json", "{ ]");
    workspace_put("game/d.png", "text");
    const char *output = EXITS(1, "game: 4 errors", "kawara check game");
    const char *const places[] = {"lib/a.lua:2:", "maps/b.tmx:", "c.json:1:", "d.png:"};
    for (size_t i = 0; i < KWR_COUNT(places); i++) CHECK_HAS(output, places[i]);
    workspace_put("late/main.lua", "function kawara.load() kawara.image('hero.png') end");
    EXITS(1, "hero.png: no such file", "kawara check late");
}

Test(making, pack_gives_the_same_bytes_for_the_same_files) {
    workspace_put("a/main.lua", "return");
    workspace_put("a/data/x.txt", "x");
    workspace_put("b/data/x.txt", "x");
    workspace_put("b/main.lua", "return");
    workspace_put("b/.git/HEAD", "");
    workspace_put("b/main.lua~", "");
    RUN("touch -d 2001-01-01 b/main.lua && chmod 600 b/data/x.txt && kawara pack a -o a.kawara");
    RUN("cd b && kawara pack . && kawara pack . && cmp b.kawara ../a.kawara");
    EXITS(2, "ends with .kawara or .zip", "kawara pack a -o a/main.lua");
}

Test(making, pack_names_what_would_be_missing_and_keeps_the_old_file) {
    RUN("cp \"$REPO/tests/support/hills/tiles.png\" art.png");
    workspace_put("game.kawara", "old");
    static const char *const cases[][3] = {
        {"level.tmx",
         "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
         "<imagelayer><image source='../art.png'/></imagelayer></map>",
         "../art.png: lies outside"},
        {"level.tmx",
         "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
         "<properties><property name='song' type='file' value='../a.ogg'/></properties></map>",
         "\"song\" names ../a.ogg"},
        {"hero.json",
         "{ \"frames\": [{ \"frame\": { \"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1 } }], \"meta\": { "
         "\"image\": \"../art.png\" } }",
         "../art.png: lies outside"},
        {"later.lua", "-- \"../art.png\"\nreturn function() kawara.image('../art.png') end",
         "later.lua:2: ../art.png lies outside"},
        {"main.lua", "kawara.image('.drafts/art.png')",
         ".drafts/art.png: a packed ROM leaves out"}};
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        RUN("rm -rf game && mkdir -p game/.drafts && cp art.png game/.drafts && touch "
            "game/main.lua");
        workspace_put(workspace_format("game/%s", cases[i][0]), cases[i][1]);
        EXITS(1, cases[i][2], "kawara pack game");
    }
    RUN("rm game/main.lua && touch game/main.lua && ln -s ../art.png game/link.png");
    EXITS(1, "link.png: a link leads outside", "kawara pack game");
    CHECK(strcmp(workspace_get("game.kawara"), "old") == 0);
}

Test(making, plays_records_and_says_when_there_is_no_display) {
    RUN("kawara new game");
    EXITS(3, "no display", "kawara game");
    workspace_put("in.replay", "seed 7\n1 right b\n4 end");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    RUN("kawara game --mute --input in.replay --frames 4 --record out.replay");
    CHECK(strcmp(workspace_get("out.replay"),
                 "kawara replay 2\nseed 7\n1 b right\n3 b right quit\n4 end\n") == 0);
    EXITS(1, "absent.tmx: no such file", "kawara absent.tmx");
    EXITS(1, "nowhere/out.replay", "kawara game --record nowhere/out.replay");
}

Test(making, runaway_roms_end_in_a_message) {
    static const char *const cases[][2] = {
        {"local all = {} while true do all[#all + 1] = {} end", "main.lua:1:"},
        {"while true do kawara.scene{} end", "engine_bytes"},
        {"kawara.read_text('../secret.txt')", "lies outside"}};
    workspace_put("secret.txt", "");
    workspace_put("game/game.json", "{ \"script_bytes\": 2000000, \"engine_bytes\": 4000000 }");
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        workspace_put("game/main.lua", cases[i][0]);
        EXITS(1, cases[i][1], "kawara render game -o out.png");
    }
}

Test(making, a_game_in_c_is_a_program_with_sound) {
    workspace_put("in.replay", "0 start\n1 end");
    RUN("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw bricks --input "
        "in.replay --frames 20");
    RUN("test $(tr -d '\\0' <sound.raw | wc -c) -gt 1000");
}

Test(making, a_door_to_a_missing_map_and_a_missing_id_are_warned_of) {
    workspace_put("game/main.lua", "");
    workspace_put("game/a.tmx",
                  "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                  "<properties><property name='to' type='file' value='b.tmx'/>"
                  "<property name='back' type='file' value='a.tmx'/>"
                  "<property name='art' type='file' value='.'/>"
                  "<property name='none' type='file' value=''/></properties></map>");
    CHECK_HAS(EXITS(0, "1 warning", "kawara check game"), "names b.tmx, which does not exist");
    EXITS(0, "if you rename game.kawara", "kawara pack game -o game.kawara");
}

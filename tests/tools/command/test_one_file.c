/* One-file games, with this build's own command as the player for Linux. Those for Windows are
 * tried in tests/windows. */
#include "tests/support/workspace.h"

WORKSPACE_SUITE(one_file);

#define PACK "kawara pack --target linux --dist \"$HOME/players\" "
#define PLAY "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "

static void make_game(const char *folder) {
    workspace_put("players/linux/licenses/LICENSE.lua.txt", "Lua's notice");
    RUN("ln -sf \"$BUILT/kawara\" players/linux/kawara");
    workspace_put(workspace_format("%s/main.lua", folder),
                  "kawara.save.runs = (kawara.save.runs or 0) + 1\n"
                  "print('run ' .. kawara.save.runs .. ' of ' .. require('name'))");
    workspace_put(workspace_format("%s/name.lua", folder), "return 'the game'");
}

Test(one_file, plays_and_saves_with_nothing_beside_it_and_under_any_name) {
    make_game("hop");
    EXITS(0, "Packed 2 files into hop.x86_64", PACK "hop");
    RUN("rm -r hop players && mkdir elsewhere && mv hop.x86_64 'elsewhere/my game'");
    EXITS(0, "run 1 of the game", PLAY "'elsewhere/my game' --frames 2");
    EXITS(0, "run 2 of the game", "mv elsewhere/* renamed && " PLAY "./renamed --frames 2");
    EXITS(0, "Lua's notice", "./renamed --licenses");
    EXITS(2, "this is one game", "./renamed check");
}

Test(one_file, shares_saves_with_its_folder_and_later_versions_but_no_other_game) {
    make_game("hop-1.0");
    make_game("hop-1.1");
    make_game("skip");
    RUN(PACK "hop-1.0 -o a && " PACK "hop-1.1 -o b && " PACK "skip -o c");
    EXITS(0, "run 1", PLAY "kawara hop-1.0 --frames 2");
    EXITS(0, "run 2", PLAY "./a --frames 2");
    EXITS(0, "run 3", PLAY "./b --frames 2");
    EXITS(0, "run 1", PLAY "./c --frames 2");
}

Test(one_file, is_the_same_each_time_even_when_written_into_its_own_folder) {
    make_game("hop");
    RUN("cd hop && " PACK ". && " PACK ". -o sent.zip && cp hop.x86_64 ../first");
    EXITS(0, "Left out sent.zip", "cd hop && " PACK ". && cmp hop.x86_64 ../first");
    RUN("unzip -q hop/sent.zip && test -x hop.x86_64 && cmp hop.x86_64 first");
    EXITS(0, "main.lua\nname.lua\n", "unzip -Z1 first || :");
}

Test(one_file, keeps_a_zip_or_a_page_that_is_the_games_own) {
    make_game("hop");
    workspace_put("hop/help.html", "<p>Help");
    workspace_put("hop/level.dat", "MZ is how this level starts");
    EXITS(0, "Packed 5 files",
          "cd hop && python3 -m zipfile -c data.zip name.lua && kawara pack .");
}

Test(one_file, says_when_it_is_cut_off_and_bears_bytes_after_its_end) {
    make_game("hop");
    RUN(PACK "hop -o game && cp game signed && head -c 70000 /dev/zero >>signed");
    EXITS(0, "run 1", PLAY "./signed --frames 2");
    EXITS(1, "is cut off", "truncate -s -1 game && ./game");
}

Test(one_file, mistakes_are_explained_and_replace_nothing) {
    make_game("hop");
    EXITS(1, "hop/main.lua: is not a program", PACK "hop -o hop/main.lua");
    EXITS(1, "hop", PACK "hop -o hop");
    EXITS(2, "ends with .exe or .zip", "kawara pack hop --target windows -o hop/main.lua");
    EXITS(2, "give --target", "kawara pack hop -o hop.exe");
    EXITS(1, "no player for windows. Run `make players`",
          "kawara pack hop --target windows --dist players");
    CHECK_HAS(workspace_get("hop/main.lua"), "kawara.save.runs");

    RUN("cp -r players/linux players/windows && mv players/windows/kawara "
        "players/windows/kawara.exe");
    EXITS(1, "not a player for Windows", "kawara pack hop --target windows --dist players");
    RUN(PACK "hop -o game && mv game players/linux/kawara");
    EXITS(1, "is not a player of Kawara", PACK "hop");
    workspace_put("hop/icon.png", "no picture");
    EXITS(1, "icon.png", PACK "hop");
    RUN("test ! -e hop.exe -a ! -e hop.x86_64");
}

Test(one_file, finds_the_players_of_an_archive_and_of_an_install) {
    make_game("hop");
    RUN("cp \"$BUILT/kawara\" . && ./kawara pack hop --target linux");
    RUN("mkdir -p bin share/kawara && mv kawara bin");
    EXITS(1, "this Kawara has no player for linux",
          "mv players lost && bin/kawara pack hop --target linux");
    RUN("mv lost share/kawara/players && bin/kawara pack hop --target linux");
}

/* A limit on the size of files stands in for a full disk. Unless its signal is ignored, it kills
 * the program in the middle of the write. */
#include "tests/support/workspace.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

WORKSPACE_SUITE(disk);

/* The limit would also cut off the counts of make coverage. */
#define LIMITED "export GCOV_PREFIX=\"$PWD/counts\"; ulimit -c 0; ulimit -f 1; "
#define NO_DRAFTS "test -z \"$(find . -name '.kawara-*')\""

static void check_keeps(const char *path, const char *command) {
    RUN("%s && cp %s old && test $(wc -c <old) -gt 1024", command, path);
    RUN("sed -i 's/first/other/' game/main.lua");
    CHECK_HAS(RUN(LIMITED "trap '' XFSZ; %s || true", command), "cannot be written");
    RUN("cmp old %s && " NO_DRAFTS, path);
    EXITS(128 + SIGXFSZ, "", LIMITED "%s; exit $?", command);
    RUN("cmp old %s", path);
    RUN("%s", command);
}

static void make_game(void) {
    RUN("cp -r \"$REPO/tests/support/hills\" game");
    workspace_put("game/main.lua", "kawara.scene{ map = 'level.tmx' }\n"
                                   "function kawara.update()\n"
                                   "  kawara.save.text = ('first'):rep(400)\n"
                                   "end\n");
}

Test(disk, a_pack_that_cannot_finish_leaves_the_old_rom) {
    make_game();
    check_keeps("game.kawara", "kawara pack game -o game.kawara");
}

Test(disk, a_picture_that_cannot_finish_leaves_the_old_one) {
    make_game();
    check_keeps("out.png", "kawara render game/level.tmx -o out.png");
}

Test(disk, a_lasting_save_that_cannot_finish_leaves_the_old_one) {
    make_game();
    check_keeps("saves/game.save",
                "SDL_VIDEODRIVER=dummy kawara game --mute --frames 2 --saves saves");
}

Test(disk, a_map_save_that_cannot_finish_leaves_the_old_map) {
    make_game();
    kwr_map map;
    OK(kwr_map_load(engine, "game/level.tmx", &map));
    workspace_put("map.tmj", "old");
    for (int killed = 0; killed < 2; killed++) {
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){512, 512});
            _exit(kwr_map_save(engine, map, (kwr_scene){0}, "map.tmj"));
        }
        int status = 0;
        CHECK(waitpid(child, &status, 0) == child);
        CHECK(killed ? WTERMSIG(status) == SIGXFSZ : WEXITSTATUS(status) == KWR_ERR_FILE);
        CHECK(strcmp(workspace_get("map.tmj"), "old") == 0);
        if (!killed) RUN(NO_DRAFTS);
    }
}

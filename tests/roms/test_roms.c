/* Every sample in roms/ gets these by being there. FRAMES and SEED in the environment vary the run.
 */
#include "tests/support/workspace.h"

#include <criterion/parameterized.h>
#include <glob.h>
#include <stdio.h>

WORKSPACE_SUITE(roms);

typedef struct sample {
    char folder[96];
    bool in_c;
} sample;

static struct criterion_test_params find_samples(bool with_c) {
    static sample samples[64];
    glob_t found = {0};
#ifdef KWR_LUA
    glob("roms/*/main.lua", 0, NULL, &found);
    glob("tests/roms/*/main.lua", GLOB_APPEND, NULL, &found);
#endif
    if (with_c) glob("roms/*/main.c", found.gl_pathc ? GLOB_APPEND : 0, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        char *slash = strrchr(found.gl_pathv[i], '/');
        samples[i].in_c = strcmp(slash, "/main.c") == 0;
        snprintf(samples[i].folder, sizeof samples[i].folder, "%.*s",
                 (int)(slash - found.gl_pathv[i]), found.gl_pathv[i]);
    }
    globfree(&found);
    return cr_make_param_array(sample, samples, count);
}

static int setting(const char *name, int fallback) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

/* The trace's first arguments: the core and its content. */
static void choose(const sample *game, const char *content) {
    const char *built = getenv("BUILT"), *name = strrchr(game->folder, '/') + 1;
    setenv("CORE", workspace_format("%s/%s_libretro.so", built, game->in_c ? name : "kawara"), 1);
    setenv("CONTENT",
           game->in_c ? "-"
           : content  ? content
                      : workspace_format("%s/%s", getenv("REPO"), game->folder),
           1);
}

static void trace(int frames, const char *mode, const char *output) {
    RUN("\"$BUILT/tests/trace\" \"$CORE\" \"$CONTENT\" %d %d %s >%s", setting("SEED", 1), frames,
        mode, output);
}

static int count_of(const char *command) { return (int)strtol(RUN("%s", command), NULL, 10); }

ParameterizedTestParameters(roms, run_the_same_straight_restored_and_rolled_back) {
    return find_samples(true);
}

ParameterizedTest(sample *game, roms, run_the_same_straight_restored_and_rolled_back) {
    choose(game, NULL);
    const int frames = setting("FRAMES", 180), middle = frames / 2;
    trace(frames, workspace_format("straight %d state", middle), "straight");
    const int played = count_of("wc -l <straight"); /* Fewer if the input made it quit. */
    CHECK_THAT(played > middle, "%s quit in frame %d", game->folder, played);
    CHECK_THAT(count_of("cut -d' ' -f3 straight | sort -u | wc -l") > 1, "%s never moves",
               game->folder);

    trace(played, "rollback", "rolled_back");
    RUN("echo %s; diff straight rolled_back | head -4; cmp straight rolled_back", game->folder);
    /* The packed game takes the folder's state. */
    if (!game->in_c) RUN("kawara pack \"$CONTENT\" -o packed.kawara");
    choose(game, "packed.kawara");
    trace(played, workspace_format("restored %d state", middle), "restored");
    RUN("echo %s; tail -n %d straight >end; tail -n %d restored | diff end - | head -4; tail -n %d "
        "restored | cmp end -",
        game->folder, played - middle, played - middle, played - middle);
}

#ifdef KWR_LUA
ParameterizedTestParameters(roms, pass_the_check_and_play_their_replays) {
    return find_samples(false);
}

ParameterizedTest(sample *game, roms, pass_the_check_and_play_their_replays) {
    EXITS(0, ": ok\n", "kawara check \"$REPO/%s\" --play 300 --seed 3", game->folder);
    RUN("rom=\"$REPO/%s\"; for replay in \"$rom\"/*.replay; do test ! -e \"$replay\" || "
        "kawara render \"$rom\" --input \"$replay\" -o end.png || exit; done",
        game->folder);
}
#endif

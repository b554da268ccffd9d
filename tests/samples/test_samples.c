/* Plays each tests/samples/NAME.replay in roms/NAME. NAME.lua asserts what happens on the way (see
 * checks.lua), and NAME.frames pins pictures, with a step and a hash on each line.
 *
 * Each pinned picture is left in build/tests/frames/. REPIN=1 takes them as the right ones. */
#include "formats/disk.h"
#include "game/replay.h"
#include "tests/support/playback.h"
#include "tests/support/workspace.h"

#include <criterion/parameterized.h>
#include <glob.h>
#include <stdio.h>

WORKSPACE_SUITE(samples);

typedef struct sample {
    char name[64];
} sample;

static bool all_checks_ran;

static void listen(void *user, kwr_log_level level, const char *message) {
    const sample *game = user;
    CHECK_THAT(level == KWR_LOG_INFO, "%s: %s", game->name, message);
    if (strstr(message, "all checks ran")) all_checks_ran = true;
}

static const char *file_of(const sample *game, const char *extension) {
    return workspace_format("%s/tests/samples/%s.%s", getenv("REPO"), game->name, extension);
}

/* Opens a copy whose main.lua ends with the checks, which therefore see its locals. */
static kwr_machine *open_with_checks(sample *game, const kwr_replay *replay) {
    RUN("cp -r \"$REPO/roms/%s\" game && cat \"$REPO/tests/samples/checks.lua\" '%s' "
        ">>game/main.lua",
        game->name, file_of(game, "lua"));
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for("game");
    desc.path = "game";
    desc.seed = replay->seed;
    desc.logger = listen;
    desc.user = game;
    kwr_machine *machine = NULL;
    OK(kwr_machine_open(&desc, &machine));
    OK(kwr_replay_start(engine, replay, machine));
    return machine;
}

ParameterizedTestParameters(samples, play_their_recorded_runs) {
    static sample samples[32];
    glob_t found = {0};
    glob("tests/samples/*.replay", 0, NULL, &found);
    const size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        sscanf(found.gl_pathv[i], "tests/samples/%63[^.]", samples[i].name);
    globfree(&found);
    return cr_make_param_array(sample, samples, count);
}

ParameterizedTest(sample *game, samples, play_their_recorded_runs) {
    kwr_replay replay = {0};
    OK(kwr_replay_read_file(engine, file_of(game, "replay"), &replay));
    kwr_machine *machine = open_with_checks(game, &replay);

    RUN("mkdir -p \"$BUILT/tests/frames\" && cut -d' ' -f1 '%s' >steps", file_of(game, "frames"));
    FILE *steps = fopen("steps", "r"), *seen = fopen("seen", "w");
    for (char line[32]; fgets(line, sizeof line, steps);) {
        const long step = strtol(line, NULL, 10);
        play_until(machine, &replay, step);
        fprintf(seen, "%ld %08lx\n", step, picture_hash(machine));
        const char *path =
            workspace_format("%s/tests/frames/%s-%ld.png", getenv("BUILT"), game->name, step);
        CHECK_EQ(kwr_machine_screenshot(machine, path, KWR_XRGB8888), KWR_OK);
    }
    fclose(steps);
    fclose(seen);
    play_until(machine, &replay, replay.length);
    kwr_machine_close(machine);
    kwr_replay_free(engine, &replay);

    CHECK_THAT(all_checks_ran, "%s: the run ended before its last check", game->name);
    if (getenv("REPIN")) RUN("cp seen '%s'", file_of(game, "frames"));
    RUN("test -s seen && diff '%s' seen", file_of(game, "frames"));
}

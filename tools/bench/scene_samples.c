/* Each sample's recorded run at the game's own size. A frame is its script, sound and whole
 * picture, and counts at its best over the passes. Run it from the top of the repository. */
#include "bench.h"

#ifdef KWR_LUA

#include "game/replay.h"

#include <glob.h>
#include <kawara/lua.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void insist(const char *rom, const kwr_machine *machine, kwr_status status) {
    if (status == KWR_OK) return;
    fprintf(stderr, "bench: %s: %s\n", rom,
            machine ? kwr_machine_error_message(machine) : "cannot open");
    exit(1);
}

/* Lowers each step's entry in `best` to what it took this time. */
static void play(const bench *run, stage *on, const char *rom, const kwr_replay *replay,
                 double *best) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = rom;
    desc.seed = replay->seed;
    desc.kernels = run->kernels;
    kwr_machine *machine = NULL;
    insist(rom, NULL, kwr_machine_open(&desc, &machine));
    must(on, kwr_replay_start(on->engine, replay, machine));
    const kwr_manifest *manifest = kwr_machine_manifest(machine);
    kwr_target target = bench_new_target(manifest->width, manifest->height, run->work.format);
    for (uint32_t step = 0; step < replay->length; step++) {
        kwr_input input = kwr_replay_input(replay, step);
        double start = bench_microseconds(false);
        insist(rom, machine, kwr_machine_step(machine, &input));
        kwr_machine_sound(machine);
        insist(rom, machine, kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL));
        best[step] = fmin(best[step], bench_microseconds(false) - start);
    }
    free(target.pixels);
    kwr_machine_close(machine);
}

static void measure_sample(const bench *run, stage *on, const char *replay_path) {
    char name[64] = "", rom[80];
    sscanf(replay_path, "tests/samples/%63[^.]", name);
    snprintf(rom, sizeof rom, "roms/%s", name);
    kwr_replay replay = {0};
    must(on, kwr_replay_read_file(on->engine, replay_path, &replay));
    double *best = allocate(replay.length, sizeof *best);
    for (uint32_t step = 0; step < replay.length; step++) best[step] = HUGE_VAL;
    for (int pass = 0; pass < run->passes; pass++) play(run, on, rom, &replay, best);

    double mean = 0;
    uint32_t worst = 0;
    for (uint32_t step = 0; step < replay.length; step++) {
        mean += best[step] / replay.length;
        if (best[step] > best[worst]) worst = step;
    }
    int goal = strcmp(name, "swarm") == 0 ? 2000 : 1000;
    printf("samples\t%s mean\t%.1f\t-\nsamples\t%s worst\t%.1f\t-\n", name, mean, name,
           best[worst]);
    bench_note("samples", "%s: mean %.0f us, worst %.0f (step %u of %u); the goal is under %d%s",
               name, mean, best[worst], worst, replay.length, goal, mean < goal ? "" : ": MISSED");
    free(best);
    kwr_replay_free(on->engine, &replay);
}

static void samples(bench *run) {
    glob_t found = {0};
    if (glob("tests/samples/*.replay", 0, NULL, &found) != 0) {
        bench_note("samples", "no tests/samples/*.replay here: run it from the repository's top");
        run->failed = true;
    }
    stage on = bench_stage(run);
    for (size_t i = 0; i < found.gl_pathc; i++) measure_sample(run, &on, found.gl_pathv[i]);
    close_stage(&on);
    globfree(&found);
}
BENCH_SCENE("samples", samples)

#endif

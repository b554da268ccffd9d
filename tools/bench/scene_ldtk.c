/* Opening each level of LDtk's largest sample by itself, with nothing loaded before: the time that
 * it takes to have it in a scene, and the memory that it then holds. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_MILLISECONDS = 50, MOST_MEGABYTES = 5 };

static double open_level(const char *path, double *megabytes) {
    stage on = {0};
    kwr_map map;
    double start = bench_microseconds(false);
    must(&on, kwr_engine_create(NULL, &on.engine));
    must(&on, kwr_scene_create(on.engine, NULL, &on.scene));
    must(&on, kwr_map_load(on.engine, path, &map));
    must(&on, kwr_scene_add_map(on.engine, on.scene, map, NULL));
    double microseconds = bench_microseconds(false) - start;
    *megabytes = fmax(*megabytes, (double)kwr_memory_used(on.engine) / 1e6);
    kwr_engine_destroy(on.engine);
    return microseconds;
}

static void ldtk(bench *run) {
    if (access(LDTK_WORLD, R_OK) != 0) {
        bench_note("ldtk", "not run: there is no %s", LDTK_WORLD);
        return;
    }
    stage on = bench_stage(run);
    kwr_map world;
    const kwr_map_data *data = NULL;
    must(&on, kwr_map_load(on.engine, LDTK_WORLD, &world));
    must(&on, kwr_map_get(on.engine, world, &data));
    const kwr_properties levels = kwr_property_named(data->properties, "levels")->members;

    double slowest = 0, megabytes = 0;
    for (uint32_t i = 0; i < levels.count; i++) {
        const char *path = kwr_property_named(levels.items[i]->members, "path")->text;
        double best = HUGE_VAL;
        for (int pass = 0; pass < run->passes; pass++)
            best = fmin(best, open_level(path, &megabytes));
        slowest = fmax(slowest, best);
    }
    printf("ldtk\tlevel\t%.1f\t00000000\n", slowest);
    bench_note("ldtk", "the slowest of %u levels opens in %.1f ms (goal: under %d%s)",
               (unsigned)levels.count, slowest / 1000, MOST_MILLISECONDS,
               slowest < MOST_MILLISECONDS * 1000 ? "" : ", MISSED");
    bench_note("ldtk", "the largest holds %.1f MB (goal: under %d%s)", megabytes, MOST_MEGABYTES,
               megabytes < MOST_MEGABYTES ? "" : ", MISSED");
    close_stage(&on);
}
BENCH_SCENE("ldtk", ldtk)

/* The scenes of cliffs.h. Each is checked against the same scene drawn by the scalar kernels with
 * no cache, and so with no shortcut. */
#include "bench.h"
#include "cliffs.h"

static void measure(bench *run, const char *group_name, const named_scene *scene, bench_line *out) {
    stage fast = bench_stage(run), plain = open_plain_stage(&run->work, run->target);
    scene->set_up(&fast);
    scene->set_up(&plain);

    /* Some scenes move on with each frame, so both must have drawn as many when they are compared.
     */
    bench_line lines[] = {{scene->name, scene->draw, &fast, 0},
                          {"the plain way", scene->draw, &plain, 0}};
    bench_compare(run, (bench_group){.scene = group_name, .lines = lines, .count = 2}, 0, 1, 1, 0);
    bench_measure(run, (bench_group){.scene = group_name, .lines = lines, .count = 1});
    *out = lines[0];
    close_stage(&fast);
    close_stage(&plain);
}

static void cliffs(bench *run) {
    bench_line line;
    for (const named_scene *scene = effect_scenes; scene->name; scene++)
        measure(run, "cliffs", scene, &line);
    for (const named_scene *scene = sprite_scenes; scene->name; scene++)
        measure(run, "cliffs", scene, &line);
}
BENCH_SCENE("cliffs", cliffs)

static void lights(bench *run) {
    bench_line line;
    for (const named_scene *scene = light_scenes; scene->name; scene++)
        measure(run, "lights", scene, &line);
}
BENCH_SCENE("lights", lights)

static void cached(bench *run) {
    bench_line one_layer, line;
    measure(run, "cached", layer_scenes, &one_layer);
    for (const named_scene *scene = layer_scenes + 1; scene->name; scene++) {
        measure(run, "cached", scene, &line);
        bench_at_most("cached", &line, 1.5, &one_layer);
    }
}
BENCH_SCENE("cached", cached)

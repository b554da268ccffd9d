#include "bench.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static struct scene {
    const char *name;
    void (*run)(bench *run);
} scenes[64];
static size_t scene_count;

void bench_register(const char *name, void (*scene)(bench *run)) {
    if (scene_count == sizeof scenes / sizeof *scenes) abort();
    scenes[scene_count++] = (struct scene){name, scene};
}

static void print_usage(FILE *out) {
    fputs("Usage: bench [OPTION...] [SCENE...]\n"
          "Prints scene, renderer, microseconds of CPU time a frame, and a hash of frame 5.\n\n"
          "  --size WxH       the screen (640x480)\n"
          "  --tile N         the side of a tile (16)\n"
          "  --seed N         of the art, maps and sprites (1)\n"
          "  --format F       xrgb8888 or rgb565\n"
          "  --kernels K      best, scalar, sse2, avx2 or neon\n"
          "  --passes N       of 60 frames each, of which the best counts (5)\n"
          "  --map PATH       a map for the scene `maps`; give it once for each\n"
          "  --dump DIR       write frame 5 of each line as DIR/SCENE.RENDERER.png\n\n"
          "Scenes:",
          out);
    for (size_t i = 0; i < scene_count; i++) fprintf(out, " %s", scenes[i].name);
    fputc('\n', out);
}

static _Noreturn void refuse(const char *what, const char *text) {
    fprintf(stderr, "bench: %s: '%s' (see --help)\n", what, text);
    exit(2);
}

/* A number that ends at the character `end`. */
static long long number(const char *text, char end, long long low, long long high,
                        const char *fault) {
    char *rest;
    long long value = strtoll(text, &rest, 10);
    if (rest == text || *rest != end || value < low || value > high) refuse(fault, text);
    return value;
}

static int choice(const char *text, const char *const *names, const char *fault) {
    for (int i = 0; names[i]; i++)
        if (strcmp(text, names[i]) == 0) return i;
    refuse(fault, text);
}

static void read_option(bench *run, int option, const char *text) {
    static const char *const formats[] = {"xrgb8888", "rgb565", NULL};
    static const char *const sets[] = {"best", "scalar", "sse2", "avx2", "neon", NULL};
    static const char bad_size[] = "--size takes WxH, each from 2 to 8192";
    workload *work = &run->work;
    switch (option) {
    case 's':
        work->width = (int)number(text, 'x', 2, 8192, bad_size);
        work->height = (int)number(strchr(text, 'x') + 1, 0, 2, 8192, bad_size);
        break;
    case 't': work->tile_size = (int)number(text, 0, 1, 256, "--tile takes 1 to 256"); break;
    case 'r':
        work->seed = (uint32_t)number(text, 0, INT32_MIN, UINT32_MAX, "--seed takes 32 bits");
        break;
    case 'f': work->format = (kwr_format)choice(text, formats, "unknown format"); break;
    case 'k': run->kernels = (kwr_kernel_set)choice(text, sets, "unknown kernel set"); break;
    case 'p': run->passes = (int)number(text, 0, 1, 10000, "--passes takes 1 to 10000"); break;
    case 'm': run->maps[run->map_count++] = text; break;
    case 'd': run->dump = text; break;
    case 'h': print_usage(stdout); exit(0);
    default: exit(2);
    }
}

static void read_options(bench *run, int argc, char **argv) {
    static const struct option options[] = {{"size", 1, NULL, 's'},    {"tile", 1, NULL, 't'},
                                            {"seed", 1, NULL, 'r'},    {"format", 1, NULL, 'f'},
                                            {"kernels", 1, NULL, 'k'}, {"passes", 1, NULL, 'p'},
                                            {"map", 1, NULL, 'm'},     {"dump", 1, NULL, 'd'},
                                            {"help", 0, NULL, 'h'},    {0}};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;)
        read_option(run, option, optarg);
    const workload *work = &run->work;
    int widest = MAP_COLUMNS * work->tile_size - layer_scroll(LAYERS - 1, FRAMES);
    if (work->width <= work->tile_size || work->height <= work->tile_size || work->width > widest) {
        fprintf(
            stderr,
            "bench: with tiles of %d the screen must be larger than a tile, and at most %d wide\n",
            work->tile_size, widest);
        exit(2);
    }
    if (run->dump && mkdir(run->dump, 0777) != 0 && errno != EEXIST)
        refuse(strerror(errno), run->dump);
}

static const struct scene *find_scene(const char *name) {
    for (size_t i = 0; i < scene_count; i++)
        if (strcmp(scenes[i].name, name) == 0) return &scenes[i];
    refuse("unknown scene", name);
}

int main(int argc, char **argv) {
    static bench run = {.work = {.width = 640, .height = 480, .tile_size = 16, .seed = 1},
                        .passes = 5};
    run.maps = allocate((size_t)argc, sizeof *run.maps);
    read_options(&run, argc, argv);
    for (int i = optind; i < argc; i++) find_scene(argv[i]);
    make_workload(&run.work);
    run.target = bench_new_target(run.work.width, run.work.height, run.work.format);
    for (int i = optind; i < argc; i++) find_scene(argv[i])->run(&run);
    for (size_t i = 0; optind == argc && i < scene_count; i++) scenes[i].run(&run);
    bench_print_summary();
    return run.failed;
}

/* Loading a TMX map of four CSV layers: against tmxrasterizer, and against a tenth of the cells. */
#include "bench.h"

#include <fcntl.h>
#include <kawara/files.h>
#include <kawara/map.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SIDE = 1000, MOST_MEGABYTES = 40 };

static void write_map(const bench *run, const char *path, int rows) {
    FILE *file = fopen(path, "w");
    if (!file) return;
    fprintf(file,
            "<map version=\"1.8\" orientation=\"orthogonal\" width=\"%d\" height=\"%d\" "
            "tilewidth=\"16\" tileheight=\"16\">\n<tileset firstgid=\"1\" name=\"art\" "
            "tilewidth=\"16\" tileheight=\"16\"><image source=\"art.png\"/></tileset>\n",
            SIDE, rows);
    uint32_t seed = run->work.seed;
    for (int layer = 0; layer < 4; layer++) {
        fprintf(file, "<layer name=\"%d\" width=\"%d\" height=\"%d\"><data encoding=\"csv\">",
                layer, SIDE, rows);
        for (int i = 0; i < SIDE * rows; i++)
            fprintf(file, "%s%s%d", i ? "," : "", i % SIDE ? "" : "\n",
                    1 + random_below(&seed, 256));
        fputs("\n</data></layer>\n", file);
    }
    fputs("</map>\n", file);
    fclose(file);
}

static double load_here(const bench *run, const char *path) {
    stage on = bench_stage(run);
    kwr_map map;
    clock_t start = clock();
    must(&on, kwr_map_load(on.engine, path, &map));
    must(&on, kwr_scene_add_map(on.engine, on.scene, map, NULL));
    double microseconds = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC;
    close_stage(&on);
    return microseconds;
}

/* The CPU time of a whole process, or NAN if it fails. It runs under time(1), as a child of ours
 * would start from our own peak of memory. */
static double load_apart(const char *const *command, double *megabytes) {
    const char *words[16] = {"time", "-f", "%M", "-o", "peak"};
    for (int i = 0; command[i]; i++) words[5 + i] = command[i];
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        setenv("QT_QPA_PLATFORM", "offscreen", 1);
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execvp(words[0], (char *const *)(uintptr_t)words);
        _exit(127);
    }
    int status = 0;
    struct rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) != child || status != 0) return (double)NAN;
    char peak[32] = "";
    FILE *file = fopen("peak", "r");
    if (file && fgets(peak, sizeof peak, file)) *megabytes = strtod(peak, NULL) * 1024 / 1e6;
    if (file) fclose(file);
    return 1e6 * (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static void measure(bench *run, const char *kawara) {
    const char *const commands[2][8] = {
        {"tmxrasterizer", "--size", "16", "--show-layer", "none", "large.tmx", "out.png"},
        {kawara, "render", "--size", "16x16", "large.tmx", "-o", "out.png"}};
    bench_line lines[] = {
        {.name = "tmxrasterizer"}, {.name = "kawara"}, {.name = "small"}, {.name = "large"}};
    double megabytes[2] = {0};
    for (int pass = 0; pass < run->passes; pass++)
        for (int i = 0; i < 4; i++) {
            double time = i < 2 ? load_apart(commands[i], &megabytes[i])
                                : load_here(run, i == 2 ? "small.tmx" : "large.tmx");
            lines[i].microseconds = pass ? fmin(lines[i].microseconds, time) : time;
        }
    for (int i = 0; i < 4; i++)
        printf("load\t%s\t%.1f\t00000000\n", lines[i].name, lines[i].microseconds);
    if (isnan(lines[0].microseconds + lines[1].microseconds)) {
        bench_note("load", "NOT COMPARED: it needs time, tmxrasterizer and %s", kawara);
    } else {
        bench_against_peers((bench_group){.scene = "load", .lines = lines, .count = 2}, 2);
        bench_note("load", "%.1f MB at the peak, against %.1f (goal: under %d%s)", megabytes[1],
                   megabytes[0], MOST_MEGABYTES, megabytes[1] < MOST_MEGABYTES ? "" : ", MISSED");
    }
    bench_at_most("load", &lines[3], 12, &lines[2]);
}

static void load(bench *run) {
    char folder[] = "/tmp/kawara-bench-XXXXXX";
    int home = open(".", O_RDONLY);
    if (home < 0 || !mkdtemp(folder) || chdir(folder) != 0) {
        perror("bench: load");
        exit(1);
    }
    stage writer = bench_stage(run);
    kwr_target art = bench_new_target(256, 256, KWR_XRGB8888);
    must(&writer, kwr_png_write_target(writer.engine, "art.png", &art));
    free(art.pixels);
    close_stage(&writer);
    write_map(run, "small.tmx", SIDE / 10);
    write_map(run, "large.tmx", SIDE);
    measure(run, KAWARA_COMMAND);

    static const char *const made[] = {"art.png", "small.tmx", "large.tmx", "out.png", "peak"};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++) remove(made[i]);
    if (fchdir(home) != 0 || rmdir(folder) != 0) perror("bench: load");
    close(home);
}
BENCH_SCENE("load", load)

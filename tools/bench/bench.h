/* What a scene of the benchmark is made with. To add one, write a file scene_NAME.c here that sets
 * up its lines, passes them to bench_measure and ends with BENCH_SCENE: see scene_tiles.c. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "stage.h"

typedef struct bench {
    workload work;     /* Made from the command's flags. */
    kwr_target target; /* The screen, which all lines share. */
    kwr_kernel_set kernels;
    int passes;
    const char *dump; /* A folder for pictures, or NULL. */
    const char **maps;
    int map_count;
    bool failed; /* A picture was wrong. */
} bench;

typedef struct bench_line {
    const char *name;
    void (*draw)(void *context, int frame);
    void *context;
    double microseconds; /* A frame's, in the best pass. bench_measure sets it. */
} bench_line;

typedef struct bench_group {
    const char *scene;
    bench_line *lines;
    int count;
    const kwr_target *target; /* Where the lines draw, unless that is the bench's. */
    bool wall_time;           /* In place of CPU time. */
} bench_group;

/* A clock: of CPU time, or else of wall time. */
double bench_microseconds(bool wall_time);

/* Times the lines in turn, pass by pass, and prints each with the hash of its checked frame. */
void bench_measure(bench *run, bench_group group);

/* These go to the summary on standard error. A missed goal is shown, and is no failure. */
void bench_note(const char *scene, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* `line` should take at most `factor` times as long as `base`. */
void bench_at_most(const char *scene, const bench_line *line, double factor,
                   const bench_line *base);
/* The last line should be `goal` times as fast as the fastest other. A goal of zero is none. */
void bench_against_peers(bench_group group, double goal);
void bench_print_summary(void);

/* Fails the run unless the lines' checked frames agree within so many levels, in every square of
 * `side` pixels on average. With RGB565 a level is a step of the channel. */
void bench_compare(bench *run, bench_group group, int line, int reference, int side, double levels);

kwr_target bench_new_target(int width, int height, kwr_format format);

static inline stage bench_stage(const bench *run) {
    return open_stage(&run->work, run->target, run->kernels);
}

void bench_register(const char *name, void (*scene)(bench *run));
#define BENCH_SCENE(name, function) \
    __attribute__((constructor)) static void register_##function(void) { \
        bench_register(name, function); \
    }

#endif

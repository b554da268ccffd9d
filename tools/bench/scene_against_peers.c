/* The four scenes that SDL2, pixman and Qt draw too, and a plain copy of a frame for scale. */
#include "peers.h"

#include <string.h>

typedef struct contest {
    const char *scene;
    void (*draw)(void *on, int frame);
    /* For 640x480 XRGB8888 with 16-pixel tiles, and for 320x240 RGB565 with 8-pixel tiles. */
    double goals[2];
    /* How close the picture must be to that of SDL's renderer, in each format. */
    int side;
    double levels[2];
} contest;

static double goal_of(const contest *which, const workload *work) {
    bool small = work->format == KWR_RGB565;
    int side = small ? 8 : 16;
    bool standard =
        work->tile_size == side && work->width == 40 * side && work->height == 30 * side;
    return standard ? which->goals[small] : 0;
}

static void compete(bench *run, stage *on, contest which) {
    bench_line lines[MOST_PEERS + 1];
    int peers = peer_lines(run, which.scene, lines);
    lines[peers] = (bench_line){"kawara", which.draw, on, 0};
    bench_group group = {.scene = which.scene, .lines = lines, .count = peers + 1};
    bench_measure(run, group);
    bench_against_peers(group, goal_of(&which, &run->work));
    bench_compare(run, group, peers, 0, which.side, which.levels[run->work.format == KWR_RGB565]);
    for (int i = 0; i < peers; i++)
        if (strncmp(lines[i].name, "qt", 2) == 0)
            bench_compare(run, group, i, 0, which.side,
                          which.levels[run->work.format == KWR_RGB565]);
    close_stage(on);
}

static void parallax(bench *run) {
    stage on = bench_stage(run);
    set_up_parallax(&on, false);
    compete(run, &on, (contest){"parallax", draw_scrolled, {4, 3}, 1, {0, 0}});
}
BENCH_SCENE("parallax", parallax)

static void lit(bench *run) {
    stage on = bench_stage(run);
    set_up_lit(&on);
    compete(run, &on, (contest){"lit", draw_scrolled, {3, 3}, 1, {3, 2}});
}
BENCH_SCENE("lit", lit)

static void sprites(bench *run) {
    stage on = bench_stage(run);
    set_up_batch(&on);
    compete(run, &on, (contest){"sprites", draw_sprites, {3.5, 3.5}, 1, {0, 0}});
}
BENCH_SCENE("sprites", sprites)

/* The tiles are noise and SDL samples them elsewhere, so only large squares can be compared. */
static void swarm(bench *run) {
    stage on = bench_stage(run);
    set_up_batch(&on);
    int side = run->work.tile_size < 16 ? 32 : 2 * run->work.tile_size;
    compete(run, &on, (contest){"swarm", draw_swarm, {5, 5}, side, {12, 3}});
}
BENCH_SCENE("swarm", swarm)

static void limit(bench *run) {
    bench_line lines[MOST_PEERS];
    int count = peer_lines(run, "limit", lines);
    bench_measure(run, (bench_group){.scene = "limit", .lines = lines, .count = count});
}
BENCH_SCENE("limit", limit)

#include "bench.h"

#include <kawara/files.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

kwr_target bench_new_target(int width, int height, kwr_format format) {
    size_t pitch = ((size_t)width * (format == KWR_RGB565 ? 2 : 4) + 3) & ~(size_t)3;
    return (kwr_target){
        allocate((size_t)height, pitch), (ptrdiff_t)pitch, format, {0, 0, width, height}};
}

static uint32_t pixel_at(const kwr_target *target, int x, int y) {
    const void *row = (const uint8_t *)target->pixels + y * target->pitch;
    if (target->format == KWR_RGB565) return ((const uint16_t *)row)[x];
    return ((const uint32_t *)row)[x] & 0xffffff;
}

static uint32_t hash_of(const kwr_target *target) {
    uint32_t hash = 0;
    for (int y = 0; y < target->area.height; y++)
        for (int x = 0; x < target->area.width; x++) hash = hash * 31 + pixel_at(target, x, y);
    return hash;
}

double bench_microseconds(bool wall_time) {
    struct timespec now;
    clock_gettime(wall_time ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void time_pass(bench_line *line, bool wall_time) {
    double start = bench_microseconds(wall_time);
    for (int frame = 0; frame < FRAMES; frame++) line->draw(line->context, frame);
    line->microseconds = fmin(line->microseconds, (bench_microseconds(wall_time) - start) / FRAMES);
}

/* From frame 0, for the lines that keep their buffer, and over a pattern that shows what is missed.
 */
static void draw_checked_frame(const bench_line *line, const kwr_target *target) {
    memset(target->pixels, 0x5a, (size_t)(target->pitch * target->area.height));
    for (int frame = 0; frame <= CHECKED_FRAME; frame++) line->draw(line->context, frame);
}

static void dump(const bench *run, const char *scene, const char *line, const kwr_target *target) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s.png", run->dump, scene, line);
    stage writer = bench_stage(run);
    must(&writer, kwr_png_write_target(writer.engine, path, target));
    close_stage(&writer);
}

void bench_measure(bench *run, bench_group group) {
    const kwr_target *target = group.target ? group.target : &run->target;
    for (int i = 0; i < group.count; i++) group.lines[i].microseconds = HUGE_VAL;
    for (int pass = 0; pass < run->passes; pass++)
        for (int i = 0; i < group.count; i++) time_pass(&group.lines[i], group.wall_time);
    for (const bench_line *line = group.lines; line < group.lines + group.count; line++) {
        draw_checked_frame(line, target);
        printf("%s\t%s\t%.1f\t%08x\n", group.scene, line->name, line->microseconds,
               hash_of(target));
        if (run->dump) dump(run, group.scene, line->name, target);
    }
    fflush(stdout);
}

static int channel_of(const kwr_target *target, int x, int y, int channel) {
    static const int shifts[2][4] = {{0, 8, 16, 24}, {0, 5, 11, 16}};
    const int *shift = &shifts[target->format == KWR_RGB565][channel];
    return (int)(pixel_at(target, x, y) >> shift[0]) & ((1 << (shift[1] - shift[0])) - 1);
}

static double square_difference(const kwr_target *a, const kwr_target *b, kwr_rect square) {
    double worst = 0;
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (int y = square.y; y < square.y + square.height; y++)
            for (int x = square.x; x < square.x + square.width; x++)
                sum += channel_of(a, x, y, channel) - channel_of(b, x, y, channel);
        worst = fmax(worst, (double)abs(sum) / (square.width * square.height));
    }
    return worst;
}

void bench_compare(bench *run, bench_group group, int line, int reference, int side,
                   double levels) {
    const kwr_target *target = group.target ? group.target : &run->target;
    kwr_target wanted = bench_new_target(target->area.width, target->area.height, target->format);
    draw_checked_frame(&group.lines[reference], target);
    memcpy(wanted.pixels, target->pixels, (size_t)(target->pitch * target->area.height));
    draw_checked_frame(&group.lines[line], target);
    double worst = 0;
    kwr_rect square = {0, 0, side, side}, where = square;
    for (square.y = 0; square.y + side <= target->area.height; square.y += side) {
        for (square.x = 0; square.x + side <= target->area.width; square.x += side) {
            double difference = square_difference(target, &wanted, square);
            if (difference > worst) where = square;
            worst = fmax(worst, difference);
        }
    }
    free(wanted.pixels);
    if (worst <= levels) return;
    run->failed = true;
    bench_note(group.scene, "WRONG PICTURE: %s is %.1f levels from %s at %d, %d (%.1f allowed)",
               group.lines[line].name, worst, group.lines[reference].name, where.x, where.y,
               levels);
}

static char *summary;
static size_t summary_size;
static FILE *summary_file;

void bench_note(const char *scene, const char *format, ...) {
    if (!summary_file) summary_file = open_memstream(&summary, &summary_size);
    FILE *out = summary_file ? summary_file : stderr;
    va_list arguments;
    va_start(arguments, format);
    fprintf(out, "%-32s ", scene);
    vfprintf(out, format, arguments);
    fputc('\n', out);
    va_end(arguments);
}

void bench_print_summary(void) {
    if (!summary_file) return;
    fclose(summary_file);
    fprintf(stderr, "\n%s", summary);
    free(summary);
}

void bench_at_most(const char *scene, const bench_line *line, double factor,
                   const bench_line *base) {
    double ratio = line->microseconds / base->microseconds;
    bench_note(scene, "%s takes %.2fx the time of %s (goal: at most %gx%s)", line->name, ratio,
               base->name, factor, ratio <= factor ? "" : ", MISSED");
}

void bench_against_peers(bench_group group, double goal) {
    const bench_line *ours = &group.lines[group.count - 1], *fastest = group.lines;
    for (const bench_line *peer = group.lines; peer < ours; peer++)
        if (peer->microseconds < fastest->microseconds) fastest = peer;
    double ratio = fastest->microseconds / ours->microseconds;
    if (goal > 0)
        bench_note(group.scene, "%.1fx as fast as %s (goal: %gx%s)", ratio, fastest->name, goal,
                   ratio >= goal ? "" : ", MISSED");
    else bench_note(group.scene, "%.1fx as fast as %s", ratio, fastest->name);
}

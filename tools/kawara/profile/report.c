#include "tools/kawara/profile/profile.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHOWN_FUNCTIONS = 20, SHOWN_NATIVES = 8, SHOWN_FRAMES = 5 };

static const char *const PART_NAMES[PART_COUNT] = {
    [KWR_PHASE_TIMERS] = "timers",
    [KWR_PHASE_BODIES] = "physics",
    [KWR_PHASE_LAYERS] = "animations",
    [KWR_PHASE_CAMERAS] = "cameras",
    [KWR_PHASE_SCENERY] = "scenery",
    [PART_UPDATE] = "Lua: update",
    [PART_EVENTS] = "Lua: callbacks, scripts and tweens",
    [PART_DRAW] = "Lua: draw",
    [PART_OTHER] = "the rest of the step",
    [PART_PREPARE] = "picture: finding what is in view",
    [PART_PIXELS] = "picture: drawing pixels",
    [PART_SOUND] = "sound",
};

static double frame_time(const frame_cost *frame) {
    double sum = 0;
    for (part i = 0; i < PART_COUNT; i++) sum += frame->parts[i];
    return sum;
}

/* A row of a table: which thing, and what it cost. */
typedef struct ranked {
    double cost;
    uint32_t index;
} ranked;

static int dearest_first(const void *a, const void *b) {
    const ranked *first = a, *second = b;
    if (first->cost != second->cost) return first->cost < second->cost ? 1 : -1;
    return (first->index > second->index) - (first->index < second->index);
}

static void rank(ranked *rows, size_t count) { qsort(rows, count, sizeof *rows, dearest_first); }

static void print_name(const function_cost *function) {
    printf("%s%s%s", function->place, function->place[0] && function->name[0] ? " " : "",
           function->name);
}

static void print_functions(const profile *self, ranked *rows, double all, bool of_scripts) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->functions.count; i++) {
        const function_cost *function = &self->functions.items[i];
        const bool is_native = !function->place[0] && function->name[0] && function->own > 0;
        if (of_scripts ? function->place[0] : is_native) rows[count++] = (ranked){function->own, i};
    }
    rank(rows, count);
    if (!count) return;

    if (of_scripts)
        printf("\nLua functions, in microseconds a frame\n%9s %6s %9s %10s\n", "own", "share",
               "total", "calls");
    else puts("\nOf that, in calls to the engine and the library");
    const double frames = self->frames.count;
    for (uint32_t i = 0; i < count && i < (of_scripts ? SHOWN_FUNCTIONS : SHOWN_NATIVES); i++) {
        const function_cost *function = &self->functions.items[rows[i].index];
        printf("%9.1f %5.1f%% ", function->own / frames, 100 * function->own / all);
        if (of_scripts) printf("%9.1f ", function->total / frames);
        else printf("%9s ", "");
        printf("%10.2f  ", (double)function->calls / frames);
        print_name(function);
        putchar('\n');
    }
}

static void print_parts(const profile *self, double all) {
    ranked rows[PART_COUNT];
    uint32_t worst[PART_COUNT] = {0};
    for (part i = 0; i < PART_COUNT; i++) {
        rows[i] = (ranked){0, i};
        for (uint32_t frame = 0; frame < self->frames.count; frame++) {
            const uint32_t time = self->frames.items[frame].parts[i];
            rows[i].cost += time;
            if (time > worst[i]) worst[i] = time;
        }
    }
    rank(rows, PART_COUNT);

    printf("\nThe engine's parts, in microseconds a frame\n%9s %6s %9s\n", "mean", "share",
           "worst");
    for (const ranked *row = rows; row < rows + PART_COUNT; row++)
        printf("%9.1f %5.1f%% %9u  %s\n", row->cost / self->frames.count, 100 * row->cost / all,
               (unsigned)worst[row->index], PART_NAMES[row->index]);
}

static void print_worst_frames(const profile *self, ranked *rows) {
    for (uint32_t i = 0; i < self->frames.count; i++)
        rows[i] = (ranked){frame_time(&self->frames.items[i]), i};
    rank(rows, self->frames.count);

    printf("\nThe worst frames, in microseconds\n%9s %9s  %s\n", "frame", "time", "mostly");
    for (uint32_t i = 0; i < self->frames.count && i < SHOWN_FRAMES; i++) {
        const frame_cost *frame = &self->frames.items[rows[i].index];
        part most = 0;
        for (part other = 1; other < PART_COUNT; other++)
            if (frame->parts[other] > frame->parts[most]) most = other;

        printf("%9u %9.0f  %s", (unsigned)rows[i].index + 1, rows[i].cost, PART_NAMES[most]);
        if (most >= PART_UPDATE && most <= PART_DRAW && frame->function) {
            printf(", in ");
            print_name(&self->functions.items[frame->function - 1]);
        }
        putchar('\n');
    }
}

static void print_size(const char *what, peak highest, const char *budget_name, uint32_t budget) {
    printf("  %-9s %10llu", what, (unsigned long long)highest.bytes);
    if (budget)
        printf(" of %9u  %5.1f%%", (unsigned)budget, 100.0 * (double)highest.bytes / budget);
    printf("  in frame %u; %s %s", (unsigned)highest.frame,
           budget ? "the budget is" : "no limit in", budget_name);
    puts(budget && highest.bytes > budget ? ": TOO LARGE" : "");
}

static void print_sizes(const profile *self) {
    puts("\nMemory, in bytes at its most");
    print_size("Lua heap", self->heap, "script_bytes", self->manifest.script_bytes);
    print_size("engine", self->engine_memory, "engine_bytes", self->manifest.engine_bytes);
    if (!self->manifest.state_bytes) {
        puts("  state     none, as state_bytes is 0");
        return;
    }
    print_size("state", self->state, "state_bytes", self->manifest.state_bytes);
    printf("Saving a state takes %.3f ms, which rewind and run-ahead add to each frame.\n",
           (double)self->state_time / self->frames.count / 1000);
}

kwr_status profile_print(const profile *self) {
    ranked *rows =
        kwr_alloc(self->engine, (size_t)self->frames.count + self->functions.count, sizeof *rows);
    if (!rows) return KWR_ERR_MEMORY;
    double all = 1;
    for (uint32_t i = 0; i < self->frames.count; i++) all += frame_time(&self->frames.items[i]);

    printf("%s: %u frame%s at %dx%d%s%s\n", self->path, (unsigned)self->frames.count,
           self->frames.count == 1 ? "" : "s", (int)self->manifest.width,
           (int)self->manifest.height, self->replay.length ? "" : ", with no input",
           self->has_failed ? ", until it failed"
           : self->has_quit ? ", until it quit"
                            : "");
    printf("A frame takes %.3f ms of its 16.667 on this computer, and loading %.1f ms.\n",
           all / self->frames.count / 1000, (double)self->load_time / 1000);

    print_functions(self, rows, all, true);
    print_functions(self, rows, all, false);
    print_parts(self, all);
    print_worst_frames(self, rows);
    print_sizes(self);
    kwr_free(self->engine, rows);
    return KWR_OK;
}

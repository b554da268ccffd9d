/* What a host can do for a battery: redraw only what changed, and lend a second thread. */
#include "bench.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static kwr_frame_desc frame_for(const stage *on) {
    kwr_frame_desc desc = KWR_FRAME_DESC;
    desc.format = on->target.format;
    desc.area = on->target.area;
    return desc;
}

static void move_sprite(stage *on, int frame) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = on->tileset;
    sprite.tile = OPAQUE_TILES;
    sprite.position =
        (kwr_point){KWR_PIXELS(on->work->width / 3 + frame), KWR_PIXELS(on->work->height / 2)};
    must(on, kwr_batch_clear(on->engine, on->batch));
    must(on, kwr_batch_add(on->engine, on->batch, &sprite, 1));
}

static void draw_changes(void *context, int frame) {
    stage *on = context;
    move_sprite(on, frame);
    kwr_frame_desc desc = frame_for(on);
    desc.track_changes = true;
    must(on, kwr_prepare(on->engine, &desc));
    uint32_t count;
    const kwr_rect *changes = kwr_frame_changes(on->engine, &count);
    /* Another line drew in the buffer before frame 0. */
    if (frame == 0) must(on, kwr_draw(on->engine, &on->target, NULL, 0));
    for (uint32_t i = 0; frame > 0 && i < count; i++)
        must(on, kwr_draw(on->engine, &on->target, &changes[i], 0));
}

static void draw_afresh(void *context, int frame) {
    stage *on = context;
    move_sprite(on, frame);
    must(on, kwr_render(on->engine, &on->target));
}

static void idle(bench *run) {
    stage scrolling = bench_stage(run), still = bench_stage(run);
    set_up_parallax(&scrolling, false);
    set_up_parallax(&still, false);
    set_up_batch(&still);
    bench_line lines[] = {{"scrolling", draw_scrolled, &scrolling, 0},
                          {"idle", draw_changes, &still, 0},
                          {"a whole frame", draw_afresh, &still, 0}};
    bench_group group = {.scene = "idle", .lines = lines, .count = 2};
    bench_measure(run, group);
    bench_at_most("idle", &lines[1], 0.1, &lines[0]);
    bench_compare(run, group, 1, 2, 1, 0);
    close_stage(&scrolling);
    close_stage(&still);
}
BENCH_SCENE("idle", idle)

/* Two threads take bands of a prepared frame until none is left. */
typedef struct crew {
    stage on;
    sem_t start, finished;
    atomic_int next_band;
    bool dismissed;
} crew;

static void draw_bands(crew *self, uint32_t worker) {
    enum { BAND = 96 };
    kwr_rect area = self->on.target.area;
    for (int top; (top = atomic_fetch_add(&self->next_band, BAND)) < area.height;)
        must(&self->on, kwr_draw(self->on.engine, &self->on.target,
                                 &(kwr_rect){0, top, area.width, BAND}, worker));
}

static void *help(void *context) {
    crew *self = context;
    while (sem_wait(&self->start) == 0 && !self->dismissed) {
        draw_bands(self, 1);
        sem_post(&self->finished);
    }
    return NULL;
}

static void draw_together(void *context, int frame) {
    crew *self = context;
    submit_swarm(&self->on, frame);
    kwr_frame_desc desc = frame_for(&self->on);
    desc.workers = 2;
    must(&self->on, kwr_prepare(self->on.engine, &desc));
    self->next_band = 0;
    sem_post(&self->start);
    draw_bands(self, 0);
    sem_wait(&self->finished);
}

static void threads(bench *run) {
    workload *work = allocate(1, sizeof *work);
    *work = (workload){.width = 1280,
                       .height = 720,
                       .tile_size = run->work.tile_size,
                       .format = run->work.format,
                       .seed = run->work.seed};
    make_workload(work);
    kwr_target target = bench_new_target(work->width, work->height, work->format);
    crew two = {.on = open_stage(work, target, run->kernels)};
    set_up_batch(&two.on);
    pthread_t helper;
    if (sem_init(&two.start, 0, 0) || sem_init(&two.finished, 0, 0) ||
        pthread_create(&helper, NULL, help, &two)) {
        fputs("bench: cannot start a thread\n", stderr);
        exit(1);
    }

    bench_line lines[] = {{"one", draw_swarm, &two.on, 0}, {"two", draw_together, &two, 0}};
    bench_group group = {"threads", lines, 2, &target, true};
    bench_measure(run, group);
    bench_at_most("threads", &lines[1], 0.75, &lines[0]);
    bench_compare(run, group, 1, 0, 1, 0);

    two.dismissed = true;
    sem_post(&two.start);
    pthread_join(helper, NULL);
    close_stage(&two.on);
    free(target.pixels);
    free_workload(work);
    free(work);
}
BENCH_SCENE("threads", threads)

/* Sprite layers: what members out of view cost, and how many in view fit in a frame. */
#include "bench.h"

#include "platform/gl/headless.h"

#include <string.h>

enum { FEW = 2000, MANY = 1000000, SPACING = MANY / FEW, DRIFTER_EVERY = 20 };
enum { SWAY = 24, WORLD_WIDTH = 200000, WORLD_HEIGHT = 20000 };

typedef struct parade {
    stage on;
    kwr_layer layer;
    uint32_t seed;
} parade;

static parade open_parade(const bench *run) {
    parade made = {.on = bench_stage(run), .seed = run->work.seed};
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    desc.tileset = made.on.tileset;
    must(&made.on, kwr_sprite_layer_create(made.on.engine, made.on.scene, &desc, &made.layer));
    return made;
}

static void set_swaying(kwr_channel *channel, int64_t amplitude, uint32_t *seed) {
    channel->amplitude = amplitude;
    channel->duration = KWR_MILLISECONDS(500 + random_below(seed, 2500));
    channel->delay = KWR_MILLISECONDS(random_below(seed, 3000));
    channel->ease = (kwr_ease)random_below(seed, KWR_EASE_SMOOTHSTEP_IN_OUT + 1);
}

static kwr_member_desc member_within(kwr_rect area, uint32_t *seed, bool moving) {
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.x.base =
        KWR_PIXELS(area.x + random_below(seed, area.width / 8) * 8 + random_below(seed, 8));
    member.y.base = KWR_PIXELS(area.y + random_below(seed, area.height));
    member.frame.base = OPAQUE_TILES + random_below(seed, OPAQUE_TILES);
    member.scroll_factor.x = member.scroll_factor.y = (1 + random_below(seed, 4)) * KWR_ONE / 4;
    member.start = 0;
    if (!moving) return member;
    set_swaying(&member.x, KWR_PIXELS(1 + random_below(seed, SWAY)), seed);
    set_swaying(&member.y, KWR_PIXELS(1 + random_below(seed, SWAY)), seed);
    return member;
}

static kwr_rect area_in_view(const workload *work) {
    return (kwr_rect){0, 0, work->width > SWAY + 8 ? work->width - SWAY : 8,
                      work->height > SWAY ? work->height - SWAY : 1};
}

static void add_member(parade *to, const kwr_member_desc *member) {
    must(&to->on, kwr_members_add(to->on.engine, to->layer, member, 1));
}

/* The clock runs on through all passes, so that drifting members have their bounds renewed. */
static void draw_running(void *context, int frame) {
    parade *self = context;
    (void)frame;
    must(&self->on, kwr_step(self->on.engine));
    must(&self->on, kwr_render(self->on.engine, &self->on.target));
}

static double bytes_each(parade *of, size_t before, int count) {
    draw_running(of, 0);
    return (double)(kwr_memory_used(of->on.engine) - before) / count;
}

/* Those out of view begin right beside it, and drift away from it. */
static void add_elsewhere(parade *to, const workload *work, int number, bool moving) {
    kwr_rect world = {-WORLD_WIDTH / 2, -WORLD_HEIGHT / 2, WORLD_WIDTH, WORLD_HEIGHT};
    kwr_coord margin = KWR_PIXELS(2 * SWAY + work->tile_size);
    kwr_member_desc member;
    do member = member_within(world, &to->seed, moving);
    while (member.x.base > -margin && member.x.base < KWR_PIXELS(work->width) + margin &&
           member.y.base > -margin && member.y.base < KWR_PIXELS(work->height) + margin);
    if (moving && number % DRIFTER_EVERY == 1) {
        member.x.loop = false;
        if (member.x.base < 0) member.x.amplitude = -member.x.amplitude;
    }
    add_member(to, &member);
}

static void crowd(bench *run) {
    parade few = open_parade(run), many = open_parade(run), still = open_parade(run);
    size_t before = kwr_memory_used(many.on.engine);
    for (int i = 0; i < MANY; i++) {
        if (i % SPACING) {
            add_elsewhere(&many, &run->work, i, true);
            continue;
        }
        kwr_member_desc member = member_within(area_in_view(&run->work), &few.seed, true);
        if (i / SPACING % DRIFTER_EVERY == 1) { /* So slowly that it stays in view. */
            member.x.loop = false;
            member.x.amplitude = KWR_ONE / 4;
        }
        add_member(&few, &member);
        add_member(&many, &member);
    }
    draw_running(&few, 0);
    double moving_bytes = bytes_each(&many, before, MANY);
    for (int i = 0; i < MANY / 10; i++) add_elsewhere(&still, &run->work, i, false);

    bench_line lines[] = {{"few", draw_running, &few, 0}, {"many", draw_running, &many, 0}};
    bench_group group = {.scene = "crowd", .lines = lines, .count = 2};
    bench_measure(run, group);
    bench_at_most("crowd", &lines[1], 1.5, &lines[0]);
    bench_compare(run, group, 1, 0, 1, 0);
    bench_note("crowd", "%.1f bytes a moving member, %.1f a still one, with the index",
               moving_bytes, bytes_each(&still, before, MANY / 10));
    close_stage(&few.on);
    close_stage(&many.on);
    close_stage(&still.on);
}
BENCH_SCENE("crowd", crowd)

static void members(bench *run) {
    enum { COUNT = 10000 };
    parade moving = open_parade(run), turning = open_parade(run);
    for (int i = 0; i < COUNT; i++) {
        kwr_member_desc member = member_within(area_in_view(&run->work), &moving.seed, true);
        add_member(&moving, &member);
        set_swaying(&member.rotation, KWR_TURN, &turning.seed);
        add_member(&turning, &member);
    }
    bench_line lines[] = {{"moving", draw_running, &moving, 0},
                          {"turning", draw_running, &turning, 0}};
    bench_measure(run, (bench_group){.scene = "members", .lines = lines, .count = 2});
    double frame = 1e6 / KWR_STEPS_PER_SECOND;
    bench_note("members",
               "a 60 Hz frame on one core fits %.0f moving members, or %.0f that turn too",
               COUNT * frame / lines[0].microseconds, COUNT * frame / lines[1].microseconds);
    close_stage(&moving.on);
    close_stage(&turning.on);
}
BENCH_SCENE("members", members)

typedef struct gl_parade {
    parade members;
    kwr_gl *gl;
} gl_parade;

static void set_frame(const parade *of, int frame) {
    must(&of->on,
         kwr_layer_set_time(of->on.engine, of->layer, KWR_SECONDS(frame) / KWR_STEPS_PER_SECOND));
}

static void check_with_cpu(void *context, int frame) {
    const parade *self = context;
    if (frame != CHECKED_FRAME) return;
    set_frame(self, frame);
    must(&self->on, kwr_render(self->on.engine, &self->on.target));
}

/* It waits for the GPU, and reads back only the frame that is checked. */
static void draw_with_gl(void *context, int frame) {
    const gl_parade *self = context;
    const stage *on = &self->members.on;
    kwr_frame_desc desc = KWR_FRAME_DESC;
    desc.area = on->target.area;
    set_frame(&self->members, frame);
    must(on, frame == CHECKED_FRAME ? kwr_gl_render(self->gl, on->engine, &on->target)
                                    : kwr_gl_draw(self->gl, on->engine, &desc));
    kwr_gl_finish(self->gl);
}

static void check_with_gl(void *context, int frame) {
    if (frame == CHECKED_FRAME) draw_with_gl(context, frame);
}

/* Mesa's software drivers only have their picture checked, as their times say nothing of a GPU. */
static void million(bench *run) {
    kwr_headless headless;
    kwr_gl_reason why;
    if (!kwr_headless_open(&headless, KWR_GL_EITHER, &why)) {
        bench_note("million", "not run: %s", why.text);
        return;
    }
    gl_parade all = {open_parade(run), headless.gl};
    for (int i = 0; i < MANY; i++) {
        kwr_member_desc member = member_within(area_in_view(&run->work), &all.members.seed, true);
        add_member(&all.members, &member);
    }
    const char *driver = kwr_gl_name(all.gl);
    bool in_software = strstr(driver, "llvmpipe") || strstr(driver, "softpipe");
    bench_line checked[] = {{"gl", check_with_gl, &all, 0},
                            {"cpu", check_with_cpu, &all.members, 0}};
    bench_compare(run, (bench_group){.scene = "million", .lines = checked, .count = 2}, 0, 1, 1, 0);
    size_t first_bytes = kwr_gl_get_stats(all.gl).uploaded_bytes;
    bench_note("million", "%s on %s; the first frame uploads %.1f bytes a member",
               in_software ? "checked but not timed" : "timed", driver, (double)first_bytes / MANY);
    if (!in_software) {
        bench_line line = {"gl", draw_with_gl, &all, 0};
        bench_measure(
            run, (bench_group){.scene = "million", .lines = &line, .count = 1, .wall_time = true});
        kwr_gl_stats stats = kwr_gl_get_stats(all.gl);
        bench_note("million", "a later frame has %u draw call, and uploads %zu bytes",
                   stats.draw_calls, stats.uploaded_bytes);
    }
    close_stage(&all.members.on);
    kwr_headless_close(&headless);
}
BENCH_SCENE("million", million)

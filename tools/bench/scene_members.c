/* Sprite layers: what members out of view cost, and how many in view fit in a frame. */
#include "bench.h"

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

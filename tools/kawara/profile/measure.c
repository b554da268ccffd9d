#include "game/run.h"
#include "platform/host/threads.h"
#include "platform/system/system.h"
#include "tools/kawara/profile/profile.h"

enum { TIMED_PASSES = 2 };

/* A pass's kind of game is the real one, with a stopwatch around `update` and `draw`. */
typedef struct pass {
    profile *into;
    const kwr_game_kind *real;
    kwr_machine *machine;

    frame_cost frame;
    part part; /* To which the time since `since` belongs. */
    kwr_time since;
    kwr_listener listener; /* The game's own. */
    void *listener_user;
} pass;

/* Gives the part that was running. */
static part switch_to(pass *self, part next) {
    const kwr_time now = kwr_system_now();
    const part before = self->part;
    self->frame.parts[before] += (uint32_t)(now - self->since);
    self->since = now;
    self->part = next;
    return before;
}

static kwr_status time_call(kwr_game *game, part which) {
    pass *self = game->machine->desc.user;
    kwr_status (*call)(kwr_game *) = which == PART_UPDATE ? self->real->update : self->real->draw;
    const part before = switch_to(self, which);
    const kwr_status status = call ? call(game) : KWR_OK;
    switch_to(self, before);
    return status;
}

static kwr_status time_update(kwr_game *game) { return time_call(game, PART_UPDATE); }
static kwr_status time_draw(kwr_game *game) { return time_call(game, PART_DRAW); }

static void time_phase(void *user, kwr_phase phase) {
    switch_to(user, phase == KWR_PHASE_COUNT ? PART_OTHER : (part)phase);
}

/* An event that comes while a script runs is part of that script's time. */
static void time_event(void *user, kwr_engine *engine, const kwr_event *event) {
    pass *self = user;
    const bool in_script = self->part >= PART_UPDATE && self->part <= PART_DRAW;
    const part before = switch_to(self, in_script ? self->part : PART_EVENTS);
    self->listener(self->listener_user, engine, event);
    switch_to(self, before);
}

static kwr_status open_machine(pass *self, kwr_machine_desc *desc) {
    profile *into = self->into;
    desc->path = into->path;
    desc->seed = into->replay.seed;
    kwr_status status = kwr_machine_open(desc, &self->machine);
    if (status != KWR_OK)
        return kwr_fail(into->engine, status, "%s",
                        desc->logger ? "" : "the game did not open again");

    KWR_TRY(kwr_replay_start(into->engine, &into->replay, self->machine));
    return self->machine->game ? KWR_OK
                               : kwr_fail(into->engine, KWR_ERR_MEMORY, "the game did not start");
}

static kwr_status step(pass *self, uint32_t frame) {
    const kwr_input input = kwr_replay_input(&self->into->replay, frame);
    return kwr_machine_step(self->machine, &input);
}

/* The first pass. */

static void raise_peak(peak *highest, size_t bytes, uint32_t frame) {
    if (bytes > highest->bytes) *highest = (peak){bytes, frame};
}

static void note_sizes(pass *self, void *state) {
    profile *into = self->into;
    const kwr_game *game = self->machine->game;
    const uint32_t frame = into->frames.count;
    raise_peak(&into->heap, live_heap_above(game, into->heap.bytes), frame);
    raise_peak(&into->engine_memory, game->engine_bytes, frame);
    if (!into->manifest.state_bytes) return;

    /* A state that does not fit still says how large it is. */
    size_t size = 0;
    const kwr_time start = kwr_system_now();
    kwr_machine_save_state(self->machine, state, into->manifest.state_bytes, &size);
    if (frame) into->state_time += kwr_system_now() - start; /* The first also reads every file. */
    raise_peak(&into->state, size, frame);
}

static kwr_status play_for_sizes(pass *self, void *state) {
    profile *into = self->into;
    for (kwr_status status = kwr_machine_status(self->machine);;
         into->frames.count += status == KWR_OK) {
        into->has_failed = status != KWR_OK;
        if (into->has_failed) return KWR_OK;
        note_sizes(self, state);
        if (into->frames.count == into->wanted) return KWR_OK;
        into->has_quit = kwr_machine_has_quit(self->machine);
        if (into->has_quit) return KWR_OK;

        if (!KWR_RESERVE(into->engine, into->frames, 1)) return KWR_ERR_MEMORY;
        memset(&into->frames.items[into->frames.count], 0, sizeof(frame_cost));
        status = step(self, into->frames.count);
    }
}

static kwr_status measure_sizes(profile *into) {
    pass self = {.into = into};
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(into->path);
    desc.logger = kwr_log_to_terminal;
    kwr_host_threads *threads = kwr_host_threads_start(&desc);

    kwr_status status = open_machine(&self, &desc);
    if (status == KWR_OK) {
        into->manifest = *kwr_machine_manifest(self.machine);
        into->manifest.id = into->manifest.title = NULL;
        void *state = kwr_alloc(into->engine, into->manifest.state_bytes, 1);
        status = state ? play_for_sizes(&self, state) : KWR_ERR_MEMORY;
        kwr_free(into->engine, state);
    }
    kwr_machine_close(self.machine);
    kwr_host_threads_stop(threads);
    return status;
}

/* The others. They need no watchdog, as the first has shown that these frames end. */

/* The whole picture, as a libretro frontend asks for it. */
static kwr_status draw_and_mix(pass *self, const kwr_target *target) {
    kwr_engine *engine = self->machine->game->engine;
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = target->area;
    frame.track_changes = true;

    switch_to(self, PART_PREPARE);
    kwr_status status = kwr_prepare(engine, &frame);
    switch_to(self, PART_PIXELS);
    if (status == KWR_OK) status = kwr_draw(engine, target, NULL, 0);
    switch_to(self, PART_SOUND);
    kwr_machine_sound(self->machine);

    if (status == KWR_OK)
        raise_peak(&self->into->engine_memory, self->machine->game->engine_bytes,
                   (uint32_t)self->machine->game->steps);
    return status == KWR_OK ? status : kwr_fail(self->into->engine, status, "%s", engine->message);
}

static kwr_status time_frames(pass *self, const kwr_target *target, bool is_first) {
    kwr_engine *engine = self->machine->game->engine;
    self->listener = engine->listener;
    self->listener_user = engine->listener_user;
    if (self->listener) kwr_listen(engine, time_event, self);
    engine->phase_observer = time_phase;
    engine->phase_observer_user = self;

    for (uint32_t frame = 0; frame < self->into->frames.count; frame++) {
        switch_to(self, PART_OTHER);
        self->frame = (frame_cost){0};
        step(self, frame);
        KWR_TRY(draw_and_mix(self, target));
        switch_to(self, PART_OTHER);

        uint32_t *best = self->into->frames.items[frame].parts;
        for (part i = 0; i < PART_COUNT; i++)
            if (is_first || self->frame.parts[i] < best[i]) best[i] = self->frame.parts[i];
    }
    return KWR_OK;
}

static kwr_status measure_times(profile *into, const kwr_target *target, bool is_first) {
    pass self = {.into = into, .real = kwr_game_kind_for(into->path)};
    kwr_game_kind kind = *self.real;
    kind.update = time_update;
    kind.draw = time_draw;
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = &kind;
    desc.user = &self;

    const kwr_time start = kwr_system_now();
    kwr_status status = open_machine(&self, &desc);
    const kwr_time taken = kwr_system_now() - start;
    if (is_first || taken < into->load_time) into->load_time = taken;

    if (status == KWR_OK) status = time_frames(&self, target, is_first);
    kwr_machine_close(self.machine);
    return status;
}

static kwr_status measure_functions(profile *into) {
    pass self = {.into = into};
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(into->path);
    kwr_status status = open_machine(&self, &desc);
    call_log *log = status == KWR_OK ? call_log_start(into, self.machine->game) : NULL;
    for (uint32_t frame = 0; log && frame < into->frames.count; frame++) {
        step(&self, frame);
        call_log_end_frame(log, &into->frames.items[frame]);
    }

    if (status == KWR_OK) status = log ? call_log_finish(log) : KWR_ERR_MEMORY;
    kwr_machine_close(self.machine);
    return status;
}

kwr_status profile_measure(profile *self) {
    KWR_TRY(measure_sizes(self));
    if (!self->frames.count) return KWR_OK;

    const int32_t width = self->manifest.width, height = self->manifest.height;
    const kwr_target target = {kwr_alloc(self->engine, (size_t)width * 4, (size_t)height),
                               width * 4,
                               KWR_XRGB8888,
                               {0, 0, width, height}};
    kwr_status status = target.pixels ? KWR_OK : KWR_ERR_MEMORY;
    for (int i = 0; i < TIMED_PASSES && status == KWR_OK; i++)
        status = measure_times(self, &target, i == 0);
    kwr_free(self->engine, target.pixels);
    return status == KWR_OK ? measure_functions(self) : status;
}

#include "game/replay.h"
#include "platform/host/threads.h"
#include "tools/kawara/render.h"

#include <kawara/host.h>

/* The machine has logged why. */
static kwr_status already_told(kwr_engine *engine, kwr_status status) {
    if (status != KWR_OK) engine->message[0] = '\0';
    return status;
}

typedef struct gl_drawing {
    kwr_gl *gl;
    kwr_machine *machine;
} gl_drawing;

static kwr_status draw_band_with_gl(void *user, kwr_engine *engine, const kwr_target *band) {
    const gl_drawing *work = user;
    kwr_engine *picture = kwr_machine_picture(work->machine);
    if (!picture)
        return kwr_fail(engine, KWR_ERR_MEMORY, "%s", kwr_machine_error_message(work->machine));
    kwr_status status = kwr_gl_render(work->gl, picture, band);
    return status == KWR_OK ? status : kwr_fail(engine, status, "%s", kwr_error_message(picture));
}

static kwr_status play(kwr_engine *engine, kwr_machine *machine, const kwr_replay *replay,
                       const render_options *options) {
    KWR_TRY(kwr_replay_start(engine, replay, machine));
    uint64_t steps = options->has_frame ? options->frame : replay->length;
    kwr_status status = kwr_machine_status(machine);
    for (uint64_t step = 0; step < steps && status == KWR_OK && !kwr_machine_has_quit(machine);
         step++) {
        kwr_input input = kwr_replay_input(replay, step);
        status = kwr_machine_step(machine, &input);
    }
    KWR_TRY(already_told(engine, status));
    if (kwr_machine_step_count(machine) < steps)
        kwr_log(engine, KWR_LOG_WARNING, "the game quit in frame %llu, which is the one drawn",
                (unsigned long long)kwr_machine_step_count(machine));
    const kwr_format format = options->format == KWR_RGB565 ? KWR_RGB565 : KWR_XRGB8888;
    if (!options->gl) {
        status = kwr_machine_screenshot(machine, options->output, format);
        return status == KWR_OK
                   ? status
                   : kwr_fail(engine, status, "%s", kwr_machine_error_message(machine));
    }
    const kwr_manifest *screen = kwr_machine_manifest(machine);
    return kwr_png_write(engine, options->output, format,
                         (kwr_rect){0, 0, screen->width, screen->height}, draw_band_with_gl,
                         &(gl_drawing){options->gl, machine});
}

kwr_status render_game(kwr_engine *engine, const render_options *options) {
    kwr_replay replay = {.seed = options->seed};
    if (options->input) KWR_TRY(kwr_replay_read_file(engine, options->input, &replay));
    if (!replay.seed) replay.seed = options->seed;
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(options->path);
    desc.path = options->path;
    desc.width = options->width;
    desc.height = options->height;
    desc.seed = replay.seed;
    desc.kernels = options->kernels;
    desc.logger = kwr_log_to_terminal;
    kwr_host_threads *threads = kwr_host_threads_start(&desc);
    kwr_machine *machine = NULL;
    kwr_status status = already_told(engine, kwr_machine_open(&desc, &machine));
    if (status == KWR_OK) status = play(engine, machine, &replay, options);
    kwr_machine_close(machine);
    kwr_host_threads_stop(threads);
    kwr_replay_free(engine, &replay);
    return status;
}

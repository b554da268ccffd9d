/* Plays a game with no host, on any CPU, to compare runs or to count their instructions. */
#include "formats/files.h"
#include "formats/output.h"
#include "game/replay.h"
#include "platform/host/arguments.h"
#include "raster/raster.h"
#include "tools/devices/marks.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/resource.h>
#endif

static const char usage[] =
    "usage: probe [OPTION]... [ROM]\n"
    "Prints hashes of each step's sound, and of many of the pictures and states.\n"
    "  --input FILE    a replay, in place of 600 steps of random buttons\n"
    "  --frames N      at most so many steps\n"
    "  --kernels NAME\n"
    "  --save FILE     write the state half way\n"
    "  --load FILE     go on from such a state\n"
    "  --count         draw every frame in RGB565, mark it for the counter, and hash nothing\n"
    "  --saving        with --count: mark only the saving of a state after each step\n"
    "  --run-ahead     with --count: each frame also saves, steps again and restores\n"
    "  --start         mark, as one frame, all from opening the game to its first picture\n"
    "  --memory        as --count, and print the peak resident memory in KB";

enum { RANDOM_STEPS = 600, STEPS_A_STATE = 30, STEPS_A_FORMAT = 120, STEPS_A_PICTURE = 5 };

typedef struct probe {
    const char *input, *save, *load;
    uint64_t frames;
    bool counts, saves, runs_ahead, starts, weighs;
    kwr_machine_desc desc;

    kwr_engine *engine;
    kwr_machine *machine;
    kwr_replay replay;
    kwr_target target;
    void *state;
} probe;

static kwr_status checked(const probe *run, kwr_status status) {
    if (status != KWR_OK)
        kwr_set_message(run->engine, "%s", kwr_machine_error_message(run->machine));
    return status;
}

static kwr_status make_up_input(probe *run) {
    for (uint64_t step = 0; step < RANDOM_STEPS; step++) {
        kwr_input input = KWR_INPUT;
        uint64_t dice = kwr_mix(step / 12 + 1);
        input.pads[0].connected = true;
        input.pads[0].buttons = (uint16_t)(dice & dice >> 16 & ~(uint64_t)KWR_BUTTON_SELECT);
        KWR_TRY(kwr_replay_append(run->engine, &run->replay, &input));
    }
    return KWR_OK;
}

static kwr_status draw(probe *run, kwr_format format, kwr_redraw redraw) {
    run->target.format = format;
    run->target.pitch = run->target.area.width * kwr_pixel_bytes(format);
    return checked(run, kwr_machine_draw(run->machine, &run->target, redraw, NULL));
}

static kwr_status step(const probe *run, const kwr_input *input, const int16_t **sound) {
    KWR_TRY(checked(run, kwr_machine_step(run->machine, input)));
    *sound = kwr_machine_sound(run->machine);
    return KWR_OK;
}

static kwr_status save_state(const probe *run, size_t *size) {
    size_t capacity = kwr_machine_manifest(run->machine)->state_bytes;
    return checked(run, kwr_machine_save_state(run->machine, run->state, capacity, size));
}

/* As a host draws: into a buffer that it keeps. Loading and the first picture are left out. */
static kwr_status count_frames(probe *run) {
    KWR_TRY(draw(run, KWR_RGB565, KWR_REDRAW_ALL));
    for (uint64_t at = 0; at < run->frames && !kwr_machine_has_quit(run->machine); at++) {
        kwr_input input = kwr_replay_input(&run->replay, at);
        const int16_t *sound = NULL;
        size_t size = 0;
        if (!run->saves) close(FRAME_BEGINS);
        KWR_TRY(step(run, &input, &sound));
        if (run->saves) close(FRAME_BEGINS);
        if (run->saves || run->runs_ahead) KWR_TRY(save_state(run, &size));
        if (run->runs_ahead) KWR_TRY(step(run, &input, &sound));
        if (!run->saves) KWR_TRY(draw(run, KWR_RGB565, KWR_REDRAW_CHANGES));
        if (run->runs_ahead)
            KWR_TRY(checked(run, kwr_machine_restore_state(run->machine, run->state, size)));
        close(FRAME_ENDS);
    }
    if (!run->weighs) return KWR_OK;
    KWR_TRY(save_state(run, &(size_t){0}));
#ifdef __linux__
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("%ld\n", used.ru_maxrss);
#endif
    return KWR_OK;
}

static kwr_status count_first_frame(probe *run) {
    kwr_input input = kwr_replay_input(&run->replay, 0);
    const int16_t *sound = NULL;
    KWR_TRY(step(run, &input, &sound));
    KWR_TRY(draw(run, KWR_RGB565, KWR_REDRAW_ALL));
    close(FRAME_ENDS);
    return KWR_OK;
}

static uint64_t hash_picture(const kwr_target *target) {
    size_t count = (size_t)target->area.width * (size_t)target->area.height;
    if (target->format == KWR_RGB565) return kwr_hash(target->pixels, 2 * count, 0);
    for (size_t i = 0; i < count; i++) ((uint32_t *)target->pixels)[i] &= 0xffffff;
    return kwr_hash(target->pixels, 4 * count, 0);
}

static kwr_status trace_step(probe *run, uint64_t at) {
    kwr_input input = kwr_replay_input(&run->replay, at);
    const int16_t *sound = NULL;
    size_t size = 0;
    if (run->save && at == run->frames / 2) {
        KWR_TRY(save_state(run, &size));
        KWR_TRY(kwr_file_write(run->engine, run->save, run->state, size));
    }
    KWR_TRY(step(run, &input, &sound));
    printf("%" PRIu64 " sound %016" PRIx64, at + 1, kwr_hash(sound, 4 * KWR_STEP_FRAMES, 0));
    if (at % STEPS_A_PICTURE == 0) {
        KWR_TRY(draw(run, at / STEPS_A_FORMAT % 2 ? KWR_XRGB8888 : KWR_RGB565, KWR_REDRAW_ALL));
        printf(" picture %016" PRIx64, hash_picture(&run->target));
    }
    if (at % STEPS_A_STATE == 0) {
        KWR_TRY(save_state(run, &size));
        printf(" state %016" PRIx64, kwr_hash(run->state, size, 0));
    }
    putchar('\n');
    return KWR_OK;
}

static kwr_status trace(probe *run) {
    if (run->load) {
        kwr_bytes state;
        KWR_TRY(kwr_file_read_all(run->engine, run->load, (size_t)1 << 30, &state));
        KWR_TRY(checked(run, kwr_machine_restore_state(run->machine, state.data, state.size)));
    }
    for (uint64_t at = kwr_machine_step_count(run->machine);
         at < run->frames && !kwr_machine_has_quit(run->machine); at++)
        KWR_TRY(trace_step(run, at));
    return KWR_OK;
}

static kwr_status play(probe *run) {
    KWR_TRY(run->input ? kwr_replay_read_file(run->engine, run->input, &run->replay)
                       : make_up_input(run));
    if (run->frames > run->replay.length) run->frames = run->replay.length;
    if (run->starts) close(FRAME_BEGINS);
    run->desc.kind = kwr_game_kind_for(run->desc.path);
    run->desc.seed = run->replay.seed;
    run->desc.logger = kwr_log_to_terminal;
    if (kwr_machine_open(&run->desc, &run->machine) != KWR_OK)
        return kwr_fail(run->engine, KWR_ERR_FILE, "the game did not open");
    KWR_TRY(kwr_replay_start(run->engine, &run->replay, run->machine));
    const kwr_manifest *manifest = kwr_machine_manifest(run->machine);
    run->target.area = (kwr_rect){0, 0, manifest->width, manifest->height};
    run->target.pixels =
        kwr_alloc(run->engine, (size_t)manifest->height, (size_t)manifest->width * 4);
    run->state = kwr_alloc(run->engine, manifest->state_bytes, 1);
    if (!run->target.pixels || !run->state) return KWR_ERR_MEMORY;
    if (run->starts) return count_first_frame(run);
    return run->counts || run->weighs ? count_frames(run) : trace(run);
}

static bool read_option(probe *run, int option) {
    switch (option) {
    case 'i': run->input = optarg; return true;
    case 's': run->save = optarg; return true;
    case 'l': run->load = optarg; return true;
    case 'c': return run->counts = true;
    case 'v': return run->saves = true;
    case 'a': return run->runs_ahead = true;
    case 't': return run->starts = true;
    case 'm': return run->weighs = true;
    case 'n': return kwr_read_count("--frames", optarg, 1, UINT32_MAX, &run->frames);
    case 'k': return kwr_read_kernels(optarg, &run->desc.kernels);
    default: return kwr_complain("%s", usage);
    }
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"input", 1, NULL, 'i'},
                                            {"save", 1, NULL, 's'},
                                            {"load", 1, NULL, 'l'},
                                            {"frames", 1, NULL, 'n'},
                                            {"count", 0, NULL, 'c'},
                                            {"memory", 0, NULL, 'm'},
                                            {"kernels", 1, NULL, 'k'},
                                            {"start", 0, NULL, 't'},
                                            {"saving", 0, NULL, 'v'},
                                            {"run-ahead", 0, NULL, 'a'},
                                            {0}};
    /* Static, as all that it holds lasts until the process ends. */
    static probe run = {.frames = UINT32_MAX, .desc = KWR_MACHINE_DESC};
    for (int option; (option = kwr_next_option(argc, argv, "", options)) != -1;)
        if (!read_option(&run, option)) return KWR_EXIT_USAGE;
    run.desc.path = argv[optind];
    if (kwr_engine_create(NULL, &run.engine) != KWR_OK) return KWR_EXIT_FAILED;
    if (play(&run) == KWR_OK) return KWR_EXIT_OK;
    kwr_complain("%s", run.engine->message);
    return KWR_EXIT_FAILED;
}

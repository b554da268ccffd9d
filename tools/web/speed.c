/* Prints the microseconds that a sample takes for a step, its sound and a full redraw, on average.
 * Usage: speed ROM REPLAY. It is built for this machine and as WebAssembly, both with the SSE2
 * kernels. Each step counts with its best time of several runs, which leaves out other processes
 * and the warming up of a just-in-time compiler. */
#include "platform/host/arguments.h"
#include "platform/host/threads.h"
#include "platform/system/system.h"

#include <stdio.h>

enum { RUNS = 5, STEPS = 300, MOST_PIXELS = 640 * 480 };

static kwr_status time_steps(kwr_machine *machine, kwr_history *history, kwr_time best[STEPS]) {
    static uint32_t pixels[MOST_PIXELS];
    const int32_t width = kwr_machine_manifest(machine)->width;
    const int32_t height = kwr_machine_manifest(machine)->height;
    const kwr_target screen = {pixels, width * 4, KWR_XRGB8888, {0, 0, width, height}};
    kwr_status status = width * height <= MOST_PIXELS ? KWR_OK : KWR_ERR_LIMIT;

    for (int step = 0; step < STEPS && status == KWR_OK; step++) {
        const kwr_time began = kwr_system_now();
        status = kwr_history_step(history, &(kwr_input)KWR_INPUT);
        kwr_machine_sound(machine);
        if (status == KWR_OK) status = kwr_machine_draw(machine, &screen, KWR_REDRAW_ALL, NULL);
        const kwr_time taken = kwr_system_now() - began;
        if (!best[step] || taken < best[step]) best[step] = taken;
    }
    return status;
}

static kwr_status run(const char *rom, const char *replay, kwr_time best[STEPS]) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(rom);
    desc.path = rom;
    desc.kernels = KWR_KERNELS_SSE2;
    desc.logger = kwr_log_to_terminal;
    kwr_host_threads *threads = kwr_host_threads_start(&desc);
    kwr_machine *machine = NULL;
    kwr_history *history = NULL;

    kwr_status status = kwr_machine_open(&desc, &machine);
    if (status == KWR_OK) status = kwr_history_open(machine, NULL, &history);
    if (status == KWR_OK) status = kwr_history_play(history, replay);
    if (status == KWR_OK) status = time_steps(machine, history, best);

    kwr_history_close(history);
    kwr_machine_close(machine);
    kwr_host_threads_stop(threads);
    return status;
}

int main(int argc, char **argv) {
    static kwr_time best[STEPS];
    if (argc != 3) return KWR_EXIT_USAGE;
    for (int i = 0; i < RUNS; i++)
        if (run(argv[1], argv[2], best) != KWR_OK) return KWR_EXIT_FAILED;

    kwr_time total = 0;
    for (int step = 0; step < STEPS; step++) total += best[step];
    printf("%d\n", (int)(total / STEPS));
    return KWR_EXIT_OK;
}

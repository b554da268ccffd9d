/* Plays each ROM for an hour of game time on a random pad, and prints the most that the heap held
 * in each ten minutes. Lua's garbage comes and goes, so the second half may pass the first by a
 * tenth. Usage: hour ROM... */
#include <kawara/kawara.h>
#include <kawara/lua.h>
#include <kawara/machine.h>
#include <malloc.h>
#include <stdio.h>

enum { PERIODS = 6, PERIOD_STEPS = 600 * KWR_STEPS_PER_SECOND, HELD_STEPS = 20 };

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static size_t play_period(kwr_machine *machine, kwr_random *random) {
    static uint16_t pixels[1024][1024];
    const kwr_manifest *manifest = kwr_machine_manifest(machine);
    kwr_target target = {pixels,
                         sizeof pixels[0],
                         KWR_RGB565,
                         {0, 0, manifest->width % 1024, manifest->height % 1024}};
    kwr_input input = KWR_INPUT;
    size_t most = 0;
    for (int step = 0; step < PERIOD_STEPS; step++) {
        if (step % HELD_STEPS == 0) input.pads[0].buttons = kwr_random_below(random, 1 << 12);
        kwr_machine_step(machine, &input);
        kwr_machine_resume(machine);
        if (step % KWR_STEPS_PER_SECOND) continue;
        kwr_machine_sound(machine);
        kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL);
        if (heap_bytes() > most) most = heap_bytes();
    }
    return most;
}

static bool stays_flat(const char *path) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = path;
    kwr_machine *machine = NULL;
    printf("%-24s", path);
    if (kwr_machine_open(&desc, &machine) != KWR_OK) return puts(" does not open"), false;
    kwr_random random = {1};
    size_t most[2] = {0};
    for (int period = 0; period < PERIODS; period++) {
        size_t bytes = play_period(machine, &random), *half = &most[period >= PERIODS / 2];
        if (bytes > *half) *half = bytes;
        printf(" %6zu", bytes >> 10);
    }
    bool ran = kwr_machine_status(machine) == KWR_OK, flat = most[1] <= most[0] + most[0] / 10;
    printf(" KB  %s\n", !ran ? kwr_machine_error_message(machine) : flat ? "flat" : "GROWS");
    fflush(stdout);
    kwr_machine_close(machine);
    return ran && flat;
}

int main(int argc, char **argv) {
    bool passed = argc > 1;
    for (int i = 1; i < argc; i++) passed &= stays_flat(argv[i]);
    return !passed;
}

#include "tests/support/playback.h"

#include <stdlib.h>
#include <zlib.h>

void play_until(kwr_machine *machine, const kwr_replay *replay, uint64_t end) {
    for (uint64_t step = kwr_machine_step_count(machine); step < end; step++) {
        kwr_input input = kwr_replay_input(replay, step);
        CHECK_THAT(kwr_machine_step(machine, &input) == KWR_OK, "%s",
                   kwr_machine_error_message(machine));
    }
}

unsigned long picture_hash(kwr_machine *machine) {
    const kwr_manifest *manifest = kwr_machine_manifest(machine);
    const size_t count = (size_t)manifest->width * manifest->height;
    uint32_t *pixels = calloc(count, sizeof *pixels);
    const kwr_target target = {
        pixels, manifest->width * 4L, KWR_XRGB8888, {0, 0, manifest->width, manifest->height}};
    CHECK_EQ(kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL), KWR_OK);
    const unsigned long hash = crc32_z(0, (const uint8_t *)pixels, count * sizeof *pixels);
    free(pixels);
    return hash;
}

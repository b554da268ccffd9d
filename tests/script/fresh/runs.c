/* Plays a Lua game in a process of its own, on any CPU, and prints what the game prints and a hash
 * of its state after each frame. Every way of running must print the same for the same frames.
 *
 * runs ROM FRAMES straight
 * runs ROM FRAMES rolled        plays ahead and restores before every frame
 * runs ROM FRAMES save FILE     and writes the last state
 * runs ROM FRAMES resume FILE   goes on from that state up to FRAMES, and writes the last in its
 * place */
#include "base/number.h"

#include <inttypes.h>
#include <kawara/lua.h>
#include <kawara/machine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static kwr_machine *machine;
static uint8_t state[16 << 20];
static size_t state_size;
static bool is_quiet;

static void show(void *user, kwr_log_level level, const char *message) {
    (void)user, (void)level;
    if (!is_quiet) puts(message);
}

static void insist(kwr_status status) {
    if (status == KWR_OK) return;
    printf("failed: %s\n", kwr_machine_error_message(machine));
    exit(1);
}

static void save(void) {
    insist(kwr_machine_save_state(machine, state, sizeof state, &state_size));
}

static void restore(void) {
    is_quiet = true;
    insist(kwr_machine_restore_state(machine, state, state_size));
    is_quiet = false;
}

static void play_ahead_and_back(uint64_t frames) {
    save();
    is_quiet = true;
    while (frames--) kwr_machine_step(machine, NULL);
    restore();
}

int main(int argc, char **argv) {
    if (argc < 4 || argc > 5) return 2;
    const char *way = argv[3];
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = argv[1];
    desc.logger = show;
    if (kwr_machine_open(&desc, &machine) != KWR_OK) return 2;

    if (strcmp(way, "resume") == 0) {
        FILE *file = fopen(argv[4], "rb");
        if (!file) return 2;
        state_size = fread(state, 1, sizeof state, file);
        (void)fclose(file);
        restore();
    }

    uint64_t frames = strtoull(argv[2], NULL, 10);
    for (uint64_t frame = 0; (frame = kwr_machine_step_count(machine)) < frames;) {
        if (kwr_machine_has_quit(machine)) break;
        if (strcmp(way, "rolled") == 0) play_ahead_and_back(frame % 3);
        insist(kwr_machine_step(machine, NULL));
        save();
        printf("frame %" PRIu64 ": state of %zu bytes, %016" PRIx64 "\n", frame + 1, state_size,
               kwr_hash(state, state_size, 0));
    }

    kwr_machine_close(machine);
    if (argc == 4) return 0;
    FILE *file = fopen(argv[4], "wb");
    return !file || fwrite(state, 1, state_size, file) != state_size || fclose(file) != 0;
}

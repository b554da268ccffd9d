/* Plays a core with seeded random input, and prints hashes of each frame's picture, sound and
 * state.
 *
 * Usage: trace CORE CONTENT|- SEED FRAMES MODE [FRAME FILE]
 *   straight   also writes the state after FRAME to FILE
 *   restored   starts from that state
 *   rollback   before every frame, runs two with other input and takes them back
 * OPTIONS in the environment holds the core's: "key=value key=value". */
#include "tests/frontend/frontend.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t seed, frame;

/* Each control keeps its value for a stretch of frames, whose length is its own. */
static uint64_t roll(unsigned port, unsigned device, unsigned index, unsigned id) {
    uint64_t key[] = {seed, port << 24 | device << 16 | index << 12 | id, 0, 0};
    key[2] = frame / (3 + (frontend_hash(key, sizeof key) >> 32) % 40);
    return frontend_hash(key, sizeof key) >> 32;
}

static int16_t random_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    uint64_t dice = roll(port, device, index, id);
    switch (device) {
    case RETRO_DEVICE_JOYPAD: /* Mostly rightwards, and seldom paused, so that games get somewhere.
                               */
        return dice % 100 <
               (id == RETRO_DEVICE_ID_JOYPAD_RIGHT                                          ? 70
                : id == RETRO_DEVICE_ID_JOYPAD_START || id == RETRO_DEVICE_ID_JOYPAD_SELECT ? 12
                                                                                            : 30);
    case RETRO_DEVICE_ANALOG: return dice % 4 ? 0 : (int16_t)(dice >> 8);
    case RETRO_DEVICE_KEYBOARD: return dice % 40 == 0;
    case RETRO_DEVICE_MOUSE:
        return id <= RETRO_DEVICE_ID_MOUSE_Y ? (dice % 2 ? 0 : (int)(dice >> 8 & 15) - 7)
                                             : dice % 6 == 0;
    default: return id == RETRO_DEVICE_ID_POINTER_PRESSED ? dice % 8 == 0 : (int16_t)(dice >> 8);
    }
}

static void must(bool done, const char *what) {
    if (done) return;
    fprintf(stderr, "trace: %s, in frame %" PRIu64 "\n%s", what, frame, seen.log);
    exit(1);
}

static void transfer_file(const char *path, bool writing, void *state, size_t size) {
    FILE *file = fopen(path, writing ? "wb" : "rb");
    must(file && (writing ? fwrite(state, 1, size, file) : fread(state, 1, size, file)) == size,
         "the state's file failed");
    fclose(file);
}

static void run_ahead_and_return(void *state, size_t size) {
    must(core.serialize(state, size), "saving failed");
    seed = ~seed;
    offers.hides_frame = true;
    frontend_run();
    offers.hides_frame = false;
    frontend_run();
    seed = ~seed;
    seen.shut_down = false;
    must(core.unserialize(state, size), "restoring failed");
}

/* A state is its used bytes and then zeros, which need no hashing. */
static uint64_t hash_of_state(const uint8_t *state, size_t size) {
    uint32_t used = 0;
    if (size) memcpy(&used, state + 12, sizeof used);
    return frontend_hash(state, used);
}

int main(int argc, char **argv) {
    must(argc == 6 || argc == 8, "see the top of trace.c for its arguments");
    seed = strtoull(argv[3], NULL, 10);
    const uint64_t frames = strtoull(argv[4], NULL, 10),
                   marked = argc == 8 ? strtoull(argv[6], NULL, 10) : 0;
    const char *mode = argv[5];
    offers.input = random_input;
    char options[256];
    snprintf(options, sizeof options, "%s kawara_seed=fixed",
             getenv("OPTIONS") ? getenv("OPTIONS") : "");
    offers.options = options;
    offers.is_running_ahead = true; /* Spares it the clearing of each state's padding. */
    frontend_start(argv[1]);
    must(frontend_load(strcmp(argv[2], "-") ? argv[2] : NULL), "the content was refused");
    const size_t size = core.serialize_size();
    uint8_t *state = calloc(size + 1, 1);
    if (size && strcmp(mode, "restored") == 0) {
        transfer_file(argv[7], false, state, size);
        must(core.unserialize(state, size), "restoring failed");
        frame = marked;
    }
    while (frame++ < frames) {
        if (size && strcmp(mode, "rollback") == 0) run_ahead_and_return(state, size);
        frontend_run();
        must(!strstr(seen.log, "E [Kawara]"), "the game failed");
        if (seen.shut_down) break;
        must(!size || core.serialize(state, size), "saving failed");
        if (frame == marked && strcmp(mode, "straight") == 0)
            transfer_file(argv[7], true, state, size);
        printf("%" PRIu64 " picture %016" PRIx64 " sound %016" PRIx64 " state %016" PRIx64 "\n",
               frame, frontend_picture_hash(), frontend_hash(seen.sound, sizeof seen.sound),
               hash_of_state(state, size));
    }
    must(core.serialize_size() == size, "the state's size changed");
    free(state);
    frontend_stop();
    return 0;
}

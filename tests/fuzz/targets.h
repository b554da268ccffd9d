/* Each target takes any bytes, and aborts if the engine breaks a promise. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "tests/fuzz/rig.h"

/* The name, which is also that of its seeds' folder, and whether its inputs are files or only
 * steer choices (see choices.h). A target gives whether the engine accepted the input. */
#define FUZZ_TARGETS(X) \
    X(xml, true) \
    X(json, true) \
    X(weltmeister, true) \
    X(csv, true) \
    X(world, true) \
    X(ldtk, true) \
    X(atlas, true) \
    X(font, true) \
    X(rules, true) \
    X(image, true) \
    X(aseprite, true) \
    X(truetype, true) \
    X(sound, true) \
    X(ogg, true) \
    X(mp3, true) \
    X(archive, true) \
    X(manifest, true) \
    X(replay, true) \
    X(save, true) \
    X(state, false) \
    X(game_state, false) \
    X(calls, false)

#define DECLARE_TARGET(name, is_file) bool fuzz_##name(fuzz_input input);
FUZZ_TARGETS(DECLARE_TARGET)

/* The target `calls`, with a look at the engine near its end. */
void make_calls(fuzz_input input, void (*inspect)(kwr_engine *engine));

typedef struct fuzz_target {
    const char *name;
    bool (*run)(fuzz_input input);
    bool is_file;
} fuzz_target;

#define LIST_TARGET(name, is_file) {#name, fuzz_##name, is_file},
static const fuzz_target fuzz_targets[] = {FUZZ_TARGETS(LIST_TARGET)};

#endif

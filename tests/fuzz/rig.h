/* What the fuzz targets share. They run under libFuzzer and under Criterion, so they use neither:
 * a broken promise aborts. */
#ifndef TESTS_FUZZ_RIG_H
#define TESTS_FUZZ_RIG_H

#include "base/engine.h"

#include <glob.h>
#include <kawara/kawara.h>

/* What make_seeds.py wrote: a folder for each target, and beside/ with the files they refer to. */
#define SEEDS BUILD_DIR "/tests/fuzz-seeds"

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

__attribute__((noreturn, format(printf, 3, 4))) void broken(const char *file, int line,
                                                            const char *format, ...);
#define REQUIRE(condition, ...) ((condition) ? (void)0 : broken(__FILE__, __LINE__, __VA_ARGS__))
#define MUST(engine, call) REQUIRE((call) == KWR_OK, "%s: %s", #call, kwr_error_message(engine))

/* An engine with a few megabytes, in which `name` is the input and every other path is the file of
 * its last name in beside/. Closing it requires that it has given all its memory back. */
kwr_engine *rig_open(const kwr_engine_desc *desc, const char *name, fuzz_input input);
void rig_close(kwr_engine *engine);
/* The same files for a machine. They last as long as the engine. */
kwr_files_desc rig_files(kwr_engine *engine);

/* Of this thread's engines: lets `count` more allocations succeed and fails the next. Negative
 * fails none. Gives whether the failure asked for before has happened. */
bool rig_fail_allocation(long count);
/* Whether an engine has been refused memory, for either reason. */
bool rig_ran_short(kwr_engine *engine);

/* Gives whether the call worked. If not, it must have left a message: one line of UTF-8. */
bool worked(kwr_engine *engine, kwr_status status);

/* The paths in that folder of SEEDS, which must have some. */
glob_t find_seeds(const char *folder);
/* free() the bytes. */
fuzz_input read_input(const char *path);

enum { SCREEN_WIDTH = 48, SCREEN_HEIGHT = 32 };
#define SCREEN_AREA ((kwr_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})

kwr_scene scene_with_camera(kwr_engine *engine, kwr_point scroll);
/* Steps, mixes and draws. */
void play_engine(kwr_engine *engine, int steps);

#endif

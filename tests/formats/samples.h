/* The files that make_files.py wrote, and scratch folders. */
#ifndef TESTS_FORMATS_SAMPLES_H
#define TESTS_FORMATS_SAMPLES_H

#include "formats/files.h"
#include "tests/support/check.h"

#define SAMPLES BUILD_DIR "/tests/format-files"

/* The engine's paths start in SAMPLES, or the test runs in an empty folder of its own. */
void open_samples(void);
void open_scratch(void);
void close_scratch(void);
#define SAMPLE_SUITE(name) TestSuite(name, .init = open_samples, .fini = close_engine)
#define SCRATCH_SUITE(name) TestSuite(name, .init = open_scratch, .fini = close_scratch)

/* One of a few buffers that take turns. */
__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

/* Lasts until the test ends. */
kwr_bytes contents_of(const char *path);
void write_file(const char *path, const char *text);
/* Adds to, or replaces one of, the engine's files in memory. It keeps the pointers. */
void serve(const char *path, const void *bytes, size_t size);
void serve_text(const char *path, const char *text);

/* Runs `load` with each of its allocations failing in turn, and then with none. */
void check_running_out_of_memory(kwr_status (*load)(void));

#endif

/* For tests of files and programs: each runs in an empty folder of its own, which is also its HOME.
 * Commands find the repository in $REPO and the build folder in $BUILT. */
#ifndef TESTS_SUPPORT_WORKSPACE_H
#define TESTS_SUPPORT_WORKSPACE_H

#include "tests/support/check.h"

#include <stdlib.h>

void workspace_open(void); /* With `engine`. */
void workspace_close(void);
#define WORKSPACE_SUITE(name) TestSuite(name, .init = workspace_open, .fini = workspace_close)

/* Makes any folders above it. */
void workspace_put(const char *path, const char *text);
/* These texts last for the next few calls. */
const char *workspace_get(const char *path);
__attribute__((format(printf, 1, 2))) const char *workspace_format(const char *format, ...);

/* Runs a shell command, in which `kawara` is ours. It must give that exit code and print `words`,
 * on either stream. Gives all that it printed. */
const char *workspace_run(const char *file, int line, int code, const char *words,
                          const char *command);
#define RUN(...) EXITS(0, "", __VA_ARGS__)
#define EXITS(code, words, ...) \
    workspace_run(__FILE__, __LINE__, code, words, workspace_format(__VA_ARGS__))
#define CHECK_HAS(text, words) CHECK_THAT(strstr(text, words), "\"%s\" is not in:\n%s", words, text)

/* The colour of one pixel of a PNG, and its size. */
kwr_color workspace_pixel(const char *path, int x, int y);
kwr_rect workspace_picture_size(const char *path);

#endif

/* What all command lines share: exit codes, messages, and the reading of values. Each reader says
 * what is wrong itself, and gives false. */
#ifndef KWR_HOST_ARGUMENTS_H
#define KWR_HOST_ARGUMENTS_H

#include "platform/host/macros.h"

#include <getopt.h>
#include <kawara/render.h>

enum { KWR_EXIT_OK, KWR_EXIT_FAILED, KWR_EXIT_USAGE, KWR_EXIT_NO_DISPLAY };

/* A line on the standard error stream, after "kawara: ". Gives false. */
bool kwr_complain(const char *format, ...) KWR_PRINTF(1, 2);
/* The latest of those lines, or "". */
const char *kwr_last_complaint(void);
/* A kwr_logger that does the same. What a game prints goes to the standard output. */
void kwr_log_to_terminal(void *user, kwr_log_level level, const char *message);

/* getopt_long, with our messages: '?' means that one was printed. */
int kwr_next_option(int argc, char **argv, const char *letters, const struct option *options);
/* The one path that is left after the options. */
bool kwr_read_path(int argc, char **argv, const char *what, const char **out);

bool kwr_read_count(const char *option, const char *text, uint64_t low, uint64_t high,
                    uint64_t *out);
/* `count` decimal numbers with commas between them, each within `limit` of zero. `shape` names them
 * in the message: "X,Y". */
bool kwr_read_decimals(const char *option, const char *text, const char *shape, int count,
                       int64_t limit, kwr_coord *out);
bool kwr_read_size(const char *text, int32_t limit, int32_t *width, int32_t *height);
bool kwr_read_kernels(const char *text, kwr_kernel_set *out);
bool kwr_read_renderer(const char *text, bool *gl);
bool kwr_read_format(const char *text, kwr_format *out);

#endif

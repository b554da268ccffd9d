#include "platform/host/arguments.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char last_complaint[1024];

const char *kwr_last_complaint(void) { return last_complaint; }

bool kwr_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_complaint, sizeof last_complaint, format, arguments);
    va_end(arguments);

    va_start(arguments, format);
    fflush(stdout);
    fputs("kawara: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

void kwr_log_to_terminal(void *user, kwr_log_level level, const char *message) {
    (void)user;
    if (level == KWR_LOG_INFO) puts(message);
    else kwr_complain("%s%s", level == KWR_LOG_WARNING ? "warning: " : "", message);
}

int kwr_next_option(int argc, char **argv, const char *letters, const struct option *options) {
    char quietly[32];
    snprintf(quietly, sizeof quietly, ":%s", letters);
    int option = getopt_long(argc, argv, quietly, options, NULL);
    if (option != ':' && option != '?') return option;
    const char *word = argv[optind - 1];
    if (option == ':') kwr_complain("%s needs a value", word);
    else if (strncmp(word, "--", 2) == 0 || !optopt)
        kwr_complain("there is no option %s; see --help", word);
    else kwr_complain("there is no option -%c; see --help", optopt);
    return '?';
}

bool kwr_read_path(int argc, char **argv, const char *what, const char **out) {
    if (optind >= argc || !argv[optind][0]) return kwr_complain("name %s; see --help", what);
    if (optind + 1 < argc)
        return kwr_complain("one path is enough, and '%s' is a second; see --help",
                            argv[optind + 1]);
    *out = argv[optind];
    return true;
}

/* Steps `text` past the digits. */
static bool take_count(const char **text, uint64_t low, uint64_t high, uint64_t *out) {
    char *end = NULL;
    if (**text < '0' || **text > '9') return false;
    errno = 0;
    *out = strtoull(*text, &end, 10);
    *text = end;
    return !errno && *out >= low && *out <= high;
}

bool kwr_read_count(const char *option, const char *text, uint64_t low, uint64_t high,
                    uint64_t *out) {
    const char *rest = text;
    return (take_count(&rest, low, high, out) && !*rest) ||
           kwr_complain("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option,
                        low, high, text);
}

bool kwr_read_decimals(const char *option, const char *text, const char *shape, int count,
                       int64_t limit, kwr_coord *out) {
    const char *rest = text;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        double value = strtod(rest, &end);
        if (end == rest || *end != (i + 1 < count ? ',' : '\0') || !(fabs(value) <= (double)limit))
            return kwr_complain("%s takes %s, with '.' for a decimal point and within %" PRId64
                                " of zero, not '%s'",
                                option, shape, limit, text);
        out[i] = llround(value * KWR_ONE);
        rest = end + 1;
    }
    return true;
}

bool kwr_read_size(const char *text, int32_t limit, int32_t *width, int32_t *height) {
    const char *rest = text;
    uint64_t across = 0, down = 0;
    if (!take_count(&rest, 1, (uint64_t)limit, &across) || (*rest != 'x' && *rest != 'X') ||
        !(rest++, take_count(&rest, 1, (uint64_t)limit, &down)) || *rest)
        return kwr_complain("--size takes WIDTHxHEIGHT, each from 1 to %d, not '%s'", limit, text);
    *width = (int32_t)across;
    *height = (int32_t)down;
    return true;
}

bool kwr_read_kernels(const char *text, kwr_kernel_set *out) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon"};
    for (size_t i = 0; i < KWR_COUNT(names); i++)
        if (strcmp(text, names[i]) == 0) {
            *out = (kwr_kernel_set)i;
            return true;
        }
    return kwr_complain("--kernels takes scalar, sse2, avx2, neon or best, not '%s'", text);
}

bool kwr_read_renderer(const char *text, bool *gl) {
    *gl = strcmp(text, "gl") == 0;
    return *gl || strcmp(text, "cpu") == 0 ||
           kwr_complain("--renderer is cpu or gl, not '%s'", text);
}

bool kwr_read_format(const char *text, kwr_format *out) {
    static const char *const names[] = {"xrgb8888", "rgb565", "argb8888"};
    for (size_t i = 0; i < KWR_COUNT(names); i++)
        if (strcmp(text, names[i]) == 0) {
            *out = (kwr_format)i;
            return true;
        }
    return kwr_complain("--format takes xrgb8888, rgb565 or argb8888, not '%s'", text);
}

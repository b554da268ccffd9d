/* The command line of a host that plays a game. */
#ifndef KWR_HOST_OPTIONS_H
#define KWR_HOST_OPTIONS_H

#include <kawara/render.h>

typedef struct kwr_play_options {
    const char *path; /* NULL if none was given. */
    const char *record, *input, *saves;
    uint64_t seed, frames, scale, threads; /* Zero if not given. */
    int32_t width, height;
    kwr_format format;
    kwr_kernel_set kernels;
    bool full_screen, mute, retrace;
    bool help, version;
} kwr_play_options;

/* Says what is wrong, if it gives false. */
bool kwr_play_options_read(int argc, char **argv, kwr_play_options *out);
/* The options and the keys. */
void kwr_play_options_print(void);

#endif

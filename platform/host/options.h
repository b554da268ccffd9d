/* The command line of a host that plays a game. */
#ifndef KWR_HOST_OPTIONS_H
#define KWR_HOST_OPTIONS_H

#include <getopt.h>
#include <kawara/files.h>
#include <kawara/render.h>

#define KWR_ICON_SIDE 64

/* How a game's screen is enlarged. */
typedef enum kwr_scaling {
    KWR_SCALING_WHOLE,  /* By the largest whole number that fits, or else shrunk to fit. */
    KWR_SCALING_FIT,    /* As large as it can be in its own shape. */
    KWR_SCALING_STRETCH /* Over all of the window. */
} kwr_scaling;

typedef struct kwr_play_options {
    const char *path; /* NULL if none was given. */
    const char *record, *input, *saves;
    uint64_t seed, frames, scale, threads; /* Zero if not given. */
    int32_t width, height;
    kwr_format format;
    kwr_kernel_set kernels;
    bool has_seed;
    bool gl, a_on_right, full_screen, fit, mute, retrace;
    bool help, version;

    /* For a program that carries its game. Only the first is on the command line. */
    bool shipped;     /* For players: the maker's keys are the game's, and no file is reloaded. */
    bool rewinds;     /* F9 does, though the game is shipped. */
    bool cannot_quit; /* There is nothing to quit to, as in a web page. */
    bool no_window;   /* The picture always has the whole screen. */
    const uint32_t *icon; /* NULL, or KWR_ICON_SIDE squared pixels of ARGB with straight alpha. */
    const kwr_files_desc *files; /* What `path` is read through. NULL for the disk. */
} kwr_play_options;

/* Says what is wrong, if it gives false. */
bool kwr_play_options_read(int argc, char **argv, kwr_play_options *out);

/* What a host with no window takes in place of the window's options. */
enum { KWR_FIRST_HOST_OPTION = 256, KWR_MOST_HOST_OPTIONS = 8 };
typedef struct kwr_host_options {
    struct option options[KWR_MOST_HOST_OPTIONS]; /* With values from KWR_FIRST_HOST_OPTION on. */
    bool (*read)(int option, void *user);
    void *user;
} kwr_host_options;

bool kwr_play_options_read_with(int argc, char **argv, const kwr_host_options *own,
                                kwr_play_options *out);

/* The options and the keys. */
void kwr_play_options_print(bool window);

#endif

#include "platform/host/options.h"

#include "platform/host/arguments.h"
#include "platform/host/player.h"
#include "platform/host/threads.h"

#include <stdio.h>
#include <string.h>

void kwr_play_options_print(bool window) {
    if (window)
        puts("  --scale N         window pixels to a game pixel, at first\n"
             "  --fullscreen\n"
             "  --a-on-right      for a system on which SDL's A is the pad's right-hand button\n"
             "  --renderer NAME   cpu, or gl to draw on the GPU (cpu)");
    puts("  --record FILE     write the run's input to FILE at the end\n"
         "  --input FILE      play the input in FILE, with its seed and save, and then hand over\n"
         "  --retrace         after a script changes, replay the input up to where you were\n"
         "  --seed N          for the game's random numbers (a new one at each start)\n"
         "  --frames N        quit after N steps of 1/60 s\n"
         "  --saves DIR       for saves and screenshots (~/.local/share/kawara)\n"
         "  --size WxH        the game's screen, in place of its own\n"
         "  --shipped         as its players get it: no keys for makers, and no reloading\n"
         "  --mute\n"
         "  --threads N       draw with N threads (1)\n"
         "  --format NAME     xrgb8888 or rgb565\n"
         "  --kernels NAME    scalar, sse2, avx2 or neon (the best that the CPU has)\n"
         "  -h, --help\n"
         "  --version\n\n"
         "Keys:");
    puts(kwr_player_keys());
}

static bool read_option(int option, kwr_play_options *out) {
    switch (option) {
    case 'r': out->record = optarg; return true;
    case 'i': out->input = optarg; return true;
    case 'd': out->saves = optarg; return true;
    case 'R': return out->retrace = true;
    case 'F': return out->full_screen = true;
    case 'A': return out->a_on_right = true;
    case 'S': return out->shipped = true;
    case 'm': return out->mute = true;
    case 'h': return out->help = true;
    case 'v': return out->version = true;
    case 'e':
        out->has_seed = true;
        return kwr_read_count("--seed", optarg, 0, UINT64_MAX, &out->seed);
    case 'n': return kwr_read_count("--frames", optarg, 1, UINT32_MAX, &out->frames);
    case 'x': return kwr_read_count("--scale", optarg, 1, 32, &out->scale);
    case 't': return kwr_read_count("--threads", optarg, 1, KWR_MAX_WORKERS, &out->threads);
    case 's': return kwr_read_size(optarg, KWR_SCREEN_MAX_SIDE, &out->width, &out->height);
    case 'g': return kwr_read_renderer(optarg, &out->gl);
    case 'f': return kwr_read_format(optarg, &out->format);
    case 'k': return kwr_read_kernels(optarg, &out->kernels);
    default: return false;
    }
}

bool kwr_play_options_read_with(int argc, char **argv, const kwr_host_options *own,
                                kwr_play_options *out) {
    static const struct option shared[] = {
        {"record", required_argument, NULL, 'r'},  {"input", required_argument, NULL, 'i'},
        {"saves", required_argument, NULL, 'd'},   {"retrace", no_argument, NULL, 'R'},
        {"mute", no_argument, NULL, 'm'},          {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},       {"seed", required_argument, NULL, 'e'},
        {"frames", required_argument, NULL, 'n'},  {"threads", required_argument, NULL, 't'},
        {"size", required_argument, NULL, 's'},    {"format", required_argument, NULL, 'f'},
        {"kernels", required_argument, NULL, 'k'}, {"shipped", no_argument, NULL, 'S'}};
    struct option options[KWR_COUNT(shared) + KWR_MOST_HOST_OPTIONS + 1] = {0};
    memcpy(options, shared, sizeof shared);
    memcpy(options + KWR_COUNT(shared), own->options, sizeof own->options);
    *out = (kwr_play_options){.format = KWR_XRGB8888};
    for (int option; (option = kwr_next_option(argc, argv, "h", options)) != -1;)
        if (own->read && option >= KWR_FIRST_HOST_OPTION ? !own->read(option, own->user)
                                                         : !read_option(option, out))
            return false;
    if (out->format == KWR_ARGB8888) out->format = KWR_XRGB8888;
    return optind == argc || kwr_read_path(argc, argv, "a map or a ROM", &out->path);
}

bool kwr_play_options_read(int argc, char **argv, kwr_play_options *out) {
    static const kwr_host_options window = {.options = {{"fullscreen", no_argument, NULL, 'F'},
                                                        {"a-on-right", no_argument, NULL, 'A'},
                                                        {"renderer", required_argument, NULL, 'g'},
                                                        {"scale", required_argument, NULL, 'x'}}};
    return kwr_play_options_read_with(argc, argv, &window, out);
}

#include "tools/kawara/render.h"

#include "game/replay.h"
#include "game/rom.h"
#include "platform/gl/headless.h"
#include "platform/host/find_rom.h"

#include <kawara/camera.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: kawara render PATH -o OUT.png [OPTION]...\n\n"
    "Draws a whole map on a transparent ground, as Tiled exports it, or one frame of a ROM.\n\n"
    "  -o, --output FILE\n"
    "  --frame N           after N steps of 1/60 s (0, or the end of --input)\n"
    "  --size WxH          of the picture\n"
    "  --format NAME       argb8888, or xrgb8888 or rgb565, which have a black ground\n"
    "  --renderer NAME     cpu, or gl to draw on the GPU (cpu)\n"
    "  --kernels NAME      scalar, sse2, avx2 or neon (the best that the CPU has)\n\n"
    "For maps:\n"
    "  --camera X,Y        the map pixel at the top left; parallax applies only with this\n"
    "  --area X,Y,W,H      just this rectangle of map pixels, with no parallax\n"
    "  --zoom Z            from 0.015625 to 64\n"
    "  --layer NAME        draw only this layer or group, even if hidden; may be repeated\n"
    "  --hide-layer NAME   leave it out; may be repeated\n"
    "  --background        draw the map's background colour\n\n"
    "For ROMs, and for a map as the viewer shows it:\n"
    "  --input FILE        a replay, with its seed and save\n"
    "  --seed N            for the game's random numbers (0)";

static bool read_zoom(const char *text, kwr_fixed *out) {
    kwr_coord zoom = 0;
    if (!kwr_read_decimals("--zoom", text, "a number", 1, KWR_ZOOM_MAX / KWR_ONE, &zoom))
        return false;
    *out = (kwr_fixed)zoom;
    return zoom >= KWR_ZOOM_MIN || kwr_complain("--zoom is from 0.015625 to 64, not %s", text);
}

static bool read_place(const char *option, const char *text, int count, kwr_box *out) {
    kwr_coord numbers[4] = {0};
    if (!kwr_read_decimals(option, text, count == 2 ? "X,Y" : "X,Y,W,H", count,
                           KWR_COORD_MAX / KWR_ONE / 2, numbers))
        return false;
    *out = (kwr_box){numbers[0], numbers[1], numbers[2], numbers[3]};
    return count == 2 || (out->width > 0 && out->height > 0) ||
           kwr_complain("%s needs a width and a height above zero, not '%s'", option, text);
}

static bool read_map_option(int option, render_options *out) {
    kwr_box corner = {0};
    switch (option) {
    case 'c':
        out->map_option = "--camera";
        out->has_camera = read_place("--camera", optarg, 2, &corner);
        out->camera = (kwr_point){corner.x, corner.y};
        return out->has_camera;
    case 'a':
        out->map_option = "--area";
        return out->has_area = read_place("--area", optarg, 4, &out->area);
    case 'z': out->map_option = "--zoom"; return read_zoom(optarg, &out->zoom);
    case 'b': out->map_option = "--background"; return out->background = true;
    case 'l':
    case 'L':
        out->map_option = option == 'l' ? "--layer" : "--hide-layer";
        out->layers[out->layer_count++] = (layer_choice){optarg, option == 'l'};
        return true;
    default: return false;
    }
}

static bool read_option(int option, render_options *out) {
    switch (option) {
    case 'o': out->output = optarg; return true;
    case 'i': out->input = optarg; return true;
    case 'h': return out->help = true;
    case 'n':
        return out->has_frame =
                   kwr_read_count("--frame", optarg, 0, KWR_REPLAY_MAX_STEPS, &out->frame);
    case 'e': return kwr_read_count("--seed", optarg, 0, UINT64_MAX, &out->seed);
    case 's': return kwr_read_size(optarg, KWR_VIEWPORT_MAX_SIDE, &out->width, &out->height);
    case 'f': return kwr_read_format(optarg, &out->format);
    case 'g': return kwr_read_renderer(optarg, &out->wants_gl);
    case 'k': return kwr_read_kernels(optarg, &out->kernels);
    default: return read_map_option(option, out);
    }
}

static bool is_played(const render_options *options) {
    return options->input || kwr_path_is_rom(options->path, NULL);
}

static bool read_options(int argc, char **argv, render_options *out) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"input", required_argument, NULL, 'i'},
                                            {"frame", required_argument, NULL, 'n'},
                                            {"seed", required_argument, NULL, 'e'},
                                            {"size", required_argument, NULL, 's'},
                                            {"format", required_argument, NULL, 'f'},
                                            {"kernels", required_argument, NULL, 'k'},
                                            {"renderer", required_argument, NULL, 'g'},
                                            {"camera", required_argument, NULL, 'c'},
                                            {"area", required_argument, NULL, 'a'},
                                            {"zoom", required_argument, NULL, 'z'},
                                            {"layer", required_argument, NULL, 'l'},
                                            {"hide-layer", required_argument, NULL, 'L'},
                                            {"background", no_argument, NULL, 'b'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    for (int option; (option = kwr_next_option(argc, argv, "o:h", options)) != -1;)
        if (!read_option(option, out)) return false;
    if (out->help) return true;
    if (!kwr_read_path(argc, argv, "a map or a ROM", &out->path)) return false;
    out->path = kwr_find_rom(out->path, out->bundled.text);
    if (!out->output) return kwr_complain("name the picture to write: -o OUT.png");
    if (out->has_area && (out->has_camera || out->width))
        return kwr_complain("--area takes the place of --camera and --size");
    if (out->map_option && is_played(out))
        return kwr_complain("%s is for maps, and does not go with a ROM or --input",
                            out->map_option);
    return true;
}

static int render(const render_options *options) {
    kwr_engine *engine = open_engine(options->kernels);
    if (!engine) return KWR_EXIT_FAILED;
    return close_engine(engine, (is_played(options) ? render_game : render_map)(engine, options));
}

static int render_with_gl(render_options *options) {
    kwr_headless headless;
    kwr_gl_reason why;
    if (!kwr_headless_open(&headless, KWR_GL_EITHER, &why)) {
        kwr_complain("--renderer gl: %s", why.text);
        return KWR_EXIT_FAILED;
    }
    options->gl = headless.gl;
    int code = render(options);
    kwr_headless_close(&headless);
    return code;
}

int command_render(int argc, char **argv) {
    render_options options = {.zoom = KWR_ONE, .format = KWR_ARGB8888};
    options.layers = calloc((size_t)argc, sizeof *options.layers);
    if (!options.layers) return KWR_EXIT_FAILED;
    int code = KWR_EXIT_OK;
    if (!read_options(argc, argv, &options)) code = KWR_EXIT_USAGE;
    else if (options.help) puts(help);
    else code = options.wants_gl ? render_with_gl(&options) : render(&options);
    free(options.layers);
    return code;
}

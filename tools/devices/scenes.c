/* Draws one of the benchmark's scenes at 640x480 in RGB565, for counter.c to count. */
#include "tools/bench/cliffs.h"
#include "tools/devices/marks.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A whole tile's width of scrolling for the slowest layer, after the caches have filled. Cached
 * layers must travel a whole chunk. */
enum { WARMING_FRAMES = 2, COUNTED_FRAMES = 16, TRAVELLED_FRAMES = 64 };

static void set_up_static(stage *on) { set_up_parallax(on, false); }

static const named_scene peer_scenes[] = {{"parallax", set_up_static, draw_scrolled},
                                          {"lit", set_up_lit, draw_scrolled},
                                          {"sprites", set_up_batch, draw_sprites},
                                          {"swarm", set_up_batch, draw_swarm},
                                          {0}};

static _Noreturn void count(const named_scene *scene, kwr_kernel_set kernels, int frames) {
    enum { WIDTH = 640, HEIGHT = 480 };
    static workload work = {
        .width = WIDTH, .height = HEIGHT, .tile_size = 16, .format = KWR_RGB565, .seed = 1};
    static uint16_t pixels[HEIGHT][WIDTH];
    make_workload(&work);
    kwr_target target = {pixels, sizeof pixels[0], KWR_RGB565, {0, 0, WIDTH, HEIGHT}};
    stage on = open_stage(&work, target, kernels);
    scene->set_up(&on);
    for (int frame = 0; frame < WARMING_FRAMES + frames; frame++) {
        if (frame >= WARMING_FRAMES) close(FRAME_BEGINS);
        scene->draw(&on, frame);
        if (frame >= WARMING_FRAMES) close(FRAME_ENDS);
    }
    _exit(0);
}

int main(int argc, char **argv) {
    static const char *const sets[] = {"best", "scalar", "sse2", "avx2", "neon"};
    const named_scene *const lists[] = {peer_scenes, effect_scenes, sprite_scenes, layer_scenes,
                                        light_scenes};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (const named_scene *scene = lists[i]; scene->name; scene++) {
            if (argc == 1) puts(scene->name);
            for (int set = 0; argc == 3 && set <= KWR_KERNELS_NEON; set++)
                if (strcmp(argv[1], scene->name) == 0 && strcmp(argv[2], sets[set]) == 0)
                    count(scene, (kwr_kernel_set)set,
                          lists[i] == layer_scenes ? TRAVELLED_FRAMES : COUNTED_FRAMES);
        }
    }
    if (argc == 1) return 0;
    fputs("usage: scenes SCENE KERNELS; with no arguments it lists the scenes\n", stderr);
    return 2;
}

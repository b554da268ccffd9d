/* Draws one of the benchmark's scenes at 640x480 in RGB565, for counter.c to count. */
#include "tools/bench/stage.h"
#include "tools/devices/marks.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A whole tile's width of scrolling for the slowest layer, after the caches have filled. */
enum { WARMING_FRAMES = 2, COUNTED_FRAMES = 16 };

static void set_up_static(stage *on) { set_up_parallax(on, false); }

static const struct scene {
    const char *name;
    void (*set_up)(stage *on);
    void (*draw)(void *on, int frame);
} scenes[] = {{"parallax", set_up_static, draw_scrolled},
              {"lit", set_up_lit, draw_scrolled},
              {"sprites", set_up_batch, draw_sprites},
              {"swarm", set_up_batch, draw_swarm}};

static _Noreturn void count(const struct scene *scene, kwr_kernel_set kernels) {
    enum { WIDTH = 640, HEIGHT = 480 };
    static workload work = {
        .width = WIDTH, .height = HEIGHT, .tile_size = 16, .format = KWR_RGB565, .seed = 1};
    static uint16_t pixels[HEIGHT][WIDTH];
    make_workload(&work);
    kwr_target target = {pixels, sizeof pixels[0], KWR_RGB565, {0, 0, WIDTH, HEIGHT}};
    stage on = open_stage(&work, target, kernels);
    scene->set_up(&on);
    for (int frame = 0; frame < WARMING_FRAMES + COUNTED_FRAMES; frame++) {
        if (frame >= WARMING_FRAMES) close(FRAME_BEGINS);
        scene->draw(&on, frame);
        if (frame >= WARMING_FRAMES) close(FRAME_ENDS);
    }
    _exit(0);
}

int main(int argc, char **argv) {
    static const char *const sets[] = {"best", "scalar", "sse2", "avx2", "neon"};
    for (int set = 0; argc == 3 && set <= KWR_KERNELS_NEON; set++)
        for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
            if (strcmp(argv[1], scenes[i].name) == 0 && strcmp(argv[2], sets[set]) == 0)
                count(&scenes[i], (kwr_kernel_set)set);
    fputs("usage: scenes parallax|lit|sprites|swarm KERNELS\n", stderr);
    return 2;
}

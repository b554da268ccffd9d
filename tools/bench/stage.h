/* The engine's side of the benchmark, through the public API and with default settings. */
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include "workload.h"

#include <kawara/kawara.h>

/* An engine with one scene, a camera that fills the target, and the workload's tiles. */
typedef struct stage {
    const workload *work;
    kwr_target target;
    kwr_engine *engine;
    kwr_scene scene;
    kwr_camera camera;
    kwr_tileset tileset, sprite_art;
    kwr_palette palette;
    kwr_layer layers[LAYERS], batch;
    kwr_light lights[16];
} stage;

stage open_stage(const workload *work, kwr_target target, kwr_kernel_set kernels);
/* With the scalar kernels and no cache: slow, and the definition of every picture. */
stage open_plain_stage(const workload *work, kwr_target target);
void close_stage(stage *on);
/* Exits with the engine's message unless the status is KWR_OK. */
void must(const stage *on, kwr_status status);
void scroll_stage(stage *on, int x, int y);

/* The four scenes that the peers draw too. A `context` is a stage. */
void set_up_parallax(stage *on, bool dynamic);
void set_up_lit(stage *on);
void set_up_batch(stage *on);
void draw_scrolled(void *context, int frame);
void draw_sprites(void *context, int frame);
void draw_swarm(void *context, int frame);
/* draw_swarm without the drawing. */
void submit_swarm(stage *on, int frame);

#endif

/* Scenes that once cost many times what plain scrolling does: each effect, and each awkward kind of
 * sprite or layer. They are timed by scene_cliffs.c and counted by tools/devices/scenes.c. */
#ifndef BENCH_CLIFFS_H
#define BENCH_CLIFFS_H

#include "stage.h"

typedef struct named_scene {
    const char *name;
    void (*set_up)(stage *on);
    void (*draw)(void *on, int frame);
} named_scene;

/* Each list ends with a scene that has no name. */
extern const named_scene effect_scenes[], sprite_scenes[], layer_scenes[], light_scenes[];

/* To the camera, or to the front layer for those that need clear pixels. */
void add_standard_filter(stage *on, kwr_filter_type type);

#endif

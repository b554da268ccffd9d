#ifndef KWR_TOOLS_RENDER_H
#define KWR_TOOLS_RENDER_H

#include "formats/path.h"
#include "platform/gl/gl.h"
#include "tools/kawara/commands.h"

typedef struct layer_choice {
    const char *name;
    bool show;
} layer_choice;

typedef struct render_options {
    const char *path, *output, *input;
    kwr_path bundled;       /* Room for `path`. */
    const char *map_option; /* One that was given, and that only suits maps. */
    uint64_t frame, seed;
    int32_t width, height; /* Zero if not given. */
    kwr_point camera;
    kwr_box area;
    kwr_fixed zoom;
    kwr_format format;
    kwr_kernel_set kernels;
    layer_choice *layers;
    uint32_t layer_count;
    kwr_gl *gl; /* NULL draws with the CPU. */
    bool wants_gl, has_frame, has_camera, has_area, background, help;
} render_options;

/* Both leave their messages in the engine, or none if they were printed already. */
kwr_status render_map(kwr_engine *engine, const render_options *options);
kwr_status render_game(kwr_engine *engine, const render_options *options);

#endif

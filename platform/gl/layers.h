/* Drawing layers. Each of these takes the view, the colour and the blend from the mirror's pass,
 * which was started for the layer. The surface is in the pass's coordinates. */
#ifndef KWR_GL_LAYERS_H
#define KWR_GL_LAYERS_H

#include "platform/gl/quads.h"
#include "scene/members/sprite_layer.h"

kwr_status kwr_gl_draw_layer(kwr_gl *gl, const kwr_gl_surface *surface, kwr_layer_object *layer);
kwr_status kwr_gl_draw_members(kwr_gl *gl, const kwr_gl_surface *surface,
                               const kwr_sprite_layer *layer);
kwr_status kwr_gl_draw_lights(kwr_gl *gl, const kwr_gl_surface *surface, kwr_layer_object *layer);
/* Without the layer's sprites. */
kwr_status kwr_gl_draw_cells(kwr_gl *gl, const kwr_gl_surface *surface, kwr_tiling *tiling);

/* An image layer or a tile layer, as layer.glsl sees it. An image layer is a grid of one cell. */
typedef struct kwr_gl_grid {
    const kwr_layer_object *layer;
    const kwr_tile_layer *tiles; /* Or NULL. */
    int32_t cell_width, cell_height;
    int32_t columns, rows; /* After which they repeat, or zero. */
} kwr_gl_grid;

/* False if its image is gone. */
bool kwr_gl_grid_of(const kwr_engine *engine, const kwr_layer_object *layer, kwr_gl_grid *out);
/* Uploads what the grid needs, and begins. `seen` is as for kwr_gl_update_chunks. */
kwr_status kwr_gl_begin_grid(kwr_gl *gl, const kwr_gl_surface *surface, const kwr_gl_grid *grid,
                             const kwr_rect *seen, kwr_gl_program_name program, kwr_blend blend);

/* A strip is some pixels, each of which looks up the cell that it shows. */
typedef struct kwr_gl_strip {
    kwr_point origin; /* A whole pixel of the layer, which the mapping's texels count from. */
    kwr_texel_mapping mapping;
    kwr_color color;
    kwr_palette palette;
    bool affine; /* Such lines round their colours another way. */
} kwr_gl_strip;

/* Whether strips can draw all of the layer. If so, it gives the plane. */
bool kwr_gl_suits_strips(kwr_gl *gl, const kwr_layer_object *layer, kwr_plane *plane);
/* Adds a quad, and widens `seen` by its cells. */
kwr_status kwr_gl_add_strip(kwr_gl *gl, const kwr_gl_grid *grid, kwr_gl_strip strip,
                            kwr_rect *seen);
kwr_status kwr_gl_flush_strips(kwr_gl *gl, const kwr_gl_surface *surface, const kwr_gl_grid *grid,
                               kwr_rect seen, kwr_blend blend);

#endif

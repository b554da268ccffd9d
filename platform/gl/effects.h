/* The nodes that kwr_effects_plan makes for filters, lines and columns. */
#ifndef KWR_GL_EFFECTS_H
#define KWR_GL_EFFECTS_H

#include "platform/gl/layers.h"

kwr_status kwr_gl_draw_nodes(kwr_gl *gl, const kwr_gl_surface *surface, uint32_t first,
                             uint32_t end);
/* A node of the kind KWR_NODE_PASS or KWR_NODE_MASK. */
kwr_status kwr_gl_draw_pass(kwr_gl *gl, const kwr_gl_surface *surface, const kwr_effect_node *node);
/* The nodes of one layer's lines: its fills, and then those up to `end`. */
kwr_status kwr_gl_draw_lines(kwr_gl *gl, const kwr_gl_surface *surface,
                             const kwr_effect_node *fills, const kwr_effect_node *end);

/* As kwr_filter_work. Both cover the same area, and a stage may swap them. */
typedef struct kwr_gl_filter_work {
    kwr_gl_surface picture, spare;
} kwr_gl_filter_work;

/* As the stage's own function. A mask by a layer expects that in the spare surface. */
kwr_status kwr_gl_run_stage(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                            kwr_rect area);
/* Fills the rest of the picture with the nearest pixels of `drawn`. */
kwr_status kwr_gl_repeat_edges(kwr_gl *gl, kwr_gl_filter_work *work, kwr_rect drawn);

#endif

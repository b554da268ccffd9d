/* The inside of a GL renderer, for the files of this folder. */
#ifndef KWR_GL_RENDERER_H
#define KWR_GL_RENDERER_H

#include "platform/gl/art.h"
#include "platform/gl/chunks.h"
#include "platform/gl/effects.h"

struct kwr_gl {
    kwr_gl_api api;
    char name[160];
    int32_t largest_side; /* Of a canvas. */
    bool broken;
    kwr_gl_stats stats;

    kwr_gl_heap heaps[KWR_GL_HEAP_COUNT];
    kwr_gl_program programs[KWR_GL_PROGRAM_COUNT];
    GLuint plain_array, indices;
    kwr_gl_stream streams[64];
    kwr_gl_canvas frame;
    kwr_gl_canvas
        spares[8]; /* Enough for a camera's two groups, a layer's two, and a filter's own. */
    kwr_gl_mirror *mirrors;

    /* While drawing. */
    kwr_engine *engine;
    kwr_gl_mirror *mirror;
    uint32_t streams_used;
    kwr_gl_program *program;
    kwr_gl_surface surface;
    bool over_white;
};

/* Fails, and breaks the renderer, if GL has an error to report. */
kwr_status kwr_gl_check(kwr_gl *gl);

/* Around any use of a context, whose state a host may have changed, and may rely on. */
void kwr_gl_enter(kwr_gl *gl);
void kwr_gl_leave(kwr_gl *gl);

#endif

/* A GL renderer with no window, through EGL, which is loaded only now. */
#ifndef KWR_GL_HEADLESS_H
#define KWR_GL_HEADLESS_H

#include "platform/gl/gl.h"

typedef enum kwr_gl_flavor { KWR_GL_EITHER, KWR_GL_ES, KWR_GL_CORE } kwr_gl_flavor;

/* Zeroed, it is closed. */
typedef struct kwr_headless {
    kwr_gl *gl;
    kwr_gl_loader load;
    void *display, *context;
} kwr_headless;

/* Leaves its context current. On failure it is closed. */
bool kwr_headless_open(kwr_headless *headless, kwr_gl_flavor flavor, kwr_gl_reason *why);
void kwr_headless_close(kwr_headless *headless);

#endif

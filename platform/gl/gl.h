/* The GL renderer, as hosts see it. It draws an engine's scenes into a texture of its own, which a
 * host then presents or reads. The host's context must be current for every call. */
#ifndef KWR_GL_GL_H
#define KWR_GL_GL_H

#include <kawara/render.h>

typedef struct kwr_gl kwr_gl;

typedef void (*kwr_gl_function)(void);
/* NULL for a name that the context lacks. */
typedef kwr_gl_function (*kwr_gl_loader)(const char *name);

typedef struct kwr_gl_reason {
    char text[200];
} kwr_gl_reason;

/* False, with the reason, in a build that was made with GL=0. */
bool kwr_gl_is_built(kwr_gl_reason *why);

/* For a context of OpenGL ES 3.0 or OpenGL 3.3, or later. Otherwise NULL, and the reason. */
kwr_gl *kwr_gl_open(kwr_gl_loader load, kwr_gl_reason *why);
/* Both take NULL. The second makes no GL call, for a context that is gone. Nothing is lost with a
 * renderer: a new one draws the same from the same engines. */
void kwr_gl_close(kwr_gl *gl);
void kwr_gl_abandon(kwr_gl *gl);

/* The driver's name for the GPU, and its version. */
const char *kwr_gl_name(const kwr_gl *gl);

/* As kwr_prepare and kwr_draw, with 8 bits a channel whatever the format. An `overlay` goes over
 * the frame before, and may be another engine's. Failures leave their message in the engine. */
kwr_status kwr_gl_draw(kwr_gl *gl, kwr_engine *engine, const kwr_frame_desc *frame);
/* Whether GL itself has failed, or lost its context. Such a renderer draws no more. */
bool kwr_gl_is_broken(const kwr_gl *gl);

/* Makes the frame a picture that the CPU drew. It takes no shader, so it works when broken. */
void kwr_gl_put_frame(kwr_gl *gl, const kwr_target *picture);
/* Shows the frame in a framebuffer of that height, at `place` from its top left, on black. */
void kwr_gl_present(kwr_gl *gl, uint32_t framebuffer, int32_t height, kwr_rect place);
/* As kwr_render: draws, in pieces if need be, and reads the pixels back. */
kwr_status kwr_gl_render(kwr_gl *gl, kwr_engine *engine, const kwr_target *target);
/* Waits until the GPU has done all that it was asked to. */
void kwr_gl_finish(kwr_gl *gl);

/* Of the latest frame and its overlays. */
typedef struct kwr_gl_stats {
    uint32_t draw_calls;
    size_t uploaded_bytes; /* Into textures and buffers. */
} kwr_gl_stats;

kwr_gl_stats kwr_gl_get_stats(const kwr_gl *gl);

#endif

/* The GL renderer, in a context of your own. It draws an engine's scenes into a texture that it
 * owns, which you then present or read. It links no GL library, and is not in a freestanding build.
 *
 * The context must be current for every call. A call leaves framebuffer 0 bound, and no program or
 * vertex array. It turns off blending and the scissor, depth and stencil tests, and changes the
 * viewport and the bound textures, so set those again before you draw anything yourself. */
#ifndef KAWARA_GL_H
#define KAWARA_GL_H

#include "render.h"

typedef struct kwr_gl kwr_gl;

typedef void (*kwr_gl_function)(void);
/* As SDL_GL_GetProcAddress: NULL for a name that the context lacks. */
typedef kwr_gl_function (*kwr_gl_loader)(const char *name);

typedef struct kwr_gl_reason {
    char text[200];
} kwr_gl_reason;

/* For a context of OpenGL ES 3.0 or OpenGL 3.3, or later. Otherwise NULL, and the reason. */
KWR_API kwr_gl *kwr_gl_open(kwr_gl_loader load, kwr_gl_reason *why);
/* Both take NULL. The second makes no GL call, for a context that is gone. Nothing is lost with a
 * renderer: a new one draws the same from the same engines. */
KWR_API void kwr_gl_close(kwr_gl *gl);
KWR_API void kwr_gl_abandon(kwr_gl *gl);

/* The driver's name for the GPU, and its version. */
KWR_API const char *kwr_gl_name(const kwr_gl *gl);

/* As kwr_prepare and kwr_draw, with 8 bits a channel whatever the format. An `overlay` goes over
 * the frame before, and may be another engine's. Failures leave their message in the engine. */
KWR_API kwr_status kwr_gl_draw(kwr_gl *gl, kwr_engine *engine, const kwr_frame_desc *frame);
/* Whether GL itself has failed, or lost its context. Such a renderer draws no more. */
KWR_API bool kwr_gl_is_broken(const kwr_gl *gl);

/* Shows the frame in a framebuffer of that height, at `place` from its top left, on black. */
KWR_API void kwr_gl_present(kwr_gl *gl, uint32_t framebuffer, int32_t height, kwr_rect place);
/* As kwr_render: draws, in pieces if need be, and reads the pixels back. */
KWR_API kwr_status kwr_gl_render(kwr_gl *gl, kwr_engine *engine, const kwr_target *target);

#endif

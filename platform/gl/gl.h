/* What only Kawara's own hosts use of the GL renderer. The rest is in kawara/gl.h. */
#ifndef KWR_GL_GL_H
#define KWR_GL_GL_H

#include <kawara/gl.h>

/* False, with the reason, in a build that was made with GL=0. */
bool kwr_gl_is_built(kwr_gl_reason *why);

/* Makes the frame a picture that the CPU drew. It takes no shader, so it works when broken. */
void kwr_gl_put_frame(kwr_gl *gl, const kwr_target *picture);
/* Waits until the GPU has done all that it was asked to. */
void kwr_gl_finish(kwr_gl *gl);

/* Of the latest frame and its overlays. */
typedef struct kwr_gl_stats {
    uint32_t draw_calls;
    size_t uploaded_bytes; /* Into textures and buffers. */
} kwr_gl_stats;

kwr_gl_stats kwr_gl_get_stats(const kwr_gl *gl);

#endif

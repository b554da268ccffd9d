/* Quads gather in the mirror, and each flush is one draw call. */
#ifndef KWR_GL_QUADS_H
#define KWR_GL_QUADS_H

#include "platform/gl/mirror.h"
#include "platform/gl/surface.h"

/* A quad's flags are a kwr_tint_mode or the first of these, and perhaps the second. */
enum { KWR_GL_PREMULTIPLIED = 7, KWR_GL_BY_CORNERS = 8 };

/* The nth flush of each frame has the same buffer, and uploads only if its quads differ. */
typedef struct kwr_gl_stream {
    GLuint vertex_array, buffer;
    uint64_t hash;
} kwr_gl_stream;

/* With all but the mapping zeroed. NULL when out of memory. */
kwr_gl_quad *kwr_gl_add_quad(kwr_gl *gl, const kwr_texel_mapping *mapping);
kwr_status kwr_gl_add_fill(kwr_gl *gl, kwr_fill fill);
/* The mapping leads to the coordinates of `from`. */
kwr_status kwr_gl_add_copy(kwr_gl *gl, const kwr_gl_surface *from, kwr_texel_mapping mapping);

/* Each pixel shows what is that far to its right, and down. */
static inline kwr_texel_mapping kwr_gl_shifted(kwr_bounds bounds, int32_t x, int32_t y) {
    const int64_t texel = (int64_t)1 << 32;
    return (kwr_texel_mapping){
        bounds, {(bounds.left + x) * texel, texel, 0}, {(bounds.top + y) * texel, 0, texel}};
}

/* After kwr_gl_begin. There is at least one quad. */
kwr_status kwr_gl_flush(kwr_gl *gl);
/* These two begin as well, and do nothing if there is no quad. */
kwr_status kwr_gl_flush_pictures(kwr_gl *gl, const kwr_gl_surface *surface, kwr_blend blend);
kwr_status kwr_gl_flush_copies(kwr_gl *gl, const kwr_gl_surface *surface,
                               const kwr_gl_surface *from, int blend);

/* The display list of the mirror's pass. */
kwr_status kwr_gl_draw_list(kwr_gl *gl, const kwr_gl_surface *surface);

#endif

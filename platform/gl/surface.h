/* Where drawing goes, and how it is blended. */
#ifndef KWR_GL_SURFACE_H
#define KWR_GL_SURFACE_H

#include "platform/gl/programs.h"
#include "render/bounds.h"

/* Premultiplied RGBA, with the top row first. */
typedef struct kwr_gl_canvas {
    GLuint texture, framebuffer;
    int32_t width, height;
    bool in_use;
} kwr_gl_canvas;

typedef struct kwr_gl_surface {
    kwr_gl_canvas *canvas;
    int32_t x, y; /* Of the canvas's top left pixel. */
    kwr_bounds clip;
    bool opaque; /* Its alpha means nothing. */
} kwr_gl_surface;

/* A kwr_blend, or one of these. The first adds as far as the target is opaque. */
enum { KWR_GL_ADD_TO_DRAWN = KWR_BLEND_ERASE + 1, KWR_GL_REPLACE };

/* Leaves it bound to that texture unit, which becomes the active one. */
GLuint kwr_gl_new_texture(kwr_gl *gl, GLuint unit, GLenum target);
void kwr_gl_size_canvas(kwr_gl *gl, kwr_gl_canvas *canvas, int32_t width, int32_t height);
void kwr_gl_delete_canvas(kwr_gl *gl, kwr_gl_canvas *canvas);
void kwr_gl_bind_canvas(kwr_gl *gl, GLuint unit, const kwr_gl_canvas *canvas);

/* A spare canvas that covers `area`, with undefined pixels. The frame's end gives all back. */
kwr_status kwr_gl_borrow_surface(kwr_gl *gl, kwr_rect area, kwr_gl_surface *out);
static inline void kwr_gl_return_surface(const kwr_gl_surface *surface) {
    surface->canvas->in_use = false;
}

static inline kwr_gl_surface kwr_gl_clipped(kwr_gl_surface surface, kwr_rect clip) {
    surface.clip = (kwr_bounds){(int16_t)clip.x, (int16_t)clip.y, (int16_t)(clip.x + clip.width),
                                (int16_t)(clip.y + clip.height)};
    return surface;
}

/* Stores a premultiplied colour in all of the clip. */
void kwr_gl_clear(kwr_gl *gl, const kwr_gl_surface *surface, uint32_t color);

/* Each draw call comes after one of these, and after setting the program's own uniforms. */
kwr_status kwr_gl_begin(kwr_gl *gl, const kwr_gl_surface *surface, kwr_gl_program_name program,
                        int blend);
/* A rectangle for each instance of the vertex array, or for each item_number() of the shader. */
kwr_status kwr_gl_draw_instances(kwr_gl *gl, GLuint vertex_array, uint32_t count);
kwr_status kwr_gl_draw_items(kwr_gl *gl, uint32_t count);

/* Makes the vertex array that has no attributes. */
void kwr_gl_make_plain_array(kwr_gl *gl);

#endif

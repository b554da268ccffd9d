/* The shader programs, each compiled when it is first needed. */
#ifndef KWR_GL_PROGRAMS_H
#define KWR_GL_PROGRAMS_H

#include "platform/gl/heap.h"

#include <kawara/files.h>

typedef enum kwr_gl_program_name {
    KWR_GL_PICTURES,
    KWR_GL_CANVAS,
    KWR_GL_STRIPS,
    KWR_GL_CELLS,
    KWR_GL_MEMBERS,
    KWR_GL_WHITE,
    KWR_GL_BOX,
    KWR_GL_RECOLOR,
    KWR_GL_SHADOW,
    KWR_GL_DISPLACEMENT,
    KWR_GL_MASK,
    KWR_GL_VIGNETTE,
    KWR_GL_WIPE,
    KWR_GL_LIGHTS,
    KWR_GL_PROGRAM_COUNT
} kwr_gl_program_name;

/* Texture units, after the heaps'. */
enum { KWR_GL_CANVAS_UNIT = KWR_GL_HEAP_COUNT, KWR_GL_SECOND_CANVAS_UNIT, KWR_GL_UNIT_COUNT };

typedef struct kwr_gl_program {
    GLuint id;
    struct {
        const char *name;
        GLint location;
    } uniforms[24]; /* Asking for a location can wait for the driver's thread. */
    uint32_t uniform_count;
} kwr_gl_program;

/* The files in shaders/, ending with a NULL path. */
extern const kwr_memory_file kwr_gl_shader_files[];

kwr_status kwr_gl_use(kwr_gl *gl, kwr_gl_program_name name);

/* Uniforms of the program in use. All are ivec4, and `name` is a literal. */
void kwr_gl_set_array(kwr_gl *gl, const char *name, const void *words, int32_t vectors);

static inline void kwr_gl_set_record(kwr_gl *gl, const char *name, kwr_gl_record value) {
    kwr_gl_set_array(gl, name, &value, 1);
}

/* Each value may be signed or not. */
static inline void kwr_gl_set(kwr_gl *gl, const char *name, int64_t x, int64_t y, int64_t z,
                              int64_t w) {
    kwr_gl_set_record(gl, name,
                      (kwr_gl_record){(uint32_t)x, (uint32_t)y, (uint32_t)z, (uint32_t)w});
}

#endif

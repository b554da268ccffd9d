#include "tests/platform/gl/spy.h"

#include "platform/gl/api.h"

struct spy spy;
static kwr_gl_api real;

static void DrawArraysInstanced(GLenum mode, GLint first, GLint count, GLint instances) {
    spy.draw_calls++;
    real.DrawArraysInstanced(mode, first, count, instances);
}

static void DrawElementsInstanced(GLenum mode, GLint count, GLenum type, const void *at,
                                  GLint instances) {
    spy.draw_calls++;
    real.DrawElementsInstanced(mode, count, type, at, instances);
}

static void BufferData(GLenum target, ptrdiff_t size, const void *data, GLenum usage) {
    spy.uploaded_bytes += size;
    real.BufferData(target, size, data, usage);
}

static void TexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLint width, GLint height,
                          GLenum format, GLenum type, const void *data) {
    spy.uploaded_bytes += width * height * 4;
    real.TexSubImage2D(target, level, x, y, width, height, format, type, data);
}

static void TexSubImage3D(GLenum target, GLint level, GLint x, GLint y, GLint z, GLint width,
                          GLint height, GLint depth, GLenum format, GLenum type, const void *data) {
    spy.uploaded_bytes += width * height * depth * (format == GL_RGBA_INTEGER ? 16 : 4);
    real.TexSubImage3D(target, level, x, y, z, width, height, depth, format, type, data);
}

static void note_texture(GLint width, GLint height, const void *data) {
    CHECK(!data);
    spy.largest_texture_side = kwr_max(spy.largest_texture_side, kwr_max(width, height));
}

static void TexImage2D(GLenum target, GLint level, GLint kind, GLint width, GLint height,
                       GLint border, GLenum format, GLenum type, const void *data) {
    note_texture(width, height, data);
    real.TexImage2D(target, level, kind, width, height, border, format, type, data);
}

static void TexImage3D(GLenum target, GLint level, GLint kind, GLint width, GLint height,
                       GLint depth, GLint border, GLenum format, GLenum type, const void *data) {
    note_texture(width, height, data);
    spy.tallest_heap = kwr_max(spy.tallest_heap, height * depth);
    real.TexImage3D(target, level, kind, width, height, depth, border, format, type, data);
}

static void GetIntegerv(GLenum name, GLint *value) {
    if (name == GL_MAX_TEXTURE_SIZE) *value = SPY_TEXTURE_SIDE;
    else real.GetIntegerv(name, value);
}

static GLenum GetError(void) { return spy.error ? spy.error : real.GetError(); }

static const char *GetString(GLenum name) {
    return name == GL_VERSION && spy.version ? spy.version : real.GetString(name);
}

kwr_gl_function load_through_spy(const char *name) {
#define WATCH(function) \
    if (strcmp(name, "gl" #function) == 0) return (kwr_gl_function)function
    if (spy.lacking && strcmp(name, spy.lacking) == 0) return NULL;
    WATCH(DrawArraysInstanced);
    WATCH(DrawElementsInstanced);
    WATCH(BufferData);
    WATCH(TexSubImage2D);
    WATCH(TexSubImage3D);
    WATCH(TexImage2D);
    WATCH(TexImage3D);
    WATCH(GetIntegerv);
    WATCH(GetError);
    WATCH(GetString);
    return headless.load(name);
}

void open_spied_gl(void) {
    kwr_gl_reason why;
    open_gl();
    CHECK(kwr_gl_api_load(&real, headless.load, &why));
    kwr_gl_close(headless.gl);
    headless.gl = kwr_gl_open(load_through_spy, &why);
    CHECK_THAT(headless.gl, "%s", why.text);
}

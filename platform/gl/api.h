/* The part of OpenGL that ES 3.0 and 3.3 core share, and that we use. It is declared here so that
 * a build needs no GL headers, and loaded by the host so that nothing links against GL. */
#ifndef KWR_GL_API_H
#define KWR_GL_API_H

#include "platform/gl/gl.h"

#ifdef _WIN32
#define KWR_GL_CALL __stdcall
#else
#define KWR_GL_CALL
#endif

typedef uint32_t GLenum, GLuint;
typedef int32_t GLint;

enum {
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_ONE_MINUS_SRC_COLOR = 0x0301,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_DST_ALPHA = 0x0304,
    GL_ONE_MINUS_DST_ALPHA = 0x0305,
    GL_DST_COLOR = 0x0306,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_CONTEXT_LOST = 0x0507,
    GL_CULL_FACE = 0x0b44,
    GL_DEPTH_TEST = 0x0b71,
    GL_STENCIL_TEST = 0x0b90,
    GL_DITHER = 0x0bd0,
    GL_BLEND = 0x0be2,
    GL_SCISSOR_TEST = 0x0c11,
    GL_UNPACK_ROW_LENGTH = 0x0cf2,
    GL_UNPACK_ALIGNMENT = 0x0cf5,
    GL_PACK_ROW_LENGTH = 0x0d02,
    GL_PACK_ALIGNMENT = 0x0d05,
    GL_MAX_TEXTURE_SIZE = 0x0d33,
    GL_TEXTURE_2D = 0x0de1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_UNSIGNED_INT = 0x1405,
    GL_RGBA = 0x1908,
    GL_RENDERER = 0x1f01,
    GL_VERSION = 0x1f02,
    GL_NEAREST = 0x2600,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_FUNC_ADD = 0x8006,
    GL_FUNC_REVERSE_SUBTRACT = 0x800b,
    GL_RGBA8 = 0x8058,
    GL_R32UI = 0x8236,
    GL_TEXTURE0 = 0x84c0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_STATIC_DRAW = 0x88e4,
    GL_DYNAMIC_DRAW = 0x88e8,
    GL_PIXEL_PACK_BUFFER = 0x88eb,
    GL_PIXEL_UNPACK_BUFFER = 0x88ec,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_VERTEX_SHADER = 0x8b31,
    GL_COMPILE_STATUS = 0x8b81,
    GL_LINK_STATUS = 0x8b82,
    GL_TEXTURE_2D_ARRAY = 0x8c1a,
    GL_READ_FRAMEBUFFER = 0x8ca8,
    GL_DRAW_FRAMEBUFFER = 0x8ca9,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_FRAMEBUFFER = 0x8d40,
    GL_RGBA32UI = 0x8d70,
    GL_RED_INTEGER = 0x8d94,
    GL_RGBA_INTEGER = 0x8d99
};

#define KWR_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (GLenum)) \
    X(void, AttachShader, (GLuint, GLuint)) \
    X(void, BindBuffer, (GLenum, GLuint)) \
    X(void, BindFramebuffer, (GLenum, GLuint)) \
    X(void, BindSampler, (GLuint, GLuint)) \
    X(void, BindTexture, (GLenum, GLuint)) \
    X(void, BindVertexArray, (GLuint)) \
    X(void, BlendEquation, (GLenum)) \
    X(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    X(void, BlitFramebuffer, \
      (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLuint, GLenum)) \
    X(void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum)) \
    X(void, Clear, (GLuint)) \
    X(void, ClearColor, (float, float, float, float)) \
    X(void, ColorMask, (uint8_t, uint8_t, uint8_t, uint8_t)) \
    X(void, CompileShader, (GLuint)) \
    X(void, CopyTexSubImage3D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint)) \
    X(GLuint, CreateProgram, (void)) \
    X(GLuint, CreateShader, (GLenum)) \
    X(void, DeleteBuffers, (GLint, const GLuint *)) \
    X(void, DeleteFramebuffers, (GLint, const GLuint *)) \
    X(void, DeleteProgram, (GLuint)) \
    X(void, DeleteShader, (GLuint)) \
    X(void, DeleteTextures, (GLint, const GLuint *)) \
    X(void, DeleteVertexArrays, (GLint, const GLuint *)) \
    X(void, Disable, (GLenum)) \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLint, GLint)) \
    X(void, DrawElementsInstanced, (GLenum, GLint, GLenum, const void *, GLint)) \
    X(void, Enable, (GLenum)) \
    X(void, EnableVertexAttribArray, (GLuint)) \
    X(void, Finish, (void)) \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    X(void, FramebufferTextureLayer, (GLenum, GLenum, GLuint, GLint, GLint)) \
    X(void, GenBuffers, (GLint, GLuint *)) \
    X(void, GenFramebuffers, (GLint, GLuint *)) \
    X(void, GenTextures, (GLint, GLuint *)) \
    X(void, GenVertexArrays, (GLint, GLuint *)) \
    X(GLenum, GetError, (void)) \
    X(void, GetIntegerv, (GLenum, GLint *)) \
    X(void, GetProgramInfoLog, (GLuint, GLint, GLint *, char *)) \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(void, GetShaderInfoLog, (GLuint, GLint, GLint *, char *)) \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(const char *, GetString, (GLenum)) \
    X(GLint, GetUniformLocation, (GLuint, const char *)) \
    X(void, LinkProgram, (GLuint)) \
    X(void, PixelStorei, (GLenum, GLint)) \
    X(void, ReadPixels, (GLint, GLint, GLint, GLint, GLenum, GLenum, void *)) \
    X(void, Scissor, (GLint, GLint, GLint, GLint)) \
    X(void, ShaderSource, (GLuint, GLint, const char *const *, const GLint *)) \
    X(void, TexImage2D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, TexImage3D, \
      (GLenum, GLint, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(void, TexSubImage2D, \
      (GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, TexSubImage3D, \
      (GLenum, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, Uniform1i, (GLint, GLint)) \
    X(void, Uniform4iv, (GLint, GLint, const GLint *)) \
    X(void, UseProgram, (GLuint)) \
    X(void, VertexAttribDivisor, (GLuint, GLuint)) \
    X(void, VertexAttribI4uiv, (GLuint, const GLuint *)) \
    X(void, VertexAttribIPointer, (GLuint, GLint, GLenum, GLint, const void *)) \
    X(void, Viewport, (GLint, GLint, GLint, GLint))

typedef struct kwr_gl_api {
#define KWR_GL_FIELD(result, name, parameters) result(KWR_GL_CALL *name) parameters;
    KWR_GL_FUNCTIONS(KWR_GL_FIELD)
#undef KWR_GL_FIELD
    bool is_es;
} kwr_gl_api;

/* Checks the context's version too. */
bool kwr_gl_api_load(kwr_gl_api *api, kwr_gl_loader load, kwr_gl_reason *why);

#endif

/* Puts the renderer behind a loader that counts what it really asks of GL, and that can lie. */
#ifndef TESTS_GL_SPY_H
#define TESTS_GL_SPY_H

#include "tests/platform/gl/compare.h"

extern struct spy {
    long draw_calls, uploaded_bytes, largest_texture_side, tallest_heap;
    uint32_t error;      /* That glGetError gives from now on. */
    const char *version; /* In place of the driver's. */
    const char *lacking; /* The name of a function. */
} spy;

/* The GPU claims the smallest textures that OpenGL ES 3.0 allows. */
enum { SPY_TEXTURE_SIDE = 2048 };

kwr_gl_function load_through_spy(const char *name);
void open_spied_gl(void);
#define SPIED_SUITE(name) TestSuite(name, .init = open_spied_gl, .fini = close_gl)

#endif

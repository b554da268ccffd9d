/* A headless GL renderer, and its pictures against the CPU's. GL_FLAVOR=core or es picks the kind
 * of context; otherwise it is ES. */
#ifndef TESTS_GL_COMPARE_H
#define TESTS_GL_COMPARE_H

#include "platform/gl/headless.h"

#include "tests/support/check.h"

#include <stdlib.h>

extern kwr_headless headless;
void open_gl(void); /* With `engine`. */
void close_gl(void);
#define GL_SUITE(name) TestSuite(name, .init = open_gl, .fini = close_gl)

typedef struct difference {
    long drawn;   /* Pixels that are neither clear nor black in one picture or the other. */
    long unequal; /* Pixels that differ at all. */
    long wrong;   /* Pixels that differ by more than 3 levels. */
    char worst[80];
} difference;

/* Draws with both renderers. */
difference compare(kwr_engine *which, kwr_format format, int width, int height);
void add_up(difference *total, difference more);

#define CHECK_COUNT(found, field, most, what, number) \
    do { \
        difference checked = (found); \
        CHECK_THAT(checked.field <= (most), "%s %d: %ld of %ld pixels are " #field "; %s", what, \
                   (int)(number), checked.field, checked.drawn, checked.worst); \
    } while (0)
/* Where nothing is blended or turned; where something is blended; and where members or hexagonal
 * tiles are turned or scaled. */
#define CHECK_EQUAL(found, what, number) CHECK_COUNT(found, unequal, 0, what, number)
#define CHECK_CLOSE(found, what, number) CHECK_COUNT(found, wrong, 0, what, number)
#define CHECK_ALIKE(found, what, number) CHECK_COUNT(found, wrong, checked.drawn / 50, what, number)

#endif

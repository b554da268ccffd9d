/* A small screen with one batch layer, and pictures written as text. */
#ifndef TESTS_DRAWING_CANVAS_H
#define TESTS_DRAWING_CANVAS_H

#include "tests/formats/samples.h"

enum { SIDE = 48 };
extern kwr_layer canvas;
extern uint32_t screen[SIDE][SIDE]; /* Premultiplied ARGB. */

void open_canvas(void);
#define CANVAS_SUITE(name) TestSuite(name, .init = open_canvas, .fini = close_engine)

/* Renders to `screen`, and clears the layer's bulk sprites. */
void develop(void);

/* In a picture, "/" ends a row, "." is clear, "#" is white, and any other character is the opaque
 * colour whose blue is its code. */
kwr_image image_of(const char *picture);
/* Serves it as a BMP, in which clear is black. */
void serve_picture(const char *path, const char *picture);
/* Develops the screen, which must be this picture at its top left and clear elsewhere. */
void check_picture(const char *file, int line, const char *picture);
#define CHECK_PICTURE(picture) check_picture(__FILE__, __LINE__, picture)

static inline kwr_box box_of(int x, int y, int width, int height) {
    return (kwr_box){KWR_PIXELS(x), KWR_PIXELS(y), KWR_PIXELS(width), KWR_PIXELS(height)};
}

#endif

/* Scrolls a level and a flock of birds on a 320x240 screen, with no frame buffer and no heap. */
#ifndef DEMO_H
#define DEMO_H

#include <kawara/kawara.h>

enum { DEMO_WIDTH = 320, DEMO_HEIGHT = 240, DEMO_BAND_ROWS = 16 };

/* The board's: sends DEMO_BAND_ROWS rows of RGB565 to the display. */
void show_band(const uint16_t *pixels, int32_t top);

/* NULL, or why it failed. */
const char *run_demo(uint32_t frames);

#endif

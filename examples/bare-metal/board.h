/* What the programs here need of a board. A real one has buttons on pins, a panel on SPI and a
 * speaker on a timer. streams.c stands in for them with three files, under qemu and on a desktop.
 */
#ifndef BOARD_H
#define BOARD_H

#include <kawara/kawara.h>

enum { BOARD_WIDTH = 320, BOARD_HEIGHT = 240, BOARD_BAND_ROWS = 16, BOARD_SOUND_RATE = 22050 };
enum { BUTTON_LEFT = 1, BUTTON_RIGHT = 2, BUTTON_JUMP = 4 };

/* Waits for the next frame, and gives the buttons that are down. False when it is time to stop. */
bool board_next_frame(uint8_t *buttons);
/* The next BOARD_BAND_ROWS rows of the screen, as KWR_RGB565_SWAPPED. */
void board_show(const uint16_t *pixels);
/* The next samples, in mono. */
void board_play(const int16_t *samples, uint32_t count);

void board_print(const char *text);
/* Of a 16 MHz clock, which goes round at 2^24. Always zero on a desktop. */
uint32_t board_ticks(void);

#endif

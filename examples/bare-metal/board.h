#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* cortex_m.c and desktop.c each have this. */
void board_print(const char *text);

void print_number(const char *label, uint32_t value);

#endif

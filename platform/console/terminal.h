/* Keeps the text console's cursor, messages and echo off the picture. Where there is no console, or
 * no right to it, these do nothing. */
#ifndef KWR_CONSOLE_TERMINAL_H
#define KWR_CONSOLE_TERMINAL_H

#include <kawara/input.h>

/* From now on, a signal that would end the process gives the console back first. Call it after the
 * program has set its own handlers. */
void kwr_terminal_take(void);
void kwr_terminal_give_back(void);

/* Adds what has been typed, which the kernel has put through the console's own layout. */
void kwr_terminal_read(kwr_input *input);
/* The same for bytes from a terminal, in which arrows and the like are escape sequences. */
void kwr_terminal_add_text(kwr_input *input, const char *bytes);

#endif

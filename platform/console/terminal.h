/* Keeps the text console's cursor, messages and echo off the picture. Where there is no console, or
 * no right to it, these do nothing. */
#ifndef KWR_CONSOLE_TERMINAL_H
#define KWR_CONSOLE_TERMINAL_H

/* From now on, a signal that would end the process gives the console back first. Call it after the
 * program has set its own handlers. */
void kwr_terminal_take(void);
void kwr_terminal_give_back(void);

#endif

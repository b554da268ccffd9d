/* The part of a program that is the same for any game: an engine in a pool, and the frames. */
#ifndef LOOP_H
#define LOOP_H

#include "board.h"

#define TRY(call) \
    do { \
        kwr_status status = (call); \
        if (status != KWR_OK) return status; \
    } while (0)

typedef struct game {
    kwr_status (*set_up)(kwr_engine *engine);
    kwr_status (*update)(kwr_engine *engine, uint8_t buttons); /* Before each step. */
    kwr_status (*after_step)(kwr_engine *engine);              /* May be NULL. */
} game;

/* Plays until the board stops, prints what that took, and gives the exit code. */
int run_game(const game *played);

/* Sends the latest step's sound to the board. A game that does not call this links no mixer. */
kwr_status play_sound(kwr_engine *engine);

enum { NUMBER_SIZE = 11 };
/* In decimal. */
const char *text_of_number(uint32_t number, char buffer[NUMBER_SIZE]);
void print_number(const char *label, uint32_t number);

#endif

/* A game in C that does nothing but store what a test tells it to, and a host for it. */
#ifndef TESTS_GAME_SLOTS_H
#define TESTS_GAME_SLOTS_H

#include "game/saves/block.h"
#include "tests/game/probe.h"

#include <kawara/host.h>

enum { SLOTS = 3 }; /* The main record, "a" and "b". Each holds a number; zero is none. */

typedef struct slots_host {
    kwr_machine *machine;
    kwr_saves *saves;
    kwr_history *history;
} slots_host;

/* `rom` is a folder with a game.json, or NULL. Saves go in "saves". */
slots_host slots_open(const char *rom);
/* With `killed`, nothing more is written. */
void slots_close(slots_host *host, bool killed);

/* One step, in which the game writes that number, or erases the slot for zero. */
kwr_input slots_input(int slot, int number);
void slots_write(slots_host *host, int slot, int number);
/* Steps, and lets the saves sync. */
void slots_wait(slots_host *host, int steps);

int slots_seen(const slots_host *host, int slot); /* By the game. */
int slots_in(const kwr_records *records, int slot);
/* Gives false if the file is missing or unreadable. */
bool slots_read_file(const char *path, kwr_save *out);
int slots_in_file(const char *path, int slot);

#endif

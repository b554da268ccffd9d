/* A small game in C whose whole behaviour a test can steer and see. */
#ifndef TESTS_GAME_PROBE_H
#define TESTS_GAME_PROBE_H

#include "tests/support/workspace.h"

typedef struct probe {
    kwr_sprite sprite;
    uint64_t sum; /* Of its input and random numbers. */
    uint64_t save_at_load;
} probe;

/* The d-pad moves a white square of 4 pixels. A saves `sum`, B beeps, X fails, Y launches "other"
 * and Start quits. It reads "rules.txt" and shows "level.tmx" if it has them. */
extern kwr_game_kind probe_kind;
extern char probe_log[8192];

kwr_machine_desc probe_desc(const char *path);
kwr_machine *open_machine(kwr_machine_desc desc);
probe *probe_of(const kwr_machine *machine);
kwr_status press(kwr_machine *machine, uint32_t buttons);
saved_state machine_state(kwr_machine *machine);
/* Draws all of the screen. */
uint32_t pixel_at(kwr_machine *machine, int x, int y);

#endif

/* Lua games for tests. */
#ifndef TESTS_SCRIPT_PLAY_H
#define TESTS_SCRIPT_PLAY_H

#include "script/script.h"
#include "tests/support/check.h"

#include <kawara/lua.h>

/* All that the test's machines have logged. */
extern char game_log[16384];

/* The game that ran last. */
extern _Atomic(kwr_game *) latest_game;

kwr_machine *open_rom(const kwr_game_kind *kind, const char *path);
/* A ROM in a new temporary folder, from pairs of a path and a text, ending with NULL. The folder
 * goes when the test ends. */
const char *write_rom(const char *path, ...);
kwr_machine *open_script(const char *main_text);

#define GAME_OK(machine, call) \
    CHECK_THAT((call) == KWR_OK, "%s: %s", #call, kwr_machine_error_message(machine))
#define GAME_FAILS(machine, call, words) \
    CHECK_THAT((call) != KWR_OK && strstr(kwr_machine_error_message(machine), words), \
               "%s should fail with \"%s\": %s", #call, words, kwr_machine_error_message(machine))

void play(kwr_machine *machine, int steps);
/* One step, for a host whose seconds are a few milliseconds long. */
kwr_status step_watched(kwr_machine *machine);
saved_state save_game(kwr_machine *machine);
void restore_game(kwr_machine *machine, saved_state state);
/* All that a shell command prints, to be freed. It must succeed. */
char *output_of(const char *command);

#endif

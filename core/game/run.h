/* One run of a game, and the machine that holds it. */
#ifndef KWR_GAME_RUN_H
#define KWR_GAME_RUN_H

#include "game/input/controls.h"
#include "game/input/requests.h"
#include "game/rom.h"
#include "game/saves/store.h"

#include <kawara/machine.h>

#define KWR_REASON_SIZE 4096

/* Besides its files, all that a run's `load` depends on. */
typedef struct kwr_start {
    uint64_t seed;
    int64_t date;
    kwr_records records;
} kwr_start;

struct kwr_game {
    kwr_machine *machine;
    kwr_engine *engine;
    kwr_owned_manifest manifest;
    void *data;
    size_t engine_bytes;  /* In use. */
    bool loaded;          /* `load` succeeded, so states can be restored into it. */
    bool records_changed; /* Since they were last stored. */
    bool told_of_overflow, warned_of_metatable;
    bool over_budget;                  /* The running callback was refused memory. */
    char explanation[KWR_REASON_SIZE]; /* What it gave kwr_game_fail. */
    kwr_layer screen;
    kwr_tileset arrow;
    kwr_passing_requests passing;

    /* State. Records are in the machine's memory. */
    kwr_start start;
    uint64_t edition; /* Zero, until files are reloaded into it: no new run then equals it. */
    uint64_t steps;
    kwr_records records;
    kwr_controls controls;
    kwr_standing_requests standing;
    bool quit;
    kwr_status stopped;
    char reason[KWR_REASON_SIZE];
};

/* A file that some run has read. */
typedef struct kwr_watched_file {
    char *path;
    uint64_t stamp;
    KWR_ARRAY(kwr_id) assets; /* That were built from it. */
    bool changed;             /* And not reloaded yet. */
} kwr_watched_file;

struct kwr_machine {
    kwr_machine_desc desc;
    kwr_game_kind kind;
    kwr_rom rom;
    kwr_owned_manifest manifest;
    kwr_engine *memory; /* The machine's own memory, and its own view of the files. */
    kwr_game *game;     /* NULL until it starts. */
    char message[KWR_REASON_SIZE];

    kwr_store store;
    char notice[512], notice_taken[512];
    const char *advice; /* How the player brings back what was kept aside. */

    bool identified;
    uint64_t identity; /* Of the game's files, worked out for the first state. */

    KWR_ARRAY(kwr_watched_file) watched;
    uint32_t files_of_load; /* How many of them the first `load` read. */
    uint64_t folder_stamp;  /* Of all files, kept while the game is broken. */
    bool reload_failed;

    kwr_engine *error_screen; /* Shows why the game stopped. */
    uint64_t error_screen_hash;
    const kwr_engine *drawn; /* Whose frame the host got last. */

    kwr_interests interests;
    kwr_requests requests; /* As the host was last given them. */
    char launched[256];
    bool stepped; /* The game is as a step left it, so it has a sound. */
    kwr_mix_desc mix;
    int16_t sound[KWR_STEP_FRAMES * 2];
};

/* These leave their reasons in the machine's message. */

/* A run that has not loaded yet. */
kwr_status kwr_run_create(kwr_machine *machine, const kwr_owned_manifest *manifest,
                          const kwr_start *start, kwr_game **out);
void kwr_run_destroy(kwr_game *game);
/* A failure of any of these three stops the game. */
kwr_status kwr_run_load(kwr_game *game);
kwr_status kwr_run_step(kwr_game *game, const kwr_input *input);
kwr_status kwr_run_quit(kwr_game *game);

kwr_key_mapper kwr_run_key_mapper(const kwr_game *game);

/* These two go around every call of the kind. `leave` passes the call's status on. */
void kwr_run_enter(kwr_game *game);
kwr_status kwr_run_leave(kwr_game *game, kwr_status status);

/* Passes on the status of a call to an engine, and takes its message if it failed. */
kwr_status kwr_machine_note(kwr_machine *machine, const kwr_engine *engine, kwr_status status);
kwr_status kwr_machine_fail(kwr_machine *machine, kwr_status status, const char *format, ...)
    KWR_PRINTF(3, 4);
void kwr_machine_log(const kwr_machine *machine, kwr_log_level level, const char *message);
/* For the player: see kwr_machine_take_notice. It is logged as a warning too. */
void kwr_machine_tell(kwr_machine *machine, const char *format, ...) KWR_PRINTF(2, 3);

/* Drops the latest step's sound and request. */
void kwr_machine_forget_step(kwr_machine *machine);
/* Starts a run that has been played before, and so stores nothing. It had come to `steps`. */
kwr_status kwr_machine_start_again(kwr_machine *machine, const kwr_start *start, uint64_t steps);
/* Makes sure that there is a run, though it may have stopped. */
kwr_status kwr_machine_start(kwr_machine *machine);
/* A run with the machine's seed and date, and what is stored. */
kwr_status kwr_machine_new_run(kwr_machine *machine, const kwr_owned_manifest *manifest,
                               kwr_game **out);
/* Ends the present run for a new one, which has loaded, and stores what its `load` wrote. */
kwr_status kwr_machine_adopt(kwr_machine *machine, kwr_game *game);
kwr_status kwr_machine_read_manifest(kwr_machine *machine, kwr_owned_manifest *out);

/* progress.c. The most that the game's records may take together. */
size_t kwr_game_room(const kwr_game *game);
/* KWR_ERR_LIMIT, which the player is told of, unless a record of that size would fit. */
kwr_status kwr_game_check_room(kwr_game *game, const char *name, size_t size);
/* For a record that the kind of game cannot read, and will write over. */
kwr_status kwr_game_keep_unread(kwr_game *game, const char *name, const char *why);

/* A kwr_file_observer, whose user is the machine. */
void kwr_machine_watch_file(void *user, kwr_engine *engine, const char *path);

#endif

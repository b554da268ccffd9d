/* What a host sees. A machine runs one game of any kind (see game.h): the host gives it input, and
 * takes pictures, sound, states and the lasting save. It reads no clock and writes no file, so the
 * same files, seed, date, save and input always give the same run. */
#ifndef KAWARA_MACHINE_H
#define KAWARA_MACHINE_H

#include "files.h"
#include "game.h"
#include "render.h"
#include "sound.h"

typedef struct kwr_machine kwr_machine;

typedef void (*kwr_job)(void *context, uint32_t worker);

/* The machine keeps the pointers to the kind, the functions and their users. */
typedef struct kwr_machine_desc {
    uint32_t size;
    const kwr_game_kind *kind; /* Required. */
    /* A ROM (a folder, a zip, or a main.lua, game.json or empty .kawara file in its folder), any
     * other single file, or "maps.zip#town.tmx". NULL for a kind that needs none. */
    const char *path;
    const kwr_files_desc *files; /* What `path` is read through. NULL is the disk. */
    int32_t width, height;       /* Zero leaves them to the manifest. */
    uint64_t seed;
    kwr_kernel_set kernels;
    bool developing;   /* See kwr_game_developing. */
    bool keyboard_pad; /* False for a host that maps keys to pads itself. */

    kwr_logger logger; /* Gets warnings, and the reason why a game stopped or did not open. */
    void *user;        /* For the three functions. */
    /* Lends threads: calls `job` once for each worker number below `workers`, at the same time if
     * it can, and returns when all have ended. */
    void (*parallel)(void *user, kwr_job job, void *context);
    uint32_t workers;
    /* Told of the game before its code runs, and of NULL afterwards. In between, another thread may
     * call kwr_game_interrupt. */
    void (*watch)(void *user, kwr_game *game);
    KWR_ADDED int64_t date; /* At which the game begins: see kwr_date.seconds. */
} kwr_machine_desc;
#define KWR_MACHINE_DESC \
    { \
        .size = sizeof(kwr_machine_desc), .kind = NULL, .path = NULL, .files = NULL, .width = 0, \
        .height = 0, .seed = 0, .kernels = KWR_KERNELS_BEST, .developing = false, \
        .keyboard_pad = true, .logger = NULL, .user = NULL, .parallel = NULL, .workers = 1, \
        .watch = NULL, .date = 0 \
    }

/* Opens the files and reads the manifest; the reason for a failure goes to the logger. The game
 * itself starts with the first call that needs it, so that the host can fill the save RAM first. */
KWR_API kwr_status kwr_machine_open(const kwr_machine_desc *desc, kwr_machine **out);
KWR_API void kwr_machine_close(kwr_machine *machine); /* NULL is allowed. */

KWR_API const kwr_manifest *kwr_machine_manifest(const kwr_machine *machine);
/* Why the latest failing call failed. It may have several lines. */
KWR_API const char *kwr_machine_error_message(const kwr_machine *machine);

/* What the player should be shown about their saves, once, or NULL. Ask after every step. */
KWR_API const char *kwr_machine_take_notice(kwr_machine *machine);

/* Starts the game, or starts it again, with what is stored now. */
KWR_API kwr_status kwr_machine_reset(kwr_machine *machine);
/* The seed and date that the next reset begins with. Restoring a state sets them to its own. */
KWR_API void kwr_machine_set_start(kwr_machine *machine, uint64_t seed, int64_t date);
KWR_API void kwr_machine_get_start(const kwr_machine *machine, uint64_t *seed, int64_t *date);

/* Runs 1/60 s. NULL is no input. Once a game has failed, this does nothing and fails again, and the
 * picture shows the reason. */
KWR_API kwr_status kwr_machine_step(kwr_machine *machine, const kwr_input *input);

/* What becomes of the progress that a step saves. */
typedef enum kwr_step_kind {
    KWR_STEP_NEW,     /* It is stored. */
    KWR_STEP_UNSURE,  /* It is stored with the next new step, unless a state is loaded first. */
    KWR_STEP_REPEATED /* It is not stored: the step was played before, and is run again. */
} kwr_step_kind;

KWR_API kwr_status kwr_machine_step_as(kwr_machine *machine, const kwr_input *input,
                                       kwr_step_kind kind);
KWR_API uint64_t kwr_machine_step_count(const kwr_machine *machine);
/* KWR_OK, or the failure that stopped the game. */
KWR_API kwr_status kwr_machine_status(const kwr_machine *machine);
/* A game that has quit stands still until it is resumed. */
KWR_API bool kwr_machine_has_quit(const kwr_machine *machine);
KWR_API void kwr_machine_resume(kwr_machine *machine);
/* The name that the latest step gave kwr_game_launch, or NULL. */
KWR_API const char *kwr_machine_launched(const kwr_machine *machine);
/* Tells the game that the player is leaving, and stores what it then saves. It does nothing for a
 * game that has failed, or has quit by itself. Steps may still follow. */
KWR_API kwr_status kwr_machine_quit(kwr_machine *machine);

typedef enum kwr_switch { KWR_SWITCH_NONE, KWR_SWITCH_OFF, KWR_SWITCH_ON } kwr_switch;

typedef struct kwr_rumble {
    uint16_t heavy, light; /* Of 65,535. */
} kwr_rumble;

/* What a game wants of its host. Later versions add fields at the end. */
typedef struct kwr_requests {
    /* Asked for in the latest step. The first step also has what `load` asked for. */
    kwr_switch full_screen;
    bool opens_menu;

    bool takes_text, typing; /* See kwr_game_text and kwr_game_set_typing. */
    /* It has lately asked about these, so the host should give them no meaning of its own. */
    bool reads_escape, reads_start;
    kwr_rumble rumble[KWR_PADS];
} kwr_requests;

/* Ask after every step. It lasts until the next call. */
KWR_API const kwr_requests *kwr_machine_requests(kwr_machine *machine);

/* The present run, for the calls of input.h, or NULL before the first. It lasts until the next
 * reset, restore or reload. */
KWR_API const kwr_game *kwr_machine_game(const kwr_machine *machine);
/* What the kind's `memory` says. */
KWR_API size_t kwr_machine_script_bytes(const kwr_machine *machine);

/* The latest step's sound: KWR_STEP_FRAMES pairs of left and right samples. It is only mixed
 * when asked for. */
KWR_API const int16_t *kwr_machine_sound(kwr_machine *machine);

/* The listener's own, from 0 to KWR_ONE, on top of the game's. They are in no state. */
KWR_API void kwr_machine_set_volumes(kwr_machine *machine, kwr_fixed music, kwr_fixed effects);

typedef enum kwr_redraw {
    KWR_REDRAW_ALL,
    KWR_REDRAW_IF_CHANGED, /* All of it, or nothing if it equals the picture drawn last. */
    KWR_REDRAW_CHANGES     /* The target still holds the picture drawn last. */
} kwr_redraw;

/* Draws the target's area of the screen. `drawn`, which may be NULL, tells whether anything was. */
KWR_API kwr_status kwr_machine_draw(kwr_machine *machine, const kwr_target *target,
                                    kwr_redraw redraw, bool *drawn);
/* For other renderers: the engine whose scenes are the picture now. Only read it. Any call that
 * steps, resets or restores may replace it. NULL when out of memory. */
KWR_API kwr_engine *kwr_machine_picture(kwr_machine *machine);

/* A state takes at most the manifest's `state_bytes`. It belongs to one version of a game's files.
 * Bytes after its end are ignored; a damaged or foreign one is refused, and changes nothing.
 * Restoring what a failed save left in its buffer gives KWR_ERR_MISSING. */
KWR_API kwr_status kwr_machine_save_state(kwr_machine *machine, void *buffer, size_t capacity,
                                          size_t *size);
KWR_API kwr_status kwr_machine_restore_state(kwr_machine *machine, const void *state, size_t size);

/* Why a state is restored, which decides what becomes of stored progress. */
typedef enum kwr_restore_kind {
    KWR_RESTORE_LOAD,     /* The player loads or rewinds. What is stored stays. */
    KWR_RESTORE_ROLLBACK, /* Run-ahead or netplay: the steps since never happened. */
    /* A load that a frontend may have made by itself, as the game opened. It is refused with
     * KWR_ERR_REFUSED if the last session stored more progress and then left no state. */
    KWR_RESTORE_RESUME
} kwr_restore_kind;

KWR_API kwr_status kwr_machine_restore_as(kwr_machine *machine, const void *state, size_t size,
                                          kwr_restore_kind kind);

/* The lasting save, as a block with a fixed address and size. Fill it before the game starts, and
 * store it whenever the count of changes has moved; or let saves.h keep it in files. */
KWR_API void *kwr_machine_save_ram(kwr_machine *machine, size_t *size);
KWR_API uint64_t kwr_machine_save_ram_changes(const kwr_machine *machine);

typedef enum kwr_reload { KWR_RELOAD_NONE, KWR_RELOAD_IN_PLACE, KWR_RELOAD_RESTART } kwr_reload;

/* Looks whether files that the game has read have changed on disk. Maps, images and sounds are then
 * replaced in place; for any other file the game starts again, perhaps with a new manifest. On
 * failure the last good version runs on. Only while `developing`. */
KWR_API kwr_status kwr_machine_reload(kwr_machine *machine, kwr_reload *outcome);

/* Runs the kind's `check`, which logs every fault that it finds. */
KWR_API kwr_status kwr_machine_check(kwr_machine *machine);

/* See kwr_machine_desc.watch. */
KWR_API void kwr_game_interrupt(kwr_game *game);

#endif

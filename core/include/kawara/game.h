/* What a game implements. The map viewer, Lua and a game written in C are each one kwr_game_kind,
 * and every host runs any of them; machine.h is the hosts' side.
 *
 * A kwr_game is one run of a game, from `load` to `unload`, with an engine of its own in which the
 * game's files are mounted. Resetting, and restoring a state that began with another seed or save,
 * start a second run before the first one ends, so keep nothing in globals. */
#ifndef KAWARA_GAME_H
#define KAWARA_GAME_H

#include "input.h"
#include "layer.h"

#define KWR_SCREEN_MAX_SIDE 4096
#define KWR_STATE_MAX_BYTES (256 << 20)
#define KWR_RECORD_NAME_MAX 64
#define KWR_RECORDS_MAX 4096
#define KWR_MENU_ITEMS 8
#define KWR_MENU_LABEL_MAX 47

/* What game.json says. Its fields have the same names. */
typedef struct kwr_manifest {
    uint32_t size;
    const char *id;    /* Names its lasting save. NULL is the name of the file or folder. */
    const char *title; /* NULL is the id. */
    int32_t width, height;
    uint32_t state_bytes;  /* The most that a save state may take. Zero: it has no save states. */
    uint32_t save_bytes;   /* The most that its lasting save may take, with its records. */
    uint32_t script_bytes; /* The most memory that its scripts may hold. */
    uint32_t engine_bytes; /* The same for its engine. Zero is no limit. */
    bool keyboard_pad; /* The keyboard stands in for pad 0, on hosts with no mapping of theirs. */
} kwr_manifest;
#define KWR_MANIFEST \
    { \
        .size = sizeof(kwr_manifest), .id = NULL, .title = NULL, .width = 320, .height = 240, \
        .state_bytes = 1 << 20, .save_bytes = 512 << 10, .script_bytes = 32 << 20, \
        .engine_bytes = 256 << 20, .keyboard_pad = true \
    }

/* Every function is optional. One that fails gives its reason with kwr_game_fail, or leaves it in
 * the engine. When `load`, `update` or `draw` fails, the game stops and the host shows the reason
 * until a reset, a restore or a reload. */
typedef struct kwr_game_kind {
    uint32_t size;
    size_t data_size; /* Of kwr_game_data, which starts zeroed. */
    /* Adjusts the defaults, before game.json is read. Texts must outlive the game. */
    void (*describe)(kwr_manifest *manifest);
    /* A zip in memory, which then holds the game's files in place of a path. */
    const void *archive;
    size_t archive_size;

    /* Sets the game up; what it leaves is the baseline of its states (see state.h). With the same
     * files, seed, date and lasting save it must do the same every time. */
    kwr_status (*load)(kwr_game *game);
    /* A step is `update`, then kwr_step, then `draw`, whether or not the host shows that frame. */
    kwr_status (*update)(kwr_game *game);
    /* Fills kwr_game_screen and any other batches. It also runs once after `load`. */
    kwr_status (*draw)(kwr_game *game);
    /* Ends every run, even one whose `load` failed or was never called. The engine still exists. */
    void (*unload)(kwr_game *game);

    /* The game's own section of a state. Without these three, it is the bytes of kwr_game_data,
     * which should then be fixed-width integers and handles, with no pointers.
     *
     * `size` gets the section's size, also when that is past `capacity`, which is KWR_ERR_LIMIT. */
    kwr_status (*save_state)(kwr_game *game, void *buffer, size_t capacity, size_t *size);
    /* Reads a section, which may be damaged, to one side, and changes nothing in the game. The
     * engine is not restored yet. */
    kwr_status (*restore_state)(kwr_game *game, const void *section, size_t size, void **staged);
    /* Follows each `restore_state` that succeeded. With `keep`, the engine has been restored, and
     * what was staged becomes the game; without, it is thrown away. */
    void (*commit_state)(kwr_game *game, void *staged, bool keep);

    /* One of its files changed on disk, and any assets made from it were reloaded. Returns true if
     * the game has to start again. Without this, it does unless the file was an asset. */
    bool (*changed)(kwr_game *game, const char *path, bool was_asset);
    /* Called in place of `load`: looks for faults without playing, and logs each one. */
    kwr_status (*check)(kwr_game *game);
    /* Called from another thread when one of the functions above has run for about a second. It
     * may only set flags, and should make that function fail unless it ends soon. */
    void (*interrupt)(kwr_game *game);
    /* The bytes that it holds outside the engine, for the overlay. */
    size_t (*memory)(const kwr_game *game);
    /* Between steps, the assets that no object uses are unloaded: see kwr_unload_unused. A kind
     * with a `save_state` may hold pointers into them, so for it that happens only if it sets this.
     */
    KWR_ADDED bool keeps_only_handles;

    /* These fail as `update` does. The first two come just before it: when the host has lost the
     * focus or got it back, and when the player has chosen one of the game's items in the menu. */
    kwr_status (*focus)(kwr_game *game, bool focused);
    kwr_status (*menu)(kwr_game *game, uint32_t item);
    /* After the last step, whether the player or the game ended it. What it saves is stored. */
    kwr_status (*quit)(kwr_game *game);
} kwr_game_kind;

/* The hosts call this to learn what to run. `path` is the one they were given, or NULL. A game in C
 * defines it, and links with a host; NULL refuses the path. */
KWR_API const kwr_game_kind *kwr_game_kind_for(const char *path);

/* Scrolls and zooms the map at kwr_game_path. */
KWR_API const kwr_game_kind *kwr_viewer_kind(void);

KWR_API kwr_engine *kwr_game_engine(const kwr_game *game);
KWR_API void *kwr_game_data(const kwr_game *game);
KWR_API const kwr_manifest *kwr_game_manifest(const kwr_game *game);
/* The file that was opened, as the engine names it: a map, or "main.lua" for a ROM. */
KWR_API const char *kwr_game_path(const kwr_game *game);
/* Whether its maker is running it, and wants warnings that cost time. */
KWR_API bool kwr_game_developing(const kwr_game *game);

/* A batch layer in screen pixels, in front of every scene. It is emptied before each `draw`. */
KWR_API kwr_layer kwr_game_screen(const kwr_game *game);

/* Lasting progress: bytes that outlive the run, and that the host stores. They are empty at first.
 * What `read` gives lasts until the next write or restore. Writing the same bytes again costs only
 * the comparison. Past the manifest's `save_bytes` a write gives KWR_ERR_LIMIT, keeps the old bytes
 * and tells the player.
 *
 * A state holds what the game sees here, so that it goes on exactly. What is stored stays as it is
 * until the game writes again; if that replaces newer progress, the newer is kept aside. */
KWR_API const void *kwr_game_read_save(const kwr_game *game, size_t *size);
KWR_API kwr_status kwr_game_write_save(kwr_game *game, const void *bytes, size_t size);

/* Named records, for save slots and settings, work the same way. Each is stored by itself, so
 * writing one never takes another back. A name has 1 to KWR_RECORD_NAME_MAX bytes, and
 * there may be KWR_RECORDS_MAX. */
KWR_API kwr_status kwr_game_write_record(kwr_game *game, const char *name, const void *bytes,
                                         size_t size);
/* NULL if there is none. */
KWR_API const void *kwr_game_read_record(const kwr_game *game, const char *name, size_t *size);
/* Gives whether there was one. */
KWR_API bool kwr_game_erase_record(kwr_game *game, const char *name);
/* In strcmp order, counting from 0. NULL after the last. */
KWR_API const char *kwr_game_record_name(const kwr_game *game, uint32_t index);

typedef struct kwr_date {
    int64_t seconds; /* Since 1970 began, on the player's own clock. */
    int32_t year;
    uint8_t month, day; /* From 1. */
    uint8_t hour, minute, second;
    uint8_t weekday; /* Sunday is 0. */
} kwr_date;

/* The player's date and time when the run began, plus the time played since. States and replays
 * hold it exactly, so it stands still while the game does. */
KWR_API kwr_date kwr_game_date(const kwr_game *game);
/* The calendar's fields for a count of seconds, which is kept within the years 1970 to 9999. */
KWR_API kwr_date kwr_date_of(int64_t seconds);

/* Asks the host to end after this step. */
KWR_API void kwr_game_quit(kwr_game *game);
/* Asks the host to play the ROM of that name beside this one (NAME/ or NAME.kawara) after this
 * step. "NAME/PATH" shows a map of that ROM in the viewer. This game stands still until the other
 * ends. A libretro frontend only shows a message. */
KWR_API kwr_status kwr_game_launch(kwr_game *game, const char *name);

/* Asks the host for that after this step. KWR_HOST_FULL_SCREEN tells what came of it. */
KWR_API void kwr_game_set_full_screen(kwr_game *game, bool full_screen);

/* Asks the host to open its menu for players after this step, if it has one. The game stands still
 * until that closes. */
KWR_API void kwr_game_open_menu(kwr_game *game);
/* Whether the player's own keys and buttons open it, as they do at first. */
KWR_API void kwr_game_enable_menu(kwr_game *game, bool enabled);
KWR_API bool kwr_game_menu_is_enabled(const kwr_game *game);
/* The game's own items count from 1 to KWR_MENU_ITEMS. A label is one line of at most
 * KWR_MENU_LABEL_MAX bytes, and NULL is no item. */
KWR_API kwr_status kwr_game_set_menu_item(kwr_game *game, uint32_t item, const char *label);
KWR_API const char *kwr_game_menu_item(const kwr_game *game, uint32_t item);

/* Keeps a reason of up to 4,000 bytes, in any number of lines, and gives `status` back. */
KWR_API kwr_status kwr_game_fail(kwr_game *game, kwr_status status, const char *reason);

#endif

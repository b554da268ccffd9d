/* The inside of kwr_saves. A game's files in the folder are:
 *
 *     NAME.save          what is stored
 *     NAME.save.backup   the same when the game last ended, for when that file is damaged
 *     NAME.save.owner    which game wrote it
 *     NAME.save.kept1    and so on, with .rewound1 and .unread1: what was kept aside
 *
 * Functions here leave their messages in the machine's own engine. */
#ifndef KWR_GAME_SAVES_FOLDER_H
#define KWR_GAME_SAVES_FOLDER_H

#include "game/run.h"

typedef struct kwr_earlier_entry {
    kwr_earlier_save facts; /* Its texts are blocks of the machine's memory. */
    int64_t modified;
    kwr_span block; /* Shared, if it has no file. */
} kwr_earlier_entry;

/* Hashes, each zero if the game has no such thing. */
typedef struct kwr_save_owner {
    uint64_t id, title, place, scripts;
} kwr_save_owner;

struct kwr_saves {
    kwr_machine *machine;
    kwr_engine *memory; /* The machine's. */
    kwr_engine *disk;   /* Reads the disk, where the machine's own engine reads the ROM. */
    kwr_path folder;    /* Empty for none. */
    kwr_path path;      /* NAME.save in it. */
    kwr_path frontend_folder;
    char name[256];
    bool mirrors_ram;   /* A frontend stores the save RAM. */
    bool ram_is_shared; /* By all games that it loads as main.lua, or by others of this name. */

    size_t stem;                /* The length of the name, less any "~2". */
    kwr_save_owner game, owner; /* This one, and the one that NAME.save.owner has. */
    bool name_is_new;           /* Another game had the plain one. */
    kwr_path copies_from;       /* The save of what may be the same game, if this has none. */

    bool was_read;
    uint64_t stamp;      /* Of the file, when it was last read or written. */
    kwr_records in_file; /* What it held then. */
    bool file_is_marked, file_has_kept;
    uint64_t changes_synced, changes_tried; /* Counts of the store's changes. */
    uint32_t frames, frames_owed, syncs_since_clash;
    bool state_failed, told_of_failure, told_of_other_copy;

    KWR_ARRAY(kwr_earlier_entry) earlier;
};

/* versions.c */

/* Of a file's name or a title, less an ending such as " 1.1" or "-v2". */
size_t kwr_length_without_version(const char *name, size_t length);
/* For a game that has no save: starts it from that of an older version, if there is one. */
kwr_status kwr_saves_inherit(kwr_saves *saves);

/* owner.c */

/* Sets the path, and changes the name if another game has it. */
kwr_status kwr_saves_find_own_name(kwr_saves *saves);
/* Whether the save or the save RAM whose name is `length` long is known to be another's. */
bool kwr_saves_is_of_another_game(kwr_saves *saves, const char *name, size_t length, bool is_ram);
/* If it fails, the next call tries again. */
void kwr_saves_write_owner(kwr_saves *saves);

/* files.c */

/* KWR_ERR_MISSING if there is no such file. Free the bytes with kwr_free(saves->disk, ...). */
kwr_status kwr_saves_read_bytes(kwr_saves *saves, const char *path, kwr_span *out);
/* The same, or KWR_ERR_FORMAT with the reason as the message. */
kwr_status kwr_saves_read_file(kwr_saves *saves, const char *path, kwr_save *out);
kwr_status kwr_saves_write_file(kwr_saves *saves, const char *path, const kwr_save *save);

/* Calls `visit` with the name and the path of each file. A missing folder has none. */
typedef kwr_status (*kwr_save_visitor)(kwr_saves *saves, const char *name, const char *path,
                                       void *user);
kwr_status kwr_saves_each_file(kwr_saves *saves, const char *folder, kwr_save_visitor visit,
                               void *user);

/* Makes the save RAM large enough for what a frontend has stored, whatever save_bytes are now. */
kwr_status kwr_saves_reserve_ram(kwr_saves *saves);
/* Decides what the game starts with. */
kwr_status kwr_saves_read_first(kwr_saves *saves);

/* earlier.c */

/* Gives each kept save a file, and takes it off the store's list. */
kwr_status kwr_saves_file_kept(kwr_saves *saves);
void kwr_saves_forget_earlier(kwr_saves *saves);

#endif

/* Where a game's files are, and what they say of it. The `engine` of these calls has them mounted.
 */
#ifndef KWR_GAME_ROM_H
#define KWR_GAME_ROM_H

#include "formats/files.h"

#include <kawara/host.h>

#define KWR_ROM_SCRIPT "main.lua"
#define KWR_ROM_MANIFEST "game.json"
/* In a frontend's folder of saves, which may be the ROM's own, this holds ours. */
#define KWR_FRONTEND_SUBFOLDER "kawara-saves"

typedef struct kwr_rom {
    kwr_files_desc files;    /* With no functions for the disk. */
    kwr_memory_file archive; /* The kind's, if it has one. */
    kwr_path root;           /* The folder or archive. Empty for a single file, or for none. */
    kwr_path main;           /* See kwr_game_path. */
} kwr_rom;

/* Whether a ROM leaves out a file or folder of that name. */
bool kwr_rom_leaves_out(const char *name);
/* Whether it is a ROM's main.lua or game.json. */
bool kwr_path_is_rom_entry(const char *path);

/* `path` and `files` are as in kwr_machine_desc. `engine` only takes the message. */
kwr_status kwr_rom_locate(kwr_engine *engine, const kwr_game_kind *kind, const char *path,
                          const kwr_files_desc *files, kwr_rom *out);
/* The engine keeps a pointer to `rom`. */
kwr_status kwr_rom_mount(kwr_engine *engine, const kwr_rom *rom);

/* Refuses a folder or archive that has neither a script nor a manifest. */
kwr_status kwr_rom_recognize(kwr_engine *engine, const kwr_rom *rom);

/* Visits the files that make up a ROM, in a fixed order. That is all but hidden files, editors'
 * sessions and backups, replays, packed ROMs, and what frontends store beside the game. */
typedef kwr_status (*kwr_rom_visitor)(void *user, kwr_engine *engine, const char *path);
kwr_status kwr_rom_walk(kwr_engine *engine, kwr_rom_visitor visit, void *user);
/* Mixes the contents of one file into `hash`. */
kwr_status kwr_hash_file(kwr_engine *engine, const char *path, uint64_t *hash);
/* Of the names and contents of all of them: the same for a folder and for its archive. */
kwr_status kwr_rom_hash(kwr_engine *engine, uint64_t *out);

#define KWR_ID_MAX_LENGTH 64
#define KWR_ID_RULE "1 to 64 ASCII letters, digits, '-', '_' and '.', with no '.' first"
/* Whether it names a file on every system. */
bool kwr_is_game_id(const char *id);

/* A manifest with room for its texts. Copy it with kwr_manifest_copy. */
typedef struct kwr_owned_manifest {
    kwr_manifest fields;
    char id[128], title[256];
    bool has_id; /* Otherwise `id` follows from the name of its file. */
} kwr_owned_manifest;

kwr_status kwr_manifest_read(kwr_engine *engine, const kwr_game_kind *kind, const kwr_rom *rom,
                             kwr_owned_manifest *out);
void kwr_manifest_copy(kwr_owned_manifest *to, const kwr_owned_manifest *from);

#endif

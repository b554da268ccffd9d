/* What a game starts with: its own file, a backup, the frontend's save RAM, or the save of an older
 * version of the game. Whichever loses is kept aside. */
#include "game/saves/folder.h"

#include "base/text.h"
#include "formats/disk.h"

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

/* Whether this ends a file's name with a version: "1.1", "v2", "1.0-beta3", "2026-12-01", or a
 * browser's "(2)". A bare number does not, as "frog-2" may well be another game. */
static bool is_version(const char *text, const char *end) {
    bool announced = is_one_of(*text, "vV(");
    const char *digits = text + announced, *after = digits;
    while (after < end && kwr_is_digit(*after)) after++;
    if (after == digits) return false;
    return announced || (after + 1 < end && is_one_of(*after, "._-") && kwr_is_digit(after[1])) ||
           after - digits == sizeof "20261201" - 1;
}

static size_t length_without_version(const char *name, size_t length) {
    for (size_t at = 1; at < length; at++) {
        bool starts_word = is_one_of(name[at - 1], " _-") || name[at] == '(';
        if (!starts_word || !is_version(name + at, name + length)) continue;
        while (at > 1 && is_one_of(name[at - 1], " _-")) at--;
        return at;
    }
    return length;
}

typedef struct search {
    const char *ending;
    int64_t newest;
    kwr_save found;
} search;

static kwr_status consider_version(kwr_saves *saves, const char *name, const char *path,
                                   void *user) {
    search *best = user;
    if (!kwr_path_ends_with(name, best->ending)) return KWR_OK;
    size_t stem = strlen(name) - strlen(best->ending), own = strlen(saves->name);
    size_t length = length_without_version(name, stem);
    bool is_own = stem == own && memcmp(name, saves->name, own) == 0;
    if (is_own || length != length_without_version(saves->name, own) ||
        !kwr_same_but_for_case(name, saves->name, length))
        return KWR_OK;

    kwr_save save;
    int64_t modified = kwr_disk_modified(path);
    if (modified <= best->newest || kwr_saves_read_file(saves, path, &save) != KWR_OK)
        return KWR_OK;
    kwr_records_move(saves->memory, &best->found.records, &save.records);
    kwr_save_free(saves->memory, &save);
    best->newest = modified;
    return KWR_OK;
}

static kwr_status find_older_version(kwr_saves *saves, search *best) {
    best->ending = ".save";
    KWR_TRY(kwr_saves_each_file(saves, saves->folder.text, consider_version, best));
    best->ending = ".srm";
    return kwr_saves_each_file(saves, saves->frontend_folder.text, consider_version, best);
}

static void find_namesake(kwr_saves *saves, kwr_save *out) {
    const char *path = saves->copies_from.text;
    if (path[0] && kwr_saves_read_file(saves, path, out) == KWR_OK && out->records.count)
        kwr_machine_tell(saves->machine,
                         "Another game or version of this name has saved. This one starts from a "
                         "copy of %s.",
                         kwr_path_name(path));
}

/* A save that is named after its ROM's file would be lost to each update that renames the file. The
 * older version's own save is only read, so that version still finds it. */
static kwr_status inherit(kwr_saves *saves) {
    if (!kwr_saves_go_by_file(saves)) return KWR_OK;
    search best = {0};
    kwr_status status = KWR_OK;
    if (saves->name[saves->stem]) find_namesake(saves, &best.found);
    else status = find_older_version(saves, &best);
    if (status == KWR_OK && best.found.records.count) {
        status = kwr_store_replace(saves->machine, &best.found.records, NULL, KWR_KEPT_REPLACED);
        kwr_store_publish(saves->machine);
    }
    kwr_save_free(saves->memory, &best.found);
    return status;
}

/* Keeps a copy of a file that cannot be read, and falls back on the backup. */
static kwr_status recover(kwr_saves *saves, kwr_save *out) {
    char why[KWR_MESSAGE_SIZE];
    kwr_span bytes;
    kwr_path backup;
    memcpy(why, saves->memory->message, sizeof why);
    KWR_TRY(kwr_saves_read_bytes(saves, saves->path.text, &bytes));
    kwr_status status = kwr_store_keep_unread(saves->machine, bytes, why);
    kwr_free(saves->disk, (void *)(uintptr_t)bytes.bytes);
    KWR_TRY(status);

    kwr_format_text(backup.text, sizeof backup.text, "%s.backup", saves->path.text);
    if (kwr_saves_read_file(saves, backup.text, out) == KWR_OK)
        kwr_machine_tell(saves->machine, "The game goes on from its backup.");
    return KWR_OK;
}

/* The file's records become the stored ones, and any others in the save RAM are kept aside. */
static kwr_status prefer_file(kwr_saves *saves, kwr_save *file) {
    kwr_store *store = &saves->machine->store;
    kwr_records aside = {0};
    kwr_status status =
        kwr_records_subtract(saves->memory, &store->now.records, &file->records, &aside)
            ? kwr_store_replace(saves->machine, &file->records, &aside, KWR_KEPT_REPLACED)
            : KWR_ERR_MEMORY;
    kwr_records_free(saves->memory, &aside);
    if (file->mark.is_set) store->left_mark = file->mark;
    kwr_store_publish(saves->machine);
    return status;
}

/* The last session ended in good order, so the player has replaced or deleted the frontend's file.
 */
static kwr_status prefer_ram(kwr_saves *saves, const kwr_save *file) {
    kwr_machine *machine = saves->machine;
    kwr_records aside = {0};
    bool whole =
        kwr_records_subtract(saves->memory, &file->records, &machine->store.now.records, &aside) &&
        kwr_kept_add_records(saves->memory, &machine->store.now.kept, KWR_KEPT_REPLACED, &aside);
    if (whole && aside.count)
        kwr_machine_tell(
            machine,
            "The progress of the last session is not in the save RAM, and is kept aside.%s",
            machine->advice);
    kwr_records_free(saves->memory, &aside);
    return whole ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_status find_owner_of_ram(kwr_saves *saves, const char *name, const char *path,
                                    void *user) {
    kwr_save other;
    if (!kwr_path_ends_with(name, ".save") || kwr_saves_read_file(saves, path, &other) != KWR_OK)
        return KWR_OK;
    *(bool *)user |= kwr_records_equal(&other.records, &saves->machine->store.now.records);
    kwr_save_free(saves->memory, &other);
    return KWR_OK;
}

/* Every game that is loaded as main.lua gets the save RAM of whichever ran last. */
static kwr_status drop_foreign_ram(kwr_saves *saves) {
    bool has_owner = false;
    KWR_TRY(kwr_saves_each_file(saves, saves->folder.text, find_owner_of_ram, &has_owner));
    if (!has_owner) return KWR_OK;
    KWR_TRY(kwr_store_replace(saves->machine, &(kwr_records){0}, NULL, KWR_KEPT_REPLACED));
    kwr_store_publish(saves->machine);
    return KWR_OK;
}

static kwr_status choose(kwr_saves *saves, kwr_save *file, bool has_file) {
    const kwr_store *store = &saves->machine->store;
    if (saves->ram_is_shared) KWR_TRY(drop_foreign_ram(saves));
    if (!has_file)
        return store->now.records.count || store->ram_unreadable ? KWR_OK : inherit(saves);

    if (store->ram_unreadable && file->records.count)
        kwr_machine_tell(saves->machine, "The game goes on from its backup.");
    bool trusts_ram =
        saves->mirrors_ram && !saves->ram_is_shared && !store->ram_unreadable && !file->mark.is_set;
    return trusts_ram ? prefer_ram(saves, file) : prefer_file(saves, file);
}

kwr_status kwr_saves_read_first(kwr_saves *saves) {
    kwr_save file;
    uint64_t stamp = kwr_disk_stamp(saves->path.text);
    kwr_status status = kwr_saves_read_file(saves, saves->path.text, &file);
    bool has_file = status != KWR_ERR_MISSING;
    if (status == KWR_ERR_FORMAT) status = recover(saves, &file);
    else if (!has_file) status = KWR_OK;

    if (status == KWR_OK && !kwr_records_copy(saves->memory, &saves->in_file, &file.records))
        status = KWR_ERR_MEMORY;
    if (status == KWR_OK) status = kwr_store_take_kept(saves->machine, &file);
    if (status == KWR_OK) status = choose(saves, &file, has_file);
    if (status == KWR_OK) {
        /* At once, as the other game must learn that a frontend's save RAM is shared. */
        if (saves->name[saves->stem]) kwr_saves_write_owner(saves);
        saves->stamp = stamp;
        saves->file_is_marked = file.mark.is_set;
        saves->file_has_kept = file.kept.count;
    }
    kwr_save_free(saves->memory, &file);
    return status;
}

static size_t size_stored_in(kwr_saves *saves, const char *path) {
    kwr_span block;
    if (kwr_saves_read_bytes(saves, path, &block) != KWR_OK) return 0;
    size_t size = kwr_block_size(block);
    kwr_free(saves->disk, (void *)(uintptr_t)block.bytes);
    return size <= block.size ? size : 0;
}

kwr_status kwr_saves_reserve_ram(kwr_saves *saves) {
    /* A frontend reads only as much of its file as the RAM holds, and later writes only that. */
    kwr_path theirs;
    kwr_format_text(theirs.text, sizeof theirs.text, "%s/%.*s.srm", saves->frontend_folder.text,
                    (int)saves->stem, saves->name);
    KWR_TRY(kwr_store_reserve_ram(saves->machine, size_stored_in(saves, theirs.text)));
    return kwr_store_reserve_ram(saves->machine, size_stored_in(saves, saves->path.text));
}

/* What a game starts with: its own file, a backup, the frontend's save RAM, or the save of an older
 * version of the game. Whichever loses is kept aside. */
#include "game/saves/folder.h"

#include "base/text.h"
#include "formats/disk.h"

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
        return store->now.records.count || store->ram_unreadable ? KWR_OK
                                                                 : kwr_saves_inherit(saves);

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

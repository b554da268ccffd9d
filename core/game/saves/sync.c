/* Opening a game's saves, and keeping its file up to date while another copy may do the same. */
#include "game/saves/folder.h"

#include "base/text.h"
#include "formats/disk.h"

enum {
    /* Run-ahead and netplay may take back steps as recent as these, with what they displaced. */
    STEPS_UNTIL_SURE = 2 * KWR_STEPS_PER_SECOND,
    /* Writing holds up a frame. A save is written at once, but a game that saves all the time gets
     * only a few writes in a row, and then one a second. A frontend has its own file, so there the
     * pace is slower. */
    WRITES_IN_A_ROW = 3,
    FRAMES_A_WRITE = KWR_STEPS_PER_SECOND,
    FRAMES_A_MIRROR_WRITE = 5 * KWR_STEPS_PER_SECOND,
    /* Two copies that both save all the time would fill the folder with what they displace. */
    SYNCS_A_CLASH = 60 * KWR_STEPS_PER_SECOND
};

static kwr_status choose_names(kwr_saves *saves, const kwr_saves_desc *desc) {
    const char *content = desc->content ? kwr_path_name(desc->content) : "";
    saves->mirrors_ram = desc->content;
    saves->ram_is_shared = kwr_path_is_rom_entry(content);
    const char *dot = strrchr(content, '.');
    if (!content[0] || saves->ram_is_shared) content = saves->machine->manifest.id, dot = NULL;
    kwr_format_text(saves->name, sizeof saves->name, "%.*s", (int)(dot ? dot - content : INT16_MAX),
                    content);
    if (!desc->folder || !saves->machine->manifest.fields.save_bytes) return KWR_OK;

    kwr_path *given = saves->mirrors_ram ? &saves->frontend_folder : &saves->folder;
    KWR_TRY(kwr_path_normalize(saves->memory, desc->folder, given));
    if (!given->text[0]) *given = (kwr_path){"."};
    if (saves->mirrors_ram)
        KWR_TRY(kwr_path_join(saves->memory, given->text, KWR_FRONTEND_SUBFOLDER, &saves->folder));
    KWR_TRY(kwr_saves_find_own_name(saves));
    return saves->mirrors_ram ? kwr_saves_reserve_ram(saves) : KWR_OK;
}

static kwr_status set_up(kwr_saves *saves, const kwr_saves_desc *given) {
    kwr_saves_desc desc = KWR_SAVES_DESC;
    KWR_TRY(kwr_desc_read(saves->memory, &desc, given, "kwr_saves_desc"));
    if (kwr_engine_create(NULL, &saves->disk) != KWR_OK)
        return kwr_fail(saves->memory, KWR_ERR_MEMORY, "out of memory");
    if (desc.advice) saves->machine->advice = desc.advice;
    saves->syncs_since_clash = SYNCS_A_CLASH;
    return choose_names(saves, &desc);
}

kwr_status kwr_saves_open(kwr_machine *machine, const kwr_saves_desc *desc, kwr_saves **out) {
    kwr_saves *saves = *out = kwr_alloc(machine->memory, 1, sizeof *saves);
    if (!saves) return kwr_machine_note(machine, machine->memory, KWR_ERR_MEMORY);
    saves->machine = machine;
    saves->memory = machine->memory;
    kwr_status status = kwr_machine_note(machine, machine->memory, set_up(saves, desc));
    if (status == KWR_OK) return KWR_OK;
    kwr_saves_close(saves);
    *out = NULL;
    return status;
}

/* Passes a status on, and tells the player when saving begins to fail. */
static kwr_status report(kwr_saves *saves, kwr_status status) {
    if (status != KWR_OK && !saves->told_of_failure)
        kwr_machine_tell(saves->machine, "%s: %s",
                         saves->mirrors_ram && saves->folder.text[0] &&
                                 !saves->machine->store.ram_behind
                             ? "The backup of the save is failing"
                             : "Progress is not being saved",
                         saves->memory->message);
    saves->told_of_failure = status != KWR_OK;
    return kwr_machine_note(saves->machine, saves->memory, status);
}

kwr_status kwr_saves_read(kwr_saves *saves, bool *changed) {
    bool is_new = false;
    kwr_status status = kwr_store_read_ram(saves->machine, &is_new);
    is_new |= !saves->was_read;
    if (changed) *changed = is_new;
    if (status == KWR_OK && is_new && saves->folder.text[0]) status = kwr_saves_read_first(saves);
    saves->was_read = true;
    saves->changes_tried = saves->changes_synced = UINT64_MAX;
    return report(saves, status);
}

static kwr_status merge_with(kwr_saves *saves, kwr_save *file) {
    kwr_machine *machine = saves->machine;
    kwr_store *store = &machine->store;
    if (kwr_records_equal(&file->records, &saves->in_file)) return KWR_OK;
    if (store->displaced.count) saves->syncs_since_clash = 0;
    bool clashes_again = saves->syncs_since_clash < SYNCS_A_CLASH;

    kwr_records merged = {0}, displaced = {0};
    kwr_status status = KWR_ERR_MEMORY;
    if (kwr_records_merge(saves->memory, &saves->in_file, &store->now.records, &file->records,
                          &merged, &displaced))
        status = kwr_store_replace(machine, &merged, &displaced,
                                   clashes_again ? KWR_KEPT_REWOUND : KWR_KEPT_REPLACED);
    if (status == KWR_OK) {
        kwr_records_move(saves->memory, &saves->in_file, &file->records);
        if (displaced.count) saves->syncs_since_clash = 0;
        if (clashes_again) KWR_EACH_RECORD(record, &store->base) record->steps_taken_back = 0;
        if (!saves->told_of_other_copy)
            kwr_machine_tell(machine,
                             "Another copy of this game is saving too. Where both change the same "
                             "save, the earlier is kept aside.%s",
                             machine->advice);
        saves->told_of_other_copy = true;
        kwr_store_publish(machine);
    }
    kwr_records_free(saves->memory, &merged);
    kwr_records_free(saves->memory, &displaced);
    return status;
}

/* Something else has written the file. If it cannot even be opened, it is not written over. */
static kwr_status take_in(kwr_saves *saves) {
    kwr_span bytes;
    kwr_save file;
    KWR_TRY(kwr_saves_read_bytes(saves, saves->path.text, &bytes));
    kwr_status status = kwr_block_read(saves->memory, bytes, &file);
    if (status == KWR_OK) {
        status = kwr_store_take_kept(saves->machine, &file);
        if (status == KWR_OK) status = merge_with(saves, &file);
    } else if (status == KWR_ERR_FORMAT) {
        status = kwr_store_keep_unread(saves->machine, bytes, saves->memory->message);
        if (status == KWR_OK) kwr_records_free(saves->memory, &saves->in_file);
    }
    kwr_save_free(saves->memory, &file);
    kwr_free(saves->disk, (void *)(uintptr_t)bytes.bytes);
    return status;
}

static uint32_t frames_a_write(const kwr_saves *saves) {
    return saves->mirrors_ram ? FRAMES_A_MIRROR_WRITE : FRAMES_A_WRITE;
}

static kwr_save_mark mark_of_now(const kwr_machine *machine) {
    return (kwr_save_mark){true, machine->desc.seed, kwr_machine_step_count(machine)};
}

static kwr_status write_if_changed(kwr_saves *saves, bool ending) {
    kwr_machine *machine = saves->machine;
    kwr_save save;
    KWR_TRY(kwr_store_gather(machine, &save));
    bool differs = !kwr_records_equal(&save.records, &saves->in_file) || save.kept.count ||
                   saves->file_has_kept;

    /* Until a session ends well, a frontend's own file may be older than ours. The mark says so. */
    bool ram_is_stale = machine->store.ram_behind || machine->store.changed_on_quitting;
    bool marked = saves->mirrors_ram && (!ending || ram_is_stale || saves->state_failed);
    save.mark = marked ? mark_of_now(machine) : (kwr_save_mark){0};
    kwr_status status = KWR_OK;
    if (differs || (ending && marked != saves->file_is_marked)) {
        status = kwr_saves_write_file(saves, saves->path.text, &save);
        saves->frames_owed += frames_a_write(saves);
        if (status == KWR_OK) {
            saves->stamp = kwr_disk_stamp(saves->path.text);
            saves->file_is_marked = marked;
            saves->file_has_kept = save.kept.count;
            kwr_records_move(saves->memory, &saves->in_file, &save.records);
        }
    }
    kwr_save_free(saves->memory, &save);
    return status;
}

static kwr_status sync_locked(kwr_saves *saves, bool ending) {
    uint64_t stamp = kwr_disk_stamp(saves->path.text);
    if (stamp && stamp != saves->stamp) KWR_TRY(take_in(saves));
    if (!stamp) kwr_records_free(saves->memory, &saves->in_file);
    saves->stamp = stamp;

    /* What gets no file of its own stays inside the save, so the order of these two is safe. */
    kwr_status filed = kwr_saves_file_kept(saves);
    KWR_TRY(write_if_changed(saves, ending));
    kwr_saves_write_owner(saves);
    if (filed == KWR_OK) saves->changes_synced = saves->machine->store.changes;
    return KWR_OK;
}

static kwr_status sync(kwr_saves *saves, bool ending) {
    kwr_machine *machine = saves->machine;
    kwr_store *store = &machine->store;
    if (!saves->folder.text[0])
        return store->ram_behind
                   ? kwr_fail(saves->memory, KWR_ERR_LIMIT, "the save RAM has no room")
                   : KWR_OK;
    if (ending || kwr_machine_step_count(machine) >= store->displaced_step + STEPS_UNTIL_SURE)
        KWR_TRY(kwr_store_keep_displaced(machine));

    uint64_t stamp = kwr_disk_stamp(saves->path.text);
    bool is_news = stamp && stamp != saves->stamp;
    bool is_due = saves->changes_synced != store->changes || (ending && saves->mirrors_ram);
    bool has_anything = stamp || store->now.records.count || store->displaced.count;
    if (!is_news && !store->now.kept.count && !(is_due && has_anything)) return KWR_OK;

    const char *why = NULL;
    if (!kwr_disk_make_folder(saves->folder.text, &why))
        return kwr_fail(saves->memory, KWR_ERR_FILE, "%s: %s", saves->folder.text, why);
    intptr_t lock = kwr_disk_lock(saves->folder.text);
    kwr_status status = sync_locked(saves, ending);
    kwr_disk_unlock(lock);
    return status;
}

kwr_status kwr_saves_sync_now(kwr_saves *saves) {
    saves->changes_tried = saves->machine->store.changes;
    return saves->was_read ? report(saves, sync(saves, false)) : KWR_OK;
}

kwr_status kwr_saves_sync(kwr_saves *saves) {
    if (saves->syncs_since_clash < SYNCS_A_CLASH) saves->syncs_since_clash++;
    if (saves->frames_owed) saves->frames_owed--;
    /* Once a second it looks for another copy's writes, and tries again after a failure. */
    bool is_due =
        ++saves->frames % KWR_STEPS_PER_SECOND == 0 ||
        (saves->changes_tried != saves->machine->store.changes && !saves->told_of_failure);
    bool may_write = saves->frames_owed <= (WRITES_IN_A_ROW - 1) * frames_a_write(saves);
    return is_due && may_write ? kwr_saves_sync_now(saves) : KWR_OK;
}

void kwr_saves_note_state(kwr_saves *saves, bool made) {
    kwr_store *store = &saves->machine->store;
    bool marked = !made && store->now.records.count;
    saves->state_failed = !made;
    if (marked == store->now.mark.is_set) return;

    /* No state of this run is later than the save: they all fail, until one clears the mark. */
    store->now.mark = (kwr_save_mark){.is_set = marked, .step = UINT64_MAX};
    kwr_store_publish(saves->machine);
}

static kwr_status write_backup(kwr_saves *saves) {
    kwr_path path;
    kwr_save old;
    kwr_format_text(path.text, sizeof path.text, "%s.backup", saves->path.text);
    kwr_status status = kwr_saves_read_file(saves, path.text, &old);
    bool is_current =
        status == KWR_OK ? kwr_records_equal(&old.records, &saves->in_file) : !saves->in_file.count;
    kwr_save_free(saves->memory, &old);
    return is_current
               ? KWR_OK
               : kwr_saves_write_file(saves, path.text, &(kwr_save){.records = saves->in_file});
}

kwr_status kwr_saves_close(kwr_saves *saves) {
    if (!saves) return KWR_OK;
    kwr_status status = saves->was_read ? report(saves, sync(saves, true)) : KWR_OK;
    if (status == KWR_OK && saves->stamp && !saves->mirrors_ram) write_backup(saves);

    kwr_saves_forget_earlier(saves);
    kwr_free(saves->memory, saves->earlier.items);
    kwr_records_free(saves->memory, &saves->in_file);
    kwr_engine_destroy(saves->disk);
    kwr_free(saves->memory, saves);
    return status;
}

/* Saves that were kept aside: giving them files, finding them, and bringing them back. */
#include "game/saves/folder.h"

#include "base/text.h"
#include "formats/disk.h"
#include "formats/output.h"

#include <stdlib.h>

/* Rewinding a game that saves in every frame would leave files without end. Others are never
 * deleted. */
enum { MOST_REWOUND_FILES = 500 };

static const char *const endings[] = {
    [KWR_KEPT_REWOUND] = ".rewound", [KWR_KEPT_REPLACED] = ".kept", [KWR_KEPT_UNREAD] = ".unread"};

/* The number of a file that was kept for that reason, or zero if it is no such file. */
static unsigned long number_of(const kwr_saves *saves, const char *name, kwr_kept_reason reason) {
    char start[sizeof saves->name + 16], *end = NULL;
    size_t length = kwr_format_text(start, sizeof start, "%s.save%s", saves->name, endings[reason]);
    if (strncmp(name, start, length) != 0 || !kwr_is_digit(name[length])) return 0;
    unsigned long number = strtoul(name + length, &end, 10);
    return *end || number > INT32_MAX ? 0 : number;
}

typedef struct survey {
    const kwr_kept *kept;
    unsigned long highest;
    bool has_it;
} survey;

static kwr_status survey_file(kwr_saves *saves, const char *name, const char *path, void *user) {
    survey *seen = user;
    unsigned long number = number_of(saves, name, seen->kept->reason);
    if (number > seen->highest) seen->highest = number;

    /* The same unreadable file, or the same difference from the save RAM, is met at every start. */
    kwr_span bytes;
    if (!number || seen->kept->reason == KWR_KEPT_REWOUND ||
        kwr_saves_read_bytes(saves, path, &bytes) != KWR_OK)
        return KWR_OK;
    seen->has_it |= kwr_span_equal(bytes, seen->kept->block);
    kwr_free(saves->disk, (void *)(uintptr_t)bytes.bytes);
    return KWR_OK;
}

static kwr_path path_of(const kwr_saves *saves, kwr_kept_reason reason, unsigned long number) {
    kwr_path path;
    kwr_format_text(path.text, sizeof path.text, "%s%s%lu", saves->path.text, endings[reason],
                    number);
    return path;
}

static kwr_status give_file(kwr_saves *saves, const kwr_kept *kept) {
    survey seen = {.kept = kept};
    KWR_TRY(kwr_saves_each_file(saves, saves->folder.text, survey_file, &seen));
    if (seen.has_it) return KWR_OK;
    const kwr_path path = path_of(saves, kept->reason, seen.highest + 1);
    KWR_TRY(kwr_file_write(saves->memory, path.text, kept->block.bytes, kept->block.size));

    if (kept->reason != KWR_KEPT_REWOUND) {
        kwr_set_message(saves->memory, "kept a save aside as %s", path.text);
        kwr_machine_log(saves->machine, KWR_LOG_WARNING, saves->memory->message);
    } else if (seen.highest >= MOST_REWOUND_FILES) {
        const kwr_path oldest = path_of(saves, kept->reason, seen.highest + 1 - MOST_REWOUND_FILES);
        kwr_disk_remove(oldest.text);
    }
    return KWR_OK;
}

kwr_status kwr_saves_file_kept(kwr_saves *saves) {
    kwr_kept_list *list = &saves->machine->store.now.kept;
    while (list->count) {
        KWR_TRY(give_file(saves, &list->items[0]));
        kwr_kept_drop(saves->memory, list, 0);
        kwr_store_publish(saves->machine);
    }
    return KWR_OK;
}

void kwr_saves_forget_earlier(kwr_saves *saves) {
    for (; saves->earlier.count; saves->earlier.count--) {
        const kwr_earlier_entry *entry = &saves->earlier.items[saves->earlier.count - 1];
        kwr_free(saves->memory, (void *)(uintptr_t)entry->facts.path);
        kwr_free(saves->memory, (void *)(uintptr_t)entry->facts.records);
        kwr_free(saves->memory, (void *)(uintptr_t)entry->block.bytes);
    }
}

static kwr_status read_entry(kwr_saves *saves, const char *path, kwr_span block, kwr_save *out) {
    return path ? kwr_saves_read_file(saves, path, out) : kwr_block_read(saves->memory, block, out);
}

/* One that still cannot be read is passed over. */
static kwr_status add_entry(kwr_saves *saves, kwr_kept_reason reason, const char *path,
                            kwr_span block) {
    kwr_engine *memory = saves->memory;
    kwr_save save;
    kwr_status status = read_entry(saves, path, block, &save);
    if (status != KWR_OK) return status == KWR_ERR_MEMORY ? status : KWR_OK;
    char names[256] = "";
    size_t length = 0;
    KWR_EACH_RECORD(record, &save.records)
    length += kwr_format_text(names + length, sizeof names - length, "%s%s", length ? ", " : "",
                              record->name[0] ? record->name : "main save");
    kwr_text_make_printable(names, false);
    kwr_save_free(memory, &save);

    if (!KWR_RESERVE(memory, saves->earlier, 1)) return KWR_ERR_MEMORY;
    kwr_earlier_entry *entry = &saves->earlier.items[saves->earlier.count++];
    /* Those with no file came later than those with one, and are added from the oldest on. */
    int64_t modified = path ? kwr_disk_modified(path) : INT64_MAX / 2 + saves->earlier.count;
    *entry = (kwr_earlier_entry){{reason, path ? modified / KWR_SECONDS(1) : 0,
                                  path ? kwr_text_copy(memory, path) : NULL,
                                  kwr_text_copy(memory, names)},
                                 modified,
                                 block};
    if (!path) kwr_share((void *)(uintptr_t)block.bytes);
    return entry->facts.records && (!path || entry->facts.path) ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_status add_file(kwr_saves *saves, const char *name, const char *path, void *user) {
    (void)user;
    for (kwr_kept_reason reason = 0; reason < KWR_COUNT(endings); reason++)
        if (number_of(saves, name, reason)) return add_entry(saves, reason, path, (kwr_span){0});
    return KWR_OK;
}

static int compare_entries(const void *first, const void *second) {
    const kwr_earlier_entry *a = first, *b = second;
    int by_weight = (a->facts.reason == KWR_KEPT_REWOUND) - (b->facts.reason == KWR_KEPT_REWOUND);
    if (by_weight) return by_weight;
    if (a->modified != b->modified) return a->modified < b->modified ? 1 : -1;
    /* On a memory card, times go in steps of two seconds. A longer number is a higher one. */
    size_t a_length = strlen(a->facts.path), b_length = strlen(b->facts.path);
    return a_length != b_length ? (a_length < b_length ? 1 : -1)
                                : strcmp(b->facts.path, a->facts.path);
}

static kwr_status find_earlier(kwr_saves *saves) {
    const kwr_kept_list *waiting = &saves->machine->store.now.kept;
    KWR_TRY(kwr_store_keep_displaced(saves->machine));
    kwr_saves_sync_now(saves); /* Those that it cannot write are still found. */
    KWR_TRY(kwr_saves_each_file(saves, saves->folder.text, add_file, NULL));
    for (uint32_t i = 0; i < waiting->count; i++)
        KWR_TRY(add_entry(saves, waiting->items[i].reason, NULL, waiting->items[i].block));
    if (saves->earlier.count)
        qsort(saves->earlier.items, saves->earlier.count, sizeof *saves->earlier.items,
              compare_entries);
    return KWR_OK;
}

kwr_status kwr_saves_find_earlier(kwr_saves *saves, uint32_t *count) {
    kwr_saves_forget_earlier(saves);
    kwr_status status = kwr_machine_note(saves->machine, saves->memory, find_earlier(saves));
    if (status != KWR_OK) kwr_saves_forget_earlier(saves);
    *count = saves->earlier.count;
    return status;
}

const kwr_earlier_save *kwr_saves_earlier(const kwr_saves *saves, uint32_t index) {
    return index < saves->earlier.count ? &saves->earlier.items[index].facts : NULL;
}

static kwr_status bring_back(kwr_saves *saves, const kwr_earlier_entry *entry) {
    kwr_machine *machine = saves->machine;
    kwr_save earlier;
    KWR_TRY(read_entry(saves, entry->facts.path, entry->block, &earlier));

    /* With no ancestor, each of its records is a change, and displaces any that differs. */
    kwr_records merged = {0}, displaced = {0};
    KWR_EACH_RECORD(record, &machine->store.now.records) record->has_copy = false;
    kwr_status status = kwr_records_merge(saves->memory, &(kwr_records){0}, &earlier.records,
                                          &machine->store.now.records, &merged, &displaced)
                            ? kwr_store_replace(machine, &merged, &displaced, KWR_KEPT_REPLACED)
                            : KWR_ERR_MEMORY;
    kwr_store_publish(machine);
    kwr_records_free(saves->memory, &merged);
    kwr_records_free(saves->memory, &displaced);
    kwr_save_free(saves->memory, &earlier);
    return status;
}

kwr_status kwr_saves_bring_back(kwr_saves *saves, uint32_t index) {
    if (index >= saves->earlier.count)
        return kwr_machine_fail(saves->machine, KWR_ERR_MISSING, "there is no such earlier save");
    return kwr_machine_note(saves->machine, saves->memory,
                            bring_back(saves, &saves->earlier.items[index]));
}

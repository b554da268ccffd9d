#include "game/saves/store.h"

#include "game/run.h"

kwr_status kwr_store_reserve_ram(kwr_machine *machine, size_t size) {
    kwr_store *store = &machine->store;
    if (size <= store->ram_size) return KWR_OK;
    uint8_t *ram = kwr_alloc(machine->memory, size, 1);
    if (!ram) return KWR_ERR_MEMORY;
    kwr_free(machine->memory, store->ram);
    store->ram = ram;
    store->ram_size = size;
    return KWR_OK;
}

void kwr_store_free(kwr_machine *machine) {
    kwr_store *store = &machine->store;
    kwr_save_free(machine->memory, &store->now);
    kwr_records_free(machine->memory, &store->base);
    kwr_records_free(machine->memory, &store->known);
    kwr_records_free(machine->memory, &store->merged);
    kwr_records_free(machine->memory, &store->displaced);
    kwr_free(machine->memory, store->ram);
}

static kwr_kept_reason reason_for(const kwr_records *displaced) {
    KWR_EACH_RECORD(record, displaced)
    if (record->steps_taken_back > KWR_SMALL_REWIND_STEPS) return KWR_KEPT_REPLACED;
    return KWR_KEPT_REWOUND;
}

kwr_status kwr_store_keep_displaced(kwr_machine *machine) {
    kwr_store *store = &machine->store;
    if (!kwr_kept_add_records(machine->memory, &store->now.kept, reason_for(&store->displaced),
                              &store->displaced))
        return KWR_ERR_MEMORY;
    KWR_EACH_RECORD(record, &store->displaced) {
        kwr_record *original = kwr_records_find(&store->base, record->name);
        if (original) original->has_copy = true;
    }
    kwr_records_free(machine->memory, &store->displaced);
    return KWR_OK;
}

kwr_status kwr_store_gather(kwr_machine *machine, kwr_save *out) {
    kwr_engine *memory = machine->memory;
    const kwr_store *store = &machine->store;
    *out = (kwr_save){.mark = store->now.mark};
    bool whole = kwr_records_copy(memory, &out->records, &store->now.records) &&
                 KWR_RESERVE(memory, out->kept, store->now.kept.count);
    for (uint32_t i = 0; whole && i < store->now.kept.count; i++) {
        out->kept.items[out->kept.count++] = store->now.kept.items[i];
        kwr_share((void *)(uintptr_t)store->now.kept.items[i].block.bytes);
    }
    if (whole &&
        kwr_kept_add_records(memory, &out->kept, reason_for(&store->displaced), &store->displaced))
        return KWR_OK;
    kwr_save_free(memory, out);
    return KWR_ERR_MEMORY;
}

static void remember_ram(kwr_store *store, size_t used) {
    store->ram_seen = true;
    store->ram_used = used;
    store->ram_hash = kwr_hash(store->ram, used, 0);
    memcpy(store->ram_header, store->ram, sizeof store->ram_header);
}

/* Leaves out what can be spared until the rest fits: small rewinds, then the mark, then the oldest
 * of the others. Unreadable bytes came from this very RAM, and may have no other copy. */
static bool shrink_to_fit(kwr_engine *memory, kwr_save *save, size_t capacity) {
    for (kwr_kept_reason reason = KWR_KEPT_REWOUND; reason < KWR_KEPT_UNREAD; reason++) {
        for (uint32_t i = 0; i < save->kept.count && kwr_block_write(save, NULL, 0) > capacity;)
            if (save->kept.items[i].reason == reason) kwr_kept_drop(memory, &save->kept, i);
            else i++;
        if (kwr_block_write(save, NULL, 0) > capacity) save->mark.is_set = false;
    }
    return kwr_block_write(save, NULL, 0) <= capacity;
}

void kwr_store_publish(kwr_machine *machine) {
    kwr_store *store = &machine->store;
    kwr_save save;
    store->changes++;
    store->ram_behind = kwr_store_gather(machine, &save) != KWR_OK ||
                        !shrink_to_fit(machine->memory, &save, store->ram_size);
    if (!store->ram_behind) {
        size_t used = kwr_block_write(&save, store->ram, store->ram_size);
        size_t dirty = store->ram_seen ? store->ram_used : store->ram_size;
        if (dirty > used) memset(store->ram + used, 0, dirty - used);
        remember_ram(store, used);
    }
    kwr_save_free(machine->memory, &save);
}

kwr_status kwr_store_keep_unread(kwr_machine *machine, kwr_span block, const char *why) {
    kwr_machine_tell(machine, "The saved progress could not be read: %s. A copy is kept.", why);
    return kwr_kept_add(machine->memory, &machine->store.now.kept, KWR_KEPT_UNREAD, block)
               ? KWR_OK
               : KWR_ERR_MEMORY;
}

kwr_status kwr_store_branch(kwr_machine *machine, const kwr_records *known, uint64_t step,
                            uint64_t steps_back) {
    kwr_engine *memory = machine->memory;
    kwr_store *store = &machine->store;
    KWR_TRY(kwr_store_keep_displaced(machine));
    kwr_records base = {0}, copy = {0};
    bool whole = kwr_records_copy(memory, &base, &store->now.records) &&
                 kwr_records_copy(memory, &copy, known) &&
                 kwr_records_copy(memory, &store->merged, known);
    if (!whole) {
        kwr_records_free(memory, &base);
        kwr_records_free(memory, &copy);
        return KWR_ERR_MEMORY;
    }

    KWR_EACH_RECORD(record, &base) {
        uint64_t total =
            record->steps_taken_back + (steps_back < UINT32_MAX ? steps_back : UINT32_MAX);
        bool is_known = kwr_record_equal(record, kwr_records_find(&copy, record->name));
        record->steps_taken_back = is_known ? 0 : total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
        kwr_record *stored = &store->now.records.items[record - base.items];
        stored->steps_taken_back = record->steps_taken_back;
    }
    kwr_records_move(memory, &store->base, &base);
    kwr_records_move(memory, &store->known, &copy);
    store->branch_step = store->merged_step = step;
    store->told = false;
    return KWR_OK;
}

kwr_status kwr_store_repeat(kwr_machine *machine) {
    kwr_game *game = machine->game;
    const kwr_records *const sets[] = {&machine->store.now.records, &machine->store.base};
    for (size_t i = 0; i < KWR_COUNT(sets); i++) KWR_EACH_RECORD(record, sets[i])
    record->steps_taken_back -= record->steps_taken_back && record->steps_taken_back < UINT32_MAX;
    if (!game->records_changed) return KWR_OK;
    game->records_changed = false;
    return kwr_store_branch(machine, &game->records, game->steps, 0);
}

kwr_status kwr_store_replace(kwr_machine *machine, kwr_records *records, const kwr_records *aside,
                             kwr_kept_reason reason) {
    kwr_store *store = &machine->store;
    KWR_TRY(kwr_store_keep_displaced(machine));
    if (aside && !kwr_kept_add_records(machine->memory, &store->now.kept, reason, aside))
        return KWR_ERR_MEMORY;
    kwr_records_move(machine->memory, &store->now.records, records);
    /* The game may know none of them, and what it has changed so far is dealt with. */
    return kwr_store_branch(machine, &store->merged, store->merged_step, UINT32_MAX);
}

kwr_status kwr_store_take_kept(kwr_machine *machine, const kwr_save *save) {
    for (uint32_t i = 0; i < save->kept.count; i++)
        if (!kwr_kept_add(machine->memory, &machine->store.now.kept, save->kept.items[i].reason,
                          save->kept.items[i].block))
            return KWR_ERR_MEMORY;
    return KWR_OK;
}

static bool ram_is_as_we_left_it(const kwr_store *store) {
    kwr_span rest = {store->ram + store->ram_used, store->ram_size - store->ram_used};
    return store->ram_seen && kwr_hash(store->ram, store->ram_used, 0) == store->ram_hash &&
           (!rest.size || (!rest.bytes[0] && kwr_block_is_blank(rest)));
}

static kwr_status keep_unread_ram(kwr_machine *machine) {
    kwr_span ram = {machine->store.ram, machine->store.ram_size};
    size_t claimed = kwr_block_size(ram);
    bool too_large = claimed > ram.size;
    while (ram.size > claimed && !ram.bytes[ram.size - 1]) ram.size--; /* Padding. */
    return kwr_store_keep_unread(machine, ram,
                                 too_large ? "it is larger than the game's save_bytes"
                                           : machine->memory->message);
}

kwr_status kwr_store_read_ram(kwr_machine *machine, bool *changed) {
    kwr_store *store = &machine->store;
    bool is_new = !ram_is_as_we_left_it(store);
    if (changed) *changed = is_new;
    if (!is_new) return KWR_OK;

    const kwr_span ram = {store->ram, store->ram_size};
    kwr_save save = {0};
    kwr_status status =
        kwr_block_is_blank(ram) ? KWR_OK : kwr_block_read(machine->memory, ram, &save);
    store->ram_unreadable = status == KWR_ERR_FORMAT;
    if (store->ram_unreadable) status = keep_unread_ram(machine);
    if (status == KWR_OK) status = kwr_store_take_kept(machine, &save);
    if (status == KWR_OK)
        status = kwr_store_replace(machine, &save.records, NULL, KWR_KEPT_REPLACED);
    if (status == KWR_OK) {
        store->left_mark = store->now.mark = save.mark;
        store->ram_behind = false;
        remember_ram(store, store->ram_size);
    }
    kwr_save_free(machine->memory, &save);
    return status;
}

static bool merge(kwr_machine *machine, kwr_records *merged, kwr_records *displaced) {
    kwr_engine *memory = machine->memory;
    const kwr_store *store = &machine->store;
    const kwr_records *own = &machine->game->records;
    if (!kwr_records_merge(memory, &store->known, own, &store->base, merged, displaced))
        return false;

    /* The game's own set fits, and so did the stored one. If both together do not, the records
     * that the game knows nothing of make way. */
    size_t size = KWR_SAVE_HEADER_SIZE + kwr_records_size(merged);
    if (size <= store->ram_size || kwr_records_equal(merged, &store->base)) return true;
    return kwr_records_subtract(memory, merged, own, displaced) &&
           kwr_records_copy(memory, merged, own);
}

kwr_status kwr_store_update(kwr_machine *machine) {
    kwr_engine *memory = machine->memory;
    kwr_store *store = &machine->store;
    kwr_game *game = machine->game;
    if (!game->records_changed) return KWR_OK;
    if (memcmp(store->ram_header, store->ram, sizeof store->ram_header) != 0)
        KWR_TRY(kwr_store_read_ram(machine, NULL));

    kwr_records merged = {0}, displaced = {0};
    bool whole = merge(machine, &merged, &displaced) &&
                 kwr_records_copy(memory, &store->merged, &game->records);
    bool differs = !kwr_records_equal(&merged, &store->now.records) ||
                   !kwr_records_equal(&displaced, &store->displaced);
    if (whole) {
        if (!store->displaced.count) store->displaced_step = game->steps;
        kwr_records_move(memory, &store->now.records, &merged);
        kwr_records_move(memory, &store->displaced, &displaced);
        store->merged_step = game->steps;
        game->records_changed = false;
    }
    kwr_records_free(memory, &merged);
    kwr_records_free(memory, &displaced);
    if (!whole) return KWR_ERR_MEMORY;

    if (!store->told && reason_for(&store->displaced) == KWR_KEPT_REPLACED) {
        store->told = true;
        kwr_machine_tell(machine, "The game saved over newer progress, which is kept aside.%s",
                         machine->advice);
    }
    if (differs) kwr_store_publish(machine);
    return KWR_OK;
}

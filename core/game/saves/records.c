#include "game/saves/records.h"

void kwr_span_transfer(kwr_io *io, kwr_span *span) {
    span->size = kwr_io_count(io, (uint32_t)span->size, 1);
    if (!kwr_io_restoring(io)) {
        kwr_io_bytes(io, (void *)(uintptr_t)span->bytes, span->size);
    } else if (kwr_io_ok(io)) {
        span->bytes = io->bytes + io->at;
        io->at += span->size;
    }
}

bool kwr_is_record_name(const char *name) {
    size_t length = name ? strlen(name) : 0;
    return length > 0 && length <= KWR_RECORD_NAME_MAX;
}

void kwr_records_free(kwr_engine *engine, kwr_records *set) {
    KWR_EACH_RECORD(record, set) kwr_free(engine, record->name);
    kwr_free(engine, set->items);
    *set = (kwr_records){0};
}

void kwr_records_move(kwr_engine *engine, kwr_records *to, kwr_records *from) {
    kwr_records_free(engine, to);
    *to = *from;
    *from = (kwr_records){0};
}

bool kwr_records_copy(kwr_engine *engine, kwr_records *to, const kwr_records *from) {
    kwr_records copy = {0};
    if (from->count) {
        copy.items = kwr_duplicate(engine, from->items, from->count, sizeof *from->items);
        if (!copy.items) return false;
        copy.count = copy.capacity = from->count;
    }
    KWR_EACH_RECORD(record, &copy) kwr_share(record->name);
    kwr_records_move(engine, to, &copy);
    return true;
}

bool kwr_records_import(kwr_engine *engine, kwr_records *to, const kwr_records *from) {
    kwr_records copy = {0};
    bool whole = true;
    KWR_EACH_RECORD(record, from)
    whole = whole && kwr_records_write(engine, &copy, record->name, record->contents, 0);
    if (whole) kwr_records_move(engine, to, &copy);
    kwr_records_free(engine, &copy);
    return whole;
}

/* Where the name is, or would go. */
static uint32_t place_of(const kwr_records *set, const char *name) {
    uint32_t low = 0, high = set->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(set->items[middle].name, name) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

kwr_record *kwr_records_find(const kwr_records *set, const char *name) {
    uint32_t at = place_of(set, name);
    return at < set->count && strcmp(set->items[at].name, name) == 0 ? &set->items[at] : NULL;
}

bool kwr_records_follows(const kwr_records *set, const char *name) {
    return place_of(set, name) == set->count;
}

bool kwr_records_share(kwr_engine *engine, kwr_records *set, const kwr_record *record) {
    const kwr_record shared = *record;
    kwr_record *place = kwr_records_find(set, shared.name);
    char *replaced = place ? place->name : NULL;
    if (!place) {
        if (!KWR_RESERVE(engine, *set, 1)) return false;
        uint32_t at = place_of(set, shared.name);
        place = &set->items[at];
        memmove(place + 1, place, (set->count++ - at) * sizeof *place);
    }

    *place = shared;
    kwr_share(shared.name);
    kwr_free(engine, replaced);
    return true;
}

bool kwr_records_write(kwr_engine *engine, kwr_records *set, const char *name, kwr_span contents,
                       uint64_t written) {
    size_t name_size = strlen(name) + 1;
    char *block = kwr_resize(engine, NULL, name_size + contents.size, 1);
    if (!block) return false;
    memcpy(block, name, name_size);
    if (contents.size) memcpy(block + name_size, contents.bytes, contents.size);

    contents.bytes = (const uint8_t *)block + name_size;
    bool added = kwr_records_share(engine, set, &(kwr_record){block, contents, .written = written});
    kwr_free(engine, block);
    return added;
}

void kwr_records_erase(kwr_engine *engine, kwr_records *set, const char *name) {
    kwr_record *record = kwr_records_find(set, name);
    if (!record) return;
    kwr_free(engine, record->name);
    memmove(record, record + 1, (size_t)(set->items + --set->count - record) * sizeof *record);
}

bool kwr_record_equal(const kwr_record *a, const kwr_record *b) {
    if (!a || !b) return a == b;
    return strcmp(a->name, b->name) == 0 && kwr_span_equal(a->contents, b->contents);
}

bool kwr_records_equal(const kwr_records *a, const kwr_records *b) {
    if (a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!kwr_record_equal(&a->items[i], &b->items[i])) return false;
    return true;
}

bool kwr_records_subtract(kwr_engine *engine, const kwr_records *set, const kwr_records *other,
                          kwr_records *out) {
    KWR_EACH_RECORD(record, set)
    if (!kwr_record_equal(record, kwr_records_find(other, record->name)) &&
        !kwr_records_share(engine, out, record))
        return false;
    return true;
}

static void restore_record(kwr_io *io, kwr_records *set, kwr_record read,
                           const kwr_records *present) {
    if (!kwr_io_check(io, kwr_records_follows(set, read.name))) return;
    if (!read.name[0] && !read.contents.size) return;
    const kwr_record *same = present ? kwr_records_find(present, read.name) : NULL;
    if (kwr_record_equal(same, &read))
        kwr_io_allocated(io, kwr_records_share(io->engine, set,
                                               &(kwr_record){same->name, same->contents,
                                                             .written = read.written}));
    else
        kwr_io_allocated(
            io, kwr_records_write(io->engine, set, read.name, read.contents, read.written));
}

/* In version 1 a set is the main record alone, with no name. */
static void transfer_record(kwr_io *io, kwr_record *record, const kwr_records *earlier) {
    if (kwr_io_has(io, 2)) {
        size_t length = kwr_io_small(io, (unsigned)strlen(record->name), KWR_RECORD_NAME_MAX);
        kwr_io_bytes(io, record->name, length);
        KWR_IO(io, record->written);
    }
    const kwr_record *same = earlier ? kwr_records_find(earlier, record->name) : NULL;
    bool is_same = kwr_record_equal(same, record);
    if (earlier) kwr_io_bool(io, &is_same);
    if (!earlier || !is_same) kwr_span_transfer(io, &record->contents);
    else if (same) record->contents = same->contents;
}

void kwr_records_transfer(kwr_io *io, kwr_records *set, const kwr_records *earlier,
                          const kwr_records *present) {
    uint32_t count = kwr_io_has(io, 2) ? kwr_io_count(io, set->count, 10) : 1;
    for (uint32_t i = 0; i < count && kwr_io_ok(io); i++) {
        char name[KWR_RECORD_NAME_MAX + 1] = "";
        kwr_record record = kwr_io_restoring(io) ? (kwr_record){.name = name} : set->items[i];
        transfer_record(io, &record, earlier);
        if (kwr_io_restoring(io) && kwr_io_ok(io)) restore_record(io, set, record, present);
    }
}

/* Before a record goes from `was` to `becomes`, either of which may be NULL. */
static bool displace(kwr_engine *engine, const kwr_record *theirs, const kwr_record *was,
                     const kwr_record *becomes, kwr_records *displaced) {
    bool is_known = kwr_record_equal(theirs, was) || kwr_record_equal(theirs, becomes);
    return !theirs || is_known || theirs->has_copy || kwr_records_share(engine, displaced, theirs);
}

bool kwr_records_merge(kwr_engine *engine, const kwr_records *ancestor, const kwr_records *ours,
                       const kwr_records *theirs, kwr_records *merged, kwr_records *displaced) {
    if (!kwr_records_copy(engine, merged, theirs)) return false;

    KWR_EACH_RECORD(record, ours) {
        const kwr_record *was = kwr_records_find(ancestor, record->name);
        if (was && was->written == record->written && kwr_record_equal(was, record)) continue;
        if (!displace(engine, kwr_records_find(theirs, record->name), was, record, displaced) ||
            !kwr_records_share(engine, merged, record))
            return false;
    }

    KWR_EACH_RECORD(was, ancestor) {
        if (kwr_records_find(ours, was->name)) continue;
        if (!displace(engine, kwr_records_find(theirs, was->name), was, NULL, displaced))
            return false;
        kwr_records_erase(engine, merged, was->name);
    }
    return true;
}

#include "game/saves/block.h"

enum { SAVE_MAGIC = 0x5653574b /* "KWSV" */, SAVE_VERSION = 2 };

/* Version 2 is a list of entries, each a type (1), a name (1, then bytes) and contents (4, then
 * bytes). Version 1 is the contents of the main record alone. */
enum { ENTRY_RECORD, ENTRY_MARK, ENTRY_FIRST_KEPT, ENTRY_OVERHEAD = 6, MARK_SIZE = 16 };

typedef struct header {
    uint32_t magic, version, size;
    uint64_t checksum;
} header;

static kwr_io io_over(kwr_io_mode mode, const void *bytes, size_t size) {
    return (kwr_io){.mode = mode, .bytes = (uint8_t *)(uintptr_t)bytes, .size = size};
}

static void transfer_header(kwr_io *io, header *head) {
    KWR_IO(io, head->magic);
    KWR_IO(io, head->version);
    KWR_IO(io, head->size);
    KWR_IO(io, head->checksum);
}

static void transfer_mark(kwr_io io, kwr_save_mark *mark) {
    KWR_IO(&io, mark->seed);
    KWR_IO(&io, mark->step);
}

void kwr_kept_drop(kwr_engine *engine, kwr_kept_list *list, uint32_t index) {
    kwr_kept *kept = &list->items[index];
    kwr_free(engine, (void *)(uintptr_t)kept->block.bytes);
    memmove(kept, kept + 1, (--list->count - index) * sizeof *kept);
}

void kwr_save_free(kwr_engine *engine, kwr_save *save) {
    kwr_records_free(engine, &save->records);
    while (save->kept.count) kwr_kept_drop(engine, &save->kept, save->kept.count - 1);
    kwr_free(engine, save->kept.items);
    *save = (kwr_save){0};
}

/* Only a host that gives them no files gets this far. Small rewinds go first. */
static void make_room_for_kept(kwr_engine *engine, kwr_kept_list *list) {
    enum { MOST_WAITING = 64 };
    if (list->count < MOST_WAITING) return;
    uint32_t oldest = 0;
    while (oldest < list->count && list->items[oldest].reason != KWR_KEPT_REWOUND) oldest++;
    kwr_kept_drop(engine, list, oldest < list->count ? oldest : 0);
}

bool kwr_kept_add(kwr_engine *engine, kwr_kept_list *list, kwr_kept_reason reason, kwr_span block) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].reason == reason && kwr_span_equal(list->items[i].block, block))
            return true;
    if (!KWR_RESERVE(engine, *list, 1)) return false;
    block.bytes = kwr_duplicate(engine, block.bytes, block.size, 1);
    if (!block.bytes) return false;

    make_room_for_kept(engine, list);
    list->items[list->count++] = (kwr_kept){reason, block};
    return true;
}

bool kwr_kept_add_records(kwr_engine *engine, kwr_kept_list *list, kwr_kept_reason reason,
                          const kwr_records *records) {
    if (!records->count) return true;
    kwr_span block = kwr_block_make(engine, &(kwr_save){.records = *records});
    bool added = block.bytes && kwr_kept_add(engine, list, reason, block);
    kwr_free(engine, (void *)(uintptr_t)block.bytes);
    return added;
}

static bool is_only_main(const kwr_records *records) {
    return records->count == 0 || (records->count == 1 && !records->items[0].name[0]);
}

size_t kwr_records_size_with(const kwr_records *records, const char *name, size_t size) {
    size_t others = 0;
    KWR_EACH_RECORD(record, records)
    if (strcmp(record->name, name) != 0)
        others += ENTRY_OVERHEAD + strlen(record->name) + record->contents.size;
    if (!name[0] && (!others || !size)) return others + size;
    return others + ENTRY_OVERHEAD + strlen(name) + size;
}

size_t kwr_records_size(const kwr_records *records) {
    const kwr_record *main = kwr_records_find(records, KWR_MAIN_RECORD);
    return kwr_records_size_with(records, KWR_MAIN_RECORD, main ? main->contents.size : 0);
}

bool kwr_block_is_blank(kwr_span block) {
    return block.size && (block.bytes[0] == 0 || block.bytes[0] == 0xff) &&
           memcmp(block.bytes, block.bytes + 1, block.size - 1) == 0;
}

size_t kwr_block_size(kwr_span block) {
    kwr_io io = io_over(KWR_IO_RESTORE, block.bytes, block.size);
    header head = {0};
    transfer_header(&io, &head);
    bool plausible = kwr_io_ok(&io) && head.magic == SAVE_MAGIC && head.size < INT32_MAX;
    return plausible ? KWR_SAVE_HEADER_SIZE + head.size : 0;
}

static void read_entry(kwr_io *io, kwr_save *out) {
    char name[KWR_RECORD_NAME_MAX + 1] = "";
    kwr_span contents = {0};
    uint8_t type = kwr_io_small(io, 0, ENTRY_FIRST_KEPT + KWR_KEPT_UNREAD);
    kwr_io_bytes(io, name, kwr_io_small(io, 0, KWR_RECORD_NAME_MAX));
    kwr_span_transfer(io, &contents);
    if (!kwr_io_ok(io)) return;

    if (type == ENTRY_RECORD) {
        if (kwr_io_check(io,
                         kwr_records_follows(&out->records, name) && (name[0] || contents.size)))
            kwr_io_allocated(io, kwr_records_write(io->engine, &out->records, name, contents, 0));
    } else if (type == ENTRY_MARK) {
        out->mark.is_set = true;
        transfer_mark(io_over(KWR_IO_RESTORE, contents.bytes, contents.size), &out->mark);
    } else {
        kwr_kept_reason reason = (kwr_kept_reason)(type - ENTRY_FIRST_KEPT);
        kwr_io_allocated(io, kwr_kept_add(io->engine, &out->kept, reason, contents));
    }
}

static const char *fault_of(const header *head, kwr_span block) {
    if (block.size < KWR_SAVE_HEADER_SIZE) return "it is cut off";
    if (head->magic != SAVE_MAGIC || !head->version) return "it is damaged, or no Kawara save";
    if (head->version > SAVE_VERSION) return "it needs a newer Kawara";
    if (head->size > block.size - KWR_SAVE_HEADER_SIZE) return "it is cut off";
    uint64_t checksum = kwr_hash(block.bytes + KWR_SAVE_HEADER_SIZE, head->size, 0);
    return head->checksum == checksum ? NULL : "it is damaged";
}

kwr_status kwr_block_read(kwr_engine *engine, kwr_span block, kwr_save *out) {
    *out = (kwr_save){0};
    kwr_io io = io_over(KWR_IO_RESTORE, block.bytes, block.size);
    io.engine = engine;
    header head = {0};
    transfer_header(&io, &head);
    const char *fault = fault_of(&head, block);
    if (fault) return kwr_fail(engine, KWR_ERR_FORMAT, "%s", fault);

    io.size = io.at + head.size;
    if (head.version == 1) {
        kwr_span main = {io.bytes + io.at, head.size};
        kwr_io_allocated(
            &io, !main.size || kwr_records_write(engine, &out->records, KWR_MAIN_RECORD, main, 0));
    } else {
        while (kwr_io_ok(&io) && io.at < io.size) read_entry(&io, out);
    }
    if (!kwr_io_ok(&io)) kwr_save_free(engine, out);
    return io.status == KWR_ERR_FORMAT ? kwr_fail(engine, io.status, "it is damaged") : io.status;
}

static void write_entry(kwr_io *io, unsigned type, char *name, kwr_span contents) {
    kwr_io_small(io, type, UINT8_MAX);
    kwr_io_bytes(io, name, kwr_io_small(io, (unsigned)strlen(name), UINT8_MAX));
    kwr_span_transfer(io, &contents);
}

/* Gives the version that it used. The first has no overhead, so a main record that fills all of the
 * game's save_bytes still fits its save RAM. */
static uint32_t write_body(kwr_io *io, const kwr_save *save) {
    if (is_only_main(&save->records) && !save->kept.count && !save->mark.is_set) {
        KWR_EACH_RECORD(main, &save->records)
        kwr_io_bytes(io, (void *)(uintptr_t)main->contents.bytes, main->contents.size);
        return 1;
    }

    KWR_EACH_RECORD(record, &save->records)
    write_entry(io, ENTRY_RECORD, record->name, record->contents);
    for (uint32_t i = 0; i < save->kept.count; i++)
        write_entry(io, ENTRY_FIRST_KEPT + save->kept.items[i].reason, "",
                    save->kept.items[i].block);
    if (save->mark.is_set) {
        uint8_t bytes[MARK_SIZE];
        kwr_save_mark mark = save->mark;
        transfer_mark(io_over(KWR_IO_SAVE, bytes, sizeof bytes), &mark);
        write_entry(io, ENTRY_MARK, "", (kwr_span){bytes, sizeof bytes});
    }
    return SAVE_VERSION;
}

size_t kwr_block_write(const kwr_save *save, void *block, size_t capacity) {
    kwr_io measure = io_over(KWR_IO_SAVE, NULL, 0);
    write_body(&measure, save);
    size_t size = KWR_SAVE_HEADER_SIZE + measure.at;
    if (!block || size > capacity) return size;

    uint8_t *body = (uint8_t *)block + KWR_SAVE_HEADER_SIZE;
    kwr_io io = io_over(KWR_IO_SAVE, body, measure.at);
    header head = {SAVE_MAGIC, write_body(&io, save), .size = (uint32_t)measure.at};
    head.checksum = kwr_hash(body, head.size, 0);
    io = io_over(KWR_IO_SAVE, block, KWR_SAVE_HEADER_SIZE);
    transfer_header(&io, &head);
    return size;
}

kwr_span kwr_block_make(kwr_engine *engine, const kwr_save *save) {
    size_t size = kwr_block_write(save, NULL, 0);
    uint8_t *bytes = kwr_resize(engine, NULL, size, 1);
    if (bytes) kwr_block_write(save, bytes, size);
    return (kwr_span){bytes, size};
}

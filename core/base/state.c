#include "base/state.h"

#include "base/asset_list.h"
#include "base/io.h"

enum { STATE_MAGIC = 0x5352574b /* "KWRS" */, HEADER_SIZE = 24 };

typedef struct header {
    uint32_t magic, version;
    uint64_t size, checksum; /* The checksum is of all that follows the header. */
} header;

static void transfer_header(kwr_io *io, header *head) {
    KWR_IO(io, head->magic);
    KWR_IO(io, head->version);
    KWR_IO(io, head->size);
    KWR_IO(io, head->checksum);
}

static uint64_t checksum_of(const void *state, size_t size) {
    return kwr_hash((const uint8_t *)state + HEADER_SIZE, size - HEADER_SIZE, 0);
}

void kwr_free_loose_objects(kwr_engine *engine, kwr_table *table) {
    for (uint32_t i = 0; i < table->capacity; i++) kwr_object_free(engine, table->slots[i].value);
    kwr_table_free(engine, table);
}

static kwr_object *new_loose_object(kwr_engine *engine, const kwr_kind *kind, kwr_id id) {
    kwr_object *object = kwr_alloc(engine, 1, kind->size);
    if (!object) return NULL;
    object->kind = kind;
    object->id = id;
    kwr_touch(engine, object);
    return object;
}

static kwr_status keep_baseline(kwr_engine *engine, kwr_object *object, kwr_table *baselines) {
    if (!kwr_table_reserve(engine, baselines, 1)) return KWR_ERR_MEMORY;
    kwr_object *snapshot = new_loose_object(engine, object->kind, object->id);
    if (!snapshot) return KWR_ERR_MEMORY;
    kwr_table_put(baselines, object->id, snapshot);
    return object->kind->keep_baseline(engine, object, snapshot);
}

kwr_status kwr_state_mark_baseline(kwr_engine *engine) {
    kwr_table baselines = {0};
    kwr_status status = KWR_OK;
    for (kwr_object *object = engine->root.first; object && status == KWR_OK;
         object = kwr_object_walk(object, &engine->root))
        if (object->kind->keep_baseline) status = keep_baseline(engine, object, &baselines);
    kwr_free_loose_objects(engine, status == KWR_OK ? &engine->baselines : &baselines);
    KWR_TRY(status);
    engine->baselines = baselines;
    kwr_assets_make_resident(engine);
    return KWR_OK;
}

/* Objects come in long runs of one kind and owner, with serial numbers close together. For those,
 * one byte says how far the id is above the last. A zero is followed by the id and the owner's. */
static void save_object(kwr_io *io, kwr_object *object, const kwr_object *last) {
    bool is_sibling =
        last && last->kind->code == object->kind->code && last->owner == object->owner;
    uint8_t step =
        is_sibling && object->id - last->id <= UINT8_MAX ? (uint8_t)(object->id - last->id) : 0;
    KWR_IO(io, step);
    if (!step) {
        KWR_IO(io, object->id);
        KWR_IO(io, object->owner->id);
    }

    io->neighbor = is_sibling ? last : NULL;
    io->baseline =
        object->kind->keep_baseline ? kwr_table_get(&io->engine->baselines, object->id) : NULL;
    object->kind->transfer(io, object);
}

kwr_status kwr_state_save(kwr_engine *engine, void *buffer, size_t capacity, size_t *size) {
    kwr_io io = {engine, KWR_IO_SAVE, .bytes = buffer, .size = buffer ? capacity : 0};
    io.at = HEADER_SIZE;
    KWR_IO(&io, engine->serial);
    KWR_IO(&io, engine->steps);
    KWR_IO(&io, engine->random.state);
    kwr_asset_list_save(&io);
    for (kwr_object *object = engine->root.first, *last = NULL; object;
         object = kwr_object_walk(object, &engine->root)) {
        if (object->removed) continue;
        save_object(&io, object, last);
        last = object;
    }
    *size = io.at;
    if (!buffer || !kwr_io_ok(&io)) return io.status;
    if (io.at > capacity)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the state needs %zu bytes, and has room for %zu",
                        io.at, capacity);
    header head = {STATE_MAGIC, KWR_STATE_VERSION, io.at, checksum_of(buffer, io.at)};
    io.at = 0;
    transfer_header(&io, &head);
    return KWR_OK;
}

/* A restore first builds all that differs beside what exists, and only then swaps it in. */
typedef struct entry {
    kwr_object *object;
    kwr_id owner;
    bool kept; /* The existing object already equals what the state holds. */
} entry;

typedef struct restore {
    kwr_io io;
    const kwr_kind *const *kinds;
    uint64_t serial, steps;
    kwr_random random;
    KWR_ARRAY(entry) entries;
    kwr_table by_id;
} restore;

static kwr_status check_header(kwr_io *io) {
    header head = {0};
    transfer_header(io, &head);
    if (head.magic != STATE_MAGIC)
        return kwr_fail(io->engine, KWR_ERR_FORMAT, "this is not a Kawara state");
    if (head.version > KWR_STATE_VERSION)
        return kwr_fail(
            io->engine, KWR_ERR_FORMAT,
            "this state has version %u and needs a newer Kawara; this one reads up to %d",
            (unsigned)head.version, KWR_STATE_VERSION);
    if (!kwr_io_ok(io) || head.size > io->size || head.size < HEADER_SIZE)
        return kwr_fail(io->engine, KWR_ERR_FORMAT, "the state is cut off after %zu bytes",
                        io->size);
    io->size = (size_t)head.size;
    io->version = head.version;
    if (head.checksum != checksum_of(io->bytes, io->size))
        return kwr_fail(io->engine, KWR_ERR_FORMAT, "the state is damaged: its checksum is wrong");
    return KWR_OK;
}

static const kwr_kind *kind_of(const restore *work, kwr_id id) {
    for (const kwr_kind *const *kind = work->kinds; *kind; kind++)
        if ((*kind)->code == kwr_id_kind(id)) return *kind;
    return NULL;
}

static bool suits_its_place(const restore *work, const kwr_kind *kind, kwr_id id, kwr_id owner) {
    if (!kind || id & KWR_ID_ASSET || (id & KWR_ID_SERIAL) > work->serial) return false;
    if (kwr_table_get(&work->by_id, id)) return false;
    if (!owner) return !kind->owners;
    return kwr_table_get(&work->by_id, owner) && kind->owners & KWR_KIND_BIT(kwr_id_kind(owner));
}

/* Passes over an object's fields if they are those of the object that it would replace. */
static bool skip_if_unchanged(kwr_io *fields) {
    /* Older bytes may happen to equal today's and yet mean something else. */
    if (!fields->previous || fields->version != KWR_STATE_VERSION) return false;
    kwr_io compare = *fields;
    compare.mode = KWR_IO_COMPARE;
    fields->previous->kind->transfer(&compare, fields->previous);
    if (kwr_io_ok(&compare)) fields->at = compare.at;
    return kwr_io_ok(&compare);
}

static void read_object(restore *work) {
    kwr_io *io = &work->io;
    kwr_engine *engine = io->engine;
    entry last = work->entries.count ? work->entries.items[work->entries.count - 1] : (entry){0};
    uint8_t step = 0;
    if (kwr_io_has(io, 2)) KWR_IO(io, step);
    kwr_id id = last.object ? last.object->id + step : 0, owner = last.owner;
    if (!step) {
        KWR_IO(io, id);
        KWR_IO(io, owner);
    }
    /* Version 1 has the length of the fields here, which reading them finds out anyway. */
    if (!kwr_io_has(io, 2)) kwr_io_count(io, 0, 1);

    const kwr_kind *kind = kind_of(work, id);
    if (!kwr_io_check(io, suits_its_place(work, kind, id, owner))) return;
    if (!kwr_io_allocated(io, KWR_RESERVE(engine, work->entries, 1) &&
                                  kwr_table_reserve(engine, &work->by_id, 1)))
        return;

    kwr_io fields = *io;
    bool is_sibling = last.object && last.object->kind->code == kind->code && last.owner == owner;
    fields.neighbor = is_sibling ? last.object : NULL;
    fields.previous = kwr_table_get(&engine->objects, id);
    fields.baseline = kwr_table_get(&engine->baselines, id);
    bool kept = skip_if_unchanged(&fields);
    kwr_object *object = kept ? fields.previous : new_loose_object(engine, kind, id);
    if (!kwr_io_allocated(io, object)) return;
    work->entries.items[work->entries.count++] = (entry){object, owner, kept};
    kwr_table_put(&work->by_id, id, object);
    if (!kept) kind->transfer(&fields, object);
    io->status = fields.status;
    if (kwr_io_ok(io)) io->at = fields.at;
}

static kwr_status read_state(restore *work) {
    kwr_io *io = &work->io;
    KWR_TRY(check_header(io));
    KWR_IO(io, work->serial);
    KWR_IO(io, work->steps);
    KWR_IO(io, work->random.state);
    kwr_io_check(io, work->serial < KWR_ID_SERIAL / 2 && work->steps < (uint64_t)1 << 40);
    KWR_TRY(kwr_asset_list_restore(io));
    while (kwr_io_ok(io) && io->at < io->size) read_object(work);
    if (io->status == KWR_ERR_FORMAT)
        return kwr_fail(io->engine, KWR_ERR_FORMAT,
                        "the state is damaged, or from another set-up, near byte %zu", io->at);
    KWR_TRY(io->status);
    return kwr_table_reserve(io->engine, &io->engine->objects, work->entries.count)
               ? KWR_OK
               : KWR_ERR_MEMORY;
}

/* Takes the tree apart from its leaves, and frees the objects that the state does not keep. */
static void drop_replaced(restore *work) {
    kwr_engine *engine = work->io.engine;
    for (kwr_object *object = &engine->root; engine->root.last;) {
        while (object->last) object = object->last;
        kwr_object *owner = object->owner;
        kwr_object_unlink(object);
        const kwr_object *successor = kwr_table_get(&work->by_id, object->id);
        if (successor != object) {
            if (!successor) kwr_touch(engine, owner);
            kwr_table_take(&engine->objects, object->id);
            kwr_object_free(engine, object);
        }
        object = owner;
    }
}

static void commit(restore *work) {
    kwr_engine *engine = work->io.engine;
    drop_replaced(work);
    for (const entry *at = work->entries.items; work->entries.count; work->entries.count--, at++) {
        kwr_object *owner = at->owner ? kwr_table_get(&work->by_id, at->owner) : &engine->root;
        kwr_object_link(at->object, owner);
        kwr_table_put(&engine->objects, at->object->id, at->object);
        if (!at->kept) kwr_touch(engine, owner);
    }
    engine->serial = work->serial;
    engine->steps = work->steps;
    engine->random = work->random;
    engine->epoch++;
}

kwr_status kwr_state_restore_kinds(kwr_engine *engine, const void *state, size_t size,
                                   const kwr_kind *const *kinds) {
    if (engine->holds)
        return kwr_fail(engine, KWR_ERR_REFUSED, "a state cannot be restored from a listener");
    restore work = {
        .io = {engine, KWR_IO_RESTORE, .bytes = (uint8_t *)(uintptr_t)state, .size = size},
        .kinds = kinds};
    kwr_asset_list_remember(engine);
    kwr_status status = read_state(&work);
    if (status == KWR_OK) commit(&work);
    for (uint32_t i = 0; i < work.entries.count; i++)
        if (!work.entries.items[i].kept) kwr_object_free(engine, work.entries.items[i].object);
    kwr_asset_list_settle(engine, status == KWR_OK);
    kwr_free(engine, work.entries.items);
    kwr_table_free(engine, &work.by_id);
    return status;
}

/* A lasting save is a set of named records. The one with the empty name is kwr_game_write_save's,
 * and so `kawara.save`. A record's bytes never change, so sets share them, and copying is cheap. */
#ifndef KWR_GAME_SAVES_RECORDS_H
#define KWR_GAME_SAVES_RECORDS_H

#include "base/io.h"

#include <kawara/game.h>

#define KWR_MAIN_RECORD ""

typedef struct kwr_span {
    const uint8_t *bytes;
    size_t size;
} kwr_span;

static inline bool kwr_span_equal(kwr_span a, kwr_span b) {
    return a.size == b.size &&
           (a.size == 0 || a.bytes == b.bytes || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* A count and that many bytes. When restoring, the span points into the state. */
void kwr_span_transfer(kwr_io *io, kwr_span *span);

typedef struct kwr_record {
    char *name; /* A shared block, with the contents after the name. */
    kwr_span contents;
    /* In a game's own set: one more than the step that wrote it, or zero if the run began with it.
     * It tells a record that was written again from one that was left alone. */
    uint64_t written;
    /* In the stored set: see store.h. */
    uint32_t steps_taken_back;
    bool has_copy;
} kwr_record;

/* In order of name. Empty when zeroed. */
typedef KWR_ARRAY(kwr_record) kwr_records;

#define KWR_EACH_RECORD(record, set) \
    for (kwr_record *record = (set)->items; record && record < (set)->items + (set)->count; \
         record++)

/* Whether a game may give a record that name. */
bool kwr_is_record_name(const char *name);

/* Those that give a bool give false when out of memory, and then change nothing. */
void kwr_records_free(kwr_engine *engine, kwr_records *set);
bool kwr_records_copy(kwr_engine *engine, kwr_records *to, const kwr_records *from);
/* The same from another engine's memory, which cannot be shared. */
bool kwr_records_import(kwr_engine *engine, kwr_records *to, const kwr_records *from);
/* Frees `to`, and leaves `from` empty. */
void kwr_records_move(kwr_engine *engine, kwr_records *to, kwr_records *from);
kwr_record *kwr_records_find(const kwr_records *set, const char *name);
/* Whether the name comes after all that it has. Readers insist on that, which keeps them linear. */
bool kwr_records_follows(const kwr_records *set, const char *name);
/* Both add or replace. The first shares another set's record, and the second copies the bytes. */
bool kwr_records_share(kwr_engine *engine, kwr_records *set, const kwr_record *record);
bool kwr_records_write(kwr_engine *engine, kwr_records *set, const char *name, kwr_span contents,
                       uint64_t written);
void kwr_records_erase(kwr_engine *engine, kwr_records *set, const char *name);

/* By names and contents. A record may be NULL, which equals only NULL. */
bool kwr_record_equal(const kwr_record *a, const kwr_record *b);
bool kwr_records_equal(const kwr_records *a, const kwr_records *b);
/* Adds to `out` the records of `set` that `other` lacks, or has with other contents. */
bool kwr_records_subtract(kwr_engine *engine, const kwr_records *set, const kwr_records *other,
                          kwr_records *out);

/* A set in a game's state. Records that `earlier` has too, which may be NULL, take only their
 * names. Restoring shares those that `present` has, which may be NULL as well, to spare the
 * copying. */
void kwr_records_transfer(kwr_io *io, kwr_records *set, const kwr_records *earlier,
                          const kwr_records *present);

/* A three-way merge. `merged` becomes `theirs` with every change that led from `ancestor` to
 * `ours`. Where `theirs` had changed a record too, ours wins and theirs is added to `displaced`,
 * unless it `has_copy`. Both must start empty, and must be freed after a failure too. */
bool kwr_records_merge(kwr_engine *engine, const kwr_records *ancestor, const kwr_records *ours,
                       const kwr_records *theirs, kwr_records *merged, kwr_records *displaced);

#endif

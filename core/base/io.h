/* State bytes. One `transfer` function lists an object's fields once, and that serves for saving,
 * restoring and comparing. Fields are little-endian and of fixed width.
 *
 * When restoring, trust nothing: check whatever would be unsafe if wrong with kwr_io_check. After a
 * failure every read gives zero, so a function may simply run on to its end. */
#ifndef KWR_BASE_IO_H
#define KWR_BASE_IO_H

#include "base/engine.h"

/* Of the engine states that this build writes. It rises at most once between two releases. */
#define KWR_STATE_VERSION 2

typedef enum kwr_io_mode {
    KWR_IO_SAVE, /* Past the end of the buffer it only counts. */
    KWR_IO_RESTORE,
    KWR_IO_COMPARE /* Like saving, but fails where the bytes differ. */
} kwr_io_mode;

struct kwr_io {
    kwr_engine *engine;
    kwr_io_mode mode;
    kwr_status status;
    uint8_t *bytes;
    size_t size, at;
    /* When restoring: the object that this one replaces, if any. Share its unchanged bulk data and
     * stamps with the new one, but leave it as it is, for the restore may still fail. */
    kwr_object *previous;
    kwr_object *baseline; /* See kwr_kind.keep_baseline. May be NULL. */
    uint32_t version;     /* When restoring: of the bytes. */
};

static inline bool kwr_io_restoring(const kwr_io *io) { return io->mode == KWR_IO_RESTORE; }
static inline bool kwr_io_ok(const kwr_io *io) { return io->status == KWR_OK; }
/* Whether the bytes hold the fields that `version` added. Only a restore meets older bytes, and it
 * then gives those fields the values with which the object behaves as it did. */
static inline bool kwr_io_has(const kwr_io *io, uint32_t version) {
    return !kwr_io_restoring(io) || io->version >= version;
}

/* Fails a restore unless `sound`. Gives whether all is still well. */
bool kwr_io_check(kwr_io *io, bool sound);
/* Fails with KWR_ERR_MEMORY unless `allocated`. Gives whether all is still well. */
bool kwr_io_allocated(kwr_io *io, bool allocated);

void kwr_io_bytes(kwr_io *io, void *bytes, size_t count);
/* `count` integers of `width` bytes each: 1, 2, 4 or 8. */
void kwr_io_integers(kwr_io *io, void *integers, size_t count, size_t width);
/* One integer field of a fixed-width type: not bool, enum, int, long or size_t. */
#define KWR_IO(io, field) kwr_io_integers(io, &(field), 1, sizeof(field))
void kwr_io_bool(kwr_io *io, bool *field);
/* One byte, from 0 to `last`. */
#define KWR_IO_ENUM(io, field, last) ((field) = kwr_io_small(io, (unsigned)(field), last))
uint8_t kwr_io_small(kwr_io *io, unsigned value, unsigned last);

void kwr_io_vec(kwr_io *io, kwr_vec *field);
void kwr_io_point(kwr_io *io, kwr_point *field); /* Checked against KWR_COORD_MAX. */
void kwr_io_rect(kwr_io *io, kwr_rect *field);
/* NULL is allowed. Restoring allocates it. */
void kwr_io_text(kwr_io *io, char **text);

/* A count of things that follow, each of at least `least_bytes` in the state, which keeps a damaged
 * count from causing a huge allocation. */
uint32_t kwr_io_count(kwr_io *io, uint32_t count, size_t least_bytes);
/* The length of a KWR_ARRAY. Restoring gives it that many zeroed items; transfer those next. */
#define KWR_IO_ARRAY(io, array, least_bytes) \
    kwr_io_array(io, &(array).items, &(array).count, &(array).capacity, sizeof *(array).items, \
                 least_bytes)
void kwr_io_array(kwr_io *io, void *items_address, uint32_t *count, uint32_t *capacity,
                  size_t item_size, size_t least_bytes);

#endif

/* State bytes. One `transfer` function lists an object's fields once, and that serves for saving,
 * restoring and comparing. Fields are little-endian and of fixed width.
 *
 * When restoring, trust nothing: check whatever would be unsafe if wrong with kwr_io_check. After a
 * failure every read gives zero, so a function may simply run on to its end. */
#ifndef KWR_BASE_IO_H
#define KWR_BASE_IO_H

#include "base/engine.h"
#include "base/fields.h"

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
    /* The object before this one in the state, if that is a sibling of the same kind. */
    const kwr_object *neighbor;
    uint32_t version; /* When restoring: of the bytes. */
};

static inline bool kwr_io_restoring(const kwr_io *io) { return io->mode == KWR_IO_RESTORE; }
static inline bool kwr_io_ok(const kwr_io *io) { return io->status == KWR_OK; }
/* Whether the bytes hold the fields that `version` added. Only a restore meets older bytes, and it
 * then gives those fields the values with which the object behaves as it did. */
static inline bool kwr_io_has(const kwr_io *io, uint32_t version) {
    return !kwr_io_restoring(io) || io->version >= version;
}

/* For kwr_kind.transfer. Making an object links all that its kind points to, so firmware that keeps
 * no states can define KWR_NO_STATES to leave the transfers of scenes out. Saving then fails. */
#ifdef KWR_NO_STATES
#define KWR_TRANSFER(function) (true ? kwr_io_refuse : (function))
#else
#define KWR_TRANSFER(function) (function)
#endif
void kwr_io_refuse(kwr_io *io, kwr_object *object);

/* Fails a restore unless `sound`. Gives whether all is still well. */
bool kwr_io_check(kwr_io *io, bool sound);
/* Fails with KWR_ERR_MEMORY unless `allocated`. Gives whether all is still well. */
bool kwr_io_allocated(kwr_io *io, bool allocated);

#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define KWR_BIG_ENDIAN 1
#else
#define KWR_BIG_ENDIAN 0
#endif

void kwr_io_bytes(kwr_io *io, void *bytes, size_t count);
void kwr_io_any_integers(kwr_io *io, void *integers, size_t count, size_t width);
uint8_t kwr_io_any_small(kwr_io *io, unsigned value, unsigned last);

/* Rewind saves every frame, so saving a field is a few instructions in line, where size allows. */
KWR_INLINE bool kwr_io_saved_quickly(kwr_io *io, const void *bytes, size_t count) {
#ifdef __OPTIMIZE_SIZE__
    (void)io, (void)bytes, (void)count;
    return false;
#else
    size_t at = io->at;
    if (KWR_BIG_ENDIAN || io->mode != KWR_IO_SAVE || at >= io->size || count - 1 >= io->size - at)
        return false;
    io->at = at + count;
    KWR_COPY(io->bytes + at, bytes, count);
    return true;
#endif
}

/* `count` integers of `width` bytes each: 1, 2, 4 or 8. */
KWR_INLINE void kwr_io_integers(kwr_io *io, void *integers, size_t count, size_t width) {
    if (kwr_io_saved_quickly(io, integers, count * width)) return;
    if (KWR_BIG_ENDIAN) kwr_io_any_integers(io, integers, count, width);
    else kwr_io_bytes(io, integers, count * width);
}

/* One integer field of a fixed-width type: not bool, enum, int, long or size_t. */
#define KWR_IO(io, field) kwr_io_integers(io, &(field), 1, sizeof(field))

/* One byte, from 0 to `last`. */
#define KWR_IO_ENUM(io, field, last) ((field) = kwr_io_small(io, (unsigned)(field), last))
KWR_INLINE uint8_t kwr_io_small(kwr_io *io, unsigned value, unsigned last) {
    uint8_t byte = (uint8_t)value;
    return kwr_io_saved_quickly(io, &byte, 1) ? byte : kwr_io_any_small(io, value, last);
}

static inline void kwr_io_bool(kwr_io *io, bool *field) { *field = kwr_io_small(io, *field, 1); }

static inline void kwr_io_vec(kwr_io *io, kwr_vec *field) {
    kwr_io_integers(io, field, 2, sizeof field->x);
}

static inline void kwr_io_rect(kwr_io *io, kwr_rect *field) {
    kwr_io_integers(io, field, 4, sizeof field->x);
}

void kwr_io_point(kwr_io *io, kwr_point *field); /* Checked against KWR_COORD_MAX. */

/* Seven bits in a byte, lowest first, with the top bit set on all but the last. */
void kwr_io_number(kwr_io *io, uint64_t *number);
/* The same for how far a number is from `from`, either way. */
void kwr_io_near(kwr_io *io, uint64_t *number, uint64_t from);
/* The lowest of the numbers, a width, and then how far each is above that, in so many bits. */
void kwr_io_packed(kwr_io *io, uint32_t *numbers, uint32_t count);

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

/* Descriptors, by their tables: see base/fields.h. */

/* Where the bytes of a field are, in few enough bits for a microcontroller's flash. */
typedef struct kwr_saved_field {
    unsigned offset : 12, size : 8;
    unsigned width : 4; /* Of each of its numbers. */
    unsigned version : 7, is_bool : 1;
} kwr_saved_field;

#define KWR_IS_CHOICE(type) ((type) == KWR_TYPE_ENUM || (type) == KWR_TYPE_EASE)
#define KWR_SAVED_FIELD(offset, size, type, version) \
    {(offset) + (KWR_BIG_ENDIAN && KWR_IS_CHOICE(type) ? (size)-1 : 0), \
     KWR_IS_CHOICE(type) ? 1 : (size), \
     KWR_IS_CHOICE(type)        ? 1 \
     : (type) == KWR_TYPE_OTHER ? 4 \
                                : (size) / KWR_FIELD_PARTS(type), \
     version, (type) == KWR_TYPE_BOOL},
#define KWR_SAVED_ROW(T, member, type, version, range, lua) \
    KWR_SAVED_FIELD(offsetof(T, member), KWR_FIELD_SIZE(T, member), KWR_TYPE_##type, version)
/* The initialiser of an array of them, which ends with a size of zero. */
#define KWR_SAVED_FIELDS(T, FIELDS) \
    { \
        FIELDS(KWR_SAVED_ROW, T) { 0 } \
    }

/* Restoring needs a descriptor that holds its defaults, and checks no ranges. */
void kwr_io_fields(kwr_io *io, void *desc, const kwr_saved_field *fields);
/* Only the rows whose bits are set. */
void kwr_io_some_fields(kwr_io *io, void *desc, const kwr_saved_field *fields, uint64_t rows);

/* Fails a restore unless `call`, which is made only then, gives KWR_OK. */
#define KWR_IO_CHECK(io, call) \
    ((void)(kwr_io_restoring(io) && kwr_io_ok(io) && kwr_io_check(io, (call) == KWR_OK)))

/* All of a descriptor. `check` is a function of the engine and of that, with KWR_CHECK_FIELDS. */
#define KWR_IO_DESC(io, desc, T, FIELDS, DEFAULTS, check) \
    do { \
        static const kwr_saved_field saved_fields[] = KWR_SAVED_FIELDS(T, FIELDS); \
        if (kwr_io_restoring(io)) *(desc) = (T)DEFAULTS; \
        kwr_io_fields(io, desc, saved_fields); \
        KWR_IO_CHECK(io, check((io)->engine, desc)); \
    } while (0)

#endif

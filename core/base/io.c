#include "base/io.h"

#include "base/text.h"

bool kwr_io_check(kwr_io *io, bool sound) {
    if (!sound && kwr_io_ok(io) && kwr_io_restoring(io)) io->status = KWR_ERR_FORMAT;
    return kwr_io_ok(io);
}

bool kwr_io_allocated(kwr_io *io, bool allocated) {
    if (!allocated && kwr_io_ok(io)) io->status = KWR_ERR_MEMORY;
    return kwr_io_ok(io);
}

void kwr_io_refuse(kwr_io *io, kwr_object *object) {
    (void)object;
    io->status = kwr_fail(io->engine, KWR_ERR_REFUSED, "this build has KWR_NO_STATES");
}

void kwr_io_bytes(kwr_io *io, void *bytes, size_t count) {
    if (count == 0) return;
    bool fits = io->at <= io->size && count <= io->size - io->at;
    switch (io->mode) {
    case KWR_IO_SAVE:
        if (fits) memcpy(io->bytes + io->at, bytes, count);
        break;
    case KWR_IO_RESTORE:
        if (kwr_io_check(io, fits)) memcpy(bytes, io->bytes + io->at, count);
        else memset(bytes, 0, count);
        break;
    case KWR_IO_COMPARE:
        if (kwr_io_ok(io) && (!fits || memcmp(bytes, io->bytes + io->at, count) != 0))
            io->status = KWR_ERR_FORMAT;
        break;
    }
    io->at += count;
}

void kwr_io_any_integers(kwr_io *io, void *integers, size_t count, size_t width) {
    for (uint8_t *integer = integers; count--; integer += width)
        for (size_t byte = 0; byte < width; byte++)
            kwr_io_bytes(io, integer + (KWR_BIG_ENDIAN ? width - 1 - byte : byte), 1);
}

uint8_t kwr_io_any_small(kwr_io *io, unsigned value, unsigned last) {
    uint8_t byte = (uint8_t)value;
    kwr_io_bytes(io, &byte, 1);
    return kwr_io_check(io, byte <= last) || !kwr_io_restoring(io) ? byte : 0;
}

void kwr_io_point(kwr_io *io, kwr_point *field) {
    kwr_io_integers(io, field, 2, sizeof field->x);
    if (kwr_io_restoring(io)) kwr_io_check(io, kwr_point_valid(*field));
}

KWR_NOINLINE static uint64_t read_number(kwr_io *io) {
    uint64_t number = 0;
    uint8_t byte = 128;
    for (int shift = 0; byte >= 128 && kwr_io_check(io, shift < 64); shift += 7) {
        kwr_io_bytes(io, &byte, 1);
        number |= (uint64_t)(byte & 127) << shift;
    }
    return number;
}

void kwr_io_number(kwr_io *io, uint64_t *number) {
    if (kwr_io_restoring(io)) {
        *number = read_number(io);
        return;
    }
    uint64_t left = *number;
    for (; left > 127; left >>= 7) kwr_io_small(io, (left & 127) | 128, UINT8_MAX);
    kwr_io_small(io, (unsigned)left, UINT8_MAX);
}

void kwr_io_near(kwr_io *io, uint64_t *number, uint64_t from) {
    /* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
    uint64_t step = *number - from, folded = step << 1 ^ -(step >> 63);
    kwr_io_number(io, &folded);
    *number = from + (folded >> 1 ^ -(folded & 1));
}

void kwr_io_packed(kwr_io *io, uint32_t *numbers, uint32_t count) {
    if (count == 0) return;
    bool restoring = kwr_io_restoring(io);
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t i = 0; i < count && !restoring; i++) {
        if (numbers[i] < lowest) lowest = numbers[i];
        if (numbers[i] > highest) highest = numbers[i];
    }
    unsigned width = highest > lowest ? (unsigned)kwr_highest_bit(highest - lowest) + 1 : 0;
    KWR_IO(io, lowest);
    KWR_IO_ENUM(io, width, 32);

    /* Bits pass through `waiting`, lowest first, on their way into bytes or out of them. */
    uint64_t waiting = 0;
    unsigned bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (restoring) {
            for (; bits < width; bits += 8) waiting |= (uint64_t)kwr_io_small(io, 0, 255) << bits;
            numbers[i] = lowest + (uint32_t)(waiting & (((uint64_t)1 << width) - 1));
            waiting >>= width;
            bits -= width;
        } else {
            waiting |= (uint64_t)(numbers[i] - lowest) << bits;
            for (bits += width; bits >= 8; bits -= 8, waiting >>= 8)
                kwr_io_small(io, waiting & 255, 255);
        }
    }
    if (bits && !restoring) kwr_io_small(io, waiting & 255, 255);
}

uint32_t kwr_io_count(kwr_io *io, uint32_t count, size_t least_bytes) {
    KWR_IO(io, count);
    if (!kwr_io_restoring(io)) return count;
    return kwr_io_ok(io) && kwr_io_check(io, count <= (io->size - io->at) / least_bytes) ? count
                                                                                         : 0;
}

void kwr_io_text(kwr_io *io, char **text) {
    /* With its terminator, so that zero can stand for NULL. */
    uint32_t size = kwr_io_count(io, *text ? (uint32_t)kwr_text_length(*text) + 1 : 0, 1);
    if (size == 0) return;
    if (!kwr_io_restoring(io)) {
        kwr_io_bytes(io, *text, size);
        return;
    }

    char *read = *text = kwr_alloc(io->engine, size, 1);
    if (!kwr_io_allocated(io, read) || !read) return;
    kwr_io_bytes(io, read, size);
    if (!kwr_io_check(io, read[size - 1] == '\0')) *read = '\0';
}

void kwr_io_array(kwr_io *io, void *items_address, uint32_t *count, uint32_t *capacity,
                  size_t item_size, size_t least_bytes) {
    uint32_t length = kwr_io_count(io, *count, least_bytes);
    if (!kwr_io_restoring(io) || length == 0) return;
    void *items = kwr_alloc(io->engine, length, item_size);
    if (!kwr_io_allocated(io, items)) return;
    memcpy(items_address, &items, sizeof items);
    *count = *capacity = length;
}

static void transfer_field(kwr_io *io, uint8_t *desc, kwr_saved_field field) {
    if (!field.version || !kwr_io_has(io, field.version)) return;
    if (field.is_bool) kwr_io_bool(io, (bool *)desc + field.offset);
    else if (KWR_BIG_ENDIAN)
        kwr_io_any_integers(io, desc + field.offset, (size_t)field.size / field.width, field.width);
    else kwr_io_bytes(io, desc + field.offset, field.size);
}

#if KWR_BIG_ENDIAN || defined __OPTIMIZE_SIZE__
enum { CAN_GATHER = false };
#else
enum { CAN_GATHER = true };
#endif

/* Saves or compares the leading fields of up to 16 bytes in one go, and gives the next field.
 * Copies of a known size are a load and a store, where others are a call. */
static const kwr_saved_field *gather(kwr_io *io, const uint8_t *desc,
                                     const kwr_saved_field *field) {
    uint8_t bytes[256], *to = bytes;
    for (; to <= bytes + sizeof bytes - 16; field++) {
        const uint8_t *from = desc + field->offset;
        unsigned size = field->size;
        if (size && !field->version) continue;
        if (size == 4) KWR_COPY(to, from, 4);
        else if (size == 1) *to = *from;
        else if (size == 8) KWR_COPY(to, from, 8);
        else if (size == 16) KWR_COPY(to, from, 16);
        else break;
        to += size;
    }
    kwr_io_bytes(io, bytes, (size_t)(to - bytes));
    return field;
}

void kwr_io_fields(kwr_io *io, void *desc, const kwr_saved_field *fields) {
    for (;; fields++) {
        if (CAN_GATHER && !kwr_io_restoring(io)) fields = gather(io, desc, fields);
        if (!fields->size) return;
        transfer_field(io, desc, *fields);
    }
}

void kwr_io_some_fields(kwr_io *io, void *desc, const kwr_saved_field *fields, uint64_t rows) {
    for (; rows && fields->size; rows >>= 1, fields++)
        if (rows & 1) transfer_field(io, desc, *fields);
    kwr_io_check(io, rows == 0);
}

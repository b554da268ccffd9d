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

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
void kwr_io_integers(kwr_io *io, void *integers, size_t count, size_t width) {
    for (uint8_t *integer = integers; count--; integer += width)
        for (size_t byte = width; byte--;) kwr_io_bytes(io, integer + byte, 1);
}
#else
void kwr_io_integers(kwr_io *io, void *integers, size_t count, size_t width) {
    kwr_io_bytes(io, integers, count * width);
}
#endif

uint8_t kwr_io_small(kwr_io *io, unsigned value, unsigned last) {
    uint8_t byte = (uint8_t)value;
    KWR_IO(io, byte);
    return kwr_io_check(io, byte <= last) || !kwr_io_restoring(io) ? byte : 0;
}

void kwr_io_bool(kwr_io *io, bool *field) { *field = kwr_io_small(io, *field, 1); }

void kwr_io_vec(kwr_io *io, kwr_vec *field) { kwr_io_integers(io, field, 2, sizeof field->x); }

void kwr_io_point(kwr_io *io, kwr_point *field) {
    kwr_io_integers(io, field, 2, sizeof field->x);
    kwr_io_check(io, kwr_point_valid(*field));
}

void kwr_io_rect(kwr_io *io, kwr_rect *field) { kwr_io_integers(io, field, 4, sizeof field->x); }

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
    if (kwr_io_restoring(io)) {
        *text = kwr_alloc(io->engine, size, 1);
        if (!kwr_io_allocated(io, *text)) return;
    }
    kwr_io_bytes(io, *text, size);
    if (kwr_io_restoring(io) && !kwr_io_check(io, (*text)[size - 1] == '\0')) **text = '\0';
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

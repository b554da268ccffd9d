#include "formats/sound/ogg_pages.h"

#include "formats/little_endian.h"

enum { FLAGS_AT = 5, COUNT_AT = 6, CHECKSUM_AT = 22, SEGMENTS_AT = 26, HEADER_SIZE = 27 };
enum { LAST_PAGE_FLAG = 4 };

static size_t page_size(const uint8_t *page, size_t left) {
    if (left < HEADER_SIZE || left - HEADER_SIZE < page[SEGMENTS_AT]) return SIZE_MAX;
    size_t size = HEADER_SIZE + (size_t)page[SEGMENTS_AT];
    for (int i = 0; i < page[SEGMENTS_AT]; i++) size += page[HEADER_SIZE + i];
    return size;
}

/* Zero in the headers, and -1 where no packet ends. */
static bool counts_frames(const uint8_t *page) {
    return (int64_t)kwr_read_u64(page + COUNT_AT) > 0;
}

static void make_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04c11db7U : 0);
    }
}

static uint32_t checksum_of(const uint32_t table[256], const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum << 8 ^ table[sum >> 24 ^ (i - CHECKSUM_AT < 4 ? 0 : page[i])];
    return sum;
}

kwr_status kwr_ogg_check_pages(kwr_engine *engine, uint8_t *file, size_t size, kwr_ogg_pages *out) {
    uint32_t table[256];
    make_checksum_table(table);
    *out = (kwr_ogg_pages){.bytes = file};
    for (bool last = false; !last && out->size < size;) {
        const uint8_t *page = file + out->size;
        size_t length = page_size(page, size - out->size);
        if (length > size - out->size)
            return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg is cut off");
        if (checksum_of(table, page, length) != kwr_read_u32(page + CHECKSUM_AT))
            return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg is damaged after byte %zu", out->size);
        last = page[FLAGS_AT] & LAST_PAGE_FLAG;
        out->size += length;
        if (!out->first_sound_end && counts_frames(page)) out->first_sound_end = out->size;
    }
    return KWR_OK;
}

static void write_little_endian(uint8_t *bytes, uint64_t value, int width) {
    for (int i = 0; i < width; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

void kwr_ogg_lower_counts(kwr_ogg_pages pages, int32_t frames) {
    uint32_t table[256];
    make_checksum_table(table);
    for (size_t at = 0, length = 0; at < pages.size; at += length) {
        uint8_t *page = pages.bytes + at;
        length = page_size(page, pages.size - at);
        if (!counts_frames(page)) continue;
        write_little_endian(page + COUNT_AT, kwr_read_u64(page + COUNT_AT) - (uint64_t)frames, 8);
        write_little_endian(page + CHECKSUM_AT, checksum_of(table, page, length), 4);
    }
}

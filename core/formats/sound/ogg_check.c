/* What libvorbis leaves to its caller. It skips a damaged page without a word, follows a chain by
 * recursion, and takes as much memory as a header asks for. */
#include "formats/sound/ogg_check.h"

#include "formats/little_endian.h"

#include <ogg/ogg.h>

enum { CHECKSUM_AT = 22, SEGMENTS_AT = 26, HEADER_SIZE = 27 };
#define MOST_STREAMS 256
/* Over all codebooks of one stream, and of all streams. Encoders write up to about 100,000. */
#define MOST_BOOK_VALUES (1 << 20)
#define MOST_BOOK_VALUES_IN_ALL (1 << 25)

static bool find_page(uint8_t *bytes, size_t left, ogg_page *out) {
    if (left < HEADER_SIZE || left - HEADER_SIZE < bytes[SEGMENTS_AT]) return false;
    *out = (ogg_page){bytes, HEADER_SIZE + bytes[SEGMENTS_AT], NULL, 0};
    out->body = bytes + out->header_len;
    for (int i = 0; i < bytes[SEGMENTS_AT]; i++) out->body_len += bytes[HEADER_SIZE + i];
    return (size_t)(out->header_len + out->body_len) <= left;
}

static bool is_intact(ogg_page *page) {
    uint32_t stated = kwr_read_u32(page->header + CHECKSUM_AT);
    ogg_page_checksum_set(page);
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    /* Whoever crafts a file gets its checksums right, so a fuzzer must get past them too. */
    stated = kwr_read_u32(page->header + CHECKSUM_AT);
#endif
    return !memcmp(page->header, "OggS", 4) && stated == kwr_read_u32(page->header + CHECKSUM_AT);
}

/* Each codebook starts with the bytes "BCV", at any bit, and then has the length of its vectors and
 * their count. Only decoding would tell a true start from a chance one, so all are counted; but
 * libvorbis itself refuses a book of 2^24 values, which rules out nearly all of the chance ones. */
static uint64_t count_book_values(const ogg_packet *setup) {
    uint64_t values = 0;
    for (long at = 0; at + 9 <= setup->bytes; at++)
        for (int bit = 0; bit < 8; bit++) {
            if ((kwr_read_u32(setup->packet + at) >> bit & 0xffffff) != 0x564342) continue;
            uint64_t sizes = kwr_read_u64(setup->packet + at + 1) >> (16 + bit);
            uint64_t book = (sizes & 0xffff ? sizes & 0xffff : 1) * (sizes >> 16 & 0xffffff);
            values += book < 1 << 24 ? book : 0;
        }
    return values;
}

typedef struct stream_check {
    ogg_stream_state packets; /* Of the latest Vorbis stream, while some of its headers are due. */
    int headers_due, stream_count, open_streams;
    uint64_t values_in_all;
} stream_check;

static kwr_status check_page(kwr_engine *engine, stream_check *check, ogg_page *page) {
    check->open_streams += !!ogg_page_bos(page) - !!ogg_page_eos(page);
    if (ogg_page_bos(page) && ++check->stream_count > MOST_STREAMS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the Ogg is past the limit of %d streams",
                        MOST_STREAMS);
    if (ogg_page_bos(page) && page->body_len > 7 && !memcmp(page->body, "\1vorbis", 7)) {
        if (check->headers_due)
            return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg has several sounds at once");
        ogg_stream_reset_serialno(&check->packets, ogg_page_serialno(page));
        check->headers_due = 3;
    }
    if (!check->headers_due || ogg_stream_pagein(&check->packets, page) != 0) return KWR_OK;

    ogg_packet packet;
    for (int got; check->headers_due && (got = ogg_stream_packetout(&check->packets, &packet));) {
        if (got < 0) return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg's headers are damaged");
        if (--check->headers_due) continue;
        uint64_t values = count_book_values(&packet);
        check->values_in_all += values;
        if (values > MOST_BOOK_VALUES || check->values_in_all > MOST_BOOK_VALUES_IN_ALL)
            return kwr_fail(engine, KWR_ERR_LIMIT,
                            "the Ogg's codebooks are past the limit of %d values",
                            values > MOST_BOOK_VALUES ? MOST_BOOK_VALUES : MOST_BOOK_VALUES_IN_ALL);
    }
    return KWR_OK;
}

static kwr_status check_pages(kwr_engine *engine, stream_check *check, uint8_t *file,
                              size_t *size) {
    for (size_t at = 0; at < *size;) {
        if (at && check->open_streams <= 0 &&
            (*size - at < 4 || memcmp(file + at, "OggS", 4) != 0)) {
            *size = at;
            break;
        }
        ogg_page page;
        if (!find_page(file + at, *size - at, &page))
            return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg is cut off");
        if (!is_intact(&page))
            return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg is damaged after byte %zu", at);
        KWR_TRY(check_page(engine, check, &page));
        at += (size_t)(page.header_len + page.body_len);
    }
    return KWR_OK;
}

kwr_status kwr_ogg_check(kwr_engine *engine, uint8_t *file, size_t *size) {
    stream_check check = {0};
    if (ogg_stream_init(&check.packets, 0) != 0)
        return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    kwr_status status = check_pages(engine, &check, file, size);
    ogg_stream_clear(&check.packets);
    return status;
}

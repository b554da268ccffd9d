/* What libvorbis leaves to its caller. It skips a damaged page without a word, and takes as much
 * memory as a header asks for. It follows a chain by recursion, leaks if a later part is bad, and
 * takes two parts for one if they have the same serial number. */
#include "formats/sound/ogg_check.h"

#include "formats/little_endian.h"

#include <vorbis/codec.h>

enum { VERSION_AT = 4, SERIAL_AT = 14, CHECKSUM_AT = 22, SEGMENTS_AT = 26, HEADER_SIZE = 27 };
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
    return !memcmp(page->header, "OggS", 4) && !page->header[VERSION_AT] &&
           stated == kwr_read_u32(page->header + CHECKSUM_AT);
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

/* A part of a chain is some streams that start together, one of which is Vorbis. */
typedef struct stream_check {
    ogg_stream_state packets; /* Of the latest Vorbis stream, while some of its headers are due. */
    vorbis_info info;
    vorbis_comment comments;
    int serials[MOST_STREAMS]; /* As the file has them. */
    int stream_count, first_of_part, open_streams, headers_due;
    bool starting, has_sound; /* Of the part at hand. */
    uint64_t values_in_all;
} stream_check;

static kwr_status end_part(kwr_engine *engine, const stream_check *check) {
    if (check->has_sound && !check->headers_due) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_FORMAT, "%s holds no readable Vorbis sound",
                    check->first_of_part ? "a later part of the Ogg" : "the Ogg");
}

static kwr_status start_stream(kwr_engine *engine, stream_check *check, const ogg_page *page) {
    if (check->stream_count == MOST_STREAMS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the Ogg is past the limit of %d streams",
                        MOST_STREAMS);
    if (!check->starting && check->stream_count) {
        KWR_TRY(end_part(engine, check));
        check->first_of_part = check->stream_count;
        check->has_sound = false;
    }
    check->serials[check->stream_count++] = ogg_page_serialno(page);
    if (page->body_len < 7 || memcmp(page->body, "\1vorbis", 7) != 0) return KWR_OK;
    if (check->has_sound)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg has several sounds at once");

    check->has_sound = true;
    check->headers_due = 3;
    ogg_stream_reset_serialno(&check->packets, check->stream_count);
    vorbis_comment_clear(&check->comments);
    vorbis_info_clear(&check->info);
    vorbis_info_init(&check->info);
    return KWR_OK;
}

/* Numbers the streams from 1. False if the page is of none that has started. */
static bool renumber(const stream_check *check, ogg_page *page) {
    int number = check->stream_count;
    while (number > check->first_of_part && check->serials[number - 1] != ogg_page_serialno(page))
        number--;
    for (int i = 0; i < 4; i++) page->header[SERIAL_AT + i] = (uint8_t)(number >> 8 * i);
    ogg_page_checksum_set(page);
    return number > check->first_of_part;
}

static kwr_status check_header(kwr_engine *engine, stream_check *check, ogg_packet *packet) {
    uint64_t values = packet->bytes && packet->packet[0] == 5 ? count_book_values(packet) : 0;
    check->values_in_all += values;
    if (values > MOST_BOOK_VALUES || check->values_in_all > MOST_BOOK_VALUES_IN_ALL)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "the Ogg's codebooks are past the limit of %d values",
                        values > MOST_BOOK_VALUES ? MOST_BOOK_VALUES : MOST_BOOK_VALUES_IN_ALL);
    if (vorbis_synthesis_headerin(&check->info, &check->comments, packet) != 0)
        return end_part(engine, check);
    check->headers_due--;
    return KWR_OK;
}

static kwr_status check_page(kwr_engine *engine, stream_check *check, ogg_page *page) {
    check->open_streams += !!ogg_page_bos(page) - !!ogg_page_eos(page);
    if (ogg_page_bos(page)) KWR_TRY(start_stream(engine, check, page));
    check->starting = ogg_page_bos(page);
    if (!renumber(check, page))
        return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg has a page of a stream with no start");
    if (!check->headers_due || ogg_stream_pagein(&check->packets, page) != 0) return KWR_OK;

    ogg_packet packet;
    for (int got; check->headers_due && (got = ogg_stream_packetout(&check->packets, &packet));) {
        if (got < 0) return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg's headers are damaged");
        KWR_TRY(check_header(engine, check, &packet));
    }
    /* The first header has a page to itself. */
    return check->starting && check->headers_due != 2
               ? kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg's headers are damaged")
               : KWR_OK;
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
    return end_part(engine, check);
}

kwr_status kwr_ogg_check(kwr_engine *engine, uint8_t *file, size_t *size) {
    stream_check check = {0};
    if (ogg_stream_init(&check.packets, 0) != 0)
        return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    kwr_status status = check_pages(engine, &check, file, size);
    vorbis_comment_clear(&check.comments);
    vorbis_info_clear(&check.info);
    ogg_stream_clear(&check.packets);
    return status;
}

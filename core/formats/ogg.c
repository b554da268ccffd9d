/* Ogg Vorbis, by stb_vorbis. A short sound is decoded when it loads, and a long one as it plays. */
#include "formats/little_endian.h"
#include "formats/sound.h"

#include <stdlib.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#define MAX_DECODED_SAMPLES (1 << 18)
/* Run-ahead goes back a few steps on every frame. Keeping those saves a seek each time. */
enum { KEPT_FRAMES = 6144, WINDOW_FRAMES = 2 * KEPT_FRAMES };
enum { PAGE_HEADER_SIZE = 27, CHECKSUM_AT = 22, LAST_PAGE_FLAG = 4 };

static size_t page_size(const uint8_t *page, size_t left) {
    if (left < PAGE_HEADER_SIZE || left - PAGE_HEADER_SIZE < page[26]) return SIZE_MAX;
    size_t size = PAGE_HEADER_SIZE + (size_t)page[26];
    for (int i = 0; i < page[26]; i++) size += page[PAGE_HEADER_SIZE + i];
    return size;
}

static void make_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04c11db7U : 0);
    }
}

static bool page_is_whole(const uint32_t table[256], const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum << 8 ^ table[sum >> 24 ^ (i - CHECKSUM_AT < 4 ? 0 : page[i])];
    return sum == kwr_read_u32(page + CHECKSUM_AT);
}

/* stb_vorbis trusts what it plays, so damage must be found here. Leaves `size` at the end of the
 * first stream. */
static kwr_status check_pages(kwr_engine *engine, const uint8_t *file, size_t *size) {
    uint32_t table[256];
    make_checksum_table(table);
    size_t at = 0;
    for (bool last = false; !last && at < *size;) {
        const uint8_t *page = file + at;
        size_t length = page_size(page, *size - at);
        if (length > *size - at) return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg is cut off");
        if (!page_is_whole(table, page, length))
            return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg is damaged after byte %zu", at);
        last = page[5] & LAST_PAGE_FLAG;
        at += length;
    }
    *size = at;
    return KWR_OK;
}

typedef struct ogg_stream {
    kwr_stream stream;
    stb_vorbis *decoder; /* It stands at the window's end. */
    char *file;
    uint32_t channels, first, count;
    int16_t window[2 * WINDOW_FRAMES];
} ogg_stream;

/* What cannot be decoded is silent. */
static void decode_frames(stb_vorbis *decoder, uint32_t channels, int16_t *to, uint32_t count) {
    uint32_t got = (uint32_t)stb_vorbis_get_samples_short_interleaved(decoder, (int)channels, to,
                                                                      (int)(count * channels));
    memset(to + got * channels, 0, (count - got) * channels * sizeof *to);
}

static const int16_t *view_stream(kwr_stream *stream, uint32_t first, uint32_t count) {
    ogg_stream *ogg = (ogg_stream *)stream;
    if (first < ogg->first || first > ogg->first + ogg->count + KWR_VIEW_FRAMES) {
        stb_vorbis_seek(ogg->decoder, first);
        ogg->first = first;
        ogg->count = 0;
    }
    if (first + count > ogg->first + WINDOW_FRAMES) {
        uint32_t dropped = ogg->count - KEPT_FRAMES;
        memmove(ogg->window, ogg->window + dropped * ogg->channels,
                KEPT_FRAMES * ogg->channels * sizeof *ogg->window);
        ogg->first += dropped;
        ogg->count = KEPT_FRAMES;
    }
    uint32_t needed = first + count - ogg->first;
    if (needed > ogg->count) {
        decode_frames(ogg->decoder, ogg->channels, ogg->window + ogg->count * ogg->channels,
                      needed - ogg->count);
        ogg->count = needed;
    }
    return ogg->window + (first - ogg->first) * ogg->channels;
}

static void release_stream(kwr_engine *engine, kwr_stream *stream) {
    ogg_stream *ogg = (ogg_stream *)stream;
    stb_vorbis_close(ogg->decoder);
    kwr_free(engine, ogg->file);
    kwr_free(engine, ogg);
}

/* The count of frames in a comment such as "LOOPSTART=44100", or zero. */
static uint32_t tagged_frames(stb_vorbis_comment comments, const char *tag) {
    size_t length = strlen(tag);
    for (int i = 0; i < comments.comment_list_length; i++) {
        const char *text = comments.comment_list[i];
        if (strlen(text) > length && kwr_same_but_for_case(text, tag, length))
            return (uint32_t)kwr_clamp64(strtoll(text + length, NULL, 10), 0, INT32_MAX);
    }
    return 0;
}

static kwr_status describe(kwr_engine *engine, stb_vorbis *decoder, kwr_recording *out) {
    stb_vorbis_info info = stb_vorbis_get_info(decoder);
    stb_vorbis_comment comments = stb_vorbis_get_comment(decoder);
    uint32_t length = tagged_frames(comments, "LOOPLENGTH=");
    out->desc.loop_start = tagged_frames(comments, "LOOPSTART=");
    out->desc.loop_end =
        length ? out->desc.loop_start + length : tagged_frames(comments, "LOOPEND=");
    return kwr_recording_describe(engine, out, info.sample_rate, (uint32_t)info.channels,
                                  stb_vorbis_stream_length_in_samples(decoder));
}

static kwr_status decode_if_short(kwr_engine *engine, kwr_recording *recording) {
    ogg_stream *ogg = (ogg_stream *)recording->stream;
    size_t count = (size_t)recording->desc.frame_count * ogg->channels;
    if (count > MAX_DECODED_SAMPLES) return KWR_OK;
    recording->samples = kwr_resize(engine, NULL, count, sizeof *recording->samples);
    if (!recording->samples) return KWR_ERR_MEMORY;
    decode_frames(ogg->decoder, ogg->channels, recording->samples, recording->desc.frame_count);
    release_stream(engine, recording->stream);
    recording->stream = NULL;
    return KWR_OK;
}

kwr_status kwr_ogg_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    KWR_TRY(check_pages(engine, (const uint8_t *)file.data, &file.size));
    ogg_stream *ogg = kwr_alloc(engine, 1, sizeof *ogg);
    if (!ogg) return KWR_ERR_MEMORY;
    ogg->stream = (kwr_stream){view_stream, release_stream};
    ogg->file = kwr_share(file.data);
    out->stream = &ogg->stream;
    int error = 0;
    ogg->decoder = stb_vorbis_open_memory((const uint8_t *)file.data, (int)file.size, &error, NULL);
    if (error == VORBIS_outofmem) return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    if (!ogg->decoder)
        return kwr_fail(engine, KWR_ERR_FORMAT,
                        "the Ogg holds no readable Vorbis sound; Opus and FLAC are not supported");
    KWR_TRY(describe(engine, ogg->decoder, out));
    ogg->channels = out->desc.channels;
    return decode_if_short(engine, out);
}

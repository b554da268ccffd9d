/* Ogg Vorbis, by stb_vorbis. A short sound is decoded when it loads, and a long one as it plays. */
#include "formats/sound/ogg_pages.h"
#include "formats/sound/sound.h"

#include <stdlib.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#define MAX_DECODED_SAMPLES (1 << 18)
#define MAX_CURSORS 8
/* Run-ahead goes back a few steps on every frame. Keeping those saves a seek each time. */
enum { KEPT_FRAMES = 6144, WINDOW_FRAMES = 2 * KEPT_FRAMES };

/* A decoder, and the frames that it gave last. Each voice that plays the sound keeps to one. */
typedef struct cursor {
    stb_vorbis *decoder; /* It stands at the window's end. */
    uint32_t first, count;
    int16_t window[2 * WINDOW_FRAMES];
} cursor;

typedef struct ogg_stream {
    kwr_stream stream;
    kwr_ogg_pages pages;
    uint32_t channels, cursor_count;
    cursor *cursors[MAX_CURSORS]; /* The one unused for longest is last. */
} ogg_stream;

/* What cannot be decoded is silent. */
static void decode_frames(stb_vorbis *decoder, uint32_t channels, int16_t *to, uint32_t count) {
    uint32_t got = (uint32_t)stb_vorbis_get_samples_short_interleaved(decoder, (int)channels, to,
                                                                      (int)(count * channels));
    memset(to + got * channels, 0, (count - got) * channels * sizeof *to);
}

static bool reaches(const cursor *at, uint32_t frame) {
    return frame >= at->first && frame <= at->first + at->count + KWR_VIEW_FRAMES;
}

static cursor *cursor_for(ogg_stream *ogg, uint32_t frame) {
    uint32_t index = 0;
    while (index + 1 < ogg->cursor_count && !reaches(ogg->cursors[index], frame)) index++;
    cursor *at = ogg->cursors[index];
    memmove(ogg->cursors + 1, ogg->cursors, index * sizeof *ogg->cursors);
    ogg->cursors[0] = at;
    if (reaches(at, frame)) return at;
    stb_vorbis_seek(at->decoder, frame);
    at->first = frame;
    at->count = 0;
    return at;
}

static const int16_t *view_stream(kwr_stream *stream, uint32_t first, uint32_t count) {
    uint32_t channels = ((ogg_stream *)stream)->channels;
    cursor *at = cursor_for((ogg_stream *)stream, first);
    if (first + count > at->first + WINDOW_FRAMES) {
        uint32_t dropped = at->count - KEPT_FRAMES;
        memmove(at->window, at->window + dropped * channels,
                KEPT_FRAMES * channels * sizeof *at->window);
        at->first += dropped;
        at->count = KEPT_FRAMES;
    }
    uint32_t needed = first + count - at->first;
    if (needed > at->count) {
        decode_frames(at->decoder, channels, at->window + at->count * channels, needed - at->count);
        at->count = needed;
    }
    return at->window + (first - at->first) * channels;
}

static kwr_status add_cursor(kwr_engine *engine, ogg_stream *ogg) {
    cursor *added = kwr_alloc(engine, 1, sizeof *added);
    if (!added) return KWR_ERR_MEMORY;
    int error = 0;
    added->decoder = stb_vorbis_open_memory(ogg->pages.bytes, (int)ogg->pages.size, &error, NULL);
    if (added->decoder) {
        ogg->cursors[ogg->cursor_count++] = added;
        return KWR_OK;
    }
    kwr_free(engine, added);
    if (error == VORBIS_outofmem) return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    return kwr_fail(engine, KWR_ERR_FORMAT,
                    "the Ogg holds no readable Vorbis sound; Opus and FLAC are not supported");
}

static void drop_cursors(kwr_engine *engine, ogg_stream *ogg) {
    while (ogg->cursor_count) {
        cursor *dropped = ogg->cursors[--ogg->cursor_count];
        stb_vorbis_close(dropped->decoder);
        kwr_free(engine, dropped);
    }
}

static void reserve_cursors(kwr_engine *engine, kwr_stream *stream, uint32_t places) {
    ogg_stream *ogg = (ogg_stream *)stream;
    if (ogg->cursor_count < places && ogg->cursor_count < MAX_CURSORS) add_cursor(engine, ogg);
}

static void release_stream(kwr_engine *engine, kwr_stream *stream) {
    ogg_stream *ogg = (ogg_stream *)stream;
    drop_cursors(engine, ogg);
    kwr_free(engine, ogg->pages.bytes);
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
    decode_frames(ogg->cursors[0]->decoder, ogg->channels, recording->samples,
                  recording->desc.frame_count);
    release_stream(engine, recording->stream);
    recording->stream = NULL;
    return KWR_OK;
}

/* In a sound cut from a longer one, the pages do not count frames from zero. Seeking goes by their
 * count and playing does not, so a restored game would hear another place. */
static int32_t find_miscount(stb_vorbis *decoder, kwr_ogg_pages pages) {
    uint32_t decoded = 0;
    if (pages.first_sound_end == pages.size) return 0;
    while (stb_vorbis_get_file_offset(decoder) < pages.first_sound_end) {
        int count = stb_vorbis_get_frame_float(decoder, NULL, NULL);
        if (count == 0) return 0;
        decoded += (uint32_t)count;
    }
    return (int32_t)((uint32_t)stb_vorbis_get_sample_offset(decoder) - decoded);
}

kwr_status kwr_ogg_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    kwr_ogg_pages pages;
    KWR_TRY(kwr_ogg_check_pages(engine, (uint8_t *)file.data, file.size, &pages));
    ogg_stream *ogg = kwr_alloc(engine, 1, sizeof *ogg);
    if (!ogg) return KWR_ERR_MEMORY;
    *ogg = (ogg_stream){{view_stream, reserve_cursors, release_stream}, .pages = pages};
    kwr_share(file.data);
    out->stream = &ogg->stream;
    KWR_TRY(add_cursor(engine, ogg));
    int32_t miscount = find_miscount(ogg->cursors[0]->decoder, pages);
    if (miscount) kwr_ogg_lower_counts(pages, miscount);
    drop_cursors(engine, ogg);
    KWR_TRY(add_cursor(engine, ogg));
    KWR_TRY(describe(engine, ogg->cursors[0]->decoder, out));
    ogg->channels = out->desc.channels;
    return decode_if_short(engine, out);
}

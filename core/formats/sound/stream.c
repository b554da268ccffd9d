#include "formats/sound/stream.h"

#define MAX_DECODED_SAMPLES (1 << 18)
#define MAX_CURSORS 8
/* Run-ahead goes back a few steps on every frame. Keeping those saves a seek each time. */
enum { KEPT_FRAMES = 6144, WINDOW_FRAMES = 2 * KEPT_FRAMES };

/* A decoder, and the frames that it gave last. Each voice that plays the sound keeps to one. */
typedef struct cursor {
    void *decoder; /* It stands at the window's end. */
    uint32_t first, count;
    int16_t window[2 * WINDOW_FRAMES];
} cursor;

typedef struct coded_stream {
    kwr_stream stream;
    const kwr_codec *codec;
    void *source;
    uint32_t channels, cursor_count;
    cursor *cursors[MAX_CURSORS]; /* The one unused for longest is last. */
} coded_stream;

/* What cannot be decoded is silent. */
static void decode_frames(const coded_stream *coded, void *decoder, int16_t *to, uint32_t count) {
    for (uint32_t got = 1; count && got; count -= got, to += got * coded->channels)
        got = coded->codec->read(decoder, to, count);
    memset(to, 0, count * coded->channels * sizeof *to);
}

static bool reaches(const cursor *at, uint32_t frame) {
    return frame >= at->first && frame <= at->first + at->count + KWR_VIEW_FRAMES;
}

static cursor *cursor_for(coded_stream *coded, uint32_t frame) {
    uint32_t index = 0;
    while (index + 1 < coded->cursor_count && !reaches(coded->cursors[index], frame)) index++;
    cursor *at = coded->cursors[index];
    memmove(coded->cursors + 1, coded->cursors, index * sizeof *coded->cursors);
    coded->cursors[0] = at;
    if (reaches(at, frame)) return at;
    coded->codec->seek(at->decoder, frame);
    at->first = frame;
    at->count = 0;
    return at;
}

static const int16_t *view_stream(kwr_stream *stream, uint32_t first, uint32_t count) {
    uint32_t channels = ((coded_stream *)stream)->channels;
    cursor *at = cursor_for((coded_stream *)stream, first);
    if (first + count > at->first + WINDOW_FRAMES) {
        uint32_t dropped = at->count - KEPT_FRAMES;
        memmove(at->window, at->window + dropped * channels,
                KEPT_FRAMES * channels * sizeof *at->window);
        at->first += dropped;
        at->count = KEPT_FRAMES;
    }
    uint32_t needed = first + count - at->first;
    if (needed > at->count) {
        decode_frames((coded_stream *)stream, at->decoder, at->window + at->count * channels,
                      needed - at->count);
        at->count = needed;
    }
    return at->window + (first - at->first) * channels;
}

static kwr_status add_cursor(kwr_engine *engine, coded_stream *coded) {
    cursor *added = kwr_alloc(engine, 1, sizeof *added);
    if (!added) return KWR_ERR_MEMORY;
    kwr_status status = coded->codec->open(engine, coded->source, &added->decoder);
    if (status == KWR_OK) coded->cursors[coded->cursor_count++] = added;
    else kwr_free(engine, added);
    return status;
}

static void reserve_cursors(kwr_engine *engine, kwr_stream *stream, uint32_t places) {
    coded_stream *coded = (coded_stream *)stream;
    if (coded->cursor_count < places && coded->cursor_count < MAX_CURSORS)
        add_cursor(engine, coded);
}

static void release_stream(kwr_engine *engine, kwr_stream *stream) {
    coded_stream *coded = (coded_stream *)stream;
    for (uint32_t i = 0; i < coded->cursor_count; i++) {
        coded->codec->close(engine, coded->cursors[i]->decoder);
        kwr_free(engine, coded->cursors[i]);
    }
    coded->codec->release(engine, coded->source);
    kwr_free(engine, coded);
}

kwr_status kwr_recording_stream(kwr_engine *engine, kwr_recording *recording,
                                const kwr_codec *codec, void *source) {
    coded_stream *coded = kwr_alloc(engine, 1, sizeof *coded);
    if (!coded) {
        codec->release(engine, source);
        return KWR_ERR_MEMORY;
    }
    *coded = (coded_stream){{view_stream, reserve_cursors, release_stream},
                            codec,
                            source,
                            .channels = recording->desc.channels};
    recording->stream = &coded->stream;
    KWR_TRY(add_cursor(engine, coded));
    size_t count = (size_t)recording->desc.frame_count * coded->channels;
    if (count > MAX_DECODED_SAMPLES) return KWR_OK;

    recording->samples = kwr_resize(engine, NULL, count, sizeof *recording->samples);
    if (!recording->samples) return KWR_ERR_MEMORY;
    decode_frames(coded, coded->cursors[0]->decoder, recording->samples,
                  recording->desc.frame_count);
    release_stream(engine, recording->stream);
    recording->stream = NULL;
    return KWR_OK;
}

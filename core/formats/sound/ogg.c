/* Ogg Vorbis, by libvorbis. */
#include "formats/sound/ogg_check.h"
#include "formats/sound/stream.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct ogg_source {
    char *bytes;
    size_t size;
    int channels;
} ogg_source;

typedef struct ogg_decoder {
    OggVorbis_File file;
    const ogg_source *source;
    size_t at;
    bool lost; /* A seek failed. */
} ogg_decoder;

static size_t read_bytes(void *to, size_t size, size_t count, void *user) {
    ogg_decoder *from = user;
    size_t left = (from->source->size - from->at) / size;
    if (count > left) count = left;
    memcpy(to, from->source->bytes + from->at, count * size);
    from->at += count * size;
    return count;
}

static int seek_bytes(void *user, ogg_int64_t offset, int origin) {
    ogg_decoder *from = user;
    if (origin != SEEK_SET) offset += (int64_t)(origin == SEEK_CUR ? from->at : from->source->size);
    if (offset < 0 || offset > (int64_t)from->source->size) return -1;
    from->at = (size_t)offset;
    return 0;
}

static long tell_bytes(void *user) { return (long)((const ogg_decoder *)user)->at; }

/* The pages of a sound that was cut from a longer one do not count from zero, and ov_pcm_seek then
 * loses its place near their ends. So there, it plays from the page's start up to the frame. */
static void seek_frame(void *user, uint32_t frame) {
    ogg_decoder *decoder = user;
    OggVorbis_File *file = &decoder->file;
    bool counts_from_zero = file->pcmlengths[0] == 0;
    decoder->lost = (counts_from_zero ? ov_pcm_seek : ov_pcm_seek_page)(file, frame) != 0;
    if (decoder->lost) return;
    long got = 1;
    for (int64_t at = ov_pcm_tell(file); at < frame && got > 0; at += got)
        got = ov_read_float(file, &(float **){NULL}, (int)kwr_min64(frame - at, 4096), NULL);
}

static kwr_status open_decoder(kwr_engine *engine, const void *source, void **out) {
    ogg_decoder *decoder = kwr_alloc(engine, 1, sizeof *decoder);
    if (!decoder) return KWR_ERR_MEMORY;
    decoder->source = source;
    const ov_callbacks calls = {read_bytes, seek_bytes, NULL, tell_bytes};
    if (ov_open_callbacks(decoder, &decoder->file, NULL, 0, calls) == 0) {
        /* Opening passes over a first part that is only one page long. */
        if (ov_streams(&decoder->file) > 1) seek_frame(decoder, 0);
        *out = decoder;
        return KWR_OK;
    }
    kwr_free(engine, decoder);
    return kwr_fail(engine, KWR_ERR_FORMAT, "the Ogg holds no readable Vorbis sound");
}

static int16_t whole_sample(float sample) {
    float shifted = sample * 32768 + 32768.5F;
    return (int16_t)(shifted >= 65535 ? INT16_MAX
                     : shifted > 0    ? (int32_t)shifted - 32768
                                      : INT16_MIN);
}

static uint32_t read_frames(void *user, int16_t *to, uint32_t count) {
    ogg_decoder *decoder = user;
    float **planes = NULL;
    int link = 0, channels = decoder->source->channels;
    long got = decoder->lost ? 0 : OV_HOLE;
    while (got == OV_HOLE) got = ov_read_float(&decoder->file, &planes, (int)count, &link);
    if (got <= 0) return 0;
    /* The parts of a chain may differ in this. A mono one goes to both sides. */
    int last = ov_info(&decoder->file, link)->channels - 1;
    for (int channel = 0; channel < channels; channel++) {
        const float *from = planes[kwr_min(channel, last)];
        for (long i = 0; i < got; i++) to[i * channels + channel] = whole_sample(from[i]);
    }
    return (uint32_t)got;
}

static void close_decoder(kwr_engine *engine, void *decoder) {
    ov_clear(&((ogg_decoder *)decoder)->file);
    kwr_free(engine, decoder);
}

static void release_source(kwr_engine *engine, void *source) {
    kwr_free(engine, ((ogg_source *)source)->bytes);
    kwr_free(engine, source);
}

/* A chain is several sounds one after another. A sound has one rate, so it ends where that does. */
static kwr_status describe(kwr_engine *engine, OggVorbis_File *file, kwr_recording *out) {
    long rate = ov_info(file, 0)->rate;
    int link = 0, channels = 0;
    int64_t frames = 0;
    for (; link < ov_streams(file) && ov_info(file, link)->rate == rate; link++) {
        channels = kwr_max(channels, ov_info(file, link)->channels);
        frames += kwr_clamp64(ov_pcm_total(file, link), 0, INT32_MAX);
    }
    KWR_TRY(
        kwr_recording_describe(engine, out, (uint32_t)rate, (uint32_t)channels, (uint64_t)frames));
    if (link < ov_streams(file))
        kwr_log(engine, KWR_LOG_WARNING,
                "%s: only the first %d of its %d chained parts will play, as the next has another "
                "rate; export it as one",
                out->path, link, (int)ov_streams(file));

    const vorbis_comment *comments = ov_comment(file, 0);
    for (int i = 0; i < comments->comments; i++)
        kwr_recording_hear_comment(engine, out, comments->user_comments[i]);
    return KWR_OK;
}

kwr_status kwr_ogg_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    static const kwr_codec codec = {open_decoder, seek_frame, read_frames, close_decoder,
                                    release_source};
    KWR_TRY(kwr_ogg_check(engine, (uint8_t *)file.data, &file.size));
    ogg_source found = {file.data, file.size, 0};
    void *decoder = NULL;
    KWR_TRY(open_decoder(engine, &found, &decoder));
    kwr_status status = describe(engine, &((ogg_decoder *)decoder)->file, out);
    close_decoder(engine, decoder);
    KWR_TRY(status);

    found.channels = (int)out->desc.channels;
    ogg_source *source = kwr_duplicate(engine, &found, 1, sizeof found);
    if (!source) return KWR_ERR_MEMORY;
    kwr_share(file.data);
    return kwr_recording_stream(engine, out, &codec, source);
}

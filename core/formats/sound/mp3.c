/* MP3, by the decoder in miniaudio (dr_mp3), a packet at a time.
 *
 * MPEG calls its packets frames; here a frame is one sample of each channel, as in all of Kawara. A
 * packet's sound depends on the few before it, so a seek starts that far back and throws their
 * sound away. That gives the very samples of playing through. */
#include "formats/sound/stream.h"

/* Only the decoder: no devices or threads, and no SIMD, whose sums differ from CPU to CPU. */
#define MINIAUDIO_IMPLEMENTATION
#define MA_API static inline
#define MA_DR_MP3_NO_SIMD
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_FLAC
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_RUNTIME_LINKING
#define MA_NO_THREADING
#define MA_NO_WAV
#define MA_NO_AVX2
#define MA_NO_NEON
#define MA_NO_SSE2
#include <miniaudio.h>

enum {
    HEADER_SIZE = 4,
    MOST_OVERHEAD = 38,    /* A packet's header, checksum and side information. */
    RESERVOIR_BYTES = 511, /* How far back among earlier packets one may keep its data. */
    OVERLAPPING_PACKETS = 2,
    DECODER_DELAY = 529 /* Frames by which any decoder lags. */
};

typedef struct packet {
    uint32_t at, size;
} packet;

typedef struct mp3_source {
    uint8_t *bytes;
    KWR_ARRAY(packet) packets;
    uint32_t packet_frames, channels, rate;
    uint32_t lead_in; /* Frames before the sound's first, which the encoder added. */
} mp3_source;

typedef struct mp3_decoder {
    ma_dr_mp3dec state;
    const mp3_source *source;
    uint32_t next_packet, used; /* The latter counts frames of `samples`. */
    int channels;               /* Of `samples`. */
    int16_t samples[MA_DR_MP3_MAX_SAMPLES_PER_FRAME];
} mp3_decoder;

static void decode_packet(mp3_decoder *decoder) {
    const mp3_source *source = decoder->source;
    packet next = source->packets.items[decoder->next_packet++];
    ma_dr_mp3dec_frame_info info = {0};
    int frames = ma_dr_mp3dec_decode_frame(&decoder->state, source->bytes + next.at, (int)next.size,
                                           decoder->samples, &info);
    /* A damaged packet is silent, and keeps its time. */
    if (frames == 0) memset(decoder->samples, 0, sizeof decoder->samples);
    decoder->channels = kwr_max(info.channels, 1);
    decoder->used = 0;
}

static void seek_frame(void *user, uint32_t frame) {
    mp3_decoder *decoder = user;
    const mp3_source *source = decoder->source;
    frame += source->lead_in;
    uint32_t wanted = frame / source->packet_frames;
    uint32_t first = wanted > OVERLAPPING_PACKETS ? wanted - OVERLAPPING_PACKETS : 0;
    for (int32_t reach = RESERVOIR_BYTES; first && reach > 0;)
        reach -= kwr_max((int32_t)source->packets.items[--first].size - MOST_OVERHEAD, 1);

    ma_dr_mp3dec_init(&decoder->state);
    decoder->next_packet = first;
    while (decoder->next_packet <= wanted) decode_packet(decoder);
    decoder->used = frame % source->packet_frames;
}

static uint32_t read_frames(void *user, int16_t *to, uint32_t count) {
    mp3_decoder *decoder = user;
    const mp3_source *source = decoder->source;
    if (decoder->used == source->packet_frames) {
        if (decoder->next_packet == source->packets.count) return 0;
        decode_packet(decoder);
    }
    if (count > source->packet_frames - decoder->used)
        count = source->packet_frames - decoder->used;
    /* Packets may differ in their channels. A mono one goes to both sides. */
    const int16_t *from = decoder->samples + decoder->used * (uint32_t)decoder->channels;
    for (uint32_t i = 0; i < count; i++, from += decoder->channels) {
        *to++ = from[0];
        if (source->channels == 2) *to++ = from[decoder->channels - 1];
    }
    decoder->used += count;
    return count;
}

static kwr_status open_decoder(kwr_engine *engine, const void *source, void **out) {
    mp3_decoder *decoder = kwr_alloc(engine, 1, sizeof *decoder);
    if (!decoder) return KWR_ERR_MEMORY;
    decoder->source = source;
    seek_frame(decoder, 0);
    *out = decoder;
    return KWR_OK;
}

static void release_source(kwr_engine *engine, void *user) {
    mp3_source *source = user;
    kwr_free(engine, source->bytes);
    kwr_free(engine, source->packets.items);
    kwr_free(engine, source);
}

/* Zero unless a packet starts there, and is of the same kind as `like`. */
static size_t packet_size(const uint8_t *header, size_t left, const uint8_t *like) {
    if (left < HEADER_SIZE || !ma_dr_mp3_hdr_compare(like, header)) return 0;
    int size = ma_dr_mp3_hdr_frame_bytes(header, 0);
    return size ? (size_t)(size + ma_dr_mp3_hdr_padding(header)) : 0;
}

/* Among tags and other stray bytes, a header counts only if more follow it where they should. */
static bool starts_run(const uint8_t *bytes, size_t left, const uint8_t *like) {
    for (int i = 0; i < 3 && left; i++) {
        size_t size = packet_size(bytes, left, like);
        if (!size || size > left) return i > 0 && left >= 3 && !memcmp(bytes, "TAG", 3);
        bytes += size, left -= size;
    }
    return true;
}

static kwr_status list_packets(kwr_engine *engine, mp3_source *source, size_t size,
                               kwr_recording *out) {
    const uint8_t *first = NULL;
    bool in_run = false, other_kinds = false;
    for (size_t at = 0; at < size;) {
        const uint8_t *here = source->bytes + at, *like = first ? first : here;
        size_t left = size - at, length = packet_size(here, left, like);
        in_run = length && length <= left && (in_run || starts_run(here, left, like));
        if (!in_run) {
            other_kinds |= first && left > 2000 && starts_run(here, left, here);
            at += (size_t)kwr_max64((int64_t)kwr_id3_size(here, left), 1);
            continue;
        }
        if (!KWR_RESERVE(engine, source->packets, 1)) return KWR_ERR_MEMORY;
        source->packets.items[source->packets.count++] = (packet){(uint32_t)at, (uint32_t)length};
        if (source->channels < 2) source->channels = MA_DR_MP3_HDR_IS_MONO(here) ? 1 : 2;
        first = like;
        at += length;
    }
    if (!first)
        return kwr_fail(engine, KWR_ERR_FORMAT,
                        "the MP3 is cut off or damaged, or has no stated bit rate");
    if (other_kinds)
        kwr_log(engine, KWR_LOG_WARNING, "%s: its parts that have another rate are left out",
                out->path);
    source->packet_frames = ma_dr_mp3_hdr_frame_samples(first);
    source->rate = ma_dr_mp3_hdr_sample_rate_hz(first);
    return KWR_OK;
}

/* What an encoder says in a first packet that has no sound. */
typedef struct summary {
    bool present, gapless;
    uint32_t packet_count;
    uint32_t delay, padding; /* The frames that it added before and after the sound. */
} summary;

static summary read_summary(const uint8_t *bytes, size_t size) {
    enum {
        HAS_COUNT = 1,
        HAS_SIZE = 2,
        HAS_INDEX = 4,
        HAS_QUALITY = 8,
        VBRI_AT = 36,
        GAPS_AT = 21
    };
    bool mono = MA_DR_MP3_HDR_IS_MONO(bytes);
    size_t at =
        HEADER_SIZE + (MA_DR_MP3_HDR_TEST_MPEG1(bytes) ? (mono ? 17U : 32U) : (mono ? 9U : 17U));
    if (size >= VBRI_AT + 4 && !memcmp(bytes + VBRI_AT, "VBRI", 4))
        return (summary){.present = true};
    if (size < at + 12 ||
        (memcmp(bytes + at, "Xing", 4) != 0 && memcmp(bytes + at, "Info", 4) != 0))
        return (summary){0};

    summary found = {.present = true};
    unsigned flags = bytes[at + 7];
    for (size_t i = 8; flags & HAS_COUNT && i < 12; i++)
        found.packet_count = found.packet_count << 8 | bytes[at + i];
    at += 8 + (flags & HAS_COUNT ? 4U : 0) + (flags & HAS_SIZE ? 4U : 0) +
          (flags & HAS_INDEX ? 100U : 0) + (flags & HAS_QUALITY ? 4U : 0);
    /* LAME's extension, which FFmpeg writes too, starts with the encoder's name. */
    if (size < at + GAPS_AT + 3 || !bytes[at]) return found;
    const uint8_t *gaps = bytes + at + GAPS_AT;
    found.gapless = true;
    found.delay = (uint32_t)(gaps[0] << 4 | gaps[1] >> 4);
    found.padding = (uint32_t)((gaps[1] & 15) << 8 | gaps[2]);
    return found;
}

static kwr_status describe(kwr_engine *engine, mp3_source *source, size_t size,
                           kwr_recording *out) {
    KWR_TRY(list_packets(engine, source, size, out));
    packet *packets = source->packets.items;
    summary stated = read_summary(source->bytes + packets->at, packets->size);
    if (stated.present) memmove(packets, packets + 1, --source->packets.count * sizeof *packets);
    /* Programs that cut an MP3 can leave its old summary, and players take such files. */
    bool whole = stated.packet_count <= source->packets.count + 1;
    if (!whole)
        kwr_log(engine, KWR_LOG_WARNING,
                "%s: has %u of the %u packets that it states, as if cut off or damaged", out->path,
                (unsigned)source->packets.count, (unsigned)stated.packet_count);

    int64_t frames = (int64_t)source->packets.count * source->packet_frames;
    if (stated.gapless) {
        source->lead_in = stated.delay + DECODER_DELAY;
        frames -= stated.delay + kwr_max64(whole ? stated.padding : 0, DECODER_DELAY);
    }
    KWR_TRY(kwr_recording_describe(engine, out, source->rate, source->channels,
                                   (uint64_t)kwr_max64(frames, 0)));
    kwr_recording_hear_id3(engine, out, source->bytes, size);
    return KWR_OK;
}

kwr_status kwr_mp3_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    static const kwr_codec codec = {open_decoder, seek_frame, read_frames, kwr_free,
                                    release_source};
    mp3_source *source = kwr_alloc(engine, 1, sizeof *source);
    if (!source) return KWR_ERR_MEMORY;
    source->bytes = kwr_share(file.data);
    kwr_status status = describe(engine, source, file.size, out);
    if (status == KWR_OK) return kwr_recording_stream(engine, out, &codec, source);
    release_source(engine, source);
    return status;
}

/* Turns each voice's latest passage into samples, by linear interpolation. The inner loop has only
 * 32-bit multiplications. */
#include "audio/tone.h"
#include "audio/voice.h"

/* A gain's top bits multiply a sample; the sum keeps a few of the product's fraction bits. */
enum { FACTOR_BITS = 13, SUM_BITS = 4 };

typedef struct bus {
    int32_t *sum; /* The next frame's. */
    int32_t gain[2], glide[2];
} bus;

typedef struct reader {
    const kwr_voice_object *voice;
    kwr_sound_desc source;
    kwr_stream *stream;
    int16_t tone[KWR_VIEW_FRAMES];
} reader;

static const int16_t *view(reader *from, uint32_t first, uint32_t count) {
    if (from->source.samples) return from->source.samples + (size_t)first * from->source.channels;
    if (from->stream) return from->stream->view(from->stream, first, count);
    kwr_tone_render(&from->voice->tone, first, count, from->tone);
    return from->tone;
}

KWR_INLINE int32_t between(int32_t a, int32_t b, uint32_t place) {
    return a + ((b - a) * (int32_t)((place & 0xffff) >> 1) >> 15);
}

KWR_INLINE int32_t amplify(int32_t sample, int32_t gain) {
    return sample * (gain >> (KWR_GAIN_BITS - FACTOR_BITS)) >> (FACTOR_BITS - SUM_BITS);
}

KWR_INLINE void add_frames(bus *to, const int16_t *frames, uint32_t channels, uint32_t place,
                           uint32_t advance, uint32_t count) {
    bus own = *to;
    for (; count; count--, place += advance, own.sum += 2) {
        const int16_t *frame = frames + (place >> 16) * channels;
        int32_t left = between(frame[0], frame[channels], place);
        int32_t right = channels == 1 ? left : between(frame[1], frame[3], place);
        own.sum[0] += amplify(left, own.gain[0]);
        own.sum[1] += amplify(right, own.gain[1]);
        own.gain[0] += own.glide[0];
        own.gain[1] += own.glide[1];
    }
    *to = own;
}

/* The last frame leads into the loop's first, or into silence. */
static void read_seam(reader *from, const kwr_passage *passage, uint32_t last, int16_t seam[4]) {
    uint32_t channels = from->source.channels;
    memcpy(seam, view(from, last, 1), channels * sizeof *seam);
    if (passage->loop_end)
        memcpy(seam + channels, view(from, passage->loop_start, 1), channels * sizeof *seam);
}

static void add_passage(reader *from, const kwr_passage *passage, bus *to) {
    uint32_t end = passage->loop_end ? passage->loop_end : from->source.frame_count;
    uint64_t place = passage->place;
    for (uint32_t left = KWR_STEP_FRAMES; left && place >> 16 < end;) {
        uint32_t first = (uint32_t)(place >> 16), fraction = place & 0xffff;
        uint32_t gaps = (uint32_t)kwr_clamp64(end - first - 1, 1, KWR_VIEW_FRAMES - 1);
        uint32_t count = ((gaps << 16) - fraction + passage->advance - 1) / passage->advance;
        if (count > left) count = left;
        int16_t seam[4] = {0};
        const int16_t *frames = seam;
        if (first + 1 == end) read_seam(from, passage, first, seam);
        else frames = view(from, first, ((fraction + (count - 1) * passage->advance) >> 16) + 2);
        if (from->source.channels == 1)
            add_frames(to, frames, 1, fraction, passage->advance, count);
        else add_frames(to, frames, 2, fraction, passage->advance, count);
        place = kwr_passage_wrap(passage, place + count * passage->advance);
        left -= count;
    }
}

static void add_voice(const kwr_engine *engine, const kwr_voice_object *voice, int32_t *sums) {
    const kwr_passage *passage = &voice->passage;
    if (!(passage->from[0] | passage->from[1] | passage->to[0] | passage->to[1])) return;
    const kwr_sound_object *sound = kwr_object_peek(engine, voice->sound.id, KWR_KIND_SOUND);
    reader from;
    from.voice = voice;
    from.source = kwr_voice_source(engine, voice);
    from.stream = sound ? sound->stream : NULL;
    /* The sound may have been reloaded, shorter, since the step. */
    if (passage->advance == 0 || passage->loop_end > from.source.frame_count) return;
    bus to = {.sum = sums};
    for (int side = 0; side < 2; side++) {
        to.gain[side] = passage->from[side];
        to.glide[side] = (passage->to[side] - passage->from[side]) / KWR_STEP_FRAMES;
    }
    add_passage(&from, passage, &to);
}

void kwr_mix_step(kwr_engine *engine, int16_t *samples) {
    const kwr_mixer_object *mixer = kwr_mixer_of(engine);
    if (!mixer || !mixer->object.first) {
        memset(samples, 0, 2 * KWR_STEP_FRAMES * sizeof *samples);
        return;
    }
    int32_t sums[2 * KWR_STEP_FRAMES] = {0};
    int room = KWR_MIXER_MAX_VOICES; /* A state might hold more, whose sum would overflow. */
    KWR_EACH_CHILD (voice, &mixer->object)
        if (room-- > 0) add_voice(engine, (const kwr_voice_object *)voice, sums);
    for (size_t i = 0; i < KWR_COUNT(sums); i++)
        samples[i] =
            (int16_t)kwr_clamp((sums[i] + (1 << SUM_BITS) / 2) >> SUM_BITS, INT16_MIN, INT16_MAX);
}

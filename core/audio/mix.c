/* Turns each voice's latest passage into samples, by linear interpolation. The inner loop has only
 * 32-bit multiplications.
 *
 * A frame's place in its sound and its gain are both linear in its number within the step, so any
 * block of a step can be mixed by itself, and nothing is kept from one block to the next. */
#include "audio/tone.h"
#include "audio/voice.h"

/* A gain's top bits multiply a sample; the sum keeps a few of the product's fraction bits. */
enum { FACTOR_BITS = 13, SUM_BITS = 4 };

/* The sums of a block, and a piece of a tone, are on the stack. */
enum {
    BLOCK_SAMPLES = KWR_SMALL ? 128 : 2 * KWR_STEP_FRAMES,
    VIEW_FRAMES = KWR_SMALL ? 160 : KWR_VIEW_FRAMES
};

/* Some frames of the latest step. */
typedef struct block {
    kwr_mix_desc form;
    uint32_t step_frames;
    uint32_t lag; /* From the step's start to its first frame, in sixtieths of a frame. */
    uint32_t first, count;
} block;

typedef struct bus {
    int32_t *sum; /* The next frame's. */
    int32_t gain[2], glide[2];
} bus;

typedef struct reader {
    const kwr_voice_object *voice;
    kwr_sound_desc source;
    kwr_stream *stream;
    int16_t tone[VIEW_FRAMES];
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

/* One speaker gets both sides, which makes its sum twice as large. */
KWR_INLINE void add_frames(bus *to, uint32_t speakers, const int16_t *frames, uint32_t channels,
                           uint32_t place, uint32_t advance, uint32_t count) {
    bus own = *to;
    for (; count; count--, place += advance, own.sum += speakers) {
        const int16_t *frame = frames + (place >> 16) * channels;
        int32_t left = between(frame[0], frame[channels], place);
        int32_t right = channels == 1 ? left : between(frame[1], frame[3], place);
        own.sum[0] += amplify(left, own.gain[0]);
        own.sum[speakers - 1] += amplify(right, own.gain[1]);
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

static void add_passage(reader *from, const kwr_passage *passage, const block *part, bus *to) {
    const uint32_t end = passage->loop_end ? passage->loop_end : from->source.frame_count;
    const uint32_t advance = passage->advance, channels = from->source.channels;
    uint64_t place = passage->place;
    for (uint32_t left = part->count; left && place >> 16 < end;) {
        /* As many frames as fall between those that one view can hold. */
        uint32_t first = (uint32_t)(place >> 16), fraction = place & 0xffff;
        uint32_t gaps = (uint32_t)kwr_clamp((int32_t)(end - first - 1), 1, VIEW_FRAMES - 1);
        uint32_t count = ((gaps << 16) - fraction + advance - 1) / advance;
        if (count > left) count = left;

        int16_t seam[4] = {0};
        const int16_t *frames = seam;
        if (first + 1 == end) read_seam(from, passage, first, seam);
        else frames = view(from, first, ((fraction + (count - 1) * advance) >> 16) + 2);

        bool mono = part->form.channels == 1;
        if (mono && channels == 1) add_frames(to, 1, frames, 1, fraction, advance, count);
        else if (mono) add_frames(to, 1, frames, 2, fraction, advance, count);
        else if (channels == 1) add_frames(to, 2, frames, 1, fraction, advance, count);
        else add_frames(to, 2, frames, 2, fraction, advance, count);
        place = kwr_passage_wrap(passage, place + count * advance);
        left -= count;
    }
}

/* The voice's passage at the block's rate, from the block's first frame on. */
static kwr_passage passage_in(const kwr_voice_object *voice, const block *part) {
    kwr_passage passage = voice->passage;
    const uint32_t rate = part->form.rate;
    if (rate != KWR_SAMPLE_RATE) {
        uint64_t advance = ((uint64_t)passage.advance * KWR_SAMPLE_RATE + rate / 2) / rate;
        passage.advance = advance ? (uint32_t)advance : 1;
        passage.place += advance * part->lag / KWR_STEPS_PER_SECOND;
    }
    passage.place =
        kwr_passage_wrap(&passage, passage.place + (uint64_t)passage.advance * part->first);
    return passage;
}

static void add_voice(const kwr_engine *engine, const kwr_voice_object *voice, const block *part,
                      int32_t *sums) {
    const kwr_fixed volume = voice->is_music ? part->form.music_volume : part->form.effects_volume;
    bus to = {.sum = sums};
    bool silent = true;
    for (int side = 0; side < 2; side++) {
        int32_t start = (int32_t)((int64_t)voice->passage.from[side] * volume >> 16);
        int32_t end = (int32_t)((int64_t)voice->passage.to[side] * volume >> 16);
        to.glide[side] = (end - start) / (int32_t)part->step_frames;
        to.gain[side] = start + to.glide[side] * (int32_t)part->first;
        silent &= !start && !end;
    }
    if (silent) return;

    const kwr_sound_object *sound = kwr_object_peek(engine, voice->sound.id, KWR_KIND_SOUND);
    reader from;
    from.voice = voice;
    from.source = kwr_voice_source(engine, voice);
    from.stream = sound ? sound->stream : NULL;
    /* The sound may have been reloaded, shorter, since the step. */
    if (voice->passage.advance == 0 || voice->passage.loop_end > from.source.frame_count) return;
    kwr_passage passage = passage_in(voice, part);
    add_passage(&from, &passage, part, &to);
}

KWR_INLINE void round_sums(const int32_t *sums, uint32_t count, int bits, int16_t *samples) {
    for (size_t i = 0; i < count; i++)
        samples[i] = (int16_t)kwr_clamp((sums[i] + (1 << bits) / 2) >> bits, INT16_MIN, INT16_MAX);
}

static void mix_frames(const kwr_engine *engine, block part, int16_t *samples) {
    const kwr_mixer_object *mixer = kwr_mixer_of(engine);
    const uint32_t channels = part.form.channels, end = part.first + part.count;
    if (!mixer || !mixer->object.first) {
        memset(samples, 0, part.count * channels * sizeof *samples);
        return;
    }

    for (; part.first < end; part.first += part.count) {
        part.count =
            (uint32_t)kwr_min((int32_t)(end - part.first), BLOCK_SAMPLES >> (channels - 1));
        const uint32_t count = part.count * channels;
        int32_t sums[BLOCK_SAMPLES];
        memset(sums, 0, count * sizeof *sums);

        int room = KWR_MIXER_MAX_VOICES; /* A state might hold more, whose sum would overflow. */
        KWR_EACH_CHILD (voice, &mixer->object)
            if (room-- > 0) add_voice(engine, (const kwr_voice_object *)voice, &part, sums);

        /* Compilers use vectors where the count is a constant, as it is for a whole step. */
        if (count == BLOCK_SAMPLES && channels == 2)
            round_sums(sums, BLOCK_SAMPLES, SUM_BITS, samples);
        else round_sums(sums, count, SUM_BITS + (channels == 1), samples);
        samples += count;
    }
}

void kwr_mix_step(kwr_engine *engine, int16_t *samples) {
    mix_frames(engine, (block){KWR_MIX_DESC, KWR_STEP_FRAMES, .count = KWR_STEP_FRAMES}, samples);
}

/* Frames are evenly spaced from the start of each second, and a step has those that fall in it. */
static block latest_step(const kwr_engine *engine, uint32_t rate) {
    enum { STEPS = KWR_STEPS_PER_SECOND };
    const uint32_t whole = rate / STEPS, spare = rate % STEPS;
    const uint32_t steps_before = (uint32_t)((engine->steps + STEPS - 1) % STEPS);
    const uint32_t lag = (STEPS - steps_before * spare % STEPS) % STEPS;
    return (block){.step_frames = whole + (lag < spare), .lag = lag};
}

uint32_t kwr_step_frames(const kwr_engine *engine, uint32_t rate) {
    return latest_step(engine, rate).step_frames;
}

kwr_status kwr_mix_block(kwr_engine *engine, const kwr_mix_desc *desc, uint32_t first,
                         uint32_t count, int16_t *samples) {
    kwr_mix_desc form = KWR_MIX_DESC;
    KWR_TRY(kwr_desc_read(engine, &form, desc, "kwr_mix_desc"));
    KWR_TRY(kwr_check_range(engine, "rate", form.rate, KWR_SOUND_MIN_RATE, KWR_SOUND_MAX_RATE));
    KWR_TRY(kwr_check_range(engine, "channels", form.channels, 1, 2));
    KWR_TRY(kwr_check_fixed(engine, "effects_volume", form.effects_volume, 0, KWR_ONE));
    KWR_TRY(kwr_check_fixed(engine, "music_volume", form.music_volume, 0, KWR_ONE));

    block part = latest_step(engine, form.rate);
    if (first > part.step_frames || count > part.step_frames - first)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "%u frames from frame %u pass the %u of this step: see kwr_step_frames",
                        (unsigned)count, (unsigned)first, (unsigned)part.step_frames);
    if (count == 0) return KWR_OK;
    if (!samples) return kwr_fail(engine, KWR_ERR_ARGUMENT, "samples is NULL");

    part.form = form;
    part.first = first;
    part.count = count;
    mix_frames(engine, part, samples);
    return KWR_OK;
}

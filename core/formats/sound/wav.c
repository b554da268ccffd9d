/* WAV files of whole, floating-point or IMA ADPCM samples, with their loop points. */
#include "formats/little_endian.h"
#include "formats/sound/sound.h"

#include <math.h>

enum { WHOLE_NUMBERS = 1, FLOATING_POINT = 3, IMA_ADPCM = 17, EXTENSIBLE = 0xfffe };
enum { FORMAT_SIZE = 16, EXTENSIBLE_SIZE = 26, FIRST_LOOP_AT = 36, LOOP_SIZE = 24 };

typedef struct chunk {
    const uint8_t *bytes;
    size_t size;
} chunk;

typedef struct chunks {
    chunk format, data, sampler, count, tag;
} chunks;

/* What programs write for the data's size when they cannot go back to fill it in. */
static bool is_placeholder(uint32_t size, const uint8_t *file) {
    return size >= 0x7ffff000 || (size == 0 && kwr_read_u32(file + 4) <= 36);
}

static kwr_status find_chunks(kwr_engine *engine, const uint8_t *file, size_t size, chunks *out) {
    for (size_t at = 12; at + 8 <= size;) {
        const uint8_t *name = file + at;
        uint32_t declared = kwr_read_u32(name + 4);
        chunk found = {name + 8, declared};
        bool is_data = !memcmp(name, "data", 4);
        if (is_data && is_placeholder(declared, file)) found.size = size - at - 8;
        if (found.size > size - at - 8) break;
        if (is_data) out->data = found;
        if (!memcmp(name, "fmt ", 4)) out->format = found;
        if (!memcmp(name, "smpl", 4)) out->sampler = found;
        if (!memcmp(name, "fact", 4)) out->count = found;
        if (kwr_same_but_for_case((const char *)name, "id3 ", 4)) out->tag = found;
        at += 8 + found.size + found.size % 2;
    }
    if (!out->data.bytes) return kwr_fail(engine, KWR_ERR_FORMAT, "the WAV is cut off");
    if (out->format.size < FORMAT_SIZE)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the WAV is damaged: it has no format chunk");
    return KWR_OK;
}

static int16_t whole_sample(const uint8_t *bytes, size_t width) {
    if (width == 1) return (int16_t)((bytes[0] - 128) * 256);
    int32_t top = (int16_t)kwr_read_u16(bytes + width - 2);
    return (int16_t)(width == 2 ? top : kwr_min(top + (bytes[width - 3] >> 7), INT16_MAX));
}

static int16_t floating_sample(const uint8_t *bytes, size_t width) {
    union {
        uint32_t narrow_bits;
        uint64_t wide_bits;
        float narrow;
        double wide;
    } sample;
    if (width == 4) sample.narrow_bits = kwr_read_u32(bytes);
    else sample.wide_bits = kwr_read_u64(bytes);
    double value = floor((width == 4 ? (double)sample.narrow : sample.wide) * 32768 + 0.5);
    return (int16_t)(isnan(value) ? 0 : fmax(fmin(value, INT16_MAX), INT16_MIN));
}

static void read_loop(chunk sampler, kwr_sound_desc *desc) {
    if (sampler.size < FIRST_LOOP_AT + LOOP_SIZE || !kwr_read_u32(sampler.bytes + 28)) return;
    desc->loop_start = kwr_read_u32(sampler.bytes + FIRST_LOOP_AT + 8);
    desc->loop_end = kwr_read_u32(sampler.bytes + FIRST_LOOP_AT + 12) + 1;
}

/* Each code of four bits moves the sample by a share of a step, and makes the step larger or
 * smaller. The steps are the standard's. */
static int16_t next_adpcm_sample(int32_t sample, unsigned code, int32_t *step_index) {
    static const int16_t steps[] = {
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    *step_index = kwr_clamp(*step_index, 0, (int32_t)KWR_COUNT(steps) - 1);
    int32_t step = steps[*step_index], change = step >> 3;
    for (int bit = 0; bit < 3; bit++) change += code & 4U >> bit ? step >> bit : 0;
    *step_index += code & 4 ? 2 * (int32_t)(code & 3) + 2 : -1;
    return (int16_t)kwr_clamp(sample + (code & 8 ? -change : change), INT16_MIN, INT16_MAX);
}

/* A block is words of four bytes, which the channels take in turn: first a whole sample with its
 * step, and then eight codes in each. */
static size_t frames_of_block(size_t size, size_t channels) {
    size_t words = size / 4 / channels;
    return words ? 8 * words - 7 : 0;
}

static void decode_block(const uint8_t *block, size_t channels, size_t frame_count, int16_t *to) {
    for (size_t channel = 0; channel < channels; channel++) {
        int16_t sample = to[channel] = (int16_t)kwr_read_u16(block + 4 * channel);
        int32_t step_index = block[4 * channel + 2];
        for (size_t i = 0; i + 1 < frame_count; i++) {
            unsigned byte = block[4 * ((i / 8 + 1) * channels + channel) + i % 8 / 2];
            sample = next_adpcm_sample(sample, byte >> i % 2 * 4 & 15, &step_index);
            to[(i + 1) * channels + channel] = sample;
        }
    }
}

static kwr_status decode_adpcm(kwr_engine *engine, const chunks *found, kwr_recording *out) {
    const uint8_t *format = found->format.bytes;
    size_t channels = kwr_read_u16(format + 2), block_size = kwr_read_u16(format + 12);
    size_t in_block = channels ? frames_of_block(block_size, channels) : 0;
    if (!in_block || kwr_read_u16(format + 14) != 4)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the WAV's ADPCM is damaged, or not of 4 bits");
    size_t count = found->data.size / block_size * in_block +
                   frames_of_block(found->data.size % block_size, channels);
    /* The last block is padded. Some programs state a count that is far off. */
    size_t stated = found->count.size >= 4 ? kwr_read_u32(found->count.bytes) : 0;
    if (stated && stated < count && count - stated < in_block) count = stated;
    KWR_TRY(
        kwr_recording_describe(engine, out, kwr_read_u32(format + 4), (uint32_t)channels, count));

    out->samples = kwr_resize(engine, NULL, count * channels, sizeof *out->samples);
    if (!out->samples) return KWR_ERR_MEMORY;
    for (size_t done = 0; done < count; done += in_block)
        decode_block(found->data.bytes + done / in_block * block_size, channels,
                     count - done < in_block ? count - done : in_block,
                     out->samples + done * channels);
    return KWR_OK;
}

static kwr_status decode_plain(kwr_engine *engine, const chunks *found, unsigned coding,
                               kwr_recording *out) {
    const uint8_t *format = found->format.bytes;
    unsigned channels = kwr_read_u16(format + 2);
    unsigned bits = kwr_read_u16(format + 14), width = (bits + 7) / 8;
    if (coding != WHOLE_NUMBERS && coding != FLOATING_POINT)
        return kwr_fail(
            engine, KWR_ERR_FORMAT,
            "the WAV is compressed (coding %u); save it as PCM, IMA ADPCM or Ogg Vorbis", coding);
    if (coding == WHOLE_NUMBERS ? width < 1 || width > 4 : bits != 32 && bits != 64)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the WAV has samples of %u bits", bits);
    size_t frame_count = channels ? found->data.size / width / channels : 0;
    KWR_TRY(kwr_recording_describe(engine, out, kwr_read_u32(format + 4), channels, frame_count));

    out->samples = kwr_resize(engine, NULL, frame_count * channels, sizeof *out->samples);
    if (!out->samples) return KWR_ERR_MEMORY;
    const uint8_t *from = found->data.bytes;
    for (size_t i = 0; i < frame_count * channels; i++, from += width)
        out->samples[i] = (coding == WHOLE_NUMBERS ? whole_sample : floating_sample)(from, width);
    return KWR_OK;
}

kwr_status kwr_wav_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    chunks found = {0};
    KWR_TRY(find_chunks(engine, (const uint8_t *)file.data, file.size, &found));
    unsigned coding = kwr_read_u16(found.format.bytes);
    if (coding == EXTENSIBLE && found.format.size >= EXTENSIBLE_SIZE)
        coding = kwr_read_u16(found.format.bytes + 24);
    KWR_TRY(coding == IMA_ADPCM ? decode_adpcm(engine, &found, out)
                                : decode_plain(engine, &found, coding, out));
    read_loop(found.sampler, &out->desc);
    kwr_recording_hear_id3(engine, out, found.tag.bytes, found.tag.size);
    return KWR_OK;
}

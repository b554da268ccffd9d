/* WAV files of whole or floating-point samples, with the first loop of a `smpl` chunk. */
#include "formats/little_endian.h"
#include "formats/sound/sound.h"

#include <math.h>

enum { WHOLE_NUMBERS = 1, FLOATING_POINT = 3, EXTENSIBLE = 0xfffe };
enum { FORMAT_SIZE = 16, EXTENSIBLE_SIZE = 26, FIRST_LOOP_AT = 36, LOOP_SIZE = 24 };

typedef struct chunk {
    const uint8_t *bytes;
    size_t size;
} chunk;

typedef struct chunks {
    chunk format, data, sampler;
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

kwr_status kwr_wav_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    chunks found = {0};
    KWR_TRY(find_chunks(engine, (const uint8_t *)file.data, file.size, &found));
    const uint8_t *format = found.format.bytes;
    unsigned coding = kwr_read_u16(format), channels = kwr_read_u16(format + 2);
    unsigned bits = kwr_read_u16(format + 14), width = (bits + 7) / 8;
    if (coding == EXTENSIBLE && found.format.size >= EXTENSIBLE_SIZE)
        coding = kwr_read_u16(format + 24);
    if (coding != WHOLE_NUMBERS && coding != FLOATING_POINT)
        return kwr_fail(engine, KWR_ERR_FORMAT,
                        "the WAV is compressed (coding %u); save it as PCM or as Ogg Vorbis",
                        coding);
    if (coding == WHOLE_NUMBERS ? width < 1 || width > 4 : bits != 32 && bits != 64)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the WAV has samples of %u bits", bits);
    size_t frame_count = channels ? found.data.size / width / channels : 0;
    KWR_TRY(kwr_recording_describe(engine, out, kwr_read_u32(format + 4), channels, frame_count));
    read_loop(found.sampler, &out->desc);

    out->samples = kwr_resize(engine, NULL, frame_count * channels, sizeof *out->samples);
    if (!out->samples) return KWR_ERR_MEMORY;
    const uint8_t *from = found.data.bytes;
    for (size_t i = 0; i < frame_count * channels; i++, from += width)
        out->samples[i] = (coding == WHOLE_NUMBERS ? whole_sample : floating_sample)(from, width);
    return KWR_OK;
}

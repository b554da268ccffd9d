#include "audio/tone.h"

#include "audio/fields.h"
#include "base/io.h"

#define PHASE_BITS 40      /* Of a cycle. The longest tone's whole cycles fit in the rest. */
#define NOISE_SPEED_BITS 4 /* Noise takes a new value 16 times a cycle. */
#define FULL_LEVEL (1U << 30)

static kwr_status check_time(kwr_engine *engine, const char *field, kwr_time time) {
    if (time >= 0 && time <= KWR_TONE_MAX_DURATION) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "a tone's %s must be from 0 to 60 seconds", field);
}

kwr_status kwr_check_tone(kwr_engine *engine, const kwr_tone_desc *tone) {
    KWR_CHECK_FIELDS(tone, KWR_TONE_FIELDS);
    KWR_TRY(check_time(engine, "duration", tone->duration));
    KWR_TRY(check_time(engine, "attack", tone->attack));
    return check_time(engine, "release", tone->release);
}

void kwr_tone_transfer(kwr_io *io, kwr_tone_desc *tone) {
    KWR_IO_DESC(io, tone, kwr_tone_desc, KWR_TONE_FIELDS, KWR_TONE_DESC, kwr_check_tone);
}

/* To the nearest. The fraction is reduced so that a tone's times stay within 32 bits. */
static uint32_t frames_in(kwr_time time) {
    enum { SHARED = 4000, FRAMES = KWR_SAMPLE_RATE / SHARED, MICROSECONDS = 1000000 / SHARED };
    return ((uint32_t)time * FRAMES + MICROSECONDS / 2) / MICROSECONDS;
}

uint32_t kwr_tone_frames(const kwr_tone_desc *tone) {
    uint32_t frames = frames_in(tone->duration);
    return frames ? frames : 1;
}

/* A parabola, then pulled towards its own square: within 0.12% of the sine. */
static int32_t sine_at(int32_t angle) {
    int32_t half = angle & 0x7fff, parabola = half * (0x8000 - half) >> 13;
    int32_t height = parabola - ((parabola - (parabola * parabola >> 15)) * 7356 >> 15);
    return angle & 0x8000 ? -height : height;
}

static int32_t noise_at(uint32_t index) {
    index = (index ^ index >> 16) * 0x7feb352dU + 0x9e3779b9U;
    index = (index ^ index >> 15) * 0x846ca68bU;
    return (int32_t)(index >> 16) - 0x8000;
}

/* From -32,768 to 32,768. All but the square and the noise start at zero, rising. */
static int32_t wave_at(const kwr_tone_desc *tone, uint64_t phase) {
    int32_t angle = (int32_t)(phase >> (PHASE_BITS - 16) & 0xffff);
    int32_t from_trough = (angle + 0x4000) & 0xffff;
    switch (tone->wave) {
    case KWR_WAVE_SQUARE: return angle < tone->duty ? 0x8000 : -0x8000;
    case KWR_WAVE_TRIANGLE: return 2 * kwr_min(from_trough, 0x10000 - from_trough) - 0x8000;
    case KWR_WAVE_SAW: return (angle ^ 0x8000) - 0x8000;
    case KWR_WAVE_SINE: return sine_at(angle);
    case KWR_WAVE_NOISE: break;
    }
    return noise_at((uint32_t)(phase >> (PHASE_BITS - NOISE_SPEED_BITS)));
}

static int64_t phase_step(kwr_fixed frequency) {
    return ((int64_t)frequency << (PHASE_BITS - 16)) / KWR_SAMPLE_RATE;
}

void kwr_tone_render(const kwr_tone_desc *tone, uint32_t first, uint32_t count, int16_t *samples) {
    uint32_t frames = kwr_tone_frames(tone);
    uint32_t attack = frames_in(tone->attack), release = frames_in(tone->release);
    uint32_t rise = attack ? FULL_LEVEL / attack : 0, fall = release ? FULL_LEVEL / release : 0;
    int64_t start = phase_step(tone->frequency);
    int64_t slide = tone->end_frequency ? (phase_step(tone->end_frequency) - start) / frames : 0;
    uint64_t step = (uint64_t)(start + slide * first);
    uint64_t phase =
        (uint64_t)(start * first + slide * ((int64_t)first * ((int64_t)first - 1) / 2));
    for (uint32_t at = first; at < first + count; at++, phase += step, step += (uint64_t)slide) {
        uint32_t rising = at < attack ? at * rise : FULL_LEVEL;
        uint32_t falling = frames - at < release ? (frames - at) * fall : FULL_LEVEL;
        int32_t level = (int32_t)((rising < falling ? rising : falling) >> 17);
        *samples++ = (int16_t)(wave_at(tone, phase) * level >> 15);
    }
}

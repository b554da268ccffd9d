/* The mixer is one object, made on first use, and its children are the voices. Stepping a voice is
 * only arithmetic on its place and its gains, so no state ever depends on a decoder. */
#ifndef KWR_AUDIO_VOICE_H
#define KWR_AUDIO_VOICE_H

#include "audio/sound.h"

#define KWR_GAIN_BITS 28
#define KWR_MAX_ADVANCE (KWR_PITCH_MAX * (KWR_SOUND_MAX_RATE / KWR_SAMPLE_RATE))

/* What a voice played in the latest step. Places count the sound's frames, with 16 fraction bits.
 */
typedef struct kwr_passage {
    uint64_t place;
    uint32_t advance;              /* For each frame of the mix. */
    uint32_t loop_start, loop_end; /* Both zero if it does not loop. */
    int32_t from[2], to[2];        /* Left and right gains. */
} kwr_passage;

typedef struct kwr_voice_object {
    kwr_object object;
    kwr_voice_desc desc; /* `time` is not kept: see `place`. */
    kwr_sound sound;     /* None for a tone. */
    kwr_tone_desc tone;
    uint64_t place;
    int32_t level, level_change; /* Of its fade, as a gain, and for each step. */
    bool is_music, started, stopping;
    bool ended; /* It lasts until the next step, so that its last one can be mixed. */
    kwr_passage passage;
} kwr_voice_object;

typedef struct kwr_mixer_object {
    kwr_object object;
    kwr_mixer_desc desc;
    bool replacing; /* The listener is hearing of a voice that gave way to another. */
} kwr_mixer_object;

extern const kwr_kind kwr_voice_kind, kwr_mixer_kind;

/* NULL until something has been played or set. */
kwr_mixer_object *kwr_mixer_of(const kwr_engine *engine);

/* The rate, channels, length and loop of what it plays. No frames if its sound was removed. */
kwr_sound_desc kwr_voice_source(const kwr_engine *engine, const kwr_voice_object *voice);
kwr_status kwr_check_voice(kwr_engine *engine, const kwr_voice_desc *desc);
/* Sets up a voice that is not yet in the mixer, whose sound or tone is filled in. */
kwr_status kwr_voice_prepare(kwr_engine *engine, kwr_voice_object *voice,
                             const kwr_voice_desc *desc);
void kwr_voice_fade_out(kwr_voice_object *voice, kwr_time fade);

static inline uint64_t kwr_passage_wrap(const kwr_passage *passage, uint64_t place) {
    uint64_t start = (uint64_t)passage->loop_start << 16, end = (uint64_t)passage->loop_end << 16;
    return end && place >= end ? start + (place - end) % (end - start) : place;
}

#endif

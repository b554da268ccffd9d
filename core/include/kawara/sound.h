/* Sound. kwr_step moves every voice on by 1/60 s, and kwr_mix_step gives what that step sounded
 * like. Mixing changes no state, so a host may skip it, and a restored run gives the same samples.
 * What a call changes is heard from the next step on. */
#ifndef KAWARA_SOUND_H
#define KAWARA_SOUND_H

#include "engine.h"

/* Samples that never change. */
typedef struct kwr_sound {
    kwr_id id;
} kwr_sound;

/* One playing of a sound. It is removed in the step after its last, with a KWR_EVENT_REMOVED. */
typedef struct kwr_voice {
    kwr_id id;
} kwr_voice;

#define KWR_SAMPLE_RATE 48000
#define KWR_STEP_FRAMES (KWR_SAMPLE_RATE / KWR_STEPS_PER_SECOND)
#define KWR_MIXER_MAX_VOICES 64
#define KWR_VOLUME_MAX (4 * KWR_ONE)
#define KWR_PITCH_MAX (16 * KWR_ONE)

/* Fills `samples` with the latest step's KWR_STEP_FRAMES frames, each left then right. It never
 * uses the engine's allocator, but libvorbis calls malloc while a long Ogg plays. */
KWR_API void kwr_mix_step(kwr_engine *engine, int16_t *samples);

/* For mixing in another form than kwr_mix_step's. None of it changes the engine's state. */
typedef struct kwr_mix_desc {
    uint32_t size;
    uint32_t rate;     /* Frames a second: 1,000 to 192,000. */
    uint32_t channels; /* 2 with left first, or 1 for the mean of the two. */
    /* The listener's own, from 0 to KWR_ONE, on top of those that the game gave the mixer. */
    kwr_fixed effects_volume, music_volume;
} kwr_mix_desc;
#define KWR_MIX_DESC \
    { \
        .size = sizeof(kwr_mix_desc), .rate = KWR_SAMPLE_RATE, .channels = 2, \
        .effects_volume = KWR_ONE, .music_volume = KWR_ONE \
    }

/* How many frames the latest step has at that rate. At 22,050 Hz it is 368 and 367 in turn, so that
 * each second has just `rate`. */
KWR_API uint32_t kwr_step_frames(const kwr_engine *engine, uint32_t rate);
/* Fills `samples` with `count` of the latest step's frames, from its frame `first`. They are the
 * same however a step is cut into blocks. */
KWR_API kwr_status kwr_mix_block(kwr_engine *engine, const kwr_mix_desc *desc, uint32_t first,
                                 uint32_t count, int16_t *samples);

typedef struct kwr_sound_desc {
    uint32_t size;
    uint32_t rate;     /* Frames a second: 1,000 to 192,000. */
    uint32_t channels; /* 1, or 2 with left first. */
    uint32_t frame_count;
    const int16_t *samples;
    uint32_t loop_start, loop_end; /* In frames. An end of zero is the sound's. */
    bool borrow; /* Use `samples` in place (from flash, say) until the engine is destroyed. */
} kwr_sound_desc;
#define KWR_SOUND_DESC \
    { \
        .size = sizeof(kwr_sound_desc), .rate = KWR_SAMPLE_RATE, .channels = 1, .frame_count = 0, \
        .samples = NULL, .loop_start = 0, .loop_end = 0, .borrow = false \
    }

KWR_API kwr_status kwr_sound_create(kwr_engine *engine, const kwr_sound_desc *desc, kwr_sound *out);
/* WAV, Ogg Vorbis or MP3, with any loop points that it holds. A long Ogg or MP3 stays compressed,
 * and is decoded as it plays. Not in a freestanding build. */
KWR_API kwr_status kwr_sound_load(kwr_engine *engine, const char *path, kwr_sound *out);
/* `samples` is NULL for one that stays compressed. */
KWR_API kwr_status kwr_sound_get(kwr_engine *engine, kwr_sound sound, kwr_sound_desc *out);

typedef struct kwr_voice_desc {
    uint32_t size;
    kwr_fixed volume; /* Times the mixer's volumes, which together stop at KWR_VOLUME_MAX. */
    kwr_fixed pan;    /* -1 is the left speaker alone, 1 the right, and 0 both at full volume. */
    kwr_fixed pitch;  /* A speed: 2 is an octave up. */
    kwr_time time;    /* Its place in the sound. */
    /* If both are zero, the sound's own. A zero end alone is that of the sound's loop. */
    kwr_time loop_start, loop_end;
    kwr_time fade; /* Rises from silence over this long, when it starts. */
    kwr_id owner;  /* Any object, or none. The voice stops when that is removed. */
    bool loop;
    bool paused;
} kwr_voice_desc;
#define KWR_VOICE_DESC \
    { \
        .size = sizeof(kwr_voice_desc), .volume = KWR_ONE, .pan = 0, .pitch = KWR_ONE, .time = 0, \
        .loop_start = 0, .loop_end = 0, .fade = 0, .owner = 0, .loop = false, .paused = false \
    }
#define KWR_MUSIC_DESC \
    { \
        .size = sizeof(kwr_voice_desc), .volume = KWR_ONE, .pan = 0, .pitch = KWR_ONE, .time = 0, \
        .loop_start = 0, .loop_end = 0, .fade = 0, .owner = 0, .loop = true, .paused = false \
    }

/* In these three, `desc` and `out` may be NULL. Past KWR_MIXER_MAX_VOICES a new voice replaces the
 * oldest that is stopping, or else the oldest effect that does not loop; with none it is
 * KWR_ERR_LIMIT. */
KWR_API kwr_status kwr_sound_play(kwr_engine *engine, kwr_sound sound, const kwr_voice_desc *desc,
                                  kwr_voice *out);
/* Makes a sound the one piece of music, and fades the last one out over `fade`. If it is that
 * already, it plays on from where it is, with the other settings. No sound stops the music. */
KWR_API kwr_status kwr_music_play(kwr_engine *engine, kwr_sound sound, const kwr_voice_desc *desc,
                                  kwr_voice *out);

typedef enum kwr_wave {
    KWR_WAVE_SQUARE,
    KWR_WAVE_TRIANGLE,
    KWR_WAVE_SAW,
    KWR_WAVE_SINE,
    KWR_WAVE_NOISE /* A higher frequency is a brighter hiss. */
} kwr_wave;

#define KWR_TONE_MAX_DURATION KWR_SECONDS(60)

/* A tone peaks at a quarter of full scale, so that a few can sound together. */
typedef struct kwr_tone_desc {
    uint32_t size;
    kwr_wave wave;
    kwr_fixed frequency;     /* In hertz, up to 20,000. */
    kwr_fixed end_frequency; /* Slides there evenly. Zero does not slide. */
    kwr_time duration;
    kwr_time attack, release; /* Its rise and its fall, both within the duration. */
    kwr_fixed duty;           /* The share of a square wave that is high. */
} kwr_tone_desc;
#define KWR_TONE_DESC \
    { \
        .size = sizeof(kwr_tone_desc), .wave = KWR_WAVE_SQUARE, .frequency = 440 * KWR_ONE, \
        .end_frequency = 0, .duration = 200000, .attack = 2000, .release = 20000, \
        .duty = KWR_ONE / 2 \
    }

KWR_API kwr_status kwr_tone_play(kwr_engine *engine, const kwr_tone_desc *tone,
                                 const kwr_voice_desc *desc, kwr_voice *out);

KWR_API kwr_status kwr_voice_get(kwr_engine *engine, kwr_voice voice, kwr_voice_desc *out);
/* Volume and pan glide to their new values over one step, so that nothing clicks. */
KWR_API kwr_status kwr_voice_set(kwr_engine *engine, kwr_voice voice, const kwr_voice_desc *desc);
/* Fades it out, over one step at least. kwr_remove cuts it off. */
KWR_API kwr_status kwr_voice_stop(kwr_engine *engine, kwr_voice voice, kwr_time fade);

typedef struct kwr_mixer_desc {
    uint32_t size;
    kwr_fixed volume; /* Of everything. */
    kwr_fixed effects_volume, music_volume;
} kwr_mixer_desc;
#define KWR_MIXER_DESC \
    { \
        .size = sizeof(kwr_mixer_desc), .volume = KWR_ONE, .effects_volume = KWR_ONE, \
        .music_volume = KWR_ONE \
    }

KWR_API kwr_status kwr_mixer_get(kwr_engine *engine, kwr_mixer_desc *out);
KWR_API kwr_status kwr_mixer_set(kwr_engine *engine, const kwr_mixer_desc *desc);

#endif

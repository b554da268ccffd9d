/* The field tables and enums of sound: see base/fields.h. */
#ifndef KWR_AUDIO_FIELDS_H
#define KWR_AUDIO_FIELDS_H

#include "audio/sound.h"
#include "base/fields.h"

#include <kawara/sound.h>

/* clang-format off */
#define KWR_WAVES(X) \
    X(KWR_WAVE_SQUARE, "square") \
    X(KWR_WAVE_TRIANGLE, "triangle") \
    X(KWR_WAVE_SAW, "saw") \
    X(KWR_WAVE_SINE, "sine") \
    X(KWR_WAVE_NOISE, "noise")

#define KWR_SOUND_FIELDS(X, T) \
    X(T, rate, UINT, 0, FROM(KWR_SOUND_MIN_RATE, KWR_SOUND_MAX_RATE), \
      READ_ONLY("Frames a second.")) \
    X(T, channels, UINT, 0, FROM(1, 2), READ_ONLY("")) \
    X(T, frame_count, UINT, 0, FROM(1, KWR_SOUND_MAX_FRAMES), BY_HAND) \
    X(T, samples, OTHER, 0, ANY, BY_HAND) \
    X(T, loop_start, UINT, 0, ANY, BY_HAND) \
    X(T, loop_end, UINT, 0, ANY, BY_HAND) \
    X(T, borrow, BOOL, 0, ANY, BY_HAND)

/* Times are checked by hand, so that their messages are in seconds. */
#define KWR_VOICE_FIELDS(X, T) \
    X(T, volume, FIXED, 1, FROM(0, KWR_VOLUME_MAX), LUA("From 0 to 4.")) \
    X(T, pan, FIXED, 1, WITHIN(KWR_ONE), LUA("From -1, the left, to 1.")) \
    X(T, pitch, FIXED, 1, FROM(0, KWR_PITCH_MAX), LUA("A speed, up to 16: 2 is an octave up.")) \
    X(T, time, TIME, 0, ANY, LUA("Its place in the sound, in seconds.")) \
    X(T, loop_start, TIME, 1, ANY, \
      LUA("In seconds. With neither, the file's loop points or else the whole.")) \
    X(T, loop_end, TIME, 1, ANY, LUA("")) \
    X(T, fade, TIME, 1, ANY, READ_ONLY("")) \
    X(T, owner, HANDLE, 1, TO(object), LUA("It stops when that is removed.")) \
    X(T, loop, BOOL, 1, ANY, LUA("")) \
    X(T, paused, BOOL, 1, ANY, LUA(""))

#define KWR_TONE_FIELDS(X, T) \
    X(T, wave, ENUM, 1, ONE_OF(KWR_WAVES), LUA("")) \
    X(T, frequency, FIXED, 1, FROM(0, 20000 * KWR_ONE), LUA("In hertz: 440 by default.")) \
    X(T, end_frequency, FIXED, 1, FROM(0, 20000 * KWR_ONE), LUA("Slides there evenly.")) \
    X(T, duty, FIXED, 1, FROM(0, KWR_ONE), LUA("The share of a square wave that is high.")) \
    X(T, duration, TIME, 1, ANY, LUA("0.2 seconds by default.")) \
    X(T, attack, TIME, 1, ANY, LUA("Seconds to rise, within the duration.")) \
    X(T, release, TIME, 1, ANY, LUA("Seconds to fall, within the duration."))

#define KWR_MIXER_FIELDS(X, T) \
    X(T, volume, FIXED, 1, FROM(0, KWR_VOLUME_MAX), LUA("Of everything.")) \
    X(T, effects_volume, FIXED, 1, FROM(0, KWR_VOLUME_MAX), LUA("Of sounds and tones.")) \
    X(T, music_volume, FIXED, 1, FROM(0, KWR_VOLUME_MAX), LUA(""))

#define KWR_AUDIO_ENUMS(X) \
    X(kwr_wave, KWR_WAVES, )
#define KWR_AUDIO_TABLES(X) \
    X(kwr_sound_desc, KWR_SOUND_FIELDS, Sound) \
    X(kwr_voice_desc, KWR_VOICE_FIELDS, Voice) \
    X(kwr_tone_desc, KWR_TONE_FIELDS, ToneOptions) \
    X(kwr_mixer_desc, KWR_MIXER_FIELDS, Mixer)
/* clang-format on */

#endif

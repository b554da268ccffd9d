#include "tests/support/check.h"

#include <math.h>
#include <stdlib.h>

ENGINE_SUITE(mixer);

enum { STEP = KWR_STEP_FRAMES };
static int16_t heard[STEP][2];

static void listen_to(kwr_engine *which) {
    OK_IN(which, kwr_step(which));
    kwr_mix_step(which, heard[0]);
}

static void hear(int steps) {
    while (steps--) listen_to(engine);
}

static kwr_sound make_sound(const int16_t *samples, int frames, int channels, int rate) {
    kwr_sound_desc desc = KWR_SOUND_DESC;
    desc.samples = samples, desc.frame_count = frames, desc.channels = channels, desc.rate = rate;
    kwr_sound sound;
    OK(kwr_sound_create(engine, &desc, &sound));
    return sound;
}

static kwr_sound steady(int16_t level, int frames) {
    static int16_t samples[4 * STEP];
    for (int i = 0; i < frames; i++) samples[i] = level;
    return make_sound(samples, frames, 1, KWR_SAMPLE_RATE);
}

static kwr_voice loop(kwr_sound sound) {
    kwr_voice voice;
    OK(kwr_sound_play(engine, sound, &(kwr_voice_desc)KWR_MUSIC_DESC, &voice));
    return voice;
}

static kwr_voice_desc settings_of(kwr_voice voice) {
    kwr_voice_desc desc = KWR_VOICE_DESC;
    OK(kwr_voice_get(engine, voice, &desc));
    return desc;
}

#define CHECK_NEAR(got, wanted, slack) \
    CHECK_THAT(fabs((double)(got) - (wanted)) <= (slack), "%s is %g, not %g", #got, (double)(got), \
               (double)(wanted))

static int16_t noise[5000 * 2];
static void fill_noise(void) {
    kwr_random random = {7};
    for (size_t i = 0; i < KWR_COUNT(noise); i++) noise[i] = (int16_t)kwr_random_next(&random);
}

Test(mixer, a_sound_at_the_mixers_rate_comes_out_unchanged_and_then_ends) {
    fill_noise();
    kwr_voice voice;
    OK(kwr_sound_play(engine, make_sound(noise, 1000, 2, KWR_SAMPLE_RATE), NULL, &voice));
    kwr_mix_step(engine, heard[0]);
    CHECK_EQ(heard[0][0], 0);
    hear(1);
    CHECK(!memcmp(heard, noise, sizeof heard));
    hear(1);
    for (int i = 0; i < 2 * STEP; i++) CHECK_EQ(heard[i / 2][i % 2], i < 400 ? noise[1600 + i] : 0);
    hear(1);
    CHECK(!kwr_exists(engine, voice.id));
}

typedef struct model {
    int channels, frames, loop_start, loop_end;
} model;

static double model_frame(model sound, int64_t frame, int side) {
    if (sound.loop_end && frame >= sound.loop_end)
        frame = sound.loop_start + (frame - sound.loop_start) % (sound.loop_end - sound.loop_start);
    return frame < sound.frames ? noise[frame * sound.channels + side % sound.channels] : 0;
}

Test(mixer, rates_pitches_pans_and_loops_match_a_model_in_floating_point) {
    static const int rates[] = {1000, 8000, 22050, 44100, 48000, 192000};
    fill_noise();
    for (uint64_t seed = 0; seed < 200; seed++) {
        kwr_random random = {seed};
        int rate = rates[seed % 6];
        model sound = {1 + kwr_random_below(&random, 2),
                       1 + kwr_random_below(&random, seed % 5 ? 5000 : 4), 0, 0};
        kwr_voice_desc desc = KWR_VOICE_DESC;
        desc.pitch = 4096 + kwr_random_below(&random, seed % 7 ? 2 * KWR_ONE : 15 * KWR_ONE);
        desc.volume = kwr_random_below(&random, 17) * KWR_ONE / 16;
        desc.pan = kwr_random_below(&random, 17) * KWR_ONE / 8 - KWR_ONE;
        desc.loop = kwr_random_below(&random, 3);
        if (desc.loop) {
            sound.loop_end = 1 + kwr_random_below(&random, sound.frames);
            sound.loop_start = kwr_random_below(&random, sound.loop_end);
            desc.loop_start = llround(sound.loop_start * 1e6 / rate);
            desc.loop_end = llround(sound.loop_end * 1e6 / rate);
        }
        kwr_sound made = make_sound(noise, sound.frames, sound.channels, rate);
        OK(kwr_sound_play(engine, made, &desc, NULL));
        double speed = round((double)desc.pitch * rate / KWR_SAMPLE_RATE) / KWR_ONE;
        for (int i = 0; i < 4 * STEP * 2; i++) {
            if (i % (2 * STEP) == 0) hear(1);
            int frame = i / 2, side = i % 2;
            double whole, part = modf(frame * speed, &whole);
            double gain = desc.volume / 65536.0 * fmin(1, 1 + (side ? 1 : -1) * desc.pan / 65536.0);
            double wanted = gain * (model_frame(sound, whole, side) * (1 - part) +
                                    model_frame(sound, whole + 1, side) * part);
            CHECK_THAT(fabs(heard[frame % STEP][side] - wanted) <= 3,
                       "seed %d, frame %d: %d, not %g", (int)seed, frame, heard[frame % STEP][side],
                       wanted);
        }
        OK(kwr_remove(engine, made.id));
    }
}

Test(mixer, the_loudest_mix_clips_and_does_not_wrap) {
    kwr_mixer_desc mixer = {sizeof mixer, KWR_VOLUME_MAX, KWR_VOLUME_MAX, KWR_VOLUME_MAX};
    OK(kwr_mixer_set(engine, &mixer));
    kwr_voice_desc desc = KWR_VOICE_DESC;
    desc.volume = KWR_VOLUME_MAX;
    kwr_sound sound = make_sound((int16_t[]){INT16_MIN, INT16_MAX}, 1, 2, KWR_SAMPLE_RATE);
    for (int i = 0; i < KWR_MIXER_MAX_VOICES; i++) OK(kwr_sound_play(engine, sound, &desc, NULL));
    hear(1);
    CHECK_EQ(heard[0][0], INT16_MIN);
    CHECK_EQ(heard[0][1], INT16_MAX);
}

Test(mixer, changes_glide_over_the_next_step) {
    kwr_voice voice = loop(steady(8000, 10));
    hear(1);
    kwr_voice_desc desc = settings_of(voice);
    desc.pan = KWR_ONE;
    OK(kwr_voice_set(engine, voice, &desc));
    kwr_mix_step(engine, heard[0]);
    CHECK_EQ(heard[STEP - 1][0], 8000);
    hear(1);
    for (int i = 0; i < STEP; i++) CHECK_NEAR(heard[i][0], 8000 - 10 * i, 1);
    OK(kwr_voice_stop(engine, voice, 0));
    hear(1);
    for (int i = 0; i < STEP; i++) CHECK_NEAR(heard[i][1], 8000 - 10 * i, 1);
    hear(1);
    CHECK(!kwr_exists(engine, voice.id));
}

Test(mixer, a_paused_voice_keeps_its_place_and_time_moves_it) {
    fill_noise();
    kwr_voice voice = loop(make_sound(noise, 9600, 1, KWR_SAMPLE_RATE));
    hear(3);
    kwr_voice_desc desc = settings_of(voice);
    CHECK_EQ(desc.time, 50000);
    desc.paused = true;
    OK(kwr_voice_set(engine, voice, &desc));
    hear(5);
    CHECK_EQ(heard[5][0], 0);
    CHECK_EQ(settings_of(voice).time, 50000);
    desc.paused = false;
    desc.time = 100000;
    OK(kwr_voice_set(engine, voice, &desc));
    hear(2);
    CHECK_EQ(heard[9][0], noise[4800 + STEP + 9]);
}

Test(mixer, music_cross_fades_has_its_own_volume_and_plays_on) {
    kwr_sound town = steady(1000, 4 * STEP), cave = steady(9000, 4 * STEP);
    kwr_voice first, again, second;
    kwr_voice_desc desc = KWR_MUSIC_DESC;
    OK(kwr_music_play(engine, town, NULL, &first));
    hear(3);
    desc.fade = 500000;
    OK(kwr_music_play(engine, town, &desc, &again));
    CHECK_EQ(again.id, first.id);
    CHECK_EQ(settings_of(first).time, 50000);
    OK(kwr_music_play(engine, cave, &desc, &second));
    for (int step = 0; step <= 30; step++) {
        hear(1);
        CHECK_NEAR(heard[0][0], 1000 + 8000 * step / 30.0, 2);
    }
    CHECK(!kwr_exists(engine, first.id));

    loop(town);
    kwr_mixer_desc mixer = {sizeof mixer, KWR_ONE / 2, 2 * KWR_ONE, KWR_ONE / 4};
    OK(kwr_mixer_set(engine, &mixer));
    hear(2);
    CHECK_EQ(heard[0][0], 1000 + 9000 / 8);
    OK(kwr_music_play(engine, (kwr_sound){0}, NULL, NULL));
    hear(2);
    CHECK_EQ(heard[0][0], 1000);
}

Test(mixer, a_voice_stops_with_its_owner) {
    kwr_scene scene;
    kwr_voice voice;
    OK(kwr_scene_create(engine, NULL, &scene));
    kwr_voice_desc desc = KWR_MUSIC_DESC;
    desc.owner = scene.id;
    kwr_sound sound = steady(5, 5);
    OK(kwr_sound_play(engine, sound, &desc, &voice));
    hear(2);
    CHECK(kwr_exists(engine, voice.id));
    OK(kwr_remove(engine, scene.id));
    hear(2);
    CHECK(!kwr_exists(engine, voice.id));
    FAILS(kwr_sound_play(engine, sound, &desc, NULL), KWR_ERR_HANDLE, "owner");
}

static void play_again(void *sound, kwr_engine *which, const kwr_event *event) {
    (void)event;
    kwr_sound_play(which, *(kwr_sound *)sound, NULL, NULL);
}

Test(mixer, past_the_limit_the_oldest_effect_gives_way_but_never_a_loop) {
    kwr_sound sound = steady(1, STEP);
    kwr_voice hum = loop(sound), oldest;
    OK(kwr_sound_play(engine, sound, NULL, &oldest));
    kwr_listen(engine, play_again, &sound);
    for (int i = 0; i < 500; i++) OK(kwr_sound_play(engine, sound, NULL, NULL));
    CHECK(kwr_exists(engine, hum.id) && !kwr_exists(engine, oldest.id));
    hear(3);
    CHECK_EQ(heard[0][0], KWR_MIXER_MAX_VOICES);
    for (int i = 1; i < KWR_MIXER_MAX_VOICES; i++) loop(sound);
    FAILS(kwr_sound_play(engine, sound, NULL, NULL), KWR_ERR_LIMIT, "64 voices");
}

Test(mixer, mistakes_are_named) {
    kwr_sound sound = steady(1, STEP);
    kwr_voice_desc desc = KWR_VOICE_DESC;
    desc.pan = 2 * KWR_ONE;
    FAILS(kwr_sound_play(engine, sound, &desc, NULL), KWR_ERR_ARGUMENT, "pan");
    desc.pan = 0, desc.loop_start = KWR_SECONDS(1);
    FAILS(kwr_music_play(engine, sound, &desc, NULL), KWR_ERR_ARGUMENT, "loop_start");
    FAILS(kwr_sound_play(engine, (kwr_sound){0}, NULL, NULL), KWR_ERR_HANDLE, "no sound");
    FAILS(kwr_sound_create(engine, &(kwr_sound_desc)KWR_SOUND_DESC, &sound), KWR_ERR_ARGUMENT,
          "frame_count");
    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.duration = KWR_SECONDS(61);
    FAILS(kwr_tone_play(engine, &tone, NULL, NULL), KWR_ERR_ARGUMENT, "duration");
}

static double model_wave(kwr_wave wave, double cycles) {
    double part = cycles - floor(cycles);
    if (wave == KWR_WAVE_SQUARE) return part < 0.25 ? 1 : -1;
    if (wave == KWR_WAVE_SAW) return part < 0.5 ? 2 * part : 2 * part - 2;
    return wave == KWR_WAVE_SINE ? sin(2 * M_PI * part) : asin(sin(2 * M_PI * part)) * 2 / M_PI;
}

Test(mixer, tones_have_their_shape_slide_and_envelope) {
    for (kwr_wave wave = KWR_WAVE_SQUARE; wave < KWR_WAVE_NOISE; wave++) {
        kwr_tone_desc tone = {sizeof tone, wave,  331 * KWR_ONE, 977 * KWR_ONE,
                              500000,      50000, 200000,        KWR_ONE / 4};
        OK(kwr_tone_play(engine, &tone, NULL, NULL));
        for (int i = 0; i < 31 * STEP; i++) {
            if (i % STEP == 0) hear(1);
            double t = i / 48000.0, cycles = 331 * t + (977 - 331) * t * (t - 1 / 48000.0);
            double level = 8192 * fmax(0, fmin(1, fmin(t / 0.05, (0.5 - t) / 0.2)));
            bool at_an_edge = fabs(remainder(cycles, 0.25)) < 0.001;
            if (!at_an_edge) CHECK_NEAR(heard[i % STEP][1], level * model_wave(wave, cycles), 14);
        }
    }
}

Test(mixer, noise_is_even_and_changes_sixteen_times_a_cycle) {
    kwr_tone_desc tone = {sizeof tone, KWR_WAVE_NOISE, 750 * KWR_ONE, 0, KWR_SECONDS(1), 0, 0, 0};
    OK(kwr_tone_play(engine, &tone, NULL, NULL));
    double sum = 0, power = 0, likeness = 0;
    for (int step = 0; step < 60; step++) {
        hear(1);
        for (int i = 0; i < STEP; i += 4) {
            CHECK_EQ(heard[i][0], heard[i + 3][0]);
            sum += heard[i][0], power += pow(heard[i][0], 2);
            likeness += heard[i][0] * heard[(i + 4) % STEP][0];
        }
    }
    CHECK_NEAR(sum / 12000, 0, 150);
    CHECK_NEAR(sqrt(power / 12000), 8192 / sqrt(3), 100);
    CHECK_NEAR(likeness / power, 0, 0.03);
}

static void act(kwr_engine *which, int step, kwr_sound a, kwr_sound b) {
    kwr_voice_desc desc = KWR_MUSIC_DESC;
    desc.fade = 100000, desc.pitch = 40000 + step * 999, desc.pan = step * 500;
    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.wave = step % 5;
    if (step % 20 == 0) OK_IN(which, kwr_music_play(which, step % 40 ? a : b, &desc, NULL));
    if (step % 7 == 0) OK_IN(which, kwr_tone_play(which, &tone, NULL, NULL));
    if (step % 9 == 0) OK_IN(which, kwr_sound_play(which, b, NULL, NULL));
}

Test(mixer, a_fresh_engine_restores_the_same_sound_and_mixing_changes_no_state) {
    fill_noise();
    kwr_sound a = make_sound(noise, 2000, 2, 44100), b = make_sound(noise, 3000, 1, 22050);
    uint64_t hash = 0;
    for (int step = 0; step < 60; step++) {
        saved_state before = save_state(engine);
        kwr_engine *other = new_engine(NULL);
        OK_IN(other, kwr_state_restore(other, before.bytes, before.size));
        int16_t theirs[2 * STEP];
        act(other, step, a, b);
        OK_IN(other, kwr_step(other));
        saved_state unmixed = save_state(other);
        kwr_mix_step(other, theirs);
        act(engine, step, a, b);
        long allocations = allocations_made(engine);
        hear(1);
        CHECK_EQ(allocations_made(engine), allocations);
        saved_state mixed = save_state(engine);
        CHECK(!memcmp(theirs, heard, sizeof heard) && same_state(mixed, unmixed));
        for (int i = 0; i < 2 * STEP; i++) hash = kwr_mix(hash + (uint16_t)theirs[i]);
        free(before.bytes), free(mixed.bytes), free(unmixed.bytes);
        free_engine(other);
    }
    /* Replays hold on every CPU and in every version only while this does. */
    CHECK_EQ(hash >> 32, 0xdd174bae);
}

Test(mixer, samples_in_the_baseline_stay_out_of_states) {
    kwr_sound sound = steady(77, 4 * STEP);
    loop(sound);
    OK(kwr_state_mark_baseline(engine));
    saved_state state = save_state(engine);
    CHECK(state.size < 400);
    OK(kwr_remove(engine, sound.id));
    hear(1);
    CHECK_EQ(heard[0][0], 0);
    OK(kwr_state_restore(engine, state.bytes, state.size));
    hear(1);
    CHECK_EQ(heard[0][0], 77);
    free(state.bytes);
}

Test(mixer, a_state_with_any_byte_changed_is_refused_or_plays) {
    loop(steady(9, 3));
    OK(kwr_tone_play(engine, &(kwr_tone_desc)KWR_TONE_DESC, NULL, NULL));
    hear(1);
    saved_state state = save_state(engine);
    int refused = 0;
    for (size_t i = 24 * 2; i < state.size * 2; i++) {
        state.bytes[i / 2] ^= i % 2 ? 0x80 : 0x0f;
        reseal_state(state);
        refused += kwr_state_restore(engine, state.bytes, state.size) != KWR_OK;
        kwr_mix_step(engine, heard[0]);
        hear(1);
        state.bytes[i / 2] ^= i % 2 ? 0x80 : 0x0f;
    }
    CHECK(refused > 200);
    free(state.bytes);
}

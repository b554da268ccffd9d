#include "tests/support/check.h"

#include <math.h>

ENGINE_SUITE(blocks);

enum { MOST = 2 * 192000 / 60 };

static kwr_mix_desc form_of(uint32_t rate, uint32_t channels) {
    kwr_mix_desc form = KWR_MIX_DESC;
    form.rate = rate, form.channels = channels;
    return form;
}

static kwr_sound sound_of(const int16_t *samples, int frames, int channels, int rate) {
    kwr_sound_desc desc = KWR_SOUND_DESC;
    desc.samples = samples, desc.frame_count = frames, desc.channels = channels, desc.rate = rate;
    kwr_sound sound;
    OK(kwr_sound_create(engine, &desc, &sound));
    return sound;
}

/* A short fast loop, a panned sound that ends, a fade and a sliding tone. */
static void play_everything(void) {
    static int16_t noise[2 * 3000];
    kwr_random random = {3};
    for (size_t i = 0; i < KWR_COUNT(noise); i++) noise[i] = (int16_t)kwr_random_next(&random) / 8;

    kwr_voice_desc fast = KWR_MUSIC_DESC, panned = KWR_VOICE_DESC;
    fast.pitch = KWR_FIXED(15.3), fast.fade = KWR_MILLISECONDS(70);
    panned.pan = KWR_FIXED(-0.6);
    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.end_frequency = 2000 * KWR_ONE;
    OK(kwr_music_play(engine, sound_of(noise, 37, 2, 192000), &fast, NULL));
    OK(kwr_sound_play(engine, sound_of(noise, 3000, 2, 44100), &panned, NULL));
    OK(kwr_sound_play(engine, sound_of(noise, 500, 1, 8000), NULL, NULL));
    OK(kwr_tone_play(engine, &tone, NULL, NULL));
}

Test(blocks, a_step_is_the_same_however_it_is_cut) {
    static const uint32_t rates[] = {1000, 8000, 11025, 22050, 44100, 48000, 192000};
    static int16_t whole[MOST], cut[MOST + 1], usual[MOST];
    play_everything();
    for (uint32_t step = 0; step < 7; step++) {
        OK(kwr_step(engine));
        for (size_t i = 0; i < 2 * KWR_COUNT(rates); i++) {
            kwr_mix_desc form = form_of(rates[i / 2], 1 + i % 2);
            uint32_t frames = kwr_step_frames(engine, form.rate), size = 1 + 13 * step;
            OK(kwr_mix_block(engine, &form, 0, frames, whole));
            cut[frames * form.channels] = 12345;
            for (uint32_t first = 0; first < frames; first += size)
                OK(kwr_mix_block(engine, &form, first, kwr_min(size, frames - first),
                                 cut + first * form.channels));
            CHECK_THAT(!memcmp(whole, cut, 2 * frames * form.channels), "step %u, %u Hz", step,
                       form.rate);
            CHECK_EQ(cut[frames * form.channels], 12345);
            CHECK(whole[0] || whole[1] || whole[2]);
        }

        kwr_mix_step(engine, usual);
        OK(kwr_mix_block(engine, &(kwr_mix_desc)KWR_MIX_DESC, 0, KWR_STEP_FRAMES, whole));
        CHECK(!memcmp(whole, usual, 4 * KWR_STEP_FRAMES));
    }
}

Test(blocks, mono_is_the_mean_of_the_two_sides) {
    int16_t both[KWR_STEP_FRAMES][2], mono[KWR_STEP_FRAMES];
    kwr_mix_desc form = form_of(KWR_SAMPLE_RATE, 1);
    play_everything();
    OK(kwr_step(engine));
    kwr_mix_step(engine, both[0]);
    OK(kwr_mix_block(engine, &form, 0, KWR_STEP_FRAMES, mono));
    for (int i = 0; i < KWR_STEP_FRAMES; i++)
        CHECK(fabs(mono[i] - (both[i][0] + both[i][1]) / 2.0) <= 1);
}

/* A frame that is early or late by a tenth of itself would be off by over 30. */
Test(blocks, a_sine_keeps_its_phase_from_step_to_step_at_every_rate) {
    static const uint32_t rates[] = {8000, 11025, 16000, 22050, 31250, 44100, 96000};
    uint32_t heard[KWR_COUNT(rates)] = {0};
    kwr_tone_desc tone = KWR_TONE_DESC;
    tone.wave = KWR_WAVE_SINE, tone.frequency = 700 * KWR_ONE;
    tone.duration = KWR_SECONDS(3), tone.attack = 0;
    OK(kwr_tone_play(engine, &tone, NULL, NULL));

    for (int step = 0; step < 120; step++) {
        OK(kwr_step(engine));
        for (size_t i = 0; i < KWR_COUNT(rates); i++) {
            static int16_t samples[MOST];
            kwr_mix_desc form = form_of(rates[i], 1);
            uint32_t frames = kwr_step_frames(engine, form.rate);
            OK(kwr_mix_block(engine, &form, 0, frames, samples));
            for (uint32_t at = 0; at < frames; at++) {
                double wanted = 8192 * sin(2 * M_PI * 700 * heard[i]++ / form.rate);
                CHECK_THAT(fabs(samples[at] - wanted) < 30, "%u Hz, step %d, frame %u: %d, not %g",
                           form.rate, step, at, samples[at], wanted);
            }
        }
    }
    for (size_t i = 0; i < KWR_COUNT(rates); i++) CHECK_EQ(heard[i], 2 * rates[i]);
}

Test(blocks, the_listeners_volumes_scale_music_and_effects_apart) {
    static const int16_t music[] = {1000}, effect[] = {40};
    OK(kwr_music_play(engine, sound_of(music, 1, 1, 48000), NULL, NULL));
    OK(kwr_sound_play(engine, sound_of(effect, 1, 1, 48000), &(kwr_voice_desc)KWR_MUSIC_DESC,
                      NULL));
    OK(kwr_step(engine));

    int16_t sample = 0;
    kwr_mix_desc form = form_of(KWR_SAMPLE_RATE, 1);
    form.music_volume = KWR_ONE / 2, form.effects_volume = KWR_ONE / 4;
    OK(kwr_mix_block(engine, &form, 9, 1, &sample));
    CHECK_EQ(sample, 510);
}

Test(blocks, mistakes_are_named) {
    int16_t samples[4] = {1, 1, 1, 1};
    kwr_mix_desc form = form_of(8000, 2);
    OK(kwr_step(engine));
    OK(kwr_mix_block(engine, &form, 133, 1, samples));
    CHECK(!samples[0] && !samples[1] && samples[2]);
    FAILS(kwr_mix_block(engine, &form, 133, 2, samples), KWR_ERR_ARGUMENT, "the 134 of this step");
    FAILS(kwr_mix_block(engine, &form, 2, UINT32_MAX, samples), KWR_ERR_ARGUMENT, "of this step");
    FAILS(kwr_mix_block(engine, &form, 0, 1, NULL), KWR_ERR_ARGUMENT, "samples is NULL");
    form.channels = 3;
    FAILS(kwr_mix_block(engine, &form, 0, 1, samples), KWR_ERR_ARGUMENT, "channels is 3");
    form = form_of(0, 1);
    FAILS(kwr_mix_block(engine, &form, 0, 1, samples), KWR_ERR_ARGUMENT, "rate is 0");
}

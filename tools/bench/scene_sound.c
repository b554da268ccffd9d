/* What a step's sound costs. Each voice is resampled from 44,100 Hz. */
#include "bench.h"

#include <kawara/sound.h>
#include <stdlib.h>

static void mix(void *context, int frame) {
    (void)frame;
    stage *on = context;
    int16_t samples[2 * KWR_STEP_FRAMES];
    must(on, kwr_step(on->engine));
    kwr_mix_step(on->engine, samples);
}

static stage play_sounds(const bench *run, uint32_t channels, int count) {
    stage on = bench_stage(run);
    kwr_sound_desc desc = {
        .size = sizeof desc, .rate = 44100, .channels = channels, .frame_count = 44100};
    int16_t *samples = allocate(desc.frame_count, channels * sizeof *samples);
    for (uint32_t i = 0; i < desc.frame_count * channels; i++)
        samples[i] = (int16_t)((int)(i * 37 % 1000) - 500);
    desc.samples = samples;
    kwr_sound sound;
    must(&on, kwr_sound_create(on.engine, &desc, &sound));
    free(samples);
    while (count--)
        must(&on, kwr_sound_play(on.engine, sound, &(kwr_voice_desc)KWR_MUSIC_DESC, NULL));
    return on;
}

static void sound(bench *run) {
    stage few = play_sounds(run, 1, 8), many = play_sounds(run, 2, KWR_MIXER_MAX_VOICES);
    stage tones = bench_stage(run);
    for (int i = 0; i < 8; i++) {
        kwr_tone_desc tone = KWR_TONE_DESC;
        tone.wave = (kwr_wave)(i % (KWR_WAVE_NOISE + 1));
        must(&tones, kwr_tone_play(tones.engine, &tone, &(kwr_voice_desc)KWR_MUSIC_DESC, NULL));
    }
    bench_line lines[] = {
        {"8 mono", mix, &few, 0}, {"8 tones", mix, &tones, 0}, {"64 stereo", mix, &many, 0}};
    bench_measure(run, (bench_group){.scene = "sound", .lines = lines, .count = 3});
    close_stage(&few);
    close_stage(&many);
    close_stage(&tones);
}
BENCH_SCENE("sound", sound)

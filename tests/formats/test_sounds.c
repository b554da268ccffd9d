#include "samples.h"

#include <stdlib.h>

SAMPLE_SUITE(sounds);

enum { STEP = KWR_STEP_FRAMES };

static kwr_sound_desc load(const char *path, kwr_sound *sound) {
    kwr_sound_desc desc = KWR_SOUND_DESC;
    OK(kwr_sound_load(engine, path, sound));
    OK(kwr_sound_get(engine, *sound, &desc));
    return desc;
}

Test(sounds, every_kind_of_wav_gives_the_same_samples) {
    static const char *const names[] = {"8",       "16",         "24",    "32",     "float32",
                                        "float64", "extensible", "piped", "looped", "stale-loop"};
    kwr_bytes wanted = contents_of("tune.raw");
    for (size_t i = 0; i < KWR_COUNT(names); i++) {
        kwr_sound_desc got = load(text_of("wav/%s.wav", names[i]), &(kwr_sound){0});
        bool looped = !strcmp(names[i], "looped");
        CHECK_THAT(got.rate == 44100 && got.channels == 2 && got.frame_count == 301 &&
                       !memcmp(got.samples, wanted.data, wanted.size) &&
                       got.loop_start == (looped ? 100 : 0) && got.loop_end == (looped ? 200 : 301),
                   "%s", names[i]);
    }
    CHECK(strstr(logged(engine), "stale-loop.wav: its loop starts after"));
}

/* Vorbis leaves the last bit to the decoder. */
Test(sounds, a_short_ogg_is_decoded_as_libvorbis_does) {
    kwr_sound_desc got = load("short.ogg", &(kwr_sound){0});
    const int16_t *wanted = (int16_t *)contents_of("short.ogg.raw").data;
    CHECK(got.frame_count == 5000 && got.loop_start == 1000 && got.loop_end == 4000);
    for (int i = 0; i < 5000; i++) CHECK(abs(got.samples[i] - wanted[i]) <= 1);
}

Test(sounds, a_long_ogg_streams_and_loops_at_its_points) {
    kwr_sound sound;
    const int16_t *wanted = (int16_t *)contents_of("long.ogg.raw").data;
    CHECK(!load("long.ogg", &sound).samples);
    CHECK(kwr_memory_used(engine) < 150000);
    OK(kwr_music_play(engine, sound, NULL, NULL));
    int16_t heard[2 * STEP];
    for (int i = 0, at = 0; i < 300 * 2 * STEP; i++) {
        if (i % (2 * STEP) == 0) {
            OK(kwr_step(engine));
            kwr_mix_step(engine, heard);
        }
        CHECK_THAT(abs(heard[i % (2 * STEP)] - wanted[at]) <= 1, "sample %d", i);
        if (++at == 2 * 130101) at = 2 * 30001;
    }
}

static uint64_t next_step_of(kwr_engine *which) {
    int16_t heard[2 * STEP];
    OK_IN(which, kwr_step(which));
    kwr_mix_step(which, heard);
    return kwr_hash(heard, sizeof heard, 0);
}

static void check_restores(const char *path, int voices) {
    enum { STEPS = 200 };
    static saved_state states[STEPS];
    static uint64_t sounds[STEPS];
    kwr_sound sound;
    CHECK(load(path, &sound).frame_count >= 150000 - 300);
    kwr_voice_desc desc = KWR_VOICE_DESC;
    desc.pitch = KWR_FIXED(0.95);
    for (int i = 0; i < voices; i++, desc.time += 90000 << i)
        OK(kwr_sound_play(engine, sound, &desc, NULL));
    for (int i = 0; i < STEPS; i++)
        states[i] = save_state(engine), sounds[i] = next_step_of(engine);

    kwr_engine *other = new_engine(NULL);
    OK_IN(other, kwr_files_set_root(other, SAMPLES));
    for (int i = 0; i < 2 * STEPS; i++) {
        int at = i < STEPS ? i * 77 % STEPS : 2 * STEPS - 1 - i;
        OK_IN(other, kwr_state_restore(other, states[at].bytes, states[at].size));
        CHECK_THAT(next_step_of(other) == sounds[at], "%s: step %d", path, at);
    }
    for (int i = 0; i < STEPS; i++) free(states[i].bytes);
    free_engine(other);
}

Test(sounds, a_stream_sounds_exactly_the_same_after_any_restore) { check_restores("long.ogg", 3); }

Test(sounds, a_stream_cut_from_a_longer_sound_restores_to_the_same_place) {
    CHECK_EQ(load("late.ogg", &(kwr_sound){0}).frame_count, 150000);
    check_restores("late.ogg", 1);
    check_restores("early.ogg", 1);
}

Test(sounds, an_mp3_or_a_chain_sounds_exactly_the_same_after_any_restore) {
    check_restores("long.mp3", 2);
    check_restores("thin.mp3", 1);
    check_restores("chain.ogg", 1);
}

Test(sounds, an_mp3_has_the_length_and_samples_of_what_was_encoded_and_loops_with_no_gap) {
    kwr_sound sound;
    const int16_t *wanted = (int16_t *)contents_of("long.mp3.raw").data;
    kwr_sound_desc got = load("long.mp3", &sound);
    CHECK(!got.samples && got.frame_count == 150000 && got.channels == 2 && got.rate == 48000);
    OK(kwr_music_play(engine, sound, NULL, NULL));
    int16_t heard[2 * STEP];
    for (int i = 0; i < 200 * 2 * STEP; i++) {
        if (i % (2 * STEP) == 0) {
            OK(kwr_step(engine));
            kwr_mix_step(engine, heard);
        }
        CHECK_THAT(abs(heard[i % (2 * STEP)] - wanted[i % 300000]) <= 1, "sample %d", i);
    }
}

Test(sounds, an_mp3_that_is_cut_off_plays_with_a_warning) {
    kwr_bytes file = contents_of("long.mp3");
    serve("a", file.data, file.size / 2);
    CHECK(load("a", &(kwr_sound){0}).frame_count < 150000 && strstr(logged(engine), "a: has "));
    serve("b", file.data, 300);
    FAILS(kwr_sound_load(engine, "b", &(kwr_sound){0}), KWR_ERR_FORMAT, "b: the MP3 is cut off");
}

Test(sounds, ima_adpcm_is_decoded_as_sox_does) {
    kwr_sound_desc got = load("ima.wav", &(kwr_sound){0});
    CHECK(got.frame_count == 4 * 301 && got.channels == 2);
    CHECK(!memcmp(got.samples, contents_of("ima.wav.raw").data, 4 * 301 * 4));
}

Test(sounds, loop_tags_are_read_in_the_spellings_of_other_players) {
    static const char *const paths[] = {"underscore.ogg", "times.ogg", "short.mp3"};
    for (size_t i = 0; i < KWR_COUNT(paths); i++) {
        kwr_sound_desc got = load(paths[i], &(kwr_sound){0});
        CHECK_THAT(got.frame_count == 5000 && got.loop_start == 1000 && got.loop_end == 4000, "%s",
                   paths[i]);
    }
    CHECK(!*logged(engine) && load("nonsense.ogg", &(kwr_sound){0}).loop_start == 0);
    CHECK(strstr(logged(engine), "\"LOOPSTART=soon\" is ignored"));
}

Test(sounds, a_chained_ogg_plays_whole_or_says_why_not) {
    kwr_sound_desc got = load("chain.ogg", &(kwr_sound){0});
    CHECK(got.frame_count == 155000 && got.channels == 2 && !*logged(engine));
    kwr_bytes once = contents_of("short.ogg");
    char *twice = malloc(2 * once.size);
    memcpy((char *)memcpy(twice, once.data, once.size) + once.size, once.data, once.size);
    uint32_t frames = load("short.ogg", &(kwr_sound){0}).frame_count;
    CHECK_EQ(load("uneven-chain.ogg", &(kwr_sound){0}).frame_count, 5000);
    CHECK(strstr(logged(engine), "only the first 1 of its 2 chained parts"));

    serve("twice.ogg", twice, 2 * once.size);
    CHECK_EQ(load("twice.ogg", &(kwr_sound){0}).frame_count, 2 * frames);
    free(twice);
}

Test(sounds, bad_files_are_named_with_their_cause) {
    kwr_sound sound;
    FAILS(kwr_sound_load(engine, "bad/adpcm.wav", &sound), KWR_ERR_FORMAT, "save it as PCM");
    FAILS(kwr_sound_load(engine, "bad/surround.wav", &sound), KWR_ERR_FORMAT, "6 channels");
    FAILS(kwr_sound_load(engine, "bad/slow.wav", &sound), KWR_ERR_FORMAT, "10 Hz");
    FAILS(kwr_sound_load(engine, "bad/silent.wav", &sound), KWR_ERR_FORMAT, "no samples");
    FAILS(kwr_sound_load(engine, "order.png", &sound), KWR_ERR_FORMAT, "order.png: not a WAV");
}

Test(sounds, a_file_cut_off_anywhere_or_an_ogg_changed_anywhere_is_refused) {
    kwr_bytes wav = contents_of("wav/8.wav"), ogg = contents_of("short.ogg");
    kwr_sound sound;
    for (size_t size = 0; size < wav.size; size++) {
        serve("a", wav.data, size);
        FAILS(kwr_sound_load(engine, "a", &sound), KWR_ERR_FORMAT, size < 12 ? "a: " : "cut off");
    }
    for (size_t at = 0; at < ogg.size; at += 3) {
        serve("a", ogg.data, at);
        FAILS(kwr_sound_load(engine, "a", &sound), KWR_ERR_FORMAT, "a: ");
        serve("a", ogg.data, ogg.size);
        ogg.data[at] ^= 4;
        FAILS(kwr_sound_load(engine, "a", &sound), KWR_ERR_FORMAT, "a: ");
        ogg.data[at] ^= 4;
    }
}

static kwr_status load_and_play(void) {
    kwr_sound sound;
    KWR_TRY(kwr_sound_load(engine, "wav/24.wav", &sound));
    KWR_TRY(kwr_sound_load(engine, "short.ogg", &sound));
    KWR_TRY(kwr_sound_load(engine, "long.mp3", &sound));
    KWR_TRY(kwr_sound_load(engine, "long.ogg", &sound));
    return kwr_music_play(engine, sound, NULL, NULL);
}

Test(sounds, running_out_of_memory_leaks_nothing) { check_running_out_of_memory(load_and_play); }

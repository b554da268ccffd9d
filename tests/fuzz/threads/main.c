/* make check-threads runs this under ThreadSanitizer, with which Criterion cannot start. */
#include "tests/fuzz/targets.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKERS = 4, BAND_HEIGHT = SCREEN_HEIGHT / WORKERS };

static glob_t seeds[KWR_COUNT(fuzz_targets)];

static void *run_every_seed(void *unused) {
    for (size_t i = 0; i < KWR_COUNT(fuzz_targets); i++)
        for (size_t j = 0; j < seeds[i].gl_pathc; j++) {
            fuzz_input input = read_input(seeds[i].gl_pathv[j]);
            bool accepted = fuzz_targets[i].run(input);
            REQUIRE(accepted || !fuzz_targets[i].is_file, "%s is refused", seeds[i].gl_pathv[j]);
            free((void *)input.bytes);
        }
    return unused;
}

static void two_engines_share_nothing(void) {
    for (size_t i = 0; i < KWR_COUNT(fuzz_targets); i++)
        seeds[i] = find_seeds(fuzz_targets[i].name);
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        REQUIRE(pthread_create(&threads[i], NULL, run_every_seed, NULL) == 0, "a thread failed");
    for (int i = 0; i < 2; i++) REQUIRE(pthread_join(threads[i], NULL) == 0, "a thread failed");
}

static kwr_engine *engine;
static uint32_t whole[SCREEN_HEIGHT][SCREEN_WIDTH], banded[SCREEN_HEIGHT][SCREEN_WIDTH];
static int pictures_compared;

static void *draw_band(void *number) {
    int32_t worker = (intptr_t)number;
    kwr_target target = {banded, sizeof banded[0], KWR_ARGB8888, SCREEN_AREA};
    kwr_rect band = {0, worker * BAND_HEIGHT, SCREEN_WIDTH, BAND_HEIGHT};
    REQUIRE(kwr_draw(engine, &target, &band, worker) == KWR_OK, "band %d is refused", worker);
    return NULL;
}

static void draw_in_bands(kwr_engine *which) {
    engine = which;
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = KWR_ARGB8888;
    frame.area = SCREEN_AREA;
    frame.workers = WORKERS;
    if (kwr_prepare(engine, &frame) != KWR_OK) return;
    pthread_t threads[WORKERS];
    for (intptr_t i = 0; i < WORKERS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, draw_band, (void *)i) == 0, "a thread failed");
    for (int i = 0; i < WORKERS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0, "a thread failed");
    MUST(engine, kwr_draw(engine, &(kwr_target){whole, sizeof whole[0], KWR_ARGB8888, SCREEN_AREA},
                          NULL, 0));
    REQUIRE(memcmp(whole, banded, sizeof whole) == 0, "the bands make another picture");
    pictures_compared++;
}

static void bands_make_the_picture_of_one_thread(void) {
    kwr_random generator = {2};
    for (int round = 0; round < 100; round++) {
        uint8_t bytes[1000];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = kwr_random_next(&generator);
        make_calls((fuzz_input){bytes, sizeof bytes}, draw_in_bands);
    }
    REQUIRE(pictures_compared > 90, "only %d pictures were drawn", pictures_compared);
}

int main(void) {
    two_engines_share_nothing();
    bands_make_the_picture_of_one_thread();
    printf("threads: two engines read every seed, and %d scenes drew alike in %d bands\n",
           pictures_compared, WORKERS);
    return 0;
}

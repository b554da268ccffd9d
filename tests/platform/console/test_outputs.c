/* What can be tried with no device. tests/devices runs the rest on a real kernel. */
#include "platform/console/display.h"
#include "platform/console/speaker.h"
#include "tests/support/check.h"

#include <criterion/redirect.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Test(outputs, a_file_that_is_no_display_is_named, .init = cr_redirect_stderr) {
    CHECK(!kwr_display_open("/dev/null", KWR_XRGB8888));
    CHECK(!kwr_display_open(BUILD_DIR "/no-such-card", KWR_XRGB8888));
    cr_assert_stderr_eq_str("kawara: /dev/null: it is not a display\n"
                            "kawara: " BUILD_DIR "/no-such-card: No such file or directory\n");
}

Test(outputs, alsa_gets_a_cushion_of_silence_and_then_every_sample) {
    enum { SAMPLES = 2 * KWR_STEP_FRAMES, CUSHION = 2, STEPS = 3 };
    char path[] = BUILD_DIR "/sound-XXXXXX", device[256];
    close(mkstemp(path));
    snprintf(device, sizeof device, "file:'%s',raw", path);
    static int16_t played[CUSHION + STEPS][SAMPLES], heard[CUSHION + STEPS + 1][SAMPLES];
    kwr_speaker *speaker = kwr_speaker_open(device);
    CHECK(speaker);
    for (int step = CUSHION; step < CUSHION + STEPS; step++) {
        for (int i = 0; i < SAMPLES; i++) played[step][i] = (int16_t)kwr_mix(step * SAMPLES + i);
        kwr_speaker_play(speaker, played[step]);
    }
    kwr_speaker_close(speaker);
    FILE *file = fopen(path, "rb");
    CHECK_EQ(fread(heard, 1, sizeof heard, file), sizeof played);
    fclose(file);
    unlink(path);
    CHECK(memcmp(heard, played, sizeof played) == 0);
}

Test(outputs, a_missing_sound_device_is_only_a_warning, .init = cr_redirect_stderr) {
    CHECK(!kwr_speaker_open("no-such-device"));
}

/* A short run of every target, the same each time. ROUNDS=N in the environment makes it N times as
 * long, and leaves each input in build/tests/input.TARGET before it runs. */
#include "tests/fuzz/choices.h"
#include "tests/fuzz/targets.h"
#include "tests/support/check.h"

#include <criterion/parameterized.h>
#include <stdio.h>
#include <stdlib.h>

enum { VARIANTS = 150, CHOICE_BYTES = 1500 };

static kwr_random generator = {1};

static fuzz_input random_input(size_t size) {
    uint8_t *bytes = malloc(size);
    for (size_t i = 0; i < size; i++) bytes[i] = kwr_random_next(&generator);
    return (fuzz_input){bytes, size};
}

/* Other digits keep a text well formed, and so get further than other bytes. */
static fuzz_input variant_of(const char *path) {
    fuzz_input file = read_input(path), noise = random_input(32);
    uint8_t *bytes = (uint8_t *)file.bytes;
    if (noise.bytes[31] % 2) damage(&(choices){noise, 0}, bytes, file.size);
    for (size_t at = 0; at < file.size; at++)
        if (bytes[at] >= '0' && bytes[at] <= '9' && kwr_random_below(&generator, 40) == 0)
            bytes[at] = "0123456789-e"[kwr_random_below(&generator, 12)];
    free((void *)noise.bytes);
    return file;
}

static bool run_and_free(const fuzz_target *target, fuzz_input input) {
    if (getenv("ROUNDS")) {
        char path[256];
        snprintf(path, sizeof path, BUILD_DIR "/tests/input.%s", target->name);
        FILE *file = fopen(path, "wb");
        CHECK(file && fwrite(input.bytes, 1, input.size, file) == input.size && !fclose(file));
    }
    bool accepted = target->run(input);
    free((void *)input.bytes);
    return accepted;
}

static struct criterion_test_params all_targets(bool only_files) {
    static size_t lists[2][KWR_COUNT(fuzz_targets)];
    size_t count = 0;
    for (size_t i = 0; i < KWR_COUNT(fuzz_targets); i++)
        if (fuzz_targets[i].is_file || !only_files) lists[only_files][count++] = i;
    return cr_make_param_array(size_t, lists[only_files], count);
}

ParameterizedTestParameters(targets, survive_variants) { return all_targets(false); }

ParameterizedTest(size_t *index, targets, survive_variants) {
    const fuzz_target *target = &fuzz_targets[*index];
    glob_t seeds = target->is_file ? find_seeds(target->name) : (glob_t){0};
    const char *rounds = getenv("ROUNDS");
    int count = VARIANTS * (rounds ? atoi(rounds) : 1), accepted = 0;
    for (int i = 0; i < count; i++)
        accepted +=
            run_and_free(target, seeds.gl_pathc ? variant_of(seeds.gl_pathv[i % seeds.gl_pathc])
                                                : random_input(CHOICE_BYTES));
    /* No change gets past the checksums of an Ogg, which only `make fuzz` turns off. */
    CHECK_THAT(accepted > 0 || target->run == fuzz_ogg,
               "%s refused every input, so little of it ran", target->name);
    globfree(&seeds);
}

/* One that took anything would not be reaching its reader. */
ParameterizedTestParameters(targets, refuse_what_is_no_such_file) { return all_targets(true); }

ParameterizedTest(size_t *index, targets, refuse_what_is_no_such_file) {
    static const uint8_t nonsense[] = "\x01\x02 <{ nonsense";
    const fuzz_target *target = &fuzz_targets[*index];
    bool accepted = target->run((fuzz_input){nonsense, sizeof nonsense});
    /* A game whose save cannot be read keeps that aside, and plays all the same. */
    CHECK_THAT(accepted == (target->run == fuzz_save), "%s", target->name);
}

ParameterizedTestParameters(targets, accept_seeds_whichever_allocation_fails) {
    return all_targets(true);
}

ParameterizedTest(size_t *index, targets, accept_seeds_whichever_allocation_fails) {
    const fuzz_target *target = &fuzz_targets[*index];
    glob_t seeds = find_seeds(target->name);
    long failed = 0;
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        long failing = 0;
        do {
            rig_fail_allocation(failing);
            CHECK_THAT(run_and_free(target, read_input(seeds.gl_pathv[i])),
                       "%s is refused when allocation %ld fails", seeds.gl_pathv[i], failing);
            failing++;
        } while (rig_fail_allocation(-1));
        failed += failing - 1;
    }
    cr_log_info("%s: %ld allocations failed, in %zu files", target->name, failed, seeds.gl_pathc);
    globfree(&seeds);
}

/* One libFuzzer program for all targets: TARGET=NAME picks one. Without, it lists them. */
#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

static const fuzz_target *chosen;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *name = getenv("TARGET");
    for (size_t i = 0; i < KWR_COUNT(fuzz_targets); i++) {
        if (!name) puts(fuzz_targets[i].name);
        else if (strcmp(name, fuzz_targets[i].name) == 0) chosen = &fuzz_targets[i];
    }
    if (!name) exit(0);
    REQUIRE(chosen, "there is no target \"%s\"", name);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    chosen->run((fuzz_input){bytes, size});
    return 0;
}

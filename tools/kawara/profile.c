#include "tools/kawara/profile/profile.h"

#include "platform/host/find_rom.h"

#include <stdio.h>

enum { USUAL_FRAMES = 600, MOST_FRAMES = 1000000 };

static const char help[] =
    "Usage: kawara profile ROM [OPTION]...\n\n"
    "Plays a ROM with no window, and lists its costliest Lua functions, the engine's parts, the\n"
    "worst frames, and the sizes of its heap and state against their budgets.\n\n"
    "  --input FILE    a replay to play; without one, nothing is pressed\n"
    "  --frames N      how many to play (the length of the replay, or 600)\n"
    "  --seed N        for the game's random numbers, where the replay has none (0)";

static kwr_status run(profile *self, const char *input, uint64_t frames, uint64_t seed) {
    if (input) KWR_TRY(kwr_replay_read_file(self->engine, input, &self->replay));
    if (!self->replay.seed) self->replay.seed = seed;
    if (!frames) frames = self->replay.length ? self->replay.length : USUAL_FRAMES;
    self->wanted = frames < MOST_FRAMES ? (uint32_t)frames : MOST_FRAMES;

    KWR_TRY(profile_measure(self));
    if (self->frames.count) KWR_TRY(profile_print(self));
    if (self->has_failed)
        return kwr_fail(self->engine, KWR_ERR_SCRIPT, "%s", ""); /* It has said why. */
    return self->frames.count
               ? KWR_OK
               : kwr_fail(self->engine, KWR_ERR_SCRIPT, "the game quit before its first frame");
}

int command_profile(int argc, char **argv) {
    static const struct option options[] = {{"input", required_argument, NULL, 'i'},
                                            {"frames", required_argument, NULL, 'f'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *path = NULL, *input = NULL;
    uint64_t frames = 0, seed = 0;
    for (int option; (option = kwr_next_option(argc, argv, "h", options)) != -1;) {
        if (option == 'h') return puts(help), KWR_EXIT_OK;
        if (option == 'i') input = optarg;
        const bool is_good =
            option == 'i' ||
            (option == 'f' && kwr_read_count("--frames", optarg, 1, MOST_FRAMES, &frames)) ||
            (option == 's' && kwr_read_count("--seed", optarg, 0, UINT64_MAX, &seed));
        if (!is_good) return KWR_EXIT_USAGE;
    }
    if (!kwr_read_path(argc, argv, "a ROM", &path)) return KWR_EXIT_USAGE;

    char bundled[KWR_PATH_SIZE];
    profile self = {.engine = open_engine(KWR_KERNELS_BEST), .path = kwr_find_rom(path, bundled)};
    if (!self.engine) return KWR_EXIT_FAILED;
    const kwr_status status =
        kwr_path_is_rom(self.path, NULL)
            ? run(&self, input, frames, seed)
            : kwr_fail(self.engine, KWR_ERR_FILE, "%s: there is no such ROM", path);

    kwr_replay_free(self.engine, &self.replay);
    kwr_free(self.engine, self.frames.items);
    kwr_free(self.engine, self.functions.items);
    return close_engine(self.engine, status);
}

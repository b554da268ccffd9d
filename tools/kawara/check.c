#include "tools/kawara/check.h"

#include "game/replay.h"
#include "game/rom.h"
#include "platform/system/system.h"

#include <stdio.h>

static const char help[] =
    "Usage: kawara check PATH... [OPTION]...\n\n"
    "Lists every problem, with its file and place. A PATH is a map, tileset, image, atlas, font,\n"
    "sound, script or JSON file, which is known by its contents, or a ROM. Of a ROM it reads all\n"
    "those, looks for the files, modules and globals that its scripts name, and then runs the\n"
    "first step. The exit code is 0 if there is no error, even with warnings.\n\n"
    "  --play N        plays N steps of random input, saving and restoring states as it goes.\n"
    "                  After a script error, a state that does not fit or a run that differs,\n"
    "                  it writes a replay that leads there\n"
    "  --seed N        of the game and of that input (1)\n"
    "  --input FILE    plays this replay first, in the same way\n"
    "  --record FILE   where the replay goes (a new file, ID-check.replay)";

static void count_finding(void *user, kwr_log_level level, const char *message) {
    findings *found = user;
    found->errors += level == KWR_LOG_ERROR;
    found->warnings += level == KWR_LOG_WARNING;
    kwr_log_to_terminal(NULL, level, message);
}

static findings check_alone(const char *path) {
    findings found = {0};
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.logger = count_finding;
    desc.user = &found;
    kwr_engine *engine = NULL;
    if (kwr_engine_create(&desc, &engine) != KWR_OK)
        count_finding(&found, KWR_LOG_ERROR, "out of memory");
    else if (kwr_files_mind_case(engine, path) != KWR_OK ||
             check_file(engine, path, false, &(kwr_map){0}) != KWR_OK)
        count_finding(&found, KWR_LOG_ERROR, engine->message);
    kwr_engine_destroy(engine);
    return found;
}

static void summarize(const char *path, findings found) {
    if (found.errors) printf("%s: %u error%s", path, found.errors, found.errors == 1 ? "" : "s");
    else printf("%s: ok", path);
    if (found.warnings) printf(", %u warning%s", found.warnings, found.warnings == 1 ? "" : "s");
    putchar('\n');
    fflush(stdout);
}

static bool read_option(int option, play_options *play) {
    switch (option) {
    case 'p': return kwr_read_count("--play", optarg, 1, KWR_REPLAY_MAX_STEPS / 2, &play->steps);
    case 's': return kwr_read_count("--seed", optarg, 1, UINT64_MAX, &play->seed);
    case 'i': play->input = optarg; return true;
    case 'r': play->record = optarg; return true;
    default: return false;
    }
}

static bool makes_sense(const play_options *play, char **paths, int count) {
    if (!count) return kwr_complain("name a file or a ROM; see --help");
    if (!play->steps && !play->input)
        return (!play->seed && !play->record) || kwr_complain("--seed and --record need --play");
    if (count > 1 && play->record) return kwr_complain("--record takes the replay of only one ROM");
    for (int i = 0; i < count; i++)
        if (!kwr_path_is_rom(paths[i], NULL) && kwr_system_exists(paths[i]))
            return kwr_complain("%s: only a ROM can be played", paths[i]);
    return true;
}

int command_check(int argc, char **argv) {
    static const struct option options[] = {
        {"play", required_argument, NULL, 'p'},  {"seed", required_argument, NULL, 's'},
        {"input", required_argument, NULL, 'i'}, {"record", required_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},        {0}};
    play_options play = {0};
    for (int option; (option = kwr_next_option(argc, argv, "h", options)) != -1;) {
        if (option == 'h') return puts(help), KWR_EXIT_OK;
        if (!read_option(option, &play)) return KWR_EXIT_USAGE;
    }
    if (!makes_sense(&play, argv + optind, argc - optind)) return KWR_EXIT_USAGE;

    int code = KWR_EXIT_OK;
    for (int i = optind; i < argc; i++) {
        const bool plays = play.steps || play.input;
        findings found = kwr_path_is_rom(argv[i], NULL)
                             ? check_and_play_rom(argv[i], plays ? &play : NULL)
                             : check_alone(argv[i]);
        summarize(argv[i], found);
        if (found.errors) code = KWR_EXIT_FAILED;
    }
    return code;
}

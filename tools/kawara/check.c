#include "tools/kawara/check.h"

#include "game/rom.h"

#include <stdio.h>

static const char help[] =
    "Usage: kawara check PATH...\n\n"
    "Lists every problem, with its file and place. A PATH is a map, tileset, image, atlas, font,\n"
    "sound, script or JSON file, which is known by its contents, or a ROM. Of a ROM it reads all\n"
    "those, and then runs the first step. The exit code is 0 if all load, even with warnings.";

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
    else if (check_file(engine, path, false, &(kwr_map){0}) != KWR_OK)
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

int command_check(int argc, char **argv) {
    static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
    int option = kwr_next_option(argc, argv, "h", options);
    if (option == 'h') puts(help);
    if (option != -1) return option == 'h' ? KWR_EXIT_OK : KWR_EXIT_USAGE;
    if (optind == argc) {
        kwr_complain("name a file or a ROM; see --help");
        return KWR_EXIT_USAGE;
    }
    int code = KWR_EXIT_OK;
    for (int i = optind; i < argc; i++) {
        findings found = kwr_path_is_rom(argv[i], NULL) ? check_rom(argv[i]) : check_alone(argv[i]);
        summarize(argv[i], found);
        if (found.errors) code = KWR_EXIT_FAILED;
    }
    return code;
}

#include "base/text.h"
#include "formats/archive/zip_write.h"
#include "game/rom.h"
#include "tools/kawara/check.h"
#include "tools/kawara/port.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: kawara pack DIR [-o NAME.kawara]\n"
    "       kawara pack DIR --target portmaster [-o NAME.zip|FOLDER]\n\n"
    "Checks a ROM, and then zips it into one file. The same files always give the same bytes.\n"
    "Hidden files, editors' backups and sessions, replays and packed ROMs are left out.\n\n"
    "  -o, --output FILE    (the folder's name and .kawara, in the current folder)\n"
    "  --target portmaster  write a port to install, or the folder for PortMaster's repository\n"
    "  --dist DIR           where `make dist` put the port's players (beside this command)";

typedef struct pack_options {
    const char *path, *output, *dist;
    bool port;
} pack_options;

typedef KWR_ARRAY(char *) path_list;

static kwr_status collect(void *user, kwr_engine *engine, const char *path) {
    path_list *paths = user;
    char *copy = KWR_RESERVE(engine, *paths, 1) ? kwr_text_copy(engine, path) : NULL;
    if (!copy) return KWR_ERR_MEMORY;
    paths->items[paths->count++] = copy;
    return KWR_OK;
}

static kwr_status write_archive(kwr_engine *engine, const char *output, uint32_t *count) {
    path_list paths = {0};
    kwr_status status = kwr_rom_walk(engine, collect, &paths);
    if (status == KWR_OK)
        status = kwr_zip_write(engine, output, (const char *const *)paths.items, paths.count);
    *count = paths.count;
    for (uint32_t i = 0; i < paths.count; i++) kwr_free(engine, paths.items[i]);
    kwr_free(engine, paths.items);
    return status;
}

static kwr_status pack(kwr_engine *engine, const pack_options *options) {
    const char *path = options->path;
    kwr_rom rom;
    KWR_TRY(kwr_rom_locate(engine, kwr_game_kind_for(path), path, NULL, &rom));
    char *folder = rom.root.text[0] && !kwr_path_is_archive(rom.root.text)
                       ? realpath(rom.root.text, NULL)
                       : NULL;
    if (!folder) return kwr_fail(engine, KWR_ERR_FILE, "%s: there is no such folder to pack", path);
    kwr_path named;
    kwr_format_text(named.text, sizeof named.text, "%s.kawara", kwr_path_name(folder));
    free(folder);
    uint32_t errors = check_rom(path).errors;
    if (errors)
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: not packed, for %u error%s", path, errors,
                        errors == 1 ? "" : "s");
    if (options->port)
        return pack_port(engine, path, write_archive, options->dist, options->output);
    const char *output = options->output ? options->output : named.text;
    uint32_t count = 0;
    KWR_TRY(kwr_rom_mount(engine, &rom));
    KWR_TRY(write_archive(engine, output, &count));
    printf("Packed %u file%s into %s\n", count, count == 1 ? "" : "s", output);
    return KWR_OK;
}

static bool read_option(int option, pack_options *out) {
    if (option == 'o') out->output = optarg;
    else if (option == 'd') out->dist = optarg;
    else if (option != 't') return false;
    else if (strcmp(optarg, "portmaster") == 0) out->port = true;
    else return kwr_complain("--target takes portmaster, not '%s'", optarg);
    return true;
}

static bool check_options(const pack_options *options) {
    if (options->port) return true;
    if (options->dist) return kwr_complain("--dist goes with --target portmaster");
    /* Hosts go by the ending. It also keeps a slip from replacing one of the game's own files. */
    return !options->output || kwr_path_is_archive(options->output) ||
           kwr_complain("a packed ROM's name ends with .kawara or .zip, and '%s' does not",
                        options->output);
}

int command_pack(int argc, char **argv) {
    static const struct option known[] = {{"output", required_argument, NULL, 'o'},
                                          {"target", required_argument, NULL, 't'},
                                          {"dist", required_argument, NULL, 'd'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    pack_options options = {0};
    for (int option; (option = kwr_next_option(argc, argv, "o:h", known)) != -1;) {
        if (option == 'h') puts(help);
        if (!read_option(option, &options)) return option == 'h' ? KWR_EXIT_OK : KWR_EXIT_USAGE;
    }
    if (!kwr_read_path(argc, argv, "the folder of a ROM", &options.path) ||
        !check_options(&options))
        return KWR_EXIT_USAGE;
    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    return engine ? close_engine(engine, pack(engine, &options)) : KWR_EXIT_FAILED;
}

#include "base/text.h"
#include "formats/zip_write.h"
#include "game/rom.h"
#include "tools/kawara/check.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: kawara pack DIR [-o NAME.kawara]\n\n"
    "Checks a ROM, and then zips it into one file. The same files always give the same bytes. "
    "Hidden\n"
    "files, editors' backups and sessions, replays and packed ROMs are left out.\n\n"
    "  -o, --output FILE   (the folder's name and .kawara, in the current folder)";

typedef KWR_ARRAY(char *) path_list;

static kwr_status collect(void *user, kwr_engine *engine, const char *path) {
    path_list *paths = user;
    char *copy = KWR_RESERVE(engine, *paths, 1) ? kwr_text_copy(engine, path) : NULL;
    if (!copy) return KWR_ERR_MEMORY;
    paths->items[paths->count++] = copy;
    return KWR_OK;
}

static kwr_status write_archive(kwr_engine *engine, const char *output) {
    path_list paths = {0};
    kwr_status status = kwr_rom_walk(engine, collect, &paths);
    if (status == KWR_OK)
        status = kwr_zip_write(engine, output, (const char *const *)paths.items, paths.count);
    if (status == KWR_OK)
        printf("Packed %u file%s into %s\n", paths.count, paths.count == 1 ? "" : "s", output);
    for (uint32_t i = 0; i < paths.count; i++) kwr_free(engine, paths.items[i]);
    kwr_free(engine, paths.items);
    return status;
}

static kwr_status pack(kwr_engine *engine, const char *path, const char *output) {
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
    KWR_TRY(kwr_rom_mount(engine, &rom));
    return write_archive(engine, output ? output : named.text);
}

int command_pack(int argc, char **argv) {
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'}, {"help", no_argument, NULL, 'h'}, {0}};
    const char *path = NULL, *output = NULL;
    for (int option; (option = kwr_next_option(argc, argv, "o:h", options)) != -1;) {
        if (option == 'h') puts(help);
        if (option != 'o') return option == 'h' ? KWR_EXIT_OK : KWR_EXIT_USAGE;
        output = optarg;
    }
    if (!kwr_read_path(argc, argv, "the folder of a ROM", &path)) return KWR_EXIT_USAGE;
    /* Hosts go by the ending. It also keeps a slip from replacing one of the game's own files. */
    if (output && !kwr_path_is_archive(output)) {
        kwr_complain("a packed ROM's name ends with .kawara or .zip, and '%s' does not", output);
        return KWR_EXIT_USAGE;
    }
    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    return engine ? close_engine(engine, pack(engine, path, output)) : KWR_EXIT_FAILED;
}

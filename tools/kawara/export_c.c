#include "base/text.h"
#include "formats/path.h"
#include "tools/kawara/commands.h"
#include "tools/kawara/export_write.h"

#include <stdio.h>

enum { NAME_SIZE = 64 };
static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static const char help[] = "Usage: kawara export-c MAP [-o OUT.c] [--name NAME]\n"
                           "Writes a map and its art as constants in C, which kwr_map_import uses "
                           "in place. The file works\n"
                           "only with this version of Kawara.\n\n"
                           "  -o, --output FILE  where to write (the standard output)\n"
                           "  --name NAME        of the constant (level_map, for level.tmx)";

static void name_after_file(const char *path, char name[NAME_SIZE]) {
    const char *file = kwr_path_name(path);
    int length = kwr_min((int)strcspn(file, "."), NAME_SIZE - (int)sizeof "_map");
    kwr_format_text(name, NAME_SIZE, kwr_is_digit(*file) ? "map_%.*s" : "%.*s_map", length, file);
    for (char *at = name; *(at += strspn(at, name_letters));) *at = '_';
}

static bool check_name(const char *name) {
    size_t length = strspn(name, name_letters);
    return (length && length < NAME_SIZE && !name[length] && !kwr_is_digit(*name)) ||
           kwr_complain("--name takes a name in C of up to %d characters, not '%s'", NAME_SIZE - 1,
                        name);
}

int command_export_c(int argc, char **argv) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"name", required_argument, NULL, 'n'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *path = NULL, *output = NULL, *name = NULL;
    for (int option; (option = kwr_next_option(argc, argv, "o:h", options)) != -1;) {
        if (option == 'o') output = optarg;
        else if (option == 'n') name = optarg;
        else if (option != 'h') return KWR_EXIT_USAGE;
        else return puts(help) < 0 ? KWR_EXIT_FAILED : KWR_EXIT_OK;
    }
    if (!kwr_read_path(argc, argv, "a map", &path) || (name && !check_name(name)))
        return KWR_EXIT_USAGE;
    char own_name[NAME_SIZE];
    name_after_file(path, own_name);
    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    if (!engine) return KWR_EXIT_FAILED;
    kwr_map map;
    kwr_status status = kwr_map_load(engine, path, &map);
    if (status == KWR_OK) status = export_map(engine, map, name ? name : own_name, output);
    return close_engine(engine, status);
}

#include "platform/host/find_rom.h"

#include "platform/host/macros.h"
#include "platform/system/system.h"

#include <stdio.h>
#include <string.h>

/* `place` is relative to the folder that holds `file`, and ends with a slash unless it is empty.
 * The name ends at its first slash. */
static bool find_near(const char *file, const char *place, const char *name,
                      char out[KWR_PATH_SIZE]) {
    const char *slash = strrchr(file, '/');
    int length = snprintf(out, KWR_PATH_SIZE, "%.*s%s%.*s", slash ? (int)(slash - file) + 1 : 0,
                          file, place, (int)strcspn(name, "/"), name);
    if (length < 0 || (size_t)length + sizeof "/main.lua" > KWR_PATH_SIZE) return false;

    memcpy(out + length, "/main.lua", sizeof "/main.lua");
    if (kwr_system_exists(out)) {
        out[length] = '\0';
        return true;
    }
    memcpy(out + length, ".kawara", sizeof ".kawara");
    return kwr_system_exists(out);
}

bool kwr_find_rom_beside(const char *rom, const char *name, char out[KWR_PATH_SIZE]) {
    if (!find_near(rom, "", name, out) && !find_near(rom, "roms/", name, out)) return false;
    const char *slash = strchr(name, '/');
    size_t length = strlen(out);
    if (slash)
        snprintf(out + length, KWR_PATH_SIZE - length, "%c%s", kwr_path_is_archive(out) ? '#' : '/',
                 slash + 1);
    return true;
}

static bool find_bundled(const char *name, char out[KWR_PATH_SIZE]) {
    /* In a checkout, in an unpacked archive (whose menu is not in roms/), and after an install. */
    static const char *const places[] = {"../roms/", "roms/", "", "../share/kawara/roms/"};
    char program[KWR_PATH_SIZE];
    if (!kwr_system_program_path(program)) return false;
    for (size_t i = 0; i < KWR_COUNT(places); i++)
        if (find_near(program, places[i], name, out)) return true;
    return false;
}

const char *kwr_find_rom(const char *path, char room[KWR_PATH_SIZE]) {
    bool is_bare_name = path && path[0] && path[0] != '.' && !strpbrk(path, "/\\");
    if (path && (!is_bare_name || kwr_system_exists(path))) return path;
    return find_bundled(path ? path : "menu", room) ? room : path;
}

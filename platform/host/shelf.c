#include "platform/host/shelf.h"

#include "base/text.h"
#include "formats/disk.h"
#include "game/rom.h"

#include <unistd.h>

/* `place` is relative to the folder that holds `file`, and ends with a slash unless it is empty. */
static bool find_near(const char *file, const char *place, const char *name, kwr_path *out) {
    int folder = (int)(kwr_path_name(file) - file);
    kwr_format_text(out->text, sizeof out->text, "%.*s%s%s/" KWR_ROM_SCRIPT, folder, file, place,
                    name);
    if (kwr_disk_stamp(out->text)) {
        *strrchr(out->text, '/') = '\0';
        return true;
    }
    kwr_format_text(out->text, sizeof out->text, "%.*s%s%s.kawara", folder, file, place, name);
    return kwr_disk_stamp(out->text) != 0;
}

bool kwr_shelf_find_beside(const char *rom, const char *name, kwr_path *out) {
    const char *slash = strchr(name, '/');
    if (!slash) return find_near(rom, "", name, out);
    kwr_path id, holder;
    kwr_format_text(id.text, sizeof id.text, "%.*s", (int)(slash - name), name);
    if (!find_near(rom, "", id.text, &holder)) return false;
    kwr_format_text(out->text, sizeof out->text, "%s%c%s", holder.text,
                    kwr_path_is_archive(holder.text) ? '#' : '/', slash + 1);
    return true;
}

static bool find_bundled(const char *name, kwr_path *out) {
    /* In a checkout, in an unpacked archive, and after an install. */
    static const char *const places[] = {"../roms/", "roms/", "../share/kawara/roms/"};
    kwr_path program = {""};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) <= 0) return false;
    for (size_t i = 0; i < KWR_COUNT(places); i++)
        if (find_near(program.text, places[i], name, out)) return true;
    return false;
}

const char *kwr_shelf_resolve(const char *path, kwr_path *room) {
    if (path && (!kwr_is_game_id(path) || kwr_disk_stamp(path))) return path;
    return find_bundled(path ? path : "menu", room) ? room->text : path;
}

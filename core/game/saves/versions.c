/* A save that is named after its ROM's file would be lost to each update that renames the file. So
 * a game with none starts from an older version's. That is only read, so its version still finds
 * it. */
#include "game/saves/folder.h"

#include "base/text.h"
#include "formats/disk.h"

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

/* Whether this ends a file's name with a version: "1.1", "v2", "1.0-beta3", "2026-12-01", or a
 * browser's "(2)". A bare number does not, as "frog-2" may well be another game. */
static bool is_version(const char *text, const char *end) {
    bool announced = is_one_of(*text, "vV(");
    const char *digits = text + announced, *after = digits;
    while (after < end && kwr_is_digit(*after)) after++;
    if (after == digits) return false;
    return announced || (after + 1 < end && is_one_of(*after, "._-") && kwr_is_digit(after[1])) ||
           after - digits == sizeof "20261201" - 1;
}

size_t kwr_length_without_version(const char *name, size_t length) {
    for (size_t at = 1; at < length; at++) {
        bool starts_word = is_one_of(name[at - 1], " _-") || name[at] == '(';
        if (!starts_word || !is_version(name + at, name + length)) continue;
        while (at > 1 && is_one_of(name[at - 1], " _-")) at--;
        return at;
    }
    return length;
}

/* Less a "~2": see owner.c. */
static size_t length_without_number(const char *name, size_t length) {
    size_t at = length;
    while (at && kwr_is_digit(name[at - 1])) at--;
    return at > 1 && at < length && name[at - 1] == '~' ? at - 1 : length;
}

typedef struct search {
    bool in_ram; /* Among a frontend's files. */
    int64_t newest;
    kwr_records found;
} search;

/* True if it has become the best. */
static bool take_if_newer(kwr_saves *saves, const char *path, search *best) {
    kwr_save save;
    const int64_t modified = kwr_disk_modified(path);
    if (modified <= best->newest || kwr_saves_read_file(saves, path, &save) != KWR_OK) return false;
    kwr_records_move(saves->memory, &best->found, &save.records);
    kwr_save_free(saves->memory, &save);
    best->newest = modified;
    return true;
}

static kwr_status consider_version(kwr_saves *saves, const char *name, const char *path,
                                   void *user) {
    search *best = user;
    const char *ending = best->in_ram ? ".srm" : ".save";
    if (!kwr_path_ends_with(name, ending)) return KWR_OK;
    const size_t whole = strlen(name) - strlen(ending), stem = length_without_number(name, whole);
    const size_t length = kwr_length_without_version(name, stem);
    const bool is_namesake = stem == saves->stem && memcmp(name, saves->name, stem) == 0;
    if (!is_namesake && length == kwr_length_without_version(saves->name, saves->stem) &&
        kwr_same_but_for_case(name, saves->name, length) &&
        !kwr_saves_is_of_another_game(saves, name, whole, best->in_ram))
        take_if_newer(saves, path, best);
    return KWR_OK;
}

static kwr_status find_older_version(kwr_saves *saves, search *best) {
    if (!saves->mirrors_ram && saves->machine->manifest.has_id) return KWR_OK;
    KWR_TRY(kwr_saves_each_file(saves, saves->folder.text, consider_version, best));
    best->in_ram = true;
    return kwr_saves_each_file(saves, saves->frontend_folder.text, consider_version, best);
}

static void consider_namesake(kwr_saves *saves, search *best) {
    const char *path = saves->copies_from.text;
    if (path[0] && take_if_newer(saves, path, best) && best->found.count)
        kwr_machine_tell(saves->machine,
                         "Another game or version of this name has saved. This one starts from a "
                         "copy of %s.",
                         kwr_path_name(path));
    else if (!path[0] && !best->found.count)
        kwr_machine_tell(saves->machine, "Another game has this name, so this one saves as %s.",
                         kwr_path_name(saves->path.text));
}

kwr_status kwr_saves_inherit(kwr_saves *saves) {
    search best = {0};
    kwr_status status = find_older_version(saves, &best);
    if (status == KWR_OK && saves->name_is_new) consider_namesake(saves, &best);
    if (status == KWR_OK && best.found.count) {
        status = kwr_store_replace(saves->machine, &best.found, NULL, KWR_KEPT_REPLACED);
        kwr_store_publish(saves->machine);
    }
    kwr_records_free(saves->memory, &best.found);
    return status;
}

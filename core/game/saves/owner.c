/* Whose save a name is. Two games may have one name, as most names come from a ROM's file. So a
 * file beside the save says who wrote it, and another game gets "NAME~2", "NAME~3" and so on.
 *
 * With neither an id nor a title, an update in a new place cannot be told from another game. It
 * then gets a name of its own and starts from a copy, which loses nothing in either case. */
#include "game/saves/folder.h"

#include "base/io.h"
#include "base/text.h"
#include "formats/disk.h"
#include "formats/output.h"

#include <stdlib.h>

#define ENDING ".save.owner"
enum { OWNER_MAGIC = 0x574f574b /* "KWOW" */, OWNER_SIZE = 36 };

static bool transfer_owner(kwr_io_mode mode, kwr_span bytes, kwr_save_owner *owner) {
    kwr_io io = {.mode = mode, .bytes = (uint8_t *)(uintptr_t)bytes.bytes, .size = bytes.size};
    uint32_t magic = OWNER_MAGIC;
    KWR_IO(&io, magic);
    KWR_IO(&io, owner->id);
    KWR_IO(&io, owner->title);
    KWR_IO(&io, owner->place);
    KWR_IO(&io, owner->scripts);
    return bytes.size >= OWNER_SIZE && magic == OWNER_MAGIC;
}

static kwr_status read_owner(kwr_saves *saves, const char *path, kwr_save_owner *out) {
    kwr_span bytes;
    KWR_TRY(kwr_saves_read_bytes(saves, path, &bytes));
    const bool is_read = transfer_owner(KWR_IO_RESTORE, bytes, out);
    kwr_free(saves->disk, (void *)(uintptr_t)bytes.bytes);
    return is_read ? KWR_OK : KWR_ERR_FORMAT;
}

static uint64_t hash_of(const char *text, size_t length) { return kwr_hash(text, length, 0) | 1; }

/* Only the scripts, as reading all of a game's art and music would slow its start. */
static kwr_status hash_if_script(void *hash, kwr_engine *engine, const char *path) {
    return kwr_path_ends_with(path, ".lua") ? kwr_hash_file(engine, path, hash) : KWR_OK;
}

static kwr_save_owner describe_game(kwr_saves *saves) {
    const kwr_owned_manifest *manifest = &saves->machine->manifest;
    const kwr_rom *rom = &saves->machine->rom;
    const char *id = manifest->id, *title = manifest->title;
    kwr_save_owner game = {0};
    if (manifest->has_id) game.id = hash_of(id, strlen(id));
    if (strcmp(title, id) != 0)
        game.title = hash_of(title, kwr_length_without_version(title, strlen(title)));

    kwr_path working = {""}, whole;
    const char *path = rom->root.text[0] ? rom->root.text : rom->main.text;
    if (!kwr_path_is_absolute(path)) kwr_disk_working_folder(&working);
    if (path[0] && !rom->archive.bytes &&
        kwr_path_join(saves->memory, working.text, path, &whole) == KWR_OK)
        game.place = hash_of(whole.text, strlen(whole.text));

    if (game.id || !path[0]) return game;
    const kwr_status status = rom->root.text[0]
                                  ? kwr_rom_walk(saves->memory, hash_if_script, &game.scripts)
                                  : hash_if_script(&game.scripts, saves->memory, path);
    if (status != KWR_OK) game.scripts = 0;
    return game;
}

/* From the worst to the best. */
typedef enum likeness { ANOTHER_GAME, MAYBE_THE_SAME, THE_SAME, THE_SAME_COPY } likeness;

static likeness compare(kwr_save_owner a, kwr_save_owner b) {
    const bool by_id = a.id && b.id, by_title = a.title && b.title;
    const bool in_place = a.place && a.place == b.place;
    const bool same_scripts = a.scripts && a.scripts == b.scripts;
    if (in_place && same_scripts) return THE_SAME_COPY;
    if (by_id ? a.id != b.id : by_title && a.title != b.title) /* Its maker may have renamed it. */
        return in_place || same_scripts ? MAYBE_THE_SAME : ANOTHER_GAME;
    if (in_place) return THE_SAME_COPY;
    const bool are_in_c = !(a.scripts || b.scripts || a.place || b.place);
    return by_id || by_title || same_scripts || are_in_c ? THE_SAME : MAYBE_THE_SAME;
}

bool kwr_saves_is_of_another_game(kwr_saves *saves, const char *name, size_t length, bool is_ram) {
    kwr_path path;
    kwr_save_owner owner;
    kwr_format_text(path.text, sizeof path.text, "%s/%.*s~2" ENDING, saves->folder.text,
                    (int)length, name);
    if (is_ram && kwr_disk_stamp(path.text)) return true; /* It is of whichever ran last. */
    kwr_format_text(path.text, sizeof path.text, "%s/%.*s" ENDING, saves->folder.text, (int)length,
                    name);
    return read_owner(saves, path.text, &owner) == KWR_OK &&
           compare(owner, saves->game) == ANOTHER_GAME;
}

typedef struct search {
    uint32_t highest, best; /* Numbers of names. NAME itself is 1, and zero is none. */
    bool has_first;
    likeness likeness;
    int64_t modified; /* Of the best one's save. */
} search;

static uint32_t number_of(const kwr_saves *saves, const char *name) {
    if (strncmp(name, saves->name, saves->stem) != 0) return 0;
    char *end = (char *)(uintptr_t)name + saves->stem;
    const unsigned long number =
        *end == '~' && kwr_is_digit(end[1]) ? strtoul(end + 1, &end, 10) : 1;
    return number < INT32_MAX && strcmp(end, ENDING) == 0 ? (uint32_t)number : 0;
}

static void name_with_number(const kwr_saves *saves, uint32_t number, kwr_path *out) {
    kwr_format_text(out->text, sizeof out->text, number > 1 ? "%.*s~%u" : "%.*s", (int)saves->stem,
                    saves->name, (unsigned)number);
}

static kwr_path path_of_save(const kwr_saves *saves, uint32_t number) {
    kwr_path name, path;
    name_with_number(saves, number, &name);
    kwr_format_text(path.text, sizeof path.text, "%s/%s.save", saves->folder.text, name.text);
    return path;
}

static kwr_status consider(kwr_saves *saves, const char *name, const char *path, void *user) {
    search *found = user;
    const uint32_t number = number_of(saves, name);
    kwr_save_owner owner = {0};
    if (!number) return KWR_OK;
    if (number > found->highest) found->highest = number;
    const kwr_status status = read_owner(saves, path, &owner);
    if (status == KWR_ERR_MEMORY) return status;
    const bool is_read = status == KWR_OK;
    found->has_first |= number == 1 && is_read;

    const likeness like = is_read ? compare(owner, saves->game) : MAYBE_THE_SAME;
    const int64_t modified = kwr_disk_modified(path_of_save(saves, number).text);
    if (like < found->likeness || (like == found->likeness && modified <= found->modified))
        return KWR_OK;
    found->best = number;
    found->likeness = like;
    found->modified = modified;
    saves->owner = owner;
    return KWR_OK;
}

kwr_status kwr_saves_find_own_name(kwr_saves *saves) {
    saves->stem = strlen(saves->name);
    saves->path = path_of_save(saves, 1);
    saves->game = describe_game(saves);
    search found = {0};
    /* A folder that cannot be read is reported when the save is. */
    if (kwr_saves_each_file(saves, saves->folder.text, consider, &found) == KWR_ERR_MEMORY)
        return KWR_ERR_MEMORY;

    uint32_t number = found.best;
    if (found.likeness < THE_SAME) {
        saves->owner = (kwr_save_owner){0};
        number = found.has_first ? found.highest + 1 : 1;
        saves->name_is_new = number > 1;
        if (number > 1 && found.likeness == MAYBE_THE_SAME)
            saves->copies_from = path_of_save(saves, found.best);
    }

    kwr_path name;
    name_with_number(saves, number, &name);
    kwr_format_text(saves->name, sizeof saves->name, "%s", name.text);
    saves->path = path_of_save(saves, number);
    saves->ram_is_shared |= saves->mirrors_ram && (number > 1 || found.highest > 1);
    return KWR_OK;
}

void kwr_saves_write_owner(kwr_saves *saves) {
    if (!memcmp(&saves->owner, &saves->game, sizeof saves->game)) return;
    uint8_t bytes[OWNER_SIZE];
    kwr_path path;
    transfer_owner(KWR_IO_SAVE, (kwr_span){bytes, sizeof bytes}, &saves->game);
    kwr_format_text(path.text, sizeof path.text, "%s.owner", saves->path.text);
    if (kwr_file_write(saves->memory, path.text, bytes, sizeof bytes) == KWR_OK)
        saves->owner = saves->game;
}

const char *kwr_saves_name(const kwr_saves *saves) { return saves->name; }

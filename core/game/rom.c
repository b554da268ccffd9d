#include "game/rom.h"

#include "base/text.h"
#include "formats/disk.h"

enum { MAX_FOLDER_DEPTH = 32 };

bool kwr_path_is_rom_entry(const char *path) {
    const char *name = kwr_path_name(path);
    return strcmp(name, KWR_ROM_SCRIPT) == 0 || strcmp(name, KWR_ROM_MANIFEST) == 0;
}

bool kwr_path_is_archive(const char *path) {
    return kwr_path_ends_with(path, ".kawara") || kwr_path_ends_with(path, ".zip");
}

/* The '#' of "game.zip#main.lua", which is how libretro names a file in an archive, or NULL. */
static const char *member_mark(const char *path) {
    for (const char *mark = path; (mark = strchr(mark, '#')); mark++)
        if ((mark - path >= 4 && kwr_same_but_for_case(mark - 4, ".zip", 4)) ||
            (mark - path >= 7 && kwr_same_but_for_case(mark - 7, ".kawara", 7)))
            return mark;
    return NULL;
}

/* An empty NAME.kawara stands for its folder, and gives a frontend a name for the save RAM. */
static bool is_stand_in(const char *path, const kwr_files_desc *files) {
    const kwr_files_desc source = files ? *files : kwr_disk_files();
    void *file = NULL;
    uint64_t size = 0;
    const char *why = NULL;
    if (!kwr_path_ends_with(path, ".kawara") ||
        source.open(source.user, path, &file, &size, &why) != KWR_OK)
        return false;
    source.close(source.user, file);
    return size == 0;
}

bool kwr_path_is_rom(const char *path, const kwr_files_desc *files) {
    const char *mark = member_mark(path);
    if (mark) return kwr_path_is_rom_entry(mark + 1);
    if (kwr_path_is_rom_entry(path) || kwr_path_is_archive(path)) return true;
    const kwr_files_desc source = files ? *files : kwr_disk_files();
    return kwr_files_have_folder(&source, path);
}

static kwr_status locate_member(kwr_engine *engine, const char *path, const char *mark,
                                kwr_rom *out) {
    KWR_TRY(kwr_path_normalize(engine, kwr_path_is_rom_entry(mark + 1) ? KWR_ROM_SCRIPT : mark + 1,
                               &out->main));
    kwr_format_text(out->root.text, sizeof out->root.text, "%.*s", (int)(mark - path), path);
    return kwr_path_normalize(engine, out->root.text, &out->root);
}

kwr_status kwr_rom_locate(kwr_engine *engine, const kwr_game_kind *kind, const char *path,
                          const kwr_files_desc *files, kwr_rom *out) {
    *out = (kwr_rom){.files = KWR_FILES_DESC};
    if (files) KWR_TRY(kwr_desc_read(engine, &out->files, files, "kwr_files_desc"));
    if (files) KWR_TRY(kwr_files_set(engine, files)); /* Refuses one that lacks a function. */
    if (kind->archive) {
        path = "the built-in archive.zip";
        out->archive = (kwr_memory_file){path, kind->archive, kind->archive_size};
    }
    if (!path) return KWR_OK;
    if (files) files = &out->files;
    const char *mark = member_mark(path);
    if (mark) return locate_member(engine, path, mark, out);
    if (!kwr_path_is_rom(path, files)) return kwr_path_normalize(engine, path, &out->main);
    out->main = (kwr_path){KWR_ROM_SCRIPT};
    KWR_TRY(kwr_path_is_rom_entry(path) || is_stand_in(path, files)
                ? kwr_path_beside(engine, path, ".", &out->root)
                : kwr_path_normalize(engine, path, &out->root));
    if (!out->root.text[0]) out->root = (kwr_path){"."};
    return KWR_OK;
}

bool kwr_rom_root(const char *path, char root[KWR_PATH_SIZE]) {
    kwr_engine *engine = NULL;
    kwr_rom rom;
    bool found = path && kwr_engine_create(NULL, &engine) == KWR_OK &&
                 kwr_rom_locate(engine, &(kwr_game_kind){0}, path, NULL, &rom) == KWR_OK &&
                 rom.root.text[0];
    kwr_engine_destroy(engine);
    if (found) memcpy(root, rom.root.text, KWR_PATH_SIZE);
    return found;
}

kwr_status kwr_rom_mount(kwr_engine *engine, const kwr_rom *rom) {
    KWR_TRY(rom->archive.bytes ? kwr_files_set_memory(engine, &rom->archive, 1)
                               : kwr_files_set(engine, rom->files.open ? &rom->files : NULL));
    if (rom->root.text[0]) return kwr_files_set_root(engine, rom->root.text);
    return rom->main.text[0] ? kwr_files_mind_case(engine, rom->main.text) : KWR_OK;
}

kwr_status kwr_rom_recognize(kwr_engine *engine, const kwr_rom *rom) {
    if (!rom->root.text[0] || rom->archive.bytes || kwr_file_exists(engine, KWR_ROM_MANIFEST))
        return KWR_OK;
    kwr_file file;
    kwr_status status = kwr_file_open(engine, rom->main.text, &file);
    kwr_file_close(&file);
    return status == KWR_OK ? KWR_OK
                            : kwr_fail(engine, status, "%s: %s", rom->root.text, engine->message);
}

bool kwr_rom_leaves_out(const char *name) {
    static const char *const endings[] = {"~",       ".bak",    ".swp",      ".tiled-session",
                                          ".replay", ".kawara", "thumbs.db", "desktop.ini"};
    for (size_t i = 0; i < KWR_COUNT(endings); i++)
        if (kwr_path_ends_with(name, endings[i])) return true;
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0 ||
           strcmp(name, KWR_FRONTEND_SUBFOLDER) == 0;
}

/* Whether this ends the name of a frontend's save RAM, of a state in any slot, or of its picture.
 */
static bool is_frontend_ending(const char *ending) {
    if (strcmp(ending, ".srm") == 0 || strcmp(ending, ".rtc") == 0) return true;
    if (strncmp(ending, ".state", strlen(".state")) != 0) return false;
    ending += strlen(".state");
    ending += strncmp(ending, ".auto", strlen(".auto")) == 0 ? strlen(".auto")
                                                             : strspn(ending, "0123456789");
    return !*ending || strcmp(ending, ".png") == 0;
}

/* A frontend that keeps saves beside the content names them after the file that it loaded:
 * main.lua, game.json, or NAME.kawara in the ROM's folder. A game's own "door.state" is none of
 * them. */
static bool is_frontend_file(kwr_engine *engine, const char *name) {
    for (const char *dot = name; (dot = strchr(dot + 1, '.'));) {
        if (!is_frontend_ending(dot)) continue;
        kwr_path loaded;
        kwr_format_text(loaded.text, sizeof loaded.text, "%.*s.kawara", (int)(dot - name), name);
        if (strcmp(loaded.text, "main.kawara") == 0 || strcmp(loaded.text, "game.kawara") == 0 ||
            kwr_file_exists(engine, loaded.text))
            return true;
    }
    return false;
}

typedef struct walk {
    kwr_engine *engine;
    kwr_rom_visitor visit;
    void *user;
    kwr_path path;
    uint32_t entries;
} walk;

static kwr_status walk_folder(walk *at, int depth) {
    if (depth > MAX_FOLDER_DEPTH)
        return kwr_fail(at->engine, KWR_ERR_LIMIT, "folders nest past the limit of %d at %s",
                        MAX_FOLDER_DEPTH, at->path.text);
    kwr_listing listing;
    KWR_TRY(kwr_folder_list(at->engine, at->path.text, &listing));
    size_t length = strlen(at->path.text);
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; i < listing.count && status == KWR_OK; i++) {
        const kwr_folder_entry *entry = &listing.items[i];
        if (kwr_rom_leaves_out(entry->name)) continue;
        if (!entry->is_folder && is_frontend_file(at->engine, entry->name)) continue;
        status = ++at->entries > KWR_ARCHIVE_MAX_FILES
                     ? kwr_fail(at->engine, KWR_ERR_LIMIT, "a ROM has at most %d files and folders",
                                KWR_ARCHIVE_MAX_FILES)
                     : kwr_path_join(at->engine, at->path.text, entry->name, &at->path);
        if (status == KWR_OK)
            status = entry->is_folder ? walk_folder(at, depth + 1)
                                      : at->visit(at->user, at->engine, at->path.text);
        at->path.text[length] = '\0';
    }
    kwr_listing_free(at->engine, &listing);
    return status;
}

kwr_status kwr_rom_walk(kwr_engine *engine, kwr_rom_visitor visit, void *user) {
    return walk_folder(&(walk){.engine = engine, .visit = visit, .user = user}, 0);
}

kwr_status kwr_hash_file(kwr_engine *engine, const char *path, uint64_t *hash) {
    uint8_t piece[16384]; /* States depend on this size. */
    kwr_file file;
    kwr_status status = kwr_file_open(engine, path, &file);
    for (size_t got = sizeof piece; status == KWR_OK && got == sizeof piece;) {
        status = kwr_file_read(&file, piece, sizeof piece, &got);
        *hash = kwr_hash(piece, got, *hash);
    }
    kwr_file_close(&file);
    return status;
}

static kwr_status hash_name_and_file(void *user, kwr_engine *engine, const char *path) {
    uint64_t *hash = user;
    *hash = kwr_hash(path, strlen(path), *hash);
    return kwr_hash_file(engine, path, hash);
}

kwr_status kwr_rom_hash(kwr_engine *engine, uint64_t *out) {
    *out = 0;
    return kwr_rom_walk(engine, hash_name_and_file, out);
}

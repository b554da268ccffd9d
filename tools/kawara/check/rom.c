#include "game/rom.h"
#include "base/text.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "platform/host/threads.h"
#include "tools/kawara/check.h"

#include <kawara/map.h>

typedef struct checker {
    kwr_engine *engine; /* With the ROM mounted. */
    kwr_rom rom;
    kwr_table told; /* Hashes of messages: many maps may share one broken tileset. */
    findings found;
    const play_options *play; /* Or NULL. */
} checker;

static void note(void *user, kwr_log_level level, const char *message) {
    checker *self = user;
    uint64_t hash = kwr_hash(message, strlen(message), 0);
    if (level == KWR_LOG_INFO || kwr_table_get(&self->told, hash)) return;
    self->found.errors += level == KWR_LOG_ERROR;
    self->found.warnings += level == KWR_LOG_WARNING;
    kwr_log_to_terminal(NULL, level, message);
    if (kwr_table_reserve(self->engine, &self->told, 1)) kwr_table_put(&self->told, hash, self);
}

static void note_failure(checker *self, kwr_status status) {
    if (status != KWR_OK) note(self, KWR_LOG_ERROR, self->engine->message);
}

/* A missing file is no error, as the game may never ask for it. A name with no dot may be a folder.
 */
static void check_named_file(kwr_engine *engine, const char *path, const kwr_property *property) {
    const bool leaves = kwr_path_leaves(property->text);
    const char *dot = strrchr(kwr_path_name(property->text), '.');
    if (!leaves && (!dot || !dot[1] || kwr_file_exists(engine, property->text))) return;
    kwr_log(engine, leaves ? KWR_LOG_ERROR : KWR_LOG_WARNING,
            "%s: the property \"%s\" names %s, which %s", path, property->name, property->text,
            leaves ? "lies outside the ROM" : "does not exist");
}

static void check_file_properties(checker *self, const char *path, kwr_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        const kwr_property *property = properties.items[i];
        if (property->type == KWR_PROPERTY_FILE) check_named_file(self->engine, path, property);
        check_file_properties(self, path, property->members);
    }
}

static void check_map_paths(checker *self, const char *path, kwr_map map) {
    const kwr_map_data *data = NULL;
    if (kwr_map_get(self->engine, map, &data) != KWR_OK) return;
    check_file_properties(self, path, data->properties);
    for (uint32_t i = 0; i < data->layer_count; i++)
        check_file_properties(self, path, data->layers[i]->properties);
    for (uint32_t i = 0; i < data->object_count; i++)
        check_file_properties(self, path, data->objects[i]->properties);
    for (uint32_t i = 0; i < data->tileset_count; i++) {
        const kwr_map_tileset *tileset = data->tilesets[i];
        check_file_properties(self, path, tileset->properties);
        for (uint32_t t = 0; t < tileset->tile_count; t++)
            check_file_properties(self, path, tileset->tiles[t]->properties);
    }
}

/* The game would only find this out in the level that needs the file. */
static void check_quoted_path(checker *self, const char *path, unsigned line, const char *quote) {
    const char ends[] = {*quote, '\n', '\0'};
    int length = (int)strcspn(quote + 1, ends);
    kwr_path outside;
    kwr_format_text(outside.text, sizeof outside.text, "%s/%.*s", self->rom.root.text, length,
                    quote + 1);
    if (length > 3 && quote[length] != '/' && kwr_disk_stamp(outside.text))
        kwr_log(self->engine, KWR_LOG_ERROR, "%s:%u: %.*s lies outside the ROM", path, line, length,
                quote + 1);
}

static kwr_status check_script_paths(checker *self, const char *path) {
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(self->engine, path, KWR_JSON_MAX_BYTES, &text));
    unsigned line = 1;
    for (const char *at = text.data; *at; at++) {
        if (strncmp(at, "--", 2) == 0) at += strcspn(at, "\n") - 1;
        else if (strncmp(at, "\"../", 4) == 0 || strncmp(at, "'../", 4) == 0)
            check_quoted_path(self, path, line, at);
        else line += *at == '\n';
    }
    kwr_free(self->engine, text.data);
    return KWR_OK;
}

static kwr_status visit(void *user, kwr_engine *engine, const char *path) {
    kwr_map map = {0};
    note_failure(user, kwr_path_ends_with(path, ".lua") ? check_script_paths(user, path)
                                                        : check_file(engine, path, true, &map));
    if (map.id) check_map_paths(user, path, map);
    while (engine->assets.first) kwr_object_remove(engine, engine->assets.first);
    return KWR_OK;
}

/* The disk, without what packing would leave out. */
static kwr_status open_if_packed(void *user, const char *path, void **file, uint64_t *size,
                                 const char **why) {
    const char *root = ((const checker *)user)->rom.root.text;
    size_t length = strcmp(root, ".") == 0 ? 0 : strlen(root);
    bool inside = strncmp(path, root, length) == 0 && !kwr_path_ends_with(path, ".kawara");
    for (const char *step = inside ? path + length : ""; *step;) {
        kwr_path name;
        step += *step == '/';
        size_t name_length = strcspn(step, "/");
        kwr_format_text(name.text, sizeof name.text, "%.*s", (int)name_length, step);
        step += name_length;
        if (!kwr_rom_leaves_out(name.text) || !kwr_disk_stamp(path)) continue;
        *why = "a packed ROM leaves out hidden files, backups and replays";
        return KWR_ERR_FILE;
    }
    const kwr_files_desc disk = kwr_disk_files();
    return disk.open(disk.user, path, file, size, why);
}

static kwr_status check_scripts(kwr_game *game) {
    const kwr_status status = kwr_game_kind_for(KWR_ROM_SCRIPT)->check(game);
#ifdef KWR_LUA
    /* A syntax error in one script does not keep the others from being looked at. */
    if (status == KWR_OK || status == KWR_ERR_SCRIPT) KWR_TRY(check_names(game));
#endif
    return status;
}

static void check_game(checker *self, const char *path) {
    kwr_game_kind kind = *kwr_game_kind_for(path);
    kind.check = check_scripts;
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = &kind;
    desc.path = path;
    desc.files = &self->rom.files;
    desc.developing = true;
    desc.logger = note;
    desc.user = self;

    kwr_machine_desc watched = desc;
    kwr_host_threads *threads = kwr_host_threads_start(&watched);
    kwr_machine *machine = NULL;
    const bool opened = kwr_machine_open(&watched, &machine) == KWR_OK;
    if (opened) {
        if (kwr_machine_check(machine) != KWR_OK && !self->found.errors)
            note(self, KWR_LOG_ERROR, kwr_machine_error_message(machine));
        /* After any other error, running it would only tell that one again. */
        if (!self->found.errors && !self->play) kwr_machine_step(machine, NULL);
    }
    kwr_machine_close(machine);
    kwr_host_threads_stop(threads);

    if (!opened || !self->play) return;

    /* Playing stops at its first error, and tells both what that was and how to get there. */
    const unsigned before = self->found.errors;
    check_play(&desc, self->play);
    if (self->found.errors > before) self->found.errors = before + 1;
}

static kwr_status check_all(checker *self, const char *path) {
    const kwr_files_desc disk = kwr_disk_files();
    KWR_TRY(kwr_rom_locate(self->engine, kwr_game_kind_for(path), path, &disk, &self->rom));
    self->rom.files.open = open_if_packed;
    self->rom.files.user = self;
    KWR_TRY(kwr_rom_mount(self->engine, &self->rom));
    KWR_TRY(kwr_rom_recognize(self->engine, &self->rom));
    KWR_TRY(kwr_rom_walk(self->engine, visit, self));
    check_game(self, path);
    return KWR_OK;
}

findings check_rom(const char *path) { return check_and_play_rom(path, NULL); }

findings check_and_play_rom(const char *path, const play_options *options) {
    checker self = {.play = options};
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.logger = note;
    desc.user = &self;
    if (kwr_engine_create(&desc, &self.engine) != KWR_OK) {
        kwr_complain("out of memory");
        return (findings){.errors = 1};
    }
    note_failure(&self, check_all(&self, path));
    kwr_table_free(self.engine, &self.told);
    kwr_engine_destroy(self.engine);
    return self.found;
}

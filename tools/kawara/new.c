#include "base/text.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "formats/output.h"
#include "game/rom.h"
#include "platform/system/system.h"
#include "tools/kawara/commands.h"
#include "tools/kawara/starter.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: kawara new DIR [--top-down]\n\n"
    "Writes a small platformer to start from, with its Tiled map, art and editor settings. DIR "
    "may\n"
    "exist, but no file in it is replaced.\n\n"
    "  --top-down   a game seen from above instead, with an LDtk map and Aseprite files";

static kwr_status make_folder(kwr_engine *engine, const char *path) {
    const char *why = NULL;
    return kwr_disk_make_folder(path[0] ? path : ".", &why)
               ? KWR_OK
               : kwr_fail(engine, KWR_ERR_FILE, "%s: %s", path, why);
}

/* The id names a game's saves on every player's machine, and many games are called "mygame". So it
 * ends with a number of its own. */
static void derive_id(const char *title, char id[KWR_ID_MAX_LENGTH + 1]) {
    enum { SUFFIX_LENGTH = 9 };
    size_t length = 0;
    for (const char *at = title; *at && length < KWR_ID_MAX_LENGTH - SUFFIX_LENGTH; at++) {
        id[length] = *at == ' ' ? '-' : *at;
        id[length + 1] = '\0';
        length += kwr_is_game_id(id);
    }
    kwr_format_text(id + length, SUFFIX_LENGTH + 1, "%s%08x", length ? "-" : "",
                    (unsigned)(kwr_system_seed() >> 32));
}

static bool set_field(cJSON *object, const char *name, const char *text) {
    cJSON *field = cJSON_GetObjectItemCaseSensitive(object, name);
    return field ? cJSON_SetValuestring(field, text) != NULL
                 : cJSON_AddStringToObject(object, name, text) != NULL;
}

static kwr_status write_manifest(kwr_engine *engine, const char *path, const kwr_memory_file *file,
                                 const char *title) {
    char id[KWR_ID_MAX_LENGTH + 1];
    derive_id(title, id);
    cJSON *root = cJSON_ParseWithLength(file->bytes, file->size);
    char *text = root && set_field(root, "id", id) && set_field(root, "title", title)
                     ? cJSON_Print(root)
                     : NULL;
    cJSON_Delete(root);
    if (!text) return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    size_t length = strlen(text);
    text[length] = '\n';
    kwr_status status = kwr_file_write(engine, path, text, length + 1);
    cJSON_free(text);
    return status;
}

static kwr_status write_file(kwr_engine *engine, const char *folder, const kwr_memory_file *file,
                             const char *title) {
    kwr_path path, above;
    KWR_TRY(kwr_path_join(engine, folder, file->path, &path));
    KWR_TRY(kwr_path_beside(engine, path.text, ".", &above));
    KWR_TRY(make_folder(engine, above.text));
    if (strcmp(file->path, KWR_ROM_MANIFEST) == 0)
        return write_manifest(engine, path.text, file, title);
    return kwr_file_write(engine, path.text, file->bytes, file->size);
}

static kwr_status create(kwr_engine *engine, const char *folder, const kwr_memory_file *files) {
    for (const kwr_memory_file *file = files; file->path; file++) {
        kwr_path path;
        KWR_TRY(kwr_path_join(engine, folder, file->path, &path));
        if (kwr_disk_stamp(path.text))
            return kwr_fail(engine, KWR_ERR_REFUSED, "%s exists already, so nothing was written",
                            path.text);
    }
    KWR_TRY(make_folder(engine, folder));

    /* In full, since the game is named after its folder, which "." does not name. */
    kwr_path whole;
    KWR_TRY(kwr_path_normalize(
        engine, kwr_system_absolute_path(folder, whole.text) ? whole.text : folder, &whole));
    kwr_status status = KWR_OK;
    for (const kwr_memory_file *file = files; file->path && status == KWR_OK; file++)
        status = write_file(engine, folder, file, kwr_path_name(whole.text));
    if (status == KWR_OK)
        printf("Wrote a game to %s. Play it with: kawara %s\nIt reloads when you save main.lua, "
               "the map or the art.\n",
               folder, folder);
    return status;
}

int command_new(int argc, char **argv) {
    static const struct option options[] = {
        {"top-down", no_argument, NULL, 't'}, {"help", no_argument, NULL, 'h'}, {0}};
    const kwr_memory_file *files = starter_files;
    for (int option; (option = kwr_next_option(argc, argv, "h", options)) != -1;) {
        if (option == 'h') puts(help);
        if (option != 't') return option == 'h' ? KWR_EXIT_OK : KWR_EXIT_USAGE;
        files = top_down_files;
    }

    const char *folder = NULL;
    if (!kwr_read_path(argc, argv, "a folder for the game", &folder)) return KWR_EXIT_USAGE;
    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    return engine ? close_engine(engine, create(engine, folder, files)) : KWR_EXIT_FAILED;
}

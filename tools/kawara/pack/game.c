#include "tools/kawara/pack/game.h"

#include "base/text.h"
#include "formats/archive/zip_write.h"
#include "platform/host/threads.h"
#include "platform/system/system.h"
#include "tools/kawara/check.h"
#include "tools/kawara/pack/slot.h"

#include <stdio.h>

enum { PHOTOGRAPHED_STEP = 120, HEAD_SIZE = 512, LARGEST_PLAYER = 32 << 20 };

/* `kawara pack .` writes into the ROM's own folder, and the next one must not pack that too. */
static bool is_packed_already(kwr_engine *engine, const char *path) {
    char head[HEAD_SIZE + 1] = "";
    kwr_file file;
    size_t got = 0;
    if (kwr_file_open(engine, path, &file) != KWR_OK) return false;
    kwr_file_read(&file, head, HEAD_SIZE, &got);

    bool found = kwr_is_own_zip(head, got) ||
                 (kwr_path_ends_with(path, ".html") && strstr(head, "content=\"Kawara"));
    if (!strncmp(head, "MZ", 2) || !strncmp(head, "\177ELF", 4)) {
        char *start = kwr_resize(engine, NULL, LARGEST_PLAYER, 1);
        found = start && kwr_file_read(&file, start, LARGEST_PLAYER, &got) == KWR_OK &&
                find_slot(start, got);
        kwr_free(engine, start);
    }
    kwr_file_close(&file);
    return found;
}

typedef KWR_ARRAY(char *) path_list;

static kwr_status collect(void *user, kwr_engine *engine, const char *path) {
    path_list *paths = user;
    if (is_packed_already(engine, path)) {
        printf("Left out %s, which is a packed game itself\n", path);
        return KWR_OK;
    }

    char *copy = KWR_RESERVE(engine, *paths, 1) ? kwr_text_copy(engine, path) : NULL;
    if (!copy) return KWR_ERR_MEMORY;
    paths->items[paths->count++] = copy;
    return KWR_OK;
}

static kwr_status zip_files(kwr_engine *engine, packed_game *game) {
    path_list paths = {0};
    kwr_status status = kwr_rom_walk(engine, collect, &paths);
    if (status == KWR_OK)
        status = kwr_zip_pack(engine, (const char *const *)paths.items, paths.count, &game->zip);
    game->file_count = paths.count;
    for (uint32_t i = 0; i < paths.count; i++) kwr_free(engine, paths.items[i]);
    kwr_free(engine, paths.items);
    return status;
}

static kwr_status locate(kwr_engine *engine, const char *path, packed_game *out) {
    /* In full, since a ROM with no id is named after its folder, which "." does not name. */
    kwr_path whole;
    KWR_TRY(kwr_rom_locate(engine, kwr_game_kind_for(path),
                           kwr_system_absolute_path(path, whole.text) ? whole.text : path, NULL,
                           &out->rom));
    const char *root = out->rom.root.text;
    if (!root[0] || kwr_path_is_archive(root) || !kwr_system_exists(root))
        return kwr_fail(engine, KWR_ERR_FILE, "%s: there is no such folder to pack", path);
    kwr_format_text(out->name.text, sizeof out->name.text, "%s", kwr_path_name(root));
    return KWR_OK;
}

kwr_status packed_game_read(kwr_engine *engine, const char *path, packed_game *out) {
    *out = (packed_game){.path = path};
    KWR_TRY(locate(engine, path, out));
    uint32_t errors = check_rom(path).errors;
    if (errors)
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: not packed, for %u error%s", path, errors,
                        errors == 1 ? "" : "s");

    KWR_TRY(kwr_rom_mount(engine, &out->rom));
    KWR_TRY(kwr_manifest_read(engine, kwr_game_kind_for(path), &out->rom, &out->manifest));
    if (kwr_file_exists(engine, KWR_ROM_MANIFEST)) {
        KWR_TRY(kwr_json_load(engine, KWR_ROM_MANIFEST, &out->json));
        out->description = kwr_json_text(&out->json, out->json.root, "description", NULL);
        out->author = kwr_json_text(&out->json, out->json.root, "author", NULL);
    }
    return zip_files(engine, out);
}

void packed_game_free(kwr_engine *engine, packed_game *game) {
    if (game->json.root) kwr_json_free(&game->json);
    kwr_free(engine, game->zip.data);
}

static kwr_status play_and_draw(kwr_engine *engine, kwr_machine *machine, kwr_picture *out) {
    const kwr_manifest *manifest = kwr_machine_manifest(machine);
    int32_t width = out->width = manifest->width, height = out->height = manifest->height;
    kwr_color *pixels = out->pixels = kwr_alloc(engine, (size_t)height, (size_t)width * 4);
    if (!pixels) return KWR_ERR_MEMORY;

    const kwr_target target = {pixels, width * 4, KWR_XRGB8888, {0, 0, width, height}};
    kwr_status status = KWR_OK;
    for (int step = 0; step < PHOTOGRAPHED_STEP && status == KWR_OK; step++)
        status = kwr_machine_step(machine, NULL);
    if (status == KWR_OK) status = kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL);
    if (status != KWR_OK)
        return kwr_fail(engine, status, "not packed: %s", kwr_machine_error_message(machine));

    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) pixels[i] |= 0xff000000U;
    return KWR_OK;
}

kwr_status photograph_game(kwr_engine *engine, const packed_game *game, kwr_picture *out) {
    *out = (kwr_picture){0};
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(game->path);
    desc.path = game->path;
    kwr_host_threads *threads = kwr_host_threads_start(&desc);
    kwr_machine *machine = NULL;
    kwr_status status = kwr_machine_open(&desc, &machine);
    if (status == KWR_OK) status = play_and_draw(engine, machine, out);
    else kwr_set_message(engine, "%s: does not open", game->path);
    kwr_machine_close(machine);
    kwr_host_threads_stop(threads);
    return status;
}

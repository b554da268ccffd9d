#include "platform/host/storage.h"

#include "base/text.h"
#include "formats/disk.h"
#include "formats/files.h"
#include "formats/output.h"
#include "game/save_ram.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SAVE_FILE_BYTES = 16 << 20 };

kwr_status kwr_replay_read_file(kwr_engine *engine, const char *path, kwr_replay *out) {
    kwr_bytes text;
    *out = (kwr_replay){0};
    KWR_TRY(kwr_file_read_text(engine, path, KWR_REPLAY_MAX_BYTES, &text));
    kwr_status status = kwr_replay_parse(engine, path, text.data, text.size, out);
    kwr_free(engine, text.data);
    return status;
}

kwr_status kwr_replay_write_file(kwr_engine *engine, const char *path, const kwr_replay *replay) {
    char *text = NULL;
    size_t size = 0;
    KWR_TRY(kwr_replay_print(engine, replay, &text, &size));
    kwr_status status = kwr_file_write(engine, path, text, size);
    kwr_free(engine, text);
    return status;
}

kwr_status kwr_replay_start(kwr_engine *engine, const kwr_replay *replay, kwr_machine *machine) {
    size_t size = 0;
    void *block = kwr_machine_save_ram(machine, &size);
    if (!kwr_save_ram_write(block, size, (kwr_span){replay->save.items, replay->save.count}))
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "the replay's save is larger than this game's save_bytes");
    kwr_machine_reset(machine);
    return KWR_OK;
}

static kwr_status draw_band(void *machine, kwr_engine *engine, const kwr_target *band) {
    kwr_status status = kwr_machine_draw(machine, band, KWR_REDRAW_ALL, NULL);
    return status == KWR_OK ? status
                            : kwr_fail(engine, status, "%s", kwr_machine_error_message(machine));
}

kwr_status kwr_write_screenshot(kwr_engine *engine, const char *path, kwr_machine *machine,
                                kwr_format format) {
    const kwr_manifest *manifest = kwr_machine_manifest(machine);
    return kwr_png_write(engine, path, format, (kwr_rect){0, 0, manifest->width, manifest->height},
                         draw_band, machine);
}

void kwr_storage_open(kwr_storage *storage, kwr_engine *engine, kwr_machine *machine,
                      const char *folder) {
    *storage = (kwr_storage){.engine = engine, .machine = machine};
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    char *text = storage->folder.text;
    if (folder) kwr_format_text(text, KWR_PATH_SIZE, "%s", folder);
    else if (data && data[0] == '/') kwr_format_text(text, KWR_PATH_SIZE, "%s/kawara", data);
    else kwr_format_text(text, KWR_PATH_SIZE, "%s/.local/share/kawara", home && *home ? home : ".");
}

kwr_status kwr_storage_path(kwr_storage *storage, const char *ending, bool create, kwr_path *out) {
    const char *why = NULL;
    if (create && !kwr_disk_make_folder(storage->folder.text, &why))
        return kwr_fail(storage->engine, KWR_ERR_FILE, "%s: %s", storage->folder.text, why);
    kwr_format_text(out->text, sizeof out->text, "%s%s", kwr_machine_manifest(storage->machine)->id,
                    ending);
    return kwr_path_join(storage->engine, storage->folder.text, out->text, out);
}

/* Gives NULL, or why the file is of no use. */
static const char *fill_save_ram(kwr_storage *storage, kwr_bytes file) {
    size_t size = 0;
    void *block = kwr_machine_save_ram(storage->machine, &size);
    kwr_span save;
    if (file.size < KWR_SAVE_HEADER_SIZE) return "it is cut off";
    memcpy(block, file.data, file.size < size ? file.size : size);
    const char *fault = kwr_save_ram_read(block, size, &save);
    if (fault) memset(block, 0, size);
    return fault;
}

static kwr_status set_aside(kwr_storage *storage, const char *path, const char *fault) {
    kwr_path aside;
    unsigned number = 0;
    do kwr_format_text(aside.text, sizeof aside.text, "%s.unread%u", path, ++number);
    while (kwr_disk_stamp(aside.text) && number < 1000);
    if (rename(path, aside.text) != 0)
        return kwr_fail(storage->engine, KWR_ERR_FILE, "%s: %s", path, fault);
    kwr_log(storage->engine, KWR_LOG_WARNING, "%s: %s, so it was set aside as %s", path, fault,
            aside.text);
    return KWR_OK;
}

static kwr_status read_save(kwr_storage *storage) {
    kwr_path path;
    kwr_bytes file;
    KWR_TRY(kwr_storage_path(storage, ".save", false, &path));
    if (!kwr_disk_stamp(path.text)) return KWR_OK;
    KWR_TRY(kwr_file_read_all(storage->engine, path.text, MAX_SAVE_FILE_BYTES, &file));
    const char *fault = fill_save_ram(storage, file);
    kwr_free(storage->engine, file.data);
    return fault ? set_aside(storage, path.text, fault) : KWR_OK;
}

void kwr_storage_read_save(kwr_storage *storage) {
    if (kwr_machine_manifest(storage->machine)->save_bytes == 0) return;
    storage->keeps_save = read_save(storage) == KWR_OK;
    if (!storage->keeps_save)
        kwr_log(storage->engine, KWR_LOG_WARNING, "%s; progress will not be saved",
                storage->engine->message);
}

kwr_status kwr_storage_write_save(kwr_storage *storage, kwr_time now) {
    uint64_t changes = kwr_machine_save_ram_changes(storage->machine);
    if (!storage->keeps_save || changes == storage->changes_stored || now < storage->next_write)
        return KWR_OK;
    storage->next_write = now + KWR_SECONDS(1);
    size_t size = 0;
    const void *block = kwr_machine_save_ram(storage->machine, &size);
    kwr_span save;
    kwr_path path;
    kwr_save_ram_read(block, size, &save);
    KWR_TRY(kwr_storage_path(storage, ".save", true, &path));
    KWR_TRY(kwr_file_write(storage->engine, path.text, block, KWR_SAVE_HEADER_SIZE + save.size));
    storage->changes_stored = changes;
    return KWR_OK;
}

/* Saves as files. */
#include "game/saves/folder.h"

#include "formats/disk.h"
#include "formats/output.h"

/* Far more than any save_bytes, with room for what waits in it to be kept aside. */
enum { MOST_FILE_BYTES = 64 << 20 };

static kwr_status pass_on(kwr_saves *saves, kwr_status status) {
    return status == KWR_OK ? status : kwr_fail(saves->memory, status, "%s", saves->disk->message);
}

kwr_status kwr_saves_read_bytes(kwr_saves *saves, const char *path, kwr_span *out) {
    kwr_bytes file = {0};
    *out = (kwr_span){0};
    if (!kwr_disk_stamp(path))
        return kwr_fail(saves->memory, KWR_ERR_MISSING, "%s: no such file", path);
    KWR_TRY(pass_on(saves, kwr_file_read_all(saves->disk, path, MOST_FILE_BYTES, &file)));
    *out = (kwr_span){(const uint8_t *)file.data, file.size};
    return KWR_OK;
}

kwr_status kwr_saves_read_file(kwr_saves *saves, const char *path, kwr_save *out) {
    kwr_span block;
    *out = (kwr_save){0};
    KWR_TRY(kwr_saves_read_bytes(saves, path, &block));
    kwr_status status = kwr_block_read(saves->memory, block, out);
    kwr_free(saves->disk, (void *)(uintptr_t)block.bytes);
    return status;
}

kwr_status kwr_saves_write_file(kwr_saves *saves, const char *path, const kwr_save *save) {
    kwr_span block = kwr_block_make(saves->memory, save);
    if (!block.bytes) return KWR_ERR_MEMORY;
    kwr_status status = kwr_file_write(saves->memory, path, block.bytes, block.size);
    kwr_free(saves->memory, (void *)(uintptr_t)block.bytes);
    return status;
}

kwr_status kwr_saves_each_file(kwr_saves *saves, const char *folder, kwr_save_visitor visit,
                               void *user) {
    if (!folder[0] || !kwr_disk_stamp(folder)) return KWR_OK;
    kwr_listing listing;
    KWR_TRY(pass_on(saves, kwr_folder_list(saves->disk, folder, &listing)));
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; i < listing.count && status == KWR_OK; i++) {
        kwr_path path;
        if (listing.items[i].is_folder) continue;
        status = kwr_path_join(saves->memory, folder, listing.items[i].name, &path);
        if (status == KWR_OK) status = visit(saves, listing.items[i].name, path.text, user);
    }
    kwr_listing_free(saves->disk, &listing);
    return status;
}

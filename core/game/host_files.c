/* The files that a host keeps for itself, such as a player's settings. */
#include "formats/disk.h"

const char *kwr_host_write_file(const char *path, const void *bytes, size_t size) {
    kwr_draft draft;
    const char *why = "it cannot be written";
    if (!kwr_draft_open(&draft, path, &why)) return why;
    if (kwr_draft_write(&draft, bytes, size, &why))
        return kwr_draft_commit(&draft, &why) ? NULL : why;
    kwr_draft_discard(&draft);
    return why;
}

int64_t kwr_host_file_date(const char *path) { return kwr_disk_modified(path) / KWR_SECONDS(1); }

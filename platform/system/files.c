/* What hosts ask of files, which on any system is answered by that system's disk. */
#include "formats/disk.h"
#include "platform/system/system.h"

bool kwr_system_exists(const char *path) { return kwr_disk_stamp(path); }

const char *kwr_system_make_folder(const char *path) {
    const char *why = NULL;
    return kwr_disk_make_folder(path, &why) ? NULL : why;
}

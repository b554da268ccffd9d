#include "libretro/vfs.h"

#include "libretro/frontend.h"

#include <kawara/host.h>
#include <string.h>

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    (void)user;
    const struct retro_vfs_interface *vfs = kwr_frontend.vfs;
    if (kwr_frontend.vfs_version >= 3 && vfs->stat(path, NULL) & RETRO_VFS_STAT_IS_DIRECTORY) {
        *why = "is a folder";
        return KWR_ERR_FILE;
    }
    *file = vfs->open(path, RETRO_VFS_FILE_ACCESS_READ, RETRO_VFS_FILE_ACCESS_HINT_NONE);
    if (!*file) return KWR_ERR_MISSING;
    int64_t length = vfs->size(*file);
    *size = (uint64_t)length;
    if (length >= 0) return KWR_OK;
    vfs->close(*file);
    return KWR_ERR_FILE;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    (void)user;
    const struct retro_vfs_interface *vfs = kwr_frontend.vfs;
    *why = "the frontend could not read it";
    /* RetroArch gives zero for success, not the new position. */
    if (vfs->seek(file, (int64_t)offset, RETRO_VFS_SEEK_POSITION_START) < 0) return KWR_ERR_FILE;
    for (size_t done = 0; done < count;) {
        int64_t got = vfs->read(file, (char *)bytes + done, count - done);
        if (got <= 0) return KWR_ERR_FILE;
        done += (size_t)got;
    }
    return KWR_OK;
}

static void close_file(void *user, void *file) {
    (void)user;
    kwr_frontend.vfs->close(file);
}

static kwr_status list_folder(void *user, const char *path, kwr_file_visitor visit, void *context) {
    (void)user;
    const struct retro_vfs_interface *vfs = kwr_frontend.vfs;
    struct retro_vfs_dir_handle *folder = vfs->opendir(path, true);
    if (!folder) return KWR_ERR_MISSING;
    while (vfs->readdir(folder)) {
        const char *name = vfs->dirent_get_name(folder);
        if (name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(context, name, vfs->dirent_is_dir(folder));
    }
    vfs->closedir(folder);
    return KWR_OK;
}

kwr_files_desc kwr_frontend_files(void) {
    kwr_files_desc files = kwr_disk_files();
    if (!kwr_frontend.vfs) return files;
    files.open = open_file;
    files.read = read_file;
    files.close = close_file;
    if (kwr_frontend.vfs_version >= 3) files.list = list_folder;
    return files;
}

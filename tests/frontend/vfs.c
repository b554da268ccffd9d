#include "tests/frontend/frontend.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct retro_vfs_dir_handle {
    DIR *folder;
    struct dirent *entry;
};

static const char *on_disk(const char *path) {
    return strncmp(path, "vfs://", 6) == 0 ? path + 6 : "";
}

static struct retro_vfs_file_handle *open_file(const char *path, unsigned mode, unsigned hints) {
    (void)hints;
    FILE *file = mode == RETRO_VFS_FILE_ACCESS_READ ? fopen(on_disk(path), "rb") : NULL;
    seen.vfs_opens += file != NULL;
    seen.vfs_open_files += file != NULL;
    return (void *)file;
}

static int close_file(struct retro_vfs_file_handle *file) {
    seen.vfs_open_files--;
    return fclose((FILE *)file);
}

static int64_t size_of(struct retro_vfs_file_handle *file) {
    struct stat about;
    return fstat(fileno((FILE *)file), &about) == 0 ? about.st_size : -1;
}

static int64_t seek(struct retro_vfs_file_handle *file, int64_t offset, int from) {
    return fseek((FILE *)file, offset, from);
}

/* In short pieces, as a frontend may. */
static int64_t read_file(struct retro_vfs_file_handle *file, void *bytes, uint64_t count) {
    return (int64_t)fread(bytes, 1, count < 100 ? count : 100, (FILE *)file);
}

static int describe(const char *path, int32_t *size) {
    struct stat about;
    if (stat(on_disk(path), &about) != 0) return 0;
    if (size) *size = about.st_size;
    return RETRO_VFS_STAT_IS_VALID | (S_ISDIR(about.st_mode) ? RETRO_VFS_STAT_IS_DIRECTORY : 0);
}

static struct retro_vfs_dir_handle *open_folder(const char *path, bool with_hidden) {
    (void)with_hidden;
    DIR *folder = opendir(on_disk(path));
    struct retro_vfs_dir_handle *handle = folder ? malloc(sizeof *handle) : NULL;
    if (handle) handle->folder = folder;
    return handle;
}

static bool read_folder(struct retro_vfs_dir_handle *handle) {
    return (handle->entry = readdir(handle->folder));
}
static const char *entry_name(struct retro_vfs_dir_handle *handle) { return handle->entry->d_name; }
static bool entry_is_folder(struct retro_vfs_dir_handle *handle) {
    return handle->entry->d_type == DT_DIR;
}

static int close_folder(struct retro_vfs_dir_handle *handle) {
    closedir(handle->folder);
    free(handle);
    return 0;
}

struct retro_vfs_interface frontend_vfs = {.open = open_file,
                                           .close = close_file,
                                           .size = size_of,
                                           .seek = seek,
                                           .read = read_file,
                                           .stat = describe,
                                           .opendir = open_folder,
                                           .readdir = read_folder,
                                           .dirent_get_name = entry_name,
                                           .dirent_is_dir = entry_is_folder,
                                           .closedir = close_folder};

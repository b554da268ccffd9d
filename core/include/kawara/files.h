/* Where files come from. Every call that loads something reads through the engine's one table of
 * callbacks, which is the disk until you set another. Not in a freestanding build.
 *
 * Paths are UTF-8. Backslashes count as slashes, and `.` and `..` are worked out before a callback
 * sees them. What a file became is an asset: loading it again gives the same handle, states name it
 * by its path, and kwr_remove unloads it. */
#ifndef KAWARA_FILES_H
#define KAWARA_FILES_H

#include "image.h"
#include "render.h"
#include "tileset.h"

/* Gets one entry of a folder: its name alone, not its path. */
typedef void (*kwr_file_visitor)(void *context, const char *name, bool is_folder);

/* A callback that fails may point `why` at a few words, which must outlast the call. */
typedef struct kwr_files_desc {
    uint32_t size;
    void *user;
    /* Gives KWR_ERR_MISSING if there is no such file. Several files may be open at once. */
    kwr_status (*open)(void *user, const char *path, void **file, uint64_t *size, const char **why);
    /* Reads exactly `count` bytes, which lie within the size that `open` gave. Except in an
     * archive, each read starts where the last one ended. */
    kwr_status (*read)(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                       const char **why);
    void (*close)(void *user, void *file);
    /* Optional: for patterns in .world files, and for saying that a path has the wrong letter case.
     * Any order will do. The current folder is ".". */
    kwr_status (*list)(void *user, const char *folder, kwr_file_visitor visit, void *context);
} kwr_files_desc;
#define KWR_FILES_DESC \
    { \
        .size = sizeof(kwr_files_desc), .user = NULL, .open = NULL, .read = NULL, .close = NULL, \
        .list = NULL \
    }

/* NULL is the disk. This drops any root. A new engine needs this call, or one of the next two,
 * before it can restore a state that names assets. */
KWR_API kwr_status kwr_files_set(kwr_engine *engine, const kwr_files_desc *desc);

typedef struct kwr_memory_file {
    const char *path; /* With forward slashes: "maps/town.tmx". */
    const void *bytes;
    size_t size;
} kwr_memory_file;

/* Makes these the only files. The engine uses the array and its contents in place. */
KWR_API kwr_status kwr_files_set_memory(kwr_engine *engine, const kwr_memory_file *files,
                                        uint32_t count);

#define KWR_ARCHIVE_MAX_FILES 65535
#define KWR_ARCHIVE_MAX_BYTES ((uint64_t)1 << 30) /* Of all its files, unpacked. */

/* Makes paths start in a folder or zip archive, itself found through the present callbacks, and
 * refuses those that leave it. If all of an archive is in one folder, paths start in that. NULL
 * lifts the root. */
KWR_API kwr_status kwr_files_set_root(kwr_engine *engine, const char *path);

/* Fills `band`, which is some whole rows of the picture, as kwr_draw does. */
typedef kwr_status (*kwr_band_source)(void *user, kwr_engine *engine, const kwr_target *band);

/* Writes `area` of a picture as a PNG, asking for it a band at a time from the top, so that any
 * size takes little memory. Only KWR_ARGB8888 keeps alpha. The path is
 * on the disk, whatever files are set, and a failure leaves an older file as it was. */
KWR_API kwr_status kwr_png_write(kwr_engine *engine, const char *path, kwr_format format,
                                 kwr_rect area, kwr_band_source source, void *user);
/* The same for pixels that are already drawn. */
KWR_API kwr_status kwr_png_write_target(kwr_engine *engine, const char *path,
                                        const kwr_target *target);

#endif

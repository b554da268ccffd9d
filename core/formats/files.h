/* Reading through the engine's files. Failures leave a message that starts with the path. A file
 * that is not there is KWR_ERR_FILE like any other that cannot be read. */
#ifndef KWR_FORMATS_FILES_H
#define KWR_FORMATS_FILES_H

#include "base/asset.h"
#include "formats/path.h"

#include <kawara/files.h>

typedef struct kwr_file {
    kwr_engine *engine;
    const kwr_files_desc *source; /* NULL unless it is open. */
    void *handle;
    const char *path; /* The caller's, which must last. */
    uint64_t size, at;
} kwr_file;

kwr_status kwr_file_open(kwr_engine *engine, const char *path, kwr_file *out);
/* Reads on. `got` is less than `capacity` only at the end. */
kwr_status kwr_file_read(kwr_file *file, void *bytes, size_t capacity, size_t *got);
/* Harmless after a failed open, and twice. */
void kwr_file_close(kwr_file *file);

/* Followed by a zero byte, which `size` leaves out. Free `data` with kwr_free. */
typedef struct kwr_bytes {
    char *data;
    size_t size;
} kwr_bytes;

/* Refuses a file of more than `limit` bytes before reading any. */
kwr_status kwr_file_read_all(kwr_engine *engine, const char *path, size_t limit, kwr_bytes *out);
/* The same without a UTF-8 byte order mark. UTF-16 is refused by name. */
kwr_status kwr_file_read_text(kwr_engine *engine, const char *path, size_t limit, kwr_bytes *out);
/* Leaves no message. */
bool kwr_file_exists(kwr_engine *engine, const char *path);
/* Whether it is not there, or lies outside the root, as opposed to being there and unreadable. That
 * counts as trying to open it, so what asked is reloaded when it comes. Leaves no message. */
bool kwr_file_is_missing(kwr_engine *engine, const char *path);

typedef struct kwr_folder_entry {
    char *name;
    bool is_folder;
} kwr_folder_entry;
typedef KWR_ARRAY(kwr_folder_entry) kwr_listing;

/* In strcmp order. KWR_ERR_REFUSED where the files cannot list folders. */
kwr_status kwr_folder_list(kwr_engine *engine, const char *folder, kwr_listing *out);
void kwr_listing_free(kwr_engine *engine, kwr_listing *listing);
/* False too for files that cannot list. */
bool kwr_files_have_folder(const kwr_files_desc *files, const char *path);

/* In a root, names count only in their own letter case on every system. This asks the same of the
 * files that a lone map names. `typed`, the map's path as a user gave it, may be in any. */
kwr_status kwr_files_mind_case(kwr_engine *engine, const char *typed);

/* For reloading on save. The observer hears the normal path of every file before it is opened, even
 * a missing one; engine->loading is then the asset that wants it, if any. */
typedef void (*kwr_file_observer)(void *user, kwr_engine *engine, const char *path);
kwr_status kwr_files_observe(kwr_engine *engine, kwr_file_observer observer, void *user);
/* A number that changes when the file does, or the archive that holds it. Zero if it is not on the
 * disk. */
uint64_t kwr_file_stamp(kwr_engine *engine, const char *path);

/* How a file written to `folder`, on the disk, must name what the engine reads as `path`. */
kwr_status kwr_file_relative(kwr_engine *engine, const char *folder, const char *path,
                             kwr_path *out);

/* kwr_asset_load for a file: the builder's name->path is the normal form of `path`. */
kwr_status kwr_file_asset_load(kwr_engine *engine, kwr_kind_code kind, uint32_t variant,
                               const char *path, kwr_asset_builder build, void *context,
                               kwr_id *result);
/* What engine->fetch_asset becomes: see fetch.c. */
kwr_status kwr_fetch_asset(kwr_engine *engine, const kwr_asset_name *name);

#endif

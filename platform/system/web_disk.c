/* The disk of a web page. Its files are in the page's memory (platform/web/page/disk.js), which
 * passes those of the data folder on to the browser's storage. A folder exists while it has files.
 */
#include "formats/disk.h"
#include "platform/system/web.h"

#include <stdlib.h>

/* The first two give a handle to some bytes, or zero if there is no such thing. A folder's bytes
 * are its names, each with a slash if it is a folder itself, and then a zero. */
KWR_IMPORT("open") uint32_t page_open(const char *path);
KWR_IMPORT("list") uint32_t page_list(const char *folder);
KWR_IMPORT("size") size_t page_size(uint32_t handle);
KWR_IMPORT("read") void page_read(uint32_t handle, size_t offset, void *bytes, size_t count);
KWR_IMPORT("close") void page_close(uint32_t handle);

KWR_IMPORT("write") void page_write(const char *path, const void *bytes, size_t count);
KWR_IMPORT("remove") bool page_remove(const char *path);
KWR_IMPORT("stamp") uint32_t page_stamp(const char *path);
KWR_IMPORT("modified") double page_modified_milliseconds(const char *path);

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    (void)user;
    uint32_t handle = page_open(path);
    if (!handle) {
        bool is_folder = page_stamp(path);
        *why = is_folder ? "is a folder, not a file" : "No such file or directory";
        return is_folder ? KWR_ERR_FILE : KWR_ERR_MISSING;
    }
    *file = (void *)(uintptr_t)handle;
    *size = page_size(handle);
    return KWR_OK;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    (void)user, (void)why;
    page_read((uint32_t)(uintptr_t)file, (size_t)offset, bytes, count);
    return KWR_OK;
}

static void close_file(void *user, void *file) {
    (void)user;
    page_close((uint32_t)(uintptr_t)file);
}

static kwr_status list_folder(void *user, const char *path, kwr_file_visitor visit, void *context) {
    (void)user;
    uint32_t handle = page_list(path);
    if (!handle) return KWR_ERR_MISSING;
    size_t size = page_size(handle);
    char *names = malloc(size);
    if (names) page_read(handle, 0, names, size);
    page_close(handle);
    if (!names) return KWR_ERR_MEMORY;

    for (char *name = names, *end; name < names + size; name = end + 1) {
        end = name + strlen(name);
        bool is_folder = end[-1] == '/';
        if (is_folder) end[-1] = '\0';
        visit(context, name, is_folder);
    }
    free(names);
    return KWR_OK;
}

kwr_files_desc kwr_disk_files(void) {
    return (kwr_files_desc){
        sizeof(kwr_files_desc), NULL, open_file, read_file, close_file, list_folder};
}

uint64_t kwr_disk_stamp(const char *path) { return page_stamp(path); }

int64_t kwr_disk_modified(const char *path) {
    return (int64_t)page_modified_milliseconds(path) * 1000;
}

bool kwr_disk_remove(const char *path) { return page_remove(path); }

/* A page cannot wait for another tab. Where two write at once, storage.js keeps both versions. */
intptr_t kwr_disk_lock(const char *folder) {
    (void)folder;
    return -1;
}

void kwr_disk_unlock(intptr_t lock) { (void)lock; }

bool kwr_disk_links_out(const char *folder, const char *path) {
    (void)folder, (void)path;
    return false;
}

bool kwr_disk_is_named_otherwise(const char *path) {
    (void)path;
    return false;
}

bool kwr_disk_working_folder(kwr_path *out) {
    *out = (kwr_path){"/"};
    return true;
}

bool kwr_disk_make_folder(const char *path, const char **why) {
    (void)path, (void)why;
    return true;
}

/* A draft's handle. The page gets the file in one piece, or not at all. */
typedef struct buffer {
    char *bytes;
    size_t size, capacity;
} buffer;

static bool fail(const char **why, const char *reason) {
    *why = reason;
    return false;
}

bool kwr_draft_open(kwr_draft *draft, const char *path, const char **why) {
    size_t path_size = strlen(path) + 1;
    if (path_size > sizeof draft->path.text) return fail(why, "its name is too long");
    memcpy(draft->path.text, path, path_size);
    draft->handle = (intptr_t)calloc(1, sizeof(buffer));
    return draft->handle || fail(why, "out of memory");
}

bool kwr_draft_write(kwr_draft *draft, const void *bytes, size_t count, const char **why) {
    buffer *to = (buffer *)draft->handle;
    if (count > to->capacity - to->size) {
        size_t capacity = to->size + (count > to->size ? count : to->size);
        char *larger = capacity > to->size ? realloc(to->bytes, capacity) : NULL;
        if (!larger) return fail(why, "out of memory");
        to->bytes = larger;
        to->capacity = capacity;
    }
    if (count) memcpy(to->bytes + to->size, bytes, count);
    to->size += count;
    return true;
}

bool kwr_draft_commit(kwr_draft *draft, const char **why) {
    (void)why;
    const buffer *whole = (buffer *)draft->handle;
    page_write(draft->path.text, whole->bytes, whole->size);
    kwr_draft_discard(draft);
    return true;
}

void kwr_draft_discard(kwr_draft *draft) {
    free(((buffer *)draft->handle)->bytes);
    free((buffer *)draft->handle);
}

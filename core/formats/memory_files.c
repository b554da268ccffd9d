#include "formats/sources.h"

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    (void)why;
    const kwr_memory_files *files = user;
    for (uint32_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].path, path) != 0) continue;
        *file = (void *)(uintptr_t)files->items[i].bytes;
        *size = files->items[i].size;
        return KWR_OK;
    }
    return KWR_ERR_MISSING;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    (void)user, (void)why;
    memcpy(bytes, (const char *)file + offset, count);
    return KWR_OK;
}

static void close_file(void *user, void *file) { (void)user, (void)file; }

bool kwr_visit_if_within(const char *folder, const char *path, kwr_file_visitor visit,
                         void *context) {
    if (strcmp(folder, ".") != 0) {
        size_t length = strlen(folder);
        if (strncmp(path, folder, length) != 0 || path[length] != '/') return false;
        path += length + 1;
    }
    kwr_path name;
    size_t length = strcspn(path, "/");
    if (length == 0 || length >= sizeof name.text) return false;
    memcpy(name.text, path, length);
    name.text[length] = '\0';
    visit(context, name.text, path[length] == '/');
    return true;
}

static kwr_status list_folder(void *user, const char *folder, kwr_file_visitor visit,
                              void *context) {
    const kwr_memory_files *files = user;
    bool found = false;
    for (uint32_t i = 0; i < files->count; i++)
        found |= kwr_visit_if_within(folder, files->items[i].path, visit, context);
    return found ? KWR_OK : KWR_ERR_MISSING;
}

kwr_files_desc kwr_memory_files_desc(kwr_memory_files *files) {
    return (kwr_files_desc){
        sizeof(kwr_files_desc), files, open_file, read_file, close_file, list_folder};
}

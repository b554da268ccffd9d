/* A zip archive as a set of files. minizip reads it through the callbacks that it was found by. */
#include "base/text.h"
#include "formats/sources.h"

#include <stdlib.h>
#include <unzip.h>

#define ENCRYPTED_FLAG 1U

typedef struct entry {
    char *path;
    uint64_t size;
    unz64_file_pos position;
} entry;

struct kwr_archive {
    kwr_file file;
    KWR_ARRAY(entry) entries; /* By path. */
    size_t top_length;        /* Of the one folder that holds everything, with its slash. */
    /* minizip reads its directory a byte at a time. */
    uint64_t window_start;
    size_t window_size;
    char window[4096];
};

/* One minizip handle, so that several files can be streamed at once. */
typedef struct reader {
    kwr_archive *archive;
    unzFile zip;
    const entry *member;
    uint64_t archive_at, member_at;
} reader;

static bool read_archive(kwr_archive *archive, uint64_t at, void *bytes, size_t count) {
    size_t got = 0;
    archive->file.at = at;
    if (count >= sizeof archive->window)
        return kwr_file_read(&archive->file, bytes, count, &got) == KWR_OK;
    if (at < archive->window_start || at + count > archive->window_start + archive->window_size) {
        archive->window_start = at;
        if (kwr_file_read(&archive->file, archive->window, sizeof archive->window,
                          &archive->window_size) != KWR_OK)
            return false;
    }
    memcpy(bytes, archive->window + (at - archive->window_start), count);
    return true;
}

static voidpf stream_open(voidpf opaque, const void *name, int mode) {
    (void)name, (void)mode;
    return opaque;
}

static uLong stream_read(voidpf opaque, voidpf stream, void *bytes, uLong count) {
    (void)opaque;
    reader *from = stream;
    uint64_t left = from->archive->file.size - from->archive_at;
    if (count > left) count = (uLong)left;
    if (count == 0 || !read_archive(from->archive, from->archive_at, bytes, count)) return 0;
    from->archive_at += count;
    return count;
}

static ZPOS64_T stream_tell(voidpf opaque, voidpf stream) {
    (void)opaque;
    return ((reader *)stream)->archive_at;
}

static long stream_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
    (void)opaque;
    reader *from = stream;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += from->archive_at;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += from->archive->file.size;
    if (offset > from->archive->file.size) return -1;
    from->archive_at = offset;
    return 0;
}

static int stream_close(voidpf opaque, voidpf stream) {
    (void)opaque, (void)stream;
    return 0;
}

/* Asked only after a short read, which is always a fault. */
static int stream_error(voidpf opaque, voidpf stream) {
    (void)opaque, (void)stream;
    return 1;
}

static bool start_reader(reader *from) {
    zlib_filefunc64_def calls = {.zopen64_file = stream_open,
                                 .zread_file = stream_read,
                                 .ztell64_file = stream_tell,
                                 .zseek64_file = stream_seek,
                                 .zclose_file = stream_close,
                                 .zerror_file = stream_error,
                                 .opaque = from};
    from->zip = unzOpen2_64("", &calls);
    return from->zip != NULL;
}

/* What Finder adds when it compresses a folder. */
static bool is_litter(const char *path) {
    return !strncmp(path, "__MACOSX/", 9) || !strcmp(kwr_path_name(path), ".DS_Store");
}

static kwr_status check_entry(kwr_engine *engine, const char *path, const unz_file_info64 *info,
                              uint64_t *total) {
    if (info->flag & ENCRYPTED_FLAG)
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s is encrypted; pack it with no password", path);
    if (info->compression_method != 0 && info->compression_method != Z_DEFLATED)
        return kwr_fail(engine, KWR_ERR_FORMAT,
                        "%s is compressed by method %lu; pack it with deflate", path,
                        info->compression_method);
    if (info->uncompressed_size > KWR_ARCHIVE_MAX_BYTES - *total)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "with %s it would unpack past the limit of 1 GB, as a zip bomb does", path);
    *total += info->uncompressed_size;
    return KWR_OK;
}

static kwr_status add_entry(kwr_archive *archive, unzFile zip, uint64_t *total) {
    kwr_engine *engine = archive->file.engine;
    unz_file_info64 info;
    kwr_path name;
    entry added = {0};
    if (unzGetCurrentFileInfo64(zip, &info, name.text, sizeof name.text, NULL, 0, NULL, 0) ||
        unzGetFilePos64(zip, &added.position) || info.size_filename >= sizeof name.text)
        return kwr_fail(engine, KWR_ERR_FORMAT, "its list of files is damaged");
    bool is_folder = !*kwr_path_name(name.text);
    KWR_TRY(kwr_path_normalize(engine, name.text, &name));
    if (kwr_path_leaves(name.text))
        return kwr_fail(engine, KWR_ERR_FORMAT, "the path %s leads outside the archive", name.text);
    if (is_folder || !name.text[0] || is_litter(name.text)) return KWR_OK;
    KWR_TRY(check_entry(engine, name.text, &info, total));
    if (!KWR_RESERVE(engine, archive->entries, 1)) return KWR_ERR_MEMORY;
    added.size = info.uncompressed_size;
    added.path = kwr_text_copy(engine, name.text);
    if (!added.path) return KWR_ERR_MEMORY;
    archive->entries.items[archive->entries.count++] = added;
    return KWR_OK;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const entry *)a)->path, ((const entry *)b)->path);
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    while (*path) depth += *path++ == '/';
    return depth;
}

/* People zip a game's folder along with a README. So if one folder is the outermost to hold a game,
 * all else is left out. */
static void keep_game_folder(kwr_archive *archive) {
    entry *entries = archive->entries.items;
    const char *game = NULL;
    size_t length = 0, depth = SIZE_MAX;
    for (uint32_t i = 0; i < archive->entries.count; i++) {
        const char *path = entries[i].path, *name = kwr_path_name(path);
        if (strcmp(name, "main.lua") != 0 && strcmp(name, "game.json") != 0) continue;
        if (depth_of(path) < depth) {
            game = path;
            length = (size_t)(name - path);
            depth = depth_of(path);
        } else if (game && depth_of(path) == depth && strncmp(path, game, length) != 0) {
            game = NULL;
        }
    }
    if (!game || !length) return;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < archive->entries.count; i++) {
        if (!strncmp(entries[i].path, game, length)) entries[kept++] = entries[i];
        else kwr_free(archive->file.engine, entries[i].path);
    }
    archive->entries.count = kept;
    archive->top_length = length;
}

static kwr_status sort_entries(kwr_archive *archive) {
    entry *entries = archive->entries.items;
    uint32_t count = archive->entries.count;
    if (count == 0) return kwr_fail(archive->file.engine, KWR_ERR_FORMAT, "holds no files");
    qsort(entries, count, sizeof *entries, by_path);
    for (uint32_t i = 1; i < count; i++)
        if (by_path(&entries[i - 1], &entries[i]) == 0)
            return kwr_fail(archive->file.engine, KWR_ERR_FORMAT, "holds two files named %s",
                            entries[i].path);
    size_t top = strcspn(entries[0].path, "/") + 1;
    if (entries[0].path[top - 1] && !strncmp(entries[0].path, entries[count - 1].path, top))
        archive->top_length = top;
    keep_game_folder(archive);
    return KWR_OK;
}

static kwr_status read_directory(kwr_archive *archive, unzFile zip) {
    kwr_engine *engine = archive->file.engine;
    unz_global_info64 info = {0};
    unzGetGlobalInfo64(zip, &info);
    if (info.number_entry > KWR_ARCHIVE_MAX_FILES)
        return kwr_fail(engine, KWR_ERR_LIMIT, "holds %llu files, past the limit of %d",
                        (unsigned long long)info.number_entry, KWR_ARCHIVE_MAX_FILES);
    uint64_t total = 0;
    for (uint64_t i = 0; i < info.number_entry; i++) {
        if ((i ? unzGoToNextFile(zip) : unzGoToFirstFile(zip)) != UNZ_OK)
            return kwr_fail(engine, KWR_ERR_FORMAT, "its list of files is damaged");
        KWR_TRY(add_entry(archive, zip, &total));
    }
    return sort_entries(archive);
}

kwr_status kwr_archive_open(kwr_file *file, kwr_archive **out) {
    kwr_engine *engine = file->engine;
    kwr_archive *archive = kwr_alloc(engine, 1, sizeof *archive);
    *out = NULL;
    if (!archive) {
        kwr_file_close(file);
        return KWR_ERR_MEMORY;
    }
    archive->file = *file;
    reader from = {.archive = archive};
    kwr_status status = start_reader(&from)
                            ? read_directory(archive, from.zip)
                            : kwr_fail(engine, KWR_ERR_FORMAT, "not a zip archive, or cut off");
    if (from.zip) unzClose(from.zip);
    if (status == KWR_OK) {
        *out = archive;
        return KWR_OK;
    }
    kwr_archive_close(archive);
    return kwr_fail(engine, status, "%s: %s", file->path, engine->message);
}

void kwr_archive_close(kwr_archive *archive) {
    if (!archive) return;
    kwr_engine *engine = archive->file.engine;
    for (uint32_t i = 0; i < archive->entries.count; i++)
        kwr_free(engine, archive->entries.items[i].path);
    kwr_free(engine, archive->entries.items);
    kwr_file_close(&archive->file);
    kwr_free(engine, archive);
}

static const entry *find_entry(const kwr_archive *archive, const char *path) {
    uint32_t low = 0, high = archive->entries.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(archive->entries.items[middle].path + archive->top_length, path);
        if (order == 0) return &archive->entries.items[middle];
        if (order < 0) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

static void close_member(void *user, void *file) {
    reader *from = file;
    if (from->zip) unzClose(from->zip);
    kwr_free(((kwr_archive *)user)->file.engine, from);
}

static kwr_status open_member(void *user, const char *path, void **file, uint64_t *size,
                              const char **why) {
    kwr_archive *archive = user;
    const entry *member = find_entry(archive, path);
    if (!member) return KWR_ERR_MISSING;
    reader *from = kwr_alloc(archive->file.engine, 1, sizeof *from);
    if (!from) return KWR_ERR_MEMORY;
    *from = (reader){.archive = archive, .member = member};
    if (!start_reader(from) || unzGoToFilePos64(from->zip, &member->position) != UNZ_OK ||
        unzOpenCurrentFile(from->zip) != UNZ_OK) {
        close_member(archive, from);
        *why = "its header in the archive is damaged, or disagrees with the list of files";
        return KWR_ERR_FORMAT;
    }
    *file = from;
    *size = member->size;
    return KWR_OK;
}

/* Members are only read in order. minizip stops at the declared size, so data that would unpack
 * past it shows as a wrong checksum. */
static kwr_status read_member(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                              const char **why) {
    (void)user;
    reader *from = file;
    *why = "is damaged in the archive, or unpacks to less than its declared size";
    if (offset != from->member_at ||
        unzReadCurrentFile(from->zip, bytes, (unsigned)count) != (int)count)
        return KWR_ERR_FORMAT;
    from->member_at += count;
    *why = "is damaged in the archive, or unpacks past its declared size";
    if (from->member_at == from->member->size && unzCloseCurrentFile(from->zip) != UNZ_OK)
        return KWR_ERR_FORMAT;
    return KWR_OK;
}

static kwr_status list_members(void *user, const char *folder, kwr_file_visitor visit,
                               void *context) {
    const kwr_archive *archive = user;
    bool found = false;
    for (uint32_t i = 0; i < archive->entries.count; i++)
        found |= kwr_visit_if_within(folder, archive->entries.items[i].path + archive->top_length,
                                     visit, context);
    return found ? KWR_OK : KWR_ERR_MISSING;
}

kwr_files_desc kwr_archive_desc(kwr_archive *archive) {
    return (kwr_files_desc){sizeof(kwr_files_desc), archive,     open_member, read_member,
                            close_member,           list_members};
}

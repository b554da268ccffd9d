#include "formats/archive/zip_write.h"

#include "base/text.h"
#include "formats/files.h"
#include "formats/output.h"

#include <stdlib.h>
#include <zip.h>

#define UTF8_NAME_FLAG 0x800U
#define MADE_ON_UNIX 0x31eU /* Unpackers garble names that seem to come from MS-DOS. */
#define ORDINARY_FILE_MODE 0100644U
#define PROGRAM_MODE 0100755U
#define FIRST_DOS_DAY 0x00210000U /* 1 January 1980. */

/* minizip goes back to each header, so the archive is put together in memory. */
typedef struct buffer {
    kwr_engine *engine;
    KWR_ARRAY(char) bytes;
    uint32_t at;
} buffer;

static voidpf buffer_open(voidpf opaque, const char *name, int mode) {
    (void)name, (void)mode;
    return opaque;
}

static uLong buffer_write(voidpf opaque, voidpf stream, const void *bytes, uLong count) {
    (void)opaque;
    buffer *to = stream;
    if (count == 0 || !KWR_RESERVE(to->engine, to->bytes, count)) return 0;
    memcpy(to->bytes.items + to->at, bytes, count);
    to->at += (uint32_t)count;
    if (to->bytes.count < to->at) to->bytes.count = to->at;
    return count;
}

static long buffer_tell(voidpf opaque, voidpf stream) {
    (void)opaque;
    return (long)((buffer *)stream)->at;
}

static long buffer_seek(voidpf opaque, voidpf stream, uLong offset, int origin) {
    (void)opaque;
    buffer *to = stream;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += to->at;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += to->bytes.count;
    if (offset > to->bytes.count) return -1;
    to->at = (uint32_t)offset;
    return 0;
}

static int buffer_fine(voidpf opaque, voidpf stream) {
    (void)opaque, (void)stream;
    return 0;
}

static kwr_status fail_packing(kwr_engine *engine) {
    return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory while packing");
}

bool kwr_is_program(const void *bytes, size_t size) {
    return size >= 4 && (memcmp(bytes, "#!", 2) == 0 || memcmp(bytes, "\177ELF", 4) == 0);
}

bool kwr_is_own_zip(const void *bytes, size_t size) {
    /* Its first file's header, with the version, flags, method and date that add_file gives. */
    static const uint8_t start[] = {
        'P', 'K', 3, 4, 20, 0, 2, UTF8_NAME_FLAG >> 8, Z_DEFLATED, 0, 0, 0, FIRST_DOS_DAY >> 16, 0};
    return size >= sizeof start && memcmp(bytes, start, sizeof start) == 0;
}

static kwr_status add_file(kwr_engine *engine, zipFile zip, const char *path, size_t *room) {
    kwr_bytes file;
    KWR_TRY(kwr_file_read_all(engine, path, *room, &file));
    *room -= file.size;
    uLong mode = kwr_is_program(file.data, file.size) ? PROGRAM_MODE : ORDINARY_FILE_MODE;
    const zip_fileinfo info = {.dosDate = FIRST_DOS_DAY, .external_fa = mode << 16};
    bool added = !zipOpenNewFileInZip4(zip, path, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                       Z_BEST_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                       Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, UTF8_NAME_FLAG) &&
                 !zipWriteInFileInZip(zip, file.data, (unsigned)file.size) &&
                 !zipCloseFileInZip(zip);
    kwr_free(engine, file.data);
    return added ? KWR_OK : fail_packing(engine);
}

static kwr_status pack(buffer *into, char **paths, uint32_t count) {
    zlib_filefunc_def calls = {.zopen_file = buffer_open,
                               .zwrite_file = buffer_write,
                               .ztell_file = buffer_tell,
                               .zseek_file = buffer_seek,
                               .zclose_file = buffer_fine,
                               .zerror_file = buffer_fine,
                               .opaque = into};
    zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, NULL, &calls);
    if (!zip) return fail_packing(into->engine);
    kwr_status status = KWR_OK;
    size_t room = KWR_ARCHIVE_MAX_BYTES;
    for (uint32_t i = 0; i < count && status == KWR_OK; i++)
        if (i == 0 || strcmp(paths[i - 1], paths[i]) != 0)
            status = add_file(into->engine, zip, paths[i], &room);
    if (zipClose(zip, NULL) != ZIP_OK && status == KWR_OK) status = fail_packing(into->engine);
    return status;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static kwr_status sort_names(kwr_engine *engine, const char *const *paths, uint32_t count,
                             char **names) {
    for (uint32_t i = 0; i < count; i++) {
        kwr_path name;
        KWR_TRY(kwr_path_normalize(engine, paths[i], &name));
        if (kwr_path_leaves(name.text))
            return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s: would lie outside the archive",
                            paths[i]);
        names[i] = kwr_text_copy(engine, name.text);
        if (!names[i]) return KWR_ERR_MEMORY;
    }
    qsort(names, count, sizeof *names, by_text);
    return KWR_OK;
}

kwr_status kwr_zip_pack(kwr_engine *engine, const char *const *paths, uint32_t count,
                        kwr_bytes *out) {
    *out = (kwr_bytes){0};
    KWR_TRY(kwr_check_range(engine, "the number of files", count, 1, KWR_ARCHIVE_MAX_FILES));
    char **names = kwr_alloc(engine, count, sizeof *names);
    if (!names) return KWR_ERR_MEMORY;

    buffer packed = {.engine = engine};
    kwr_status status = sort_names(engine, paths, count, names);
    if (status == KWR_OK) status = pack(&packed, names, count);
    if (status == KWR_OK) *out = (kwr_bytes){packed.bytes.items, packed.bytes.count};
    else kwr_free(engine, packed.bytes.items);

    for (uint32_t i = 0; i < count; i++) kwr_free(engine, names[i]);
    kwr_free(engine, names);
    return status;
}

kwr_status kwr_zip_write(kwr_engine *engine, const char *archive_path, const char *const *paths,
                         uint32_t count) {
    kwr_bytes zip;
    KWR_TRY(kwr_zip_pack(engine, paths, count, &zip));
    kwr_status status = kwr_file_write(engine, archive_path, zip.data, zip.size);
    kwr_free(engine, zip.data);
    return status;
}

/* Unlike POSIX, Windows lets one program keep others from a file. Editors do so while they save,
 * and virus scanners while they look at what was just written. So files are opened here in the way
 * that shares most, and what finds a file busy tries again for a moment. */
#include "formats/disk.h"
#include "platform/system/windows_shared.h"

#include <stdio.h>
#include <wchar.h>

enum { MILLISECONDS_A_TRY = 10, TRIES_TO_READ = 25, TRIES_TO_REPLACE = 100 };
enum { MOST_BYTES_A_CALL = 1 << 24 };

static bool fail(const char **why) {
    *why = kwr_windows_why();
    return false;
}

static kwr_status status_of_last_error(void) {
    DWORD error = GetLastError();
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
                   error == ERROR_INVALID_NAME || error == ERROR_DIRECTORY
               ? KWR_ERR_MISSING
               : KWR_ERR_FILE;
}

static DWORD attributes_of(const char *path) {
    kwr_wide_path wide;
    return kwr_wide_path_of(path, &wide) ? GetFileAttributesW(wide.text) : INVALID_FILE_ATTRIBUTES;
}

static bool has_attribute(const char *path, DWORD attribute) {
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

static HANDLE open_for_reading(const char *path) {
    kwr_wide_path wide;
    if (!kwr_wide_path_of(path, &wide)) return INVALID_HANDLE_VALUE;
    for (int try = 1;; try++) {
        HANDLE file = CreateFileW(wide.text, GENERIC_READ,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION ||
            try == TRIES_TO_READ)
            return file;
        Sleep(MILLISECONDS_A_TRY);
    }
}

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    (void)user;
    HANDLE handle = open_for_reading(path);
    if (handle == INVALID_HANDLE_VALUE) {
        kwr_status status = status_of_last_error();
        fail(why);
        return status;
    }

    BY_HANDLE_FILE_INFORMATION about = {0};
    bool on_disk =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &about);
    if (!on_disk || about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        *why = on_disk ? "is a folder, not a file" : "is not an ordinary file";
        CloseHandle(handle);
        return KWR_ERR_FILE;
    }
    *file = handle;
    *size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    return KWR_OK;
}

static DWORD share_of(size_t left) {
    return left < MOST_BYTES_A_CALL ? (DWORD)left : MOST_BYTES_A_CALL;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    (void)user;
    for (size_t done = 0; done < count;) {
        OVERLAPPED place = {.Offset = (DWORD)(offset + done),
                            .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD got = 0;
        bool read = ReadFile(file, (char *)bytes + done, share_of(count - done), &got, &place);
        if (!read || !got) {
            *why = read || GetLastError() == ERROR_HANDLE_EOF
                       ? "became shorter while it was being read"
                       : kwr_windows_why();
            return KWR_ERR_FILE;
        }
        done += got;
    }
    return KWR_OK;
}

static void close_file(void *user, void *file) {
    (void)user;
    CloseHandle(file);
}

/* Visits the entries that the last part of `pattern` matches, in any letter case. */
static kwr_status find(const char *pattern, kwr_file_visitor visit, void *context) {
    kwr_wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search =
        kwr_wide_path_of(pattern, &wide)
            ? FindFirstFileExW(wide.text, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0)
            : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) return status_of_last_error();

    do {
        char name[KWR_PATH_SIZE];
        if (kwr_narrow_path_of(entry.cFileName, name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0)
            visit(context, name, entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    } while (FindNextFileW(search, &entry));
    bool whole = GetLastError() == ERROR_NO_MORE_FILES;
    FindClose(search);
    return whole ? KWR_OK : KWR_ERR_FILE;
}

static kwr_status list_folder(void *user, const char *path, kwr_file_visitor visit, void *context) {
    (void)user;
    DWORD attributes = attributes_of(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) return status_of_last_error();
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) return KWR_ERR_MISSING;

    char pattern[KWR_PATH_SIZE + 2];
    snprintf(pattern, sizeof pattern, "%s%s*", path, *kwr_path_name(path) ? "/" : "");
    kwr_status status = find(pattern, visit, context);
    /* The top of an empty drive has not even the two entries of dots. */
    return status == KWR_ERR_MISSING ? KWR_OK : status;
}

kwr_files_desc kwr_disk_files(void) {
    return (kwr_files_desc){
        sizeof(kwr_files_desc), NULL, open_file, read_file, close_file, list_folder};
}

typedef struct name_search {
    const char *name;
    bool exact;
} name_search;

static void compare_name(void *context, const char *name, bool is_folder) {
    (void)is_folder;
    name_search *search = context;
    search->exact |= strcmp(name, search->name) == 0;
}

bool kwr_disk_is_named_otherwise(const char *path) {
    name_search search = {kwr_path_name(path), false};
    return find(path, compare_name, &search) == KWR_OK && !search.exact;
}

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *out) {
    HANDLE handle = kwr_windows_peek(path);
    if (handle == INVALID_HANDLE_VALUE) return false;
    bool known = GetFileInformationByHandle(handle, out);
    CloseHandle(handle);
    return known;
}

uint64_t kwr_disk_stamp(const char *path) {
    BY_HANDLE_FILE_INFORMATION about;
    /* A file that cannot be looked at is still there, and must not pass for a missing save. */
    if (!describe(path, &about)) return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
    const DWORD facts[] = {about.ftLastWriteTime.dwLowDateTime,
                           about.ftLastWriteTime.dwHighDateTime, about.nFileSizeLow,
                           about.nFileIndexLow, about.nFileIndexHigh};
    return kwr_hash(facts, sizeof facts, 0) | 1;
}

int64_t kwr_disk_modified(const char *path) {
    BY_HANDLE_FILE_INFORMATION about;
    return describe(path, &about) ? kwr_windows_local_time(about.ftLastWriteTime) : 0;
}

bool kwr_disk_remove(const char *path) {
    kwr_wide_path wide;
    return kwr_wide_path_of(path, &wide) && DeleteFileW(wide.text);
}

/* A folder cannot be locked, so this is a mutex that is named after which folder it is. */
intptr_t kwr_disk_lock(const char *folder) {
    BY_HANDLE_FILE_INFORMATION about;
    if (!describe(folder, &about)) return 0;
    char name[64];
    snprintf(name, sizeof name, "kawara-%lx-%lx-%lx", about.dwVolumeSerialNumber,
             about.nFileIndexHigh, about.nFileIndexLow);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (mutex) WaitForSingleObject(mutex, 1000);
    return (intptr_t)mutex;
}

void kwr_disk_unlock(intptr_t lock) {
    if (!lock) return;
    ReleaseMutex((HANDLE)lock);
    CloseHandle((HANDLE)lock);
}

/* With links followed. `volume` is how its drive is named. */
static bool real_path(const char *path, DWORD volume, kwr_wide_path *out) {
    HANDLE handle = kwr_windows_peek(path);
    if (handle == INVALID_HANDLE_VALUE) return false;
    DWORD length = GetFinalPathNameByHandleW(handle, out->text, KWR_WIDE_PATH_SIZE, volume);
    CloseHandle(handle);
    return length > 0 && length < KWR_WIDE_PATH_SIZE;
}

bool kwr_disk_links_out(const char *folder, const char *path) {
    /* By the kernel's names, which also a drive with no letter has. */
    kwr_wide_path top, real;
    if (!real_path(folder, VOLUME_NAME_NT, &top)) return false;
    /* Only a path that leads nowhere may go unchecked. */
    if (!real_path(path, VOLUME_NAME_NT, &real))
        return status_of_last_error() != KWR_ERR_MISSING && GetLastError() != ERROR_ACCESS_DENIED;

    size_t length = wcslen(top.text);
    length -= top.text[length - 1] == L'\\';
    return wcsncmp(real.text, top.text, length) != 0 ||
           (real.text[length] && real.text[length] != L'\\');
}

bool kwr_disk_working_folder(kwr_path *out) {
    kwr_wide_path wide;
    return kwr_wide_path_of(".", &wide) && kwr_narrow_path_of(wide.text, out->text);
}

bool kwr_disk_make_folder(const char *path, const char **why) {
    kwr_wide_path wide;
    if (!kwr_wide_path_of(path, &wide)) return fail(why);
    for (wchar_t *at = wide.text; (at = wcschr(at, L'\\')); *at++ = L'\\') {
        *at = L'\0';
        CreateDirectoryW(wide.text, NULL); /* If this matters, the last one fails too. */
    }
    return has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) || CreateDirectoryW(wide.text, NULL) ||
           fail(why);
}

/* Beside the file, as renaming is only atomic within a drive. */
static HANDLE open_temporary(kwr_draft *draft) {
    const char *path = draft->path.text;
    for (int attempt = 0; attempt < 1000; attempt++) {
        kwr_wide_path wide;
        int length =
            snprintf(draft->temporary.text, KWR_PATH_SIZE, "%.*s.kawara-%lu-%d.tmp",
                     (int)(kwr_path_name(path) - path), path, GetCurrentProcessId(), attempt);
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
        if (length >= KWR_PATH_SIZE || !kwr_wide_path_of(draft->temporary.text, &wide)) break;
        HANDLE file = CreateFileW(wide.text, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS) return file;
    }
    return INVALID_HANDLE_VALUE;
}

bool kwr_draft_open(kwr_draft *draft, const char *path, const char **why) {
    kwr_wide_path wide, real;
    draft->temporary.text[0] = '\0';
    if (!kwr_wide_path_of(path, &wide)) return fail(why);
    /* NUL, CON and pipes come out as \\.\NAME. */
    if (wcsncmp(wide.text, L"\\\\.\\", 4) == 0) {
        draft->handle = (intptr_t)CreateFileW(wide.text, GENERIC_WRITE, FILE_SHARE_WRITE, NULL,
                                              OPEN_EXISTING, 0, NULL);
        return (HANDLE)draft->handle != INVALID_HANDLE_VALUE || fail(why);
    }
    if (has_attribute(path, FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) {
        *why = has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? "is a folder" : "is read-only";
        return false;
    }

    /* A link stays a link, and the file that it names is replaced. */
    bool is_link = has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT) &&
                   real_path(path, VOLUME_NAME_DOS, &real);
    if (!kwr_narrow_path_of(is_link ? real.text : wide.text, draft->path.text)) return fail(why);
    draft->handle = (intptr_t)open_temporary(draft);
    return (HANDLE)draft->handle != INVALID_HANDLE_VALUE || fail(why);
}

bool kwr_draft_write(kwr_draft *draft, const void *bytes, size_t count, const char **why) {
    for (size_t done = 0; done < count;) {
        DWORD put = 0;
        if (!WriteFile((HANDLE)draft->handle, (const char *)bytes + done, share_of(count - done),
                       &put, NULL))
            return fail(why);
        done += put;
    }
    return true;
}

static bool replace(const kwr_draft *draft) {
    kwr_wide_path from, to;
    if (!kwr_wide_path_of(draft->temporary.text, &from) || !kwr_wide_path_of(draft->path.text, &to))
        return false;
    for (int try = 1;; try++) {
        if (MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        /* Windows denies access to a file that is open, whatever its reader agreed to share. */
        DWORD error = GetLastError();
        if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) ||
            try == TRIES_TO_REPLACE)
            return false;
        Sleep(MILLISECONDS_A_TRY);
    }
}

bool kwr_draft_commit(kwr_draft *draft, const char **why) {
    HANDLE file = (HANDLE)draft->handle;
    if (!draft->temporary.text[0]) return CloseHandle(file) || fail(why);
    bool whole = FlushFileBuffers(file) || fail(why);
    if (!CloseHandle(file)) whole = fail(why);
    if (whole && !replace(draft)) whole = fail(why);
    if (!whole) kwr_disk_remove(draft->temporary.text);
    return whole;
}

void kwr_draft_discard(kwr_draft *draft) {
    CloseHandle((HANDLE)draft->handle);
    if (draft->temporary.text[0]) kwr_disk_remove(draft->temporary.text);
}

#include "platform/system/windows_shared.h"

#include <string.h>
#include <wchar.h>

static const wchar_t long_drive[] = L"\\\\?\\", long_server[] = L"\\\\?\\UNC\\";

static bool starts_with(const wchar_t *path, const wchar_t *start) {
    return wcsncmp(path, start, wcslen(start)) == 0;
}

bool kwr_wide_path_of(const char *path, kwr_wide_path *out) {
    wchar_t given[KWR_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, KWR_PATH_SIZE))
        return false;
    DWORD room = KWR_WIDE_PATH_SIZE - ARRAYSIZE(long_server);
    DWORD length = GetFullPathNameW(given, room, out->text, NULL);
    if (length >= room) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (length == 0 || length >= room) return false;

    /* A folder must leave room in it for a name of 12 characters. */
    if (length < MAX_PATH - 12 || starts_with(out->text, long_drive)) return true;
    bool on_server = starts_with(out->text, L"\\\\");
    const wchar_t *start = on_server ? long_server : long_drive;
    const wchar_t *rest = out->text + (on_server ? 2 : 0);
    wmemmove(out->text + wcslen(start), rest, wcslen(rest) + 1);
    wmemcpy(out->text, start, wcslen(start));
    return true;
}

bool kwr_narrow_path_of(const wchar_t *path, char out[KWR_PATH_SIZE]) {
    int used = 0;
    if (starts_with(path, long_server)) {
        path += wcslen(long_server) - 1;
        out[used++] = '/';
    } else if (starts_with(path, long_drive)) {
        path += wcslen(long_drive);
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, out + used, KWR_PATH_SIZE - used, NULL, NULL))
        return false;

    for (char *slash = out; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

HANDLE kwr_windows_peek(const char *path) {
    kwr_wide_path wide;
    if (!kwr_wide_path_of(path, &wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

const char *kwr_windows_why(void) {
    enum { MOST_CHARACTERS = 160 };
    static _Thread_local char words[3 * MOST_CHARACTERS];
    wchar_t wide[MOST_CHARACTERS];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, GetLastError(), 0, wide, MOST_CHARACTERS, NULL);
    while (length && wcschr(L". ", wide[length - 1])) length--;
    wide[length] = L'\0';
    return length && WideCharToMultiByte(CP_UTF8, 0, wide, -1, words, sizeof words, NULL, NULL)
               ? words
               : "Windows gave no reason";
}

int64_t kwr_windows_local_time(FILETIME time) {
    /* Windows counts tenths of a microsecond from 1601. */
    const int64_t seconds_to_1970 = 11644473600;
    FILETIME local = time;
    FileTimeToLocalFileTime(&time, &local);
    return (int64_t)((uint64_t)local.dwHighDateTime << 32 | local.dwLowDateTime) / 10 -
           seconds_to_1970 * 1000000;
}

/* Between Windows' ways and ours: it has UTF-16 and backslashes, and we UTF-8 and slashes. */
#ifndef KWR_SYSTEM_WINDOWS_SHARED_H
#define KWR_SYSTEM_WINDOWS_SHARED_H

#include <kawara/host.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { KWR_WIDE_PATH_SIZE = KWR_PATH_SIZE + MAX_PATH };

typedef struct kwr_wide_path {
    wchar_t text[KWR_WIDE_PATH_SIZE];
} kwr_wide_path;

/* Absolute, and in the form that lifts Windows' limit of 260 characters if it comes near that.
 * Both leave the reason for a failure with GetLastError. */
bool kwr_wide_path_of(const char *path, kwr_wide_path *out);
bool kwr_narrow_path_of(const wchar_t *path, char out[KWR_PATH_SIZE]);

/* Opens a file or folder for no reading or writing, which is never in another program's way. */
HANDLE kwr_windows_peek(const char *path);

/* The words for GetLastError, which last until this thread asks again. */
const char *kwr_windows_why(void);

/* In microseconds since 1970, by the local clock. */
int64_t kwr_windows_local_time(FILETIME time);

#endif

/* What the library needs of a file system beyond ISO C. A port supplies these; ours are in
 * platform/system. Failures set `why` to the system's words. */
#ifndef KWR_FORMATS_DISK_H
#define KWR_FORMATS_DISK_H

#include "formats/path.h"

#include <kawara/host.h>

/* Also kwr_disk_files. */

/* Changes when the file does. Zero if there is none. */
uint64_t kwr_disk_stamp(const char *path);
/* When it was last written, in microseconds since 1970 by the local clock. Zero if there is none.
 */
int64_t kwr_disk_modified(const char *path);
bool kwr_disk_remove(const char *path);
/* Keeps other processes that ask the same out of a folder, until `unlock`. It waits a moment at
 * most, and where it gets no lock the caller goes on without. */
intptr_t kwr_disk_lock(const char *folder);
void kwr_disk_unlock(intptr_t lock);
/* Whether `path` exists and symbolic links take it out of `folder`. */
bool kwr_disk_links_out(const char *folder, const char *path);
/* Whether the last name in `path` finds a file or folder whose own name is another, as it does in
 * any letter case on Windows and macOS. */
bool kwr_disk_is_named_otherwise(const char *path);
/* False if it is unknown. */
bool kwr_disk_working_folder(kwr_path *out);
/* With any missing folders above it. One that exists is fine. */
bool kwr_disk_make_folder(const char *path, const char **why);

/* A new version of a file, which takes the old one's place whole or not at all. A device or pipe is
 * written directly. */
typedef struct kwr_draft {
    intptr_t handle;
    kwr_path path, temporary;
} kwr_draft;

bool kwr_draft_open(kwr_draft *draft, const char *path, const char **why);
bool kwr_draft_write(kwr_draft *draft, const void *bytes, size_t count, const char **why);
/* One of these two ends it. A commit that succeeds survives a power cut. */
bool kwr_draft_commit(kwr_draft *draft, const char **why);
void kwr_draft_discard(kwr_draft *draft);

#endif

/* The sets of files that the library brings besides the disk. */
#ifndef KWR_FORMATS_SOURCES_H
#define KWR_FORMATS_SOURCES_H

#include "formats/files.h"

typedef struct kwr_memory_files {
    const kwr_memory_file *items;
    uint32_t count;
} kwr_memory_files;

kwr_files_desc kwr_memory_files_desc(kwr_memory_files *files);

/* For listing a folder from a flat list of paths: visits the entry of `folder` that leads to
 * `path`, if it lies there. Folders come once for each file in them. */
bool kwr_visit_if_within(const char *folder, const char *path, kwr_file_visitor visit,
                         void *context);

typedef struct kwr_archive kwr_archive;

/* Takes the open file over, even on failure. */
kwr_status kwr_archive_open(kwr_file *file, kwr_archive **out);
kwr_files_desc kwr_archive_desc(kwr_archive *archive);
/* NULL is allowed. */
void kwr_archive_close(kwr_archive *archive);

#endif

#ifndef KWR_FORMATS_ZIP_WRITE_H
#define KWR_FORMATS_ZIP_WRITE_H

#include "formats/files.h"

/* Packs files that the engine reads, under those paths, into an archive on the disk (see output.h).
 * The same files give the same bytes, whatever their order, times and permissions. Refuses what
 * kwr_files_set_root would. */
kwr_status kwr_zip_write(kwr_engine *engine, const char *archive_path, const char *const *paths,
                         uint32_t count);
/* The same, in memory. No zero byte follows these bytes. */
kwr_status kwr_zip_pack(kwr_engine *engine, const char *const *paths, uint32_t count,
                        kwr_bytes *out);

/* A script or an ELF file, which the archive marks as executable. */
bool kwr_is_program(const void *bytes, size_t size);
/* Whether a file that starts so was written by these functions. */
bool kwr_is_own_zip(const void *bytes, size_t size);

#endif

/* Writing files, atomically: after any failure an older file is as it was. Paths are the disk's
 * own, whatever files and root the engine reads through, so do not hand these to a script. */
#ifndef KWR_FORMATS_OUTPUT_H
#define KWR_FORMATS_OUTPUT_H

#include "base/engine.h"

typedef struct kwr_output kwr_output;

kwr_status kwr_output_open(kwr_engine *engine, const char *path, kwr_output **out);
/* Buffered. After a failure it does nothing, so checking kwr_output_close alone is enough. */
kwr_status kwr_output_write(kwr_output *output, const void *bytes, size_t count);
/* Frees it, and replaces the file if `status`, the caller's own, is KWR_OK and so was every write.
 * Returns the outcome. */
kwr_status kwr_output_close(kwr_output *output, kwr_status status);

/* All three in one. */
kwr_status kwr_file_write(kwr_engine *engine, const char *path, const void *bytes, size_t count);

#endif

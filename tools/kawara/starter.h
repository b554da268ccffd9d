/* The files that `kawara new` writes. tools/embed.sh makes their source from roms/starter. */
#ifndef KWR_TOOLS_STARTER_H
#define KWR_TOOLS_STARTER_H

#include <kawara/files.h>

extern const kwr_memory_file starter_files[]; /* Ends with a NULL path. */

#endif

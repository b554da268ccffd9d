/* The files that `kawara new` writes. tools/embed.sh makes their source from roms/starter and
 * roms/starter-top-down. */
#ifndef KWR_TOOLS_STARTER_H
#define KWR_TOOLS_STARTER_H

#include <kawara/files.h>

/* Each ends with a NULL path. */
extern const kwr_memory_file starter_files[], top_down_files[];

#endif

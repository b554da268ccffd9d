#ifndef KWR_TOOLS_EXPORT_WRITE_H
#define KWR_TOOLS_EXPORT_WRITE_H

#include <kawara/engine.h>

/* Writes a C file that defines the constant `name`, of anything that gather.h takes. A NULL path is
 * the standard output. */
kwr_status export_as_c(kwr_engine *engine, kwr_id id, const char *name, const char *path);

#endif

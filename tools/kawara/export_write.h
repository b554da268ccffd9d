#ifndef KWR_TOOLS_EXPORT_WRITE_H
#define KWR_TOOLS_EXPORT_WRITE_H

#include <kawara/map.h>

/* Writes a C file that defines the kwr_exported_map `name`. A NULL path is the standard output. */
kwr_status export_map(kwr_engine *engine, kwr_map map, const char *name, const char *path);

#endif

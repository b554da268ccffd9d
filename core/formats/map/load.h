#ifndef KWR_FORMATS_MAP_LOAD_H
#define KWR_FORMATS_MAP_LOAD_H

#include <kawara/map.h>

/* kwr_map_load, but it goes on after an error as far as it can, and logs each one. */
kwr_status kwr_map_check(kwr_engine *engine, const char *path, kwr_map *out);

#endif

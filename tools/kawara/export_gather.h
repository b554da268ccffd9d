/* Lays a loaded map out as kwr_map_import wants it, pointing into the engine that holds it. */
#ifndef KWR_TOOLS_EXPORT_GATHER_H
#define KWR_TOOLS_EXPORT_GATHER_H

#include "scene/map/exported.h"

typedef struct gathered_map {
    kwr_exported_map root;
    kwr_table new_ids; /* From an id in this engine to the one that importing gives. */
    kwr_arena arena;
} gathered_map;

/* `out` starts zeroed. Free it on failure too. */
kwr_status gather_map(kwr_engine *engine, kwr_map map, const char *name, gathered_map *out);
void free_gathered_map(kwr_engine *engine, gathered_map *gathered);

#endif

#ifndef KWR_FORMATS_MAP_LOAD_H
#define KWR_FORMATS_MAP_LOAD_H

#include "base/engine.h"

#include <kawara/map.h>

#define KWR_LDTK_MAX_BYTES \
    ((size_t)256 << 20) /* Of a project. Each level in it is JSON by itself. */

#define KWR_LDTK_BACKGROUND "Background" /* The class of the layer with a level's image. */

/* The variants of a map's asset. */
enum {
    KWR_MAP_OF_TILESET = 1, /* The file is a tileset, and the map holds nothing else. */
    KWR_MAP_OF_PROJECT = 2  /* It holds only what the levels of an LDtk project need of that. */
};

/* kwr_map_load, but it goes on after an error as far as it can, and logs each one. It also
 * takes a tileset. */
kwr_status kwr_map_check(kwr_engine *engine, const char *path, kwr_map *out);
kwr_status kwr_map_fetch(kwr_engine *engine, const kwr_asset_name *name);
/* One of Tiled's, going by its ending. */
bool kwr_path_is_tileset(const char *path);

#endif

/* What the two forms of kawara info share. */
#ifndef KWR_TOOLS_INFO_H
#define KWR_TOOLS_INFO_H

#include "base/engine.h"

#include <kawara/map.h>

extern const char *const info_formats[], *const info_orientations[], *const info_layer_types[];

static inline double info_number(int64_t fixed) { return (double)fixed / KWR_ONE; }
/* Of those that are not empty. */
uint32_t info_cell_count(kwr_engine *engine, kwr_scene scene, const kwr_map_layer *layer);
kwr_tileset_desc info_tileset(kwr_engine *engine, const kwr_map_tileset *tileset);

kwr_status info_print_json(kwr_engine *engine, kwr_scene scene, kwr_map map, size_t memory);

#endif

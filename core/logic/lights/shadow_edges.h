#ifndef KWR_LOGIC_LIGHTS_SHADOW_EDGES_H
#define KWR_LOGIC_LIGHTS_SHADOW_EDGES_H

#include "logic/walls/walls.h"
#include "scene/lights/light.h"

/* As kwr_light_layer.find_edges, for walls that were refreshed. */
kwr_status kwr_find_shadow_edges(kwr_engine *engine, kwr_walls *walls, kwr_point center,
                                 kwr_fixed radius, kwr_shadow_edges *out);

#endif

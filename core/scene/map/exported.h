/* A map that `kawara export-c` wrote: see kawara/exported.h. */
#ifndef KWR_SCENE_EXPORTED_H
#define KWR_SCENE_EXPORTED_H

#include "scene/art/import.h"
#include "scene/map/map.h"
#include "scene/tiles/grid.h"

#endif

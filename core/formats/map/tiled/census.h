#ifndef KWR_FORMATS_MAP_CENSUS_H
#define KWR_FORMATS_MAP_CENSUS_H

#include "formats/map/tree/loader.h"

/* Both fail the load if all the map's layers together are past the limit of cells. The first reads
 * the loader's file a second time, which pays only for a map of many cells. */
#define KWR_CENSUS_FROM_CELLS (KWR_MAP_MAX_CELLS / 8)
void kwr_census_of_xml(kwr_loader *loader);
void kwr_census_of_json(kwr_loader *loader, const kwr_node *map);

#endif

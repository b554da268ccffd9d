/* A cost grid that follows the edits of its surfaces' layers. */
#ifndef KWR_LOGIC_PATHS_COST_CACHE_H
#define KWR_LOGIC_PATHS_COST_CACHE_H

#include "logic/paths/surfaces.h"

typedef struct kwr_cost_cache {
    kwr_cost_grid grid;
    uint64_t layer_stamps; /* Hashes over all the layers, as of the last update. */
    uint64_t *chunk_stamps;
} kwr_cost_cache;

/* `costs` is zero but for its grid's ways and corners. Free it even after a failure. */
kwr_status kwr_cost_cache_open(kwr_engine *engine, kwr_cost_cache *costs,
                               const kwr_surfaces *surfaces);
void kwr_cost_cache_free(kwr_engine *engine, kwr_cost_cache *costs);
/* Grades the chunks that have changed, for surfaces that were just measured. With `walls`, which
 * are up to date, the cells that those reach into are solid. */
kwr_status kwr_cost_cache_update(kwr_engine *engine, kwr_cost_cache *costs,
                                 const kwr_surfaces *surfaces, kwr_walls *walls);
/* Changes whenever one of some cells may have. */
uint64_t kwr_cost_cache_stamp(const kwr_cost_cache *costs, kwr_rect cells);

kwr_status kwr_walls_enter_cell(kwr_walls *walls, const kwr_tile_layer *layer, kwr_place place,
                                bool *out);

#endif

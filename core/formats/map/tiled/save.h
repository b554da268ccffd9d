/* One save of one map. As in loading, the first failure sticks and the rest does nothing. */
#ifndef KWR_FORMATS_MAP_SAVE_H
#define KWR_FORMATS_MAP_SAVE_H

#include "formats/map/cells/cells.h"

typedef struct kwr_saver {
    kwr_engine *engine;
    const kwr_map_asset *map;
    kwr_scene scene;
    const char *path;
    kwr_status status;
} kwr_saver;

/* Gives whether all is still well. */
static inline bool kwr_save_try(kwr_saver *saver, kwr_status status) {
    if (saver->status == KWR_OK) saver->status = status;
    return saver->status == KWR_OK;
}

/* Takes `item` over and returns it. With a key, it replaces any field of that name; the key must
 * last. A NULL parent or item means that memory ran out. */
cJSON *kwr_save_add(kwr_saver *saver, cJSON *parent, const char *key, cJSON *item);

/* Gives a tile layer its size, its encoding, and its data or chunks. */
void kwr_save_cells(kwr_saver *saver, cJSON *layer, const kwr_cell_data *data);

#endif

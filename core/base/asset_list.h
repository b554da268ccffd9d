/* The part of a state that names its assets. */
#ifndef KWR_BASE_ASSET_LIST_H
#define KWR_BASE_ASSET_LIST_H

#include "base/asset.h"
#include "base/io.h"

void kwr_asset_list_save(kwr_io *io);

/* A state's objects look assets up while they are read, so its list takes effect at once. The other
 * two calls go around the restore, and bring the old list back unless it is to be kept. */
kwr_status kwr_asset_list_restore(kwr_io *io);
void kwr_asset_list_remember(kwr_engine *engine);
void kwr_asset_list_settle(kwr_engine *engine, bool keep);

#endif

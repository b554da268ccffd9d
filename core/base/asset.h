/* An asset is what one file became: objects that never change and that states only name. Their ids
 * follow from that name, so they are the same in every process, whatever was loaded before. */
#ifndef KWR_BASE_ASSET_H
#define KWR_BASE_ASSET_H

#include "base/engine.h"

struct kwr_asset {
    kwr_object object; /* Owns all that loading made. */
    kwr_asset_name name;
    kwr_id result;
    uint64_t objects_made;
    bool listed; /* A game asked for it (not only another asset), so states name it. */
};

/* Makes an asset's objects with the ordinary calls, and gives the main one. It must make the same
 * objects in the same order each time. It may load other assets. */
typedef kwr_status (*kwr_asset_builder)(kwr_engine *engine, const kwr_asset_name *name,
                                        void *context, kwr_id *result);

/* Builds it unless it is loaded already. A failure takes back all that `build` made. */
kwr_status kwr_asset_load(kwr_engine *engine, const kwr_asset_name *name, kwr_asset_builder build,
                          void *context, kwr_id *result);
/* Builds a loaded asset again through engine->fetch_asset. Handles then mean the new objects; on
 * failure the old ones stay. Either way `asset` itself must be looked up again. */
kwr_status kwr_asset_reload(kwr_engine *engine, kwr_asset *asset);

kwr_id kwr_asset_id(const kwr_asset_name *name);
kwr_asset *kwr_asset_find(const kwr_engine *engine, const kwr_asset_name *name);
/* The asset that an object is part of, or NULL. */
kwr_asset *kwr_asset_of(const kwr_object *object);
/* Refuses a change to part of an asset that has finished loading. */
kwr_status kwr_check_changeable(kwr_engine *engine, const kwr_object *object);

static inline kwr_id kwr_asset_next_id(kwr_asset *asset) {
    return KWR_ID_ASSET | ((asset->object.id + ++asset->objects_made) & KWR_ID_SERIAL);
}

#endif

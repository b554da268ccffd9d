/* An asset is what one file became: objects that never change and that states only name. Their ids
 * follow from that name, so they are the same in every process, whatever was loaded before.
 *
 * Two things are kept apart. Whether an asset is *listed* is state: it follows from the game's own
 * calls, and decides whether handles to it work. Whether it is *built* is a cache: an asset can be
 * unloaded between steps, and the next look-up of one of its handles builds it again. */
#ifndef KWR_BASE_ASSET_H
#define KWR_BASE_ASSET_H

#include "base/engine.h"

/* The name of one from `kawara export-c`: see base/import.h. No file of its kind has that variant,
 * and states hold it. */
static inline kwr_asset_name kwr_exported_name(kwr_kind_code kind, const char *name) {
    return (kwr_asset_name){kind, kind == KWR_KIND_MAP ? 'C' : 0x40000000 | 'C', name};
}

/* Why states name an asset. With none of these its handles are stale. States hold these bits. */
enum {
    KWR_ASSET_LOADED = 1,   /* A game asked for it, or an asset that a game asked for. */
    KWR_ASSET_DECLARED = 2, /* See kwr_asset_declare. */
    KWR_ASSET_SHARED = 4,   /* Another asset refers to it, so removing it only unloads it. */
    KWR_ASSET_LISTINGS = 7
};

typedef struct kwr_dependency {
    kwr_asset *asset;
    bool declared; /* It was not loaded, and is not kept in memory for this one's sake. */
} kwr_dependency;

struct kwr_asset {
    kwr_object object; /* Owns all that building made. */
    kwr_asset_name name;
    kwr_id result;
    uint64_t objects_made;
    KWR_ARRAY(kwr_dependency) dependencies; /* Known from its first build on. */
    size_t bytes;                           /* That its latest build took, without those. */
    uint64_t last_use;                      /* An engine->stamp. */
    uint8_t listing, listing_before_restore;
    bool built, building;
    bool declared; /* At any time. */
    bool named;    /* Among the dependencies of some asset, so this struct must stay. */
    bool fixed;    /* It could not be built again, so it is never unloaded. */
    bool resident; /* Never unloaded for being unused. */
    bool evicted;  /* Unloaded to save memory. */
    bool marked;   /* See kwr_assets_mark. */
};

#define KWR_EACH_ASSET(asset, engine) \
    for (kwr_asset *asset = (kwr_asset *)kwr_skip_removed((engine)->assets.first); asset; \
         asset = (kwr_asset *)kwr_skip_removed(asset->object.next))

/* Makes an asset's objects with the ordinary calls, and gives the main one. It must make the same
 * objects in the same order each time. It may load other assets. */
typedef kwr_status (*kwr_asset_builder)(kwr_engine *engine, const kwr_asset_name *name,
                                        void *context, kwr_id *result);

/* Lists it, and builds it unless it is in memory. A failure takes back all that `build` made. */
kwr_status kwr_asset_load(kwr_engine *engine, const kwr_asset_name *name, kwr_asset_builder build,
                          void *context, kwr_id *result);
/* Lists it without building it, and gives the id of its main object, which must be the first that
 * its builder makes. Looking that id up builds it. If it loads other assets, look it up only as
 * part of a step, never while drawing: states name those others from then on. */
kwr_status kwr_asset_declare(kwr_engine *engine, const kwr_asset_name *name, kwr_id *result);
/* Builds it again through engine->fetch_asset. Handles then mean the new objects; on failure the
 * old ones stay. */
kwr_status kwr_asset_reload(kwr_engine *engine, kwr_asset *asset);
/* Whether it is in memory, and could be built again. */
bool kwr_asset_can_unload(const kwr_engine *engine, const kwr_asset *asset);
/* Frees its objects. Its handles stay good. */
void kwr_asset_unload(kwr_engine *engine, kwr_asset *asset);

kwr_id kwr_asset_id(const kwr_asset_name *name);
kwr_asset *kwr_asset_find(const kwr_engine *engine, const kwr_asset_name *name);
/* The asset that an object is part of, or NULL. */
kwr_asset *kwr_asset_of(const kwr_object *object);
/* Refuses a change to part of an asset that has finished loading. */
kwr_status kwr_check_changeable(kwr_engine *engine, const kwr_object *object);

static inline kwr_id kwr_asset_next_id(kwr_asset *asset) {
    return KWR_ID_ASSET | ((asset->object.id + ++asset->objects_made) & KWR_ID_SERIAL);
}

/* For objects and states. */

/* Finds or adds it, neither listed nor built. NULL when out of memory. */
kwr_asset *kwr_asset_add(kwr_engine *engine, const kwr_asset_name *name);
/* Builds it through engine->fetch_asset, unless it is in memory. Its own listing stays. */
kwr_status kwr_asset_build(kwr_engine *engine, kwr_asset *asset);
/* Adds to its listing, and lists what it depends on. */
void kwr_asset_list(kwr_asset *asset, uint8_t listing);
/* The asset that is not in memory, and whose objects would include this id, or NULL. */
kwr_asset *kwr_asset_absent(const kwr_engine *engine, kwr_id id);
/* Builds that asset, and gives the object. A failure is left in engine->asset_failure. */
kwr_object *kwr_asset_bring_back(kwr_engine *engine, kwr_id id);

/* asset_use.c: which assets are in use, and unloading the others. */

/* Sets `marked` on the assets that the engine's objects refer to, directly or through others. */
kwr_status kwr_assets_mark(kwr_engine *engine);
/* What kwr_remove does to an asset. */
kwr_status kwr_asset_remove(kwr_engine *engine, kwr_asset *asset);
/* What is in memory now stays there: after a game's set-up, and before paths come to mean other
 * files. */
void kwr_assets_make_resident(kwr_engine *engine);

#endif

/* Which assets are in use, and unloading the others.
 *
 * Objects refer to assets only by id, and `transfer` lists every id that an object holds. So the
 * assets in use are found as a conservative garbage collector would find them: by looking for their
 * ids in the bytes of each object's state. A false find only keeps a file in memory. */
#include "base/asset.h"
#include "base/io.h"

/* A game that has had to read unloaded files again may keep up to this much more. */
enum { MOST_EXTRA_SPARE_BYTES = 32 << 20 };

static void mark(kwr_engine *engine, kwr_asset *asset) {
    if (asset->marked) return;
    asset->marked = true;
    asset->last_use = engine->stamp;
    for (uint32_t i = 0; i < asset->dependencies.count; i++) {
        const kwr_dependency *on = &asset->dependencies.items[i];
        /* A declared image is drawn with no object naming it, while a declared map is not. */
        if (!on->declared || on->asset->name.kind != KWR_KIND_MAP) mark(engine, on->asset);
    }
}

static void mark_ids_in(kwr_engine *engine, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at + sizeof(kwr_id) <= size; at++) {
        /* The last two bytes hold the bit for assets and the code of a kind. */
        if (!(bytes[at + 6] & 0x80) || bytes[at + 7] >= 64) continue;
        kwr_id id = 0;
        for (size_t byte = sizeof id; byte--;) id = id << 8 | bytes[at + byte];
        const kwr_object *object = kwr_table_get(&engine->objects, id);
        if (object) mark(engine, kwr_asset_of(object));
    }
}

kwr_status kwr_assets_mark(kwr_engine *engine) {
    KWR_EACH_ASSET (asset, engine) asset->marked = false;
    KWR_ARRAY(uint8_t) buffer = {0};
    kwr_status status = KWR_OK;
    for (kwr_object *object = engine->root.first; object && status == KWR_OK;) {
        kwr_io io = {engine, KWR_IO_SAVE, .bytes = buffer.items, .size = buffer.capacity};
        io.baseline = kwr_table_get(&engine->baselines, object->id);
        if (!object->removed) object->kind->transfer(&io, object);
        status = io.status;
        if (io.at > io.size) { /* It has only counted. */
            if (!KWR_RESERVE(engine, buffer, (uint32_t)io.at)) status = KWR_ERR_MEMORY;
            continue;
        }
        if (buffer.items) mark_ids_in(engine, buffer.items, io.at);
        object = kwr_object_walk(object, &engine->root);
    }
    kwr_free(engine, buffer.items);
    return status;
}

kwr_status kwr_asset_remove(kwr_engine *engine, kwr_asset *asset) {
    KWR_TRY(kwr_assets_mark(engine));
    kwr_hold(engine);
    if (asset->marked || asset->listing & KWR_ASSET_SHARED) {
        if (kwr_asset_can_unload(engine, asset)) kwr_asset_unload(engine, asset);
    } else if (asset->named) {
        /* Only an asset that a restore has taken off the list still refers to it. */
        asset->listing = 0;
        KWR_EACH_CHILD (object, &asset->object) kwr_object_remove(engine, object);
        if (!asset->listing) kwr_asset_unload(engine, asset);
    } else {
        kwr_object_remove(engine, &asset->object);
    }
    kwr_unhold(engine);
    return KWR_OK;
}

void kwr_assets_make_resident(kwr_engine *engine) {
    KWR_EACH_ASSET (asset, engine) asset->resident |= asset->built;
}

static bool is_spare(const kwr_engine *engine, const kwr_asset *asset) {
    return kwr_asset_can_unload(engine, asset) && !asset->resident && !asset->marked;
}

/* The one that has been out of use for longest, if all of them together take more than allowed. */
static kwr_asset *next_to_unload(const kwr_engine *engine, size_t allowed) {
    kwr_asset *oldest = NULL;
    size_t bytes = 0;
    KWR_EACH_ASSET (asset, engine) {
        if (!is_spare(engine, asset)) continue;
        bytes += asset->bytes;
        if (!oldest || asset->last_use < oldest->last_use) oldest = asset;
    }
    return bytes > allowed ? oldest : NULL;
}

kwr_status kwr_unload_unused(kwr_engine *engine, size_t spare_bytes) {
    if (engine->holds)
        return kwr_fail(engine, KWR_ERR_REFUSED, "assets cannot be unloaded from a listener");
    if (!engine->assets_unchecked) return KWR_OK;
    engine->assets_unchecked = false;

    /* A game that takes turns with more files than it may keep would read them all the time. */
    if (engine->asset_bytes_rebuilt > MOST_EXTRA_SPARE_BYTES)
        engine->asset_bytes_rebuilt = MOST_EXTRA_SPARE_BYTES;
    size_t allowed = spare_bytes ? spare_bytes + engine->asset_bytes_rebuilt : 0;

    /* Marking costs as much as a state, and most games never have enough to need it. */
    KWR_EACH_ASSET (asset, engine) asset->marked = false;
    if (!next_to_unload(engine, allowed)) return KWR_OK;
    KWR_TRY(kwr_assets_mark(engine));

    for (kwr_asset *asset = NULL; (asset = next_to_unload(engine, allowed));) {
        kwr_asset_unload(engine, asset);
        asset->evicted = true;
    }
    return KWR_OK;
}

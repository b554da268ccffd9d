#include "base/asset_list.h"

#include "base/text.h"

/* When restoring, the path points into the state. */
static void transfer_entry(kwr_io *io, kwr_asset_name *name, uint8_t *listing) {
    KWR_IO_ENUM(io, name->kind, 63);
    KWR_IO(io, name->variant);
    uint32_t size = kwr_io_count(io, name->path ? (uint32_t)kwr_text_length(name->path) + 1 : 0, 1);
    if (!kwr_io_restoring(io)) {
        kwr_io_bytes(io, (void *)(uintptr_t)name->path, size);
    } else if (kwr_io_check(io, size && io->bytes[io->at + size - 1] == '\0')) {
        name->path = (const char *)io->bytes + io->at;
        io->at += size;
    }
    if (kwr_io_has(io, 2)) *listing = kwr_io_small(io, *listing, KWR_ASSET_LISTINGS);
}

void kwr_asset_list_save(kwr_io *io) {
    uint32_t count = 0;
    KWR_EACH_ASSET (asset, io->engine) count += asset->listing != 0;
    KWR_IO(io, count);
    KWR_EACH_ASSET (asset, io->engine)
        if (asset->listing) transfer_entry(io, &asset->name, &asset->listing);
}

static kwr_status restore_entry(kwr_io *io) {
    kwr_engine *engine = io->engine;
    kwr_asset_name name = {0};
    uint8_t listing = KWR_ASSET_LOADED;
    transfer_entry(io, &name, &listing);
    if (!kwr_io_check(io, listing)) return KWR_OK;
    kwr_asset *asset = kwr_asset_add(engine, &name);
    if (!asset) return KWR_ERR_MEMORY;

    /* Version 1 names only what the game itself asked for. Building that tells the rest. */
    bool is_whole = kwr_io_has(io, 2);
    bool can_wait = is_whole && engine->restores_lazily && !asset->fixed;
    if (listing & KWR_ASSET_LOADED && !can_wait) KWR_TRY(kwr_asset_build(engine, asset));
    if (is_whole) asset->listing |= listing;
    else kwr_asset_list(asset, listing);
    return KWR_OK;
}

kwr_status kwr_asset_list_restore(kwr_io *io) {
    KWR_EACH_ASSET (asset, io->engine) asset->listing = 0;
    for (uint32_t left = kwr_io_count(io, 0, 9); left && kwr_io_ok(io); left--)
        KWR_TRY(restore_entry(io));
    return KWR_OK;
}

void kwr_asset_list_remember(kwr_engine *engine) {
    KWR_EACH_ASSET (asset, engine) asset->listing_before_restore = asset->listing;
}

static bool has_unlisted_dependency(const kwr_asset *asset) {
    for (uint32_t i = 0; i < asset->dependencies.count; i++)
        if (!(asset->dependencies.items[i].asset->listing & KWR_ASSET_SHARED)) return true;
    return false;
}

void kwr_asset_list_settle(kwr_engine *engine, bool keep) {
    if (!keep)
        KWR_EACH_ASSET (asset, engine) asset->listing = asset->listing_before_restore;

    kwr_hold(engine);
    KWR_EACH_ASSET (asset, engine) {
        /* A declared asset lists its dependencies when it is built. If this state is from before
         * that, the next look-up has to build it once more. */
        bool was_declared = asset->listing ? !(asset->listing & KWR_ASSET_LOADED) : asset->declared;
        if (was_declared && asset->built && has_unlisted_dependency(asset))
            kwr_asset_unload(engine, asset);
        if (!asset->listing && !asset->built && !asset->named)
            kwr_object_discard(engine, &asset->object);
    }
    kwr_unhold(engine);
}

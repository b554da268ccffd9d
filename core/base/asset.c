#include "base/asset.h"

#include "base/text.h"

static void release_asset(kwr_engine *engine, kwr_object *object) {
    kwr_free(engine, (void *)(uintptr_t)((kwr_asset *)object)->name.path);
}

static const kwr_kind asset_kind = {
    .code = KWR_KIND_ASSET,
    .size = sizeof(kwr_asset),
    .release = release_asset,
};

kwr_id kwr_asset_id(const kwr_asset_name *name) {
    uint64_t hash = kwr_hash(name->path, kwr_text_length(name->path),
                             (uint64_t)name->variant << 32 | (uint64_t)name->kind << 24);
    return (kwr_id)KWR_KIND_ASSET << 56 | KWR_ID_ASSET | (hash & KWR_ID_SERIAL);
}

kwr_asset *kwr_asset_find(const kwr_engine *engine, const kwr_asset_name *name) {
    return kwr_table_get(&engine->objects, kwr_asset_id(name));
}

kwr_asset *kwr_asset_of(const kwr_object *object) {
    if (!(object->id & KWR_ID_ASSET)) return NULL;
    while (object->kind != &asset_kind) object = object->owner;
    return (kwr_asset *)(uintptr_t)object;
}

kwr_status kwr_check_changeable(kwr_engine *engine, const kwr_object *object) {
    const kwr_asset *asset = kwr_asset_of(object);
    if (!asset || asset == engine->loading) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_REFUSED, "this %s came from %s and cannot be changed",
                    kwr_kind_name(object->kind->code), asset->name.path);
}

/* In order of id, so that a state lists assets the same way however they came. */
static void link_in_order(kwr_engine *engine, kwr_object *object) {
    kwr_object *after = engine->assets.last;
    while (after && after->id > object->id) after = after->previous;
    object->owner = &engine->assets;
    object->previous = after;
    object->next = after ? after->next : engine->assets.first;
    *(after ? &after->next : &engine->assets.first) = object;
    *(object->next ? &object->next->previous : &engine->assets.last) = object;
}

static kwr_asset *create_asset(kwr_engine *engine, const kwr_asset_name *name) {
    if (!kwr_table_reserve(engine, &engine->objects, 1)) return NULL;
    kwr_asset *asset = kwr_alloc(engine, 1, sizeof *asset);
    if (!asset) return NULL;
    asset->name = *name;
    asset->name.path = kwr_text_copy(engine, name->path);
    if (!asset->name.path) {
        kwr_free(engine, asset);
        return NULL;
    }
    asset->object.id = kwr_asset_id(name);
    asset->object.kind = &asset_kind;
    link_in_order(engine, &asset->object);
    kwr_table_put(&engine->objects, asset->object.id, asset);
    return asset;
}

kwr_status kwr_asset_load(kwr_engine *engine, const kwr_asset_name *name, kwr_asset_builder build,
                          void *context, kwr_id *result) {
    *result = 0;
    kwr_asset *asset = kwr_asset_find(engine, name), *outer = engine->loading;
    if (asset && !asset->result)
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: files include each other in a circle",
                        name->path);
    if (!asset) {
        asset = create_asset(engine, name);
        if (!asset) return KWR_ERR_MEMORY;
        kwr_id made = 0;
        engine->loading = asset;
        kwr_status status = build(engine, &asset->name, context, &made);
        engine->loading = outer;
        if (status != KWR_OK) {
            kwr_object_discard(engine, &asset->object);
            return status;
        }
        asset->result = made;
        engine->epoch++;
    }
    if (!outer) asset->listed = true;
    *result = asset->result;
    return KWR_OK;
}

kwr_status kwr_asset_reload(kwr_engine *engine, kwr_asset *asset) {
    if (engine->holds || !engine->fetch_asset)
        return kwr_fail(engine, KWR_ERR_REFUSED, "%s cannot be reloaded now", asset->name.path);
    bool listed = asset->listed;
    kwr_object *top = &asset->object;
    uint32_t count = 0;
    for (kwr_object *object = top; object; object = kwr_object_walk(object, top), count++)
        kwr_table_take(&engine->objects, object->id);
    kwr_object_unlink(top);
    engine->epoch++;

    kwr_status status = engine->fetch_asset(engine, &asset->name);
    if (status == KWR_OK) kwr_asset_find(engine, &asset->name)->listed = listed;
    /* Other assets that the failed attempt loaded may have taken the room. */
    if (status == KWR_OK || !kwr_table_reserve(engine, &engine->objects, count)) {
        kwr_object_free(engine, top);
        return status;
    }
    link_in_order(engine, top);
    for (kwr_object *object = top; object; object = kwr_object_walk(object, top))
        kwr_table_put(&engine->objects, object->id, object);
    return status;
}

#include "base/asset.h"

#include "base/text.h"

static void release_asset(kwr_engine *engine, kwr_object *object) {
    kwr_asset *asset = (kwr_asset *)object;
    if (asset->built) engine->asset_bytes -= asset->bytes;
    kwr_free(engine, asset->dependencies.items);
    kwr_free(engine, (void *)(uintptr_t)asset->name.path);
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

kwr_asset *kwr_asset_add(kwr_engine *engine, const kwr_asset_name *name) {
    kwr_asset *asset = kwr_asset_find(engine, name);
    if (asset) return asset;
    if (!kwr_table_reserve(engine, &engine->objects, 1)) return NULL;
    asset = kwr_alloc(engine, 1, sizeof *asset);
    if (!asset) return NULL;
    asset->name = *name;
    asset->name.path = kwr_text_copy(engine, name->path);
    if (!asset->name.path) {
        kwr_free(engine, asset);
        return NULL;
    }

    asset->fixed = name->variant == kwr_exported_name(name->kind, name->path).variant;
    asset->object.id = kwr_asset_id(name);
    asset->object.kind = &asset_kind;
    link_in_order(engine, &asset->object);
    kwr_table_put(&engine->objects, asset->object.id, asset);
    return asset;
}

static void list_dependencies(const kwr_asset *asset) {
    for (uint32_t i = 0; i < asset->dependencies.count; i++) {
        const kwr_dependency *on = &asset->dependencies.items[i];
        kwr_asset_list(on->asset,
                       KWR_ASSET_SHARED | (on->declared ? KWR_ASSET_DECLARED : KWR_ASSET_LOADED));
    }
}

void kwr_asset_list(kwr_asset *asset, uint8_t listing) {
    bool had_dependencies_listed = asset->listing & KWR_ASSET_LOADED;
    asset->listing |= listing;
    if (had_dependencies_listed || !(listing & KWR_ASSET_LOADED)) return;
    list_dependencies(asset);
}

/* Notes that the asset which is being built refers to `asset`. */
static bool depend(kwr_engine *engine, kwr_asset *asset, bool declared) {
    kwr_asset *user = engine->loading;
    asset->named = true;
    /* Only the latest is looked at, as a world has thousands. A repeat does no harm. */
    if (user->dependencies.count) {
        kwr_dependency last = user->dependencies.items[user->dependencies.count - 1];
        if (last.asset == asset && last.declared == declared) return true;
    }
    if (!KWR_RESERVE(engine, user->dependencies, 1)) return false;
    user->dependencies.items[user->dependencies.count++] = (kwr_dependency){asset, declared};
    return true;
}

bool kwr_asset_can_unload(const kwr_engine *engine, const kwr_asset *asset) {
    return asset->built && !asset->fixed && engine->fetch_asset;
}

void kwr_asset_unload(kwr_engine *engine, kwr_asset *asset) {
    kwr_hold(engine);
    KWR_EACH_CHILD (object, &asset->object) kwr_object_discard(engine, object);
    kwr_unhold(engine);
    if (asset->built) engine->asset_bytes -= asset->bytes;
    asset->built = false;
}

static kwr_status run_builder(kwr_engine *engine, kwr_asset *asset, kwr_asset_builder build,
                              void *context) {
    kwr_asset *outer = engine->loading;
    size_t others_before = engine->memory_used - engine->asset_bytes;
    asset->objects_made = asset->dependencies.count = 0;
    asset->building = true;
    engine->loading = asset;
    kwr_status status = build(engine, &asset->name, context, &asset->result);
    engine->loading = outer;
    asset->building = false;
    if (status != KWR_OK) {
        kwr_asset_unload(engine, asset);
        return status;
    }

    /* The assets that it loaded on the way have counted themselves. */
    size_t others = engine->memory_used - engine->asset_bytes;
    asset->bytes = others > others_before ? others - others_before : 0;
    engine->asset_bytes += asset->bytes;
    if (asset->evicted) engine->asset_bytes_rebuilt += asset->bytes;
    asset->built = true;
    asset->evicted = false;
    engine->assets_unchecked = true;
    engine->epoch++;
    return KWR_OK;
}

kwr_status kwr_asset_load(kwr_engine *engine, const kwr_asset_name *name, kwr_asset_builder build,
                          void *context, kwr_id *result) {
    *result = 0;
    kwr_asset *asset = kwr_asset_add(engine, name);
    if (!asset) return KWR_ERR_MEMORY;
    if (asset->building)
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: files include each other in a circle",
                        name->path);

    kwr_status status = asset->built ? KWR_OK : run_builder(engine, asset, build, context);
    if (status != KWR_OK) {
        if (!asset->listing && !asset->named && asset != engine->rebuilding)
            kwr_object_discard(engine, &asset->object);
        return status;
    }

    /* What a builder loads is listed with the asset that it builds, and only if that succeeds. */
    if (asset == engine->rebuilding) engine->rebuilding = NULL;
    else if (!engine->loading) kwr_asset_list(asset, KWR_ASSET_LOADED);
    else if (!depend(engine, asset, false)) return KWR_ERR_MEMORY;
    asset->last_use = engine->stamp;
    *result = asset->result;
    return KWR_OK;
}

kwr_status kwr_asset_declare(kwr_engine *engine, const kwr_asset_name *name, kwr_id *result) {
    *result = 0;
    kwr_asset *asset = kwr_asset_add(engine, name);
    if (!asset) return KWR_ERR_MEMORY;
    asset->declared = true;
    if (!engine->loading) kwr_asset_list(asset, KWR_ASSET_DECLARED);
    else if (!depend(engine, asset, true)) return KWR_ERR_MEMORY;
    *result = (kwr_id)name->kind << 56 | KWR_ID_ASSET | ((asset->object.id + 1) & KWR_ID_SERIAL);
    return KWR_OK;
}

kwr_status kwr_asset_build(kwr_engine *engine, kwr_asset *asset) {
    if (asset->built) return KWR_OK;
    if (asset->fixed)
        return kwr_fail(engine, KWR_ERR_FILE,
                        "the state needs %s, which came from export-c: import it first",
                        asset->name.path);

    kwr_asset *outer = engine->rebuilding;
    engine->rebuilding = asset;
    kwr_status status = engine->fetch_asset ? engine->fetch_asset(engine, &asset->name) : KWR_OK;
    engine->rebuilding = outer;
    KWR_TRY(status);
    if (!asset->built)
        return kwr_fail(engine, KWR_ERR_FILE,
                        "the state needs %s, which is not loaded: load or import it first, or call "
                        "kwr_files_set(engine, NULL) to let the engine read it from the disk",
                        asset->name.path);

    if (asset->listing) list_dependencies(asset);
    return KWR_OK;
}

kwr_asset *kwr_asset_absent(const kwr_engine *engine, kwr_id id) {
    /* An asset's objects count up from its own id, so theirs is the nearest below. */
    kwr_asset *nearest = NULL;
    uint64_t least = (uint64_t)1 << 34;
    KWR_EACH_ASSET (asset, engine) {
        uint64_t distance = (id - asset->object.id - 1) & KWR_ID_SERIAL;
        if (distance < least) nearest = asset, least = distance;
    }
    return nearest && !nearest->built && !nearest->building ? nearest : NULL;
}

kwr_object *kwr_asset_bring_back(kwr_engine *engine, kwr_id id) {
    kwr_asset *asset = kwr_asset_absent(engine, id);
    /* A builder may look at what it has declared, which is not listed yet. */
    if (!asset || (!asset->listing && !engine->loading)) return NULL;
    kwr_status status = kwr_asset_build(engine, asset);
    if (status != KWR_OK && !engine->loading) engine->asset_failure = asset->object.id;
    return kwr_table_get(&engine->objects, id);
}

/* Moves all children of one object to another, and so into the engine's table or out of it. */
static void move_objects(kwr_engine *engine, kwr_object *from, kwr_object *to, bool known) {
    while (from->first) {
        kwr_object *top = from->first;
        kwr_object_unlink(top);
        kwr_object_link(top, to);
        for (kwr_object *object = top; object; object = kwr_object_walk(object, top)) {
            if (known) kwr_table_put(&engine->objects, object->id, object);
            else kwr_table_take(&engine->objects, object->id);
        }
    }
    engine->epoch++;
}

static void swap_dependencies(kwr_asset *a, kwr_asset *b) {
    uint8_t held[sizeof a->dependencies];
    memcpy(held, &a->dependencies, sizeof held);
    a->dependencies = b->dependencies;
    memcpy(&b->dependencies, held, sizeof held);
}

kwr_status kwr_asset_reload(kwr_engine *engine, kwr_asset *asset) {
    if (engine->holds || !engine->fetch_asset)
        return kwr_fail(engine, KWR_ERR_REFUSED, "%s cannot be reloaded now", asset->name.path);
    if (!asset->built) return KWR_OK;
    kwr_asset *old = kwr_alloc(engine, 1, sizeof *old);
    if (!old) return KWR_ERR_MEMORY;

    /* `old` holds the present objects until the new ones are whole. */
    *old = (kwr_asset){.object.kind = &asset_kind, .result = asset->result, .bytes = asset->bytes};
    swap_dependencies(old, asset);
    uint32_t count = engine->objects.count;
    move_objects(engine, &asset->object, &old->object, false);
    count -= engine->objects.count;
    kwr_asset_unload(engine, asset);
    kwr_status status = kwr_asset_build(engine, asset);

    /* Other assets that a failed attempt loaded may have taken the room. */
    if (status != KWR_OK && kwr_table_reserve(engine, &engine->objects, count)) {
        move_objects(engine, &old->object, &asset->object, true);
        swap_dependencies(old, asset);
        asset->result = old->result;
        asset->built = true;
        engine->asset_bytes += old->bytes;
    }
    kwr_object_free(engine, &old->object);
    return status;
}

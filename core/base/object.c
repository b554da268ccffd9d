#include "base/object.h"

#include "base/asset.h"
#include "base/engine.h"

const char *kwr_kind_name(kwr_kind_code code) {
    switch (code) {
#define KIND_NAME(number, name, words) \
    case KWR_KIND_##name: return words;
        KWR_KINDS(KIND_NAME)
#undef KIND_NAME
    }
    return "thing that this engine never made";
}

void kwr_object_link(kwr_object *object, kwr_object *owner) {
    object->owner = owner;
    object->previous = owner->last;
    object->next = NULL;
    *(owner->last ? &owner->last->next : &owner->first) = object;
    owner->last = object;
}

void kwr_object_unlink(kwr_object *object) {
    *(object->previous ? &object->previous->next : &object->owner->first) = object->next;
    *(object->next ? &object->next->previous : &object->owner->last) = object->previous;
    object->owner = object->previous = object->next = NULL;
}

kwr_object *kwr_object_walk(const kwr_object *object, const kwr_object *top) {
    if (object->first) return object->first;
    while (object != top && !object->next) object = object->owner;
    return object == top ? NULL : object->next;
}

void kwr_object_free(kwr_engine *engine, kwr_object *object) {
    while (object) {
        if (object->last) {
            object = object->last;
            continue;
        }
        kwr_object *owner = object->owner;
        if (owner) kwr_object_unlink(object);
        if (object->kind->release) object->kind->release(engine, object);
        kwr_free(engine, object);
        object = owner;
    }
}

uint64_t kwr_touch(kwr_engine *engine, kwr_object *object) {
    object->stamp = ++engine->stamp;
    return object->stamp;
}

void *kwr_object_create(kwr_engine *engine, const kwr_kind *kind, kwr_object *owner) {
    if (!kwr_table_reserve(engine, &engine->objects, 1)) return NULL;
    kwr_object *object = kwr_alloc(engine, 1, kind->size);
    if (!object) return NULL;
    kwr_asset *asset = engine->loading;
    object->id = (kwr_id)kind->code << 56 | (asset ? kwr_asset_next_id(asset) : ++engine->serial);
    object->kind = kind;
    if (!owner) owner = asset ? &asset->object : &engine->root;
    kwr_object_link(object, owner);
    kwr_table_put(&engine->objects, object->id, object);
    kwr_touch(engine, object);
    kwr_touch(engine, owner);
    return object;
}

void kwr_hold(kwr_engine *engine) { engine->holds++; }

void kwr_unhold(kwr_engine *engine) {
    if (--engine->holds) return;
    /* Oldest first, as a child is always removed before its owner or with it. */
    while (engine->first_removed) {
        kwr_object *object = engine->first_removed;
        engine->first_removed = object->next_removed;
        kwr_object_unlink(object);
        kwr_object_free(engine, object);
    }
}

void kwr_emit(kwr_engine *engine, const kwr_event *event) {
    if (!engine->listener) return;
    kwr_hold(engine);
    engine->listener(engine->listener_user, engine, event);
    kwr_unhold(engine);
}

/* Makes the handles stale and queues the memory for kwr_unhold. */
static void retire(kwr_engine *engine, kwr_object *top) {
    for (kwr_object *object = top; object; object = kwr_object_walk(object, top)) {
        if (!object->removed) kwr_table_take(&engine->objects, object->id);
        object->removed = true;
    }
    *(engine->first_removed ? &engine->last_removed->next_removed : &engine->first_removed) = top;
    engine->last_removed = top;
    engine->epoch++;
    kwr_touch(engine, top->owner);
}

void kwr_object_discard(kwr_engine *engine, kwr_object *object) {
    if ((object->id & KWR_ID_SERIAL) == engine->serial) engine->serial--;
    kwr_hold(engine);
    retire(engine, object);
    object->announced = true;
    kwr_unhold(engine);
}

void kwr_object_remove(kwr_engine *engine, kwr_object *object) {
    if (object->removed) return;
    kwr_hold(engine);
    const uint64_t users_of_files =
        KWR_KIND_BIT(KWR_KIND_SCENE) | KWR_KIND_BIT(KWR_KIND_PLACEMENT) | KWR_ANY_LAYER;
    if (KWR_KIND_BIT(object->kind->code) & users_of_files) engine->assets_unchecked = true;
    retire(engine, object);
    for (kwr_object *gone = object; gone; gone = kwr_object_walk(gone, object)) {
        if (gone->announced) continue;
        gone->announced = true;
        if (gone->kind->on_remove) gone->kind->on_remove(engine, gone);
        kwr_emit(engine, &(kwr_event){.type = KWR_EVENT_REMOVED, .subject = gone->id});
    }
    kwr_unhold(engine);
}

/* Building an asset again only fills a cache, so to its caller the engine stays as it was. */
static kwr_object *look_up(const kwr_engine *engine, kwr_id id) {
    kwr_object *object = kwr_table_get(&engine->objects, id);
    if (object || !(id & KWR_ID_ASSET)) return object;
    return kwr_asset_bring_back((kwr_engine *)(uintptr_t)engine, id);
}

/* A restore leaves in memory the assets that its state does not name, in case they are asked for
 * again. Callers must not be able to tell. */
static bool is_hidden(const kwr_engine *engine, const kwr_object *object) {
    return object->id & KWR_ID_ASSET && !engine->loading && !kwr_asset_of(object)->listing;
}

void *kwr_object_peek(const kwr_engine *engine, kwr_id id, kwr_kind_code code) {
    return kwr_id_kind(id) == code ? look_up(engine, id) : NULL;
}

void *kwr_object_find_any(kwr_engine *engine, kwr_id id, uint64_t kinds, const char *words) {
    kwr_kind_code code = kwr_id_kind(id);
    bool suits = code < 64 && kinds & KWR_KIND_BIT(code);
    kwr_object *object = suits ? look_up(engine, id) : NULL;
    if (object && !is_hidden(engine, object)) return object;

    const kwr_asset *absent = suits && id & KWR_ID_ASSET ? kwr_asset_absent(engine, id) : NULL;
    if (absent && absent->listing) return NULL; /* Its builder has said why. */
    if (id == 0) kwr_set_message(engine, "no %s was given", words);
    else if (suits) kwr_set_message(engine, "this %s was removed", kwr_kind_name(code));
    else kwr_set_message(engine, "wrong handle: wanted %s, got %s", words, kwr_kind_name(code));
    return NULL;
}

void *kwr_object_find(kwr_engine *engine, kwr_id id, kwr_kind_code code) {
    kwr_object *object = kwr_id_kind(id) == code ? kwr_table_get(&engine->objects, id) : NULL;
    if (object && !is_hidden(engine, object)) return object;
    return kwr_object_find_any(engine, id, KWR_KIND_BIT(code), kwr_kind_name(code));
}

bool kwr_exists(const kwr_engine *engine, kwr_id id) {
    const kwr_object *object = kwr_table_get(&engine->objects, id);
    if (object) return !is_hidden(engine, object);
    const kwr_asset *absent = id & KWR_ID_ASSET ? kwr_asset_absent(engine, id) : NULL;
    return absent && absent->listing;
}

kwr_status kwr_remove(kwr_engine *engine, kwr_id id) {
    kwr_object *object = kwr_object_find_any(engine, id, UINT64_MAX, "object");
    if (!object) return KWR_ERR_HANDLE;
    if (id & KWR_ID_ASSET) return kwr_asset_remove(engine, kwr_asset_of(object));
    kwr_object_remove(engine, object);
    return KWR_OK;
}

/* Everything with a handle is an object: a struct that begins with a kwr_object, of some kind.
 *
 * Objects form a tree of owners, and otherwise refer to each other by id. Restoring a state
 * replaces objects one by one, so a pointer to another object is only a cache, good while
 * engine->epoch stays the same. */
#ifndef KWR_BASE_OBJECT_H
#define KWR_BASE_OBJECT_H

#include "base/common.h"

#include <kawara/engine.h>

typedef struct kwr_drawing kwr_drawing;
typedef struct kwr_io kwr_io;
typedef struct kwr_object kwr_object;

/* An id is a kind's code in its top byte, then a bit for assets, then a serial number or, for an
 * asset, a hash of its name. States hold the codes: never change or reuse one. */
#define KWR_KINDS(X) \
    X(1, ASSET, "asset") \
    X(2, IMAGE, "image") \
    X(3, PALETTE, "palette") \
    X(4, TILESET, "tileset") \
    X(5, GRID, "grid") \
    X(6, MAP, "map") \
    X(7, FONT, "font") \
    X(8, SCENE, "scene") \
    X(9, CAMERA, "camera") \
    X(10, SPRITE, "sprite") \
    X(11, FILTER, "filter") \
    X(12, TIMER, "timer") \
    X(14, LINES, "line table") \
    X(15, PLACEMENT, "placed map") \
    X(16, TILE_LAYER, "tile layer") \
    X(17, BATCH_LAYER, "batch layer") \
    X(18, IMAGE_LAYER, "image layer") \
    X(19, SPRITE_LAYER, "sprite layer") \
    X(20, LIGHT_LAYER, "light layer") \
    X(24, RULES, "rule set") \
    X(25, TERRAIN, "terrain") \
    X(26, PATHFINDER, "pathfinder") \
    X(27, MESH, "navigation mesh") \
    X(28, PHYSICS, "physics world") \
    X(29, BODY, "body") \
    X(30, STRIP, "strip") \
    X(31, TRACK, "track") \
    X(32, SLICES, "set of slices") \
    X(33, TYPEFACE, "typeface") \
    X(40, SOUND, "sound") \
    X(41, VOICE, "voice") \
    X(42, MIXER, "mixer") \
    X(43, LIGHT, "light") \
    X(44, TEXT, "text") \
    X(45, TWEEN, "tween")

typedef enum kwr_kind_code {
#define KWR_KIND_CODE(code, name, words) KWR_KIND_##name = (code),
    KWR_KINDS(KWR_KIND_CODE)
#undef KWR_KIND_CODE
} kwr_kind_code;

/* Sets of kinds. */
#define KWR_KIND_BIT(code) ((uint64_t)1 << (code))
#define KWR_ANY_LAYER ((uint64_t)0xff << KWR_KIND_TILE_LAYER)
#define KWR_FOLLOWABLE \
    (KWR_KIND_BIT(KWR_KIND_SPRITE) | KWR_KIND_BIT(KWR_KIND_TEXT) | KWR_KIND_BIT(KWR_KIND_BODY))

#define KWR_ID_ASSET ((kwr_id)1 << 55)
#define KWR_ID_SERIAL (KWR_ID_ASSET - 1)

static inline kwr_kind_code kwr_id_kind(kwr_id id) { return (kwr_kind_code)(id >> 56); }

/* A scene steps its children in this order, and within a phase in the order they were made. */
typedef enum kwr_phase {
    KWR_PHASE_TIMERS,
    KWR_PHASE_BODIES,
    KWR_PHASE_LAYERS,
    KWR_PHASE_CAMERAS,
    KWR_PHASE_SCENERY, /* For what depends on the cameras' final places. */
    KWR_PHASE_COUNT
} kwr_phase;

/* Every function is optional. */
typedef struct kwr_kind {
    kwr_kind_code code;
    kwr_phase phase;
    size_t size;     /* Of its struct. */
    uint64_t owners; /* The kinds that own it; none for one that stands alone. */
    /* Saves its state, or restores it into a zeroed object: see base/io.h. A kind without this
     * exists only in assets. */
    void (*transfer)(kwr_io *io, kwr_object *object);
    /* Frees what it holds, touching no other object. It may be half made or half restored. */
    void (*release)(kwr_engine *engine, kwr_object *object);
    /* Shares its bulk data with `snapshot`, a zeroed object of the same kind, which `transfer` gets
     * as io->baseline from then on, even after the object was removed. */
    kwr_status (*keep_baseline)(kwr_engine *engine, kwr_object *object, kwr_object *snapshot);
    /* Called for objects with no owner and for a scene's children. Others step their own. */
    void (*step)(kwr_engine *engine, kwr_object *object);
    /* Likewise, once every scene has stepped, and also in a paused one. */
    void (*settle)(kwr_engine *engine, kwr_object *object);
    /* Where it is, for a camera or a light that follows it. */
    kwr_point (*locate)(const kwr_object *object);
    /* Lets it take other objects along, before the listener hears that it was removed. */
    void (*on_remove)(kwr_engine *engine, kwr_object *object);
    /* How it is drawn, which render/drawing.c defines. Nothing else names that, so a program that
     * makes no object of this kind links none of the code that would draw one. */
    const kwr_drawing *drawing;
} kwr_kind;

struct kwr_object {
    kwr_id id;
    uint64_t stamp; /* From kwr_touch. Never saved. */
    const kwr_kind *kind;
    kwr_object *owner, *first, *last, *previous, *next; /* Children are in order of making. */
    kwr_object *next_removed;
    bool removed;   /* Its handle is stale, and it is freed once the engine is no longer held. */
    bool announced; /* The listener has heard of that. */
};

/* A zeroed object with a new id, or NULL when out of memory. `owner` may be NULL. */
void *kwr_object_create(kwr_engine *engine, const kwr_kind *kind, kwr_object *owner);
/* Takes back an object whose making failed, with no event. */
void kwr_object_discard(kwr_engine *engine, kwr_object *object);
void kwr_object_remove(kwr_engine *engine, kwr_object *object);

/* The object, if it exists and is of that kind. Part of an unloaded asset is built again. */
void *kwr_object_peek(const kwr_engine *engine, kwr_id id, kwr_kind_code code);
/* The same for a caller's handle: NULL leaves a message, and means KWR_ERR_HANDLE. */
void *kwr_object_find(kwr_engine *engine, kwr_id id, kwr_kind_code code);
/* The same for a set of kinds, which `words` names: "layer". */
void *kwr_object_find_any(kwr_engine *engine, kwr_id id, uint64_t kinds, const char *words);

/* Records a change, with a stamp higher than any before, which it returns. An owner is touched when
 * a child comes, goes or is replaced by a restore. */
uint64_t kwr_touch(kwr_engine *engine, kwr_object *object);

/* While the engine is held, removed objects stay in memory and in the tree, so that a loop over it
 * survives whatever a listener does. kwr_step and kwr_emit hold it. */
void kwr_hold(kwr_engine *engine);
void kwr_unhold(kwr_engine *engine);
void kwr_emit(kwr_engine *engine, const kwr_event *event);

static inline kwr_object *kwr_skip_removed(kwr_object *object) {
    while (object && object->removed) object = object->next;
    return object;
}

#define KWR_EACH_CHILD(child, parent) \
    for (kwr_object *child = kwr_skip_removed((parent)->first); child; \
         child = kwr_skip_removed(child->next))

const char *kwr_kind_name(kwr_kind_code code);

/* For assets and states, which put objects together by hand. */
void kwr_object_link(kwr_object *object, kwr_object *owner);
void kwr_object_unlink(kwr_object *object);
/* The object after this one in a walk of `top` and all under it, owners first. */
kwr_object *kwr_object_walk(const kwr_object *object, const kwr_object *top);
/* Frees an object that is in no table and no tree, with its children. */
void kwr_object_free(kwr_engine *engine, kwr_object *object);

#endif

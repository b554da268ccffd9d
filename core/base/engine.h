/* The inside of an engine. Including this brings memory, errors, numbers and objects with it. */
#ifndef KWR_BASE_ENGINE_H
#define KWR_BASE_ENGINE_H

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/object.h"
#include "base/table.h"

typedef struct kwr_asset kwr_asset;

/* Unsaved data that a later folder keeps in the engine, made on first use. */
typedef enum kwr_part_name {
    KWR_PART_RENDERER,
    KWR_PART_CANVAS_RENDERER,
    KWR_PART_FILES,
    KWR_PART_GL,
    KWR_PART_COUNT
} kwr_part_name;

typedef struct kwr_part {
    void *data;
    void (*release)(kwr_engine *engine, void *data); /* After every object is gone. */
} kwr_part;

/* What an asset is loaded by, and what a state keeps of it. */
typedef struct kwr_asset_name {
    kwr_kind_code kind; /* Of the object that loading gives. */
    uint32_t variant;   /* Options that change the result, such as a colour key. */
    const char *path;
} kwr_asset_name;

struct kwr_engine {
    /* State. */
    uint64_t serial; /* Of the latest object made. */
    uint64_t steps;
    kwr_random random;
    kwr_object root;   /* Owns the objects that stand alone. */
    kwr_object assets; /* Owns the kwr_assets. */

    kwr_table objects;   /* By id. */
    kwr_table baselines; /* By id: see kwr_kind.keep_baseline. */
    uint64_t stamp;      /* The highest given out. */
    uint64_t epoch;      /* Rises, from 1, whenever objects go or are replaced, or assets come. */
    uint64_t art_stamp;  /* Of the latest change to any image, palette or tileset. */

    uint32_t frames; /* That a machine has begun with it, in this run of the program. */

    kwr_asset *loading;    /* Whose builder is running. */
    kwr_asset *rebuilding; /* For which `fetch_asset` was called. */
    /* Loads an asset by its name alone. Whatever reads files sets it. */
    kwr_status (*fetch_asset)(kwr_engine *engine, const kwr_asset_name *name);
    size_t asset_bytes;         /* Of those in memory. */
    size_t asset_bytes_rebuilt; /* Of those that were unloaded as unused, and then were needed. */
    kwr_id asset_failure;       /* The latest asset that a look-up needed, and could not build. */
    bool assets_unchecked;      /* Some may have fallen out of use. */
    bool restores_lazily;       /* A state's assets are known to exist, and are built when used. */

    uint32_t holds;
    kwr_object *first_removed, *last_removed;
    kwr_listener listener;
    void *listener_user;
    /* For a profiler. Told as a scene begins each phase, and KWR_PHASE_COUNT after its last. */
    void (*phase_observer)(void *user, kwr_phase phase);
    void *phase_observer_user;

    kwr_engine_desc desc;
    size_t memory_used;
    kwr_part parts[KWR_PART_COUNT];
    char message[KWR_MESSAGE_SIZE];
};

static inline void kwr_note_phase(const kwr_engine *engine, kwr_phase phase) {
    if (engine->phase_observer) engine->phase_observer(engine->phase_observer_user, phase);
}

#endif

/* The engine holds assets and scenes, and is the first argument of nearly every call. There is no
 * global state: engines are independent, and each is used from one thread at a time (but see
 * kwr_draw). */
#ifndef KAWARA_ENGINE_H
#define KAWARA_ENGINE_H

#include "base.h"

typedef struct kwr_engine kwr_engine;

/* Like realloc, but told the old size. A new size of zero frees the block. Blocks must be aligned
 * for any type. Returns NULL, and leaves the block alone, when there is no room. */
typedef void *(*kwr_allocator)(void *user, void *block, size_t old_size, size_t new_size);

typedef enum kwr_log_level { KWR_LOG_INFO, KWR_LOG_WARNING, KWR_LOG_ERROR } kwr_log_level;
typedef void (*kwr_logger)(void *user, kwr_log_level level, const char *message);

/* Every set draws the same bytes. */
typedef enum kwr_kernel_set {
    KWR_KERNELS_BEST,
    KWR_KERNELS_SCALAR,
    KWR_KERNELS_SSE2,
    KWR_KERNELS_AVX2,
    KWR_KERNELS_NEON
} kwr_kernel_set;

typedef struct kwr_engine_desc {
    uint32_t size;
    kwr_kernel_set kernels;  /* One that this CPU lacks makes drawing fail, with a message. */
    kwr_allocator allocator; /* NULL is the C library's; a freestanding build needs one. */
    kwr_logger logger;       /* Gets warnings. NULL drops them. */
    void *user;              /* For both callbacks. */
    size_t cache_bytes;      /* For tiles kept ready to draw. Any budget gives the same picture. */
    uint64_t seed;           /* Of kwr_engine_random. */
} kwr_engine_desc;
#define KWR_ENGINE_DESC \
    { \
        .size = sizeof(kwr_engine_desc), .kernels = KWR_KERNELS_BEST, .allocator = NULL, \
        .logger = NULL, .user = NULL, .cache_bytes = 8 << 20, .seed = 0 \
    }

/* `desc` may be NULL. There is no message on failure, as there is no engine to hold one. */
KWR_API kwr_status kwr_engine_create(const kwr_engine_desc *desc, kwr_engine **out);
/* Frees everything in it. NULL is allowed. Not from one of its callbacks. */
KWR_API void kwr_engine_destroy(kwr_engine *engine);

/* Why the latest failing call failed: one line of UTF-8, valid until the next call. */
KWR_API const char *kwr_error_message(const kwr_engine *engine);

/* Bytes that the engine holds from its allocator now. */
KWR_API size_t kwr_memory_used(const kwr_engine *engine);

/* Removes any object, and all that it owns: kwr_remove(engine, layer.id). Their handles go stale
 * at once. Safe in a listener. Removing an asset unloads all that came from its file. If objects or
 * other assets still refer to it, its handles stay good, and the file is read again when needed. */
KWR_API kwr_status kwr_remove(kwr_engine *engine, kwr_id id);
KWR_API bool kwr_exists(const kwr_engine *engine, kwr_id id);

/* Unloads the assets that no object uses, but for the latest `spare_bytes` of them and those from
 * before kwr_state_mark_baseline. Their handles stay good, and read the file again when they are
 * used; pointers into them do not. It costs nothing unless assets have come or scenes have gone.
 * Refused inside a listener. */
KWR_API kwr_status kwr_unload_unused(kwr_engine *engine, size_t spare_bytes);

#define KWR_STEPS_PER_SECOND 60

/* Advances every scene that is not paused by 1/60 s. Refused inside a listener. */
KWR_API kwr_status kwr_step(kwr_engine *engine);
KWR_API uint64_t kwr_step_count(const kwr_engine *engine);

typedef enum kwr_event_type {
    KWR_EVENT_REMOVED,       /* `subject` is gone. Not sent by restoring or destroying. */
    KWR_EVENT_ANIMATION_END, /* Sprite `subject` played its animation through. */
    KWR_EVENT_TIMER,         /* Timer `subject` is due. */
    KWR_EVENT_BODY_TOUCH,    /* Body `subject` overlaps body `other`, which it checks for. */
    KWR_EVENT_BODY_COLLIDE,  /* They were pushed apart along axis `value`: 0 is x, 1 is y. */
    KWR_EVENT_TILE_TOUCH,    /* Body `subject` met the cell at `column`, `row`. */
    KWR_EVENT_PIECE_ENTER,   /* Strip or track `subject` handed out the piece in slot `value`. */
    KWR_EVENT_PIECE_LEAVE,   /* It is taking that piece back. */
    KWR_EVENT_TWEEN_END      /* Tween `subject`, which moved `other`, is over. */
} kwr_event_type;

/* Later versions add types, and fields at the end. */
typedef struct kwr_event {
    kwr_event_type type;
    int32_t value;
    kwr_id subject, other;
    int32_t column, row;
} kwr_event;

/* Objects hold no callbacks, so that all of them can be saved. One listener hears every event as
 * it happens, and may create, change and remove anything. NULL stops listening. */
typedef void (*kwr_listener)(void *user, kwr_engine *engine, const kwr_event *event);
KWR_API void kwr_listen(kwr_engine *engine, kwr_listener listener, void *user);

#endif

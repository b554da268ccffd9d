/* Drawing into your own memory. kwr_render does it in one call. To draw in bands, on several
 * threads or only what changed, prepare a frame once and then draw any rectangles of it. */
#ifndef KAWARA_RENDER_H
#define KAWARA_RENDER_H

#include "engine.h"

typedef enum kwr_format {
    KWR_XRGB8888, /* The top byte means nothing, and may be overwritten. */
    KWR_RGB565,
    KWR_ARGB8888, /* Premultiplied. */
    /* RGB565 with its two bytes exchanged, as SPI panels take it from a little-endian CPU. */
    KWR_RGB565_SWAPPED
} kwr_format;

#define KWR_FRAME_MAX_SIDE 16384

/* A buffer that holds some rectangle of the screen: usually all of it, from (0, 0). */
typedef struct kwr_target {
    void *pixels;    /* The area's top left pixel, aligned for one pixel. */
    ptrdiff_t pitch; /* Bytes from row to row: whole pixels, and negative if rows go up. */
    kwr_format format;
    kwr_rect area;
} kwr_target;

/* Draws every visible scene over black, or over nothing on an ARGB target. */
KWR_API kwr_status kwr_render(kwr_engine *engine, const kwr_target *target);

typedef struct kwr_frame_desc {
    uint32_t size;
    kwr_format format;
    kwr_rect area;        /* The part of the screen that will be drawn. */
    kwr_color background; /* Behind all cameras. Its alpha counts only on an ARGB target. */
    uint32_t workers;     /* How many threads may draw at once. */
    bool overlay;         /* Draws over what the target holds, in place of the background. */
    bool hiding;          /* Skips what opaque things cover. The picture is the same without. */
    bool track_changes;   /* For kwr_frame_changes. */
} kwr_frame_desc;
#define KWR_FRAME_DESC \
    { \
        .size = sizeof(kwr_frame_desc), .format = KWR_XRGB8888, .area = KWR_ZERO, .background = 0, \
        .workers = 1, .overlay = false, .hiding = true, .track_changes = false \
    }

/* Works out what is in view. The frame lasts until the engine is next changed. */
KWR_API kwr_status kwr_prepare(kwr_engine *engine, const kwr_frame_desc *desc);

/* Draws the part of the prepared frame that lies in the target, and in `only` unless that is NULL.
 * It allocates nothing and only reads the engine, so threads may draw different rectangles at
 * once, each with its own `worker` number from 0. For the same reason it leaves no message: it
 * returns KWR_ERR_REFUSED with no current frame, and KWR_ERR_ARGUMENT for a bad worker or a target
 * of another format. */
KWR_API kwr_status kwr_draw(const kwr_engine *engine, const kwr_target *target,
                            const kwr_rect *only, uint32_t worker);

/* The rectangles outside which the prepared frame equals the one before: none if nothing changed,
 * and the whole area unless both frames tracked changes. They last as long as the frame. */
KWR_API const kwr_rect *kwr_frame_changes(const kwr_engine *engine, uint32_t *count);

typedef struct kwr_frame_stats {
    uint32_t size;
    uint32_t tiles, sprites; /* In view, and neither hidden nor part of a cached layer. */
    size_t cache_bytes;      /* Of the budget, in use. */
} kwr_frame_stats;
#define KWR_FRAME_STATS \
    { .size = sizeof(kwr_frame_stats), .tiles = 0, .sprites = 0, .cache_bytes = 0 }

KWR_API kwr_status kwr_frame_get_stats(kwr_engine *engine, kwr_frame_stats *out);

#endif

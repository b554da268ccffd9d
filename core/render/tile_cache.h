/* The tile cache. It keeps a tile, or a whole image, as the kernels want it: with its flips and its
 * palette baked in, and in the target's format. Pixels are baked the first time that a tile shows,
 * if the budget has room; without them it is drawn from its image, more slowly, to the same bytes.
 *
 * Display lists point into the cache, so nothing is freed during a frame. A full cache is collected
 * by mark and sweep: one frame marks the tiles that are asked for, and the next frees the rest. */
#ifndef KWR_RENDER_TILE_CACHE_H
#define KWR_RENDER_TILE_CACHE_H

#include "scene/art/tileset.h"

#include <kawara/tiles.h>

#define KWR_TILE_FLIPS (KWR_FLIP_X | KWR_FLIP_Y | KWR_FLIP_DIAGONAL)

typedef struct kwr_tile_key {
    kwr_id source; /* A tileset or an image. */
    kwr_id palette;
    uint32_t tile; /* An id, and KWR_TILE_FLIPS. */
} kwr_tile_key;

typedef struct kwr_cached_tile {
    /* In texels, after the flips: the pixels, where they lie in the tile's box, and that box. */
    int32_t width, height, x, y, box_width, box_height;
    int32_t offset_x, offset_y;
    kwr_tile_fit fit;

    /* Set by kwr_make_tile_ready. */
    bool ready;
    uint8_t opacity;        /* A kwr_opacity. */
    uint16_t key;           /* Stands for clear in `narrow`. */
    int32_t pitch;          /* Of `colors` and `narrow`. */
    int32_t blit_width;     /* Takes in the padding, unless it is opaque. */
    const uint32_t *colors; /* Premultiplied and flipped, or NULL. */
    const uint16_t *narrow; /* The same in RGB565, or NULL. */
    /* Room for a stencil (raster/stencil.h), or NULL. It ends where the pixels that the frame's
     * format copies from begin. */
    uint8_t *stencil;
    bool stencil_drawn;

    /* As the image has it. */
    const kwr_image_object *image;
    const kwr_colors *palette; /* NULL for true colour. */
    kwr_rect source;
    kwr_cell flips;         /* That take the source to the cached tile. */
    bool turned;            /* Some of those only undo how an atlas packed it. */
    uint8_t *known_opacity; /* Where its tileset or image remembers that, under its own colours. */

    kwr_tile_key name;
    uint64_t zoom;    /* The key of its kwr_zoom, or zero. */
    uint64_t stamps;  /* The sum of those of the objects that it was made from. */
    uint64_t checked; /* The engine's art_stamp when that was last compared. */
    uint64_t found;   /* The generation in which it was last asked for. */
    void *memory;
    size_t bytes;
} kwr_cached_tile;

/* The rows of a small cached tile are padded with clear pixels to whole blocks of the kernels. */
static inline int32_t kwr_baked_pitch(int32_t width) {
    return width < 64 ? (width + 7) & -8 : width;
}

typedef struct kwr_tile_cache {
    kwr_engine *engine;
    kwr_table table;
    size_t bytes, lent;  /* Of the budget: for tiles, and for the shortcuts. */
    size_t swept_bytes;  /* What was left of the first when it was last swept for removed art. */
    uint64_t generation; /* Rises when any cached tiles may go. */
    uint32_t frames;     /* Since then. */
    bool narrow;         /* Cached tiles get RGB565 pixels too. */
    /* For another renderer: no cached tile gets `colors`, so passes hold only fills and quads, and
     * note each quad's source. */
    bool unbaked;
    bool overflowed;
    bool marking; /* This frame shows which cached tiles are in use, and the next frees the rest. */
    kwr_cached_tile passing; /* For one that there is no room to keep. */
} kwr_tile_cache;

/* Call before each frame. Cached tiles last until the generation or the engine's art_stamp changes.
 */
void kwr_tile_cache_start_frame(kwr_tile_cache *cache, bool narrow);
void kwr_tile_cache_clear(kwr_tile_cache *cache);

/* Memory that counts against the budget, of which a quarter stays for tiles. NULL if there is none.
 */
void *kwr_tile_cache_lend(kwr_tile_cache *cache, size_t bytes);
void kwr_tile_cache_take_back(kwr_tile_cache *cache, void *memory, size_t bytes);

/* In RGB565 a cut-out has a colour key for its clear pixels. These are tried in turn. */
enum { KWR_KEY_TRIES = 8 };
static inline uint16_t kwr_trial_key(uint32_t tries) { return (uint16_t)(0xf83e + tries * 0x1f3d); }
/* False if an opaque pixel has the key's colour. */
bool kwr_pack_keyed(uint16_t *to, const uint32_t *from, int32_t count, uint16_t key);

/* NULL if there is no such tile. It may be cache->passing, which lasts until the next call. */
kwr_cached_tile *kwr_tile_cache_find(kwr_tile_cache *cache, kwr_tile_key name);

/* The texels that `count` pixels in a line show, with 32 fraction bits. */
typedef struct kwr_stride {
    int64_t first, step;
    int32_t count;
} kwr_stride;

typedef struct kwr_zoom {
    kwr_stride across, down;
    uint64_t key; /* The same for any that pick the same texels, and not zero. */
} kwr_zoom;

/* A kept cached tile as a zoomed view shows it, ready to blit; NULL if there is no room for that.
 */
kwr_cached_tile *kwr_tile_cache_zoomed(kwr_tile_cache *cache, const kwr_cached_tile *cached,
                                       const kwr_zoom *zoom);

/* All but what kwr_make_tile_ready sets, without the cache. False if there is no such tile. */
bool kwr_describe_tile(const kwr_engine *engine, kwr_tile_key name, kwr_cached_tile *cached);

void kwr_bake_tile(kwr_tile_cache *cache, kwr_cached_tile *cached);

static inline void kwr_make_tile_ready(kwr_tile_cache *cache, kwr_cached_tile *cached) {
    if (KWR_UNLIKELY(!cached->ready)) kwr_bake_tile(cache, cached);
}

#endif

#include "render/tile_cache.h"

#include "raster/stencil.h"

enum {
    ALIGNMENT = 32,
    /* A full cache evicts tiles to make way for what shows now, but no more often than this. */
    FRAMES_BETWEEN_CLEARS = 60,
    BYTES_BETWEEN_SWEEPS = 256 << 10
};

static void free_pixels(kwr_tile_cache *cache, kwr_cached_tile *cached) {
    kwr_free(cache->engine, cached->memory);
    cache->bytes -= cached->bytes;
}

static void free_tile(kwr_tile_cache *cache, kwr_cached_tile *cached) {
    if (!cached) return;
    free_pixels(cache, cached);
    kwr_free(cache->engine, cached);
    cache->bytes -= sizeof *cached;
}

void kwr_tile_cache_clear(kwr_tile_cache *cache) {
    for (uint32_t i = 0; i < cache->table.capacity; i++)
        free_tile(cache, cache->table.slots[i].value);
    kwr_table_free(cache->engine, &cache->table);
    cache->table = (kwr_table){0};
    cache->generation++;
    cache->frames = 0;
    cache->overflowed = cache->marking = false;
}

static void unbake(kwr_tile_cache *cache, kwr_cached_tile *cached) {
    free_pixels(cache, cached);
    *cached = (kwr_cached_tile){
        .name = cached->name, .zoom = cached->zoom, .stamps = UINT64_MAX, .checked = UINT64_MAX};
}

/* Frees the pixels of art that has been removed or unloaded, which would otherwise stay until the
 * cache is full. No pass uses them, as the engine's art_stamp changed when the art went. */
static void sweep_removed(kwr_tile_cache *cache) {
    for (uint32_t i = 0; i < cache->table.capacity; i++) {
        kwr_cached_tile *cached = cache->table.slots[i].value;
        if (cached && !kwr_table_get(&cache->engine->objects, cached->name.source))
            unbake(cache, cached);
    }
    cache->swept_bytes = cache->bytes;
}

/* Frees the pixels of the cached tiles that the last frame did not ask for. Baking all that shows
 * anew would stall a game, so that is left for when this frees too little. */
static void evict_unused(kwr_tile_cache *cache) {
    for (uint32_t i = 0; i < cache->table.capacity; i++) {
        kwr_cached_tile *cached = cache->table.slots[i].value;
        if (cached && (!cached->memory || cached->found != cache->generation))
            unbake(cache, cached);
    }

    cache->generation++;
    cache->frames = 0;
    cache->overflowed = cache->marking = false;
    if (cache->bytes > cache->engine->desc.cache_bytes / 2) kwr_tile_cache_clear(cache);
}

void kwr_tile_cache_start_frame(kwr_tile_cache *cache, bool narrow) {
    if (cache->frames < FRAMES_BETWEEN_CLEARS) cache->frames++;
    if (narrow != cache->narrow) {
        kwr_tile_cache_clear(cache);
    } else if (cache->marking) {
        evict_unused(cache);
    } else if (cache->overflowed && cache->frames == FRAMES_BETWEEN_CLEARS) {
        cache->marking = true;
        cache->generation++; /* So that kept passes ask for their cached tiles again. */
    } else if (!KWR_SMALL && cache->bytes > cache->swept_bytes + BYTES_BETWEEN_SWEEPS) {
        sweep_removed(cache);
    }
    if (cache->bytes < cache->swept_bytes) cache->swept_bytes = cache->bytes;
    cache->narrow = narrow;
}

static bool has_room(kwr_tile_cache *cache, size_t bytes) {
    size_t budget = cache->engine->desc.cache_bytes;
    if (bytes > budget / 2) return false;
    if (bytes <= budget - cache->bytes - cache->lent) return true;
    cache->overflowed = true;
    return false;
}

void *kwr_tile_cache_lend(kwr_tile_cache *cache, size_t bytes) {
    size_t budget = cache->engine->desc.cache_bytes;
    if (bytes > budget - budget / 4 - cache->lent) return NULL;
    if (bytes > budget - cache->bytes - cache->lent) {
        /* Collecting leaves tiles at most half of the budget, so it is sure to help only then. */
        cache->overflowed |= cache->lent + bytes <= budget / 2;
        return NULL;
    }

    void *memory = kwr_resize(cache->engine, NULL, bytes, 1);
    if (memory) cache->lent += bytes;
    return memory;
}

void kwr_tile_cache_take_back(kwr_tile_cache *cache, void *memory, size_t bytes) {
    kwr_free(cache->engine, memory);
    cache->lent -= bytes;
}

static void swap(int32_t *a, int32_t *b) {
    int32_t first = *a;
    *a = *b;
    *b = first;
}

static void flip(kwr_cached_tile *cached, kwr_cell flips) {
    if (flips & KWR_FLIP_DIAGONAL) {
        swap(&cached->width, &cached->height);
        swap(&cached->x, &cached->y);
        swap(&cached->box_width, &cached->box_height);
        cached->flips = (cached->flips & KWR_FLIP_DIAGONAL) | (cached->flips & KWR_FLIP_X) >> 1 |
                        (cached->flips & KWR_FLIP_Y) << 1;
    }

    if (flips & KWR_FLIP_X) cached->x = cached->box_width - cached->x - cached->width;
    if (flips & KWR_FLIP_Y) cached->y = cached->box_height - cached->y - cached->height;
    cached->flips ^= flips;
}

static bool describe_tile(const kwr_engine *engine, kwr_cached_tile *cached) {
    const kwr_tileset_object *tileset =
        kwr_object_peek(engine, cached->name.source, KWR_KIND_TILESET);
    uint32_t id = cached->name.tile & KWR_CELL_NUMBER;
    uint32_t index = tileset ? kwr_tile_index(tileset, id) : KWR_NO_TILE;
    if (index == KWR_NO_TILE) return false;
    kwr_tile_desc tile = kwr_tile_at(tileset, index);
    cached->image = kwr_object_peek(engine, tile.image.id, KWR_KIND_IMAGE);
    cached->source = tile.source;
    cached->turned = tile.turned;
    cached->x = tile.trim_x;
    cached->y = tile.trim_y;
    cached->box_width = tile.width;
    cached->box_height = tile.height;
    cached->offset_x = tile.offset_x + tileset->desc.offset_x;
    cached->offset_y = tile.offset_y + tileset->desc.offset_y;
    cached->fit = tileset->desc.fit;
    cached->stamps = tileset->object.stamp;

    /* An image that was loaded again since may hold other pixels. */
    if (cached->image && cached->image->object.stamp < tileset->object.stamp)
        cached->known_opacity = &tileset->opacities[index];
    return cached->image && tile.source.x + tile.source.width <= cached->image->width &&
           tile.source.y + tile.source.height <= cached->image->height;
}

static bool describe_image(const kwr_engine *engine, kwr_cached_tile *cached) {
    kwr_image_object *image = kwr_object_peek(engine, cached->name.source, KWR_KIND_IMAGE);
    if (!image) return false;
    cached->image = image;
    cached->source = (kwr_rect){0, 0, image->width, image->height};
    cached->box_width = image->width;
    cached->box_height = image->height;
    cached->known_opacity = &image->opacity;
    return true;
}

/* Whether other colours leave the same pixels clear and opaque, as those of a fade do. For a small
 * tile it is quicker to read the pixels again. */
static bool keeps_opacity(const kwr_cached_tile *cached, const kwr_colors *colors) {
    const uint32_t *own = cached->image->colors->premultiplied, *other = colors->premultiplied;
    const int32_t count = (int32_t)KWR_COUNT(colors->premultiplied);
    if ((int64_t)cached->source.width * cached->source.height < 4 * (int64_t)count) return false;
    for (int32_t i = 0; i < count; i++)
        if ((own[i] ^ other[i]) >> 24) return false;
    return true;
}

bool kwr_describe_tile(const kwr_engine *engine, kwr_tile_key name, kwr_cached_tile *cached) {
    *cached = (kwr_cached_tile){.name = name, .checked = engine->art_stamp};
    bool whole = kwr_id_kind(name.source) == KWR_KIND_IMAGE;
    if (!(whole ? describe_image : describe_tile)(engine, cached)) return false;
    cached->stamps += cached->image->object.stamp;
    cached->palette = cached->image->colors;
    const kwr_palette_object *palette =
        cached->palette ? kwr_object_peek(engine, name.palette, KWR_KIND_PALETTE) : NULL;
    if (palette) {
        cached->palette = &palette->colors;
        cached->stamps += palette->object.stamp;
        if (!keeps_opacity(cached, &palette->colors)) cached->known_opacity = NULL;
    }

    cached->width = cached->turned ? cached->source.height : cached->source.width;
    cached->height = cached->turned ? cached->source.width : cached->source.height;
    if (cached->turned) cached->flips = KWR_FLIP_DIAGONAL | KWR_FLIP_Y;
    flip(cached, name.tile & KWR_TILE_FLIPS);
    return true;
}

static kwr_cached_tile *find(kwr_tile_cache *cache, kwr_tile_key name, uint64_t zoom) {
    kwr_engine *engine = cache->engine;
    uint64_t key = kwr_mix(kwr_mix(name.source) + name.palette + zoom) + name.tile;
    kwr_cached_tile *cached = kwr_table_get(&cache->table, key);
    bool ours = cached && cached->name.source == name.source &&
                cached->name.palette == name.palette && cached->zoom == zoom;
    if (ours) cached->found = cache->generation;
    if (ours && cached->checked == engine->art_stamp) return cached;
    if (!kwr_describe_tile(engine, name, &cache->passing)) return NULL;
    if (ours && cached->stamps == cache->passing.stamps) {
        cached->checked = engine->art_stamp;
        return cached;
    }

    if (ours) {
        free_pixels(cache, cached);
    } else {
        if (cached || !has_room(cache, sizeof *cached) ||
            !kwr_table_reserve(engine, &cache->table, 1))
            return &cache->passing;
        cached = kwr_resize(engine, NULL, 1, sizeof *cached);
        if (!cached) return &cache->passing;
        cache->bytes += sizeof *cached;
        kwr_table_put(&cache->table, key, cached);
    }

    *cached = cache->passing;
    cached->zoom = zoom;
    cached->found = cache->generation;
    return cached;
}

kwr_cached_tile *kwr_tile_cache_find(kwr_tile_cache *cache, kwr_tile_key name) {
    return find(cache, name, 0);
}

static void bake_colors(const kwr_cached_tile *cached, const kwr_zoom *zoom, uint32_t *to) {
    const kwr_image_object *image = cached->image;
    bool diagonal = cached->flips & KWR_FLIP_DIAGONAL;
    ptrdiff_t across = diagonal ? image->pitch : 1, down = diagonal ? 1 : image->pitch, first = 0;
    if (cached->flips & KWR_FLIP_X) first += across * (cached->width - 1), across = -across;
    if (cached->flips & KWR_FLIP_Y) first += down * (cached->height - 1), down = -down;
    const void *from = kwr_image_at(image, cached->source.x, cached->source.y);
    const uint32_t *palette = cached->palette ? cached->palette->premultiplied : NULL;
    int32_t padding = kwr_baked_pitch(zoom->across.count) - zoom->across.count;
    int64_t v = zoom->down.first, step = zoom->across.step;
    for (int32_t y = 0; y < zoom->down.count; y++, v += zoom->down.step) {
        ptrdiff_t row = first + (ptrdiff_t)(v >> 32) * down;
        int64_t u = zoom->across.first;
        const uint32_t *end = to + zoom->across.count;
        if (palette && step == (int64_t)1 << 32) {
            const uint8_t *indices = (const uint8_t *)from + row + (ptrdiff_t)(u >> 32) * across;
#pragma GCC unroll 8
            for (ptrdiff_t at = 0; to < end; to++, at += across) *to = palette[indices[at]];
        }
        for (; to < end; to++, u += step) {
            ptrdiff_t at = row + (ptrdiff_t)(u >> 32) * across;
            *to = palette ? palette[((const uint8_t *)from)[at]] : ((const uint32_t *)from)[at];
        }
        for (int32_t x = 0; x < padding; x++) *to++ = 0;
    }
}

bool kwr_pack_keyed(uint16_t *to, const uint32_t *from, int32_t count, uint16_t key) {
    uint16_t clashes = 0;
    /* With no way out of the loop, so that compilers can use vectors. */
    for (int32_t i = 0; i < count; i++) {
        uint16_t packed = kwr_pack_565(from[i]);
        clashes |= (uint16_t)((from[i] != 0) & (packed == key));
        to[i] = from[i] ? packed : key;
    }
    return !clashes;
}

static void bake_narrow(kwr_cached_tile *cached, uint16_t *to) {
    for (uint32_t tries = 0; tries < KWR_KEY_TRIES; tries++) {
        cached->key = kwr_trial_key(tries);
        if (!kwr_pack_keyed(to, cached->colors, cached->pitch * cached->height, cached->key) &&
            cached->opacity == KWR_OPACITY_CUTOUT)
            continue;
        cached->narrow = to;
        return;
    }
}

static uint8_t *aligned(uint8_t *at) {
    return at + (ALIGNMENT - (uintptr_t)at % ALIGNMENT) % ALIGNMENT;
}

static kwr_opacity opacity_of(const kwr_tile_cache *cache, const kwr_cached_tile *cached) {
    if (cached->known_opacity && *cached->known_opacity) return (kwr_opacity)*cached->known_opacity;
    if (!cached->known_opacity && cached == &cache->passing) return KWR_OPACITY_SOFT;
    kwr_opacity opacity = kwr_image_opacity(cached->image, cached->source, cached->palette);
    if (cached->known_opacity) *cached->known_opacity = (uint8_t)opacity;
    return opacity;
}

/* Gives it the zoom's size, if there is room. */
static void bake_pixels(kwr_tile_cache *cache, kwr_cached_tile *cached, const kwr_zoom *zoom) {
    int32_t width = zoom->across.count, height = zoom->down.count, pitch = kwr_baked_pitch(width);
    bool soft = cached->opacity == KWR_OPACITY_SOFT;
    size_t count = (size_t)pitch * (size_t)height;
    size_t wide = cached->pitch == width && pitch == width ? 0 : count * 4;
    size_t narrow = cache->narrow && !soft ? count * 2 : 0;
    if (wide + narrow == 0) return;
    int32_t blit_width = cached->opacity == KWR_OPACITY_OPAQUE ? width : pitch;
    size_t stencil = soft || blit_width != pitch ? 0 : kwr_stencil_bytes(pitch, height);
    size_t bytes = wide + narrow + stencil + 2 * (size_t)ALIGNMENT;
    uint8_t *memory = has_room(cache, bytes) ? kwr_resize(cache->engine, NULL, bytes, 1) : NULL;
    if (!memory) return;
    cached->memory = memory;
    cached->bytes = bytes;
    cache->bytes += bytes;

    uint8_t *first = aligned(memory + stencil), *colors = aligned(first + narrow);
    if (wide) {
        bake_colors(cached, zoom, (void *)colors);
        cached->colors = (void *)colors;
        cached->pitch = pitch;
        cached->blit_width = blit_width;
        cached->width = width;
        cached->height = height;
    }
    if (narrow) bake_narrow(cached, (void *)first);
    if (stencil && (!narrow || cached->narrow)) cached->stencil = first - stencil;
}

void kwr_bake_tile(kwr_tile_cache *cache, kwr_cached_tile *cached) {
    const int64_t texel = (int64_t)1 << 32;
    cached->ready = true;
    if (cache->unbaked) return;
    cached->opacity = (uint8_t)opacity_of(cache, cached);
    if (!cached->palette && !cached->flips) {
        cached->colors = kwr_image_at(cached->image, cached->source.x, cached->source.y);
        cached->pitch = cached->image->pitch;
        cached->blit_width = cached->width;
    }

    if (cached != &cache->passing && cached->opacity != KWR_OPACITY_CLEAR)
        bake_pixels(cache, cached,
                    &(kwr_zoom){{0, texel, cached->width}, {0, texel, cached->height}, 0});
}

kwr_cached_tile *kwr_tile_cache_zoomed(kwr_tile_cache *cache, const kwr_cached_tile *cached,
                                       const kwr_zoom *zoom) {
    kwr_cached_tile *zoomed = cache->unbaked ? NULL : find(cache, cached->name, zoom->key);
    if (!zoomed || zoomed == &cache->passing) return NULL;
    if (!zoomed->ready) {
        zoomed->ready = true;
        zoomed->opacity = cached->opacity;
        bake_pixels(cache, zoomed, zoom);
    }
    return zoomed->colors ? zoomed : NULL;
}

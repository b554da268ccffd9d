#include "render/looks.h"

#include "raster/stencil.h"

enum {
    ALIGNMENT = 32,
    KEY_TRIES = 8,
    /* A full cache is thinned to make way for what shows now, but no more often than this. */
    FRAMES_BETWEEN_CLEARS = 60
};

static void free_pixels(kwr_looks *looks, kwr_look *look) {
    kwr_free(looks->engine, look->memory);
    looks->bytes -= look->bytes;
}

static void free_look(kwr_looks *looks, kwr_look *look) {
    if (!look) return;
    free_pixels(looks, look);
    kwr_free(looks->engine, look);
    looks->bytes -= sizeof *look;
}

void kwr_looks_clear(kwr_looks *looks) {
    for (uint32_t i = 0; i < looks->table.capacity; i++)
        free_look(looks, looks->table.slots[i].value);
    kwr_table_free(looks->engine, &looks->table);
    looks->table = (kwr_table){0};
    looks->generation++;
    looks->frames = 0;
    looks->overflowed = looks->taking_stock = false;
}

/* Frees the pixels of the looks that the last frame did not ask for. Baking all that shows anew
 * would stall a game, so that is left for when this frees too little. */
static void thin(kwr_looks *looks) {
    for (uint32_t i = 0; i < looks->table.capacity; i++) {
        kwr_look *look = looks->table.slots[i].value;
        if (!look || (look->memory && look->found == looks->generation)) continue;
        free_pixels(looks, look);
        *look = (kwr_look){
            .name = look->name, .zoom = look->zoom, .stamps = UINT64_MAX, .checked = UINT64_MAX};
    }
    looks->generation++;
    looks->frames = 0;
    looks->overflowed = looks->taking_stock = false;
    if (looks->bytes > looks->engine->desc.cache_bytes / 2) kwr_looks_clear(looks);
}

void kwr_looks_start_frame(kwr_looks *looks, bool narrow) {
    if (looks->frames < FRAMES_BETWEEN_CLEARS) looks->frames++;
    if (narrow != looks->narrow) {
        kwr_looks_clear(looks);
    } else if (looks->taking_stock) {
        thin(looks);
    } else if (looks->overflowed && looks->frames == FRAMES_BETWEEN_CLEARS) {
        looks->taking_stock = true;
        looks->generation++; /* So that kept passes ask for their looks again. */
    }
    looks->narrow = narrow;
}

static bool has_room(kwr_looks *looks, size_t bytes) {
    size_t budget = looks->engine->desc.cache_bytes;
    if (bytes > budget / 2) return false;
    if (bytes <= budget - looks->bytes) return true;
    looks->overflowed = true;
    return false;
}

static void swap(int32_t *a, int32_t *b) {
    int32_t first = *a;
    *a = *b;
    *b = first;
}

static void flip(kwr_look *look, kwr_cell flips) {
    if (flips & KWR_FLIP_DIAGONAL) {
        swap(&look->width, &look->height);
        swap(&look->x, &look->y);
        swap(&look->box_width, &look->box_height);
        look->flips = (look->flips & KWR_FLIP_DIAGONAL) | (look->flips & KWR_FLIP_X) >> 1 |
                      (look->flips & KWR_FLIP_Y) << 1;
    }
    if (flips & KWR_FLIP_X) look->x = look->box_width - look->x - look->width;
    if (flips & KWR_FLIP_Y) look->y = look->box_height - look->y - look->height;
    look->flips ^= flips;
}

static bool describe_tile(const kwr_engine *engine, kwr_look *look) {
    const kwr_tileset_object *tileset =
        kwr_object_peek(engine, look->name.source, KWR_KIND_TILESET);
    uint32_t id = look->name.tile & KWR_CELL_NUMBER;
    uint32_t index = tileset ? kwr_tile_index(tileset, id) : KWR_NO_TILE;
    if (index == KWR_NO_TILE) return false;
    kwr_tile_desc tile = kwr_tile_at(tileset, index);
    look->image = kwr_object_peek(engine, tile.image.id, KWR_KIND_IMAGE);
    look->source = tile.source;
    look->turned = tile.turned;
    look->x = tile.trim_x;
    look->y = tile.trim_y;
    look->box_width = tile.width;
    look->box_height = tile.height;
    look->offset_x = tile.offset_x + tileset->desc.offset_x;
    look->offset_y = tile.offset_y + tileset->desc.offset_y;
    look->fit = tileset->desc.fit;
    look->stamps = tileset->object.stamp;
    /* An image that was loaded again since may hold other pixels. */
    if (look->image && look->image->object.stamp < tileset->object.stamp)
        look->known_opacity = &tileset->opacities[index];
    return look->image && tile.source.x + tile.source.width <= look->image->width &&
           tile.source.y + tile.source.height <= look->image->height;
}

static bool describe_image(const kwr_engine *engine, kwr_look *look) {
    kwr_image_object *image = kwr_object_peek(engine, look->name.source, KWR_KIND_IMAGE);
    if (!image) return false;
    look->image = image;
    look->source = (kwr_rect){0, 0, image->width, image->height};
    look->box_width = image->width;
    look->box_height = image->height;
    look->known_opacity = &image->opacity;
    return true;
}

/* Whether other colours leave the same pixels clear and opaque, as those of a fade do. For a small
 * look it is quicker to read the pixels again. */
static bool keeps_opacity(const kwr_look *look, const kwr_colors *colors) {
    const uint32_t *own = look->image->colors->premultiplied, *other = colors->premultiplied;
    const int32_t count = (int32_t)KWR_COUNT(colors->premultiplied);
    if ((int64_t)look->source.width * look->source.height < 4 * (int64_t)count) return false;
    for (int32_t i = 0; i < count; i++)
        if ((own[i] ^ other[i]) >> 24) return false;
    return true;
}

bool kwr_look_describe(const kwr_engine *engine, kwr_look_name name, kwr_look *look) {
    *look = (kwr_look){.name = name, .checked = engine->art_stamp};
    bool whole = kwr_id_kind(name.source) == KWR_KIND_IMAGE;
    if (!(whole ? describe_image : describe_tile)(engine, look)) return false;
    look->stamps += look->image->object.stamp;
    look->palette = look->image->colors;
    const kwr_palette_object *palette =
        look->palette ? kwr_object_peek(engine, name.palette, KWR_KIND_PALETTE) : NULL;
    if (palette) {
        look->palette = &palette->colors;
        look->stamps += palette->object.stamp;
        if (!keeps_opacity(look, &palette->colors)) look->known_opacity = NULL;
    }
    look->width = look->turned ? look->source.height : look->source.width;
    look->height = look->turned ? look->source.width : look->source.height;
    if (look->turned) look->flips = KWR_FLIP_DIAGONAL | KWR_FLIP_Y;
    flip(look, name.tile & KWR_LOOK_FLIPS);
    return true;
}

static kwr_look *find(kwr_looks *looks, kwr_look_name name, uint64_t zoom) {
    kwr_engine *engine = looks->engine;
    uint64_t key = kwr_mix(kwr_mix(name.source) + name.palette + zoom) + name.tile;
    kwr_look *look = kwr_table_get(&looks->table, key);
    bool ours = look && look->name.source == name.source && look->name.palette == name.palette &&
                look->zoom == zoom;
    if (ours) look->found = looks->generation;
    if (ours && look->checked == engine->art_stamp) return look;
    if (!kwr_look_describe(engine, name, &looks->passing)) return NULL;
    if (ours && look->stamps == looks->passing.stamps) {
        look->checked = engine->art_stamp;
        return look;
    }
    if (ours) {
        free_pixels(looks, look);
    } else {
        if (look || !has_room(looks, sizeof *look) || !kwr_table_reserve(engine, &looks->table, 1))
            return &looks->passing;
        look = kwr_resize(engine, NULL, 1, sizeof *look);
        if (!look) return &looks->passing;
        looks->bytes += sizeof *look;
        kwr_table_put(&looks->table, key, look);
    }
    *look = looks->passing;
    look->zoom = zoom;
    look->found = looks->generation;
    return look;
}

kwr_look *kwr_look_find(kwr_looks *looks, kwr_look_name name) { return find(looks, name, 0); }

static void bake_colors(const kwr_look *look, const kwr_zoom *zoom, uint32_t *to) {
    const kwr_image_object *image = look->image;
    bool diagonal = look->flips & KWR_FLIP_DIAGONAL;
    ptrdiff_t across = diagonal ? image->pitch : 1, down = diagonal ? 1 : image->pitch, first = 0;
    if (look->flips & KWR_FLIP_X) first += across * (look->width - 1), across = -across;
    if (look->flips & KWR_FLIP_Y) first += down * (look->height - 1), down = -down;
    const void *from = kwr_image_at(image, look->source.x, look->source.y);
    const uint32_t *palette = look->palette ? look->palette->premultiplied : NULL;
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

/* Fails if an opaque pixel has the key's colour. */
static bool try_key(const kwr_look *look, uint16_t *to) {
    const uint32_t *from = look->colors;
    uint16_t key = look->key, clashes = 0;
    /* With no way out of the loop, so that compilers can use vectors. */
    for (int32_t i = 0, count = look->pitch * look->height; i < count; i++) {
        uint16_t packed = kwr_pack_565(from[i]);
        clashes |= (uint16_t)((from[i] != 0) & (packed == key));
        to[i] = from[i] ? packed : key;
    }
    return !clashes || look->opacity != KWR_OPACITY_CUTOUT;
}

static void bake_narrow(kwr_look *look, uint16_t *to) {
    for (uint32_t tries = 0; tries < KEY_TRIES; tries++) {
        look->key = (uint16_t)(0xf83e + tries * 0x1f3d);
        if (!try_key(look, to)) continue;
        look->narrow = to;
        return;
    }
}

static uint8_t *aligned(uint8_t *at) {
    return at + (ALIGNMENT - (uintptr_t)at % ALIGNMENT) % ALIGNMENT;
}

static kwr_opacity opacity_of(const kwr_looks *looks, const kwr_look *look) {
    if (look->known_opacity && *look->known_opacity) return (kwr_opacity)*look->known_opacity;
    if (!look->known_opacity && look == &looks->passing) return KWR_OPACITY_SOFT;
    kwr_opacity opacity = kwr_image_opacity(look->image, look->source, look->palette);
    if (look->known_opacity) *look->known_opacity = (uint8_t)opacity;
    return opacity;
}

/* Gives it the zoom's size, if there is room. */
static void bake_pixels(kwr_looks *looks, kwr_look *look, const kwr_zoom *zoom) {
    int32_t width = zoom->across.count, height = zoom->down.count, pitch = kwr_baked_pitch(width);
    bool soft = look->opacity == KWR_OPACITY_SOFT;
    size_t count = (size_t)pitch * (size_t)height;
    size_t wide = look->pitch == width && pitch == width ? 0 : count * 4;
    size_t narrow = looks->narrow && !soft ? count * 2 : 0;
    if (wide + narrow == 0) return;
    int32_t blit_width = look->opacity == KWR_OPACITY_OPAQUE ? width : pitch;
    size_t stencil = soft || blit_width != pitch ? 0 : kwr_stencil_bytes(pitch, height);
    size_t bytes = wide + narrow + stencil + 2 * (size_t)ALIGNMENT;
    uint8_t *memory = has_room(looks, bytes) ? kwr_resize(looks->engine, NULL, bytes, 1) : NULL;
    if (!memory) return;
    look->memory = memory;
    look->bytes = bytes;
    looks->bytes += bytes;

    uint8_t *first = aligned(memory + stencil), *colors = aligned(first + narrow);
    if (wide) {
        bake_colors(look, zoom, (void *)colors);
        look->colors = (void *)colors;
        look->pitch = pitch;
        look->blit_width = blit_width;
        look->width = width;
        look->height = height;
    }
    if (narrow) bake_narrow(look, (void *)first);
    if (stencil && (!narrow || look->narrow)) look->stencil = first - stencil;
}

void kwr_look_bake(kwr_looks *looks, kwr_look *look) {
    const int64_t texel = (int64_t)1 << 32;
    look->ready = true;
    if (looks->unbaked) return;
    look->opacity = (uint8_t)opacity_of(looks, look);
    if (!look->palette && !look->flips) {
        look->colors = kwr_image_at(look->image, look->source.x, look->source.y);
        look->pitch = look->image->pitch;
        look->blit_width = look->width;
    }
    if (look != &looks->passing && look->opacity != KWR_OPACITY_CLEAR)
        bake_pixels(looks, look, &(kwr_zoom){{0, texel, look->width}, {0, texel, look->height}, 0});
}

kwr_look *kwr_look_zoomed(kwr_looks *looks, const kwr_look *look, const kwr_zoom *zoom) {
    kwr_look *zoomed = looks->unbaked ? NULL : find(looks, look->name, zoom->key);
    if (!zoomed || zoomed == &looks->passing) return NULL;
    if (!zoomed->ready) {
        zoomed->ready = true;
        zoomed->opacity = look->opacity;
        bake_pixels(looks, zoomed, zoom);
    }
    return zoomed->colors ? zoomed : NULL;
}

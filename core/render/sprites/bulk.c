/* Particles, bullets and letters come many at a time, with one model. What a tile needs to become a
 * blit is worked out the first time that it shows in such a run of sprites, and kept in a slot.
 *
 * Tiles of one size make a single run of the display list, in a loop that only adds and compares.
 * Tiles of mixed sizes each bring their own shape. Whatever is scaled, turned or not cached goes
 * the general way, one sprite at a time. */
#include "render/sprites/bulk.h"

#include "raster/sampling.h"
#include "render/sprites/sprites.h"

enum { FEWEST_ALIKE = 8, SLOTS = 256, AT_ONCE = 128 };

typedef struct slot {
    kwr_blit blit; /* With no place. */
    kwr_blit_shape shape;
    kwr_vec shift; /* With mixed sizes: from the run's shift to this tile's. */
} slot;

typedef struct sprite_run {
    kwr_pass *pass;
    kwr_sprite_desc model;
    kwr_color color;
    kwr_point shift;      /* Of the first tile: see kwr_pass_is_upright. */
    kwr_blit_shape shape; /* Likewise. */
    bool stencilled;      /* It may be culled, and every tile so far has a stencil. */
    uint32_t keys[SLOTS];
    slot slots[SLOTS];
} sprite_run;

/* A tile's id has 28 bits, so no key is all ones. */
KWR_INLINE uint32_t key_of(const kwr_bulk_sprite *sprite) {
    return sprite->tile | (sprite->model & KWR_TILE_FLIPS);
}

KWR_INLINE uint32_t slot_of(uint32_t key) { return (key ^ key >> 24) % SLOTS; }

static void draw_stencil(sprite_run *all, kwr_cached_tile *cached, const slot *filled) {
    all->stencilled =
        filled->shape.op <= KWR_BLIT_CUTOUT && cached->stencil &&
        cached->stencil + kwr_stencil_bytes(cached->pitch, cached->height) == filled->blit.pixels;
    if (!all->stencilled || cached->stencil_drawn) return;
    kwr_stencil_draw((void *)cached->stencil, cached->colors, cached->pitch, cached->height);
    cached->stencil_drawn = true;
}

/* Works out a sprite's blit and where it goes. False unless it is one. */
static bool describe(sprite_run *all, const kwr_bulk_sprite *sprite, slot *out, kwr_point *shift) {
    kwr_pass *pass = all->pass;
    kwr_bulk_apply(sprite, &all->model);
    kwr_cached_tile *cached = kwr_pass_sprite_tile(pass, &all->model);
    if (!cached || cached == &pass->cache->passing ||
        !kwr_pass_is_upright(pass, cached, &all->model, shift))
        return false;
    kwr_make_tile_ready(pass->cache, cached);
    if (!cached->colors) return false;

    kwr_blit_op op = kwr_pass_choose_blit(pass, cached, all->color, &out->blit);
    out->shape = (kwr_blit_shape){(int16_t)cached->blit_width, (int16_t)cached->height,
                                  cached->pitch, (uint8_t)op, (uint8_t)pass->blend};
    if (all->stencilled) draw_stencil(all, cached, out);
    return true;
}

/* Gives a sprite's tile its slot, unless it is no blit, or must be like the first and is not. */
static bool admit(sprite_run *all, const kwr_bulk_sprite *sprite, bool alike) {
    slot filled = {0};
    kwr_point shift;
    if (!describe(all, sprite, &filled, &shift)) return false;
    shift = (kwr_point){shift.x - all->shift.x, shift.y - all->shift.y};
    if (!kwr_within(shift.x, INT32_MAX) || !kwr_within(shift.y, INT32_MAX)) return false;
    if (alike && (shift.x || shift.y || !kwr_same_shape(filled.shape, all->shape))) return false;

    filled.shift = (kwr_vec){(kwr_fixed)shift.x, (kwr_fixed)shift.y};
    uint32_t key = key_of(sprite);
    all->keys[slot_of(key)] = key;
    all->slots[slot_of(key)] = filled;
    return true;
}

/* Writes blits for those in view, up to `end` or the first that is not like the others. */
static const kwr_bulk_sprite *write_alike(sprite_run *all, const kwr_bulk_sprite *sprite,
                                          const kwr_bulk_sprite *end, kwr_blits *blits) {
    /* Counted from the first place at which one shows, a single comparison culls an axis. */
    kwr_bounds clip = all->pass->view.clip;
    int32_t left = clip.left - all->shape.width + 1, top = clip.top - all->shape.height + 1;
    uint32_t width = (uint32_t)(clip.right - left) << 16;
    uint32_t height = (uint32_t)(clip.bottom - top) << 16;
    kwr_point shift = {all->shift.x - KWR_PIXELS(left), all->shift.y - KWR_PIXELS(top)};

    kwr_blit *to = blits->items + blits->count;
    for (; sprite < end; sprite++) {
        uint64_t x = (uint64_t)(sprite->position.x + shift.x);
        uint64_t y = (uint64_t)(sprite->position.y + shift.y);
        if (x >= width || y >= height) continue;
        uint32_t key = key_of(sprite), at = slot_of(key);
        if (KWR_UNLIKELY(all->keys[at] != key) && !admit(all, sprite, true)) break;
        const kwr_blit *blit = &all->slots[at].blit;
        *to++ = (kwr_blit){blit->pixels, (int16_t)((int32_t)(x >> 16) + left),
                           (int16_t)((int32_t)(y >> 16) + top), blit->color};
    }
    blits->count = (uint32_t)(to - blits->items);
    return sprite;
}

static const kwr_bulk_sprite *add_alike(sprite_run *all, const kwr_bulk_sprite *first,
                                        const kwr_bulk_sprite *end, kwr_occlusion *occlusion) {
    kwr_display_list *list = &all->pass->list;
    kwr_blits *blits = &list->blits[all->shape.op];
    if (!KWR_RESERVE(list->engine, *blits, (uint32_t)(end - first))) return first;
    all->stencilled = kwr_occlusion_pays(occlusion, list, all->shape, (uint32_t)(end - first));

    uint32_t start = blits->count;
    end = write_alike(all, first, end, blits);
    uint32_t shown = blits->count - start;
    all->pass->sprites += shown;
    if (shown) kwr_list_add_run(list, all->shape, list->clip, start, shown);
    if (all->stencilled && !list->failed && kwr_occlusion_pays(occlusion, list, all->shape, shown))
        kwr_cull_occluded(occlusion, list);
    all->stencilled = false;
    return end;
}

/* Room for that many blits of any kind, each in a run of its own. */
static bool reserve_mixed(kwr_display_list *list, uint32_t count) {
    bool reserved = KWR_RESERVE(list->engine, list->runs, count);
    for (int op = 0; op < KWR_BLIT_OP_COUNT; op++)
        reserved &= KWR_RESERVE(list->engine, list->blits[op], count);
    return reserved;
}

/* Goes up to `end` or the first that is no blit. `reach` bounds how far a tile's pixels lie from
 * those of the first, so that a sprite far out of view does not have its tile baked. */
static const kwr_bulk_sprite *add_mixed(sprite_run *all, const kwr_bulk_sprite *sprite,
                                        const kwr_bulk_sprite *end, int32_t reach) {
    kwr_pass *pass = all->pass;
    const kwr_bounds clip = pass->view.clip;
    const int32_t left = clip.left - reach, top = clip.top - reach;
    const uint32_t width = (uint32_t)(clip.right + reach - left) << 16;
    const uint32_t height = (uint32_t)(clip.bottom + reach - top) << 16;
    const kwr_point shift = {all->shift.x - KWR_PIXELS(left), all->shift.y - KWR_PIXELS(top)};

    kwr_display_list *list = &pass->list;
    kwr_run *run = NULL;
    for (const kwr_bulk_sprite *reserved = sprite; sprite < end; sprite++) {
        if (KWR_UNLIKELY(sprite == reserved)) {
            reserved = end - sprite > AT_ONCE ? sprite + AT_ONCE : end;
            if (!reserve_mixed(list, (uint32_t)(reserved - sprite))) break;
            run = NULL;
        }
        uint64_t near_x = (uint64_t)(sprite->position.x + shift.x);
        uint64_t near_y = (uint64_t)(sprite->position.y + shift.y);
        if (near_x >= width || near_y >= height) continue;
        uint32_t key = key_of(sprite), at = slot_of(key);
        if (KWR_UNLIKELY(all->keys[at] != key) && !admit(all, sprite, false)) break;

        const slot *tile = &all->slots[at];
        int32_t x = (((int32_t)near_x + tile->shift.x) >> 16) + left;
        int32_t y = (((int32_t)near_y + tile->shift.y) >> 16) + top;
        if (x >= clip.right || y >= clip.bottom || x + tile->shape.width <= clip.left ||
            y + tile->shape.height <= clip.top)
            continue;

        kwr_blits *blits = &list->blits[tile->shape.op];
        if (!run || !kwr_same_shape(run->shape, tile->shape)) {
            run = &list->runs.items[list->runs.count++];
            *run = (kwr_run){tile->shape, clip, blits->count, 0};
        }
        run->count++;
        blits->items[blits->count++] =
            (kwr_blit){tile->blit.pixels, (int16_t)x, (int16_t)y, tile->blit.color};
        pass->sprites++;
    }
    return sprite;
}

/* Whether all of a model's sprites have tiles of one size, in one place. */
static bool have_one_size(const kwr_pass *pass, const kwr_batch *batch, uint32_t first,
                          uint32_t end) {
    const kwr_bulk_sprite *sprites = batch->sprites.items;
    const kwr_tileset_object *tileset = kwr_object_peek(
        pass->list.engine, batch->models.items[kwr_bulk_model(&sprites[first])].tileset.id,
        KWR_KIND_TILESET);
    if (!tileset || !tileset->uniform) return false;

    /* A diagonal flip gives an oblong tile another shape. */
    for (uint32_t i = first; tileset->widest != tileset->tallest && i < end; i++)
        if ((sprites[i].model ^ sprites[first].model) & KWR_FLIP_DIAGONAL) return false;
    return true;
}

/* An origin moves a tile by a share of its own size, which differs from tile to tile. */
static int64_t reach_of(const kwr_tileset_object *tileset, const kwr_sprite_desc *model) {
    int64_t side = kwr_max(tileset->widest, tileset->tallest);
    int64_t origin = kwr_max64(kwr_abs64(model->origin.x), kwr_abs64(model->origin.y));
    return 2 * (side + tileset->farthest) + (side * origin >> 16) + 2;
}

/* Adds sprites of one model from `first` on, for as long as they are blits, and gives how many. */
static uint32_t add_run(kwr_pass *pass, const kwr_batch *batch, uint32_t first, uint32_t count,
                        bool one_size, kwr_occlusion *occlusion) {
    enum { FARTHEST_REACH = 2048 }; /* With the widest frame, places then stay within 16.16. */
    const kwr_bulk_sprite *start = batch->sprites.items + first, *at = start, *end = at + count;
    sprite_run all;
    all.pass = pass;
    all.model = kwr_batch_sprite(batch, first);
    all.color = kwr_sprite_color(pass, &all.model);
    all.stencilled = false;
    if (all.color >> 24 == 0) return count;

    const kwr_tileset_object *tileset =
        kwr_object_peek(pass->list.engine, all.model.tileset.id, KWR_KIND_TILESET);
    slot leader;
    if (!tileset || !describe(&all, start, &leader, &all.shift)) return 0;
    all.shape = leader.shape;
    memset(all.keys, 0xff, sizeof all.keys);

    if (one_size) at = add_alike(&all, at, end, occlusion);
    int64_t reach = reach_of(tileset, &all.model);
    if (reach <= FARTHEST_REACH) at = add_mixed(&all, at, end, (int32_t)reach);
    return (uint32_t)(at - start);
}

/* Where the sprites with the model of the one at `first` end. Models only rise along a batch. */
static uint32_t end_of_model(const kwr_batch *batch, uint32_t first) {
    const kwr_bulk_sprite *sprites = batch->sprites.items;
    uint32_t low = first + 1, high = batch->sprites.count, model = kwr_bulk_model(&sprites[first]);
    if (low == high || kwr_bulk_model(&sprites[low]) != model) return low;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (kwr_bulk_model(&sprites[middle]) == model) low = middle + 1;
        else high = middle;
    }
    return low;
}

void kwr_pass_add_bulk(kwr_pass *pass, const kwr_batch *batch, kwr_occlusion *occlusion) {
    bool one_size = false;
    for (uint32_t at = 0, end = 0, patience = FEWEST_ALIKE; at < batch->sprites.count;) {
        bool new_model = at == end;
        if (new_model) end = end_of_model(batch, at), patience = FEWEST_ALIKE;
        bool worth_slots = KWR_SHORTCUTS && end - at >= FEWEST_ALIKE;
        if (worth_slots && new_model) one_size = have_one_size(pass, batch, at, end);
        uint32_t added = worth_slots ? add_run(pass, batch, at, end - at, one_size, occlusion) : 0;
        at += added;
        if (added >= FEWEST_ALIKE) continue;

        /* One by one, and for longer each time that trying was in vain. */
        for (uint32_t stop = end - at > patience ? at + patience : end; at < stop; at++) {
            kwr_sprite_desc sprite = kwr_batch_sprite(batch, at);
            kwr_pass_add_sprite(pass, &sprite, NULL);
        }
        patience *= 2;
    }
}

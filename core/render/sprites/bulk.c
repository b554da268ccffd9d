/* Particles, bullets and letters come many at a time, with one model and tiles of one size. All
 * that they share is worked out once. */
#include "render/sprites/bulk.h"

#include "render/sprites/sprites.h"

enum { FEWEST_ALIKE = 8, SLOTS = 64 };

typedef struct sprite_run {
    kwr_pass *pass;
    kwr_sprite_desc model;
    kwr_color color;
    kwr_blit_shape shape;
    bool stencilled; /* It may be culled, and every cached tile so far has a stencil. */
    uint32_t tiles[SLOTS];
    kwr_blit blits[SLOTS];
} sprite_run;

/* Gives a tile its slot, unless it is drawn in another way than those before it. */
static bool admit_tile(sprite_run *all, uint32_t tile) {
    kwr_pass *pass = all->pass;
    all->model.tile = tile;
    kwr_cached_tile *cached = kwr_pass_sprite_tile(pass, &all->model);
    if (!cached || cached == &pass->cache->passing) return false;
    kwr_make_tile_ready(pass->cache, cached);
    if (cached->pitch != all->shape.pitch) return false;
    kwr_blit blit = {0};
    kwr_blit_op op = kwr_pass_choose_blit(pass, cached, all->color, &blit);
    if (all->shape.op == KWR_BLIT_OP_COUNT)
        all->shape.op = (uint8_t)op, all->shape.width = (int16_t)cached->blit_width;
    if (op != all->shape.op || cached->blit_width != all->shape.width) return false;
    all->stencilled =
        all->stencilled && op <= KWR_BLIT_CUTOUT && cached->stencil &&
        cached->stencil + kwr_stencil_bytes(cached->pitch, cached->height) == blit.pixels;
    if (all->stencilled && !cached->stencil_drawn) {
        kwr_stencil_draw((void *)cached->stencil, cached->colors, cached->pitch, cached->height);
        cached->stencil_drawn = true;
    }
    all->tiles[tile % SLOTS] = tile;
    all->blits[tile % SLOTS] = blit;
    return true;
}

/* Writes blits for those in view, up to `end` or the first that cannot join the run. */
static const kwr_bulk_sprite *write_blits(sprite_run *all, kwr_point shift,
                                          const kwr_bulk_sprite *sprite, const kwr_bulk_sprite *end,
                                          kwr_blits *blits) {
    /* Counted from the first place at which one shows, a single comparison culls an axis. */
    kwr_bounds clip = all->pass->view.clip;
    int32_t left = clip.left - all->shape.width + 1, top = clip.top - all->shape.height + 1;
    uint32_t width = (uint32_t)(clip.right - left) << 16, height = (uint32_t)(clip.bottom - top)
                                                                   << 16;
    shift = (kwr_point){shift.x - KWR_PIXELS(left), shift.y - KWR_PIXELS(top)};
    kwr_blit *to = blits->items + blits->count;
    for (; sprite < end; sprite++) {
        uint64_t x = (uint64_t)(sprite->position.x + shift.x);
        uint64_t y = (uint64_t)(sprite->position.y + shift.y);
        if (x >= width || y >= height) continue;
        uint32_t slot = sprite->tile % SLOTS;
        if (KWR_UNLIKELY(all->tiles[slot] != sprite->tile) && !admit_tile(all, sprite->tile)) break;
        *to++ = (kwr_blit){all->blits[slot].pixels, (int16_t)((int32_t)(x >> 16) + left),
                           (int16_t)((int32_t)(y >> 16) + top), all->blits[slot].color};
    }
    blits->count = (uint32_t)(to - blits->items);
    return sprite;
}

/* Adds sprites of one model from `first` on, for as long as they are alike, and gives how many. */
static uint32_t add_alike(kwr_pass *pass, const kwr_batch *batch, uint32_t first, uint32_t count,
                          kwr_occlusion *occlusion) {
    sprite_run all;
    all.pass = pass;
    all.model = kwr_batch_sprite(batch, first);
    all.color = kwr_sprite_color(pass, &all.model);
    if (all.color >> 24 == 0) return count;
    const kwr_tileset_object *tileset =
        kwr_object_peek(pass->list.engine, all.model.tileset.id, KWR_KIND_TILESET);
    const kwr_cached_tile *cached =
        tileset && tileset->uniform ? kwr_pass_sprite_tile(pass, &all.model) : NULL;
    kwr_point shift;
    if (!cached || !kwr_pass_is_upright(pass, cached, &all.model, &shift)) return 0;
    all.shape =
        (kwr_blit_shape){(int16_t)cached->width, (int16_t)cached->height,
                         kwr_baked_pitch(cached->width), KWR_BLIT_OP_COUNT, (uint8_t)pass->blend};
    all.stencilled = kwr_occlusion_pays(occlusion, &pass->list, all.shape, count);
    for (uint32_t slot = 0; slot < SLOTS; slot++) all.tiles[slot] = slot + 1;
    if (!admit_tile(&all, all.model.tile)) return 0;

    kwr_blits *blits = &pass->list.blits[all.shape.op];
    if (!KWR_RESERVE(pass->list.engine, *blits, count)) return 0;
    const kwr_bulk_sprite *sprites = batch->sprites.items + first;
    uint32_t start = blits->count;
    uint32_t done = (uint32_t)(write_blits(&all, shift, sprites, sprites + count, blits) - sprites);
    uint32_t shown = blits->count - start;
    pass->sprites += shown;
    if (shown) kwr_list_add_run(&pass->list, all.shape, pass->list.clip, start, shown);
    if (all.stencilled && !pass->list.failed &&
        kwr_occlusion_pays(occlusion, &pass->list, all.shape, shown))
        kwr_cull_occluded(occlusion, &pass->list);
    return done;
}

/* Where the sprites with the model of the one at `first` end. Models only rise along a batch. */
static uint32_t end_of_model(const kwr_batch *batch, uint32_t first) {
    const kwr_bulk_sprite *sprites = batch->sprites.items;
    uint32_t low = first + 1, high = batch->sprites.count;
    if (low == high || sprites[low].model != sprites[first].model) return low;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (sprites[middle].model == sprites[first].model) low = middle + 1;
        else high = middle;
    }
    return low;
}

void kwr_pass_add_bulk(kwr_pass *pass, const kwr_batch *batch, kwr_occlusion *occlusion) {
    for (uint32_t at = 0, end = 0, patience = FEWEST_ALIKE; at < batch->sprites.count;) {
        if (at == end) end = end_of_model(batch, at), patience = FEWEST_ALIKE;
        uint32_t alike =
            end - at >= FEWEST_ALIKE ? add_alike(pass, batch, at, end - at, occlusion) : 0;
        at += alike;
        if (alike >= FEWEST_ALIKE) continue;
        /* One by one, and for longer each time that trying was in vain. */
        for (uint32_t stop = end - at > patience ? at + patience : end; at < stop; at++) {
            kwr_sprite_desc sprite = kwr_batch_sprite(batch, at);
            kwr_pass_add_sprite(pass, &sprite, NULL);
        }
        patience *= 2;
    }
}

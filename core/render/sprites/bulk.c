/* Particles, bullets and letters come many at a time, with one model. What a tile needs to become a
 * blit is worked out the first time that it shows in such a run of sprites, and kept in a slot.
 *
 * Tiles of one shape make a single run of the display list, in a loop that only adds and compares.
 * From the first that differs, each brings its own. Whatever is scaled, turned or not cached goes
 * the general way, one sprite at a time. */
#include "render/sprites/bulk.h"

#include "raster/sampling.h"
#include "render/sprites/sprites.h"
#include "render/sprites/styles.h"

enum { FEWEST_ALIKE = 8, SLOTS = 256 };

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
    /* Bounds how far any tile's pixels lie from the first's. Zero if all have one size and place.
     */
    int32_t reach;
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

/* Where the first tile could go and show. Counted from there, one comparison culls an axis. */
typedef struct window {
    kwr_point shift;
    int32_t left, top;
    uint32_t width, height;
} window;

KWR_INLINE window window_of(const sprite_run *all, int32_t before_x, int32_t before_y,
                            int32_t after) {
    const kwr_bounds clip = all->pass->view.clip;
    const int32_t left = clip.left - before_x, top = clip.top - before_y;
    return (window){{all->shift.x - KWR_PIXELS(left), all->shift.y - KWR_PIXELS(top)},
                    left,
                    top,
                    (uint32_t)(clip.right + after - left) << 16,
                    (uint32_t)(clip.bottom + after - top) << 16};
}

KWR_INLINE bool is_within(const window *seen, const kwr_bulk_sprite *sprite, uint32_t *x,
                          uint32_t *y) {
    uint64_t across = (uint64_t)(sprite->position.x + seen->shift.x);
    uint64_t down = (uint64_t)(sprite->position.y + seen->shift.y);
    *x = (uint32_t)across, *y = (uint32_t)down;
    return across < seen->width && down < seen->height;
}

/* For a sprite that would not show if it were like the first. One far out of view does not have its
 * tile baked to find that out. */
static bool is_surely_unseen(sprite_run *all, const kwr_bulk_sprite *sprite) {
    const window near = window_of(all, all->reach, all->reach, all->reach);
    uint32_t x, y, key = key_of(sprite);
    return !is_within(&near, sprite, &x, &y) || all->keys[slot_of(key)] == key ||
           admit(all, sprite, true);
}

/* Writes blits for those in view, up to `end` or the first that is not like the others. */
static const kwr_bulk_sprite *write_alike(sprite_run *all, const kwr_bulk_sprite *sprite,
                                          const kwr_bulk_sprite *end, kwr_blits *blits) {
    const window seen = window_of(all, all->shape.width - 1, all->shape.height - 1, 0);
    kwr_blit *to = blits->items + blits->count;
    for (; sprite < end; sprite++) {
        uint32_t x, y;
        if (!is_within(&seen, sprite, &x, &y)) {
            if (KWR_UNLIKELY(all->reach) && !is_surely_unseen(all, sprite)) break;
            continue;
        }
        uint32_t key = key_of(sprite), at = slot_of(key);
        if (KWR_UNLIKELY(all->keys[at] != key) && !admit(all, sprite, true)) break;
        const kwr_blit *blit = &all->slots[at].blit;
        *to++ = (kwr_blit){blit->pixels, (int16_t)((int32_t)(x >> 16) + seen.left),
                           (int16_t)((int32_t)(y >> 16) + seen.top), blit->color};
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

/* What a sprite comes to, whatever the size of its tile. */
KWR_INLINE kwr_sprite_form form_of(sprite_run *all, const window *near,
                                   const kwr_bulk_sprite *sprite, kwr_shaped_blit *out) {
    uint32_t near_x, near_y, key = key_of(sprite), at = slot_of(key);
    if (!is_within(near, sprite, &near_x, &near_y)) return KWR_SPRITE_UNSEEN;
    if (KWR_UNLIKELY(all->keys[at] != key) && !admit(all, sprite, false)) return KWR_SPRITE_OTHER;

    const slot *tile = &all->slots[at];
    const kwr_bounds clip = all->pass->view.clip;
    int32_t x = (((int32_t)near_x + tile->shift.x) >> 16) + near->left;
    int32_t y = (((int32_t)near_y + tile->shift.y) >> 16) + near->top;
    *out = (kwr_shaped_blit){{tile->blit.pixels, (int16_t)x, (int16_t)y, tile->blit.color},
                             tile->shape};
    return x < clip.right && y < clip.bottom && x + tile->shape.width > clip.left &&
                   y + tile->shape.height > clip.top
               ? KWR_SPRITE_BLIT
               : KWR_SPRITE_UNSEEN;
}

/* These two go up to `end` or the first that is no blit. */
static const kwr_bulk_sprite *add_mixed(sprite_run *all, const kwr_bulk_sprite *sprite,
                                        const kwr_bulk_sprite *end) {
    const window near = window_of(all, all->reach, all->reach, all->reach);
    for (; sprite < end; sprite++) {
        kwr_shaped_blit shown;
        kwr_sprite_form form = form_of(all, &near, sprite, &shown);
        if (form == KWR_SPRITE_OTHER) break;
        if (form == KWR_SPRITE_UNSEEN) continue;
        all->pass->sprites++;
        kwr_list_add_blit(&all->pass->list, shown.shape, shown.blit);
    }
    return sprite;
}

static const kwr_bulk_sprite *list_to_sort(sprite_run *all, const kwr_bulk_sprite *sprite,
                                           const kwr_bulk_sprite *end, kwr_sprite_order *order) {
    kwr_engine *engine = all->pass->list.engine;
    const window near = window_of(all, all->reach, all->reach, all->reach);
    for (; sprite < end && kwr_sprite_order_reserve(engine, order); sprite++) {
        kwr_sprite_form form = form_of(all, &near, sprite, &order->blits.items[order->blits.count]);
        if (form == KWR_SPRITE_OTHER) break;
        if (form == KWR_SPRITE_BLIT)
            kwr_sprite_order_add(order, sprite->position.y, all->model.depth, order->blits.count++);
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

/* Takes sprites of one model from `first` on, for as long as they are blits, and gives how many. */
static uint32_t take_run(kwr_pass *pass, const kwr_batch *batch, uint32_t first, uint32_t count,
                         bool one_size, const kwr_bulk_target *target) {
    enum { FARTHEST_REACH = 2048 }; /* With the widest frame, places then stay within 16.16. */
    const kwr_bulk_sprite *start = batch->sprites.items + first, *at = start, *end = at + count;
    sprite_run all;
    all.pass = pass;
    all.model = kwr_batch_sprite(batch, first);
    all.color = kwr_sprite_color(pass, &all.model);
    all.stencilled = false;
    all.shift = (kwr_point){0, 0};
    if (all.color >> 24 == 0) return count;

    const kwr_tileset_object *tileset =
        kwr_object_peek(pass->list.engine, all.model.tileset.id, KWR_KIND_TILESET);
    slot leader = {0};
    if (!tileset || reach_of(tileset, &all.model) > FARTHEST_REACH ||
        !describe(&all, start, &leader, &all.shift))
        return 0;
    all.shape = leader.shape;
    memset(all.keys, 0xff, sizeof all.keys);

    all.reach = one_size ? 0 : (int32_t)reach_of(tileset, &all.model);
    if (!target->order) at = add_alike(&all, at, end, target->occlusion);
    all.reach = (int32_t)reach_of(tileset, &all.model);
    at = target->order ? list_to_sort(&all, at, end, target->order) : add_mixed(&all, at, end);
    return (uint32_t)(at - start);
}

/* The same, in the model's own style. Slots know nothing of sources, and a blit that waits to be
 * sorted has no clip. */
static uint32_t take_styled_run(kwr_pass *pass, const kwr_batch *batch, uint32_t first,
                                uint32_t count, bool one_size, const kwr_bulk_target *target) {
    const kwr_sprite_desc *model =
        &batch->models.items[kwr_bulk_model(&batch->sprites.items[first])];
    if (kwr_rect_given(&model->source) || (target->order && kwr_rect_given(&model->clip))) return 0;

    const kwr_pass_style before = kwr_style_of_pass(pass);
    if (kwr_pass_take_style(pass, model))
        count = take_run(pass, batch, first, count, one_size, target);
    kwr_pass_set_style(pass, before);
    return count;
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

/* A model is a copy of its first sprite, but for the flips, so that one needs no copy of its own.
 */
KWR_INLINE void add_one(kwr_pass *pass, const kwr_batch *batch, uint32_t index,
                        const kwr_bulk_target *target) {
    const kwr_bulk_sprite *bulk = &batch->sprites.items[index];
    const kwr_sprite_desc *sprite = &batch->models.items[kwr_bulk_model(bulk)];
    kwr_sprite_desc copy;
    if (bulk->model & KWR_TILE_FLIPS || (index && kwr_bulk_model(bulk - 1) == bulk->model)) {
        copy = kwr_batch_sprite(batch, index);
        sprite = &copy;
    }
    if (target->order) kwr_list_sprite_to_sort(pass, target->order, sprite);
    else kwr_pass_add_sprite(pass, sprite, NULL);
}

void kwr_pass_add_bulk(kwr_pass *pass, const kwr_batch *batch, const kwr_bulk_target *target) {
    bool one_size = false;
    for (uint32_t at = 0, end = 0, patience = FEWEST_ALIKE; at < batch->sprites.count;) {
        bool new_model = at == end;
        if (new_model) end = end_of_model(batch, at), patience = FEWEST_ALIKE;
        bool worth_slots = KWR_SHORTCUTS && end - at >= FEWEST_ALIKE;
        if (worth_slots && new_model) one_size = have_one_size(pass, batch, at, end);
        uint32_t added =
            worth_slots ? take_styled_run(pass, batch, at, end - at, one_size, target) : 0;
        at += added;
        if (added >= FEWEST_ALIKE) continue;

        /* One by one, and for longer each time that trying was in vain. */
        for (uint32_t stop = end - at > patience ? at + patience : end; at < stop; at++)
            add_one(pass, batch, at, target);
        patience *= 2;
    }
}

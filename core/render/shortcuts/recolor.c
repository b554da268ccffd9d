/* Filters that treat each colour alike wherever it is. Where every pixel of a picture is one texel
 * of the art, untouched, filtering the art gives the same as filtering the picture. The group's
 * display lists are then copied with their art replaced, and drawn straight on the target. */
#include "raster/walk.h"
#include "render/shortcuts/shortcuts.h"

enum {
    LEAST_BYTES = 128 << 10,
    MOST_BYTES = 4 << 20,
    BYTES_A_SLOT = 256,
    ROW = KWR_SMALL ? 16 : 64, /* Art is filtered as rows of this many pixels. */
    FRAMES_TO_REST = 60
};

/* A picture of the art, and its filtered copy in packed rows. */
typedef struct recolored {
    const void *source;
    uint32_t size;    /* Its width, and its height above that. */
    uint32_t key;     /* Stands for clear in `narrow`. */
    const void *wide; /* NULL if the copy would not be exact. */
    const void *narrow;
} recolored;

typedef struct collection {
    uint32_t count, mask;
    size_t used;
    recolored slots[];
} collection;

typedef struct recoloring {
    const kwr_effects *effects;
    const kwr_group *group;
    kwr_display_list *list;
    collection *all;
    size_t bytes;
    int64_t allowance; /* Pixels that this frame may still filter. */
    bool full;
} recoloring;

static bool is_hard(uint32_t pixel) { return pixel == 0 || pixel >> 24 == 255; }

/* `count` is a multiple of ROW. False unless hard pixels went in, and the same shape came out. */
static bool filter_pixels(const recoloring *work, uint32_t *pixels, int32_t count) {
    enum { ROWS = 4 };
    uint32_t lanes[KWR_BLUR_LANES * ROW], before[ROWS * ROW];
    for (int32_t some; count; count -= some, pixels += some) {
        some = kwr_min(count, ROWS * ROW);
        memcpy(before, pixels, (size_t)some * sizeof *pixels);
        kwr_filter_work filter = {.picture = {pixels, {0, 0, ROW, some / ROW}},
                                  .lanes = lanes,
                                  .simd = work->effects->shortcuts->kernels->filters};
        for (uint32_t i = work->group->first_stage; i < work->group->end_stage; i++)
            kwr_stage_run(&work->effects->stages.items[i], &filter, filter.picture.area);

        bool exact = true;
        for (int32_t i = 0; i < some; i++)
            exact &= is_hard(before[i]) && is_hard(pixels[i]) && !before[i] == !pixels[i];
        if (!exact) return false;
    }
    return true;
}

static bool copy_narrow(recolored *art, uint16_t *to, int32_t count) {
    for (uint32_t tries = 0; tries < KWR_KEY_TRIES; tries++) {
        art->key = kwr_trial_key(tries);
        if (kwr_pack_keyed(to, art->wide, count, (uint16_t)art->key)) {
            art->narrow = to;
            return true;
        }
    }
    return false;
}

/* False if there is no room or no time for it in this frame. */
static bool make_copy(recoloring *work, recolored *art, int32_t pitch) {
    const int32_t width = art->size & 0xffff, height = (int32_t)(art->size >> 16);
    const int32_t count = width * height, padded = (count + ROW - 1) & -ROW;
    const bool narrow = work->list->format == KWR_RGB565;
    const size_t bytes = (size_t)padded * (narrow ? 6 : 4);
    collection *all = work->all;
    if (work->allowance < (padded > MOST_BYTES / 6 ? padded : padded / 2)) return false;
    work->full = 2 * all->count > all->mask || bytes > work->bytes - all->used;
    if (work->full) return false;
    work->allowance -= padded;

    uint32_t *pixels = (void *)((uint8_t *)all + all->used);
    for (ptrdiff_t y = 0; y < height; y++)
        memcpy(pixels + y * width, (const uint32_t *)art->source + y * pitch, (size_t)width * 4);
    memset(pixels + count, 0, (size_t)(padded - count) * 4);
    art->wide = art->narrow = pixels;
    if (filter_pixels(work, pixels, padded) &&
        (!narrow || copy_narrow(art, (void *)(pixels + padded), count)))
        all->used += bytes;
    else art->wide = NULL;
    all->count++;
    return true;
}

/* NULL if there is no exact copy. */
KWR_INLINE const recolored *find(recoloring *work, const void *source, uint32_t size,
                                 int32_t pitch) {
    collection *all = work->all;
    uint32_t at = (uint32_t)(uintptr_t)source * 0x9e3779b1U >> 16 & all->mask;
    for (; all->slots[at].source; at = (at + 1) & all->mask)
        if (all->slots[at].source == source && all->slots[at].size == size)
            return all->slots[at].wide ? &all->slots[at] : NULL;

    recolored art = {.source = source, .size = size};
    if (!make_copy(work, &art, pitch)) return NULL;
    all->slots[at] = art;
    return art.wide ? &all->slots[at] : NULL;
}

static uint32_t size_of(int16_t width, int16_t height) {
    return (uint32_t)height << 16 | (uint32_t)width;
}

static bool copy_blits(recoloring *work, const kwr_display_list *from, const kwr_run *run) {
    kwr_blits *blits = &work->list->blits[run->shape.op];
    if (!KWR_RESERVE(from->engine, *blits, run->count)) return false;
    const uint32_t size = size_of(run->shape.width, run->shape.height);
    const kwr_blit *blit = from->blits[run->shape.op].items + run->first;
    kwr_blit *to = blits->items + blits->count;
    for (const kwr_blit *end = blit + run->count; blit < end; blit++) {
        const recolored *art = find(work, blit->pixels, size, run->shape.pitch);
        if (!art) return false;
        *to++ = (kwr_blit){art->narrow, blit->x, blit->y, art->key};
    }

    kwr_blit_shape packed = run->shape;
    packed.pitch = packed.width;
    kwr_list_add_run(work->list, packed, run->clip, blits->count, run->count);
    blits->count += run->count;
    return true;
}

static bool copy_quad(recoloring *work, const kwr_quad *quad) {
    const recolored *art =
        quad->palette || !kwr_quad_untinted(quad)
            ? NULL
            : find(work, quad->pixels, size_of(quad->width, quad->height), quad->pitch);
    kwr_quad *copy = art ? kwr_list_add_quad(work->list, KWR_BLEND_NORMAL) : NULL;
    if (!copy) return false;
    *copy = *quad;
    copy->pixels = art->wide;
    copy->pitch = quad->width;
    return true;
}

/* A clear one, which is the ground, leaves the target as it is. */
static bool copy_fill(recoloring *work, const kwr_fill *fill) {
    if (!fill->color) return true;
    const uint32_t color[ROW] = {fill->color};
    uint32_t filtered[ROW];
    if (!filter_pixels(work, memcpy(filtered, color, sizeof color), ROW)) return false;
    work->allowance -= ROW;
    kwr_list_add_fill(work->list, KWR_RUN_FILLS, KWR_BLEND_NORMAL,
                      (kwr_fill){fill->bounds, filtered[0]});
    return work->allowance > 0;
}

static bool copy_list(recoloring *work, const kwr_display_list *from) {
    for (const kwr_run *run = from->runs.items; run && run < from->runs.items + from->runs.count;
         run++) {
        work->list->clip = run->clip;
        if (run->shape.op <= KWR_BLIT_CUTOUT && !copy_blits(work, from, run)) return false;
        for (uint32_t i = run->first; run->shape.op == KWR_RUN_QUADS && i < run->first + run->count;
             i++)
            if (!copy_quad(work, &from->quads.items[i])) return false;
        for (uint32_t i = run->first; run->shape.op > KWR_RUN_QUADS && i < run->first + run->count;
             i++)
            if (!copy_fill(work, &from->fills.items[i])) return false;
    }
    return !work->list->failed;
}

/* What can be told without looking at any pixels. */
static bool may_be_exact(const kwr_effects *effects, const kwr_effect_node *node) {
    for (const kwr_effect_node *child = node + 1; child < effects->nodes.items + node->end;
         child++) {
        if (child->kind == KWR_NODE_CHUNKS && !child->chunks.ring) continue;
        if (child->kind != KWR_NODE_PASS) return false;
        const kwr_display_list *list = &effects->passes.items[child->pass].list;
        for (int op = KWR_BLIT_OVER; op < KWR_BLIT_OP_COUNT; op++)
            if (list->blits[op].count) return false;
        if (child->blend != KWR_BLEND_NORMAL || effects->passes.items[child->pass].blends)
            return false;
    }
    return true;
}

static collection *start_collection(kwr_shortcut_data *kept) {
    collection *all = kept->memory;
    all->mask = (uint32_t)(kept->bytes / BYTES_A_SLOT) - 1;
    all->count = 0;
    all->used = kwr_aligned_size(sizeof *all + (all->mask + 1) * sizeof(recolored));
    memset(all->slots, 0, (all->mask + 1) * sizeof(recolored));
    return all;
}

bool kwr_recolor_group(kwr_effects *effects, const kwr_effect_node *node) {
    kwr_shortcuts *shortcuts = effects->shortcuts;
    kwr_engine *engine = shortcuts->cache->engine;
    if (!may_be_exact(effects, node)) return false;
    const kwr_group *group = &node->group;
    kwr_shortcut_data *kept = kwr_keep(shortcuts, group->recolor_name);
    if (!kept || kept->resting) return false;

    /* Copies are found by the address of their source, which holds until the art or the tile cache
     * changes. Under a filter that is being animated they last one frame, so few are worth making.
     */
    uint64_t key =
        kwr_stir(kwr_stir(group->recolor_key, engine->art_stamp), shortcuts->cache->generation);
    kwr_rect clip = kwr_rect_of_bounds(node->clip);
    recoloring work = {
        .effects = effects,
        .group = group,
        .list = &effects->passes.items[node->pass].list,
        .allowance = (int64_t)clip.width * clip.height * (key == kept->key ? 8 : 1) / 8 + 16 * ROW};

    /* The pass may have been a light layer's in the last frame, which draws without a list. */
    effects->passes.items[node->pass].part_draws = false;
    for (size_t wanted = kept->memory ? kept->bytes : LEAST_BYTES; wanted <= MOST_BYTES;
         wanted *= 2) {
        bool fresh = !kept->memory || wanted != kept->bytes;
        if (fresh) kwr_kept_resize(shortcuts, kept, wanted);
        if (!kept->memory) break;
        work.all = fresh || key != kept->key ? start_collection(kept) : kept->memory;
        work.bytes = wanted;
        work.full = false;
        kept->key = key;

        kwr_list_start(work.list, engine, (kwr_format)node->view.format, group->source);
        bool exact = true;
        for (const kwr_effect_node *child = node + 1;
             exact && child < effects->nodes.items + node->end; child++)
            exact = copy_list(&work, &effects->passes.items[child->pass].list);
        if (!work.full) return exact;
    }
    kwr_kept_rest(shortcuts, kept, FRAMES_TO_REST);
    return false;
}

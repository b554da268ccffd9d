#include "render/members.h"

#include "render/sprites.h"

enum {
    TOO_FEW_TO_INDEX = 32,
    BATCH = 64,
    ROUNDING_PIXELS = 2 /* How far drawing may move an edge. */
};

typedef struct parade {
    kwr_pass *pass;
    const kwr_members *members;
    kwr_member_setting setting;
    kwr_sprite_desc sprite;
} parade;

static void add_in_colors(parade *all, const kwr_color corners[4], bool shaded) {
    all->sprite.tint = shaded ? KWR_WHITE : corners[0] & KWR_WHITE;
    all->sprite.alpha = shaded ? 255 : (uint8_t)(corners[0] >> 24);
    kwr_pass_add_sprite(all->pass, &all->sprite, shaded ? corners : NULL);
}

static uint32_t byte_of(int64_t level) {
    return (uint32_t)kwr_clamp64((level + KWR_ONE / 2) >> 16, 0, 255);
}

/* Splits a corner's colour, with the layer's in it, into what fits in bytes and the excess. */
static kwr_color split_color(kwr_color own, const kwr_member_colors *now, kwr_color layer,
                             bool multiplies, kwr_color *excess) {
    enum { FULL = 255 * KWR_ONE };
    int64_t alpha = (int64_t)(own >> 24) * (layer >> 24) * now->alpha / 255;
    kwr_color fitting = byte_of(alpha) << 24;
    *excess = multiplies ? ~KWR_WHITE : byte_of(alpha - FULL) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        int64_t tint = (FULL - (int64_t)(~own >> shift & 255) * now->tint_blend) *
                       (layer >> shift & 255) / 255;
        int64_t light =
            kwr_product(tint, alpha / 255, 16) - byte_of(tint) * kwr_min64(alpha, FULL) / 255;
        fitting |= byte_of(tint) << shift;
        *excess |= byte_of(multiplies ? light : tint) << shift;
    }
    return fitting;
}

/* An alpha above 1 or a tint blend below 0 brightens the member. Kernels take bytes, so the excess
 * is drawn as a second sprite, which is added. */
static void add_brightened(parade *all, const kwr_member *member, const kwr_member_colors *now) {
    kwr_pass *pass = all->pass;
    kwr_color layer = pass->color, fitting[4], excess[4];
    kwr_blend blend = pass->blend;
    for (int i = 0; i < 4; i++)
        fitting[i] = split_color(kwr_member_corner(member, i), now, layer,
                                 all->sprite.tint_mode == KWR_TINT_MULTIPLY, &excess[i]);
    pass->color = UINT32_MAX;
    add_in_colors(all, fitting, now->shaded);
    uint32_t sprites = pass->sprites;
    pass->blend = KWR_BLEND_ADD;
    all->sprite.tint_mode |= KWR_TINT_AS_LIGHT;
    if ((blend == KWR_BLEND_NORMAL || blend == KWR_BLEND_ADD) &&
        (excess[0] | excess[1] | excess[2] | excess[3]) & KWR_WHITE)
        add_in_colors(all, excess, now->shaded);
    pass->color = layer;
    pass->blend = blend;
    pass->sprites = sprites;
}

static void add_member(parade *all, const uint8_t *record) {
    kwr_member member;
    kwr_member_colors colors;
    kwr_member_unpack(record, &member);
    kwr_member_pose(&member, &all->setting, all->pass->clock, &all->sprite, &colors);
    if (KWR_UNLIKELY(colors.alpha > KWR_ONE || colors.tint_blend < 0))
        add_brightened(all, &member, &colors);
    else add_in_colors(all, colors.corners, colors.shaded);
}

/* The members in view of a large layer lie far apart in memory, so they are fetched together. */
static void add_batch(parade *all, const uint32_t *indices, uint32_t count) {
    enum { CACHE_LINE = 64 };
    const uint8_t *records[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        records[i] = kwr_members_record(all->members, indices[i]);
        KWR_PREFETCH(records[i]);
        KWR_PREFETCH((const void *)((uintptr_t)records[i] + CACHE_LINE / 2));
    }
    for (uint32_t i = 0; i < count; i++) add_member(all, records[i]);
}

static void add_those_in_view(parade *all, kwr_member_index *index) {
    const kwr_view *view = &all->pass->view;
    kwr_rect seen = {view->clip.left - ROUNDING_PIXELS, view->clip.top - ROUNDING_PIXELS,
                     view->clip.right - view->clip.left + 2 * ROUNDING_PIXELS,
                     view->clip.bottom - view->clip.top + 2 * ROUNDING_PIXELS};
    kwr_member_index_search(index, &view->projection, kwr_unproject_rect(&view->projection, seen));
    uint32_t first = 0, indices[BATCH], count = 0;
    for (uint64_t found; (found = kwr_member_index_next(index, &first)) != 0;)
        for (; found; found &= found - 1) {
            indices[count++] = first + (uint32_t)kwr_lowest_bit(found);
            if (count < BATCH) continue;
            add_batch(all, indices, count);
            count = 0;
        }
    add_batch(all, indices, count);
}

void kwr_pass_add_members(kwr_pass *pass, kwr_sprite_layer *layer) {
    kwr_engine *engine = pass->list.engine;
    parade all = {pass, &layer->members, kwr_sprite_layer_setting(engine, layer), KWR_SPRITE_DESC};
    if (!all.setting.tileset || !layer->members.count) return;
    all.sprite.tileset = layer->desc.tileset;
    pass->unchanged = (kwr_period){pass->clock, pass->clock};

    /* Filing costs more than drawing, so it waits until members have stopped being renumbered. */
    bool indexed = layer->members.count > TOO_FEW_TO_INDEX && !layer->renumbered;
    layer->renumbered = false;
    if (indexed)
        kwr_member_index_update(engine, &layer->index, &layer->members, &all.setting, pass->clock);
    if (indexed && layer->index) add_those_in_view(&all, layer->index);
    else
        for (uint32_t i = 0; i < layer->members.count; i++)
            add_member(&all, kwr_members_record(all.members, i));
}

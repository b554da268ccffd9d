/* Each member in view is posed at the layer's clock, and then drawn as a sprite. A large layer has
 * an index to say which are in view. Colours that an ease takes past their range need a slower kind
 * of quad, so most of this file is about telling when that would show. */
#include "render/sprites/members.h"

#include "render/sprites/sprites.h"

enum {
    TOO_FEW_TO_INDEX = 32,
    BATCH = 64,
    ROUNDING_PIXELS = 2 /* How far drawing may move an edge. */
};

typedef struct member_run {
    kwr_pass *pass;
    const kwr_members *members;
    kwr_member_setting setting;
    kwr_sprite_desc sprite;
} member_run;

static void add_in_colors(member_run *all, const kwr_color corners[4], bool shaded) {
    all->sprite.tint = shaded ? KWR_WHITE : corners[0] & KWR_WHITE;
    all->sprite.alpha = shaded ? 255 : (uint8_t)(corners[0] >> 24);
    kwr_pass_add_sprite(all->pass, &all->sprite, shaded ? corners : NULL);
}

/* A corner's alpha or one channel of its tint, with the layer's in it, as kwr_color_range counts.
 */
static int32_t uncut_level(kwr_color own, kwr_color layer, int shift,
                           const kwr_member_colors *now) {
    int64_t byte = own >> shift & 255;
    int64_t level =
        shift == 24 ? byte * now->alpha : 255 * KWR_ONE - (255 - byte) * now->tint_blend;
    const int64_t divisor = (int64_t)255 * 255 * (KWR_ONE / KWR_COLOR_RANGE_ONE);
    return (int32_t)kwr_clamp64(
        kwr_floor_divide(level * (layer >> shift & 255) + divisor / 2, divisor),
        -KWR_COLOR_RANGE_MAX, KWR_COLOR_RANGE_MAX);
}

static uint32_t share_of(int32_t level, int32_t span) {
    return span ? (uint32_t)((level * 255 + span / 2) / span) : 0;
}

/* Values past 0 or 1 are cut at each pixel, after the corners are mixed and the texel is tinted. */
static void add_uncut(member_run *all, const kwr_member *member, const kwr_member_colors *now) {
    kwr_pass *pass = all->pass;
    kwr_color layer = pass->color, corners[4] = {0};
    int32_t levels[4][4], low = INT32_MAX, high = INT32_MIN, alpha = 0;
    for (int i = 0; i < 4; i++) {
        for (int part = 0; part < 4; part++)
            levels[i][part] = uncut_level(kwr_member_corner(member, i), layer, 8 * part, now);
        for (int part = 0; part < 3; part++)
            low = kwr_min(low, levels[i][part]), high = kwr_max(high, levels[i][part]);
        alpha = kwr_max(alpha, levels[i][3]);
    }

    for (int i = 0; i < 4; i++) {
        for (int part = 0; part < 3; part++)
            corners[i] |= share_of(levels[i][part] - low, high - low) << 8 * part;
        corners[i] |= share_of(levels[i][3], alpha) << 24;
    }

    uint32_t first = pass->list.quads.count;
    pass->color = UINT32_MAX;
    add_in_colors(all, corners, true);
    pass->color = layer;
    for (uint32_t i = first; i < pass->list.quads.count; i++) {
        kwr_quad *quad = &pass->list.quads.items[i];
        quad->flags |= KWR_QUAD_UNCUT;
        quad->range = (kwr_color_range){(int16_t)low, (uint16_t)(high - low), (uint16_t)alpha};
    }
}

/* False only where cutting at the corners, which is far cheaper, gives the same picture. */
static bool overshoots(const member_run *all, const kwr_member *member,
                       const kwr_member_colors *now) {
    if (now->alpha > KWR_ONE) return true;
    if (now->tint_blend >= 0 && now->tint_blend <= KWR_ONE) return false;
    if (now->shaded) return true;
    return now->tint_blend < 0 ? ~kwr_member_corner(member, 0) & KWR_WHITE
                               : all->sprite.tint_mode > KWR_TINT_FILL;
}

static void add_member(member_run *all, const uint8_t *record) {
    kwr_member member;
    kwr_member_colors colors;
    kwr_member_unpack(record, &member);
    kwr_member_pose(&member, &all->setting, all->pass->clock, &all->sprite, &colors);
    if (KWR_UNLIKELY(overshoots(all, &member, &colors)) && all->sprite.visible)
        add_uncut(all, &member, &colors);
    else add_in_colors(all, colors.corners, colors.shaded);
}

/* The members in view of a large layer lie far apart in memory, so they are fetched together. */
static void add_batch(member_run *all, const uint32_t *indices, uint32_t count) {
    enum { CACHE_LINE = 64 };
    const uint8_t *records[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        records[i] = kwr_members_record(all->members, indices[i]);
        KWR_PREFETCH(records[i]);
        KWR_PREFETCH((const void *)((uintptr_t)records[i] + CACHE_LINE / 2));
    }
    for (uint32_t i = 0; i < count; i++) add_member(all, records[i]);
}

static void add_those_in_view(member_run *all, kwr_member_index *index) {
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
    member_run all = {pass, &layer->members, kwr_sprite_layer_setting(engine, layer),
                      KWR_SPRITE_DESC};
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

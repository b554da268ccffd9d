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

static void add_member(parade *all, const uint8_t *record) {
    kwr_member member;
    kwr_color corners[4];
    kwr_member_unpack(record, &member);
    bool shaded = kwr_member_pose(&member, &all->setting, all->pass->clock, &all->sprite, corners);
    if (shaded) {
        all->sprite.tint = KWR_WHITE;
        all->sprite.alpha = 255;
    }
    kwr_pass_add_sprite(all->pass, &all->sprite, shaded ? corners : NULL);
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

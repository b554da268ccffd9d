/* The nodes' passes, which are made again only when they would differ. */
#include "render/backdrop.h"
#include "render/shortcuts/shortcuts.h"

static bool is_stale(const kwr_effect_node *node, const kwr_pass *pass) {
    if (KWR_SHORTCUTS && node->kind == KWR_NODE_CHUNKS) return kwr_chunks_expired(node);
    if (!node->layer) return false;
    kwr_time clock = kwr_layer_clock(node->layer);
    return pass->stamp != node->layer->object.stamp || clock < pass->unchanged.first ||
           clock > pass->unchanged.last;
}

void kwr_node_start_pass(const kwr_effect_node *node, kwr_pass *pass, kwr_tile_cache *cache) {
    if (!node->layer) {
        kwr_pass_start(pass, cache, &node->view, NULL);
        return;
    }

    kwr_layer_object styled = *node->layer;
    styled.desc.blend = node->blend;
    if (node->kind == KWR_NODE_BAND) {
        const kwr_line_desc *line = kwr_node_line(node, node->base_line);
        kwr_color color = kwr_line_color(&styled.desc, line);
        styled.desc.tint = color & KWR_WHITE;
        styled.desc.alpha = (uint8_t)(color >> 24);
        if (kwr_exists(cache->engine, line->palette.id)) styled.desc.palette = line->palette;
    }
    kwr_pass_start(pass, cache, &node->view, &styled);
    pass->camera = node->camera;
}

static kwr_status add_to_pass(const kwr_effect_node *node, kwr_pass *pass,
                              kwr_layer_scratch *scratch, kwr_cover *cover) {
    if (cover && !cover->open.count) return KWR_OK;
    if (node->layer) return kwr_pass_add_layer(pass, node->layer, scratch, cover);
    if (node->stores_all) kwr_pass_add_background(pass, KWR_RUN_CLEARS, node->background, cover);
    else if (node->background >> 24)
        kwr_pass_add_background(pass, KWR_RUN_FILLS, kwr_premultiply(node->background), cover);
    return KWR_OK;
}

static void pass_on_changes(const kwr_effect_node *node, const kwr_changes *inside,
                            kwr_changes *frame) {
    for (uint32_t i = 0; i < inside->count; i++) {
        kwr_rect rect = kwr_rect_reaching(kwr_rect_of_bounds(inside->parts[i]), node->spread);
        int32_t left = rect.x + node->to_frame.x, top = rect.y + node->to_frame.y;
        kwr_changes_add(frame, node->changes_whole
                                   ? node->whole
                                   : kwr_bounds_within(node->whole, left, top, left + rect.width,
                                                       top + rect.height));
    }
}

/* Opaque tiles hide what is behind them, so a group is opaque if none of its ground shows. */
static bool is_opaque(const kwr_effects *effects, const kwr_effect_node *group) {
    const kwr_effect_node *end = effects->nodes.items + group->end,
                          *ground = kwr_first_drawn(group, end);
    if (!ground || !ground->stores_all) return false;
    if (ground->kind == KWR_NODE_RESAMPLE) ground++;
    if (ground->kind == KWR_NODE_PASS ? !effects->passes.items[ground->pass].closes_cover
                                      : ground->background >> 24 != 255)
        return false;

    for (const kwr_effect_node *node = ground; node < end; node++)
        if (node->blend == KWR_BLEND_ERASE ||
            (kwr_node_has_pass(node) &&
             effects->passes.items[node->pass].blends >> KWR_BLEND_ERASE) ||
            (node->kind == KWR_NODE_CHUNKS && !kwr_chunks_are_opaque(node)))
            return false;
    return true;
}

/* What can be decided only from the passes. */
static void finish_shortcuts(kwr_effects *effects) {
    for (uint32_t i = 0; i < effects->nodes.count; i++) {
        kwr_effect_node *node = &effects->nodes.items[i];
        if (node->kind == KWR_NODE_CHUNKS) kwr_judge_chunks(effects, node);
        if (node->kind != KWR_NODE_GROUP) continue;
        node->group.opaque = is_opaque(effects, node);
        node->group.hides_all = node->group.opaque && node->blend == KWR_BLEND_NORMAL;
        for (uint32_t stage = node->group.first_stage; stage < node->group.end_stage; stage++)
            node->group.hides_all &= effects->stages.items[stage].keeps_opaque;
        if (!node->group.recolor_name) continue;
        effects->passes.items[node->pass].tiles = effects->passes.items[node->pass].sprites = 0;
        node->group.recolored = kwr_recolor_group(effects, node);
    }
}

kwr_status kwr_effects_fill(kwr_effects *effects, kwr_tile_cache *cache, kwr_layer_scratch *scratch,
                            kwr_changes *changes, bool follows_on) {
    if (!effects->ranges.count) return KWR_OK;
    follows_on &= effects->plan_hash == effects->filled_hash;
    if (!follows_on) {
        kwr_changes_add(changes, effects->shown_before);
        kwr_changes_add(changes, effects->shown);
    }

    effects->filled_hash = effects->plan_hash;
    effects->shown_before = effects->shown;

    const kwr_effect_node *nodes = effects->nodes.items;
    bool cover_stale = false;
    for (uint32_t i = 0; i < effects->nodes.count; i++)
        cover_stale |= nodes[i].cover && is_stale(&nodes[i], &effects->passes.items[nodes[i].pass]);
    uint32_t cover = 0;
    for (uint32_t i = effects->nodes.count; i-- > 0;) {
        const kwr_effect_node *node = &nodes[i];
        if (!kwr_node_has_pass(node)) continue;
        kwr_pass *pass = &effects->passes.items[node->pass];
        if (follows_on && !(node->cover ? cover_stale : is_stale(node, pass))) continue;
        if (node->cover && node->cover != cover) {
            cover = node->cover;
            kwr_cover_start(&effects->cover, cache->engine, node->view.clip);
        }
        bool compared = follows_on && !changes->everywhere;
        kwr_changes_start(&effects->changes, node->view.clip);
        if (compared) kwr_changes_before(&effects->changes, &pass->list);
        kwr_node_start_pass(node, pass, cache);
        if (KWR_SHORTCUTS && node->kind == KWR_NODE_CHUNKS)
            KWR_TRY(kwr_fill_chunks(effects, node, scratch, compared ? &effects->changes : NULL));
        else KWR_TRY(add_to_pass(node, pass, scratch, node->cover ? &effects->cover : NULL));
        pass->closes_cover = node->cover && !effects->cover.open.count;
        if (pass->list.failed || (node->cover && effects->cover.failed)) return KWR_ERR_MEMORY;
        if (compared) kwr_changes_after(&effects->changes, &pass->list);
        pass_on_changes(node, &effects->changes, changes);
    }

    if (KWR_SHORTCUTS && effects->shortcuts) finish_shortcuts(effects);
    return KWR_OK;
}

/* A layer's lines, sorted into runs that can share a node. */
#include "render/shortcuts/shortcuts.h"

enum {
    BAND_LINES = 16, /* Drawing a line looks at all that its band holds. */
    BAND_SLACK = 32  /* How far its scroll may be from that of the band's first line. */
};

static bool shows(const kwr_line_desc *line) {
    return line->alpha && (!line->affine || line->step.x || line->step.y);
}

static bool can_share(const kwr_line_desc *first, const kwr_line_desc *line, int32_t slack) {
    if (shows(first) != shows(line) || first->affine != line->affine) return false;
    return !shows(line) || line->affine ||
           (first->palette.id == line->palette.id && first->tint == line->tint &&
            first->alpha == line->alpha && kwr_within(line->scroll_x - first->scroll_x, slack) &&
            kwr_within(line->scroll_y - first->scroll_y, slack));
}

/* Runs depend only on the table and the extent, so that no pixel depends on the clip. */
static int32_t end_of_run(const kwr_effect_node *all, int32_t top, int32_t limit) {
    const kwr_line_desc *first = kwr_node_line(all, top);
    int32_t end = top + 1, past_table = all->viewport.y + (int32_t)all->lines->lines.count;
    if (top >= past_table) return limit;
    while (end < limit && can_share(first, kwr_node_line(all, end), 0))
        if (end++ >= past_table) return limit;
    while (end < limit && end - top < BAND_LINES &&
           can_share(first, kwr_node_line(all, end), BAND_SLACK))
        end++;
    return end;
}

static kwr_status add_band(kwr_plan_site site, const kwr_effect_node *all, int32_t top) {
    const kwr_line_desc *base = kwr_node_line(all, top);
    kwr_bounds clip = site.clip;
    kwr_rect area = {0};
    for (int32_t y = clip.top; y < clip.bottom; y++) {
        const kwr_line_desc *line = kwr_node_line(all, y);
        area = kwr_rect_unite(area, (kwr_rect){clip.left + line->scroll_x - base->scroll_x,
                                               y + line->scroll_y - base->scroll_y,
                                               clip.right - clip.left, 1});
    }

    site.clip = (kwr_bounds){0, 0, (int16_t)area.width, (int16_t)area.height};
    site.extent.x -= area.x;
    site.extent.y -= area.y;
    site.centre.x -= KWR_PIXELS(area.x + base->scroll_x);
    site.centre.y -= KWR_PIXELS(area.y + base->scroll_y);
    site.cover = 0;
    site.changes_whole = true;
    kwr_effect_node *node = kwr_plan_pass(&site, all->layer, all->blend);
    if (!node) return KWR_ERR_MEMORY;
    node->kind = KWR_NODE_BAND;
    node->clip = clip;
    node->shift = (kwr_offset){-area.x - base->scroll_x, -area.y - base->scroll_y};
    node->lines = all->lines;
    node->base_line = top;
    return KWR_OK;
}

static kwr_status add_affine(const kwr_plan_site *site, const kwr_effect_node *all) {
    if (!kwr_layer_takes_affine_lines(all->layer)) return KWR_OK;
    kwr_effect_node *node = kwr_plan_node(site, KWR_NODE_AFFINE, all->layer);
    if (!node) return KWR_ERR_MEMORY;
    node->blend = all->blend;
    node->lines = all->lines;
    if (kwr_site_has_shortcuts(site))
        node->floor = kwr_keep_floor(site->effects->shortcuts, all->layer);
    const uint64_t parts[] = {all->layer->object.stamp, (uint64_t)kwr_layer_clock(all->layer)};
    kwr_plan_note(site, parts, sizeof parts);
    return KWR_OK;
}

kwr_status kwr_plan_lines(const kwr_plan_site *site, kwr_layer_object *layer,
                          const kwr_lines_object *table, kwr_blend blend) {
    kwr_effect_node *fills = kwr_plan_node(site, KWR_NODE_FILLS, layer);
    if (!fills) return KWR_ERR_MEMORY;
    fills->lines = table;
    fills->blend = blend;
    const kwr_effect_node all = *fills;
    kwr_plan_note(site, &all.viewport, sizeof all.viewport);
    int32_t top = kwr_min(site->extent.y, site->clip.top);
    int32_t limit = kwr_max(site->extent.y + site->extent.height, site->clip.bottom);
    for (int32_t end = 0; top < site->clip.bottom; top = end) {
        end = end_of_run(&all, top, limit);
        kwr_plan_site run = *site;
        run.clip = kwr_bounds_within(site->clip, site->clip.left, top, site->clip.right, end);
        const kwr_line_desc *line = kwr_node_line(&all, top);
        if (kwr_bounds_empty(run.clip) || !shows(line)) continue;
        KWR_TRY(line->affine ? add_affine(&run, &all) : add_band(run, &all, top));
    }
    return KWR_OK;
}

/* A group: its stages, the coordinates inside it, and its working memory. */
#include "render/drawing.h"
#include "render/effects/plan.h"

#include "scene/tiles/tile_layer.h"

kwr_rect kwr_group_inside(const kwr_effect_node *node, kwr_bounds part) {
    kwr_rect rect = kwr_rect_of_bounds(part);
    if (!node->group.resampled)
        return (kwr_rect){rect.x + node->shift.x, rect.y + node->shift.y, rect.width, rect.height};
    const kwr_gradient *axes[2] = {&node->group.u, &node->group.v};
    int32_t first[2], last[2];
    for (int i = 0; i < 2; i++) {
        int64_t start = axes[i]->start + axes[i]->across * (rect.x - node->clip.left) +
                        axes[i]->down * (rect.y - node->clip.top);
        int64_t across = axes[i]->across * (rect.width - 1),
                down = axes[i]->down * (rect.height - 1);
        first[i] = (int32_t)((start + kwr_min64(across, 0) + kwr_min64(down, 0)) >> 32);
        last[i] = (int32_t)((start + kwr_max64(across, 0) + kwr_max64(down, 0)) >> 32);
    }
    return (kwr_rect){first[0], first[1], last[0] - first[0] + 1, last[1] - first[1] + 1};
}

/* Makes the site upright, and gives the gradients that lead there from its clip's corner. They are
 * worked out at the extent's corner, so that no pixel depends on the clip. */
static void turn_upright(kwr_plan_site *site, const kwr_layer_object *layer, kwr_group *group) {
    kwr_projection outer = kwr_site_projection(site, layer);
    kwr_point focus = kwr_projection_focus(&outer, (kwr_vec){KWR_ONE, KWR_ONE});
    if (outer.zoom >= KWR_ONE) { /* The layer's pixels then land on whole ones. */
        site->centre.x += (focus.x - site->centre.x) & (KWR_ONE - 1);
        site->centre.y += (focus.y - site->centre.y) & (KWR_ONE - 1);
    }

    outer.zoom = kwr_max(outer.zoom, KWR_ONE);
    kwr_rect from = site->extent;
    kwr_point first = kwr_unproject(
        &outer, (kwr_point){KWR_PIXELS(from.x) + KWR_ONE / 2, KWR_PIXELS(from.y) + KWR_ONE / 2});
    const int64_t unit = (int64_t)1 << (48 - KWR_ROTATION_BITS);
    int64_t cos = kwr_floor_divide(outer.rotation.cos * unit, outer.zoom);
    int64_t sin = kwr_floor_divide(outer.rotation.sin * unit, outer.zoom);
    int bits = kwr_quad_fraction_bits(KWR_RESAMPLED_SIDE);
    group->u =
        (kwr_gradient){(site->centre.x + first.x) * KWR_ONE - 1, kwr_quad_step(cos, bits), sin};
    group->v =
        (kwr_gradient){(site->centre.y + first.y) * KWR_ONE - 1, kwr_quad_step(-sin, bits), cos};
    group->u.start +=
        group->u.across * (site->clip.left - from.x) + sin * (site->clip.top - from.y);
    group->v.start +=
        group->v.across * (site->clip.left - from.x) + cos * (site->clip.top - from.y);

    kwr_box seen = kwr_unproject_rect(&outer, from);
    site->extent = (kwr_rect){(int32_t)((site->centre.x + seen.x) >> 16) - 1,
                              (int32_t)((site->centre.y + seen.y) >> 16) - 1,
                              (int32_t)(seen.width >> 16) + 3, (int32_t)(seen.height >> 16) + 3};
    site->upright = site->changes_whole = true;
}

static kwr_filter_space space_of(const kwr_plan_site *site, const kwr_layer_object *layer,
                                 bool internal) {
    kwr_rect view = site->viewport;
    if (!internal) return (kwr_filter_space){view, view.x, view.y, KWR_ONE};
    kwr_projection projection = kwr_site_projection(site, layer);
    kwr_point focus = kwr_projection_focus(&projection, (kwr_vec){KWR_ONE, KWR_ONE});
    kwr_fixed scale = kwr_min(projection.zoom, KWR_ONE);
    int32_t trim_x = (int32_t)((int64_t)view.width * (KWR_ONE - scale) >> 17);
    int32_t trim_y = (int32_t)((int64_t)view.height * (KWR_ONE - scale) >> 17);
    return (kwr_filter_space){kwr_rect_reaching(view, (kwr_reach){-trim_x, -trim_y}),
                              kwr_nearest_pixel(site->centre.x - kwr_scale(focus.x, scale, 16)),
                              kwr_nearest_pixel(site->centre.y - kwr_scale(focus.y, scale, 16)),
                              scale};
}

/* Replaces any stages from the group's first on, and gives how far they reach together. */
static kwr_reach make_stages(const kwr_plan_site *site, const kwr_group_recipe *recipe,
                             kwr_group *group) {
    kwr_stage *first = site->effects->stages.items + group->first_stage, *next = first;
    if (recipe->columns) next += kwr_stage_prepare_columns(recipe->columns, site->viewport, next);
    for (uint32_t i = 0; i < recipe->count; i++) {
        const kwr_filter_desc *desc = &recipe->filters[i]->desc;
        kwr_filter_space space = space_of(site, recipe->layer, desc->internal);
        if (!recipe->filters[i]->object.kind->drawing->prepare_stage(site->engine, desc, &space,
                                                                     next))
            continue;
        next->filter = recipe->filters[i]->object.id;
        const int64_t parts[] = {(int64_t)recipe->filters[i]->object.stamp, space.origin_x,
                                 space.origin_y, space.scale};
        kwr_plan_note(site, parts, sizeof parts);
        next++;
    }

    kwr_reach reach = {0, 0};
    for (const kwr_stage *stage = first; stage < next; stage++) {
        reach = (kwr_reach){reach.x + stage->reach.x, reach.y + stage->reach.y};
        group->paints_clear |= stage->paints_clear;
    }
    site->effects->stages.count = group->end_stage = group->first_stage + (uint32_t)(next - first);
    return reach;
}

/* Puts the corner of `area` at (0, 0), which keeps every clip within 16 bits. */
static void move_inside(kwr_plan_site *site, kwr_effect_node *node, kwr_rect area) {
    node->shift = (kwr_offset){-area.x, -area.y};
    node->group.u.start -= area.x * ((int64_t)1 << 32);
    node->group.v.start -= area.y * ((int64_t)1 << 32);
    site->clip = (kwr_bounds){0, 0, (int16_t)area.width, (int16_t)area.height};
    site->viewport.x -= area.x;
    site->viewport.y -= area.y;
    site->extent.x -= area.x;
    site->extent.y -= area.y;
    site->centre.x -= KWR_PIXELS(area.x);
    site->centre.y -= KWR_PIXELS(area.y);
    site->to_frame = (kwr_offset){site->to_frame.x + area.x, site->to_frame.y + area.y};
    site->spread =
        (kwr_reach){site->spread.x + node->group.reach.x, site->spread.y + node->group.reach.y};
    site->format = KWR_ARGB8888;
    site->cover = 0;
    site->bare = true;
    site->ground = 0;
}

/* Taller pieces repeat less of the work on their margins; a small cache budget asks for less. */
static void share_out_scratch(kwr_plan_site *site, kwr_effect_node *node) {
    enum { WIDEST = KWR_SMALL ? 80 : 1024, USUAL_ROWS = 64, FEW_ROWS = 8 };
    kwr_group *group = &node->group;
    bool roomy = site->engine->desc.cache_bytes >= KWR_ROOMY_BUDGET;
    int32_t rows =
        roomy ? kwr_max(USUAL_ROWS, 6 * group->reach.y) : kwr_max(FEW_ROWS, group->reach.y);
    int32_t square = roomy ? KWR_RESAMPLED_PIECE : KWR_RESAMPLED_PIECE / 4;
    group->piece_width =
        kwr_min(node->clip.right - node->clip.left, group->resampled ? square : WIDEST);
    group->piece_height =
        kwr_min(node->clip.bottom - node->clip.top, group->resampled ? square : rows);
    kwr_rect canvas = {0, 0, group->piece_width, group->piece_height};
    if (group->resampled) canvas.width = canvas.height = square * 3 / 2; /* Past its diagonal. */
    canvas = kwr_rect_reaching(canvas, group->reach);

    size_t pixels = (size_t)canvas.width * (size_t)canvas.height, spare = 0;
    for (uint32_t i = group->first_stage; i < group->end_stage; i++)
        if (site->effects->stages.items[i].uses_spare) spare = pixels;
    group->scratch = site->scratch;
    group->spare = group->scratch + spare;
    group->lanes = group->spare + pixels;
    site->scratch = group->lanes + KWR_BLUR_LANES * (size_t)kwr_max(canvas.width, canvas.height);
    if (site->scratch > site->effects->scratch_each) site->effects->scratch_each = site->scratch;
}

static kwr_status add_masks(const kwr_plan_site *site, const kwr_group *group) {
    for (uint32_t i = group->first_stage; i < group->end_stage; i++) {
        const kwr_stage *stage = &site->effects->stages.items[i];
        if (stage->run != kwr_run_layer_mask) continue;
        kwr_layer_object *layer = kwr_layer_find(site->engine, stage->desc.layer);
        if (!layer) return KWR_ERR_HANDLE;
        if (layer->object.kind->code == KWR_KIND_TILE_LAYER)
            kwr_tile_layer_refresh(site->engine, (kwr_tile_layer *)layer);

        kwr_plan_site clipped = *site;
        clipped.clip = kwr_site_clip(site, layer);
        kwr_effect_node *node = kwr_plan_pass(&clipped, layer, KWR_BLEND_NORMAL);
        if (!node) return KWR_ERR_MEMORY;
        node->kind = KWR_NODE_MASK;
    }
    return KWR_OK;
}

/* A vignette's strengths take longer to find than to apply, and seldom change. */
static void keep_strengths(const kwr_plan_site *site, kwr_stage *stage, uint32_t run) {
    kwr_shortcuts *shortcuts = site->effects->shortcuts;
    const kwr_filter_desc *desc = &stage->desc;
    const kwr_rect area = kwr_rect_of_bounds(site->clip), view = stage->view;
    const int32_t parts[] = {area.width,  area.height, view.x,         view.y,
                             view.width,  view.height, desc->center.x, desc->center.y,
                             desc->inner, desc->outer, desc->amount,   desc->circular};
    uint64_t key = kwr_hash(parts, sizeof parts, 0);
    size_t lanes = (size_t)area.width * sizeof(uint32_t),
           bytes = lanes + (size_t)area.width * (size_t)area.height;
    kwr_shortcut_data *kept =
        kwr_keep(shortcuts, kwr_stir(kwr_stir(site->camera->object.id, stage->filter), run));
    if (!kept) return;

    /* One that has just changed may be changing in every frame, and is then found as it is drawn.
     */
    bool steady = key == kept->key || !kept->key;
    if (key != kept->key) kwr_kept_resize(shortcuts, kept, 0);
    kept->key = key;
    if (steady && !kept->memory && kwr_kept_resize(shortcuts, kept, bytes))
        kwr_vignette_strengths(
            stage, &(kwr_filter_work){.lanes = kept->memory, .simd = shortcuts->kernels->filters},
            area, (uint8_t *)kept->memory + lanes);
    stage->strengths = kept->memory ? (const uint8_t *)kept->memory + lanes : NULL;
    stage->strengths_area = area;
}

static void find_shortcuts(const kwr_plan_site *inside, const kwr_group_recipe *recipe,
                           kwr_effect_node *node) {
    kwr_effects *effects = inside->effects;
    kwr_group *group = &node->group;
    bool recolors = !group->resampled && !group->paints_clear && node->blend == KWR_BLEND_NORMAL;
    for (uint32_t i = group->first_stage; i < group->end_stage; i++) {
        kwr_stage *stage = &effects->stages.items[i];
        recolors &= !stage->columns && kwr_filter_is_placeless(&stage->desc);
        if (stage->desc.type == KWR_FILTER_VIGNETTE) keep_strengths(inside, stage, recipe->run);
    }

    if (!recolors) return;

    node->pass = effects->passes_used++;

    /* Mixed once more, or it could be the name of the next run, or of this filter as a vignette. */
    const uint64_t filter = kwr_stir(inside->camera->object.id, recipe->filters[0]->object.id);
    group->recolor_name = kwr_mix(kwr_stir(filter, recipe->run)) | 1;
    group->recolor_key = node->view.format;
    for (uint32_t i = 0; i < recipe->count; i++)
        group->recolor_key = kwr_stir(group->recolor_key, recipe->filters[i]->object.stamp);
}

kwr_status kwr_plan_open_group(kwr_plan_site *site, const kwr_group_recipe *recipe, uint32_t *out) {
    kwr_effects *effects = site->effects;
    *out = KWR_NO_GROUP;
    if (!recipe->count && !recipe->columns) return KWR_OK;
    if (!KWR_RESERVE(site->engine, effects->stages, recipe->count + 1)) return KWR_ERR_MEMORY;
    kwr_plan_site inside = *site;
    kwr_group group = {.first_stage = effects->stages.count, .resampled = recipe->resampled};
    if (group.resampled) turn_upright(&inside, recipe->layer, &group);

    /* The coordinates inside follow from the stages' reach, so the stages are made twice. */
    group.reach = make_stages(&inside, recipe, &group);
    if (group.first_stage == group.end_stage) return KWR_OK;

    kwr_effect_node *node = kwr_plan_node(site, KWR_NODE_GROUP, NULL);
    if (!node) return KWR_ERR_MEMORY;
    *out = effects->nodes.count - 1;
    node->blend = recipe->blend;
    node->group = group;
    move_inside(&inside, node, kwr_rect_reaching(kwr_group_inside(node, node->clip), group.reach));
    make_stages(&inside, recipe, &node->group);
    kwr_plan_note(site, &group.u, sizeof group.u);
    kwr_plan_note(site, &group.v, sizeof group.v);
    share_out_scratch(&inside, node);
    node->view.format = site->format;
    if (kwr_site_has_shortcuts(site)) find_shortcuts(&inside, recipe, node);

    kwr_plan_site past_edges = inside;
    past_edges.extent = kwr_rect_reaching(inside.extent, group.reach);
    if (!recipe->ends_at_viewport) inside = past_edges;
    else
        inside.clip = kwr_bounds_within(inside.clip, inside.viewport.x, inside.viewport.y,
                                        inside.viewport.x + inside.viewport.width,
                                        inside.viewport.y + inside.viewport.height);
    node->group.source = inside.clip;
    *site = inside;
    return add_masks(&past_edges, &group);
}

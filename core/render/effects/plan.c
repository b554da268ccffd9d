/* From the line-up to nodes. Planning walks inwards: a site says what the next nodes are drawn on,
 * and opening a group moves it onto that group's canvas. Nodes are made anew in each frame, and a
 * hash of them tells whether their passes can be kept. */
#include "render/effects/plan.h"

#include "render/drawing.h"
#include "render/shortcuts/shortcuts.h"

kwr_projection kwr_site_projection(const kwr_plan_site *site, const kwr_layer_object *layer) {
    kwr_projection projection = kwr_projection_of(site->camera, layer ? &layer->desc : NULL);
    projection.centre = site->centre;
    if (!site->upright) return projection;
    projection.zoom = kwr_min(projection.zoom, KWR_ONE);
    projection.angle = 0;
    projection.rotation = kwr_rotation_of(0);
    return projection;
}

kwr_view kwr_site_view(const kwr_plan_site *site, const kwr_layer_object *layer) {
    if (KWR_SHORTCUTS && site->outside) return kwr_upright_view(site, layer);
    kwr_view view = {.viewport = site->extent, .clip = site->clip, .format = site->format};
    if (!layer) return view;
    view.projection = kwr_site_projection(site, layer);
    view.round_pixels = site->camera->desc.round_pixels &&
                        (view.projection.zoom != KWR_ONE || view.projection.angle);
    return view;
}

kwr_effect_node *kwr_plan_node(const kwr_plan_site *site, kwr_node_kind kind,
                               kwr_layer_object *layer) {
    kwr_effects *effects = site->effects;
    if (!KWR_RESERVE(site->engine, effects->nodes, 1)) return NULL;
    kwr_effect_node *node = &effects->nodes.items[effects->nodes.count++];
    *node = (kwr_effect_node){
        .kind = kind,
        .end = effects->nodes.count,
        .clip = site->clip,
        .camera = site->camera->object.id,
        .layer = layer,
        .viewport = site->viewport,
        .to_frame = site->to_frame,
        .spread = site->spread,
        .changes_whole = site->changes_whole,
        .whole = site->whole,
    };
    return node;
}

kwr_effect_node *kwr_plan_pass(const kwr_plan_site *site, kwr_layer_object *layer,
                               kwr_blend blend) {
    kwr_effect_node *node = kwr_plan_node(site, KWR_NODE_PASS, layer);
    if (!node) return NULL;
    node->pass = site->effects->passes_used++;
    node->blend = blend;
    node->view = kwr_site_view(site, layer);
    if (site->cover && (!layer || kwr_layer_takes_cover(layer))) node->cover = site->cover;
    if (!layer) node->background = site->camera->desc.background;
    return node;
}

/* Whether the internal filters must see the picture before it is turned and magnified. */
static bool needs_resampling(const kwr_plan_site *site, const kwr_layer_object *layer,
                             const kwr_filter_list *filters) {
    kwr_projection projection = kwr_site_projection(site, layer);
    if (projection.zoom <= KWR_ONE && !projection.angle) return false;
    for (uint32_t i = 0; i < filters->internal_count; i++)
        if (!kwr_filter_is_placeless(&filters->items[i]->desc)) return true;
    return false;
}

/* On an upright site, the clip must be where the group above will have taken it from. */
kwr_bounds kwr_site_clip(const kwr_plan_site *site, const kwr_layer_object *layer) {
    if (!site->upright || !kwr_rect_given(&layer->desc.clip))
        return kwr_clip_to_layer(site->clip, site->viewport, &layer->desc);
    kwr_projection outer = kwr_projection_of(site->camera, &layer->desc);
    outer.centre = kwr_half_viewport(&site->camera->desc);
    outer.zoom = kwr_max(outer.zoom, KWR_ONE);

    const kwr_rect whole = {0, 0, site->viewport.width, site->viewport.height};
    kwr_box box = kwr_unproject_rect(&outer, kwr_rect_intersect(layer->desc.clip, whole));
    box.x += site->centre.x;
    box.y += site->centre.y;
    return kwr_bounds_within(site->clip, kwr_nearest_pixel(box.x), kwr_nearest_pixel(box.y),
                             kwr_nearest_pixel(box.x + box.width),
                             kwr_nearest_pixel(box.y + box.height));
}

kwr_status kwr_plan_layer(kwr_plan_site site, kwr_layer_object *layer) {
    /* Passes that share a cover must have one clip. */
    if (kwr_rect_given(&layer->desc.clip)) {
        site.clip = kwr_site_clip(&site, layer);
        site.cover = 0;
        if (kwr_bounds_empty(site.clip)) return KWR_OK;
    }

    kwr_filter_list filters;
    kwr_filters_of(&layer->object, &filters);
    const kwr_lines_object *table = kwr_lines_of(layer);
    kwr_blend blend = layer->desc.blend;
    bool resampled = needs_resampling(&site, layer, &filters);
    uint32_t inner_count = resampled ? filters.internal_count : filters.count;
    kwr_group_recipe recipes[2] = {
        {filters.items + inner_count, filters.count - inner_count, .layer = layer},
        {filters.items, inner_count, table, layer, .resampled = resampled},
    };
    uint32_t groups[2];
    for (int i = 0; i < 2; i++) {
        recipes[i].blend = blend;
        KWR_TRY(kwr_plan_open_group(&site, &recipes[i], &groups[i]));
        /* Erasing and lighting leave a clear canvas clear. The other modes give the same whether
         * the canvas or the frame is blended with first. */
        if (groups[i] != KWR_NO_GROUP &&
            (blend == KWR_BLEND_ERASE || layer->object.kind->code == KWR_KIND_LIGHT_LAYER))
            blend = KWR_BLEND_NORMAL;
    }

    if (table && !KWR_RESERVE(site.engine, site.effects->tables, 1)) return KWR_ERR_MEMORY;
    if (table) {
        kwr_watched watched = {&table->object, table->object.stamp};
        site.effects->tables.items[site.effects->tables.count++] = watched;
        kwr_plan_note(&site, &watched.stamp, sizeof watched.stamp);
    }

    if (table && table->lines.count)
        KWR_TRY(table->object.kind->drawing->plan_lines(&site, layer, table, blend));
    else if (!kwr_plan_pass(&site, layer, blend)) return KWR_ERR_MEMORY;
    for (int i = 0; i < 2; i++) kwr_plan_close_group(&site, groups[i]);
    return KWR_OK;
}

static bool is_in_world(kwr_lineup_entry entry) {
    return !entry.layer || !entry.layer->desc.screen_space;
}

static kwr_status plan_run(const kwr_plan_site *site, const kwr_lineup_entry *entries,
                           uint32_t count) {
    bool background = !entries->layer;
    kwr_layer_run layers = kwr_run_after((kwr_layer_run){entries, count}, background);
    if (kwr_site_has_shortcuts(site)) return kwr_plan_with_shortcuts(*site, background, layers);

    if (background && !kwr_plan_pass(site, NULL, KWR_BLEND_NORMAL)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < layers.count; i++)
        KWR_TRY(kwr_plan_layer(*site, layers.entries[i].layer));
    return KWR_OK;
}

/* A group's canvas has none of what is behind it, such as a backdrop or a lower scene. So the light
 * layers that are to go in the group are drawn on that first. */
static kwr_status light_what_is_behind(kwr_plan_site site, const kwr_lineup_entry *entries,
                                       uint32_t count) {
    const bool has_background = !entries->layer;
    if (has_background && site.camera->desc.background >> 24 == 255) return KWR_OK;
    const bool is_black = has_background && site.bare && !(site.ground & KWR_WHITE);

    site.cover = 0;
    for (uint32_t i = has_background; i < count; i++) {
        kwr_layer_object *layer = entries[i].layer;
        const kwr_blend blend = layer->desc.blend;
        const bool shows = blend == KWR_BLEND_ADD || (blend == KWR_BLEND_MULTIPLY && !is_black);
        if (layer->object.kind->code != KWR_KIND_LIGHT_LAYER || !shows) continue;

        kwr_plan_site clipped = site;
        clipped.clip = kwr_site_clip(&site, layer);
        if (!kwr_bounds_empty(clipped.clip) && !kwr_plan_pass(&clipped, layer, blend))
            return KWR_ERR_MEMORY;
    }
    return KWR_OK;
}

/* As kwr_plan_open_group, for one that will hold those entries of a camera. */
static kwr_status open_camera_group(kwr_plan_site *site, const kwr_group_recipe *recipe,
                                    const kwr_lineup_entry *entries, uint32_t count,
                                    uint32_t *out) {
    kwr_effects *effects = site->effects;
    const uint32_t nodes = effects->nodes.count, passes = effects->passes_used;
    if (recipe->count) KWR_TRY(light_what_is_behind(*site, entries, count));
    KWR_TRY(kwr_plan_open_group(site, recipe, out));
    if (*out != KWR_NO_GROUP) return KWR_OK;

    /* The filters change nothing, so the lights will reach all that is behind by themselves. */
    effects->nodes.count = nodes;
    effects->passes_used = passes;
    return KWR_OK;
}

/* The internal filters get each run of entries that are in the world. */
static kwr_status plan_camera(kwr_plan_site site, const kwr_lineup_entry *entries, uint32_t count,
                              bool hiding) {
    kwr_filter_list filters;
    kwr_filters_of(&site.camera->object, &filters);
    kwr_group_recipe internal = {filters.items, filters.internal_count,
                                 .resampled = needs_resampling(&site, NULL, &filters)};
    kwr_group_recipe external = {filters.items + internal.count, filters.count - internal.count,
                                 .ends_at_viewport = true};
    uint32_t outer = 0, inner = 0;
    KWR_TRY(open_camera_group(&site, &external, entries, count, &outer));
    for (uint32_t i = 0; i < count;) {
        kwr_plan_site run = site;
        const uint32_t first = i;
        const bool in_world = is_in_world(entries[i]);
        while (i < count && is_in_world(entries[i]) == in_world) i++;

        internal.run++;
        if (in_world)
            KWR_TRY(open_camera_group(&run, &internal, entries + first, i - first, &inner));
        run.cover = hiding ? site.effects->nodes.count + 1 : 0;
        KWR_TRY(plan_run(&run, entries + first, i - first));
        if (in_world) kwr_plan_close_group(&run, inner);
    }
    kwr_plan_close_group(&site, outer);
    return KWR_OK;
}

bool kwr_has_effects(const kwr_object *owner) {
    if (kwr_is_layer(owner) && kwr_rect_given(&((const kwr_layer_object *)owner)->desc.clip))
        return true;
    KWR_EACH_CHILD (child, owner)
        if (child->kind->code == KWR_KIND_LINES ||
            (child->kind->code == KWR_KIND_FILTER &&
             ((const kwr_filter_object *)child)->desc.active))
            return true;
    return false;
}

static kwr_plan_site site_of_frame(kwr_engine *engine, kwr_effects *effects,
                                   const kwr_frame_desc *frame, const kwr_camera_object *camera) {
    kwr_rect viewport = camera->desc.viewport;
    kwr_bounds clip = kwr_bounds_in_area(frame->area, viewport);
    viewport.x -= frame->area.x;
    viewport.y -= frame->area.y;
    return (kwr_plan_site){
        .engine = engine,
        .effects = effects,
        .camera = camera,
        .format = frame->format,
        .clip = clip,
        .viewport = viewport,
        .extent = viewport,
        .centre = {KWR_PIXELS(viewport.x) + KWR_PIXELS(viewport.width) / 2,
                   KWR_PIXELS(viewport.y) + KWR_PIXELS(viewport.height) / 2},
        .whole = clip,
        .ground = kwr_frame_ground(frame),
    };
}

/* A camera's background counts with all of its layers. */
static uint32_t count_entries(const kwr_lineup *lineup, uint32_t at) {
    const kwr_lineup_entry *entries = lineup->entries.items + at;
    uint32_t count = 1;
    while (!entries->layer && at + count < lineup->entries.count && entries[count].layer) count++;
    return count;
}

/* Whether no camera before the one at `at` draws where it does. */
static bool is_first_there(const kwr_lineup *lineup, uint32_t at) {
    const kwr_lineup_entry *entries = lineup->entries.items;
    for (uint32_t i = 0; i < at; i++)
        if (!entries[i].layer &&
            !kwr_rect_empty(kwr_rect_intersect(entries[i].camera->desc.viewport,
                                               entries[at].camera->desc.viewport)))
            return false;
    return true;
}

/* Plans the entry at `at`, and gives how many entries that took. */
static kwr_status take_entries(const kwr_plan_site *site, const kwr_lineup *lineup, uint32_t at,
                               bool hiding, uint32_t *taken) {
    kwr_effects *effects = site->effects;
    const kwr_lineup_entry *entries = lineup->entries.items + at;
    if (!effects->ranges.count) {
        if (!KWR_RESERVE(site->engine, effects->ranges, lineup->entries.count))
            return KWR_ERR_MEMORY;
        effects->ranges.count = lineup->entries.count;
        memset(effects->ranges.items, 0, lineup->entries.count * sizeof(kwr_node_range));
        effects->shown = site->clip;
    }

    uint32_t first = effects->nodes.count, count = count_entries(lineup, at);
    KWR_TRY(entries->layer ? kwr_plan_layer(*site, entries->layer)
                           : plan_camera(*site, entries, count, hiding));
    effects->ranges.items[at] = (kwr_node_range){true, first, effects->nodes.count};
    for (uint32_t i = 1; i < count; i++) effects->ranges.items[at + i].taken = true;
    effects->taken_hash = kwr_mix(effects->taken_hash + ((uint64_t)at << 32 | count));
    effects->shown = kwr_bounds_unite(effects->shown, site->clip);
    *taken = count;
    return KWR_OK;
}

static kwr_status set_memory_aside(kwr_engine *engine, kwr_effects *effects, uint32_t workers) {
    if (effects->passes_used > effects->passes.count) {
        uint32_t extra = effects->passes_used - effects->passes.count;
        if (!KWR_RESERVE(engine, effects->passes, extra)) return KWR_ERR_MEMORY;
        memset(effects->passes.items + effects->passes.count, 0, extra * sizeof(kwr_pass));
        effects->passes.count += extra;
    }

    if (!effects->scratch_each) return KWR_OK;
    size_t held_each = effects->scratch_held / workers;
    if (effects->scratch_each <= held_each && effects->scratch_each >= held_each / 4) return KWR_OK;
    kwr_free(engine, effects->scratch);
    effects->scratch = kwr_alloc(engine, effects->scratch_each, workers * sizeof(uint32_t));
    effects->scratch_held = effects->scratch ? effects->scratch_each * workers : 0;
    return effects->scratch ? KWR_OK : KWR_ERR_MEMORY;
}

static uint64_t hash_node(const kwr_effect_node *node, uint64_t hash) {
    const uint64_t parts[] = {node->kind,  node->end,
                              node->blend, node->background,
                              node->cover, node->layer ? node->layer->object.id : 0};
    hash = kwr_hash(parts, sizeof parts, hash);
    return kwr_hash(&node->view, sizeof node->view, kwr_hash(&node->clip, sizeof node->clip, hash));
}

kwr_status kwr_effects_plan(kwr_engine *engine, kwr_effects *effects, const kwr_lineup *lineup,
                            const kwr_frame_desc *frame, kwr_shortcuts *shortcuts) {
    effects->shortcuts = shortcuts;
    effects->ranges.count = effects->nodes.count = effects->stages.count = 0;
    effects->tables.count = effects->passes_used = 0;
    effects->taken_hash = effects->plan_hash = effects->scratch_each = 0;
    for (uint32_t at = 0, taken = 1; at < lineup->entries.count; at += taken, taken = 1) {
        kwr_lineup_entry entry = lineup->entries.items[at];
        bool has_effects =
            kwr_has_effects(entry.layer ? &entry.layer->object : &entry.camera->object);
        bool may_cut = KWR_SHORTCUTS && shortcuts && !entry.layer;
        if (!has_effects && !may_cut) continue;

        kwr_plan_site site = site_of_frame(engine, effects, frame, entry.camera);
        site.bare = may_cut && !frame->overlay && is_first_there(lineup, at);
        kwr_layer_run layers = {lineup->entries.items + at + 1, count_entries(lineup, at) - 1};
        if (may_cut && !has_effects && !kwr_shortcuts_apply(&site, layers)) continue;
        KWR_TRY(take_entries(&site, lineup, at, frame->hiding, &taken));
    }

    if (!effects->ranges.count) {
        if (effects->ranges.items) kwr_effects_free(engine, effects);
        return KWR_OK;
    }

    for (uint32_t i = 0; i < effects->nodes.count; i++)
        effects->plan_hash = hash_node(&effects->nodes.items[i], effects->plan_hash);
    return set_memory_aside(engine, effects, frame->workers);
}

void kwr_effects_free(kwr_engine *engine, kwr_effects *effects) {
    for (uint32_t i = 0; i < effects->passes.count; i++) kwr_pass_free(&effects->passes.items[i]);
    kwr_free(engine, effects->ranges.items);
    kwr_free(engine, effects->nodes.items);
    kwr_free(engine, effects->stages.items);
    kwr_free(engine, effects->tables.items);
    kwr_free(engine, effects->passes.items);
    kwr_free(engine, effects->scratch);
    kwr_cover_free(&effects->cover);
    kwr_cover_free(&effects->chunk_cover);
    kwr_changes_free(engine, &effects->changes);
    *effects = (kwr_effects){0};
}

/* From the scenes to a frame's passes. A frame has one pass for its background and one for each
 * entry of the line-up, except that effects take some entries and draw those themselves.
 *
 * Most of a frame is often what it was. So each pass is first reviewed against what it was made
 * from, and only the stale ones are made again, from front to back so that each can be hidden by
 * those before it. What differs in them is the frame's changes. */
#include "render/backdrop.h"
#include "render/renderer.h"

static void release_renderer(kwr_engine *engine, void *data) {
    kwr_renderer *renderer = data;
    for (uint32_t i = 0; i < renderer->passes_made; i++)
        kwr_pass_free(&renderer->passes.items[i].pass);
    kwr_free(engine, renderer->passes.items);
    kwr_lineup_free(engine, &renderer->lineup);
    if (KWR_SHORTCUTS) kwr_shortcuts_free(&renderer->shortcuts);
    kwr_tile_cache_clear(&renderer->cache);
    kwr_cover_free(&renderer->cover);
    kwr_layer_scratch_free(engine, &renderer->scratch);
    kwr_changes_free(engine, &renderer->changes);
    if (renderer->effect_steps) renderer->effect_steps->release(engine, &renderer->effects);
    kwr_free(engine, renderer);
}

static kwr_status make_renderer(kwr_engine *engine, kwr_part_name part) {
    static const char *const names[] = {"", "scalar", "SSE2", "AVX2", "NEON"};
    kwr_kernels kernels[KWR_ARGB8888 + 1];
    for (int format = 0; format <= KWR_ARGB8888; format++)
        if (!kwr_kernels_for(engine->desc.kernels, (kwr_format)format, &kernels[format]))
            return kwr_fail(engine, KWR_ERR_REFUSED, "this CPU or this build has no %s kernels",
                            names[engine->desc.kernels]);
    kwr_renderer *renderer = kwr_alloc(engine, 1, sizeof *renderer);
    if (!renderer) return KWR_ERR_MEMORY;
    memcpy(renderer->kernels, kernels, sizeof kernels);
    renderer->cache.engine = engine;
    renderer->cache.generation = 1;
    renderer->shortcuts.cache = &renderer->cache;
    renderer->shortcuts.kernels = renderer->kernels;
    engine->parts[part] = (kwr_part){renderer, release_renderer};
    return KWR_OK;
}

kwr_status kwr_renderer_start(kwr_engine *engine, kwr_part_name part, kwr_renderer **out) {
    if (!engine->parts[part].data) KWR_TRY(make_renderer(engine, part));
    *out = engine->parts[part].data;
    return KWR_OK;
}

kwr_status kwr_check_frame(kwr_engine *engine, const kwr_frame_desc *frame) {
    enum { FARTHEST = 2 * KWR_VIEWPORT_MAX_SIDE, MOST_WORKERS = 64 };
    KWR_TRY(kwr_check_range(engine, "the frame's format", frame->format, 0, KWR_ARGB8888));
    KWR_TRY(kwr_check_range(engine, "the frame's x", frame->area.x, -FARTHEST, FARTHEST));
    KWR_TRY(kwr_check_range(engine, "the frame's y", frame->area.y, -FARTHEST, FARTHEST));
    KWR_TRY(kwr_check_range(engine, "the frame's width", frame->area.width, 1, KWR_FRAME_MAX_SIDE));
    KWR_TRY(
        kwr_check_range(engine, "the frame's height", frame->area.height, 1, KWR_FRAME_MAX_SIDE));
    return kwr_check_range(engine, "workers", frame->workers, 1, MOST_WORKERS);
}

static bool same_frame(const kwr_frame_desc *a, const kwr_frame_desc *b) {
    return a->format == b->format && !memcmp(&a->area, &b->area, sizeof a->area) &&
           a->background == b->background && a->overlay == b->overlay && a->hiding == b->hiding &&
           a->workers <= b->workers;
}

kwr_view kwr_view_of(const kwr_frame_desc *frame, kwr_lineup_entry entry) {
    kwr_rect area = frame->area, viewport = entry.camera ? entry.camera->desc.viewport : area;
    kwr_view view = {
        .viewport = {viewport.x - area.x, viewport.y - area.y, viewport.width, viewport.height},
        .clip = kwr_bounds_in_area(area, viewport),
        .format = frame->format,
    };
    if (!entry.layer || !entry.camera) return view;
    view.clip = kwr_clip_to_layer(view.clip, view.viewport, &entry.layer->desc);
    view.projection = kwr_projection_of(entry.camera, &entry.layer->desc);
    view.projection.centre.x -= KWR_PIXELS(area.x);
    view.projection.centre.y -= KWR_PIXELS(area.y);
    view.round_pixels = entry.camera->desc.round_pixels &&
                        (view.projection.zoom != KWR_ONE || view.projection.angle);
    return view;
}

static kwr_lineup_entry entry_at(const kwr_renderer *renderer, uint32_t slot) {
    return slot ? renderer->lineup.entries.items[slot - 1] : (kwr_lineup_entry){0};
}

/* Changes whenever the entry would draw differently in the same view at the same time. */
static uint64_t stamp_of(kwr_lineup_entry entry) {
    return entry.layer    ? entry.layer->object.stamp
           : entry.camera ? entry.camera->desc.background
                          : 0;
}

static void review_pass(kwr_renderer *renderer, kwr_frame_pass *slot, kwr_lineup_entry entry,
                        bool follows_on) {
    const kwr_pass *pass = &slot->pass;
    kwr_time clock = entry.layer ? kwr_layer_clock(entry.layer) : 0;
    bool takes_cover = renderer->frame.hiding && !slot->has_effects &&
                       (!entry.layer || kwr_layer_takes_cover(entry.layer));
    slot->view = kwr_view_of(&renderer->frame, entry);
    slot->comparable = follows_on && pass->camera == (entry.camera ? entry.camera->object.id : 0) &&
                       pass->layer == (entry.layer ? entry.layer->object.id : 0) &&
                       takes_cover == slot->takes_cover &&
                       !memcmp(&pass->view, &slot->view, sizeof slot->view);
    slot->stale = !slot->comparable || pass->stamp != stamp_of(entry) ||
                  clock < pass->unchanged.first || clock > pass->unchanged.last;
    if (renderer->comparer && follows_on && !slot->comparable) {
        renderer->comparer->add(&renderer->changes, pass->view.clip);
        renderer->comparer->add(&renderer->changes, slot->view.clip);
    }
    slot->takes_cover = takes_cover;
}

static kwr_status fill_pass(kwr_renderer *renderer, kwr_pass *pass, kwr_lineup_entry entry,
                            kwr_cover *cover) {
    const kwr_frame_desc *frame = &renderer->frame;
    if (entry.layer) return kwr_pass_add_layer(pass, entry.layer, &renderer->scratch, cover);
    if (entry.camera && entry.camera->desc.background >> 24)
        kwr_pass_add_background(pass, KWR_RUN_FILLS, kwr_premultiply(entry.camera->desc.background),
                                cover);
    if (entry.camera || frame->overlay) return KWR_OK;

    /* A camera that shortcuts have taken draws the frame's background itself. */
    const kwr_effects *effects = &renderer->effects;
    for (uint32_t i = 0; KWR_SHORTCUTS && cover && i < effects->nodes.count;
         i = effects->nodes.items[i].end)
        if (kwr_node_hides_all(&effects->nodes.items[i]))
            kwr_cover_rect(cover, effects->nodes.items[i].clip);
    kwr_pass_add_background(pass, KWR_RUN_CLEARS, kwr_frame_ground(frame), cover);
    return KWR_OK;
}

static kwr_status remake_pass(kwr_renderer *renderer, kwr_frame_pass *slot,
                              kwr_lineup_entry entry) {
    kwr_pass *pass = &slot->pass;
    const kwr_comparer *comparer = slot->comparable ? renderer->comparer : NULL;
    if (comparer) comparer->before(&renderer->changes, &pass->list);
    kwr_pass_start(pass, &renderer->cache, &slot->view, entry.layer);
    pass->camera = entry.camera ? entry.camera->object.id : 0;
    pass->stamp = stamp_of(entry);
    if (!slot->has_effects)
        KWR_TRY(fill_pass(renderer, pass, entry, slot->takes_cover ? &renderer->cover : NULL));
    if (pass->list.failed) return KWR_ERR_MEMORY;
    if (comparer) comparer->after(&renderer->changes, &pass->list);
    return KWR_OK;
}

static bool reserve_passes(kwr_engine *engine, kwr_renderer *renderer, uint32_t count) {
    renderer->passes.count = renderer->passes_made;
    if (count > renderer->passes_made) {
        uint32_t extra = count - renderer->passes_made;
        if (!KWR_RESERVE(engine, renderer->passes, extra)) return false;
        memset(renderer->passes.items + renderer->passes_made, 0, extra * sizeof(kwr_frame_pass));
        renderer->passes_made = count;
    }
    renderer->passes.count = count;
    return true;
}

/* Whether effects hide other parts of the frame's background than they did. */
static bool hidden_parts_moved(kwr_renderer *renderer) {
    const kwr_effects *effects = &renderer->effects;
    uint64_t before = renderer->hidden_hash;
    renderer->hidden_hash = 0;
    for (uint32_t i = 0; i < effects->nodes.count; i = effects->nodes.items[i].end)
        if (kwr_node_hides_all(&effects->nodes.items[i]))
            renderer->hidden_hash =
                kwr_hash(&effects->nodes.items[i].clip, sizeof(kwr_bounds), renderer->hidden_hash);
    return renderer->hidden_hash != before;
}

static bool cameras_moved(kwr_renderer *renderer) {
    uint64_t before = renderer->cameras_hash, hash = 0;
    for (uint32_t i = 0; i < renderer->lineup.entries.count; i++) {
        if (renderer->lineup.entries.items[i].layer) continue;
        const kwr_camera_desc *camera = &renderer->lineup.entries.items[i].camera->desc;
        hash = kwr_stir(kwr_stir(hash, (uint64_t)camera->scroll.x), (uint64_t)camera->scroll.y);
        hash = kwr_stir(hash, (uint64_t)camera->zoom << 32 | (uint32_t)camera->rotation);
    }
    renderer->cameras_hash = hash;
    return hash != before;
}

static bool is_mostly_changed(const kwr_changes *changes) {
    int64_t area = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        kwr_rect part = kwr_rect_of_bounds(changes->parts[i]);
        area += (int64_t)part.width * part.height;
    }
    return 2 * area > (int64_t)changes->all.right * changes->all.bottom;
}

/* Shortcuts are nodes too. Without them, only an object that needs the steps leads to them. */
static const kwr_effect_steps *find_effect_steps(const kwr_lineup *lineup) {
    if (KWR_SHORTCUTS) return &kwr_steps_of_effects;
    for (uint32_t i = 0; i < lineup->entries.count; i++) {
        kwr_lineup_entry entry = lineup->entries.items[i];
        KWR_EACH_CHILD (child, entry.layer ? &entry.layer->object : &entry.camera->object)
            if (child->kind->drawing && child->kind->drawing->effects)
                return child->kind->drawing->effects;
    }
    return NULL;
}

/* `follows_on` says that the passes are those of a frame like this one, with the same art. */
static kwr_status make_passes(kwr_engine *engine, kwr_renderer *renderer, bool follows_on,
                              bool same_area) {
    if (KWR_SHORTCUTS)
        kwr_shortcuts_start_frame(
            &renderer->shortcuts,
            cameras_moved(renderer) || !follows_on || renderer->changes.everywhere, same_area);

    uint32_t count = renderer->lineup.entries.count + 1;
    kwr_effects *effects = &renderer->effects;
    uint64_t taken_before = effects->taken_hash;
    bool cuts =
        KWR_SHORTCUTS && renderer->frame.hiding && engine->desc.cache_bytes >= KWR_ROOMY_BUDGET;
    if (!renderer->effect_steps) renderer->effect_steps = find_effect_steps(&renderer->lineup);
    const kwr_effect_steps *steps = renderer->effect_steps;
    if (steps)
        KWR_TRY(steps->plan(engine, effects, &renderer->lineup, &renderer->frame,
                            cuts ? &renderer->shortcuts : NULL));
    follows_on &= count == renderer->passes.count && effects->taken_hash == taken_before;
    if (!reserve_passes(engine, renderer, count)) return KWR_ERR_MEMORY;
    if (!follows_on) kwr_changes_add_all(&renderer->changes);
    if (steps)
        KWR_TRY(steps->fill(effects, &renderer->cache, &renderer->scratch, &renderer->changes,
                            follows_on));

    /* The cover is not kept, so those that take it are made again all together. */
    bool cover_stale = KWR_SHORTCUTS && hidden_parts_moved(renderer);
    kwr_frame_pass *passes = renderer->passes.items;
    for (uint32_t i = 0; i < count; i++) {
        bool took_cover = passes[i].takes_cover;
        passes[i].has_effects = i > 0 && kwr_effects_take(effects, i - 1);
        review_pass(renderer, &passes[i], entry_at(renderer, i), follows_on);
        cover_stale |= passes[i].stale && (took_cover || passes[i].takes_cover);
    }

    if (cover_stale) kwr_cover_start(&renderer->cover, engine, renderer->changes.all);
    for (uint32_t i = count; i-- > 0;)
        if (passes[i].stale || (cover_stale && passes[i].takes_cover))
            KWR_TRY(remake_pass(renderer, &passes[i], entry_at(renderer, i)));
    return cover_stale && renderer->cover.failed ? KWR_ERR_MEMORY : KWR_OK;
}

kwr_status kwr_renderer_prepare(kwr_engine *engine, kwr_renderer *renderer, kwr_frame_desc frame,
                                const kwr_comparer *comparer) {
    uint64_t generation = renderer->cache.generation;
    kwr_tile_cache_start_frame(&renderer->cache, frame.format == KWR_RGB565);
    bool follows_on = renderer->prepared && same_frame(&frame, &renderer->frame) &&
                      renderer->art_stamp == engine->art_stamp &&
                      renderer->cache.generation == generation;
    kwr_changes *changes = &renderer->changes;
    kwr_changes_start(changes, kwr_bounds_in_area(frame.area, frame.area));
    if (!frame.track_changes || !renderer->frame.track_changes) kwr_changes_add_all(changes);
    bool same_area =
        !renderer->prepared || !memcmp(&frame.area, &renderer->frame.area, sizeof frame.area);
    renderer->frame = frame;
    renderer->scratch.workers = frame.workers;
    renderer->comparer = comparer;
    renderer->scratch.occlusion.cover = frame.hiding ? renderer->kernels[frame.format].cover : NULL;
    renderer->prepared = false;
    KWR_TRY(make_passes(engine, renderer, follows_on, same_area));
    if (KWR_SHORTCUTS) kwr_shortcuts_end_frame(&renderer->shortcuts, is_mostly_changed(changes));

    for (uint32_t i = 0; i < changes->count; i++) {
        renderer->changed[i] = kwr_rect_of_bounds(changes->parts[i]);
        renderer->changed[i].x += frame.area.x;
        renderer->changed[i].y += frame.area.y;
    }

    renderer->prepared = true;
    renderer->epoch = engine->epoch;
    renderer->art_stamp = engine->art_stamp;
    return KWR_OK;
}

kwr_status kwr_prepare_frame(kwr_engine *engine, kwr_frame_desc frame,
                             const kwr_comparer *comparer) {
    bool swaps_bytes = frame.format == KWR_RGB565_SWAPPED;
    if (swaps_bytes) frame.format = KWR_RGB565;
    KWR_TRY(kwr_check_frame(engine, &frame));
    kwr_renderer *renderer = NULL;
    KWR_TRY(kwr_renderer_start(engine, KWR_PART_RENDERER, &renderer));

    kwr_status status = kwr_line_up(engine, &renderer->lineup, frame.area);
    renderer->prepared &= status == KWR_OK && swaps_bytes == renderer->swaps_bytes;
    renderer->swaps_bytes = swaps_bytes;
    return status == KWR_OK ? kwr_renderer_prepare(engine, renderer, frame, comparer) : status;
}

kwr_status kwr_prepare(kwr_engine *engine, const kwr_frame_desc *desc) {
    static const kwr_comparer comparer = {kwr_changes_add, kwr_changes_before, kwr_changes_after};
    kwr_frame_desc frame = KWR_FRAME_DESC;
    KWR_TRY(kwr_desc_read(engine, &frame, desc, "kwr_frame_desc"));
    return kwr_prepare_frame(engine, frame, frame.track_changes ? &comparer : NULL);
}

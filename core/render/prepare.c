/* From the scenes to a frame's passes. */
#include "render/backdrop.h"
#include "render/renderer.h"

static void release_renderer(kwr_engine *engine, void *data) {
    kwr_renderer *renderer = data;
    for (uint32_t i = 0; i < renderer->sheets_made; i++)
        kwr_pass_free(&renderer->sheets.items[i].pass);
    kwr_free(engine, renderer->sheets.items);
    kwr_lineup_free(engine, &renderer->lineup);
    kwr_looks_clear(&renderer->looks);
    kwr_cover_free(&renderer->cover);
    kwr_layer_scratch_free(engine, &renderer->scratch);
    kwr_changes_free(engine, &renderer->changes);
    kwr_effects_free(engine, &renderer->effects);
    kwr_free(engine, renderer);
}

static kwr_status make_renderer(kwr_engine *engine) {
    static const char *const names[] = {"", "scalar", "SSE2", "AVX2", "NEON"};
    kwr_kernels kernels[KWR_ARGB8888 + 1];
    for (int format = 0; format <= KWR_ARGB8888; format++)
        if (!kwr_kernels_for(engine->desc.kernels, (kwr_format)format, &kernels[format]))
            return kwr_fail(engine, KWR_ERR_REFUSED, "this CPU or this build has no %s kernels",
                            names[engine->desc.kernels]);
    kwr_renderer *renderer = kwr_alloc(engine, 1, sizeof *renderer);
    if (!renderer) return KWR_ERR_MEMORY;
    memcpy(renderer->kernels, kernels, sizeof kernels);
    renderer->looks.engine = engine;
    renderer->looks.generation = 1;
    engine->parts[KWR_PART_RENDERER] = (kwr_part){renderer, release_renderer};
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
           a->background == b->background && a->overlay == b->overlay && a->hiding == b->hiding;
}

kwr_view kwr_view_of(const kwr_frame_desc *frame, kwr_shot shot) {
    kwr_rect area = frame->area, viewport = shot.camera ? shot.camera->desc.viewport : area;
    kwr_view view = {
        .viewport = {viewport.x - area.x, viewport.y - area.y, viewport.width, viewport.height},
        .clip = kwr_bounds_in_area(area, viewport),
        .format = frame->format,
    };
    if (!shot.layer) return view;
    view.projection = kwr_projection_of(shot.camera, &shot.layer->desc);
    view.projection.centre.x -= KWR_PIXELS(area.x);
    view.projection.centre.y -= KWR_PIXELS(area.y);
    view.round_pixels = shot.camera->desc.round_pixels &&
                        (view.projection.zoom != KWR_ONE || view.projection.angle);
    return view;
}

static kwr_shot shot_at(const kwr_renderer *renderer, uint32_t sheet) {
    return sheet ? renderer->lineup.shots.items[sheet - 1] : (kwr_shot){0};
}

/* Changes whenever the shot would draw differently in the same view at the same time. */
static uint64_t stamp_of(kwr_shot shot) {
    return shot.layer ? shot.layer->object.stamp : shot.camera ? shot.camera->desc.background : 0;
}

static void review_sheet(kwr_renderer *renderer, kwr_sheet *sheet, kwr_shot shot, bool follows_on) {
    const kwr_pass *pass = &sheet->pass;
    kwr_time clock = shot.layer ? kwr_layer_clock(shot.layer) : 0;
    bool takes_cover = renderer->frame.hiding && !sheet->has_effects &&
                       (!shot.layer || kwr_layer_takes_cover(shot.layer));
    sheet->view = kwr_view_of(&renderer->frame, shot);
    sheet->comparable = follows_on && pass->camera == (shot.camera ? shot.camera->object.id : 0) &&
                        pass->layer == (shot.layer ? shot.layer->object.id : 0) &&
                        takes_cover == sheet->takes_cover &&
                        !memcmp(&pass->view, &sheet->view, sizeof sheet->view);
    sheet->stale = !sheet->comparable || pass->stamp != stamp_of(shot) ||
                   clock < pass->unchanged.first || clock > pass->unchanged.last;
    if (follows_on && !sheet->comparable) {
        kwr_changes_add(&renderer->changes, pass->view.clip);
        kwr_changes_add(&renderer->changes, sheet->view.clip);
    }
    sheet->takes_cover = takes_cover;
}

static kwr_status fill_pass(kwr_renderer *renderer, kwr_pass *pass, kwr_shot shot,
                            kwr_cover *cover) {
    const kwr_frame_desc *frame = &renderer->frame;
    if (shot.layer) return kwr_pass_add_layer(pass, shot.layer, &renderer->scratch, cover);
    if (shot.camera && shot.camera->desc.background >> 24)
        kwr_pass_add_background(pass, KWR_RUN_FILLS, shot.camera->desc.background, cover);
    if (!shot.camera && !frame->overlay)
        kwr_pass_add_background(
            pass, KWR_RUN_CLEARS,
            frame->background | (frame->format == KWR_ARGB8888 ? 0 : 0xff000000), cover);
    return KWR_OK;
}

static kwr_status remake_sheet(kwr_renderer *renderer, kwr_sheet *sheet, kwr_shot shot) {
    kwr_pass *pass = &sheet->pass;
    if (sheet->comparable) kwr_changes_before(&renderer->changes, &pass->list);
    kwr_pass_start(pass, &renderer->looks, &sheet->view, shot.layer);
    pass->camera = shot.camera ? shot.camera->object.id : 0;
    pass->stamp = stamp_of(shot);
    if (!sheet->has_effects)
        KWR_TRY(fill_pass(renderer, pass, shot, sheet->takes_cover ? &renderer->cover : NULL));
    if (pass->list.failed) return KWR_ERR_MEMORY;
    if (sheet->comparable) kwr_changes_after(&renderer->changes, &pass->list);
    return KWR_OK;
}

static bool make_sheets(kwr_engine *engine, kwr_renderer *renderer, uint32_t count) {
    renderer->sheets.count = renderer->sheets_made;
    if (count > renderer->sheets_made) {
        uint32_t extra = count - renderer->sheets_made;
        if (!KWR_RESERVE(engine, renderer->sheets, extra)) return false;
        memset(renderer->sheets.items + renderer->sheets_made, 0, extra * sizeof(kwr_sheet));
        renderer->sheets_made = count;
    }
    renderer->sheets.count = count;
    return true;
}

/* `follows_on` says that the passes are those of a frame like this one, with the same art. */
static kwr_status make_passes(kwr_engine *engine, kwr_renderer *renderer, bool follows_on) {
    KWR_TRY(kwr_line_up(engine, &renderer->lineup, renderer->frame.area));
    uint32_t count = renderer->lineup.shots.count + 1;
    kwr_effects *effects = &renderer->effects;
    uint64_t taken_before = effects->taken_hash;
    KWR_TRY(kwr_effects_plan(engine, effects, &renderer->lineup, &renderer->frame));
    follows_on &= count == renderer->sheets.count && effects->taken_hash == taken_before;
    if (!make_sheets(engine, renderer, count)) return KWR_ERR_MEMORY;
    if (!follows_on) kwr_changes_add(&renderer->changes, renderer->changes.all);
    KWR_TRY(kwr_effects_fill(effects, &renderer->looks, &renderer->scratch, &renderer->changes,
                             follows_on));

    /* The cover is not kept, so those that take it are made again all together. */
    bool cover_stale = false;
    kwr_sheet *sheets = renderer->sheets.items;
    for (uint32_t i = 0; i < count; i++) {
        bool took_cover = sheets[i].takes_cover;
        sheets[i].has_effects = i > 0 && kwr_effects_take(effects, i - 1);
        review_sheet(renderer, &sheets[i], shot_at(renderer, i), follows_on);
        cover_stale |= sheets[i].stale && (took_cover || sheets[i].takes_cover);
    }
    if (cover_stale) kwr_cover_start(&renderer->cover, engine, renderer->changes.all);
    for (uint32_t i = count; i-- > 0;)
        if (sheets[i].stale || (cover_stale && sheets[i].takes_cover))
            KWR_TRY(remake_sheet(renderer, &sheets[i], shot_at(renderer, i)));
    return cover_stale && renderer->cover.failed ? KWR_ERR_MEMORY : KWR_OK;
}

kwr_status kwr_prepare(kwr_engine *engine, const kwr_frame_desc *desc) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    KWR_TRY(kwr_desc_read(engine, &frame, desc, "kwr_frame_desc"));
    KWR_TRY(kwr_check_frame(engine, &frame));
    if (!engine->parts[KWR_PART_RENDERER].data) KWR_TRY(make_renderer(engine));
    kwr_renderer *renderer = engine->parts[KWR_PART_RENDERER].data;

    uint64_t generation = renderer->looks.generation;
    kwr_looks_start_frame(&renderer->looks, frame.format == KWR_RGB565);
    bool follows_on = renderer->prepared && same_frame(&frame, &renderer->frame) &&
                      renderer->art_stamp == engine->art_stamp &&
                      renderer->looks.generation == generation;
    kwr_changes *changes = &renderer->changes;
    kwr_changes_start(changes, kwr_bounds_in_area(frame.area, frame.area));
    if (!frame.track_changes || !renderer->frame.track_changes)
        kwr_changes_add(changes, changes->all);
    renderer->frame = frame;
    renderer->scratch.crowd.cover = frame.hiding ? renderer->kernels[frame.format].cover : NULL;
    renderer->prepared = false;
    KWR_TRY(make_passes(engine, renderer, follows_on));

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

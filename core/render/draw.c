/* What can be done with a prepared frame. */
#include "raster/swap.h"
#include "render/renderer.h"

static bool target_valid(const kwr_target *target) {
    ptrdiff_t bytes = target->format == KWR_RGB565_SWAPPED ? 2 : kwr_pixel_bytes(target->format);
    return target->pixels && (uintptr_t)target->pixels % (uintptr_t)bytes == 0 &&
           target->pitch % bytes == 0 &&
           kwr_abs64(target->pitch) >= (int64_t)target->area.width * bytes;
}

void kwr_renderer_draw(const kwr_engine *engine, const kwr_renderer *renderer,
                       const kwr_pixel_surface *surface, uint32_t worker) {
    const kwr_effect_tools tools = {engine, &renderer->effects, renderer->kernels, worker};
    for (uint32_t i = 0; i < renderer->passes.count; i++) {
        const kwr_frame_pass *slot = &renderer->passes.items[i];
        if (slot->has_effects)
            renderer->effect_steps->draw(&tools, i - 1, surface, renderer->frame.format);
        else kwr_pass_draw(&slot->pass, renderer->kernels, surface, worker);
    }
}

kwr_status kwr_draw(const kwr_engine *engine, const kwr_target *target, const kwr_rect *only,
                    uint32_t worker) {
    const kwr_renderer *renderer = kwr_prepared_renderer(engine);
    if (!renderer) return KWR_ERR_REFUSED;
    const kwr_frame_desc *frame = &renderer->frame;
    kwr_format format = renderer->swaps_bytes ? KWR_RGB565_SWAPPED : frame->format;
    if (worker >= frame->workers || target->format != format || !target_valid(target))
        return KWR_ERR_ARGUMENT;
    kwr_bounds clip = kwr_bounds_in_area(frame->area, target->area);
    if (only) clip = kwr_bounds_intersect(clip, kwr_bounds_in_area(frame->area, *only));
    if (kwr_bounds_empty(clip)) return KWR_OK;
    ptrdiff_t x = (ptrdiff_t)frame->area.x + clip.left - target->area.x;
    ptrdiff_t y = (ptrdiff_t)frame->area.y + clip.top - target->area.y;
    kwr_pixel_surface surface = {(uint8_t *)target->pixels + y * target->pitch +
                                     x * kwr_pixel_bytes(frame->format),
                                 target->pitch, clip};

    /* Kernels know one order of bytes. Turning the result round costs less than a second set. */
    if (renderer->swaps_bytes && frame->overlay) kwr_swap_565(&surface);
    kwr_renderer_draw(engine, renderer, &surface, worker);
    if (renderer->swaps_bytes) kwr_swap_565(&surface);
    return KWR_OK;
}

kwr_status kwr_render(kwr_engine *engine, const kwr_target *target) {
    if (!target || !target_valid(target))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "the target needs aligned pixels, and a pitch of whole pixels that holds "
                        "a row");
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = target->format;
    frame.area = target->area;
    KWR_TRY(kwr_prepare_frame(engine, frame, NULL));
    return kwr_draw(engine, target, NULL, 0);
}

const kwr_rect *kwr_frame_changes(const kwr_engine *engine, uint32_t *count) {
    const kwr_renderer *renderer = kwr_prepared_renderer(engine);
    *count = renderer ? renderer->changes.count : 0;
    return renderer ? renderer->changed : NULL;
}

kwr_status kwr_frame_get_stats(kwr_engine *engine, kwr_frame_stats *out) {
    const kwr_renderer *renderer = engine->parts[KWR_PART_RENDERER].data;
    kwr_frame_stats stats = KWR_FRAME_STATS;
    for (uint32_t i = 0; renderer && renderer->prepared && i < renderer->passes.count; i++) {
        stats.tiles += renderer->passes.items[i].pass.tiles;
        stats.sprites += renderer->passes.items[i].pass.sprites;
    }

    for (uint32_t i = 0; renderer && renderer->prepared && i < renderer->effects.passes_used; i++) {
        stats.tiles += renderer->effects.passes.items[i].tiles;
        stats.sprites += renderer->effects.passes.items[i].sprites;
    }
    if (renderer) stats.cache_bytes = renderer->cache.bytes + renderer->cache.lent;
    return kwr_desc_write(engine, out, &stats, "kwr_frame_stats");
}

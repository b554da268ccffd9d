#include "render/list.h"

#include "raster/sampling.h"

void kwr_list_start(kwr_display_list *list, kwr_engine *engine, kwr_format format,
                    kwr_bounds clip) {
    list->engine = engine;
    list->format = format;
    list->clip = clip;
    list->failed = false;
    list->runs.count = list->quads.count = list->fills.count = 0;
    for (int op = 0; op < KWR_BLIT_OP_COUNT; op++) list->blits[op].count = 0;
}

void kwr_list_free(kwr_display_list *list) {
    kwr_free(list->engine, list->runs.items);
    kwr_free(list->engine, list->quads.items);
    kwr_free(list->engine, list->fills.items);
    for (int op = 0; op < KWR_BLIT_OP_COUNT; op++) kwr_free(list->engine, list->blits[op].items);
}

uint32_t kwr_list_items(const kwr_display_list *list) {
    uint32_t count = list->quads.count + list->fills.count;
    for (int op = 0; op < KWR_BLIT_OP_COUNT; op++) count += list->blits[op].count;
    return count;
}

void kwr_list_add_run(kwr_display_list *list, kwr_blit_shape shape, kwr_bounds clip, uint32_t first,
                      uint32_t count) {
    if (KWR_RESERVE(list->engine, list->runs, 1))
        list->runs.items[list->runs.count++] = (kwr_run){shape, clip, first, count};
    else list->failed = true;
}

kwr_quad *kwr_list_add_quad(kwr_display_list *list, kwr_blend blend) {
    if (!KWR_RESERVE(list->engine, list->quads, 1)) {
        list->failed = true;
        return NULL;
    }

    kwr_list_extend(list, (kwr_blit_shape){.op = KWR_RUN_QUADS, .blend = (uint8_t)blend},
                    list->quads.count);
    return &list->quads.items[list->quads.count++];
}

void kwr_list_add_fill(kwr_display_list *list, uint8_t op, kwr_blend blend, kwr_fill fill) {
    if (kwr_bounds_empty(fill.bounds)) return;
    if (!KWR_RESERVE(list->engine, list->fills, 1)) {
        list->failed = true;
        return;
    }
    list->fills.items[list->fills.count] = fill;
    kwr_list_extend(list, (kwr_blit_shape){.op = op, .blend = (uint8_t)blend}, list->fills.count++);
}

static void draw_fills(const kwr_display_list *list, const kwr_run *run, const kwr_kernels *kernels,
                       const kwr_pixel_surface *surface) {
    kwr_blend blend = (kwr_blend)run->shape.blend;
    const kwr_fill *fill = list->fills.items + run->first;
    for (const kwr_fill *end = fill + run->count; fill < end; fill++) {
        kwr_bounds clip = kwr_bounds_intersect(fill->bounds, surface->clip);
        if (kwr_bounds_empty(clip)) continue;
        kwr_pixel_surface part = kwr_surface_part(surface, clip, list->format);
        bool opaque = blend == KWR_BLEND_NORMAL && fill->color >> 24 == 255;
        if (opaque || run->shape.op == KWR_RUN_CLEARS) kernels->clear(&part, fill->color);
        else kernels->fill(&part, fill->color, blend);
    }
}

void kwr_list_draw(const kwr_display_list *list, const kwr_kernels *kernels,
                   const kwr_pixel_surface *surface) {
    for (uint32_t i = 0; i < list->runs.count; i++) {
        const kwr_run *run = &list->runs.items[i];
        /* Sprites of mixed sizes make many short runs, which all have the list's own clip. */
        if (KWR_SHORTCUTS && run->shape.op < KWR_BLIT_OP_COUNT &&
            kwr_bounds_equal(run->clip, surface->clip)) {
            kernels->blit[run->shape.op](surface, &run->shape,
                                         list->blits[run->shape.op].items + run->first, run->count);
            continue;
        }

        if (run->clip.top >= surface->clip.bottom || run->clip.bottom <= surface->clip.top)
            continue;
        kwr_bounds clip = kwr_bounds_intersect(run->clip, surface->clip);
        if (kwr_bounds_empty(clip)) continue;
        kwr_pixel_surface part = kwr_surface_part(surface, clip, list->format);
        uint8_t op = run->shape.op;
        if (op < KWR_BLIT_OP_COUNT)
            kernels->blit[op](&part, &run->shape, list->blits[op].items + run->first, run->count);
        else if (op == KWR_RUN_QUADS)
            kernels->quads(&part, list->quads.items + run->first, run->count,
                           (kwr_blend)run->shape.blend);
        else draw_fills(list, run, kernels, &part);
    }
}

/* Drawing into canvases. It has a renderer of its own, so that the screen's keeps its passes and
 * the format of its tile cache. That one gets a line-up of one camera, or of one layer. */
#include "scene/art/canvas.h"

#include "render/renderer.h"
#include "scene/sprites/batch.h"
#include "scene/tiles/tile_layer.h"

static kwr_status start_renderer(kwr_engine *engine, kwr_renderer **out) {
    KWR_TRY(kwr_renderer_start(engine, KWR_PART_CANVAS_RENDERER, out));

    /* It takes no shortcuts, and keeps its tiles within a quarter of the budget. */
    (*out)->cache.lent = engine->desc.cache_bytes - engine->desc.cache_bytes / 4;
    return KWR_OK;
}

static bool is_among(const void *pixel, const kwr_image_object *canvas) {
    const size_t bytes = (size_t)canvas->pitch * (size_t)canvas->height * sizeof(uint32_t);
    return (uintptr_t)pixel - (uintptr_t)canvas->pixels < bytes;
}

/* Whether drawing the frame may read the canvas's pixels. */
static bool may_read(const kwr_renderer *renderer, const kwr_image_object *canvas) {
    bool reads = renderer->effects.nodes.count != 0;
    for (uint32_t i = 0; i < renderer->passes.count; i++) {
        const kwr_display_list *list = &renderer->passes.items[i].pass.list;
        for (uint32_t at = 0; at < list->quads.count; at++)
            reads |= is_among(list->quads.items[at].pixels, canvas);
        for (const kwr_blits *blits = list->blits; blits < list->blits + KWR_BLIT_OP_COUNT; blits++)
            for (uint32_t at = 0; at < blits->count; at++)
                reads |= is_among(blits->items[at].pixels, canvas);
    }
    return reads;
}

/* A canvas is in states, and the sprites that a transient batch has from an earlier frame are not.
 * With them, a game that was restored would draw other pixels than one that was not. */
static void leave_out_stale_batches(const kwr_engine *engine, kwr_lineup *lineup) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lineup->entries.count; i++) {
        const kwr_lineup_entry entry = lineup->entries.items[i];
        const kwr_batch *batch = (const kwr_batch *)entry.layer;
        const bool is_stale = batch && entry.layer->object.kind->code == KWR_KIND_BATCH_LAYER &&
                              batch->transient && batch->cleared_in != engine->frames;
        if (!is_stale) lineup->entries.items[kept++] = entry;
    }
    lineup->entries.count = kept;
}

/* The canvas gets the part of the screen from `corner` on. */
static kwr_status draw_lineup(kwr_engine *engine, kwr_renderer *renderer, kwr_image_object *canvas,
                              kwr_rect corner, bool overlay) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = KWR_ARGB8888;
    frame.area = (kwr_rect){corner.x, corner.y, canvas->width, canvas->height};
    frame.overlay = overlay;
    frame.hiding = false;
    leave_out_stale_batches(engine, &renderer->lineup);
    KWR_TRY(kwr_renderer_prepare(engine, renderer, frame, NULL));

    /* Kernels differ in the order that they read and write, so nothing is drawn onto its source. */
    void *pixels = canvas->own_pixels;
    if (kwr_is_shared(pixels) || may_read(renderer, canvas))
        pixels = kwr_duplicate(engine, pixels, (size_t)canvas->pitch * (size_t)canvas->height,
                               sizeof(uint32_t));
    if (!pixels) return KWR_ERR_MEMORY;

    const kwr_pixel_surface surface = {pixels, canvas->pitch * 4,
                                       kwr_bounds_in_area(frame.area, frame.area)};
    kwr_renderer_draw(engine, renderer, &surface, 0);
    if (pixels != canvas->own_pixels) kwr_free(engine, canvas->own_pixels);
    canvas->pixels = canvas->own_pixels = pixels;
    return kwr_canvas_change(engine, canvas, true);
}

kwr_status kwr_canvas_draw(kwr_engine *engine, kwr_image canvas, kwr_layer layer) {
    kwr_image_object *found = NULL;
    KWR_TRY(kwr_canvas_find(engine, canvas, &found));
    kwr_layer_object *shown = kwr_layer_find(engine, layer);
    if (!shown) return KWR_ERR_HANDLE;
    if (shown->object.kind->code == KWR_KIND_TILE_LAYER)
        kwr_tile_layer_refresh(engine, (kwr_tile_layer *)shown);

    kwr_renderer *renderer = NULL;
    KWR_TRY(start_renderer(engine, &renderer));
    kwr_lineup *lineup = &renderer->lineup;
    lineup->entries.count = 0;
    if (!KWR_RESERVE(engine, lineup->entries, 2)) return KWR_ERR_MEMORY;

    kwr_camera_object camera = {.object.kind = &kwr_camera_kind, .desc = KWR_CAMERA_DESC};
    camera.desc.viewport = (kwr_rect){0, 0, found->width, found->height};
    lineup->entries.items[lineup->entries.count++] = (kwr_lineup_entry){&camera, NULL};
    lineup->entries.items[lineup->entries.count++] = (kwr_lineup_entry){&camera, shown};
    kwr_status status = draw_lineup(engine, renderer, found, camera.desc.viewport, true);
    lineup->entries.count = 0;
    return status;
}

kwr_status kwr_canvas_capture(kwr_engine *engine, kwr_image canvas, kwr_camera camera) {
    kwr_image_object *found = NULL;
    KWR_TRY(kwr_canvas_find(engine, canvas, &found));
    kwr_camera_object *seeing = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!seeing) return KWR_ERR_HANDLE;

    kwr_renderer *renderer = NULL;
    KWR_TRY(start_renderer(engine, &renderer));
    KWR_TRY(kwr_line_up_camera(engine, &renderer->lineup, seeing));
    return draw_lineup(engine, renderer, found, seeing->desc.viewport, false);
}

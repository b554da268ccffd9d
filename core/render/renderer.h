/* What the engine keeps of its latest frame. All of it is a cache. */
#ifndef KWR_RENDER_RENDERER_H
#define KWR_RENDER_RENDERER_H

#include "render/changes.h"
#include "render/drawing.h"
#include "render/layers.h"
#include "render/lineup.h"

/* A pass, and its part in this frame. */
typedef struct kwr_frame_pass {
    kwr_pass pass;
    kwr_view view;
    bool has_effects; /* They draw the entry, and the pass is empty. */
    bool takes_cover;
    bool stale;      /* It must be made again. */
    bool comparable; /* What it holds can be compared with what it will. */
} kwr_frame_pass;

/* Calls of changes.h. kwr_render tracks no changes, and so links none of them. */
typedef struct kwr_comparer {
    void (*add)(kwr_changes *changes, kwr_bounds bounds);
    void (*before)(kwr_changes *changes, kwr_display_list *list);
    void (*after)(kwr_changes *changes, kwr_display_list *list);
} kwr_comparer;

typedef struct kwr_renderer {
    kwr_kernels kernels[KWR_ARGB8888 + 1]; /* By format. */
    kwr_frame_desc frame;
    bool prepared;
    bool swaps_bytes;          /* Targets are KWR_RGB565_SWAPPED, and `frame` says KWR_RGB565. */
    uint64_t epoch, art_stamp; /* The engine's, then. */

    kwr_lineup lineup;
    KWR_ARRAY(kwr_frame_pass) passes; /* The frame's background, then one for each entry. */
    uint32_t passes_made;             /* Those past the count keep their memory. */
    kwr_tile_cache cache;
    kwr_cover cover;
    kwr_layer_scratch scratch;
    kwr_effects effects;
    const kwr_effect_steps *effect_steps; /* NULL until a frame has needed them. */
    kwr_shortcuts shortcuts;
    uint64_t cameras_hash; /* Of where they look. */
    uint64_t hidden_hash;  /* Of the rectangles in which effects hide the background. */
    kwr_changes changes;
    const kwr_comparer *comparer; /* NULL unless the frame tracks changes. */
    kwr_rect changed[KWR_MOST_CHANGES];
} kwr_renderer;

/* The one that the engine keeps as that part, which is made on first use. */
kwr_status kwr_renderer_start(kwr_engine *engine, kwr_part_name part, kwr_renderer **out);
/* Makes the passes of the renderer's line-up. The frame has been checked. */
kwr_status kwr_renderer_prepare(kwr_engine *engine, kwr_renderer *renderer, kwr_frame_desc frame,
                                const kwr_comparer *comparer);
void kwr_renderer_draw(const kwr_engine *engine, const kwr_renderer *renderer,
                       const kwr_pixel_surface *surface, uint32_t worker);

/* kwr_prepare, for a whole descriptor. */
kwr_status kwr_prepare_frame(kwr_engine *engine, kwr_frame_desc frame,
                             const kwr_comparer *comparer);
kwr_status kwr_check_frame(kwr_engine *engine, const kwr_frame_desc *frame);
/* For an entry with no effects. With no camera either, it is all of the frame. */
kwr_view kwr_view_of(const kwr_frame_desc *frame, kwr_lineup_entry entry);

/* NULL unless its frame can still be drawn. */
static inline const kwr_renderer *kwr_prepared_renderer(const kwr_engine *engine) {
    const kwr_renderer *renderer = engine->parts[KWR_PART_RENDERER].data;
    return renderer && renderer->prepared && renderer->epoch == engine->epoch &&
                   renderer->art_stamp == engine->art_stamp &&
                   kwr_effects_current(&renderer->effects)
               ? renderer
               : NULL;
}

#endif

/* What the effects call of the shortcuts: see store.h. Only for a site that has `shortcuts`. */
#ifndef KWR_RENDER_SHORTCUTS_SHORTCUTS_H
#define KWR_RENDER_SHORTCUTS_SHORTCUTS_H

#include "render/effects/plan.h"

/* Neighbouring entries of a line-up, all of them layers. Where a function gives a count of them,
 * that is of the first ones, and zero if its shortcut does not apply. */
typedef struct kwr_layer_run {
    const kwr_lineup_entry *entries;
    uint32_t count;
} kwr_layer_run;

static inline kwr_layer_run kwr_run_after(kwr_layer_run run, uint32_t skipped) {
    return (kwr_layer_run){run.entries + skipped, run.count - skipped};
}

/* plan.c */

/* Whether any shortcut would take some of a camera's layers. */
bool kwr_shortcuts_apply(const kwr_plan_site *site, kwr_layer_run layers);
/* Plans layers, with the camera's background behind them if it is asked for. */
kwr_status kwr_plan_with_shortcuts(kwr_plan_site site, bool background, kwr_layer_run layers);
/* Plans the site's ground and then layers, of which only chunks may take some. */
kwr_status kwr_plan_on_ground(kwr_plan_site site, kwr_layer_run layers);

/* A layer of tiles or an image with no sprites and no effects, all of whose texels lie on whole
 * pixels of the layer: so moving the view by a pixel moves its picture by a pixel. */
typedef struct kwr_flat_layer {
    int32_t largest_side; /* As kwr_plane_of takes it. Zero if the layer shows nothing. */
    bool tiles, overlaps; /* The second: some of its tiles may. */
} kwr_flat_layer;

bool kwr_is_flat(const kwr_engine *engine, const kwr_layer_object *layer, kwr_flat_layer *out);

/* resample.c */

uint32_t kwr_count_resampled(const kwr_plan_site *site, kwr_layer_run layers);
kwr_status kwr_plan_resampled(const kwr_plan_site *site, kwr_layer_run layers);
/* The view of a layer on a site that is inside such a node. */
kwr_view kwr_upright_view(const kwr_plan_site *site, const kwr_layer_object *layer);

/* chunks.c */

/* How many layers move together, whether or not caching them pays. */
uint32_t kwr_count_chunked(const kwr_plan_site *site, kwr_layer_run layers);
bool kwr_chunks_may_pay(const kwr_plan_site *site, kwr_layer_run layers);
/* Adds the node that goes in front of those layers' own, which were the last to be planned. */
kwr_status kwr_plan_chunks(const kwr_plan_site *site, kwr_layer_run layers);
/* Whether an animated tile in them has moved on. */
bool kwr_chunks_expired(const kwr_effect_node *node);
/* Draws the chunks that are missing, fills the node's pass, and notes what is new in `changes`. */
kwr_status kwr_fill_chunks(kwr_effects *effects, const kwr_effect_node *node,
                           kwr_layer_scratch *scratch, kwr_changes *changes);
/* Once the layers' own passes are made: decides from those whether caching them would pay. */
void kwr_judge_chunks(kwr_effects *effects, const kwr_effect_node *node);
bool kwr_chunks_are_opaque(const kwr_effect_node *node);

/* floor.c */

/* NULL if there is no room for it, or the layer is too large. */
const struct kwr_floor *kwr_keep_floor(kwr_shortcuts *shortcuts, const kwr_layer_object *layer);
/* A row of an affine node, for a line with no palette of its own. */
void kwr_draw_floor_line(const kwr_effect_node *node, const kwr_kernels *kernels,
                         const kwr_pixel_surface *surface, kwr_format format, int32_t y);

/* recolor.c */

/* Once a group's passes are made: fills its own pass with their recoloured art, if that is exact.
 */
bool kwr_recolor_group(kwr_effects *effects, const kwr_effect_node *node);

/* indexed.c */

uint32_t kwr_count_indexed(const kwr_plan_site *site, kwr_layer_run layers);
/* Gives false in `planned` if there is no room for its tables. */
kwr_status kwr_plan_indexed(const kwr_plan_site *site, kwr_layer_run layers, bool *planned);
void kwr_draw_indexed(const kwr_effect_node *node, const kwr_kernels *kernels,
                      const kwr_pixel_surface *surface, kwr_format format);

#endif

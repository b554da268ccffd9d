/* What the files that make nodes share. */
#ifndef KWR_RENDER_EFFECTS_PLAN_H
#define KWR_RENDER_EFFECTS_PLAN_H

#include "render/effects/effects.h"

/* The surface that new nodes will be drawn on, in its own coordinates. */
typedef struct kwr_plan_site {
    kwr_engine *engine;
    kwr_effects *effects;
    const kwr_camera_object *camera;
    kwr_format format;
    kwr_bounds clip;
    kwr_rect viewport;
    kwr_rect extent;  /* What the clip would be if the frame held all of the viewport. */
    kwr_point centre; /* Of the camera's zoom and rotation. */
    bool upright;     /* A group above does the turning and the magnifying. */
    uint32_t cover;
    size_t scratch; /* Taken by the groups above. */
    kwr_offset to_frame;
    kwr_reach spread;
    bool changes_whole;
    kwr_bounds whole;

    /* Nothing has been drawn on it yet, so all of it has one premultiplied colour: its ground. */
    bool bare;
    uint32_t ground;
    const struct kwr_plan_site *outside; /* Inside a KWR_NODE_RESAMPLE, that node's site. */
} kwr_plan_site;

/* With a node's index, a cover that no run of a camera's layers has. */
#define KWR_INNER_COVER 0x80000000U

static inline bool kwr_site_has_shortcuts(const kwr_plan_site *site) {
    return KWR_SHORTCUTS && site->effects->shortcuts;
}

/* Whether a layer or camera has lines or an active filter, or is a layer with a clip. */
bool kwr_has_effects(const kwr_object *owner);

/* A NULL layer is the world itself. */
kwr_projection kwr_site_projection(const kwr_plan_site *site, const kwr_layer_object *layer);

/* Likewise. */
kwr_view kwr_site_view(const kwr_plan_site *site, const kwr_layer_object *layer);

/* What a layer's clip leaves of the site's. */
kwr_bounds kwr_site_clip(const kwr_plan_site *site, const kwr_layer_object *layer);

/* A layer, with whatever effects it has. */
kwr_status kwr_plan_layer(kwr_plan_site site, kwr_layer_object *layer);

/* Each gives NULL when out of memory, or a node that lasts until the next is added. */
kwr_effect_node *kwr_plan_node(const kwr_plan_site *site, kwr_node_kind kind,
                               kwr_layer_object *layer);
kwr_effect_node *kwr_plan_pass(const kwr_plan_site *site, kwr_layer_object *layer, kwr_blend blend);

/* For whatever the picture depends on, other than what is in a pass. */
static inline void kwr_plan_note(const kwr_plan_site *site, const void *bytes, size_t size) {
    site->effects->plan_hash = kwr_hash(bytes, size, site->effects->plan_hash);
}

/* What a group is made from. */
typedef struct kwr_group_recipe {
    const kwr_filter_object *const *filters;
    uint32_t count;
    const kwr_lines_object *columns; /* Or NULL. */
    const kwr_layer_object *layer;   /* NULL for a camera's. */
    kwr_blend blend;
    bool resampled;
    bool ends_at_viewport;
    uint32_t run; /* A camera's internal filters make a group for each run of its layers. */
} kwr_group_recipe;

#define KWR_NO_GROUP UINT32_MAX

/* Moves `site` inside a new group, whose children come next. If the group would change nothing it
 * gives KWR_NO_GROUP, and leaves the site as it is. */
kwr_status kwr_plan_open_group(kwr_plan_site *site, const kwr_group_recipe *recipe, uint32_t *out);

static inline void kwr_plan_close_group(const kwr_plan_site *site, uint32_t group) {
    if (group != KWR_NO_GROUP) site->effects->nodes.items[group].end = site->effects->nodes.count;
}

kwr_status kwr_plan_lines(const kwr_plan_site *site, kwr_layer_object *layer,
                          const kwr_lines_object *table, kwr_blend blend);

#endif

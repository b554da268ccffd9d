/* Layers and cameras that have filters, lines or columns. Each becomes a tree of nodes, which takes
 * the place of its passes. A node is drawn in its parent's coordinates, and has its own inside.
 *
 * A frame with no such layer or camera has no nodes, and holds no memory here. */
#ifndef KWR_RENDER_EFFECTS_EFFECTS_H
#define KWR_RENDER_EFFECTS_EFFECTS_H

#include "render/changes.h"
#include "render/filters/stage.h"
#include "render/layers.h"
#include "render/lineup.h"
#include "render/shortcuts/store.h"

/* With a smaller cache budget than this, effects spend time to save memory. */
enum { KWR_ROOMY_BUDGET = 1 << 20 };

typedef enum kwr_node_kind {
    KWR_NODE_PASS,     /* A layer, or a camera's background. */
    KWR_NODE_MASK,     /* The same, which only a stage of its parent draws. */
    KWR_NODE_CHUNKS,   /* A pass of cached chunks, of the layers just before it. */
    KWR_NODE_BAND,     /* A pass for some lines that differ only a little in their scroll. */
    KWR_NODE_FILLS,    /* The lines' backgrounds. */
    KWR_NODE_AFFINE,   /* Lines that are sampled pixel by pixel. */
    KWR_NODE_INDEXED,  /* Indexed backdrops, and the ground behind them. */
    KWR_NODE_RESAMPLE, /* Draws its children upright on a canvas, and turns or stretches that. */
    KWR_NODE_GROUP     /* Draws its children on a canvas, filters that, and blends the result. */
} kwr_node_kind;

typedef struct kwr_offset {
    int32_t x, y;
} kwr_offset;

typedef struct kwr_group {
    uint32_t first_stage, end_stage;
    kwr_reach reach;
    kwr_bounds source; /* Inside. Past this, its edge pixels are repeated. */
    bool paints_clear; /* Some stage may give colour to a picture that has none. */
    bool resampled;    /* `u` and `v` lead inside from the clip's corner, in place of `shift`. */
    kwr_gradient u, v;
    int32_t piece_width, piece_height; /* It draws at most this much at once. */
    size_t scratch, spare, lanes;      /* Where its working memory starts, in pixels. */

    /* Not zero if its filters may be applied to the art: see shortcuts/recolor.c. */
    uint64_t recolor_name, recolor_key;
    bool recolored; /* In this frame they are, and the node's pass holds the result. */
    bool opaque;    /* In this frame its children are known to leave no other pixel. */
    bool hides_all; /* And its result is so too, and is blended normally. */
} kwr_group;

typedef struct kwr_effect_node {
    kwr_node_kind kind;
    uint32_t end; /* The node after its last descendant. */
    kwr_bounds clip;
    kwr_offset shift; /* From its parent's coordinates to its own. */
    kwr_blend blend;
    kwr_id camera;
    kwr_layer_object *layer;
    const kwr_lines_object *lines;
    kwr_rect viewport; /* That the lines count from. */
    int32_t base_line; /* Of a band: the line whose scroll, colour and palette the pass has. */
    bool stores_all; /* It sets each pixel of its clip that no sibling hides, whatever is there. */
    kwr_group group;
    const struct kwr_floor *floor; /* Of affine lines, or NULL. */
    const struct kwr_backdrops *backdrops;
    struct {
        struct kwr_chunk_ring *ring; /* NULL while the layers are on trial. */
        uint64_t name;
        uint32_t layers;
        bool on_ground;
    } chunks;

    /* Of a node with a pass. */
    uint32_t pass;
    kwr_view view;
    uint32_t background; /* Straight; or premultiplied, if it is the ground. */
    uint32_t cover;      /* Passes that share this, unless it is zero, may hide each other. */
    /* How a change in the pass shows in the frame: moved and grown, or anywhere in `whole`. */
    kwr_offset to_frame;
    kwr_reach spread;
    bool changes_whole;
    kwr_bounds whole;
} kwr_effect_node;

static inline bool kwr_node_has_pass(const kwr_effect_node *node) {
    return node->kind <= KWR_NODE_BAND;
}

/* Whether nothing of what was under its clip is left, once the frame's passes are made. */
static inline bool kwr_node_hides_all(const kwr_effect_node *node) {
    return node->stores_all || node->group.hides_all;
}

/* The first of a group's children that is drawn on its canvas, or NULL. `end` follows the last. */
static inline const kwr_effect_node *kwr_first_drawn(const kwr_effect_node *group,
                                                     const kwr_effect_node *end) {
    const kwr_effect_node *child = group + 1;
    while (child < end && child->kind == KWR_NODE_MASK) child++;
    return child < end ? child : NULL;
}

/* A resampled group's gradients are rounded for pieces whose inside has no longer side. */
enum { KWR_RESAMPLED_PIECE = 128, KWR_RESAMPLED_SIDE = 256 };

/* What a group's result must cover inside, to give that part of its clip. */
kwr_rect kwr_group_inside(const kwr_effect_node *node, kwr_bounds part);

/* Lines above and below the viewport are like the nearest in it. */
static inline const kwr_line_desc *kwr_node_line(const kwr_effect_node *node, int32_t y) {
    return kwr_line_at(node->lines, kwr_clamp(y - node->viewport.y, 0, node->viewport.height - 1));
}

/* The nodes that stand for one entry. A camera's first entry has those of all its layers too. */
typedef struct kwr_node_range {
    bool taken;
    uint32_t first, end;
} kwr_node_range;

typedef struct kwr_watched {
    const kwr_object *object;
    uint64_t stamp;
} kwr_watched;

typedef struct kwr_effects {
    KWR_ARRAY(kwr_node_range) ranges; /* By entry. Empty if there are no nodes. */
    KWR_ARRAY(kwr_effect_node) nodes;
    KWR_ARRAY(kwr_stage) stages;
    KWR_ARRAY(kwr_watched) tables; /* The line tables that drawing reads. */
    KWR_ARRAY(kwr_pass) passes;    /* Those past `passes_used` keep their memory. */
    uint32_t passes_used;
    uint32_t *scratch;
    size_t scratch_each, scratch_held; /* In pixels: for each worker, and in all. */
    uint64_t taken_hash;               /* Of which entries are taken. */
    uint64_t plan_hash, filled_hash;   /* Of all but what is in the passes: now, and before. */
    kwr_bounds shown, shown_before;    /* Around all nodes. */
    kwr_cover cover, chunk_cover;
    kwr_changes changes;
    kwr_shortcuts *shortcuts; /* Or NULL. */
} kwr_effects;

/* The first step of a frame: makes the nodes, and sets their working memory aside. `shortcuts` may
 * be NULL. */
kwr_status kwr_effects_plan(kwr_engine *engine, kwr_effects *effects, const kwr_lineup *lineup,
                            const kwr_frame_desc *frame, kwr_shortcuts *shortcuts);

static inline bool kwr_effects_take(const kwr_effects *effects, uint32_t entry) {
    return entry < effects->ranges.count && effects->ranges.items[entry].taken;
}

/* The second: makes their passes, and adds what differs to `changes`. `follows_on` says that the
 * last frame was like this one, with the same art. */
kwr_status kwr_effects_fill(kwr_effects *effects, kwr_tile_cache *cache, kwr_layer_scratch *scratch,
                            kwr_changes *changes, bool follows_on);

/* Empties a pass for a node that has one, with the node's blend, colour and palette. */
void kwr_node_start_pass(const kwr_effect_node *node, kwr_pass *pass, kwr_tile_cache *cache);

/* False once a table that they read has changed. */
bool kwr_effects_current(const kwr_effects *effects);

typedef struct kwr_effect_tools {
    const kwr_engine *engine;
    const kwr_effects *effects;
    const kwr_kernels *kernels; /* By format. */
    uint32_t worker;
} kwr_effect_tools;

/* For an entry that is taken. */
void kwr_effects_draw(const kwr_effect_tools *tools, uint32_t entry,
                      const kwr_pixel_surface *surface, kwr_format format);

/* The surface's clip is within the node's. */
void kwr_draw_affine_lines(const kwr_engine *engine, const kwr_effect_node *node,
                           const kwr_kernels *kernels, const kwr_pixel_surface *surface,
                           kwr_format format);

/* Premultiplied ARGB, to go at `area` of a surface. */
typedef struct kwr_effect_picture {
    const uint32_t *pixels;
    kwr_rect area;
    int32_t pitch;
    bool opaque; /* A promise. */
} kwr_effect_picture;

/* Blends one that lies within the clip, times a premultiplied colour. */
void kwr_lay_picture(const kwr_kernels *kernels, const kwr_pixel_surface *surface,
                     kwr_format format, const kwr_effect_picture *picture, uint32_t color,
                     kwr_blend blend);

/* The layer's tint and alpha on a line. */
static inline kwr_color kwr_line_color(const kwr_layer_desc *layer, const kwr_line_desc *line) {
    return kwr_color_multiply((uint32_t)layer->alpha << 24 | (layer->tint & KWR_WHITE),
                              (uint32_t)line->alpha << 24 | (line->tint & KWR_WHITE));
}

/* Leaves it empty and usable. */
void kwr_effects_free(kwr_engine *engine, kwr_effects *effects);

#endif

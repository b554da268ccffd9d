#include "platform/gl/renderer.h"

kwr_status kwr_gl_draw_pass(kwr_gl *gl, const kwr_gl_surface *surface,
                            const kwr_effect_node *node) {
    if (node->layer) {
        kwr_node_start_pass(node, &gl->mirror->pass, &gl->mirror->cache);
        return kwr_gl_draw_layer(gl, surface, node->layer);
    }

    if (node->background >> 24 == 255) kwr_gl_clear(gl, surface, node->background);
    else if (node->background >> 24)
        KWR_TRY(kwr_gl_add_fill(gl, (kwr_fill){surface->clip, kwr_premultiply(node->background)}));
    return kwr_gl_flush_pictures(gl, surface, KWR_BLEND_NORMAL);
}

/* Leaves the group's result in the picture, less the margin that its filters reach over. */
static kwr_status filter_children(kwr_gl *gl, const kwr_effect_node *node,
                                  kwr_gl_filter_work *work) {
    const kwr_effects *effects = &gl->mirror->effects;
    const kwr_group *group = &node->group;
    kwr_rect valid = kwr_rect_of_bounds(work->picture.clip);
    kwr_rect drawn = kwr_rect_intersect(valid, kwr_rect_of_bounds(group->source));
    kwr_gl_surface inside = kwr_gl_clipped(work->picture, drawn);
    kwr_gl_clear(gl, &work->picture, 0);
    KWR_TRY(kwr_gl_draw_nodes(gl, &inside, (uint32_t)(node - effects->nodes.items) + 1, node->end));
    KWR_TRY(kwr_gl_borrow_surface(gl, valid, &work->spare));
    if (memcmp(&drawn, &valid, sizeof drawn) != 0) KWR_TRY(kwr_gl_repeat_edges(gl, work, drawn));

    const kwr_effect_node *mask = node + 1;
    for (uint32_t i = group->first_stage; i < group->end_stage; i++) {
        const kwr_stage *stage = &effects->stages.items[i];
        valid = kwr_rect_reaching(valid, (kwr_reach){-stage->reach.x, -stage->reach.y});
        if (stage->run == kwr_run_layer_mask) {
            inside = kwr_gl_clipped(work->spare, valid);
            kwr_gl_clear(gl, &inside, 0);
            inside.clip = kwr_bounds_intersect(inside.clip, mask->clip);
            if (!kwr_bounds_empty(inside.clip)) KWR_TRY(kwr_gl_draw_pass(gl, &inside, mask));
            mask++;
        }
        KWR_TRY(kwr_gl_run_stage(gl, stage, work, valid));
    }
    kwr_gl_return_surface(&work->spare);
    return KWR_OK;
}

static kwr_gradient at_corner(kwr_gradient along, kwr_bounds from, kwr_bounds to) {
    along.start += along.across * (to.left - from.left) + along.down * (to.top - from.top);
    return along;
}

static kwr_status draw_piece(kwr_gl *gl, const kwr_gl_surface *piece, const kwr_effect_node *node) {
    const kwr_group *group = &node->group;
    kwr_bounds clip = piece->clip;
    kwr_gl_filter_work work;
    KWR_TRY(kwr_gl_borrow_surface(gl, kwr_rect_reaching(kwr_group_inside(node, clip), group->reach),
                                  &work.picture));
    KWR_TRY(filter_children(gl, node, &work));
    KWR_TRY(kwr_gl_add_copy(gl, &work.picture,
                            group->resampled
                                ? (kwr_texel_mapping){clip, at_corner(group->u, node->clip, clip),
                                                      at_corner(group->v, node->clip, clip)}
                                : kwr_gl_shifted(clip, node->shift.x, node->shift.y)));
    kwr_gl_return_surface(&work.picture);
    return kwr_gl_flush_copies(gl, piece, &work.picture, (int)node->blend);
}

/* All at once, unless that would take a texture larger than the GPU has. */
static kwr_status draw_group(kwr_gl *gl, const kwr_gl_surface *surface,
                             const kwr_effect_node *node) {
    const kwr_group *group = &node->group;
    const kwr_bounds clip = surface->clip;
    int32_t side = gl->largest_side - 2 * kwr_max(group->reach.x, group->reach.y);
    side = kwr_max(group->resampled ? side * 2 / 3 : side, 1); /* Turned, it needs its diagonal. */
    for (int32_t y = clip.top; y < clip.bottom; y += side)
        for (int32_t x = clip.left; x < clip.right; x += side) {
            kwr_gl_surface piece = *surface;
            piece.clip = kwr_bounds_within(clip, x, y, x + side, y + side);
            KWR_TRY(draw_piece(gl, &piece, node));
        }
    return KWR_OK;
}

static bool shows_lines(const kwr_effect_node *node) {
    return node->kind == KWR_NODE_BAND || node->kind == KWR_NODE_AFFINE;
}

kwr_status kwr_gl_draw_nodes(kwr_gl *gl, const kwr_gl_surface *surface, uint32_t first,
                             uint32_t end) {
    const kwr_effect_node *nodes = gl->mirror->effects.nodes.items;
    while (first < end) {
        const kwr_effect_node *node = &nodes[first];
        for (first = node->end; first < end && shows_lines(&nodes[first]);) first++;
        kwr_gl_surface part = *surface;
        part.clip = kwr_bounds_intersect(node->clip, surface->clip);
        if (kwr_bounds_empty(part.clip)) continue;
        if (node->kind == KWR_NODE_PASS) KWR_TRY(kwr_gl_draw_pass(gl, &part, node));
        if (node->kind == KWR_NODE_GROUP) KWR_TRY(draw_group(gl, &part, node));
        if (node->kind == KWR_NODE_FILLS)
            KWR_TRY(kwr_gl_draw_lines(gl, &part, node, nodes + first));
    }
    return KWR_OK;
}

/* Nodes to pixels. Only the worker's own scratch memory is written. */
#include "render/effects/effects.h"

static void draw_nodes(const kwr_effect_tools *tools, uint32_t first, uint32_t end,
                       const kwr_pixel_surface *surface, kwr_format format);

static void draw_pass(const kwr_effect_tools *tools, const kwr_node *node,
                      const kwr_pixel_surface *surface) {
    const kwr_list *list = &tools->effects->passes.items[node->pass].list;
    kwr_list_draw(list, &tools->kernels[list->format], surface);
}

static kwr_pixel_surface rows_of(const kwr_pixel_surface *surface, int32_t top, int32_t bottom) {
    kwr_pixel_surface rows = *surface;
    rows.pixels += (top - rows.clip.top) * rows.pitch;
    rows.clip.top = (int16_t)top;
    rows.clip.bottom = (int16_t)bottom;
    return rows;
}

static kwr_bounds bounds_of(kwr_rect rect) {
    return (kwr_bounds){(int16_t)rect.x, (int16_t)rect.y, (int16_t)(rect.x + rect.width),
                        (int16_t)(rect.y + rect.height)};
}

/* The same pixels under a moved clip show another part of the pass. */
static void draw_band(const kwr_effect_tools *tools, const kwr_node *node,
                      const kwr_pixel_surface *surface) {
    for (int32_t top = surface->clip.top, end = top; top < surface->clip.bottom; top = end) {
        const kwr_line_desc *line = kwr_node_line(node, top);
        while (end < surface->clip.bottom && kwr_node_line(node, end)->scroll_x == line->scroll_x &&
               kwr_node_line(node, end)->scroll_y == line->scroll_y)
            end++;
        kwr_pixel_surface rows = rows_of(surface, top, end);
        kwr_rect moved = kwr_rect_of_bounds(rows.clip);
        moved.x += node->shift.x + line->scroll_x;
        moved.y += node->shift.y + line->scroll_y;
        rows.clip = bounds_of(moved);
        draw_pass(tools, node, &rows);
    }
}

static void draw_fills(const kwr_node *node, const kwr_kernels *kernels,
                       const kwr_pixel_surface *surface) {
    for (int32_t y = surface->clip.top; y < surface->clip.bottom; y++) {
        kwr_color color = kwr_node_line(node, y)->background;
        kwr_pixel_surface row = rows_of(surface, y, y + 1);
        if (color >> 24 == 255 && node->blend == KWR_BLEND_NORMAL) kernels->clear(&row, color);
        else if (color >> 24) kernels->fill(&row, kwr_premultiply(color), node->blend);
    }
}

/* Clears that part of a canvas, to be drawn on. */
static kwr_pixel_surface blank_surface(const kwr_canvas *canvas, kwr_rect part) {
    for (int32_t y = part.y; y < part.y + part.height; y++)
        memset(kwr_canvas_at(canvas, part.x, y), 0, (size_t)part.width * sizeof(uint32_t));
    return (kwr_pixel_surface){(uint8_t *)kwr_canvas_at(canvas, part.x, part.y),
                               canvas->area.width * (ptrdiff_t)sizeof(uint32_t), bounds_of(part)};
}

static void repeat_edges(const kwr_canvas *canvas, kwr_rect drawn) {
    kwr_rect all = canvas->area;
    int32_t left = drawn.x - all.x, right = left + drawn.width;
    for (int32_t y = drawn.y; y < drawn.y + drawn.height; y++) {
        uint32_t *row = kwr_canvas_at(canvas, all.x, y);
        for (int32_t x = 0; x < left; x++) row[x] = row[left];
        for (int32_t x = right; x < all.width; x++) row[x] = row[right - 1];
    }
    for (int32_t y = all.y; y < all.y + all.height; y++) {
        int32_t nearest = kwr_clamp(y, drawn.y, drawn.y + drawn.height - 1);
        if (y != nearest)
            memcpy(kwr_canvas_at(canvas, all.x, y), kwr_canvas_at(canvas, all.x, nearest),
                   (size_t)all.width * sizeof(uint32_t));
    }
}

static bool is_clear(const uint32_t *pixels, int32_t count) {
    return !pixels[0] && !memcmp(pixels, pixels + 1, (size_t)(count - 1) * sizeof *pixels);
}

/* Around the pixels that are not clear. */
static kwr_rect ink_of(const kwr_canvas *canvas) {
    kwr_rect all = canvas->area, ink = {0};
    for (int32_t y = all.y; y < all.y + all.height; y++) {
        const uint32_t *row = kwr_canvas_at(canvas, all.x, y);
        if (is_clear(row, all.width)) continue;
        int32_t left = 0, right = all.width;
        while (!row[left]) left++;
        while (!row[right - 1]) right--;
        ink = kwr_rect_unite(ink, (kwr_rect){all.x + left, y, right - left, 1});
    }
    return ink;
}

/* Gives a canvas that holds the group's result in `wanted`, which it narrows to leave out margins
 * that are clear. */
static kwr_canvas filter_children(const kwr_effect_tools *tools, const kwr_node *node,
                                  kwr_rect *wanted) {
    const kwr_effects *effects = tools->effects;
    const kwr_group *group = &node->group;
    uint32_t *scratch = effects->scratch + tools->worker * effects->scratch_each;
    kwr_rect valid = kwr_rect_reaching(*wanted, group->reach);
    kwr_filter_work work = {{scratch + group->scratch, valid},
                            {scratch + group->spare, valid},
                            scratch + group->lanes,
                            tools->kernels->filters,
                            false};
    kwr_rect drawn = kwr_rect_intersect(valid, kwr_rect_of_bounds(group->source));
    kwr_pixel_surface surface = blank_surface(&work.picture, drawn);
    draw_nodes(tools, (uint32_t)(node - effects->nodes.items) + 1, node->end, &surface,
               KWR_ARGB8888);
    repeat_edges(&work.picture, drawn);
    if (!group->paints_clear) {
        kwr_rect ink = ink_of(&work.picture);
        *wanted =
            ink.width ? kwr_rect_intersect(*wanted, kwr_rect_reaching(ink, group->reach)) : ink;
        if (kwr_rect_empty(*wanted)) return work.picture;
        valid = kwr_rect_reaching(*wanted, group->reach);
    }

    const kwr_node *mask = node + 1;
    for (uint32_t i = group->first_stage; i < group->end_stage; i++) {
        const kwr_stage *stage = &effects->stages.items[i];
        valid = kwr_rect_reaching(valid, (kwr_reach){-stage->reach.x, -stage->reach.y});
        if (stage->run == kwr_run_layer_mask) {
            surface = blank_surface(&work.spare, valid);
            draw_pass(tools, mask++, &surface);
        }
        kwr_stage_run(stage, &work, valid);
    }
    return work.picture;
}

static kwr_gradient gradient_in_piece(kwr_gradient along, const kwr_node *node, kwr_bounds piece,
                                      int32_t first_texel) {
    along.start += along.across * (piece.left - node->clip.left) +
                   along.down * (piece.top - node->clip.top) - ((int64_t)first_texel << 32);
    return along;
}

static void draw_piece(const kwr_effect_tools *tools, const kwr_node *node,
                       const kwr_pixel_surface *piece, const kwr_kernels *kernels) {
    kwr_rect inside = kwr_group_inside(node, piece->clip);
    kwr_canvas result = filter_children(tools, node, &inside);
    if (kwr_rect_empty(inside)) return;
    const uint32_t *pixels = kwr_canvas_at(&result, inside.x, inside.y);
    if (node->group.resampled) {
        kwr_quad quad = {
            .pixels = pixels,
            .pitch = result.area.width,
            .width = (int16_t)inside.width,
            .height = (int16_t)inside.height,
            .bounds = piece->clip,
            .u = gradient_in_piece(node->group.u, node, piece->clip, inside.x),
            .v = gradient_in_piece(node->group.v, node, piece->clip, inside.y),
            .colors = {UINT32_MAX},
        };
        kernels->quads(piece, &quad, 1, node->blend);
        return;
    }
    uint8_t op = node->blend == KWR_BLEND_NORMAL ? KWR_BLIT_OVER : KWR_BLIT_BLEND;
    kwr_blit_shape shape = {(int16_t)inside.width, (int16_t)inside.height, result.area.width, op,
                            (uint8_t)node->blend};
    kwr_blit blit = {pixels, (int16_t)(inside.x - node->shift.x),
                     (int16_t)(inside.y - node->shift.y), UINT32_MAX};
    kernels->blit[op](piece, &shape, &blit, 1);
}

static void draw_group(const kwr_effect_tools *tools, const kwr_node *node,
                       const kwr_pixel_surface *surface, kwr_format format) {
    kwr_bounds clip = surface->clip;
    int32_t width = node->group.piece_width, height = node->group.piece_height;
    for (int32_t y = clip.top; y < clip.bottom; y += height)
        for (int32_t x = clip.left; x < clip.right; x += width) {
            kwr_pixel_surface piece = kwr_surface_part(
                surface, kwr_bounds_within(clip, x, y, x + width, y + height), format);
            draw_piece(tools, node, &piece, &tools->kernels[format]);
        }
}

static void draw_nodes(const kwr_effect_tools *tools, uint32_t first, uint32_t end,
                       const kwr_pixel_surface *surface, kwr_format format) {
    const kwr_kernels *kernels = &tools->kernels[format];
    while (first < end) {
        const kwr_node *node = &tools->effects->nodes.items[first];
        first = node->end;
        kwr_bounds clip = kwr_bounds_intersect(node->clip, surface->clip);
        if (kwr_bounds_empty(clip)) continue;
        kwr_pixel_surface part = kwr_surface_part(surface, clip, format);
        switch (node->kind) {
        case KWR_NODE_PASS: draw_pass(tools, node, &part); break;
        case KWR_NODE_MASK: break;
        case KWR_NODE_BAND: draw_band(tools, node, &part); break;
        case KWR_NODE_FILLS: draw_fills(node, kernels, &part); break;
        case KWR_NODE_AFFINE: kwr_draw_affine_lines(tools->engine, node, kernels, &part); break;
        case KWR_NODE_GROUP: draw_group(tools, node, &part, format); break;
        }
    }
}

void kwr_effects_draw(const kwr_effect_tools *tools, uint32_t entry,
                      const kwr_pixel_surface *surface, kwr_format format) {
    kwr_node_range nodes = tools->effects->ranges.items[entry];
    draw_nodes(tools, nodes.first, nodes.end, surface, format);
}

bool kwr_effects_current(const kwr_effects *effects) {
    for (uint32_t i = 0; i < effects->tables.count; i++)
        if (effects->tables.items[i].object->stamp != effects->tables.items[i].stamp) return false;
    return true;
}

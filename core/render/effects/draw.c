/* Nodes to pixels. A group is drawn a piece at a time, so that its canvas stays small and in the
 * CPU's cache: the children for that piece and its margins, then each filter, then the result onto
 * the target. Only the worker's own scratch memory is written. */
#include "render/drawing.h"
#include "render/shortcuts/shortcuts.h"

static void draw_nodes(const kwr_effect_tools *tools, uint32_t first, uint32_t end,
                       const kwr_pixel_surface *surface, kwr_format format);

static void draw_pass(const kwr_effect_tools *tools, const kwr_effect_node *node,
                      const kwr_pixel_surface *surface) {
    kwr_pass_draw(&tools->effects->passes.items[node->pass], tools->kernels, surface,
                  tools->worker);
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
static void draw_band(const kwr_effect_tools *tools, const kwr_effect_node *node,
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

static void draw_fills(const kwr_effect_node *node, const kwr_kernels *kernels,
                       const kwr_pixel_surface *surface) {
    for (int32_t y = surface->clip.top; y < surface->clip.bottom; y++) {
        kwr_color color = kwr_node_line(node, y)->background;
        kwr_pixel_surface row = rows_of(surface, y, y + 1);
        if (color >> 24 == 255 && node->blend == KWR_BLEND_NORMAL) kernels->clear(&row, color);
        else if (color >> 24) kernels->fill(&row, kwr_premultiply(color), node->blend);
    }
}

static kwr_pixel_surface surface_on(const kwr_canvas *canvas, kwr_rect part) {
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

/* How many pixels are clear, up to `most`, going by `step` from the first. */
KWR_INLINE int32_t count_clear(const uint32_t *pixel, int32_t most, ptrdiff_t step) {
    int32_t count = 0;
    for (; KWR_SHORTCUTS && count + 8 <= most; count += 8, pixel += 8 * step) {
        uint32_t any = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) any |= pixel[i * step];
        if (any) break;
    }
    for (; count < most && !*pixel; pixel += step) count++;
    return count;
}

/* Around the pixels that are not clear. Only what lies outside the box so far is searched. */
static kwr_rect ink_of(const kwr_canvas *canvas) {
    const kwr_rect all = canvas->area;
    int32_t top = all.y, bottom = all.y + all.height, left = all.width, right = all.width;
    while (top < bottom &&
           count_clear(kwr_canvas_at(canvas, all.x, top), all.width, 1) == all.width)
        top++;
    if (top == bottom) return (kwr_rect){0};
    while (count_clear(kwr_canvas_at(canvas, all.x, bottom - 1), all.width, 1) == all.width)
        bottom--;

    for (int32_t y = top; y < bottom; y++) {
        const uint32_t *row = kwr_canvas_at(canvas, all.x, y);
        left = count_clear(row, left, 1);
        right = count_clear(row + all.width - 1, right, -1);
    }
    return (kwr_rect){all.x + left, top, all.width - left - right, bottom - top};
}

void kwr_lay_picture(const kwr_kernels *kernels, const kwr_pixel_surface *surface,
                     kwr_format format, const kwr_effect_picture *picture, uint32_t color,
                     kwr_blend blend) {
    const kwr_rect area = picture->area;
    bool plain = color == UINT32_MAX && blend == KWR_BLEND_NORMAL;
    if (KWR_SHORTCUTS && plain && kernels->filters) {
        uint8_t *row = kwr_surface_part(surface, bounds_of(area), format).pixels;
        for (ptrdiff_t y = 0; y < area.height; y++, row += surface->pitch)
            kernels->filters->lay(row, picture->pixels + y * picture->pitch, area.width, format,
                                  picture->opaque);
        return;
    }

    uint8_t op = plain ? KWR_BLIT_OVER : KWR_BLIT_BLEND;
    if (KWR_SHORTCUTS && picture->opaque && !plain && blend == KWR_BLEND_NORMAL)
        op = color >> 24 == 255 ? KWR_BLIT_TINT : KWR_BLIT_FADE;
    kwr_blit_shape shape = {(int16_t)area.width, (int16_t)area.height, picture->pitch, op,
                            (uint8_t)blend};
    kernels->blit[op](surface, &shape,
                      &(kwr_blit){picture->pixels, (int16_t)area.x, (int16_t)area.y, color}, 1);
}

/* Gives work whose picture holds the group's result in `wanted`, which it narrows to leave out
 * margins that are clear. */
static kwr_filter_work filter_children(const kwr_effect_tools *tools, const kwr_effect_node *node,
                                       kwr_rect *wanted) {
    const kwr_effects *effects = tools->effects;
    const kwr_group *group = &node->group;
    const kwr_kernels *kernels = &tools->kernels[KWR_ARGB8888];
    uint32_t *scratch = effects->scratch + tools->worker * effects->scratch_each;
    kwr_rect valid = kwr_rect_reaching(*wanted, group->reach);
    kwr_filter_work work = {{scratch + group->scratch, valid},
                            {scratch + group->spare, valid},
                            scratch + group->lanes,
                            kernels->filters,
                            group->opaque};

    kwr_rect drawn = kwr_rect_intersect(valid, kwr_rect_of_bounds(group->source));
    kwr_pixel_surface surface = surface_on(&work.picture, drawn);
    const kwr_effect_node *first = kwr_first_drawn(node, effects->nodes.items + node->end);
    if (!first || !first->stores_all) kernels->clear(&surface, 0);
    draw_nodes(tools, (uint32_t)(node - effects->nodes.items) + 1, node->end, &surface,
               KWR_ARGB8888);
    repeat_edges(&work.picture, drawn);

    if (!group->paints_clear && !group->opaque) {
        kwr_rect ink = ink_of(&work.picture);
        *wanted =
            ink.width ? kwr_rect_intersect(*wanted, kwr_rect_reaching(ink, group->reach)) : ink;
        if (kwr_rect_empty(*wanted)) return work;
        valid = kwr_rect_reaching(*wanted, group->reach);
    }

    /* Each stage uses up its own reach of the margin. */
    const kwr_effect_node *mask = node + 1;
    for (uint32_t i = group->first_stage; i < group->end_stage; i++) {
        const kwr_stage *stage = &effects->stages.items[i];
        valid = kwr_rect_reaching(valid, (kwr_reach){-stage->reach.x, -stage->reach.y});
        if (stage->run == kwr_run_layer_mask) {
            surface = surface_on(&work.spare, valid);
            kernels->clear(&surface, 0);
            draw_pass(tools, mask++, &surface);
        }
        kwr_stage_run(stage, &work, valid);
    }
    return work;
}

static kwr_gradient gradient_in_piece(kwr_gradient along, const kwr_effect_node *node,
                                      kwr_bounds piece, int32_t first_texel) {
    along.start += along.across * (piece.left - node->clip.left) +
                   along.down * (piece.top - node->clip.top) - ((int64_t)first_texel << 32);
    return along;
}

static void draw_filtered(const kwr_effect_tools *tools, const kwr_effect_node *node,
                          const kwr_pixel_surface *piece, kwr_format format) {
    kwr_rect inside = kwr_group_inside(node, piece->clip);
    kwr_filter_work result = filter_children(tools, node, &inside);
    if (kwr_rect_empty(inside)) return;

    const uint32_t *pixels = kwr_canvas_at(&result.picture, inside.x, inside.y);
    if (node->group.resampled) {
        kwr_quad quad = {
            .pixels = pixels,
            .pitch = result.picture.area.width,
            .width = (int16_t)inside.width,
            .height = (int16_t)inside.height,
            .bounds = piece->clip,
            .u = gradient_in_piece(node->group.u, node, piece->clip, inside.x),
            .v = gradient_in_piece(node->group.v, node, piece->clip, inside.y),
            .colors = {UINT32_MAX},
            .flags = result.opaque ? KWR_QUAD_OPAQUE : 0,
        };
        tools->kernels[format].quads(piece, &quad, 1, node->blend);
        return;
    }

    inside.x -= node->shift.x;
    inside.y -= node->shift.y;
    kwr_lay_picture(&tools->kernels[format], piece, format,
                    &(kwr_effect_picture){pixels, inside, result.picture.area.width, result.opaque},
                    UINT32_MAX, node->blend);
}

/* On the ground, the canvas is in the target's format and replaces its pixels. Otherwise it is
 * ARGB, and is sampled into a second one that is then blended. */
static void draw_resampled(const kwr_effect_tools *tools, const kwr_effect_node *node,
                           const kwr_pixel_surface *piece, kwr_format format) {
    const kwr_effects *effects = tools->effects;
    uint32_t *scratch = effects->scratch + tools->worker * effects->scratch_each;
    kwr_format canvas_format = node->stores_all ? format : KWR_ARGB8888;
    int32_t bytes = kwr_pixel_bytes(canvas_format);
    kwr_rect inside = kwr_group_inside(node, piece->clip), area = kwr_rect_of_bounds(piece->clip);
    kwr_pixel_surface canvas = {(uint8_t *)(scratch + node->group.scratch), inside.width * bytes,
                                bounds_of(inside)};
    draw_nodes(tools, (uint32_t)(node - effects->nodes.items) + 1, node->end, &canvas,
               canvas_format);

    const kwr_kernels *kernels = &tools->kernels[format];
    kwr_resampling from = {canvas.pixels, inside.width * bytes, bytes,
                           gradient_in_piece(node->group.u, node, piece->clip, inside.x),
                           gradient_in_piece(node->group.v, node, piece->clip, inside.y)};
    if (node->stores_all) {
        kernels->sampling->resample(piece, &from);
        return;
    }

    kwr_canvas sampled = {scratch + node->group.spare, area};
    kwr_pixel_surface between = surface_on(&sampled, area);
    kernels->sampling->resample(&between, &from);
    kwr_lay_picture(kernels, piece, format,
                    &(kwr_effect_picture){sampled.pixels, area, area.width, false}, UINT32_MAX,
                    KWR_BLEND_NORMAL);
}

static void draw_in_pieces(const kwr_effect_tools *tools, const kwr_effect_node *node,
                           const kwr_pixel_surface *surface, kwr_format format) {
    kwr_bounds clip = surface->clip;
    if (KWR_SHORTCUTS && node->group.recolored) {
        kwr_pixel_surface moved = {surface->pixels, surface->pitch,
                                   bounds_of(kwr_group_inside(node, clip))};
        draw_pass(tools, node, &moved);
        return;
    }

    int32_t width = node->group.piece_width, height = node->group.piece_height;
    for (int32_t y = clip.top; y < clip.bottom; y += height)
        for (int32_t x = clip.left; x < clip.right; x += width) {
            kwr_pixel_surface piece = kwr_surface_part(
                surface, kwr_bounds_within(clip, x, y, x + width, y + height), format);
            if (KWR_SHORTCUTS && node->kind == KWR_NODE_RESAMPLE)
                draw_resampled(tools, node, &piece, format);
            else draw_filtered(tools, node, &piece, format);
        }
}

static void draw_nodes(const kwr_effect_tools *tools, uint32_t first, uint32_t end,
                       const kwr_pixel_surface *surface, kwr_format format) {
    const kwr_kernels *kernels = &tools->kernels[format];
    while (first < end) {
        const kwr_effect_node *node = &tools->effects->nodes.items[first];
        first = node->end;
        kwr_bounds clip = kwr_bounds_intersect(node->clip, surface->clip);
        if (kwr_bounds_empty(clip)) continue;
        kwr_pixel_surface part = kwr_surface_part(surface, clip, format);
        switch (node->kind) {
        case KWR_NODE_CHUNKS:
        case KWR_NODE_PASS: draw_pass(tools, node, &part); break;
        case KWR_NODE_MASK: break;
        case KWR_NODE_BAND: draw_band(tools, node, &part); break;
        case KWR_NODE_FILLS: draw_fills(node, kernels, &part); break;
        case KWR_NODE_AFFINE:
            node->lines->object.kind->drawing->draw_affine_lines(tools->engine, node, kernels,
                                                                 &part, format);
            break;
        case KWR_NODE_INDEXED:
            if (KWR_SHORTCUTS) kwr_draw_indexed(node, kernels, &part, format);
            break;
        case KWR_NODE_RESAMPLE:
        case KWR_NODE_GROUP: draw_in_pieces(tools, node, &part, format); break;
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

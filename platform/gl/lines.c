/* Per-line effects. All the lines that strips can draw are one draw call. */
#include "platform/gl/renderer.h"

typedef struct line_work {
    kwr_gl *gl;
    const kwr_gl_surface *surface;
    kwr_gl_grid grid;
    kwr_rect seen;
} line_work;

static kwr_bounds rows_of(kwr_bounds clip, int32_t top, int32_t bottom) {
    return kwr_bounds_within(clip, clip.left, top, clip.right, bottom);
}

static kwr_status draw_fills(kwr_gl *gl, const kwr_gl_surface *surface,
                             const kwr_effect_node *node) {
    for (int32_t y = surface->clip.top; y < surface->clip.bottom; y++) {
        kwr_color color = kwr_node_line(node, y)->background;
        if (color >> 24)
            KWR_TRY(kwr_gl_add_fill(
                gl, (kwr_fill){rows_of(surface->clip, y, y + 1), kwr_premultiply(color)}));
    }
    return kwr_gl_flush_pictures(gl, surface, node->blend);
}

/* Rows of a band that have the same scroll, and how far that moves them in its pass. */
typedef struct run {
    kwr_bounds rows;
    kwr_offset shift;
} run;

static run run_from(const kwr_effect_node *band, kwr_bounds clip, int32_t top) {
    const kwr_line_desc *line = kwr_node_line(band, top);
    int32_t end = top + 1;
    while (end < clip.bottom && kwr_node_line(band, end)->scroll_x == line->scroll_x &&
           kwr_node_line(band, end)->scroll_y == line->scroll_y)
        end++;
    return (run){rows_of(clip, top, end),
                 {band->shift.x + line->scroll_x, band->shift.y + line->scroll_y}};
}

static kwr_rect in_pass(run lines) {
    kwr_rect rect = kwr_rect_of_bounds(lines.rows);
    return (kwr_rect){rect.x + lines.shift.x, rect.y + lines.shift.y, rect.width, rect.height};
}

static kwr_status add_band_strips(line_work *work, const kwr_effect_node *band, kwr_bounds clip,
                                  const kwr_plane *plane) {
    const kwr_pass *pass = &work->gl->mirror->pass;
    for (int32_t top = clip.top; top < clip.bottom;) {
        run lines = run_from(band, clip, top);
        kwr_bounds shown = kwr_gl_clipped(*work->surface, in_pass(lines)).clip;
        kwr_gl_strip strip = {plane->origin, kwr_plane_mapping(pass, plane, plane->origin, shown),
                              pass->color, pass->palette, false};
        strip.mapping.bounds = lines.rows;
        KWR_TRY(kwr_gl_add_strip(work->gl, &work->grid, strip, &work->seen));
        top = lines.rows.bottom;
    }
    return KWR_OK;
}

static kwr_gradient affine_axis(kwr_coord start, kwr_fixed step, int32_t pixel, kwr_coord *origin) {
    kwr_coord position = start + (int64_t)step * pixel + ((step - (int64_t)1) >> 1);
    *origin = position & -KWR_ONE;
    return (kwr_gradient){(position - *origin) * KWR_ONE, (int64_t)step * KWR_ONE, 0};
}

static kwr_status add_affine_strips(line_work *work, const kwr_effect_node *node, kwr_bounds clip) {
    const kwr_layer_desc *layer = &node->layer->desc;
    const int32_t pixel = clip.left - node->viewport.x;
    for (int32_t y = clip.top; y < clip.bottom; y++) {
        const kwr_line_desc *line = kwr_node_line(node, y);
        kwr_gl_strip strip = {
            .mapping.bounds = rows_of(clip, y, y + 1),
            .color = kwr_line_color(layer, line),
            .palette =
                kwr_exists(work->gl->engine, line->palette.id) ? line->palette : layer->palette,
            .affine = true,
        };
        strip.mapping.u = affine_axis(line->start.x, line->step.x, pixel, &strip.origin.x);
        strip.mapping.v = affine_axis(line->start.y, line->step.y, pixel, &strip.origin.y);
        KWR_TRY(kwr_gl_add_strip(work->gl, &work->grid, strip, &work->seen));
    }
    return KWR_OK;
}

/* The layer is drawn once, on a canvas, and each run of lines is copied from there. */
static kwr_status draw_band_by_copies(const line_work *work, const kwr_effect_node *band,
                                      kwr_bounds clip) {
    kwr_gl *gl = work->gl;
    kwr_gl_surface canvas;
    kwr_effect_node inside = *band;
    if (band->blend == KWR_BLEND_ERASE) inside.blend = KWR_BLEND_NORMAL;
    kwr_rect area = {0};
    for (int32_t top = clip.top; top < clip.bottom; top = run_from(band, clip, top).rows.bottom)
        area = kwr_rect_unite(area, in_pass(run_from(band, clip, top)));
    KWR_TRY(kwr_gl_borrow_surface(gl, area, &canvas));
    kwr_gl_clear(gl, &canvas, 0);
    KWR_TRY(kwr_gl_draw_pass(gl, &canvas, &inside));
    for (int32_t top = clip.top; top < clip.bottom;) {
        run lines = run_from(band, clip, top);
        KWR_TRY(
            kwr_gl_add_copy(gl, &canvas, kwr_gl_shifted(lines.rows, lines.shift.x, lines.shift.y)));
        top = lines.rows.bottom;
    }
    kwr_gl_return_surface(&canvas);
    return kwr_gl_flush_copies(gl, work->surface, &canvas, (int)band->blend);
}

static kwr_status draw_band(const line_work *work, const kwr_effect_node *band, kwr_bounds clip) {
    run lines = run_from(band, clip, clip.top);
    if (lines.rows.bottom < clip.bottom) return draw_band_by_copies(work, band, clip);
    kwr_gl_surface moved = kwr_gl_clipped(*work->surface, in_pass(lines));
    moved.x += lines.shift.x;
    moved.y += lines.shift.y;
    return kwr_gl_draw_pass(work->gl, &moved, band);
}

static kwr_status flush_strips(line_work *work, kwr_blend blend) {
    return kwr_gl_flush_strips(work->gl, work->surface, &work->grid, work->seen, blend);
}

kwr_status kwr_gl_draw_lines(kwr_gl *gl, const kwr_gl_surface *surface,
                             const kwr_effect_node *fills, const kwr_effect_node *end) {
    line_work work = {.gl = gl, .surface = surface};
    bool is_grid = kwr_layer_takes_affine_lines(fills->layer) &&
                   kwr_gl_grid_of(gl->engine, fills->layer, &work.grid);
    KWR_TRY(draw_fills(gl, surface, fills));
    for (const kwr_effect_node *node = fills + 1; node < end; node++) {
        kwr_bounds clip = kwr_bounds_intersect(node->clip, surface->clip);
        kwr_plane plane;
        if (kwr_bounds_empty(clip)) continue;
        if (node->kind == KWR_NODE_AFFINE) {
            if (is_grid) KWR_TRY(add_affine_strips(&work, node, clip));
            continue;
        }
        kwr_node_start_pass(node, &gl->mirror->pass, &gl->mirror->cache);
        if (is_grid && kwr_gl_suits_strips(gl, node->layer, &plane)) {
            KWR_TRY(add_band_strips(&work, node, clip, &plane));
        } else {
            KWR_TRY(flush_strips(&work, fills->blend));
            KWR_TRY(draw_band(&work, node, clip));
        }
    }
    return flush_strips(&work, fills->blend);
}

/* The cells in view as a lattice, which the vertex shader walks in the order of tile_walk.c. */
#include "platform/gl/renderer.h"

typedef struct lattice {
    int64_t column, row; /* Of the first line's first cell. */
    kwr_place one_line_on, two_lines_on, one_cell_on;
    int64_t lines, cells_a_line;
} lattice;

static lattice lattice_of(const kwr_tile_layer_desc *shape, kwr_cell_range across,
                          kwr_cell_range down) {
    int64_t width = across.last - across.first + 1, height = down.last - down.first + 1;
    if (shape->orientation == KWR_ISOMETRIC) {
        int64_t column = (down.first + across.first - 1) >> 1;
        return (lattice){column, down.first - column, {1, 0}, {1, 1}, {1, -1},
                         height, width / 2 + 2};
    }

    if (kwr_is_staggered(shape) && shape->stagger_x) {
        int64_t raised = across.first - kwr_line_is_shifted(shape, (int32_t)across.first);
        return (lattice){raised, down.first, {1, 0}, {0, 1}, {2, 0}, 2 * height, width / 2 + 1};
    }

    kwr_render_order order = kwr_is_staggered(shape) ? KWR_RIGHT_DOWN : shape->render_order;
    int32_t right = order == KWR_LEFT_DOWN || order == KWR_LEFT_UP ? -1 : 1;
    int32_t lower = order == KWR_RIGHT_UP || order == KWR_LEFT_UP ? -1 : 1;
    return (lattice){right < 0 ? across.last : across.first,
                     lower < 0 ? down.last : down.first,
                     {0, lower},
                     {0, 2 * lower},
                     {right, 0},
                     height,
                     width};
}

/* A place that shows the same cell, and from which `reach` steps either way stay above zero. */
static int32_t same_place(int64_t place, int32_t period, int64_t reach) {
    if (!period) return (int32_t)place;
    return (int32_t)(kwr_floor_modulo(place - reach, period) + reach);
}

static void set_step(kwr_gl *gl, const char *name, const kwr_tile_layer_desc *shape, kwr_place from,
                     kwr_place step, const int64_t base[4]) {
    kwr_point start = kwr_cell_foot(shape, from);
    kwr_point end =
        kwr_cell_foot(shape, (kwr_place){from.column + step.column, from.row + step.row});
    kwr_gl_set(gl, name, base[0] + step.column, base[1] + step.row,
               base[2] + ((end.x - start.x) >> 15), base[3] + ((end.y - start.y) >> 15));
}

static void set_lattice(kwr_gl *gl, const kwr_gl_grid *grid, const lattice *cells,
                        kwr_point origin) {
    static const int64_t zeros[4];
    const kwr_tile_layer_desc *shape = &grid->tiles->shape;
    kwr_place place = {same_place(cells->column, grid->columns, cells->cells_a_line),
                       same_place(cells->row, grid->rows, cells->lines)};
    kwr_point foot = kwr_cell_foot(shape, place);
    foot.x += KWR_PIXELS((cells->column - place.column) * shape->cell_width) - origin.x;
    foot.y += KWR_PIXELS((cells->row - place.row) * shape->cell_height) - origin.y;
    const int64_t first[4] = {place.column, place.row, foot.x >> 15, foot.y >> 15};
    set_step(gl, "u_even_line", shape, place, (kwr_place){0, 0}, first);
    set_step(gl, "u_odd_line", shape, place, cells->one_line_on, first);
    set_step(gl, "u_two_lines_on", shape, place, cells->two_lines_on, zeros);
    set_step(gl, "u_one_cell_on", shape, place, cells->one_cell_on, zeros);
    kwr_gl_set(gl, "u_counts", cells->cells_a_line, cells->cells_a_line * cells->lines, 0, 0);
}

/* Floats only bound a plain tile. Its texels come from the plane, as they do on the CPU. */
static void set_view(kwr_gl *gl, const kwr_pass *pass, const kwr_plane *plane, kwr_bounds clip) {
    const kwr_projection *projection = &pass->view.projection;
    kwr_point origin = kwr_project(
        projection, (kwr_point){plane->origin.x - pass->focus.x, plane->origin.y - pass->focus.y});
    /* Tiles lie on half pixels, so this much of the origin decides, and floats hold it exactly. */
    const kwr_coord kept = pass->plain ? -KWR_ONE / 2 : -1;
    const float zoom = (float)projection->zoom / KWR_ONE / (1 << KWR_ROTATION_BITS);
    const float view[4] = {(float)origin.x / KWR_ONE, (float)origin.y / KWR_ONE,
                           (float)projection->rotation.cos * zoom,
                           (float)projection->rotation.sin * zoom};
    const float bounds[4] = {(float)(origin.x & kept) / KWR_ONE, (float)(origin.y & kept) / KWR_ONE,
                             (float)plane->drift};
    kwr_gl_set_array(gl, "u_view", view, 1);
    kwr_gl_set_array(gl, "u_bounds", bounds, 1);

    kwr_texel_mapping mapping = kwr_plane_mapping(pass, plane, plane->origin, clip);
    kwr_gl_set_record(gl, "u_start", kwr_gl_pair(mapping.u.start, mapping.v.start));
    kwr_gl_set_record(gl, "u_across", kwr_gl_pair(mapping.u.across, mapping.v.across));
    kwr_gl_set_record(gl, "u_down", kwr_gl_pair(mapping.u.down, mapping.v.down));
}

/* Around every cell of the lattice. */
static kwr_rect area_of(const kwr_gl_grid *grid, const lattice *cells) {
    int64_t pairs = cells->lines / 2 + 1, length = cells->cells_a_line;
    const int64_t start[2] = {cells->column, cells->row}, period[2] = {grid->columns, grid->rows};
    const int64_t by_lines[2] = {pairs * cells->two_lines_on.column,
                                 pairs * cells->two_lines_on.row};
    const int64_t by_cells[2] = {length * cells->one_cell_on.column,
                                 length * cells->one_cell_on.row};
    int32_t low[2], size[2];
    for (int i = 0; i < 2; i++) {
        int64_t first = start[i] + kwr_min64(by_lines[i], 0) + kwr_min64(by_cells[i], 0);
        low[i] = period[i] ? 0 : (int32_t)first;
        size[i] =
            (int32_t)(period[i] ? period[i] : kwr_abs64(by_lines[i]) + kwr_abs64(by_cells[i]) + 1);
    }
    return (kwr_rect){low[0], low[1], size[0], size[1]};
}

kwr_status kwr_gl_draw_cells(kwr_gl *gl, const kwr_gl_surface *surface, kwr_tiling *tiling) {
    const kwr_pass *pass = tiling->pass;
    kwr_cell_range across, down;
    kwr_gl_grid grid;
    uint32_t palette = 0;
    KWR_TRY(kwr_tiling_span(tiling, &across, &down));
    if (down.first > down.last || !kwr_gl_grid_of(gl->engine, &tiling->layer->batch.layer, &grid))
        return KWR_OK;
    const lattice cells = lattice_of(&tiling->layer->shape, across, down);
    const kwr_rect seen = area_of(&grid, &cells);
    KWR_TRY(kwr_gl_palette(gl, pass->palette.id, &palette));
    KWR_TRY(kwr_gl_begin_grid(gl, surface, &grid, &seen, KWR_GL_CELLS, pass->blend));
    kwr_gl_set(gl, "u_paint", pass->color, palette, 0, 0);
    set_lattice(gl, &grid, &cells, tiling->plane.origin);
    set_view(gl, pass, &tiling->plane, surface->clip);
    return kwr_gl_draw_items(gl, (uint32_t)(cells.lines * cells.cells_a_line));
}

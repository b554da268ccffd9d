/* The common case: upright tiles that just fill their cells. They cannot overlap, so each row is
 * sorted into one run for each kernel, and they can hide and be hidden cell by cell. Columns are
 * counted from the first one in view. */
#include "render/tiles/tiles.h"

/* Columns in view that lie side by side in one chunk. */
typedef struct kwr_chunk_span {
    int32_t column, count;
    int32_t layer_column;
    const kwr_chunk *chunk; /* In the present row. */
} kwr_chunk_span;

typedef struct grid {
    kwr_tiling *tiling;
    kwr_pass *pass;
    kwr_grid_scratch *scratch;
    kwr_cover *cover;
    int32_t columns, cell_width;
    kwr_coord left; /* Of the first column, in the layer. */
    int32_t *edges; /* The first pixel of each column, and of the one after the last. */
    uint32_t reciprocal;

    /* The present row. */
    kwr_coord top;
    int32_t y;
    kwr_bounds bounds;
    uint32_t first_open; /* The first of the cover's rectangles that is not above it. */
    kwr_blit *next[KWR_BLIT_OP_COUNT];
} grid;

static int64_t cell_at(kwr_coord origin, int64_t texel, int32_t side) {
    return kwr_floor_divide((origin >> 16) + (texel >> 32), side);
}

static bool lay_out_columns(grid *cells, int64_t first) {
    kwr_engine *engine = cells->pass->list.engine;
    kwr_grid_scratch *scratch = cells->scratch;
    const kwr_tile_layer *layer = cells->tiling->layer;
    uint32_t count = (uint32_t)cells->columns;
    scratch->segments.count = scratch->solids.count = 0;
    if (!KWR_RESERVE(engine, scratch->edges, count + 1) ||
        !KWR_RESERVE(engine, scratch->wanted, count / 16 + 2) ||
        !KWR_RESERVE(engine, scratch->solids, count / 2 + 1))
        return false;
    cells->edges = scratch->edges.items;
    for (int32_t i = 0; i <= cells->columns; i++)
        cells->edges[i] =
            cells->tiling->blitted && i
                ? cells->edges[i - 1] + cells->tiling->zoom.across.count
                : (int32_t)kwr_plane_column(cells->pass, &cells->tiling->plane,
                                            cells->left + KWR_PIXELS(cells->cell_width) * i);

    int32_t wrap = layer->shape.columns ? layer->shape.columns : INT32_MAX;
    int32_t at = (int32_t)(layer->shape.columns ? kwr_floor_modulo(first, wrap) : first);
    for (int32_t column = 0; column < cells->columns;) {
        if (!KWR_RESERVE(engine, scratch->segments, 1)) return false;
        int32_t length = kwr_min(KWR_CHUNK_SIDE - (at & KWR_CHUNK_MASK), cells->columns - column);
        if (at > wrap - length) length = wrap - at;
        scratch->segments.items[scratch->segments.count++] =
            (kwr_chunk_span){column, length, at, NULL};
        column += length;
        at = at + length == wrap ? 0 : at + length;
    }
    return true;
}

/* For a pixel that is in some column. */
static uint32_t column_at(const grid *cells, int32_t x) {
    if (cells->tiling->blitted)
        return (uint32_t)((uint64_t)(uint32_t)(x - cells->edges[0]) * cells->reciprocal >> 31);
    const kwr_plane *plane = &cells->tiling->plane;
    int64_t texel = plane->u.start + plane->u.across * (x - cells->pass->view.clip.left);
    return (uint32_t)((texel >> 32) + ((plane->origin.x - cells->left) >> 16)) /
           (uint32_t)cells->cell_width;
}

/* Sets a bit for each of the row's cells that is not wholly hidden. False if there is none. */
static bool find_wanted(grid *cells) {
    uint16_t *wanted = cells->scratch->wanted.items;
    memset(wanted, cells->cover ? 0 : 255, ((size_t)cells->columns / 16 + 2) * sizeof *wanted);
    if (!cells->cover) return true;
    const kwr_region *open = &cells->cover->open;
    while (cells->first_open < open->count &&
           open->items[cells->first_open].bottom <= cells->bounds.top)
        cells->first_open++;
    bool any = false;
    for (uint32_t i = cells->first_open;
         i < open->count && open->items[i].top < cells->bounds.bottom; i++) {
        int32_t left = kwr_max(open->items[i].left, cells->bounds.left);
        int32_t right = kwr_min(open->items[i].right, cells->bounds.right);
        if (left >= right) continue;
        uint32_t first = column_at(cells, left), last = column_at(cells, right - 1);
        uint32_t bits = 0xffffU << first % 16;
        for (uint32_t word = first / 16; word < last / 16; word++, bits = 0xffff)
            wanted[word] |= (uint16_t)bits;
        wanted[last / 16] |= (uint16_t)(bits & 0xffffU >> (15 - last % 16));
        any = true;
    }
    return any;
}

/* Each of these gives whether the cell hides what is behind it. */
static bool add_quad(grid *cells, int32_t column, kwr_cached_tile *cached, kwr_color color) {
    kwr_bounds bounds = cells->bounds;
    bounds.left = (int16_t)kwr_max(cells->edges[column], bounds.left);
    bounds.right = (int16_t)kwr_min(cells->edges[column + 1], bounds.right);
    if (!cached || color >> 24 == 0 || bounds.left >= bounds.right) return false;
    kwr_point at = {cells->left + KWR_PIXELS(cells->cell_width) * column, cells->top};
    kwr_texel_mapping mapping = kwr_plane_mapping(cells->pass, &cells->tiling->plane, at, bounds);
    kwr_pass_add_quad(cells->pass, cached, &mapping, (kwr_paint){.color = color});
    return kwr_pass_hides(cells->pass, cached, color);
}

KWR_INLINE bool add_blit(grid *cells, int32_t column, const kwr_cell_memo *memo, kwr_color color) {
    if (KWR_UNLIKELY(memo->op >= KWR_CELL_BLANK || color >> 24 == 0))
        return memo->op == KWR_CELL_UNBAKED && add_quad(cells, column, memo->cached, color);
    kwr_blit blit = {memo->pixels, (int16_t)cells->edges[column], (int16_t)cells->y, memo->color};
    unsigned op = memo->op;
    if (color != UINT32_MAX) op = kwr_pass_choose_blit(cells->pass, memo->cached, color, &blit);
    *cells->next[op]++ = blit;
    return (1U << KWR_BLIT_COPY | 1U << KWR_BLIT_TINT) >> op & 1;
}

/* Adds a segment's cells that have a bit in `bits`, and gives the bits of those that hide. */
static uint32_t add_cells(grid *cells, const kwr_chunk_span *segment, int first_index,
                          uint32_t bits) {
    kwr_tiling *tiling = cells->tiling;
    const kwr_pass *pass = cells->pass;
    const kwr_cell *values = segment->chunk->cells + first_index;
    const kwr_style *styles = segment->chunk->styles;
    int32_t column = segment->column;
    uint32_t solid = 0;
    if (tiling->blitted && !styles && pass->color == UINT32_MAX) {
        for (; bits; bits &= bits - 1) {
            int i = kwr_lowest_bit(bits);
            const kwr_cell_memo *memo = kwr_tiling_memo(tiling, values[i], 0);
            solid |= (uint32_t)add_blit(cells, column + i, memo, UINT32_MAX) << i;
        }
    }

    for (; bits; bits &= bits - 1) {
        int i = kwr_lowest_bit(bits);
        kwr_style style = styles ? styles[first_index + i] : (kwr_style){0};
        const kwr_cell_memo *memo = kwr_tiling_memo(tiling, values[i], style.palette);
        kwr_color color = kwr_style_color(pass, style);
        solid |= (uint32_t)(tiling->blitted ? add_blit(cells, column + i, memo, color)
                                            : add_quad(cells, column + i, memo->cached, color))
                 << i;
    }
    return solid;
}

static void note_solids(grid *cells, int32_t column, uint32_t bits) {
    kwr_column_range *solids = cells->scratch->solids.items;
    uint32_t *count = &cells->scratch->solids.count;
    while (bits) {
        uint32_t carried = bits + (bits & (0 - bits));
        kwr_column_range solid = {
            kwr_max(cells->edges[column + kwr_lowest_bit(bits)], cells->bounds.left),
            kwr_min(cells->edges[column + kwr_lowest_bit(carried)], cells->bounds.right)};
        if (*count && solids[*count - 1].right == solid.left)
            solids[*count - 1].right = solid.right;
        else solids[(*count)++] = solid;
        bits &= carried;
    }
}

static bool add_row(grid *cells, int row_in_chunk) {
    kwr_display_list *list = &cells->pass->list;
    kwr_grid_scratch *scratch = cells->scratch;
    for (int op = 0; cells->tiling->blitted && op < KWR_BLIT_OP_COUNT; op++) {
        if (!KWR_RESERVE(list->engine, list->blits[op], (uint32_t)cells->columns)) return false;
        cells->next[op] = list->blits[op].items + list->blits[op].count;
    }

    list->clip = cells->bounds;
    scratch->solids.count = 0;
    const kwr_chunk_span *segment = scratch->segments.items;
    for (const kwr_chunk_span *end = segment + scratch->segments.count; segment < end; segment++) {
        if (!segment->chunk) continue;
        int first = segment->layer_column & KWR_CHUNK_MASK;
        const uint16_t *wanted = scratch->wanted.items + (segment->column >> 4);
        uint32_t bits = ((uint32_t)wanted[1] << 16 | wanted[0]) >> (segment->column & 15) &
                        (uint32_t)segment->chunk->occupied[row_in_chunk] >> first &
                        ((1U << segment->count) - 1);
        if (!bits) continue;
        uint32_t solid = add_cells(cells, segment, row_in_chunk * KWR_CHUNK_SIDE + first, bits);
        if (cells->cover) note_solids(cells, segment->column, solid);
    }

    list->clip = cells->pass->view.clip;

    const kwr_zoom *zoom = &cells->tiling->zoom;
    kwr_blit_shape shape = {(int16_t)zoom->across.count, (int16_t)zoom->down.count,
                            kwr_baked_pitch(zoom->across.count), 0, (uint8_t)cells->pass->blend};
    for (; cells->tiling->blitted && shape.op < KWR_BLIT_OP_COUNT; shape.op++) {
        kwr_blits *blits = &list->blits[shape.op];
        uint32_t added = (uint32_t)(cells->next[shape.op] - blits->items) - blits->count;
        if (added) kwr_list_add_run(list, shape, cells->bounds, blits->count, added);
        blits->count += added;
    }

    if (scratch->solids.count)
        kwr_cover_rows(cells->cover, cells->bounds.top, cells->bounds.bottom, scratch->solids.items,
                       scratch->solids.count);
    return true;
}

static bool add_rows(grid *cells, kwr_cell_range rows) {
    kwr_pass *pass = cells->pass;
    const kwr_tile_layer *layer = cells->tiling->layer;
    kwr_coord height = KWR_PIXELS(layer->shape.cell_height);
    int32_t wrap = layer->shape.rows ? layer->shape.rows : INT32_MAX, chunk_row = INT32_MAX;
    int32_t row = (int32_t)(layer->shape.rows ? kwr_floor_modulo(rows.first, wrap) : rows.first);
    cells->top = rows.first * height;
    cells->y = (int32_t)kwr_plane_row(pass, &cells->tiling->plane, cells->top);
    for (int64_t left = rows.last - rows.first; left >= 0; left--) {
        int32_t below = (int32_t)kwr_plane_row(pass, &cells->tiling->plane, cells->top + height);
        cells->bounds = kwr_bounds_within(pass->view.clip, cells->edges[0], cells->y,
                                          cells->edges[cells->columns], below);
        if (below > cells->y && find_wanted(cells)) {
            kwr_chunk_span *segments = cells->scratch->segments.items;
            for (uint32_t i = 0;
                 row >> KWR_CHUNK_BITS != chunk_row && i < cells->scratch->segments.count; i++)
                segments[i].chunk = kwr_chunk_of(&layer->cells, segments[i].layer_column, row);
            chunk_row = row >> KWR_CHUNK_BITS;
            if (!add_row(cells, row & KWR_CHUNK_MASK)) return false;
        }
        cells->top += height;
        cells->y = below;
        row = row + 1 == wrap ? 0 : row + 1;
    }
    return true;
}

kwr_status kwr_tiling_add_grid(kwr_tiling *tiling, kwr_grid_scratch *scratch, kwr_cover *cover) {
    kwr_pass *pass = tiling->pass;
    const kwr_plane *plane = &tiling->plane;
    int32_t width = tiling->layer->shape.cell_width, height = tiling->layer->shape.cell_height;
    kwr_rect clip = kwr_rect_of_bounds(pass->view.clip);
    kwr_cell_range columns = kwr_tiling_columns(
        tiling, cell_at(plane->origin.x, 0, width),
        cell_at(plane->origin.x, plane->u.start + plane->u.across * (clip.width - 1), width));
    kwr_cell_range rows = kwr_tiling_rows(
        tiling, cell_at(plane->origin.y, 0, height),
        cell_at(plane->origin.y, plane->v.start + plane->v.down * (clip.height - 1), height));
    if (columns.first > columns.last || rows.first > rows.last) return KWR_OK;
    KWR_TRY(kwr_check_in_view(pass->list.engine, columns.last - columns.first + 1,
                              rows.last - rows.first + 1));
    grid cells = {
        .tiling = tiling,
        .pass = pass,
        .scratch = scratch,
        .cover = cover,
        .columns = (int32_t)(columns.last - columns.first + 1),
        .cell_width = width,
        .left = columns.first * KWR_PIXELS(width),
        .reciprocal = INT32_MAX / (uint32_t)tiling->zoom.across.count + 1,
    };
    bool added = lay_out_columns(&cells, columns.first) && add_rows(&cells, rows);
    if (cover) kwr_cover_settle(cover);
    pass->tiles += kwr_list_items(&pass->list);
    return added ? KWR_OK : KWR_ERR_MEMORY;
}

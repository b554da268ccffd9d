/* The cells in view on any orientation, in the order that Tiled draws them. */
#include "raster/sampling.h"
#include "render/tiles/tiles.h"

typedef struct walker {
    kwr_tiling *tiling;
    kwr_placed_cells *later;
    kwr_point low, high; /* Around the foot of every cell whose tile may be seen. */
} walker;

/* Cells at even steps, whose feet are at even steps too. */
typedef struct line {
    int64_t column, row;
    int32_t column_step, row_step;
    int64_t count;
} line;

static void visit(const walker *walk, const kwr_placed_cell *placed) {
    kwr_display_list *list = &walk->tiling->pass->list;
    if (placed->foot.x < walk->low.x || placed->foot.x > walk->high.x ||
        placed->foot.y < walk->low.y || placed->foot.y > walk->high.y)
        return;
    if (!walk->later) kwr_tiling_add_cell(walk->tiling, placed);
    else if (KWR_RESERVE(list->engine, *walk->later, 1))
        walk->later->items[walk->later->count++] = *placed;
    else list->failed = true;
}

static void walk_line(const walker *walk, line along) {
    if (along.count <= 0) return;
    const kwr_tile_layer *layer = walk->tiling->layer;
    const kwr_tile_layer_desc *shape = &layer->shape;
    bool wraps = kwr_tile_layer_can_repeat(layer);
    kwr_place place = {
        (int32_t)(wraps ? kwr_floor_modulo(along.column, shape->columns) : along.column),
        (int32_t)(wraps ? kwr_floor_modulo(along.row, shape->rows) : along.row)};
    kwr_point foot = kwr_cell_foot(shape, place);
    kwr_point step = kwr_cell_foot(
        shape, (kwr_place){place.column + along.column_step, place.row + along.row_step});
    step = (kwr_point){step.x - foot.x, step.y - foot.y};
    foot.x += KWR_PIXELS((along.column - place.column) * shape->cell_width);
    foot.y += KWR_PIXELS((along.row - place.row) * shape->cell_height);

    const bool rightwards = KWR_SHORTCUTS && along.column_step == 1 && along.row_step == 0;
    const kwr_chunk *chunk = NULL;
    kwr_place in_chunk = {~place.column, 0};
    for (int32_t i = 0; i < along.count; i++) {
        if (((place.column ^ in_chunk.column) | (place.row ^ in_chunk.row)) >> KWR_CHUNK_BITS) {
            chunk = kwr_chunk_of(&layer->cells, place.column, place.row);
            in_chunk = place;
        }

        /* Along a row, all of a chunk's empty cells that come next are passed over at once. */
        int index = kwr_cell_index(place.column, place.row);
        if (rightwards && !(chunk && chunk->cells[index])) {
            uint32_t ahead =
                (chunk ? chunk->occupied[index >> KWR_CHUNK_BITS] : 0U) | 1U << KWR_CHUNK_SIDE;
            int32_t empty = kwr_lowest_bit(ahead >> (index & KWR_CHUNK_MASK));
            if (wraps) empty = kwr_min(empty, shape->columns - place.column);
            i += empty - 1;
            place.column += empty - 1;
        } else if (chunk && chunk->cells[index])
            visit(walk, &(kwr_placed_cell){{foot.x + i * step.x, foot.y + i * step.y},
                                           chunk->cells[index],
                                           chunk->styles ? chunk->styles[index] : (kwr_style){0}});
        place.column += along.column_step;
        place.row += along.row_step;
        if (wraps && (uint32_t)place.column >= (uint32_t)shape->columns)
            place.column -= along.column_step * shape->columns;
    }
}

static void walk_rows(const walker *walk, kwr_cell_range columns, kwr_cell_range rows) {
    const kwr_tile_layer_desc *shape = &walk->tiling->layer->shape;
    kwr_render_order order = kwr_is_staggered(shape) ? KWR_RIGHT_DOWN : shape->render_order;
    bool leftwards = order == KWR_LEFT_DOWN || order == KWR_LEFT_UP;
    bool upwards = order == KWR_RIGHT_UP || order == KWR_LEFT_UP;
    for (int64_t i = 0; i <= rows.last - rows.first; i++)
        walk_line(walk, (line){leftwards ? columns.last : columns.first,
                               upwards ? rows.last - i : rows.first + i, leftwards ? -1 : 1, 0,
                               columns.last - columns.first + 1});
}

/* In each row the raised columns come first, and then the lowered ones. */
static void walk_staggered_columns(const walker *walk, kwr_cell_range columns,
                                   kwr_cell_range rows) {
    bool starts_low = kwr_line_is_shifted(&walk->tiling->layer->shape, (int32_t)columns.first);
    for (int64_t row = rows.first; row <= rows.last; row++) {
        for (int low = 0; low < 2; low++) {
            int64_t first = columns.first + (starts_low != low);
            walk_line(walk, (line){first, row, 2, 0, (columns.last - first + 2) / 2});
        }
    }
}

static void walk_diagonals(const walker *walk, kwr_cell_range gaps, kwr_cell_range sums) {
    kwr_cell_range columns = kwr_tiling_columns(walk->tiling, -KWR_PLACE_MAX, KWR_PLACE_MAX);
    kwr_cell_range rows = kwr_tiling_rows(walk->tiling, -KWR_PLACE_MAX, KWR_PLACE_MAX);
    for (int64_t sum = sums.first; sum <= sums.last; sum++) {
        int64_t first =
            kwr_max64((sum + gaps.first + 1) >> 1, kwr_max64(columns.first, sum - rows.last));
        int64_t last = kwr_min64((sum + gaps.last) >> 1, kwr_min64(columns.last, sum - rows.first));
        walk_line(walk, (line){first, sum - first, 1, -1, last - first + 1});
    }
}

static void find_diagonals(const walker *walk, kwr_cell_range *gaps, kwr_cell_range *sums) {
    const kwr_tile_layer_desc *shape = &walk->tiling->layer->shape;
    kwr_coord half_width = KWR_PIXELS(shape->cell_width) / 2;
    kwr_coord half_height = KWR_PIXELS(shape->cell_height) / 2;
    kwr_cell_range columns = kwr_tiling_columns(walk->tiling, -KWR_PLACE_MAX, KWR_PLACE_MAX);
    kwr_cell_range rows = kwr_tiling_rows(walk->tiling, -KWR_PLACE_MAX, KWR_PLACE_MAX);
    *sums = (kwr_cell_range){
        kwr_max64(kwr_floor_divide(walk->low.y, half_height) - 2, columns.first + rows.first),
        kwr_min64(kwr_floor_divide(walk->high.y, half_height) - 2, columns.last + rows.last)};
    *gaps = (kwr_cell_range){
        kwr_max64(kwr_floor_divide(walk->low.x, half_width) + 1 - shape->origin_rows,
                  columns.first - rows.last),
        kwr_min64(kwr_floor_divide(walk->high.x, half_width) + 1 - shape->origin_rows,
                  columns.last - rows.first)};
}

static void find_ranges(const walker *walk, kwr_cell_range *columns, kwr_cell_range *rows) {
    const kwr_tile_layer_desc *shape = &walk->tiling->layer->shape;
    if (shape->orientation == KWR_ORTHOGONAL) {
        *columns = (kwr_cell_range){kwr_floor_divide(walk->low.x, KWR_PIXELS(shape->cell_width)),
                                    kwr_floor_divide(walk->high.x, KWR_PIXELS(shape->cell_width))};
        *rows =
            (kwr_cell_range){kwr_floor_divide(walk->low.y, KWR_PIXELS(shape->cell_height)) - 1,
                             kwr_floor_divide(walk->high.y, KWR_PIXELS(shape->cell_height)) - 1};
        return;
    }

    enum { FROM_FOOT_TO_CELL = 2 };
    *columns = *rows = (kwr_cell_range){INT32_MAX, INT32_MIN};
    for (int corner = 0; corner < 4; corner++) {
        kwr_point point = {corner & 1 ? walk->high.x : walk->low.x,
                           corner & 2 ? walk->high.y : walk->low.y};
        kwr_place place =
            kwr_cell_at(shape, (kwr_point){kwr_clamp64(point.x, -KWR_COORD_MAX, KWR_COORD_MAX),
                                           kwr_clamp64(point.y, -KWR_COORD_MAX, KWR_COORD_MAX)});
        columns->first = kwr_min64(columns->first, place.column - FROM_FOOT_TO_CELL);
        columns->last = kwr_max64(columns->last, place.column + FROM_FOOT_TO_CELL);
        rows->first = kwr_min64(rows->first, place.row - FROM_FOOT_TO_CELL);
        rows->last = kwr_max64(rows->last, place.row + FROM_FOOT_TO_CELL);
    }
}

static walker walker_for(kwr_tiling *tiling, kwr_placed_cells *later) {
    kwr_box seen = tiling->plane.seen;
    kwr_coord far = KWR_PIXELS(tiling->farthest);
    return (walker){
        tiling,
        later,
        {seen.x - far - KWR_PIXELS(tiling->widest), seen.y - far},
        {seen.x + seen.width + far, seen.y + seen.height + far + KWR_PIXELS(tiling->tallest)},
    };
}

kwr_status kwr_tiling_span(kwr_tiling *tiling, kwr_cell_range *across, kwr_cell_range *down) {
    walker walk = walker_for(tiling, NULL);
    bool diagonal = tiling->layer->shape.orientation == KWR_ISOMETRIC;
    if (diagonal) {
        find_diagonals(&walk, across, down);
    } else {
        find_ranges(&walk, across, down);
        *across = kwr_tiling_columns(tiling, across->first, across->last);
        *down = kwr_tiling_rows(tiling, down->first, down->last);
    }

    if (across->first > across->last) down->last = down->first - 1;
    if (down->first > down->last) return KWR_OK;
    return kwr_check_in_view(tiling->pass->list.engine,
                             ((across->last - across->first) >> diagonal) + 1,
                             down->last - down->first + 1);
}

kwr_status kwr_tiling_walk(kwr_tiling *tiling, kwr_placed_cells *later) {
    const kwr_tile_layer_desc *shape = &tiling->layer->shape;
    walker walk = walker_for(tiling, later);
    kwr_cell_range across, down;
    KWR_TRY(kwr_tiling_span(tiling, &across, &down));
    if (shape->orientation == KWR_ISOMETRIC) walk_diagonals(&walk, across, down);
    else if (kwr_is_staggered(shape) && shape->stagger_x)
        walk_staggered_columns(&walk, across, down);
    else walk_rows(&walk, across, down);
    return KWR_OK;
}

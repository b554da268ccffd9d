#include "logic/lights/block_edges.h"

static kwr_status stop_at_any(void *context, const kwr_wall_part *part) {
    (void)context, (void)part;
    return KWR_ERR_ARGUMENT;
}

static bool is_on_grid(const kwr_collision_map *map, const kwr_collision_map *first) {
    return map->layer && map->orthogonal && !map->reach.x && !map->reach.y &&
           kwr_same_point(map->origin, first->origin) &&
           map->rulers[KWR_X].pixels == first->rulers[KWR_X].pixels &&
           map->rulers[KWR_Y].pixels == first->rulers[KWR_Y].pixels;
}

static bool read_map(kwr_collision_map *map, kwr_rect cells, kwr_rect all, kwr_block_grid *out) {
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        uint32_t solid = 0, bit = 1U << (cells.x - all.x);
        for (int32_t column = cells.x; column < cells.x + cells.width; column++, bit <<= 1) {
            const kwr_solid *shape = kwr_collision_shape(map, (kwr_place){column, row});
            if (!shape || shape->type == KWR_COLLIDER_ONE_WAY) continue;
            if (shape->type != KWR_COLLIDER_BLOCK) return false;
            solid |= bit;
        }
        out->solid[1 + row - all.y] |= solid;
    }
    return true;
}

bool kwr_read_blocks(kwr_walls *walls, kwr_corners area, kwr_block_grid *out) {
    if (!walls->maps) return false;
    kwr_collision_map *first = walls->maps, *const end = walls->maps + walls->count;
    while (first < end && !is_on_grid(first, first)) first++;
    if (first == end) return false;

    kwr_rect all = {0};
    for (kwr_collision_map *map = walls->maps; map < end; map++) {
        if (is_on_grid(map, first)) all = kwr_rect_unite(all, kwr_collision_cells(map, area));
        else if (kwr_collision_visit(map, area, stop_at_any, NULL) != KWR_OK) return false;
    }

    /* With cells no larger than the radius, no edge ends too far away. */
    const kwr_vec cell = {first->rulers[KWR_X].pixels * KWR_ONE,
                          first->rulers[KWR_Y].pixels * KWR_ONE};
    const kwr_coord across = area.high.x - area.low.x;
    if (kwr_max(all.width, all.height) > KWR_BLOCK_GRID_SIDE ||
        kwr_max(cell.x, cell.y) > across / 2)
        return false;

    *out = (kwr_block_grid){.cell = cell, .rows = kwr_rect_empty(all) ? 0 : all.height};
    out->corner = out->rows ? kwr_collision_corner(first, (kwr_place){all.x, all.y}) : area.low;
    for (kwr_collision_map *map = first; map < end; map++) {
        const kwr_rect cells =
            is_on_grid(map, first) ? kwr_collision_cells(map, area) : (kwr_rect){0};
        if (!kwr_rect_empty(cells) && !read_map(map, cells, all, out)) return false;
    }
    return true;
}

typedef struct tracer {
    kwr_engine *engine;
    const kwr_block_grid *grid;
    kwr_vec corner; /* From the light. */
    kwr_fixed radius;
    kwr_shadow_edges *out;
    bool failed;
} tracer;

/* Between two corners of cells. It counts only if it runs clockwise about the light. */
static void add_edge(tracer *work, kwr_place from, kwr_place to) {
    const kwr_vec corner = work->corner, cell = work->grid->cell;
    const kwr_shadow_edge edge = {{corner.x + from.column * cell.x, corner.y + from.row * cell.y},
                                  {corner.x + to.column * cell.x, corner.y + to.row * cell.y}};
    if ((int64_t)edge.from.x * edge.to.y > (int64_t)edge.from.y * edge.to.x &&
        kwr_edge_may_be_within(edge, work->radius))
        work->failed |= !kwr_add_shadow_edge(work->engine, work->out, edge);
}

/* Along the line above a row: the tops of walls if that is above the light, or else their bottoms.
 */
static void add_level_sides(tracer *work, int32_t row) {
    const uint32_t above = work->grid->solid[row], below = work->grid->solid[row + 1];
    const bool tops = work->corner.y + row * work->grid->cell.y < 0;
    for (uint32_t sides = tops ? below & ~above : above & ~below; sides;) {
        const uint32_t carried = sides + (sides & (0 - sides)); /* Past the lowest run of ones. */
        const kwr_place left = {kwr_lowest_bit(sides), row}, right = {kwr_lowest_bit(carried), row};
        add_edge(work, tops ? left : right, tops ? right : left);
        sides &= carried;
    }
}

/* A bit for each line between columns at which a wall of that row ends on the right, or begins. */
static uint32_t upright_sides(const tracer *work, int32_t row, bool on_right) {
    const uint32_t solid = work->grid->solid[row + 1];
    return on_right ? solid << 1 & ~solid : solid & ~(solid << 1);
}

/* Those that begin in this row. */
static void add_upright_sides(tracer *work, int32_t row, bool on_right) {
    uint32_t sides = upright_sides(work, row, on_right) & ~upright_sides(work, row - 1, on_right);
    for (; sides; sides &= sides - 1) {
        const kwr_place top = {kwr_lowest_bit(sides), row};
        kwr_place bottom = {top.column, row + 1};
        while (upright_sides(work, bottom.row, on_right) >> top.column & 1) bottom.row++;
        add_edge(work, on_right ? top : bottom, on_right ? bottom : top);
    }
}

kwr_status kwr_add_block_edges(kwr_engine *engine, const kwr_block_grid *grid, kwr_point center,
                               kwr_fixed radius, kwr_shadow_edges *out) {
    const kwr_vec corner = {(kwr_fixed)(grid->corner.x - center.x),
                            (kwr_fixed)(grid->corner.y - center.y)};
    tracer work = {engine, grid, corner, radius, out, false};
    for (int32_t row = 0; row < grid->rows; row++) {
        add_level_sides(&work, row);
        add_upright_sides(&work, row, false);
        add_upright_sides(&work, row, true);
    }
    add_level_sides(&work, grid->rows);
    return work.failed ? KWR_ERR_MEMORY : KWR_OK;
}

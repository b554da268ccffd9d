/* Whether a list of walls reaches into a cell, which makes that cell solid to a pathfinder. */
#include "logic/geometry/cells.h"
#include "logic/paths/cost_cache.h"

typedef struct cell_test {
    kwr_point corners[8]; /* In the world, clockwise. Some are the same. */
    kwr_corners box;
} cell_test;

/* How far a point is to the right of the way from a to b, times the length of that way. All are
 * within a few thousand pixels. */
static int64_t right_of(kwr_point a, kwr_point b, kwr_point point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/* Whether no point is to the right of the way from a to b by more than KWR_SLACK. */
static bool keeps_left(kwr_point a, kwr_point b, const kwr_point *points, int count) {
    int64_t slack = KWR_SLACK * (kwr_abs64(b.x - a.x) + kwr_abs64(b.y - a.y));
    for (int i = 0; i < count; i++)
        if (right_of(a, b, points[i]) > slack) return false;
    return !kwr_same_point(a, b);
}

/* By the separating axis theorem, for an edge or for a convex shape that goes clockwise. */
static bool enters(const cell_test *cell, const kwr_point *points, int count) {
    for (int i = 0; i < 8; i++)
        if (keeps_left(cell->corners[i], cell->corners[(i + 1) % 8], points, count)) return false;
    for (int i = 0; i < count; i++)
        if (keeps_left(points[i], points[(i + 1) % count], cell->corners, 8)) return false;
    return true;
}

/* A thin wall between two cells must close one of them. It is taken to lie a little to the right,
 * or below. */
static bool edge_enters(const cell_test *cell, kwr_wall edge) {
    kwr_point shift = {0, 0};
    if (edge.type != KWR_WALL_SIDE) {
        bool forward = edge.normal.x ? edge.normal.x > 0 : edge.normal.y > 0;
        shift = kwr_times(edge.normal, forward ? 8 * KWR_SLACK : -8 * KWR_SLACK);
    }
    return enters(
        cell, (kwr_point[]){kwr_point_plus(edge.from, shift), kwr_point_plus(edge.to, shift)}, 2);
}

static bool part_enters(const cell_test *cell, const kwr_wall_part *part) {
    if (!part->set) {
        kwr_corners box = part->box;
        return enters(
            cell,
            (kwr_point[]){box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, 4);
    }

    const kwr_outline_set *set = part->set;
    kwr_corners area = kwr_wall_part_localize(part, cell->box);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->edge_tree, &area, &cursor, &i);)
        if (edge_enters(cell, kwr_outline_wall(set, i, part->at))) return true;
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->outline_tree, &area, &cursor, &i);)
        if (kwr_outline_holds(set, i, kwr_corners_middle(area))) return true;
    return false;
}

/* Ends the search, by failing, at the first that does. */
static kwr_status stop_if_entered(void *context, const kwr_wall_part *part) {
    return part_enters(context, part) ? KWR_ERR_ARGUMENT : KWR_OK;
}

kwr_status kwr_walls_enter_cell(kwr_walls *walls, const kwr_tile_layer *layer, kwr_place place,
                                bool *out) {
    cell_test cell;
    for (int i = 0; i < 8; i++) {
        kwr_point at = cell.corners[i] = kwr_point_plus(kwr_cell_corner(&layer->shape, place, i),
                                                        layer->batch.layer.desc.offset);
        cell.box = i ? kwr_corners_unite(cell.box, (kwr_corners){at, at}) : (kwr_corners){at, at};
    }

    kwr_status status =
        kwr_walls_visit(walls, kwr_corners_grown(cell.box, 1), stop_if_entered, &cell);
    *out = status == KWR_ERR_ARGUMENT;
    return *out ? KWR_OK : status;
}

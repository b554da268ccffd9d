#include "logic/walls/outline.h"

#include "logic/geometry/triangles.h"

#include <kawara/paths.h>

/* A longer edge is kept in pieces. Its normal is then exact to a unit along all of each. */
#define LONGEST_EDGE KWR_PIXELS(2048)

static void drop_repeats(kwr_figure *figure) {
    kwr_point *points = figure->points.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < figure->points.count; i++)
        if (!kept || !kwr_same_point(points[i], points[kept - 1])) points[kept++] = points[i];
    if (!figure->open && kept > 1 && kwr_same_point(points[0], points[kept - 1])) kept--;
    figure->points.count = kept;
}

static void reverse(kwr_points *points) {
    for (uint32_t i = 0, j = points->count - 1; i < j; i++, j--) {
        kwr_point swapped = points->items[i];
        points->items[i] = points->items[j];
        points->items[j] = swapped;
    }
}

/* Positive if it goes clockwise on the screen, and zero if it has no inside. */
static kwr_status find_winding(kwr_engine *engine, const kwr_figure *figure, int32_t *out) {
    const kwr_point *points = figure->points.items;
    uint32_t count = figure->points.count;
    if (figure->convex) {
        int64_t area = 0;
        for (uint32_t i = 2; i < count; i++)
            area += kwr_cross(kwr_vertex_of(points[0], points[i - 1]),
                              kwr_vertex_of(points[0], points[i]));
        *out = (area > 0) - (area < 0);
        return KWR_OK;
    }

    kwr_vertex *corners = kwr_alloc(engine, count, sizeof *corners);
    if (!corners) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count; i++) corners[i] = kwr_vertex_of(points[0], points[i]);
    kwr_status status = kwr_polygon_winding(engine, corners, count, out);
    kwr_free(engine, corners);
    return status == KWR_ERR_LIMIT ? KWR_ERR_ARGUMENT : status;
}

/* Turns a polygon clockwise, and a one-way line so that it is open above. */
static kwr_status orient(kwr_engine *engine, kwr_figure *figure) {
    kwr_points *points = &figure->points;
    int32_t winding = 1;
    if (!figure->open) KWR_TRY(find_winding(engine, figure, &winding));
    else if (figure->one_way && points->items[points->count - 1].x < points->items[0].x)
        winding = -1;

    if (!winding) return kwr_fail(engine, KWR_ERR_ARGUMENT, "it is empty");
    if (winding < 0) reverse(points);
    return KWR_OK;
}

static kwr_status add_edge(kwr_engine *engine, kwr_outline_set *set, kwr_point from, kwr_point to) {
    kwr_point way = kwr_point_minus(to, from);
    int64_t pieces = kwr_max64(kwr_abs64(way.x), kwr_abs64(way.y)) / LONGEST_EDGE + 1;
    if (set->edges.count + pieces > KWR_MESH_MAX_POINTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the walls have over %d edges", KWR_MESH_MAX_POINTS);
    if (!KWR_RESERVE(engine, set->edges, (uint32_t)pieces)) return KWR_ERR_MEMORY;

    kwr_point start = from;
    for (int64_t piece = 1; piece <= pieces; piece++) {
        kwr_point end = {from.x + way.x * piece / pieces, from.y + way.y * piece / pieces};
        kwr_vec along = kwr_polar_of(kwr_point_minus(end, start)).unit;
        set->edges.items[set->edges.count++] = (kwr_outline_edge){
            kwr_corners_around(start, end), start, end, {along.y, -along.x}, set->outlines.count};
        start = end;
    }
    return KWR_OK;
}

kwr_status kwr_outline_add(kwr_engine *engine, kwr_outline_set *set, kwr_figure *figure,
                           uint32_t object) {
    drop_repeats(figure);
    const kwr_point *points = figure->points.items;
    uint32_t count = figure->points.count;
    if (count < (figure->open ? 2U : 3U)) return kwr_fail(engine, KWR_ERR_ARGUMENT, "it is empty");

    kwr_outline outline = {{points[0], points[0]}, set->edges.count, .object = object};
    for (uint32_t i = 1; i < count; i++)
        outline.box = kwr_corners_unite(outline.box, (kwr_corners){points[i], points[i]});
    kwr_point size = kwr_point_minus(outline.box.high, outline.box.low);
    if (size.x > KWR_WALL_MAX_SIDE || size.y > KWR_WALL_MAX_SIDE)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "it is over %lld pixels across",
                        (long long)(KWR_WALL_MAX_SIDE >> 16));
    KWR_TRY(orient(engine, figure));

    if (!KWR_RESERVE(engine, set->outlines, 1)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count - figure->open; i++) {
        kwr_point from = points[i], to = points[i + 1 < count ? i + 1 : 0];
        /* Of a one-way polygon only the top holds. */
        if (figure->open || !figure->one_way || to.x > from.x)
            KWR_TRY(add_edge(engine, set, from, to));
    }
    outline.count = set->edges.count - outline.first;
    outline.type = figure->open ? KWR_WALL_LINE : KWR_WALL_SIDE;
    if (figure->one_way) outline.type = KWR_WALL_ONE_WAY;
    set->outlines.items[set->outlines.count++] = outline;
    return KWR_OK;
}

enum { BITMAP_WORDS = 4, BITMAP_SIDE = 64 * BITMAP_WORDS, FEWEST_FOR_BITMAP = 6 };

/* The squares of the bitmap under an area that touches the set. Both ends are included. */
static kwr_corners squares_under(const kwr_outline_set *set, kwr_corners area) {
    kwr_corners all = set->outline_tree.nodes[1];
    area = kwr_corners_moved(kwr_corners_shared(area, all), -all.low.x, -all.low.y);
    return (kwr_corners){{area.low.x >> set->shift, area.low.y >> set->shift},
                         {area.high.x >> set->shift, area.high.y >> set->shift}};
}

static uint64_t bits_in_word(const kwr_corners *squares, int64_t word) {
    int64_t first = kwr_max64(squares->low.x - 64 * word, 0);
    int64_t last = kwr_min64(squares->high.x - 64 * word, 63);
    return UINT64_MAX << first & UINT64_MAX >> (63 - last);
}

static kwr_status make_bitmap(kwr_engine *engine, kwr_outline_set *set) {
    set->covered = kwr_alloc(engine, BITMAP_SIDE, BITMAP_WORDS * sizeof *set->covered);
    if (!set->covered) return KWR_ERR_MEMORY;
    kwr_point size =
        kwr_point_minus(set->outline_tree.nodes[1].high, set->outline_tree.nodes[1].low);
    while (kwr_max64(size.x, size.y) >> set->shift >= BITMAP_SIDE) set->shift++;

    for (uint32_t i = 0; i < set->outlines.count; i++) {
        kwr_corners squares = squares_under(set, set->outlines.items[i].box);
        for (int64_t row = squares.low.y; row <= squares.high.y; row++)
            for (int64_t word = squares.low.x / 64; word <= squares.high.x / 64; word++)
                set->covered[row * BITMAP_WORDS + word] |= bits_in_word(&squares, word);
    }
    return KWR_OK;
}

bool kwr_outline_may_touch(const kwr_outline_set *set, kwr_corners area) {
    if (!set->covered) return set->outline_tree.leaves != 0;
    if (!kwr_corners_touch(&set->outline_tree.nodes[1], &area)) return false;
    kwr_corners squares = squares_under(set, area);
    for (int64_t row = squares.low.y; row <= squares.high.y; row++)
        for (int64_t word = squares.low.x / 64; word <= squares.high.x / 64; word++)
            if (set->covered[row * BITMAP_WORDS + word] & bits_in_word(&squares, word)) return true;
    return false;
}

kwr_status kwr_outline_finish(kwr_engine *engine, kwr_outline_set *set) {
    KWR_TRY(kwr_box_tree_build(engine, &set->edge_tree, set->edges.items, sizeof(kwr_outline_edge),
                               set->edges.count));
    KWR_TRY(kwr_box_tree_build(engine, &set->outline_tree, set->outlines.items, sizeof(kwr_outline),
                               set->outlines.count));
    return set->outlines.count >= FEWEST_FOR_BITMAP ? make_bitmap(engine, set) : KWR_OK;
}

void kwr_outline_free(kwr_engine *engine, kwr_outline_set *set) {
    kwr_free(engine, set->covered);
    kwr_free(engine, set->edges.items);
    kwr_free(engine, set->outlines.items);
    kwr_box_tree_free(engine, &set->edge_tree);
    kwr_box_tree_free(engine, &set->outline_tree);
    *set = (kwr_outline_set){0};
}

/* Counts the edges to the point's right. As with a box, the left and top borders are inside. */
bool kwr_outline_holds(const kwr_outline_set *set, uint32_t outline, kwr_point point) {
    const kwr_outline *polygon = &set->outlines.items[outline];
    if (polygon->type != KWR_WALL_SIDE ||
        !kwr_corners_touch(&polygon->box, &(kwr_corners){point, point}))
        return false;

    kwr_corners ray = {point, {polygon->box.high.x, point.y}};
    bool inside = false;
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->edge_tree, &ray, &cursor, &i);) {
        const kwr_outline_edge *edge = &set->edges.items[i];
        if (edge->outline != outline || (edge->from.y > point.y) == (edge->to.y > point.y))
            continue;
        kwr_point way = kwr_point_minus(edge->to, edge->from);
        kwr_point to_edge = kwr_point_minus(edge->from, point);
        int64_t side = to_edge.x * way.y - to_edge.y * way.x;
        inside ^= way.y > 0 ? side > 0 : side < 0;
    }
    return inside;
}

bool kwr_outline_overlaps(const kwr_outline_set *set, uint32_t outline, const kwr_hull *hull) {
    kwr_corners area = kwr_hull_box(*hull);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->edge_tree, &area, &cursor, &i);) {
        if (set->edges.items[i].outline != outline) continue;
        kwr_wall wall = kwr_outline_wall(set, i, (kwr_point){0, 0});
        /* An area may be larger than any body. Only its part around the edge matters. */
        kwr_hull near = *hull;
        if (!hull->radius)
            near.core =
                kwr_corners_shared(area, kwr_corners_grown(set->edges.items[i].box, KWR_ONE));
        if (kwr_wall_gap(&wall, &near).distance < -KWR_SLACK) return true;
    }
    return kwr_outline_holds(set, outline, kwr_corners_middle(area));
}

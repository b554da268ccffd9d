#include "logic/paths/obstacles.h"

#include "logic/paths/triangles.h"

enum { THIN_WALL = 2 }; /* Half the thickness of a line, in units. Any less could be welded away. */

static int32_t units_of(kwr_coord offset) {
    int64_t units = (offset + (1 << (KWR_SPOT_SHIFT - 1))) >> KWR_SPOT_SHIFT;
    return (int32_t)kwr_clamp64(units, -KWR_SPOT_MAX, KWR_SPOT_MAX);
}

kwr_spot kwr_spot_of(kwr_point origin, kwr_point point) {
    return (kwr_spot){units_of(point.x - origin.x), units_of(point.y - origin.y)};
}

static kwr_status add_loop(kwr_engine *engine, kwr_loops *loops, const kwr_spot *spots,
                           uint32_t count, bool backwards) {
    for (uint32_t i = 0; i < count; i++) {
        kwr_spot a = spots[i], b = spots[i + 1 < count ? i + 1 : 0];
        KWR_TRY(kwr_loops_add(engine, loops, backwards ? b : a, backwards ? a : b));
    }
    return KWR_OK;
}

/* What a small square covers on its way from a to b. */
static kwr_status add_thin_wall(kwr_engine *engine, kwr_loops *loops, kwr_spot a, kwr_spot b) {
    if (kwr_same_spot(a, b)) return KWR_OK;
    kwr_spot ahead = {b.x > a.x ? THIN_WALL : -THIN_WALL, b.y > a.y ? THIN_WALL : -THIN_WALL};
    kwr_spot left = {-ahead.y, ahead.x};
    const kwr_spot hull[6] = {kwr_spot_minus(a, ahead), kwr_spot_minus(a, left),
                              kwr_spot_minus(b, left),  kwr_spot_plus(b, ahead),
                              kwr_spot_plus(b, left),   kwr_spot_plus(a, left)};
    return add_loop(engine, loops, hull, KWR_COUNT(hull), false);
}

/* 1 if a polygon has its inside on the left, -1 if on the right, and 0 if it has none. Depths also
 * tell of a crossing that is right at a corner, which comparing the sides would not. */
static kwr_status find_winding(kwr_engine *engine, const kwr_spots *corners, int32_t *out) {
    kwr_loops alone = {0};
    kwr_triangles mesh = {0};
    kwr_status status = add_loop(engine, &alone, corners->items, corners->count, false);
    if (status == KWR_OK) status = kwr_triangulate(engine, &alone, 0, &mesh);
    int32_t lowest = 0, highest = 0;
    for (uint32_t i = 0; status == KWR_OK && i < mesh.edge_count / 3; i++) {
        lowest = kwr_min(lowest, mesh.depths[i]);
        highest = kwr_max(highest, mesh.depths[i]);
    }
    kwr_free(engine, alone.items);
    kwr_triangles_free(engine, &mesh);
    *out = lowest + highest;
    if (highest - lowest > 1)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "the polygon crosses itself");
    return status;
}

typedef struct gathering {
    kwr_engine *engine;
    kwr_loops *loops;
    kwr_point origin;
    kwr_spots corners;
    KWR_ARRAY(kwr_point) points;
} gathering;

static kwr_status add_shape(gathering *work, kwr_obstacle shape) {
    kwr_engine *engine = work->engine;
    KWR_TRY(kwr_check_range(engine, "its number of points", shape.count, 0, KWR_MESH_MAX_POINTS));
    work->corners.count = 0;
    if (!KWR_RESERVE(engine, work->corners, shape.count)) return KWR_ERR_MEMORY;
    kwr_spot *corners = work->corners.items;
    for (uint32_t i = 0; i < shape.count; i++) {
        KWR_TRY(kwr_check_point(engine, "a point", shape.points[i]));
        corners[work->corners.count++] = kwr_spot_of(work->origin, shape.points[i]);
        if (!kwr_spot_in_reach(corners[i]))
            return kwr_fail(engine, KWR_ERR_LIMIT, "it reaches too far out of the mesh's bounds");
    }
    int32_t winding = 0;
    if (!shape.open) KWR_TRY(find_winding(engine, &work->corners, &winding));
    if (winding) return add_loop(engine, work->loops, corners, shape.count, winding < 0);
    for (uint32_t i = 1; i < shape.count; i++)
        KWR_TRY(add_thin_wall(engine, work->loops, corners[i - 1], corners[i]));
    return KWR_OK;
}

static kwr_status add_obstacle(gathering *work, kwr_obstacle obstacle) {
    if (!obstacle.points || obstacle.count < (obstacle.open ? 2U : 3U))
        return kwr_fail(work->engine, KWR_ERR_ARGUMENT, "a polygon needs 3 points, and a line 2");
    return add_shape(work, obstacle);
}

static kwr_status add_object(gathering *work, const kwr_map_object *object) {
    if (object->shape == KWR_OBJECT_POINT || object->shape == KWR_OBJECT_TEXT) return KWR_OK;
    kwr_obstacle shape = {.open = object->shape == KWR_OBJECT_POLYLINE};
    KWR_TRY(kwr_map_object_outline(work->engine, object, NULL, 0, &shape.count));
    if (!KWR_RESERVE(work->engine, work->points, shape.count)) return KWR_ERR_MEMORY;
    KWR_TRY(kwr_map_object_outline(work->engine, object, work->points.items, shape.count,
                                   &shape.count));
    shape.points = work->points.items;
    return add_shape(work, shape);
}

static kwr_status add_all(gathering *work, const kwr_mesh_desc *desc) {
    kwr_engine *engine = work->engine;
    if (desc->obstacle_count && !desc->obstacles)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "obstacles is NULL");
    for (uint32_t i = 0; i < desc->obstacle_count; i++) {
        kwr_obstacle obstacle = desc->obstacles[i];
        kwr_status status = add_obstacle(work, obstacle);
        if (status == KWR_OK) continue;
        if (!obstacle.points || !obstacle.count)
            return kwr_fail(engine, status, "an obstacle: %s", engine->message);
        return kwr_fail(engine, status, "the obstacle that starts at %lld, %lld: %s",
                        (long long)(obstacle.points->x >> 16),
                        (long long)(obstacle.points->y >> 16), engine->message);
    }
    for (uint32_t i = 0; i < desc->object_count; i++) {
        const kwr_map_object *object = desc->objects ? desc->objects[i] : NULL;
        if (!object) return kwr_fail(engine, KWR_ERR_ARGUMENT, "an object is NULL");
        kwr_status status = add_object(work, object);
        if (status != KWR_OK)
            return kwr_fail(engine, status, "object %u of layer \"%s\": %s", (unsigned)object->id,
                            object->layer ? object->layer->name : "", engine->message);
    }
    return KWR_OK;
}

kwr_status kwr_loops_add_obstacles(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                                   const kwr_mesh_desc *desc) {
    gathering work = {.engine = engine, .loops = loops, .origin = origin};
    kwr_status status = add_all(&work, desc);
    kwr_free(engine, work.corners.items);
    kwr_free(engine, work.points.items);
    return status;
}

kwr_status kwr_loops_open_box(kwr_engine *engine, kwr_loops *loops, kwr_point origin, kwr_box box) {
    kwr_spot low = kwr_spot_of(origin, (kwr_point){box.x, box.y});
    kwr_spot high = kwr_spot_of(origin, (kwr_point){box.x + box.width, box.y + box.height});
    const kwr_spot corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return add_loop(engine, loops, corners, KWR_COUNT(corners), true);
}

/* Where the side that faces a direction of the lattice starts, going clockwise. */
static kwr_point side_start(const kwr_tile_layer_desc *shape, kwr_place place, int direction) {
    if (shape->orientation == KWR_ORTHOGONAL || shape->orientation == KWR_OBLIQUE)
        return kwr_cell_foot(shape, (kwr_place){place.column + (0x1e >> direction & 1),
                                                place.row - (0x87 >> direction & 1)});
    /* A diamond is a hexagon with two sides of no length. */
    kwr_box box = kwr_cell_box(shape, place);
    bool columns = kwr_lattice_of(shape).stagger_x;
    kwr_coord length = columns ? box.height : box.width, cap = box.height / 2, step = cap;
    if (kwr_is_staggered(shape)) {
        cap = KWR_PIXELS(kwr_stagger_of(shape).cap);
        step = KWR_PIXELS(kwr_stagger_of(shape).step);
    }
    const kwr_coord along[8] = {length / 2, length, length, length / 2,
                                length / 2, 0,      0,      length / 2};
    const kwr_coord across[8] = {0, cap, step, step + cap, step + cap, step, cap, 0};
    int mirrored = (5 - direction) & 7;
    return columns ? (kwr_point){box.x + across[mirrored], box.y + along[mirrored]}
                   : (kwr_point){box.x + along[direction], box.y + across[direction]};
}

static bool faces_solid(const kwr_board *board, kwr_place place, int direction) {
    return kwr_board_grade(board, place) != KWR_GRADE_SOLID &&
           kwr_board_grade(board, kwr_place_beside(board->lattice, place, direction)) ==
               KWR_GRADE_SOLID;
}

typedef struct tracing {
    kwr_engine *engine;
    kwr_loops *loops;
    kwr_point origin; /* From the layer's offset. */
    const kwr_board *board;
    const kwr_tile_layer_desc *shape;
} tracing;

/* Adds the whole straight run of sides, if this one is its first. */
static kwr_status trace_side(const tracing *trace, kwr_place first, int direction) {
    kwr_lattice lattice = trace->board->lattice;
    const kwr_tile_layer_desc *shape = trace->shape;
    kwr_place last = first;
    if (!lattice.hexagonal) {
        if (faces_solid(trace->board, kwr_place_beside(lattice, first, direction + 6), direction))
            return KWR_OK;
        while (faces_solid(trace->board, kwr_place_beside(lattice, last, direction + 2), direction))
            last = kwr_place_beside(lattice, last, direction + 2);
    }
    kwr_spot from = kwr_spot_of(trace->origin, side_start(shape, first, direction));
    kwr_spot to = kwr_spot_of(trace->origin, side_start(shape, last, (direction + 1) & 7));
    if (!kwr_spot_in_reach(from) || !kwr_spot_in_reach(to))
        return kwr_fail(trace->engine, KWR_ERR_LIMIT,
                        "the layer's cells reach too far out of the mesh's bounds");
    bool inside_out = shape->orientation == KWR_OBLIQUE &&
                      shape->skew_x * shape->skew_y > shape->cell_width * shape->cell_height;
    return kwr_loops_add(trace->engine, trace->loops, inside_out ? from : to,
                         inside_out ? to : from);
}

kwr_status kwr_loops_open_cells(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                                const kwr_board *board, const kwr_tile_layer *layer) {
    kwr_point offset = layer->batch.layer.desc.offset;
    const tracing trace = {
        engine, loops, {origin.x - offset.x, origin.y - offset.y}, board, &layer->shape};
    kwr_rect area = board->area;
    for (int32_t row = area.y; row < area.y + area.height; row++)
        for (int32_t column = area.x; column < area.x + area.width; column++)
            for (unsigned sides = kwr_lattice_sides(board->lattice); sides; sides &= sides - 1) {
                kwr_place place = {column, row};
                if (faces_solid(board, place, kwr_lowest_bit(sides)))
                    KWR_TRY(trace_side(&trace, place, kwr_lowest_bit(sides)));
            }
    return KWR_OK;
}

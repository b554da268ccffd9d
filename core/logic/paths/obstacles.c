/* From shapes, walls and cells in the world to the loops of a mesh. */
#include "logic/paths/obstacles.h"

#include "logic/geometry/cells.h"
#include "logic/geometry/triangles.h"
#include "logic/walls/map_data.h"

enum { THIN_WALL = 2 }; /* Half the thickness of a line, in units. Any less could be welded away. */

/* What a small square covers on its way from a to b. */
static kwr_status add_thin_wall(kwr_engine *engine, kwr_loops *loops, kwr_vertex a, kwr_vertex b) {
    if (kwr_same_vertex(a, b)) return KWR_OK;
    kwr_vertex ahead = {b.x > a.x ? THIN_WALL : -THIN_WALL, b.y > a.y ? THIN_WALL : -THIN_WALL};
    kwr_vertex left = {-ahead.y, ahead.x};
    const kwr_vertex hull[6] = {kwr_vertex_minus(a, ahead), kwr_vertex_minus(a, left),
                                kwr_vertex_minus(b, left),  kwr_vertex_plus(b, ahead),
                                kwr_vertex_plus(b, left),   kwr_vertex_plus(a, left)};
    return kwr_loops_add_polygon(engine, loops, hull, KWR_COUNT(hull), false);
}

typedef struct gathering {
    kwr_engine *engine;
    kwr_loops *loops;
    kwr_point origin;
    kwr_vertices corners;
    kwr_figure figure;
} gathering;

static kwr_status add_shape(gathering *work, kwr_obstacle shape) {
    kwr_engine *engine = work->engine;
    KWR_TRY(kwr_check_range(engine, "its number of points", shape.count, 0, KWR_MESH_MAX_POINTS));
    work->corners.count = 0;
    if (!KWR_RESERVE(engine, work->corners, shape.count)) return KWR_ERR_MEMORY;
    kwr_vertex *corners = work->corners.items;
    for (uint32_t i = 0; i < shape.count; i++) {
        KWR_TRY(kwr_check_point(engine, "a point", shape.points[i]));
        corners[work->corners.count++] = kwr_vertex_of(work->origin, shape.points[i]);
        if (!kwr_vertex_in_reach(corners[i]))
            return kwr_fail(engine, KWR_ERR_LIMIT, "it reaches too far out of the mesh's bounds");
    }

    /* A polygon with no inside is still a thin wall. */
    int32_t winding = 0;
    if (!shape.open) KWR_TRY(kwr_polygon_winding(engine, corners, shape.count, &winding));
    if (winding)
        return kwr_loops_add_polygon(engine, work->loops, corners, shape.count, winding < 0);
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
    KWR_TRY(kwr_figure_of_object(work->engine, object, &work->figure));
    const kwr_points *points = &work->figure.points;
    return add_shape(work, (kwr_obstacle){points->items, points->count, work->figure.open});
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
    kwr_free(engine, work.figure.points.items);
    return status;
}

typedef struct wall_gathering {
    kwr_engine *engine;
    kwr_loops *loops;
    kwr_point origin;
    kwr_corners area;
} wall_gathering;

/* A one-way wall is a wall to a path, whichever way that goes. */
static kwr_status add_outline(const wall_gathering *work, const kwr_wall_part *part,
                              const kwr_outline *outline) {
    kwr_point origin = kwr_point_minus(work->origin, part->at);
    kwr_corners area = kwr_wall_part_localize(part, work->area);
    for (uint32_t i = outline->first; i < outline->first + outline->count; i++) {
        const kwr_outline_edge *edge = &part->set->edges.items[i];
        kwr_vertex from = kwr_vertex_of(origin, edge->from), to = kwr_vertex_of(origin, edge->to);
        if (outline->type == KWR_WALL_SIDE)
            KWR_TRY(kwr_loops_add(work->engine, work->loops, from, to));
        else if (kwr_corners_touch(&edge->box, &area))
            KWR_TRY(add_thin_wall(work->engine, work->loops, from, to));
    }
    return KWR_OK;
}

static kwr_status add_part(void *context, const kwr_wall_part *part) {
    const wall_gathering *work = context;
    if (!part->set) {
        kwr_vertex low = kwr_vertex_of(work->origin, part->box.low);
        kwr_vertex high = kwr_vertex_of(work->origin, part->box.high);
        const kwr_vertex corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
        return kwr_loops_add_polygon(work->engine, work->loops, corners, 4, false);
    }

    kwr_corners area = kwr_wall_part_localize(part, work->area);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&part->set->outline_tree, &area, &cursor, &i);)
        KWR_TRY(add_outline(work, part, &part->set->outlines.items[i]));
    return KWR_OK;
}

kwr_status kwr_loops_add_walls(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                               kwr_walls *walls, kwr_corners area) {
    return kwr_walls_visit(walls, area, add_part, &(wall_gathering){engine, loops, origin, area});
}

kwr_status kwr_loops_open_box(kwr_engine *engine, kwr_loops *loops, kwr_point origin, kwr_box box) {
    kwr_vertex low = kwr_vertex_of(origin, (kwr_point){box.x, box.y});
    kwr_vertex high = kwr_vertex_of(origin, (kwr_point){box.x + box.width, box.y + box.height});
    const kwr_vertex corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return kwr_loops_add_polygon(engine, loops, corners, KWR_COUNT(corners), true);
}

typedef struct tracing {
    kwr_engine *engine;
    kwr_loops *loops;
    kwr_point origin; /* From the layer's offset. */
    const kwr_cost_grid *grid;
    const kwr_tile_layer_desc *shape;
    kwr_rect cells; /* All others count as solid, which closes the loops. */
} tracing;

static bool is_open(const tracing *trace, kwr_place place) {
    return kwr_area_has(trace->cells, place) &&
           kwr_cost_grid_grade(trace->grid, place) != KWR_GRADE_SOLID;
}

static bool faces_solid(const tracing *trace, kwr_place place, int direction) {
    return is_open(trace, place) &&
           !is_open(trace, kwr_place_beside(trace->grid->lattice, place, direction));
}

/* Adds the whole straight run of sides, if this one is its first. */
static kwr_status trace_side(const tracing *trace, kwr_place first, int direction) {
    kwr_lattice lattice = trace->grid->lattice;
    const kwr_tile_layer_desc *shape = trace->shape;
    kwr_place last = first;
    if (!lattice.hexagonal) {
        if (faces_solid(trace, kwr_place_beside(lattice, first, direction + 6), direction))
            return KWR_OK;
        while (faces_solid(trace, kwr_place_beside(lattice, last, direction + 2), direction))
            last = kwr_place_beside(lattice, last, direction + 2);
    }

    kwr_vertex from = kwr_vertex_of(trace->origin, kwr_cell_corner(shape, first, direction));
    kwr_vertex to = kwr_vertex_of(trace->origin, kwr_cell_corner(shape, last, (direction + 1) & 7));
    if (!kwr_vertex_in_reach(from) || !kwr_vertex_in_reach(to))
        return kwr_fail(trace->engine, KWR_ERR_LIMIT,
                        "the layer's cells reach too far out of the mesh's bounds");
    bool inside_out = shape->orientation == KWR_OBLIQUE &&
                      shape->skew_x * shape->skew_y > shape->cell_width * shape->cell_height;
    return kwr_loops_add(trace->engine, trace->loops, inside_out ? from : to,
                         inside_out ? to : from);
}

kwr_status kwr_loops_open_cells(kwr_engine *engine, kwr_loops *loops, kwr_point origin,
                                const kwr_cost_grid *grid, const kwr_tile_layer *layer,
                                kwr_rect cells) {
    kwr_point offset = layer->batch.layer.desc.offset;
    const tracing trace = {engine, loops,         {origin.x - offset.x, origin.y - offset.y},
                           grid,   &layer->shape, cells};
    for (int32_t row = cells.y; row < cells.y + cells.height; row++)
        for (int32_t column = cells.x; column < cells.x + cells.width; column++)
            for (unsigned sides = kwr_lattice_sides(grid->lattice); sides; sides &= sides - 1) {
                kwr_place place = {column, row};
                if (faces_solid(&trace, place, kwr_lowest_bit(sides)))
                    KWR_TRY(trace_side(&trace, place, kwr_lowest_bit(sides)));
            }
    return KWR_OK;
}

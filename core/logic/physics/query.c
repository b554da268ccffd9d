/* What lies in an area. */
#include "logic/physics/query.h"

/* A point gets the least size there is. */
static kwr_status read_area(kwr_engine *engine, kwr_box area, kwr_corners *out) {
    KWR_TRY(kwr_check_box(engine, "area", area, 2 * KWR_COORD_MAX));
    *out = (kwr_corners){{area.x, area.y},
                         {area.x + kwr_max64(area.width, 1), area.y + kwr_max64(area.height, 1)}};
    return KWR_OK;
}

kwr_status kwr_physics_find_bodies(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                   uint32_t types, kwr_body *out, uint32_t capacity,
                                   uint32_t *count) {
    *count = 0;
    const kwr_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!world) return KWR_ERR_HANDLE;
    kwr_corners wanted;
    KWR_TRY(read_area(engine, area, &wanted));
    KWR_EACH_CHILD (object, world) {
        const kwr_body_object *body = (const kwr_body_object *)object;
        kwr_corners box = kwr_body_corners(body);
        if (!kwr_body_is_among(body, types) || !kwr_corners_overlap(&box, &wanted)) continue;
        if (*count < capacity) out[*count].id = object->id;
        ++*count;
    }
    return KWR_OK;
}

kwr_status kwr_collision_visit(kwr_collision_map *map, kwr_corners area, kwr_cell_visitor visit,
                               void *context) {
    if (!map->layer) return KWR_OK;
    area = kwr_collision_localize(map, area);
    kwr_cell_span columns = kwr_ruler_span(&map->rulers[KWR_X], area.low.x, area.high.x);
    kwr_cell_span rows = kwr_ruler_span(&map->rulers[KWR_Y], area.low.y, area.high.y);
    if (columns.first > columns.last || rows.first > rows.last) return KWR_OK;
    int64_t cells =
        ((int64_t)columns.last - columns.first + 1) * ((int64_t)rows.last - rows.first + 1);
    if (cells > KWR_LAYER_MAX_CELLS)
        return kwr_fail(map->engine, KWR_ERR_LIMIT, "the area has %lld cells; the most is %d",
                        (long long)cells, KWR_LAYER_MAX_CELLS);
    for (kwr_place at = {0, rows.first}; at.row <= rows.last; at.row++)
        for (at.column = columns.first; at.column <= columns.last; at.column++) {
            const kwr_solid *shape = kwr_collision_shape(map, at);
            if (shape) KWR_TRY(visit(context, at, shape));
        }
    return KWR_OK;
}

typedef struct cell_search {
    const kwr_collision_map *map;
    kwr_corners area;
    kwr_place *out;
    uint32_t capacity, count;
} cell_search;

static bool line_overlaps(const cell_search *search, kwr_place place, const kwr_solid *shape) {
    kwr_corners cell = kwr_collision_cell(search->map, place), area = search->area;
    kwr_corners inside = {
        {kwr_max64(area.low.x, cell.low.x), kwr_max64(area.low.y, cell.low.y)},
        {kwr_min64(area.high.x, cell.high.x), kwr_min64(area.high.y, cell.high.y)}};
    kwr_incline line = kwr_collision_line(search->map, place, shape->parts[0]);
    if (kwr_incline_depth(&line, kwr_incline_deepest(&line, &inside)) <= 0) return false;
    kwr_corners turned = {inside.high, inside.low};
    return shape->type == KWR_COLLIDER_SLOPE ||
           kwr_incline_depth(&line, kwr_incline_deepest(&line, &turned)) <= 0;
}

static kwr_status note_cell(void *context, kwr_place place, const kwr_solid *shape) {
    cell_search *search = context;
    bool overlaps = kwr_solid_is_line(shape) && line_overlaps(search, place, shape);
    for (int i = 0; !kwr_solid_is_line(shape) && i < shape->count; i++) {
        kwr_corners part = kwr_collision_part(search->map, place, shape->parts[i]);
        overlaps = overlaps || kwr_corners_overlap(&part, &search->area);
    }
    if (overlaps && search->count < search->capacity) search->out[search->count] = place;
    search->count += overlaps;
    return KWR_OK;
}

kwr_status kwr_physics_find_cells(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                  kwr_place *out, uint32_t capacity, uint32_t *count) {
    *count = 0;
    kwr_physics_object *world = kwr_physics_find(engine, physics);
    if (!world) return KWR_ERR_HANDLE;
    kwr_corners wanted;
    KWR_TRY(read_area(engine, area, &wanted));
    cell_search search = {&world->map, kwr_collision_localize(&world->map, wanted), out, capacity,
                          0};
    KWR_TRY(kwr_collision_visit(&world->map, wanted, note_cell, &search));
    *count = search.count;
    return KWR_OK;
}

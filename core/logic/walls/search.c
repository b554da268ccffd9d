/* Finds the walls in an area. */
#include "logic/walls/walls.h"

static kwr_status visit_cell(kwr_collision_map *map, kwr_place place, const kwr_solid *shape,
                             kwr_wall_visitor visit, void *context) {
    kwr_wall_part part = {map, {map->desc->layer, place, 0}, .solid = NULL};
    if (map->orthogonal) {
        part.box = kwr_collision_globalize(map, kwr_collision_cell(map, place));
        if (shape->type == KWR_COLLIDER_BLOCK || kwr_solid_is_line(shape)) part.solid = shape;
    }
    if (!part.solid || shape->type != KWR_COLLIDER_BLOCK) {
        part.at = map->orthogonal ? part.box.low : kwr_collision_corner(map, place);
        part.set = kwr_collision_outlines(map, place);
        if (!part.set) return KWR_ERR_MEMORY;
    }
    return visit(context, &part);
}

kwr_status kwr_collision_visit(kwr_collision_map *map, kwr_corners area, kwr_wall_visitor visit,
                               void *context) {
    if (!map->layer && kwr_outline_may_touch(&map->objects, kwr_collision_localize(map, area)))
        return visit(context, &(kwr_wall_part){map, .name.layer = map->desc->layer,
                                               .set = &map->objects, .at = map->origin});
    if (!map->layer) return KWR_OK;

    kwr_rect cells = kwr_collision_cells(map, area);
    if ((int64_t)cells.width * cells.height > KWR_LAYER_MAX_CELLS)
        return kwr_fail(map->engine, KWR_ERR_LIMIT, "the area has %lld cells; the most is %d",
                        (long long)cells.width * cells.height, KWR_LAYER_MAX_CELLS);
    for (int32_t row = 0; row < cells.height; row++)
        for (int32_t column = 0; column < cells.width; column++) {
            kwr_place place = {cells.x + column, cells.y + row};
            const kwr_solid *shape = kwr_collision_shape(map, place);
            if (shape) KWR_TRY(visit_cell(map, place, shape, visit, context));
        }
    return KWR_OK;
}

kwr_status kwr_walls_visit(kwr_walls *walls, kwr_corners area, kwr_wall_visitor visit,
                           void *context) {
    for (uint32_t i = 0; walls->maps && i < walls->count; i++)
        KWR_TRY(kwr_collision_visit(&walls->maps[i], area, visit, context));
    return KWR_OK;
}

typedef struct gathering {
    kwr_engine *engine;
    kwr_corners area;
    kwr_wall_list *out;
    bool *near_polygon;
} gathering;

static kwr_status gather_part(void *context, const kwr_wall_part *part) {
    const gathering *work = context;
    kwr_wall_list *out = work->out;
    if (!part->set) {
        if (!KWR_RESERVE(work->engine, *out, 1)) return KWR_ERR_MEMORY;
        out->items[out->count++] = (kwr_wall){part->box.low, part->box.high, .name = part->name};
        return KWR_OK;
    }

    kwr_corners area = kwr_wall_part_localize(part, work->area);
    kwr_corners middle = {kwr_corners_middle(area), kwr_corners_middle(area)};
    *work->near_polygon |=
        kwr_box_tree_next(&part->set->outline_tree, &middle, &(uint32_t){1}, &(uint32_t){0});

    for (uint32_t cursor = 1, i; kwr_box_tree_next(&part->set->edge_tree, &area, &cursor, &i);) {
        if (!KWR_RESERVE(work->engine, *out, 1)) return KWR_ERR_MEMORY;
        kwr_wall *wall = &out->items[out->count++];
        *wall = kwr_outline_wall(part->set, i, part->at);
        wall->drawn = !part->solid;
        wall->name.layer = part->name.layer;
        wall->name.place = part->name.place;
    }
    return KWR_OK;
}

kwr_status kwr_walls_gather(kwr_engine *engine, kwr_walls *walls, kwr_corners area,
                            kwr_wall_list *out, bool *near_polygon) {
    out->count = 0;
    *near_polygon = false;
    return kwr_walls_visit(walls, area, gather_part, &(gathering){engine, area, out, near_polygon});
}

/* Ends the search, by failing, at the first overlap. */
static kwr_status stop_if_inside(void *context, const kwr_wall_part *part) {
    const kwr_hull *hull = context;
    if (!part->set) {
        kwr_wall block = {part->box.low, part->box.high, .type = KWR_WALL_BOX};
        return kwr_wall_gap(&block, hull).distance < -KWR_SLACK ? KWR_ERR_ARGUMENT : KWR_OK;
    }

    kwr_hull local = {kwr_wall_part_localize(part, hull->core), hull->radius};
    kwr_corners area = kwr_hull_box(local);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&part->set->outline_tree, &area, &cursor, &i);)
        if (part->set->outlines.items[i].type != KWR_WALL_ONE_WAY &&
            kwr_outline_overlaps(part->set, i, &local))
            return KWR_ERR_ARGUMENT;
    return KWR_OK;
}

bool kwr_walls_overlap(kwr_walls *walls, kwr_hull hull) {
    return kwr_walls_visit(walls, kwr_hull_box(hull), stop_if_inside, &hull) == KWR_ERR_ARGUMENT;
}

uint64_t kwr_walls_stamp(const kwr_walls *walls, const kwr_corners *area) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < walls->count; i++) {
        const kwr_collision_map *map = &walls->maps[i];
        stamp = kwr_hash(&map->origin, sizeof map->origin, stamp + map->made_from);
        if (!map->layer) continue;
        stamp += area ? kwr_cells_stamp(&map->layer->cells, kwr_collision_cells(map, *area))
                      : map->layer->cells_stamp;
    }
    return stamp;
}

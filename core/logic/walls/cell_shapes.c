/* What a cell's value means: as a kwr_solid, and as outlines. Each can be made from the other. A
 * shape that was drawn in an editor, but is just a block, a slope or a line across its cell, is
 * taken for that, so that boxes move on it as they do in Impact. */
#include "logic/geometry/cells.h"
#include "logic/walls/map_data.h"

static kwr_unmarked unmarked_of(const kwr_collision_map *map) {
    if (map->desc->unmarked != KWR_UNMARKED_AUTO) return map->desc->unmarked;
    if (!map->has_tileset && map->orthogonal) return KWR_UNMARKED_IMPACT;
    return map->desc->property ? KWR_UNMARKED_EMPTY : KWR_UNMARKED_SOLID;
}

static kwr_solid solid_of(const kwr_collision_map *map, kwr_cell cell) {
    const kwr_walls_desc *desc = map->desc;
    uint32_t number = cell & KWR_CELL_NUMBER;
    for (uint32_t i = desc->collider_count; i--;)
        if (number - desc->colliders[i].first < desc->colliders[i].count)
            return kwr_solid_flip(kwr_solid_of_collider(&desc->colliders[i]), cell);

    const kwr_tileset_use *use = map->has_tileset ? kwr_tile_layer_use(map->layer, number) : NULL;
    if (use) {
        uint32_t tile = number - use->first_number;
        kwr_solid shape;
        if (kwr_tile_solid(map, kwr_tile_data(map->engine, use->tileset, tile), &shape))
            return kwr_solid_flip(shape, cell);
        number = tile + 1;
    }

    kwr_unmarked unmarked = unmarked_of(map);
    if (unmarked != KWR_UNMARKED_IMPACT) number = unmarked == KWR_UNMARKED_SOLID;
    return kwr_solid_flip(kwr_solid_of_impact_id(number), cell);
}

/* In a shape's units. */
static int64_t depth_behind(kwr_solid_part line, kwr_point point) {
    return (line.x2 - line.x1) * (point.y - line.y1) - (line.y2 - line.y1) * (point.x - line.x1);
}

/* The corners of a shape, with 16 fraction bits. A slope is the cell cut by its line. */
static uint32_t corners_of(kwr_solid shape, kwr_point out[8]) {
    static const kwr_point square[4] = {
        {0, 0}, {KWR_SOLID_SIDE, 0}, {KWR_SOLID_SIDE, KWR_SOLID_SIDE}, {0, KWR_SOLID_SIDE}};
    kwr_point from = {KWR_PIXELS(shape.part.x1), KWR_PIXELS(shape.part.y1)};
    kwr_point to = {KWR_PIXELS(shape.part.x2), KWR_PIXELS(shape.part.y2)};
    uint32_t count = 0;
    if (shape.type != KWR_COLLIDER_SLOPE) {
        out[count++] = from;
        if (shape.type != KWR_COLLIDER_ONE_WAY) out[count++] = (kwr_point){to.x, from.y};
        out[count++] = to;
        if (shape.type != KWR_COLLIDER_ONE_WAY) out[count++] = (kwr_point){from.x, to.y};
        return count;
    }

    for (int i = 0; i < 4; i++) {
        kwr_point a = square[i], b = square[(i + 1) % 4];
        int64_t here = depth_behind(shape.part, a), next = depth_behind(shape.part, b);
        if (here >= 0) out[count++] = (kwr_point){KWR_PIXELS(a.x), KWR_PIXELS(a.y)};
        if (here * next < 0)
            out[count++] =
                (kwr_point){KWR_PIXELS(a.x) + KWR_PIXELS(b.x - a.x) * here / (here - next),
                            KWR_PIXELS(a.y) + KWR_PIXELS(b.y - a.y) * here / (here - next)};
    }
    return count;
}

static kwr_status add_solid(const kwr_collision_map *map, kwr_solid shape, kwr_outline_set *set) {
    const kwr_tile_layer_desc *grid = &map->layer->shape;
    kwr_box box = kwr_cell_box(grid, (kwr_place){0, 0});
    kwr_point points[8];
    kwr_figure figure = {{points, 8, 8}, .convex = true};
    if (shape.type == KWR_COLLIDER_BLOCK) {
        for (int i = 0; i < 8; i++)
            points[i] = kwr_point_minus(kwr_cell_corner(grid, (kwr_place){0, 0}, i),
                                        (kwr_point){box.x, box.y});
    } else {
        figure.points.count = corners_of(shape, points);
        for (uint32_t i = 0; i < figure.points.count; i++)
            points[i] = (kwr_point){points[i].x * (box.width >> 16) / KWR_SOLID_SIDE,
                                    points[i].y * (box.height >> 16) / KWR_SOLID_SIDE};
    }

    /* A collider's line keeps its direction, which a drawn one would not. */
    figure.open = shape.type == KWR_COLLIDER_ONE_WAY;
    kwr_status status = kwr_outline_add(map->engine, set, &figure, 0);
    if (status == KWR_OK && figure.open) set->outlines.items[0].type = KWR_WALL_ONE_WAY;
    return status == KWR_ERR_ARGUMENT ? KWR_OK : status;
}

/* False if it is outside the cell, or not at a whole number of a shape's units. Editors write
 * thirds with only a few digits. */
static bool to_units(kwr_coord at, int32_t side, int16_t *out) {
    if (!kwr_within(at, KWR_PIXELS(2 * side))) return false;
    int64_t units = (at * KWR_SOLID_SIDE / side + KWR_ONE / 2) >> 16;
    *out = (int16_t)units;
    return units >= 0 && units <= KWR_SOLID_SIDE &&
           kwr_within(KWR_PIXELS(units * side) / KWR_SOLID_SIDE - at, KWR_ONE / 1024);
}

static bool is_on_border(int16_t units) { return units == 0 || units == KWR_SOLID_SIDE; }

kwr_solid kwr_solid_of_outlines(const kwr_collision_map *map, const kwr_outline_set *set) {
    const kwr_solid drawn = {.type = KWR_SOLID_DRAWN};
    if (!map->orthogonal || set->outlines.count != 1) return drawn;
    kwr_wall_type type = set->outlines.items->type;
    int32_t width = map->rulers[KWR_X].pixels, height = map->rulers[KWR_Y].pixels;
    kwr_solid_part inner = {0};
    uint32_t inner_count = 0;

    for (uint32_t i = 0; i < set->edges.count; i++) {
        const kwr_outline_edge *edge = &set->edges.items[i];
        kwr_solid_part line;
        if (!to_units(edge->from.x, width, &line.x1) || !to_units(edge->from.y, height, &line.y1) ||
            !to_units(edge->to.x, width, &line.x2) || !to_units(edge->to.y, height, &line.y2))
            return drawn;
        bool along_border = (line.x1 == line.x2 && is_on_border(line.x1)) ||
                            (line.y1 == line.y2 && is_on_border(line.y1));
        if (type == KWR_WALL_SIDE && along_border) continue;
        inner = line;
        inner_count++;
    }

    if (type == KWR_WALL_SIDE && !inner_count) return kwr_solid_of_impact_id(1);
    bool across = is_on_border(inner.x1) && is_on_border(inner.x2) && inner.x1 != inner.x2;
    bool down = is_on_border(inner.y1) && is_on_border(inner.y2) && inner.y1 != inner.y2;
    if (inner_count != 1 || type == KWR_WALL_LINE) return drawn;
    if (type == KWR_WALL_ONE_WAY)
        return across || down ? kwr_solid_of_part(KWR_COLLIDER_ONE_WAY, inner) : drawn;
    bool slanted = inner.x1 != inner.x2 && inner.y1 != inner.y2;
    return slanted ? kwr_solid_of_part(KWR_COLLIDER_SLOPE, inner) : drawn;
}

static kwr_status fill_shape(const kwr_collision_map *map, kwr_cell cell, kwr_cell_shape *shape) {
    shape->solid = solid_of(map, cell);
    if (shape->solid.type == KWR_SOLID_DRAWN) {
        KWR_TRY(kwr_outline_add_tile(map, cell, &shape->outlines));
        shape->solid = kwr_solid_of_outlines(map, &shape->outlines);
    }
    if (shape->solid.type != KWR_SOLID_DRAWN) {
        kwr_outline_free(map->engine, &shape->outlines);
        KWR_TRY(add_solid(map, shape->solid, &shape->outlines));
    }
    return kwr_outline_finish(map->engine, &shape->outlines);
}

/* NULL when out of memory. */
static const kwr_cell_shape *shape_of(kwr_collision_map *map, kwr_cell cell) {
    kwr_cell_shape *shape = kwr_table_get(&map->cell_shapes, cell);
    if (shape) return shape;
    if (!kwr_table_reserve(map->engine, &map->cell_shapes, 1)) return NULL;
    shape = kwr_alloc(map->engine, 1, sizeof *shape);
    if (!shape) return NULL;

    if (fill_shape(map, cell, shape) != KWR_OK) {
        kwr_outline_free(map->engine, &shape->outlines);
        kwr_free(map->engine, shape);
        return NULL;
    }
    kwr_table_put(&map->cell_shapes, cell, shape);
    return shape;
}

void kwr_collision_learn(kwr_collision_map *map, kwr_cell cell, uint32_t slot) {
    kwr_solid solid = solid_of(map, cell);
    const kwr_cell_shape *shape = solid.type == KWR_SOLID_DRAWN ? shape_of(map, cell) : NULL;
    map->known_shapes[slot] = shape ? shape->solid : solid;
    map->known_cells[slot] = shape || solid.type != KWR_SOLID_DRAWN ? cell : 0;
}

const kwr_outline_set *kwr_collision_outlines(kwr_collision_map *map, kwr_place place) {
    const kwr_cell_shape *shape = shape_of(map, kwr_collision_cell_value(map, place));
    return shape ? &shape->outlines : NULL;
}

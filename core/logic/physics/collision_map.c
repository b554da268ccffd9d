#include "logic/physics/collision_map.h"

#include "logic/physics/tile_data.h"

#include <kawara/map.h>

static kwr_ruler ruler_of(int32_t pixels, int32_t cells) {
    return (kwr_ruler){
        .pixels = pixels,
        .shift = pixels & (pixels - 1) ? -1 : kwr_lowest_bit((uint64_t)pixels),
        .first = cells ? 0 : -KWR_PLACE_MAX,
        .last = cells ? cells - 1 : KWR_PLACE_MAX,
    };
}

static bool suits(const kwr_tile_layer_desc *grid) {
    return grid->orientation == KWR_ORTHOGONAL && grid->cell_width <= KWR_COLLISION_MAX_CELL &&
           grid->cell_height <= KWR_COLLISION_MAX_CELL;
}

kwr_status kwr_collision_check(kwr_engine *engine, const kwr_physics_desc *desc) {
    if (!desc->layer.id) return KWR_OK;
    const kwr_tile_layer *layer = kwr_tile_layer_find(engine, desc->layer);
    if (!layer) return KWR_ERR_HANDLE;
    if (!suits(&layer->shape))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a collision layer must be orthogonal, with cells of at most %d pixels",
                        KWR_COLLISION_MAX_CELL);
    return kwr_tile_data_check(engine, layer, desc);
}

static bool lists_a_box(const kwr_physics_desc *desc) {
    for (uint32_t i = 0; i < desc->collider_count; i++)
        if (desc->colliders[i].type == KWR_COLLIDER_BOX) return true;
    return false;
}

void kwr_collision_refresh(kwr_collision_map *map, kwr_engine *engine,
                           const kwr_physics_desc *desc) {
    if (map->epoch == engine->epoch &&
        (!map->layer || map->layer_stamp == map->layer->batch.layer.object.stamp))
        return;
    kwr_tile_layer *layer = kwr_object_peek(engine, desc->layer.id, KWR_KIND_TILE_LAYER);
    map->engine = engine;
    map->desc = desc;
    map->epoch = engine->epoch;
    map->layer = NULL;
    if (!layer || !suits(&layer->shape)) return;
    kwr_tile_layer_refresh(engine, layer);
    map->layer = layer;
    map->layer_stamp = layer->batch.layer.object.stamp;
    map->origin = layer->batch.layer.desc.offset;
    map->rulers[KWR_X] = ruler_of(layer->shape.cell_width, layer->shape.columns);
    map->rulers[KWR_Y] = ruler_of(layer->shape.cell_height, layer->shape.rows);
    const kwr_map_layer *source = kwr_layer_data(engine, desc->layer);
    map->has_tileset = layer->tilesets.count > 0 && !(source && source->collision);
    map->may_have_boxes = (map->has_tileset && desc->tile_shapes) || lists_a_box(desc);
    memset(map->known_cells, 0, sizeof map->known_cells);
}

static kwr_unmarked unmarked_of(const kwr_collision_map *map) {
    if (map->desc->unmarked != KWR_UNMARKED_AUTO) return map->desc->unmarked;
    if (!map->has_tileset) return KWR_UNMARKED_IMPACT;
    return map->desc->property ? KWR_UNMARKED_EMPTY : KWR_UNMARKED_SOLID;
}

kwr_solid kwr_collision_work_out(const kwr_collision_map *map, kwr_cell cell, kwr_place place) {
    const kwr_physics_desc *desc = map->desc;
    uint32_t number = cell & KWR_CELL_NUMBER;
    for (uint32_t i = desc->collider_count; i--;)
        if (number - desc->colliders[i].first < desc->colliders[i].count)
            return kwr_solid_flip(kwr_solid_of_collider(&desc->colliders[i]), cell);

    const kwr_tileset_use *use = map->has_tileset ? kwr_tile_layer_use(map->layer, number) : NULL;
    if (use) {
        uint32_t tile = number - use->first_number;
        kwr_solid shape;
        if (kwr_tile_data_shape(map, use->tileset, tile, cell, place, &shape)) return shape;
        number = tile + 1;
    }
    kwr_unmarked unmarked = unmarked_of(map);
    if (unmarked != KWR_UNMARKED_IMPACT) number = unmarked == KWR_UNMARKED_SOLID;
    return kwr_solid_flip(kwr_solid_of_impact_id(number), cell);
}

kwr_corners kwr_collision_cell(const kwr_collision_map *map, kwr_place place) {
    const kwr_ruler *across = &map->rulers[KWR_X], *down = &map->rulers[KWR_Y];
    return kwr_corners_at(
        (kwr_point){kwr_ruler_edge(across, place.column), kwr_ruler_edge(down, place.row)},
        (kwr_vec){across->pixels * KWR_ONE, down->pixels * KWR_ONE});
}

/* Both are divided by 256 first, which keeps the division within 32 bits. */
static kwr_coord length_of(const kwr_ruler *ruler, int16_t units) {
    return (uint32_t)(units * ruler->pixels) * (KWR_ONE / 256U) / (KWR_SOLID_SIDE / 256U);
}

kwr_corners kwr_collision_part(const kwr_collision_map *map, kwr_place place, kwr_solid_part part) {
    const kwr_ruler *across = &map->rulers[KWR_X], *down = &map->rulers[KWR_Y];
    kwr_point at = kwr_collision_cell(map, place).low;
    return (kwr_corners){{at.x + length_of(across, part.x1), at.y + length_of(down, part.y1)},
                         {at.x + length_of(across, part.x2), at.y + length_of(down, part.y2)}};
}

static int32_t common_divisor(int32_t a, int32_t b) {
    while (b) {
        int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

kwr_incline kwr_collision_line(const kwr_collision_map *map, kwr_place place, kwr_solid_part part) {
    enum { LONGEST = 1 << 13 };
    int32_t width = map->rulers[KWR_X].pixels, height = map->rulers[KWR_Y].pixels;
    kwr_incline line = {
        .cell = kwr_collision_cell(map, place).low,
        .start = {KWR_PIXELS(part.x1 * width), KWR_PIXELS(part.y1 * height)},
        .dx = part.x2 - part.x1,
        .dy = part.y2 - part.y1,
        .dropped = width,
    };
    if (width == height) return line;
    line.dropped =
        common_divisor(kwr_max(line.dx, -line.dx) * width, kwr_max(line.dy, -line.dy) * height);
    line.dx = line.dx * width / line.dropped;
    line.dy = line.dy * height / line.dropped;
    for (; !kwr_within(line.dx, LONGEST) || !kwr_within(line.dy, LONGEST); line.dropped *= 2) {
        line.dx /= 2;
        line.dy /= 2;
    }
    return line;
}

kwr_vec kwr_incline_normal(const kwr_incline *line) {
    int64_t length = kwr_square_root((uint64_t)(line->dx * line->dx + line->dy * line->dy) << 32);
    return (kwr_vec){(kwr_fixed)(KWR_PIXELS(line->dy) * KWR_ONE / length),
                     (kwr_fixed)(KWR_PIXELS(-line->dx) * KWR_ONE / length)};
}

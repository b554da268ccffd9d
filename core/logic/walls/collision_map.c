#include "logic/walls/collision_map.h"

#include "logic/geometry/cells.h"
#include "logic/walls/map_data.h"

static kwr_ruler ruler_of(int32_t pixels, int32_t cells) {
    return (kwr_ruler){
        .pixels = pixels,
        .shift = pixels & (pixels - 1) ? -1 : kwr_lowest_bit((uint64_t)pixels),
        .first = cells ? 0 : -KWR_PLACE_MAX,
        .last = cells ? cells - 1 : KWR_PLACE_MAX,
    };
}

static void forget_shapes(kwr_collision_map *map) {
    for (uint32_t i = 0; i < map->cell_shapes.capacity; i++) {
        kwr_cell_shape *shape = map->cell_shapes.slots[i].value;
        if (shape) kwr_outline_free(map->engine, &shape->outlines);
        kwr_free(map->engine, shape);
    }
    kwr_table_free(map->engine, &map->cell_shapes);
    map->cell_shapes = (kwr_table){0};
    kwr_outline_free(map->engine, &map->objects);
    memset(map->known_cells, 0, sizeof map->known_cells);
    map->made_from = 0;
}

void kwr_collision_free(kwr_collision_map *map) { forget_shapes(map); }

/* Any object that is removed changes the epoch, so that alone must not cost the shapes. An asset
 * that is loaded again has new stamps. */
static uint64_t hash_of_sources(const kwr_collision_map *map, const kwr_map_layer *data) {
    const kwr_object *file = data ? kwr_object_peek(map->engine, data->map.id, KWR_KIND_MAP) : NULL;
    uint64_t hash = kwr_mix(file ? file->stamp : 0) + (map->source != NULL);
    if (!map->layer) return kwr_mix(hash) | 1;

    const kwr_tile_layer_desc *grid = &map->layer->shape;
    hash = kwr_mix(hash + kwr_chunk_key(grid->cell_width, grid->cell_height)) + grid->orientation;
    for (uint32_t i = 0; i < map->layer->tilesets.count; i++) {
        kwr_tileset_use use = map->layer->tilesets.items[i];
        const kwr_object *set = kwr_object_peek(map->engine, use.tileset.id, KWR_KIND_TILESET);
        hash = kwr_mix(kwr_mix(hash + use.first_number) + (set ? set->stamp : 0));
    }
    return hash | 1;
}

static kwr_status add_obstacles(kwr_collision_map *map) {
    kwr_figure figure = {0};
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; status == KWR_OK && i < map->desc->obstacle_count; i++) {
        kwr_obstacle obstacle = map->desc->obstacles[i];
        figure.points.count = 0;
        status = KWR_ERR_MEMORY;
        if (!KWR_RESERVE(map->engine, figure.points, obstacle.count + 1) || !figure.points.items)
            break;
        for (uint32_t j = 0; j < obstacle.count; j++) figure.points.items[j] = obstacle.points[j];
        figure.points.count = obstacle.count;
        figure.open = obstacle.open;

        status = kwr_outline_add(map->engine, &map->objects, &figure, i + 1);
        if (status != KWR_ERR_ARGUMENT) continue;
        kwr_log(map->engine, KWR_LOG_WARNING, "obstacle %u cannot be a wall: %s", (unsigned)i + 1,
                map->engine->message);
        status = KWR_OK;
    }
    kwr_free(map->engine, figure.points.items);
    return status;
}

static kwr_status make_shapes(kwr_collision_map *map, const kwr_map_layer *data) {
    const kwr_walls_desc *desc = map->desc;
    map->reach = (kwr_point){0, 0};
    map->only_impact_shapes = map->orthogonal;
    if (map->layer) {
        for (uint32_t i = 0; i < desc->collider_count; i++)
            map->only_impact_shapes &= desc->colliders[i].type != KWR_COLLIDER_BOX;
        return kwr_measure_tile_shapes(map);
    }

    if (data && data->type == KWR_MAP_OBJECTS)
        KWR_TRY(kwr_outline_add_objects(map, data, &map->objects));
    KWR_TRY(add_obstacles(map));
    return kwr_outline_finish(map->engine, &map->objects);
}

/* Finds the layer again, and gives what its map says of it. */
static const kwr_map_layer *look_up(kwr_collision_map *map) {
    kwr_layer id = map->desc->layer;
    kwr_tile_layer *tiles = kwr_object_peek(map->engine, id.id, KWR_KIND_TILE_LAYER);
    if (tiles) kwr_tile_layer_refresh(map->engine, tiles);
    const kwr_map_layer *data = kwr_layer_data(map->engine, id);
    map->source =
        tiles ? &tiles->batch.layer : kwr_object_peek(map->engine, id.id, KWR_KIND_BATCH_LAYER);
    map->layer = tiles && kwr_cells_may_collide(&tiles->shape) ? tiles : NULL;
    map->orthogonal = map->layer && tiles->shape.orientation == KWR_ORTHOGONAL;
    map->origin = map->source ? map->source->desc.offset : (kwr_point){0, 0};

    if (map->layer) {
        map->rulers[KWR_X] = ruler_of(tiles->shape.cell_width, tiles->shape.columns);
        map->rulers[KWR_Y] = ruler_of(tiles->shape.cell_height, tiles->shape.rows);
        map->has_tileset = tiles->tilesets.count > 0 && !(data && data->collision);
        map->chunk_stamp = ~tiles->cells_stamp;
    } else if (data) { /* The places of objects already hold the offset that the file gave. */
        map->origin = kwr_point_minus(map->origin, data->look->offset);
    }
    return data;
}

kwr_status kwr_collision_refresh(kwr_collision_map *map) {
    if (kwr_collision_is_current(map)) return KWR_OK;
    const kwr_map_layer *data = look_up(map);
    uint64_t sources = hash_of_sources(map, data);
    if (sources != map->made_from) {
        forget_shapes(map);
        kwr_status status = make_shapes(map, data);
        if (status != KWR_OK) {
            forget_shapes(map);
            *map = (kwr_collision_map){.engine = map->engine, .desc = map->desc};
            return status;
        }
    }

    map->made_from = sources;
    map->epoch = map->engine->epoch;
    map->layer_stamp = map->source ? map->source->object.stamp : 0;
    return KWR_OK;
}

kwr_point kwr_collision_corner(const kwr_collision_map *map, kwr_place place) {
    kwr_box box = kwr_cell_box(&map->layer->shape, place);
    return (kwr_point){map->origin.x + box.x, map->origin.y + box.y};
}

bool kwr_collision_cell_overlaps(const kwr_collision_map *map, kwr_place place, kwr_corners box) {
    const kwr_tile_layer_desc *grid = &map->layer->shape;
    kwr_corners local = kwr_collision_localize(map, box);
    kwr_box around = kwr_cell_box(grid, place);
    kwr_corners cell = {{around.x, around.y}, {around.x + around.width, around.y + around.height}};
    if (!kwr_corners_overlap(&cell, &local)) return false;

    /* They are apart if all of the box is outside one side of the cell. */
    for (int i = 0; !map->orthogonal && i < 8; i++) {
        kwr_point from = kwr_cell_corner(grid, place, i);
        kwr_point way = kwr_point_minus(kwr_cell_corner(grid, place, (i + 1) % 8), from);
        kwr_point deepest = kwr_point_minus((kwr_point){way.y < 0 ? local.high.x : local.low.x,
                                                        way.x > 0 ? local.high.y : local.low.y},
                                            from);
        if ((way.x || way.y) && way.x * deepest.y - way.y * deepest.x <= 0) return false;
    }
    return true;
}

kwr_rect kwr_collision_cells(const kwr_collision_map *map, kwr_corners area) {
    const kwr_tile_layer *layer = map->layer;
    kwr_point reach = map->reach;
    if (!map->orthogonal) { /* A shape may fill the corners of the box around its cell. */
        kwr_box cell = kwr_cell_box(&layer->shape, (kwr_place){0, 0});
        reach = (kwr_point){reach.x + cell.width / 2, reach.y + cell.height / 2};
    }
    area = kwr_collision_localize(map, area);
    area = (kwr_corners){kwr_point_minus(area.low, reach), kwr_point_plus(area.high, reach)};

    kwr_rect chunks = layer->cells.summary.chunks;
    kwr_rect stored = {chunks.x * KWR_CHUNK_SIDE, chunks.y * KWR_CHUNK_SIDE,
                       kwr_saturate((int64_t)chunks.width * KWR_CHUNK_SIDE),
                       kwr_saturate((int64_t)chunks.height * KWR_CHUNK_SIDE)};
    if (!map->orthogonal) return kwr_rect_intersect(kwr_cells_under(&layer->shape, area), stored);
    kwr_cell_span columns = kwr_ruler_span(&map->rulers[KWR_X], area.low.x, area.high.x);
    kwr_cell_span rows = kwr_ruler_span(&map->rulers[KWR_Y], area.low.y, area.high.y);
    return kwr_rect_intersect((kwr_rect){columns.first, rows.first,
                                         kwr_saturate((int64_t)columns.last - columns.first + 1),
                                         kwr_saturate((int64_t)rows.last - rows.first + 1)},
                              stored);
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

bool kwr_collision_behind(const kwr_collision_map *map, kwr_place place, kwr_solid_part part,
                          kwr_corners box, int32_t slack) {
    kwr_corners inside = kwr_corners_shared(box, kwr_collision_cell(map, place));
    kwr_incline line = kwr_collision_line(map, place, part);
    int64_t allowed = slack * (kwr_abs64(line.dx) + kwr_abs64(line.dy)) * KWR_SOLID_SIDE;
    return kwr_incline_depth(&line, kwr_incline_deepest(&line, &inside)) > allowed;
}

kwr_vec kwr_incline_normal(const kwr_incline *line) {
    int64_t length = kwr_square_root((uint64_t)(line->dx * line->dx + line->dy * line->dy) << 32);
    return (kwr_vec){(kwr_fixed)(KWR_PIXELS(line->dy) * KWR_ONE / length),
                     (kwr_fixed)(KWR_PIXELS(-line->dx) * KWR_ONE / length)};
}

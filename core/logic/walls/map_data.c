#include "logic/walls/map_data.h"

#include "base/text.h"
#include "scene/map/map.h"

/* Properties. */

enum { IMPACT_EMPTY = 0, IMPACT_BLOCK = 1, IMPACT_PLATFORM = 12, UNMARKED = -1, SENSELESS = -2 };

static const char *property_name(const kwr_walls_desc *desc) {
    return desc->property ? desc->property : "collision";
}

/* The Impact id that the property stands for. */
static int32_t meaning_of(const kwr_walls_desc *desc, kwr_properties properties) {
    const kwr_property *property = kwr_property_named(properties, property_name(desc));
    if (!property) return UNMARKED;
    if (property->type == KWR_PROPERTY_BOOL) return property->integer != 0;
    if (!kwr_text_compare(property->text, "solid")) return IMPACT_BLOCK;
    if (!kwr_text_compare(property->text, "one_way")) return IMPACT_PLATFORM;
    if (!kwr_text_compare(property->text, "none")) return IMPACT_EMPTY;

    /* Old files had no types. */
    if (!kwr_text_compare(property->text, "true")) return IMPACT_BLOCK;
    if (!kwr_text_compare(property->text, "false")) return IMPACT_EMPTY;
    if (property->type == KWR_PROPERTY_STRING && !*property->text) return UNMARKED;
    if (property->type != KWR_PROPERTY_INT || property->integer < 0) return SENSELESS;
    return kwr_saturate(property->integer);
}

static bool is_wall(const kwr_walls_desc *desc, const kwr_map_object *object) {
    return object->shape != KWR_OBJECT_POINT && object->shape != KWR_OBJECT_TEXT &&
           meaning_of(desc, object->properties) != IMPACT_EMPTY;
}

static bool is_one_way(const kwr_walls_desc *desc, const kwr_map_object *object) {
    return !kwr_text_compare(object->class_name, "one_way") ||
           meaning_of(desc, object->properties) == IMPACT_PLATFORM;
}

static uint32_t count_walls(const kwr_walls_desc *desc, const kwr_map_tile *tile) {
    uint32_t count = 0;
    for (uint32_t i = 0; tile && desc->tile_shapes && i < tile->shape_count; i++)
        count += is_wall(desc, tile->shapes[i]);
    return count;
}

/* A solid or one-way tile still takes its outline from its shapes. */
static bool is_drawn(const kwr_walls_desc *desc, const kwr_map_tile *tile) {
    int32_t id = meaning_of(desc, tile->properties);
    return (id < 0 || id == IMPACT_BLOCK || id == IMPACT_PLATFORM) && count_walls(desc, tile);
}

bool kwr_tile_solid(const kwr_collision_map *map, const kwr_map_tile *tile, kwr_solid *out) {
    if (!tile) return false;
    int32_t id = meaning_of(map->desc, tile->properties);
    if (is_drawn(map->desc, tile)) *out = (kwr_solid){.type = KWR_SOLID_DRAWN};
    else if (id >= 0) *out = kwr_solid_of_impact_id((uint32_t)id);
    else return false;
    return true;
}

/* Figures. */

/* The corners of an ellipse or a capsule, from the top left of its box. */
static kwr_status trace_curve(kwr_engine *engine, const kwr_map_object *object, kwr_points *out) {
    kwr_point radius = {object->width / 2, object->height / 2}, straight = {0, 0};
    if (object->shape == KWR_OBJECT_CAPSULE) {
        radius.x = radius.y = kwr_min64(radius.x, radius.y);
        straight = (kwr_point){object->width - 2 * radius.x, object->height - 2 * radius.y};
    }

    /* A quarter in n steps is off the curve by radius * (pi / 4n)^2 / 2. */
    kwr_coord longest = kwr_max64(kwr_abs64(radius.x), kwr_abs64(radius.y));
    uint32_t steps = (uint32_t)kwr_clamp64(kwr_square_root((uint64_t)longest * 5 >> 16) + 1, 2,
                                           KWR_CURVE_MAX_STEPS);
    if (!KWR_RESERVE(engine, *out, 4 * (steps + 1))) return KWR_ERR_MEMORY;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        kwr_point middle = {radius.x + (quarter == 0 || quarter == 3 ? straight.x : 0),
                            radius.y + (quarter < 2 ? straight.y : 0)};
        for (uint32_t step = 0; step <= steps; step++) {
            kwr_rotation at = kwr_rotation_of(
                (kwr_angle)(quarter * (KWR_TURN / 4) + step * (KWR_TURN / 4) / steps));
            out->items[out->count++] =
                (kwr_point){middle.x + kwr_scale(radius.x, at.cos, KWR_ROTATION_BITS),
                            middle.y + kwr_scale(radius.y, at.sin, KWR_ROTATION_BITS)};
        }
    }
    return KWR_OK;
}

static kwr_status read_outline(kwr_engine *engine, const kwr_map_object *object, kwr_points *out) {
    uint32_t count = out->count = 0;
    KWR_TRY(kwr_map_object_outline(engine, object, NULL, 0, &count));
    if (!KWR_RESERVE(engine, *out, count)) return KWR_ERR_MEMORY;
    return kwr_map_object_outline(engine, object, out->items, count, &out->count);
}

kwr_status kwr_figure_of_object(kwr_engine *engine, const kwr_map_object *object, kwr_figure *out) {
    out->open = object->shape == KWR_OBJECT_POLYLINE;
    out->convex = object->shape != KWR_OBJECT_POLYGON;
    out->one_way = false;
    if (object->shape != KWR_OBJECT_ELLIPSE && object->shape != KWR_OBJECT_CAPSULE)
        return read_outline(engine, object, &out->points);

    /* As a polygon, it is projected and turned like any other. */
    kwr_points curve = {0};
    kwr_object_entry polygon = *(const kwr_object_entry *)object;
    kwr_status status = trace_curve(engine, object, &curve);
    polygon.data.shape = KWR_OBJECT_POLYGON;
    polygon.data.points = curve.items;
    polygon.data.point_count = curve.count;
    if (status == KWR_OK) status = read_outline(engine, &polygon.data, &out->points);
    kwr_free(engine, curve.items);
    return status;
}

static kwr_status figure_of_shape(const kwr_collision_map *map, const kwr_map_tile *tile,
                                  const kwr_map_object *shape, kwr_figure *out) {
    KWR_TRY(kwr_figure_of_object(map->engine, shape, out));
    bool lone_line = out->open && shape->point_count == 2 && count_walls(map->desc, tile) == 1;
    out->one_way = lone_line || is_one_way(map->desc, shape) ||
                   meaning_of(map->desc, tile->properties) == IMPACT_PLATFORM;
    return KWR_OK;
}

/* Tiles. */

static kwr_status add_tile(const kwr_collision_map *map, kwr_cell cell, kwr_outline_set *set,
                           bool warns) {
    kwr_engine *engine = map->engine;
    const kwr_tileset_use *use = kwr_tile_layer_use(map->layer, cell & KWR_CELL_NUMBER);
    const kwr_map_tile *tile =
        kwr_tile_data(engine, use->tileset, (cell & KWR_CELL_NUMBER) - use->first_number);
    kwr_point corner = kwr_collision_corner(map, (kwr_place){0, 0});
    kwr_figure figure = {0};
    kwr_status status = KWR_OK;

    for (uint32_t i = 0; status == KWR_OK && i < tile->shape_count; i++) {
        if (!is_wall(map->desc, tile->shapes[i])) continue;
        kwr_points *points = &figure.points;
        status = figure_of_shape(map, tile, tile->shapes[i], &figure);
        if (status == KWR_OK)
            status = kwr_tiles_place_points(engine, map->desc->layer, (kwr_place){0, 0}, cell,
                                            points->items, points->count);
        for (uint32_t j = 0; j < points->count; j++)
            points->items[j] = kwr_point_minus(points->items[j], corner);
        if (status == KWR_OK) status = kwr_outline_add(engine, set, &figure, 0);

        if (status == KWR_ERR_ARGUMENT && warns)
            kwr_log(engine, KWR_LOG_WARNING,
                    "object %u of tile %u of tileset \"%s\" cannot be a wall: %s",
                    (unsigned)tile->shapes[i]->id, (unsigned)tile->id,
                    kwr_tileset_data(engine, use->tileset)->name, engine->message);
        /* A tile whose picture is missing is not drawn either. */
        if (status == KWR_ERR_ARGUMENT || status == KWR_ERR_MISSING) status = KWR_OK;
    }
    kwr_free(engine, figure.points.items);
    return status;
}

kwr_status kwr_outline_add_tile(const kwr_collision_map *map, kwr_cell cell, kwr_outline_set *set) {
    return add_tile(map, cell, set, false);
}

/* Under every flip, as the cells may be edited. */
static void measure_outline(kwr_collision_map *map, uint32_t number, kwr_corners bounds) {
    kwr_box cell = kwr_cell_box(&map->layer->shape, (kwr_place){0, 0});
    kwr_point corner = kwr_collision_corner(map, (kwr_place){0, 0});
    kwr_cell step = map->layer->shape.orientation == KWR_HEXAGONAL ? 1 : 2;
    for (kwr_cell flips = 0; flips < 16; flips += step) {
        kwr_point points[4] = {
            bounds.low, bounds.high, {bounds.low.x, bounds.high.y}, {bounds.high.x, bounds.low.y}};
        if (kwr_tiles_place_points(map->engine, map->desc->layer, (kwr_place){0, 0},
                                   number | flips << 28, points, 4) != KWR_OK)
            return;
        for (int i = 0; i < 4; i++) {
            kwr_point at = kwr_point_minus(points[i], corner);
            kwr_point past = {kwr_max64(-at.x, at.x - cell.width),
                              kwr_max64(-at.y, at.y - cell.height)};
            map->reach = (kwr_point){kwr_clamp64(past.x, map->reach.x, KWR_WALL_MAX_SIDE),
                                     kwr_clamp64(past.y, map->reach.y, KWR_WALL_MAX_SIDE)};
        }
    }
}

static kwr_status measure_tile(kwr_collision_map *map, const kwr_map_tile *tile, uint32_t number) {
    kwr_outline_set trial = {0};
    kwr_status status = add_tile(map, number, &trial, true);
    bool has_walls = trial.outlines.count;
    bool known = kwr_solid_of_outlines(map, &trial).type != KWR_SOLID_DRAWN;
    kwr_outline_free(map->engine, &trial);

    /* Flips keep it in its cell only if it fills that. */
    for (kwr_cell flips = 1; known && status == KWR_OK && flips < 8; flips++) {
        status = add_tile(map, number | flips << 29, &trial, false);
        known = kwr_solid_of_outlines(map, &trial).type != KWR_SOLID_DRAWN;
        kwr_outline_free(map->engine, &trial);
    }
    if (known || !has_walls) return status;

    for (uint32_t i = 0; i < tile->shape_count; i++) {
        kwr_box box = tile->shapes[i]->bounds;
        if (is_wall(map->desc, tile->shapes[i]))
            measure_outline(map, number,
                            (kwr_corners){{box.x, box.y}, {box.x + box.width, box.y + box.height}});
    }
    map->only_impact_shapes = false;
    return status;
}

kwr_status kwr_measure_tile_shapes(kwr_collision_map *map) {
    for (uint32_t i = 0; map->has_tileset && i < map->layer->tilesets.count; i++) {
        const kwr_tileset_use *use = &map->layer->tilesets.items[i];
        const kwr_map_tileset *set = kwr_tileset_data(map->engine, use->tileset);
        for (uint32_t j = 0; set && j < set->tile_count; j++) {
            uint32_t number = use->first_number + set->tiles[j]->id;
            if (number <= KWR_CELL_NUMBER && kwr_tile_layer_use(map->layer, number) == use &&
                is_drawn(map->desc, set->tiles[j]))
                KWR_TRY(measure_tile(map, set->tiles[j], number));
        }
    }
    return KWR_OK;
}

/* Objects. */

/* From a tile's pixels to where a tile object shows them. `box` is the object's outline. */
static kwr_point on_tile_object(const kwr_map_object *object, const kwr_tile_desc *tile,
                                const kwr_point box[4], kwr_point point) {
    enum { DROPPED = 8 }; /* So that the factors fit in 32 bits. */
    kwr_vec share = {kwr_saturate(point.x >> DROPPED), kwr_saturate(point.y >> DROPPED)};
    kwr_vec whole = {tile->width << (16 - DROPPED), tile->height << (16 - DROPPED)};
    if (object->flips & KWR_FLIP_DIAGONAL)
        share = (kwr_vec){share.y, share.x}, whole = (kwr_vec){whole.y, whole.x};
    if (object->flips & KWR_FLIP_X) share.x = kwr_saturate((int64_t)whole.x - share.x);
    if (object->flips & KWR_FLIP_Y) share.y = kwr_saturate((int64_t)whole.y - share.y);

    kwr_point across = kwr_point_minus(box[1], box[0]), down = kwr_point_minus(box[3], box[0]);
    return (kwr_point){box[0].x + kwr_coord_ratio(across.x, share.x, whole.x) +
                           kwr_coord_ratio(down.x, share.y, whole.y),
                       box[0].y + kwr_coord_ratio(across.y, share.x, whole.x) +
                           kwr_coord_ratio(down.y, share.y, whole.y)};
}

static kwr_status add_figure(const kwr_collision_map *map, const kwr_map_object *object,
                             kwr_figure *figure, kwr_outline_set *set) {
    figure->one_way |= is_one_way(map->desc, object);
    kwr_status status = kwr_outline_add(map->engine, set, figure, object->id);
    if (status != KWR_ERR_ARGUMENT) return status;
    kwr_log(map->engine, KWR_LOG_WARNING, "object %u%s%s%s of layer \"%s\" cannot be a wall: %s",
            (unsigned)object->id, *object->name ? " (\"" : "", object->name,
            *object->name ? "\")" : "", object->layer->name, map->engine->message);
    return KWR_OK;
}

/* A tile object is its tile's shapes, or else its whole box. */
static kwr_status add_object(const kwr_collision_map *map, const kwr_map_object *object,
                             kwr_figure *figure, kwr_outline_set *set) {
    const kwr_map_tile *tile = kwr_tile_data(map->engine, object->tileset, object->tile);
    kwr_tile_desc picture = KWR_TILE_DESC;
    KWR_TRY(kwr_figure_of_object(map->engine, object, figure));
    if (object->shape != KWR_OBJECT_TILE || !count_walls(map->desc, tile) ||
        kwr_tileset_tile(map->engine, object->tileset, object->tile, &picture) != KWR_OK)
        return add_figure(map, object, figure, set);

    kwr_point box[4];
    memcpy(box, figure->points.items, sizeof box);
    for (uint32_t i = 0; i < tile->shape_count; i++) {
        if (!is_wall(map->desc, tile->shapes[i])) continue;
        KWR_TRY(figure_of_shape(map, tile, tile->shapes[i], figure));
        for (uint32_t j = 0; j < figure->points.count; j++)
            figure->points.items[j] =
                on_tile_object(object, &picture, box, figure->points.items[j]);
        KWR_TRY(add_figure(map, object, figure, set));
    }
    return KWR_OK;
}

kwr_status kwr_outline_add_objects(const kwr_collision_map *map, const kwr_map_layer *layer,
                                   kwr_outline_set *set) {
    const kwr_walls_desc *desc = map->desc;
    bool only_marked = desc->unmarked == KWR_UNMARKED_EMPTY ||
                       (desc->unmarked == KWR_UNMARKED_AUTO && desc->property);
    kwr_figure figure = {0};
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; status == KWR_OK && i < layer->object_count; i++) {
        const kwr_map_object *object = layer->objects[i];
        bool marked = meaning_of(desc, object->properties) > 0 ||
                      count_walls(desc, kwr_tile_data(map->engine, object->tileset, object->tile));
        if (is_wall(desc, object) && (marked || !only_marked))
            status = add_object(map, object, &figure, set);
    }
    kwr_free(map->engine, figure.points.items);
    return status;
}

/* Checks. */

bool kwr_tiles_are_marked(const kwr_engine *engine, const kwr_tile_layer *layer) {
    const kwr_walls_desc usual = KWR_WALLS_DESC;
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        const kwr_map_tileset *set = kwr_tileset_data(engine, layer->tilesets.items[i].tileset);
        for (uint32_t j = 0; set && j < set->tile_count; j++)
            if (meaning_of(&usual, set->tiles[j]->properties) >= 0 ||
                count_walls(&usual, set->tiles[j]))
                return true;
    }
    return false;
}

static kwr_status check_tileset(kwr_engine *engine, const kwr_map_tileset *tileset,
                                const kwr_walls_desc *desc, bool *found) {
    const char *name = property_name(desc);
    for (uint32_t i = 0; tileset && i < tileset->tile_count; i++) {
        const kwr_property *property = kwr_property_named(tileset->tiles[i]->properties, name);
        *found = *found || property;
        if (meaning_of(desc, tileset->tiles[i]->properties) == SENSELESS)
            return kwr_fail(engine, KWR_ERR_FORMAT,
                            "tile %u of tileset '%s': property '%s' is '%s'; it must be a bool, an "
                            "Impact id, 'solid', 'one_way' or 'none'",
                            (unsigned)tileset->tiles[i]->id, tileset->name, name, property->text);
    }
    return KWR_OK;
}

static kwr_status check_objects(kwr_engine *engine, const kwr_walls_desc *desc) {
    const kwr_map_layer *layer = kwr_layer_data(engine, desc->layer);
    if (!layer || layer->type != KWR_MAP_OBJECTS)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "walls come from tile layers and from a map's layers of objects; %s%s%s is "
                        "neither",
                        layer ? "\"" : "", layer ? layer->name : "this layer", layer ? "\"" : "");

    for (uint32_t i = 0; desc->property && i < layer->object_count; i++)
        if (kwr_property_named(layer->objects[i]->properties, desc->property)) return KWR_OK;
    if (!desc->property) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_MISSING, "no object of layer \"%s\" has a property '%s'",
                    layer->name, desc->property);
}

kwr_status kwr_walls_check_layer(kwr_engine *engine, const kwr_walls_desc *desc) {
    if (!desc->layer.id) return KWR_OK;
    if (!kwr_layer_find(engine, desc->layer)) return KWR_ERR_HANDLE;
    if (kwr_id_kind(desc->layer.id) != KWR_KIND_TILE_LAYER) return check_objects(engine, desc);

    const kwr_tile_layer *layer = kwr_tile_layer_find(engine, desc->layer);
    if (!kwr_cells_may_collide(&layer->shape))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a collision layer must have cells of at most %d pixels",
                        KWR_COLLISION_MAX_CELL);
    bool found = false;
    for (uint32_t i = 0; i < layer->tilesets.count; i++)
        KWR_TRY(check_tileset(engine, kwr_tileset_data(engine, layer->tilesets.items[i].tileset),
                              desc, &found));
    if (desc->property && !found)
        return kwr_fail(engine, KWR_ERR_MISSING,
                        "no tile of the collision layer's tilesets has a property '%s'",
                        desc->property);
    return KWR_OK;
}

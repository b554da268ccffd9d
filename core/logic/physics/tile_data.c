#include "logic/physics/tile_data.h"

#include "base/text.h"
#include "logic/physics/outline.h"

#include <kawara/map.h>

enum { IMPACT_EMPTY = 0, IMPACT_BLOCK = 1, IMPACT_PLATFORM = 12, UNMARKED = -1, SENSELESS = -2 };

static const char *property_name(const kwr_physics_desc *desc) {
    return desc->property ? desc->property : "collision";
}

/* The Impact id that a property stands for. */
static int32_t meaning_of(const kwr_property *property) {
    if (!property) return UNMARKED;
    if (property->type == KWR_PROPERTY_BOOL) return property->integer != 0;
    if (!kwr_text_compare(property->text, "solid")) return IMPACT_BLOCK;
    if (!kwr_text_compare(property->text, "one_way")) return IMPACT_PLATFORM;
    if (!kwr_text_compare(property->text, "none")) return IMPACT_EMPTY;
    if (!kwr_text_compare(property->text, "true"))
        return IMPACT_BLOCK; /* Old files had no types. */
    if (!kwr_text_compare(property->text, "false")) return IMPACT_EMPTY;
    if (property->type == KWR_PROPERTY_STRING && !*property->text) return UNMARKED;
    if (property->type != KWR_PROPERTY_INT || property->integer < 0) return SENSELESS;
    return kwr_saturate(property->integer);
}

static bool read_outline(const kwr_collision_map *map, kwr_place place, uint32_t index,
                         kwr_outline *out) {
    kwr_point points[KWR_OUTLINE_MAX_POINTS];
    uint32_t count = 0;
    if (kwr_tiles_outline(map->engine, map->desc->layer, place, index, points,
                          KWR_OUTLINE_MAX_POINTS, &count) != KWR_OK)
        return false;
    if (count > KWR_OUTLINE_MAX_POINTS) count = KWR_OUTLINE_MAX_POINTS;
    kwr_outline_fit(out, points, count,
                    kwr_collision_globalize(map, kwr_collision_cell(map, place)));
    return true;
}

static bool is_solid_object(const kwr_physics_desc *desc, const kwr_map_object *object) {
    return object->shape != KWR_OBJECT_POINT && object->shape != KWR_OBJECT_TEXT &&
           meaning_of(kwr_property_named(object->properties, property_name(desc))) != IMPACT_EMPTY;
}

static bool is_one_way_object(const kwr_physics_desc *desc, const kwr_map_object *object) {
    return (object->shape == KWR_OBJECT_POLYLINE && object->point_count == 2) ||
           !kwr_text_compare(object->class_name, "one_way") ||
           meaning_of(kwr_property_named(object->properties, property_name(desc))) ==
               IMPACT_PLATFORM;
}

/* A cell has one line, or else boxes. False if none of the objects is a collision shape. */
static bool shape_of_objects(const kwr_collision_map *map, const kwr_map_tile *data,
                             kwr_place place, bool one_way, kwr_solid *out) {
    uint32_t solid = 0;
    for (uint32_t i = 0; i < data->shape_count; i++)
        solid += is_solid_object(map->desc, data->shapes[i]);
    *out = (kwr_solid){.type = KWR_COLLIDER_NONE};
    for (uint32_t i = 0; i < data->shape_count; i++) {
        const kwr_map_object *object = data->shapes[i];
        kwr_outline outline;
        kwr_solid_part slope;
        if (!is_solid_object(map->desc, object) || !read_outline(map, place, i, &outline)) continue;
        if (one_way || (solid == 1 && is_one_way_object(map->desc, object))) {
            *out = kwr_outline_one_way(&outline, object->shape != KWR_OBJECT_POLYLINE);
            break;
        }
        if (solid == 1 && kwr_outline_slope(&outline, &slope))
            *out = kwr_solid_of_part(KWR_COLLIDER_SLOPE, slope);
        else kwr_outline_add_boxes(&outline, out);
    }
    kwr_solid block = kwr_solid_of_impact_id(IMPACT_BLOCK);
    if (out->type == KWR_COLLIDER_BOX && !memcmp(out->parts, block.parts, sizeof *block.parts))
        *out = block;
    return solid > 0;
}

bool kwr_tile_data_shape(const kwr_collision_map *map, kwr_tileset tileset, uint32_t tile,
                         kwr_cell cell, kwr_place place, kwr_solid *out) {
    const kwr_map_tile *data = kwr_tile_data(map->engine, tileset, tile);
    if (!data) return false;
    int32_t id = meaning_of(kwr_property_named(data->properties, property_name(map->desc)));
    bool open_to_shapes = id < 0 || id == IMPACT_BLOCK || id == IMPACT_PLATFORM;
    if (map->desc->tile_shapes && open_to_shapes &&
        shape_of_objects(map, data, place, id == IMPACT_PLATFORM, out))
        return true;
    if (id < 0) return false;
    *out = kwr_solid_flip(kwr_solid_of_impact_id((uint32_t)id), cell);
    return true;
}

static kwr_status check_tileset(kwr_engine *engine, const kwr_map_tileset *tileset,
                                const char *name, bool *found) {
    for (uint32_t i = 0; tileset && i < tileset->tile_count; i++) {
        const kwr_property *property = kwr_property_named(tileset->tiles[i]->properties, name);
        *found = *found || property;
        if (meaning_of(property) == SENSELESS)
            return kwr_fail(engine, KWR_ERR_FORMAT,
                            "tile %u of tileset '%s': property '%s' is '%s'; it must be a bool, an "
                            "Impact id, 'solid', 'one_way' or 'none'",
                            (unsigned)tileset->tiles[i]->id, tileset->name, name, property->text);
    }
    return KWR_OK;
}

kwr_status kwr_tile_data_check(kwr_engine *engine, const kwr_tile_layer *layer,
                               const kwr_physics_desc *desc) {
    bool found = false;
    for (uint32_t i = 0; i < layer->tilesets.count; i++)
        KWR_TRY(check_tileset(engine, kwr_tileset_data(engine, layer->tilesets.items[i].tileset),
                              property_name(desc), &found));
    if (desc->property && !found)
        return kwr_fail(engine, KWR_ERR_MISSING,
                        "no tile of the collision layer's tilesets has a property '%s'",
                        desc->property);
    return KWR_OK;
}

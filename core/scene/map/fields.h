/* The field tables and enums of maps: see base/fields.h. */
#ifndef KWR_SCENE_MAP_FIELDS_H
#define KWR_SCENE_MAP_FIELDS_H

#include "base/fields.h"

#include <kawara/map.h>

/* clang-format off */
#define KWR_OBJECT_SHAPES(X) \
    X(KWR_OBJECT_RECTANGLE, "rectangle") \
    X(KWR_OBJECT_POINT, "point") \
    X(KWR_OBJECT_ELLIPSE, "ellipse") \
    X(KWR_OBJECT_CAPSULE, "capsule") \
    X(KWR_OBJECT_POLYGON, "polygon") \
    X(KWR_OBJECT_POLYLINE, "polyline") \
    X(KWR_OBJECT_TEXT, "text") \
    X(KWR_OBJECT_TILE, "tile")

#define KWR_WANG_TYPES(X) \
    X(KWR_WANG_CORNER, "corner") \
    X(KWR_WANG_EDGE, "edge") \
    X(KWR_WANG_MIXED, "mixed")

#define KWR_MAP_LAYER_TYPES(X) \
    X(KWR_MAP_TILES, "tiles") \
    X(KWR_MAP_OBJECTS, "objects") \
    X(KWR_MAP_IMAGE, "image") \
    X(KWR_MAP_GROUP, "group")

#define KWR_MAP_FORMATS(X) \
    X(KWR_MAP_TMX, "tmx") \
    X(KWR_MAP_JSON, "json") \
    X(KWR_MAP_WORLD, "world") \
    X(KWR_MAP_WELTMEISTER, "weltmeister") \
    X(KWR_MAP_CSV, "csv") \
    X(KWR_MAP_LDTK, "ldtk")

/* A placement keeps these in fields of its own. */
#define KWR_PLACEMENT_FIELDS(X, T) \
    X(T, z, INT, 0, ANY, LUA("Of its first layer. Each later one is 10 higher.")) \
    X(T, position, POINT, 0, ANY, AXES(x, y, "Where the map's pixel (0, 0) goes.")) \
    X(T, dynamic, OTHER, 0, ANY, BY_HAND) \
    X(T, dynamic_count, UINT, 0, ANY, BY_HAND) \
    X(T, all_dynamic, BOOL, 0, ANY, BY_HAND) \
    X(T, parallax, BOOL, 0, ANY, LUA("False makes every layer move with the world.")) \
    X(T, tileset, HANDLE, 0, TO(tileset), LUA("For a CSV file."))

#define KWR_MAP_ENUMS(X) \
    X(kwr_object_shape, KWR_OBJECT_SHAPES, Shape) \
    X(kwr_wang_type, KWR_WANG_TYPES, WangType) \
    X(kwr_map_layer_type, KWR_MAP_LAYER_TYPES, MapLayerType) \
    X(kwr_map_format, KWR_MAP_FORMATS, MapFormat)
#define KWR_MAP_TABLES(X) \
    X(kwr_placement_desc, KWR_PLACEMENT_FIELDS, PlacementOptions)
/* clang-format on */

#endif

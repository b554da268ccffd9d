/* The collision shapes of tiles. */
#include "formats/map/tree/loader.h"

static kwr_point slant(kwr_point by, int32_t width, int32_t height) {
    return (kwr_point){kwr_coord_ratio(by.x - by.y, width, 2 * height), (by.x + by.y) / 2};
}

/* With an isometric grid, shapes are drawn on the ground of one cell, at the foot of the tile. Each
 * becomes the polygon that it is in the tile's pixels. */
static void project_shape(kwr_loader *loader, const kwr_node *grid, int32_t tile_height,
                          kwr_map_object *shape) {
    const int32_t width = kwr_node_int(loader, grid, "width", 1, KWR_IMAGE_MAX_SIDE, 1),
                  height = kwr_node_int(loader, grid, "height", 1, KWR_IMAGE_MAX_SIDE, 1);
    kwr_object_entry plain = *(kwr_object_entry *)shape;
    plain.data.position = (kwr_point){0};
    plain.data.rotation = 0;
    uint32_t count = 0;
    kwr_map_object_outline(loader->engine, &plain.data, NULL, 0, &count);
    kwr_point *points = kwr_load_alloc(loader, count, sizeof *points);
    if (!points) return;
    kwr_map_object_outline(loader->engine, &plain.data, points, count, &count);
    for (uint32_t i = 0; i < count; i++) points[i] = slant(points[i], width, height);

    const kwr_point at = slant((kwr_point){shape->x, shape->y}, width, height);
    shape->x = at.x + KWR_PIXELS(width) / 2;
    shape->y = at.y + KWR_PIXELS(tile_height - height);
    if (shape->shape != KWR_OBJECT_POINT) {
        if (shape->shape != KWR_OBJECT_POLYLINE) shape->shape = KWR_OBJECT_POLYGON;
        shape->points = points;
        shape->point_count = count;
        shape->width = shape->height = 0;
    }
    kwr_map_object_locate((kwr_object_entry *)shape);
}

void kwr_build_shapes(kwr_loader *loader, kwr_node *group, const kwr_node *grid,
                      kwr_tileset tileset, kwr_map_tile *tile) {
    kwr_node *first = kwr_node_objects(loader, group, "objects");
    const kwr_map_object **shapes =
        first ? kwr_load_alloc(loader, kwr_node_count(first), sizeof *shapes) : NULL;
    kwr_tile_desc picture = KWR_TILE_DESC;
    if (first) kwr_tileset_tile(loader->engine, tileset, tile->id, &picture);
    for (kwr_node *node = first; shapes && node && !loader->stopped; node = node->next) {
        kwr_map_object *shape = kwr_build_object(loader, node, NULL);
        if (!shape) break;
        if (kwr_node_is(grid, "orientation", "isometric"))
            project_shape(loader, grid, picture.height, shape);
        shape->index = tile->shape_count;
        shapes[tile->shape_count++] = shape;
    }
    tile->shapes = shapes;
    kwr_build_properties(loader, group);
    kwr_node_set_text(loader, group, "type", "objectgroup");
    if (!kwr_node_get(group, "opacity")) kwr_node_set_number(loader, group, "opacity", 1);
    if (!kwr_node_get(group, "visible")) kwr_node_set_flag(loader, group, "visible", true);
}

/* What `kawara export-c` writes: a map with its art, as constants that are used where they lie. The
 * layout belongs to one version of the engine. tools/kawara/export_types.c lists every field. */
#ifndef KWR_SCENE_EXPORTED_H
#define KWR_SCENE_EXPORTED_H

#include "base/asset.h"
#include "scene/art/image.h"
#include "scene/map/map.h"
#include "scene/tiles/grid.h"

typedef struct kwr_exported_image {
    const uint8_t *indices; /* With `colors`, or else `pixels`. */
    const kwr_colors *colors;
    const uint32_t *pixels;
    uint32_t pixel_count, color_count;
    int32_t width, height;
} kwr_exported_image;

typedef struct kwr_exported_tileset {
    kwr_tileset_desc desc;
    const kwr_animation_desc *animations;
    uint32_t animation_count;
} kwr_exported_tileset;

/* One asset. Its objects are made in the order of these fields, which settles the ids that the
 * constants hold. */
typedef struct kwr_exported_part {
    const char *name;
    kwr_map_data map;
    const kwr_map_object *const *objects_by_id;
    const kwr_exported_image *images;
    const kwr_exported_tileset *tilesets;
    const kwr_cells *grids;
    uint32_t image_count, tileset_count, grid_count;
} kwr_exported_part;

struct kwr_exported_map {
    const char *version;            /* First in every version. */
    const kwr_exported_part *parts; /* The members of a world, if any, and then the map. */
    uint32_t part_count;
};

static inline kwr_asset_name kwr_exported_name(const char *name) {
    return (kwr_asset_name){KWR_KIND_MAP, KWR_EXPORTED_MAP_VARIANT, name};
}

#endif

#include "scene/map/exported.h"

#include "base/import.h"

static kwr_status make_grid(kwr_engine *engine, const kwr_cells *from) {
    kwr_grid *grid = kwr_grid_create(engine);
    if (!grid) return KWR_ERR_MEMORY;
    *grid->cells = *from;
    return KWR_OK;
}

static kwr_status build(kwr_engine *engine, const kwr_asset_name *name, void *context,
                        kwr_id *result) {
    (void)name;
    const kwr_exported_part *part = context;
    kwr_map_asset *map = kwr_object_create(engine, &kwr_map_kind, NULL);
    if (!map) return KWR_ERR_MEMORY;
    map->data = part->map;
    map->objects_by_id = part->objects_by_id;
    *result = map->object.id;
    for (uint32_t i = 0; i < part->image_count; i++)
        KWR_TRY(kwr_image_borrow(engine, &part->images[i], &(kwr_image){0}));
    for (uint32_t i = 0; i < part->tileset_count; i++)
        KWR_TRY(kwr_animated_tileset_borrow(engine, &part->tilesets[i], &(kwr_tileset){0}));
    for (uint32_t i = 0; i < part->grid_count; i++) KWR_TRY(make_grid(engine, &part->grids[i]));
    return KWR_OK;
}

kwr_status kwr_map_import(kwr_engine *engine, const kwr_exported_map *exported, kwr_map *out) {
    out->id = 0;
    if (!exported) return kwr_fail(engine, KWR_ERR_ARGUMENT, "exported is NULL");
    KWR_TRY(kwr_check_exported_version(engine, "this map", exported->version));

    kwr_id map = 0;
    for (uint32_t i = 0; i < exported->part_count; i++) {
        const kwr_exported_part *part = &exported->parts[i];
        kwr_asset_name name = kwr_exported_name(KWR_KIND_MAP, part->name);
        KWR_TRY(kwr_asset_load(engine, &name, build, (void *)(uintptr_t)part, &map));
    }
    out->id = map;
    return KWR_OK;
}

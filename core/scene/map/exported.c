#include "scene/map/exported.h"

#include "base/text.h"

static kwr_status make_image(kwr_engine *engine, const kwr_exported_image *from) {
    kwr_image_object *image = kwr_object_create(engine, &kwr_image_kind, NULL);
    if (!image) return KWR_ERR_MEMORY;
    image->width = image->pitch = from->width;
    image->height = from->height;
    image->pixels = from->colors ? (const void *)from->indices : from->pixels;
    image->colors = (kwr_colors *)(uintptr_t)from->colors;
    image->color_count = from->color_count;
    image->borrows_colors = true;
    kwr_touch_art(engine, &image->object);
    return KWR_OK;
}

static kwr_status make_tileset(kwr_engine *engine, const kwr_exported_tileset *from) {
    kwr_tileset tileset;
    KWR_TRY(kwr_tileset_create(engine, &from->desc, &tileset));
    for (uint32_t i = 0; i < from->animation_count; i++)
        KWR_TRY(kwr_tileset_add_animation(engine, tileset, &from->animations[i]));
    return KWR_OK;
}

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
    for (uint32_t i = 0; i < part->image_count; i++) KWR_TRY(make_image(engine, &part->images[i]));
    for (uint32_t i = 0; i < part->tileset_count; i++)
        KWR_TRY(make_tileset(engine, &part->tilesets[i]));
    for (uint32_t i = 0; i < part->grid_count; i++) KWR_TRY(make_grid(engine, &part->grids[i]));
    return KWR_OK;
}

kwr_status kwr_map_import(kwr_engine *engine, const kwr_exported_map *exported, kwr_map *out) {
    out->id = 0;
    if (!exported) return kwr_fail(engine, KWR_ERR_ARGUMENT, "exported is NULL");
    if (kwr_text_compare(exported->version, kwr_version()) != 0)
        return kwr_fail(engine, KWR_ERR_FORMAT,
                        "this map was exported by Kawara %s, and this is %s: export it again",
                        exported->version, kwr_version());
    kwr_id map = 0;
    for (uint32_t i = 0; i < exported->part_count; i++) {
        const kwr_exported_part *part = &exported->parts[i];
        kwr_asset_name name = kwr_exported_name(part->name);
        KWR_TRY(kwr_asset_load(engine, &name, build, (void *)(uintptr_t)part, &map));
    }
    out->id = map;
    return KWR_OK;
}

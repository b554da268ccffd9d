#include "scene/art/import.h"

#include "base/import.h"
#include "scene/art/slices.h"

kwr_status kwr_image_borrow(kwr_engine *engine, const kwr_exported_image *from, kwr_image *out) {
    kwr_image_object *image = kwr_object_create(engine, &kwr_image_kind, NULL);
    if (!image) return KWR_ERR_MEMORY;
    image->width = image->pitch = from->width;
    image->height = from->height;
    image->pixels = from->colors ? (const void *)from->indices : from->pixels;
    image->colors = (kwr_colors *)(uintptr_t)from->colors;
    image->color_count = from->color_count;
    image->borrows_colors = true;
    kwr_touch_art(engine, &image->object);
    out->id = image->object.id;
    return KWR_OK;
}

kwr_status kwr_animated_tileset_borrow(kwr_engine *engine, const kwr_exported_tileset *from,
                                       kwr_tileset *out) {
    KWR_TRY(kwr_tileset_borrow(engine, &from->desc, NULL, out));
    for (uint32_t i = 0; i < from->animation_count; i++)
        KWR_TRY(kwr_tileset_add_animation(engine, *out, &from->animations[i]));
    return KWR_OK;
}

static kwr_status build_image(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)name;
    kwr_image image = {0};
    KWR_TRY(kwr_image_borrow(engine, context, &image));
    *result = image.id;
    return KWR_OK;
}

kwr_status kwr_image_import(kwr_engine *engine, const kwr_exported_image *exported,
                            kwr_image *out) {
    return kwr_import(engine, KWR_KIND_IMAGE, exported, build_image, &out->id);
}

static kwr_status build_atlas(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)name;
    const kwr_exported_atlas *from = context;
    kwr_tileset tileset = {0};
    for (uint32_t i = 0; i < from->image_count; i++)
        KWR_TRY(kwr_image_borrow(engine, &from->images[i], &(kwr_image){0}));
    KWR_TRY(kwr_animated_tileset_borrow(engine, &from->tileset, &tileset));
    *result = tileset.id;
    if (!from->key_count && !from->pivots) return KWR_OK;

    kwr_slices *slices = kwr_object_create(engine, &kwr_slices_kind, NULL);
    if (!slices) return KWR_ERR_MEMORY;
    slices->borrows_keys = true;
    slices->keys.items = (kwr_slice_key *)(uintptr_t)from->keys;
    slices->keys.count = from->key_count;
    slices->pivots = (kwr_pivot *)(uintptr_t)from->pivots;
    return KWR_OK;
}

kwr_status kwr_atlas_import(kwr_engine *engine, const kwr_exported_atlas *exported,
                            kwr_tileset *out) {
    return kwr_import(engine, KWR_KIND_TILESET, exported, build_atlas, &out->id);
}

#include "tools/kawara/export/gather.h"

#include "base/asset.h"
#include "base/text.h"
#include "scene/art/slices.h"
#include "scene/map/exported.h"

/* The maps of a world share images: the first part that needs one makes it for the rest. */
typedef struct gathering {
    kwr_engine *engine;
    gathered *out;
    kwr_id latest; /* The serial number of the latest object that importing will have made. */
    KWR_ARRAY(kwr_exported_image) images;
} gathering;

static void *keep(const gathering *work, size_t count, size_t size) {
    return kwr_arena_alloc(work->engine, &work->out->arena, count, size);
}

static kwr_exported_head start_asset(gathering *work, kwr_kind_code kind, const char *name) {
    kwr_asset_name asset_name = kwr_exported_name(kind, name);
    work->latest = kwr_asset_id(&asset_name);
    work->images.count = 0;
    return (kwr_exported_head){kwr_version(), name};
}

static kwr_status number_next(gathering *work, kwr_id id) {
    kwr_id *new_id = keep(work, 1, sizeof *new_id);
    if (!new_id || !kwr_table_reserve(work->engine, &work->out->new_ids, 1)) return KWR_ERR_MEMORY;
    *new_id = (kwr_id)kwr_id_kind(id) << 56 | KWR_ID_ASSET | (++work->latest & KWR_ID_SERIAL);
    kwr_table_put(&work->out->new_ids, id, new_id);
    return KWR_OK;
}

static kwr_exported_image describe_image(const kwr_image_object *image) {
    return (kwr_exported_image){.indices = image->colors ? image->pixels : NULL,
                                .colors = image->colors,
                                .pixels = image->colors ? NULL : image->pixels,
                                .pixel_count = (uint32_t)(image->width * image->height),
                                .color_count = image->color_count,
                                .width = image->width,
                                .height = image->height};
}

static kwr_status add_image(gathering *work, kwr_image handle) {
    const kwr_image_object *image = kwr_object_peek(work->engine, handle.id, KWR_KIND_IMAGE);
    if (!image || kwr_table_get(&work->out->new_ids, handle.id)) return KWR_OK;
    if (!KWR_RESERVE(work->engine, work->images, 1)) return KWR_ERR_MEMORY;
    work->images.items[work->images.count++] = describe_image(image);
    return number_next(work, handle.id);
}

static const kwr_tileset_object *tileset_at(const gathering *work, const kwr_map_data *map,
                                            uint32_t index) {
    return kwr_object_peek(work->engine, map->tilesets[index]->tileset.id, KWR_KIND_TILESET);
}

static kwr_status add_images_of(gathering *work, const kwr_tileset_object *tileset) {
    KWR_TRY(add_image(work, tileset->desc.image));
    for (uint32_t tile = 0; tile < tileset->list.count; tile++)
        KWR_TRY(add_image(work, tileset->list.items[tile].image));
    return KWR_OK;
}

static kwr_status keep_images(gathering *work, const kwr_exported_image **out, uint32_t *count) {
    kwr_exported_image *images = keep(work, work->images.count, sizeof *images);
    if (!images) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < work->images.count; i++) images[i] = work->images.items[i];
    *out = images;
    *count = work->images.count;
    return KWR_OK;
}

static kwr_status add_images(gathering *work, kwr_exported_part *part) {
    const kwr_map_data *map = &part->map;
    for (uint32_t i = 0; i < map->layer_count; i++) KWR_TRY(add_image(work, map->layers[i]->image));
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        const kwr_tileset_object *tileset = tileset_at(work, map, i);
        if (tileset) KWR_TRY(add_images_of(work, tileset));
    }
    return keep_images(work, &part->images, &part->image_count);
}

static kwr_status describe_tileset(gathering *work, const kwr_tileset_object *tileset,
                                   kwr_exported_tileset *out) {
    kwr_animation_desc *animations = keep(work, tileset->animations.count, sizeof *animations);
    if (!animations) return KWR_ERR_MEMORY;
    *out = (kwr_exported_tileset){tileset->desc, animations, tileset->animations.count};
    /* An empty list is still a list. */
    if (!tileset->columns)
        out->desc.tiles = tileset->list.count ? tileset->list.items : (const void *)animations;
    for (uint32_t i = 0; i < out->animation_count; i++) {
        animations[i] = (kwr_animation_desc)KWR_ANIMATION_DESC;
        KWR_TRY(kwr_tileset_animation_at(work->engine, (kwr_tileset){tileset->object.id}, i,
                                         &animations[i]));
    }
    return number_next(work, tileset->object.id);
}

static kwr_status add_tilesets(gathering *work, kwr_exported_part *part) {
    kwr_exported_tileset *tilesets = keep(work, part->map.tileset_count, sizeof *tilesets);
    if (!tilesets) return KWR_ERR_MEMORY;
    part->tilesets = tilesets;
    for (uint32_t i = 0; i < part->map.tileset_count; i++) {
        const kwr_tileset_object *tileset = tileset_at(work, &part->map, i);
        if (tileset) KWR_TRY(describe_tileset(work, tileset, &tilesets[part->tileset_count++]));
    }
    return KWR_OK;
}

static kwr_status add_grids(gathering *work, kwr_exported_part *part) {
    kwr_cells *grids = keep(work, part->map.layer_count, sizeof *grids);
    if (!grids) return KWR_ERR_MEMORY;
    part->grids = grids;
    for (uint32_t i = 0; i < part->map.layer_count; i++) {
        kwr_id id = ((const kwr_layer_entry *)part->map.layers[i])->cells;
        const kwr_grid *grid = kwr_object_peek(work->engine, id, KWR_KIND_GRID);
        if (!grid) continue;
        grids[part->grid_count] = *grid->cells;
        grids[part->grid_count++].borrowed = true;
        KWR_TRY(number_next(work, id));
    }
    return KWR_OK;
}

static kwr_status gather_part(gathering *work, kwr_map map, const char *name, uint32_t index,
                              kwr_exported_part *part) {
    const kwr_map_asset *asset = kwr_object_find(work->engine, map.id, KWR_KIND_MAP);
    if (!asset) return KWR_ERR_HANDLE;
    size_t size = strlen(name) + sizeof "/4294967295";
    char *own_name = keep(work, size, 1);
    if (!own_name) return KWR_ERR_MEMORY;
    kwr_format_text(own_name, size, index ? "%s/%u" : "%s", name, (unsigned)index);
    *part = (kwr_exported_part){
        .name = own_name, .map = asset->data, .objects_by_id = asset->objects_by_id};
    start_asset(work, KWR_KIND_MAP, own_name);
    KWR_TRY(number_next(work, map.id));
    KWR_TRY(add_images(work, part));
    KWR_TRY(add_tilesets(work, part));
    return add_grids(work, part);
}

static kwr_status gather_map(gathering *work, kwr_map map, const char *name,
                             kwr_exported_map *out) {
    const kwr_map_data *data = NULL;
    KWR_TRY(kwr_map_get(work->engine, map, &data));
    kwr_exported_part *parts = keep(work, (size_t)data->member_count + 1, sizeof *parts);
    if (!parts) return KWR_ERR_MEMORY;
    *out = (kwr_exported_map){kwr_version(), parts, 0};

    for (uint32_t i = 0; i <= data->member_count; i++) {
        bool is_last = i == data->member_count;
        kwr_map part = is_last ? map : data->members[i].map;
        /* A world may place one map twice. */
        if (kwr_table_get(&work->out->new_ids, part.id)) continue;
        KWR_TRY(gather_part(work, part, name, is_last ? 0 : i + 1, &parts[out->part_count++]));
    }
    return KWR_OK;
}

static kwr_status gather_image(gathering *work, kwr_image image, const char *name,
                               kwr_exported_image *out) {
    const kwr_image_object *found = kwr_object_find(work->engine, image.id, KWR_KIND_IMAGE);
    if (!found) return KWR_ERR_HANDLE;
    *out = describe_image(found);
    out->head = start_asset(work, KWR_KIND_IMAGE, name);
    return KWR_OK;
}

static kwr_status gather_atlas(gathering *work, kwr_tileset atlas, const char *name,
                               kwr_exported_atlas *out) {
    const kwr_tileset_object *tileset = kwr_object_find(work->engine, atlas.id, KWR_KIND_TILESET);
    if (!tileset) return KWR_ERR_HANDLE;
    out->head = start_asset(work, KWR_KIND_TILESET, name);
    KWR_TRY(add_images_of(work, tileset));
    KWR_TRY(keep_images(work, &out->images, &out->image_count));

    const kwr_slices *slices = kwr_slices_of(&tileset->object);
    if (slices) {
        out->keys = slices->keys.items;
        out->key_count = slices->keys.count;
        out->pivots = slices->pivots;
    }
    return describe_tileset(work, tileset, &out->tileset);
}

static kwr_status gather_font(gathering *work, kwr_font font, const char *name,
                              kwr_exported_font *out) {
    out->head = start_asset(work, KWR_KIND_FONT, name);
    out->desc = (kwr_font_desc)KWR_FONT_DESC;
    KWR_TRY(kwr_font_get(work->engine, font, &out->desc));
    const kwr_tileset_object *tileset =
        kwr_object_find(work->engine, out->desc.tileset.id, KWR_KIND_TILESET);
    const kwr_image_object *image =
        tileset ? kwr_object_find(work->engine, tileset->desc.image.id, KWR_KIND_IMAGE) : NULL;
    if (!image) return KWR_ERR_HANDLE;

    kwr_exported_tileset tiles;
    KWR_TRY(number_next(work, image->object.id));
    KWR_TRY(describe_tileset(work, tileset, &tiles));
    out->image = describe_image(image);
    out->tileset = tiles.desc;
    return KWR_OK;
}

static kwr_status gather_sound(gathering *work, kwr_sound sound, const char *name,
                               kwr_exported_sound *out) {
    out->head = start_asset(work, KWR_KIND_SOUND, name);
    out->desc = (kwr_sound_desc)KWR_SOUND_DESC;
    KWR_TRY(kwr_sound_get(work->engine, sound, &out->desc));
    out->desc.borrow = true;
    return KWR_OK;
}

static kwr_status gather_root(gathering *work, kwr_id id, const char *name) {
    kwr_kind_code kind = kwr_id_kind(id);
    work->out->type = exported_type_of(kind);
    void *root = keep(work, 1, work->out->type->size);
    work->out->root = root;
    if (!root) return KWR_ERR_MEMORY;

    if (kind == KWR_KIND_IMAGE) return gather_image(work, (kwr_image){id}, name, root);
    if (kind == KWR_KIND_TILESET) return gather_atlas(work, (kwr_tileset){id}, name, root);
    if (kind == KWR_KIND_FONT) return gather_font(work, (kwr_font){id}, name, root);
    if (kind == KWR_KIND_SOUND) return gather_sound(work, (kwr_sound){id}, name, root);
    return gather_map(work, (kwr_map){id}, name, root);
}

kwr_status gather(kwr_engine *engine, kwr_id id, const char *name, gathered *out) {
    gathering work = {.engine = engine, .out = out};
    kwr_status status = gather_root(&work, id, name);
    kwr_free(engine, work.images.items);
    return status;
}

void free_gathered(kwr_engine *engine, gathered *all) {
    kwr_table_free(engine, &all->new_ids);
    kwr_arena_free(engine, &all->arena);
}

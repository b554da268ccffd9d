#include "formats/art/atlas/atlas.h"

#include "formats/art/image.h"
#include "formats/identify.h"

kwr_status kwr_atlas_add_frame(kwr_atlas *atlas, kwr_tile_desc tile, uint32_t milliseconds) {
    if (kwr_rect_empty(tile.source))
        KWR_TRY(kwr_tile_leave_blank(atlas->engine, &atlas->blank, &tile));
    if (!KWR_RESERVE(atlas->engine, atlas->tiles, 1) ||
        !KWR_RESERVE(atlas->engine, atlas->durations, 1))
        return KWR_ERR_MEMORY;
    tile.id = atlas->tiles.count;
    atlas->tiles.items[atlas->tiles.count++] = tile;
    atlas->durations.items[atlas->durations.count++] = milliseconds;
    return KWR_OK;
}

kwr_status kwr_atlas_make_tileset(kwr_atlas *atlas) {
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    desc.image = atlas->image;
    desc.tiles = atlas->tiles.items;
    desc.tile_count = atlas->tiles.count;
    return kwr_tileset_create(atlas->engine, &desc, &atlas->tileset);
}

static kwr_slices *slices_to_fill(kwr_atlas *atlas) {
    if (!atlas->slices) atlas->slices = kwr_object_create(atlas->engine, &kwr_slices_kind, NULL);
    return atlas->slices;
}

static bool keep_text(kwr_atlas *atlas, const char **text) {
    size_t size = strlen(*text) + 1;
    char *copy = kwr_arena_alloc(atlas->engine, &atlas->slices->arena, size, 1);
    if (copy) *text = memcpy(copy, *text, size);
    return copy != NULL;
}

kwr_status kwr_atlas_add_slice_key(kwr_atlas *atlas, kwr_slice_key key) {
    kwr_slices *slices = slices_to_fill(atlas);
    if (!slices || !KWR_RESERVE(atlas->engine, slices->keys, 1)) return KWR_ERR_MEMORY;
    if (!key.starts_slice) {
        key.slice.name = slices->keys.items[slices->keys.count - 1].slice.name;
        key.slice.data = slices->keys.items[slices->keys.count - 1].slice.data;
    } else if (!keep_text(atlas, &key.slice.name) || !keep_text(atlas, &key.slice.data)) {
        return KWR_ERR_MEMORY;
    }
    slices->keys.items[slices->keys.count++] = key;
    return KWR_OK;
}

kwr_status kwr_atlas_set_pivot(kwr_atlas *atlas, uint32_t tile, kwr_vec origin) {
    kwr_slices *slices = slices_to_fill(atlas);
    if (slices && !slices->pivots)
        slices->pivots =
            kwr_arena_alloc(atlas->engine, &slices->arena, atlas->tiles.count, sizeof(kwr_pivot));
    if (!slices || !slices->pivots) return KWR_ERR_MEMORY;
    slices->pivots[tile] = (kwr_pivot){origin, true};
    return KWR_OK;
}

kwr_status kwr_atlas_blame(const kwr_atlas *atlas, kwr_status status) {
    if (status == KWR_OK) return KWR_OK;
    return kwr_fail(atlas->engine, status, "%s: %s", atlas->path, atlas->engine->message);
}

static kwr_status read_atlas(kwr_atlas *atlas) {
    kwr_engine *engine = atlas->engine;
    kwr_head head;
    KWR_TRY(kwr_file_head(engine, atlas->path, &head));
    kwr_file_type type = head.identity.type;
    if (type == KWR_FILE_JSON || type == KWR_FILE_UNKNOWN) {
        kwr_json json;
        KWR_TRY(kwr_json_load(engine, atlas->path, &json));
        kwr_status status = kwr_atlas_read_json(atlas, &json);
        kwr_json_free(&json);
        return status;
    }

    if (!KWR_WITH_ASEPRITE || type != KWR_FILE_ASEPRITE)
        return kwr_atlas_blame(atlas, kwr_refuse_format(engine, head.bytes, head.size,
                                                        "an atlas in JSON or an Aseprite file"));
    if (atlas->image_path)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s: has its own pixels, and takes no image",
                        atlas->path);
    kwr_bytes file;
    KWR_TRY(kwr_file_read_all(engine, atlas->path, KWR_IMAGE_MAX_FILE_BYTES, &file));
    kwr_status status = kwr_atlas_read_aseprite(atlas, file);
    kwr_free(engine, file.data);
    return kwr_atlas_blame(atlas, status);
}

/* The variant is where the name has a second path, that of the image. */
static kwr_status build_atlas(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)context;
    kwr_path path;
    kwr_atlas atlas = {.engine = engine, .path = path.text};
    atlas.image_path = kwr_path_unpair(name->path, name->variant, &path);
    kwr_status status = read_atlas(&atlas);
    *result = atlas.tileset.id;
    kwr_free(engine, atlas.tiles.items);
    kwr_free(engine, atlas.durations.items);
    kwr_free(engine, atlas.reel.items);
    return status;
}

kwr_status kwr_atlas_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    return kwr_asset_load(engine, name, build_atlas, NULL, &(kwr_id){0});
}

kwr_status kwr_atlas_load_with(kwr_engine *engine, const char *path, const char *image_path,
                               kwr_tileset *out) {
    out->id = 0;
    kwr_path both;
    kwr_asset_name name = {KWR_KIND_TILESET, 0, both.text};
    KWR_TRY(kwr_path_pair(engine, path, image_path, &both, &name.variant));
    return kwr_asset_load(engine, &name, build_atlas, NULL, &out->id);
}

kwr_status kwr_atlas_load(kwr_engine *engine, const char *path, kwr_tileset *out) {
    return kwr_atlas_load_with(engine, path, NULL, out);
}

/* The frames of Aseprite's and TexturePacker's JSON, which share one layout. */
#include "formats/art/atlas.h"

#include "base/text.h"

#define DEFAULT_MILLISECONDS 100

typedef struct page {
    kwr_image image;
    kwr_image_desc desc;
    kwr_path path;
} page;

static int32_t pixels(kwr_json *json, const cJSON *object, const char *name, int32_t fallback) {
    return (int32_t)kwr_json_integer(json, object, name, 0, KWR_IMAGE_MAX_SIDE, fallback);
}

static kwr_status leave_blank(kwr_atlas *atlas, kwr_tile_desc *tile) {
    kwr_image_desc clear = KWR_IMAGE_DESC;
    clear.width = clear.height = 1;
    clear.pixels = &(kwr_color){0};
    if (!atlas->blank.id) KWR_TRY(kwr_image_create(atlas->json.engine, &clear, &atlas->blank));
    tile->image = atlas->blank;
    tile->source = (kwr_rect){0, 0, 1, 1};
    tile->trim_x = tile->trim_y = 0;
    return KWR_OK;
}

static void read_tile(kwr_json *json, const cJSON *item, kwr_tile_desc *tile) {
    if (!kwr_json_require(json, item, "frame")) return;
    const cJSON *frame = kwr_json_object(json, item, "frame");
    const cJSON *kept = kwr_json_object(json, item, "spriteSourceSize");
    const cJSON *whole = kwr_json_object(json, item, "sourceSize");
    if (!kwr_json_require(json, frame, "x y w h")) return;
    tile->name = item->string ? item->string : kwr_json_text(json, item, "filename", NULL);
    tile->turned = kwr_json_bool(json, item, "rotated", false);
    /* The size is that of the frame before it was turned. */
    int32_t width = pixels(json, frame, "w", 0), height = pixels(json, frame, "h", 0);
    tile->source = (kwr_rect){pixels(json, frame, "x", 0), pixels(json, frame, "y", 0),
                              tile->turned ? height : width, tile->turned ? width : height};
    if (kwr_json_bool(json, item, "trimmed", true)) {
        tile->trim_x = pixels(json, kept, "x", 0);
        tile->trim_y = pixels(json, kept, "y", 0);
    }
    /* Inner padding makes a frame larger than its source. */
    tile->width = kwr_max(pixels(json, whole, "w", 0), tile->trim_x + width);
    tile->height = kwr_max(pixels(json, whole, "h", 0), tile->trim_y + height);
}

static kwr_status add_frame(kwr_atlas *atlas, const page *on, const cJSON *item) {
    kwr_json *json = &atlas->json;
    kwr_tile_desc tile = {.size = sizeof tile, .id = atlas->tiles.count, .image = on->image};
    read_tile(json, item, &tile);
    int64_t duration = kwr_json_integer(json, item, "duration", 0, INT32_MAX, DEFAULT_MILLISECONDS);
    KWR_TRY(json->status);
    kwr_rect at = tile.source;
    if (kwr_rect_empty(at)) KWR_TRY(leave_blank(atlas, &tile));
    else if (at.x + at.width > on->desc.width || at.y + at.height > on->desc.height)
        return kwr_json_fail(json, item,
                             "this frame reaches %d, %d, but %s is only %dx%d; export both again",
                             (int)(at.x + at.width), (int)(at.y + at.height), on->path.text,
                             (int)on->desc.width, (int)on->desc.height);
    if (!KWR_RESERVE(json->engine, atlas->tiles, 1) ||
        !KWR_RESERVE(json->engine, atlas->durations, 1))
        return KWR_ERR_MEMORY;
    atlas->tiles.items[atlas->tiles.count++] = tile;
    atlas->durations.items[atlas->durations.count++] = (uint32_t)duration;
    return KWR_OK;
}

/* An absolute path is one on the artist's machine, so only its last part counts. */
static kwr_status find_image(kwr_json *json, const char *named, kwr_path *out) {
    if (named && *named)
        return kwr_path_beside(json->engine, json->path,
                               kwr_path_is_absolute(named) ? kwr_path_name(named) : named, out);
    const char *dot = strrchr(kwr_path_name(json->path), '.');
    int stem = (int)(dot ? (size_t)(dot - json->path) : strlen(json->path));
    kwr_format_text(out->text, sizeof out->text, "%.*s.png", stem, json->path);
    return KWR_OK;
}

/* `about` names the image, and `holder` has the frames. */
static kwr_status add_page(kwr_atlas *atlas, const cJSON *about, const cJSON *holder) {
    kwr_json *json = &atlas->json;
    const cJSON *frames = cJSON_GetObjectItemCaseSensitive(holder, "frames"), *item;
    if (!frames || !frames->child)
        return kwr_json_fail(json, holder, "not an atlas: there are no \"frames\"");
    const char *named = kwr_json_text(json, about, "image", NULL);
    KWR_TRY(json->status);
    page on = {.desc = KWR_IMAGE_DESC};
    KWR_TRY(find_image(json, named, &on.path));
    kwr_status status = kwr_image_load(json->engine, on.path.text, NULL, &on.image);
    if (status != KWR_OK)
        return kwr_fail(json->engine, status, "%s: %s", json->path, json->engine->message);
    KWR_TRY(kwr_image_get(json->engine, on.image, &on.desc));
    cJSON_ArrayForEach(item, frames) KWR_TRY(add_frame(atlas, &on, item));
    return KWR_OK;
}

static kwr_status read_atlas(kwr_atlas *atlas) {
    kwr_json *json = &atlas->json;
    const cJSON *textures = kwr_json_array(json, json->root, "textures"), *texture;
    cJSON_ArrayForEach(texture, textures) KWR_TRY(add_page(atlas, texture, texture));
    if (atlas->tiles.count == 0)
        KWR_TRY(add_page(atlas, kwr_json_object(json, json->root, "meta"), json->root));
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    desc.tiles = atlas->tiles.items;
    desc.tile_count = atlas->tiles.count;
    kwr_status status = kwr_tileset_create(json->engine, &desc, &atlas->tileset);
    if (status == KWR_OK) return kwr_atlas_animate(atlas);
    return kwr_fail(json->engine, status, "%s: %s", json->path, json->engine->message);
}

static kwr_status build_atlas(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)context;
    kwr_atlas atlas = {0};
    KWR_TRY(kwr_json_load(engine, name->path, &atlas.json));
    kwr_status status = read_atlas(&atlas);
    *result = atlas.tileset.id;
    kwr_free(engine, atlas.tiles.items);
    kwr_free(engine, atlas.durations.items);
    kwr_json_free(&atlas.json);
    return status;
}

kwr_status kwr_atlas_load(kwr_engine *engine, const char *path, kwr_tileset *out) {
    return kwr_file_asset_load(engine, KWR_KIND_TILESET, 0, path, build_atlas, NULL, &out->id);
}
